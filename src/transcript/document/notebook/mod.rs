//! Jupyter notebooks, nbformat 3 and 4: each cell is a small document, whose text lives in JSON
//! strings.

mod json;

use json::Json;

use super::block::{SavedRun, UnreadCause};
use super::builder::Builder;
use super::{Cause, markdown};

pub(super) fn read(text: &str, page: &mut Builder) -> Result<(), Cause> {
    let notebook = Json::parse(text).map_err(|error| Cause::Json(error.line()))?;
    if notebook.get("cells").or_else(|| notebook.get("worksheets")).is_none() {
        return Err(Cause::NoCells);
    }
    let is_python = is_python(notebook);
    page.is_python_2 = setting(notebook, "language_info", "version").starts_with("2.");
    for (index, json) in raw_cells(notebook).enumerate() {
        let text = source(json).map(Json::text).unwrap_or_default();
        page.cell = Some(index + 1);
        let kind = json.text_of("cell_type");
        if kind == "markdown" {
            markdown::read(&text, page);
            continue;
        }
        let lines = page.lines(&text);
        let is_magic = text
            .strip_prefix("%%")
            .is_some_and(|magic| !magic.starts_with("time") && !magic.starts_with("capture"));
        match (kind.as_str(), lines.first()) {
            ("code", _) if is_magic || !is_python => {
                page.pass_over(lines, UnreadCause::OtherLanguage)
            }
            ("code", _) => page.code_cell(&lines, saved_run(json)),
            ("heading", Some(first)) => {
                let level = json.get("level").and_then(|level| level.0.parse().ok());
                page.heading(first, level.or(Some(1)), &text);
            }
            _ => page.prose(&lines),
        }
    }
    Ok(())
}

/// A notebook that names no language is taken for Python. Sage claims to be it, and is not.
fn is_python(notebook: Json) -> bool {
    let names = [("kernelspec", "language"), ("language_info", "name")]
        .map(|(section, key)| setting(notebook, section, key));
    names.iter().all(|language| language.is_empty() || language.contains("python"))
        && !setting(notebook, "kernelspec", "name").starts_with("sage")
}

/// In lower case, and empty if the notebook does not have it.
fn setting(notebook: Json, section: &str, key: &str) -> String {
    let section = notebook.get("metadata").and_then(|metadata| metadata.get(section));
    section.map(|section| section.text_of(key).to_lowercase()).unwrap_or_default()
}

fn raw_cells(notebook: Json) -> impl Iterator<Item = Json> {
    let sheets = notebook.get("worksheets").into_iter().flat_map(Json::elements);
    sheets.chain([notebook]).filter_map(|sheet| sheet.get("cells")).flat_map(Json::elements)
}

fn source(cell: Json) -> Option<Json> {
    cell.get("source").or_else(|| cell.get("input"))
}

fn saved_run(cell: Json) -> Option<SavedRun> {
    let number = cell.get("execution_count").or_else(|| cell.get("prompt_number"));
    let mut run =
        SavedRun { number: number.and_then(|number| number.0.parse().ok()), ..SavedRun::default() };
    let (mut has_output, mut complaints) = (false, String::new());
    for output in cell.get("outputs").into_iter().flat_map(Json::elements) {
        has_output = true;
        match output.text_of("output_type").as_str() {
            "stream" if output.text_of("name") + &output.text_of("stream") == "stderr" => {
                complaints += &output.text_of("text");
            }
            "stream" => run.printed += &output.text_of("text"),
            "execute_result" | "pyout" => {
                let data = output.get("data").unwrap_or(output);
                run.has_several_values |= run.value.is_some();
                run.value = data.get("text/plain").or_else(|| data.get("text")).map(Json::text);
                run.has_display |= data.members().any(|(kind, _)| {
                    ["html", "png", "jpeg", "svg", "latex"].iter().any(|rich| kind.contains(rich))
                });
            }
            "error" | "pyerr" => {
                let (class, message) = (output.text_of("ename"), output.text_of("evalue"));
                let separator = if message.is_empty() { "" } else { ": " };
                run.error = Some([&class, separator, &message].concat());
            }
            _ => run.has_display = true,
        }
    }
    // Basthon and Capytale save an error with no name, after its traceback as text.
    if run.error.as_ref().is_some_and(String::is_empty) {
        run.error = complaints.trim_end().lines().last().map(str::to_owned);
    }
    (has_output || run.number.is_some()).then_some(run)
}

/// A cell's source, where it lies in its file.
pub(in crate::transcript) struct Source<'a> {
    file: &'a str,
    strings: Json<'a>,
}

/// The source of each cell in turn, if it has one.
pub(in crate::transcript) fn sources(file: &str) -> impl Iterator<Item = Option<Source<'_>>> {
    let cells = Json::parse(file).into_iter().flat_map(raw_cells);
    cells.map(move |cell| Some(Source { file, strings: source(cell)? }))
}

impl Source<'_> {
    /// Where an offset in the cell's text falls in the file.
    pub fn locate(&self, mut position: usize) -> Option<usize> {
        let mut end = None;
        for string in self.strings.strings() {
            let text = string.string()?;
            let escaped = &string.0[1..string.0.len() - 1];
            let offset = escaped.as_ptr().addr() - self.file.as_ptr().addr();
            if position < text.len() {
                return Some(offset + written_length(text.get(..position)?, escaped));
            }
            position -= text.len();
            end = Some(offset + escaped.len());
        }
        end.filter(|_| position == 0)
    }

    /// `text` as it must be written inside the source, one string a line if it is a list.
    pub fn escape(&self, text: &str) -> String {
        let line_break = match self.strings.0.strip_prefix('[') {
            Some(rest) => format!(r#"\n",{}""#, &rest[..rest.len() - rest.trim_start().len()]),
            None => r"\n".to_owned(),
        };
        let lines = text.split('\n').map(|line| {
            let quoted = serde_json::Value::from(line).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        });
        lines.collect::<Vec<_>>().join(&line_break)
    }
}

/// How many bytes of `escaped` spell `start`.
fn written_length(start: &str, escaped: &str) -> usize {
    start.chars().fold(0, |at, c| {
        at + match escaped.as_bytes()[at..] {
            [b'\\', b'u', ..] => r"\u0000".len() * c.len_utf16(),
            [b'\\', ..] => 2,
            _ => c.len_utf8(),
        }
    })
}
