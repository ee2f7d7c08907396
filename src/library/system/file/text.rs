//! An open file as text: its encoding, its line ends, and positions in it.

use std::borrow::Cow;
use std::io;

use super::error::os_error;
use super::mode::{Mode, Newline, Opening};
use super::storage::{Content, Storage};
use crate::library::text::codec::{Codec, Encoding};
use crate::runtime::{Error, Host, Result, Vm};

pub struct TextFile {
    name: String,
    pub mode: Mode,
    codec: Codec,
    newline: Newline,
    storage: Storage,
    /// Reading decodes all that is left, so the storage's position is then its end.
    ahead: Option<Ahead>,
    /// Whether the file was empty when last seen, if that is known without loading it.
    is_empty: Option<bool>,
}

struct Ahead {
    text: String,
    read: usize,
}

/// How far one read goes.
#[derive(Clone, Copy)]
pub enum Until {
    EndOfLine,
    EndOfFile,
}

impl TextFile {
    pub fn open(
        vm: &mut Vm,
        name: String,
        mode: Mode,
        codec: Codec,
        newline: Newline,
    ) -> Result<Self> {
        let storage = Storage::open(vm.host(), name.as_str().into(), mode.opening)
            .map_err(|error| os_error(vm, &error, &name))?;
        vm.reserve(storage.memory(), 1)?;
        let is_empty = (mode.opening != Opening::Append).then_some(true);
        Ok(Self { name, mode, codec, newline, storage, ahead: None, is_empty })
    }

    pub fn memory(&self) -> usize {
        self.storage.memory() + self.ahead.as_ref().map_or(0, |ahead| ahead.text.len())
    }

    fn on_storage<'a, T>(
        &'a mut self,
        vm: &mut Vm,
        work: impl FnOnce(&'a mut Storage, &mut dyn Host) -> io::Result<T>,
    ) -> Result<T> {
        work(&mut self.storage, vm.host()).map_err(|error| os_error(vm, &error, &self.name))
    }

    fn content(&mut self, vm: &mut Vm) -> Result<&mut Content> {
        self.on_storage(vm, Storage::content)
    }

    /// A BOM belongs only at the start.
    fn codec_at(&self, is_start: bool) -> Codec {
        let encoding =
            if is_start { self.codec.encoding } else { self.codec.encoding.without_bom() };
        Codec { encoding, ..self.codec.clone() }
    }

    /// Reads at most `limit` characters. The result is empty at the end of the file.
    pub fn read(
        &mut self,
        vm: &mut Vm,
        until: Until,
        limit: Option<usize>,
    ) -> Result<Cow<'_, str>> {
        let ahead = match self.ahead.take() {
            Some(ahead) => ahead,
            None => self.decode_rest(vm)?,
        };
        let ahead = self.ahead.insert(ahead);
        let mut text = &ahead.text[ahead.read..];
        if let Some(limit) = limit {
            text = &text[..self.newline.length_of(text, limit)];
        }
        if let Until::EndOfLine = until {
            text = &text[..self.newline.line_length(text)];
        }
        vm.check_room(text.len())?;
        ahead.read += text.len();
        Ok(self.newline.on_reading(text))
    }

    fn decode_rest(&mut self, vm: &mut Vm) -> Result<Ahead> {
        let is_start = self.content(vm)?.position == 0;
        let (codec, content) = (self.codec_at(is_start), self.content(vm)?);
        let rest = content.bytes.get(content.position..).unwrap_or_default();
        vm.reserve(rest.len(), codec.growth())?;
        let text = codec.decode(rest)?;
        content.position += rest.len();
        Ok(Ahead { text, read: 0 })
    }

    pub fn write(&mut self, vm: &mut Vm, text: &str) -> Result<()> {
        let has_bom = self.codec.encoding != self.codec.encoding.without_bom();
        let is_start = match (self.storage.write_position(), self.is_empty) {
            (Some(position), _) => position == 0,
            (None, Some(is_empty)) => is_empty,
            (None, None) => has_bom && self.content(vm)?.bytes.is_empty(),
        };
        let length = text.len().saturating_mul(self.codec.growth());
        vm.check_room(length.saturating_add(self.storage.write_position().unwrap_or(0)))?;
        let bytes = self.codec_at(is_start).encode(&self.newline.on_writing(text))?;
        (self.ahead, self.is_empty) = (None, Some(false));
        self.on_storage(vm, |storage, host| storage.write(host, &bytes))?;
        vm.spend(bytes.len())
    }

    /// The position, in bytes.
    pub fn tell(&mut self, vm: &mut Vm) -> Result<usize> {
        let unread = self.ahead.as_ref().map_or("", |ahead| &ahead.text[ahead.read..]);
        let unread = match self.codec_at(false) {
            Codec { encoding: Encoding::Utf8, .. } => unread.len(),
            codec => codec.encode(unread)?.len(),
        };
        Ok(self.content(vm)?.position.saturating_sub(unread))
    }

    /// `whence` is Python's: 0 for the start, 1 for the present position, 2 for the end.
    pub fn seek(&mut self, vm: &mut Vm, offset: i64, whence: i64) -> Result<usize> {
        let position = match whence {
            0 => offset
                .try_into()
                .map_err(|_| Error::value(format!("negative seek position {offset}")))?,
            1 => self.tell(vm)?,
            2 => self.content(vm)?.bytes.len(),
            _ => {
                return Err(Error::value(format!(
                    "invalid whence ({whence}, should be 0, 1 or 2)"
                )));
            }
        };
        self.content(vm)?.position = position;
        self.ahead = None;
        Ok(position)
    }

    pub fn truncate(&mut self, vm: &mut Vm, length: Option<i64>) -> Result<usize> {
        let position = self.seek(vm, 0, 1)?;
        let invalid = |_| os_error(vm, &io::ErrorKind::InvalidInput.into(), &self.name);
        let length = length.map_or(Ok(position), usize::try_from).map_err(invalid)?;
        vm.check_room(length)?;
        self.content(vm)?.resize(length);
        self.save(vm).map(|()| length)
    }

    pub fn save(&mut self, vm: &mut Vm) -> Result<()> {
        self.on_storage(vm, Storage::save)
    }
}
