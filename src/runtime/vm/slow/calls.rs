//! The ops that call.

use smallvec::SmallVec;

use crate::compile::{CallStyle, ConstId, Constant, Literal, Reg};
use crate::runtime::{Call, Error, Keyword, Name, Result, Value, Vm};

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
}
