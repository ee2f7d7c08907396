//! Section 4 of the handout: OCaml's `Graphics`, on the terminal's alternate screen.

use std::time::Duration;

use super::cartes::{self, ocaml};
use super::jeu;
use super::window::Window;
use crate::draw::figure::Controls;
use crate::draw::{Ink, Palette, Scene, at};
use crate::models::reussite::Reussite;
use crate::runtime::{
    Args, Constant, Native, NativeClass, Package, Param, Result, State, Stream, Tracer, Value, Vm,
};
use crate::workshops::{copying, screen};

/// On a page, the key that plays all the moves that are left, and the time that each one takes.
const TO_THE_END: &str = "f";
const MOVE_TIME: Duration = Duration::from_millis(450);

pub static FUNCTIONS: &[Native] = &[
    ocaml("open_graph", &[Param::optional("format")], |vm, _| draw(vm, |window| *window = Window::default())).doc(
        "Ouvre une fenêtre vide dans le terminal. Elle s'appelle fenetre, pour voir et exporter.",
        ">>> open_graph\n>>> current_point\n(0, 0)\n>>> close_graph",
    ),
    ocaml("close_graph", &[], close_graph).doc("Ferme la fenêtre et rend le terminal.", ">>> open_graph\n>>> close_graph"),
    ocaml("clear_graph", &[], |vm, _| draw(vm, Window::clear)).doc(
        "Efface la fenêtre, sans déplacer le point courant.",
        ">>> moveto 5 5\n>>> clear_graph\n>>> current_point\n(5, 5)",
    ),
    ocaml("moveto", &[Param::required("x"), Param::required("y")], moveto).doc(
        "Déplace le point courant. L'origine est en bas à gauche.",
        ">>> moveto 35 5\n>>> current_point\n(35, 5)",
    ),
    ocaml("current_point", &[], current_point).doc("Renvoie le point courant.", ">>> moveto 5 5\n>>> x, y = current_point()\n>>> x\n5"),
    ocaml("read_key", &[], read_key).doc(
        "Attend une touche et la renvoie. Sans terminal, affiche la fenêtre et renvoie ' ', ou 'q' si elle n'a pas changé.",
        ">>> draw_carte (carte 14 \"Pique\")\n>>> read_key\nAs ♠\n' '",
    ),
    ocaml("draw_carte", &[Param::required("carte")], draw_carte).doc(
        "Dessine une carte au point courant, qui monte de 20 points.",
        ">>> moveto 5 5\n>>> draw_carte (carte 14 \"Pique\")\n>>> current_point\n(5, 25)",
    ),
    ocaml("draw_pile", &[Param::required("cartes")], draw_pile).doc(
        "Dessine un paquet, première carte en haut. Le point courant avance de 30 points.",
        ">>> moveto 5 5\n>>> draw_pile (faitjeu 3)\n>>> current_point\n(35, 5)",
    ),
    ocaml("draw_jeu", &[Param::required("jeu")], draw_jeu).doc(
        "Efface la fenêtre et dessine les paquets à partir de (5, 5). Une flèche marque celui qui va bouger.",
        ">>> draw_jeu [[carte(7, Pique)], [carte(8, Coeur)], [carte(9, Pique)]]\n>>> voir fenetre\n 7 ♠  8 ♥  9 ♠\n     ◄───",
    ),
    ocaml("draw_reussite", &[Param::optional("jeu")], draw_reussite).doc(
        "Joue une réussite dans la fenêtre, une réduction par touche ; q arrête. Sans terminal, affiche les étapes.",
        ">>> draw_reussite [[carte(7, Pique)], [carte(8, Coeur)]]\nÉtape 0 : 2 paquets\n7 ♠   8 ♥\nPlus aucune réduction possible : il reste 2 paquets.",
    ),
];

pub static CONSTANTS: Package =
    Package { constants: &[Constant::new("fenetre", |vm| Ok(object(vm)))], ..Package::EMPTY };

