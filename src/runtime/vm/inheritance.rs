//! Which bases a class may have, and the order in which its ancestors are searched.

use smallvec::SmallVec;

use super::Vm;
use crate::runtime::{ClassId, Error, Result};

impl Vm {
    /// The base that decides what is inside the instances, which can be only one built-in value.
    pub(super) fn leading_base(&self, bases: &[ClassId]) -> Result<ClassId> {
        let mut leading = bases[0];
        for (rank, &base) in bases.iter().enumerate() {
            self.check_extendable(base)?;
            if bases[..rank].contains(&base) {
                return Err(Error::type_error(format!("duplicate base class {}", self[base].name)));
            }
            match (self.content(leading), self.content(base)) {
                (kept, other) if self.is_subclass(kept, other) => {}
                (kept, other) if self.is_subclass(other, kept) => leading = base,
                (kept, other) => return Err(self.conflict(kept, other)),
            }
        }
        Ok(leading)
    }

    fn content(&self, class: ClassId) -> ClassId {
        if self.is_exception_class(class) {
            ClassId::BASE_EXCEPTION
        } else {
            self.builtin_base(class)
        }
    }

    /// Python's own types conflict in CPython too. Those of the handouts would not.
    fn conflict(&self, first: ClassId, second: ClassId) -> Error {
        if first.is_core() && second.is_core() {
            return Error::type_error("multiple bases have instance lay-out conflict");
        }
        Error::unsupported(&format!(
            "de classe qui hérite à la fois de {} et de {}",
            self[first].name, self[second].name
        ))
    }

    fn check_extendable(&self, base: ClassId) -> Result<()> {
        use ClassId as C;
        match base {
            C::TYPE => Err(Error::unsupported("les métaclasses")),
            C::NONE
            | C::ELLIPSIS
            | C::NOT_IMPLEMENTED
            | C::BOOL
            | C::RANGE
            | C::SLICE
            | C::FUNCTION
            | C::METHOD
            | C::GENERATOR => Err(Error::type_error(format!(
                "type '{}' is not an acceptable base type",
                self[base].name
            ))),
            _ => Ok(()),
        }
    }

    /// The C3 order of the ancestors: each comes before its own bases, which keep their order.
    pub(super) fn linearised(&mut self, bases: &[ClassId]) -> Result<SmallVec<[ClassId; 4]>> {
        if let [only] = *bases {
            return Ok(self[only].mro.clone());
        }
        let lines = bases.iter().map(|&base| &*self[base].mro).chain([bases]);
        // Reversed, so that the head of a line is its last item.
        let mut lines: Vec<Vec<_>> =
            lines.map(|line| line.iter().copied().rev().collect()).collect();
        let mut order = SmallVec::new();
        while !lines.is_empty() {
            self.spend(lines.len() * lines.iter().map(Vec::len).sum::<usize>())?;
            let heads = || lines.iter().filter_map(|line| line.last().copied());
            let is_free =
                |head: &ClassId| lines.iter().all(|line| !line[..line.len() - 1].contains(head));
            let next = heads().find(is_free).ok_or_else(|| self.inconsistency(heads()))?;
            order.push(next);
            lines.retain_mut(|line| {
                line.pop_if(|head| *head == next);
                !line.is_empty()
            });
        }
        Ok(order)
    }

    fn inconsistency(&self, heads: impl Iterator<Item = ClassId>) -> Error {
        let heads: indexmap::IndexSet<_, rustc_hash::FxBuildHasher> = heads.collect();
        let names: Vec<_> = heads.iter().map(|&head| &*self[head].name).collect();
        Error::type_error(format!(
            "Cannot create a consistent method resolution order (MRO) for bases {}",
            names.join(", ")
        ))
        .with_hint("parmi les classes mères, écrivez chaque classe avant celles dont elle hérite.")
    }
}
