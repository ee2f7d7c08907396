//! The marks as a CSV file that a French spreadsheet opens by a double click.

use std::io;

use super::mark::Mark;

/// Without it, Excel takes the file for Windows-1252.
const BOM: &str = "\u{feff}";

pub fn csv(marks: &[Mark]) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BOM));
    writer.write_record(["copie", "reussis", "total", "note", "remarque"])?;
    for mark in marks {
        let [passed, total] = [mark.passed(), mark.total()].map(|count| count.to_string());
        writer.write_record([
            inert(&mark.name),
            passed,
            total,
            mark.note(),
            inert(&mark.remark),
        ])?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// `text`, with an apostrophe before whatever could open a formula. That includes what follows a
/// comma, at which a spreadsheet set up for another country would start a new cell.
fn inert(text: &str) -> String {
    let opens_formula = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let is_number = |cell: &str| cell.trim_end_matches([']', ')']).trim().parse::<f64>().is_ok();
    let cells = text.split(',').enumerate().map(|(index, cell)| {
        let is_harmless = !opens_formula(cell) || index > 0 && is_number(cell);
        if is_harmless { cell.to_owned() } else { format!("'{cell}") }
    });
    cells.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_opens_a_formula() {
        for text in ["=1+1.py", "+a", "-2", "@SOMME(A1)", "  =1", "\"=1"] {
            assert_eq!(inert(text), format!("'{text}"));
        }
        assert_eq!(inert("a,=1+1"), "a,'=1+1");
        assert_eq!(inert("jean-luc : [1, -1]"), "jean-luc : [1, -1]");
    }
}
