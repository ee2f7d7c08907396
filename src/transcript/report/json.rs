//! A finding as one line of JSON. Programs rely on its keys and on their order.

use std::path::Path;

use serde_json::{Value, json};

use crate::transcript::finding::{Definition, Finding};

pub(in crate::transcript) fn json(finding: &Finding, path: &Path) -> String {
    let definitions = finding.context.definitions.iter().map(|it| definition(it, path));
    let definitions: Vec<Value> = definitions.collect();
    let object = object([
        ("fichier", Some(json!(path.to_string_lossy()))),
        ("cellule", finding.cell.map(Value::from)),
        ("ligne", Some(json!(finding.line))),
        ("verdict", Some(json!(finding.verdict.name()))),
        ("attendu", Some(json!(finding.expected))),
        ("obtenu", Some(json!(finding.actual))),
        ("raison", Some(json!(finding.reason))),
        ("page", finding.page.map(Value::from)),
        ("definitions", (!definitions.is_empty()).then(|| definitions.into())),
    ]);
    format!("{object}\n")
}

fn definition(Definition { name, location }: &Definition, page: &Path) -> Value {
    object([
        ("nom", Some(json!(name))),
        ("fichier", Some(json!(location.file.as_deref().unwrap_or(page).to_string_lossy()))),
        ("cellule", location.place.cell.map(Value::from)),
        ("ligne", Some(json!(location.place.line))),
        ("page", location.place.page.map(Value::from)),
    ])
}

fn object<const N: usize>(fields: [(&str, Option<Value>); N]) -> Value {
    let fields = fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Value::Object(fields.collect())
}
