//! Everything that a running program can ask of the outside world.

use std::any::Any;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Easel, FileChange, FileInfo, FileKind, FileMode, OpenFile};

/// The world around a shell: the prompt, the checker and the tests each bring their own.
///
/// Only [`write`](Host::write) is required. By default there is no input, no file and no
/// terminal, the clock stands still, and chance always starts from the same seed.
pub trait Host: Any {
    /// An error stops the program quietly, as when a pipe is closed.
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()>;

    /// Shows `prompt` and reads a line, without its end. `None` is the end of the input, and
    /// [`io::ErrorKind::Interrupted`] is Ctrl-C.
    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.write(Stream::Output, prompt).map(|()| None)
    }

    /// Asked many times a second while code runs.
    fn interruption(&mut self) -> Option<Interruption> {
        None
    }

    fn read_file(&mut self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Lets `import` treat a folder as a package.
    fn is_folder(&mut self, _path: &Path) -> bool {
        false
    }

    fn write_file(&mut self, _path: &Path, _bytes: &[u8], _mode: WriteMode) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// For a program's `open`. With `None`, the file is reached through
    /// [`read_file`](Host::read_file) and [`write_file`](Host::write_file), which is all that a host
    /// needs unless it has pipes, devices or very large files.
    fn open_file(
        &mut self,
        _path: &Path,
        _mode: FileMode,
    ) -> Option<io::Result<Box<dyn OpenFile>>> {
        None
    }

    /// For `os.stat` and `os.path.exists`.
    fn file_info(&mut self, path: &Path) -> io::Result<FileInfo> {
        if self.is_folder(path) {
            return Ok(FileInfo::new(FileKind::Folder, 0));
        }
        self.read_file(path).map(|bytes| FileInfo::new(FileKind::File, bytes.len() as u64))
    }

    /// The names in a folder, in any order.
    fn list_folder(&mut self, _folder: &Path) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// For `os.getcwd`.
    fn current_folder(&mut self) -> io::Result<PathBuf> {
        Ok(std::path::MAIN_SEPARATOR_STR.into())
    }

    /// A name for this file that holds whatever the current folder, with its links followed.
    fn real_path(&mut self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    fn change_files(&mut self, _change: FileChange) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }

    /// The time since the Unix epoch.
    fn now(&mut self) -> Duration {
        Duration::ZERO
    }

    /// How many seconds local time is ahead of UTC, at this many seconds from the Unix epoch.
    fn utc_offset(&mut self, _unix_seconds: i64) -> i32 {
        0
    }

    /// May return early: the caller then asks for an [`interruption`](Host::interruption).
    fn sleep(&mut self, _duration: Duration) {}

    /// A seed, asked for when a program draws at random without having chosen one.
    fn entropy(&mut self) -> u64 {
        0
    }

    /// How many threads a simulation may use. Its result does not depend on it.
    fn cores(&mut self) -> NonZeroUsize {
        NonZeroUsize::MIN
    }

    /// The terminal, if a person is watching one.
    fn terminal(&mut self) -> Option<&mut dyn Terminal> {
        None
    }
}

/// A screen and a keyboard, for the games and the pictures.
pub trait Terminal {
    /// Columns, then rows.
    fn size(&self) -> (u16, u16);

    /// Whether text may carry ANSI colours.
    fn has_colour(&self) -> bool;

    /// Replaces the whole of the alternate screen, switching to it first if need be.
    fn show_window(&mut self, lines: &[String]) -> io::Result<()>;

    /// Goes back to the ordinary screen. Does nothing if no window is open.
    fn close_window(&mut self);

    /// Waits for one key. Ctrl-C is [`io::ErrorKind::Interrupted`].
    fn read_key(&mut self) -> io::Result<char>;

    /// Shows how far a long job is. The bar goes away once `done` reaches `total`.
    fn progress(&mut self, done: u64, total: u64);

    /// For pupitre's own page, which is handed pictures and games as JSON instead of characters.
    #[doc(hidden)]
    fn draws_pictures(&self) -> bool {
        false
    }

    /// A picture that stands for the text that has just been written.
    #[doc(hidden)]
    fn show_picture(&mut self, _json: &str) {}

    /// Stands for [`show_window`](Terminal::show_window).
    #[doc(hidden)]
    fn show_frame(&mut self, _json: &str) {}

    /// Where pupitre's own screens show drawings, plots and images.
    #[doc(hidden)]
    fn easel(&mut self) -> Option<&mut dyn Easel> {
        None
    }

    /// Has the page open a recorded run, whose steps it will ask for.
    #[doc(hidden)]
    fn show_steps(&mut self, _json: &str) {}

    /// As [`read_key`](Terminal::read_key), for a window that is steered with the arrows.
    #[doc(hidden)]
    fn read_any_key(&mut self) -> io::Result<Keystroke> {
        self.read_key().map(Keystroke::Char)
    }
}

#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keystroke {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    /// No key: the window has another size.
    Resize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stream {
    Output,
    /// Warnings, hints and `sys.stderr`: never part of a transcript.
    Error,
    /// The value of a bare expression inside a block. CPython's prompt shows it and pupitre's
    /// does not, so only a checker has a use for it.
    NestedEcho,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interruption {
    /// Raises `KeyboardInterrupt`.
    CtrlC,
    /// Stops the program; no `except` or `finally` can hold it back.
    TimeLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteMode {
    Replace,
    Append,
    /// Fails with [`io::ErrorKind::AlreadyExists`] rather than overwrite.
    CreateNew,
}
