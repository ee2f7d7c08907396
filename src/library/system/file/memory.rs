//! The module `io`, whose files are in memory: `StringIO` and `BytesIO`.

use std::rc::Rc;

use super::mode::Newline;
use super::stream::{BLOCK, READS_AND_WRITES, Stream, Until, Whence, extent};
use super::{File, Kind, METHODS, Need, OPEN, class, with_file};
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::objects::ANY_ARGUMENTS;
use crate::library::system::console::UNSUPPORTED_OPERATION;
use crate::runtime::{
    Args, ClassId, Constant, Doc, Error, FileMode, Native, NativeClass, NativeModule, Param,
    Result, Value, Vm, clamped_size, quote,
};

pub static IO: NativeModule = NativeModule {
    functions: &[&[OPEN]],
    classes: &[&STRING_IO, &BYTES_IO, &UNSUPPORTED_OPERATION],
    constants: &[
        Constant::new("SEEK_SET", |_| Ok(Value::Int(0))),
        Constant::new("SEEK_CUR", |_| Ok(Value::Int(1))),
        Constant::new("SEEK_END", |_| Ok(Value::Int(2))),
        Constant::new("DEFAULT_BUFFER_SIZE", |_| Ok(BLOCK.into())),
    ],
    absent: &[
        "BufferedIOBase",
        "BufferedRWPair",
        "BufferedRandom",
        "BufferedReader",
        "BufferedWriter",
        "FileIO",
        "IOBase",
        "RawIOBase",
        "TextIOBase",
        "TextIOWrapper",
    ],
    ..NativeModule::new("io")
};

static OWN_METHODS: [Native; 2] = [
    Native::method("getvalue", &[], get_value),
    // For a subclass, whose own arguments may be quite different.
    Native::method("__init__", ANY_ARGUMENTS, |vm, args| {
        let class = Value::Class(vm.builtin_base(vm.class_of(args[0])));
        let fresh = vm.call_with(class, args.forwarded())?;
        let open = Rc::clone(&vm.expect_state::<File>(fresh)?.open);
        vm.expect_state_mut::<File>(args[0]).map(|file| file.open = open).map(|()| Value::None)
    }),
];

static STRING_IO: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "StringIO",
        &[Param::optional("initial_value"), Param::optional("newline")],
        new_string_io,
    )),
    methods: &[METHODS, &ITERATOR_METHODS, &OWN_METHODS],
    doc: Some(Doc {
        summary: "Un fichier texte en mémoire ; getvalue() donne tout son contenu.",
        example: ">>> import io\n>>> f = io.StringIO()\n>>> print(\"salut\", file=f)\n\
                  >>> f.getvalue()\n'salut\\n'",
    }),
    ..class("StringIO")
};

static BYTES_IO: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "BytesIO",
        &[Param::optional("initial_bytes")],
        |vm, args| filled(vm, Kind::BytesIo, BytesIo::default(), args.given(0)),
    )),
    methods: &[METHODS, &ITERATOR_METHODS, &OWN_METHODS],
    doc: Some(Doc {
        summary: "Un fichier binaire en mémoire.",
        example: ">>> import io\n>>> io.BytesIO(b\"abc\").read(2)\nb'ab'",
    }),
    ..class("BytesIO")
};

fn new_string_io(vm: &mut Vm, args: &Args) -> Result {
    for (index, name) in [(1, "newline"), (0, "initial_value")] {
        if let Some(wrong) = args.given(index).filter(|&text| vm.as_str(text).is_none()) {
            let found = vm.type_name(wrong);
            return Err(Error::type_error(format!("{name} must be str or None, not {found}")));
        }
    }
    let newline = args.get(1).map_or(Some("\n"), |newline| vm.as_str(newline));
    let illegal = |_| format!("illegal newline value: {}", quote(newline.unwrap_or("")));
    let newline = Newline::parse(newline).map_err(illegal).map_err(Error::value)?;
    filled(vm, Kind::StringIo, StringIo { tape: Tape::default(), newline }, args.given(0))
}

fn filled(
    vm: &mut Vm,
    kind: Kind,
    mut stream: impl Stream + 'static,
    content: Option<Value>,
) -> Result {
    content.map(|content| stream.write(vm, content)).transpose()?;
    stream.seek(vm, 0, Whence::Start)?;
    let class = if kind == Kind::StringIo { &STRING_IO } else { &BYTES_IO };
    Ok(vm.new_object(class, File::unnamed(kind, stream)))
}

fn get_value(vm: &mut Vm, args: &Args) -> Result {
    with_file(vm, args[0], Need::Reading, |vm, file| {
        let position = file.tell(vm)?;
        file.seek(vm, 0, Whence::Start)?;
        let content = file.read(vm, Until::EndOfFile, None);
        file.seek(vm, position.cast_signed(), Whence::Start).and(content)
    })
}

/// Bytes or characters, and a position that may be beyond their end.
#[derive(Default)]
struct Tape<T> {
    items: Vec<T>,
    position: u64,
}

impl<T: Copy + Default> Tape<T> {
    fn unread(&self) -> &[T] {
        self.items.get(clamped_size(self.position)..).unwrap_or_default()
    }

    fn take(&mut self, vm: &mut Vm, count: Option<usize>) -> Result<&[T]> {
        let (start, count) = (clamped_size(self.position), count.unwrap_or(self.unread().len()));
        vm.check_room(count)?;
        self.position += count as u64;
        Ok(self.items.get(start..start.saturating_add(count)).unwrap_or_default())
    }

