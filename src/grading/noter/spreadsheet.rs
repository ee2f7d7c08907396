//! The marks as a CSV file that a French spreadsheet opens by a double click.

use super::marks::Marks;
use crate::grading::wording::{decimal, points, quoted};

/// Without it, Excel takes the file for Windows-1252.
const BOM: &str = "\u{feff}";
const COLUMNS: [&str; 5] = ["copie", "reussis", "total", "note", "remarque"];

impl Marks {
    pub fn csv(&self) -> Vec<u8> {
        let questions = self.scale.titled().map(|(_, column)| {
            inert(&format!("{} (sur {})", quoted(&column.title), points(column.points)))
        });
        let header = Vec::from_iter(COLUMNS.map(String::from).into_iter().chain(questions));
        let rows = self.rows.iter().map(|row| {
            let marked = row.marked();
            let first = [
                Some(inert(&row.name)),
                marked.map(|marked| self.passed(marked).to_string()),
                Some(self.scale.test_count().to_string()),
                marked.map(|marked| decimal(self.out_of_20(marked))),
                Some(inert(&self.remark(row))),
            ];
            let questions =
                self.scale.titled().map(|(index, _)| marked.map(|it| decimal(it.points[index])));
            Vec::from_iter(first.into_iter().chain(questions).map(Option::unwrap_or_default))
        });
        let mut writer = csv::WriterBuilder::new()
            .delimiter(b';')
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BOM));
        // Rows of one length, written to memory, cannot fail.
        [header].into_iter().chain(rows).for_each(|row| _ = writer.write_record(row));
        writer.into_inner().unwrap_or_default()
    }
}

/// `text`, with an apostrophe before whatever could open a formula. That includes what follows a
/// comma, at which a spreadsheet set up for another country would start a new cell.
fn inert(text: &str) -> String {
    let cells = text.split(',').enumerate().map(|(index, cell)| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let opens_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if opens_formula && (index == 0 || !is_negative_item(start)) {
            format!("'{cell}")
        } else {
            cell.to_owned()
        }
    });
    cells.collect::<Vec<_>>().join(",")
}

/// Whether it is a negative number that ends the cell or a bracket, as no formula can.
fn is_negative_item(cell: &str) -> bool {
    let (number, _) = cell.split_once([']', ')', '}', ':']).unwrap_or((cell, ""));
    number.starts_with('-') && number.trim_end().parse::<f64>().is_ok()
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
        assert_eq!(inert("a,-2+A1"), "a,'-2+A1");
    }

    #[test]
    fn negative_numbers_are_left_as_they_are() {
        for text in
            ["jean-luc : [1, -2] au lieu de 2", "f((1,-2.5), -3) : {0: 1, -1: 2}", "[0, -1, -2]"]
        {
            assert_eq!(inert(text), text);
        }
    }
}
