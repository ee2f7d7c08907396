//! The file parts of `os`, `os.path` and `pathlib`. What asks the host is here, as the module
//! `_os`; what only works on names, or repeats those requests, is in Python.

use std::io;
use std::path::{Path, PathBuf};

use super::file::{self, file_system_path};
use crate::library::{os_error, path_argument, save_open_files};
use crate::runtime::{
    Args, Cause, Constant, Error, Exception, FileChange, FileKind, ModuleId, Native, NativeClass,
    NativeModule, Param, Result, Value, Vm,
};

/// A list of names, written without the noise.
macro_rules! names {
    ($($name:ident)*) => { &[$(stringify!($name)),*] };
}

const PATH: &[Param] = &[Param::required("path")];
const ENDS: &[Param] = &[Param::required("src"), Param::required("dst")];

pub static REQUESTS: NativeModule = NativeModule {
    functions: &[&[
        Native::function("fspath", PATH, |vm, args| file_system_path(vm, args[0])).by_name(),
        Native::function("getcwd", &[], current_folder)
            .doc("Renvoie le dossier courant, d'où partent les chemins relatifs.", ""),
        Native::function("chdir", PATH, enter).by_name().doc("Change de dossier courant.", ""),
        Native::function("listdir", &[Param::optional("path")], list)
            .doc("Renvoie les noms que contient un dossier, dans un ordre quelconque.", ""),
        Native::function(
            "mkdir",
            &[Param::required("path"), Param::optional("mode")],
            |vm, args| change(vm, args[0], "mkdir", |path| FileChange::MakeFolder(path)),
        )
        .by_name()
        .doc("Crée un dossier.", ""),
        Native::function("remove", PATH, |vm, args| {
            change(vm, args[0], "remove", |path| FileChange::RemoveFile(path))
        })
        .aliases(&["unlink"])
        .by_name()
        .doc("Supprime un fichier, sans passer par la corbeille.", ""),
        Native::function("rmdir", PATH, |vm, args| {
            change(vm, args[0], "rmdir", |path| FileChange::RemoveFolder(path))
        })
        .by_name()
        .doc("Supprime un dossier vide.", ""),
        Native::function("rename", ENDS, |vm, args| rename(vm, args, !cfg!(windows)))
            .by_name()
            .doc("Renomme ou déplace un fichier ou un dossier.", ""),
        Native::function("replace", ENDS, |vm, args| rename(vm, args, true)).by_name(),
        Native::function("describe", PATH, describe),
        Native::function("real_path", PATH, |vm, args| {
            let name = name_for(vm, args[0], "lstat")?;
            let real = vm.host().real_path(Path::new(&name));
            outcome(vm, real, &name).map(|real| path_value(vm, real))
        }),
    ]],
    constants: &[Constant::new("IS_WINDOWS", |_| Ok(cfg!(windows).into()))],
    ..NativeModule::new("_os")
};

pub static OS: NativeModule = NativeModule {
    constants: &[Constant::new("_Lacking", |vm| Ok(Value::Class(vm.class(&STAT_LACKS))))],
    source: Some(include_str!("os.py")),
    absent: names!(
        _exit abort access chmod chown close cpu_count dup dup2 environ execl execv execvp fdopen
        fork fsdecode fsencode fstat fsync get_terminal_size getenv getlogin getpid getppid getuid
        isatty kill link lstat open pipe popen putenv read readlink renames spawnl spawnv startfile
        strerror symlink system terminal_size times truncate umask uname urandom utime wait waitpid
        write fwalk getcwdb getgid mkfifo unsetenv F_OK R_OK W_OK X_OK
    ),
    ..NativeModule::new("os")
};

/// A base of `stat_result`, through which what it lacks is refused by name.
static STAT_LACKS: NativeClass = NativeClass {
    module: "os",
    absent: names!(
        st_atime st_atime_ns st_birthtime st_blksize st_blocks st_ctime st_ctime_ns st_dev st_gid
        st_ino st_mtime_ns st_nlink st_uid
    ),
    ..NativeClass::new("stat_result")
};

/// `os.path` is one of these two, which share their source.
pub static POSIX_PATH: NativeModule = path_module("posixpath");
pub static WINDOWS_PATH: NativeModule = path_module("ntpath");

const fn path_module(name: &'static str) -> NativeModule {
    static FUNCTIONS: [&[Native]; 1] = [&crate::library::modules::REFUSAL];
    NativeModule {
        functions: &FUNCTIONS,
        source: Some(include_str!("path.py")),
        absent: names!(
            expanduser expandvars getatime getctime isdevdrive isjunction ismount isreserved lexists
            sameopenfile samestat
        ),
        ..NativeModule::new(name)
    }
}

pub static PATHLIB: NativeModule = NativeModule {
    constants: &[Constant::new("_Lacking", |vm| Ok(Value::Class(vm.class(&PATH_LACKS))))],
    source: Some(include_str!("pathlib.py")),
    absent: &["UnsupportedOperation"],
    ..NativeModule::new("pathlib")
};

