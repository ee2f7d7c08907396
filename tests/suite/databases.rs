//! `sqlite3` and the files of its databases. What CPython also does is in `tests/language`.
#![cfg(feature = "sqlite")]

use std::path::Path;
use std::{fs, io};

use pupitre::{Host, Shell, Stream, WriteMode};

use crate::support::{Run, Scratch, in_repository};

const PRELUDE: &str = "import sqlite3\nb = sqlite3.connect('a.db')\n";
const READ: &str = "print([x for x, in b.execute('SELECT x FROM t')])";
const CREATE: &str = "b.executescript('CREATE TABLE t (x); INSERT INTO t VALUES (1)')";

fn run(folder: &Scratch, script: &str) -> Run {
    folder.write("p.py", format!("{PRELUDE}{script}"));
    folder.run(&["p.py"])
}

fn with_table() -> Scratch {
    let folder = Scratch::new();
    assert_eq!(run(&folder, CREATE).stderr, "");
    folder
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(in_repository("tests/fixtures/databases").join(name)).unwrap()
}

#[test]
fn what_is_not_committed_is_lost_with_a_warning() {
    let folder = with_table();
    for ending in ["", "b.close()"] {
        let run = run(&folder, &format!("b.execute('INSERT INTO t VALUES (2)')\n{ending}"));
        assert_eq!((run.status, run.stderr.matches("sans commit()").count()), (0, 1), "{run:?}");
    }
    assert_eq!(run(&folder, "b.execute('DELETE FROM t WHERE x = 9')\nb.close()").stderr, "");
    assert_eq!(run(&folder, READ).stdout, "[1]\n");
}

#[test]
fn a_commit_never_undoes_another_program_s() {
    let folder = with_table();
    let script = "old = open('a.db', 'rb').read()
b.executescript('INSERT INTO t VALUES (2)')
b.execute('INSERT INTO t VALUES (3)')
with open('a.db', 'wb') as f: f.write(old)
try: b.commit()
except sqlite3.OperationalError as error: print(error)\n";
    assert_eq!(run(&folder, &format!("{script}{READ}")).stdout, "database is locked\n[1]\n");
}

#[test]
fn a_wal_database_is_read_with_its_log_and_stays_in_that_mode() {
    let folder = Scratch::new();
    let insert = "b.executescript('INSERT INTO t VALUES (3)')";
    let (path, log) = (folder.write("a.db", fixture("wal.db")), fixture("wal.db-wal"));
    folder.write("a.db-wal", &log);
    assert_eq!(run(&folder, READ).stdout, "[1, 2]\n");
    assert!(run(&folder, insert).stderr.contains("database is locked"));
    assert_eq!(fs::read(&path).unwrap(), fixture("wal.db"));

    folder.write("a.db-wal", &log[..log.len() - 1]);
    assert_eq!(run(&folder, insert).stderr, "");
    assert_eq!(run(&folder, READ).stdout, "[1, 3]\n");
    assert_eq!(fs::read(&path).unwrap()[18..20], [2, 2]);
}

#[test]
fn names_that_are_not_utf_8_are_refused() {
    let folder = Scratch::new();
    let mut image = fixture("wal.db");
    let at = image.windows(4).position(|window| window == b"t(x)").unwrap();
    image[at + 2] = 0xe9;
    folder.write("a.db", image);
    let run = run(&folder, "b.execute('SELECT * FROM t')");
    assert!(run.status == 1 && run.stderr.contains("pas en UTF-8"), "{run:?}");
}

#[test]
fn sql_reaches_no_file() {
    let folder = with_table();
    let script = "for query in [
    \"ATTACH 'b.db' AS b\", \"ATTACH 'b' || '.db' AS b\", \"ATTACH 'file:b.db?vfs=unix' AS b\",
    \"VACUUM INTO 'b.db'\", \"SELECT load_extension('b')\",
    \"PRAGMA temp_store = FILE; PRAGMA temp_store_directory = '.'; CREATE TEMP TABLE u (x)\",
    'PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; INSERT INTO t VALUES (2)',
    \"ATTACH ':memory:' AS m; PRAGMA hard_heap_limit = 1; PRAGMA journal_mode = PERSIST; VACUUM\",
]:
    try: print(b.executescript(query) and 'run')
    except Exception: print('refused')";
    assert_eq!(run(&folder, script).stdout, "refused\n".repeat(5) + &"run\n".repeat(3));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(run(&folder, READ).stdout, "[1, 2]\n");
}

