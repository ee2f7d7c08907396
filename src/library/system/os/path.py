"""Les chemins de fichiers, sous forme de chaînes."""

# This is both `posixpath` and `ntpath`. In the second, a path may start with a drive, either
# slash separates, and case does not count.

import _os

_WINDOWS = __name__ == "ntpath"
sep, altsep, pathsep, devnull = ("\\", "/", ";", "nul") if _WINDOWS else ("/", None, ":", "/dev/null")
curdir, pardir, extsep = ".", "..", "."
_SEPARATORS = sep + "/"


def _text(path: object) -> str:
    path = _os.fspath(path)
    if isinstance(path, bytes):
        _refuse("les noms de fichiers en octets")
    return path


def _drive(path: str) -> str:
    """`C:`, or a server and its share."""
    plain = path.replace("/", sep)
    if not plain.startswith(2 * sep):
        return path[:2] if path[1:2] == ":" and plain[0] != sep else ""
    length = 6 if plain[:8].upper() == "\\\\?\\UNC\\" else 4
    return path[: len(sep.join(plain.split(sep)[:length]))]


def splitroot(p: object) -> tuple:
    path = _text(p)
    drive = _drive(path) if _WINDOWS else ""
    path = path[len(drive) :]
    slashes = len(path) - len(path.lstrip(_SEPARATORS))
    # POSIX leaves the meaning of exactly two slashes open.
    kept = 2 if slashes == 2 and not _WINDOWS else min(slashes, 1)
    return drive, path[:kept], path[kept:]


def splitdrive(p: object) -> tuple:
    drive, root, rest = splitroot(p)
    return drive, root + rest


def normcase(s: object) -> str:
    return _text(s).replace("/", sep).lower() if _WINDOWS else _text(s)


def isabs(s: object) -> bool:
    path = normcase(s)
    return path[1:3] == ":\\" or path[:2] == 2 * sep if _WINDOWS else path[:1] == sep


def _lacks_separator(path: str) -> bool:
    return path[-1:] not in _SEPARATORS


def join(a: object, *p: object) -> str:
    """Met des morceaux de chemin bout à bout, avec le séparateur du système."""
    drive, path = splitdrive(a)
    for piece in p:
        if not isinstance(piece, (str, bytes)) and not hasattr(piece, "__fspath__"):
            kind = type(piece).__name__
            raise TypeError(f"join() argument must be str, bytes, or os.PathLike object, not {kind!r}")
        new_drive, root, rest = splitroot(piece)
        if root or new_drive and new_drive.lower() != drive.lower():
            path = ""
        drive = new_drive or drive
        path += sep * _lacks_separator(path) + root + rest
    is_after_share = path[:1] not in _SEPARATORS and _lacks_separator(drive) and drive[-1] != ":"
    return drive + sep * is_after_share + path


def split(p: object) -> tuple:
    """Sépare le dossier et le dernier nom."""
    drive, path = splitdrive(p)
    cut = max(path.rfind(sep), path.rfind("/")) + 1
    folder = path[:cut].rstrip(_SEPARATORS) or path[: min(cut, 1) if _WINDOWS else cut]
    return drive + folder, path[cut:]


def basename(p: object) -> str:
    """Renvoie le dernier nom du chemin."""
    return split(p)[1]


def dirname(p: object) -> str:
    """Renvoie le chemin sans son dernier nom."""
    return split(p)[0]


def splitext(p: object) -> tuple:
    """Sépare l'extension : ('notes', '.csv')."""
    path = _text(p)
    name = path.replace("/", sep).rpartition(sep)[2]
    cut = path.rfind(".") if "." in name.lstrip(".") else len(path)
    return path[:cut], path[cut:]


def _names(path: str) -> list:
    return [name for name in path.replace("/", sep).split(sep) if name not in ("", curdir)]


def normpath(path: object) -> str:
    drive, root, rest = splitroot(path)
    kept = []
    for name in _names(rest):
        if name == pardir and kept and kept[-1] != pardir:
            kept.pop()
        elif name != pardir or not root:
            kept.append(name)
    return (drive + root).replace("/", sep) + sep.join(kept) or curdir


def abspath(path: object) -> str:
    """Renvoie le chemin complet, depuis la racine."""
    return normpath(path if isabs(path) else join(_os.getcwd(), path))


def realpath(filename: object, *, strict: bool = False) -> str:
    path, missing = _text(filename), []
    path = path if isabs(path) else join(_os.getcwd(), path)
    while True:
        try:
            return normpath(join(_os.real_path(path), *reversed(missing)))
        except OSError:
            if strict or path == dirname(path):
                raise
        path, name = split(path)
        missing.append(name)


def _shared(sequences: list) -> int:
    """How many first items they have in common."""
    columns = enumerate(zip(*sequences))
    differing = (rank for rank, items in columns if items.count(items[0]) < len(items))
    return next(differing, min(map(len, sequences)))


def commonprefix(m: list) -> object:
    items = [item if isinstance(item, (list, tuple)) else _os.fspath(item) for item in m]
    return items[0][: _shared(items)] if items else ""


def commonpath(paths: object) -> str:
    paths = list(paths)
    if not paths:
        raise ValueError(f"commonpath() arg is an empty {'iterable' if _WINDOWS else 'sequence'}")
    drives, roots, rests = zip(*(splitroot(normcase(path)) for path in paths))
    if len(set(drives)) > 1:
        raise ValueError("Paths don't have the same drive")
    if any(roots) != all(roots):
        kinds = "rooted and not-rooted" if _WINDOWS and not drives[0] else "absolute and relative"
        raise ValueError(f"Can't mix {kinds} paths")
    drive, root, rest = splitroot(_text(paths[0]).replace("/", sep))
    return drive + root[:1] + sep.join(_names(rest)[: _shared([_names(it) for it in rests])])


def relpath(path: object, start: object = None) -> str:
    if not _text(path):
        raise ValueError("no path specified")
    drive, _, target = splitroot(abspath(path))
    other_drive, _, origin = splitroot(abspath(curdir if start is None else start))
    if normcase(drive) != normcase(other_drive):
        raise ValueError(f"path is on mount {drive!r}, start on mount {other_drive!r}")
    shared = _shared([_names(normcase(target)), _names(normcase(origin))])
    return sep.join([pardir] * len(_names(origin)[shared:]) + _names(target)[shared:]) or curdir


def _described(path: object) -> tuple:
    """As `_os.describe`, with a mode of 0 for what cannot be reached."""
    try:
        return _os.describe(path)
    except (OSError, ValueError):
        return 0, 0, None, False


def exists(path: object) -> bool:
    """Dit si ce fichier ou ce dossier existe."""
    return _described(path)[0] != 0


def isfile(path: object) -> bool:
    """Dit si c'est un fichier."""
    return _described(path)[0] >> 12 == 0o10


def isdir(s: object) -> bool:
    """Dit si c'est un dossier."""
    return _described(s)[0] >> 12 == 0o04


def islink(path: object) -> bool:
    return _described(path)[3]


def getsize(filename: object) -> int:
    """Renvoie la taille d'un fichier, en octets."""
    return _os.describe(filename)[1]


def getmtime(filename: object) -> float:
    from os import stat

    return stat(filename).st_mtime


def samefile(f1: object, f2: object) -> bool:
    _os.describe(f1), _os.describe(f2)
    return _os.real_path(f1) == _os.real_path(f2)
