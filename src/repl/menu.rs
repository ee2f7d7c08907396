//! The list of completions, in columns below the entry.

use unicode_width::UnicodeWidthStr;

const MAX_ROWS: usize = 10;
const GAP: usize = 2;

/// Each row starts with a newline. `None` if there is nothing to choose from.
pub fn list(labels: &[&str], screen_width: usize, room: usize) -> Option<String> {
    if labels.len() < 2 {
        return None;
    }
    let width = labels.iter().map(|label| label.width()).max()? + GAP;
    let columns = (screen_width / width).max(1);
    let max_rows = room.clamp(2, MAX_ROWS);
    let shown =
        if labels.len() > columns * max_rows { columns * (max_rows - 1) } else { labels.len() };
    let mut menu = String::new();
    for row in labels[..shown].chunks(columns) {
        let cells = row.iter().map(|label| format!("{label}{}", " ".repeat(width - label.width())));
        menu.push('\n');
        menu.push_str(cells.collect::<String>().trim_end());
    }
    if shown < labels.len() {
        menu.push_str(&format!(
            "\n… et {} autres : tapez une lettre de plus",
            labels.len() - shown
        ));
    }
    Some(menu)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_cut_to_the_room_that_it_has() {
        let labels = ["a", "été", "c", "d", "e"];
        assert_eq!(list(&labels, 11, 3).unwrap(), "\na    été\nc    d\ne");
        assert_eq!(
            list(&labels, 11, 2).unwrap(),
            "\na    été\n… et 3 autres : tapez une lettre de plus"
        );
        assert_eq!(list(&labels[..1], 11, 3), None);
    }
}