#[test]
fn checked_code_changes_a_copy_and_is_not_blamed_for_chance_or_the_time() {
    let folder = with_table();
    let before = fs::read(folder.path().join("a.db")).unwrap();
    let page =
        ">>> import sqlite3\n>>> c = sqlite3.connect('a.db').executescript('UPDATE t SET x = 2')
>>> sqlite3.connect('a.db').execute('SELECT x FROM t').fetchall()\n[(2,)]
>>> c.execute('SELECT random()').fetchone()\n(12,)
>>> c.execute('SELECT CURRENT_DATE').fetchone()\n('2021-03-04',)
>>> c.execute('SELECT x FROM t').fetchone()\n(1,)\n";
    folder.write("page.txt", page);
    let report = folder.run(&["verifier", "--json", "page.txt"]).stdout;
    assert_eq!(
        (report.matches("\"juste\"").count(), report.matches("\"faux\"").count()),
        (3, 1),
        "{report}"
    );
    assert_eq!(fs::read(folder.path().join("a.db")).unwrap(), before);
}

/// One file, which may not grow beyond two pages.
#[derive(Default)]
struct SmallDisk {
    file: Vec<u8>,
    output: String,
}

impl Host for SmallDisk {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        self.output.push_str(text);
        Ok(())
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        (path == "a.db").then(|| self.file.clone()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write_file(&mut self, _: &Path, bytes: &[u8], _: WriteMode) -> io::Result<()> {
        if bytes.len() > 8192 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.file = bytes.to_vec();
        Ok(())
    }
}

#[test]
fn a_commit_that_cannot_be_written_is_undone() {
    let mut shell = Shell::new(SmallDisk::default());
    shell.run(&format!("{PRELUDE}c = {CREATE}")).unwrap();
    let failure = shell.run("with b: c.execute('INSERT INTO t VALUES (zeroblob(9000))')");
    assert!(failure.unwrap_err().to_string().contains("database or disk is full"));
    shell.run(&format!("with b: c.execute('INSERT INTO t VALUES (2)')\n{PRELUDE}{READ}")).unwrap();
    assert_eq!(shell.host_mut::<SmallDisk>().unwrap().output, "[1, 2]\n");
}

#[test]
fn usual_slips_get_a_hint() {
    let folder = with_table();
    for (code, hint) in [
        ("b.execute('SELECT ?', ('abc'))", "(x,)"),
        ("b.execute('SELECT ?', (1))", "(x,)"),
        ("b.execute(\"SELECT '?'\", (1,))", "sans apostrophes"),
        ("b.execute('SELECT %s', (1,))", "et non « %s »"),
        ("b.execute('SELECT * FROM u')", "les tables de cette base : t."),
        ("b.execute('SELECT * FROM t WHERE x = Sand')", "les colonnes de t : x. Si Sand"),
        ("b.execute('INSERT INTO t VALUES (1, 2)')", "les colonnes de t : x."),
        ("b.execute(\"SELECT 'l'eau'\")", "elle se double"),
        ("b.execute('CREATE TABLE t (x)')", "IF NOT EXISTS"),
        ("sqlite3.connect('autre.db').execute('SELECT * FROM t')", "en crée un vide"),
        ("b.create_function('f', 0, lambda: 1 / 0)\nb.execute('SELECT f()')", "ZeroDivisionError"),
    ] {
        let report = run(&folder, code).stderr;
        let (_, given) = report.split_once("Aide :").unwrap_or_else(|| panic!("{report}"));
        assert!(given.contains(hint), "{report}");
    }
}
