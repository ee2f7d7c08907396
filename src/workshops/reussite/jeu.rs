//! Section 3 of the handout: `reduc` and `reussite`, on lists of packets or on a live `Reussite`.

use super::cartes;
use crate::models::reussite::{Paquet, Reussite};
use crate::runtime::{
    Args, Call, CallStyle, Doc, Error, Native, NativeClass, Param, Property, Result, Shows, State,
    Tracer, Value, Vm,
};
use crate::workshops::copying::{self, CopyValue, Copyable};
use crate::workshops::methods;
use crate::workshops::verbs::Target;
use crate::workshops::{hasard, mismatch, wording};

pub static FUNCTIONS: &[Native] = &[
    Native::function("reduc", &[Param::optional("jeu")], |vm, args| apply(vm, args, &REDUC, one_move))
        .verb(Shows::State)
        .doc(
            "Fait la réduction la plus à gauche. Sur une liste de paquets, renvoie une nouvelle liste ; sinon, fait avancer la Reussite.",
            ">>> reduc [[carte(7, Pique)], [carte(8, Coeur)], [carte(9, Pique)]]\n[[8 ♥, 7 ♠], [9 ♠]]",
        ),
    Native::function("reussite", &[Param::optional("jeu")], |vm, args| apply(vm, args, &REUSSITE, Reussite::reussite))
        .verb(Shows::State)
        .doc(
            "Enchaîne les réductions tant qu'il y en a, sur une liste de paquets ou sur la Reussite.",
            ">>> reussite [[carte(h, Pique)] for h in range(7, 11)]\n[[9 ♠, 8 ♠, 7 ♠], [10 ♠]]",
        ),
];

pub static CLASS: NativeClass = NativeClass {
    constructor: Some(Native::function("Reussite", &[Param::optional("paquets")], new)),
    methods: &[
        &[REDUC, REUSSITE, Native::method("__repr__", &[], repr)],
        &copying::methods::<Live>(),
    ],
    properties: &[Property::new("paquets", |vm, jeu| Ok(vm.expect_state::<Live>(jeu)?.paquets))
        .setter(|vm, jeu, paquets| {
            read_paquets(vm, paquets)?;
            vm.expect_state_mut::<Live>(jeu)?.paquets = paquets;
            Ok(())
        })
        .summary("La liste des paquets. La première carte d'un paquet est son sommet.")],
    doc: Some(Doc {
        summary: "Une réussite en cours : 32 cartes battues, ou les paquets donnés.",
        example: ">>> R = Reussite([[carte(7, Pique)], [carte(8, Coeur)], [carte(9, Pique)]])\n>>> reduc\n8 ♥\n7 ♠   9 ♠",
    }),
    ..NativeClass::new("Reussite")
};

const REDUC: Native = Native::method("reduc", &[], |vm, args| advance(vm, args[0], one_move)).doc(
    "Fait une réduction, s'il en reste.",
    ">>> R = Reussite([[carte(h, Pique)] for h in range(7, 11)])\n>>> R.reduc()\n>>> len(R.paquets)\n3",
);

const REUSSITE: Native = Native::method("reussite", &[], |vm, args| advance(vm, args[0], Reussite::reussite)).doc(
    "Va jusqu'au bout de la partie.",
    ">>> R = Reussite([[carte(h, Pique)] for h in range(7, 11)])\n>>> R.reussite()\n>>> len(R.paquets)\n2",
);

/// The packets stay a list of the language, so that `R.paquets` can be changed in place.
#[derive(Clone, Copy)]
struct Live {
    paquets: Value,
}

impl State for Live {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.paquets);
    }
}

impl Copyable for Live {
    fn with_copies(self, copy: CopyValue) -> Result<Self> {
        Ok(Self { paquets: copy(self.paquets)? })
    }
}

type Moves = fn(&mut Reussite);

fn one_move(jeu: &mut Reussite) {
    jeu.reduc();
}

