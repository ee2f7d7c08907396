"""Les fichiers et les dossiers. Pour leurs noms, voyez aussi os.path et pathlib."""

from _os import IS_WINDOWS as _IS_WINDOWS
from _os import chdir, fspath, getcwd, listdir, mkdir, remove, rename, replace, rmdir, unlink
from _os import describe as _describe

if _IS_WINDOWS:
    import ntpath as path
else:
    import posixpath as path

name, linesep = ("nt", "\r\n") if _IS_WINDOWS else ("posix", "\n")
sep, altsep, pathsep, devnull = path.sep, path.altsep, path.pathsep, path.devnull
curdir, pardir, extsep = ".", "..", "."
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
error = OSError


class PathLike:
    def __class_getitem__(cls, _: object) -> type:
        return cls


class stat_result(_Lacking):
    def __init__(self, mode: int, size: int, modified: float | None, _is_link: bool) -> None:
        self.st_mode, self.st_size, self._modified = mode, size, modified

    @property
    def st_mtime(self) -> float:
        from time import time

        return time() if self._modified is None else self._modified

    def __repr__(self) -> str:
        return f"os.stat_result(st_mode={self.st_mode}, st_size={self.st_size})"


def stat(path: object) -> stat_result:
    """Donne la taille d'un fichier (st_size) et sa date de modification (st_mtime)."""
    return stat_result(*_describe(path))


def makedirs(name: object, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Crée un dossier, et ceux qui manquent au-dessus de lui."""
    try:
        try:
            mkdir(name)
        except FileNotFoundError:
            parent = path.dirname(fspath(name).rstrip(sep + "/"))
            if not parent:
                raise
            makedirs(parent, exist_ok=True)
            mkdir(name)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


def removedirs(name: object) -> None:
    rmdir(name)
    folder = fspath(name).rstrip(sep + "/")
    while path.basename(folder := path.dirname(folder)):
        try:
            rmdir(folder)
        except OSError:
            return


class DirEntry(PathLike):
    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, path.join(folder, name)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return path.isdir(self) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return path.isfile(self) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return path.islink(self)

    def stat(self) -> stat_result:
        return stat(self)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class _Entries:
    def __init__(self, entries: list) -> None:
        self._left = iter(entries)

    def __iter__(self) -> "_Entries":
        return self

    def __next__(self) -> DirEntry:
        return next(self._left)

    def close(self, *_exception: object) -> None:
        self._left = iter(())

    __enter__, __exit__ = __iter__, close


def scandir(path: object = None) -> _Entries:
    """Parcourt un dossier : chaque élément a name, path, is_file() et is_dir()."""
    folder = curdir if path is None else fspath(path)
    return _Entries([DirEntry(folder, name) for name in listdir(folder)])


def walk(top: object, topdown: bool = True, onerror: object = None, followlinks: bool = False):
    """Parcourt une arborescence : donne (dossier, ses sous-dossiers, ses fichiers) pour chacun."""
    top, folders, files = fspath(top), [], []
    try:
        entries = scandir(top)
    except OSError as failure:
        if onerror is not None:
            onerror(failure)
        return
    for entry in entries:
        (folders if entry.is_dir() else files).append(entry.name)
    if topdown:
        yield top, folders, files
    for below in [path.join(top, folder) for folder in folders]:
        if followlinks or not path.islink(below):
            yield from walk(below, topdown, onerror, followlinks)
    if not topdown:
        yield top, folders, files
