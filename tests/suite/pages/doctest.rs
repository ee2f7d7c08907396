//! The `doctest` module prints what CPython's prints.

use super::*;

/// `cours.out` is the output of `python3.13 cours.py`, run in its folder.
#[test]
fn doctest_prints_what_cpython_prints() {
    let read = |name: &str| {
        fs::read_to_string(in_repository("tests/fixtures/doctest").join(name)).unwrap()
    };
    let course =
        folder(&[("cours.py", &read("cours.py")), ("exemples.txt", &read("exemples.txt"))]);
    let done = course.run(&["cours.py"]);
    assert_eq!((done.stdout, done.stderr), (read("cours.out"), String::new()));
}

#[test]
fn an_unexpected_exception_shows_its_calls() {
    let program = "def f(n):\n    '''\n    >>> f(5)\n    '''\n    return f(n - 1) if n else 1 / 0\n\
                   import doctest\ndoctest.testmod()\n";
    let stdout = folder(&[("a.py", program)]).run(&["a.py"]).stdout;
    let start = "Exception raised:\n    Traceback (most recent call last):\n      \
                 File \"<doctest __main__.f[0]>\", line 1, in <module>\n        f(5)\n";
    assert!(stdout.contains(start) && stdout.contains("repeated 2 more times]"), "{stdout}");
    assert!(stdout.contains("\n    ZeroDivisionError: division by zero\n****"), "{stdout}");
}

#[test]
fn testmod_takes_an_imported_module_and_leaves_its_variables_alone() {
    let module =
        "n = 1\ndef f():\n    '''\n    >>> n = 2\n    >>> f()\n    1\n    '''\n    return n\n";
    let script = "import doctest, m\ndoctest.testmod(m), m.n";
    let stdout = folder(&[("m.py", module)]).run(&["-c", script]).stdout;
    assert_eq!(stdout, "(TestResults(failed=0, attempted=2), 1)\n");
}
