//! From values to Rust types: truth, length, numbers, and the checks that natives begin with.

use std::borrow::Cow;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::has_own_protocols;
use crate::runtime::{
    ByteArray, Call, Caller, Complaint, Dict, DictView, Error, Heap, Id, List, ModuleId, Result,
    Sequel, Set, State, Str, Value, Vm, clamped_size,
};

/// A native that asks for a text may read it all, or not at all: it pays for one byte in so many.
const GLANCE: usize = 32;

/// A number of any built-in type. A `bool` is an `Int`.
#[derive(Clone, Copy)]
pub enum Number<'a> {
    Int(i64),
    Big(&'a BigInt),
    Float(f64),
}

impl Number<'_> {
    pub fn to_float(self) -> Result<f64> {
        match self {
            Self::Int(n) => Ok(n as f64),
            Self::Float(x) => Ok(x),
            Self::Big(n) => {
                let too_large = || Error::overflow("int too large to convert to float");
                n.to_f64().filter(|x| x.is_finite()).ok_or_else(too_large)
            }
        }
    }
}

impl Heap {
    #[inline(always)]
    pub fn plain_truth(&self, value: Value) -> Option<bool> {
        match value {
            Value::True => Some(true),
            Value::False => Some(false),
            _ => self.plain_truth_of_any(value),
        }
    }

    #[inline]
    fn plain_truth_of_any(&self, value: Value) -> Option<bool> {
        Some(match value {
            Value::Unbound | Value::None | Value::False => false,
            Value::Int(n) => n != 0,
            Value::Float(x) => x.get() != 0.0,
            Value::Instance(id) => self[self[id].class].plain_truth.then_some(true)?,
            Value::Object(id) => self[id].state.length()? != 0,
            Value::Range(id) => self[id].count() != 0,
            _ => self.plain_len(value) != Some(0),
        })
    }

    #[inline(always)]
    pub fn plain_len(&self, value: Value) -> Option<usize> {
        Some(match value {
            Value::List(id) => self[id].len(),
            Value::Str(id) => self[id].chars(),
            Value::Tuple(id) => self[id].len(),
            Value::Dict(id) => self[id].len(),
            Value::Set(id) | Value::FrozenSet(id) => self[id].len(),
            Value::Bytes(id) => self[id].0.len(),
            Value::Range(id) => isize::try_from(self[id].count()).ok()?.unsigned_abs(),
            Value::Object(id) => self[id].state.length()?,
            _ => return None,
        })
    }

    /// The text of a `str`, or of an instance of a subclass.
    #[inline]
    pub fn as_str(&self, value: Value) -> Option<&str> {
        match self.unwrapped(value) {
            Value::Str(id) => Some(self.str(id)).inspect(|text| self.spend(text.len() / GLANCE)),
            _ => None,
        }
    }

    /// What a `bytes` or a `bytearray` holds.
    pub fn bytes_of(&self, value: Value) -> Option<&[u8]> {
        match self.unwrapped(value) {
            Value::Bytes(id) => Some(&self[id].0),
            _ => self.state::<ByteArray>(value).map(|array| &*array.0),
        }
    }

    pub fn expect_bytes(&self, value: Value) -> Result<&[u8]> {
        self.bytes_of(value).ok_or_else(|| {
            let error = Error::type_error(format!("a bytes-like object is required, not '{}'", self.type_name(value)));
            match self.as_str(value) {
                Some(_) => error.with_hint("il faut ici des octets : écrivez b\"…\", ou convertissez la chaîne avec .encode()."),
                None => error,
            }
        })
    }

