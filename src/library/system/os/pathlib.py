"""Les chemins de fichiers, sous forme d'objets : Path("cours") / "notes.csv"."""

import ntpath as _ntpath
import os as _os
import posixpath as _posixpath

__all__ = ["PurePath", "PurePosixPath", "PureWindowsPath", "Path", "PosixPath", "WindowsPath"]


class PurePath(_os.PathLike, _Lacking):
    """Un chemin qui ne touche pas au disque."""

    parser = _os.path

    def __new__(cls, *_args: object, **_options: object) -> "PurePath":
        return object.__new__(_CONCRETE.get(cls, cls))

    def __init__(self, *args: object) -> None:
        parser = self.parser
        pieces = [self._piece(arg) for arg in args]
        drive, root, rest = parser.splitroot(parser.join("", *pieces).replace("/", parser.sep))
        # A share is always followed by its root.
        if drive.count("\\") == (5 if drive[2:4] in ("?\\", ".\\") else 3) and drive[-1] != "\\":
            root = "\\"
        self.drive, self.root, self.anchor = drive, root, drive + root
        self._names = [name for name in rest.split(parser.sep) if name not in ("", ".")]

    def _piece(self, arg: object) -> str:
        if isinstance(arg, PurePath):
            return arg.as_posix()
        text = arg.__fspath__() if hasattr(arg, "__fspath__") else arg
        if not isinstance(text, str):
            raise TypeError(
                "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
                f"not {type(text).__name__!r}"
            )
        return text

    def with_segments(self, *pathsegments: object) -> "PurePath":
        return type(self)(*pathsegments)

    def _spelt(self, anchor: str, names: list) -> str:
        # A first name such as `c:a` must not be taken for a drive.
        is_ambiguous = not anchor and names and self.parser.splitdrive(names[0])[0]
        return anchor + self.parser.sep.join(["."] + names if is_ambiguous else names) or "."

    def _with_names(self, names: list) -> "PurePath":
        return self.with_segments(self._spelt(self.anchor, names))

    def __str__(self) -> str:
        return self._spelt(self.anchor, self._names)

    def __bytes__(self):
        return str(self).encode()

    def __fspath__(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def as_posix(self) -> str:
        return str(self).replace(self.parser.sep, "/")

    def _key(self) -> list:
        return self.parser.normcase(str(self)).split(self.parser.sep)

    def _is_comparable(self, other: object) -> bool:
        return isinstance(other, PurePath) and self.parser is other.parser

    def __hash__(self) -> int:
        return hash(tuple(self._key()))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if self._is_comparable(other) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self._key() < other._key() if self._is_comparable(other) else NotImplemented

    def __le__(self, other: object) -> bool:
        return self._key() <= other._key() if self._is_comparable(other) else NotImplemented

    def __truediv__(self, other: object) -> "PurePath":
        return self.joinpath(other) if _is_path(other) else NotImplemented

    def __rtruediv__(self, other: object) -> "PurePath":
        return self.with_segments(other, self) if _is_path(other) else NotImplemented

    def joinpath(self, *pathsegments: object) -> "PurePath":
        return self.with_segments(self, *pathsegments)

    @property
    def parts(self) -> tuple:
        return (self.anchor, *self._names) if self.anchor else tuple(self._names)

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        stem, _, ending = self.name.rpartition(".")
        return "." + ending if stem and ending else ""

    @property
    def suffixes(self) -> list:
        endings = [] if self.name.endswith(".") else self.name.lstrip(".").split(".")[1:]
        return ["." + ending for ending in endings]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    @property
    def parent(self) -> "PurePath":
        return self._with_names(self._names[:-1])

    @property
    def parents(self) -> tuple:
        return tuple(self._with_names(self._names[:n]) for n in reversed(range(len(self._names))))

    def with_name(self, name: str) -> "PurePath":
        if name in ("", ".") or "/" in name or self.parser.sep in name:
            raise ValueError(f"Invalid name {name!r}")
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        return self._with_names([*self._names[:-1], name])

    def with_stem(self, stem: str) -> "PurePath":
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> "PurePath":
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        if suffix == "." or suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return self.parser.isabs(self)

    def is_relative_to(self, other: object) -> bool:
        return self.with_segments(other) in (self, *self.parents)

    def relative_to(self, other: object, /, *, walk_up: bool = False) -> "PurePath":
        other = self.with_segments(other)
        for climbed, base in enumerate((other, *other.parents)):
            if self.is_relative_to(base):
                names = [".."] * climbed + self._names[len(base._names) :]
                return self.with_segments(self._spelt("", names))
            if not walk_up:
                raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r}")
            if base.name == "..":
                raise ValueError(f"'..' segment in {str(other)!r} cannot be walked")
        raise ValueError(f"{str(self)!r} and {str(other)!r} have different anchors")

    def _minds_case(self, case_sensitive: bool | None) -> bool:
        return self.parser is _posixpath if case_sensitive is None else case_sensitive

    def match(self, path_pattern: object, *, case_sensitive: bool | None = None) -> bool:
        from glob import _matcher

        pattern, case = self.with_segments(path_pattern), self._minds_case(case_sensitive)
        if not pattern.parts:
            raise ValueError("empty pattern")
        parts = self.parts if pattern.anchor else self._names[-len(pattern.parts) :]
        pairs = zip(pattern.parts, parts)
        return len(parts) == len(pattern.parts) and all(_matcher(p, case)(name) for p, name in pairs)


