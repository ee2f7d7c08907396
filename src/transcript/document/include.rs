//! The lines by which Markdown and reST pages have another file put in their place.

use super::block::IncludeKind;
use crate::transcript::words::first_word;

/// The macros of MkDocs courses that show or run a Python file, besides `IDE` and its variants.
const EDITORS: [&str; 7] = ["basthon", "py", "py_sujet", "run", "script", "section", "terminal"];

pub(super) fn of(line: &str) -> Option<(&str, IncludeKind)> {
    let line = line.trim_end();
    let found = match line.as_bytes().first()? {
        b'-' => (snippet(line)?, IncludeKind::Snippet),
        b'.' => directive(line)?,
        _ if line.starts_with("{{") => (editor(&line[2..])?, IncludeKind::Editor),
        _ => (template(line)?, IncludeKind::Template),
    };
    (!found.0.is_empty()).then_some(found)
}

/// `--8<-- "a.py:3:9"`, with any number of dashes.
fn snippet(line: &str) -> Option<&str> {
    let target = quoted(line.trim_start_matches('-').strip_prefix("8<-")?).next()?;
    if target.contains("://") { Some(target) } else { target.split(':').next() }
}

/// `IDE('a', MAX=3)`, `IDEv(py_name='a')`, `terminal(FILE='a')` or `script('python', 'a')`.
fn editor(call: &str) -> Option<&str> {
    let (name, arguments) = call.trim_start().split_once('(')?;
    let name = name.trim_end();
    if !name.starts_with("IDE") && !EDITORS.contains(&name) {
        return None;
    }
    let named = ["py_name", "FILE"].iter().find_map(|key| arguments.split_once(key));
    match named {
        Some((_, rest)) => quoted(rest).next(),
        None if !arguments.trim_start().starts_with(['"', '\'']) => None,
        None => quoted(arguments).nth(usize::from(name == "script")),
    }
}

/// `{% include "a.md" %}`, `{% include_relative a.py %}` or `{! a.md !}`.
fn template(line: &str) -> Option<&str> {
    let rest = match line.strip_prefix("{!") {
        Some(rest) => rest.split_once("!}")?.0,
        None => {
            let tag = line.strip_prefix("{%")?.trim_start_matches(['-', ' ']);
            tag.split_once(' ').filter(|_| first_word(tag).starts_with("include"))?.1
        }
    };
    let rest = rest.trim_start();
    if rest.starts_with(['"', '\'']) { quoted(rest).next() } else { rest.split([' ', '%']).next() }
}

/// `.. literalinclude:: a.py`.
fn directive(line: &str) -> Option<(&str, IncludeKind)> {
    let (name, target) = line.strip_prefix(".. ")?.split_once("::")?;
    Some((target.trim(), kind_of_directive(name.trim())?))
}

/// reST and MyST name their directives alike.
pub(super) fn kind_of_directive(name: &str) -> Option<IncludeKind> {
    match name {
        "include" => Some(IncludeKind::Template),
        "literalinclude" => Some(IncludeKind::Listing),
        _ => None,
    }
}

/// The contents of the strings in `text`.
fn quoted(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let start = text.find(['"', '\''])?;
        let (content, rest) = text[start + 1..].split_once(&text[start..=start])?;
        text = rest;
        Some(content)
    })
}

#[cfg(test)]
mod tests {
    use super::IncludeKind::*;
    use super::*;

    #[test]
    fn each_notation_gives_its_file() {
        for (line, target, kind) in [
            (r#"--8<-- "docs/a.py""#, "docs/a.py", Snippet),
            ("---8<--- 'a.py:2:5'", "a.py", Snippet),
            ("{{ IDE('scripts/a', MAX=5, SANS='max') }}", "scripts/a", Editor),
            (r#"{{IDEv(MAX=2, py_name="a")}}"#, "a", Editor),
            ("{{ script('python', 'a.py') }}", "a.py", Editor),
            (r#"{%- include "a b.md" -%}"#, "a b.md", Template),
            ("{% include_relative a.py %}", "a.py", Template),
            ("{! a.md !}", "a.md", Template),
            (".. literalinclude:: ../a.py", "../a.py", Listing),
        ] {
            assert_eq!(of(line), Some((target, kind)), "{line}");
        }
    }

    #[test]
    fn other_macros_give_none() {
        for line in ["{{ IDE() }}", "{{ IDE(SANS='max') }}", "{{ titre('a') }}", "--8<-- [end:a]"] {
            assert_eq!(of(line), None, "{line}");
        }
    }
}
