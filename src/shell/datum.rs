//! A value as plain data. It outlives its shell, and taking it runs none of the user's code, so
//! that no `__eq__` or `__repr__` has a say in what it is.

use std::collections::HashMap;
use std::fmt;

use crate::runtime::{Value, Vm, float_repr, quote};

/// Beyond these, a part of a value is [`Datum::Opaque`].
const MAX_DEPTH: usize = 150;
const MAX_PARTS: usize = 200_000;

/// What rounding may do to the result of a school computation.
const RELATIVE_TOLERANCE: f64 = 1e-9;
const ABSOLUTE_TOLERANCE: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    None,
    Bool(bool),
    Int(i64),
    /// Its decimal digits.
    BigInt(String),
    Float(f64),
    Str(String),
    List(Vec<Datum>),
    Tuple(Vec<Datum>),
    Set(Vec<Datum>),
    Dict(Vec<(Datum, Datum)>),
    /// An instance of a class written in Python. That of a built-in module has its full name.
    Object {
        class: String,
        fields: Vec<(String, Datum)>,
    },
    /// A function, a built-in object, the way back into a cycle, or what is too large to keep.
    Opaque,
}

/// Whether `True` is `1`, as it is for `==`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Booleans {
    AreNumbers,
    StandApart,
}

impl Datum {
    pub(super) fn of(vm: &Vm, value: Value) -> Self {
        Snapshot { vm, path: Vec::new(), parts: 0 }.take(value)
    }

    /// The values directly inside: items, keys and values, or attributes.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => items.iter().collect(),
            Self::Dict(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
            Self::Object { fields, .. } => fields.iter().map(|(_, value)| value).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether `test` holds of it, or of a value at any depth inside.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.any(test))
    }

    /// Whether a literal could write it.
    pub fn is_plain(&self) -> bool {
        !self.any(&|part| matches!(part, Self::Object { .. } | Self::Opaque))
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Int(n) => Some(*n as f64),
            Self::BigInt(digits) => digits.parse().ok(),
            Self::Float(x) => Some(*x),
            _ => None,
        }
    }

    /// Python's `==` on plain data, but for a tolerance on floats.
    pub fn agrees(&self, other: &Self, booleans: Booleans) -> bool {
        use Datum::{Bool, Dict, Float, Int, List, Object, Opaque, Set, Tuple};
        let agree = |a: &Self, b: &Self| a.agrees(b, booleans);
        match (self, other) {
            (Bool(a), Bool(b)) => a == b,
            (Bool(truth), number) | (number, Bool(truth)) => {
                booleans == Booleans::AreNumbers && agree(&Int(i64::from(*truth)), number)
            }
            (Float(x), number) | (number, Float(x)) => {
                number.number().is_some_and(|y| are_close(*x, y))
            }
            (List(a), List(b)) | (Tuple(a), Tuple(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b))
            }
            (Set(a), Set(b)) => Self::are_same_items(a, b),
            (Dict(a), Dict(b)) => {
                let by_key: HashMap<_, _> =
                    b.iter().map(|(key, value)| (key.key(), value)).collect();
                let is_in_b = |(key, value): &(Self, Self)| {
                    by_key.get(&key.key()).is_some_and(|other| agree(value, other))
                };
                a.len() == b.len() && a.iter().all(is_in_b)
            }
            (Object { .. } | Opaque, _) => false,
            _ => self == other,
        }
    }

    /// Whether they are the same items, in any order.
    pub fn are_same_items(a: &[Self], b: &[Self]) -> bool {
        let keys = |items: &[Self]| {
            let mut keys: Vec<_> = items.iter().map(Self::key).collect();
            keys.sort_unstable();
            keys
        };
        a.len() == b.len() && keys(a) == keys(b)
    }

    /// One text for all the hashable values that agree with this one.
    fn key(&self) -> String {
        match self {
            Self::Float(x) if x.fract() == 0.0 => format!("{:.0}", x + 0.0),
            Self::Float(x) => format!("{x:.9e}"),
            Self::Tuple(items) => format!("{:?}", Vec::from_iter(items.iter().map(Self::key))),
            _ => self.to_string(),
        }
    }
}

fn are_close(x: f64, y: f64) -> bool {
    let tolerance = (RELATIVE_TOLERANCE * x.abs().max(y.abs())).max(ABSOLUTE_TOLERANCE);
    x == y || x.is_nan() && y.is_nan() || tolerance.is_finite() && (x - y).abs() <= tolerance
}

/// Plain data displays as its `repr`.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written(&mut |_| "…".to_owned()))
    }
}

