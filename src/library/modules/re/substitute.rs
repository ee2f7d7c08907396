//! `sub`, `subn` and `expand`.

use super::engine::{Alphabet, Piece, Program, Span, parse_template};
use super::matched::new_match;
use super::pattern::{for_each_match, most_matches, program_of};
use super::subject::{Subject, content};
use super::{readable, refusal};
use crate::runtime::{Args, Error, Result, Value, Vm};

/// The result, as it grows.
struct Output {
    bytes: Vec<u8>,
    subject: Subject,
    alphabet: Alphabet,
}

impl Output {
    fn new(program: &Program, subject: Subject) -> Self {
        Self { bytes: Vec::new(), subject, alphabet: program.alphabet }
    }

    fn copy(&mut self, vm: &mut Vm, (start, end): Span) -> Result<()> {
        self.make_room(vm, end.saturating_sub(start))?;
        self.bytes.extend_from_slice(self.subject.bytes(vm, (start, end)));
        Ok(())
    }

    fn make_room(&self, vm: &mut Vm, more: usize) -> Result<()> {
        vm.check_room(self.bytes.len().saturating_add(more))?;
        vm.spend(more + 1)
    }

    fn fill(
        &mut self,
        vm: &mut Vm,
        template: &[Piece],
        span: impl Fn(usize) -> Option<Span>,
    ) -> Result<()> {
        template.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => {
                self.make_room(vm, text.len()).map(|()| self.bytes.extend_from_slice(text))
            }
            Piece::Group(group) => self.copy(vm, span(*group).unwrap_or_default()),
        })
    }

    /// `rank` is that of the item among those that CPython joins.
    fn push(&mut self, vm: &mut Vm, item: Value, rank: usize) -> Result<()> {
        match content(vm, item) {
            Some((bytes, alphabet)) if alphabet == self.alphabet => {
                self.bytes.extend_from_slice(bytes);
                let added = bytes.len();
                self.make_room(vm, added)
            }
            _ => Err(Error::type_error(format!(
                "sequence item {rank}: expected {}, {} found",
                if self.alphabet == Alphabet::Bytes {
                    "a bytes-like object"
                } else {
                    "str instance"
                },
                vm.type_name(item)
            ))),
        }
    }

    fn finish(self, vm: &mut Vm) -> Value {
        match self.alphabet {
            Alphabet::Bytes => vm.new_bytes(self.bytes),
            Alphabet::Characters => {
                vm.new_string(String::from_utf8(self.bytes).unwrap_or_default())
            }
        }
    }
}

fn template(vm: &mut Vm, program: &Program, source: Value) -> Result<Vec<Piece>> {
    if content(vm, source).is_none() {
        let found = vm.type_name(source);
        return Err(Error::type_error(format!(
            "decoding to str: need a bytes-like object, {found} found"
        )));
    }
    let (text, _) = readable(vm, source, size_of::<Piece>())?;
    parse_template(&text, program).map_err(|fault| refusal(vm, fault, source))
}

pub fn expand(
    vm: &mut Vm,
    program: &Program,
    source: Value,
    subject: Subject,
    spans: &[Option<Span>],
) -> Result {
    let (template, mut output) = (template(vm, program, source)?, Output::new(program, subject));
    output.fill(vm, &template, |group| spans[group]).map(|()| output.finish(vm))
}

/// Gives the result, and the number of replacements.
pub fn substitute(vm: &mut Vm, args: &Args) -> Result<(Value, usize)> {
    let (pattern, replacement) = (args[0], args[1]);
    let (program, most) = (program_of(vm, pattern)?, most_matches(vm, args.get(3))?);
    let is_function = vm.is_callable(replacement);
    let template = (!is_function).then(|| template(vm, &program, replacement)).transpose()?;
    // One of the wrong type only fails where it is used.
    let template =
        template.filter(|_| content(vm, replacement).is_some_and(|it| it.1 == program.alphabet));
    let subject = Subject::new(vm, &program, args[2], [None; 2])?;
    let (mut output, mut rank) = (Output::new(&program, subject), 0);
    let (count, rest) = for_each_match(vm, &program, subject, most, |vm, before, matcher| {
        output.copy(vm, before)?;
        if let Some(template) = &template {
            return output.fill(vm, template, |group| matcher.span(group));
        }
        let found = new_match(vm, pattern, &program, subject, matcher);
        let item = if is_function { vm.call(replacement, &[found])? } else { replacement };
        rank += usize::from(before.0 < before.1);
        if !item.is_none() {
            output.push(vm, item, rank)?;
            rank += 1;
        }
        Ok(())
    })?;
    output.copy(vm, rest).map(|()| (output.finish(vm), count))
}
