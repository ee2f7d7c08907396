//! Recognises a list of questions: a session whose results are all left for the pupil to find.

use super::doubt::Doubt;
use crate::transcript::example::Example;
use crate::transcript::{Document, Finding, Verdict};

/// One missing output may be an oversight.
const FEWEST_QUESTIONS: usize = 2;

/// In such a list, an error is one more result that the page does not show.
pub(super) fn excuse_errors(document: &Document, findings: &mut [Finding]) {
    let mut examples: Vec<(&Example, &mut Finding)> = document.examples().zip(findings).collect();
    for session in examples.chunk_by_mut(|(first, _), (next, _)| first.leads_to(next)) {
        let questions = session
            .iter()
            .filter(|(_, finding)| finding.error.is_none() && !finding.actual.is_empty());
        if questions.count() < FEWEST_QUESTIONS
            || session.iter().any(|(_, finding)| !finding.expected.is_empty())
        {
            continue;
        }
        for (_, finding) in session {
            if finding.verdict == Verdict::Wrong && finding.error.is_some() {
                finding.verdict = Verdict::Unverified;
                finding.reason = Some(Doubt::NotShown.to_string());
            }
        }
    }
}
