//! The class `Carte`.

use super::{mismatch, nom, to_string};
use crate::models::bonneteau::Carte;
use crate::runtime::{
    Args, Doc, Native, NativeClass, Param, Property, Result, State, Tracer, Value, Vm,
};
use crate::workshops::copying::{self, Copyable};

pub static CLASS: NativeClass = NativeClass {
    constructor: Some(Native::function("Carte", &[Param::optional("nom")], new)),
    methods: &[METHODS, &copying::methods::<Carte>()],
    properties: &[Property::new("nom", nom_of)
        .setter(|vm, carte, value| {
            vm.expect_state_mut::<Carte>(carte)?.nom = nom(vm, value)?;
            Ok(())
        })
        .summary("Le nom de la carte.")],
    doc: Some(Doc {
        summary: "Une carte du bonneteau. Sans nom, c'est un valet.",
        example: ">>> Carte(), Carte(\"Dame de coeur\")\n(Valet, Dame de coeur)",
    }),
    ..NativeClass::new("Carte")
};

static METHODS: &[Native] = &[
    Native::method("toString", &[], to_string)
        .aliases(&["to_string"])
        .doc("Renvoie le nom de la carte, comme str.", ">>> Carte().toString()\n'Valet'"),
    Native::method("__repr__", &[], |vm, args| nom_of(vm, args[0])),
];

impl State for Carte {
    fn trace(&self, _: &mut Tracer) {}

    fn bytes(&self) -> usize {
        self.nom.len()
    }
}

impl Copyable for Carte {}

fn new(vm: &mut Vm, args: &Args) -> Result {
    let carte = args.get(0).map(|value| nom(vm, value)).transpose()?.map(Carte::new);
    Ok(vm.new_object(&CLASS, carte.unwrap_or_default()))
}

fn nom_of(vm: &mut Vm, carte: Value) -> Result {
    let nom = vm.expect_state::<Carte>(carte)?.nom.clone();
    Ok(vm.new_string(nom))
}

/// A card or `None`. An object of any of the pupil's classes may be a card.
pub fn or_none(vm: &Vm, value: Value) -> Result<Option<Value>> {
    match value {
        Value::None => Ok(None),
        Value::Instance(_) => Ok(Some(value)),
        _ if vm.state::<Carte>(value).is_some() => Ok(Some(value)),
        _ => {
            Err(mismatch(vm, "une Carte", value)
                .with_hint("une carte se crée avec Carte(\"Roi\")."))
        }
    }
}
