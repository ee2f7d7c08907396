//! Which known name a misspelt one stands for.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer names are not typed by hand, and comparing them takes quadratic time.
const MAX_LENGTH: usize = 60;

/// The candidate that is close enough to `name` to be what was meant. Case, accents and
/// underscores count for nothing, and longer names are allowed more slips. Ties go to the first.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = skeleton(name);
    let length = typed.chars().count();
    if length == 0 || length > MAX_LENGTH {
        return None;
    }
    let scored =
        candidates.into_iter().filter(|&candidate| candidate != name).filter_map(|candidate| {
            let known = skeleton(candidate);
            let allowed = match length.max(known.chars().count()) {
                ..=3 => 0,
                4..=7 => 1,
                8..=MAX_LENGTH => 2,
                _ => return None,
            };
            let slips = strsim::osa_distance(&typed, &known);
            (slips <= allowed).then(|| ((slips, strsim::osa_distance(name, candidate)), candidate))
        });
    scored.min_by_key(|&(score, _)| score).map(|(_, candidate)| candidate)
}

fn skeleton(name: &str) -> String {
    name.nfd().filter(|&c| c != '_' && !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn slips_are_forgiven_but_other_words_are_not() {
        let known = ["total", "est_vide", "enfiler", "defiler", "len", "x"];
        assert_eq!(closest("totl", known), Some("total"));
        assert_eq!(closest("estVide", known), Some("est_vide"));
        assert_eq!(closest("enfiller", known), Some("enfiler"));
        assert_eq!(closest("Défiler", known), Some("defiler"));
        assert_eq!(closest("X", known), Some("x"));
        assert_eq!(closest("y", known), None);
        assert_eq!(closest("lon", known), None);
        assert_eq!(closest("empiler", known), None);
    }
}
