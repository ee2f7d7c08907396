"""Cherche des fichiers d'après un motif : * vaut n'importe quel texte, et ? un caractère."""

import os as _os
import re as _re

_path = _os.path


def has_magic(s: str) -> bool:
    return "*" in s or "?" in s or "[" in s


def escape(pathname: str) -> str:
    drive, rest = _path.splitdrive(pathname)
    return drive + "".join(f"[{c}]" if has_magic(c) else c for c in rest)


def _translated(piece: _re.Match) -> str:
    """A wildcard, a set or a character, as a regular expression."""
    negation, members = piece.groups()
    if members is None:
        return {"*": ".*", "?": "."}.get(piece[0][0]) or _re.escape(piece[0])
    spans = [(low, high or low) for low, high in _re.findall(r"(?s)(.)(?:-(.))?", members)]
    choices = "".join(f"{_re.escape(low)}-{_re.escape(high)}" for low, high in spans if low <= high)
    return f"[{'^' * len(negation)}{choices}]" if choices else "." if negation else "(?!)"


def _matcher(pattern: str, case_sensitive: bool) -> object:
    """Tells whether one name fits `pattern`."""
    expression = _re.sub(r"(?s)\[(!?+)(.[^]]*)]|\*+|.", _translated, pattern)
    return _re.compile(("(?s)" if case_sensitive else "(?si)") + expression).fullmatch


def _search(base: str, found: str, patterns: list, recursive: bool, hidden: bool, case: bool):
    """The paths from `base` that start with `found` and go on as `patterns` say."""
    if not patterns:
        yield found
        return
    pattern, *later = patterns
    here = _path.join(base, found) or "."

    def below(name: str, rest: list):
        return _search(base, _path.join(found, name), rest, recursive, hidden, case)

    if not has_magic(pattern):
        if _path.exists(_path.join(here, pattern)) if pattern else _path.isdir(here):
            yield from below(pattern, later)
        return
    try:
        names = [name for name in _os.listdir(here) if hidden or name[0] != "." or pattern[0] == "."]
    except OSError:
        return
    if recursive and pattern == "**":
        yield from below("", later)
        for name in names:
            entry = _path.join(here, name)
            if _path.isdir(entry) and not _path.islink(entry):
                deeper = below(name, patterns)
                if not later:
                    yield next(deeper).rstrip(_os.sep)
                yield from deeper
            elif not later:
                yield _path.join(found, name)
    else:
        for name in filter(_matcher(pattern, case), names):
            yield from below(name, later)


def iglob(pathname: str, *, root_dir: object = None, recursive=False, include_hidden=False):
    path, patterns = _os.fspath(pathname), []
    while has_magic(_path.splitdrive(path)[1]):
        path, pattern = _path.split(path)
        patterns.insert(0, pattern)
    base = _os.fspath(root_dir or "")
    if patterns or _path.exists(_path.join(base, path)):
        yield from filter(None, _search(base, path, patterns, recursive, include_hidden, _os.sep == "/"))


def glob(pathname: str, *, root_dir: object = None, recursive=False, include_hidden=False) -> list:
    """Renvoie la liste des chemins qui correspondent au motif, comme "*.csv"."""
    return list(iglob(pathname, root_dir=root_dir, recursive=recursive, include_hidden=include_hidden))
