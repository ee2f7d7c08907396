//! Plain text, and reST, which is plain text with directives.

use super::builder::Builder;
use super::language::Language;
use super::line::Line;

pub(super) fn read(mut lines: &[Line], page: &mut Builder) {
    let next_listing = |lines: &[Line]| {
        lines.iter().enumerate().find_map(|(at, line)| Some((at, listing_language(line.body)?)))
    };
    while let Some((start, language)) = next_listing(lines) {
        page.prose(&lines[..start]);
        let (directive, rest) = (lines[start], &lines[start + 1..]);
        let is_inside = |line: &&Line| line.is_blank() || line.indent() > directive.indent();
        let (inside, after) = rest.split_at(rest.iter().take_while(is_inside).count());
        page.fence(without_options(inside), language);
        lines = after;
    }
    page.prose(lines);
}

/// The language of the listing that `.. code-block:: python` opens.
fn listing_language(line: &str) -> Option<Language> {
    let (name, argument) = line.strip_prefix(".. ")?.split_once("::")?;
    directive_language(name.trim(), argument.trim())
}

/// reST and MyST name their directives alike.
pub(super) fn directive_language(name: &str, argument: &str) -> Option<Language> {
    match name {
        "code" | "code-block" | "sourcecode" => Some(Language::from_label(argument)),
        "code-cell" if !argument.is_empty() => Some(Language::from_label(argument)),
        "code-cell" | "doctest" | "ipython" | "testcode" | "testsetup" => Some(Language::Python),
        _ => None,
    }
}

/// A directive's content, without the `:linenos:` lines or the YAML that open it.
pub(super) fn without_options<'l, 'a>(lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
    let is_rule = |line: &Line| line.body.trim_end() == "---";
    let length = match lines.split_first() {
        Some((first, rest)) if is_rule(first) => {
            rest.iter().position(is_rule).map_or(0, |at| at + 2)
        }
        _ => lines.iter().take_while(|line| line.body.starts_with(':')).count(),
    };
    &lines[length..]
}
