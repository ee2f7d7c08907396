//! `voir` and `exporter`: the picture of values, in the terminal or in an SVG file.

mod current;
mod drawing;
mod harmless;
mod probe;
mod request;

pub use current::current_picture;
pub use drawing::keep_drawing;

use std::io;
use std::path::Path;
use std::rc::Rc;

use self::request::{Request, WORDS};
use super::structures::trace;
use super::{WORKSHOPS, methods, mismatch, screen, verbs};
use crate::diagram::{self, Item, Misfit, Root, View, read};
use crate::draw::{Ink, Scene, at};
use crate::figures::{self, Format};
use crate::runtime::{
    Args, CallStyle, ClassId, Error, Native, Param, Result, Shows, Stream, Value, VerbForm, Vm,
    WriteMode,
};

pub static FUNCTIONS: &[Native] = &[
    Native::function("voir", &[Param::optional("objet"), Param::rest("autres")], voir)
        .verb_with(Shows::Result, VerbForm::Showing(WORDS), WORDS)
        .doc(
            "Dessine une ou plusieurs valeurs, ou le dernier objet nommé. Un objet partagé n'est dessiné qu'une fois. \
             Un dernier mot choisit une autre forme : arbre, boites, graphe, grille, liste ou table.",
            ">>> a = [4, 2]\n>>> b = a\n>>> voir a b\n          0   1\n        ┌───┬───┐\na, b ──►│ 4 │ 2 │\n        └───┴───┘\n\
             >>> voir((2, (1, None, None), (3, None, None)))\n   2\n ┌─┴─┐\n 1   3",
        ),
    Native::function("exporter", &[Param::required("objet"), Param::rest("autres"), Param::keyword("fichier"), Param::keyword("ecraser")], exporter)
        .verb_with(Shows::Result, VerbForm::Showing(WORDS), WORDS)
        .doc(
            "Écrit le dessin de voir dans un fichier SVG : exporter F \"file.svg\". Un fichier qui existe déjà demande ecraser=True.",
            ">>> F = File()\n>>> exporter F \"file.png\"\nTraceback (most recent call last):\nValueError: le nom du fichier doit finir par .svg : 'file.png'",
        ),
];

/// How many items are read. No picture shows as many, but it counts those that it leaves out.
const MOST_ITEMS: usize = 300_000;
/// On a wider screen, a picture would be hard to take in.
const MOST_COLUMNS: usize = 120;

fn voir(vm: &mut Vm, args: &Args) -> Result {
    let request = Request::of(vm, args);
    if let Some(figure) = figures::latest(vm, request.objects.first().map(|it| it.value))? {
        return figures::show(vm, Rc::unwrap_or_clone(figure)).map(|()| Value::None);
    }
    let scene = picture_for(vm, &request, args.style)?;
    screen::print(vm, &scene)?;
    if let Some(word) = request.hidden_word.filter(|_| screen::is_present(vm)) {
        let note = format!("Ici, {word} est votre variable. Pour la forme, écrivez \"{word}\".\n");
        vm.write(Stream::Error, &note)?;
    }
    Ok(Value::None)
}

