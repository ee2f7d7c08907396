//! The methods that widen a string: `center`, `ljust`, `rjust`, `zfill` and `expandtabs`.

use super::receiver;
use crate::library::text::arguments::single_char;
use crate::library::text::push_repeated;
use crate::runtime::{Args, Error, Native, Param, Result, Value, Vm, clamped_size};

const JUSTIFY: &[Param] = &[Param::required("width"), Param::optional("fillchar")];

pub const METHODS: &[Native] = &[
    Native::method("ljust", JUSTIFY, |vm, args| justify(vm, args, |_, _| 0)).by_position(),
    Native::method("rjust", JUSTIFY, |vm, args| justify(vm, args, |missing, _| missing))
        .by_position(),
    // The odd character goes left in an odd width, unlike with the `^` of a format.
    Native::method("center", JUSTIFY, |vm, args| {
        justify(vm, args, |missing, width| missing / 2 + (missing & width & 1))
    })
    .by_position(),
    Native::method("zfill", &[Param::required("width")], zfill).by_position(),
    Native::method("expandtabs", &[Param::optional("tabsize")], expand_tabs),
];

fn size(vm: &mut Vm, value: Value) -> Result<usize> {
    vm.expect_int(value).map(clamped_size)
}

fn fill_character(vm: &Vm, fill: Value) -> Result<char> {
    single_char(vm, fill).ok_or_else(|| match vm.as_str(fill) {
        Some(_) => Error::type_error("The fill character must be exactly one character long"),
        None => Error::type_error(format!(
            "The fill character must be a unicode character, not {}",
            vm.type_name(fill)
        )),
    })
}

/// `on_left` says how many of the missing characters go before the text, given the width.
fn justify(vm: &mut Vm, args: &Args, on_left: fn(usize, usize) -> usize) -> Result {
    let (id, width) = (receiver(vm, args)?, size(vm, args[1])?);
    let fill = args.get(2).map_or(Ok(' '), |fill| fill_character(vm, fill))?;
    let missing = width.saturating_sub(vm[id].chars());
    let length = missing.saturating_mul(fill.len_utf8()).saturating_add(vm.str(id).len());
    vm.check_room(length)?;
    let (mut text, before) = (String::with_capacity(length), on_left(missing, width));
    push_repeated(&mut text, fill, before);
    text.push_str(vm.str(id));
    push_repeated(&mut text, fill, missing - before);
    Ok(vm.new_string(text))
}

fn zfill(vm: &mut Vm, args: &Args) -> Result {
    let id = receiver(vm, args)?;
    let missing = size(vm, args[1])?.saturating_sub(vm[id].chars());
    vm.check_room(missing + vm.str(id).len())?;
    let (sign, digits) = vm.str(id).split_at(vm.str(id).starts_with(['+', '-']).into());
    let mut text = String::with_capacity(missing + vm.str(id).len()) + sign;
    push_repeated(&mut text, '0', missing);
    text.push_str(digits);
    Ok(vm.new_string(text))
}

fn expand_tabs(vm: &mut Vm, args: &Args) -> Result {
    let id = receiver(vm, args)?;
    let tab_size = args.get(1).map_or(Ok(8), |tab_size| size(vm, tab_size))?;
    vm.check_room(
        vm.str(id).matches('\t').count().saturating_mul(tab_size).saturating_add(vm.str(id).len()),
    )?;
    let (mut text, mut column) = (String::new(), 0);
    for c in vm.str(id).chars() {
        if c == '\t' {
            let spaces =
                usize::checked_rem(column, tab_size).map_or(0, |past_stop| tab_size - past_stop);
            push_repeated(&mut text, ' ', spaces);
            column += spaces;
        } else {
            text.push(c);
            column = if c == '\n' || c == '\r' { 0 } else { column + 1 };
        }
    }
    Ok(vm.new_string(text))
}
