//! Open files, on the disk or in memory. They all have the methods that are here, over a [`Stream`].

mod binary;
mod error;
mod memory;
mod mode;
mod opening;
mod storage;
mod stream;
mod text;
mod unsaved;
mod whole;

use std::cell::RefCell;
use std::rc::Rc;

use super::console::{WRITE_LINES, unsupported_operation};
use crate::runtime::{
    Args, Complaint, Error, Native, NativeClass, Param, Property, Result, State, Tracer, Value, Vm,
    clamped_size,
};
pub use error::os_error;
pub use memory::IO;
pub use opening::{OPEN, file_system_path, path_argument};
use stream::{Stream, Until, Whence};
pub use unsaved::save_all as save_open_files;
pub use whole::outdate;

const SIZE: &[Param] = &[Param::optional("size")];

static METHODS: &[Native] = &[
    Native::method("write", &[Param::required("text")], |vm, args| {
        with_file(vm, args[0], Need::Writing, |vm, file| file.write(vm, args[1])).map(Value::from)
    }),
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
        with_file(vm, args[0], Need::Nothing, |vm, file| file.save(vm)).map(|()| Value::None)
    }),
    Native::method("close", &[], close),
    Native::method("readable", &[], |vm, args| ask(vm, args, |file| file.mode().reads)),
    Native::method("writable", &[], |vm, args| ask(vm, args, |file| file.mode().writes)),
    Native::method("seekable", &[], |vm, args| ask(vm, args, |file| file.is_seekable())),
    Native::method("isatty", &[], |vm, args| ask(vm, args, |_| false)),
    Native::method("__enter__", &[], |vm, args| {
        with_file(vm, args[0], Need::Nothing, |_, _| Ok(args[0]))
    }),
    Native::method("__exit__", &[Param::rest("exception")], close),
];

const CLOSED: Property = Property::new("closed", |vm, file| {
    Ok(vm.expect_state::<File>(file)?.open.borrow().is_none().into())
});

/// A class of files, to be given [`METHODS`] and those of an iterator.
const fn class(name: &'static str) -> NativeClass {
    NativeClass {
        module: "_io",
        is_named_in_full: true,
        properties: &[CLOSED],
        next: Some(next_line),
        absent: &[
            "buffer",
            "detach",
            "encoding",
            "errors",
            "fileno",
            "getbuffer",
            "line_buffering",
            "newlines",
            "peek",
            "raw",
            "read1",
            "readinto",
            "reconfigure",
        ],
        ..NativeClass::new(name)
    }
}

/// Outside the heap, so that it can use the machine and outlive its object. `None` once closed.
type Handle = Rc<RefCell<Option<Box<dyn Stream>>>>;

/// Each has its own words for the same misuse.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Text,
    Binary,
    StringIo,
    BytesIo,
}

struct File {
    kind: Kind,
    name: Value,
    mode: Value,
    encoding: Value,
    open: Handle,
}

impl File {
    fn unnamed(kind: Kind, stream: impl Stream + 'static) -> Self {
        let open: Handle = Rc::new(RefCell::new(Some(Box::new(stream))));
        Self { kind, name: Value::None, mode: Value::None, encoding: Value::None, open }
    }
}

impl State for File {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.name, self.mode, self.encoding]);
    }

    fn bytes(&self) -> usize {
        // A collection may come while the file is at work.
        self.open.try_borrow().map_or(0, |open| open.as_ref().map_or(0, |file| file.memory()))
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
    work: impl FnOnce(&mut Vm, &mut dyn Stream) -> Result<T>,
) -> Result<T> {
    let File { kind, open, .. } = vm.expect_state(file)?;
    let (kind, handle) = (*kind, Rc::clone(open));
    let mut open = handle.borrow_mut();
    let file = open.as_deref_mut().ok_or_else(|| closed(kind, need))?;
    let is_binary = kind == Kind::Binary;
    match need {
        Need::Reading if !file.mode().reads => {
            let message = if is_binary { "read" } else { "not readable" };
            let hint =
                "le fichier est ouvert en écriture : fermez-le, puis rouvrez-le pour le lire.";
            Err(unsupported_operation(vm, message).with_hint(hint))?;
        }
        Need::Writing if !file.mode().writes && is_binary => {
            let hint = "le fichier est ouvert en lecture : ouvrez-le avec open(nom, \"wb\").";
            Err(unsupported_operation(vm, "write").with_hint(hint))?;
        }
        Need::Writing if !file.mode().writes => Err(super::console::not_writable(vm))?,
        Need::Seeking if !file.is_seekable() => {
            Err(unsupported_operation(vm, "underlying stream is not seekable"))?;
        }
        _ => {}
    }
    let outcome = work(vm, file);
    if file.unsaved_name().is_some() {
        unsaved::note(vm, &handle);
    }
    outcome
}

fn closed(kind: Kind, need: Need) -> Error {
    let message = match (kind, need) {
        (Kind::Binary, Need::Reading) => "read of closed file",
        (Kind::Binary, Need::Writing) => "write to closed file",
        (Kind::Binary, Need::Seeking) => "seek of closed file",
        (Kind::StringIo, _) => "I/O operation on closed file",
        _ => return Complaint::ClosedFile.into(),
    };
    Error::value(message)
        .with_hint("cette ligne doit être dans le bloc « with », ou avant close().")
}

fn ask(vm: &mut Vm, args: &Args, question: fn(&dyn Stream) -> bool) -> Result {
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
    with_file(vm, args[0], Need::Reading, |vm, file| file.read(vm, until, limit))
}

fn next_line(vm: &mut Vm, file: Value) -> Result<Option<Value>> {
    let line =
        with_file(vm, file, Need::Reading, |vm, file| file.read(vm, Until::EndOfLine, None))?;
    Ok((vm.plain_len(line) != Some(0)).then_some(line))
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

fn position(bytes: u64) -> Value {
    Value::Int(bytes.try_into().unwrap_or(i64::MAX))
}

fn seek(vm: &mut Vm, args: &Args) -> Result {
    let (offset, whence) =
        (vm.expect_int(args[1])?, args.get(2).map_or(Ok(0), |whence| vm.expect_int(whence))?);
    with_file(vm, args[0], Need::Seeking, |vm, file| {
        file.seek(vm, offset, Whence::numbered(whence)?).map(position)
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
