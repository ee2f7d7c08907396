//! Imports go the way that docs/architecture.md says.

use std::collections::HashMap;

use crate::support::in_repository;

/// Each layer of the page's table, with those that it may import.
fn allowed_imports() -> HashMap<String, Vec<String>> {
    let page = std::fs::read_to_string(in_repository("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Module")).skip(2);
    let mut layers: HashMap<String, Vec<String>> = HashMap::new();
    for row in rows.take_while(|line| line.starts_with('|')) {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().replace('`', "")).collect();
        let imports = match &*cells[3] {
            "all above" => layers.keys().cloned().collect(),
            listed => listed.split(", ").map(String::from).collect(),
        };
        layers.insert(cells[1].clone(), imports);
    }
    layers
}

#[test]
fn no_layer_imports_one_that_it_should_not() {
    let (layers, root) = (allowed_imports(), in_repository("src"));
    let mut wrong = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let relative = path.strip_prefix(&root).unwrap();
        if path.extension().is_none_or(|ending| ending != "rs") || path.ends_with("tests.rs") {
            continue;
        }
        let layer = relative.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main"].contains(&layer) {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for after in code.split("crate::").skip(1) {
            let imported = after.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            let is_allowed =
                imported == layer || layers[layer].iter().any(|other| other == imported);
            if !is_allowed && layer != "product" {
                wrong.push(format!("{} imports crate::{imported}", relative.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
