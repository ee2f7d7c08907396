//! The class `File`. Its `debut` and `fin` are objects of the language, which a pupil may replace.

use super::pile::{self, Elements};
use super::{contents, display, trace};
use crate::models::file::{Bout, DeuxPiles, SEPARATOR, newest_first};
use crate::runtime::{
    Args, Call, Doc, Error, Heap, Native, NativeClass, Param, Portrait, Property, Result, Shows,
    State, Tracer, Value, Vm,
};
use crate::workshops::copying::{self, CopyValue, Copyable};
use crate::workshops::{methods, mismatch};

pub static CLASS: NativeClass = NativeClass {
    constructor: Some(Native::function("File", &[], |vm, _| Ok(new(vm)))),
    methods: &[&[EST_VIDE, ENFILER, DEFILER, TETE, TAILLE], SPECIAL, &copying::methods::<Piles>()],
    properties: &[
        Property::new("debut", |vm, file| Ok(vm.expect_state::<Piles>(file)?.debut))
            .setter(|vm, file, pile| replace(vm, file, Bout::Debut, pile))
            .summary("La pile par où sortent les éléments."),
        Property::new("fin", |vm, file| Ok(vm.expect_state::<Piles>(file)?.fin))
            .setter(|vm, file, pile| replace(vm, file, Bout::Fin, pile))
            .summary("La pile par où entrent les éléments."),
    ],
    doc: Some(Doc {
        summary: "Une file, faite de deux piles : le premier élément entré est le premier sorti.",
        example: ">>> F = File()\n>>> for i in range(3):\n...     F.enfiler(i)\n>>> F\n2 -> 1 -> 0",
    }),
    ..NativeClass::new("File")
};

const EST_VIDE: Native = Native::method("est_vide", &[], |vm, args| {
    live(vm, args[0], |file| file.est_vide().map(Value::from))
})
.aliases(pile::EST_VIDE.aliases)
.quick(|heap, args| Plain::of(heap, args, 0)?.est_vide().ok().map(Value::from))
.verb(Shows::Result)
.doc("Dit si la file est vide.", ">>> creer File F\n>>> est_vide\nTrue");

pub const ENFILER: Native = Native::method("enfiler", &[Param::required("elt")], |vm, args| {
    live(vm, args[0], |file| file.enfiler(args[1]).map(|()| Value::None))
})
.aliases(&["enfile"])
.quick(|heap, args| Plain::of(heap, args, 1)?.enfiler(args[1]).ok().map(|()| Value::None))
.verb(Shows::State)
.doc("Ajoute un élément en queue de la file.", ">>> enfiler 1\n1\n>>> enfiler 2\n2 -> 1");

pub const DEFILER: Native =
    Native::method("defiler", &[], |vm, args| at_the_head(vm, args, |file| file.defiler()))
        .aliases(&["defile"])
        .quick(|heap, args| Plain::of(heap, args, 0)?.defiler().ok()?)
        .verb(Shows::Result)
        .doc(
            "Retire le plus ancien élément de la file et le renvoie.",
            ">>> enfiler 1\n1\n>>> enfiler 2\n2 -> 1\n>>> defiler\n1",
        );

const TETE: Native =
    Native::method("tete", &[], |vm, args| at_the_head(vm, args, |file| file.tete()))
        .quick(|heap, args| Plain::of(heap, args, 0)?.tete().ok()?)
        .verb(Shows::Result)
        .doc(
            "Renvoie le plus ancien élément de la file, sans le retirer.",
            ">>> enfiler 1\n1\n>>> enfiler 2\n2 -> 1\n>>> tete\n1",
        );

const TAILLE: Native = Native::method("taille", &[], taille)
    .verb(Shows::Result)
    .doc("Compte les éléments de la file, comme len.", ">>> enfiler 7\n7\n>>> taille\n1");

static SPECIAL: &[Native] = &[
    Native::method("__len__", &[], taille),
    Native::method("__repr__", &[], |vm, args| {
        let elements = queued(vm, args[0])?;
        display(vm, args[0], elements, SEPARATOR)
    }),
];

#[derive(Clone, Copy)]
pub struct Piles {
    pub debut: Value,
    pub fin: Value,
}

impl Piles {
    fn at(&mut self, bout: Bout) -> &mut Value {
        match bout {
            Bout::Debut => &mut self.debut,
            Bout::Fin => &mut self.fin,
        }
    }
}

impl State for Piles {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.debut, self.fin]);
    }

    fn portrait(&self, _: &Heap, _: usize) -> Option<Portrait> {
        Some(Portrait::Queue { entry: ("fin", self.fin), exit: ("debut", self.debut) })
    }
}

impl Copyable for Piles {
    fn with_copies(self, copy: CopyValue) -> Result<Self> {
        Ok(Self { debut: copy(self.debut)?, fin: copy(self.fin)? })
    }
}

