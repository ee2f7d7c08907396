//! Runs a page's drawing instructions, only to learn where each glyph goes.

use std::collections::{HashMap, HashSet};

use hayro_cmap::BfString;
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::{Page, Resources};

use super::Sheet;
use super::font::Font;
use super::matrix::Matrix;
use super::stream::Budget;
use crate::transcript::document::Cause;

/// A book of a thousand pages has fewer.
const MAX_GLYPHS: usize = 3_000_000;
const MAX_SAVED_STATES: usize = 256;
const MAX_FORM_DEPTH: usize = 8;
/// What finding an object is charged, in bytes.
const LOOKUP_COST: usize = 64;
/// The rendering mode of the text that a scanner guesses and lays over its picture.
const INVISIBLE: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub character: char,
    /// The left end of its baseline, in points.
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub size: f32,
    pub font: u16,
    pub is_fixed: bool,
    /// The quarter turns by which it is rotated.
    pub turns: u8,
    /// Whether it is a short stroke, which TeX draws for want of an underscore.
    pub is_rule: bool,
}

impl Glyph {
    pub fn right(&self) -> f32 {
        self.x + self.width
    }
}

#[derive(Clone, Copy)]
struct State {
    transform: Matrix,
    font: Option<u16>,
    size: f64,
    letter_spacing: f64,
    word_spacing: f64,
    stretch: f64,
    leading: f64,
    is_visible: bool,
}

/// Where the next glyph goes, and where its line started.
#[derive(Clone, Copy)]
struct Cursor {
    text: Matrix,
    line: Matrix,
}

impl Cursor {
    fn at(line: Matrix) -> Self {
        Self { text: line, line }
    }

    fn next_line(&mut self, x: f64, y: f64) {
        *self = Self::at(self.line.moved(x, y));
    }

    fn advance(&mut self, distance: f64) {
        self.text = self.text.moved(distance, 0.0);
    }
}

pub(super) struct Interpreter {
    budget: Budget,
    fonts: Vec<Font>,
    /// By the address of the font's dictionary in the file.
    font_numbers: HashMap<usize, u16>,
    /// The pictures and forms that are known to hold no text.
    wordless: HashSet<ObjectIdentifier>,
    glyphs: Vec<Glyph>,
    glyphs_left: usize,
    pub has_pictures: bool,
    pub has_lost_content: bool,
}

impl Interpreter {
    pub fn new(budget: Budget) -> Self {
        let (fonts, font_numbers, wordless, glyphs) = Default::default();
        let (has_pictures, has_lost_content, glyphs_left) = (false, false, MAX_GLYPHS);
        Self {
            budget,
            fonts,
            font_numbers,
            wordless,
            glyphs,
            glyphs_left,
            has_pictures,
            has_lost_content,
        }
    }

    /// For each font, whether its width is fixed.
    pub fn fixed_fonts(&self) -> Vec<bool> {
        self.fonts.iter().map(Font::is_fixed).collect()
    }

    pub fn page(&mut self, page: &Page) -> Result<Sheet<Glyph>, Cause> {
        let content = self.content(page.raw())?;
        let state = State {
            transform: Matrix(page.initial_transform(true).as_coeffs()),
            font: None,
            size: 0.0,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            is_visible: true,
        };
        self.run(&content, page.resources(), state, 0)?;
        Ok(upright(std::mem::take(&mut self.glyphs), page.render_dimensions()))
    }

    fn content(&mut self, page: &Dict) -> Result<Vec<u8>, Cause> {
        let list = page.get::<Array>("Contents");
        let only = list.is_none().then(|| page.get::<Stream>("Contents"));
        let listed = list.iter().flat_map(|list| list.iter::<Object>().map(Object::into_stream));
        let mut content = Vec::new();
        for stream in listed.chain(only.filter(|_| page.contains_key("Contents"))) {
            self.budget.spend(LOOKUP_COST)?;
            match stream.map(|stream| self.budget.decode(&stream)).transpose()?.flatten() {
                Some(part) => content.extend([part.as_slice(), b"\n"].concat()),
                None => self.has_lost_content = true,
            }
        }
        Ok(content)
    }

