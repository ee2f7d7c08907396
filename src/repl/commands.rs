//! `charger` and `enregistrer`: a file into the session, and the session into a file.

use std::io::ErrorKind;
use std::mem;
use std::path::{Path, PathBuf};

use super::{Console, journal, paste};
use crate::shell::native::{Args, Cause, Error, Native, Package, Param, Result, Shows, Value, Vm};
use crate::shell::{self, Language, Stream, WriteMode, help};
use crate::source::{self, SourceFile, count};
use crate::transcript::{Document, Format, Step};

pub static PACKAGE: Package =
    Package { title: Some(help::TITLE), functions: &[&FUNCTIONS], ..Package::EMPTY };

static FUNCTIONS: [Native; 2] = [
    Native::function("charger", &[Param::required("fichier")], charger).verb(Shows::Result).doc(
        "Exécute ici un script, un programme .py ou une transcription, et garde ses variables.",
        ">>> with open(\"tp.txt\", \"w\") as fichier:\n...     print(\"n = 6 * 7\", file=fichier)\n\
         >>> charger \"tp.txt\"\n>>> n\n42",
    ),
    Native::function(
        "enregistrer",
        &[Param::required("fichier"), Param::optional("ecraser")],
        enregistrer,
    )
    .verb(Shows::Result)
    .doc(
        "Écrit ce qui a été tapé et affiché, avec la graine du hasard, dans une transcription que \
         `pupitre verifier` accepte. Ne remplace un fichier qu'avec ecraser=True.",
        ">>> enregistrer \"seance.txt\"  # doctest: +SKIP",
    ),
];

fn charger(vm: &mut Vm, args: &Args) -> Result {
    let path = path_of(vm, args[0])?;
    let bytes = vm.host().read_file(&path).map_err(|error| Error::of_file(&path, &error))?;
    let decoded = source::decode(&bytes).map_err(|error| unreadable(&path, error))?;
    let text = source::normalize_line_ends(&decoded.text);
    // As when it is run on its own, the file imports from its own folder.
    let folder = path.with_file_name("");
    let former_folder = mem::replace(&mut vm.settings.import_folder, folder);
    let result = vm.nested(|vm| load(vm, &path, &text));
    vm.settings.import_folder = former_folder;
    result.map(|()| Value::None)
}

fn load(vm: &mut Vm, path: &Path, text: &str) -> Result<()> {
    let source = |code: &str, first_line| SourceFile {
        first_line,
        ..SourceFile::new(path.display().to_string(), code)
    };
    match Format::of(path) {
        Some(Format::Python) => return shell::evaluate(vm, source(text, 1), Language::Python),
        None | Some(Format::Text) if paste::first_prompt(text).is_none() => {
            return shell::evaluate(vm, source(text, 1), Language::Commands);
        }
        _ => {}
    }
    let document = Document::of_file(path, text).map_err(|error| unreadable(path, error))?;
    for step in document.steps() {
        match step {
            Step::Definitions(block) => {
                shell::evaluate(vm, source(&block.code, block.line), Language::Commands)?;
            }
            Step::Example(example) if example.is_skipped() => {}
            Step::Example(example) => {
                let result =
                    shell::evaluate(vm, source(&example.code, example.line), Language::Commands);
                // An error that the transcript shows is part of its story.
                match result.map_err(|error| vm.exception_of(error)) {
                    Ok(()) => {}
                    Err(Ok(raised)) if example.shows_exception(vm.type_name(raised)) => {}
                    Err(Ok(raised)) => return Err(Cause::Raised(raised).into()),
                    Err(Err(stop)) => return Err(stop.into()),
                }
            }
        }
    }
    Ok(())
}

fn enregistrer(vm: &mut Vm, args: &Args) -> Result {
    // Proofreading runs the session again, outside the limits that any other host may have set.
    if vm.host_as::<Console>().is_none() {
        let refusal = "enregistrer ne s'emploie qu'à l'invite ou dans un script";
        return Err(Error::runtime(refusal).not_their_fault());
    }
    let path = path_of(vm, args[0])?;
    let overwrites = vm.truth(args.get(1).unwrap_or(Value::False))?;
    let mode = if overwrites { WriteMode::Replace } else { WriteMode::CreateNew };
    let transcript = journal::transcript(vm, &path);
    let written = vm.host().write_file(&path, transcript.text.as_bytes(), mode);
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
    vm.write(Stream::Error, &format!("Enregistré dans {} : {saved}.\n", path.display()))?;
    Ok(Value::None)
}

fn path_of(vm: &Vm, value: Value) -> Result<PathBuf> {
    vm.as_str(value).map(PathBuf::from).ok_or_else(|| {
        vm.wrong_type("str", value).with_hint("le nom du fichier s'écrit entre guillemets.")
    })
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::value(format!("{} : {cause}", path.display()))
}
