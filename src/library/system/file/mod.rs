//! `open`, and the text files that it returns.

mod error;
mod mode;
mod storage;
mod text;
mod unsaved;
mod whole;

use std::cell::RefCell;
use std::rc::Rc;

use compact_str::CompactString;

use super::console::{WRITE_LINES, unsupported_operation};
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::text::arguments::{bad_argument, str_argument};
use crate::library::text::codec::Codec;
use crate::runtime::{
    Args, Complaint, Error, Native, NativeClass, Param, Property, Result, State, Tracer, Value, Vm,
    clamped_size,
};
use mode::{Newline, parse_mode};
use text::{TextFile, Until};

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
    "Ouvre un fichier texte, pour le lire (mode \"r\"), l'écrire (\"w\") ou le compléter (\"a\"). \
     S'il n'existe pas, dictionnaire.txt est la liste de mots du Mot le Plus Long.",
    ">>> open('dictionnaire.txt').readline()\n'a\\n'",
);

const SIZE: &[Param] = &[Param::optional("size")];

static FILE: NativeClass = NativeClass {
    module: "_io",
    methods: &[
        &[
            Native::method("write", &[Param::required("text")], write),
            WRITE_LINES,
            Native::method("read", SIZE, |vm, args| read(vm, args, Until::EndOfFile)),
            Native::method("readline", SIZE, |vm, args| read(vm, args, Until::EndOfLine)),
            Native::method("readlines", &[Param::optional("hint")], read_lines),
            Native::method("tell", &[], |vm, args| {
                with_file(vm, args[0], Need::Seeking, |vm, file| file.tell(vm)).map(position)
            }),
            Native::method("seek", &[Param::required("cookie"), Param::optional("whence")], seek),
            Native::method("truncate", SIZE, truncate),
            Native::method("flush", &[], |vm, args| {
                with_file(vm, args[0], Need::Nothing, |vm, file| file.save(vm))
                    .map(|()| Value::None)
            }),
            Native::method("close", &[], close),
            Native::method("readable", &[], |vm, args| ask(vm, args, |file| file.mode.reads)),
            Native::method("writable", &[], |vm, args| ask(vm, args, |file| file.mode.writes)),
            Native::method("seekable", &[], |vm, args| ask(vm, args, |file| file.is_seekable)),
            Native::method("isatty", &[], |vm, args| ask(vm, args, |_| false)),
            Native::method("__enter__", &[], |vm, args| {
                with_file(vm, args[0], Need::Nothing, |_, _| Ok(args[0]))
            }),
            Native::method("__exit__", &[Param::rest("exception")], close),
            Native::method("__repr__", &[], repr),
        ],
        &ITERATOR_METHODS,
    ],
    properties: &[
        Property::new("name", |vm, file| Ok(vm.expect_state::<File>(file)?.name)),
        Property::new("mode", |vm, file| Ok(vm.expect_state::<File>(file)?.mode)),
        Property::new("encoding", |vm, file| Ok(vm.expect_state::<File>(file)?.encoding)),
        Property::new("closed", |vm, file| {
            Ok(vm.expect_state::<File>(file)?.open.borrow().is_none().into())
        }),
    ],
    next: Some(next_line),
    absent: &["buffer", "detach", "errors", "fileno", "line_buffering", "newlines", "reconfigure"],
    ..NativeClass::new("TextIOWrapper")
};

/// Outside the heap, so that it can use the machine and outlive its object. `None` once closed.
type Handle = Rc<RefCell<Option<TextFile>>>;

struct File {
    name: Value,
    mode: Value,
    encoding: Value,
    open: Handle,
}

impl State for File {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.name, self.mode, self.encoding]);
    }

    fn bytes(&self) -> usize {
        // A collection may come while the file is at work.
        self.open.try_borrow().map_or(0, |open| open.as_ref().map_or(0, TextFile::memory))
    }
}

fn open(vm: &mut Vm, args: &Args) -> Result {
    let path = path(vm, args[0])?;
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
    let (mode, newline, codec) =
        (parse_mode(vm.str(mode))?, Newline::parse(newline)?, Codec::named(encoding, errors)?);
    unsaved::save_all(vm)?;
    let mut file = TextFile::open(vm, path, mode, codec, newline)?;
    match buffering {
        Some(0) => return Err(Error::value("can't have unbuffered text I/O")),
        Some(1) => file.is_line_buffered = true,
        _ => {}
    }
    let open = Rc::new(RefCell::new(Some(file)));
    let encoding = args.given(3).unwrap_or_else(|| vm.new_str("UTF-8"));
    Ok(vm.new_object(&FILE, File { name: args[0], mode: mode_name, encoding, open }))
}

fn path(vm: &Vm, file: Value) -> Result<String> {
    match (vm.as_str(file), file) {
        (Some(path), _) if path.contains('\0') => Err(Error::value("embedded null byte")),
        (Some(path), _) => Ok(path.to_owned()),
        (None, Value::Int(_) | Value::Bytes(_)) => {
            Err(Error::unsupported("l'ouverture d'un fichier par un numéro ou par des octets"))
        }
        (None, _) => Err(Error::type_error(format!(
            "expected str, bytes or os.PathLike object, not {}",
            vm.type_name(file)
        ))),
    }
}

