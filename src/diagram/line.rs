//! A value on one line, as Python would write it.

use super::snapshot::{Identity, Item, Kind, Object, Snapshot};
use crate::draw::{fit, width};
use crate::runtime::{is_printable, quote};

pub const ELLIPSIS: &str = "…";
const DEEPEST: usize = 50;

impl Snapshot {
    /// At most `columns` wide. An instance shows its attributes.
    pub fn line(&self, item: &Item, columns: usize) -> String {
        Line::of(self, item, columns, &|_| None).text
    }
}

/// What to write in place of an object that is drawn elsewhere.
type Citation<'a> = &'a dyn Fn(Identity) -> Option<String>;

#[derive(Default)]
pub struct Line {
    pub text: String,
    pub is_cut: bool,
    /// The objects that it spells out.
    pub entered: Vec<Identity>,
    /// Those that it only refers to.
    pub cited: Vec<Identity>,
}

impl Line {
    pub fn of(snapshot: &Snapshot, item: &Item, columns: usize, citation: Citation) -> Self {
        let mut writer =
            Writer { snapshot, citation, columns, path: Vec::new(), line: Self::default() };
        writer.item(item);
        let mut line = writer.line;
        if width(&line.text) > columns {
            let is_closed = snapshot.object(item).is_some() && line.text.ends_with([']', ')', '}']);
            let closing = if is_closed { line.text.pop() } else { None };
            line.text = fit(&line.text, columns.saturating_sub(usize::from(is_closed)));
            line.text.extend(closing);
            line.is_cut = true;
        }
        line
    }

    pub fn plain(text: &str, columns: usize) -> Self {
        Self { text: fit(text, columns), is_cut: width(text) > columns, ..Self::default() }
    }
}

/// A string without its quotes, if it cannot then be taken for another value.
pub fn bare(item: &Item) -> Option<&str> {
    let text = item.name().filter(|_| matches!(item, Item::Text { .. }))?;
    let is_misleading = text.is_empty()
        || text.trim() != text
        || !text.chars().all(is_printable)
        || text.parse::<f64>().is_ok()
        || ["None", "True", "False"].contains(&text)
        || text.starts_with(['\'', '"', '→', '…', '●'])
        || text.starts_with(['[', '(', '{', '<']) && text.ends_with([']', ')', '}', '>']);
    (!is_misleading).then_some(text)
}

struct Writer<'a> {
    snapshot: &'a Snapshot,
    citation: Citation<'a>,
    columns: usize,
    /// The objects that are being written.
    path: Vec<Identity>,
    line: Line,
}

impl Writer<'_> {
    fn push(&mut self, text: &str) {
        self.line.text.push_str(text);
    }

    fn cut(&mut self) {
        self.line.is_cut = true;
        self.push(ELLIPSIS);
    }

    fn item(&mut self, item: &Item) {
        match item {
            Item::None => self.push("None"),
            Item::Bool(truth) => self.push(if *truth { "True" } else { "False" }),
            Item::Int(n) => self.push(&n.to_string()),
            Item::Number(text) | Item::Other(text) => self.push(text),
            Item::Text { start, length } => {
                self.push(&quote(start));
                if start.chars().count() < *length {
                    self.cut();
                }
            }
            Item::Ref(identity) => self.reference(*identity),
        }
    }

    fn reference(&mut self, identity: Identity) {
        let is_open = self.path.len() < DEEPEST && !self.path.contains(&identity);
        match (self.snapshot.objects.get(&identity), (self.citation)(identity)) {
            (Some(_), Some(citation)) => {
                self.push(&citation);
                self.line.cited.push(identity);
            }
            (Some(object), None) if is_open => {
                self.line.entered.push(identity);
                self.path.push(identity);
                self.object(object);
                self.path.pop();
            }
            _ => self.cut(),
        }
    }

    fn object(&mut self, object: &Object) {
        let (open, close) = match object.kind {
            Kind::List | Kind::Deque | Kind::Stack => ("[", "]"),
            Kind::Tuple if object.length == 1 => ("(", ",)"),
            Kind::Tuple => ("(", ")"),
            Kind::Set if object.length == 0 => ("", ""),
            Kind::Set | Kind::Dict => ("{", "}"),
            Kind::Record(_) => ("", ""),
            Kind::Table => return self.push(&format!("<{}>", object.class)),
        };
        let is_literal =
            !open.is_empty() && ["list", "tuple", "set", "dict"].contains(&&*object.class);
        if !is_literal {
            self.push(&format!("{}(", object.class));
        }
        self.push(open);
        self.items(object);
        self.push(close);
        self.push(if is_literal { "" } else { ")" });
    }

    fn items(&mut self, object: &Object) {
        // A stack is written as the list that would hold it: with its top last.
        let is_reversed = object.kind == Kind::Stack;
        if is_reversed && !object.is_whole() {
            return self.cut();
        }
        for rank in 0..object.length {
            self.push(if rank == 0 { "" } else { ", " });
            if rank == object.items.len() || width(&self.line.text) > self.columns {
                return self.cut();
            }
            if let Some(key) = object.keys.get(rank) {
                self.item(key);
                self.push(if object.is_record() { "=" } else { ": " });
            }
            self.item(&object.items[if is_reversed { object.length - 1 - rank } else { rank }]);
        }
    }
}
