//! Runs a page's examples in order, and gives each its verdict.

use std::collections::BTreeSet;

use super::definitions::Dependencies;
use super::doubt::{Doubt, Taint};
use super::parts::Lapses;
use super::plan::Item;
use super::session::{Run, Session};
use crate::transcript::compare::{Agreement, Comparison, Output, Tolerance, is_literal};
use crate::transcript::document::{first_word, words};
use crate::transcript::example::{Example, Setting};
use crate::transcript::finding::{Finding, Verdict};
use crate::transcript::fix::Correction;
use crate::transcript::sandbox::MAX_OUTPUT_BYTES;

/// A verdict with its cause.
enum Ruling {
    Right,
    Close(Tolerance),
    Different,
    OutOfTime,
    Flooded,
    Doubtful(Doubt),
    Tainted(Taint),
    Skipped,
}

/// A finding, and whether chance or the clock had been asked for by then.
pub(super) struct Judged {
    pub finding: Finding,
    pub may_vary: bool,
}

impl Session<'_> {
    /// Judges the first `count` examples of the page.
    pub(super) fn judge_page(&mut self, count: usize, lapses: &Lapses) -> Vec<Judged> {
        let plan = self.plan;
        let mut judged = Vec::new();
        let mut block: Vec<usize> = Vec::new();
        for (index, item) in plan.items.iter().enumerate().filter(|(_, item)| !item.is_supplied) {
            if judged.len() == count {
                break;
            }
            self.position = index;
            self.apply(lapses);
            let Some(example) = item.example else {
                if block.last().is_some_and(|&last| plan.items[last].step != item.step) {
                    block.clear();
                }
                block.push(index);
                self.meet(index);
                continue;
            };
            let owner = plan
                .owner(index, &block)
                .filter(|_| matches!(example.setting, Setting::Docstring { .. }));
            let rival = owner.and_then(|owner| self.reinstate(owner));
            let finding = self.judge(index, example);
            judged.push(Judged { finding, may_vary: self.may_vary });
            rival.into_iter().for_each(|rival| self.load(rival));
        }
        judged
    }

    /// A docstring is about its own function, even if the same block defines that name again.
    /// Returns the definition to put back afterwards.
    fn reinstate(&mut self, owner: usize) -> Option<usize> {
        let item = &self.plan.items[owner];
        let rival =
            self.definition_of(item.names.binds.first()?).filter(|&rival| rival != owner)?;
        if item.flaw.is_some() || self.is_overridden(item) {
            return None;
        }
        self.load(owner);
        Some(rival)
    }

    fn judge(&mut self, index: usize, example: &Example) -> Finding {
        let item = &self.plan.items[index];
        if example.is_skipped() {
            let changes = item.names.changes.iter().cloned().collect();
            let taint = Taint { doubt: Doubt::Skipped, line: example.line };
            self.record_failure(item, &Dependencies { changes, ..Dependencies::default() }, taint);
            return self.finding(
                example,
                example.compare(&Output::default()),
                &Ruling::Skipped,
                None,
            );
        }
        if self.is_overridden(item) {
            return self.finding(
                example,
                example.compare(&Output::default()),
                &Ruling::Right,
                None,
            );
        }
        let mut dependencies = self.supply(item);
        // A whole line left to the pupil may set anything that the next one reads.
        let previous = index.checked_sub(1).map(|previous| &self.plan.items[previous]);
        if let Some(blank) =
            previous.filter(|previous| previous.code == "..." && !item.names.reads.is_empty())
        {
            dependencies
                .taint
                .get_or_insert(Taint { doubt: Doubt::Hole, line: *blank.lines.start() });
        }
        let run = self.run_example(item, self.time_limit_for(&dependencies));
        let comparison = example.compare(&run.output);
        let ruling = rule(item, &run, &comparison, &dependencies);
        let cause = match &ruling {
            Ruling::Doubtful(doubt) => Some(doubt.clone()),
            Ruling::Tainted(taint) => Some(taint.doubt.clone()),
            Ruling::OutOfTime | Ruling::Flooded => Some(Doubt::TimeLimit),
            _ => None,
        };
        match (&run.failure, cause) {
            (None, _) => self.record(index, &dependencies),
            (Some(_), Some(doubt)) => {
                self.record_failure(item, &dependencies, Taint { doubt, line: example.line })
            }
            // After an error that Python would raise too, the variables are what they would be.
            (Some(_), None) => {}
        }
        self.finding(example, comparison, &ruling, Some(&run))
    }

    fn finding(
        &self,
        example: &Example,
        comparison: Comparison,
        ruling: &Ruling,
        run: Option<&Run>,
    ) -> Finding {
        let error = run.and_then(|run| run.output.exception()).map(str::to_owned);
        let (verdict, reason) = match ruling {
            Ruling::Right => (Verdict::Right, None),
            Ruling::Close(tolerance) => (Verdict::Close, Some(tolerance.describe().to_owned())),
            Ruling::Different if error.is_some() => {
                (Verdict::Wrong, Some("le code lève une autre erreur".to_owned()))
            }
            Ruling::Different => (Verdict::Wrong, Some("le code affiche autre chose".to_owned())),
            Ruling::OutOfTime => {
                let seconds = self.time_limit.as_secs_f64().to_string().replace('.', ",");
                (Verdict::Wrong, Some(format!("le délai de {seconds} s est dépassé")))
            }
            Ruling::Flooded => {
                (Verdict::Wrong, Some(format!("la sortie dépasse {} Mio", MAX_OUTPUT_BYTES >> 20)))
            }
            Ruling::Doubtful(doubt) => (Verdict::Unverified, Some(doubt.to_string())),
            Ruling::Tainted(taint) => (Verdict::Unverified, Some(taint.to_string())),
            Ruling::Skipped => (Verdict::Skipped, Some(Doubt::Skipped.to_string())),
        };
        let is_blank_to_fill =
            comparison.expected.contains(['?', '.', '…']) && !comparison.expected.contains('#');
        let can_be_corrected = match ruling {
            Ruling::Doubtful(Doubt::NotShown) => !is_blank_to_fill,
            ruling => matches!(ruling, Ruling::Different),
        };
        Finding {
            line: example.line,
            cell: example.cell,
            code: example.code.clone(),
            correction: can_be_corrected.then(|| Correction::new(example, &comparison)).flatten(),
            expected: comparison.expected,
            actual: comparison.actual,
            verdict,
            reason,
            error,
            is_out_of_time: matches!(ruling, Ruling::OutOfTime),
        }
    }
}

