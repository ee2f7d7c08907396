//! Sections 1 and 2 of the handout: ranks, suits, cards, and lists of cards drawn at random.
//!
//! Each of the 44 values exists once in a machine, so `is`, `==` and hashing agree for free.

use crate::models::reussite::{self, Carte, Coul, Haut};
use crate::runtime::{
    Args, Constant, Error, Native, NativeClass, Package, Param, Property, Result, Shows, State,
    Tracer, Value, Vm,
};
use crate::workshops::{copying, hasard, mismatch, refusal};

pub static FUNCTIONS: &[Native] = &[
    ocaml("coul", &[Param::required("carte")], |vm, args| coul_of(vm, args[0])).doc(
        "Renvoie la couleur d'une carte : Coeur, Trefle, Pique ou Carreau.",
        ">>> coul (carte 14 \"Pique\")\nPique",
    ),
    ocaml("haut", &[Param::required("carte")], |vm, args| haut_of(vm, args[0])).doc(
        "Renvoie la hauteur d'une carte : Sept, Huit, Neuf, Dix, Valet, Dame, Roi ou As.",
        ">>> haut (carte 14 \"Pique\")\nAs",
    ),
    ocaml("haut_of_int", &[Param::required("n")], |vm, args| {
        read_haut(vm, args[0]).map(|haut| value(vm, haut))
    })
    .doc(
        "Renvoie la hauteur qui correspond à un entier de 7 à 14 (l'as).",
        ">>> haut_of_int 12\nDame",
    ),
    ocaml("coul_of_string", &[Param::required("nom")], |vm, args| {
        read_coul(vm, args[0]).map(|coul| value(vm, coul))
    })
    .doc("Renvoie la couleur qui porte ce nom.", ">>> coul_of_string \"Trèfle\"\nTrefle"),
    ocaml("carte", &[Param::required("hauteur"), Param::required("couleur")], carte).doc(
        "Renvoie la carte de cette hauteur (de 7 à 14) et de cette couleur.",
        ">>> carte 11 \"Pique\"\nV ♠",
    ),
    ocaml("string_of_carte", &[Param::required("carte")], string_of_carte).doc(
        "Écrit le nom d'une carte en toutes lettres.",
        ">>> string_of_carte (carte 11 \"Pique\")\n'Valet de Pique'",
    ),
    ocaml("random_carte", &[], random_carte)
        .doc("Tire une des 32 cartes au hasard.", ">>> random_carte() in faitjeu(32)\nTrue"),
    ocaml("ajtcarte", &[Param::required("cartes")], ajtcarte).doc(
        "Renvoie la liste précédée d'une carte qui n'y était pas, tirée au hasard.",
        ">>> main = faitjeu 2\n>>> ajtcarte(main)[1:] == main\nTrue",
    ),
    ocaml("faitjeu", &[Param::required("n")], faitjeu).doc(
        "Renvoie une liste de n cartes toutes différentes, tirées au hasard.",
        ">>> len(set(faitjeu(32)))\n32",
    ),
];

pub static CONSTANTS: Package = Package {
    constants: &[
        coul::<0>(),
        coul::<1>(),
        coul::<2>(),
        coul::<3>(),
        Constant::new("Trèfle", |vm| Ok(value(vm, Coul::Trefle))),
        Constant::new("Cœur", |vm| Ok(value(vm, Coul::Coeur))),
        haut::<0>(),
        haut::<1>(),
        haut::<2>(),
        haut::<3>(),
        haut::<4>(),
        haut::<5>(),
        haut::<6>(),
        haut::<7>(),
    ],
    ..Package::EMPTY
};

/// A function that can also be applied as in OCaml, without parentheses.
pub const fn ocaml(
    name: &'static str,
    params: &'static [Param],
    run: fn(&mut Vm, &Args) -> Result,
) -> Native {
    Native::function(name, params, run).verb(Shows::Result)
}

const fn coul<const I: usize>() -> Constant {
    Constant::new(Coul::ALL[I].nom(), |vm| Ok(value(vm, Coul::ALL[I])))
}

const fn haut<const I: usize>() -> Constant {
    Constant::new(Haut::ALL[I].nom(), |vm| Ok(value(vm, Haut::ALL[I])))
}

/// A value of one of the handout's three types, ordered as in OCaml.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Datum {
    Carte(Carte),
    Haut(Haut),
    Coul(Coul),
}

impl From<Carte> for Datum {
    fn from(carte: Carte) -> Self {
        Self::Carte(carte)
    }
}

impl From<Haut> for Datum {
    fn from(haut: Haut) -> Self {
        Self::Haut(haut)
    }
}

impl From<Coul> for Datum {
    fn from(coul: Coul) -> Self {
        Self::Coul(coul)
    }
}

impl State for Datum {
    fn trace(&self, _: &mut Tracer) {}
}

static CARTE: NativeClass = NativeClass {
    methods: &[METHODS, &copying::UNIQUE],
    properties: &[Property::new("haut", haut_of), Property::new("coul", coul_of)],
    ..NativeClass::new("carte")
};
static HAUT: NativeClass =
    NativeClass { methods: &[METHODS, &copying::UNIQUE], ..NativeClass::new("haut") };
static COUL: NativeClass =
    NativeClass { methods: &[METHODS, &copying::UNIQUE], ..NativeClass::new("coul") };

