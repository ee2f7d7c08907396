//! A program's files, on the real disk.

use std::fs;

use pupitre::transcript::{Document, Verdict};

use crate::support::{Scratch, checker, in_repository};

#[track_caller]
fn output(scratch: &Scratch, program: &str) -> String {
    scratch.write("p.py", program);
    let run = scratch.run(&["p.py"]);
    assert_eq!((run.status, &*run.stderr), (0, ""));
    run.stdout
}

/// The language tests run these in the checker's sandbox, which only has whole files.
#[test]
fn open_files_give_what_they_give_in_cpython() {
    for name in ["files.txt", "open-files.txt", "binary-files.txt", "folders.txt"] {
        let transcript = fs::read_to_string(in_repository("tests/language").join(name)).unwrap();
        let scratch = Scratch::new();
        scratch.write(name, transcript);
        let program = format!("import doctest\nprint(doctest.testfile({name:?}).failed)");
        assert_eq!(output(&scratch, &program), "0\n");
    }
}

#[test]
fn files_that_are_never_closed_do_not_run_out() {
    let program = "kept = [[n] for n in range(300000)]\n\
                   print(sum(len(open('p.py').read(1)) for _ in range(1500)))";
    assert_eq!(output(&Scratch::new(), program), "1500\n");
}

#[test]
fn the_word_list_in_use_stands_in_for_a_missing_dictionnaire() {
    let scratch = Scratch::new();
    let program = "print(open('dictionnaire.txt').readlines()[:2])";
    assert_eq!(output(&scratch, program), "['a\\n', 'a-cote\\n']\n");
    scratch.write("liste.txt", "Zèbre\nÂne\n");
    let chosen = scratch.run(&["--dictionnaire", "liste.txt", "p.py"]);
    assert_eq!(chosen.stdout, "['ane\\n', 'zebre\\n']\n");
    scratch.write("dictionnaire.txt", "Un\n");
    assert_eq!(output(&scratch, program), "['Un\\n']\n");
}

#[test]
fn the_checker_has_the_word_list_too_and_lets_a_page_replace_it() {
    let page = ">>> len(open('./dictionnaire.txt').read().split())\n323571\n\
                >>> open('dictionnaire.txt', 'w').write('un')\n2\n\
                >>> open('dictionnaire.txt').read()\n'un'\n";
    let findings = checker().check(&Document::text(page));
    assert_eq!(findings.iter().map(|it| it.verdict).collect::<Vec<_>>(), [Verdict::Right; 3]);
}

#[cfg(unix)]
mod unix {
    use super::*;

    #[test]
    fn writing_goes_into_the_file_itself() {
        let scratch = Scratch::new();
        let link = scratch.path().join("lien.txt");
        fs::hard_link(scratch.write("notes.txt", "avant"), &link).unwrap();
        output(&scratch, "open('notes.txt', 'w').write('après')");
        assert_eq!(fs::read_to_string(link).unwrap(), "après");
    }

    #[test]
    fn standard_output_can_be_opened_by_name() {
        let scratch = Scratch::new();
        let program = "with open('/dev/stdout', 'w') as f: print('bonjour', file=f)";
        assert_eq!(output(&scratch, program), "bonjour\n");
        let redirected = scratch.write("sortie.txt", "");
        let sink = fs::File::create(&redirected).unwrap();
        assert!(scratch.command(&["p.py"]).stdout(sink).status().unwrap().success());
        assert_eq!(fs::read_to_string(redirected).unwrap(), "bonjour\n");
    }

    #[test]
    fn an_endless_file_is_read_as_far_as_it_is_asked() {
        let scratch = Scratch::new();
        assert_eq!(output(&scratch, "print(len(open('/dev/zero').read(5)))"), "5\n");
        let run = scratch.run(&["--memoire", "8", "-c", "open('/dev/zero').readline()"]);
        assert!(run.stderr.contains("MemoryError"), "{run:?}");
    }
}
