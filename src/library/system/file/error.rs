//! The host's errors as Python's, with the numbers and words of POSIX on every system.

use std::io::{self, ErrorKind};

use crate::runtime::{ClassId, Error, Vm, quote};

/// As in CPython, only the failure to open a file names it.
pub fn os_error(vm: &mut Vm, error: &io::Error, file_name: Option<&str>) -> Error {
    let (number, meaning) = match error.kind() {
        ErrorKind::NotFound => (2, "No such file or directory"),
        ErrorKind::PermissionDenied => (13, "Permission denied"),
        ErrorKind::AlreadyExists => (17, "File exists"),
        ErrorKind::NotADirectory => (20, "Not a directory"),
        ErrorKind::IsADirectory => (21, "Is a directory"),
        ErrorKind::InvalidInput => (22, "Invalid argument"),
        ErrorKind::StorageFull => (28, "No space left on device"),
        ErrorKind::NotSeekable => (29, "Illegal seek"),
        ErrorKind::BrokenPipe => (32, "Broken pipe"),
        ErrorKind::ReadOnlyFilesystem => (30, "Read-only file system"),
        ErrorKind::InvalidFilename => (36, "File name too long"),
        ErrorKind::DirectoryNotEmpty => (39, "Directory not empty"),
        ErrorKind::Interrupted => return Error::new(ClassId::KEYBOARD_INTERRUPT, ""),
        ErrorKind::FileTooLarge => {
            let place = file_name.map(|name| format!(": {}", quote(name))).unwrap_or_default();
            return Error::new(ClassId::OS_ERROR, format!("[Errno 27] File too large{place}"))
                .with_hint(format!("{error}."))
                .not_their_fault();
        }
        _ => {
            let place = file_name.map(|name| format!("{name}: ")).unwrap_or_default();
            return Error::new(ClassId::OS_ERROR, format!("{place}{error}"));
        }
    };
    let mut args = vec![i64::into(number), vm.new_str(meaning)];
    args.extend(file_name.map(|name| vm.new_str(name)));
    vm.error_with(ClassId::of_io_error(error), &args)
}
