//! Python's own syntax.

use super::*;
use crate::source::DiagnosticKind;

#[test]
fn operators_bind_as_in_python() {
    for (text, plain) in [
        ("a or b and not c == d", "a or (b and (not (c == d)))"),
        ("a | b ^ c & d << e + f * g", "a | (b ^ (c & (d << (e + (f * g)))))"),
        ("a - b - c / d // e", "(a - b) - ((c / d) // e)"),
        ("-a ** -b ** c * d", "(-(a ** (-(b ** c)))) * d"),
        ("not a and b", "(not a) and b"),
        ("a if b else c if d else e", "a if b else (c if d else e)"),
        ("lambda x: x if a else b, c", "(lambda x: (x if a else b)), c"),
        ("a is not b not in c", "(a) is not (b) not in (c)"),
        ("-a.b[c](d)", "-(((a.b)[c])(d))"),
        ("t[a:b, *c]", "t[(a):(b), *(c),]"),
        ("f(x for x in t if x)", "f((x for x in t if x))"),
        ("with (a as b, c as d,): pass", "with a as b, c as d: pass"),
        ("with (a, b) as c, (d).e: pass", "with ((a, b) as c, d.e): pass"),
    ] {
        assert_same(text, plain);
    }
}

#[test]
fn literals_have_their_value() {
    for (text, plain) in [
        ("0xFF, 0o17, 0b_11, 1_000, 00", "255, 15, 3, 1000, 0"),
        ("1e3, .5, 1., 09.5, 1if a else 2", "1000.0, 0.5, 1.0, 9.5, 1 if a else 2"),
        ("0x10000000000000000", "18446744073709551616"),
        (r"'\x41\101\u00e9\q' r'\n' 'a'", r"'AAé\\q\\na'"),
        ("'''a\r\nb\\\nc'''", r"'a\nbc'"),
        (r"b'\xff\u' rb'\n'", r"b'\377\\u\\n'"),
        ("f'{x = }' 'a' f'{{{y=:>{n}}}}'", "f'x = {x!r}a{{y={y:>{n}}}}'"),
        ("f'{d['a']}{f'{x}'}'", r#"f"""{d['a']}{f"{x}"}""""#),
        ("f'{x:=5}{a!=b}'", "f'{(x):=5}{(a != b)}'"),
        ("ﬁn = 1", "fin = 1"),
    ] {
        assert_same(text, plain);
    }
}

#[test]
fn layout_ignores_comments_blank_lines_and_line_ends() {
    assert_same(
        "if a: # x\r\n\r\n\t# y\r\n\tb = [\r\n1,\\\r\n 2]; c\r\n  ",
        "if a:\n b = [1, 2]\n c\n",
    );
}

#[test]
fn typography_is_read_as_meant() {
    for (text, plain, repairs) in [
        ("x = ‘a’ + ’s’", "x = 'a' + 's'", 4),
        ("“l’as”, ‘l’as’", "'l’as', 'l’as'", 4),
        ("print(«\u{a0}a b\u{a0}», 'c’)", "print('a b', 'c')", 5),
        ("f“{x} et {d[‘a’]}”", "f'{x} et {d['a']}'", 4),
        ("”””a\n”b””” + ’’", "'a\\n”b' + ''", 8),
        ("x –= −1 ∗ …", "x -= -1 * ...", 4),
        ("if\u{a0}a\u{200b}b:\n\u{a0}\u{a0}c\n  d", "if ab:\n c\n d", 4),
        ("'l’as\u{a0}– “b”' # “c”", "'l’as\\xa0– “b”'", 0),
    ] {
        assert_same(text, plain);
        assert_eq!(parse(text, Dialect::Python).unwrap().repairs.len(), repairs, "{text}");
    }
}

#[test]
fn what_is_left_out_is_refused_by_name() {
    for (text, name) in [
        ("async def f(): pass", "async"),
        ("def f(): await x", "await"),
        ("class A(*mères): pass", "étoile"),
        ("class A(metaclass=M): pass", "metaclass"),
    ] {
        let error = error(text, Dialect::Python);
        assert_eq!(error.kind, DiagnosticKind::Unsupported, "{text}");
        assert!(error.message.contains(name), "{text}: {}", error.message);
    }
    assert_eq!(tree("match = type(x)\nmatch[0]: int = 1\nmatch(case)", Dialect::Python).len(), 3);
}

#[test]
fn readiness_follows_the_prompt() {
    use Readiness::*;
    for (text, expected) in [
        ("if a:\n    '\\N{INCONNU}'", Open),
        ("", Complete),
        ("x = 1 # [", Complete),
        ("x = [1,\n\n\n", NeedsMore),
        ("f(a if b", NeedsMore),
        ("{1: 2, 3", NeedsMore),
        ("(a not", NeedsMore),
        ("def f() -> \\", NeedsMore),
        ("x = '''a", NeedsMore),
        ("x = f'''a{b}", NeedsMore),
        ("x = 'a\\", NeedsMore),
        ("x = 1 + \\", NeedsMore),
        ("@f", NeedsMore),
        ("if x:", NeedsMore),
        ("if x:\n", NeedsMore),
        ("if x:\n\n", Invalid),
        ("try:\n  a", NeedsMore),
        ("if x: a", Open),
        ("if x:\n  a\n  # b", Open),
        ("if x:\n  a\n  ", Complete),
        ("if x:\n  a\nb", Complete),
        ("if x:\na", Invalid),
        ("if x", Invalid),
        ("x = 'a", Invalid),
        ("x = [1 2,", Invalid),
        ("x = )", Invalid),
        ("print(taille F", NeedsMore),
    ] {
        assert_eq!(readiness(text, COMMANDS), expected, "{text:?}");
    }
}

#[test]
fn depth_is_capped_on_a_small_stack() {
    let check = || {
        let nest = |open: &str, close: &str, times| {
            format!("{}1{}", open.repeat(times), close.repeat(times))
        };
        let blocks = |count| {
            (0..count).map(|depth| " ".repeat(depth) + "if a:\n").collect::<String>()
                + &" ".repeat(count)
                + "b"
        };
        for text in [
            nest("", "+1", 2000),
            nest("[", "]", 200),
            nest("-(1+", ")", 200),
            nest("-", "", 2000),
            blocks(200),
        ] {
            assert!(parse(&text, COMMANDS).is_ok());
        }
        let chains_in_chains = nest("(", &format!("{})", "+1".repeat(100)), 100);
        let too_deep = [
            ("", "+1"),
            ("", " .a"),
            ("", "()"),
            ("-", ""),
            ("not ", ""),
            ("2**", ""),
            ("lambda:", ""),
            ("a if b else ", ""),
        ];
        let too_deep = too_deep.map(|(open, close)| nest(open, close, 5000));
        for text in too_deep.into_iter().chain([
            nest("(", ")", 201),
            nest("f'{", "}'", 200),
            blocks(201),
            chains_in_chains,
        ]) {
            assert!(parse(&text, COMMANDS).is_err(), "{}", &text[..20]);
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn half_typed_text_has_pieces() {
    use PieceKind::*;
    let kinds = |text| pieces(text).iter().map(|piece| piece.kind).collect::<Vec<_>>();
    assert_eq!(
        kinds("if f(1, None) ? # a"),
        [Keyword, Name, Open, Number, Operator, Constant, Close, Invalid, Comment]
    );
    assert_eq!(kinds("'a\nb"), [UnclosedStr, Name]);
    assert_eq!(kinds("f'a{x}b"), [Str, Str, Open, Name, Close, UnclosedStr]);
}
