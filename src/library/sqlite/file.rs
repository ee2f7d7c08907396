//! The file of a database: read whole when it has changed, and replaced whole at each commit.
//!
//! No lock is taken on it. A commit rather makes sure that the file is still the one that was read,
//! so that it never undoes someone else's.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, FileControl, MAIN_DB, ffi};

use super::error::{self, Flaw};
use super::location::Access;
use super::{engine, wal};
use crate::library::save_open_files;
use crate::runtime::{Error, FileMode, Result, Vm, WriteMode, clamped_size};
use crate::source::describe_io_error;

const READING: FileMode = FileMode { reads: true, writes: false, creation: None };

/// Tells contents apart.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint {
    length: usize,
    checksum: u32,
}

impl Fingerprint {
    fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self { length: bytes.len(), checksum: crc.sum() }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Journal {
    #[default]
    Rollback,
    Wal,
    /// Its log holds commits: another program has it open, or did not close it.
    WalInUse,
}

/// The database that the file holds, as SQLite can take it.
#[derive(Default)]
struct Content {
    image: Vec<u8>,
    journal: Journal,
}

pub struct DatabaseFile {
    /// As the program wrote it.
    name: String,
    path: PathBuf,
    is_read_only: bool,
    /// Of the image that the file and the memory had in common, if the memory can be relied on.
    shared: Option<Fingerprint>,
    /// SQLite's count of commits at that time.
    version: u32,
}

impl DatabaseFile {
    pub fn open(vm: &mut Vm, name: &str, access: Access) -> Result<Self> {
        save_open_files(vm)?;
        let path = Path::new(name);
        let mode = FileMode { writes: true, ..READING };
        let is_protected =
            matches!(vm.host().open_file(path, mode), Some(Err(e)) if is_refusal(&e));
        let found = match read(vm, path)? {
            Err(error) if error.kind() == ErrorKind::NotFound && access == Access::Create => {
                vm.host().write_file(path, &[], WriteMode::CreateNew)
            }
            read => read.map(drop),
        };
        found.map_err(|error| failure(vm, ffi::SQLITE_CANTOPEN, name, &error))?;
        let path = vm.host().real_path(path).unwrap_or_else(|_| path.to_owned());
        let is_read_only = is_protected || access == Access::Read;
        Ok(Self { name: name.to_owned(), path, is_read_only, shared: None, version: 0 })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.path == other.path
    }

    /// Takes in what others have committed. A file that is gone leaves the memory as it is.
    pub fn load(&mut self, vm: &mut Vm, sql: &mut Connection) -> Result<()> {
        let image = match self.content(vm)? {
            None if self.shared.is_some() => return Ok(()),
            content => content.unwrap_or_default().image,
        };
        let fingerprint = Fingerprint::of(&image);
        if self.shared == Some(fingerprint) {
            return Ok(());
        }
        self.shared = None;
        if !engine::load(sql, &image, self.is_read_only).map_err(|flaw| error::of(vm, flaw))? {
            let hint =
                format!("dans {}, un nom de table ou de colonne n'est pas en UTF-8.", self.name);
            return Err(error::of(vm, Flaw::new(ffi::SQLITE_CORRUPT, hint)));
        }
        (self.shared, self.version) = (Some(fingerprint), version(sql));
        Ok(())
    }

    /// Writes what has been committed, and says if there was anything. After a failure, the file is
    /// as it was, and the next [`load`](Self::load) goes back to it.
    pub fn save(&mut self, vm: &mut Vm, sql: &mut Connection) -> Result<bool> {
        let version = version(sql);
        if std::mem::replace(&mut self.version, version) == version || self.is_read_only {
            return Ok(false);
        }
        let Some(former) = self.shared else { return Ok(false) };
        let image = sql.serialize(MAIN_DB).map_err(|flaw| error::of(vm, flaw))?;
        let fingerprint = Fingerprint::of(&image);
        if fingerprint == former {
            return Ok(false);
        }
        self.shared = None;
        self.replace(vm, former, &image)?;
        self.shared = Some(fingerprint);
        Ok(true)
    }

