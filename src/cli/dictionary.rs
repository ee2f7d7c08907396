//! `--dictionnaire FILE`, or `dictionnaire.txt` beside the executable.

pub fn load(_chosen: Option<&std::path::Path>) -> Result<(), String> {
    Ok(())
}
