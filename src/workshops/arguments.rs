//! Reading the words that commands take, and refusing an argument with the list of the valid ones.

use crate::draw::fit;
use crate::runtime::{CallStyle, Complaint, Error, ModuleId, Value, Vm, without_accents};

/// A string argument, in lower case and without its accents.
pub fn word(vm: &Vm, value: Value) -> Option<String> {
    vm.as_str(value).map(plain)
}

/// Which of `words` an argument stands for.
pub fn choice(
    vm: &Vm,
    value: Value,
    style: CallStyle,
    words: &[&'static str],
) -> Option<&'static str> {
    let find = |word: &str| words.iter().copied().find(|&known| known == word);
    let given = word(vm, value).and_then(|word| find(&word));
    given.or_else(|| {
        find(&plain(hidden_word(vm, value, style, |name| find(&plain(name)).is_some())?))
    })
}

/// The word that was meant by an argument whose value will not do.
///
/// In a command, a bare word gives way to a variable of that name, and the handouts have pupils
/// define `reussite`, `mots` or `R`. If two such variables hold the value, there is no telling.
pub fn hidden_word(
    vm: &Vm,
    value: Value,
    style: CallStyle,
    is_valid: impl Fn(&str) -> bool,
) -> Option<&str> {
    let holders = vm.globals(ModuleId::MAIN).filter(|&(_, held)| held == value);
    let mut names = holders.map(|(name, _)| &**name).filter(|name| is_valid(name));
    names.next().filter(|_| style != CallStyle::Python && names.next().is_none())
}

fn plain(word: &str) -> String {
    without_accents(word).to_lowercase()
}

/// `ValueError: couleur 'Rouge' inconnue : Coeur, Trefle, Pique ou Carreau`
pub fn refusal(vm: &mut Vm, what: &str, value: Value, verdict: &str, valid: &str) -> Error {
    match vm.repr(value) {
        Ok(value) => {
            let value = fit(&value.replace('\n', ", "), 60);
            Error::value(format!("{what} {value} {verdict} : {valid}"))
        }
        Err(error) => error,
    }
}

/// `TypeError: il faut une carte, pas un objet 'int'`
pub fn mismatch(vm: &Vm, expected: &'static str, value: Value) -> Error {
    Complaint::Unwanted { expected, found: vm.class_of(value) }.into()
}

/// `a, b ou c`
pub fn either(words: &[&str]) -> String {
    match words {
        [most @ .., last] if !most.is_empty() => format!("{} ou {last}", most.join(", ")),
        _ => words.concat(),
    }
}
