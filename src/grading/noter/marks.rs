//! The result of marking a class, as data. Tables, sheets and the page only display it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::mistake::{Kind, Mistake};
use crate::grading::program::Program;
use crate::grading::scale::Scale;
use crate::grading::step::Step;
use crate::grading::subject::{Item, Subject};
use crate::grading::wording::{enumeration, quoted};

pub struct Marks {
    /// The name of the subject's file.
    pub(super) title: String,
    pub(super) subject: Subject,
    pub(super) scale: Scale,
    pub(super) rows: Vec<Row>,
    /// What the teacher should know before trusting the marks.
    pub(super) notes: Vec<String>,
    /// The groups of rows whose code is alike.
    pub(super) lookalikes: Vec<Vec<usize>>,
    pub(super) generated_tests: Option<String>,
}

pub struct Row {
    pub name: String,
    pub program: Program,
    /// The files that could not be judged, each with the reason.
    pub unjudged: Vec<String>,
    pub grade: Grade,
}

pub enum Grade {
    Marked(Box<Marked>),
    /// It is left to the teacher, for this reason.
    Unmarked(String),
}

pub struct Marked {
    /// For each column of the scale.
    pub points: Vec<f64>,
    /// By the index of the failed test.
    pub mistakes: BTreeMap<usize, Mistake>,
    pub refutations: Vec<Counterexample>,
    /// Differences with the model that cost nothing.
    pub doubts: Vec<Counterexample>,
    pub prints_too_much: bool,
    /// A withheld name that the copy went without.
    pub missed: Option<&'static str>,
}

/// Where a function or a class differs from the model's.
pub struct Counterexample {
    pub name: String,
    pub steps: Vec<Step>,
    pub mistake: Mistake,
}

impl Counterexample {
    /// On one line.
    pub fn summary(&self) -> String {
        let code = Vec::from_iter(self.steps.iter().map(|step| step.code.as_str())).join("; ");
        format!("{} : {}", quoted(&code), self.mistake.text)
    }
}

impl Row {
    pub fn marked(&self) -> Option<&Marked> {
        if let Grade::Marked(marked) = &self.grade { Some(marked) } else { None }
    }
}

impl Marks {
    pub fn has_tests(&self) -> bool {
        self.scale.test_count() > 0
    }

    pub fn has_marks(&self) -> bool {
        self.marked().next().is_some()
    }