fn new(vm: &mut Vm, args: &Args) -> Result {
    let jeu = given_or_dealt(vm, args.given(0))?;
    let paquets = write(vm, &jeu);
    Ok(vm.new_object(&CLASS, Live { paquets }))
}

pub fn given_or_dealt(vm: &mut Vm, jeu: Option<Value>) -> Result<Reussite> {
    match jeu {
        Some(jeu) => read(vm, jeu),
        None => Ok(Reussite::donne(hasard(vm))),
    }
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let text = read(vm, args[0])?.to_string();
    Ok(vm.new_string(text))
}

fn advance(vm: &mut Vm, live: Value, moves: Moves) -> Result {
    vm.expect_state::<Live>(live)?;
    vm.expect_state_mut::<Live>(live)?.paquets = after(vm, live, moves)?;
    Ok(Value::None)
}

/// The list of packets that `moves` lead to.
fn after(vm: &mut Vm, jeu: Value, moves: Moves) -> Result {
    let mut jeu = read(vm, jeu)?;
    moves(&mut jeu);
    Ok(write(vm, &jeu))
}

/// A function of a list of packets, and otherwise a verb.
fn apply(vm: &mut Vm, args: &Args, method: &'static Native, moves: Moves) -> Result {
    let given = args.get(0);
    if let Some(list) = given.filter(|&given| !methods::knows(vm, given, method)) {
        return after(vm, list, moves);
    }
    let call = Call { positional: given.as_slice(), keywords: &[], style: args.style };
    let target = Target::of(vm, method, call)?;
    let at_top_level = args.style == CallStyle::TopLevelCommand;
    if at_top_level && is_live(vm, target.object) {
        let jeu = read(vm, target.object)?;
        if jeu.next_move().is_none() {
            target.note(vm);
            return vm.say(&conclusion(&jeu)).map(|()| Value::None);
        }
    }
    target.send(vm, method, Shows::State)
}

pub fn conclusion(jeu: &Reussite) -> String {
    format!("Plus aucune réduction possible : il reste {}.", count(jeu))
}

/// `3 paquets`
pub fn count(jeu: &Reussite) -> String {
    wording::counted(jeu.paquets.len() as u64, "paquet")
}

pub fn is_live(vm: &Vm, value: Value) -> bool {
    vm.state::<Live>(value).is_some()
}

/// The game that a live `Reussite` or a list of packets stands for.
pub fn read(vm: &mut Vm, value: Value) -> Result<Reussite> {
    read_paquets(vm, vm.state::<Live>(value).map_or(value, |live| live.paquets))
}

fn read_paquets(vm: &mut Vm, list: Value) -> Result<Reussite> {
    /// What a card costs in a packet, then in the list that is written back.
    const CARD_BYTES: usize = 64;
    let items = vm
        .items(vm.unwrapped(list))
        .ok_or_else(|| mismatch(vm, "une liste de paquets", list))?
        .to_vec();
    let cards: usize =
        items.iter().map(|&item| vm.items(vm.unwrapped(item)).map_or(0, <[_]>::len) + 2).sum();
    vm.check_room(cards.saturating_mul(CARD_BYTES))?;
    vm.spend(cards.saturating_mul(CARD_BYTES))?;
    let paquets = items.into_iter().map(|item| read_paquet(vm, item)).collect::<Result<_>>()?;
    Ok(Reussite { paquets })
}

fn read_paquet(vm: &Vm, value: Value) -> Result<Paquet> {
    if cartes::as_carte(vm, value).is_some() {
        return Err(mismatch(vm, "un paquet", value)
            .with_hint("un paquet est une liste de cartes : écrivez [[c] for c in faitjeu(32)]."));
    }
    Paquet::new(cartes::read_list(vm, value)?)
        .ok_or_else(|| Error::value("un paquet contient au moins une carte"))
}

fn write(vm: &mut Vm, jeu: &Reussite) -> Value {
    let paquets = jeu.paquets.iter().map(|paquet| cartes::new_list(vm, paquet.cartes())).collect();
    vm.new_list(paquets)
}
