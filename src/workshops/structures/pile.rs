//! The class `Pile`.

use super::{display, trace};
use crate::models::pile::{Pile, SEPARATOR};
use crate::runtime::{
    Args, Doc, Error, Heap, Native, NativeClass, Param, Portrait, Result, Shows, State, Tracer,
    VALUE_BYTES, Value, Vm,
};
use crate::workshops::copying::{self, CopyValue, Copyable};

pub type Elements = Pile<Value>;

pub static CLASS: NativeClass = NativeClass {
    constructor: Some(Native::function("Pile", &[], |vm, _| Ok(new(vm)))),
    methods: &[
        &[EST_VIDE, EMPILER, DEPILER, SOMMET, TAILLE],
        SPECIAL,
        &copying::methods::<Elements>(),
    ],
    doc: Some(Doc {
        summary: "Une pile : le dernier élément entré est le premier sorti. Elle s'affiche sommet en haut.",
        example: ">>> P = Pile()\n>>> for i in range(3):\n...     P.empiler(i)\n>>> P\n2\n1\n0",
    }),
    ..NativeClass::new("Pile")
};

pub const EST_VIDE: Native = Native::method("est_vide", &[], est_vide)
    .aliases(&["estVide"])
    .quick(|heap, args| Some(untraced(heap, args)?.est_vide().into()))
    .verb(Shows::Result)
    .doc("Dit si la pile est vide.", ">>> creer Pile P\n>>> est_vide\nTrue");

pub const EMPILER: Native = Native::method("empiler", &[Param::required("elt")], empiler)
    .aliases(&["empile"])
    .quick(|heap, args| match *args {
        [pile, elt] if !heap.is_traced => push(heap, pile, elt).map(|()| Value::None),
        _ => None,
    })
    .verb(Shows::State)
    .doc("Pose un élément au sommet de la pile.", ">>> empiler 1\n1\n>>> empiler 2\n2\n1");

pub const DEPILER: Native = Native::method("depiler", &[], depiler)
    .aliases(&["depile"])
    .quick(|heap, args| untraced(heap, args)?.depiler())
    .verb(Shows::Result)
    .doc("Retire le sommet de la pile et le renvoie.", ">>> empiler \"a\"\na\n>>> depiler\n'a'");

pub const SOMMET: Native = Native::method("sommet", &[], sommet)
    .quick(|heap, args| untraced(heap, args)?.sommet().copied())
    .verb(Shows::Result)
    .doc("Renvoie le sommet de la pile, sans le retirer.", ">>> empiler 7\n7\n>>> sommet() + 1\n8");

pub const TAILLE: Native = Native::method("taille", &[], taille)
    .quick(|heap, args| Some(untraced(heap, args)?.taille().into()))
    .verb(Shows::Result)
    .doc("Compte les éléments de la pile, comme len.", ">>> empiler 7\n7\n>>> taille\n1");

static SPECIAL: &[Native] = &[
    Native::method("__len__", &[], |vm, args| {
        Ok(vm.expect_state::<Elements>(args[0])?.taille().into())
    }),
    Native::method("__repr__", &[], |vm, args| {
        let elements = vm.expect_state::<Elements>(args[0])?.iter().copied().collect();
        display(vm, args[0], elements, SEPARATOR)
    }),
];

impl State for Elements {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(self.iter());
    }

    fn bytes(&self) -> usize {
        self.capacity() * VALUE_BYTES
    }

    fn portrait(&self, _: &Heap, most: usize) -> Option<Portrait> {
        let items = self.iter().take(most).copied().collect();
        Some(Portrait::Stack { items, length: self.taille() })
    }
}

impl Copyable for Elements {
    fn with_copies(self, copy: CopyValue) -> Result<Self> {
        self.iter().rev().map(|&elt| copy(elt)).collect()
    }
}

pub fn new(vm: &mut Vm) -> Value {
    vm.new_object(&CLASS, Elements::new())
}

/// The elements of a built-in stack, from the top down.
pub fn stacked(heap: &Heap, pile: Value) -> Option<Vec<Value>> {
    Some(heap.state::<Elements>(pile)?.iter().copied().collect())
}

/// Stacks an element and accounts for the memory. `None` if `pile` is not a built-in stack.
#[inline]
pub fn push(heap: &mut Heap, pile: Value, elt: Value) -> Option<()> {
    let elements = heap.state_mut::<Elements>(pile)?;
    let before = elements.bytes();
    elements.empiler(elt);
    let grown = elements.bytes() - before;
    heap.charge(grown);
    Some(())
}

/// The stack of a call that has no other argument, unless the call is to be reported.
#[inline]
fn untraced<'a>(heap: &'a mut Heap, args: &[Value]) -> Option<&'a mut Elements> {
    match *args {
        [pile] if !heap.is_traced => heap.state_mut(pile),
        _ => None,
    }
}

fn est_vide(vm: &mut Vm, args: &Args) -> Result {
    let vide = vm.expect_state::<Elements>(args[0])?.est_vide();
    trace::report(vm, EST_VIDE.name, &[args[0]], vide.into())
}

fn empiler(vm: &mut Vm, args: &Args) -> Result {
    vm.reserve(2, VALUE_BYTES)?;
    vm.expect_state_mut::<Elements>(args[0])?.empiler(args[1]);
    trace::report(vm, EMPILER.name, &[args[0], args[1]], Value::None)
}

fn depiler(vm: &mut Vm, args: &Args) -> Result {
    let elt = vm.expect_state_mut::<Elements>(args[0])?.depiler();
    trace::report(vm, DEPILER.name, &[args[0]], elt.ok_or_else(|| is_empty("pile"))?)
}

fn sommet(vm: &mut Vm, args: &Args) -> Result {
    let elt = vm.expect_state::<Elements>(args[0])?.sommet().copied();
    trace::report(vm, SOMMET.name, &[args[0]], elt.ok_or_else(|| is_empty("pile"))?)
}

fn taille(vm: &mut Vm, args: &Args) -> Result {
    let taille = vm.expect_state::<Elements>(args[0])?.taille();
    trace::report(vm, TAILLE.name, &[args[0]], taille.into())
}

pub fn is_empty(structure: &str) -> Error {
    Error::index(format!("la {structure} est vide")).with_hint(format!(
        "une {structure} vide n'a aucun élément à donner : testez d'abord est_vide()."
    ))
}
