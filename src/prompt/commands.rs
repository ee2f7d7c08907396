//! `charger`, `rejouer` and `enregistrer`: a file into the session, and the session into a file.

use std::io::ErrorKind;
use std::path::Path;

use super::player::{self, Transcript};
use super::{examples, front, journal, paste};
use crate::shell::native::{
    Args, Caller, Error, Native, Package, Param, Result, Shows, Value, VerbForm, with_caller,
};
use crate::shell::{Language, Readiness, Stream, WriteMode, help};
use crate::source::{self, SourceFile, count};
use crate::transcript::{Document, Entry, Format};

pub static PACKAGE: Package =
    Package { title: Some(help::TITLE), functions: &[&FUNCTIONS], ..Package::EMPTY };

static FUNCTIONS: [Native; 3] = [
    Native::function("charger", &[Param::required("fichier")], with_caller!(charger)).verb(Shows::Result).doc(
        "Exécute ici un script, un programme .py ou une transcription, et garde ses variables. \
         Les modules modifiés depuis leur import sont relus.",
        ">>> with open(\"tp.txt\", \"w\") as fichier:\n...     print(\"n = 6 * 7\", file=fichier)\n\
         >>> charger \"tp.txt\"\n>>> n\n42",
    ),
    Native::function("rejouer", &[Param::optional("fichier")], with_caller!(rejouer))
        .verb_with(Shows::Result, VerbForm::Words, examples::NAMES)
        .doc(
            "Joue ici une transcription, un exemple à chaque touche, et garde ses variables. Sans \
             rien après, liste les visites guidées.",
            ">>> rejouer pile-file  # doctest: +SKIP",
        ),
    Native::function(
        "enregistrer",
        &[Param::required("fichier"), Param::optional("ecraser")],
        with_caller!(enregistrer),
    )
    .verb(Shows::Result)
    .doc(
        "Écrit ce qui a été tapé et affiché, avec la graine du hasard, dans une transcription que \
         `pupitre verifier` accepte. Ne remplace un fichier qu'avec ecraser=True.",
        ">>> enregistrer \"seance.txt\"  # doctest: +SKIP",
    ),
];

fn charger(caller: &mut Caller, args: &Args) -> Result {
    let path = caller.path(args[0])?;
    load_file(caller, &path).map(|()| Value::None)
}

pub(super) fn load_file(caller: &mut Caller, path: &Path) -> Result<()> {
    let bytes = caller.host().read_file(path).map_err(|error| Error::of_file(path, &error))?;
    // As when it is run on its own, the file imports from its own folder.
    caller.importing_from(&path.with_file_name(""), |caller| {
        caller.forget_edited_modules();
        load(caller, path, &bytes)
    })
}

fn load(caller: &mut Caller, path: &Path, bytes: &[u8]) -> Result<()> {
    let source = |code: &str, first_line| SourceFile {
        first_line,
        ..SourceFile::new(path.display().to_string(), code)
    };
    let binary = Format::of_binary(path, bytes);
    if binary.is_none() {
        let text = source::text_of(bytes).map_err(|error| unreadable(path, error))?;
        match Format::of(path) {
            Some(Format::Python) => return caller.evaluate(source(&text, 1), Language::Python),
            None | Some(Format::Text) if paste::first_prompt(&text).is_none() => {
                return caller.evaluate(source(&text, 1), Language::Commands);
            }
            _ => {}
        }
    }
    let document = Document::of_bytes(path, bytes).map_err(|error| unreadable(path, error))?;
    let is_typeset = binary.or(Format::of(path)).is_some_and(Format::is_typeset);
    for entry in document.entries() {
        match entry {
            // A handout has listings with blanks, or in pseudo-code, and nothing marks them.
            Entry::Code(block)
                if is_typeset && caller.readiness(&block.code) == Readiness::Invalid => {}
            Entry::Code(block) => {
                caller.evaluate(source(&block.code, block.place.line), Language::Commands)?;
            }
            Entry::Include(_) => {}
            Entry::Example(example) if example.is_skipped() => {}
            Entry::Example(example) => {
                let code = source(&example.code, example.place.line);
                let result = caller.evaluate(code, Language::Commands);
                // An error that the transcript shows is part of its story.
                result.or_else(|error| {
                    caller.tolerate(error, |class| example.shows_exception(class))
                })?;
            }
        }
    }
    Ok(())
}

fn rejouer(caller: &mut Caller, args: &Args) -> Result {
    let Some(name) = args.get(0) else {
        return caller.write(Stream::Output, &examples::list("rejouer")).map(|()| Value::None);
    };
    require_front(caller, "rejouer")?;
    if player::is_playing(caller) {
        return Err(Error::runtime("une transcription ne peut pas en rejouer une autre"));
    }
    let name = caller.path(name)?;
    let transcript = Transcript::open(caller, &name).map_err(Error::value)?;
    if let Some(lack) = transcript.lack(&name) {
        return Err(Error::value(lack));
    }
    let replay = |caller: &mut Caller| transcript.replay(caller).map_err(Error::of_console);
    match &transcript.folder {
        Some(folder) => caller.importing_from(folder, replay)?,
        None => replay(caller)?,
    }
    journal::leave_out(caller);
    Ok(Value::None)
}

/// Checked code has no screen, and proofreading would run it again outside its limits.
fn require_front(caller: &mut Caller, command: &str) -> Result<()> {
    if front::is_attached(caller) {
        return Ok(());
    }
    let refusal = format!("{command} ne s'emploie qu'à l'invite ou dans un script");
    Err(Error::runtime(refusal).not_their_fault())
}

fn enregistrer(caller: &mut Caller, args: &Args) -> Result {
    require_front(caller, "enregistrer")?;
    let path = caller.path(args[0])?;
    let overwrites = caller.truth(args.get(1).unwrap_or(Value::False))?;
    let mode = if overwrites { WriteMode::Replace } else { WriteMode::CreateNew };
    let transcript = journal::transcript(caller, &path)?;
    let written = caller.host().write_file(&path, transcript.text.as_bytes(), mode);
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Error::of_file(&path, &error).with_hint(format!(
            "pour le remplacer, tapez `enregistrer \"{}\" ecraser=True`.",
            path.display()
        )),
        _ => Error::of_file(&path, &error),
    })?;
    let mut saved = count(transcript.examples, "exemple", "exemples");
    if transcript.skipped > 0 {
        let skipped = count(transcript.skipped, "marqué", "marqués");
        saved.push_str(&format!(", dont {skipped} SKIP (impossible à refaire à l'identique)"));
    }
    caller.write(Stream::Error, &format!("Enregistré dans {} : {saved}.\n", path.display()))?;
    Ok(Value::None)
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::value(format!("{} : {cause}", path.display()))
}