/// As [`STAT_LACKS`], for the paths.
static PATH_LACKS: NativeClass = NativeClass {
    module: "pathlib",
    absent: names!(
        as_uri chmod expanduser from_uri full_match group hardlink_to home is_block_device
        is_char_device is_fifo is_junction is_mount is_reserved is_socket lchmod lstat owner readlink
        symlink_to
    ),
    ..NativeClass::new("Path")
};

pub static GLOB: NativeModule = NativeModule {
    source: Some(include_str!("glob.py")),
    absent: &["translate"],
    ..NativeModule::new("glob")
};

/// The name that `function` is given. The files that are open are first brought up to date.
fn name_for(vm: &mut Vm, path: Value, function: &str) -> Result<String> {
    let is_path = matches!(vm.unwrapped(path), Value::Str(_) | Value::Bytes(_))
        || vm.lookup(vm.class_of(path), "__fspath__").is_some();
    if !is_path {
        let others = match function {
            "listdir" => ", os.PathLike, integer or None",
            "stat" | "chdir" => ", os.PathLike or integer",
            _ => " or os.PathLike",
        };
        let found = vm.type_name(path);
        let message = format!("{function}: path should be string, bytes{others}, not {found}");
        return Err(Error::type_error(message));
    }
    let name = path_argument(vm, path)?;
    // What a request to the system is worth.
    vm.spend(4096)?;
    save_open_files(vm).map(|()| name)
}

fn outcome<T>(vm: &mut Vm, outcome: io::Result<T>, name: &str) -> Result<T> {
    outcome.map_err(|error| os_error(vm, &error, Some(name)))
}

fn path_value(vm: &mut Vm, path: PathBuf) -> Value {
    vm.new_str(&path.to_string_lossy())
}

fn current_folder(vm: &mut Vm, _: &Args) -> Result {
    let folder = vm.host().current_folder().map_err(|error| os_error(vm, &error, None))?;
    Ok(path_value(vm, folder))
}

fn change(vm: &mut Vm, path: Value, function: &str, change: fn(&Path) -> FileChange) -> Result {
    let name = name_for(vm, path, function)?;
    let changed = vm.host().change_files(change(Path::new(&name)));
    file::outdate(vm, Path::new(&name));
    outcome(vm, changed, &name).map(|()| Value::None)
}

/// A script goes on importing from its own folder, where the prompt follows the current one.
fn enter(vm: &mut Vm, args: &Args) -> Result {
    let imports = Path::new(".").join(&vm.settings.import_folder);
    if vm.global(ModuleId::MAIN, "__file__").is_some()
        && let Ok(folder) = vm.host().real_path(&imports)
    {
        vm.settings.import_folder = folder;
    }
    change(vm, args[0], "chdir", |path| FileChange::Enter(path))
}

fn rename(vm: &mut Vm, args: &Args, replaces: bool) -> Result {
    let (source, target) = (name_for(vm, args[0], "rename")?, name_for(vm, args[1], "rename")?);
    let (from, to) = (Path::new(&source), Path::new(&target));
    let is_in_the_way = !replaces
        && !source.eq_ignore_ascii_case(&target)
        && vm.host().real_path(to).is_ok_and(|to| vm.host().file_info(&to).is_ok());
    let renamed = match is_in_the_way {
        true => Err(io::ErrorKind::AlreadyExists.into()),
        false => vm.host().change_files(FileChange::Rename { from, to }),
    };
    [from, to].into_iter().for_each(|path| _ = file::outdate(vm, path));
    outcome(vm, renamed, &source).map(|()| Value::None).inspect_err(|error| {
        let second_file = [Value::None, vm.new_str(&target)];
        if let &Cause::Raised(raised) = error.cause()
            && let Some(exception) = vm.state_mut::<Exception>(raised)
        {
            exception.args.extend(second_file);
        }
    })
}

fn list(vm: &mut Vm, args: &Args) -> Result {
    let folder = args.given(0).unwrap_or_else(|| vm.new_char('.'));
    let folder = name_for(vm, folder, "listdir")?;
    let names = vm.host().list_folder(Path::new(&folder));
    let mut names = outcome(vm, names, &folder)?;
    // Any order will do, and this one is the same on every computer.
    names.sort_unstable();
    let names = names.into_iter().map(|name| vm.new_string(name)).collect();
    Ok(vm.new_list(names))
}

/// `(st_mode, st_size, st_mtime or None, is a link)`
fn describe(vm: &mut Vm, args: &Args) -> Result {
    let name = name_for(vm, args[0], "stat")?;
    let info = vm.host().file_info(Path::new(&name));
    let info = outcome(vm, info, &name)?;
    let mode = match info.kind {
        FileKind::File => 0o100_644,
        FileKind::Folder => 0o040_755,
        FileKind::Special => 0o020_666,
    };
    let modified = info.modified.map_or(Value::None, |date| date.as_secs_f64().into());
    let size = Value::Int(info.size.cast_signed());
    Ok(vm.new_tuple(&[Value::Int(mode), size, modified, info.is_link.into()]))
}
