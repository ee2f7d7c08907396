//! An open file as text: its buffers, its encoding, its line ends, and positions in it.

use std::io::{ErrorKind, SeekFrom};
use std::mem;

use compact_str::CompactString;

use super::error::os_error;
use super::mode::Newline;
use super::storage::Storage;
use super::stream::{BLOCK, Stream, Until, Whence};
use crate::library::system::console::unsupported_operation;
use crate::library::text::arguments::str_argument;
use crate::library::text::codec::{Codec, Encoding};
use crate::runtime::{Error, FileMode, Result, Value, Vm, WriteMode};

pub struct TextFile {
    mode: FileMode,
    /// Each line goes out as soon as it is written.
    pub is_line_buffered: bool,
    storage: Storage,
    newline: Newline,
    /// For the start of the file, where a BOM belongs.
    codec: Codec,
    /// For the rest.
    later_encoding: Encoding,
    is_at_start: bool,
    ahead: Ahead,
}

/// What has been taken from the storage, and not yet given to the program.
#[derive(Default)]
struct Ahead {
    text: String,
    given: usize,
    /// The start of a character that a block has cut.
    bytes: Vec<u8>,
}

impl Ahead {
    fn unread(&self) -> &str {
        &self.text[self.given..]
    }
}

impl TextFile {
    pub fn open(
        vm: &mut Vm,
        name: String,
        mode: FileMode,
        codec: Codec,
        newline: Newline,
    ) -> Result<Self> {
        let mut storage = Storage::open(vm, name, mode)?;
        let (is_seekable, later_encoding) = (storage.is_seekable(), codec.encoding.without_bom());
        let may_be_past_bom = mode.creation == Some(WriteMode::Append)
            && is_seekable
            && later_encoding != codec.encoding;
        Ok(Self {
            is_at_start: !may_be_past_bom || storage.seek(vm, SeekFrom::Current(0))? == 0,
            mode,
            is_line_buffered: !is_seekable,
            storage,
            newline,
            codec,
            later_encoding,
            ahead: Ahead::default(),
        })
    }

    fn codec_here(&self) -> Codec {
        let encoding = if self.is_at_start { self.codec.encoding } else { self.later_encoding };
        Codec { encoding, ..self.codec.clone() }
    }

    /// Decodes one more block, or all that is left. Says whether the end has been met.
    fn read_more(&mut self, vm: &mut Vm, wants_all: bool) -> Result<bool> {
        let Ahead { text, given, bytes } = &mut self.ahead;
        text.drain(..mem::take(given));
        let is_over = loop {
            // Blocks grow with a long line, which is then searched only a few times.
            let most = BLOCK.max(text.len()).max(bytes.len());
            let is_over = self.storage.read(vm, bytes, most)? == 0;
            if is_over || !wants_all {
                break is_over;
            }
        };
        let (codec, mut bytes) = (self.codec_here(), mem::take(&mut self.ahead.bytes));
        let encoding = codec.encoding.after(&bytes);
        if !is_over {
            self.ahead.bytes = bytes.split_off(encoding.whole_characters(&bytes));
        }
        let growth = bytes.len().saturating_mul(codec.growth());
        vm.check_room(growth.saturating_add(self.ahead.text.len()))?;
        if !bytes.is_empty() {
            (self.is_at_start, self.later_encoding) = (false, encoding);
            let text = codec.decode(&bytes)?;
            match &mut self.ahead.text {
                ahead if ahead.is_empty() => *ahead = text,
                ahead => ahead.push_str(&text),
            }
        }
        Ok(is_over)
    }
}

impl Stream for TextFile {
    fn mode(&self) -> FileMode {
        self.mode
    }

