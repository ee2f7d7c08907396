//! Reads a dialect from the arguments of a reader or a writer.

use super::csv_error;
use super::dialect::{Dialect, Quoting};
use crate::library::text::arguments::single_char;
use crate::runtime::{Args, Error, Result, Value, Vm};

const OPTIONS: [&str; 8] = [
    "delimiter",
    "doublequote",
    "escapechar",
    "lineterminator",
    "quotechar",
    "quoting",
    "skipinitialspace",
    "strict",
];

/// The dialect is a name, or an object whose attributes are options. Keywords then amend it.
pub fn dialect(vm: &mut Vm, args: &Args) -> Result<Dialect> {
    let keyword =
        |wanted| args.keywords.iter().find(|(name, _)| &**name == wanted).map(|&(_, value)| value);
    if let Some((name, _)) =
        args.keywords.iter().find(|(name, _)| &**name != "dialect" && !OPTIONS.contains(&&**name))
    {
        return Err(Error::type_error(format!(
            "this function got an unexpected keyword argument '{name}'"
        )));
    }
    let base = args.rest.first().copied().or(keyword("dialect"));
    let name = base.and_then(|base| vm.as_str(base));
    let object = base.filter(|_| name.is_none());
    let mut dialect =
        Dialect::named(name.unwrap_or("excel")).ok_or_else(|| csv_error(vm, "unknown dialect"))?;
    for option in OPTIONS {
        let value = match (keyword(option), object) {
            (None, Some(object)) => vm.find_attr(object, option)?,
            (value, _) => value,
        };
        value.map_or(Ok(()), |value| set(vm, &mut dialect, option, value))?;
    }
    if dialect.quote.is_none() && dialect.quoting != Quoting::None {
        return Err(Error::type_error("quotechar must be set if quoting enabled"));
    }
    dialect.conflict().map_or(Ok(dialect), |reason| Err(Error::value(reason)))
}

fn set(vm: &mut Vm, dialect: &mut Dialect, option: &str, value: Value) -> Result<()> {
    let wrong = |expected: &str| Error::type_error(format!("\"{option}\" must be {expected}"));
    let character = |expected| {
        single_char(vm, value).ok_or_else(|| match vm.as_str(value) {
            Some(_) => wrong("a 1-character string"),
            None => wrong(&format!("{expected}, not {}", vm.type_name(value))),
        })
    };
    let optional_character = || (!value.is_none()).then(|| character("string or None")).transpose();
    match option {
        "delimiter" => dialect.delimiter = character("string")?,
        "escapechar" => dialect.escape = optional_character()?,
        "quotechar" => {
            dialect.quote = optional_character()?;
            if dialect.quote.is_none() {
                dialect.quoting = Quoting::None;
            }
        }
        "quoting" => {
            let Value::Int(code) = value else { return Err(wrong("an integer")) };
            let quoting = Quoting::ALL.into_iter().find(|&quoting| quoting as i64 == code);
            dialect.quoting = quoting.ok_or_else(|| Error::type_error("bad \"quoting\" value"))?;
        }
        "lineterminator" => {
            dialect.line_end = vm.as_str(value).ok_or_else(|| wrong("a string"))?.into()
        }
        "doublequote" => dialect.doubles_quotes = vm.truth(value)?,
        "skipinitialspace" => dialect.skips_initial_space = vm.truth(value)?,
        _ => dialect.strict = vm.truth(value)?,
    }
    Ok(())
}
