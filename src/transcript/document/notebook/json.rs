//! JSON read in place: a notebook's pictures cost no memory, and each string keeps its offset.

use serde_json::Deserializer;
use serde_json::value::RawValue;

/// The text of a valid JSON value.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<&RawValue>(text).map(|value| Self(value.get()))
    }

    /// The values between `opening` and its match: for an object, each name and then its value.
    fn inside(self, opening: char) -> impl Iterator<Item = Self> {
        let mut rest = self.0.strip_prefix(opening).unwrap_or_default();
        std::iter::from_fn(move || {
            rest = rest.trim_start().trim_start_matches([',', ':']);
            let mut values = Deserializer::from_str(rest).into_iter::<&RawValue>();
            let value = values.next()?.ok()?;
            rest = &rest[values.byte_offset()..];
            Some(Self(value.get()))
        })
    }

    /// None if it is not an array.
    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.inside('[')
    }

    /// None if it is not an object. Names are left as they are written.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Self)> {
        let mut inside = self.inside('{');
        std::iter::from_fn(move || Some((inside.next()?.0.trim_matches('"'), inside.next()?)))
    }

    pub fn get(self, name: &str) -> Option<Self> {
        self.members().find_map(|(other, value)| (other == name).then_some(value))
    }

    pub fn string(self) -> Option<String> {
        serde_json::from_str(self.0).ok()
    }

    /// Jupyter writes a text as one string, or as a list of them.
    pub fn strings(self) -> impl Iterator<Item = Self> {
        self.elements().chain([self]).filter(|value| value.0.starts_with('"'))
    }

    pub fn text(self) -> String {
        self.strings().filter_map(Self::string).collect()
    }

    pub fn text_of(self, name: &str) -> String {
        self.get(name).map(Self::text).unwrap_or_default()
    }
}
