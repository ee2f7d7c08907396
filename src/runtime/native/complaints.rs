//! What CPython says when a function written in Python gets too few arguments, or too many.

pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// `kind` is `positional` or `keyword-only`.
pub fn missing<'a>(kind: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.map(|name| format!("'{name}'")).collect();
    let list = match &*names {
        [first, second] => format!("{first} and {second}"),
        [others @ .., last] if !others.is_empty() => format!("{}, and {last}", others.join(", ")),
        _ => names.concat(),
    };
    format!("missing {} required {kind} argument{}: {list}", names.len(), plural(names.len()))
}

pub fn too_many(least: usize, most: usize, given: usize, keyword_only: usize) -> String {
    let takes = if least == most {
        format!("{most} positional argument{}", plural(most))
    } else {
        format!("from {least} to {most} positional arguments")
    };
    let given = match (given, keyword_only) {
        (1, 0) => "1 was".to_owned(),
        (_, 0) => format!("{given} were"),
        _ => format!(
            "{given} positional argument{} (and {keyword_only} keyword-only argument{}) were",
            plural(given),
            plural(keyword_only)
        ),
    };
    format!("takes {takes} but {given} given")
}
