//! A recording as JSON, for `html/viewer.js`, which gives the same types.

use serde_json::{Value, json};

use crate::shell::highlight::{Vocabulary, tints};
use crate::shell::steps::Recording;
use crate::shell::steps::recording::{Frame, Move, Phase, Scope};
use crate::source::SourceFile;

impl Recording {
    /// What is the same at every step.
    pub(super) fn outline(&self, start: usize) -> Value {
        json!({
            "start": start,
            "last": self.last_step(),
            "sources": Vec::from_iter(self.sources.iter().map(|it| source(it))),
            "output": self.output,
            "notice": self.notice(),
            "hasError": self.go(0, &Move::Error).is_some(),
        })
    }

    /// Where a move leads, or `null`. A request is `{from, move, columns}`.
    pub fn answer(&self, request: &Value) -> Option<Value> {
        let number = |value: &Value| usize::try_from(value.as_u64()?).ok();
        let asked = &request["move"];
        let movement = match asked["kind"].as_str()? {
            "forward" => Move::Forward,
            "back" => Move::Back,
            "over" => Move::Over,
            "backOver" => Move::BackOver,
            "out" => Move::Out,
            "error" => Move::Error,
            "to" => Move::To(number(&asked["step"])?),
            "line" => Move::Line(number(&asked["line"])?),
            "change" => Move::Change(asked["name"].as_str()?.to_owned()),
            _ => return None,
        };
        let step = self.go(number(&request["from"])?.min(self.last_step()), &movement)?;
        let shown = self.frame(step);
        let picture = shown.picture(number(&request["columns"])?.clamp(20, 200));
        let mut json = frame(&shown);
        json["scopes"] = shown.scopes.iter().map(scope).collect();
        if picture.height() > 0 {
            json["picture"] = serde_json::from_str(&picture.to_json(None)).ok()?;
        }
        Some(json)
    }
}

/// Each line is a list of texts, each with its tint if it has one.
fn source(source: &SourceFile) -> Value {
    let (text, mut end) = (source.text.trim_end(), 0);
    let mut parts = Vec::new();
    for (range, tint) in tints(text, None, &Vocabulary::default()) {
        parts.extend([(&text[end..range.start], None), (&text[range.clone()], Some(tint.name()))]);
        end = range.end;
    }
    let mut lines = vec![Vec::new()];
    for (part, tint) in parts.into_iter().chain([(&text[end..], None)]) {
        for (index, piece) in part.split('\n').enumerate() {
            lines.extend((index > 0).then(Vec::new));
            if let Some(line) = lines.last_mut().filter(|_| !piece.is_empty()) {
                line.push(json!([piece, tint]));
            }
        }
    }
    json!({"name": source.name, "firstLine": source.first_line, "lines": lines})
}

/// Without its scopes and its picture.
pub fn frame(frame: &Frame) -> Value {
    json!({
        "step": frame.step,
        "source": frame.source,
        "line": frame.line,
        "waiting": frame.waiting,
        "caption": frame.caption,
        "phase": match frame.phase {
            Phase::Line => "line",
            Phase::Item => "item",
            Phase::Exit => "exit",
            Phase::Error => "error",
            Phase::End => "end",
        },
        "hint": frame.hint,
        "printed": frame.output.len(),
    })
}

pub fn scope(scope: &Scope) -> Value {
    let variables = scope.variables.iter().map(|it| json!([it.name, it.text, it.is_changed]));
    json!({
        "title": scope.title,
        "isRunning": scope.is_running,
        "variables": Vec::from_iter(variables),
    })
}
