//! HTML and XML as a stream of tags and texts. Nothing is fetched, and no entity is ever defined.

use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

/// No element that matters here has more.
const MAX_ATTRIBUTES: usize = 64;

pub(super) enum Event<'a> {
    /// An empty element, `<a/>`, gives this and then its end.
    Start(&'a Tag),
    End(&'a str),
    Text(&'a str),
}

#[derive(Default)]
pub(super) struct Tag {
    /// In lower case, as are the attributes' names.
    pub name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// A `<script>` holds no tags.
    Html,
    Xml,
}

/// Calls `visit` with each event and the offset at which it starts.
pub(super) fn walk(text: &str, dialect: Dialect, mut visit: impl FnMut(Event, usize)) {
    let mut tag = Tag::default();
    let on_event = |event: CallbackEvent<'_>, span: Span<usize>| -> Option<Infallible> {
        let read = String::from_utf8_lossy;
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag.name = read(name).into_owned();
                tag.attributes.clear();
            }
            CallbackEvent::AttributeName { name } => {
                tag.attributes.truncate(MAX_ATTRIBUTES);
                tag.attributes.push((read(name).into_owned(), String::new()));
            }
            CallbackEvent::AttributeValue { value } => {
                tag.attributes.last_mut()?.1.push_str(&read(value));
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                visit(Event::Start(&tag), span.start);
                if self_closing {
                    visit(Event::End(&tag.name), span.start);
                }
            }
            CallbackEvent::EndTag { name } => visit(Event::End(&read(name)), span.start),
            CallbackEvent::String { value } => visit(Event::Text(&read(value)), span.start),
            _ => {}
        }
        None
    };
    let mut emitter = CallbackEmitter::new(on_event);
    emitter.naively_switch_states(dialect == Dialect::Html);
    let Ok(()) = Tokenizer::new_with_emitter(text, emitter).finish();
}

/// An element whose whole content is passed over.
#[derive(Default)]
pub(super) struct Skipped {
    name: String,
    depth: usize,
}

impl Skipped {
    /// Whether `event` is in such an element, or starts one.
    pub fn takes(&mut self, event: &Event, is_skipped: impl Fn(&Tag) -> bool) -> bool {
        match event {
            Event::Start(tag) if self.depth == 0 && is_skipped(tag) => {
                (self.name, self.depth) = (tag.name.clone(), 1);
            }
            _ if self.depth == 0 => return false,
            Event::Start(tag) if tag.name == self.name => self.depth += 1,
            Event::End(name) if *name == self.name => self.depth -= 1,
            _ => {}
        }
        true
    }
}
