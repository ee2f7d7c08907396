//! The module `string`.

use super::string::case;
use crate::runtime::{Args, Constant, Native, NativeModule, Param, Result, Value, Vm};

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const DIGITS: &str = "0123456789";
const PUNCTUATION: &str = r##"!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"##;
const WHITESPACE: &str = " \t\n\r\x0b\x0c";

pub static STRING: NativeModule = NativeModule {
    functions: &[&[Native::function(
        "capwords",
        &[Param::required("s"), Param::optional("sep")],
        capwords,
    )]],
    constants: &[
        Constant::new("ascii_letters", |vm| joined(vm, &[LOWERCASE, UPPERCASE])),
        Constant::new("ascii_lowercase", |vm| joined(vm, &[LOWERCASE])),
        Constant::new("ascii_uppercase", |vm| joined(vm, &[UPPERCASE])),
        Constant::new("digits", |vm| joined(vm, &[DIGITS])),
        Constant::new("hexdigits", |vm| joined(vm, &[DIGITS, &LOWERCASE[..6], &UPPERCASE[..6]])),
        Constant::new("octdigits", |vm| joined(vm, &[&DIGITS[..8]])),
        Constant::new("printable", |vm| {
            joined(vm, &[DIGITS, LOWERCASE, UPPERCASE, PUNCTUATION, WHITESPACE])
        }),
        Constant::new("punctuation", |vm| joined(vm, &[PUNCTUATION])),
        Constant::new("whitespace", |vm| joined(vm, &[WHITESPACE])),
    ],
    absent: &["Formatter", "Template"],
    ..NativeModule::new("string")
};

fn joined(vm: &mut Vm, parts: &[&str]) -> Result {
    Ok(vm.new_string(parts.concat()))
}

fn capwords(vm: &mut Vm, args: &Args) -> Result {
    let words = vm.call_method(args[0], "split", args.given(1).as_slice())?;
    let capitalized = vm.empty_list();
    vm.for_each(words, |vm, word| {
        let word = vm.new_string(case::capitalize(vm.str(vm.expect_str(word)?)));
        vm.push(capitalized, word);
        Ok(())
    })?;
    let separator = args.given(1).unwrap_or_else(|| vm.new_char(' '));
    vm.call_method(separator, "join", &[Value::List(capitalized)])
}
