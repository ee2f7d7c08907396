//! A name that no longer means what its author thinks, because something else has taken it.

use super::super::case::code_of;
use super::super::operand::is_function;
use super::super::program::definition;
use super::{Case, Rule};
use crate::runtime::{Builtin, ClassId, Value};
use crate::syntax::ast::{DefKind, ExprKind};

/// The réussite opens with OCaml's `type carte = …`, which is valid Python and binds the name.
pub const BY_TYPE_DECLARATION: Rule = Rule {
    catches: ("type carte = haut * coul\ncarte 14 'Pique'", "« del carte »"),
    passes: "carte = 3\ncarte 14 'Pique'",
    advise: |case| {
        let call = case.written().filter(|_| case.class == ClassId::TYPE_ERROR)?;
        let name = call
            .called_name()
            .filter(|name| case.builtin(name).is_some() && case.is_bound(name))?;
        let binding = case.binding(name).or_else(|| case.top_level_bindings(name).next())?;
        definition(binding.stmt).filter(|def| def.kind == DefKind::TypeAlias)?;
        let mend = if case.is_at_prompt() {
            format!("Tapez « del {name} » pour la retrouver.")
        } else {
            "Retirez cette ligne.".into()
        };
        Some(format!(
            "« type {name} = … » vient d'OCaml : en Python, on ne déclare pas ce type, \
             et cette ligne cache la fonction {name}. {mend}"
        ))
    },
};

/// After `from random import *`, `random` is one of the module's functions.
pub const OF_MODULE: Rule = Rule {
    catches: ("from random import *\nrandom.randint(1, 6)", "« randint(1, 6) »"),
    passes: "from random import *\nrandom.arrondi",
    advise: |case| {
        let (object, member) = case.missing_attribute()?;
        let name = object.variable().filter(|_| !matches!(object.value, Value::Module(_)))?;
        let module = case.vm.registry().module(name)?;
        let is_own = code_of(case.vm, object.value)
            .is_some_and(|code| case.program.unit(&code.source).is_some());
        let is_imported =
            !is_own && (is_function(object.value) || matches!(object.value, Value::Class(_)));
        let is_declared = module.members().any(|(known, _)| known == member);
        if !is_imported {
            return is_declared.then(|| {
                format!(
                    "{}, et cache le module {name} : choisissez un autre nom.",
                    object.described()
                )
            });
        }
        let args = case.expressions().nth(1).filter(|_| case.is_called());
        let args = args.map(|call| format!("({})", call.argument_texts().join(", ")));
        let direct = match case.global(member) {
            Some(_) => format!("« {member}{} » tout court, ou bien ", args.unwrap_or_default()),
            None if is_declared || module.source.is_some() => String::new(),
            None => return None,
        };
        Some(format!(
            "après « from {name} import … », « {name} » désigne {} du module, et non le module. \
             Écrivez {direct}« import {name} » à la place de cet import.",
            object.kind()
        ))
    },
};

/// `self.taille = 0` and `def taille(self)` cannot both be reached.
pub const OF_METHOD: Rule = Rule {
    catches: (
        "class A:\n  def __init__(self): self.n = 0\n  def n(self): pass\nA().n()",
        "l'attribut « n » cache la méthode",
    ),
    passes: "class A:\n  def __init__(self): self.n = 0\nA().n()",
    advise: |case| {
        let ExprKind::Attribute { name, .. } = case.impossible_call()?.callee.expr_kind()? else {
            return None;
        };
        let mut classes = case.globals().filter_map(|(_, value)| match value {
            Value::Class(class) => Some(class),
            _ => None,
        });
        let has_method = classes.any(|class| case.methods(class).any(|code| code.name == *name));
        (has_method && case.attribute_bindings(name).next().is_some()).then(|| {
            format!("l'attribut « {name} » cache la méthode du même nom : renommez l'un des deux.")
        })
    },
};

/// `sum = 0`. At the prompt the variable stays until it is deleted, whatever is typed afterwards.
pub const OF_BUILTIN: Rule = Rule {
    catches: ("sum = 0\nsum([1])", "« del sum »"),
    passes: "somme = 0\nsomme([1])",
    advise: |case| {
        let (name, callee) = (hidden_builtin(case)?, case.impossible_call()?.callee);
        let hidden = match case.builtin(name)? {
            Builtin::Class(class) if class.name.starts_with(char::is_uppercase) => "la classe",
            _ => "la fonction",
        };
        let mend = if case.is_at_prompt() && !case.is_local(name) {
            format!("Tapez « del {name} » pour la retrouver, et choisissez un autre nom.")
        } else {
            "Renommez-la.".into()
        };
        let kind = callee.kind();
        Some(format!("« {name} » est {kind} : cette variable cache {hidden} du même nom. {mend}"))
    },
};

/// The built-in that a failed call or command would have reached, but for a variable.
fn hidden_builtin<'a>(case: &Case<'a>) -> Option<&'a str> {
    let call = case.impossible_call()?;
    let is_bare = call.callee.written.is_none() || call.callee.variable().is_some();
    let is_callable = !matches!(case.builtin(call.name)?, Builtin::Constant(_));
    (is_bare && is_callable && case.is_bound(call.name)).then_some(call.name)
}

/// `moyenne = moyenne(notes)` works once.
pub const OF_OWN_FUNCTION: Rule = Rule {
    catches: ("def f(): return 1\nf = f()\nf()", "cache la fonction du même nom"),
    passes: "def g(): return 1\nf = g()\nf()",
    advise: |case| {
        let callee = case.impossible_call()?.callee;
        case.top_level_bindings(callee.variable()?).find_map(|it| definition(it.stmt))?;
        let described = callee.described();
        Some(format!("{described} : cette variable cache la fonction du même nom. Renommez-la."))
    },
};
