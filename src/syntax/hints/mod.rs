//! The French hint of a syntax error. The parser says where it stopped; the rules then look at
//! that line for the mistakes that beginners make, and the first that answers is shown.

mod calls;
mod foreign;
mod habits;
mod problems;
mod rule;
mod scene;
mod slips;
mod terminal;

pub use self::foreign::{Counterpart, Tongue};
use self::foreign::{java, ocaml};
pub use self::rule::Rule as RuleOf;
use self::scene::Scene;
pub use self::terminal::{is_file_extension, terminal_advice};
use super::problem::Problem;
use super::token::Token;
use super::{Dialect, layout, parser};
use crate::source::{DiagnosticKind, Span};

type Rule = RuleOf<fn(&Scene) -> Option<String>>;

/// The errors on which some rules are tried.
#[derive(Clone, Copy)]
enum When {
    Always,
    /// Not for a fault of indentation, nor for valid Python that pupitre lacks.
    Malformed,
    /// The parser could only say where it stopped.
    Unexplained,
}

const TABLE: &[(When, &[Rule])] = &[
    (When::Always, &[GIT_CONFLICT]),
    (
        When::Malformed,
        &[
            ocaml::COMMENT,
            habits::COMMENT,
            slips::QUOTE_IN_STRING,
            slips::HOLE,
            ocaml::LET,
            ocaml::TYPE,
            ocaml::SIGNATURE,
            ocaml::MATCH,
            ocaml::STATEMENT,
            ocaml::EXPRESSION,
            java::CLASS,
            java::CONSTRUCTOR,
            java::METHOD,
            java::TYPES_IN_DEF,
            java::DECLARATION,
            java::FOR,
            java::BLOCK,
            java::STATEMENT,
            habits::COUNTING_LOOP,
            slips::APOSTROPHE_IN_NAME,
        ],
    ),
    (
        When::Unexplained,
        &[
            habits::PASTED_PROMPT,
            terminal::LAUNCHED_FILE,
            terminal::COMMAND,
            terminal::UNQUOTED_FILE,
            habits::ELSE_IF,
            habits::FIRST_WORD,
            habits::BLOCK_DELIMITER,
            habits::DECLARATION,
            habits::SIGN,
            habits::OPERATOR_WORD,
            habits::INCREMENT,
            habits::GROUPED_DIGITS,
            slips::RESERVED_WORD,
            slips::MISSPELT_KEYWORD,
            calls::MISSPELT_VERB,
            calls::FUNCTION_AS_COMMAND,
            calls::COMMAND_IN_EXPRESSION,
            calls::VERB_AFTER_OBJECT,
            slips::ORPHAN_CLAUSE,
            slips::CLAUSE_TEST,
            slips::LOOP_WITHOUT_IN,
            slips::DEFINITION,
            slips::MALFORMED_IMPORT,
            slips::DECLARED_WITH_VALUE,
            slips::ASSIGNMENT_IN_TEST,
            slips::MISSING_OPERAND,
            slips::MISPLACED_COLON,
            slips::NAME_WITH_SPACE,
            slips::PROSE,
            slips::JUXTAPOSITION,
        ],
    ),
    (When::Always, &[problems::BY_PROBLEM]),
];

/// Whatever line is blamed, nothing can run until the markers are gone.
const GIT_CONFLICT: Rule = Rule {
    catches: ("<<<<<<< HEAD\nx = 1\n=======", "un conflit Git"),
    passes: "x <<< 1",
    advise: |scene| {
        scene.source.lines().any(|line| line.starts_with("<<<<<<< ")).then(|| {
            "ce fichier contient un conflit Git : \
             choisissez une version entre « <<<<<<< » et « >>>>>>> »."
                .into()
        })
    },
};

pub fn hint(
    text: &str,
    dialect: Dialect,
    tokens: &[Token],
    problem: Problem,
    span: Span,
) -> Option<String> {
    answers(&Scene::new(text, dialect, tokens, problem, span)).flatten().next()
}

/// What each rule says, in order.
fn answers<'a>(scene: &'a Scene) -> impl Iterator<Item = Option<String>> + 'a {
    TABLE.iter().flat_map(move |&(when, rules)| {
        let applies = match when {
            When::Always => true,
            When::Malformed => scene.problem.kind() == DiagnosticKind::Syntax,
            When::Unexplained => scene.is_unexplained(),
        };
        rules.iter().map(move |rule| if applies { (rule.advise)(scene) } else { None })
    })
}

/// Whether one line is Python, given what must stand around it.
fn parses(line: &str) -> bool {
    let body = if line.ends_with(':') { " pass" } else { "" };
    let (before, after) = match line.split([' ', ':']).next() {
        Some("elif" | "else") => ("if 1: pass\n", ""),
        Some("except" | "finally") => ("try: pass\n", ""),
        Some("try") => ("", "\nfinally: pass"),
        _ => ("", ""),
    };
    let text = [before, line, body, after].concat();
    let layout = layout::lay_out(&text);
    let is_sound = layout.fault.is_none() && !line.is_empty();
    is_sound && parser::program(&text, &layout.tokens, Dialect::Python).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::error::blame;
    use crate::syntax::tests::COMMANDS;

    #[test]
    fn each_rule_catches_its_example_and_lets_the_other_pass() {
        let rules: Vec<_> = TABLE.iter().flat_map(|(_, rules)| *rules).collect();
        let faults = Rule::faults(&rules, |text| {
            let layout = layout::lay_out(text);
            let parsed = parser::program(text, &layout.tokens, COMMANDS);
            let (problem, span, _) = blame(text, &layout, parsed).expect_err(text);
            answers(&Scene::new(text, COMMANDS, &layout.tokens, problem, span)).collect()
        });
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
