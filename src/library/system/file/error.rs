//! The host's errors as Python's, with the numbers and words of POSIX on every system.

use std::io::{self, ErrorKind};

use crate::runtime::{ClassId, Error, Vm, quote};

pub fn os_error(vm: &mut Vm, error: &io::Error, file_name: &str) -> Error {
    let (class, number, meaning) = match error.kind() {
        ErrorKind::NotFound => (ClassId::FILE_NOT_FOUND_ERROR, 2, "No such file or directory"),
        ErrorKind::PermissionDenied => (ClassId::PERMISSION_ERROR, 13, "Permission denied"),
        ErrorKind::AlreadyExists => (ClassId::FILE_EXISTS_ERROR, 17, "File exists"),
        ErrorKind::NotADirectory => (ClassId::NOT_A_DIRECTORY_ERROR, 20, "Not a directory"),
        ErrorKind::IsADirectory => (ClassId::IS_A_DIRECTORY_ERROR, 21, "Is a directory"),
        ErrorKind::InvalidInput => (ClassId::OS_ERROR, 22, "Invalid argument"),
        ErrorKind::StorageFull => (ClassId::OS_ERROR, 28, "No space left on device"),
        ErrorKind::ReadOnlyFilesystem => (ClassId::OS_ERROR, 30, "Read-only file system"),
        ErrorKind::InvalidFilename => (ClassId::OS_ERROR, 36, "File name too long"),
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
    vm.error_with(class, &args)
}
