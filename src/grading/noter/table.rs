//! The marks as the teacher reads them: a line for each copy, then what the class missed.

use std::fmt;

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::marks::Marks;
use crate::grading::wording::{clipped, decimal, place, quoted};
use crate::source::count;

/// How many missed tests are listed even if most of the class passed them.
const AT_LEAST: usize = 3;
/// The CSV file has the remarks in full.
const REMARK_COLUMNS: usize = 80;

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.has_tests() {
            self.write_rows(f)?;
            self.write_missed(f)?;
        } else {
            writeln!(f, "Rien à noter : aucun exemple ni assert du sujet ne dépend des copies.")?;
        }
        let notes = self.teachers_notes();
        notes.iter().enumerate().try_for_each(|(index, note)| {
            writeln!(f, "{}{note}", if index == 0 { "\n" } else { "" })
        })
    }
}

impl Marks {
    fn write_rows(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.name.width()).fold("copie".len(), usize::max);
        writeln!(f, "{}", format!("{:width$}  réussis   note  remarque", "copie").bold())?;
        for row in &self.rows {
            let (score, remark) = match row.marked() {
                Some(marked) => {
                    let passed = format!("{}/{}", self.passed(marked), self.scale.test_count());
                    let score = format!("{passed:>7}  {:>5}", decimal(self.out_of_20(marked)));
                    let is_perfect = marked.mistakes.is_empty() && marked.refutations.is_empty();
                    (
                        if is_perfect { score.green() } else { score.normal() },
                        clipped(&self.remark(row), REMARK_COLUMNS),
                    )
                }
                None => (format!("{:>7}  {:>5}", "–", "–").yellow(), self.remark(row)),
            };
            let padding = " ".repeat(width - row.name.width());
            writeln!(f, "{}", format!("{}{padding}  {score}  {remark}", row.name).trim_end())?;
        }
        writeln!(f, "\n{}", self.summary())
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

    fn write_missed(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut missed, copies) = (self.most_missed(), self.marked().count());
        let by_most = missed.iter().filter(|&&(misses, _)| 2 * misses > copies).count();
        missed.truncate(if by_most > 0 { by_most } else { AT_LEAST });
        if !missed.is_empty() {
            writeln!(f, "\n{}", "Exemples les plus manqués".bold())?;
        }
        missed.iter().try_for_each(|(misses, test)| {
            let code = clipped(&quoted(&test.statement.code), REMARK_COLUMNS);
            writeln!(f, "{misses:>4} sur {copies}  {} : {code}", place(test.place))
        })
    }
}
