//! The commands that belong to no handout: `creer`, `graine` and `jouer`.

use super::{GAME_NAMES, WORKSHOPS, game, methods, mismatch, refusal, verbs};
use crate::runtime::{Args, CallStyle, Native, Param, Result, Shows, Value, VerbForm, Vm};

pub static FUNCTIONS: &[Native] = &[
    Native::function("creer", &[Param::required("classe"), Param::rest("arguments"), Param::keywords("options")], creer)
        .verb_with(Shows::State, VerbForm::Naming, &[])
        .doc(
            "Crée un objet, qui devient l'objet courant. Un nom placé après la classe le reçoit.",
            ">>> creer Pile P\n>>> empiler 1\n1\n>>> P.sommet()\n1",
        ),
    Native::function("graine", &[Param::required("n")], graine).verb(Shows::Result).doc(
        "Rend le hasard reproductible : une même graine redonne les mêmes tirages, sur toute machine.",
        ">>> graine 1\n>>> donne = faitjeu 5\n>>> graine 1\n>>> faitjeu(5) == donne\nTrue",
    ),
    Native::function("jouer", &[Param::optional("jeu")], jouer)
        .verb_with(Shows::Result, VerbForm::Words, GAME_NAMES)
        .doc(
            "Lance un jeu. Sans argument, en donne la liste.",
            ">>> jouer bonneteau  # doctest: +SKIP",
        ),
];

fn creer(vm: &mut Vm, args: &Args) -> Result {
    if !matches!(args[0], Value::Class(_)) {
        return Err(mismatch(vm, "une classe", args[0])
            .with_hint("écrivez par exemple « creer Pile P » ou « creer File F »."));
    }
    let object = vm.call_with(args[0], args.forwarded())?;
    if !methods::is_object(object) {
        return Ok(object);
    }
    vm.mention(object);
    if args.style != CallStyle::TopLevelCommand {
        return Ok(object);
    }
    // A new stack or queue has nothing to show.
    if !super::structures::is_structure(vm, object) {
        verbs::show_state(vm, object)?;
    }
    Ok(Value::None)
}

fn graine(vm: &mut Vm, args: &Args) -> Result {
    let seed = vm.as_big_int(args[0]).and_then(|seed| u64::try_from(&*seed).ok());
    let valid = "un entier de 0 à 2 ** 64 - 1";
    let seed = seed.ok_or_else(|| refusal(vm, "graine", args[0], "impossible", valid))?;
    vm.reseed(seed);
    Ok(Value::None)
}

fn jouer(vm: &mut Vm, args: &Args) -> Result {
    match args.get(0) {
        Some(name) => (game(vm, name, args.style)?.1.play)(vm)?,
        None => list_games(vm)?,
    }
    Ok(Value::None)
}

fn list_games(vm: &mut Vm) -> Result<()> {
    let width = GAME_NAMES.iter().map(|name| name.len()).max().unwrap_or_default();
    vm.say("Tapez l'une de ces commandes :")?;
    for workshop in WORKSHOPS.iter().filter(|workshop| workshop.game.is_some()) {
        let title = workshop.package.title.unwrap_or_default();
        vm.say(&format!("  jouer {:width$}  {title}", workshop.name))?;
    }
    Ok(())
}
