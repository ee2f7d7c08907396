//! What the checker says of one example.

use std::time::Duration;

use super::correction::Correction;
use super::judge::{Cause, Doubt, Evidence, Ruling};
use super::place::{Location, Place};
use super::resolve::{Claim, ClaimKind, Home, Listing, Standing};
use super::run::{MAX_OUTPUT_BYTES, Observation};

/// How an example compares with what its code really does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The same output.
    Right,
    /// The same value, written otherwise.
    Close,
    /// Another value, type or exception, or over the time limit.
    Wrong,
    /// It cannot be told.
    Unverified,
    /// Marked `# doctest: +SKIP`.
    Skipped,
}

impl Verdict {
    /// Its name in `pupitre verifier --json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "juste",
            Self::Close => "approche",
            Self::Wrong => "faux",
            Self::Unverified => "non_verifie",
            Self::Skipped => "ignore",
        }
    }
}

/// One example and its verdict. It displays as in the report of `pupitre verifier`, less the colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The line of the prompt, from 1, within its cell in a notebook.
    pub line: usize,
    /// The notebook cell, from 1.
    pub cell: Option<usize>,
    /// The example's code, without prompts.
    pub code: String,
    /// The output that the page shows.
    pub expected: String,
    /// The real output.
    pub actual: String,
    pub verdict: Verdict,
    /// In French, for any verdict but [`Verdict::Right`].
    pub reason: Option<String>,
    /// The page of a PDF, from 1.
    pub page: Option<usize>,
    pub(super) context: Context,
    /// The last line of the traceback.
    pub(super) error: Option<String>,
    /// Whether it ran out of time or printed too much.
    pub(super) is_cut_short: bool,
    /// How to write the real output into the page, if it is wrong or missing and can be trusted.
    pub(super) correction: Option<Correction>,
}

/// What a report needs to put a finding with others.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub has_prompt: bool,
    /// The heading that it comes under.
    pub title: Option<String>,
    /// The function or class that it tries, defined or not.
    pub subject: Option<String>,
    /// The definitions that its verdict used, nearest first.
    pub definitions: Vec<Definition>,
    /// For a wrong example, the statement from which others may have gone wrong too.
    pub root: Option<Location>,
    /// For an error in supplied code: where it is, then a hint.
    pub advice: Vec<String>,
    /// Why it is unverified, with no word of the command's options.
    pub doubt: Option<String>,
    /// The same for all the claims that one thing keeps from being checked.
    pub cause: Option<Cause>,
    /// Whether writing or mending some code would let it be checked.
    pub awaits_code: bool,
    /// Whether it is unverified although it has a result, which differs from the page's.
    pub differs: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub name: String,
    pub location: Location,
}

impl Finding {
    /// The reason and any hint, for a page, which has no command-line option to recommend.
    pub(crate) fn explanation(&self) -> Option<String> {
        let reason = self.context.doubt.as_deref().or(self.reason.as_deref())?;
        let hints = self.context.advice.iter().map(String::as_str);
        Some(Vec::from_iter([reason].into_iter().chain(hints)).join("\n"))
    }

