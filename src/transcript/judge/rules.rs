//! The rules of the judge. They are tried in order, and the first that applies decides.
//!
//! A rule earns its place if it is general and real pages need it. Each has a test with a page
//! that it catches, and one like it that it lets pass.

use super::page::Findings;
use super::stand_in::{self, Fit};
use super::{Case, Doubt, Ruling, Variation};
use crate::shell::Fact;
use crate::shell::outline::{Form, KEYWORDS, Name};
use crate::transcript::blank;
use crate::transcript::compare::{Agreement, Tolerance, is_exception_line, is_literal};
use crate::transcript::document::{first_word, words};
use crate::transcript::resolve::{
    Change, ClaimKind, Home, Standing, Statement, Voice, speaks_of_an_error,
};
use crate::transcript::run::Gap;

type Rule = fn(&Case, &Findings) -> Option<Ruling>;

macro_rules! table {
    ($($rule:ident,)*) => { &[$((stringify!($rule), $rule)),*] };
}

pub(super) const RULES: &[(&str, Rule)] = table![
    // The claim holds.
    skipped,
    same_output,
    set_order,
    // The run depended on something unknown.
    other_context,
    gap,
    not_python,
    chance,
    other_interpreter,
    // The page claims nothing.
    not_shown,
    error_to_discover,
    endless_on_purpose,
    // The page may mean something else than what was run.
    python_2,
    own_object,
    left_to_the_pupil,
    missing_include,
    unconfirmed_guess,
    own_version_of_a_built_in,
    unfinished_class,
    amended_function,
    leftover_variable,
    stale_notebook,
];

/// What these show depends on the author's Python, console or current file.
const SETUP_DEPENDENT: [(&str, &[&str]); 3] = [
    (
        "sys",
        &[
            "getsizeof",
            "getrefcount",
            "getrecursionlimit",
            "path",
            "platform",
            "stderr",
            "version",
            "version_info",
            "argv",
            "modules",
        ],
    ),
    ("doctest", &["testmod"]),
    ("unittest", &["main"]),
];
/// Special methods that pupitre never calls.
const UNHEEDED: [&str; 4] =
    ["__del__", "__instancecheck__", "__subclasscheck__", "__subclasshook__"];

pub(super) fn apply(case: &Case, page: &Findings) -> (&'static str, Ruling) {
    let run = &case.seen.run;
    RULES.iter().find_map(|&(name, rule)| Some((name, rule(case, page)?))).unwrap_or(match () {
        () if run.requests.too_much_output => ("wrong", Ruling::Flooded),
        () if run.was_cut_short() => ("wrong", Ruling::OutOfTime),
        () => ("wrong", Ruling::Different),
    })
}

fn doubt_if(condition: bool, doubt: Doubt) -> Option<Ruling> {
    condition.then_some(Ruling::Doubtful(doubt))
}

fn skipped(case: &Case, _: &Findings) -> Option<Ruling> {
    case.claim.example.is_skipped().then_some(Ruling::Skipped)
}

/// A claim that matches is right, whatever it depends on.
fn same_output(case: &Case, _: &Findings) -> Option<Ruling> {
    case.evidence.agrees().then_some(match case.comparison.agreement {
        Agreement::Close(tolerance) => Ruling::Close(tolerance),
        _ if case.statement.is_repaired => Ruling::Close(Tolerance::Typography),
        _ => Ruling::Right,
    })
}

/// CPython's order for a set of strings changes each time that it starts.
fn set_order(case: &Case, _: &Findings) -> Option<Ruling> {
    match case.evidence.variation {
        Variation::SetOrder => Some(Ruling::Close(Tolerance::SetOrder)),
        variation => doubt_if(variation == Variation::SetChoice, Doubt::SetChoice),
    }
}

/// It holds in a context that goes against the page: either may be at fault.
fn other_context(case: &Case, _: &Findings) -> Option<Ruling> {
    Some(Ruling::Doubtful(match case.evidence.rival.as_ref()? {
        Change::FreshConsole => Doubt::FreshConsole,
        Change::Other { name, statement, .. } => {
            Doubt::OtherDefinition(name.clone(), statement.location.clone())
        }
    }))
}

