//! Gives each collected name its binding, and threads captured variables through the functions
//! between their owner and their users.

use super::{Binding, CLASS_CELL, ScopeId, ScopeKind, Scopes, Symbol, Variable, VariableId};
use crate::compile::Name;
use crate::compile::misuse::{Declaration, Misuse};
use crate::source::Diagnostic;

impl Scopes {
    pub(super) fn resolve(mut self) -> Result<Self, Diagnostic> {
        for id in (0..self.scopes.len()).map(ScopeId) {
            if self[id].kind == ScopeKind::Class {
                self.add_variable(id, CLASS_CELL.into());
            }
            let mut symbols = std::mem::take(&mut self.scopes[id.0].symbols);
            for (name, symbol) in &mut symbols {
                symbol.binding = self.bind(id, name, symbol)?;
                if let Binding::Variable(variable) = symbol.binding {
                    self.variables[variable.0].is_deleted |= symbol.is_deleted;
                    self.variables[variable.0].is_volatile |= symbol.is_volatile;
                }
            }
            self.scopes[id.0].symbols = symbols;
        }
        Ok(self)
    }

    fn bind(&mut self, id: ScopeId, name: &Name, symbol: &Symbol) -> Result<Binding, Diagnostic> {
        Ok(match (symbol.declaration, self[id].kind) {
            (Some((Declaration::Global, _)), _) | (_, ScopeKind::Module) => Binding::Global,
            (Some((Declaration::Nonlocal, span)), _) => {
                let unbound = || Misuse::NonlocalUnbound(name.clone()).at(span);
                Binding::Variable(self.capture(id, name).ok_or_else(unbound)?)
            }
            (None, ScopeKind::TypeParameters)
                if !symbol.is_local() && self.is_attribute_around(id, name) =>
            {
                Binding::ClassAttribute
            }
            _ if !symbol.is_local() => {
                self.capture(id, name).map_or(Binding::Global, Binding::Variable)
            }
            (None, ScopeKind::Class) => Binding::ClassAttribute,
            (None, _) => Binding::Variable(self.add_variable(id, name.clone())),
        })
    }

    fn is_attribute_around(&self, id: ScopeId, name: &str) -> bool {
        self[id].parent.is_some_and(|parent| self[parent].binding(name) == Binding::ClassAttribute)
    }

    fn add_variable(&mut self, owner: ScopeId, name: Name) -> VariableId {
        let id = VariableId(self.variables.len());
        let variable = Variable { name, is_captured: false, is_deleted: false, is_volatile: false };
        self.variables.push(variable);
        self.scopes[owner.0].variables.push(id);
        id
    }

    /// Finds the variable `name` around `user`, and lets it reach `user`.
    fn capture(&mut self, user: ScopeId, name: &str) -> Option<VariableId> {
        let (owner, variable) = self.find_outside(user, name)?;
        let mut id = user;
        while id != owner {
            let scope = &mut self.scopes[id.0];
            if !scope.kind.is_inlined() {
                scope.free.insert(variable);
                self.variables[variable.0].is_captured = true;
            }
            id = scope.parent?;
        }
        Some(variable)
    }

    fn find_outside(&self, user: ScopeId, name: &str) -> Option<(ScopeId, VariableId)> {
        for id in std::iter::successors(self[user].parent, |&id| self[id].parent) {
            let scope = &self[id];
            // A class hides its attributes from the scopes inside it.
            if scope.kind == ScopeKind::Class {
                if name == CLASS_CELL {
                    return Some((id, scope.variables[0]));
                }
            } else if let Some(symbol) = scope.symbols.get(name) {
                match symbol.binding {
                    Binding::Variable(variable) if symbol.is_local() => {
                        return Some((id, variable));
                    }
                    Binding::Variable(_) | Binding::ClassAttribute => {}
                    Binding::Global => return None,
                }
            }
        }
        None
    }
}
