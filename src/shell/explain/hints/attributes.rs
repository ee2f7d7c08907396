//! Attributes and methods that an object does not have.

use super::{Case, Operand, imports, listed, suggest};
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
];

pub fn missing(case: &Case, object: &Operand, name: &str) -> Option<String> {
    if let Value::Module(module) = object.value {
        return imports::missing_member(case, module, name);
    }
    if !case.says(&format!("has no attribute '{name}'")) {
        return None;
    }
    let known = attribute_names(case.vm, object.value);
    (object.oddity())
        .or_else(|| private(object, name, &known))
        .or_else(|| synonym(object, name, &known))
        .or_else(|| {
            closest(name, known.iter().copied().filter(|known| !known.starts_with("__")))
                .map(suggest)
        })
        .or_else(|| other_way(case, object, name))
        .or_else(|| never_set(case, object, name, &known))
        .or_else(|| {
            Some(format!("{}, et n'a ni attribut ni méthode « {name} ».", object.described()))
        })
}

/// All that `object.name` may name, the object's own attributes first.
fn attribute_names(vm: &Vm, object: Value) -> Vec<&str> {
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

fn private(object: &Operand, name: &str, known: &[&str]) -> Option<String> {
    let bare = name.rsplit("__").next().filter(|bare| !bare.is_empty())?;
    let class = known
        .iter()
        .find_map(|known| known.strip_prefix('_')?.strip_suffix(bare)?.strip_suffix("__"))?;
    Some(format!(
        "« __{bare} » est privé : seules les méthodes de {class} y ont accès. \
         Passez par une méthode de {}.",
        object.name()
    ))
}

fn synonym(object: &Operand, name: &str, known: &[&str]) -> Option<String> {
    let group = SYNONYMS.iter().find(|group| group.contains(&name.to_lowercase().as_str()))?;
    let own = group.iter().find(|synonym| known.contains(synonym))?;
    Some(format!(
        "{} est {} : sa méthode s'appelle « {own} », et non « {name} ».",
        object.name(),
        object.kind()
    ))
}

/// What Python does with a function or an operator, rather than with a method.
fn other_way(case: &Case, object: &Operand, name: &str) -> Option<String> {
    let (class, code) = (case.vm.class_of(object.value), object.code());
    let has = |special| case.vm.lookup(class, special).is_some();
    let is_collection = matches!(
        class,
        ClassId::STR | ClassId::LIST | ClassId::TUPLE | ClassId::DICT | ClassId::SET
    );
    let has_key = || matches!(object.value, Value::Dict(dict) if case.vm[dict].iter().any(|(key, _)| case.vm.as_str(key) == Some(name)));
    let way = match (name, class) {
        _ if has_key() => format!("{code}[\"{name}\"]"),
        ("length" | "len" | "size" | "longueur" | "taille", _)
            if is_collection || has("__len__") =>
        {
            format!("len({code})")
        }
        ("contains" | "includes" | "has_key", _) if is_collection => format!("x in {code}"),
        ("est_vide", _) if is_collection => format!("len({code}) == 0"),
        ("max" | "min" | "sum", _) if is_collection => format!("{name}({code})"),
        ("sort", ClassId::STR | ClassId::TUPLE | ClassId::DICT | ClassId::SET) => {
            format!("sorted({code})")
        }
        ("reverse", ClassId::STR | ClassId::TUPLE) => format!("{code}[::-1]"),
        ("join", ClassId::LIST | ClassId::TUPLE) => format!("\" \".join({code})"),
        ("append" | "add", ClassId::STR) => format!("{code} = {code} + …"),
        ("append" | "add", ClassId::TUPLE) => format!("{code} = {code} + (…,)"),
        ("append" | "add", ClassId::DICT) => format!("{code}[clé] = valeur"),
        _ => return None,
    };
    Some(format!(
        "{} est {}, qui n'a pas « {name} » : écrivez « {way} ».",
        object.name(),
        object.kind()
    ))
}

/// For an object of the pupil's own class.
fn never_set(case: &Case, object: &Operand, name: &str, known: &[&str]) -> Option<String> {
    let instance = match object.value {
        Value::Instance(instance) => instance,
        Value::Class(class) if case.source().contains(&format!("self.{name}")) => {
            return Some(format!(
                "« {name} » appartient à chaque objet, et non à la classe : \
                 créez-en un avec « {}(…) ».",
                case.vm[class].name
            ));
        }
        _ => return None,
    };
    let (vm, class) = (case.vm, case.vm[instance].class);
    if let Some(hint) = misspelt_init(vm, class) {
        return Some(hint);
    }
    let inits = vm.ancestry(class).filter_map(|class| {
        match vm[class].attributes().find(|(name, _)| &***name == "__init__") {
            Some((_, Value::Function(init))) => Some(vm.code_of(init)),
            _ => None,
        }
    });
    for (rank, init) in inits.enumerate() {
        let sets_it = init.sites.iter().any(|site| &**site == name);
        if rank > 0 && sets_it {
            return Some(format!(
                "« {name} » est créé par {} : \
                 appelez super().__init__(…) dans le constructeur de {}.",
                init.qualified_name, vm[class].name
            ));
        }
        if !sets_it && init.locals.iter().any(|local| &*local.name == name) {
            return Some(format!(
                "dans __init__, « {name} » n'est qu'une variable locale : \
                 écrivez « self.{name} = … » pour en faire un attribut."
            ));
        }
    }
    let public: Vec<_> = known.iter().filter(|known| !known.starts_with('_')).collect();
    (!public.is_empty()).then(|| {
        format!("cet objet {} n'a pas « {name} » ; il a : {}.", vm[class].name, listed(public))
    })
}

/// `_init_` or `__int__`, in a class that has no constructor.
pub fn misspelt_init(vm: &Vm, class: ClassId) -> Option<String> {
    if vm.lookup_override(class, "__init__").is_some() {
        return None;
    }
    let typed = closest("__init__", vm[class].attributes().map(|(name, _)| &**name))?;
    Some(format!(
        "le constructeur de {} doit s'appeler « __init__ », avec deux tirets bas de chaque côté, \
         et non « {typed} ».",
        vm[class].name
    ))
}
