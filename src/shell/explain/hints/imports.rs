//! Modules that cannot be found, and names that a module does not have.

use super::{Case, suggest};
use crate::runtime::{ModuleId, NativeModule};
use crate::syntax::closest;

pub fn missing_module(case: &Case, path: &str) -> String {
    if let Some(stem) = path.strip_suffix(".py") {
        return format!("le nom d'un module s'écrit sans « .py » : « import {stem} ».");
    }
    let mut modules: Vec<_> = case.vm.registry().modules().map(|module| module.name).collect();
    modules
        .retain(|name| !case.vm.is_withheld(name) && !name.starts_with('_') && !name.contains('.'));
    modules.sort_unstable();
    let missing = case.message.split('\'').nth(1).unwrap_or(path);
    match closest(missing, modules.iter().copied()).filter(|_| missing != "cmath") {
        Some(meant) => suggest(meant),
        None => format!(
            "pupitre n'a pas le module {missing}, \
             et aucun fichier {}.py n'est à côté du programme. Ses modules : {}.",
            missing.replace('.', "/"),
            modules.join(", ")
        ),
    }
}

pub fn missing_member(case: &Case, module: ModuleId, name: &str) -> Option<String> {
    let vm = case.vm;
    let (module_name, native) = (vm.module_name(module), vm.native_module(module));
    if native.is_none() && vm.registry().module(module_name).is_some() {
        return Some(format!(
            "votre fichier {module_name}.py cache le module {module_name} de Python : renommez-le."
        ));
    }
    let declared = native.into_iter().flat_map(NativeModule::members).map(|(name, _)| name);
    let members = vm.globals(module).map(|(name, _)| &**name).chain(declared);
    closest(name, members.filter(|member| !member.starts_with("__"))).map(suggest)
}
