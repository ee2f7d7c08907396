//! Decides whose each file is, from the names that portals and people give to files and folders.

use std::collections::BTreeSet;

use super::{Nature, Work};
use crate::grading::files::{Bundle, file_name};
use crate::grading::statement::{NameSet, words};
use crate::grading::wording::quoted;
use crate::shell::outline::Role;
use crate::shell::without_accents;

/// What Moodle puts after a pupil's name and number.
const MOODLE: &str = "_assignsubmission_";
/// The module that the handout has every pupil download beside their work.
const HANDOUT_MODULE: &str = "TAD_Piles";
/// What a file is called after when it is not called after its author.
const EXERCISES: [&str; 6] = ["exercice", "question", "partie", "exo", "ex", "q"];
const NOT_COPIES: [&str; 5] = ["consignes", "enonce", "lisezmoi", "readme", "sujet"];

#[derive(Default)]
pub struct Roster {
    pub pupils: Vec<Pupil>,
    /// The data and the modules that lie among the copies, for all to read.
    pub loose: Bundle,
}

pub struct Pupil {
    /// What tells this copy from the others, safe to print.
    pub name: String,
    /// Their paths start in the pupil's own folder.
    pub works: Vec<Work>,
}

struct Sorter<'a> {
    wanted: &'a NameSet,
    /// The subject and the model.
    teachers_text: &'a str,
    roster: Roster,
}

/// The files whose paths start with one name.
struct Entry {
    name: String,
    is_folder: bool,
    works: Vec<Work>,
}

impl Roster {
    pub fn of(works: Vec<Work>, wanted: &NameSet, teachers_text: &str) -> Self {
        let mut sorter = Sorter { wanted, teachers_text, roster: Self::default() };
        let mut level = entries(works);
        // Neither the archive nor the folder inside it is a pupil.
        while let [Entry { name, is_folder: true, works }] = &level[..]
            && moodle(name).is_none()
            && !works.iter().all(|it| {
                without_exercise(&plain_stem(&it.path)).as_deref() == Some("")
                    && !it.path.contains('/')
            })
        {
            level = entries(level.remove(0).works);
        }
        sorter.sort("", level);
        let Sorter { mut roster, .. } = sorter;
        // Moodle's number is shown only for namesakes.
        let plain = |name: &str| name.split('\0').next().unwrap_or_default().to_owned();
        let names = Vec::from_iter(roster.pupils.iter().map(|pupil| plain(&pupil.name)));
        for (pupil, name) in roster.pupils.iter_mut().zip(&names) {
            let is_unique = names.iter().filter(|other| *other == name).count() == 1;
            pupil.name =
                quoted(&if is_unique { name.clone() } else { pupil.name.replace('\0', " ") });
        }
        roster
    }
}

fn entries(works: Vec<Work>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for mut work in works.into_iter().filter(|work| !work.path.is_empty()) {
        let (name, rest) = match (work.path.split_once('/'), &work.nature) {
            (Some((name, rest)), _) => (name.to_owned(), Some(rest.to_owned())),
            (None, Nature::Folder) => (work.path.clone(), Some(String::new())),
            (None, _) => (work.path.clone(), None),
        };
        let is_folder = rest.is_some();
        work.path = rest.unwrap_or(work.path);
        match entries.iter_mut().rfind(|entry| is_folder && entry.is_folder && entry.name == name) {
            Some(entry) => entry.works.push(work),
            None => entries.push(Entry { name, is_folder, works: vec![work] }),
        }
    }
    entries
}

/// The pupil, the number, and what follows them in a name that Moodle has made.
fn moodle(name: &str) -> Option<(&str, &str, &str)> {
    let (before, after) = name.split_once(MOODLE)?;
    let (pupil, number) = before.rsplit_once('_')?;
    Some((pupil, number, after.split_once('_').map_or("", |(_, rest)| rest)))
}

