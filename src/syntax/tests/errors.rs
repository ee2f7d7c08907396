//! Syntax errors: CPython's message and line, and the hint.

use super::*;
use crate::source::SourceFile;

/// Recorded from CPython 3.13.
const MESSAGES: &[(&str, usize, &str)] = &[
    ("if x\n  a", 1, "expected ':'"),
    ("def f(x)\n  a", 1, "expected ':'"),
    ("def f: a", 1, "expected '('"),
    ("if x = 3: a", 1, "invalid syntax. Maybe you meant '==' or ':=' instead of '='?"),
    (
        "if f() = 3: a",
        1,
        "cannot assign to function call here. Maybe you meant '==' instead of '='?",
    ),
    ("def f():\na", 2, "expected an indented block after function definition on line 1"),
    ("class A:\n# b\nc", 3, "expected an indented block after class definition on line 1"),
    (" a", 1, "unexpected indent"),
    ("if a:\n    b\n  c", 3, "unindent does not match any outer indentation level"),
    ("if a:\n\tb\n        c", 3, "inconsistent use of tabs and spaces in indentation"),
    ("try:\n  a\nb", 3, "expected 'except' or 'finally' block"),
    ("try: a\nexcept A, B: c", 2, "multiple exception types must be parenthesized"),
    ("f((1)\nx = 3", 1, "'(' was never closed"),
    ("f(1,\n2]", 2, "closing parenthesis ']' does not match opening parenthesis '(' on line 1"),
    ("x = 1)", 1, "unmatched ')'"),
    ("a b\n'c", 2, "unterminated string literal (detected at line 2)"),
    ("a = 'b\n", 1, "unterminated string literal (detected at line 1)"),
    ("a = \"\"\"b\nc\n", 1, "unterminated triple-quoted string literal (detected at line 2)"),
    (
        "a = \"b\\\"",
        1,
        "unterminated string literal (detected at line 1); perhaps you escaped the end quote?",
    ),
    ("a = f\"{b\"", 1, "f-string: expecting '}'"),
    ("f\"{}\"", 1, "f-string: valid expression required before '}'"),
    ("f\"{a!x}\"", 1, "f-string: invalid conversion character 'x': expected 's', 'r', or 'a'"),
    ("f\"a}\"", 1, "f-string: single '}' is not allowed"),
    ("f\"{a b}\"", 1, "invalid syntax. Perhaps you forgot a comma?"),
    (
        "\"\\U12\"",
        1,
        "(unicode error) 'unicodeescape' codec can't decode bytes in position 0-3: \
         truncated \\UXXXXXXXX escape",
    ),
    ("b\"\\x1\"", 1, "(value error) invalid \\x escape at position 0"),
    ("b\"é\"", 1, "bytes can only contain ASCII literal characters"),
    ("\"a\" b\"b\"", 1, "cannot mix bytes and nonbytes literals"),
    ("1x", 1, "invalid decimal literal"),
    ("0b12", 1, "invalid digit '2' in binary literal"),
    ("0x", 1, "invalid hexadecimal literal"),
    (
        "012",
        1,
        "leading zeros in decimal integer literals are not permitted; use an 0o \
         prefix for octal integers",
    ),
    ("a € b", 1, "invalid character '€' (U+20AC)"),
    ("a \\ b", 1, "unexpected character after line continuation character"),
    ("a \\", 1, "unexpected EOF while parsing"),
    ("[a b]", 1, "invalid syntax. Perhaps you forgot a comma?"),
    ("{1: 2, 3 4}", 1, "':' expected after dictionary key"),
    ("{1:}", 1, "expression expected after dictionary key and ':'"),
    ("a if b", 1, "expected 'else' after 'if' expression"),
    ("print a", 1, "Missing parentheses in call to 'print'. Did you mean print(...)?"),
    ("1 = a", 1, "cannot assign to literal here. Maybe you meant '==' instead of '='?"),
    ("a, 1 = b, c = d", 1, "cannot assign to literal here. Maybe you meant '==' instead of '='?"),
    ("None = 1", 1, "cannot assign to None"),
    ("f() += 1", 1, "'function call' is an illegal expression for augmented assignment"),
    ("a, b: int", 1, "only single target (not tuple) can be annotated"),
    ("del f()", 1, "cannot delete function call"),
    ("for 1 in t: a", 1, "cannot assign to literal"),
    ("with a as f(): b", 1, "cannot assign to function call"),
    ("(a.b := 1)", 1, "cannot use assignment expressions with attribute"),
    ("f(a=1, b)", 1, "positional argument follows keyword argument"),
    ("f(**a, *b)", 1, "iterable argument unpacking follows keyword argument unpacking"),
    ("f(a.b=1)", 1, "expression cannot contain assignment, perhaps you meant \"==\"?"),
    ("f(a for a in b, c)", 1, "Generator expression must be parenthesized"),
    ("(*a)", 1, "cannot use starred expression here"),
    ("[*a for a in b]", 1, "iterable unpacking cannot be used in comprehension"),
    ("a + not b", 1, "'not' after an operator must be parenthesized"),
    ("def f(a=1, b): c", 1, "parameter without a default follows parameter with a default"),
    ("def f(*): c", 1, "named arguments must follow bare *"),
    ("def f(**a, b): c", 1, "arguments cannot follow var-keyword argument"),
    ("def f(a, /, /): c", 1, "/ may appear only once"),
    ("from a import b,", 1, "trailing comma not allowed without surrounding parentheses"),
    ("import a from b", 1, "Did you mean to use 'from ... import ...' instead?"),
];

