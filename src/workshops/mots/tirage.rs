//! `Tirage`: a draw in progress, its verbs and its picture.

use super::{dictionary, solver};
use crate::draw::figure::{Figure, Letter};
use crate::draw::{Ink, Scene, at, fit};
use crate::models::hasard::Hasard;
use crate::models::mots::{Chances, Genre, Lettre, Loi, Strategie, Tirage};
use crate::runtime::{
    Args, CallStyle, Doc, Error, Native, NativeClass, Param, Property, Result, Shows, State,
    Tracer, Value, VerbForm, Vm,
};
use crate::workshops::copying::{self, Copyable};
use crate::workshops::{choice, either, hasard, mismatch, refusal, word};

const CALLS: &[&str] = &["voyelle", "consonne", "auto"];

pub static CLASS: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "Tirage",
        &[Param::optional("lettres"), Param::optional("loi")],
        new,
    )),
    methods: &[
        &[TIRER, COMPLETER, PROPOSER, CHANCES, CONSEIL, Native::method("__repr__", &[], repr)],
        solver::METHODS,
        &copying::methods::<Live>(),
    ],
    properties: &[
        Property::new(
            "lettres",
            |vm, it| Ok(vm.new_string(vm.expect_state::<Live>(it)?.lettres())),
        )
        .summary("Les lettres tirées, dans l'ordre et en majuscules."),
        Property::new("loi", |vm, it| {
            Ok(vm.new_string(vm.expect_state::<Live>(it)?.loi.to_string()))
        })
        .summary("'frequences' (celles du dictionnaire) ou 'uniforme'."),
    ],
    doc: Some(Doc {
        summary: "Un tirage de neuf lettres, dont au moins deux voyelles. Chacune sort selon sa fréquence \
                  dans le dictionnaire, ou à chances égales avec loi=\"uniforme\".",
        example: ">>> Tirage(\"sinus\")\nTirage : S I N U S",
    }),
    ..NativeClass::new("Tirage")
};

const TIRER: Native = Native::method("tirer", &[Param::optional("genre")], tirer)
    .verb_with(Shows::State, VerbForm::Words, CALLS)
    .doc(
        "Tire une voyelle (Y en est une) ou une consonne, et renvoie cette lettre. tirer auto suit le conseil.",
        ">>> graine 1\n>>> tirer voyelle\nTirage : O\n>>> tirer consonne\nTirage : O S",
    );

const COMPLETER: Native = Native::method("completer", &[], completer).verb(Shows::State).doc(
    "Tire les lettres qui manquent, en suivant le conseil.",
    ">>> graine 1\n>>> completer\nTirage : O I D S H R Z E A",
);

const PROPOSER: Native = Native::method("proposer", &[Param::required("mot")], proposer)
    .verb_with(Shows::Result, VerbForm::Words, &[])
    .doc(
        "Donne les points d'un mot : son nombre de lettres, ou 0. La commande dit pourquoi un mot est refusé.",
        ">>> T = Tirage(\"sinusamor\")\n>>> proposer sous-marin\n9\n\
         >>> proposer zoo\nZOO est refusé : il n'y a pas de Z dans le tirage.\n0",
    );

const CHANCES: Native = Native::method("chances", &[], chances).verb(Shows::Result).doc(
    "Les probabilités exactes de finir avec un mot de neuf lettres si l'on tire une voyelle, puis si \
     l'on tire une consonne, en jouant ensuite au mieux.",
    ">>> [round(p, 3) for p in Tirage(\"eeaa\").chances()]\n[0.084, 0.292]",
);

const CONSEIL: Native = Native::method("conseil", &[], conseil).verb(Shows::Result).doc(
    "Le choix qui laisse le plus de chances, la voyelle en cas d'égalité. S'il n'y a plus aucune \
     chance : la sorte la moins tirée, jusqu'à quatre voyelles.",
    ">>> T = Tirage(\"eeaa\")\n>>> conseil\n'consonne'",
);

#[derive(Clone, Default)]
pub struct Live {
    pub tirage: Tirage,
    loi: Loi,
}

impl State for Live {
    fn trace(&self, _: &mut Tracer) {}
}

impl Copyable for Live {}

impl Live {
    pub fn lettres(&self) -> String {
        self.tirage.lettres().iter().map(Lettre::to_string).collect()
    }

    pub fn chances(&self, vm: &mut Vm) -> Result<Chances> {
        Ok(strategie(vm, self.loi)?.chances(&self.tirage)?)
    }

    pub fn conseil(&self, vm: &mut Vm) -> Result<Genre> {
        Ok(strategie(vm, self.loi)?.conseil(&self.tirage)?)
    }

    pub fn tirer(&mut self, genre: Genre, hasard: &mut Hasard) -> Result<Lettre> {
        Ok(self.tirage.tirer(genre, dictionary::in_use()?.sac(self.loi), hasard)?)
    }

    pub fn completer(&mut self, vm: &mut Vm) -> Result<()> {
        strategie(vm, self.loi).map(|strategie| strategie.completer(&mut self.tirage, hasard(vm)))
    }

