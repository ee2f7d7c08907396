//! The class `Jeu`. Its spots and its target are objects of the language, open to any cheat.

use super::emplacement::{self, ENLEVER, Emplacement, POSER};
use super::picture::{self, Face};
use super::{carte, mismatch, to_string};
use crate::draw::{Ink, Scene};
use crate::models::bonneteau::{self, Carte, Place, Table};
use crate::runtime::{
    Args, Call, CallStyle, Doc, Error, Native, NativeClass, Param, Property, Result, Shows, State,
    Tracer, Value, VerbForm, Vm,
};
use crate::workshops::copying::{self, CopyValue, Copyable};
use crate::workshops::{choice, either, hasard, methods, refusal, word};

pub static CLASS: NativeClass = NativeClass {
    constructor: Some(Native::function("Jeu", &[Param::optional("prive")], new)),
    methods: &[METHODS, &copying::methods::<Jeu>()],
    properties: &[
        spot::<0>("L'emplacement 0."),
        spot::<1>("L'emplacement 1."),
        spot::<2>("L'emplacement 2."),
        Property::new("cible", |vm, jeu| Ok(public(vm, jeu, "cible")?.cible))
            .setter(|vm, jeu, cible| {
                carte::or_none(vm, cible)?;
                public(vm, jeu, "cible")?.cible = cible;
                Ok(())
            })
            .summary("La carte à retrouver."),
    ],
    doc: Some(Doc {
        summary: "La table du bonneteau : une dame et deux valets. Jeu(prive=True) interdit l'accès aux attributs.",
        example: ">>> Jeu()\ngauche : Dame de coeur\nmilieu : Valet\ndroit : Valet",
    }),
    ..NativeClass::new("Jeu")
};

const NOMS: &[&str] = &[Place::Gauche.nom(), Place::Milieu.nom(), Place::Droit.nom()];

static METHODS: &[Native] = &[
    Native::method("echanger", &[Param::required("a"), Param::required("b")], echanger)
        .verb_with(Shows::State, VerbForm::Words, NOMS)
        .doc(
            "Échange les cartes de deux emplacements, donnés par leur numéro, leur nom ou eux-mêmes.",
            ">>> echanger 0 droit\ngauche : Valet\nmilieu : Valet\ndroit : Dame de coeur",
        ),
    Native::method("melanger", &[Param::optional("n")], melanger).verb(Shows::State).doc(
        "Échange deux emplacements pris au hasard, une fois ou n fois.",
        ">>> J = Jeu()\n>>> J.melanger(100)\n>>> sum(J.choisir(i) for i in range(3))\n1",
    ),
    Native::method("choisir", &[Param::required("a")], choisir)
        .verb_with(Shows::Result, VerbForm::Words, NOMS)
        .doc("Dit si un emplacement porte la carte cible.", ">>> choisir gauche\nTrue\n>>> choisir 2\nFalse"),
    Native::method("toString", &[], to_string).aliases(&["to_string"]).doc(
        "Décrit les trois emplacements, comme str.",
        ">>> Jeu().toString()\n'gauche : Dame de coeur\\nmilieu : Valet\\ndroit : Valet'",
    ),
    Native::method("__repr__", &[], repr),
];

#[derive(Clone, Copy)]
struct Jeu {
    emplacements: [Value; 3],
    cible: Value,
    prive: bool,
}

impl State for Jeu {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(self.emplacements.iter().chain([&self.cible]));
    }
}

impl Copyable for Jeu {
    fn with_copies(self, copy: CopyValue) -> Result<Self> {
        let [gauche, milieu, droit] = self.emplacements;
        let emplacements = [copy(gauche)?, copy(milieu)?, copy(droit)?];
        Ok(Self { emplacements, cible: copy(self.cible)?, ..self })
    }
}

fn new(vm: &mut Vm, args: &Args) -> Result {
    let prive = vm.truth(args.get(0).unwrap_or(Value::False))?;
    let cartes =
        Place::ALL.map(|place| vm.new_object(&carte::CLASS, Carte::new(place.carte_initiale())));
    let emplacements = Place::ALL.map(|place| {
        let spot = Emplacement { nom: place.nom().to_owned(), carte: Some(cartes[place as usize]) };
        vm.new_object(&emplacement::CLASS, spot)
    });
    let cible = cartes[bonneteau::Jeu::CIBLE as usize];
    Ok(vm.new_object(&CLASS, Jeu { emplacements, cible, prive }))
}

const fn spot<const I: usize>(summary: &'static str) -> Property {
    Property::new(NOMS[I], |vm, jeu| Ok(public(vm, jeu, NOMS[I])?.emplacements[I]))
        .setter(|vm, jeu, spot| {
            public(vm, jeu, NOMS[I])?;
            if !is_spot(vm, spot) {
                return Err(mismatch(vm, "un Emplacement", spot));
            }
            public(vm, jeu, NOMS[I])?.emplacements[I] = spot;
            Ok(())
        })
        .summary(summary)
}

fn public<'a>(vm: &'a mut Vm, jeu: Value, attribute: &str) -> Result<&'a mut Jeu> {
    let jeu = vm.expect_state_mut::<Jeu>(jeu)?;
    if jeu.prive {
        return Err(Error::attribute(format!("l'attribut '{attribute}' est privé")).with_hint(
            "ce jeu a été créé avec prive=True : seules ses méthodes sont accessibles.",
        ));
    }
    Ok(jeu)
}

