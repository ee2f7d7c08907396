//! Modules that cannot be found or were not imported, and names that a module does not have.

use super::super::suggest;
use super::{Case, Rule};
use crate::runtime::{Complaint, Fault, ModuleId, NativeModule, Value};
use crate::syntax::ast::{Imported, StmtKind};
use crate::syntax::{Tongue, closest};

/// The usual short names of modules.
const NICKNAMES: [(&str, &str); 3] =
    [("np", "numpy"), ("plt", "matplotlib.pyplot"), ("pd", "pandas")];

/// The variable that holds the module `name`.
fn holder<'a>(case: &Case<'a>, name: &str) -> Option<&'a str> {
    let module = Value::Module(case.vm.imported(name)?);
    case.globals().find_map(|(variable, value)| (value == module).then_some(variable))
}

/// What is missing would have come from a built-in module, but for a file of the same name.
fn hiding(module: &NativeModule, name: &str) -> Option<String> {
    let mut words =
        module.source.unwrap_or_default().split(|c: char| !c.is_alphanumeric() && c != '_');
    let has_it = module.members().any(|(member, _)| member == name) || words.any(|it| it == name);
    let module = module.name;
    has_it.then(|| {
        format!("votre fichier {module}.py cache le module {module} de Python : renommez-le.")
    })
}

fn imports_all_of(case: &Case, name: &str) -> bool {
    let mut statements = case.program.around(case.unit).flat_map(|unit| unit.body());
    statements.any(|it| {
        matches!(&it.kind, StmtKind::ImportFrom { module, names: Imported::Everything } if &**module == name)
    })
}

/// Only `import random` gives the name `random`.
pub const MODULE_NOT_IMPORTED: Rule = Rule {
    catches: ("from math import *\nmath.sqrt(2)", "« sqrt » tout court"),
    passes: "hasard.randint(1, 6)",
    advise: |case| {
        let (name, member) = (case.undefined()?, case.asked_attribute()?);
        if let Some((_, module)) = NICKNAMES.iter().find(|(nickname, _)| *nickname == name) {
            return Some(format!("« {name} » désigne d'habitude {module}, qui n'est pas importé."));
        }
        case.vm.registry().module(name).map(drop).or(case.vm.imported(name).map(drop))?;
        Some(match holder(case, name) {
            Some(alias) => {
                format!(
                    "le module {name} est importé sous le nom {alias} : \
                     écrivez « {alias}.{member} »."
                )
            }
            None if case.vm.imported(name).is_some() && case.global(member).is_some() => format!(
                "« from {name} import … » ne définit pas le nom {name} : \
                 écrivez « {member} » tout court, ou ajoutez « import {name} »."
            ),
            None => format!(
                "le module {name} n'est pas importé : écrivez « import {name} » au début du \
                 programme."
            ),
        })
    },
};

/// `sqrt` and `randint` are not built in.
pub const MEMBER_NOT_IMPORTED: Rule = Rule {
    catches: ("sqrt(2)", "« from math import sqrt »"),
    passes: "print(log)",
    advise: |case| {
        let name = case.undefined()?;
        let mut hidden = case.vm.hidden_modules().filter(|it| imports_all_of(case, it.name));
        if let Some(advice) = hidden.find_map(|module| hiding(module, name)) {
            return Some(advice);
        }
        if !case.is_called()
            && !matches!(name, "pi" | "inf" | "ascii_lowercase" | "ascii_uppercase")
        {
            return None;
        }
        let has_it = |module: &&NativeModule| module.members().any(|(member, _)| member == name);
        let modules = case.vm.registry().modules().filter(has_it).map(|module| module.name);
        let modules = modules.filter(|it| !case.vm.is_withheld(it) && !it.starts_with('_'));
        // `add` and `index` are much likelier the pupil's own than those of `operator`.
        let module =
            modules.filter(|&it| it != "operator").min_by_key(|it| holder(case, it).is_none())?;
        Some(match holder(case, module) {
            Some(alias) => {
                format!("« {name} » appartient au module {module} : écrivez « {alias}.{name} ».")
            }
            None => format!(
                "« {name} » appartient au module {module} : \
                 écrivez d'abord « from {module} import {name} »."
            ),
        })
    },
};

