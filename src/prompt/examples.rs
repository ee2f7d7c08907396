//! The transcripts of examples/, carried in the product so that they play from any folder.

use std::path::Path;

macro_rules! embed {
    ($($name:literal),*) => {
        pub const NAMES: &[&str] = &[$($name),*];
        const TEXTS: &[&str] = &[$(include_str!(concat!("../../examples/", $name, ".txt"))),*];
    };
}

embed!["pile-file", "listes-et-arbres", "bonneteau", "triche", "reussite", "mots"];

/// With or without its `.txt` and its accents.
pub fn named(name: &Path) -> Option<&'static str> {
    let name = crate::shell::without_accents(name.to_str()?).to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    NAMES.iter().position(|own| *own == name).map(|index| TEXTS[index])
}

/// Each name with its title, which is its first line.
pub fn titles() -> impl Iterator<Item = (&'static str, &'static str)> {
    NAMES.iter().zip(TEXTS).map(|(name, text)| (*name, text.lines().next().unwrap_or_default()))
}

/// `command` is what to type before a name.
pub fn list(command: &str) -> String {
    let width = NAMES.iter().map(|name| name.len()).max().unwrap_or(0);
    let rows: String = titles().map(|(name, title)| format!("{name:width$}  {title}\n")).collect();
    format!("{rows}\nPour en jouer une : {command} bonneteau\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_transcript_of_the_folder_is_embedded() {
        for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").read_dir().unwrap() {
            let name = file.unwrap().file_name();
            let is_transcript = Path::new(&name).extension().is_some_and(|ending| ending == "txt");
            assert_eq!(named(name.as_ref()).is_some(), is_transcript, "{name:?}");
        }
    }
}