/// The pupil's own `Emplacement` will do.
fn is_spot(vm: &Vm, value: Value) -> bool {
    methods::knows(vm, value, &POSER) && methods::knows(vm, value, &ENLEVER)
}

fn echanger(vm: &mut Vm, args: &Args) -> Result {
    let mut table = Live::of(vm, args[0])?;
    let (a, b) = (table.designated(args[1], args.style)?, table.designated(args[2], args.style)?);
    table.echanger(a, b).map(|()| Value::None)
}

fn melanger(vm: &mut Vm, args: &Args) -> Result {
    let n = args.given(1).unwrap_or(Value::Int(1));
    let times = vm.unwrapped(n).small_int().filter(|&times| times >= 0);
    let times = times.ok_or_else(|| {
        refusal(vm, "nombre de mélanges", n, "impossible", "un entier, 0 ou plus")
    })?;
    let mut table = Live::of(vm, args[0])?;
    let mark = table.vm.pin_mark();
    for _ in 0..times {
        let paire = Place::paire_au_hasard(hasard(table.vm));
        table.echanger_places(paire)?;
        table.vm.release(mark, &[]);
        table.vm.tick()?;
    }
    Ok(Value::None)
}

fn choisir(vm: &mut Vm, args: &Args) -> Result {
    let mut table = Live::of(vm, args[0])?;
    let spot = table.designated(args[1], args.style)?;
    table.choisir(spot).map(Value::from)
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let spots = Live::of(vm, args[0])?.jeu.emplacements;
    let lines = spots.into_iter().map(|spot| vm.text_of(spot)).collect::<Result<Vec<_>>>()?;
    Ok(vm.new_string(lines.join("\n")))
}

/// The table of a game. A private game does not show which card is the target.
pub fn picture(vm: &mut Vm, value: Value) -> Result<Option<Scene>> {
    let Ok(mut table) = Live::of(vm, value) else { return Ok(None) };
    let mut faces = [Face::Missing, Face::Missing, Face::Missing];
    let (mut ids, mut targets) = ([0; 3], Vec::new());
    for place in Place::ALL {
        let Some(carte) = table.regarder(table.jeu.emplacements[place as usize])? else { continue };
        faces[place as usize] = Face::Up(table.vm.text_of(carte)?);
        ids[place as usize] = carte.address();
        targets.extend((carte == table.jeu.cible && !table.jeu.prive).then_some(place));
    }
    let mut scene = picture::table(&faces, ids);
    targets.into_iter().for_each(|place| picture::mark(&mut scene, place, "cible", Ink::Accent));
    Ok(Some(scene))
}

/// A game whose spots are reached through their methods, which a pupil may have overridden.
struct Live<'a> {
    vm: &'a mut Vm,
    jeu: Jeu,
}

impl<'a> Live<'a> {
    fn of(vm: &'a mut Vm, jeu: Value) -> Result<Self> {
        let jeu = *vm.expect_state::<Jeu>(jeu)?;
        jeu.emplacements.into_iter().chain([jeu.cible]).for_each(|value| _ = vm.pin(value));
        Ok(Self { vm, jeu })
    }

    /// The spot that an argument stands for: a number, a name, or the spot itself.
    fn designated(&mut self, argument: Value, style: CallStyle) -> Result {
        let (place, valid) = match word(self.vm, argument) {
            Some(name) => (place_named(&name), either(NOMS)),
            None if is_spot(self.vm, argument) => return Ok(argument),
            None => {
                let number = argument.small_int().and_then(|number| usize::try_from(number).ok());
                (number.and_then(|number| Place::ALL.get(number).copied()), "0, 1 ou 2".to_owned())
            }
        };
        let place = place.or_else(|| place_named(choice(self.vm, argument, style, NOMS)?));
        let place =
            place.ok_or_else(|| refusal(self.vm, "emplacement", argument, "inconnu", &valid))?;
        self.emplacement(place)
    }

    /// A spot that runs none of the pupil's code. Reached directly, no Ctrl-C can catch its card in
    /// the air.
    fn built_in(&mut self, spot: Value) -> Option<&mut Emplacement> {
        self.vm.state_mut(spot).filter(|_| matches!(spot, Value::Object(_)))
    }
}

fn place_named(name: &str) -> Option<Place> {
    let name = if name == "droite" { Place::Droit.nom() } else { name };
    Place::ALL.into_iter().find(|place| place.nom() == name)
}

impl Table for Live<'_> {
    type Emplacement = Value;
    type Carte = Value;
    type Error = Error;

    fn emplacement(&mut self, place: Place) -> Result {
        Ok(self.jeu.emplacements[place as usize])
    }

    fn cible(&mut self) -> Result {
        Ok(self.jeu.cible)
    }

    fn regarder(&mut self, spot: Value) -> Result<Option<Value>> {
        self.vm.get_attr(spot, "carte").map(unless_none)
    }

    fn enlever(&mut self, spot: Value) -> Result<Option<Value>> {
        match self.built_in(spot).map(Emplacement::enlever) {
            Some(carte) => Ok(carte.map(|carte| self.vm.pin(carte))),
            None => methods::send(self.vm, spot, &ENLEVER, Call::default()).map(unless_none),
        }
    }

    fn poser(&mut self, spot: Value, carte: Value) -> Result<bool> {
        if let Some(spot) = self.built_in(spot) {
            return Ok(spot.poser(carte));
        }
        let answer = methods::send(self.vm, spot, &POSER, Call::new(&[carte]))?;
        self.vm.truth(answer)
    }
}

fn unless_none(value: Value) -> Option<Value> {
    (!value.is_none()).then_some(value)
}
