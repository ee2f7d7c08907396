//! Attributes and methods that an object does not have.

use super::super::case::owner;
use super::super::operand::{Operand, is_file};
use super::super::{listed, suggest};
use super::{Case, Rule};
use crate::runtime::{ClassId, Value, Vm};
use crate::syntax::closest;

/// Names for the same operation in different structures and languages, in lower case.
const SYNONYMS: &[&[&str]] = &[
    &["empiler", "enfiler", "append", "add", "empile", "enfile", "push", "ajouter", "enqueue"],
    &["depiler", "defiler", "pop", "depile", "defile", "dépiler", "défiler", "dequeue"],
    &["sommet", "tete", "peek", "top"],
    &["est_vide", "is_empty", "isempty", "empty", "vide"],
    &["index", "indexof", "find"],
    &["upper", "touppercase"],
    &["lower", "tolowercase"],
    &["strip", "trim"],
    &["sort", "trier", "sorted"],
    &["items", "iteritems"],
    &["haut", "hauteur"],
    &["coul", "couleur"],
];

/// All that `object.name` may name, the object's own attributes first.
pub fn names(vm: &Vm, object: Value) -> Vec<&str> {
    let mut names: Vec<&str> = Vec::new();
    if let Value::Instance(instance) = object {
        names.extend(vm.fields(instance).map(|(name, _)| &**name));
    }
    let class = if let Value::Class(class) = object { class } else { vm.class_of(object) };
    for class in vm.ancestry(class).map(|class| &vm[class]) {
        names.extend(class.attributes().map(|(name, _)| &**name));
        if let Some(native) = class.native {
            names.extend(native.all_methods().map(|method| method.name));
            names.extend(native.properties.iter().map(|property| property.name));
        }
    }
    names
}

/// An object other than a module, the attribute that it lacks, and those that it has.
fn lack<'a>(case: &Case<'a>) -> Option<(Operand<'a>, &'a str, Vec<&'a str>)> {
    let (object, name) = case.missing_attribute()?;
    (!matches!(object.value, Value::Module(_)))
        .then(|| (object, name, names(case.vm, object.value)))
}

/// Two leading underscores rename an attribute outside its class.
pub const PRIVATE: Rule = Rule {
    catches: ("class A:\n  def __init__(self): self.__x = 1\nA().x", "« __x » est privé"),
    passes: "class A:\n  def __init__(self): self._x = 1\nA().x",
    advise: |case| {
        let (object, name, known) = lack(case)?;
        let bare = name.rsplit("__").next().filter(|bare| !bare.is_empty())?;
        let class = known
            .iter()
            .find_map(|it| it.strip_prefix('_')?.strip_suffix(bare)?.strip_suffix("__"))?;
        Some(match owner(case.code()) {
            Some(own) if own == class => suggest(&format!("__{bare}")),
            _ => format!(
                "« __{bare} » est privé : seules les méthodes de {class} y ont accès. \
                 Passez par une méthode de {}.",
                object.name()
            ),
        })
    },
};

/// In the queue made of two stacks, `self.empiler(x)` is meant for one of the stacks.
pub const OF_A_PART: Rule = Rule {
    catches: (
        "class F:\n  def f(self):\n    self.fin = Pile()\n    self.empiler(1)\nF().f()",
        "« self.fin.empiler »",
    ),
    passes: "class F:\n  def __init__(self): self.fin = Pile()\nF().empiler(1)",
    advise: |case| {
        let (object, name, _) =
            lack(case).filter(|(object, ..)| object.variable() == Some("self"))?;
        let Value::Instance(instance) = object.value else { return None };
        let has_it =
            |&(_, part): &(_, Value)| case.vm.lookup(case.vm.class_of(part), name).is_some();
        let parts = case.vm.fields(instance).filter(has_it);
        let ways: Vec<_> =
            parts.map(|(part, _)| format!("« self.{part}.{name} »")).take(3).collect();
        (!ways.is_empty()).then(|| {
            format!("« {name} » appartient à un attribut de self : écrivez {}.", ways.join(" ou "))
        })
    },
};

/// A stack's verb on a queue, or a name from another course.
pub const SYNONYM: Rule = Rule {
    catches: ("F = File()\nF.empiler(1)", "sa méthode s'appelle « enfiler »"),
    passes: "F = File()\nF.trier()",
    advise: |case| {
        let (object, name, known) = lack(case)?;
        let group = SYNONYMS.iter().find(|group| group.contains(&name.to_lowercase().as_str()))?;
        // Inside `enfiler`, advising `self.enfiler` would make it call itself.
        let own = group.iter().find(|it| known.contains(it) && **it != &*case.code().name)?;
        let member = if case.is_called() { "sa méthode" } else { "son attribut" };
        let (subject, kind) = (object.name(), object.kind());
        Some(format!("{subject} est {kind} : {member} s'appelle « {own} », et non « {name} »."))
    },
};

