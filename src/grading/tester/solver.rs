//! The trials of a solver for Le Mot le Plus Long.
//!
//! The handout fixes neither the function's name nor its parameters, and lets it give one solution
//! or all. The copy gets a dictionary of a few words, each of which catches a slip.

use std::io;
use std::path::Path;
use std::rc::Rc;

use super::candidate::Candidate;
use super::scripts::Scripts;
use crate::grading::step::{Expect, Step, list};
use crate::shell::datum::Datum;
use crate::transcript::Files;

/// The letters, their solutions in the whole dictionary, and words that are not: too short, or in
/// need of a letter once more than it was drawn.
const DRAWS: [(&str, &[&str], &[&str]); 5] = [
    ("tableauxz", &["tableaux"], &["bal", "table", "zoologie"]),
    ("bonjourkw", &["bonjour"], &["bon", "jour"]),
    ("sinusamor", &["marsouins", "sous-marin"], &["maison", "ours"]),
    ("ordinateu", &["detournai"], &["ordinateur", "radio"]),
    ("peutetrez", &["peut-etre"], &["peur", "tete"]),
];

fn words(draws: &[(&'static str, &[&'static str], &[&'static str])]) -> Vec<&'static str> {
    let mut words =
        Vec::from_iter(draws.iter().flat_map(|(_, right, wrong)| [*right, *wrong].concat()));
    words.sort_unstable();
    words
}

/// The copy's files, but for any text file, which is taken to be its dictionary.
pub struct WithDictionary(pub Rc<dyn Files>);

impl Files for WithDictionary {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path.extension().is_some_and(|ending| ending == "txt" || ending == "dic") {
            return Ok((words(&DRAWS).join("\n") + "\n").into_bytes());
        }
        self.0.read(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.0.is_folder(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.0.list(folder)
    }
}

/// With the way of calling `function` that suits it best.
pub fn scripts(candidate: &Candidate, function: &str) -> Scripts {
    let spellings: [fn(&str) -> String; 2] = [str::to_owned, str::to_uppercase];
    let arguments =
        ["'{}'", "list('{}')", "'{}', mots", "list('{}'), mots", "mots, '{}'", "mots, list('{}')"];
    let ways =
        spellings.into_iter().flat_map(|spell| arguments.map(|arguments| (spell, arguments)));
    let scripts = |(spell, arguments): (fn(&str) -> String, &str)| {
        Vec::from_iter(DRAWS.iter().map(|draw @ (letters, right, _)| {
            let quoted =
                words(&[*draw]).into_iter().map(|word| Datum::Str(spell(word)).to_string());
            let dictionary = arguments
                .contains("mots")
                .then(|| Step::statement(format!("mots = {}", list(quoted))));
            let code = format!("{function}({})", arguments.replace("{}", &spell(letters)));
            let expect = Expect::SomeOf(right.iter().map(|word| word.to_uppercase()).collect());
            Vec::from_iter(dictionary.into_iter().chain([Step { code, expect }]))
        }))
    };
    let score = |scripts: &Vec<Vec<Step>>| {
        let faults = Vec::from_iter(scripts.iter().filter_map(|it| candidate.attempt(it.clone())));
        let halts = faults.iter().filter_map(|found| found.fault.halt());
        (faults.len(), halts.map(|halt| 1 + usize::from(halt.has_wrong_arguments())).sum::<usize>())
    };
    Scripts {
        scripts: ways.map(scripts).min_by_key(score).unwrap_or_default(),
        ..Scripts::default()
    }
}
