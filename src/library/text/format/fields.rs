//! `str.format` and `str.format_map`: finds the value of each field of a template, and formats it.

use compact_str::CompactString;

use super::spec::shown;
use super::template::{Field, Key, Piece, Step, Template};
use super::{SHORT_RESULT, push_short_field};
use crate::library::text::ascii;
use crate::runtime::{Args, ClassId, Error, Keyword, Result, Value, Vm};

/// A spec may hold fields, but theirs may not.
const NESTING: u8 = 2;

enum Source<'a> {
    Arguments(&'a [Value], &'a [Keyword]),
    Mapping(Value),
}

enum Numbering {
    Undecided,
    Manual,
    Automatic { next: usize },
}

struct Fields<'a> {
    source: Source<'a>,
    numbering: Numbering,
}

pub fn format(vm: &mut Vm, args: &Args) -> Result {
    fill(vm, args[0], Source::Arguments(args.rest, args.keywords))
}

pub fn format_map(vm: &mut Vm, args: &Args) -> Result {
    fill(vm, args[0], Source::Mapping(args[1]))
}

fn fill(vm: &mut Vm, template: Value, source: Source) -> Result {
    let template = CompactString::new(vm.str(vm.expect_str(template)?));
    Fields { source, numbering: Numbering::Undecided }.fill(vm, &template, NESTING)
}

impl Fields<'_> {
    fn fill(&mut self, vm: &mut Vm, template: &str, nesting: u8) -> Result {
        let nesting =
            nesting.checked_sub(1).ok_or_else(|| Error::value("Max string recursion exceeded"))?;
        let (mut result, mark) =
            (String::with_capacity(template.len().max(SHORT_RESULT)), vm.pin_mark());
        let mut template = Template::new(template);
        while let Some(piece) = template.next_piece()? {
            match piece {
                Piece::Text(text) => result.push_str(text),
                Piece::Field(field) => {
                    self.push_field(vm, &mut result, field, nesting)?;
                    vm.release(mark, &[]);
                }
            }
            vm.tick()?;
        }
        Ok(vm.new_string(result))
    }

    fn push_field(
        &mut self,
        vm: &mut Vm,
        out: &mut String,
        mut field: Field,
        nesting: u8,
    ) -> Result<()> {
        let mut value = self.argument(vm, field.argument)?;
        while let Some(step) = field.path.next_step()? {
            value = follow(vm, value, step)?;
        }
        let value =
            field.conversion.map_or(Ok(value), |conversion| convert(vm, value, conversion))?;
        let spec = match field.spec {
            "" if matches!(value, Value::Str(_) | Value::Int(_) | Value::Float(_)) => {
                return vm.push_text(out, value);
            }
            "" => None,
            spec if spec.contains('{') => Some(self.fill(vm, spec, nesting)?),
            spec if push_short_field(vm, out, value, spec).is_some() => {
                return vm.check_room(out.len());
            }
            spec => Some(vm.new_str(spec)),
        };
        vm.format(value, spec).and_then(|text| vm.push_text(out, text))
    }

    fn argument(&mut self, vm: &mut Vm, key: Key) -> Result {
        let switch = |from, to| Err(Error::value(format!("cannot switch from {from} to {to}")));
        let (manual, automatic) = ("manual field specification", "automatic field numbering");
        let (index, numbering) = match (key, &self.numbering) {
            (Key::Name(""), Numbering::Manual) => return switch(manual, automatic),
            (Key::Name(""), Numbering::Undecided) => (0, Numbering::Automatic { next: 1 }),
            (Key::Name(""), &Numbering::Automatic { next }) => {
                (next, Numbering::Automatic { next: next + 1 })
            }
            (Key::Name(name), _) => return self.named(vm, name),
            (Key::Position(_), Numbering::Automatic { .. }) => return switch(automatic, manual),
            (Key::Position(index), _) => (index, Numbering::Manual),
        };
        self.numbering = numbering;
        let Source::Arguments(positional, _) = self.source else {
            return Err(Error::value("Format string contains positional fields"));
        };
        let missing = || {
            Error::index(format!(
                "Replacement index {index} out of range for positional args tuple"
            ))
        };
        positional.get(index).copied().ok_or_else(missing)
    }

    fn named(&self, vm: &mut Vm, name: &str) -> Result {
        match self.source {
            Source::Mapping(mapping) => follow(vm, mapping, Step::Item(Key::Name(name))),
            Source::Arguments(_, keywords) => {
                match keywords.iter().find(|(keyword, _)| &**keyword == name) {
                    Some(&(_, value)) => Ok(value),
                    None => {
                        let name = vm.new_str(name);
                        Err(vm.error_with(ClassId::KEY_ERROR, &[name]))
                    }
                }
            }
        }
    }
}

fn follow(vm: &mut Vm, value: Value, step: Step) -> Result {
    let key = match step {
        Step::Attribute(name) => return vm.get_attr(value, name),
        Step::Item(Key::Position(index)) => index.into(),
        Step::Item(Key::Name(name)) => vm.new_str(name),
    };
    vm.get_item(value, key)
}

fn convert(vm: &mut Vm, value: Value, conversion: char) -> Result {
    let text = converted(vm, value, conversion)?;
    let text = text.ok_or_else(|| {
        Error::value(format!("Unknown conversion specifier {}", shown(conversion)))
    })?;
    Ok(vm.new_string(text))
}

/// The text that `!s`, `!r` or `!a` gives; `None` for any other letter.
pub fn converted(vm: &mut Vm, value: Value, conversion: char) -> Result<Option<String>> {
    match conversion {
        's' => vm.text_of(value).map(Some),
        'r' => vm.repr(value).map(Some),
        'a' => ascii(vm, value).map(Some),
        _ => Ok(None),
    }
}