/// A name, a module, a file or an input was missing, or a hole ran, here or upstream.
fn gap(case: &Case, _: &Findings) -> Option<Ruling> {
    let inherited = case.seen.inherited.clone().map(Doubt::Inherited);
    // A whole line left to the pupil may set anything that the next one reads.
    let previous = case.statement.rank.checked_sub(1).map(|rank| &case.page.statements[rank]);
    let follows_blank =
        previous.is_some_and(|it| it.code == "...") && !case.statement.names.reads.is_empty();
    let own = case.seen.gap.clone().or(follows_blank.then_some(Gap::Hole(None)));
    inherited.or(own.map(Doubt::Gap)).map(Ruling::Doubtful)
}

/// The prompt marks a shell command, a sentence, markup, or a result that follows its call.
fn not_python(case: &Case, _: &Findings) -> Option<Ruling> {
    let code = case.claim.example.code.as_str();
    let statements = case.page.statements_of(case.claim).iter();
    let is_foreign = statements.filter(|it| it.error.is_some()).any(|it| {
        let has_markup = if case.page.is_latex {
            it.code.contains('\\')
        } else {
            it.code.starts_with("**") || it.code.contains("(\\\"")
        };
        has_markup || is_command_or_sentence(&it.code)
    });
    let shown = || case.comparison.expected.lines();
    let is_data = is_literal(code)
        && !shown().any(is_exception_line)
        && (shown().any(is_call) || case.claim.kind == ClaimKind::Docstring && shown().count() > 1);
    doubt_if(is_foreign || is_data, Doubt::NotPython)
}

/// Another seed or another clock changes the result. The sandbox's clock only moves when it is
/// read, so whatever measures time is excused too.
fn chance(case: &Case, _: &Findings) -> Option<Ruling> {
    let is_stopwatch = |name: &Name| {
        matches!(name.trim_end_matches("_ns"), "monotonic" | "perf_counter" | "process_time")
    };
    let is_clock = |name: &Name| is_stopwatch(name) || &**name == "time";
    let calls = |it: &Statement, test: &dyn Fn(&Name) -> bool| {
        it.names.calls.iter().chain(&it.names.methods).any(test)
    };
    let is_timed = case.seen.run.was_cut_short()
        && !case.comparison.expected.is_empty()
        && case.code_run().any(|it| calls(it, &is_clock));
    let reads_stopwatch = case.seen.run.requests.clock && calls(case.statement, &is_stopwatch);
    doubt_if(
        case.evidence.variation == Variation::Draws || is_timed || reads_stopwatch,
        Doubt::Chance,
    )
}

/// It asks what differs from one Python, or one installation, to the next.
fn other_interpreter(case: &Case, _: &Findings) -> Option<Ruling> {
    let own = || case.page.statements_of(case.claim).iter().map(|it| &it.names);
    let setup = own().flat_map(|names| &names.members).find_map(|(module, member)| {
        let (_, members) = SETUP_DEPENDENT.iter().find(|(name, _)| **name == **module)?;
        members.contains(&&**member).then(|| format!("{module}.{member}").into())
    });
    let named = ["__file__", "getsizeof", "testmod"]
        .into_iter()
        .find(|it| own().any(|names| names.reads.contains(*it)));
    let asks_doc = own().any(|names| names.attributes.contains("__doc__"))
        && case.definitions().next().is_none();
    let named =
        named.or(asks_doc.then_some("__doc__")).or(case.seen.compares_identities.then_some("is"));
    let name = setup.or(named.map(Name::from)).or(case.seen.introspector.clone())?;
    Some(Ruling::Doubtful(Doubt::Interpreter(name)))
}

/// The page shows nothing, or a blank for the pupil, where there is an output.
fn not_shown(case: &Case, _: &Findings) -> Option<Ruling> {
    let prints_blanks = case.comparison.actual.lines().any(|line| blank::find(line).is_some());
    let expected = &case.comparison.expected;
    let is_abridged = expected.starts_with(['[', '(', '{']) && expected.contains(char::is_numeric);
    let is_blank =
        case.claim.example.leaves_blank() && !prints_blanks && !is_abridged && !case.is_cell();
    doubt_if(!case.evidence.differs() || is_blank, Doubt::NotShown)
}

