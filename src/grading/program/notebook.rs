//! The code cells of a pupil's notebook, with the meaning that Jupyter gives to its magics.

use serde_json::Value;

use crate::syntax::{self, Dialect};

/// The cell magics whose body runs among the notebook's variables.
const TRANSPARENT: [&str; 3] = ["capture", "time", "prun"];

pub struct Cell {
    /// Among all the cells, from 1.
    pub number: usize,
    pub source: String,
    /// What runs, line for line.
    pub python: String,
    /// The name and the text of the file that it writes.
    pub written: Option<(String, String)>,
}

/// A portal may have renamed it `tp.ipynb.txt`.
pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"cell_type\"")
}

pub fn code_cells(json: &str) -> Result<Vec<Cell>, String> {
    let notebook: Option<Value> = serde_json::from_str(json).ok();
    let cells = notebook.as_ref().and_then(|notebook| notebook["cells"].as_array());
    let cells = (1..).zip(cells.ok_or("ce n'est pas un carnet Jupyter valide")?);
    let code = cells.filter(|(_, cell)| cell["cell_type"] == "code");
    Ok(code.map(|(number, cell)| Cell::new(number, source(&cell["source"]))).collect())
}

fn source(json: &Value) -> String {
    let pieces = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
    String::from_iter(pieces.iter().filter_map(Value::as_str)).replace("\r\n", "\n")
}

impl Cell {
    fn new(number: usize, source: String) -> Self {
        let (mut python, mut written) = (String::new(), None);
        let mut body = source.as_str();
        while let Some(magic) = body.trim_start().strip_prefix("%%") {
            let (line, rest) = magic.split_once('\n').unwrap_or((magic, ""));
            python.extend(body[..body.len() - rest.len()].matches('\n'));
            let mut words = line.split_whitespace();
            let name = words.next().unwrap_or_default();
            if let ("writefile" | "file", Some(file)) = (name, words.next_back()) {
                written = Some((file.trim_matches(['"', '\'']).to_owned(), rest.to_owned()));
            }
            body = if TRANSPARENT.contains(&name) { rest } else { "" };
        }
        // IPython takes away the indentation of a cell's first line.
        let first = body.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let margin = &first[..first.len() - first.trim_start().len()];
        let is_python = syntax::parse(body, Dialect::Python).is_ok();
        for line in body.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)) {
            let magic = if is_python { None } else { line_magic(line) };
            python += magic.as_deref().unwrap_or(line);
            python.push('\n');
        }
        Self { number, source, python, written }
    }
}

/// What a line means to Python, if it is meant for IPython.
fn line_magic(line: &str) -> Option<String> {
    let code = line.trim_start();
    let margin = &line[..line.len() - code.len()];
    let starts_word = |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_help = code.contains('?') && !code.trim_end().contains([' ', '#', '"', '\'']);
    let python = match code.strip_prefix('%').filter(|magic| starts_word(magic)) {
        Some(magic) => match magic.split_once(' ') {
            Some(("time" | "prun", statement)) => statement.trim_start().to_owned(),
            Some(("run", file)) => {
                let file = file.split_whitespace().next_back()?.trim_start_matches("./");
                format!("from {} import *", file.trim_end_matches(".py"))
            }
            _ => "pass".to_owned(),
        },
        None if is_help
            || code.strip_prefix('!').is_some_and(|command| !command.starts_with('='))
            || code.starts_with("pip install ") =>
        {
            "pass".to_owned()
        }
        None => return None,
    };
    Some(format!("{margin}{python}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn python(source: &str) -> String {
        Cell::new(1, source.to_owned()).python
    }

    #[test]
    fn magics_mean_what_they_do_in_jupyter() {
        assert_eq!(python("%%capture sortie\n%%time\nx = 1"), "\n\nx = 1\n");
        assert_eq!(python("%%timeit\nx = 1"), "\n");
        assert_eq!(
            python("%matplotlib inline\n!ls\nlen?\n%time x = 1"),
            "pass\npass\npass\nx = 1\n"
        );
        assert_eq!(python("x = (7\n%n)"), "x = (7\n%n)\n");
        assert_eq!(python("  def f():\n    return 1"), "def f():\n  return 1\n");
    }

    #[test]
    fn a_cell_may_write_a_module_instead_of_running() {
        let cell = Cell::new(1, "%%writefile pile.py\nx = 1\n".to_owned());
        assert_eq!(
            (cell.python.trim(), cell.written),
            ("", Some(("pile.py".into(), "x = 1\n".into())))
        );
    }
}
