//! The bytes of an open file, over a host that only reads a file whole, replaces it or appends to it.

use std::io;
use std::mem;
use std::path::PathBuf;

use super::mode::Opening;
use crate::runtime::{Host, WriteMode};

/// How much appended text waits before it goes to the host.
const BUFFER_BYTES: usize = 1 << 16;

pub struct Storage {
    path: PathBuf,
    /// Writes go to the end, wherever the position is.
    only_appends: bool,
    /// Only while the file is being read or edited in place.
    content: Option<Content>,
    /// To be appended. Empty while there is a `content`.
    unsaved: Vec<u8>,
}

pub struct Content {
    pub bytes: Vec<u8>,
    /// May be beyond the end.
    pub position: usize,
    is_edited: bool,
}

impl Storage {
    pub fn open(host: &mut dyn Host, path: PathBuf, opening: Opening) -> io::Result<Self> {
        let mut storage = Self {
            path,
            only_appends: opening == Opening::Append,
            content: None,
            unsaved: Vec::new(),
        };
        match opening {
            Opening::Read => storage.content(host)?.position = 0,
            Opening::Write => host.write_file(&storage.path, &[], WriteMode::Replace)?,
            Opening::Append => host.write_file(&storage.path, &[], WriteMode::Append)?,
            Opening::Create => host.write_file(&storage.path, &[], WriteMode::CreateNew)?,
        }
        Ok(storage)
    }

    /// The whole file. If it has to be loaded, it was being appended to, so the position is its end.
    pub fn content(&mut self, host: &mut dyn Host) -> io::Result<&mut Content> {
        let content = match self.content.take() {
            Some(content) => content,
            None => {
                self.save(host)?;
                let bytes = host.read_file(&self.path)?;
                Content { position: bytes.len(), bytes, is_edited: false }
            }
        };
        Ok(self.content.insert(content))
    }

    /// Where the next write goes, if that is known without loading the file.
    pub fn write_position(&self) -> Option<usize> {
        self.content
            .as_ref()
            .map(|content| if self.only_appends { content.bytes.len() } else { content.position })
    }

    pub fn write(&mut self, host: &mut dyn Host, bytes: &[u8]) -> io::Result<()> {
        if let Some(content) = &mut self.content
            && !self.only_appends
            && (content.is_edited || content.position != content.bytes.len())
        {
            let (start, end) = (content.position, content.position + bytes.len());
            content.resize(content.bytes.len().max(end));
            content.bytes[start..end].copy_from_slice(bytes);
            content.position = end;
            return Ok(());
        }
        if self.content.is_some() {
            self.save(host)?;
            self.content = None;
        }
        self.unsaved.extend_from_slice(bytes);
        if self.unsaved.len() >= BUFFER_BYTES { self.save(host) } else { Ok(()) }
    }

    pub fn save(&mut self, host: &mut dyn Host) -> io::Result<()> {
        match &mut self.content {
            Some(content) if content.is_edited => {
                content.is_edited = false;
                host.write_file(&self.path, &content.bytes, WriteMode::Replace)
            }
            None if !self.unsaved.is_empty() => {
                host.write_file(&self.path, &mem::take(&mut self.unsaved), WriteMode::Append)
            }
            _ => Ok(()),
        }
    }

    pub fn memory(&self) -> usize {
        self.unsaved.len() + self.content.as_ref().map_or(0, |content| content.bytes.len())
    }
}

impl Content {
    pub fn resize(&mut self, length: usize) {
        self.bytes.resize(length, 0);
        self.is_edited = true;
    }
}
