//! How doctest writes an example's output and options. Course pages borrow this notation.

pub const TRACEBACK: &str = "Traceback (most recent call last):";
pub const BLANK_LINE: &str = "<BLANKLINE>";
pub const ELLIPSIS: &str = "...";

/// doctest's ELLIPSIS: each `...` stands for any text.
pub fn matches_ellipsis(pattern: &str, text: &str) -> bool {
    let parts: Vec<&str> = pattern.split(ELLIPSIS).collect();
    let [first, parts @ .., last] = parts.as_slice() else {
        return pattern == text;
    };
    let middle = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle
        .and_then(|middle| {
            parts.iter().try_fold(middle, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}

/// doctest's NORMALIZE_WHITESPACE: each run of blanks becomes one space.
pub fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The words of each `# doctest:` comment. As for doctest, one that holds a quote is in a string.
pub fn directive_options(code: &str) -> impl Iterator<Item = &str> {
    code.lines()
        .filter_map(|line| line.rsplit_once("doctest:"))
        .filter(|(before, options)| {
            before.trim_end().ends_with('#') && !options.contains(['"', '\''])
        })
        .flat_map(|(_, options)| {
            options.split([',', ' ', '\t']).filter(|option| !option.is_empty())
        })
}
