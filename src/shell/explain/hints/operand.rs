//! A value as the author wrote it, and the French words for it.

use super::program::Written;
use crate::runtime::{ClassId, Value, Vm, float_repr, quote};
use crate::source::abridge;
use crate::syntax::ast::ExprKind;

#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub vm: &'a Vm,
    pub value: Value,
    /// `None` where the tree does not tell.
    pub written: Option<Written<'a>>,
}

impl<'a> Operand<'a> {
    /// Its spelling, to be put in a piece of code.
    pub fn code(&self) -> String {
        self.written.map_or_else(|| "…".into(), Written::text)
    }

    /// As [`code`](Self::code), in parentheses if an operator next to it could split it.
    pub fn atom(&self) -> String {
        use ExprKind::{Binary, Compare, Conditional, Logical};
        match self.expr_kind() {
            Some(Binary { .. } | Compare { .. } | Conditional { .. } | Logical { .. }) => {
                format!("({})", self.code())
            }
            _ => self.code(),
        }
    }

    /// Its spelling, as the subject of a sentence.
    pub fn name(&self) -> String {
        self.written.map_or_else(|| "cette valeur".into(), |it| format!("« {} »", it.text()))
    }

    pub fn kind(&self) -> String {
        kind(self.vm, self.class())
    }

    /// `« n » est un entier (3)`.
    pub fn described(&self) -> String {
        let sentence = format!("{} est {}", self.name(), self.kind());
        match brief(self.vm, self.value) {
            Some(shown) if !self.is_literal() => format!("{sentence} ({shown})"),
            _ => sentence,
        }
    }

    pub fn class(&self) -> ClassId {
        self.vm.class_of(self.value)
    }

    pub fn expr_kind(&self) -> Option<&'a ExprKind> {
        Some(&self.written?.expr.kind)
    }

    /// The variable that it is.
    pub fn variable(&self) -> Option<&'a str> {
        self.written?.expr.as_name()
    }

    pub fn is_literal(&self) -> bool {
        self.written.and_then(Written::literal).is_some()
    }

    pub fn is_number(&self) -> bool {
        self.vm.as_number(self.value).is_some()
    }

    pub fn is_text(&self) -> bool {
        self.text().is_some()
    }

    pub fn text(&self) -> Option<&'a str> {
        self.vm.as_str(self.value)
    }

    /// `int(age)`, if it is a string that spells a number.
    pub fn as_number(&self) -> Option<String> {
        let numeral = self.text()?.trim();
        numeral.parse::<f64>().ok().filter(|number| number.is_finite())?;
        let function = if numeral.contains(['.', 'e', 'E']) { "float" } else { "int" };
        Some(format!("{function}({})", self.code()))
    }
}

pub fn is_function(value: Value) -> bool {
    matches!(value, Value::Function(_) | Value::Native(_) | Value::Verb(_) | Value::Bound(_))
}

/// The type of the objects of a class, in French and with its article.
pub fn kind(vm: &Vm, class: ClassId) -> String {
    let kind = match class {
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
        _ if is_file(vm, class) => "un fichier ouvert",
        _ => return format!("un objet {}", vm[class].name),
    };
    kind.into()
}

pub fn is_file(vm: &Vm, class: ClassId) -> bool {
    vm[class].is_builtin() && vm.lookup(class, "readlines").is_some()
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