    fn run(
        &mut self,
        content: &[u8],
        resources: &Resources,
        mut state: State,
        depth: usize,
    ) -> Result<(), Cause> {
        let mut instructions = UntypedIter::new(content);
        let mut saved = Vec::new();
        let mut cursor = Cursor::at(Matrix::IDENTITY);
        let mut fonts: HashMap<Vec<u8>, Option<u16>> = HashMap::new();
        // The last path, if it is one horizontal stroke.
        let (mut pen, mut rule) = (None, None);
        while let Some(instruction) = instructions.next() {
            let mut operands = [0.0; 6];
            let mut count = 0;
            for (slot, number) in operands.iter_mut().zip(instruction.operands().filter_map(number))
            {
                (*slot, count) = (number, count + 1);
            }
            let name = || instruction.operands().next()?.clone().into_name();
            match (&**instruction.operator, &operands[..count]) {
                (b"q", _) if saved.len() < MAX_SAVED_STATES => saved.push(state),
                (b"Q", _) => state = saved.pop().unwrap_or(state),
                (b"cm", [_, _, _, _, _, _]) => state.transform = state.transform * Matrix(operands),
                (b"BT", _) => cursor = Cursor::at(Matrix::IDENTITY),
                (b"Tm", [_, _, _, _, _, _]) => cursor = Cursor::at(Matrix(operands)),
                (b"Td", &[x, y]) => cursor.next_line(x, y),
                (b"TD", &[x, y]) => {
                    state.leading = -y;
                    cursor.next_line(x, y);
                }
                (b"T*", _) => cursor.next_line(0.0, -state.leading),
                (b"TL", &[leading]) => state.leading = leading,
                (b"Tc", &[spacing]) => state.letter_spacing = spacing,
                (b"Tw", &[spacing]) => state.word_spacing = spacing,
                (b"Tz", &[percent]) => state.stretch = percent / 100.0,
                (b"Tr", &[mode]) => state.is_visible = mode != INVISIBLE,
                (b"Tf", &[size]) => {
                    let Some(name) = name() else { continue };
                    if !fonts.contains_key(&*name) {
                        fonts.insert(name.to_vec(), self.font(resources, &name)?);
                    }
                    (state.font, state.size) = (fonts[&*name], size);
                }
                (operator @ (b"Tj" | b"TJ" | b"'" | b"\""), numbers) => {
                    if let &[word, letter] = numbers {
                        (state.word_spacing, state.letter_spacing) = (word, letter);
                    }
                    if !operator.starts_with(b"T") {
                        cursor.next_line(0.0, -state.leading);
                    }
                    if let Some(text) = instruction.operands().last() {
                        self.show(text, &state, &mut cursor)?;
                    }
                }
                (b"m", &[x, y]) => (pen, rule) = (Some((x, y)), None),
                (b"l", &[end, y]) => {
                    rule = pen.take().filter(|it| it.1 == y).map(|(x, _)| (x, y, end - x))
                }
                (b"re", &[x, y, width, height]) => {
                    rule = (height.abs() * 4.0 < width).then_some((x, y, width))
                }
                (b"S" | b"f", _) => {
                    rule.take().into_iter().try_for_each(|it| self.rule(it, &state))?
                }
                (b"BI", _) => self.has_pictures = true,
                (b"Do", _) if depth < MAX_FORM_DEPTH => {
                    if let Some(name) = name() {
                        self.form(&name, resources, state, depth)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn font(&mut self, resources: &Resources, name: &Name) -> Result<Option<u16>, Cause> {
        let Some(dict) = resources.get_font(name) else {
            self.budget.spend(LOOKUP_COST)?;
            self.has_lost_content |= resources.fonts.contains_key(name);
            return Ok(None);
        };
        self.budget.spend(LOOKUP_COST + dict.data().len())?;
        let address = dict.data().as_ptr().addr();
        if !self.font_numbers.contains_key(&address) {
            let number = self.fonts.len().try_into().map_err(|_| Cause::TooLong)?;
            self.fonts.push(Font::new(&dict, &mut self.budget)?);
            self.font_numbers.insert(address, number);
        }
        Ok(Some(self.font_numbers[&address]))
    }

    fn form(
        &mut self,
        name: &Name,
        outer: &Resources,
        mut state: State,
        depth: usize,
    ) -> Result<(), Cause> {
        let reference = outer.x_objects.get_ref(name).map(ObjectIdentifier::from);
        if reference.is_none_or(|reference| self.wordless.contains(&reference)) {
            return Ok(());
        }
        let glyphs_left = self.glyphs_left;
        self.budget.spend(LOOKUP_COST)?;
        if let Some(stream) = outer.get_x_object(name) {
            let dict = stream.dict();
            if dict.get::<Name>("Subtype").as_deref() == Some(b"Form") {
                let own = dict.get::<Dict>("Resources");
                self.budget.spend(own.as_ref().map_or(0, |own| own.data().len()))?;
                let own = own.map(Resources::new);
                let matrix = dict.get::<[f64; 6]>("Matrix").map_or(Matrix::IDENTITY, Matrix);
                state.transform = state.transform * matrix;
                let content = self.budget.decode(&stream)?.unwrap_or_default();
                self.run(&content, own.as_ref().unwrap_or(outer), state, depth + 1)?;
            } else {
                self.has_pictures = true;
            }
        }
        self.wordless.extend(reference.filter(|_| self.glyphs_left == glyphs_left));
        Ok(())
    }

    /// `text` is a string, or a list of strings and of moves between them.
    fn show(&mut self, text: &Object, state: &State, cursor: &mut Cursor) -> Result<(), Cause> {
        let Object::Array(parts) = text else { return self.show_string(text, state, cursor) };
        for part in parts.iter::<Object>() {
            match number(&part) {
                Some(shift) => cursor.advance(-shift / 1000.0 * state.size * state.stretch),
                None => self.show_string(&part, state, cursor)?,
            }
        }
        Ok(())
    }

    fn show_string(
        &mut self,
        text: &Object,
        state: &State,
        cursor: &mut Cursor,
    ) -> Result<(), Cause> {
        let (Object::String(text), Some(number)) = (text, state.font) else { return Ok(()) };
        for bytes in text.as_bytes().chunks(self.fonts[usize::from(number)].code_length()) {
            let font = &mut self.fonts[usize::from(number)];
            let (text, ems) =
                font.show(bytes.iter().fold(0, |code, &it| code << 8 | u32::from(it)));
            let size = state.size * f64::from(font.scale);
            let width = f64::from(ems) * state.size * state.stretch;
            let mut buffer = [0; 4];
            let text: &str = match &text {
                BfString::Char(c) => c.encode_utf8(&mut buffer),
                BfString::String(text) => text,
            };
            let share = width / text.chars().count().max(1) as f64;
            for (index, character) in text.chars().enumerate().filter(|_| state.is_visible) {
                let place = cursor.text.moved(share * index as f64, 0.0);
                self.push(glyph(character, state.transform * place, share, size, number))?;
            }
            let spacing =
                state.letter_spacing + if bytes == b" " { state.word_spacing } else { 0.0 };
            cursor.advance(width + spacing * state.stretch);
        }
        Ok(())
    }

    fn rule(&mut self, (x, y, width): (f64, f64, f64), state: &State) -> Result<(), Cause> {
        let Some(&last) = self.glyphs.last() else { return Ok(()) };
        let place = state.transform.moved(x, y);
        let rule =
            Glyph { size: last.size, is_rule: true, ..glyph('_', place, width, 0.0, last.font) };
        if (0.25..0.65).contains(&(rule.width / rule.size)) { self.push(rule) } else { Ok(()) }
    }

    fn push(&mut self, glyph: Glyph) -> Result<(), Cause> {
        const FAR: f32 = 1e6;
        self.glyphs_left = self.glyphs_left.checked_sub(1).ok_or(Cause::TooLong)?;
        let is_sane = [glyph.x, glyph.y, glyph.width, glyph.size].iter().all(|it| it.abs() < FAR);
        self.glyphs.extend((is_sane && glyph.size > 0.1).then_some(glyph));
        Ok(())
    }
}

fn number(object: &Object) -> Option<f64> {
    if let Object::Number(number) = object { Some(number.as_f64()) } else { None }
}

/// Slanted text, such as a watermark, gets turns that no page has.
fn glyph(character: char, place: Matrix, width: f64, size: f64, font: u16) -> Glyph {
    let [a, b, c, d, x, y] = place.0;
    let turns = match (a.abs() > 20.0 * b.abs(), b.abs() > 20.0 * a.abs()) {
        (true, _) => {
            if a > 0.0 {
                0
            } else {
                2
            }
        }
        (_, true) => {
            if b > 0.0 {
                1
            } else {
                3
            }
        }
        _ => u8::MAX,
    };
    let (across, up) = (a.abs().max(b.abs()), c.abs().max(d.abs()));
    let [x, y, width, size] = [x, y, width * across, (size * up).abs()].map(|it| it as f32);
    Glyph { character, x, y, width, size, font, is_fixed: false, turns, is_rule: false }
}

/// Turns the page so that most of its text runs from left to right, and drops the rest.
fn upright(mut glyphs: Vec<Glyph>, (width, height): (f32, f32)) -> Sheet<Glyph> {
    let count = |turns: &u8| glyphs.iter().filter(|glyph| glyph.turns == *turns).count();
    let turns = (0..4).rev().max_by_key(count).unwrap_or(0);
    glyphs.retain(|glyph| glyph.turns == turns);
    for Glyph { x, y, .. } in &mut glyphs {
        (*x, *y) = match turns {
            0 => (*x, *y),
            1 => (*y, width - *x),
            2 => (width - *x, height - *y),
            _ => (height - *y, *x),
        };
    }
    glyphs.shrink_to_fit();
    Sheet { height: if turns % 2 == 0 { height } else { width }, items: glyphs }
}
