//! The prompt looks like a terminal's, and gets its commands.

use super::Rule;
use super::foreign::{spelt, texts};
use crate::syntax::Dialect;

const PROGRAMS: [&str; 19] = [
    "ls", "cd", "pwd", "cat", "mkdir", "rm", "cp", "mv", "nano", "sudo", "git", "pip", "pip3",
    "conda", "java", "javac", "ocaml", "utop", "pupitre",
];
const LAUNCHERS: [&str; 5] = ["python", "python3", "py", "ipython", "run"];

/// What to say to somebody who types this word as a command.
pub fn terminal_advice(word: &str) -> Option<String> {
    Some(match word {
        "clear" | "cls" => "Ctrl-L efface l'écran.".into(),
        "q" | "stop" | "quitte" | "sortir" | "logout" => "pour sortir, tapez « quitter ».".into(),
        "python" | "python3" | "ipython" => {
            "vous êtes déjà dans Python ; un fichier s'exécute par « charger \"fichier.py\" »."
                .into()
        }
        "verifier" | "vérifier" | "noter" => {
            format!("« pupitre {word} … » se tape dans le terminal, hors de cette invite.")
        }
        _ if PROGRAMS.contains(&word) => elsewhere(word),
        _ => return None,
    })
}

fn elsewhere(program: &str) -> String {
    format!("« {program} » est une commande du terminal : elle se tape hors de pupitre.")
}

pub fn is_file_extension(word: &str) -> bool {
    ["py", "txt", "md", "csv", "svg", "png", "ipynb", "json", "pdf", "tex", "html"].contains(&word)
}

/// `python tp.py`, `%run tp.py` and `./tp.py` all mean `charger`.
pub const LAUNCHED_FILE: Rule = Rule {
    catches: ("python tp.py", "« charger \"tp.py\" »"),
    passes: "ouvrir tp.py",
    advise: |scene| {
        let file = match *texts(&scene.written) {
            ["%" | "!", launcher, _, .., "py"] if LAUNCHERS.contains(&launcher) => 2,
            [".", "/", _, .., "py"] => 2,
            [launcher, _, .., "py"] if LAUNCHERS.contains(&launcher) => 1,
            _ => return None,
        };
        let file = spelt(&scene.written[file..]);
        matches!(scene.dialect, Dialect::Commands(_))
            .then(|| format!("ici, un fichier s'exécute par « charger \"{file}\" »."))
    },
};

/// `pip install …`, `cd ..`, and a notebook's `!ls`.
pub const COMMAND: Rule = Rule {
    catches: ("cd ..", "commande du terminal"),
    passes: "cd = = 3",
    advise: |scene| {
        let (program, next) = match *texts(&scene.written) {
            ["?"] | ["aide" | "help", "?"] => return Some("tapez « aide » tout court.".into()),
            ["!" | "%", program, ..] => return terminal_advice(program),
            [program, _, ..] => (program, scene.written[1]),
            _ => return None,
        };
        let is_argument = next.is_name() || matches!(next.text, "." | "/" | "~" | "-" | "--");
        (next.is_spaced && is_argument && program != "q").then_some(())?;
        if LAUNCHERS[..2].contains(&program) {
            Some(elsewhere(program))
        } else {
            terminal_advice(program)
        }
    },
};

/// `charger TPA03.21.py` is not even an expression.
pub const UNQUOTED_FILE: Rule = Rule {
    catches: ("carte TPA03.21.py", "« carte \"TPA03.21.py\" »"),
    passes: "carte TPA03.21.x",
    advise: |scene| {
        let (Dialect::Commands(verbs), [verb, file @ .., extension]) =
            (scene.dialect, &*scene.written)
        else {
            return None;
        };
        verbs.verb(verb.text).filter(|_| is_file_extension(extension.text))?;
        let is_one_word =
            file.last()?.text.ends_with('.') && !file[1..].iter().any(|it| it.is_spaced);
        is_one_word.then(|| {
            let file = spelt(&scene.written[1..]);
            format!("un nom de fichier s'écrit entre guillemets : « {} \"{file}\" ».", verb.text)
        })
    },
};
