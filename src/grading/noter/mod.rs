//! `pupitre noter`: runs a subject against each copy of a class, and gives marks.
//!
//! [`mark`] goes from files to data, and writes nothing, so that the terminal and the page give the
//! same results.

mod class;
mod likeness;
mod marker;
mod marks;
mod mistake;
mod notes;
mod sheets;
mod spreadsheet;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use class::{Nature, Pupil, Roster, Work};
use marker::Marker;
pub use marks::Marks;
use marks::{Grade, Row};

use super::files::{Annexes, Bundle};
use super::model::{Comparison, Unknown};
use super::program::Script;
use super::room::{Room, Setting, Submission, read_script};
use super::scale::Scale;
use super::statement::NameSet;
use super::wording::quoted;
use super::{Refusal, generated};
use crate::transcript::{Checker, Document};

pub struct Exam {
    pub subject: PathBuf,
    /// Files, folders and archives.
    pub copies: Vec<PathBuf>,
    /// The teacher's own answer.
    pub model: Option<PathBuf>,
    /// The built-in names of `--fournir`.
    pub granted: Vec<String>,
    /// That of the model's trials.
    pub seed: u64,
    /// With its limits, and the platform that holds the files.
    pub checker: Checker,
}

pub fn mark(exam: &Exam) -> Result<Marks, Refusal> {
    let Exam { checker, granted, .. } = exam;
    let platform = &checker.edition.platform;
    let document = Document::read_from(&**platform, &exam.subject)
        .map_err(|error| Refusal::of_file(&exam.subject, error))?;
    let model = exam.model.as_ref().map(|path| read_script(checker, path)).transpose()?;
    let teachers =
        Vec::from_iter([&exam.subject].into_iter().chain(&exam.model).map(PathBuf::as_path));
    let works = class::read(&**platform, &exam.copies, &teachers)?;

    let mut annexes = annexes(exam, &teachers);
    let copies = Vec::from_iter(works.iter().filter_map(Work::script));
    let scripts = || copies.iter().copied().chain(&model);

    let setting = Setting {
        checker,
        annexes: annexes.clone(),
        model: model.as_ref(),
        copies: copies.clone(),
    };
    let subject = setting.read(&document, granted)?;

    let owed =
        NameSet::from_iter(subject.wanted.iter().filter(|it| !granted.contains(it)).cloned());
    let answers = scripts().filter(|script| script.defined().any(|name| owed.contains(name)));
    let neighbours =
        answers.filter_map(|it| it.name.split('.').next().map(str::to_owned)).collect();
    let teachers_text = format!("{}\n{}", subject.text, model.as_ref().map_or("", |it| &it.text));
    let Roster { pupils, loose } = Roster::of(works, &owed, &teachers_text);
    if pupils.is_empty() {
        return Err(Refusal("aucune copie : il faut des fichiers .py ou .ipynb".into()));
    }
    annexes.loose = loose;
    let mut room = Room::new(subject, checker, granted, annexes)?;

    let model = model.map(|script| room.submission(vec![script], Bundle::new()));
    model
        .iter()
        .zip(&exam.model)
        .try_for_each(|(model, path)| model.check_as_model(&room, path))?;
    let rivals = model.as_ref().map_or_else(BTreeMap::new, |model| room.consult(model));
    let comparison = model
        .as_ref()
        .map(|model| Comparison::new(room.answer(model, &room.lenient), exam.seed, Unknown::Skip));
    let scale = Scale::of(&room.subject);
    let marker = Marker {
        room: &room,
        scale: &scale,
        model: model.as_ref().zip(comparison.as_ref()),
        rivals: &rivals,
        neighbours: &neighbours,
    };
    let rows = if scale.test_count() == 0 { Vec::new() } else { rows(&marker, pupils) };
    Ok(Marks {
        title: quoted(&exam.subject.file_name().unwrap_or_default().to_string_lossy()),
        notes: notes::of(&marker, &document),
        lookalikes: likeness::lookalikes(
            &Vec::from_iter(rows.iter().map(|it| &it.program)),
            &room.subject,
        ),
        generated_tests: comparison.map(|comparison| generated::page(&room.subject, &comparison)),
        subject: room.subject,
        scale,
        rows,
    })
}

/// The files beside the subject, less the teacher's own and the copies.
fn annexes(exam: &Exam, teachers: &[&Path]) -> Annexes {
    let platform = &exam.checker.edition.platform;
    let mut annexes = Annexes::beside(platform, &exam.subject);
    let folder = platform.canonical(&annexes.folder).unwrap_or_default();
    for path in exam.copies.iter().filter_map(|path| platform.canonical(path).ok()) {
        // Neighbours that were not named are there too. Of a folder that is both the subject's and
        // the copies', the roster says what is shared.
        let top = path.ancestors().find(|it| it.parent() == Some(&folder));
        annexes.hide(top.unwrap_or(&path));
    }
    teachers.iter().for_each(|path| annexes.hide(path));
    annexes
}

fn rows(marker: &Marker, pupils: Vec<Pupil>) -> Vec<Row> {
    let copies = Vec::from_iter(pupils.into_iter().map(|pupil| hand_in(marker.room, pupil)));
    let grades =
        marker.room.strict.edition.platform.map(&copies, "copies", |(_, copy, unjudged)| {
            match &unjudged[..] {
                _ if !copy.program.scripts.is_empty() => {
                    marker.mark(copy).map_or_else(Grade::Unmarked, |it| Grade::Marked(Box::new(it)))
                }
                [] => Grade::Unmarked("aucun fichier de code".to_owned()),
                files => Grade::Unmarked(files.join(", ")),
            }
        });
    let row = |((name, copy, unjudged), grade): ((_, Submission, _), _)| Row {
        name,
        program: copy.program,
        unjudged,
        grade,
    };
    copies.into_iter().zip(grades).map(row).collect()
}

/// A pupil's name, code and data, and the files that are neither.
fn hand_in(room: &Room, Pupil { name, works }: Pupil) -> (String, Submission, Vec<String>) {
    let (mut scripts, mut files, mut unjudged) = (Vec::new(), Bundle::new(), Vec::new());
    let code = String::from_iter(works.iter().filter_map(Work::script).map(|it| it.text.as_str()));
    for Work { path, bytes, nature, named } in works {
        files.extend(named.and_then(|it| room.annexes.own_files(&it)).unwrap_or_default());
        match nature {
            Nature::Code(script) => scripts.push(Script { name: path.clone(), ..script }),
            Nature::Unjudged(reason) if bytes.is_none() || !code.contains(&path) => {
                unjudged.push(format!("{} ({})", quoted(&path), quoted(&reason)));
            }
            _ => {}
        }
        let module = path.strip_suffix(".py.txt").map(|stem| format!("{stem}.py"));
        files.extend(bytes.map(|bytes| (module.unwrap_or(path), bytes)));
    }
    (name, room.submission(scripts, files), unjudged)
}
