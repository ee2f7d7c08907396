//! `simuler`: plays the experiment of any workshop many times, and shows the result.

mod histogram;

use std::num::NonZeroU64;

use super::copying::{self, Copyable};
use super::{Experiment, GAME_NAMES, Workshop, game, hasard, refusal};
use crate::draw::{Palette, Scene};
use crate::models::simulation::Simulation;
use crate::runtime::{
    Args, CallStyle, Dict, Doc, Native, NativeClass, Package, Param, Property, Result, Shows,
    State, Tracer, Value, VerbForm, Vm,
};

/// As many as the bonneteau's handout asks for.
const USUAL_COUNT: Value = Value::Int(1000);

pub(super) static WORKSHOP: Workshop = Workshop {
    name: "simulation",
    package: &PACKAGE,
    picture: |vm, value| Ok(vm.state::<Outcome>(value).map(Outcome::picture)),
    game: None,
};

static PACKAGE: Package = Package {
    title: Some("Simulation"),
    functions: &[std::slice::from_ref(&SIMULER)],
    classes: &[&CLASS],
    ..Package::EMPTY
};

/// A `static`, since as a constant it would depend on itself through the list of the games.
static SIMULER: Native = Native::function("simuler", &[Param::required("jeu"), Param::optional("n")], simuler)
    .verb_with(Shows::Result, VerbForm::Words, GAME_NAMES)
    .doc(
        "Joue n parties (1000 par défaut) sur tous les cœurs, et compte les victoires au bonneteau, les \
         paquets qui restent à la réussite, ou les lettres du meilleur mot quand on tire au mieux.",
        ">>> graine 1
>>> simuler bonneteau 1000
bonneteau, 1 000 parties : victoires
perdu  683   68,30 %  ████████████████████████████████████████
gagné  317   31,70 %  ██████████████████▋
moyenne 0,3170 ; intervalle à 95 % : de 0,2881 à 0,3459",
    );

static CLASS: NativeClass = NativeClass {
    methods: &[&[Native::method("__repr__", &[], repr)], &copying::methods::<Outcome>()],
    properties: &[
        Property::new("moyenne", |vm, it| Ok(simulation(vm, it)?.moyenne().into()))
            .summary("La moyenne des résultats."),
        Property::new("intervalle", intervalle)
            .summary("L'intervalle de confiance à 95 % de la moyenne."),
        Property::new("effectifs", effectifs)
            .summary("Un dictionnaire : pour chaque résultat obtenu, son nombre de parties."),
    ],
    doc: Some(Doc {
        summary: "Ce que renvoie simuler. Elle s'affiche avec son histogramme.",
        example: ">>> s = simuler reussite 500\n>>> sum(s.effectifs.values())\n500",
    }),
    ..NativeClass::new("Simulation")
};

#[derive(Clone)]
struct Outcome {
    game: &'static str,
    experiment: &'static Experiment,
    simulation: Simulation,
}

impl State for Outcome {
    fn trace(&self, _: &mut Tracer) {}
}

impl Copyable for Outcome {}

impl Outcome {
    fn picture(&self) -> Scene {
        histogram::histogram(self.game, self.experiment, &self.simulation)
    }
}

fn simuler(vm: &mut Vm, args: &Args) -> Result {
    let (name, game) = game(vm, args[0], args.style)?;
    let parties = read_count(vm, args.get(1).unwrap_or(USUAL_COUNT))?;
    let trial = (game.experiment.prepare)(vm)?;
    let seed = hasard(vm).bits();
    let show_progress = |vm: &mut Vm, done| {
        vm.host()
            .terminal()
            .into_iter()
            .for_each(|terminal| terminal.progress(done, parties.get()));
    };
    let simulation = Simulation::run_on(vm.host().cores(), parties, seed, trial, |done| {
        show_progress(vm, done);
        vm.checkpoint()
    });
    show_progress(vm, parties.get());
    let outcome = Outcome { game: name, experiment: &game.experiment, simulation: simulation? };
    let outcome = vm.new_object(&CLASS, outcome);
    if args.style == CallStyle::TopLevelCommand {
        vm.mention(outcome);
    }
    Ok(outcome)
}

fn read_count(vm: &mut Vm, value: Value) -> Result<NonZeroU64> {
    let count = value.small_int().and_then(|count| NonZeroU64::new(count.try_into().ok()?));
    count.ok_or_else(|| {
        refusal(vm, "nombre de parties", value, "impossible", "un entier de 1 à 2 ** 63 - 1")
    })
}

fn simulation(vm: &Vm, value: Value) -> Result<&Simulation> {
    Ok(&vm.expect_state::<Outcome>(value)?.simulation)
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let text = vm.expect_state::<Outcome>(args[0])?.picture().to_text(Palette::Plain);
    Ok(vm.new_str(text.trim_end()))
}

fn intervalle(vm: &mut Vm, value: Value) -> Result {
    let (low, high) = simulation(vm, value)?.intervalle();
    Ok(vm.new_tuple(&[low.into(), high.into()]))
}

fn effectifs(vm: &mut Vm, value: Value) -> Result {
    let effectifs = simulation(vm, value)?.effectifs().clone();
    let dict = vm.new_dict(Dict::default());
    for (outcome, count) in effectifs {
        vm.dict_set(dict, Value::Int(outcome.into()), Value::Int(count as i64))?;
    }
    Ok(Value::Dict(dict))
}