fn rule(item: &Item, run: &Run, comparison: &Comparison, dependencies: &Dependencies) -> Ruling {
    let doubt = run.doubt.clone();
    // The right class of error for an unrelated reason proves nothing.
    let is_proof = |tolerance| {
        tolerance != Tolerance::Message || doubt.is_none() && dependencies.taint.is_none()
    };
    match comparison.agreement {
        _ if run.was_cut_short() => {}
        Agreement::Same if item.is_repaired => return Ruling::Close(Tolerance::Typography),
        Agreement::Same => return Ruling::Right,
        Agreement::Close(tolerance) if is_proof(tolerance) => return Ruling::Close(tolerance),
        _ => {}
    }
    if let Some(taint) = &dependencies.taint {
        return Ruling::Tainted(taint.clone());
    }
    match doubt.or_else(|| excuse(item, run, comparison, dependencies)) {
        Some(doubt) => Ruling::Doubtful(doubt),
        None if run.requests.too_much_output => Ruling::Flooded,
        None if run.was_cut_short() => Ruling::OutOfTime,
        None if comparison.agreement == Agreement::NotShown => Ruling::Doubtful(Doubt::NotShown),
        None => Ruling::Different,
    }
}

/// A reason not to blame the page that the way in which the run ended does not give.
fn excuse(
    item: &Item,
    run: &Run,
    comparison: &Comparison,
    dependencies: &Dependencies,
) -> Option<Doubt> {
    let Comparison { expected, actual, agreement, .. } = comparison;
    // A hole in an imported file shows only in what it gives.
    if item.names.has_hole || actual.contains("'ellipsis'") || actual.contains("Ellipsis") {
        return Some(Doubt::Hole);
    }
    if item.syntax_error.is_some() && is_sentence(item.code) {
        return Some(Doubt::NotPython);
    }
    if run.was_cut_short() {
        return expected.contains("KeyboardInterrupt").then_some(Doubt::Input);
    }
    if let Some(name) = &dependencies.introspector {
        return Some(Doubt::Interpreter(name.clone()));
    }
    if let Some(doubt) = unshown_context(item, run, dependencies) {
        return Some(doubt);
    }
    if expected.is_empty()
        && run
            .output
            .exception()
            .is_some_and(|error| item.errors_mentioned.contains(&first_word(error)))
    {
        return Some(Doubt::ShownElsewhere);
    }
    let stand_in = dependencies.stand_in.clone()?;
    // `taille`, read as a variable, has been run as a verb.
    let is_misread = item.names.reads.contains(&stand_in) && !item.names.calls.contains(&stand_in);
    let fits = run.failure.is_none()
        && (*agreement == Agreement::NotShown || has_same_form(expected, actual));
    (is_misread || !fits).then_some(Doubt::StandIn(stand_in))
}

