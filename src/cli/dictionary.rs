//! `--dictionnaire FILE`, or `dictionnaire.txt` beside the executable.

use std::path::Path;

use crate::platform::native;
use crate::shell::{Dictionnaire, replace_dictionary};
use crate::source;

const BESIDE_THE_EXECUTABLE: &str = "dictionnaire.txt";

/// A list that the user names is read now, so that a mistake shows at once. One that merely lies
/// beside the executable waits until it is needed, or it would slow every start.
pub fn load(chosen: Option<&Path>) -> Result<(), String> {
    if let Some(path) = chosen {
        let dictionnaire = read(path)?;
        replace_dictionary(move || Ok(dictionnaire));
    } else if let Ok(path) =
        std::env::current_exe().map(|exe| exe.with_file_name(BESIDE_THE_EXECUTABLE))
        && path.is_file()
    {
        replace_dictionary(move || read(&path));
    }
    Ok(())
}

fn read(path: &Path) -> Result<Dictionnaire, String> {
    let name = path.display();
    let text = native::read(path)
        .and_then(|bytes| source::text_of(&bytes))
        .map_err(|error| format!("{name} : {error}"))?;
    let (dictionnaire, unusable) =
        Dictionnaire::parse(&text).map_err(|error| format!("{name} : {error}"))?;
    let skipped = match unusable[..] {
        [] => return Ok(dictionnaire),
        [only] => format!("1 ligne ignorée (ligne {only})"),
        [first, ..] => format!("{} lignes ignorées (à partir de la ligne {first})", unusable.len()),
    };
    super::tell(format!("{name} : {skipped} : un mot n'a que des lettres et des tirets"));
    Ok(dictionnaire)
}
