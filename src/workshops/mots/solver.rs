//! `resoudre` and `solutions`: the longest words that some letters can spell.

use super::dictionary;
use super::tirage::Live;
use crate::models::mots::Lettres;
use crate::runtime::{CallStyle, Error, Native, Param, Result, Shows, Value, VerbForm, Vm};
use crate::workshops::{hidden_word, mismatch, verbs, wording};

/// What one search is worth, in the units of [`Vm::spend`], for each of its letters.
pub const WORK_PER_LETTER: usize = 1 << 15;

const LETTERS: &[Param] = &[Param::rest("lettres")];

pub static FUNCTIONS: &[Native] = &[
    Native::function("resoudre", LETTERS, |vm, args| resoudre(vm, args.rest, args.style))
        .verb_with(Shows::Result, VerbForm::Words, &[])
        .doc(
            "Affiche les mots les plus longs que l'on peut écrire avec 1 à 30 lettres, ou avec le \
             tirage courant. Les tirets ne comptent pas. Pour écrire votre propre solveur, \
             open(\"dictionnaire.txt\") donne les mots, un par ligne.",
            ">>> resoudre sinusamor\nTirage : S I N U S A M O R\n\
             Solutions possibles en 9 lettres :\nMARSOUINS\nSOUS-MARIN",
        ),
    Native::function("solutions", LETTERS, |vm, args| solutions(vm, args.rest, args.style))
        .verb_with(Shows::Result, VerbForm::Words, &[])
        .doc(
            "Renvoie la liste des mots qu'affiche resoudre.",
            ">>> solutions(\"ooemclt\")\n['MOT-CLE', 'OCELOT']",
        ),
];

pub static METHODS: &[Native] = &[
    Native::method("resoudre", &[], |vm, args| resoudre(vm, &[args[0]], args.style)).doc(
        "Affiche le tirage et ses mots les plus longs.",
        ">>> Tirage(\"yak\").resoudre()\nTirage : Y A K\nSolutions possibles en 3 lettres :\nYAK",
    ),
    Native::method("solutions", &[], |vm, args| solutions(vm, &[args[0]], args.style)).doc(
        "Renvoie la liste des mots les plus longs du tirage.",
        ">>> Tirage(\"kwxzaeqjv\").solutions()\n['AVEZ', 'AXEZ', 'VEXA']",
    ),
];

fn resoudre(vm: &mut Vm, arguments: &[Value], style: CallStyle) -> Result {
    let lettres = read_lettres(vm, arguments, style)?;
    let words = search(vm, &lettres)?;
    vm.say(&format!("{lettres}\n{}", listing(&words))).map(|()| Value::None)
}

fn solutions(vm: &mut Vm, arguments: &[Value], style: CallStyle) -> Result {
    let lettres = read_lettres(vm, arguments, style)?;
    let words = search(vm, &lettres)?.into_iter().map(|word| vm.new_string(word)).collect();
    Ok(vm.new_list(words))
}

/// The longest words, in capitals.
pub fn search(vm: &mut Vm, lettres: &Lettres) -> Result<Vec<String>> {
    vm.spend(lettres.len() * WORK_PER_LETTER)?;
    Ok(dictionary::in_use()?.solutions(lettres).into_iter().map(str::to_uppercase).collect())
}

/// Words of one length, as the handout lists them.
pub fn listing(words: &[String]) -> String {
    let Some(word) = words.first() else { return "Aucune solution.".to_owned() };
    format!("Solutions possibles en {} :\n{}", in_letters(length(word)), words.join("\n"))
}

pub fn length(word: &str) -> usize {
    word.bytes().filter(|&byte| byte != b'-').count()
}

pub fn in_letters(count: usize) -> String {
    wording::counted(count as u64, "lettre")
}

/// The letters of all the arguments, or else of the current draw.
fn read_lettres(vm: &mut Vm, arguments: &[Value], style: CallStyle) -> Result<Lettres> {
    let current = || vm.mentioned().find(|&object| vm.state::<Live>(object).is_some());
    let arguments =
        if arguments.is_empty() { Vec::from_iter(current()) } else { arguments.to_vec() };
    let is_spelt_out = arguments.len() > 1;
    let read = |&argument: &Value| {
        let hidden = || match is_spelt_out {
            true => hidden_word(vm, argument, style, |name| is_letters(name) && name.len() == 1),
            false => hidden_letters(vm, argument, style),
        };
        text_of(vm, argument).or_else(|error| hidden().map(str::to_owned).ok_or(error))
    };
    let text = arguments.iter().map(read).collect::<Result<String>>()?;
    let lettres = text.parse().map_err(Error::from).map_err(|error| match &*text {
        "" => error.with_hint("donnez les lettres, comme dans « resoudre sinusamor », ou tirez-les d'abord avec « completer »."),
        _ => error,
    })?;
    if style != CallStyle::Python {
        arguments.iter().for_each(|&argument| verbs::note_if_named(vm, argument));
    }
    Ok(lettres)
}

/// The letters that a variable of the same name hides. A number or `None` may as well have been
/// typed as such, or be a result that went wrong.
pub fn hidden_letters(vm: &Vm, value: Value, style: CallStyle) -> Option<&str> {
    let is_object = value != Value::None && vm.as_number(value).is_none();
    hidden_word(vm, value, style, is_letters).filter(|_| is_object)
}

fn is_letters(name: &str) -> bool {
    name.parse::<Lettres>().is_ok()
}

/// A string, a list of strings or a draw, as text.
pub fn text_of(vm: &Vm, value: Value) -> Result<String> {
    if let Some(live) = vm.state::<Live>(value) {
        return Ok(live.lettres());
    }
    let text = |&part: &Value| vm.as_str(part).ok_or_else(|| mismatch(vm, "des lettres", part));
    vm.items(value).unwrap_or(&[value]).iter().map(text).collect()
}