    /// The model's trials, as a page that can serve as a subject.
    pub fn generated_tests(&self) -> Option<&str> {
        self.generated_tests.as_deref()
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = &Marked> {
        self.rows.iter().filter_map(Row::marked)
    }

    pub(super) fn out_of_20(&self, marked: &Marked) -> f64 {
        20.0 * marked.points.iter().sum::<f64>() / self.scale.total()
    }

    pub(super) fn passed(&self, marked: &Marked) -> usize {
        self.scale.test_count() - marked.mistakes.len()
    }

    /// That of the copies that have a mark.
    pub(super) fn mean(&self) -> Option<f64> {
        let sum: f64 = self.marked().map(|marked| self.out_of_20(marked)).sum();
        self.has_marks().then(|| sum / self.marked().count() as f64)
    }

    /// What concerns the whole of a copy, and costs it nothing by itself.
    pub(super) fn warnings(&self, row: &Row) -> Vec<String> {
        let program = &row.program;
        let mut flaws = program.flaws().filter(|(_, flaw, _)| !flaw.is_unsupported());
        let flaw = flaws.find(|(.., statement)| !self.subject.is_untouched(statement));
        let refusal = flaw.map(|(spot, flaw, _)| {
            let is_cell = program.script(&spot.file).is_some_and(|script| script.is_notebook());
            let whole = if is_cell { "toute la cellule" } else { "tout le fichier" };
            format!(
                "{} : {flaw} (Python refuserait {whole} ; le reste est noté)",
                program.place(&spot)
            )
        });
        let rivals = self.subject.wanted.iter().filter_map(|name| {
            let files = program.scripts.iter().filter(|it| it.defined().any(|it| it == name));
            let kept = program.spot_of(name).filter(|_| files.count() > 1)?;
            Some(format!("{name} est dans plusieurs fichiers : {} est retenu", quoted(&kept.file)))
        });
        let unjudged = row.unjudged.iter().map(|file| format!("non lu : {file}"));
        refusal.into_iter().chain(rivals.take(1)).chain(unjudged).collect()
    }

    /// The one line that explains a mark.
    pub(super) fn remark(&self, row: &Row) -> String {
        let marked = match &row.grade {
            Grade::Marked(marked) => marked,
            Grade::Unmarked(reason) => return format!("à noter à la main : {reason}"),
        };
        let mut remarks = self.warnings(row);
        remarks.extend(marked.mistakes.iter().next().map(|(&index, mistake)| {
            let Item { place, statement, .. } = &self.subject.items[index];
            format!("{place}, {} : {}", quoted(&statement.code), mistake.text)
        }));
        remarks.extend(
            marked.refutations.iter().map(|it| format!("face au modèle, {}", it.summary())),
        );
        remarks.extend(
            marked.doubts.iter().map(|it| format!("à voir, sans point perdu : {}", it.summary())),
        );
        remarks.extend(
            marked.prints_too_much.then(|| "un print de trop, sans point perdu".to_owned()),
        );
        remarks.join(" — ")
    }

    /// The tests that copies fail, with how many do, the most failed first.
    pub(super) fn most_missed(&self) -> Vec<(usize, &Item)> {
        let misses = |index| self.marked().filter(|it| it.mistakes.contains_key(&index)).count();
        let mut missed =
            Vec::from_iter(self.subject.tests().map(|(index, test)| (misses(index), test)));
        missed.retain(|&(misses, _)| misses > 0);
        missed.sort_by_key(|&(misses, _)| Reverse(misses));
        missed
    }

    /// Each kind of mistake, with how many copies make it, the commonest first.
    pub(super) fn commonest(&self) -> Vec<(usize, &Kind)> {
        let mut counts: BTreeMap<&Kind, usize> = BTreeMap::new();
        for marked in self.marked() {
            let all =
                marked.mistakes.values().chain(marked.refutations.iter().map(|it| &it.mistake));
            for kind in BTreeSet::from_iter(all.map(|mistake| &mistake.kind)) {
                *counts.entry(kind).or_default() += 1;
            }
        }
        let mut kinds = Vec::from_iter(counts.into_iter().map(|(kind, count)| (count, kind)));
        kinds.sort_by_key(|&(count, _)| Reverse(count));
        kinds
    }

    /// All that is for the teacher's eyes only.
    pub(super) fn teachers_notes(&self) -> Vec<String> {
        let missed = BTreeSet::from_iter(self.marked().filter_map(|marked| marked.missed));
        let missed = (!missed.is_empty()).then(|| {
            format!("À définir par les copies, sauf avec --fournir : {}.", enumeration(missed))
        });
        let alike = self.lookalikes.iter().map(|group| {
            let names = enumeration(group.iter().map(|&row| &self.rows[row].name));
            format!("Copies qui se ressemblent, sans effet sur leur note : {names}.")
        });
        let is_widely_refuted = |name: &&String| {
            let refuted =
                self.marked().filter(|it| it.refutations.iter().any(|it| it.name == **name));
            2 * refuted.count() > self.marked().count().max(2)
        };
        let suspect = self.subject.wanted.iter().filter(is_widely_refuted).map(|name| {
            format!("Le modèle prend en défaut la plupart des copies sur {name} : vérifiez qu'il a raison.")
        });
        self.notes.iter().cloned().chain(suspect).chain(missed).chain(alike).collect()
    }

    /// For the page.
    pub fn to_json(&self) -> Value {
        let questions =
            self.scale.titled().map(|(_, it)| json!({"title": it.title, "points": it.points}));
        let copies = self.rows.iter().zip(self.sheet_names()).map(|(row, sheet)| {
            let marked = row.marked();
            let points = self.scale.titled().map(|(index, _)| marked.map(|it| it.points[index]));
            json!({
                "name": row.name,
                "passed": marked.map_or(0, |it| self.passed(it)),
                "total": self.scale.test_count(),
                "mark": marked.map(|it| self.out_of_20(it)),
                "points": Vec::from_iter(points),
                "remark": self.remark(row),
                "sheet": sheet,
            })
        });
        json!({
            "questions": Vec::from_iter(questions),
            "copies": Vec::from_iter(copies),
            "mean": self.mean(),
            "notes": self.teachers_notes(),
        })
    }
}
