//! `open`: its arguments, and the kind of file that they ask for.

use super::binary::BinaryFile;
use super::mode::{Newline, parse_mode};
use super::text::TextFile;
use super::{File, Kind, METHODS, class, unsaved};
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::text::arguments::{bad_argument, str_argument};
use crate::library::text::codec::Codec;
use crate::runtime::{Args, Error, Native, NativeClass, Param, Property, Result, Value, Vm};

pub const OPEN: Native = Native::function(
    "open",
    &[
        Param::required("file"),
        Param::optional("mode"),
        Param::optional("buffering"),
        Param::optional("encoding"),
        Param::optional("errors"),
        Param::optional("newline"),
    ],
    open,
)
.by_name()
.doc(
    "Ouvre un fichier, pour le lire (mode \"r\"), l'écrire (\"w\") ou le compléter (\"a\") ; \
     avec \"rb\" ou \"wb\", ce sont des octets et non du texte. \
     S'il n'existe pas, dictionnaire.txt est la liste de mots du Mot le Plus Long.",
    ">>> open('dictionnaire.txt').readline()\n'a\\n'",
);

static PROPERTIES: [Property; 4] = [
    super::CLOSED,
    Property::new("name", |vm, file| Ok(vm.expect_state::<File>(file)?.name)),
    Property::new("mode", |vm, file| Ok(vm.expect_state::<File>(file)?.mode)),
    Property::new("encoding", |vm, file| Ok(vm.expect_state::<File>(file)?.encoding)),
];

const fn on_disk(name: &'static str) -> NativeClass {
    static ALL_METHODS: [&[Native]; 3] =
        [METHODS, &ITERATOR_METHODS, &[Native::method("__repr__", &[], repr)]];
    NativeClass { methods: &ALL_METHODS, properties: PROPERTIES.split_at(3).0, ..class(name) }
}

static TEXT: NativeClass = NativeClass { properties: &PROPERTIES, ..on_disk("TextIOWrapper") };
static READER: NativeClass = on_disk("BufferedReader");
static WRITER: NativeClass = on_disk("BufferedWriter");
static UPDATER: NativeClass = on_disk("BufferedRandom");

fn open(vm: &mut Vm, args: &Args) -> Result {
    if args[0].small_int().is_some() {
        return Err(Error::unsupported("l'ouverture d'un fichier par un numéro"));
    }
    let name = file_system_path(vm, args[0])?;
    let path = path_argument(vm, name)?;
    let mode_name = args.get(1).unwrap_or_else(|| vm.new_char('r'));
    let mode = str_argument(vm, mode_name, "open() argument 'mode'")?;
    let buffering = args.get(2).map(|buffering| vm.expect_int(buffering)).transpose()?;
    let option = |index, name| {
        let wrong =
            |value| bad_argument(vm, value, &format!("open() argument '{name}'"), "str or None");
        args.given(index).map(|value| vm.as_str(value).ok_or_else(|| wrong(value))).transpose()
    };
    let (encoding, errors, newline) =
        (option(3, "encoding")?, option(4, "errors")?, option(5, "newline")?);
    let (is_binary, mode) = (vm.str(mode).contains('b'), parse_mode(vm.str(mode))?);
    if is_binary {
        let options = [(encoding, "an encoding"), (errors, "an errors"), (newline, "a newline")];
        if let Some((_, option)) = options.iter().find(|(given, _)| given.is_some()) {
            return Err(Error::value(format!("binary mode doesn't take {option} argument")));
        }
        unsaved::save_all(vm)?;
        let file =
            File::unnamed(Kind::Binary, BinaryFile::open(vm, path, mode, buffering != Some(0))?);
        let class = match (mode.reads, mode.writes) {
            (true, true) => &UPDATER,
            (true, false) => &READER,
            (false, _) => &WRITER,
        };
        return Ok(vm.new_object(class, File { name, mode: mode_name, ..file }));
    }
    let (newline, codec) = (Newline::parse(newline)?, Codec::named(encoding, errors)?);
    unsaved::save_all(vm)?;
    let mut file = TextFile::open(vm, path, mode, codec, newline)?;
    match buffering {
        Some(0) => return Err(Error::value("can't have unbuffered text I/O")),
        Some(1) => file.is_line_buffered = true,
        _ => {}
    }
    let encoding = args.given(3).unwrap_or_else(|| vm.new_str("UTF-8"));
    Ok(vm.new_object(
        &TEXT,
        File { name, mode: mode_name, encoding, ..File::unnamed(Kind::Text, file) },
    ))
}

/// `os.fspath(value)`
pub fn file_system_path(vm: &mut Vm, value: Value) -> Result {
    let is_plain = |vm: &Vm, path| matches!(vm.unwrapped(path), Value::Str(_) | Value::Bytes(_));
    if is_plain(vm, value) {
        return Ok(value);
    }
    let path = vm.call_special(value, "__fspath__", &[])?;
    let given = vm.type_name(value);
    Err(Error::type_error(match path {
        Some(path) if is_plain(vm, path) => return Ok(path),
        Some(path) => format!(
            "expected {given}.__fspath__() to return str or bytes, not {}",
            vm.type_name(path)
        ),
        None => format!("expected str, bytes or os.PathLike object, not {given}"),
    }))
}

/// The name of a file, from a string or a `Path`.
pub fn path_argument(vm: &mut Vm, value: Value) -> Result<String> {
    let path = file_system_path(vm, value)?;
    match vm.as_str(path) {
        Some(path) if path.contains('\0') => Err(Error::value("embedded null byte")),
        Some(path) => Ok(path.to_owned()),
        None => Err(Error::unsupported("les noms de fichiers en octets")),
    }
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let &File { kind, name, mode, encoding, .. } = vm.expect_state(args[0])?;
    let mut text = format!("<{} name=", vm.type_name(args[0]));
    vm.push_repr(&mut text, name)?;
    if kind == Kind::Text {
        text += &format!(" mode={} encoding={}", vm.repr(mode)?, vm.repr(encoding)?);
    }
    Ok(vm.new_string(text + ">"))
}
