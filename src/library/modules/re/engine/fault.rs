//! Why a pattern or a template is refused.

pub type Parsed<T> = Result<T, Fault>;

#[derive(Debug)]
pub enum Fault {
    /// A `PatternError`, in CPython's words, at a character of the text.
    Syntax {
        message: String,
        position: Option<usize>,
        hint: Option<&'static str>,
    },
    Flags(&'static str),
    UnknownGroup(String),
    RepeatTooLarge,
    TooDeep,
}

impl Fault {
    pub fn at(position: usize, message: impl Into<String>) -> Self {
        Self::Syntax { message: message.into(), position: Some(position), hint: None }
    }

    pub fn anywhere(message: &str) -> Self {
        Self::Syntax { message: message.into(), position: None, hint: None }
    }

    pub fn with_hint(mut self, text: &'static str) -> Self {
        if let Self::Syntax { hint, .. } = &mut self {
            *hint = Some(text);
        }
        self
    }
}
