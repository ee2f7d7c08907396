//! A `faux` has to be earned: an author's slip is a near miss, in a page that is otherwise followed.

use super::doubt_if;
use crate::shell::Fact;
use crate::transcript::compare::Comparison;
use crate::transcript::judge::page::Consensus;
use crate::transcript::judge::{Case, Doubt, Ruling};
use crate::transcript::resolve::Home;

/// A result that has nothing to do with the one shown, in a page where others fail too, is more
/// often a habit of the page that was misread than a mistake. But a wrong function may give anything.
pub(super) fn lost_thread(case: &Case, page: &Consensus) -> Option<Ruling> {
    /// A shorter page has too little context to lose.
    const FEWEST_CLAIMS: usize = 10;
    const FEWEST_OTHER_FAILURES: usize = 3;
    let is_troubled =
        case.page.claims.len() >= FEWEST_CLAIMS && page.failures > FEWEST_OTHER_FAILURES;
    let loans = case.seen.basis.iter().map(|it| &it.statement);
    let mut inputs = loans.chain(&case.seen.variables).chain(&case.seen.origin);
    let tries_code = inputs.any(|it| it.is_definition() || it.home == Home::Supplied);
    doubt_if(is_troubled && !tries_code && is_unrelated(case), Doubt::LostThread)
}

/// A line that does not parse, a failed assertion and an endless run speak for themselves.
fn is_unrelated(case: &Case) -> bool {
    let Comparison { expected, actual, .. } = case.comparison;
    match case.seen.run.raised() {
        _ if case.seen.run.was_cut_short() => false,
        Some(raised) => {
            raised.fact != Some(Fact::Syntax)
                && raised.class != "AssertionError"
                && !expected.contains("Error")
        }
        None => are_far_apart(expected, actual),
    }
}

/// Whether most of their characters differ, and more than a short value has.
fn are_far_apart(expected: &str, actual: &str) -> bool {
    const LONGEST_SLIP: usize = 5;
    /// Two outputs that start alike are related.
    const COMPARED: usize = 120;
    let start = |text: &str| -> Vec<char> {
        text.chars().filter(|it| !it.is_whitespace()).take(COMPARED).collect()
    };
    let (expected, actual) = (start(expected), start(actual));
    let edits = strsim::generic_levenshtein(&expected, &actual);
    edits > LONGEST_SLIP && 2 * edits > expected.len().max(actual.len())
}