/// What depends on the author's own Python, or on a file that the author had run first.
fn unshown_context(item: &Item, run: &Run, dependencies: &Dependencies) -> Option<Doubt> {
    if item.code.contains("testmod(") {
        return Some(Doubt::Interpreter("testmod".into()));
    }
    if item.code.contains(".__doc__") && !dependencies.uses_definition {
        return Some(Doubt::Interpreter("__doc__".into()));
    }
    // `ascii.table` means a module of the author's, not the built-in function.
    let message = run
        .output
        .exception()?
        .strip_prefix("AttributeError: 'builtin_function_or_method' object")?;
    let attribute = words(message).last()?;
    let owner =
        item.names.reads.iter().find(|name| item.code.contains(&format!("{name}.{attribute}")));
    Some(Doubt::Undefined(owner.map_or(attribute, |owner| owner).into()))
}

/// Whether two outputs differ by their values, and not by a convention of display or of order.
fn has_same_form(expected: &str, actual: &str) -> bool {
    let marks =
        |text: &str| -> BTreeSet<char> { text.chars().filter(|c| !c.is_alphanumeric()).collect() };
    let sorted_words = |text: &str| {
        let mut words: Vec<String> = words(text).map(str::to_owned).collect();
        words.sort_unstable();
        words
    };
    is_literal(expected) && is_literal(actual)
        || !actual.is_empty()
            && marks(expected) == marks(actual)
            && sorted_words(expected) != sorted_words(actual)
}

/// A shell command, an editor's magic or a sentence, that a page puts after a prompt.
fn is_sentence(code: &str) -> bool {
    const STATEMENTS: [&str; 17] = [
        "assert", "class", "def", "del", "elif", "else", "for", "from", "global", "if", "import",
        "lambda", "not", "print", "raise", "return", "while",
    ];
    let first = first_word(code);
    let second = code[first.len()..]
        .strip_prefix(' ')
        .map(|rest| first_word(rest.trim_start_matches(['-', '('])));
    let is_operator = |word| matches!(word, "" | "and" | "or" | "in" | "is" | "if" | "not" | "for");
    code.starts_with(['%', '!', '$'])
        || !first.is_empty()
            && !STATEMENTS.contains(&first)
            && second.is_some_and(|word| !is_operator(word))
}
