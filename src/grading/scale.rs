//! What each test is worth.

use super::subject::{Question, Subject};

/// What a question gets when others announce their points and it does not.
const DEFAULT_POINTS: f64 = 1.0;

/// A question that has tests.
pub struct Column {
    /// With that of its exercise. It is empty if the subject has no question at all.
    pub title: String,
    pub points: f64,
    /// The indices of its tests among the subject's items.
    pub tests: Vec<usize>,
}

pub struct Scale {
    pub columns: Vec<Column>,
    /// The questions that announce points and have no test.
    pub untested: Vec<String>,
    /// Those that have tests and announce no points, though others do.
    pub unpriced: Vec<String>,
}

impl Scale {
    pub fn of(subject: &Subject) -> Self {
        let questions = &subject.questions[..];
        let lineage =
            |index| std::iter::successors(Some(index), |&it: &usize| questions[it].parent);
        let tests = |question: usize| {
            Vec::from_iter(
                subject.tests().filter(|(_, it)| it.question == question).map(|(index, _)| index),
            )
        };
        let tested = Vec::from_iter((0..questions.len()).filter(|&it| !tests(it).is_empty()));
        // The nearest heading that announces points pays for a question.
        let payer = |index: usize| lineage(index).find(|&it| questions[it].points.is_some());
        let is_part_of =
            |part: usize, whole: usize| questions[part].parent.and_then(payer) == Some(whole);
        let left_to = |whole: usize| {
            let parts = (0..questions.len()).filter(|&part| is_part_of(part, whole));
            let spent: f64 = parts.filter_map(|part| questions[part].points).sum();
            (questions[whole].points.unwrap_or_default() - spent).max(0.0)
        };
        let paid_by = |whole| tested.iter().filter(move |&&it| payer(it) == Some(whole));
        let has_points =
            tested.iter().any(|&it| payer(it).is_some_and(|payer| left_to(payer) > 0.0));
        let title = |index: usize| match &questions[index] {
            Question { parent: Some(parent), title, .. } => {
                format!("{}, {title}", questions[*parent].title)
            }
            _ if index == 0 && tested.len() > 1 => "Début du sujet".to_owned(),
            Question { title, .. } if index > 0 && title.is_empty() => format!("Question {index}"),
            Question { title, .. } => title.clone(),
        };
        let column = |&index: &usize| {
            let count = |index| tests(index).len() as f64;
            let points = match payer(index) {
                _ if !has_points => count(index),
                Some(payer) => {
                    left_to(payer) * count(index) / paid_by(payer).map(|&it| count(it)).sum::<f64>()
                }
                None => DEFAULT_POINTS,
            };
            Column { title: title(index), points, tests: tests(index) }
        };
        let untested =
            (0..questions.len()).filter(|&it| left_to(it) > 0.0 && paid_by(it).count() == 0);
        let unpriced = tested.iter().filter(|&&it| has_points && payer(it).is_none());
        Self {
            columns: tested.iter().map(column).collect(),
            untested: untested.map(title).collect(),
            unpriced: unpriced.map(|&index| title(index)).collect(),
        }
    }

    pub fn total(&self) -> f64 {
        self.columns.iter().map(|column| column.points).sum()
    }

    pub fn test_count(&self) -> usize {
        self.columns.iter().map(|column| column.tests.len()).sum()
    }

    /// Those that are worth a column of their own in a report.
    pub fn titled(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter(|(_, column)| !column.title.is_empty())
    }
}
