//! From JSON text to values, as the attributes of a `JSONDecoder` say.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::library::modules::error_of_module;
use crate::runtime::{Args, ClassId, Dict, Error, Id, List, Result, Str, Value, Vm, clamped_size};

/// `(value, index of its end)`
pub fn scan(vm: &mut Vm, args: &Args) -> Result {
    let (text, start) = (vm.expect_str(args[1])?, vm.expect_int(args[2])?);
    if start < 0 {
        return Err(Error::value("idx cannot be negative"));
    }
    let mut hook =
        |name| vm.get_attr(args[0], name).map(|hook| Some(hook).filter(|it| !it.is_none()));
    let hooks = Hooks {
        object: hook("object_hook")?,
        pairs: hook("object_pairs_hook")?,
        float: hook("parse_float")?.filter(|&hook| hook != Value::Class(ClassId::FLOAT)),
        int: hook("parse_int")?.filter(|&hook| hook != Value::Class(ClassId::INT)),
        constant: hook("parse_constant")?,
    };
    let is_strict = vm.get_attr(args[0], "strict").and_then(|strict| vm.truth(strict))?;
    let (at, keys, kept) =
        (vm.byte_offset(text, clamped_size(start)), FxHashMap::default(), vm.empty_list());
    let mut scanner = Scanner { text, at, hooks, is_strict, keys, kept };
    let value = scanner.value(vm)?;
    Ok(vm.new_tuple(&[value, scanner.index(vm, scanner.at)]))
}

struct Hooks {
    object: Option<Value>,
    pairs: Option<Value>,
    float: Option<Value>,
    int: Option<Value>,
    constant: Option<Value>,
}

struct Scanner {
    text: Id<Str>,
    /// A byte offset.
    at: usize,
    hooks: Hooks,
    /// Whether a string may not hold control characters.
    is_strict: bool,
    /// The same keys come back in each record, and share one string.
    keys: FxHashMap<Box<[u8]>, Value>,
    /// What keeps those strings alive.
    kept: Id<List>,
}

