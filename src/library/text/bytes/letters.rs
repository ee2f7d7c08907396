//! The methods that treat bytes as ASCII text. They are those of `str`, run on a text in which every
//! other byte is a private-use character, which is neither a letter nor a space.

use super::{like, read};
use crate::library::objects::ANY_ARGUMENTS;
use crate::runtime::{Args, Call, Native, Result, Value, Vm};

const PRIVATE_USE: u32 = 0xE000;

/// Each method, with the positions of its arguments that are bytes.
macro_rules! relayed {
    ($($name:literal $($texts:expr)?),* $(,)?) => {
        [$(Native::method($name, ANY_ARGUMENTS, |vm, args| {
            relay(vm, args, $name, |_position| false $(|| $texts.contains(&_position))?)
        })),*]
    };
}

pub const METHODS: [Native; 28] = relayed![
    "capitalize", "lower", "upper", "swapcase", "title", "expandtabs", "zfill", "splitlines",
    "isalnum", "isalpha", "isdigit", "islower", "isspace", "istitle", "isupper",
    "center" [1], "ljust" [1], "rjust" [1], "strip" [0], "lstrip" [0], "rstrip" [0],
    "split" [0], "rsplit" [0], "partition" [0], "rpartition" [0],
    "removeprefix" [0], "removesuffix" [0], "replace" [0, 1],
];

fn relay(vm: &mut Vm, args: &Args, name: &str, is_bytes: fn(usize) -> bool) -> Result {
    // `str` counts more control characters as spaces, and as ends of lines.
    let is_kept = |byte| match byte {
        0x1c..=0x1f | 0x80.. => false,
        0x0b | 0x0c => name != "splitlines",
        _ => true,
    };
    let as_text = |vm: &mut Vm, bytes: Value| {
        if bytes.is_none() {
            return Ok(bytes);
        }
        vm.check_room(vm.expect_bytes(bytes)?.len().saturating_mul(3))?;
        let code = |byte| u32::from(byte) + if is_kept(byte) { 0 } else { PRIVATE_USE };
        let text = read(vm, bytes)?.iter().filter_map(|&byte| char::from_u32(code(byte))).collect();
        Ok(vm.new_string(text))
    };
    let mut convert =
        |is_bytes, arg| -> Result { if is_bytes { as_text(vm, arg) } else { Ok(arg) } };
    let receiver = convert(true, args[0])?;
    let positional = args.rest.iter().enumerate().map(|(at, &arg)| convert(is_bytes(at), arg));
    let positional = &positional.collect::<Result<Vec<_>>>()?;
    let keywords = args
        .keywords
        .iter()
        .map(|(name, arg)| Ok((name.clone(), convert(&**name == "sep", *arg)?)));
    let keywords = &keywords.collect::<Result<Vec<_>>>()?;
    let method = vm.get_attr(receiver, name)?;
    let result = vm.call_with(method, Call { positional, keywords, style: args.style })?;
    as_bytes(vm, args[0], result)
}

/// Turns back a text, or the texts of a list or a tuple.
fn as_bytes(vm: &mut Vm, model: Value, result: Value) -> Result {
    if let Some(text) = vm.as_str(result) {
        let bytes = text.chars().map(|c| u32::from(c) as u8).collect();
        return Ok(like(vm, model, bytes));
    }
    if vm.items(result).is_none() {
        return Ok(result);
    }
    let parts = vm.empty_list();
    vm.for_each(result, |vm, text| as_bytes(vm, model, text).map(|part| vm.push(parts, part)))?;
    Ok(if let Value::Tuple(_) = result {
        vm.new_tuple_from(vm[parts].to_vec())
    } else {
        Value::List(parts)
    })
}
