//! The replacement of `sub`: text, and references to groups.

use super::compile::Program;
use super::fault::{Fault, Parsed};
use super::reader::{Escaped, Reader, control_character, group_number, invalid_reference};

pub enum Piece {
    Text(Vec<u8>),
    Group(usize),
}

pub fn parse_template(text: &str, program: &Program) -> Parsed<Vec<Piece>> {
    let mut reader = Reader::new(text, program.alphabet);
    let pieces = pieces(&mut reader, program);
    reader.conclude(pieces)
}

fn pieces(reader: &mut Reader, program: &Program) -> Parsed<Vec<Piece>> {
    let (mut pieces, mut text) = (Vec::new(), Vec::new());
    while let Some(c) = reader.take() {
        let start = reader.at - 1;
        let meaning = match reader.take_if(|_| c == '\\') {
            None | Some('\\') => Escaped::Character(c),
            Some('g') => Escaped::Group(bracketed_group(reader, program)?),
            Some('0'..='9') => reader.numeric(start)?,
            Some(letter) if let Some(c) = control_character(letter) => Escaped::Character(c),
            Some(letter) if letter.is_ascii_alphabetic() => return Err(reader.bad_escape(start)),
            Some(other) => {
                text.push(b'\\');
                Escaped::Character(other)
            }
        };
        match meaning {
            Escaped::Character(c) => program.alphabet.encode(c, &mut text),
            Escaped::Group(group) if group > program.groups => {
                Err(invalid_reference(start + 1, group))?
            }
            Escaped::Group(group) => {
                pieces.extend([Piece::Text(std::mem::take(&mut text)), Piece::Group(group)]);
            }
        }
    }
    pieces.push(Piece::Text(text));
    Ok(pieces)
}

/// What follows `\g`.
fn bracketed_group(reader: &mut Reader, program: &Program) -> Parsed<usize> {
    if !reader.eat('<') {
        return Err(Fault::at(reader.at, "missing <"));
    }
    let (start, name) = (reader.at, reader.name('>', "group name")?);
    match group_number(&name) {
        Some(group) if group <= program.groups => Ok(group),
        Some(_) => Err(invalid_reference(start, name.trim_start_matches('0'))),
        None => {
            reader.check_group_name(&name, start)?;
            program.names.get(&name).copied().ok_or(Fault::UnknownGroup(name))
        }
    }
}
