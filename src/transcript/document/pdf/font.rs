//! What a font says of each code: its characters and its width.

use std::collections::BTreeMap;

use hayro_cmap::{BfString, CMap};
use hayro_syntax::object::{Array, Dict, Name, Object, Stream};

use super::ILLEGIBLE;
use super::encoding::{self, Encoding};
use super::stream::Budget;
use crate::transcript::document::Cause;
use crate::transcript::document::flow::is_fixed_font;

const UNITS_PER_EM: f32 = 1000.0;
/// The width of a letter, in ems, where the font does not give it.
const USUAL_WIDTH: f32 = 0.5;
const COURIER_WIDTH: f32 = 0.6;
/// A font takes more memory than the bytes that describe it.
const COST_FACTOR: usize = 8;
const BASE_COST: usize = 8192;

pub(super) struct Font {
    /// Whether its codes take two bytes.
    is_composite: bool,
    unicode: Option<CMap>,
    /// For the codes of one byte that `unicode` leaves out.
    characters: [Option<char>; 256],
    /// From the first code of a range to its last and their width, in ems.
    widths: BTreeMap<u32, (u32, f32)>,
    default_width: f32,
    /// Its real size for a size of 1: a font made of bitmaps may count in pixels.
    pub scale: f32,
    is_named_fixed: bool,
    /// The widths that it gives of the letters and signs that have been shown.
    seen: BTreeMap<char, f32>,
}

impl Font {
    pub fn new(dict: &Dict, budget: &mut Budget) -> Result<Self, Cause> {
        let descendant =
            dict.get::<Array>("DescendantFonts").and_then(|it| it.iter::<Dict>().next());
        let name = dict.get::<Name>("BaseFont");
        // A subset has a prefix, as in `ABCDEF+Courier`.
        let name = name.as_ref().and_then(|name| name.as_str().rsplit('+').next()).unwrap_or("");
        let is_named_fixed = is_fixed_font(name);
        let table =
            dict.get::<Stream>("ToUnicode").map(|it| budget.decode(&it)).transpose()?.flatten();
        budget.spend(BASE_COST + COST_FACTOR * table.as_ref().map_or(0, Vec::len))?;
        let mut font = Self {
            is_composite: descendant.is_some(),
            unicode: table.and_then(|table| CMap::parse(&table, |_| None)),
            characters: [None; 256],
            widths: BTreeMap::new(),
            default_width: if is_named_fixed { COURIER_WIDTH } else { USUAL_WIDTH },
            scale: 1.0,
            is_named_fixed,
            seen: BTreeMap::new(),
        };
        match descendant {
            Some(descendant) => font.read_composite_widths(&descendant, budget)?,
            None => {
                font.read_widths(dict);
                font.read_encoding(dict, name, budget)?;
            }
        }
        Ok(font)
    }

    fn read_widths(&mut self, dict: &Dict) {
        let Some(widths) = dict.get::<Array>("Widths") else { return };
        let unit =
            dict.get::<[f32; 6]>("FontMatrix").map_or(1.0 / UNITS_PER_EM, |matrix| matrix[0]);
        let codes = dict.get::<u32>("FirstChar").unwrap_or(0)..256;
        self.widths.extend(codes.zip(widths.iter::<f32>()).map(|(at, it)| (at, (at, it * unit))));
        let real = self.widths.values().map(|it| it.1).filter(|&width| width > 0.0);
        let mean = real.clone().sum::<f32>() / real.count().max(1) as f32;
        if dict.contains_key("FontMatrix") && mean > 0.0 && !(0.2..1.3).contains(&mean) {
            self.scale = mean / USUAL_WIDTH;
        }
    }

    /// `W` lists `first [width…]` and `first last width`.
    fn read_composite_widths(&mut self, dict: &Dict, budget: &mut Budget) -> Result<(), Cause> {
        self.default_width = dict.get::<f32>("DW").unwrap_or(UNITS_PER_EM) / UNITS_PER_EM;
        let Some(list) = dict.get::<Array>("W") else { return Ok(()) };
        budget.spend(COST_FACTOR * list.data().len())?;
        let mut items = list.iter::<Object>();
        let code = |object: Object| object.into_u16().map(u32::from);
        while let Some((first, next)) = items.next().and_then(code).zip(items.next()) {
            if let Object::Array(widths) = next {
                budget.spend(widths.data().len())?;
                let widths = (first..=u16::MAX.into()).zip(widths.iter::<f32>());
                self.widths.extend(widths.map(|(at, width)| (at, (at, width / UNITS_PER_EM))));
            } else if let Some((last, width)) =
                code(next).zip(items.next().and_then(Object::into_f32))
            {
                self.widths.insert(first, (last, width / UNITS_PER_EM));
            }
        }
        Ok(())
    }