impl Scanner {
    fn rest<'v>(&self, vm: &'v Vm) -> &'v [u8] {
        vm.str(self.text).as_bytes().get(self.at..).unwrap_or_default()
    }

    fn eat(&mut self, vm: &Vm, wanted: &str) -> bool {
        let is_there = self.rest(vm).starts_with(wanted.as_bytes());
        self.at += if is_there { wanted.len() } else { 0 };
        is_there
    }

    fn skip_blanks(&mut self, vm: &Vm) {
        self.at += self.rest(vm).iter().take_while(|byte| b" \t\n\r".contains(byte)).count();
    }

    fn index(&self, vm: &Vm, at: usize) -> Value {
        vm.str(self.text).get(..at).unwrap_or_default().chars().count().into()
    }

    fn part(&self, vm: &mut Vm, bytes: Range<usize>) -> Value {
        vm.build(|heap| Value::Str(heap.add_substring(self.text, bytes)))
    }

    #[cold]
    fn fault(&self, vm: &mut Vm, message: &str, at: usize) -> Error {
        let hint = match &vm.str(self.text).as_bytes()[at..] {
            _ if !message.starts_with("Expecting") => None,
            [b'\'', ..] => Some("en JSON, une chaîne s'écrit entre guillemets doubles."),
            rest if ["True", "False", "None"]
                .iter()
                .any(|word| rest.starts_with(word.as_bytes())) =>
            {
                Some("en JSON, True, False et None s'écrivent true, false et null.")
            }
            [] if at == 0 => Some("le texte est vide. Si c'est un fichier, a-t-il déjà été lu ?"),
            _ => None,
        };
        let details = [vm.new_str(message), Value::Str(self.text), self.index(vm, at)];
        error_of_module(vm, ("json.decoder", "JSONDecodeError"), &details, hint)
    }

    fn value(&mut self, vm: &mut Vm) -> Result {
        vm.tick()?;
        match self.rest(vm).first() {
            Some(b'"') => self.string(vm),
            Some(b'[') => vm.nested(|vm| self.array(vm)),
            Some(b'{') => vm.nested(|vm| self.object(vm)),
            Some(b'0'..=b'9') => self.number(vm),
            _ if self.eat(vm, "null") => Ok(Value::None),
            _ if self.eat(vm, "true") => Ok(Value::True),
            _ if self.eat(vm, "false") => Ok(Value::False),
            _ => match ["NaN", "Infinity", "-Infinity"].into_iter().find(|name| self.eat(vm, name))
            {
                Some(name) => {
                    let name = vm.new_str(name);
                    vm.call(self.hooks.constant.unwrap_or(Value::Class(ClassId::FLOAT)), &[name])
                }
                None => self.number(vm),
            },
        }
    }

    fn number(&mut self, vm: &mut Vm) -> Result {
        let (start, rest) = (self.at, self.rest(vm));
        let digits =
            |from: usize| rest.iter().skip(from).take_while(|it| it.is_ascii_digit()).count();
        let after_digits = |from| Some(from + digits(from)).filter(|&end| end > from);
        let sign = usize::from(rest.first() == Some(&b'-'));
        let whole = if rest.get(sign) == Some(&b'0') { Some(sign + 1) } else { after_digits(sign) };
        let Some(whole) = whole else { return Err(self.fault(vm, "Expecting value", start)) };
        let fraction = rest[whole..].starts_with(b".").then(|| after_digits(whole + 1)).flatten();
        let mantissa = fraction.unwrap_or(whole);
        let length = match rest[mantissa..] {
            [b'e' | b'E', b'+' | b'-', ..] => after_digits(mantissa + 2),
            [b'e' | b'E', ..] => after_digits(mantissa + 1),
            _ => None,
        };
        self.at += length.unwrap_or(mantissa);
        let text = &vm.str(self.text)[start..self.at];
        let (hook, class, plain) = match text.len() == whole {
            true => (self.hooks.int, ClassId::INT, text.parse::<i64>().ok().map(Value::Int)),
            false => (self.hooks.float, ClassId::FLOAT, text.parse::<f64>().ok().map(Value::from)),
        };
        if let (None, Some(number)) = (hook, plain) {
            return Ok(number);
        }
        let text = self.part(vm, start..self.at);
        vm.call(hook.unwrap_or(Value::Class(class)), &[text])
    }

    /// How many bytes stand for themselves from here on, in a string.
    fn plain_length(&self, vm: &Vm) -> usize {
        let is_plain =
            |&&byte: &&u8| byte != b'"' && byte != b'\\' && (byte >= b' ' || !self.is_strict);
        self.rest(vm).iter().take_while(is_plain).count()
    }

    fn string(&mut self, vm: &mut Vm) -> Result {
        let (opening, mut decoded) = (self.at, String::new());
        self.at += 1;
        loop {
            let plain = self.at..self.at + self.plain_length(vm);
            self.at = plain.end;
            vm.check_room(decoded.len() + plain.len())?;
            let is_over = self.eat(vm, "\"");
            if is_over && decoded.is_empty() {
                return Ok(self.part(vm, plain));
            }
            decoded.push_str(&vm.str(self.text)[plain]);
            match *self.rest(vm) {
                _ if is_over => return Ok(vm.new_string(decoded)),
                [] | [b'\\'] => {
                    return Err(self.fault(vm, "Unterminated string starting at", opening));
                }
                [b'\\', b'u', ..] => decoded.push(self.unicode_escape(vm)?),
                [b'\\', letter, ..] => {
                    let rank = b"\"\\/bfnrt".iter().position(|&it| it == letter);
                    let rank = rank.ok_or_else(|| self.fault(vm, "Invalid \\escape", self.at))?;
                    decoded.push(b"\"\\/\x08\x0c\n\r\t"[rank].into());
                    self.at += 2;
                }
                _ => return Err(self.fault(vm, "Invalid control character at", self.at)),
            }
            vm.tick()?;
        }
    }

    fn unicode_escape(&mut self, vm: &mut Vm) -> Result<char> {
        let first = self.code_unit(vm)?;
        let is_paired = (0xD800..0xDC00).contains(&first) && self.rest(vm).starts_with(b"\\u");
        let second = is_paired.then(|| self.code_unit(vm)).transpose()?;
        let decoded =
            char::decode_utf16([first].into_iter().chain(second)).next().and_then(|it| it.ok());
        decoded.ok_or_else(|| Error::unsupported("les demi-caractères, de U+D800 à U+DFFF"))
    }

    /// `\uXXXX`, which cannot end the text.
    fn code_unit(&mut self, vm: &mut Vm) -> Result<u16> {
        let digit = |unit: u16, &byte: &u8| Some(unit << 4 | char::from(byte).to_digit(16)? as u16);
        let unit = self.rest(vm).get(2..7).and_then(|digits| digits[..4].iter().try_fold(0, digit));
        let unit = unit.ok_or_else(|| self.fault(vm, "Invalid \\uXXXX escape", self.at + 1))?;
        self.at += 6;
        Ok(unit)
    }

    fn key(&mut self, vm: &mut Vm) -> Result {
        const MOST_SHARED: usize = 1024;
        let rest = self.rest(vm);
        if !rest.starts_with(b"\"") {
            return Err(self.fault(
                vm,
                "Expecting property name enclosed in double quotes",
                self.at,
            ));
        }
        let spelling =
            &rest[..rest.iter().skip(1).position(|&byte| byte == b'"').map_or(0, |at| at + 2)];
        if let Some(&key) = self.keys.get(spelling) {
            self.at += spelling.len();
            return Ok(key);
        }
        let (start, key) = (self.at, self.string(vm)?);
        if self.keys.len() < MOST_SHARED {
            self.keys.insert(vm.str(self.text).as_bytes()[start..self.at].into(), key);
            vm.push(self.kept, key);
        }
        Ok(key)
    }

    /// Reads with `item` what stands between the commas, up to `end`.
    fn items(
        &mut self,
        vm: &mut Vm,
        (end, what): (&str, &str),
        mut item: impl FnMut(&mut Self, &mut Vm) -> Result<()>,
    ) -> Result<()> {
        let (mark, mut comma) = (vm.pin_mark(), None);
        self.at += 1;
        loop {
            self.skip_blanks(vm);
            if self.eat(vm, end) {
                let message = || format!("Illegal trailing comma before end of {what}");
                return comma.map_or(Ok(()), |comma| Err(self.fault(vm, &message(), comma)));
            }
            item(self, vm)?;
            vm.release(mark, &[]);
            self.skip_blanks(vm);
            comma = Some(self.at);
            if !self.eat(vm, ",") {
                let is_over = self.eat(vm, end).then_some(());
                return is_over.ok_or_else(|| self.fault(vm, "Expecting ',' delimiter", self.at));
            }
        }
    }

    fn array(&mut self, vm: &mut Vm) -> Result {
        let list = vm.empty_list();
        self.items(vm, ("]", "array"), |scanner, vm| {
            scanner.value(vm).map(|item| vm.push(list, item))
        })?;
        Ok(Value::List(list))
    }

    fn object(&mut self, vm: &mut Vm) -> Result {
        let members = match self.hooks.pairs {
            Some(_) => Value::List(vm.empty_list()),
            None => Value::Dict(vm.new_dict(Dict::default())),
        };
        self.items(vm, ("}", "object"), |scanner, vm| {
            let key = scanner.key(vm)?;
            scanner.skip_blanks(vm);
            if !scanner.eat(vm, ":") {
                return Err(scanner.fault(vm, "Expecting ':' delimiter", scanner.at));
            }
            scanner.skip_blanks(vm);
            let value = scanner.value(vm)?;
            if let Value::Dict(dict) = members {
                return vm.dict_set(dict, key, value);
            }
            let pair = vm.new_tuple(&[key, value]);
            vm.expect_list(members).map(|pairs| vm.push(pairs, pair))
        })?;
        self.hooks.pairs.or(self.hooks.object).map_or(Ok(members), |hook| vm.call(hook, &[members]))
    }
}
