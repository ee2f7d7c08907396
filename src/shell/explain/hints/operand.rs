//! A value as the author wrote it, and the values that are wrong whatever is done with them: a
//! `None` from a forgotten `return`, a function that was not called, a blank still to fill in.

use super::Case;
use crate::compile::Op;
use crate::runtime::{ClassId, Name, Value, Vm, float_repr, quote};
use crate::source::abridge;
use crate::syntax::{self, ast::ExprKind};

/// Built-in methods and functions that change their object, and so return `None`.
const IN_PLACE: [&str; 14] = [
    "append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "clear", "shuffle",
    "empiler", "empile", "enfiler", "enfile",
];

pub struct Operand<'a> {
    case: &'a Case<'a>,
    pub value: Value,
    /// Empty if the source does not tell.
    text: String,
}

impl<'a> Operand<'a> {
    pub fn new(case: &'a Case<'a>, value: Value, text: &str) -> Self {
        let text = match value {
            // A command is no expression, so its verb has no spelling.
            Value::Native(native) | Value::Verb(native) if text.is_empty() => native.name,
            _ => text,
        };
        Self { case, value, text: text.to_owned() }
    }

    /// Its spelling, to be put in a piece of code.
    pub fn code(&self) -> &str {
        if self.text.is_empty() { "…" } else { &self.text }
    }

    /// Its spelling, as the subject of a sentence.
    pub fn name(&self) -> String {
        if self.text.is_empty() { "cette valeur".into() } else { format!("« {} »", self.text) }
    }

    pub fn kind(&self) -> String {
        kind(self.case.vm, self.value)
    }

    /// `« n » est un entier (3)`.
    pub fn described(&self) -> String {
        let is_literal = syntax::parse_expression(self.text.trim_start_matches('-'))
            .is_ok_and(|expr| matches!(expr.kind, ExprKind::Literal(_)));
        let sentence = format!("{} est {}", self.name(), self.kind());
        match brief(self.case.vm, self.value) {
            Some(shown) if !is_literal => format!("{sentence} ({shown})"),
            _ => sentence,
        }
    }

    pub fn is_number(&self) -> bool {
        self.case.vm.as_number(self.value).is_some()
    }

    /// The text that gave it its value: its own, or what was last assigned to it.
    pub fn origin(&self) -> &str {
        self.case.last_assigned(&self.text).unwrap_or(&self.text)
    }

    /// What is wrong with this value in itself.
    pub fn oddity(&self) -> Option<String> {
        match self.value {
            Value::None if self.text == "None" => {
                Some("None est l'absence de valeur : il en faut une ici.".into())
            }
            Value::None => Some(self.none()),
            Value::Ellipsis => Some("il reste des « ... » à remplacer par votre code.".into()),
            Value::Tuple(_) => self.decimal_comma(),
            Value::Class(class) => {
                let class = &self.case.vm[class].name;
                (self.origin() == class && self.text != *class).then(|| {
                    format!(
                        "{} est la classe elle-même : pour créer un objet, \
                         écrivez « {} = {class}() ».",
                        self.name(),
                        self.text
                    )
                })
            }
            _ => self.uncalled(),
        }
    }

    pub fn uncalled(&self) -> Option<String> {
        let kind = match self.value {
            Value::Bound(_) => "une méthode",
            Value::Function(_) | Value::Native(_) | Value::Verb(_) => "une fonction",
            _ => return None,
        };
        let arguments =
            if super::calls::takes_arguments(self.case.vm, self.value) { "…" } else { "" };
        let origin =
            Some(self.origin()).filter(|origin| origin.split('.').all(syntax::is_identifier));
        let callee = origin.unwrap_or(self.code());
        Some(format!(
            "{} est {kind} : pour l'appeler, ajoutez des parenthèses, « {callee}({arguments}) ».",
            self.name()
        ))
    }

    fn none(&self) -> String {
        let (name, origin) = (self.name(), abridge(self.origin()));
        let subject = if origin == self.text {
            format!("{name} renvoie None")
        } else {
            format!("{name} a reçu None de « {origin} »")
        };
        match called_name(self.origin()).as_deref() {
            Some("print") => format!("{subject} : print affiche, mais ne renvoie rien."),
            Some(method) if IN_PLACE.contains(&method) => {
                format!(
                    "{subject} : {method} modifie son objet sans rien renvoyer. \
                     Écrivez cet appel seul sur sa ligne."
                )
            }
            Some(function) if self.may_lack_return(function) => format!(
                "{subject} : il manque sans doute un return dans {function}, \
                 au moins dans un cas. Afficher avec print ne renvoie rien."
            ),
            _ => format!(
                "{name} vaut None à ce moment : cherchez d'où vient ce None, \
                 ou traitez ce cas à part avec « if {} is None: ».",
                self.code()
            ),
        }
    }

    /// Whether the user's function or method of this name can end without meaning to give `None`.
    fn may_lack_return(&self, name: &str) -> bool {
        let vm = self.case.vm;
        let method = |(_, value)| {
            if let Value::Class(class) = value { vm.lookup(class, name) } else { None }
        };
        let methods = vm.globals(self.case.module()).filter_map(method);
        self.case.global(name).into_iter().chain(methods).any(|function| {
            let Value::Function(function) = function else { return false };
            let code = vm.code_of(function);
            code.ops.contains(&Op::ReturnNone)
                && !code.source.excerpt(code.span).contains("return None")
        })
    }

    /// `prix = 3,5`
    fn decimal_comma(&self) -> Option<String> {
        let (whole, decimals) = self.origin().split_once(',')?;
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        (is_digits(whole.trim_start_matches('-')) && is_digits(decimals)).then(|| {
            format!(
                "« {whole},{decimals} » est un couple de deux entiers : \
                 un nombre décimal s'écrit avec un point, {whole}.{decimals}."
            )
        })
    }
}

/// The name of the function or method that `text` is a call of.
fn called_name(text: &str) -> Option<Name> {
    let ExprKind::Call { callee, .. } = syntax::parse_expression(text).ok()?.kind else {
        return None;
    };
    match callee.kind {
        ExprKind::Name(name) | ExprKind::Attribute { name, .. } => Some(name),
        _ => None,
    }
}

/// The type of a value, in French and with its article.
pub fn kind(vm: &Vm, value: Value) -> String {
    let kind = match vm.class_of(value) {
        ClassId::NONE => "None",
        ClassId::BOOL => "un booléen",
        ClassId::INT => "un entier",
        ClassId::FLOAT => "un flottant",
        ClassId::STR => "une chaîne",
        ClassId::LIST => "une liste",
        ClassId::TUPLE => "un tuple",
        ClassId::DICT => "un dictionnaire",
        ClassId::SET | ClassId::FROZENSET => "un ensemble",
        ClassId::RANGE => "un range",
        ClassId::MODULE => "un module",
        ClassId::TYPE => "une classe",
        ClassId::GENERATOR => "un générateur",
        ClassId::FUNCTION | ClassId::BUILTIN_FUNCTION | ClassId::METHOD => "une fonction",
        _ => return format!("un objet {}", vm.type_name(value)),
    };
    kind.into()
}

/// The `repr` of a value that is simple enough to have one without running any code.
pub fn brief(vm: &Vm, value: Value) -> Option<String> {
    match value {
        Value::Int(n) => Some(n.to_string()),
        Value::Float(x) => Some(float_repr(x.get())),
        Value::Str(text) => Some(quote(&abridge(vm.str(text)))),
        _ => None,
    }
}
