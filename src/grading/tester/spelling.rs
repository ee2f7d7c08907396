//! The names that courses give to the methods of the handouts.

use super::candidate::Candidate;
use super::target::Target;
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
const SOMMET: Spellings = Spellings("sommet", &["sommet", "liresommet", "top", "peek"]);
const TETE: Spellings = Spellings("tete", &["tete", "premier", "sommet", "front", "peek"]);
const TAILLE: Spellings = Spellings("taille", &["taille", "longueur", "hauteur", "size"]);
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

/// The names under which the trials call the methods of a class.
#[derive(Clone)]
pub struct Interface {
    pub class: String,
    pub put: String,
    pub take: String,
    pub is_empty: String,
    /// The handouts do not ask for these, which are tried if the copy has them.
    pub peek: Option<String>,
    pub size: Option<String>,
    pub has_len: bool,
    pub displays: Vec<Display>,
    /// All of them, as the pupil spells them.
    pub own: Vec<String>,
}

/// A method that the built-in class does not know under the pupil's name. The trials give it the
/// handout's name too, so that their transcript runs on both classes.
pub struct Alias {
    pub usual: &'static str,
    pub statement: String,
}

/// A method that gives an object as text.
#[derive(Clone)]
pub struct Display {
    pub method: String,
}

impl Display {
    pub fn of(&self, object: &str) -> String {
        match self.method.strip_prefix("__") {
            Some(function) => format!("{}({object})", function.trim_end_matches('_')),
            None => format!("{object}.{}()", self.method),
        }
    }
}

pub fn display_of(candidate: &Candidate, class: &str) -> Vec<Display> {
    let methods = ["__str__", "__repr__", "toString", "to_string"].into_iter();
    let written = methods.filter(|method| candidate.has_written(class, method));
    // `__repr__` may be for the programmer, once there is a `__str__`; `str` falls back on it.
    let mut displays = Vec::from_iter(written.map(|method| Display { method: method.to_owned() }));
    displays.dedup_by(|second, first| first.method == "__str__" && second.method == "__repr__");
    displays
}

impl Interface {
    pub fn new(
        candidate: &Candidate,
        target: Target,
        class: &str,
        attributes: &[String],
    ) -> (Self, Vec<Alias>) {
        let (mut aliases, mut spelt) = (Vec::new(), Vec::new());
        let mut name = |method: &Spellings| {
            let usual = method.0;
            let own = method.find(attributes).unwrap_or(usual);
            spelt.push(own.to_owned());
            if own == usual || candidate.checker.edition.class_has(target.name(), own) {
                return own.to_owned();
            }
            let statement =
                format!("if hasattr({class}, \"{own}\"): {class}.{usual} = {class}.{own}");
            aliases.push(Alias { usual, statement });
            usual.to_owned()
        };
        let [put, take, is_empty] =
            target.methods().map(|all| all.each_ref().map(&mut name)).unwrap_or_default();
        let is_container = target != Target::Emplacement;
        let [peek, size] =
            [if target == Target::File { TETE } else { SOMMET }, TAILLE].map(|method| {
                let own = method
                    .find(attributes)
                    .filter(|own| is_container && candidate.has_written(class, own))?;
                candidate.holds(&format!("callable({class}.{own})")).then(|| name(&method))
            });
        let has_len = is_container && candidate.has_written(class, "__len__");
        let mut displays = display_of(candidate, class);
        // The built-in Pile has no `toString` for a proof to call.
        displays.retain(|display| !is_container || display.method.starts_with("__"));
        spelt.extend(
            displays.iter().map(|it| it.method.clone()).chain(has_len.then(|| "__len__".into())),
        );
        let class = class.to_owned();
        (Self { class, put, take, is_empty, peek, size, has_len, displays, own: spelt }, aliases)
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
