//! What the patterns of `match` are compiled to. Each function gives the parts of its subject, or
//! `None` if the subject has not that shape.

use super::collections::Deque;
use crate::library::objects::is_mapping;
use crate::runtime::{
    Args, ClassId, Dict, Error, Heap, Native, NativeModule, Param, Result, Value, Vm,
};

const SUBJECT: Param = Param::required("subject");

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[
        Native::function(
            "sequence",
            &[SUBJECT, Param::required("count"), Param::required("star")],
            sequence,
        )
        .quick(quick_sequence),
        Native::function(
            "mapping",
            &[SUBJECT, Param::required("keys"), Param::required("rest")],
            mapping,
        ),
        Native::function(
            "object",
            &[SUBJECT, Param::required("class"), Param::required("names")],
            object,
        ),
    ]],
    ..NativeModule::new("_patterns")
};

/// `star` is empty, or holds the position of the starred item and whether it has a name.
fn sequence(vm: &mut Vm, args: &Args) -> Result {
    let (subject, count) = (args[0], vm.expect_int(args[1])?);
    let classes = [ClassId::LIST, ClassId::TUPLE, ClassId::RANGE];
    if !classes.into_iter().any(|class| vm.is_instance(subject, class))
        && vm.state::<Deque>(subject).is_none()
    {
        return Ok(Value::None);
    }
    let surplus = vm.full_len(subject)? - count;
    let (star, is_named) = match vm.items(args[2]) {
        Some(&[Value::Int(star), is_named]) if surplus >= -1 => (star, is_named == Value::True),
        _ if surplus == 0 => (count, false),
        _ => return Ok(Value::None),
    };
    let part = |at: i64| match at.cmp(&star) {
        std::cmp::Ordering::Less => vm.get_item(subject, at.into()),
        std::cmp::Ordering::Greater => vm.get_item(subject, (at + surplus).into()),
        std::cmp::Ordering::Equal if is_named => run(vm, subject, at..=at + surplus),
        std::cmp::Ordering::Equal => Ok(Value::None),
    };
    let parts = (0..count).map(part).collect::<Result<_>>()?;
    Ok(vm.new_tuple_from(parts))
}

/// A list or a tuple stands for its own parts, which are taken out at once.
fn quick_sequence(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[subject, Value::Int(count), star] = args else { return None };
    match subject {
        Value::None | Value::Int(_) | Value::Str(_) => Some(Value::None),
        _ if !heap.items(star)?.is_empty() => None,
        _ => Some(if heap.items(subject)?.len() as i64 == count { subject } else { Value::None }),
    }
}

fn run(vm: &mut Vm, sequence: Value, positions: std::ops::RangeInclusive<i64>) -> Result {
    let (items, mark) = (vm.empty_list(), vm.pin_mark());
    for at in positions {
        let item = vm.get_item(sequence, at.into())?;
        vm.push(items, item);
        vm.release(mark, &[]);
        vm.tick()?;
    }
    Ok(Value::List(items))
}

fn mapping(vm: &mut Vm, args: &Args) -> Result {
    let (subject, keys) = (args[0], vm.collect(args[1])?);
    if !is_mapping(vm, subject) || vm.len(subject)? < keys.len() {
        return Ok(Value::None);
    }
    // `get` creates no entry in a `defaultdict`, and no value is this new dict.
    let (seen, mut parts) = (vm.new_dict(Dict::default()), Vec::new());
    for &key in &keys {
        if vm.dict_get(seen, key)?.is_some() {
            let key = vm.repr(key)?;
            return Err(Error::value(format!("mapping pattern checks duplicate key ({key})")));
        }
        vm.dict_set(seen, key, Value::None)?;
        match vm.call_method(subject, "get", &[key, Value::Dict(seen)])? {
            missing if missing == Value::Dict(seen) => return Ok(Value::None),
            value => parts.push(value),
        }
    }
    if args[2] == Value::True {
        let rest = vm.new_dict(Dict::default());
        vm.dict_merge(rest, subject)?;
        keys.into_iter().try_for_each(|key| vm.dict_remove(rest, key).map(drop))?;
        parts.push(Value::Dict(rest));
    }
    Ok(vm.new_tuple_from(parts))
}

/// `names` starts with a `None` for each attribute that is given by position.
fn object(vm: &mut Vm, args: &Args) -> Result {
    let (subject, Value::Class(class)) = (args[0], args[1]) else {
        return Err(Error::type_error("called match pattern must be a class"));
    };
    if !vm.is_instance(subject, class) {
        return Ok(Value::None);
    }
    let mut names = vm.collect(args[2])?;
    let positional = names.iter().take_while(|name| name.is_none()).count();
    if positional > 0 {
        names.splice(..positional, positional_names(vm, class, positional)?);
    }
    let (mut parts, mut seen) = (Vec::new(), Vec::new());
    for name in names {
        let Some(name) = vm.as_str(name).map(str::to_owned) else {
            parts.push(subject);
            continue;
        };
        if seen.contains(&name) {
            let class = &vm[class].name;
            return Err(Error::type_error(format!(
                "{class}() got multiple sub-patterns for attribute '{name}'"
            )));
        }
        let Some(value) = vm.find_attr(subject, &name)? else { return Ok(Value::None) };
        parts.push(value);
        seen.push(name);
    }
    Ok(vm.new_tuple_from(parts))
}

/// `None` stands for the subject itself, as in `int(n)`.
fn positional_names(vm: &mut Vm, class: ClassId, count: usize) -> Result<Vec<Value>> {
    use ClassId as C;
    const WHOLE: [ClassId; 10] = [
        C::INT,
        C::FLOAT,
        C::STR,
        C::BYTES,
        C::BYTEARRAY,
        C::LIST,
        C::TUPLE,
        C::DICT,
        C::SET,
        C::FROZENSET,
    ];
    let (declared, title) = (vm.find_attr(Value::Class(class), "__match_args__")?, &vm[class].name);
    let names = match declared {
        Some(Value::Tuple(names)) => &*vm[names],
        Some(other) => {
            let given = vm.type_name(other);
            return Err(Error::type_error(format!(
                "{title}.__match_args__ must be a tuple (got {given})"
            )));
        }
        None if WHOLE.into_iter().any(|whole| vm.is_subclass(class, whole)) => &[Value::None],
        None => &[],
    };
    let Some(names) = names.get(..count) else {
        let (most, plural) = (names.len(), if names.len() == 1 { "" } else { "s" });
        return Err(Error::type_error(format!(
            "{title}() accepts {most} positional sub-pattern{plural} ({count} given)"
        ))
        .with_hint(
            "nommez les attributs dans le motif (x=…), ou listez-les dans __match_args__.",
        ));
    };
    match names.iter().find(|&&name| declared.is_some() && vm.as_str(name).is_none()) {
        Some(&odd) => Err(Error::type_error(format!(
            "__match_args__ elements must be strings (got {})",
            vm.type_name(odd)
        ))),
        None => Ok(names.to_vec()),
    }
}
