//! The host's errors as Python's, with the numbers and words of POSIX on every system.

use std::io::{self, ErrorKind};

use crate::runtime::{ClassId, Error, Vm, quote};

pub fn os_error(vm: &mut Vm, error: &io::Error, file_name: &str) -> Error {
    let (number, meaning) = match error.kind() {
        ErrorKind::NotFound => (2, "No such file or directory"),
        ErrorKind::PermissionDenied => (13, "Permission denied"),
        ErrorKind::AlreadyExists => (17, "File exists"),
        ErrorKind::NotADirectory => (20, "Not a directory"),
        ErrorKind::IsADirectory => (21, "Is a directory"),
        ErrorKind::InvalidInput => (22, "Invalid argument"),
        ErrorKind::StorageFull => (28, "No space left on device"),
        ErrorKind::ReadOnlyFilesystem => (30, "Read-only file system"),
        ErrorKind::InvalidFilename => (36, "File name too long"),
        ErrorKind::FileTooLarge => {
            return Error::new(
                ClassId::OS_ERROR,
                format!("[Errno 27] File too large: {}", quote(file_name)),
            )
            .with_hint(format!("{file_name} : {error}."))
            .not_their_fault();
        }
        _ => return Error::new(ClassId::OS_ERROR, format!("{file_name}: {error}")),
    };
    let args = [i64::into(number), vm.new_str(meaning), vm.new_str(file_name)];
    vm.error_with(ClassId::of_io_error(error), &args)
}