/// A mistake, and a part of its hint.
const HINTS: &[(&str, &str)] = &[
    ("if x > 2\n  a", "il manque « : »"),
    ("if a == 1 and b = 2: c", "« == »"),
    ("[x for x in t if x = 1]", "« == »"),
    ("print('l'as d'or')", "l'apostrophe de « l' »"),
    ("print(f'c'est {x}')", "l'apostrophe de « c' »"),
    ("print(\"il dit \"oui\" ici\")", "ce guillemet"),
    ("print('a'x)", "virgule entre « 'a' » et « x »"),
    ("print 'a', b", "print('a', b)"),
    ("si x > 2 alors", "« if »"),
    ("sinon:\n  a", "« else »"),
    ("tant que x:", "« while »"),
    ("renvoyer x", "« return »"),
    ("for i dans t:", "« in »"),
    ("for i range(3):", "il manque « in »"),
    ("for i = 1 to 10:", "for i in range("),
    ("for (k = 0; k < 3; k++) {\n}", "for k in range("),
    ("if a: b\nelse if c: d", "« elif »"),
    ("if a: b\nelse c > 1:", "« elif »"),
    ("if a:\n  b\n  else:", "ne se rattache à aucun « if »"),
    ("if a {\n}", "« : »"),
    ("if a => 3: b", "« >= »"),
    ("if a && b: c", "« and »"),
    ("if (a ou b): c", "« or »"),
    ("if !a: c", "« not »"),
    ("if a > 1 and < 5: b", "deux membres"),
    ("self.n++", "self.n += 1"),
    ("t = [1; 2]", "virgules"),
    ("y = 2x", "2 * x"),
    ("y = x²", "** 2"),
    ("x = 3,05", "un point"),
    ("x = 1, y = 2", "une seule affectation"),
    ("..., t[i] = t[i], ...", "à remplacer"),
    ("for ... in t: a", "à remplacer"),
    ("while a ... : b", "à remplacer"),
    ("x = ???", "à remplacer"),
    ("def__init__(self):", "une espace"),
    ("int x = 3", "« x = 3 »"),
    ("ma variable = 3", "ma_variable"),
    ("mon-nom = 3", "mon_nom"),
    ("as = 14", "mot réservé"),
    ("def f: a", "def f():"),
    ("f(x):\n  a", "def f("),
    ("whlie x:", "« while »"),
    ("Return x", "« return »"),
    ("enfiller 5", "« enfiler »"),
    ("n = tailel F", "« taille »"),
    ("if taille F: a", "taille(F)"),
    ("print(taille F, 2)", "taille(F)"),
    (">>> x = 1", "l'invite"),
    ("// suite", "« # »"),
    ("Pour chaque valeur on calcule", "une phrase"),
    ("t(0) = 1", "crochets"),
    ("[x if x for x in t]", "se place à la fin"),
    (r"open('C:\Users')", "chemin"),
];

#[test]
fn messages_are_those_of_cpython() {
    for &(text, line, message) in MESSAGES {
        let error = error(text, Dialect::Python);
        let found = SourceFile::new("", text).line(error.span).number;
        assert_eq!((found, error.message.as_str()), (line, message), "{text}");
    }
}

#[test]
fn common_mistakes_have_their_hint() {
    for (text, part) in HINTS {
        let hint = error(text, COMMANDS).hint.unwrap_or_default();
        assert!(hint.contains(part), "{text}: {hint}");
    }
}

#[test]
fn an_unclear_mistake_has_no_hint() {
    for text in ["x = * / 2", "a.(b)", "x = class", "from import", "f = (x) => x"] {
        assert_eq!(error(text, COMMANDS).hint, None, "{text}");
    }
}

/// Naming the wrong language would mislead more than it helps.
#[test]
fn a_slip_in_python_is_not_taken_for_another_language() {
    let programs = [
        include_str!("../../../tests/fixtures/errors/mistakes.txt"),
        include_str!("../../../tests/language/compare.py"),
    ];
    let (mut slips, mut mistaken) = (0, Vec::new());
    for line in programs.iter().flat_map(|program| program.lines()).map(str::trim) {
        for piece in pieces(line).into_iter().filter(|_| !line.starts_with('#')) {
            let slip =
                [&line[..piece.span.start as usize], &line[piece.span.end as usize..]].concat();
            let Err(error) = parse(slip.trim(), COMMANDS) else { continue };
            let hint = error.diagnostic.hint.unwrap_or_default();
            if hint.contains("Java") || hint.contains("OCaml") {
                mistaken.push(slip);
            }
            slips += 1;
        }
    }
    assert!(slips > 2000 && mistaken.is_empty(), "{slips} slips: {mistaken:#?}");
}