static CLASS: NativeClass = NativeClass {
    methods: &[
        &[Native::method("__repr__", &[], |vm, _| Ok(vm.new_str("<fenêtre de la réussite>")))],
        &copying::UNIQUE,
    ],
    ..NativeClass::new("fenetre")
};

impl State for Window {
    fn trace(&self, _: &mut Tracer) {}
}

#[derive(Default)]
struct Graphics {
    /// The one [`Window`], as an object so that `voir` and `exporter` can be given it.
    window: Value,
    /// What `read_key` last printed, for want of a terminal.
    printed: String,
    /// Whether, for want of a terminal, nothing has shown the latest drawing.
    is_unseen: bool,
}

impl State for Graphics {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.window);
    }
}

fn object(vm: &mut Vm) -> Value {
    if vm.shared::<Graphics>().window.is_unbound() {
        vm.shared::<Graphics>().window = vm.new_object(&CLASS, Window::default());
    }
    vm.shared::<Graphics>().window
}

fn window(vm: &mut Vm) -> Result<&mut Window> {
    let window = object(vm);
    vm.expect_state_mut(window)
}

fn draw(vm: &mut Vm, change: impl FnOnce(&mut Window)) -> Result {
    vm.shared::<Graphics>().is_unseen = !screen::is_present(vm);
    draw_under(vm, Scene::new(), None, change).map(|()| Value::None)
}

pub fn mark_as_seen(vm: &mut Vm) {
    vm.shared::<Graphics>().is_unseen = false;
}

/// Prints a drawing that would else be lost. Like the window, it is no part of a transcript.
pub fn print_unseen_drawing(vm: &mut Vm) -> Result<()> {
    if !std::mem::take(&mut vm.shared::<Graphics>().is_unseen) {
        return Ok(());
    }
    let text = whole_picture(vm)?.to_text(Palette::Plain);
    vm.write(Stream::Error, &text)
}

fn whole_picture(vm: &mut Vm) -> Result<Scene> {
    Ok(window(vm)?.picture(screen::STANDARD_SIZE.0, usize::MAX))
}

/// Changes the window, which becomes the current object, and shows it: under the heading `scene`
/// in a terminal, and with `controls` on a page.
fn draw_under(
    vm: &mut Vm,
    mut scene: Scene,
    controls: Option<&Controls>,
    change: impl FnOnce(&mut Window),
) -> Result<()> {
    change(window(vm)?);
    let object = object(vm);
    vm.mention(object);
    if !screen::is_present(vm) {
        return Ok(());
    }
    if screen::is_page(vm) {
        let picture = whole_picture(vm)?;
        screen::show_on_page(vm, &picture, controls);
        return Ok(());
    }
    let (columns, rows) = screen::size(vm);
    // The last row is left for the prompt to ask for a key.
    let top = scene.height();
    let room = rows.saturating_sub(top + 1);
    let picture = window(vm)?.picture(columns, room);
    scene.place(at(0, top + room.saturating_sub(picture.height())), picture);
    screen::show(vm, &scene)
}

fn close_graph(vm: &mut Vm, _: &Args) -> Result {
    vm.shared::<Graphics>().printed.clear();
    screen::close(vm);
    print_unseen_drawing(vm).map(|()| Value::None)
}

fn moveto(vm: &mut Vm, args: &Args) -> Result {
    window(vm)?.point = (vm.expect_int(args[0])?, vm.expect_int(args[1])?);
    Ok(Value::None)
}

fn current_point(vm: &mut Vm, _: &Args) -> Result {
    let (x, y) = window(vm)?.point;
    Ok(vm.new_tuple(&[x.into(), y.into()]))
}

fn read_key(vm: &mut Vm, _: &Args) -> Result {
    let key = if screen::is_present(vm) { screen::read_key(vm)? } else { print_step(vm)? };
    Ok(vm.new_char(key.unwrap_or('q')))
}