fn exporter(vm: &mut Vm, args: &Args) -> Result {
    let mut request = Request::of(vm, args);
    let file = args.get(2).or_else(|| Some(request.objects.pop()?.value)).unwrap_or(Value::None);
    let figure = figures::latest(vm, request.objects.first().map(|it| it.value))?;
    let png = vm.as_str(file).filter(|name| name.to_lowercase().ends_with(".png"));
    let (name, format) = match png.filter(|_| figure.is_some()) {
        Some(name) => (name.to_owned(), Format::Png(1.0)),
        None => (svg_name(vm, file)?, Format::Svg),
    };
    let printed = vm.mentioned().next().filter(|&it| drawing::scene_of(vm, it).is_some());
    if let Some(printed) = printed.filter(|_| request.objects.is_empty()) {
        request = Request::lone(printed);
    }
    let replaces = vm.truth(args.get(3).unwrap_or(Value::False))?;
    let content = match figure {
        Some(figure) => format.encode(vm, &figure)?,
        None => picture_for(vm, &request, args.style)?.to_svg().into_bytes(),
    };
    let mode = if replaces { WriteMode::Replace } else { WriteMode::CreateNew };
    let written = vm.host().write_file(Path::new(&name), &content, mode);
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

/// The picture of what is asked for, or else of the latest named object.
fn picture_for(vm: &mut Vm, request: &Request, style: CallStyle) -> Result<Scene> {
    if request.objects.is_empty() {
        return latest(vm, MOST_ITEMS, usize::MAX)?
            .map(|(_, scene)| scene)
            .map_or_else(|| any_object(vm), Ok);
    }
    if let [only] = &request.objects[..]
        && let Some(scene) = drawing::scene_of(vm, only.value)
    {
        return Ok(scene);
    }
    let scene = picture(vm, request, MOST_ITEMS)?;
    if style != CallStyle::Python {
        request.objects.iter().for_each(|object| verbs::note_if_named(vm, object.value));
    }
    Ok(scene)
}

/// Among the `most_tried` latest named objects, the first that has a picture of its own.
fn latest(vm: &mut Vm, most_items: usize, most_tried: usize) -> Result<Option<(Value, Scene)>> {
    const ENOUGH_TO_TELL: usize = 3_000;
    let named: Vec<Value> = vm.mentioned().take(most_tried).collect();
    vm.new_list(named.clone());
    for object in named {
        if let Some(scene) = workshops_picture(vm, object)? {
            return Ok(Some((object, scene)));
        }
        let (roots, snapshot) = read::snapshot(vm, &[object], ENOUGH_TO_TELL)?;
        if diagram::is_structure(&snapshot, &roots[0]) {
            return Ok(Some((object, picture(vm, &Request::lone(object), most_items)?)));
        }
    }
    Ok(None)
}

fn any_object(vm: &mut Vm) -> Result<Scene> {
    let Some(object) = vm.mentioned().next() else {
        return Err(Error::value("il n'y a rien à dessiner").with_hint(
            "nommez une valeur, comme dans « voir t », ou créez un objet avec « creer File F ».",
        ));
    };
    picture(vm, &Request::lone(object), MOST_ITEMS)
}

/// Cards, games and simulations.
fn workshops_picture(vm: &mut Vm, value: Value) -> Result<Option<Scene>> {
    let found = WORKSHOPS.iter().find_map(|workshop| (workshop.picture)(vm, value).transpose());
    match (found.transpose(), value) {
        // It only began like a packet of cards.
        (Err(error), Value::List(_) | Value::Tuple(_))
            if vm.is_raised(&error, ClassId::EXCEPTION) =>
        {
            Ok(None)
        }
        (outcome, _) => outcome,
    }
}

fn picture(vm: &mut Vm, request: &Request, most_items: usize) -> Result<Scene> {
    let mut own: Vec<(Value, String, Scene)> = Vec::new();
    let mut others = Vec::new();
    let is_alone = request.objects.len() == 1;
    for object in &request.objects {
        let may_have_its_own =
            request.form.is_none() && (is_alone || methods::is_object(object.value));
        let name = if is_alone { "" } else { &object.name };
        match may_have_its_own.then(|| workshops_picture(vm, object.value)).transpose()?.flatten() {
            Some(scene) if is_alone => return Ok(scene),
            Some(scene) => match own.iter_mut().find(|(value, ..)| *value == object.value) {
                Some((_, names, _)) => *names = format!("{names}, {name}"),
                None => own.push((object.value, name.to_owned(), scene)),
            },
            None => others.push((name.to_owned(), object.value)),
        }
    }
    let mut scene = trace::paused(vm, |vm| diagram_of(vm, others, request, most_items))?;
    let mut words = Vec::from_iter(scene.description.take());
    for (_, names, mut picture) in own {
        let y = scene.height() + usize::from(scene.height() > 0);
        words.extend(
            picture.description.take().map(|description| format!("{names} : {description}")),
        );
        scene.text(at(0, y), &format!("{names} :"), Ink::Plain);
        scene.place(at(0, y + 1), picture);
    }
    scene.description = Some(words.join(" "));
    Ok(scene)
}

fn diagram_of(
    vm: &mut Vm,
    mut named: Vec<(String, Value)>,
    request: &Request,
    most_items: usize,
) -> Result<Scene> {
    let asked = named.len();
    // A stack that keeps its elements outside of itself is drawn with the place where they are.
    for rank in 0..asked {
        named.extend(harmless::stores_outside(vm, named[rank].1));
    }
    let values = Vec::from_iter(named.iter().map(|&(_, value)| vm.pin(value)));
    let mut reading = read::all(vm, &values, most_items)?;
    vm.unwatched(|vm| probe::complete(vm, &mut reading))?;
    let root = |(rank, ((name, _), item)): (usize, ((String, Value), Item))| Root {
        name,
        item,
        ink: if rank < asked { Ink::Plain } else { Ink::Faint },
    };
    let roots = named.into_iter().zip(reading.roots).enumerate().map(root).collect();
    let view = View { roots, columns: screen::size(vm).0.min(MOST_COLUMNS), ..View::default() };
    let Some((word, form)) = request.form else {
        return Ok(diagram::draw(&reading.snapshot, &view));
    };
    diagram::draw_as(&reading.snapshot, &view, form).map_err(|Misfit(cause)| {
        Error::value(format!("la forme « {word} » ne convient pas à cette valeur : {cause}"))
            .with_hint(format!("sans le mot {word}, voir dessine n'importe quelle valeur."))
    })
}