    /// The next `count` items, to be written over.
    fn blank(&mut self, vm: &mut Vm, count: usize) -> Result<&mut [T]> {
        if count == 0 {
            return Ok(&mut []);
        }
        let start = clamped_size(self.position);
        let end = start.saturating_add(count);
        if end > self.items.len() {
            // A collection does not count the file that is at work.
            vm.check_room(end.saturating_mul(size_of::<T>()))?;
            vm.reserve(end - self.items.len(), size_of::<T>())?;
            self.items.resize(end, T::default());
        }
        vm.charge_work(count);
        self.position = end as u64;
        Ok(&mut self.items[start..end])
    }

    fn seek(&mut self, offset: i64, whence: Whence) -> u64 {
        let base = match whence {
            Whence::Start => 0,
            Whence::Current => self.position,
            Whence::End => self.items.len() as u64,
        };
        self.position = base.saturating_add_signed(offset).min(i64::MAX.cast_unsigned());
        self.position
    }

    /// `negative` is how the complaint begins.
    fn truncate(&mut self, length: Option<i64>, negative: &str) -> Result<u64> {
        let refusal = |length| Error::value(format!("{negative} size value {length}"));
        let length =
            length.map_or(Ok(self.position), |n| u64::try_from(n).map_err(|_| refusal(n)))?;
        self.items.truncate(clamped_size(length));
        Ok(length)
    }

    fn memory(&self) -> usize {
        self.items.len() * size_of::<T>()
    }
}

struct StringIo {
    tape: Tape<char>,
    newline: Newline,
}

impl StringIo {
    fn line_length(&self, limit: Option<usize>) -> Option<usize> {
        let unread = self.tape.unread();
        let cut = limit.filter(|&limit| limit <= unread.len());
        let text = &unread[..cut.unwrap_or(unread.len())];
        let ends_line = |at: &usize| match (self.newline, text[*at]) {
            (Newline::Only("\r\n"), c) => c == '\n' && text[..*at].ends_with(&['\r']),
            (Newline::Only("\r"), c) => c == '\r',
            (Newline::Kept, '\r') => text.get(at + 1) != Some(&'\n'),
            (_, c) => c == '\n',
        };
        (0..text.len()).find(ends_line).map(|at| at + 1).or(cut)
    }
}

impl Stream for StringIo {
    fn mode(&self) -> FileMode {
        READS_AND_WRITES
    }

    fn read(&mut self, vm: &mut Vm, until: Until, limit: Option<usize>) -> Result {
        let count = match until {
            Until::EndOfLine => self.line_length(limit),
            Until::EndOfFile => extent(self.tape.unread(), until, limit),
        };
        let text = String::from_iter(self.tape.take(vm, count)?);
        Ok(vm.new_string(text))
    }

    fn write(&mut self, vm: &mut Vm, data: Value) -> Result<usize> {
        let refusal = || format!("string argument expected, got '{}'", vm.type_name(data));
        let text = vm.as_str(data).ok_or_else(|| Error::type_error(refusal()))?;
        let stored = match self.newline {
            Newline::Translated => self.newline.on_reading(text),
            newline => newline.on_writing(text),
        };
        let (length, stored) = (text.chars().count(), compact_str::CompactString::new(stored));
        let blank = self.tape.blank(vm, stored.chars().count())?;
        blank.iter_mut().zip(stored.chars()).for_each(|(place, c)| *place = c);
        Ok(length)
    }

    fn tell(&mut self, _: &mut Vm) -> Result<u64> {
        Ok(self.tape.position)
    }

    fn seek(&mut self, _: &mut Vm, offset: i64, whence: Whence) -> Result<u64> {
        match (whence, offset) {
            (Whence::Start, ..0) => Err(Error::value(format!("Negative seek position {offset}"))),
            (Whence::Start, _) | (_, 0) => Ok(self.tape.seek(offset, whence)),
            _ => Err(Error::new(ClassId::OS_ERROR, "Can't do nonzero cur-relative seeks")),
        }
    }

    fn truncate(&mut self, _: &mut Vm, length: Option<i64>) -> Result<u64> {
        self.tape.truncate(length, "Negative")
    }

    fn memory(&self) -> usize {
        self.tape.memory()
    }
}

#[derive(Default)]
struct BytesIo(Tape<u8>);

impl Stream for BytesIo {
    fn mode(&self) -> FileMode {
        READS_AND_WRITES
    }

    fn read(&mut self, vm: &mut Vm, until: Until, limit: Option<usize>) -> Result {
        let bytes = self.0.take(vm, extent(self.0.unread(), until, limit))?.to_vec();
        Ok(vm.new_bytes(bytes))
    }

    fn write(&mut self, vm: &mut Vm, data: Value) -> Result<usize> {
        let length = vm.expect_bytes(data)?.len();
        self.0.blank(vm, length)?.copy_from_slice(vm.expect_bytes(data)?);
        Ok(length)
    }

    fn tell(&mut self, _: &mut Vm) -> Result<u64> {
        Ok(self.0.position)
    }

    fn seek(&mut self, _: &mut Vm, offset: i64, whence: Whence) -> Result<u64> {
        if whence == Whence::Start && offset < 0 {
            return Err(Error::value(format!("negative seek value {offset}")));
        }
        Ok(self.0.seek(offset, whence))
    }

    fn truncate(&mut self, _: &mut Vm, length: Option<i64>) -> Result<u64> {
        self.0.truncate(length, "negative")
    }

    fn memory(&self) -> usize {
        self.0.memory()
    }
}
