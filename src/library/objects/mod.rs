//! What all objects share: classes, attributes, descriptors and exceptions.

mod descriptors;
mod exceptions;
mod object;
mod types;

use crate::runtime::{ClassId, Constant, Package, Value};

pub static PACKAGE: Package = Package {
    functions: &[&object::FUNCTIONS, &types::FUNCTIONS],
    classes: &[
        &object::OBJECT,
        &types::TYPE,
        &descriptors::SUPER,
        &descriptors::PROPERTY,
        &descriptors::STATIC_METHOD,
        &descriptors::CLASS_METHOD,
    ],
    unnamed_classes: &[
        &exceptions::BASE_EXCEPTION,
        &exceptions::KEY_ERROR,
        &exceptions::OS_ERROR,
        &exceptions::STOP_ITERATION,
        &exceptions::SYSTEM_EXIT,
    ],
    constants: &[
        Constant::new("Ellipsis", |_| Ok(Value::Ellipsis)),
        Constant::new("NotImplemented", |_| Ok(Value::NotImplemented)),
        Constant::new("IOError", |_| Ok(Value::Class(ClassId::OS_ERROR))),
        Constant::new("EnvironmentError", |_| Ok(Value::Class(ClassId::OS_ERROR))),
        Constant::new("__debug__", |_| Ok(Value::True)),
    ],
    ..Package::EMPTY
};