#[derive(Clone, Copy)]
enum Need {
    Nothing,
    Reading,
    Writing,
    Seeking,
}

/// Runs `work`, which calls no Python code, if the file is open and its mode allows it.
fn with_file<T>(
    vm: &mut Vm,
    file: Value,
    need: Need,
    work: impl FnOnce(&mut Vm, &mut TextFile) -> Result<T>,
) -> Result<T> {
    let handle = Rc::clone(&vm.expect_state::<File>(file)?.open);
    let mut open = handle.borrow_mut();
    let file = open.as_mut().ok_or(Complaint::ClosedFile)?;
    match need {
        Need::Reading if !file.mode.reads => {
            return Err(unsupported_operation(vm, "not readable"));
        }
        Need::Writing if !file.mode.writes => {
            return Err(super::console::not_writable(vm));
        }
        Need::Seeking if !file.is_seekable => {
            return Err(unsupported_operation(vm, "underlying stream is not seekable"));
        }
        Need::Writing => unsaved::note(vm, &handle),
        Need::Reading | Need::Seeking | Need::Nothing => {}
    }
    work(vm, file)
}

fn ask(vm: &mut Vm, args: &Args, question: fn(&TextFile) -> bool) -> Result {
    with_file(vm, args[0], Need::Nothing, |_, file| Ok(question(file).into()))
}

/// An argument that is absent or negative sets no limit.
fn limit(vm: &mut Vm, args: &Args) -> Result<Option<usize>> {
    let Some(size) = args.given(1) else { return Ok(None) };
    if vm.try_index(size)?.is_none() {
        return Err(Error::type_error(format!(
            "argument should be integer or None, not '{}'",
            vm.type_name(size)
        )));
    }
    Ok(Some(vm.expect_int(size)?).filter(|&size| size >= 0).map(clamped_size))
}

fn read(vm: &mut Vm, args: &Args, until: Until) -> Result {
    let limit = limit(vm, args)?;
    with_file(vm, args[0], Need::Reading, |vm, file| {
        file.read(vm, until, limit).map(|text| vm.new_str(&text))
    })
}

fn next_line(vm: &mut Vm, file: Value) -> Result<Option<Value>> {
    with_file(vm, file, Need::Reading, |vm, file| {
        let line = file.read(vm, Until::EndOfLine, None)?;
        Ok((!line.is_empty()).then(|| vm.new_str(&line)))
    })
}

fn read_lines(vm: &mut Vm, args: &Args) -> Result {
    let enough = limit(vm, args)?.filter(|&hint| hint > 0).unwrap_or(usize::MAX);
    let (lines, mut length) = (vm.empty_list(), 0);
    vm.any(args[0], |vm, line| {
        vm.push(lines, line);
        length += vm.len(line)?;
        Ok(length > enough)
    })?;
    Ok(Value::List(lines))
}

fn write(vm: &mut Vm, args: &Args) -> Result {
    let id = str_argument(vm, args[1], "write() argument")?;
    let text = CompactString::new(vm.str(id));
    with_file(vm, args[0], Need::Writing, |vm, file| file.write(vm, &text))?;
    Ok(vm[id].chars().into())
}

fn position(bytes: u64) -> Value {
    Value::Int(bytes.try_into().unwrap_or(i64::MAX))
}

fn seek(vm: &mut Vm, args: &Args) -> Result {
    let (offset, whence) =
        (vm.expect_int(args[1])?, args.get(2).map_or(Ok(0), |whence| vm.expect_int(whence))?);
    with_file(vm, args[0], Need::Seeking, |vm, file| match whence {
        1 if offset != 0 => Err(unsupported_operation(vm, "can't do nonzero cur-relative seeks")),
        2 if offset != 0 => Err(unsupported_operation(vm, "can't do nonzero end-relative seeks")),
        _ => file.seek(vm, offset, whence).map(position),
    })
}

fn truncate(vm: &mut Vm, args: &Args) -> Result {
    let length = args.given(1).map(|length| vm.expect_int(length)).transpose()?;
    with_file(vm, args[0], Need::Writing, |vm, file| file.truncate(vm, length).map(position))
}

fn close(vm: &mut Vm, args: &Args) -> Result {
    let file = vm.expect_state::<File>(args[0])?.open.take();
    file.map_or(Ok(()), |mut file| file.save(vm)).map(|()| Value::None)
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let &File { name, mode, encoding, .. } = vm.expect_state(args[0])?;
    let (name, mode, encoding) = (vm.repr(name)?, vm.repr(mode)?, vm.repr(encoding)?);
    Ok(vm.new_string(format!("<_io.TextIOWrapper name={name} mode={mode} encoding={encoding}>")))
}
