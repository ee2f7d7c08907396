//! `voir` and `exporter`: the picture of a value, in the terminal or in an SVG file.

mod chain;
mod current;
mod harmless;
mod links;
mod records;
mod shape;
mod tree;

pub use current::current_picture;

use std::io;
use std::path::Path;

use super::structures::{is_structure, trace};
use super::{WORKSHOPS, mismatch, screen, verbs};
use crate::draw::{Scene, fit};
use crate::runtime::{
    Args, CallStyle, ClassId, Error, Native, Param, Result, Shows, Stream, Value, Vm, WriteMode,
};

pub static FUNCTIONS: &[Native] = &[
    Native::function("voir", &[Param::optional("objet")], voir).verb(Shows::Result).doc(
        "Dessine un objet, ou le dernier nommé : pile, file, jeu, tirage, simulation, liste chaînée ou arbre binaire.",
        ">>> voir((2, (1, None, None), (3, None, None)))\n   2\n ┌─┴─┐\n 1   3",
    ),
    Native::function("exporter", &[Param::required("objet"), Param::optional("fichier"), Param::keyword("ecraser")], exporter)
        .verb(Shows::Result)
        .doc(
            "Écrit le dessin de voir dans un fichier SVG : exporter F \"file.svg\". Un fichier qui existe déjà demande ecraser=True.",
            ">>> F = File()\n>>> exporter F \"file.png\"\nTraceback (most recent call last):\nValueError: le nom du fichier doit finir par .svg : 'file.png'",
        ),
];

/// The most columns that an element takes in a picture.
const LABEL_COLUMNS: usize = 14;

/// An element as a picture shows it.
pub fn label(vm: &mut Vm, element: Value) -> Result<String> {
    let has_text = |name| vm.lookup_override(vm.class_of(element), name).is_some();
    let text = match element {
        Value::Instance(_) if !has_text("__str__") && !has_text("__repr__") => {
            vm.type_name(element).to_owned()
        }
        _ => vm.text_of(element)?,
    };
    Ok(fit(&text, LABEL_COLUMNS))
}

fn voir(vm: &mut Vm, args: &Args) -> Result {
    let scene = picture_for(vm, args.get(0), args.style)?;
    screen::print(vm, &scene).map(|()| Value::None)
}

fn exporter(vm: &mut Vm, args: &Args) -> Result {
    let (object, file) = args.get(1).map_or((None, args[0]), |file| (Some(args[0]), file));
    let name = svg_name(vm, file)?;
    let replaces = vm.truth(args.get(2).unwrap_or(Value::False))?;
    let svg = picture_for(vm, object, args.style)?.to_svg();
    let mode = if replaces { WriteMode::Replace } else { WriteMode::CreateNew };
    let written = vm.host().write_file(Path::new(&name), svg.as_bytes(), mode);
    written.map_err(|error| write_error(&name, &error))?;
    if args.style == CallStyle::TopLevelCommand && screen::is_present(vm) {
        vm.write(Stream::Error, &format!("Figure écrite dans {name}.\n"))?;
    }
    Ok(Value::None)
}

fn svg_name(vm: &mut Vm, file: Value) -> Result<String> {
    let Some(name) = vm.as_str(file).map(str::to_owned) else {
        return Err(mismatch(vm, "un nom de fichier", file)
            .with_hint("écrivez par exemple : exporter F \"figure.svg\""));
    };
    if !name.to_lowercase().ends_with(".svg") {
        return Err(Error::value(format!(
            "le nom du fichier doit finir par .svg : {}",
            vm.repr(file)?
        )));
    }
    Ok(name)
}

fn write_error(name: &str, error: &io::Error) -> Error {
    let class = ClassId::of_io_error(error);
    let cause = match error.kind() {
        io::ErrorKind::AlreadyExists => {
            return Error::new(class, format!("le fichier {name} existe déjà"))
                .with_hint("choisissez un autre nom, ou ajoutez ecraser=True.");
        }
        io::ErrorKind::NotFound => "son dossier n'existe pas".to_owned(),
        io::ErrorKind::PermissionDenied => "l'écriture y est interdite".to_owned(),
        _ => error.to_string(),
    };
    Error::new(class, format!("impossible d'écrire {name} : {cause}"))
}

/// The picture of `object`, or else of the latest named object that has one.
fn picture_for(vm: &mut Vm, object: Option<Value>, style: CallStyle) -> Result<Scene> {
    let Some(object) = object else {
        let named: Vec<Value> = vm.mentioned().collect();
        vm.new_list(named.clone());
        let found = named.into_iter().find_map(|object| match picture(vm, object) {
            // Better to say why than to show an older object in its place.
            Ok(None) if is_structure(vm, object) => Some(Err(undrawable(vm, object))),
            outcome => outcome.transpose(),
        });
        return found.unwrap_or_else(|| {
            Err(Error::value("il n'y a rien à dessiner")
                .with_hint("créez d'abord un objet, par exemple avec « creer File F »."))
        });
    };
    let scene = picture(vm, object)?.ok_or_else(|| undrawable(vm, object))?;
    if style != CallStyle::Python {
        verbs::note_if_named(vm, object);
    }
    Ok(scene)
}

fn picture(vm: &mut Vm, value: Value) -> Result<Option<Scene>> {
    trace::paused(vm, |vm| {
        let found = WORKSHOPS.iter().find_map(|workshop| (workshop.picture)(vm, value).transpose());
        found.map_or_else(|| links::picture(vm, value), |scene| scene.map(Some))
    })
}

fn undrawable(vm: &Vm, value: Value) -> Error {
    let error = Error::type_error(format!("pas de dessin pour un objet '{}'", vm.type_name(value)));
    error.with_hint(if is_structure(vm, value) {
        "pour dessiner votre pile ou votre file, il faut qu'elle garde ses éléments dans ses propres attributs, \
         et que est_vide et depiler (ou defiler) fonctionnent."
    } else {
        "on peut dessiner une pile, une file, un jeu, un tirage, une simulation, une liste chaînée ou un arbre binaire."
    })
}