    fn replace(&self, vm: &mut Vm, former: Fingerprint, image: &[u8]) -> Result<()> {
        let name = &self.name;
        let Some(Content { image: mut bytes, journal }) = self.content(vm)? else {
            return Err(failure(vm, ffi::SQLITE_READONLY, name, &ErrorKind::NotFound.into()));
        };
        if journal == Journal::WalInUse {
            return Err(self.in_use(vm));
        }
        if Fingerprint::of(&bytes) != former {
            let hint = format!("{name} a changé pendant cette transaction, qui est annulée.");
            return Err(error::of(vm, Flaw::new(ffi::SQLITE_BUSY, hint)));
        }
        image.clone_into(&mut bytes);
        wal::set_use(&mut bytes, journal == Journal::Wal);
        vm.host().write_file(&self.path, &bytes, WriteMode::Replace).map_err(|error| {
            let code = match error.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => ffi::SQLITE_FULL,
                _ if is_refusal(&error) => ffi::SQLITE_READONLY,
                _ => ffi::SQLITE_IOERR,
            };
            failure(vm, code, name, &error)
        })
    }

    /// `None` if the file is gone.
    fn content(&self, vm: &mut Vm) -> Result<Option<Content>> {
        if self.is_half_written(vm) {
            return Err(self.in_use(vm));
        }
        let mut image = match read(vm, &self.path)? {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| failure(vm, ffi::SQLITE_IOERR, &self.name, &error))?,
        };
        let mut journal = Journal::Rollback;
        if wal::is_used_by(&image) {
            let log = read(vm, &self.companion("-wal"))?.unwrap_or_default();
            journal = if wal::replay(&log, &mut image) { Journal::WalInUse } else { Journal::Wal };
            wal::set_use(&mut image, false);
        }
        Ok(Some(Content { image, journal }))
    }

    /// Whether another program is in the middle of a commit, or was stopped there.
    fn is_half_written(&self, vm: &mut Vm) -> bool {
        const LIVE_JOURNAL: [u8; 8] = [0xd9, 0xd5, 0x05, 0xf9, 0x20, 0xa1, 0x63, 0xd7];
        let journal = vm.host().open_file(&self.companion("-journal"), READING);
        let (Some(Ok(mut journal)), mut start) = (journal, [0; 8]) else { return false };
        journal.read_exact(&mut start).is_ok() && start == LIVE_JOURNAL
    }

    fn companion(&self, suffix: &str) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(suffix);
        name.into()
    }

    fn in_use(&self, vm: &mut Vm) -> Error {
        let hint = format!(
            "un autre programme écrit dans {}, ou s'est arrêté sans le refermer : \
             refermez-y la base.",
            self.name
        );
        error::of(vm, Flaw::new(ffi::SQLITE_BUSY, hint))
    }
}

fn version(sql: &Connection) -> u32 {
    let mut version = 0;
    let _ = sql.file_control(Some(MAIN_DB), FileControl::DataVersion(&mut version));
    version
}

/// Through `open_file` if the host has it, since `read_file` refuses large files.
fn read(vm: &mut Vm, path: &Path) -> Result<io::Result<Vec<u8>>> {
    let read = match vm.host().open_file(path, READING) {
        None => vm.host().read_file(path),
        Some(Err(error)) => Err(error),
        Some(Ok(mut file)) => {
            let length = clamped_size(file.seek(SeekFrom::End(0)).unwrap_or(0));
            vm.check_room(length)?;
            let mut bytes = vec![0; length];
            file.rewind().and_then(|()| file.read_exact(&mut bytes)).map(|()| bytes)
        }
    };
    Ok(read.inspect(|bytes| vm.charge_work(bytes.len())))
}

fn is_refusal(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
}

fn failure(vm: &mut Vm, code: i32, name: &str, cause: &io::Error) -> Error {
    error::of(vm, Flaw::new(code, format!("{name} : {}.", describe_io_error(cause))))
}
