//! Where the Rust stack cannot grow, as in a browser, the recursions of school programs still go as
//! deep as in CPython, and the others end in an exception.

use std::io;

use pupitre::{Failure, Host, Shell, Stream};

/// Far too few for a recursion that took even one at each call.
const LEVELS: u32 = 120;

#[derive(Default)]
struct Paper(String);

impl Host for Paper {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }
}

/// What `script` prints, then the exception that ends it.
fn shown(script: &str, prepare: fn(&mut Shell)) -> String {
    pupitre::limit_nesting(LEVELS);
    let mut shell = Shell::new(Paper::default());
    prepare(&mut shell);
    let ending = match shell.run(&format!("from functools import *\n{script}\n")) {
        Ok(()) => String::new(),
        Err(Failure::Exception(raised)) => raised.to_string(),
        Err(other) => panic!("{script}\n{other}"),
    };
    std::mem::take(&mut shell.host_mut::<Paper>().unwrap().0) + &ending
}

#[track_caller]
fn assert_shows(script: &str, expected: &str) {
    for prepare in [|_: &mut Shell| {}, Shell::shun_shortcuts, Shell::stress_collector] {
        let shown = shown(script, prepare);
        assert!(shown.starts_with(expected), "{script:.300}\nshows {shown:.300}\nnot {expected}");
    }
}

#[test]
fn a_memoised_recursion_takes_no_stack() {
    for decorator in ["cache", "lru_cache(8)", "lru_cache(typed=True)"] {
        assert_shows(&format!("@{decorator}\ndef f(n): return n and 1 + f(n - 1)\nf(990)"), "990");
    }
    assert_shows("class A:\n @cache\n def f(s, n): return n and 1 + s.f(n - 1)\nA().f(990)", "990");
    let memo = "class Memo:\n def __init__(s, f): s.f = f\n def __call__(s, n): return s.f(n)";
    assert_shows(&format!("{memo}\n@Memo\ndef f(n): return n and 1 + f(n - 1)\nf(490)"), "490");
}

#[test]
fn a_recursive_generator_takes_no_stack() {
    for relay in ["yield from g(n - 1)", "for x in g(n - 1): yield x"] {
        let generator = format!("def g(n):\n if n:\n  {relay}\n else:\n  yield 3\n  yield 4");
        assert_shows(
            &format!("{generator}\nlist(g(990)), [x for x in g(990)]"),
            "([3, 4], [3, 4])",
        );
    }
    let echo = "def g(n):\n if n: return 1 + (yield from g(n - 1))\n try: yield (yield)\n \
                except KeyError: return 0\nx = g(990)\nnext(x)\nprint(x.send(5))\nx.throw(KeyError)";
    assert_shows(echo, "5\nStopIteration: 990");
}

#[test]
fn a_recursion_through_a_generator_expression_takes_little() {
    let reductions = [
        ("sum(f(k) for k in [0, n - 1])", "450"),
        ("max((f(k) for k in [0, n - 1]), default=0)", "450"),
        ("min(f(k) for k in [n - 1])", "450"),
        ("sorted(f(k) for k in [n - 1, 0])[1]", "450"),
        ("list(f(k) for k in [n - 1])[0]", "450"),
        ("len(''.join('x' * f(k) for k in [n - 1]))", "450"),
        ("any(f(k) for k in [0, n - 1, None] if k is not None or n > 1)", "2"),
        ("all(f(k) for k in [n - 1, None] if k is not None or n == 1)", "2"),
    ];
    for (reduction, expected) in reductions {
        assert_shows(&format!("def f(n): return n and 1 + {reduction}\nf(450)"), expected);
    }
}

/// Nothing is drawn from a generator before CPython would draw it.
#[test]
fn reading_ahead_does_not_show() {
    let script = "\
class N:
    def __radd__(self, total):
        print('+', end='')
        return total
def told(items):
    for item in items:
        print('.', end='')
        yield from [item]
def f(n):
    if n: return sum(f(n - 1) for _ in 'a')
    return sum(told([1, 2, N(), 3])) + sum(k for k in range(5000))
print(f(20))
def g(n): return sum(g(n - 1) for _ in 'a') if n else sum(told([1, 'a', 2]))
g(20)";
    assert_shows(script, "...+.12497506\n..TypeError");
}

#[test]
fn a_linked_list_is_measured_and_shown_to_its_end() {
    let methods = [
        ("__len__(s): return 1 + len(s.next)", "len(a)"),
        ("__str__(s): return '.' + str(s.next)", "len(str(a))"),
        ("__str__(s): return f'.{s.next}'", "len(f'{a}')"),
        ("__repr__(s): return '.' + str(s.next)", "len(str(a))"),
        ("__repr__(s): return f'.{s.next!r}'", "len(repr(a)) - 2"),
        ("__getitem__(s, i): return 1 + s.next[i - 1] if i else 1", "a[989]"),
    ];
    for (method, usage) in methods {
        let class = format!("class A:\n def __init__(s, next): s.next = next\n def {method}");
        assert_shows(&format!("{class}\na = ''\nfor _ in range(990): a = A(a)\n{usage}"), "990");
    }
}

#[test]
fn any_other_recursion_meets_the_bound() {
    assert_shows("def f(n): return n and max([n - 1], key=f)\nf(100)", "RecursionError");
    assert_shows("def f(): return eval('f()')\nf()", "RecursionError");
    assert_shows("t = []\nfor _ in range(200): t = [t]\nrepr(t)", "RecursionError");
    assert_shows(&format!("{}1{}", "(".repeat(100), ")".repeat(100)), "SyntaxError");
    assert_shows(&format!("x = 1\nx{}", " + x".repeat(200)), "SyntaxError");
    assert_shows(&format!("x = 1\nx{}", " + x".repeat(99)), "100");
}
