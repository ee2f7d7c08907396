//! Checked code reads below its own folder, and writes in memory.

use super::*;

fn check(root: &Scratch, page: &str) -> Vec<Finding> {
    let path = root.path().join("cours/page.txt");
    fs::write(&path, page).unwrap();
    checker().check(&Document::read(path).unwrap())
}

fn course() -> Scratch {
    folder(&[("cours/data/a.txt", "dedans"), ("cours/outil.py", "N = 3"), ("prive.txt", "dehors")])
}

#[test]
fn files_and_modules_beside_the_page_are_read() {
    let page = ">>> open('data/../data/a.txt').read()\n'dedans'\n>>> from outil import N\n>>> N\n3";
    assert_eq!(letters(&check(&course(), page)), "jjj");
}

#[test]
fn files_outside_are_not() {
    let root = course();
    let absolute = root.path().join("prive.txt").display().to_string();
    // Windows lets only administrators make a link: there, the third path leads nowhere.
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.path(), root.path().join("cours/lien")).unwrap();
    let paths = ["../prive.txt", &absolute, "lien/prive.txt"];
    for path in paths {
        let findings = check(&root, &format!(">>> open({path:?}).read()\n'dehors'"));
        assert_eq!(letters(&findings), "n", "{path}");
        assert!(!findings[0].actual.contains("dehors"));
    }
}

#[test]
fn writes_stay_in_memory() {
    let root = course();
    let page = ">>> with open('data/a.txt', 'a') as f: n = f.write('!')\n>>> open('./data/a.txt').read()\n'dedans!'\n\
                >>> with open('b.txt', 'w') as f: n = f.write('b')\n>>> open('b.txt').read()\n'b'";
    assert_eq!(letters(&check(&root, page)), "jjjj");
    assert_eq!(fs::read_to_string(root.path().join("cours/data/a.txt")).unwrap(), "dedans");
    assert!(!root.path().join("cours/b.txt").exists());
}

#[test]
fn writes_are_bounded() {
    let page = ">>> for i in range(99):\n...     with open(str(i), 'w') as f: n = f.write('a' * 2 ** 22)\n";
    assert!(check(&course(), page)[0].actual.contains("OSError"));
}