impl Sorter<'_> {
    /// `level` holds the work of several pupils.
    fn sort(&mut self, prefix: &str, level: Vec<Entry>) {
        let shared = Vec::from_iter(level.iter().map(|entry| self.is_shared(entry, &level)));
        let authors =
            Vec::from_iter(level.iter().map(|it| author(&it.name).filter(|_| !it.is_folder)));
        for (index, Entry { name, is_folder, mut works }) in level.into_iter().enumerate() {
            let author = authors[index]
                .as_ref()
                .filter(|&own| authors.iter().flatten().filter(|it| *it == own).count() > 1);
            if let Some((pupil, number, rest)) = moodle(&name) {
                works
                    .iter_mut()
                    .filter(|_| !is_folder && !rest.is_empty())
                    .for_each(|it| it.path = rest.to_owned());
                self.add(format!("{prefix}{pupil}\0{number}"), works);
            } else if is_folder && self.holds_several(&works) {
                self.sort(&format!("{prefix}{name}/"), entries(works));
            } else if shared[index] {
                self.roster
                    .loose
                    .extend(works.into_iter().filter_map(|it| Some((it.path, it.bytes?))));
            } else if is_folder
                || !NOT_COPIES.contains(&&*plain_stem(&name))
                || self.answers(&works).is_some()
            {
                self.add(format!("{prefix}{}", author.unwrap_or(&name)), works);
            }
        }
    }

    fn add(&mut self, name: String, works: Vec<Work>) {
        let works = works.into_iter().filter(|work| !matches!(work.nature, Nature::Folder));
        match self.roster.pupils.iter_mut().find(|pupil| pupil.name == name) {
            Some(pupil) => pupil.works.extend(works),
            None => self.roster.pupils.push(Pupil { name, works: works.collect() }),
        }
    }

    /// The wanted names that these files define, unless there is none.
    fn answers<'w>(&self, works: impl IntoIterator<Item = &'w Work>) -> Option<BTreeSet<&'w str>> {
        let defined =
            works.into_iter().filter_map(Work::script).flat_map(|script| script.defined());
        Some(BTreeSet::from_iter(defined.filter(|&name| self.wanted.contains(name))))
            .filter(|it| !it.is_empty())
    }

    /// Whether a file among the copies is for all of them. No copy decides that by itself: it takes
    /// the teacher's word, or most of the class.
    fn is_shared(&self, entry: &Entry, level: &[Entry]) -> bool {
        let ([work], false) = (&entry.works[..], entry.is_folder) else { return false };
        let module = entry.name.strip_suffix(".py").unwrap_or(&entry.name);
        let imports = |code: &str| {
            let mut lines = code.lines().map(|line| Vec::from_iter(words(line).take(2)));
            lines.any(|line| matches!(line[..], ["import" | "from", name] if name == module))
        };
        let importers = level.iter().filter(|other| {
            let mut statements =
                other.works.iter().filter_map(Work::script).flat_map(|it| &it.statements);
            statements.any(|it| it.role == Role::Import && imports(&it.code))
        });
        let is_named = self.teachers_text.contains(&entry.name) && entry.name.len() > "a.py".len();
        match work.nature {
            Nature::Data => true,
            Nature::Code(_) => {
                self.answers([work]).is_none_or(|_| module == HANDOUT_MODULE)
                    && (module == HANDOUT_MODULE
                        || is_named
                        || imports(self.teachers_text)
                        || importers.count() >= (level.len() / 2).max(2))
            }
            _ => is_named && work.bytes.is_some(),
        }
    }

    /// Whether a folder is a class rather than a pupil: two things in it answer the same questions,
    /// and their names are not those of two exercises or two versions.
    fn holds_several(&self, works: &[Work]) -> bool {
        let head = |work: &'_ Work| work.path.split('/').next().unwrap_or_default().to_owned();
        let answers =
            works.iter().filter_map(|work| Some((plain_stem(&head(work)), self.answers([work])?)));
        let answers = Vec::from_iter(answers);
        let are_rivals = |(a, first): &(String, BTreeSet<_>),
                          (b, second): &(String, BTreeSet<_>)| {
            !first.is_disjoint(second)
                && !a.starts_with(b)
                && !b.starts_with(a)
                && without_exercise(a).zip(without_exercise(b)).is_none_or(|(a, b)| a != b)
                && (first == second || answers.len() > 2)
        };
        works.iter().any(|work| work.path.contains(MOODLE))
            || answers.iter().any(|a| answers.iter().any(|b| are_rivals(a, b)))
    }
}

fn plain_stem(name: &str) -> String {
    without_accents(file_name(name).split('.').next().unwrap_or_default()).to_lowercase()
}

/// `DUPONT_Ada` in `DUPONT_Ada_exo2.py`.
fn author(name: &str) -> Option<String> {
    without_exercise(name.split('.').next()?).filter(|author| author.contains(char::is_alphabetic))
}

/// A name without the number of an exercise, if it has one.
fn without_exercise(stem: &str) -> Option<String> {
    const SEPARATORS: [char; 3] = ['_', '-', ' '];
    let lower = stem.to_ascii_lowercase();
    EXERCISES.iter().find_map(|word| {
        lower.match_indices(word).find_map(|(start, _)| {
            let number = stem[start + word.len()..].trim_start_matches(SEPARATORS);
            let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
            let before = &stem[..start];
            (after.len() < number.len() && !before.ends_with(char::is_alphabetic)).then(|| {
                format!("{}{after}", before.trim_end_matches(SEPARATORS))
                    .trim_matches(SEPARATORS)
                    .to_owned()
            })
        })
    })
}
