//! One of a pupil's files of code, whatever its format, as numbered lines and statements.

use std::path::Path;

use super::notebook;
use crate::grading::statement::{Statement, line_count};
use crate::source;
use crate::transcript::{Block, Document, Format};

pub struct Script {
    pub name: String,
    /// The listing that line numbers count. A notebook's has a comment before each cell.
    pub text: String,
    /// The line of each of those comments, and the number of its cell.
    pub cells: Vec<(usize, usize)>,
    pub statements: Vec<Statement>,
    /// The files that a notebook writes with `%%writefile`.
    pub written: Vec<(String, String)>,
}

impl Script {
    /// The error is a French cause.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let text = source::text_of(bytes).map_err(|error| error.to_string())?;
        let is_page = !name.to_lowercase().contains(".py")
            && text.lines().any(|line| line.starts_with(">>> ") || line.starts_with("```"));
        if Format::of(Path::new(name)) == Some(Format::Notebook) || notebook::is_one(&text) {
            Self::of_notebook(name, &text)
        } else if is_page {
            let page = Document::of_bytes(Path::new(name), bytes);
            Ok(Self::of_page(name, text, &page.map_err(|error| error.to_string())?))
        } else {
            Ok(Self::of_code(name, text))
        }
    }

    pub fn of_code(name: &str, text: String) -> Self {
        Self { statements: Statement::all_of(&text, 1), ..Self::listing(name, text) }
    }

    fn listing(name: &str, text: String) -> Self {
        let (cells, statements, written) = Default::default();
        Self { name: name.to_owned(), text, cells, statements, written }
    }

    fn of_notebook(name: &str, json: &str) -> Result<Self, String> {
        let mut script = Self::listing(name, String::new());
        let mut line = 1;
        for cell in notebook::code_cells(json)? {
            script.cells.push((line, cell.number));
            script.statements.extend(Statement::all_of(&cell.python, line + 1));
            script.written.extend(cell.written);
            let listed = format!("# Cellule {}\n{}\n\n", cell.number, cell.source.trim_end());
            line += line_count(&listed);
            script.text += &listed;
        }
        Ok(script)
    }

    /// A page, or a session saved by `enregistrer`. What is not Python in it is no mistake.
    fn of_page(name: &str, text: String, page: &Document) -> Self {
        let mut script = Self::listing(name, text);
        for block in page.blocks() {
            match block {
                Block::Code(code) => {
                    script.statements.extend(Statement::all_of(&code.code, code.place.line));
                }
                Block::Session(session) if !session.is_docstring => {
                    let entries = session.examples.iter();
                    let all = entries.flat_map(|it| Statement::all_of(&it.code, it.place.line));
                    script.statements.extend(all);
                }
                _ => {}
            }
        }
        script.statements.retain(|it| it.flaw.is_none() || it.defined().is_some());
        script
    }

    pub fn is_notebook(&self) -> bool {
        !self.cells.is_empty()
    }

    /// A line, as its author would look for it.
    pub fn place(&self, line: usize) -> String {
        match self.cells.iter().rfind(|(start, _)| *start < line) {
            Some((start, cell)) => format!("cellule {cell}, ligne {}", line - start),
            None => format!("ligne {line}"),
        }
    }

    pub fn defined(&self) -> impl Iterator<Item = &str> {
        self.statements.iter().filter_map(Statement::defined)
    }

    pub fn binds(&self, name: &str) -> bool {
        self.statements.iter().any(|statement| statement.binds.contains(name))
    }
}