    #[inline]
    pub fn as_number(&self, value: Value) -> Option<Number<'_>> {
        match self.unwrapped(value) {
            Value::Float(x) => Some(Number::Float(x.get())),
            Value::BigInt(id) => Some(Number::Big(&self[id])),
            value => value.small_int().map(Number::Int),
        }
    }

    /// Any integer, for algorithms that need not treat small ones apart.
    pub fn as_big_int(&self, value: Value) -> Option<Cow<'_, BigInt>> {
        match self.as_number(value)? {
            Number::Int(n) => Some(Cow::Owned(n.into())),
            Number::Big(n) => Some(Cow::Borrowed(n)),
            Number::Float(_) => None,
        }
    }

    /// `expected a list, not 'int'`: for a receiver or an argument that has no better message.
    #[cold]
    pub fn wrong_type(&self, expected: &'static str, value: Value) -> Error {
        Complaint::Expected { expected, found: self.class_of(value) }.into()
    }

    /// The state of `value`, or a `TypeError`.
    #[inline]
    pub fn expect_state<T: State>(&self, value: Value) -> Result<&T> {
        self.state(value).ok_or_else(|| self.not_initialised(value))
    }

    #[cold]
    fn not_initialised(&self, value: Value) -> Error {
        let name = self.type_name(value);
        let error = Error::from(Complaint::Receiver(self.class_of(value)));
        match value {
            Value::Instance(id) if self[id].base.is_unbound() => error.with_hint(format!(
                "si {name} hérite d'une classe de pupitre, son __init__ doit appeler super().__init__(…)."
            )),
            _ => error,
        }
    }
}

macro_rules! expectations {
    ($($name:ident($expected:literal) -> $type:ty: $pattern:pat => $id:ident;)*) => {
        /// Each gives what is inside the value, or inside an instance of a subclass, or a `TypeError`.
        impl Heap {$(
            #[inline]
            pub fn $name(&self, value: Value) -> Result<$type> {
                match self.unwrapped(value) {
                    $pattern => Ok($id),
                    _ => Err(self.wrong_type($expected, value)),
                }
            }
        )*}
    };
}

expectations! {
    expect_str("str") -> Id<Str>: Value::Str(id) => id;
    expect_list("list") -> Id<List>: Value::List(id) => id;
    expect_dict("dict") -> Id<Dict>: Value::Dict(id) => id;
    expect_set("set") -> Id<Set>: Value::Set(id) | Value::FrozenSet(id) => id;
    expect_module("module") -> ModuleId: Value::Module(id) => id;
}

impl Vm {
    #[inline]
    pub fn expect_state_mut<T: State>(&mut self, value: Value) -> Result<&mut T> {
        self.expect_state::<T>(value)?;
        self.state_mut(value).ok_or_else(|| Error::type_error("descriptor doesn't apply"))
    }

    #[inline]
    pub fn truth(&mut self, value: Value) -> Result<bool> {
        self.plain_truth(value).map_or_else(|| self.truth_by_methods(value), Ok)
    }

    fn truth_by_methods(&mut self, value: Value) -> Result<bool> {
        match self.call_special(value, "__bool__", &[])? {
            Some(returned) => self.checked_truth(returned),
            None => Ok(match self.try_len(value)? {
                Some(length) => length != 0,
                None => self.plain_truth(self.unwrapped(value)).unwrap_or(true),
            }),
        }
    }

    /// What `__bool__` has returned.
    pub(in crate::runtime) fn checked_truth(&self, returned: Value) -> Result<bool> {
        match returned {
            Value::True | Value::False => Ok(returned == Value::True),
            _ => Err(Error::type_error(format!(
                "__bool__ should return bool, returned {}",
                self.type_name(returned)
            ))),
        }
    }

    pub fn len(&mut self, value: Value) -> Result<usize> {
        self.full_len(value).map(clamped_size)
    }

    /// `len(value)`, which for a range may be more than a `usize` holds.
    pub fn full_len(&mut self, value: Value) -> Result<i64> {
        self.try_len(value)?.ok_or_else(|| match value {
            Value::Range(_) => Error::overflow("Python int too large to convert to C ssize_t"),
            _ => Complaint::NoLength(self.class_of(value)).into(),
        })
    }

