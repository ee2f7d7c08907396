//! Weighs one example: before the page is blamed, every innocent explanation is tried.

use std::collections::BTreeSet;

use super::doubt::{Doubt, Taint};
use super::plan::Item;
use super::session::{Run, Session};
use super::stand_in::Fit;
use super::trust::Dependencies;
use crate::transcript::compare::{Agreement, Comparison, Tolerance, is_literal};
use crate::transcript::document::{first_word, words};

/// What these show depends on the author's Python, console or current file.
const SETUP_DEPENDENT: [&str; 8] = [
    "__file__",
    "getsizeof",
    "stderr",
    "sys.path",
    "sys.platform",
    "sys.version",
    "testmod",
    "unittest.main",
];

/// A verdict with its cause.
pub(super) enum Ruling {
    Right,
    Close(Tolerance),
    Different,
    OutOfTime,
    Flooded,
    Doubtful(Doubt),
    Tainted(Taint),
    Skipped,
}

/// An example that has just been run.
pub(super) struct Case<'c> {
    pub session: &'c Session<'c>,
    pub item: &'c Item<'c>,
    pub run: &'c Run,
    pub comparison: &'c Comparison,
    pub dependencies: &'c Dependencies,
}

impl Case<'_> {
    pub fn rule(&self) -> Ruling {
        let Self { item, run, comparison, dependencies, .. } = self;
        // The right class of error for an unrelated reason proves nothing.
        let is_sound = run.doubt.is_none() && dependencies.taint.is_none();
        match comparison.agreement {
            _ if run.was_cut_short() => {}
            Agreement::Same if item.is_repaired => return Ruling::Close(Tolerance::Typography),
            Agreement::Same => return Ruling::Right,
            Agreement::Close(tolerance) if tolerance != Tolerance::Message || is_sound => {
                return Ruling::Close(tolerance);
            }
            Agreement::Different if self.follows_a_set() => {
                return Ruling::Close(Tolerance::SetOrder);
            }
            _ => {}
        }
        if let Some(taint) = &dependencies.taint {
            return Ruling::Tainted(taint.clone());
        }
        match run.doubt.clone().or_else(|| self.excuse()) {
            Some(doubt) => Ruling::Doubtful(doubt),
            None if run.requests.too_much_output => Ruling::Flooded,
            None if run.was_cut_short() => Ruling::OutOfTime,
            None if comparison.agreement == Agreement::NotShown => {
                Ruling::Doubtful(Doubt::NotShown)
            }
            None => Ruling::Different,
        }
    }

    /// Whether the outputs list the items of a set in two orders. CPython's order for strings
    /// changes from one run to the next.
    fn follows_a_set(&self) -> bool {
        let Comparison { expected, actual, .. } = self.comparison;
        let has_strings = words(actual)
            .any(|word| word.parse::<f64>().is_err() && !matches!(word, "True" | "False"));
        let is_ordered = ["sort", "min(", "max("].iter().any(|word| self.item.code.contains(word));
        let is_collection = !is_literal(actual)
            || actual.starts_with(['[', '(']) && actual.matches(['[', '(', '{']).count() == 1;
        self.dependencies.walks_a_set
            && has_strings
            && is_collection
            && !is_ordered
            && marks(expected) == marks(actual)
            && sorted_words(expected) == sorted_words(actual)
    }

    fn excuse(&self) -> Option<Doubt> {
        let Comparison { expected, actual, .. } = self.comparison;
        if self.item.names.has_hole || actual.contains("'ellipsis'") || actual.contains("Ellipsis")
        {
            Some(Doubt::Hole)
        } else if self.item.syntax_error.is_some() && self.is_other_language() {
            Some(Doubt::NotPython)
        } else if self.is_data() {
            Some(Doubt::Data)
        } else if self.item.follows_print
            && self.dependencies.definitions > 0
            && !actual.is_empty()
            && expected.ends_with(&format!("\n{actual}"))
        {
            Some(Doubt::AddedPrint)
        } else if self.run.requests.clock
            && self.dependencies.definitions == 0
            && is_stopwatch(self.item.code)
        {
            Some(Doubt::Chance)
        } else if !self.run.was_cut_short() {
            self.other_interpreter()
                .or_else(|| self.misfit())
                .or_else(|| self.innocent_error())
                .or_else(|| self.unfinished_class())
                .or_else(|| self.leftover())
        } else if expected.contains("KeyboardInterrupt") {
            Some(Doubt::Input)
        } else {
            // A page that times a long computation expects it to be long.
            (self.dependencies.reads_clock && !expected.is_empty()).then_some(Doubt::Chance)
        }
    }

    /// Whether it asks if two numbers or strings are one object, which Python leaves open.
    fn compares_identities(&self) -> bool {
        let words: Vec<&str> = self.item.code.split_whitespace().collect();
        let ([first, "is", second] | [first, "is", "not", second]) = words[..] else {
            return false;
        };
        let is_plain_value = |word: &str| {
            !matches!(word, "None" | "True" | "False")
                && first_word(word) == word
                && !self.session.shell.holds_mutable(word)
        };
        // Only equal values can be one object, and here they are.
        self.session.shell.are_aliases(first, second)
            && first != second
            && is_plain_value(first)
            && is_plain_value(second)
            && !self.is_copy_of(first, second)
            && !self.is_copy_of(second, first)
    }

    fn is_copy_of(&self, name: &str, other: &str) -> bool {
        let assignment = self.session.known.get(name).and_then(|known| known.assignment);
        assignment
            .is_some_and(|index| words(self.session.plan.items[index].code).any(|w| w == other))
    }

    /// A variable of the wrong kind that was set under another heading: its name is being reused.
    fn leftover(&self) -> Option<Doubt> {
        let error = self.interface_error()?;
        if words(error).any(|word| self.session.definition_of(word).is_some()) {
            return None;
        }
        let plan = self.session.plan;
        self.item.names.reads.iter().find_map(|name| {
            let origin = &plan.items[self.session.known.get(name)?.assignment?];
            plan.are_apart(origin, self.item).then(|| Doubt::Leftover(name.clone()))
        })
    }

    /// What depends on the author's own Python, or on the file that the author had run.
    fn other_interpreter(&self) -> Option<Doubt> {
        let code = self.item.code;
        let asks_doc = code.contains(".__doc__") && self.dependencies.definitions == 0;
        let name = SETUP_DEPENDENT
            .into_iter()
            .find(|name| code.contains(name))
            .or(asks_doc.then_some("__doc__"))
            .or(self.compares_identities().then_some("is"));
        name.map(Into::into)
            .or_else(|| self.dependencies.introspector.clone())
            .map(Doubt::Interpreter)
    }

    fn misfit(&self) -> Option<Doubt> {
        match self.fit()? {
            Fit::OtherInterface(name) | Fit::OtherNotation(name) => Some(Doubt::StandIn(name)),
            Fit::Confirmed(_) => None,
        }
    }

    /// An error that the page does not announce, and that a missing method or parameter gives.
    pub fn interface_error(&self) -> Option<&str> {
        let error = self.run.output.exception()?;
        let class = first_word(error);
        let is_lack = class == "TypeError" || error.contains(" has no attribute ");
        (is_lack && !self.comparison.expected.contains(class)).then_some(error)
    }

    /// A class of the page that lacks what the pupil is to add to it.
    fn unfinished_class(&self) -> Option<Doubt> {
        let error = self.interface_error()?;
        words(error).find_map(|name| {
            let known = self.session.known.get(name)?;
            let class = &self.session.plan.items[known.definition?];
            let is_unfinished =
                class.flaw.is_some() || self.item.awaits_method || self.lacks_method(error, class);
            (is_unfinished && !class.is_supplied && class.code.starts_with("class"))
                .then(|| Doubt::Unfinished(name.into()))
        })
    }

    /// In a page that builds its classes in stages, a missing method is undefined, unless misspelt.
    fn lacks_method(&self, error: &str, class: &Item) -> bool {
        const SLIPS: usize = 2;
        let Some((_, member)) = error.split_once(" has no attribute '") else { return false };
        let member = first_word(member);
        let call = format!(".{member}(");
        let mut methods = class.code.split("def ").skip(1).map(first_word);
        let plan = self.session.plan;
        let is_staged = plan.asks_for_methods
            || plan.are_apart(class, self.item)
            || plan.items.iter().any(|item| item.code.contains(&format!("def {member}(")));
        is_staged
            && plan.items.iter().any(|item| item.code.contains(&call))
            && methods.all(|method| strsim::damerau_levenshtein(method, member) > SLIPS)
    }

    fn innocent_error(&self) -> Option<Doubt> {
        let error = self.run.output.exception()?;
        if self.comparison.expected.is_empty() && !self.session.plan.items[0].is_supplied {
            if self.item.errors_mentioned.contains(&first_word(error)) {
                return Some(Doubt::ShownElsewhere);
            }
            if first_word(error) == "RecursionError" && !self.run.output.printed().is_empty() {
                return Some(Doubt::NotShown);
            }
        }
        let (class, attribute) =
            error.strip_prefix("AttributeError: '")?.split_once("' object has no attribute '")?;
        let attribute = first_word(attribute);
        if class == "builtin_function_or_method" {
            // `ascii.table` means a module of the author's, not the built-in function.
            let is_owner = |name: &&_| self.item.code.contains(&format!("{name}.{attribute}"));
            let owner = self.item.names.reads.iter().find(is_owner).cloned();
            return Some(Doubt::Undefined(owner.unwrap_or_else(|| attribute.into())));
        }
        let definition = &self.session.plan.items[self.session.definition_of(class)?];
        let has_it_now = !definition.is_supplied && self.session.shell.class_has(class, attribute);
        has_it_now.then(|| Doubt::OldInstance(attribute.to_owned()))
    }
}

/// Whether `code` only reads a clock that starts with the program, and so at zero under any draw.
fn is_stopwatch(code: &str) -> bool {
    let function = code.trim_start_matches("time.").trim_end_matches("()").trim_end_matches("_ns");
    matches!(function, "monotonic" | "perf_counter" | "process_time")
}

fn marks(text: &str) -> BTreeSet<char> {
    text.chars().filter(|c| !c.is_alphanumeric()).collect()
}

fn sorted_words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = words(text).collect();
    words.sort_unstable();
    words
}
