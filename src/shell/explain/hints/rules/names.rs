//! Names that are misspelt, or that lack the object they belong to.

use super::super::case::{owner, takes_self};
use super::super::suggest;
use super::{Case, Rule};
use crate::runtime::{Builtin, ClassId, CodeKind, Value};
use crate::syntax::ast::{ExprKind, StmtKind};
use crate::syntax::closest;

/// `class Point(x, y)` copies the form of a `def`.
pub const PARAMETERS_ON_CLASS: Rule = Rule {
    catches: ("class Point(self): pass", "« class Point: »"),
    passes: "class Dame(Figure): pass",
    advise: |case| {
        case.undefined().filter(|name| name.starts_with(char::is_lowercase))?;
        let StmtKind::Class(class) = case.statement()? else { return None };
        let is_decorator = class.decorators.iter().any(|it| it.span == case.step.span);
        (case.parent().is_none() && !is_decorator && near_miss(case, case.undefined()?).is_none())
            .then(|| {
                format!(
                    "ces parenthèses nomment la classe mère. Écrivez « class {}: », \
                 et mettez les paramètres dans « def __init__(self, …): ».",
                    class.name
                )
            })
    },
};

/// `self` is a parameter like another: it exists only where it is declared.
pub const SELF_OUTSIDE_METHOD: Rule = Rule {
    catches: ("class A:\n  def f(x): return self.x\nA().f()", "« def f(self, …): »"),
    passes: "class A:\n  def f(self): return soi.x\nA().f()",
    advise: |case| {
        case.undefined().filter(|&name| name == "self")?;
        let code = case.code();
        Some(match code.kind {
            CodeKind::ClassBody => {
                "les attributs d'un objet se créent dans « def __init__(self): ».".into()
            }
            _ if owner(code).is_some() => format!(
                "le premier paramètre d'une méthode doit être self : « def {}(self, …): ».",
                code.name
            ),
            _ => "« self » n'existe qu'à l'intérieur d'une méthode ; ailleurs, désignez \
                  l'objet par le nom de sa variable."
                .into(),
        })
    },
};

/// `self.nom = nom` supposes a parameter `nom`.
pub const ATTRIBUTE_FOR_PARAMETER: Rule = Rule {
    catches: ("class A:\n  def __init__(self): self.n = n\nA()", "pas un paramètre de __init__"),
    passes: "class A:\n  def __init__(self): self.m = n\nA()",
    advise: |case| {
        let name = case.undefined().filter(|_| takes_self(case.code()))?;
        let StmtKind::Assign { targets, .. } = case.statement()? else { return None };
        let target = case.unit.written(targets.first()?).dotted_name()?;
        let missing = || format!("« {name} » n'est pas un paramètre de {}.", case.code().name);
        (target == format!("self.{name}") && case.parent().is_none())
            .then(|| near_miss(case, name).map_or_else(missing, suggest))
    },
};

/// Java finds the attributes and the methods of `this` by their bare names.
pub const FORGOTTEN_SELF: Rule = Rule {
    catches: ("class A:\n  def g(self): pass\n  def f(self): g()\nA().f()", "« self.g »"),
    passes: "class A:\n  def f(self): g()\nA().f()",
    advise: |case| through_self(case, case.undefined()?),
};

pub fn through_self(case: &Case, name: &str) -> Option<String> {
    let class = case.code().qualified_name.split('.').next().and_then(|class| case.global(class));
    let is_member =
        matches!(class, Some(Value::Class(class)) if case.vm.lookup(class, name).is_some());
    let is_known = is_member || case.attribute_bindings(name).next().is_some();
    (case.is_local("self") && is_known).then(|| {
        format!(
            "dans une méthode, les attributs et les autres méthodes passent par self : \
             « self.{name} »."
        )
    })
}

/// `append(t, 3)`: the other way round from `len(t)`.
pub const METHOD_FOR_FUNCTION: Rule = Rule {
    catches: ("t = []\nappend(t, 3)", "« t.append(3) »"),
    passes: "t = []\najouter(t, 3)",
    advise: |case| {
        let name = case.undefined().filter(|_| case.is_called())?;
        let call = case.expressions().nth(1)?;
        let variable = call.arguments().first()?.value().as_name()?;
        let has_it = |class| case.vm.lookup(class, name).is_some();
        let is_method = match case.global(variable) {
            Some(value) if !case.is_local(variable) => has_it(case.vm.class_of(value)),
            _ => {
                name != "copy"
                    && [ClassId::LIST, ClassId::STR, ClassId::DICT].into_iter().any(has_it)
            }
        };
        let others = call.argument_texts()[1..].join(", ");
        is_method.then(|| {
            format!("« {name} » est une méthode : écrivez « {variable}.{name}({others}) ».")
        })
    },
};

