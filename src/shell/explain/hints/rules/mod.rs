//! The table of run-time hints. The first rule that answers is shown, so a rule that knows the
//! cause comes before one that only describes the error.

mod arguments;
mod attributes;
mod builtins;
mod calls;
mod classes;
mod commands;
mod foreign;
mod hiding;
mod images;
mod imports;
mod items;
mod library;
mod loops;
mod names;
mod oddities;
mod operators;
mod variables;

pub use self::oddities::call_it;
use super::case::Case;
use crate::syntax;

type Rule = syntax::Rule<fn(&Case) -> Option<String>>;

pub const TABLE: &[Rule] = &[
    // What was typed is not read as its author thinks.
    commands::COMPARISON_IN_COMMAND,
    commands::OPERATOR_IN_COMMAND,
    commands::COMMAND_IN_COMMAND,
    commands::TERMINAL_COMMAND,
    commands::UNQUOTED_FILE,
    commands::UNQUOTED_WORD,
    commands::UNKNOWN_CLASS,
    foreign::LIBRARY_FUNCTION,
    foreign::THIS_AS_CONSTRUCTOR,
    foreign::SUPER_AS_CONSTRUCTOR,
    foreign::OCAML_OPERATOR,
    classes::OVERLOADED_CALL,
    classes::OVERLOADED_BODY,
    classes::CALLED_ON_CLASS,
    classes::DEF_INDENTED_TOO_FAR,
    classes::METHOD_AT_MARGIN,
    hiding::BY_TYPE_DECLARATION,
    library::METHOD_FOR_DATE_CLASS,
    library::MODULE_FOR_NAMESAKE,
    library::TURTLE_NOT_IMPORTED,
    hiding::OF_MODULE,
    hiding::OF_METHOD,
    hiding::OF_BUILTIN,
    hiding::OF_OWN_FUNCTION,
    items::BRACKETS_FOR_CALL,
    // A value that is wrong whatever is done with it.
    oddities::BLANK,
    oddities::NONE_FROM_PROCEDURE,
    oddities::NONE_FROM_MISSING_RETURN,
    oddities::NONE_FROM_SEARCH,
    oddities::NONE,
    oddities::DECIMAL_COMMA,
    oddities::BUILTIN_FOR_VARIABLE,
    oddities::CLASS_FOR_OBJECT,
    oddities::UNCALLED,
    oddities::LIST_FOR_ITEM,
    RAISERS_OWN,
    // Built-in modules.
    library::UNCONVERTED_OPERAND,
    library::QUEUE_AS_CONTAINER,
    library::TIMED_WITHOUT_GLOBALS,
    // Names.
    foreign::WORD,
    names::PARAMETERS_ON_CLASS,
    names::SELF_OUTSIDE_METHOD,
    names::ATTRIBUTE_FOR_PARAMETER,
    names::FORGOTTEN_SELF,
    variables::NOT_AN_ASSIGNMENT,
    variables::DEFINED_LATER,
    variables::SKIPPED_ASSIGNMENT,
    imports::MODULE_NOT_IMPORTED,
    names::METHOD_FOR_FUNCTION,
    imports::MEMBER_NOT_IMPORTED,
    names::OWN_NAME_MISSPELT,
    variables::OF_ANOTHER_FUNCTION,
    names::BUILTIN_MISSPELT,
    names::ATTRIBUTE_OF_AN_OBJECT,
    names::UNKNOWN,
    variables::HIDES_FUNCTION,
    variables::UNDECLARED,
    variables::UNBOUND,
    // Modules.
    imports::FILE_FOR_MODULE,
    imports::MEMBER_FOR_MODULE,
    imports::NO_MODULE,
    foreign::METHOD,
    imports::NO_MEMBER,
    // Attributes.
    attributes::PRIVATE,
    attributes::OF_A_PART,
    attributes::SYNONYM,
    attributes::MISSPELT,
    attributes::KEY_FOR_ATTRIBUTE,
    attributes::OTHER_WAY,
    attributes::OF_THE_ITEMS,
    classes::CONSTRUCTOR_MISNAMED,
    classes::ASKED_OF_CLASS,
    classes::BASE_NOT_INITIALISED,
    classes::LOCAL_FOR_ATTRIBUTE,
    classes::ATTRIBUTE_NOT_YET_SET,
    attributes::MISSING,
    // Calls.
    calls::MISSING_COMMA,
    calls::NOT_CALLABLE,
    classes::NO_CONSTRUCTOR,
    classes::SPECIAL_RESULT,
    arguments::UNKNOWN_KEYWORD,
    arguments::NO_SELF_PARAMETER,
    arguments::SELF_GIVEN_TWICE,
    arguments::GIVEN_TWICE,
    arguments::MISCOUNT,
    images::COORDINATES_APART,
    arguments::BUILTIN_MISCOUNT,
    calls::PROPERTY_READS_ITSELF,
    calls::NO_BASE_CASE,
    calls::DEEP_RECURSION,
    calls::FAILED_ASSERTION,
    // Items and loops.
    loops::ELEMENT_FOR_INDEX,
    items::OUT_OF_RANGE,
    items::KEY_OF_ANOTHER_TYPE,
    items::MISSING_KEY,
    items::INDEX_TYPE,
    items::IMMUTABLE,
    items::NO_ITEMS,
    loops::DOT_AS_COMMA,
    loops::ONE_VALUE_PER_TURN,
    images::PIXEL_OF_ANOTHER_MODE,
    loops::UNPACKING,
    loops::NOT_ITERABLE,
    // Operators and built-in functions.
    operators::DIVISION_BY_ZERO,
    operators::MEMBERSHIP,
    operators::CARET_FOR_POWER,
    operators::ITEM_ADDED_TO_SEQUENCE,
    operators::NUMERAL,
    operators::TEXT_AND_OTHER,
    operators::MISMATCH,
    builtins::NOT_A_NUMERAL,
    builtins::OUT_OF_DOMAIN,
    builtins::UNFIT_ITEMS,
    builtins::NOT_AN_INTEGER,
    builtins::REFUSED_ARGUMENT,
    builtins::MISSING_FILE,
    builtins::BY_COMPLAINT,
];

/// A native that refuses something often knows best what to do instead.
const RAISERS_OWN: Rule = Rule {
    catches: ("Pile().depiler()", "est_vide"),
    passes: "[].pop()",
    advise: |case| case.exception.hint.clone(),
};
