//! The shape of the bytecode. What it means is tested by the transcripts of `tests/language`.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::source::DiagnosticKind;

struct Enfiler;

impl Verbs for Enfiler {
    fn verb(&self, name: &str) -> Option<VerbForm> {
        (name == "enfiler").then_some(VerbForm::Expressions)
    }
}

fn try_compile(text: &str, mode: Mode<'_>) -> Result<Rc<Code>, Diagnostic> {
    compile(&Rc::new(SourceFile::new("test", text)), mode, Holes::Ignored)
        .map(|compiled| compiled.code)
}

fn function(text: &str) -> Rc<Code> {
    try_compile(text, Mode::Module).unwrap().children[0].clone()
}

fn op_names(code: &Code) -> String {
    let name = |op: &Op| format!("{op:?}").split(' ').next().unwrap().to_owned();
    code.ops.iter().map(name).collect::<Vec<_>>().join(" ")
}

fn mentions(text: &str) -> Vec<String> {
    let code = try_compile(text, Mode::Typed(&Enfiler)).unwrap();
    let name = |op: &Op| match op {
        Op::Mention { global } => Some(code.globals[global.0 as usize].to_string()),
        _ => None,
    };
    code.ops.iter().filter_map(name).collect()
}

#[test]
fn a_while_loop_takes_one_test_per_iteration() {
    let code = function("def f(a, b):\n    while b > 0:\n        a, b = b, a % b\n    return a");
    assert_eq!(op_names(&code), "JumpIfCompareInt Move Binary Move JumpIfCompareInt Return");
}

#[test]
fn tests_build_no_value() {
    let code =
        function("def f(a, b):\n    if not (a is None or a in [1, -2]) and b:\n        g(a)");
    assert_eq!(
        op_names(&code),
        "JumpIfNone LoadConst JumpIfCompare JumpIf Move CallGlobal ReturnNone"
    );
}

#[test]
fn only_a_doubtful_variable_is_checked() {
    let sure =
        function("def f(c):\n    if c:\n        x = 1\n    else:\n        x = 2\n    return x");
    assert_eq!(op_names(&sure), "JumpIf LoadInt Return LoadInt Return");
    let doubtful = function("def f(c):\n    y = 0\n    if c:\n        x = 1\n    return x + x + y");
    assert_eq!(op_names(&doubtful), "LoadInt JumpIf LoadInt CheckBound Add Add Return Unbind Jump");
}

#[test]
fn an_op_finds_its_handler_and_the_exceptions_around_it() {
    let text = "try:\n a\nexcept:\n try:\n  b\n finally:\n  c\n d\ne";
    let code = try_compile(text, Mode::Module).unwrap();
    let is_load = |at: &Label| matches!(code.ops[at.0 as usize], Op::LoadGlobal { .. });
    let loads = (0..code.ops.len() as u32).map(Label).filter(is_load);
    let found = loads.map(|at| (code.handler_at(at).is_some(), code.handled_at(at).count()));
    assert_eq!(Vec::from_iter(found), [(true, 0), (true, 1), (false, 2), (false, 1), (false, 0)]);
}

#[test]
fn long_expressions_take_few_registers() {
    let many = |item: &str| item.repeat(2000);
    for text in [
        format!("[{}]", many("x, ")),
        format!("{{{}}}", many("x: x, ")),
        format!("f({})", many("x, ")),
        format!("f'{}'", many("{x} ")),
        format!("x{}", many(" + x")),
        format!("x{}", many(" < x")),
        format!("x{}", ".f()[0]".repeat(500)),
    ] {
        assert!(try_compile(&text, Mode::Module).unwrap().registers < 64, "{}", &text[..20]);
    }
}

#[test]
fn too_many_variables_are_refused() {
    let body: String = (0..=MAX_REGISTERS).map(|i| format!("    x{i} = 0\n")).collect();
    let error = try_compile(&format!("def f():\n{body}"), Mode::Module).unwrap_err();
    assert_eq!(error.kind, DiagnosticKind::Unsupported);
}

#[test]
fn a_top_level_statement_mentions_what_it_reads_then_what_it_assigns() {
    assert_eq!(mentions("a = f(b)"), ["f", "b", "a"]);
    assert_eq!(mentions("a = enfiler b"), ["a"]);
    assert!(mentions("enfiler b").is_empty());
    assert!(mentions("if a:\n    b = c\n").is_empty());
}

/// Statements that parse wherever they stand, whether or not they make sense there.
fn statement() -> impl Strategy<Value = String> {
    let simple = prop::sample::select(vec![
        "a = b",
        "a, *b = c",
        "a += (b := c)",
        "del a",
        "break",
        "continue",
        "return a",
        "yield a",
        "global a",
        "nonlocal b",
        "raise",
        "enfiler -a",
        "import a.b",
        "assert 0, a",
        "super().a",
        "c = [lambda: a for a in b if (c := a)]",
        "c = (b for b in a)",
        "a: int",
        "eval(__a)",
    ]);
    let compound = prop::sample::select(vec![
        "if a:{1}\nelse:{2}",
        "while 1:{1}\nelse:{2}",
        "while a < b < c:{1}{2}",
        "for a, b in c:{1}\nelse:{2}",
        "try:{1}\nfinally:{2}",
        "try:{1}\nexcept a as b:{2}",
        "with a as b, c:{1}{2}",
        "def a(c=b):{1}{2}",
        "class b(a):{1}{2}",
    ]);
    simple.prop_map(String::from).prop_recursive(5, 24, 2, move |inner| {
        (compound.clone(), inner.clone(), inner).prop_map(|(template, first, second)| {
            let indent = |text: String| format!("\n{text}").replace('\n', "\n ");
            template.replace("{1}", &indent(first)).replace("{2}", &indent(second))
        })
    })
}

fn assert_well_formed(code: &Code) {
    let end = Label(code.ops.len() as u32);
    assert_eq!(code.ops.len(), code.spans.len());
    assert!(code.entry < end);
    assert!(!assembler::falls_through(*code.ops.last().unwrap()));
    for mut op in code.ops.iter().copied() {
        assert!(assembler::label_mut(&mut op).is_none_or(|label| *label < end));
    }
    assert!(code.protected.is_sorted_by(|(a, _), (b, _)| a.end <= b.start));
    assert!(code.protected.iter().all(|(_, handler)| *handler < end));
    code.children.iter().for_each(|child| assert_well_formed(child));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 1000, ..Default::default() })]

    #[test]
    fn any_nesting_compiles_or_is_explained(statement in statement()) {
        let body = statement.replace('\n', "\n   ");
        let text = format!("def f(b):\n def g():\n  for _ in ():\n   {body}");
        match try_compile(&text, Mode::Typed(&Enfiler)) {
            Ok(code) => assert_well_formed(&code),
            Err(error) => prop_assert!(error.hint.is_some() && error.kind == DiagnosticKind::Syntax),
        }
    }
}