/// Silence claims that nothing goes wrong, unless the page speaks of the error, or only gives
/// lines to try.
fn error_to_discover(case: &Case, _: &Findings) -> Option<Ruling> {
    /// One missing output may be an oversight.
    const FEWEST_QUESTIONS: usize = 2;
    let (raised, passage) = (case.seen.run.raised()?, case.passage);
    let shown = &case.comparison.expected;
    let is_silent = shown.lines().all(|line| line.trim_start().starts_with('#'));
    if !is_silent || case.claim.kind == ClaimKind::Docstring || case.rests_on_supplied() {
        return None;
    }
    let is_named = passage.errors_named.contains(&raised.class);
    if case.is_assertion() || !passage.errors_named.is_empty() {
        // A list of assertions is a test, whatever the prose says of `AssertionError`.
        let is_test =
            case.is_assertion() && case.neighbours.len() > 1 && case.definitions().next().is_some();
        return doubt_if(is_named && !is_test, Doubt::ErrorNotShown);
    }
    let mut remarks =
        case.statement.code.lines().chain(shown.lines()).filter_map(|it| it.split_once('#'));
    let is_last = case.claim.statements.end == passage.statements.end;
    let shows_nothing = case.neighbours.iter().all(|it| it.comparison.expected.is_empty());
    let questions =
        case.neighbours.iter().filter(|it| it.comparison.agreement == Agreement::NotShown);
    let is_to_try = shows_nothing
        && (passage.is_amid_prose && raised.fact != Some(Fact::Syntax)
            || questions.count() >= FEWEST_QUESTIONS);
    let is_announced = passage.announces_error && (is_last || shows_nothing)
        || remarks.any(|(_, it)| speaks_of_an_error(it));
    doubt_if(is_to_try || is_announced, Doubt::ErrorNotShown)
}

/// The page says that the code does not end, shows it being interrupted, or shows how it starts.
fn endless_on_purpose(case: &Case, _: &Findings) -> Option<Ruling> {
    let (run, expected) = (&case.seen.run, &case.comparison.expected);
    let overflows = run.raised().is_some_and(|it| it.class == "RecursionError");
    if !run.was_cut_short() && !overflows || case.rests_on_supplied() {
        return None;
    }
    // The last line is a remark or an ellipsis.
    let start = expected.rsplit_once('\n').map(|(start, _)| start);
    let shows_start =
        start.is_some_and(|start| !start.is_empty() && run.output.printed().starts_with(start));
    let shows_end = ["KeyboardInterrupt", "RecursionError", "MemoryError"]
        .iter()
        .any(|it| case.claim.example.shows_exception(it) && !overflows);
    let is_unshown = overflows && expected.is_empty() && !run.output.printed().is_empty();
    doubt_if(
        shows_start || shows_end || is_unshown || case.passage.announces_endless_run && !overflows,
        Doubt::Endless,
    )
}

fn python_2(case: &Case, page: &Findings) -> Option<Ruling> {
    doubt_if(case.passage.announces_python_2 || page.is_python_2, Doubt::Python2)
}

/// pupitre's library is not CPython's inside: its objects have other displays and other hidden parts.
fn own_object(case: &Case, _: &Findings) -> Option<Ruling> {
    let unsupported =
        |what: &str| Some(Ruling::Doubtful(Doubt::Gap(Gap::Unsupported(what.into()))));
    let methods = case.definitions().filter_map(|it| match &it.form {
        Form::Class { methods, .. } => Some(methods),
        _ => None,
    });
    if let Some(method) = methods.flatten().find(|method| UNHEEDED.contains(&&***method)) {
        return unsupported(method);
    }
    if let Some(raised) = case.unannounced_error()
        && let Some(Fact::MissingAttribute { class, name }) = &raised.fact
    {
        // `ascii.table` means a module of the author's, not the built-in function.
        let owner =
            case.code_run().flat_map(|it| &it.names.members).find(|(_, member)| **member == **name);
        if let Some((owner, _)) = owner.filter(|_| class == "builtin_function_or_method") {
            return Some(Ruling::Doubtful(Doubt::Gap(Gap::Undefined(owner.clone()))));
        }
        let is_special = name.starts_with("__") && name.ends_with("__");
        return unsupported(&raised.to_string())
            .filter(|_| is_special && case.class_named(class).is_none());
    }
    let (expected, actual) = (&case.comparison.expected, &case.comparison.actual);
    let (theirs, ours) = (without_opaque_objects(expected)?, without_opaque_objects(actual)?);
    let is_the_pages = |text: &str| text.contains("<__main__.") && text.contains(" at 0x");
    doubt_if(
        theirs == ours && !is_the_pages(expected) && !is_the_pages(actual),
        Doubt::Interpreter("repr".into()),
    )
}

