//! Imports go the way that docs/architecture.md says.

use std::collections::HashMap;
use std::path::PathBuf;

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

/// Each source file with its layer, and its code without comments and tests.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = in_repository("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let mut sources = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs")) {
        let relative = path.strip_prefix(&root).unwrap();
        let layer = relative.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let is_test = relative.iter().any(|part| part == "tests" || part == "tests.rs")
            || relative.ends_with("help/reference.rs");
        if is_test || ["lib", "main", "product"].contains(&layer) {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code = lines.filter(|line| !line.trim_start().starts_with("//"));
        sources.push((layer.to_owned(), relative.to_owned(), code.collect::<Vec<_>>().join("\n")));
    }
    sources
}

#[test]
fn no_layer_imports_one_that_it_should_not() {
    let layers = allowed_imports();
    let mut wrong = Vec::new();
    for (layer, path, code) in sources() {
        for after in code.split("crate::").skip(1) {
            let imported = after.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            if imported != layer && !layers[&layer].iter().any(|other| other == imported) {
                wrong.push(format!("{} imports crate::{imported}", path.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn assert_absent(words: &[&str], except_in: &[&str]) {
    let mut wrong = Vec::new();
    for (_, path, code) in sources() {
        if !except_in.iter().any(|allowed| path.starts_with(allowed)) {
            let used = words.iter().filter(|word| code.contains(*word));
            wrong.extend(used.map(|word| format!("{} uses {word}", path.display())));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// They are methods, so no import shows that they come from `product`.
#[test]
fn no_layer_chooses_its_own_edition() {
    assert_absent(&["Shell::new(", "Checker::new(", "Checker::default(", "Document::read("], &[]);
}

/// All of these compile for the browser, where they panic or fail.
#[test]
fn only_the_terminal_and_the_native_platform_touch_the_computer() {
    let clock = ["Instant::now", "SystemTime"];
    let disk = ["std::fs", "canonicalize(", ".is_dir()", ".exists()", "platform::native"];
    let process = ["stdout()", "stderr()", "stdin()", "println!", "env::var"];
    let allowed = ["cli", "repl", "platform/native.rs", "platform/write.rs"];
    assert_absent(&[&clock[..], &disk, &process].concat(), &allowed);
}