/// The user's own names are the likeliest to have been meant.
pub const OWN_NAME_MISSPELT: Rule = Rule {
    catches: ("total = 1\ntotl", "« total » ?"),
    passes: "x = 1\ny",
    advise: |case| near_miss(case, case.undefined()?).map(suggest),
};

/// The user's own name that is closest to `name`.
pub fn near_miss<'a>(case: &Case<'a>, name: &str) -> Option<&'a str> {
    let locals = case.code().locals.iter().map(|local| &*local.name);
    let globals = case.globals().map(|(name, _)| name);
    let globals = globals.filter(|known| known.starts_with("__") == name.starts_with('_'));
    closest(name, locals.chain(globals))
}

/// There are many built-in names, so one is only offered where its kind would fit.
pub const BUILTIN_MISSPELT: Rule = Rule {
    catches: ("pritn(1)", "« print » ?"),
    passes: "n = liste[0]",
    advise: |case| {
        let name = case.undefined()?;
        let is_action = case.is_called() || case.is_whole_statement();
        let is_in_except =
            matches!(case.statement()?, StmtKind::Try { .. } | StmtKind::Raise { .. });
        let builtins = case.vm.registry().builtins().filter(|&(known, builtin)| {
            let fits = match builtin {
                Builtin::Constant(_) => !case.is_called(),
                Builtin::Exception(_) => is_in_except || case.is_called(),
                _ => is_action || known.starts_with(char::is_uppercase),
            };
            fits && !case.vm.is_withheld(known)
        });
        let mut builtins: Vec<_> = builtins.map(|(name, _)| name).collect();
        builtins.sort_unstable();
        builtins.extend(match is_action {
            true => &["break", "continue", "pass", "return"][..],
            false => &["True", "False", "None"],
        });
        let unfinished = format!("{name}Error");
        let whole = builtins.iter().copied().find(|&known| known == unfinished);
        whole.or_else(|| closest(name, builtins)).map(suggest)
    },
};

/// Outside its class, an attribute is reached through an object.
pub const ATTRIBUTE_OF_AN_OBJECT: Rule = Rule {
    catches: ("j = Jeu()\nprint(cible)", "« j.cible »"),
    passes: "j = Jeu()\nprint(score)",
    advise: |case| {
        let name = case.undefined().filter(|_| case.code().kind == CodeKind::Module)?;
        let (variable, _) = case.globals().find(|&(_, value)| {
            matches!(value, Value::Instance(_) | Value::Object(_))
                && super::attributes::names(case.vm, value).contains(&name)
        })?;
        Some(format!("« {name} » appartient à un objet : écrivez « {variable}.{name} »."))
    },
};

/// Nothing is known of the name but how it is used.
pub const UNKNOWN: Rule = Rule {
    catches: ("print(bonjour)", "Si c'est du texte, écrivez \"bonjour\""),
    passes: "def f(): n += 1\nf()",
    advise: |case| {
        let name = case.undefined()?;
        let is_class = case.parent().is_none()
            && matches!(
                case.statement()?,
                StmtKind::Class(_) | StmtKind::Try { .. } | StmtKind::Raise { .. }
            );
        if case.is_called() || is_class {
            let usage = if is_class { "l'employer" } else { "l'appeler" };
            return Some(format!(
                "« {name} » n'existe pas : définissez-le, ou importez-le, avant de {usage}."
            ));
        }
        if case.is_whole_statement() && case.unit.commands.is_some() && case.path.len() == 2 {
            return Some(format!(
                "« {name} » n'est ni une variable ni une commande : \
                 « aide » présente les commandes, et « variables » les vôtres."
            ));
        }
        let could_be_text = match case.parent() {
            Some(ExprKind::Attribute { .. } | ExprKind::Binary { .. }) => false,
            Some(ExprKind::Subscript { object, .. }) => {
                let container = object.as_name().and_then(|name| case.global(name));
                matches!(container, Some(Value::Dict(_)))
            }
            Some(ExprKind::Command(_) | ExprKind::Dict(_)) => true,
            Some(ExprKind::Compare { first, .. }) if first.span == case.step.span => false,
            Some(ExprKind::Call { callee, .. }) if callee.as_name() == Some("open") => true,
            Some(_) => name.chars().count() > 1,
            None => matches!(case.statement()?, StmtKind::Assign { .. } | StmtKind::Return(_)),
        };
        let as_text = if could_be_text {
            format!(" Si c'est du texte, écrivez \"{name}\".")
        } else {
            String::new()
        };
        Some(format!(
            "« {name} » n'a pas encore de valeur : initialisez cette variable plus haut.{as_text}"
        ))
    },
};