pub fn new(vm: &mut Vm) -> Value {
    let piles = Piles { debut: pile::new(vm), fin: pile::new(vm) };
    vm.new_object(&CLASS, piles)
}

/// The elements of a built-in queue, newest first.
fn queued(vm: &mut Vm, file: Value) -> Result<Vec<Value>> {
    let Piles { debut, fin } = pinned_piles(vm, file)?;
    let (debut, fin) = (contents::of_pile(vm, debut)?, contents::of_pile(vm, fin)?);
    Ok(newest_first(debut.into_iter(), fin.into_iter()).collect())
}

fn pinned_piles(vm: &mut Vm, file: Value) -> Result<Piles> {
    let Piles { debut, fin } = *vm.expect_state(file)?;
    Ok(Piles { debut: vm.pin(debut), fin: vm.pin(fin) })
}

fn replace(vm: &mut Vm, file: Value, bout: Bout, pile: Value) -> Result<()> {
    if !contents::is_pile(vm, pile) {
        return Err(mismatch(vm, "une pile, avec est_vide, empiler et depiler", pile));
    }
    *vm.expect_state_mut::<Piles>(file)?.at(bout) = pile;
    Ok(())
}

fn taille(vm: &mut Vm, args: &Args) -> Result {
    let Piles { debut, fin } = *vm.expect_state(args[0])?;
    Ok(match (vm.state::<Elements>(debut), vm.state::<Elements>(fin)) {
        (Some(debut), Some(fin)) => debut.taille() + fin.taille(),
        _ => queued(vm, args[0])?.len(),
    }
    .into())
}

fn at_the_head(vm: &mut Vm, args: &Args, take: fn(&mut Live) -> Result<Option<Value>>) -> Result {
    // Built-in stacks are poured in one go: a Ctrl-C half-way would shuffle the queue.
    vm.build(|heap| {
        Plain::of(heap, &[args[0]], 0)
            .and_then(|mut file| file.amener_la_tete().ok())
            .is_some()
            .into()
    });
    live(vm, args[0], |file| take(file)?.ok_or_else(|| pile::is_empty("file")))
}

fn live(vm: &mut Vm, file: Value, operation: impl FnOnce(&mut Live) -> Result) -> Result {
    let piles = pinned_piles(vm, file)?;
    trace::inside(vm, file, |vm| operation(&mut Live { vm, piles }))
}

/// Any two stacks, reached through their methods.
struct Live<'a> {
    vm: &'a mut Vm,
    piles: Piles,
}

impl Live<'_> {
    fn send(&mut self, bout: Bout, verb: &Native, args: &[Value]) -> Result {
        methods::send(self.vm, *self.piles.at(bout), verb, Call::new(args))
    }
}

impl DeuxPiles for Live<'_> {
    type Element = Value;
    type Error = Error;

    fn pile_est_vide(&mut self, bout: Bout) -> Result<bool> {
        let answer = self.send(bout, &pile::EST_VIDE, &[])?;
        self.vm.truth(answer)
    }

    fn empiler(&mut self, bout: Bout, elt: Value) -> Result<()> {
        self.send(bout, &pile::EMPILER, &[elt]).map(drop)
    }

    fn depiler(&mut self, bout: Bout) -> Result {
        self.send(bout, &pile::DEPILER, &[])
    }
}

/// Two built-in stacks that nobody is watching, reached without leaving the interpreter's loop.
struct Plain<'a> {
    heap: &'a mut Heap,
    piles: Piles,
}

/// The quick way does not apply.
struct Declined;

impl<'a> Plain<'a> {
    /// The queue in `args`, if `arity` arguments follow it.
    #[inline]
    fn of(heap: &'a mut Heap, args: &[Value], arity: usize) -> Option<Self> {
        let piles = *heap.state::<Piles>(*args.first()?)?;
        let built_in = matches!((piles.debut, piles.fin), (Value::Object(_), Value::Object(_)));
        (built_in && args.len() == arity + 1 && !heap.is_traced).then_some(Self { heap, piles })
    }

    #[inline]
    fn elements(&mut self, bout: Bout) -> std::result::Result<&mut Elements, Declined> {
        self.heap.state_mut(*self.piles.at(bout)).ok_or(Declined)
    }
}

impl DeuxPiles for Plain<'_> {
    type Element = Value;
    type Error = Declined;

    fn pile_est_vide(&mut self, bout: Bout) -> std::result::Result<bool, Declined> {
        Ok(self.elements(bout)?.est_vide())
    }

    fn empiler(&mut self, bout: Bout, elt: Value) -> std::result::Result<(), Declined> {
        pile::push(self.heap, *self.piles.at(bout), elt).ok_or(Declined)
    }

    fn depiler(&mut self, bout: Bout) -> std::result::Result<Value, Declined> {
        self.elements(bout)?.depiler().ok_or(Declined)
    }
}
