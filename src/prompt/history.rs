//! Which entries a history keeps. Where it keeps them is each prompt's own business.

/// What to keep of `entry`, when `latest` is the one before it.
pub fn kept_form<'e>(entry: &'e str, latest: Option<&str>) -> Option<&'e str> {
    Some(entry.trim_end()).filter(|&entry| !entry.is_empty() && Some(entry) != latest)
}