    fn read(&mut self, vm: &mut Vm, until: Until, limit: Option<usize>) -> Result {
        let wants_all = until == Until::EndOfFile && limit.is_none();
        let mut is_over = false;
        let length = loop {
            let unread = self.ahead.unread();
            // The next block may start with the other half of a line end.
            let sure = unread.strip_suffix('\r').filter(|_| !is_over).unwrap_or(unread);
            let cut = limit.and_then(|limit| self.newline.length_of(sure, limit));
            let line = (until == Until::EndOfLine)
                .then(|| self.newline.line_length(&sure[..cut.unwrap_or(sure.len())]));
            match line.flatten().or(cut) {
                Some(length) => break length,
                None if is_over => break unread.len(),
                None => is_over = self.read_more(vm, wants_all)?,
            }
        };
        vm.check_room(length)?;
        let start = self.ahead.given;
        self.ahead.given += length;
        Ok(vm.new_str(&self.newline.on_reading(&self.ahead.text[start..self.ahead.given])))
    }

    /// As in CPython, it goes after all that has been read ahead.
    fn write(&mut self, vm: &mut Vm, data: Value) -> Result<usize> {
        let id = str_argument(vm, data, "write() argument").map_err(|error| {
            match vm.bytes_of(data) {
                Some(_) => error
                    .with_hint("pour écrire des octets, ouvrez le fichier avec le mode \"wb\"."),
                None => error,
            }
        })?;
        let text = CompactString::new(vm.str(id));
        vm.check_room(text.len().saturating_mul(self.codec.growth()))?;
        let bytes = self.codec_here().encode(&self.newline.on_writing(&text))?;
        (self.ahead, self.is_at_start) = (Ahead::default(), false);
        if self.storage.buffer(&bytes) || (self.is_line_buffered && text.contains(['\n', '\r'])) {
            self.save(vm)?;
        }
        vm.spend(bytes.len()).map(|()| vm[id].chars())
    }

    /// The position, in bytes.
    fn tell(&mut self, vm: &mut Vm) -> Result<u64> {
        let unread = match self.later_encoding {
            Encoding::Utf8 => self.ahead.unread().len(),
            encoding => Codec { encoding, ..self.codec.clone() }.encode(self.ahead.unread())?.len(),
        };
        let position = self.storage.seek(vm, SeekFrom::Current(0))?;
        Ok(position.saturating_sub((unread + self.ahead.bytes.len()) as u64))
    }

    fn seek(&mut self, vm: &mut Vm, offset: i64, whence: Whence) -> Result<u64> {
        let negative = |_| Error::value(format!("negative seek position {offset}"));
        let to = match (whence, offset) {
            (Whence::Start, _) => SeekFrom::Start(offset.try_into().map_err(negative)?),
            (Whence::Current, 0) => SeekFrom::Start(self.tell(vm)?),
            (Whence::End, 0) => SeekFrom::End(0),
            (Whence::Current, _) => {
                Err(unsupported_operation(vm, "can't do nonzero cur-relative seeks"))?
            }
            (Whence::End, _) => {
                Err(unsupported_operation(vm, "can't do nonzero end-relative seeks"))?
            }
        };
        let position = self.storage.seek(vm, to)?;
        (self.ahead, self.is_at_start) = (Ahead::default(), position == 0);
        Ok(position)
    }

    /// As in CPython, the default length takes in all that has been read ahead.
    fn truncate(&mut self, vm: &mut Vm, length: Option<i64>) -> Result<u64> {
        let length = match length.map(u64::try_from) {
            Some(Ok(length)) => length,
            Some(Err(_)) => return Err(os_error(vm, &ErrorKind::InvalidInput.into(), None)),
            None => self.storage.seek(vm, SeekFrom::Current(0))?,
        };
        self.storage.set_len(vm, length).map(|()| length)
    }

    fn memory(&self) -> usize {
        self.storage.memory() + self.ahead.text.capacity()
    }

    fn is_seekable(&self) -> bool {
        self.storage.is_seekable()
    }

    fn unsaved_name(&self) -> Option<&str> {
        self.storage.unsaved_name()
    }

    fn save(&mut self, vm: &mut Vm) -> Result<()> {
        self.storage.save(vm)
    }
}
