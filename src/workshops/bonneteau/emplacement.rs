//! The class `Emplacement`.

use super::{carte, nom, to_string};
use crate::models::bonneteau;
use crate::runtime::{
    Args, Doc, Native, NativeClass, Param, Property, Result, Shows, State, Tracer, Value, Vm,
};
use crate::workshops::copying::{self, CopyValue, Copyable};

pub type Emplacement = bonneteau::Emplacement<String, Value>;

pub static CLASS: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "Emplacement",
        &[Param::required("nom"), Param::optional("carte")],
        new,
    )),
    methods: &[&[POSER, ENLEVER], METHODS, &copying::methods::<Emplacement>()],
    properties: &[
        Property::new("nom", |vm, spot| {
            Ok(vm.new_string(vm.expect_state::<Emplacement>(spot)?.nom.clone()))
        })
        .setter(|vm, spot, value| {
            vm.expect_state_mut::<Emplacement>(spot)?.nom = nom(vm, value)?;
            Ok(())
        })
        .summary("Le nom de l'emplacement."),
        Property::new("carte", |vm, spot| {
            Ok(vm.expect_state::<Emplacement>(spot)?.carte.unwrap_or(Value::None))
        })
        .setter(|vm, spot, value| {
            vm.expect_state_mut::<Emplacement>(spot)?.carte = carte::or_none(vm, value)?;
            Ok(())
        })
        .summary("La carte posée, ou None."),
    ],
    doc: Some(Doc {
        summary: "Une place sur la table, où tient une seule carte.",
        example: ">>> Emplacement(\"ici\"), Emplacement(\"là\", Carte())\n(ici : vide, là : Valet)",
    }),
    ..NativeClass::new("Emplacement")
};

pub const POSER: Native = Native::method("poser", &[Param::required("carte")], poser).verb(Shows::Result).doc(
    "Pose la carte si l'emplacement est vide, et dit s'il l'était.",
    ">>> e = Emplacement(\"ici\")\n>>> e.poser(Carte(\"Roi\")), e.poser(Carte())\n(True, False)",
);

pub const ENLEVER: Native = Native::method("enlever", &[], enlever).verb(Shows::Result).doc(
    "Retire la carte et la renvoie ; renvoie None s'il n'y en a pas.",
    ">>> e = Emplacement(\"ici\", Carte())\n>>> e.enlever(), e.enlever()\n(Valet, None)",
);

static METHODS: &[Native] = &[
    Native::method("est_vide", &[], |vm, args| {
        Ok(vm.expect_state::<Emplacement>(args[0])?.est_vide().into())
    })
    .aliases(&["estVide"])
    .doc("Dit si l'emplacement est libre.", ">>> Emplacement(\"ici\").estVide()\nTrue"),
    Native::method("toString", &[], to_string).aliases(&["to_string"]).doc(
        "Renvoie le nom de l'emplacement et celui de sa carte, comme str.",
        ">>> Emplacement(\"ici\", Carte()).toString()\n'ici : Valet'",
    ),
    Native::method("__repr__", &[], repr),
];

impl State for Emplacement {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.carte);
    }

    fn bytes(&self) -> usize {
        self.nom.len()
    }
}

impl Copyable for Emplacement {
    fn with_copies(self, copy: CopyValue) -> Result<Self> {
        Ok(Self { carte: self.carte.map(copy).transpose()?, ..self })
    }
}

fn new(vm: &mut Vm, args: &Args) -> Result {
    let carte = carte::or_none(vm, args.get(1).unwrap_or(Value::None))?;
    Ok(vm.new_object(&CLASS, Emplacement { nom: nom(vm, args[0])?, carte }))
}

fn poser(vm: &mut Vm, args: &Args) -> Result {
    let carte = carte::or_none(vm, args[1])?;
    let spot = vm.expect_state_mut::<Emplacement>(args[0])?;
    Ok(carte.map_or(spot.est_vide(), |carte| spot.poser(carte)).into())
}

fn enlever(vm: &mut Vm, args: &Args) -> Result {
    Ok(vm.expect_state_mut::<Emplacement>(args[0])?.enlever().unwrap_or(Value::None))
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let Emplacement { nom, carte } = vm.expect_state::<Emplacement>(args[0])?.clone();
    let carte = carte.map(|carte| vm.text_of(carte)).transpose()?;
    Ok(vm.new_string(bonneteau::Emplacement { nom, carte }.to_string()))
}
