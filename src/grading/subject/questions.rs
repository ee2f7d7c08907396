//! The questions of a subject and their points, read from its headings.

use crate::shell::without_accents;

const OPENINGS: [&str; 7] = ["question", "exercice", "exo", "partie", "probleme", "q", "ex"];
const UNITS: [&str; 4] = ["point", "points", "pt", "pts"];

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// Without its points. It is empty for what comes before any heading.
    pub title: String,
    /// As announced.
    pub points: Option<f64>,
    /// The question that it is a part of.
    pub parent: Option<usize>,
    rank: Rank,
}

/// How high a heading stands: by its marks where both have some, or else by its first word.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Rank {
    level: Option<u8>,
    is_exercise: bool,
}

impl Rank {
    fn is_above(self, other: Self) -> bool {
        match (self.level, other.level) {
            (Some(own), Some(other)) if own != other => own < other,
            _ => self.is_exercise && !other.is_exercise,
        }
    }
}

/// The questions met so far. The first stands for the subject's preamble.
pub struct Questions {
    pub all: Vec<Question>,
    pub current: usize,
}

impl Questions {
    pub fn new() -> Self {
        let rank = Rank { level: None, is_exercise: false };
        let preamble = Question { title: String::new(), points: None, parent: None, rank };
        Self { all: vec![preamble], current: 0 }
    }

    /// Opens a question, unless the heading is one such as « Exemples ».
    pub fn meet(&mut self, heading: &str, level: Option<u8>) {
        let heading = heading.trim_matches(['#', '*', '_', '=', '-', ' ']).replace(['*', '`'], "");
        let (title, points) = split_points(&heading);
        let plain = without_accents(&title).to_lowercase();
        let opening = plain.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let number = plain[opening.len()..].trim_start_matches([' ', '.', 'n', '°', '\u{a0}']);
        let is_numbered = number.starts_with(|c: char| c.is_ascii_digit())
            || opening.len() > 2 && number.split([' ', ':', '.']).next().is_some_and(is_numeral);
        if points.is_none() && !(OPENINGS.contains(&opening) && is_numbered) {
            return;
        }
        let rank = Rank { level, is_exercise: OPENINGS[1..5].contains(&opening) };
        let mut lineage = std::iter::successors(Some(self.current), |&it| self.all[it].parent);
        let parent = lineage.find(|&index| index > 0 && self.all[index].rank.is_above(rank));
        self.all.push(Question { title, points, parent, rank });
        self.current = self.all.len() - 1;
    }
}

/// `A` or `IV`, in lower case.
fn is_numeral(word: &str) -> bool {
    word.len() == 1 || !word.is_empty() && word.chars().all(|c| "ivx".contains(c))
}

/// « Question 1 (2,5 points) : le tri » gives « Question 1 » and 2.5.
fn split_points(heading: &str) -> (String, Option<f64>) {
    let is_numeric = |c: char| c.is_ascii_digit() || matches!(c, ',' | '.');
    let starts = heading.char_indices().filter(|&(at, c)| {
        c.is_ascii_digit() && !heading[..at].ends_with(|c: char| is_numeric(c) || c.is_alphabetic())
    });
    let found = starts.rev().find_map(|(at, _)| {
        let (before, rest) = heading.split_at(at);
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c)).unwrap_or(rest.len()));
        let after = after.trim_start();
        let unit = after.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let rest = after[unit.len()..].trim_matches([' ', '.']);
        // « Distance entre 2 points » announces none.
        let is_apart = before.trim_end().ends_with(['(', '[', '-', '–', '—', ':', ',', '/'])
            || before
                .trim_end()
                .strip_suffix("sur")
                .is_some_and(|it| it.ends_with([' ', '(', '[']))
            || rest.is_empty() && before.trim_end().ends_with(|c: char| is_numeric(c) || c == ')');
        let is_out_of = unit.is_empty()
            && (before.ends_with(" /") || before.ends_with("(/"))
            && matches!(rest, "" | ")");
        let points = number.replace(',', ".").parse::<f64>().ok().filter(|it| it.is_finite())?;
        let has_unit = UNITS.contains(&&*unit.to_lowercase());
        (has_unit && is_apart || is_out_of).then_some((before, points))
    });
    let title = found.map_or(heading, |(before, _)| before.trim_end().trim_end_matches("sur"));
    let title = title.trim_end_matches([' ', '(', '[', '-', '–', '—', ':', ',', '/', '\u{a0}']);
    (title.to_owned(), found.map(|(_, points)| points))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_read_however_they_are_announced() {
        for heading in [
            "Question 1 (2,5 points)",
            "Question 1 [2.5 pts] : le tri",
            "Question 1 – 2,5 Points",
            "Question 1 (sur 2,5pt)",
            "Question 1 2,5 points",
            "Question 1 /2,5",
        ] {
            assert_eq!(split_points(heading), ("Question 1".to_owned(), Some(2.5)), "{heading}");
        }
        for heading in ["Distance entre 2 points", "Question 1/2", "Exercice 3 : les points"] {
            assert_eq!(split_points(heading).1, None, "{heading}");
        }
    }

    #[test]
    fn a_question_belongs_to_the_exercise_above_it() {
        let mut questions = Questions::new();
        for heading in
            ["Exercice 1", "Question 1", "Exemples", "Q2", "Partie B", "Questions libres"]
        {
            questions.meet(heading, None);
        }
        let parents = Vec::from_iter(questions.all.iter().map(|question| question.parent));
        assert_eq!(parents, [None, None, Some(1), Some(1), None]);
    }
}