static METHODS: &[Native] = &[
    Native::method("__repr__", &[], repr),
    Native::method("__lt__", &[Param::required("other")], |vm, args| {
        Ok(compare(vm, args, Datum::lt))
    }),
    Native::method("__le__", &[Param::required("other")], |vm, args| {
        Ok(compare(vm, args, Datum::le))
    }),
];

fn repr(vm: &mut Vm, args: &Args) -> Result {
    Ok(match *vm.expect_state(args[0])? {
        Datum::Carte(carte) => vm.new_string(carte.to_string()),
        Datum::Haut(haut) => vm.new_str(haut.nom()),
        Datum::Coul(coul) => vm.new_str(coul.nom()),
    })
}

fn compare(vm: &Vm, args: &Args, holds: fn(&Datum, &Datum) -> bool) -> Value {
    match (vm.state(args[0]), vm.state(args[1])) {
        (Some(a), Some(b)) if vm.class_of(args[0]) == vm.class_of(args[1]) => holds(a, b).into(),
        _ => Value::NotImplemented,
    }
}

/// The objects made so far: the cards, then the ranks, then the suits.
struct Pack([Value; Carte::COUNT + Haut::ALL.len() + Coul::ALL.len()]);

impl Default for Pack {
    fn default() -> Self {
        Self([Value::Unbound; _])
    }
}

impl State for Pack {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.0);
    }
}

fn value(vm: &mut Vm, datum: impl Into<Datum>) -> Value {
    let datum = datum.into();
    let (class, index) = match datum {
        Datum::Carte(carte) => (&CARTE, carte.number()),
        Datum::Haut(haut) => (&HAUT, Carte::COUNT + haut as usize),
        Datum::Coul(coul) => (&COUL, Carte::COUNT + Haut::ALL.len() + coul as usize),
    };
    vm.shared::<Pack>().0[index].bound().unwrap_or_else(|| {
        let object = vm.new_object(class, datum);
        vm.shared::<Pack>().0[index] = object;
        object
    })
}

pub fn new_list(vm: &mut Vm, cartes: impl IntoIterator<Item = Carte>) -> Value {
    let cartes = cartes.into_iter().map(|carte| value(vm, carte)).collect();
    vm.new_list(cartes)
}

pub fn as_carte(vm: &Vm, value: Value) -> Option<Carte> {
    match vm.state(value)? {
        Datum::Carte(carte) => Some(*carte),
        _ => None,
    }
}

pub fn read_carte(vm: &Vm, value: Value) -> Result<Carte> {
    as_carte(vm, value).ok_or_else(|| {
        mismatch(vm, "une carte", value)
            .with_hint("une carte de la réussite se crée avec carte(14, \"Pique\").")
    })
}

pub fn read_list(vm: &Vm, value: Value) -> Result<Vec<Carte>> {
    let items =
        vm.items(vm.unwrapped(value)).ok_or_else(|| mismatch(vm, "une liste de cartes", value))?;
    items.iter().map(|&item| read_carte(vm, item)).collect()
}

fn read_haut(vm: &mut Vm, value: Value) -> Result<Haut> {
    let haut = match vm.state(value) {
        Some(Datum::Haut(haut)) => Some(*haut),
        _ => value.small_int().and_then(Haut::of_int),
    };
    haut.ok_or_else(|| refusal(vm, "hauteur", value, "inconnue", "de 7 à 14"))
}

fn read_coul(vm: &mut Vm, value: Value) -> Result<Coul> {
    let coul = match vm.state(value) {
        Some(Datum::Coul(coul)) => Some(*coul),
        _ => vm.as_str(value).and_then(Coul::of_string),
    };
    coul.ok_or_else(|| refusal(vm, "couleur", value, "inconnue", "Coeur, Trefle, Pique ou Carreau"))
}

fn haut_of(vm: &mut Vm, carte: Value) -> Result {
    Ok(value(vm, read_carte(vm, carte)?.haut))
}

fn coul_of(vm: &mut Vm, carte: Value) -> Result {
    Ok(value(vm, read_carte(vm, carte)?.coul))
}

fn carte(vm: &mut Vm, args: &Args) -> Result {
    let carte = Carte { haut: read_haut(vm, args[0])?, coul: read_coul(vm, args[1])? };
    Ok(value(vm, carte))
}

fn string_of_carte(vm: &mut Vm, args: &Args) -> Result {
    Ok(vm.new_string(read_carte(vm, args[0])?.string_of_carte()))
}

fn random_carte(vm: &mut Vm, _: &Args) -> Result {
    let carte = reussite::random_carte(hasard(vm));
    Ok(value(vm, carte))
}

fn ajtcarte(vm: &mut Vm, args: &Args) -> Result {
    let cartes = reussite::ajtcarte(&read_list(vm, args[0])?, hasard(vm));
    Ok(new_list(vm, cartes.ok_or_else(|| Error::value("les 32 cartes sont déjà dans la liste"))?))
}

fn faitjeu(vm: &mut Vm, args: &Args) -> Result {
    let n = args[0].small_int().and_then(|n| usize::try_from(n).ok());
    let cartes = n.and_then(|n| reussite::faitjeu(n, hasard(vm)));
    let cartes = cartes
        .ok_or_else(|| refusal(vm, "nombre de cartes", args[0], "impossible", "de 0 à 32"))?;
    Ok(new_list(vm, cartes))
}