/// Stands in for a person who presses a key for as long as the picture changes.
fn print_step(vm: &mut Vm) -> Result<Option<char>> {
    mark_as_seen(vm);
    let scene = whole_picture(vm)?;
    let text = scene.to_text(Palette::Plain);
    let before = std::mem::replace(&mut vm.shared::<Graphics>().printed, text.clone());
    if before == text {
        return Ok(None);
    }
    if !before.is_empty() {
        vm.say("")?;
    }
    screen::print(vm, &scene).map(|()| Some(' '))
}

fn draw_carte(vm: &mut Vm, args: &Args) -> Result {
    let carte = cartes::read_carte(vm, args[0])?;
    draw(vm, |window| window.draw_carte(carte))
}

fn draw_pile(vm: &mut Vm, args: &Args) -> Result {
    let cartes = cartes::read_list(vm, args[0])?;
    draw(vm, |window| window.draw_pile(cartes.into_iter()))
}

fn draw_jeu(vm: &mut Vm, args: &Args) -> Result {
    let jeu = jeu::read(vm, args[0])?;
    draw(vm, |window| window.draw_jeu(&jeu))
}

fn draw_reussite(vm: &mut Vm, args: &Args) -> Result {
    let jeu = jeu::given_or_dealt(vm, args.given(0))?;
    step_through(vm, jeu).map(|()| Value::None)
}

pub fn play(vm: &mut Vm) -> Result<()> {
    let jeu = jeu::given_or_dealt(vm, None)?;
    step_through(vm, jeu)
}

fn step_through(vm: &mut Vm, mut jeu: Reussite) -> Result<()> {
    screen::in_window(vm, |vm| {
        let mut plays_itself = false;
        for step in 0.. {
            plays_itself &= jeu.next_move().is_some();
            show_step(vm, &jeu, step, plays_itself)?;
            if plays_itself {
                screen::pause(vm, MOVE_TIME)?;
            } else if screen::is_present(vm) {
                let Some(key) = screen::read_move(vm)? else { break };
                plays_itself = screen::is_page(vm) && TO_THE_END.starts_with(key);
            }
            if !jeu.reduc() {
                break;
            }
        }
        Ok(())
    })?;
    match jeu.next_move() {
        Some(_) => vm.say(&format!("Partie arrêtée à {}.", jeu::count(&jeu))),
        None => vm.say(&jeu::conclusion(&jeu)),
    }
}

fn show_step(vm: &mut Vm, jeu: &Reussite, step: usize, plays_itself: bool) -> Result<()> {
    let title = format!("Étape {step} : {}", jeu::count(jeu));
    let instruction = match jeu.next_move() {
        Some(_) => "Une touche pour réduire, q pour quitter",
        None => "C'est fini. Une touche pour quitter",
    };
    let mut heading = Scene::new();
    heading.text(at(0, 0), &title, Ink::Accent);
    heading.text(at(28, 0), instruction, Ink::Faint);
    heading.text(at(0, 1), "", Ink::Plain);
    let controls = controls(jeu, &title, plays_itself);
    draw_under(vm, heading, Some(&controls), |window| window.draw_jeu(jeu))?;
    if !screen::is_present(vm) {
        mark_as_seen(vm);
        vm.say(&format!("{}{title}\n{jeu}", if step == 0 { "" } else { "\n" }))?;
    }
    Ok(())
}

fn controls(jeu: &Reussite, status: &str, plays_itself: bool) -> Controls {
    let controls =
        Controls { title: "Réussite", status: status.to_owned(), ..Controls::default() };
    if jeu.next_move().is_none() {
        return Controls {
            news: jeu::conclusion(jeu),
            choices: vec![(" ", "Terminer")],
            ..controls
        };
    }
    let choices = vec![(" ", "Réduire"), (TO_THE_END, "Finir la partie")];
    Controls {
        instruction:
            "Entre deux voisins de même couleur ou de même hauteur, un paquet se pose sur \
                      celui de gauche."
                .to_owned(),
        choices: if plays_itself { Vec::new() } else { choices },
        ..controls
    }
}