def _is_path(value: object) -> bool:
    return isinstance(value, str) or hasattr(value, "__fspath__")


class PurePosixPath(PurePath):
    parser = _posixpath


class PureWindowsPath(PurePath):
    parser = _ntpath


class Path(PurePath):
    """Un chemin : / le prolonge ; name, stem, suffix et parent le découpent."""

    @classmethod
    def cwd(cls) -> "Path":
        return cls(_os.getcwd())

    def absolute(self) -> "Path":
        return self if self.is_absolute() else self.with_segments(_os.getcwd(), self)

    def resolve(self, strict: bool = False) -> "Path":
        """Renvoie le chemin complet, depuis la racine."""
        return self.with_segments(_os.path.realpath(self, strict=strict))

    def stat(self) -> _os.stat_result:
        return _os.stat(self)

    def exists(self) -> bool:
        """Dit si ce fichier ou ce dossier existe."""
        return _os.path.exists(self)

    def is_file(self) -> bool:
        return _os.path.isfile(self)

    def is_dir(self) -> bool:
        return _os.path.isdir(self)

    def is_symlink(self) -> bool:
        return _os.path.islink(self)

    def samefile(self, other_path: object) -> bool:
        return _os.path.samefile(self, other_path)

    def open(self, mode="r", buffering=-1, encoding=None, errors=None, newline=None) -> object:
        return open(self, mode, buffering, encoding, errors, newline)

    def read_text(self, encoding=None, errors=None, newline=None) -> str:
        """Renvoie tout le texte du fichier."""
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def write_text(self, data: str, encoding=None, errors=None, newline=None) -> int:
        """Remplace le contenu du fichier par ce texte."""
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def write_bytes(self, data: bytes) -> int:
        if not isinstance(data, (bytes, bytearray)):
            raise TypeError(f"memoryview: a bytes-like object is required, not {type(data).__name__!r}")
        with self.open("wb") as file:
            return file.write(data)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        if not (exist_ok and self.exists()):
            self.open("xb").close()

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if parents:
            _os.makedirs(self, exist_ok=exist_ok)
        elif not (exist_ok and self.is_dir()):
            _os.mkdir(self)

    def rmdir(self) -> None:
        _os.rmdir(self)

    def unlink(self, missing_ok: bool = False) -> None:
        if not missing_ok or self.exists():
            _os.remove(self)

    def rename(self, target: object) -> "Path":
        _os.rename(self, target)
        return self.with_segments(target)

    def replace(self, target: object) -> "Path":
        _os.replace(self, target)
        return self.with_segments(target)

    def iterdir(self) -> object:
        """Parcourt ce que contient le dossier."""
        return (self / name for name in _os.listdir(self))

    def walk(self, top_down: bool = True, on_error: object = None, follow_symlinks: bool = False):
        for folder, folders, files in _os.walk(self, top_down, on_error, follow_symlinks):
            yield self.with_segments(folder), folders, files

    def glob(self, pattern: object, *, case_sensitive: bool | None = None) -> object:
        """Parcourt ce qui correspond à un motif, comme "*.csv" ; "**" descend dans les dossiers."""
        from glob import _search

        parsed = self.with_segments(pattern)
        if parsed.anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not parsed.parts:
            raise ValueError(f"Unacceptable pattern: {parsed!r}")
        patterns = parsed._names + [""] * (str(pattern)[-1] in ("/", self.parser.sep))
        found = _search(str(self), "", patterns, True, True, self._minds_case(case_sensitive))
        return map(self.joinpath, found)

    def rglob(self, pattern: object, *, case_sensitive: bool | None = None) -> object:
        return self.glob(self.parser.join("**", pattern), case_sensitive=case_sensitive)


class PosixPath(Path, PurePosixPath):
    pass


class WindowsPath(Path, PureWindowsPath):
    pass


_CONCRETE = {
    PurePath: PureWindowsPath if _os.name == "nt" else PurePosixPath,
    Path: WindowsPath if _os.name == "nt" else PosixPath,
}
