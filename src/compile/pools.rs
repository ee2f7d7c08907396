//! The tables that ops refer to by index: constants, globals and sites.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{ConstId, Constant, GlobalId, Literal, Name, SiteId};

#[derive(Default)]
pub struct Pools {
    pub constants: Vec<Constant>,
    pub globals: Vec<Name>,
    pub sites: Vec<Name>,
    known_constants: FxHashMap<Key, ConstId>,
    known_globals: FxHashMap<Name, GlobalId>,
}

/// The constants that are worth sharing. `0.0` and `-0.0`, or `1` and `True`, stay apart.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Bool(bool),
    Int(i64),
    Float(u64),
    Str(Rc<str>),
}

impl Key {
    fn of(constant: &Constant) -> Option<Self> {
        match constant {
            Constant::Literal(Literal::Bool(value)) => Some(Key::Bool(*value)),
            Constant::Literal(Literal::Int(value)) => Some(Key::Int(*value)),
            Constant::Literal(Literal::Float(value)) => Some(Key::Float(value.to_bits())),
            Constant::Literal(Literal::Str(text)) => Some(Key::Str(text.clone())),
            _ => None,
        }
    }
}

impl Pools {
    pub fn constant(&mut self, constant: Constant) -> ConstId {
        let key = Key::of(&constant);
        let add = || ConstId(push(&mut self.constants, constant));
        match key {
            Some(key) => *self.known_constants.entry(key).or_insert_with(add),
            None => add(),
        }
    }

    pub fn global(&mut self, name: &Name) -> GlobalId {
        let add = || GlobalId(push(&mut self.globals, name.clone()));
        *self.known_globals.entry(name.clone()).or_insert_with(add)
    }

    pub fn site(&mut self, name: Name) -> SiteId {
        SiteId(push(&mut self.sites, name))
    }
}

/// Appends `item` and gives its index, which fits since a source's length does.
pub fn push<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    (table.len() - 1) as u32
}