/// A slip of one or two letters.
pub const MISSPELT: Rule = Rule {
    catches: ("[].apend(1)", "« append » ?"),
    passes: "[].retirer(1)",
    advise: |case| {
        let (_, name, known) = lack(case)?;
        closest(name, known.into_iter().filter(|known| !known.starts_with("__"))).map(suggest)
    },
};

/// Records are read with a dot in other languages.
pub const KEY_FOR_ATTRIBUTE: Rule = Rule {
    catches: ("d = {'nom': 1}\nd.nom", "« d[\"nom\"] »"),
    passes: "d = {'nom': 1}\nd.age",
    advise: |case| {
        let (object, name, _) = lack(case)?;
        let Value::Dict(dict) = object.value else { return None };
        let has_key = case.vm[dict].iter().any(|(key, _)| case.vm.as_str(key) == Some(name));
        has_key.then(|| instead(&object, name, &format!("{}[\"{name}\"]", object.atom())))
    },
};

fn instead(object: &Operand, name: &str, way: &str) -> String {
    format!("{} est {}, qui n'a pas « {name} » : écrivez « {way} ».", object.name(), object.kind())
}

/// What Python does with a function or an operator, rather than with a method.
pub const OTHER_WAY: Rule = Rule {
    catches: ("t = [1]\nt.length", "« len(t) »"),
    passes: "n = 1\nn.length",
    advise: |case| {
        use ClassId as C;
        let (object, name, _) = lack(case)?;
        let (class, code) = (object.class(), object.atom());
        let is_collection = matches!(class, C::STR | C::LIST | C::TUPLE | C::DICT | C::SET);
        let has = |method| case.vm.lookup(class, method).is_some();
        let way = match (name, class) {
            ("length" | "len" | "size" | "longueur" | "taille", _)
                if is_collection || has("__len__") =>
            {
                format!("len({})", object.code())
            }
            ("contains" | "includes" | "has_key", _) if is_collection => format!("x in {code}"),
            ("est_vide" | "isEmpty", _) if is_collection => format!("len({code}) == 0"),
            ("max" | "min" | "sum", _) if is_collection => format!("{name}({code})"),
            ("afficher" | "affiche" | "print", _) if case.vm[class].is_builtin() => {
                format!("print({code})")
            }
            ("sort", C::STR | C::TUPLE | C::DICT | C::SET) => format!("sorted({code})"),
            ("reverse", C::STR | C::TUPLE) => format!("{code}[::-1]"),
            ("join", C::LIST | C::TUPLE) => format!("\" \".join({code})"),
            ("append" | "add", C::STR) => format!("{code} = {code} + …"),
            ("append" | "add", C::TUPLE) => format!("{code} = {code} + (…,)"),
            ("append" | "add", C::DICT) => format!("{code}[clé] = valeur"),
            ("remove", C::DICT) => format!("del {code}[clé]"),
            ("remove", C::STR) => format!("{code} = {code}.replace(…, \"\", 1)"),
            ("append" | "remove" | "pop" | "sort", C::RANGE | C::STR | C::TUPLE) => {
                return Some(format!(
                    "{} ne se modifie pas : utilisez une liste, « list({code}) ».",
                    object.kind()
                ));
            }
            ("read" | "readline" | "readlines", C::STR) => format!("open({code}).{name}()"),
            ("split" | "splitlines", _) if is_file(case.vm, class) => {
                format!("{code}.read().{name}()")
            }
            _ => return None,
        };
        Some(instead(&object, name, &way))
    },
};

/// `mots.upper()`: a list does not pass a method on to its items.
pub const OF_THE_ITEMS: Rule = Rule {
    catches: ("mots = ['a']\nmots.upper()", "« for x in mots: »"),
    passes: "mots = [1]\nmots.upper()",
    advise: |case| {
        let (object, name, _) = lack(case)?;
        let &first = case.vm.items(object.value)?.first()?;
        names(case.vm, first).contains(&name).then(|| {
            format!(
                "{} est {} : c'est chacun de ses éléments qui a « {name} ». \
                 Prenez-en un, « {2}[i] », ou parcourez-les, « for x in {2}: ».",
                object.name(),
                object.kind(),
                object.code(),
            )
        })
    },
};

/// All that is left is to say what the object is, and for the user's own what it has.
pub const MISSING: Rule = Rule {
    catches: ("class A:\n  def f(self): pass\nA().age", "il a : f."),
    passes: "import math\nmath.racine",
    advise: |case| {
        let (object, name, mut known) = lack(case)?;
        known.retain(|known| !known.starts_with('_'));
        Some(if matches!(object.value, Value::Instance(_)) && !known.is_empty() {
            let class = case.class_name(object.class());
            format!("cet objet {class} n'a pas « {name} » ; il a : {}.", listed(known))
        } else {
            format!("{}, et n'a ni attribut ni méthode « {name} ».", object.described())
        })
    },
};