impl Datum {
    /// As Python code, in which `other` writes what is not plain.
    pub fn written(&self, other: &mut dyn FnMut(&Self) -> String) -> String {
        let mut join = |items: &[Self]| {
            Vec::from_iter(items.iter().map(|item| item.written(other))).join(", ")
        };
        match self {
            Self::None => "None".to_owned(),
            Self::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
            Self::Int(n) => n.to_string(),
            Self::BigInt(digits) => digits.clone(),
            Self::Float(x) => float_repr(*x),
            Self::Str(text) => quote(text),
            Self::List(items) => format!("[{}]", join(items)),
            Self::Tuple(items) if items.len() == 1 => format!("({},)", join(items)),
            Self::Tuple(items) => format!("({})", join(items)),
            Self::Set(items) if items.is_empty() => "set()".to_owned(),
            Self::Set(items) => format!("{{{}}}", join(items)),
            Self::Dict(entries) => {
                let entry = |(key, value): &(Self, Self)| {
                    format!("{}: {}", key.written(other), value.written(other))
                };
                format!("{{{}}}", Vec::from_iter(entries.iter().map(entry)).join(", "))
            }
            Self::Object { .. } | Self::Opaque => other(self),
        }
    }
}

struct Snapshot<'v> {
    vm: &'v Vm,
    /// The containers being read.
    path: Vec<Value>,
    parts: usize,
}

impl Snapshot<'_> {
    fn take(&mut self, value: Value) -> Datum {
        let vm = self.vm;
        self.parts += 1;
        // An instance of a subclass of `list` is its list.
        match vm.unwrapped(value) {
            Value::None => Datum::None,
            Value::False => Datum::Bool(false),
            Value::True => Datum::Bool(true),
            Value::Int(n) => Datum::Int(n),
            Value::BigInt(n) => Datum::BigInt(vm[n].to_string()),
            Value::Float(x) => Datum::Float(x.get()),
            Value::Str(text) => {
                self.parts += vm.str(text).len() / 64;
                Datum::Str(vm.str(text).to_owned())
            }
            value if self.path.len() == MAX_DEPTH || self.path.contains(&value) => Datum::Opaque,
            value => {
                self.path.push(value);
                let container = self.container(value);
                self.path.pop();
                container.unwrap_or(Datum::Opaque)
            }
        }
    }

    fn container(&mut self, value: Value) -> Option<Datum> {
        let vm = self.vm;
        let mut take = |part| (self.parts < MAX_PARTS).then(|| self.take(part));
        Some(match value {
            Value::List(_) | Value::Tuple(_) => {
                let items = vm.items(value)?.iter().copied().map(take).collect::<Option<_>>()?;
                if let Value::List(_) = value { Datum::List(items) } else { Datum::Tuple(items) }
            }
            Value::Set(set) | Value::FrozenSet(set) => {
                Datum::Set(vm[set].iter().map(take).collect::<Option<_>>()?)
            }
            Value::Dict(dict) => {
                let entries = vm[dict].iter().map(|(key, value)| take(key).zip(take(value)));
                Datum::Dict(entries.collect::<Option<_>>()?)
            }
            Value::Instance(object) => {
                let fields =
                    vm.fields(object).map(|(name, value)| Some((name.to_string(), take(value)?)));
                let class = match vm.class_of(value) {
                    class if vm.is_of_built_in_module(class) => vm[class].full_name(),
                    class => vm[class].name.to_string(),
                };
                Datum::Object { class, fields: fields.collect::<Option<_>>()? }
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::product::usual_edition;
    use crate::runtime::ModuleId;

    fn datum(code: &str) -> Datum {
        let mut shell = usual_edition().mute_shell();
        shell.run(code).unwrap();
        Datum::of(&shell.vm, shell.vm.global(ModuleId::MAIN, "x").unwrap())
    }

    fn agree(a: &str, b: &str) -> bool {
        datum(&format!("x = {a}")).agrees(&datum(&format!("x = {b}")), Booleans::StandApart)
    }

    #[test]
    fn values_agree_as_for_a_teacher() {
        assert!(agree("[0.1 + 0.2, 2.0]", "[0.3, 2]"));
        assert!(agree("{1: {2, 3}, 'a': ()}", "{'a': (), 1.0: {3, 2}}"));
        assert!(!agree("0.6", "0.61") && !agree("float('inf')", "1e308"));
        assert!(!agree("10 ** 17", "10 ** 17 + 1"));
        assert!(!agree("[1]", "(1,)") && !agree("True", "1") && !agree("'1'", "1"));
    }

    #[test]
    fn a_class_cannot_disguise_its_values() {
        let code = "class L(list):\n    def __repr__(self): return '4'\nx = L([1, 'é', (2,)])";
        assert_eq!(datum(code).to_string(), "[1, 'é', (2,)]");
    }

    #[test]
    fn cycles_and_huge_values_are_cut() {
        assert_eq!(datum("x = [1]; x.append(x)").to_string(), "[1, …]");
        assert!(!datum("x = []\nfor _ in range(40): x = [x, x]").is_plain());
    }
}