    pub(super) fn new(
        page: &Listing,
        claim: &Claim,
        evidence: Evidence,
        ruling: &Ruling,
        time_limit: Duration,
    ) -> Self {
        let Evidence { observation: seen, comparison, lent_file, .. } = evidence;
        let error = seen.run.output.exception().map(str::to_owned);
        let wrong = |reason: &str| (Verdict::Wrong, Some(reason.to_owned()));
        let (verdict, reason) = match ruling {
            Ruling::Right => (Verdict::Right, None),
            Ruling::Close(tolerance) => (Verdict::Close, Some(tolerance.describe().to_owned())),
            Ruling::Doubtful(doubt) => {
                (Verdict::Unverified, Some(format!("{doubt}{}", doubt.advice())))
            }
            Ruling::Skipped => (Verdict::Skipped, Some("l'exemple est marqué SKIP".to_owned())),
            Ruling::Different => match seen.run.raised() {
                Some(raised)
                    if claim.kind == ClaimKind::Assertion && raised.class == "AssertionError" =>
                {
                    wrong("l'assertion échoue")
                }
                _ if error.is_none() => wrong("le code affiche autre chose"),
                _ if comparison.expected.contains("Error") => {
                    wrong("le code lève une autre erreur")
                }
                _ => wrong("le code lève une erreur"),
            },
            Ruling::OutOfTime => {
                let seconds = time_limit.as_secs_f64().to_string().replace('.', ",");
                wrong(&format!("le délai de {seconds} s est dépassé"))
            }
            Ruling::Flooded => wrong(&format!("la sortie dépasse {} Mio", MAX_OUTPUT_BYTES >> 20)),
        };
        let mut context = Context::new(page, claim, &seen, ruling);
        let is_sure = lent_file.is_none()
            && seen.superseded.is_none()
            && seen.basis.iter().all(|it| it.standing == Standing::Sure);
        context.definitions.extend(
            lent_file.map(|(name, location)| Definition { name: name.to_string(), location }),
        );
        let is_blank_to_fill =
            comparison.expected.contains(['?', '.', '…']) && !comparison.expected.contains('#');
        let can_be_corrected = context.has_prompt
            && is_sure
            && match ruling {
                Ruling::Doubtful(Doubt::NotShown) => {
                    !is_blank_to_fill && !claim.example.leaves_blank()
                }
                ruling => *ruling == Ruling::Different,
            };
        let Place { cell, page, line } = claim.example.place;
        Self {
            line,
            cell,
            page,
            code: claim.example.code.clone(),
            correction: can_be_corrected
                .then(|| Correction::new(&claim.example, &comparison))
                .flatten(),
            expected: comparison.expected,
            actual: comparison.actual,
            verdict,
            reason,
            context,
            error,
            is_cut_short: seen.run.was_cut_short(),
        }
    }

    pub(super) fn place(&self) -> Place {
        Place { cell: self.cell, page: self.page, line: self.line }
    }
}

impl Context {
    fn new(page: &Listing, claim: &Claim, seen: &Observation, ruling: &Ruling) -> Self {
        /// The others are helpers of these.
        const MOST_DEFINITIONS: usize = 8;
        let doubt = if let Ruling::Doubtful(doubt) = ruling { Some(doubt) } else { None };
        let used = seen.basis.iter().filter(|used| used.statement.home != Home::Implied);
        let mut definitions: Vec<Definition> = Vec::new();
        for used in used.take(MOST_DEFINITIONS) {
            if definitions.iter().all(|known| *known.name != *used.name) {
                let location = used.statement.location.clone();
                definitions.push(Definition { name: used.name.to_string(), location });
            }
        }
        let origin = seen.origin.as_ref().map(|origin| origin.location.clone());
        let calls = &page.statement_of(claim).names.calls;
        let subject =
            definitions.iter().find(|it| calls.contains(&*it.name)).or(definitions.first());
        Self {
            has_prompt: matches!(claim.kind, ClaimKind::Prompt | ClaimKind::Docstring),
            title: page.passages[claim.passage].title.clone(),
            subject: subject
                .map(|it| it.name.clone())
                .or_else(|| doubt?.awaited()?.map(str::to_owned)),
            root: subject.map(|it| it.location.clone()).or(origin),
            definitions,
            advice: advice(seen).filter(|_| *ruling == Ruling::Different).unwrap_or_default(),
            awaits_code: doubt.and_then(Doubt::awaited).is_some(),
            doubt: doubt.map(Doubt::to_string),
            cause: doubt.map(Doubt::cause),
            differs: doubt.is_some_and(Doubt::has_result),
        }
    }
}

fn advice(seen: &Observation) -> Option<Vec<String>> {
    let (_, line) = seen.run.place.as_ref().filter(|_| seen.fails_in_supplied)?;
    let mut supplied =
        seen.basis.iter().map(|it| &it.statement).filter(|it| it.home == Home::Supplied);
    let failing = supplied.find(|it| (it.location.place.line..=it.last_line()).contains(line))?;
    let location = Location {
        place: Place { line: *line, ..failing.location.place },
        ..failing.location.clone()
    };
    let code = failing.code.lines().nth(line - failing.location.place.line)?.trim();
    let hint = seen.hint.iter().map(|hint| format!("Aide : {hint}"));
    Some([format!("L'erreur vient de {location} : {code}")].into_iter().chain(hint).collect())
}
