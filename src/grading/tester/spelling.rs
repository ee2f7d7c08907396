//! The names that courses give to the methods of the handouts.

use crate::shell::without_accents;

/// The handout's name, then the others in the form that [`skeleton`] gives, the surest first.
pub struct Spellings(pub &'static str, &'static [&'static str]);

pub const EMPILER: Spellings =
    Spellings("empiler", &["empiler", "empile", "push", "ajouter", "ajoute"]);
pub const DEPILER: Spellings =
    Spellings("depiler", &["depiler", "depile", "desempiler", "pop", "retirer", "retire"]);
pub const ENFILER: Spellings = Spellings(
    "enfiler",
    &["enfiler", "enfile", "emfiler", "enqueue", "ajouter", "ajoute", "ajout", "push", "put"],
);
pub const DEFILER: Spellings =
    Spellings("defiler", &["defiler", "defile", "dequeue", "retirer", "retire", "pop", "get"]);
pub const EST_VIDE: Spellings = Spellings("est_vide", &["estvide", "vide", "isempty", "empty"]);
pub const POSER: Spellings = Spellings("poser", &["poser", "pose", "deposer"]);
pub const ENLEVER: Spellings = Spellings("enlever", &["enlever", "enleve", "retirer", "retire"]);

impl Spellings {
    /// Which of a class's `attributes` is this method.
    pub fn find<'a>(&self, attributes: &'a [String]) -> Option<&'a str> {
        let public = || attributes.iter().map(String::as_str).filter(|name| !name.starts_with('_'));
        let spelt = |spelling: &&str| public().find(|name| skeleton(name) == *spelling);
        public().find(|name| *name == self.0).or_else(|| self.1.iter().find_map(spelt))
    }
}

/// The names under which the trials call the three methods of a class.
#[derive(Clone)]
pub struct Interface {
    pub class: String,
    pub put: String,
    pub take: String,
    pub is_empty: String,
}

/// A method that the built-in class does not know under the pupil's name. The trials give it the
/// handout's name too, so that their transcript runs on both classes.
pub struct Alias {
    pub usual: &'static str,
    pub statement: String,
}

impl Interface {
    /// `is_shared` tells the names that the built-in class answers to.
    pub fn new(
        class: &str,
        methods: [Spellings; 3],
        attributes: &[String],
        is_shared: impl Fn(&str) -> bool,
    ) -> (Self, Vec<Alias>) {
        let mut aliases = Vec::new();
        let [put, take, is_empty] = methods.map(|method| {
            let usual = method.0;
            let own = method.find(attributes).unwrap_or(usual);
            if own == usual || is_shared(own) {
                return own.to_owned();
            }
            let statement =
                format!("if hasattr({class}, \"{own}\"): {class}.{usual} = {class}.{own}");
            aliases.push(Alias { usual, statement });
            usual.to_owned()
        });
        (Self { class: class.to_owned(), put, take, is_empty }, aliases)
    }
}

/// `name` without case, accents, underscores, nor a word that only repeats what it applies to:
/// `estVide`, `est_vide_file` and `pile_est_vide` all give `estvide`.
fn skeleton(name: &str) -> String {
    let mut words = String::new();
    let mut after_lowercase = false;
    for c in without_accents(name).chars() {
        if c.is_ascii_uppercase() && after_lowercase {
            words.push('_');
        }
        after_lowercase = c.is_ascii_lowercase();
        words.push(c.to_ascii_lowercase());
    }
    words.split('_').filter(|word| !["pile", "file", "carte", "element"].contains(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(spellings: &Spellings, attributes: &str) -> Option<String> {
        let attributes: Vec<_> = attributes.split(' ').map(String::from).collect();
        spellings.find(&attributes).map(String::from)
    }

    #[test]
    fn knows_the_usual_spellings() {
        for name in ["estVide", "est_vide_file", "pile_vide", "is_empty", "EstVide", "fileVide"] {
            assert_eq!(find(&EST_VIDE, name).as_deref(), Some(name));
        }
        assert_eq!(find(&DEFILER, "enfile défile").as_deref(), Some("défile"));
    }

    #[test]
    fn prefers_the_handouts_name_and_ignores_helpers() {
        assert_eq!(find(&ENFILER, "Enfiler ajouter enfiler").as_deref(), Some("enfiler"));
        assert_eq!(find(&EST_VIDE, "_vide vider"), None);
    }
}