    /// `len(value)`, as the last thing that a native does.
    pub fn len_for(&mut self, caller: Caller, value: Value) -> Result {
        let Some(method) = self.python_method(value, "__len__") else {
            return self.full_len(value).map(Value::from);
        };
        let check = Sequel::new(|vm, _, length| vm.checked_length(length).map(Value::from));
        self.call_then(caller, method, Call::new(&[value]), check)
    }

    pub(in crate::runtime) fn checked_length(&mut self, returned: Value) -> Result<i64> {
        let length = self.expect_index(returned)?;
        if self.slice_bound(length)? < 0 {
            return Err(Error::value("__len__() should return >= 0"));
        }
        length
            .small_int()
            .ok_or_else(|| Error::overflow("cannot fit 'int' into an index-sized integer"))
    }

    fn try_len(&mut self, value: Value) -> Result<Option<i64>> {
        if let Some(view) = self.state::<DictView>(value) {
            return Ok(Some(self[view.dict].len() as i64));
        }
        if has_own_protocols(value)
            && let Some(length) = self.call_special(value, "__len__", &[])?
        {
            return self.checked_length(length).map(Some);
        }
        Ok(match self.unwrapped(value) {
            Value::Range(id) => self[id].count().try_into().ok(),
            inner => self.plain_len(inner).map(|length| length as i64),
        })
    }

    /// An `Int` or a `BigInt`, from an integer or through `__index__`; `None` for anything else.
    pub fn try_index(&mut self, value: Value) -> Result<Option<Value>> {
        let as_integer = |value: Value| match value {
            Value::BigInt(_) => Some(value),
            _ => value.small_int().map(Value::Int),
        };
        match as_integer(self.unwrapped(value)) {
            None if has_own_protocols(value) => {
                let Some(result) = self.call_special(value, "__index__", &[])? else {
                    return Ok(None);
                };
                let refusal =
                    || format!("__index__ returned non-int (type {})", self.type_name(result));
                as_integer(self.unwrapped(result))
                    .map(Some)
                    .ok_or_else(|| Error::type_error(refusal()))
            }
            integer => Ok(integer),
        }
    }

    /// As [`try_index`](Self::try_index), with CPython's `TypeError`.
    pub fn expect_index(&mut self, value: Value) -> Result {
        self.try_index(value)?.ok_or_else(|| Complaint::NotAnInteger(self.class_of(value)).into())
    }

    /// An integer argument that must fit a machine word.
    #[inline]
    pub fn expect_int(&mut self, value: Value) -> Result<i64> {
        if let Value::Int(n) = value {
            return Ok(n);
        }
        let too_large = || Error::overflow("Python int too large to convert to C ssize_t");
        self.expect_index(value)?.small_int().ok_or_else(too_large)
    }

    /// A bound of a slice, where a huge integer means "as far as possible".
    pub fn slice_bound(&mut self, value: Value) -> Result<i64> {
        match self.try_index(value)? {
            Some(Value::BigInt(id)) if self[id].is_negative() => Ok(-i64::MAX),
            Some(integer) => Ok(integer.small_int().unwrap_or(i64::MAX).max(-i64::MAX)),
            None => Err(Complaint::SliceBound.into()),
        }
    }

    pub fn expect_byte(&mut self, value: Value) -> Result<u8> {
        let byte = self.expect_index(value)?.small_int().and_then(|byte| u8::try_from(byte).ok());
        byte.ok_or_else(|| Error::value("byte must be in range(0, 256)"))
    }

    /// A real-number argument, as the functions of `math` read it.
    #[inline]
    pub fn expect_float(&mut self, value: Value) -> Result<f64> {
        if let Some(number) = self.as_number(value) {
            return number.to_float();
        }
        let converted = match self.call_special(value, "__float__", &[])? {
            None => self.try_index(value)?,
            converted => converted,
        };
        let unreal = || Complaint::NotReal(self.class_of(value));
        converted.and_then(|number| self.as_number(number)).ok_or_else(unreal)?.to_float()
    }
}
