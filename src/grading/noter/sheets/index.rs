//! The teacher's page: the whole class at a glance.

use super::{document, escape};
use crate::draw::fit;
use crate::grading::noter::marks::Marks;
use crate::grading::wording::{decimal, points};

/// The marks of one bar.
const BAR_WIDTH: usize = 2;
const BARS: usize = 20 / BAR_WIDTH;
const TALLEST_BAR_PIXELS: usize = 110;
const MAX_LISTED: usize = 8;
/// The sheet has the rest.
const REMARK_COLUMNS: usize = 150;

/// `sheets` are the names of the rows' pages.
pub fn page(marks: &Marks, sheets: &[String]) -> String {
    let title = format!("Notes : {}", escape(&marks.title));
    let mut body = format!(
        "<header><h1>{title}</h1><span class=\"soft\">pour l'enseignant</span></header>\n<p>{}</p>\n",
        marks.summary()
    );
    body += &histogram(marks);
    body.extend(
        marks
            .teachers_notes()
            .iter()
            .map(|note| format!("<p class=\"box\">{}</p>\n", escape(note))),
    );
    body += &rows(marks, sheets);
    let copies = marks.marked().count();
    let kinds =
        marks.commonest().into_iter().map(|(count, kind)| (count, escape(&kind.to_string())));
    body += &ranking("Erreurs les plus fréquentes", kinds, copies);
    let tests = marks.most_missed().into_iter().map(|(count, test)| {
        (
            count,
            format!(
                "<code>{}</code> <span class=\"soft\">({})</span>",
                escape(&test.statement.code),
                test.place
            ),
        )
    });
    body += &ranking("Tests les plus manqués", tests, copies);
    document(&title, &body)
}

fn histogram(marks: &Marks) -> String {
    let mut counts = [0; BARS];
    for marked in marks.marked() {
        let hundredths = (marks.out_of_20(marked) * 100.0).round() as usize;
        counts[(hundredths / 100 / BAR_WIDTH).min(BARS - 1)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or_default().max(1);
    let bars = counts.into_iter().enumerate().map(|(index, count)| {
        let (low, high) = (index * BAR_WIDTH, (index + 1) * BAR_WIDTH);
        format!(
            "<div>{}<i style=\"height: {}px\"></i><span class=\"soft\">{low}–{high}</span></div>",
            if count == 0 { String::new() } else { count.to_string() },
            count * TALLEST_BAR_PIXELS / tallest,
        )
    });
    format!(
        "<div class=\"histogram\" role=\"figure\" aria-label=\"Nombre de copies par tranche de notes\">{}</div>\n",
        String::from_iter(bars)
    )
}

fn rows(marks: &Marks, sheets: &[String]) -> String {
    let number = |text: String| format!("<td class=\"number\">{text}</td>");
    let questions = marks.scale.titled().map(|(_, column)| {
        format!(
            "<th class=\"number\">{}<br><span class=\"soft\">sur {}</span></th>",
            escape(&column.title),
            points(column.points)
        )
    });
    let mut html = format!(
        "<h2>Copies</h2>\n<table>\n<tr><th>Copie</th><th class=\"number\">Note</th>{}<th>Remarque</th></tr>\n",
        String::from_iter(questions)
    );
    for (row, sheet) in marks.rows.iter().zip(sheets) {
        let cell = |text: Option<String>| number(text.unwrap_or_else(|| "–".to_owned()));
        let questions = marks
            .scale
            .titled()
            .map(|(index, _)| cell(row.marked().map(|it| points(it.points[index]))));
        html += &format!(
            "<tr><td><a href=\"{sheet}\">{}</a></td>{}{}<td class=\"soft\">{}</td></tr>\n",
            escape(&row.name),
            cell(
                row.marked().map(|it| format!("<strong>{}</strong>", decimal(marks.out_of_20(it))))
            ),
            String::from_iter(questions),
            escape(&fit(&marks.remark(row), REMARK_COLUMNS)).replace(" :", "\u{a0}:"),
        );
    }
    html + "</table>\n"
}

/// Each of `lines` is a number of copies, and HTML.
fn ranking(title: &str, lines: impl Iterator<Item = (usize, String)>, copies: usize) -> String {
    let line = |(count, html)| {
        format!("<tr><td>{html}</td><td class=\"number\">{count} sur {copies}</td></tr>\n")
    };
    let lines = String::from_iter(lines.take(MAX_LISTED).map(line));
    if lines.is_empty() { lines } else { format!("<h2>{title}</h2>\n<table>\n{lines}</table>\n") }
}
