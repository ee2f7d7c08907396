//! The rules of the prompt's editor, for a page. Its offsets count UTF-16 units.

use serde_json::{Value, json};

use crate::platform::Memory;
use crate::product;
use crate::prompt::enter::{self, Next};
use crate::prompt::typeahead::Typeahead;
use crate::prompt::{Draft, history, paste};
use crate::shell::highlight::{self, Tint, Vocabulary};
use crate::shell::{Shell, indent};

/// It runs nothing, and so can live on the page's own thread. Drafts come and go as JSON.
pub struct Editing {
    shell: Shell,
    vocabulary: Vocabulary,
}

impl Default for Editing {
    fn default() -> Self {
        let platform = Memory::new(Default::default);
        let shell = product::edition(std::sync::Arc::new(platform)).mute_shell();
        Self { vocabulary: shell.vocabulary(), shell }
    }
}

impl Editing {
    /// `variables` are those of the latest outcome.
    pub fn set_variables(&mut self, variables: &str) {
        let variables = serde_json::from_str(variables).unwrap_or_default();
        self.vocabulary = self.shell.vocabulary().with_variables(variables);
    }

    pub fn tints(&self, text: &str, cursor: Option<usize>) -> String {
        let cursor = cursor.map(|cursor| offset(text, cursor));
        // Each part is counted from the end of the one before.
        let (mut bytes, mut counted) = (0, 0);
        let mut advance = |to: usize| {
            counted += units(&text[bytes..to]);
            bytes = to;
            counted
        };
        let tinted = |(range, tint): (std::ops::Range<usize>, Tint)| json!({"from": advance(range.start), "to": advance(range.end), "tint": tint.name()});
        Value::from_iter(highlight::tints(text, cursor, &self.vocabulary).into_iter().map(tinted))
            .to_string()
    }

    pub fn enter(&self, draft: &str) -> String {
        let mut draft = read(draft);
        // A line that was copied with its prompt.
        if !draft.text.contains('\n') {
            draft = Draft::new(paste::without_prompt(&paste::from_margin(&draft.text)));
        }
        let next = enter::press(&mut draft, &Typeahead::default(), |it| self.shell.readiness(it));
        json!({"run": next == Next::Run, "draft": written(&draft)}).to_string()
    }

    pub fn paste(&self, draft: &str, text: &str) -> String {
        let mut draft = read(draft);
        let text = crate::source::normalize_line_ends(text);
        match paste::receive(&mut draft, &text, &self.shell) {
            Some(transcript) => json!({"transcript": transcript}).to_string(),
            None => json!({"draft": written(&draft)}).to_string(),
        }
    }

    pub fn hint(&self, draft: &str) -> Option<String> {
        let draft = read(draft);
        if draft.cursor < draft.text.len() {
            return None;
        }
        enter::advice(&draft, &self.shell)
            .or_else(|| self.vocabulary.arguments_after(draft.before()))
    }

    pub fn indent_after(before: &str) -> usize {
        indent::after(before)
    }

    pub fn indent_of_clause(before: &str) -> Option<usize> {
        indent::of_clause(before)
    }

    pub fn for_history<'e>(entry: &'e str, latest: Option<&str>) -> Option<&'e str> {
        history::kept_form(entry, latest)
    }
}

fn read(json: &str) -> Draft {
    let draft: Value = serde_json::from_str(json).unwrap_or_default();
    let text = draft["text"].as_str().unwrap_or_default();
    let cursor = draft["cursor"].as_u64().and_then(|cursor| cursor.try_into().ok());
    Draft {
        text: text.to_owned(),
        cursor: offset(text, cursor.unwrap_or(usize::MAX)),
        auto_indented: draft["autoIndented"] == true,
    }
}

fn written(draft: &Draft) -> Value {
    let cursor = units(&draft.text[..draft.cursor]);
    json!({"text": draft.text, "cursor": cursor, "autoIndented": draft.auto_indented})
}

pub(super) fn units(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// The byte offset of the character that holds this UTF-16 unit.
fn offset(text: &str, unit: usize) -> usize {
    let mut counted = 0;
    let found = text.char_indices().find(|(_, character)| {
        counted += character.len_utf16();
        counted > unit
    });
    found.map_or(text.len(), |(at, _)| at)
}
