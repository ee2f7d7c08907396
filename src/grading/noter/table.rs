//! The marks as the teacher reads them: a line for each copy, then what the class missed.

use std::fmt;

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::marks::Marks;
use crate::draw::fit;
use crate::grading::wording::{decimal, quoted};
use crate::source::{count, fit_to_width};

/// How many missed tests are listed even if most of the class passed them.
const AT_LEAST: usize = 3;
const AT_MOST: usize = 10;
/// The CSV file has the remarks in full.
const REMARK_COLUMNS: usize = 80;

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.report(None))
    }
}

impl Marks {
    /// `columns` is the width of the terminal, if there is one.
    pub fn report(&self, columns: Option<usize>) -> String {
        let mut report = if self.has_tests() {
            format!("{}\n{}\n{}", self.table(columns), self.summary(), self.missed())
        } else {
            "Rien à noter : aucun exemple ni assert du sujet ne dépend des copies.\n".to_owned()
        };
        let notes = self.teachers_notes();
        if !notes.is_empty() {
            report += &format!("\n{}\n", notes.join("\n"));
        }
        fit_to_width(&report, columns)
    }

    fn table(&self, columns: Option<usize>) -> String {
        const HEADER: &str = "  réussis   note  ";
        let width = self.rows.iter().map(|row| row.name.width()).fold("copie".len(), usize::max);
        let room = columns.map(|columns| columns.saturating_sub(width + HEADER.width()));
        let room = room.map_or(REMARK_COLUMNS, |room| room.max(REMARK_COLUMNS / 2));
        let rows = self.rows.iter().map(|row| {
            let (score, remark) = match row.marked() {
                Some(marked) => {
                    let passed = format!("{}/{}", self.passed(marked), self.scale.test_count());
                    let score = format!("{passed:>7}  {:>5}", decimal(self.out_of_20(marked)));
                    let is_perfect = marked.mistakes.is_empty() && marked.refutations.is_empty();
                    (
                        if is_perfect { score.green() } else { score.normal() },
                        fit(&self.remark(row), room),
                    )
                }
                None => (format!("{:>7}  {:>5}", "–", "–").yellow(), self.remark(row)),
            };
            let padding = " ".repeat(width - row.name.width());
            format!("{}{padding}  {score}  {remark}", row.name).trim_end().to_owned() + "\n"
        });
        format!(
            "{}\n{}",
            format!("{:width$}{HEADER}remarque", "copie").bold(),
            String::from_iter(rows)
        )
    }

    /// How many copies there are, and their mean.
    pub(super) fn summary(&self) -> String {
        let marked = self.marked().count();
        let mean = self.mean().map(|mean| {
            format!("{}, moyenne : {} sur 20.", count(marked, "copie", "copies"), decimal(mean))
        });
        let left = (marked < self.rows.len()).then(|| {
            format!(
                "{} à noter à la main, hors moyenne.",
                count(self.rows.len() - marked, "copie", "copies")
            )
        });
        Vec::from_iter(mean.into_iter().chain(left)).join(" ")
    }

    fn missed(&self) -> String {
        let (mut missed, copies) = (self.most_missed(), self.marked().count());
        let by_most = missed.iter().filter(|&&(misses, _)| 2 * misses > copies).count();
        missed.truncate(if by_most > 0 { by_most.min(AT_MOST) } else { AT_LEAST });
        let lines = String::from_iter(missed.iter().map(|(misses, test)| {
            let code = fit(&quoted(&test.statement.code), REMARK_COLUMNS);
            format!("{misses:>4} sur {copies}  {} : {code}\n", test.place)
        }));
        if lines.is_empty() {
            lines
        } else {
            format!("\n{}\n{lines}", "Exemples les plus manqués".bold())
        }
    }
}
