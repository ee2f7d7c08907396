//! The classes that the runtime itself needs, with fixed numbers. The library gives them methods.

use super::{Class, ClassId};

macro_rules! core_classes {
    ($($constant:ident $name:literal < $base:ident,)*) => {
        impl ClassId {
            core_classes!(@number 0, $($constant)*);
        }

        const CORE: &[(ClassId, &str, ClassId)] = &[$((ClassId::$constant, $name, ClassId::$base)),*];
    };
    (@number $next:expr, $first:ident $($rest:ident)*) => {
        pub const $first: ClassId = ClassId($next);
        core_classes!(@number Self::$first.0 + 1, $($rest)*);
    };
    (@number $next:expr,) => {};
}

core_classes! {
    OBJECT "object" < OBJECT,
    TYPE "type" < OBJECT,
    NONE "NoneType" < OBJECT,
    ELLIPSIS "ellipsis" < OBJECT,
    NOT_IMPLEMENTED "NotImplementedType" < OBJECT,
    INT "int" < OBJECT,
    BOOL "bool" < INT,
    FLOAT "float" < OBJECT,
    COMPLEX "complex" < OBJECT,
    STR "str" < OBJECT,
    BYTES "bytes" < OBJECT,
    BYTEARRAY "bytearray" < OBJECT,
    RANGE "range" < OBJECT,
    SLICE "slice" < OBJECT,
    LIST "list" < OBJECT,
    TUPLE "tuple" < OBJECT,
    DICT "dict" < OBJECT,
    DICT_KEYS "dict_keys" < OBJECT,
    DICT_VALUES "dict_values" < OBJECT,
    DICT_ITEMS "dict_items" < OBJECT,
    SET "set" < OBJECT,
    FROZENSET "frozenset" < OBJECT,
    FUNCTION "function" < OBJECT,
    BUILTIN_FUNCTION "builtin_function_or_method" < OBJECT,
    METHOD "method" < OBJECT,
    METHOD_DESCRIPTOR "method_descriptor" < BUILTIN_FUNCTION,
    SLOT_WRAPPER "wrapper_descriptor" < BUILTIN_FUNCTION,
    METHOD_WRAPPER "method-wrapper" < BUILTIN_FUNCTION,
    GETSET "getset_descriptor" < OBJECT,
    PROPERTY "property" < OBJECT,
    STATIC_METHOD "staticmethod" < OBJECT,
    CLASS_METHOD "classmethod" < OBJECT,
    SUPER "super" < OBJECT,
    MODULE "module" < OBJECT,
    GENERATOR "generator" < OBJECT,
    ITERATOR "iterator" < OBJECT,
    LIST_ITERATOR "list_iterator" < ITERATOR,
    TUPLE_ITERATOR "tuple_iterator" < ITERATOR,
    ASCII_ITERATOR "str_ascii_iterator" < ITERATOR,
    STR_ITERATOR "str_iterator" < ITERATOR,
    BYTES_ITERATOR "bytes_iterator" < ITERATOR,
    RANGE_ITERATOR "range_iterator" < ITERATOR,
    SET_ITERATOR "set_iterator" < ITERATOR,
    KEY_ITERATOR "dict_keyiterator" < ITERATOR,
    VALUE_ITERATOR "dict_valueiterator" < ITERATOR,
    ITEM_ITERATOR "dict_itemiterator" < ITERATOR,
    BASE_EXCEPTION "BaseException" < OBJECT,
    SYSTEM_EXIT "SystemExit" < BASE_EXCEPTION,
    KEYBOARD_INTERRUPT "KeyboardInterrupt" < BASE_EXCEPTION,
    GENERATOR_EXIT "GeneratorExit" < BASE_EXCEPTION,
    EXCEPTION "Exception" < BASE_EXCEPTION,
    STOP_ITERATION "StopIteration" < EXCEPTION,
    ARITHMETIC_ERROR "ArithmeticError" < EXCEPTION,
    OVERFLOW_ERROR "OverflowError" < ARITHMETIC_ERROR,
    ZERO_DIVISION_ERROR "ZeroDivisionError" < ARITHMETIC_ERROR,
    FLOATING_POINT_ERROR "FloatingPointError" < ARITHMETIC_ERROR,
    ASSERTION_ERROR "AssertionError" < EXCEPTION,
    ATTRIBUTE_ERROR "AttributeError" < EXCEPTION,
    EOF_ERROR "EOFError" < EXCEPTION,
    IMPORT_ERROR "ImportError" < EXCEPTION,
    MODULE_NOT_FOUND_ERROR "ModuleNotFoundError" < IMPORT_ERROR,
    LOOKUP_ERROR "LookupError" < EXCEPTION,
    INDEX_ERROR "IndexError" < LOOKUP_ERROR,
    KEY_ERROR "KeyError" < LOOKUP_ERROR,
    MEMORY_ERROR "MemoryError" < EXCEPTION,
    NAME_ERROR "NameError" < EXCEPTION,
    UNBOUND_LOCAL_ERROR "UnboundLocalError" < NAME_ERROR,
    OS_ERROR "OSError" < EXCEPTION,
    FILE_NOT_FOUND_ERROR "FileNotFoundError" < OS_ERROR,
    FILE_EXISTS_ERROR "FileExistsError" < OS_ERROR,
    PERMISSION_ERROR "PermissionError" < OS_ERROR,
    IS_A_DIRECTORY_ERROR "IsADirectoryError" < OS_ERROR,
    NOT_A_DIRECTORY_ERROR "NotADirectoryError" < OS_ERROR,
    TIMEOUT_ERROR "TimeoutError" < OS_ERROR,
    CONNECTION_ERROR "ConnectionError" < OS_ERROR,
    RUNTIME_ERROR "RuntimeError" < EXCEPTION,
    NOT_IMPLEMENTED_ERROR "NotImplementedError" < RUNTIME_ERROR,
    RECURSION_ERROR "RecursionError" < RUNTIME_ERROR,
    SYNTAX_ERROR "SyntaxError" < EXCEPTION,
    INDENTATION_ERROR "IndentationError" < SYNTAX_ERROR,
    TAB_ERROR "TabError" < INDENTATION_ERROR,
    SYSTEM_ERROR "SystemError" < EXCEPTION,
    TYPE_ERROR "TypeError" < EXCEPTION,
    VALUE_ERROR "ValueError" < EXCEPTION,
    UNICODE_ERROR "UnicodeError" < VALUE_ERROR,
    UNICODE_DECODE_ERROR "UnicodeDecodeError" < UNICODE_ERROR,
    UNICODE_ENCODE_ERROR "UnicodeEncodeError" < UNICODE_ERROR,
    WARNING "Warning" < EXCEPTION,
    USER_WARNING "UserWarning" < WARNING,
    DEPRECATION_WARNING "DeprecationWarning" < WARNING,
    RUNTIME_WARNING "RuntimeWarning" < WARNING,
}

impl ClassId {
    pub fn is_core(self) -> bool {
        self.0 < CORE.len()
    }

    /// The built-in exceptions, with their names.
    pub fn exceptions() -> impl Iterator<Item = (ClassId, &'static str)> {
        CORE[Self::BASE_EXCEPTION.0..].iter().map(|&(id, name, _)| (id, name))
    }
}

pub(super) fn all() -> Vec<Class> {
    let base_of = |&class: &ClassId| (class != ClassId::OBJECT).then_some(CORE[class.0].2);
    let class = |&(id, name, _): &(ClassId, &'static str, ClassId)| Class {
        name: name.into(),
        module: "builtins".into(),
        base: base_of(&id),
        bases: base_of(&id).into_iter().collect(),
        mro: std::iter::successors(Some(id), base_of).collect(),
        is_builtin: true,
        plain_identity: true,
        ..Class::default()
    };
    CORE.iter().map(class).collect()
}
