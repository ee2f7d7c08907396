//! The transcripts of examples/, carried in the binary so that they play from any folder.

use std::path::Path;

macro_rules! embedded {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../examples/", $name, ".txt")))),*]
    };
}

const EXAMPLES: &[(&str, &str)] =
    embedded!["pile-file", "listes-et-arbres", "bonneteau", "triche", "reussite", "mots"];

/// With or without its `.txt` and its accents.
pub fn named(name: &Path) -> Option<&'static str> {
    let name = crate::shell::without_accents(name.to_str()?).to_lowercase();
    let name = name.strip_suffix(".txt").unwrap_or(&name);
    EXAMPLES.iter().find(|(own, _)| *own == name).map(|(_, text)| *text)
}

pub fn names() -> String {
    EXAMPLES.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

/// Each with its first line, which is its title.
pub fn list() -> String {
    let width = EXAMPLES.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut list = String::new();
    for (name, text) in EXAMPLES {
        list.push_str(&format!("{name:width$}  {}\n", text.lines().next().unwrap_or_default()));
    }
    list + "\nPour en jouer une : pupitre rejouer bonneteau\n"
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