    fn read_encoding(&mut self, dict: &Dict, name: &str, budget: &mut Budget) -> Result<(), Cause> {
        let changes = dict.get::<Dict>("Encoding").unwrap_or_default();
        let base = dict.get::<Name>("Encoding").or_else(|| changes.get("BaseEncoding"));
        let encoding = match base.as_deref() {
            Some(b"WinAnsiEncoding") => Encoding::Windows,
            Some(b"MacRomanEncoding") => Encoding::Macintosh,
            _ if name.starts_with("CMSY") => Encoding::TexSymbols,
            _ => Encoding::Tex,
        };
        self.characters = std::array::from_fn(|code| encoding.character(code as u8));
        let program =
            dict.get::<Dict>("FontDescriptor").and_then(|it| it.get::<Stream>("FontFile"));
        if let Some(program) = program.filter(|_| !dict.contains_key("Encoding")) {
            self.read_own_encoding(&budget.decode(&program)?.unwrap_or_default());
        }
        let Some(differences) = changes.get::<Array>("Differences") else { return Ok(()) };
        budget.spend(COST_FACTOR * differences.data().len())?;
        let mut code = 0;
        for item in differences.iter::<Object>() {
            match item {
                Object::Name(name) => {
                    // Ghostscript makes up a table from these names, in which `]` is `℄`.
                    if is_from_dvips(code, name.as_str()) && dict.contains_key("FontMatrix") {
                        self.unicode = None;
                    }
                    self.name(code, name.as_str());
                    code = code.saturating_add(1);
                }
                number => code = number.into_u16().map_or(code, usize::from),
            }
        }
        Ok(())
    }

    /// A Type 1 program opens with lines such as `dup 39 /quoteright put`.
    fn read_own_encoding(&mut self, program: &[u8]) {
        let clear = program.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        for entry in clear.split("dup ").skip(1).take(self.characters.len()) {
            if let Some((code, rest)) = entry.split_once('/')
                && let (Ok(code), Some(name)) = (code.trim().parse(), rest.split(' ').next())
            {
                self.name(code, name);
            }
        }
    }

    fn name(&mut self, code: usize, name: &str) {
        // TeX names the glyphs of a bitmap font after their codes, `a97`.
        let is_its_code = name.trim_start_matches(char::is_alphabetic).parse() == Ok(code)
            || is_from_dvips(code, name);
        if let Some(character) = self.characters.get_mut(code) {
            *character = encoding::named(name).or(character.filter(|_| is_its_code));
        }
    }

    pub fn code_length(&self) -> usize {
        if self.is_composite { 2 } else { 1 }
    }

    /// The characters of a code, and its width in ems.
    pub fn show(&mut self, code: u32) -> (BfString, f32) {
        let range = self.widths.range(..=code).next_back().filter(|(_, (last, _))| code <= *last);
        let width = range.map_or(self.default_width, |(_, &(_, width))| width);
        let is_character = |text: &BfString| match text {
            BfString::Char(c) => (!c.is_control() || c.is_whitespace()) && *c != ILLEGIBLE,
            BfString::String(_) => true,
        };
        let text = self.unicode.as_ref().and_then(|table| table.lookup_bf_string(code));
        let text = text.filter(is_character).unwrap_or_else(|| {
            BfString::Char(
                self.characters.get(code as usize).copied().flatten().unwrap_or(ILLEGIBLE),
            )
        });
        // Some writers give a space as a tab, or as all the blanks that share its glyph.
        let text = match text {
            BfString::Char(c) if c.is_whitespace() => BfString::Char(' '),
            BfString::String(text) if text.trim().is_empty() => BfString::Char(' '),
            text => text,
        };
        if let BfString::Char(c @ '!'..='~') = text
            && (range.is_some() || self.is_composite)
        {
            self.seen.entry(c).or_insert(width);
        }
        (text, width)
    }

    /// Names often lie or are missing, so the widths decide once narrow and wide signs are seen.
    pub fn is_fixed(&self) -> bool {
        let mean = |signs: &str| {
            let widths = signs.chars().filter_map(|c| self.seen.get(&c));
            let count = widths.clone().count();
            (count > 0).then(|| widths.sum::<f32>() / count as f32)
        };
        match mean("fijlrt.,:;()[]'").zip(mean("abdeghmnopquw>=#0123ABCDEFNPT")) {
            Some((narrow, wide)) => (narrow - wide).abs() < 0.02 * wide,
            None => self.is_named_fixed,
        }
    }
}

/// dvips names the glyphs of a bitmap font after their codes, in base 36 from `A0`.
fn is_from_dvips(code: usize, name: &str) -> bool {
    usize::from_str_radix(name, 36) == Ok(code.saturating_add(10 * 36))
}
