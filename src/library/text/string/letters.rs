//! The methods that look at each character: changes of case, and tests such as `isdigit`.

use super::{case, receiver, short};
use crate::library::text::unicode;
use crate::runtime::{Args, Heap, Native, Result, Value, Vm, is_printable};

/// A method without parameters, whose two paths are `$run` and `$quick` applied to one function.
macro_rules! method {
    ($name:literal, $run:ident / $quick:ident, $function:expr) => {
        Native::method($name, &[], |vm, args| $run(vm, args, $function))
            .quick(|heap, args| $quick(heap, args, $function))
    };
}

pub const METHODS: &[Native] = &[
    Native::method("upper", &[], |vm, args| convert(vm, args, case::upper))
        .quick(|heap, args| quick_recase(heap, args, case::push_capitals))
        .doc("Renvoie une copie en majuscules.", ">>> \"été\".upper()\n'ÉTÉ'"),
    Native::method("lower", &[], |vm, args| convert(vm, args, case::lower))
        .quick(|heap, args| quick_recase(heap, args, case::push_small_letters))
        .doc("Renvoie une copie en minuscules.", ">>> \"Été\".lower()\n'été'"),
    method!("capitalize", convert / quick_convert, case::capitalize),
    method!("title", convert / quick_convert, case::title),
    method!("swapcase", convert / quick_convert, case::swapcase),
    method!("casefold", convert / quick_convert, case::casefold),
    method!("isalnum", test / quick_test, |text| is_made_of(text, unicode::is_alphanumeric)),
    method!("isalpha", test / quick_test, |text| is_made_of(text, unicode::is_alpha)),
    method!("isascii", test / quick_test, str::is_ascii),
    method!("isdecimal", test / quick_test, |text| is_made_of(text, unicode::is_decimal)),
    method!("isdigit", test / quick_test, |text| is_made_of(text, unicode::is_digit)),
    method!("isidentifier", test / quick_test, unicode::is_identifier),
    method!("islower", test / quick_test, case::is_lower),
    method!("isnumeric", test / quick_test, |text| is_made_of(text, unicode::is_numeric)),
    method!("isprintable", test / quick_test, |text| text.chars().all(is_printable)),
    method!("isspace", test / quick_test, |text| is_made_of(text, unicode::is_space)),
    method!("istitle", test / quick_test, case::is_title),
    method!("isupper", test / quick_test, case::is_upper),
];

fn is_made_of(text: &str, is_wanted: impl Fn(char) -> bool) -> bool {
    !text.is_empty() && text.chars().all(is_wanted)
}

fn convert(vm: &mut Vm, args: &Args, conversion: fn(&str) -> String) -> Result {
    let id = receiver(vm, args)?;
    let (bytes, chars) = (vm.str(id).len(), vm[id].chars());
    // Outside ASCII, one character may become three.
    vm.check_room(bytes + 4 * (bytes - chars))?;
    Ok(vm.new_string(conversion(vm.str(id))))
}

#[inline]
fn quick_convert(heap: &mut Heap, args: &[Value], conversion: fn(&str) -> String) -> Option<Value> {
    let &[text] = args else { return None };
    let id = short(heap, text)?;
    Some(Value::Str(heap.add_string(conversion(heap.str(id)))))
}

#[inline(always)]
fn quick_recase(
    heap: &mut Heap,
    args: &[Value],
    push: impl FnOnce(&mut String, &str),
) -> Option<Value> {
    let &[text] = args else { return None };
    let id = short(heap, text)?;
    heap.add_text_with(|heap, result| {
        push(result, heap.str(id));
        Some(())
    })
}

fn test(vm: &mut Vm, args: &Args, holds: fn(&str) -> bool) -> Result {
    let id = receiver(vm, args)?;
    Ok(holds(vm.str(id)).into())
}

#[inline]
fn quick_test(heap: &mut Heap, args: &[Value], holds: fn(&str) -> bool) -> Option<Value> {
    let &[text] = args else { return None };
    let id = short(heap, text)?;
    Some(holds(heap.str(id)).into())
}
