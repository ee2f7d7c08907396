//! The sheet that a pupil gets back. It says nothing of the other copies.

use super::{document, escape};
use crate::draw::fit;
use crate::grading::noter::marks::{Counterexample, Grade, Marked, Marks, Row};
use crate::grading::noter::mistake::Mistake;
use crate::grading::program::Script;
use crate::grading::scale::Column;
use crate::grading::statement::NameSet;
use crate::grading::step::Step;
use crate::grading::wording::{decimal, points};
use crate::source::count;

/// A sheet is to be printed.
const MAX_LINES: usize = 1000;
const MAX_LINE_COLUMNS: usize = 400;

pub fn page(marks: &Marks, row: &Row) -> String {
    let name = escape(&row.name);
    let mark = row.marked().map_or_else(|| "…".to_owned(), |it| decimal(marks.out_of_20(it)));
    let mut body = format!(
        "<header><h1>{name}</h1><span class=\"mark\">{mark} / 20</span></header>\n\
         <p class=\"soft\">Sujet : {}</p>\n",
        escape(&marks.title)
    );
    match &row.grade {
        Grade::Unmarked(reason) => body += &aside(&format!("Copie à noter à la main : {reason}.")),
        Grade::Marked(marked) => {
            body.extend(marks.warnings(row).iter().map(|warning| aside(&sentence(warning))));
            if marked.prints_too_much {
                body += &aside(
                    "Votre code affiche des choses que le sujet ne demande pas. Cela ne coûte rien, mais pensez à retirer vos print d'essai.",
                );
            }
            let mut shown = NameSet::new();
            for (column, &earned) in marks.scale.columns.iter().zip(&marked.points) {
                body += &Question { marks, row, marked, column }.html(earned, &mut shown);
            }
        }
    }
    let mut scripts = Vec::from_iter(&row.program.scripts);
    scripts.sort_by_key(|script| &script.name);
    body.extend(scripts.into_iter().map(|script| listing(row, script)));
    document(&name, &body)
}

struct Question<'a> {
    marks: &'a Marks,
    row: &'a Row,
    marked: &'a Marked,
    column: &'a Column,
}

impl Question<'_> {
    /// `shown` are the names whose counterexample an earlier question has.
    fn html(&self, earned: f64, shown: &mut NameSet) -> String {
        let Column { title, points: total, tests } = self.column;
        let items = &self.marks.subject.items;
        let failed = Vec::from_iter(
            tests.iter().filter_map(|it| Some((&items[*it], self.marked.mistakes.get(it)?))),
        );
        let mut html = format!(
            "<h2>{}<span>{} / {}</span></h2>\n<p{}>{} sur {}.</p>\n",
            if title.is_empty() { "Tests".to_owned() } else { escape(title) },
            points(earned),
            points(*total),
            if failed.is_empty() { " class=\"right\"" } else { "" },
            count(tests.len() - failed.len(), "test réussi", "tests réussis"),
            tests.len(),
        );
        // One cause is told once, however many tests it costs.
        for same in failed.chunk_by(|(_, a), (_, b)| a.text == b.text && a.spot == b.spot) {
            let code = Vec::from_iter(same.iter().map(|(item, _)| item.statement.code.as_str()));
            html += &self.failure("wrong", "", &code.join("\n"), same[0].1);
        }
        let targets = NameSet::from_iter(tests.iter().flat_map(|&it| items[it].targets()));
        let kinds = [
            (
                &self.marked.refutations,
                "wrong",
                "se trompe sur un autre cas que ceux du sujet : ses tests rapportent au plus la moitié de leurs points. Il fallait :",
            ),
            (
                &self.marked.doubts,
                "",
                "répond ici autrement que le corrigé, ce qui ne coûte rien. Le corrigé donne :",
            ),
        ];
        for (counterexamples, class, verdict) in kinds {
            for Counterexample { name, steps, mistake } in
                counterexamples.iter().filter(|it| targets.contains(&it.name))
            {
                let opening = format!("<p><code>{}</code> {verdict}</p>", escape(name));
                html += &if shown.insert(name.clone()) {
                    self.failure(
                        class,
                        &opening,
                        String::from_iter(steps.iter().map(Step::example)).trim_end(),
                        mistake,
                    )
                } else {
                    format!("<p>Pour <code>{}</code>, voir plus haut.</p>\n", escape(name))
                };
            }
        }
        html
    }

    fn failure(&self, class: &str, opening: &str, code: &str, mistake: &Mistake) -> String {
        let Mistake { text, hint, spot, .. } = mistake;
        let place = spot.as_ref().map(|spot| {
            format!(" <span class=\"soft\">({})</span>", escape(&self.row.program.place(spot)))
        });
        let hint = hint.as_ref().map(|hint| format!("<p>Aide : {}</p>", escape(hint)));
        format!(
            "<div class=\"box {class}\">{opening}<pre>{}</pre><p><strong>{}</strong>{}</p>{}</div>\n",
            escape(code),
            escape(text),
            place.unwrap_or_default(),
            hint.unwrap_or_default(),
        )
    }
}

fn aside(text: &str) -> String {
    format!("<p class=\"box\">{}</p>\n", escape(text))
}

fn sentence(text: &str) -> String {
    let is_word = ["ligne ", "cellule ", "non "].iter().any(|word| text.starts_with(word));
    let (first, rest) = text.split_at(usize::from(is_word));
    format!("{}{rest}.", first.to_uppercase())
}

fn listing(row: &Row, script: &Script) -> String {
    let marked = row.marked().into_iter();
    let mistakes = marked
        .flat_map(|it| it.mistakes.values().chain(it.refutations.iter().map(|it| &it.mistake)));
    let spots = mistakes
        .filter_map(|mistake| mistake.spot.clone())
        .chain(row.program.flaws().map(|(spot, ..)| spot));
    let lines = Vec::from_iter(spots.filter(|spot| spot.file == script.name).map(|spot| spot.line));
    let text = (1..).zip(script.text.trim_end().lines().take(MAX_LINES)).map(|(number, line)| {
        let class = if lines.contains(&number) { " class=\"marked\"" } else { "" };
        // A cell counts its lines from 1, as Jupyter does.
        let is_cell = script.cells.iter().any(|&(start, _)| start == number);
        let class = if is_cell { " class=\"cell\"" } else { class };
        format!("<span{class}>{}</span>", escape(&fit(line, MAX_LINE_COLUMNS)))
    });
    format!(
        "<h2>{}</h2>\n<pre class=\"listing\">{}</pre>\n",
        escape(&script.name),
        String::from_iter(text)
    )
}
