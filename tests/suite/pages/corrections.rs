//! `--corriger` changes the outputs, and nothing else.

use super::*;

#[track_caller]
fn assert_corrected(name: &str, before: impl AsRef<[u8]>, after: impl AsRef<[u8]>) -> Run {
    let pages = folder(&[]);
    let path = pages.path().join(name);
    fs::write(&path, before).unwrap();
    let runs = [(); 2].map(|()| {
        let done = pages.run(&["verifier", "--corriger", name]);
        assert_eq!(
            fs::read(&path).unwrap().escape_ascii().to_string(),
            after.as_ref().escape_ascii().to_string()
        );
        done
    });
    assert_eq!(fs::read_dir(pages.path()).unwrap().count(), 1);
    let [first, _] = runs;
    first
}

#[test]
fn wrong_and_missing_outputs_are_written() {
    let before = "!!! note  \n    ```python\n    >>> 1 + 1 \n    3\n    >>> x = 1\n    1\n    >>> [x, 2]\n    [1,2]\n    >>> x\n\n    ```";
    let after = "!!! note  \n    ```python\n    >>> 1 + 1 \n    2\n    >>> x = 1\n    >>> [x, 2]\n    [1,2]\n    >>> x\n    1\n\n    ```";
    let done = assert_corrected("a.md", before, after);
    assert_eq!(done.status, 0);
    assert!(
        done.stdout.contains("-     3\n+     2\n") && done.stdout.contains("3 sorties corrigées"),
        "{}",
        done.stdout
    );
}

#[test]
fn an_error_is_written_as_a_traceback() {
    let after =
        ">>> [][0]\nTraceback (most recent call last):\nIndexError: list index out of range\n";
    assert_corrected("a.txt", ">>> [][0]\n0\n", after);
}

#[test]
fn nothing_unverifiable_is_written() {
    let page = ">>> f()\n1\n>>> t = []\n>>> g(t)\n>>> t\n>>> t[0]\n1\n>>> import numpy\n>>> input()\n\
                >>> import random\n>>> random.random()\n>>> Pile().contenu\n[]\n>>> 1 + 1\n...\n>>> print('>>> 1')\n";
    assert_corrected("a.txt", page, page);
}

#[test]
fn prose_after_a_blank_line_is_never_lost() {
    assert_corrected(
        "a.txt",
        ">>> print('a\\n\\nb')\na\n\nLa suite du cours.\n",
        ">>> print('a\\n\\nb')\na\n\nb\n\nLa suite du cours.\n",
    );
    assert_corrected(
        "a.txt",
        ">>> print('a\\n\\n1')\na\n\n2\n\nFin.",
        ">>> print('a\\n\\n1')\na\n\n1\n\nFin.",
    );
}

#[test]
fn remarks_stay() {
    let page = |first: &str, second: &str| {
        fenced(&[&format!(">>> 1\n# voici\n{first}  # un\n#et ensuite\n>>> x = 2\n{second}# deux")])
    };
    assert_corrected("a.md", page("3", "2 "), page("1", ""));
}

#[test]
fn an_output_that_would_read_as_code_is_not_written() {
    let block = ">>> if True:\n    print('    *')\n";
    assert_corrected("a.txt", format!("{block}>>> 1\n"), format!("{block}>>> 1\n1\n"));
}

#[test]
fn encodings_and_line_ends_stay() {
    assert_corrected(
        "a.txt",
        b"\xe9t\xe9\r\n>>> '\xe9' * 2\r\n1\r\n>>> 1",
        b"\xe9t\xe9\r\n>>> '\xe9' * 2\r\n'\xe9\xe9'\r\n>>> 1\r\n1",
    );
    assert_corrected("a.txt", "\u{feff}a\r\n>>> 1\n>>> 2\r", "\u{feff}a\r\n>>> 1\n1\n>>> 2\r2\r");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    assert_corrected("a.txt", utf16("\u{feff}>>> '♥'\r\n"), utf16("\u{feff}>>> '♥'\r\n'♥'\r\n"));
}

#[test]
fn an_output_that_the_encoding_cannot_hold_is_left_with_a_remark() {
    let done = assert_corrected(
        "a.txt",
        b"\xe9\n>>> chr(9829)\n1\n>>> 2\n",
        b"\xe9\n>>> chr(9829)\n1\n>>> 2\n2\n",
    );
    assert_eq!(done.status, 1);
    assert!(done.stderr.contains("a.txt:2 : non corrigé"), "{}", done.stderr);
}

