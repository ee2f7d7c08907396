//! Runs the examples of docstrings, each docstring in its own copy of the variables.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::find::Docstring;
use super::flags::{Flag, Flags};
use super::notation::TRACEBACK;
use super::parse::{self, Case};
use super::wording::{self, Score};
use crate::runtime::{
    ClassId, Error, Exception, Mode, ModuleId, Name, Result, Stream, Value, Vm, quote,
};
use crate::shell::{Commands, Raised};
use crate::source::SourceFile;

/// A traceback shows a call that repeats this many times, then counts the rest.
const SHOWN_REPEATS: usize = 3;

pub(super) struct Runner {
    /// Pinned by the native that made the runner.
    pub globals: Vec<(Name, Value)>,
    pub flags: Flags,
    pub is_verbose: bool,
}

impl Runner {
    pub fn run(&self, vm: &mut Vm, docstrings: &[Docstring]) -> Result<BTreeMap<String, Score>> {
        // A malformed docstring stops everything before the first example runs.
        let parsed = docstrings.iter().map(|docstring| {
            parse::parse(&docstring.text, self.flags).map_err(|malformed| {
                Error::value(malformed.message(&docstring.name) + &quote(&malformed.text))
            })
        });
        let parsed = parsed.collect::<Result<Vec<_>>>()?;
        let scores = docstrings.iter().zip(parsed).map(|(docstring, cases)| {
            let score = if cases.is_empty() {
                Score::default()
            } else {
                self.run_cases(vm, docstring, &cases)?
            };
            Ok((docstring.name.clone(), score))
        });
        scores.collect()
    }

    fn run_cases(&self, vm: &mut Vm, docstring: &Docstring, cases: &[Case]) -> Result<Score> {
        let scope = vm.new_module("__main__");
        self.globals.iter().for_each(|(name, value)| vm.set_global(scope, name, *value));
        let mut score = Score::default();
        for (index, case) in cases.iter().enumerate() {
            score.attempted += 1;
            if case.flags.has(Flag::Skip) {
                score.skipped += 1;
                continue;
            }
            let is_quiet = score.failed > 0 && case.flags.has(Flag::ReportOnlyFirstFailure);
            if self.is_verbose && !is_quiet {
                vm.write(Stream::Output, &wording::trying(case))?;
            }
            let mark = vm.pin_mark();
            let fault =
                try_case(vm, case, format!("<doctest {}[{index}]>", docstring.name), scope)?;
            vm.release(mark, &[]);
            score.failed += usize::from(fault.is_some());
            match fault {
                Some(fault) if !is_quiet => {
                    vm.write(Stream::Output, &(wording::failure(case, docstring) + &fault))?
                }
                None if self.is_verbose && !is_quiet => vm.say("ok")?,
                _ => {}
            }
            if score.failed > 0 && case.flags.has(Flag::FailFast) {
                break;
            }
        }
        Ok(score)
    }
}

/// Runs one example, and says what is wrong with it, if anything.
fn try_case(vm: &mut Vm, case: &Case, name: String, scope: ModuleId) -> Result<Option<String>> {
    let (outcome, mut got) = execute(vm, SourceFile::new(name, case.source.as_str()), scope);
    if !got.is_empty() && !got.ends_with('\n') {
        got.push('\n');
    }
    let error = match outcome {
        Ok(_) => {
            return Ok(
                (!case.flags.accept(&case.want, &got)).then(|| wording::difference(case, &got))
            );
        }
        Err(error) if vm.is_raised(&error, ClassId::KEYBOARD_INTERRUPT) => return Err(error),
        Err(error) => error,
    };
    let exception = vm.exception_of(error)?;
    let last_line = format!("{}\n", Raised::of(vm, exception));
    let traceback = calls(vm, exception) + &last_line;
    let Some(want) = case.wanted_exception() else {
        return Ok(Some(wording::unexpected(&traceback)));
    };
    let is_same_class =
        case.flags.has(Flag::IgnoreExceptionDetail) && class_in(want) == class_in(&last_line);
    Ok((!is_same_class && !case.flags.accept(want, &last_line))
        .then(|| wording::difference(case, &(got + &traceback))))
}

/// Runs an example with CPython's plain echo, whatever the prompt around it has chosen.
fn execute(vm: &mut Vm, source: SourceFile, scope: ModuleId) -> (Result, String) {
    let echo = std::mem::replace(&mut vm.settings.echo, Vm::echo_repr);
    let nested_echo = std::mem::replace(&mut vm.settings.nested_echo, true);
    let commands = Commands::of(vm);
    let captured = vm.capture(|vm| vm.run_source(&Rc::new(source), Mode::Typed(&commands), scope));
    (vm.settings.echo, vm.settings.nested_echo) = (echo, nested_echo);
    captured
}

fn class_in(exception_line: &str) -> Option<&str> {
    exception_line.split([':', '\n']).next()?.rsplit('.').next()
}

/// A traceback without its last line.
fn calls(vm: &Vm, exception: Value) -> String {
    let steps = vm.state::<Exception>(exception).map_or(&[][..], |state| &state.steps);
    let mut text = format!("{TRACEBACK}\n");
    for repeats in steps.chunk_by(|a, b| Rc::ptr_eq(&a.code, &b.code) && a.span == b.span).rev() {
        let (code, span) = (&repeats[0].code, repeats[0].span);
        let (file, line) = (&code.source.name, code.source.line(span));
        let call = format!(
            "  File \"{file}\", line {}, in {}\n    {}\n",
            line.number,
            code.name,
            line.text.trim()
        );
        text += &call.repeat(repeats.len().min(SHOWN_REPEATS));
        if repeats.len() > SHOWN_REPEATS {
            text += &format!(
                "  [Previous line repeated {}]\n",
                wording::counted(repeats.len() - SHOWN_REPEATS, "more time")
            );
        }
    }
    text
}
