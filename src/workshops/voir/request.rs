//! The arguments of `voir` and `exporter`: values with their names, and the word for a form.

use crate::diagram::Form;
use crate::runtime::{Args, CallStyle, ModuleId, Value, Vm, without_accents};
use crate::workshops::word;

const FORMS: [(&str, Form); 6] = [
    ("arbre", Form::Tree),
    ("boites", Form::Boxes),
    ("graphe", Form::Graph),
    ("grille", Form::Grid),
    ("liste", Form::List),
    ("table", Form::Table),
];

pub const WORDS: &[&str] = &["arbre", "boites", "boîtes", "graphe", "grille", "liste", "table"];

#[derive(Default)]
pub struct Request {
    pub objects: Vec<Named>,
    pub form: Option<(&'static str, Form)>,
    /// The word for a form, which a variable of that name has hidden.
    pub hidden_word: Option<&'static str>,
}

pub struct Named {
    pub name: String,
    pub value: Value,
}

impl Request {
    pub fn lone(value: Value) -> Self {
        Self { objects: vec![Named { name: String::new(), value }], ..Self::default() }
    }

    pub fn of(vm: &Vm, args: &Args) -> Self {
        let values = Vec::from_iter(args.get(0).into_iter().chain(args.rest.iter().copied()));
        let written = (args.style != CallStyle::Python).then(|| vm.written_arguments()).flatten();
        let written = written.filter(|written| written.len() == values.len());
        let mut request = Self::default();
        for (rank, &value) in values.iter().enumerate() {
            let text = written.as_ref().map(|written| &*written[rank]);
            let spelt =
                text.and_then(|text| form_named(&without_accents(text))).filter(|_| rank > 0);
            let is_variable =
                text.is_some_and(|text| !text.starts_with(['"', '\''])) && spelt.is_none();
            let given = word(vm, value)
                .and_then(|word| form_named(&word))
                .filter(|_| rank > 0 && !is_variable);
            // A variable hides the word, unless it is a function or has just been given.
            let is_repeated = request.objects.iter().any(|it| Some(&*it.name) == text);
            match given.or(spelt.filter(|_| is_repeated || vm.is_callable(value))) {
                Some(form) => request.form = Some(form),
                None => {
                    request.hidden_word = spelt.map(|(word, _)| word);
                    let name = text.map_or_else(|| holders(vm, value, rank), str::to_owned);
                    request.objects.push(Named { name, value });
                }
            }
        }
        request
    }
}

fn form_named(word: &str) -> Option<(&'static str, Form)> {
    FORMS.into_iter().find(|&(known, _)| known == word)
}

/// Between parentheses, an argument is known by the variables that hold it, or by its rank.
fn holders(vm: &Vm, value: Value, rank: usize) -> String {
    let locals = vm.calling_locals().unwrap_or_default();
    let globals = vm
        .globals(ModuleId::MAIN)
        .filter(|(name, _)| locals.iter().all(|(local, _)| local != *name));
    let variables = locals.iter().map(|(name, value)| (name, *value)).chain(globals);
    let is_plain = vm.as_number(value).is_some() || vm.as_str(value).is_some() || value.is_none();
    let holding = variables.filter(|&(name, held)| held == value && !is_plain && &**name != "_");
    match Vec::from_iter(holding.map(|(name, _)| &**name)).join(", ") {
        names if names.is_empty() => format!("n° {}", rank + 1),
        names => names,
    }
}