#[test]
fn each_format_keeps_its_conventions() {
    let module = |first: &str, second: &str| {
        format!(
            "def f():\n    '''\n    >>> print('a', end=chr(10) * 2); chr(10){first}\n    >>> 1{second}'''\n"
        )
    };
    assert_corrected(
        "a.py",
        module("", ""),
        module("\n    a\n    <BLANKLINE>\n    '\\\\n'", "\n    1"),
    );
    assert_corrected("a.txt", "In [4]: 1\nOut[4]: 2\n", "In [4]: 1\nOut[4]: 1\n");
    assert_corrected("a.md", "> ```py\n> >>> 1\n> ```", "> ```py\n> >>> 1\n> 1\n> ```");
    assert_corrected(
        "a.tex",
        "\\begin{verbatim}\n>>> 1\n2\\end{verbatim}",
        "\\begin{verbatim}\n>>> 1\n1\\end{verbatim}",
    );
}

#[test]
fn a_notebook_is_edited_inside_its_json() {
    let notebook = |first: &str, second: &str| {
        format!(
            "{{\"cells\": [{{\"source\": [\n   \"\\u00e9\\ud83d\\ude00\\n\",\n   \">>> print('\\\"a\\\\nb')\\n\",\n   {first}\n  ], \
             \"cell_type\": \"markdown\"}}, {{\"cell_type\":\"markdown\",\"source\":\">>> 1{second}\"}}], \"x\": 1.0E2}}"
        )
    };
    assert_corrected("a.ipynb", notebook("\"c\"", ""), notebook("\"\\\"a\\n\",\n   \"b\"", "\\n1"));
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let pages = folder(&[("vrai.txt", ">>> 1\n")]);
    let (real, link) = (pages.path().join("vrai.txt"), pages.path().join("lien.txt"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    pages.run(&["verifier", "--corriger", "lien.txt"]);
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&real).unwrap(), ">>> 1\n1\n");
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn prose_that_touches_an_output_is_never_lost() {
    for (before, after) in [
        (
            ">>> x = 1\nOn continue ensuite avec ceci.\n>>> x\n1\nLa valeur est donc un.\n",
            ">>> x = 1\n\nOn continue ensuite avec ceci.\n>>> x\n1\n\nLa valeur est donc un.\n",
        ),
        (">>> 1\n2\n3\nVoilà\n", ">>> 1\n1\n\nVoilà\n"),
        (">>> 1\nla suite du cours\n", ">>> 1\n1\n\nla suite du cours\n"),
        (">>> print('oui')\nOn le voit bien.\n", ">>> print('oui')\noui\n\nOn le voit bien.\n"),
        (">>> 1\nTraceback\n  File 'a'\nErreur: pas de ça.\nFin.\n", ">>> 1\n1\n\nFin.\n"),
    ] {
        assert_eq!(assert_corrected("a.txt", before, after).status, 0, "{after}");
    }
    for rest in ["On voit que ça marche.", "\nOn voit que ça marche.", "\ny = f(2)"] {
        let page = |output: &str| fenced(&[&format!(">>> 1 + 1\n{output}\n{rest}")]);
        assert_corrected("a.md", page("3"), page("2"));
    }
    let module = |output: &str| {
        format!(
            "def f():\n    \"\"\"\n    >>> f()\n    {output}\n    :return: deux\n    \"\"\"\n    return 2\n"
        )
    };
    assert_eq!(assert_corrected("a.py", module("3"), module("2")).status, 0);
}

#[test]
fn a_wrong_text_is_replaced_whole() {
    for (code, wrong, right) in [
        (r"print('a\n\nb')", "a\n\nc", "a\n\nb"),
        (r"print('a\nb')", "a\nb\nc", "a\nb"),
        ("print('Il reste 3 pièces.')", "Il reste 4 pièces.", "Il reste 3 pièces."),
        ("print('Bonjour')", "Au revoir", "Bonjour"),
        ("print(1); print(2)", "3  # un\n4  # deux", "1  # un\n2  # deux"),
    ] {
        assert_corrected(
            "a.txt",
            format!(">>> {code}\n{wrong}\n"),
            format!(">>> {code}\n{right}\n"),
        );
    }
}

#[test]
fn a_display_in_the_notation_of_the_page_is_not_rewritten() {
    let page = ">>> F = File()\n>>> F.enfiler(1)\n>>> F\n[1]\n";
    assert_eq!(assert_corrected("a.txt", page, page).status, 3);
}