/// It used a function that only shares its name with the one that the pupil is to write.
fn left_to_the_pupil(case: &Case, _: &Findings) -> Option<Ruling> {
    let namesake = case.seen.basis.iter().find(|it| it.standing == Standing::Namesake);
    let name = case.seen.superseded.as_ref().or(namesake.map(|it| &it.name))?;
    Some(Ruling::Doubtful(Doubt::Requested(name.clone())))
}

/// A program that could not be included may define anew what it used.
fn missing_include(case: &Case, _: &Findings) -> Option<Ruling> {
    let file = case.passage.missing_include.clone()?;
    let mut used = case.definitions().chain(case.seen.variables.iter().map(|it| &**it));
    let is_outside = |it: &Statement| it.home != Home::Supplied && it.block != case.statement.block;
    doubt_if(used.any(is_outside) && !case.passage.is_docstring, Doubt::MissingInclude(file))
}

/// A name was taken from elsewhere, and the page's other results do not bear the choice out.
fn unconfirmed_guess(case: &Case, page: &Findings) -> Option<Ruling> {
    let guess = case.seen.basis.iter().find(|used| !page.confirms(used))?;
    Some(Ruling::Doubtful(Doubt::Guess(guess.name.clone(), guess.statement.location.clone())))
}

/// The page plainly means a `Pile` of its own. One that displays it as pupitre does means that one;
/// if it only displays another built-in so, that goes for the displays that are partly right.
fn own_version_of_a_built_in(case: &Case, page: &Findings) -> Option<Ruling> {
    let confirmed = &page.confirmed_stand_ins;
    let mut real = case.comparison.actual.lines();
    let is_partly_right = real.any(|line| case.comparison.expected.lines().any(|it| it == line));
    match stand_in::fit(case)? {
        Fit::Confirmed(_) => None,
        Fit::OtherInterface(name) => Some(Ruling::Doubtful(Doubt::StandIn(name))),
        Fit::OtherNotation(name) => {
            let is_ours = confirmed.contains(&name) || is_partly_right && !confirmed.is_empty();
            doubt_if(!is_ours, Doubt::StandIn(name))
        }
    }
}

/// A class lacks what a hole or the prose leaves the pupil to add. In a page that builds its
/// classes in stages, that goes for any missing method but a misspelt one.
fn unfinished_class(case: &Case, _: &Findings) -> Option<Ruling> {
    const SLIPS: usize = 2;
    let raised = case.interface_error()?;
    let (class, missing) = match &raised.fact {
        Some(Fact::MissingAttribute { class, name }) => {
            (case.class_named(class)?, Some(name.as_str()))
        }
        _ => (words(&raised.message).find_map(|word| case.class_named(word))?, None),
    };
    let Form::Class { methods, .. } = &class.form else { return None };
    let lacks_method = missing.is_some_and(|name| {
        let statements = || case.page.statements.iter();
        let has_it = |it: &Statement| matches!(&it.form, Form::Class { methods, .. } if methods.iter().any(|it| **it == *name));
        let is_staged = case.page.asks_for_methods || case.is_apart_from(class) || statements().any(|it| has_it(it));
        is_staged
            && case.code_run().any(|it| it.names.methods.contains(name))
            && methods.iter().all(|method| strsim::damerau_levenshtein(method, name) > SLIPS)
    });
    let is_unfinished = class.is_draft() || case.passage.awaits_method || lacks_method;
    doubt_if(
        is_unfinished && class.home != Home::Supplied,
        Doubt::Unfinished(class.names.binds.first()?.clone()),
    )
}

