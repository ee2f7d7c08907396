//! The marks as the teacher reads them: a line for each copy, then what the class missed.

use std::cmp::Reverse;
use std::io::{self, Write};

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use super::mark::{Mark, decimal, place};
use crate::grading::wording::{clipped, quoted};
use crate::source::count;
use crate::transcript::Finding;

/// How many missed examples are listed even if most of the class passed them.
const AT_LEAST: usize = 3;
/// The CSV file has the remarks in full.
const REMARK_COLUMNS: usize = 80;

/// `counted` are the subject's examples, in the order of each mark's results.
pub fn print(out: &mut impl Write, marks: &[Mark], counted: &[&Finding]) -> io::Result<()> {
    let width = marks.iter().map(|mark| mark.name.width()).fold("copie".len(), usize::max);
    writeln!(out, "{}", format!("{:width$}  réussis   note  premier échec", "copie").bold())?;
    for mark in marks {
        let padding = " ".repeat(width - mark.name.width());
        let score =
            format!("{:>7}  {:>5}", format!("{}/{}", mark.passed(), mark.total()), mark.note());
        let score = if mark.passed() == mark.total() { score.green() } else { score.normal() };
        writeln!(
            out,
            "{}",
            format!("{}{padding}  {score}  {}", mark.name, clipped(&mark.remark, REMARK_COLUMNS))
                .trim_end()
        )?;
    }
    let mean = marks.iter().map(Mark::out_of_20).sum::<f64>() / marks.len() as f64;
    let copies = count(marks.len(), "copie", "copies");
    writeln!(out, "\n{copies}, moyenne : {} sur 20.", decimal(mean))?;
    print_missed(out, marks, counted)
}

fn print_missed(out: &mut impl Write, marks: &[Mark], counted: &[&Finding]) -> io::Result<()> {
    let misses = |index: usize| marks.iter().filter(|mark| !mark.results[index]).count();
    let mut missed: Vec<_> = (0..counted.len()).map(misses).zip(counted).collect();
    missed.retain(|&(misses, _)| misses > 0);
    missed.sort_by_key(|&(misses, _)| Reverse(misses));
    let by_most = missed.iter().filter(|&&(misses, _)| 2 * misses > marks.len()).count();
    missed.truncate(if by_most > 0 { by_most } else { AT_LEAST });
    if !missed.is_empty() {
        writeln!(out, "\n{}", "Exemples les plus manqués".bold())?;
    }
    missed.iter().try_for_each(|(misses, example)| {
        writeln!(
            out,
            "{misses:>4} sur {}  {} : {}",
            marks.len(),
            place(example),
            clipped(&quoted(&example.code), REMARK_COLUMNS)
        )
    })
}
