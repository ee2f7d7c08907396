//! Attributes and methods, besides the fields and methods that an op has in its own cache.

use super::{Core, Flow, Found, Instruction, Owner, Window};
use crate::compile::{Label, Reg, SiteId};
use crate::runtime::vm::frame::Exit;
use crate::runtime::{Bound, ClassId, Descriptor, Id, Object, Value};

impl<'a> Core<'a> {
    #[inline(always)]
    fn found(&self, object: Value, here: &[Instruction], site: SiteId) -> Option<Found> {
        let owner = Owner::of(self.heap, object);
        here[0]
            .cache
            .found(owner)
            .or_else(|| self.code.overflows.get(site.0 as usize)?.found(owner))
    }

    #[inline(always)]
    fn descriptor(&self, object: Id<Object>) -> Option<&Descriptor> {
        self.heap.state(Value::Object(object))
    }

    /// An attribute that is there as it is.
    #[inline(always)]
    fn stored(&self, object: Value, found: Found) -> Option<Value> {
        match (found, object) {
            (Found::Field(slot), Value::Instance(id)) => self.heap[id].slot(slot as usize)?.bound(),
            (Found::Variable(slot), _) => self.globals.get(slot as usize)?.value.bound(),
            (Found::Shared(shared), _) => self.heap.plain_shared(shared, object),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn get_attr(
        &mut self,
        r: Window<'a>,
        here: &[Instruction],
        dst: Reg,
        object: Value,
        site: SiteId,
    ) -> Option<Flow<'a>> {
        let value = match self.found(object, here, site)? {
            Found::Method(function) => {
                Value::Bound(self.heap.add(Bound { function, receiver: object }))
            }
            Found::Descriptor(property) => {
                let &Descriptor::Property { get, .. } = self.descriptor(property)? else {
                    return None;
                };
                return self.call_aside(get, [object], Exit::Store(dst), here);
            }
            found => self.stored(object, found)?,
        };
        r.set(dst, value);
        Some(Flow::Next)
    }

    #[inline(always)]
    pub(super) fn set_attr(
        &mut self,
        here: &[Instruction],
        object: Value,
        site: SiteId,
        value: Value,
    ) -> Option<Flow<'a>> {
        match (self.found(object, here, site)?, object) {
            (Found::Field(slot), Value::Instance(id)) => {
                *self.heap[id].slot_mut(slot as usize)? = value
            }
            (Found::Shared(shared), _) => self.heap.replace_shared_number(shared, value)?,
            (Found::Descriptor(property), _) => {
                let &Descriptor::Property { set, .. } = self.descriptor(property)? else {
                    return None;
                };
                return self.call_aside(set, [object, value], Exit::Discard, here);
            }
            _ => return None,
        }
        Some(Flow::Next)
    }

    /// The method and its receiver, or any other attribute and an unbound value.
    #[inline(always)]
    pub(super) fn method(
        &self,
        here: &[Instruction],
        object: Value,
        site: SiteId,
    ) -> Option<[Value; 2]> {
        Some(match self.found(object, here, site)? {
            Found::Method(method) => [method, object],
            Found::Descriptor(wrapper) => match (*self.descriptor(wrapper)?, object) {
                (Descriptor::StaticMethod(function), _) => [function, Value::Unbound],
                (Descriptor::ClassMethod(function), Value::Class(_)) => [function, object],
                (Descriptor::ClassMethod(function), _) => {
                    [function, Value::Class(self.heap.class_of(object))]
                }
                (Descriptor::Property { .. }, _) => return None,
            },
            found => [self.stored(object, found)?, Value::Unbound],
        })
    }

    #[inline(always)]
    pub(super) fn load_inherited(
        &self,
        r: Window<'a>,
        here: &[Instruction],
        callee: Reg,
        site: SiteId,
        to: Label,
    ) -> Option<Flow<'a>> {
        let (Value::Class(ClassId::SUPER), Value::Class(class), receiver) =
            (r.get(callee), r.get(callee.after(1)), r.get(callee.after(2)))
        else {
            return None;
        };
        let Found::Inherited { passed, method } = self.found(receiver, here, site)? else {
            return None;
        };
        (passed as usize == class.0).then_some(())?;
        r.set_all(callee, &[Value::Function(method.into()), receiver]);
        Some(Flow::Jump(to))
    }
}