/// The path that was imported, and the part of it that was not found.
fn missing_module<'a>(case: &Case<'a>) -> Option<(&'a str, &'a str)> {
    match (case.fault(), case.complaint()?) {
        (Some(Fault::Import(path)), Complaint::NoModule(missing)) => Some((path, missing)),
        _ => None,
    }
}

/// `import outils.py` looks for a module `py` in a package.
pub const FILE_FOR_MODULE: Rule = Rule {
    catches: ("from outils.py import f", "« from outils import … »"),
    passes: "import outils",
    advise: |case| {
        let stem = missing_module(case)?.0.strip_suffix(".py")?;
        let mended = match case.statement()? {
            StmtKind::ImportFrom { .. } => format!("from {stem} import …"),
            _ => format!("import {stem}"),
        };
        Some(format!("le nom d'un module s'écrit sans « .py » : « {mended} »."))
    },
};

/// Java imports classes, and Python modules.
pub const MEMBER_FOR_MODULE: Rule = Rule {
    catches: ("import math.sqrt", "« from math import sqrt »"),
    passes: "import math.racine",
    advise: |case| {
        let (path, _) = missing_module(case)?;
        let Some((parent, last)) = path.rsplit_once('.') else {
            let is_class = case.builtin(path).is_some() && path.starts_with(char::is_uppercase);
            return is_class.then(|| {
                format!(
                    "aucun fichier {path}.py n'est à côté du programme. \
                     La classe {path} de pupitre s'emploie sans import."
                )
            });
        };
        if parent.split('.').next() == Some("java") {
            return Some(match last {
                "Random" => Tongue::Java.say("import random"),
                _ => "c'est du Java ; en Python, retirez cette ligne.".into(),
            });
        }
        let mut members = case.vm.registry().module(parent)?.members();
        members.any(|(member, _)| member == last).then(|| {
            format!("{last} n'est pas un module : écrivez « from {parent} import {last} ».")
        })
    },
};

/// Either a slip, or one of the many modules that pupitre lacks.
pub const NO_MODULE: Rule = Rule {
    catches: ("import maths", "« math » ?"),
    passes: "from math import racine",
    advise: |case| {
        let (_, missing) = missing_module(case)?;
        let mut modules: Vec<_> = case.vm.registry().modules().map(|module| module.name).collect();
        modules.retain(|it| !case.vm.is_withheld(it) && !it.starts_with('_') && !it.contains('.'));
        modules.retain(|it| !matches!(*it, "ntpath" | "posixpath"));
        modules.sort_unstable();
        Some(match closest(missing, modules.iter().copied()).filter(|_| missing != "cmath") {
            Some(meant) => suggest(meant),
            None => format!(
                "pupitre n'a pas le module {missing}, \
                 et aucun fichier {}.py n'est à côté du programme. Ses modules : {}.",
                missing.replace('.', "/"),
                modules.join(", ")
            ),
        })
    },
};

fn missing_member<'a>(case: &Case<'a>) -> Option<(ModuleId, &'a str)> {
    let (object, name) = case.missing_attribute()?;
    if let Value::Module(module) = object.value { Some((module, name)) } else { None }
}

/// Either a slip, or a file `random.py` of the user's, which comes before the real module.
pub const NO_MEMBER: Rule = Rule {
    catches: ("import math\nmath.sqr(2)", "« sqrt » ?"),
    passes: "import math\nmath.racine(2)",
    advise: |case| {
        let (vm, (module, name)) = (case.vm, missing_member(case)?);
        let (module_name, native) = (vm.module_name(module), vm.native_module(module));
        let standard = vm.registry().module(module_name).filter(|_| native.is_none());
        if let Some(hidden) = standard.and_then(|standard| hiding(standard, name)) {
            return Some(hidden);
        }
        if (&**module_name, name) == ("math", "ln") {
            return Some("le logarithme népérien s'écrit « math.log ».".into());
        }
        let declared = native.into_iter().flat_map(NativeModule::members).map(|(name, _)| name);
        let members = vm.globals(module).map(|(name, _)| &**name).chain(declared);
        closest(name, members.filter(|member| !member.starts_with("__"))).map(suggest)
    },
};