/// Between a function and the example, the page gives lines to put into it: a `print` in a
/// sentence, or a block that reads its parameters.
fn amended_function(case: &Case, _: &Findings) -> Option<Ruling> {
    let (expected, actual) = (&case.comparison.expected, &case.comparison.actual);
    if case.passage.follows_print
        && !actual.is_empty()
        && expected.ends_with(&format!("\n{actual}"))
    {
        let name = case.definitions().next()?.names.binds.first()?;
        return Some(Ruling::Doubtful(Doubt::Amended(name.clone())));
    }
    let before = case.page.statements[..case.passage.statements.start].iter().rev();
    let nearby = before.take_while(|it| it.part == case.statement.part);
    let mut fragments = nearby.filter(|it| it.voice == Voice::Program && it.is_variable());
    let name = fragments.find_map(|fragment| {
        let earlier =
            case.definitions().filter(|it| it.home == Home::Page && it.block < fragment.block);
        earlier.into_iter().find_map(|function| {
            let Form::Function { parameters, .. } = &function.form else { return None };
            let is_local = |name: &Name| {
                parameters.contains(name)
                    && !case.page.statements[..fragment.rank]
                        .iter()
                        .any(|it| it.names.binds.contains(name))
            };
            function.names.binds.first().filter(|_| fragment.names.reads.iter().any(is_local))
        })
    })?;
    doubt_if(!case.passage.is_docstring, Doubt::Amended(name.clone()))
}

/// A variable of the wrong kind that was set under another heading: its name is being reused.
fn leftover_variable(case: &Case, _: &Findings) -> Option<Ruling> {
    let raised = case.interface_error().filter(|_| !case.seen.fails_in_supplied)?;
    if words(&raised.message).any(|word| case.definitions().any(|it| it.names.binds.contains(word)))
    {
        return None;
    }
    let mut distant = case.seen.variables.iter().filter(|it| case.is_apart_from(it));
    let name =
        distant.find_map(|it| it.names.binds.intersection(&case.statement.names.reads).next())?;
    Some(Ruling::Doubtful(Doubt::Leftover(name.clone())))
}

/// A saved output comes from a run that cannot be repeated: the cell has been edited since, rests
/// on cells that were not run just before it, or had more time and a deeper stack.
fn stale_notebook(case: &Case, _: &Findings) -> Option<Ruling> {
    if !case.is_cell() {
        return None;
    }
    let error = case.unannounced_error();
    if case.seen.run.was_cut_short() || error.is_some_and(|it| it.class == "RecursionError") {
        return Some(Ruling::Doubtful(Doubt::OverLimits));
    }
    let mut used = case.definitions().chain(case.seen.origin.as_deref());
    let is_stale = used.any(|it| it.home == Home::Page && it.sitting != case.statement.sitting)
        || error.is_some_and(|it| it.fact == Some(Fact::Syntax));
    doubt_if(is_stale, Doubt::StaleCell)
}

/// `text` with the inside of each `<…>` left out, spaces too. `None` if it has no such object.
fn without_opaque_objects(text: &str) -> Option<String> {
    let is_opaque = |inside: &str| {
        inside.contains(" at 0x")
            || ["function ", "module ", "built-in ", "bound method "]
                .iter()
                .any(|it| inside.starts_with(it))
    };
    let (mut kept, mut depth, mut start, mut is_found) = (String::new(), 0, 0, false);
    for (at, c) in text.char_indices() {
        match c {
            '<' => (start, depth) = (if depth == 0 { at + 1 } else { start }, depth + 1),
            '>' if depth == 1 && is_opaque(&text[start..at]) => (is_found, depth) = (true, 0),
            '>' if depth == 1 => (_, depth) = (kept.push_str(&text[start..at]), 0),
            '>' if depth > 1 => depth -= 1,
            _ if depth == 0 && !c.is_whitespace() => kept.push(c),
            _ => {}
        }
    }
    (is_found && depth == 0).then_some(kept)
}

fn is_call(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or(line).trim_end();
    line.starts_with(char::is_alphabetic)
        && line.ends_with(')')
        && !is_literal(line)
        && line.split_once('(').is_some_and(|(function, _)| !function.contains(' '))
}

/// A shell command, an editor's magic or banner, or a sentence.
fn is_command_or_sentence(code: &str) -> bool {
    let first = first_word(code);
    let rest = code[first.len()..].strip_prefix(' ');
    let second = rest.map(|rest| first_word(rest.trim_start_matches(['-', '('])));
    let is_plain = |word: &str| !word.is_empty() && word != "print" && !KEYWORDS.contains(&word);
    let is_banner = code.starts_with("(executing ") || code.starts_with("===");
    is_banner
        || code.starts_with(['%', '!', '$', '?'])
        || code.trim_end().ends_with('?')
        || is_plain(first) && second.is_some_and(is_plain)
}
