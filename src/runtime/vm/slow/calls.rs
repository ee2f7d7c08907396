//! The ops that call, and those that fill the inline caches of attributes and methods.

use smallvec::SmallVec;

use crate::compile::{CallStyle, ConstId, Constant, Literal, Reg, SiteId};
use crate::runtime::vm::call::takes_receiver;
use crate::runtime::{Call, Descriptor, Error, Keyword, ModuleId, Name, Result, Value, Vm};

impl Vm {
    /// Calls `callee` on the `count` registers after it, of which the last ones may have `names`.
    #[inline]
    pub(super) fn call_registers(
        &mut self,
        dst: Reg,
        callee: Reg,
        count: u16,
        names: Option<ConstId>,
    ) -> Result<()> {
        let args = self.copy_registers(callee.after(1), count);
        let Some(Constant::Tuple(names)) =
            names.map(|names| &self.linked().code.constants[names.0 as usize])
        else {
            return self.call_into(dst, self.register(callee), Call::new(&args));
        };
        let (positional, named) = args.split_at(args.len() - names.len());
        let keyword = |(name, &value): (&Constant, _)| match name {
            Constant::Literal(Literal::Str(name)) => Some((Name::clone(name), value)),
            _ => None,
        };
        let keywords: &SmallVec<[Keyword; 4]> =
            &names.iter().zip(named).filter_map(keyword).collect();
        self.call_into(dst, self.register(callee), Call { positional, keywords, ..Call::default() })
    }

    pub(super) fn call_spread(&mut self, dst: Reg, callee: Reg, style: CallStyle) -> Result<()> {
        let [callee, positional, keywords] = self.three_registers(callee);
        let positional = &self.collect(positional)?;
        let keywords = &match keywords {
            Value::Dict(keywords) => self.keywords(self[keywords].iter())?,
            _ => Vec::new(),
        };
        self.call_into(dst, callee, Call { positional, keywords, style })
    }

    /// Keyword arguments, from the items of a dict.
    pub fn keywords(&self, pairs: impl Iterator<Item = (Value, Value)>) -> Result<Vec<Keyword>> {
        let name =
            |key| self.as_str(key).ok_or_else(|| Error::type_error("keywords must be strings"));
        pairs.map(|(key, value)| Ok((name(key)?.into(), value))).collect()
    }

    pub(super) fn get_item_into(&mut self, dst: Reg, object: Value, index: Value) -> Result<()> {
        match self.python_method(object, "__getitem__") {
            Some(method) => self.call_into(dst, method, Call::new(&[object, index])),
            None => self.get_item(object, index).map(|item| self.set_register(dst, item)),
        }
    }

    pub(super) fn get_attr_at(&mut self, dst: Reg, object: Value, site: SiteId) -> Result<()> {
        let name = self.site_name(site);
        if let Some(found @ Value::Object(_)) = self.lookup(self.class_of(object), &name)
            && let Some(&Descriptor::Property { get: get @ Value::Function(_), .. }) =
                self.state(found)
            && self.lookup_override(self.class_of(object), "__getattr__").is_none()
        {
            return self.call_into(dst, get, Call::new(&[object]));
        }
        let value = self.get_attr(object, &name)?;
        match object {
            Value::Module(module) => self.cache_module_slot(module, &name),
            _ => self.cache_field(object, &name),
        }
        self.set_register(dst, value);
        Ok(())
    }

    pub(super) fn set_attr_at(&mut self, object: Value, site: SiteId, value: Value) -> Result<()> {
        let name = self.site_name(site);
        self.set_attr(object, &name, value)?;
        if self.lookup_override(self.class_of(object), "__setattr__").is_none() {
            self.cache_field(object, &name);
        }
        Ok(())
    }

    /// The method and its receiver, or any other attribute and an unbound value.
    pub(super) fn load_method_at(&mut self, object: Value, site: SiteId) -> Result<[Value; 2]> {
        let (name, class) = (self.site_name(site), self.class_of(object));
        if self.has_only_class_attributes(object)
            && !self[class].layout.contains(&name)
            && let Some(method) = self.lookup(class, &name).filter(|&found| takes_receiver(found))
        {
            self.instruction().cache.remember_method(class, method);
            return Ok([method, object]);
        }
        let attribute = self.get_attr(object, &name)?;
        if let Value::Module(module) = object {
            self.cache_module_slot(module, &name);
        }
        Ok([attribute, Value::Unbound])
    }

    fn cache_field(&self, object: Value, name: &str) {
        let Value::Instance(instance) = object else { return };
        let class = self[instance].class;
        if let Some(slot) = self[class].layout.get_index_of(name)
            && !self.lookup(class, name).is_some_and(|found| self.is_data_descriptor(found))
        {
            self.instruction().cache.remember_slot(class, slot);
        }
    }

    fn cache_module_slot(&mut self, module: ModuleId, name: &str) {
        let slot = self.slot(module, name);
        self.instruction().cache.remember_slot(module, slot.0 as usize);
    }
}
