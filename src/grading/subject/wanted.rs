//! Tells what a subject asks of the copies from what it gives them.

use std::collections::BTreeMap;

use super::entries::Entry;
use crate::grading::statement::{NameSet, Statement};
use crate::grading::tree;
use crate::shell::outline::Role;
use crate::syntax::ast::StmtKind;
use crate::syntax::pieces;

/// What the subject alone cannot tell.
pub struct Context<'a> {
    /// Whether Python itself has this name.
    pub is_python: &'a dyn Fn(&str) -> bool,
    /// The names that an import gives, if it works without any answer.
    pub imported_by: &'a dyn Fn(&str) -> Option<NameSet>,
    /// The model's file and the copies', without their endings.
    pub modules: NameSet,
    /// The functions and classes of the model and of the copies.
    pub defined: NameSet,
    /// The model's variables, and those that many copies have.
    pub assigned: NameSet,
    /// Those of the model alone.
    pub modelled: NameSet,
}

/// Leaves out the imports of the answer itself, which a file of tests often starts with, and gives
/// the others the names that they bind. Returns the modules that cannot be imported.
pub fn resolve_imports(entries: &mut Vec<Entry>, context: &Context) -> BTreeMap<String, String> {
    let mut aliases = NameSet::new();
    let mut lacking = BTreeMap::new();
    entries.retain_mut(|Entry { statement, .. }| {
        if statement.role != Role::Import {
            return true;
        }
        if let Some(names) = (context.imported_by)(&statement.code) {
            statement.binds.extend(names);
            return !statement.binds.is_empty();
        }
        if let Some(StmtKind::Import(modules)) =
            tree::statements(&statement.code).pop().map(|stmt| stmt.kind)
        {
            for module in modules {
                let name = module.rename.as_ref().unwrap_or(&module.name).to_string();
                if context.modules.contains(&*module.name) {
                    aliases.insert(name);
                } else {
                    lacking.insert(name, module.name.to_string());
                }
            }
        }
        false
    });
    for Entry { statement, .. } in entries {
        if !statement.reads.is_disjoint(&aliases) {
            let code = without_prefixes(&statement.code, &aliases);
            if let Ok([plain]) = <[_; 1]>::try_from(Statement::all_of(&code, statement.line)) {
                *statement = plain;
            }
        }
    }
    lacking
}

/// `tp.double(2)` becomes `double(2)`.
fn without_prefixes(code: &str, modules: &NameSet) -> String {
    let mut plain = code.to_owned();
    for name in pieces(code).into_iter().rev().map(|piece| piece.span.range()) {
        if modules.contains(&code[name.clone()]) && code[name.end..].starts_with('.') {
            plain.replace_range(name.start..=name.end, "");
        }
    }
    plain
}

/// Whether it is a piece of the skeleton, which is never run.
pub fn is_draft(Entry { statement, example, .. }: &Entry) -> bool {
    statement.hole.is_some() && (example.is_none() || statement.role == Role::Definition)
        || statement.flaw.is_some() && statement.role == Role::Definition
}

/// What the skeleton leaves to fill in, and what the subject uses without ever defining it.
pub fn undefined(entries: &[Entry], context: &Context) -> NameSet {
    let drafts = entries.iter().filter(|entry| is_draft(entry)).map(|entry| &entry.statement);
    let drafts = drafts.filter(|draft| matches!(draft.role, Role::Definition | Role::Assignment));
    let mut wanted = NameSet::new();
    for draft in drafts {
        let is_owed =
            |name: &&String| draft.defined().is_some() || context.assigned.contains(*name);
        wanted.extend(draft.binds.iter().filter(is_owed).cloned());
    }
    let statements = || entries.iter().filter(|it| !is_draft(it)).map(|entry| &entry.statement);
    for statement in statements() {
        let is_given = |name: &String| {
            let binds = |other: &&Statement| other.binds.contains(name);
            // `moyenne = moyenne(notes)` does not give the function.
            statements().filter(binds).any(|other| match other.role {
                Role::Definition | Role::Import => true,
                _ => !other.calls.contains(name),
            })
        };
        let is_owed = |name: &&String| {
            if (context.is_python)(name) {
                return context.modelled.contains(*name) && statement.calls.contains(*name);
            }
            statement.calls.contains(*name)
                || context.defined.contains(*name)
                || context.assigned.contains(*name)
        };
        wanted.extend(statement.reads.iter().filter(is_owed).filter(|it| !is_given(it)).cloned());
    }
    wanted
}
