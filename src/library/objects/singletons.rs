//! The classes of `None`, `...` and `NotImplemented`.

use crate::library::special;
use crate::runtime::{ClassId, Native, NativeClass, Value};

macro_rules! singleton {
    ($name:literal, $class:ident, $value:ident) => {
        NativeClass {
            constructor: Some(Native::function($name, &[], |_, _| Ok(Value::$value))),
            ..NativeClass::core($name, ClassId::$class)
        }
    };
}

pub static NONE: NativeClass =
    NativeClass { methods: &[special::methods!(NONE)], ..singleton!("NoneType", NONE, None) };
pub static ELLIPSIS: NativeClass = singleton!("ellipsis", ELLIPSIS, Ellipsis);
pub static NOT_IMPLEMENTED: NativeClass =
    singleton!("NotImplementedType", NOT_IMPLEMENTED, NotImplemented);
