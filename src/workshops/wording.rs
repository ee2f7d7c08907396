//! Numbers as French writes them.

/// `1 lettre`, `1 000 parties`
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number > 1 { "s" } else { "" })
}

/// `26,97 %`
pub fn percent(share: f64) -> String {
    decimal(100.0 * share, 2) + " %"
}

pub fn decimal(number: f64, places: usize) -> String {
    format!("{number:.places$}").replace('.', ",")
}

/// `1 000 000`
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{} {:03}", grouped(number / 1000), number % 1000),
    }
}