    /// The points of `mot`, or a sentence that says why it has none.
    pub fn judge(&self, mot: &str) -> Result<std::result::Result<usize, String>> {
        if mot.trim().is_empty() {
            return Ok(Err("Un mot vide ne rapporte rien.".to_owned()));
        }
        let score = dictionary::in_use()?.score(self.tirage.lettres(), mot);
        Ok(score.map_err(|refus| format!("{} est refusé : {refus}.", fit(&mot.to_uppercase(), 30))))
    }

    /// A tile for each letter, vowels in red, and an empty one for each that is still to come.
    pub fn tiles(&self) -> Scene {
        let mut scene = Scene::new();
        for place in 0..Tirage::LEN {
            let lettre = self.tirage.lettres().get(place);
            let ink = lettre.map_or(Ink::Faint, |lettre| match lettre.genre() {
                Genre::Voyelle => Ink::Red,
                Genre::Consonne => Ink::Blue,
            });
            let text = lettre.map(Lettre::to_string).unwrap_or_default();
            scene.tile(at(6 * place, 0).sized(5, 3), &[&text], ink);
        }
        let drawn = self.tirage.lettres().iter().zip(self.lettres().chars().collect::<Vec<_>>());
        let drawn = drawn
            .map(|(it, letter)| Some(Letter { letter, is_vowel: it.genre() == Genre::Voyelle }));
        let letters = drawn.chain(std::iter::repeat(None)).take(Tirage::LEN);
        scene.figure = Some(Figure::Letters(letters.collect()));
        scene.description = Some(self.tirage.to_string());
        scene
    }
}

/// The first call takes long enough for a Ctrl-C or a time limit.
pub fn strategie(vm: &mut Vm, loi: Loi) -> Result<&'static Strategie> {
    dictionary::in_use()?.try_strategie(loi, || vm.checkpoint())
}

pub fn picture(vm: &mut Vm, value: Value) -> Result<Option<Scene>> {
    Ok(vm.state::<Live>(value).map(Live::tiles))
}

fn new(vm: &mut Vm, args: &Args) -> Result {
    let lettres = args.given(0).map(|lettres| solver::text_of(vm, lettres)).transpose()?;
    let loi = args.given(1).map(|loi| read_loi(vm, loi)).transpose()?;
    let live = Live { tirage: lettres.unwrap_or_default().parse()?, loi: loi.unwrap_or_default() };
    Ok(vm.new_object(&CLASS, live))
}

fn read_loi(vm: &mut Vm, value: Value) -> Result<Loi> {
    let word = word(vm, value);
    let loi = Loi::ALL.into_iter().find(|loi| word == Some(loi.to_string()));
    loi.ok_or_else(|| refusal(vm, "loi", value, "inconnue", "frequences ou uniforme"))
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    Ok(vm.new_string(vm.expect_state::<Live>(args[0])?.tirage.to_string()))
}

/// Works on a copy of the draw, since the generator is in the machine too.
fn change<T>(
    vm: &mut Vm,
    object: Value,
    work: impl FnOnce(&mut Live, &mut Hasard) -> Result<T>,
) -> Result<T> {
    let mut live = vm.expect_state::<Live>(object)?.clone();
    let result = work(&mut live, hasard(vm))?;
    *vm.expect_state_mut(object)? = live;
    Ok(result)
}

fn tirer(vm: &mut Vm, args: &Args) -> Result {
    let missing = || Error::type_error(format!("il faut dire quoi tirer : {}", either(CALLS)));
    let call = args.get(1).ok_or_else(missing)?;
    let genre = match choice(vm, call, args.style, CALLS) {
        Some("voyelle") => Genre::Voyelle,
        Some("consonne") => Genre::Consonne,
        Some("auto") => vm.expect_state::<Live>(args[0])?.clone().conseil(vm)?,
        _ => return Err(refusal(vm, "choix", call, "inconnu", &either(CALLS))),
    };
    let lettre = change(vm, args[0], |live, hasard| live.tirer(genre, hasard))?;
    Ok(vm.new_string(lettre.to_string()))
}

fn completer(vm: &mut Vm, args: &Args) -> Result {
    let strategie = strategie(vm, vm.expect_state::<Live>(args[0])?.loi)?;
    change(vm, args[0], |live, hasard| {
        strategie.completer(&mut live.tirage, hasard);
        Ok(Value::None)
    })
}

fn proposer(vm: &mut Vm, args: &Args) -> Result {
    let mot = vm.as_str(args[1]).or_else(|| solver::hidden_letters(vm, args[1], args.style));
    let mot = mot.ok_or_else(|| mismatch(vm, "un mot", args[1]))?;
    let (verdict, work) = (vm.expect_state::<Live>(args[0])?.judge(mot)?, mot.len());
    vm.spend(work + solver::WORK_PER_LETTER)?;
    if let (Err(refusal), CallStyle::TopLevelCommand) = (&verdict, args.style) {
        vm.say(refusal)?;
    }
    Ok(Value::Int(verdict.unwrap_or(0) as i64))
}

fn chances(vm: &mut Vm, args: &Args) -> Result {
    let Chances { voyelle, consonne } = vm.expect_state::<Live>(args[0])?.clone().chances(vm)?;
    Ok(vm.new_tuple(&[voyelle, consonne].map(Value::from)))
}

fn conseil(vm: &mut Vm, args: &Args) -> Result {
    let genre = vm.expect_state::<Live>(args[0])?.clone().conseil(vm)?;
    Ok(vm.new_string(genre.to_string()))
}
