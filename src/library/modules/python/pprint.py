"""Afficher lisiblement une structure : un élément par ligne dès qu'elle est
trop large, et les clés des dictionnaires dans l'ordre.

>>> from pprint import pprint
>>> pprint([[1, 2, 3], [4, 5, 6]], width=20)
[[1, 2, 3],
 [4, 5, 6]]
"""

from collections import Counter, OrderedDict, defaultdict, deque

__all__ = ["pprint", "pformat", "isreadable", "isrecursive", "saferepr", "PrettyPrinter", "pp"]


class _Comparable:
    """Sorts any values: those that have no order go by the name of their type."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __lt__(self, other: "_Comparable") -> bool:
        try:
            return self.value < other.value
        except TypeError:
            return str(type(self.value)) < str(type(other.value))


def _family(value: object) -> type | None:
    """The container that it is, unless its class has its own `__repr__`."""
    for cls in type(value).__mro__:
        if cls in _LAYOUTS:
            return cls
        if "__repr__" in vars(cls):
            return None


def _brackets(items: list | tuple) -> tuple[str, str]:
    return ("[", "]") if isinstance(items, list) else ("(", ",)" if len(items) == 1 else ")")


def _words(line: str) -> list[str]:
    """Each with the blanks that follow it."""
    ends = [at for at in range(1, len(line)) if line[at - 1].isspace() and not line[at].isspace()]
    return [line[start:end] for start, end in zip([0, *ends], [*ends, len(line)])]


def _packed(pieces: list, room: int, last_room: int) -> list[str]:
    """The reprs of runs of pieces, each as long as fits."""
    runs = []
    for rank, piece in enumerate(pieces, 1):
        if runs and len(repr(runs[-1] + piece)) <= (last_room if rank == len(pieces) else room):
            runs[-1] += piece
        else:
            runs.append(piece)
    return [repr(run) for run in runs]


class PrettyPrinter:
    """Des réglages pour pprint et pformat."""

    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: object = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        if int(indent) < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if not int(width):
            raise ValueError("width must be != 0")
        self._indent, self._width, self._depth, self._stream = (
            int(indent),
            int(width),
            depth,
            stream,
        )
        self._is_compact, self._sorts, self._groups = compact, sort_dicts, underscore_numbers

    def pprint(self, object: object) -> None:
        print(self.pformat(object), file=self._stream)

    def pformat(self, object: object) -> str:
        return self._laid_out(object, 0, 0, ())

    def isrecursive(self, object: object) -> bool:
        self._flat_afresh(object)
        return self._is_recursive

    def isreadable(self, object: object) -> bool:
        self._flat_afresh(object)
        return self._is_readable

    def _flat_afresh(self, value: object) -> str:
        self._is_readable, self._is_recursive = True, False
        return self._flat(value, ())

    def _entries(self, mapping: dict) -> list[tuple]:
        entries = list(mapping.items())
        return sorted(entries, key=lambda entry: _Comparable(entry[0])) if self._sorts else entries

    def _cycle(self, value: object) -> str:
        self._is_readable, self._is_recursive = False, True
        return f"<Recursion on {type(value).__name__} with id={id(value)}>"

    def _flat(self, value: object, path: tuple) -> str:
        """On one line. `path` has the ids of the containers around it."""
        family = _family(value)
        if family not in (dict, list, tuple) or not value:
            text = f"{value:_d}" if self._groups and type(value) is int else repr(value)
            if not text or text[0] == "<":
                self._is_readable = False
            return text
        opening, closing = "{}" if family is dict else _brackets(value)
        if self._depth and len(path) >= self._depth:
            self._is_readable = False
            return f"{opening}...{closing}"
        if id(value) in path:
            return self._cycle(value)
        path += (id(value),)
        if family is dict:
            items = [
                f"{self._flat(k, path)}: {self._flat(v, path)}" for k, v in self._entries(value)
            ]
        else:
            items = [self._flat(item, path) for item in value]
        return opening + ", ".join(items) + closing

    def _laid_out(self, value: object, column: int, reserve: int, path: tuple) -> str:
        """From this column on, with room left for the `reserve` characters that follow."""
        if id(value) in path:
            return self._cycle(value)
        text = self._flat(value, path)
        if len(text) <= self._width - column - reserve:
            return text
        family = _family(value)
        layout = _LAYOUTS[family] if family and value else _is_dataclass(value) and _dataclass
        return layout and layout(self, value, column, reserve, (*path, id(value))) or text

    def _items(self, items: object, column: int, reserve: int, path: tuple) -> str:
        """One on each line, or as many as fit if it is compact. `column` is that of the bracket."""
        items, column, lines = list(items), column + self._indent, []
        is_open = False
        for rank, item in enumerate(items, 1):
            after = reserve if rank == len(items) else 1
            room = self._width - column - 1 - (reserve if rank == len(items) else 0)
            text = self._flat(item, path) if self._is_compact else None
            if text is None or len(text) > room:
                lines.append(self._laid_out(item, column, after, path))
                is_open = False
            elif is_open and len(lines[-1]) + 2 + len(text) <= room:
                lines[-1] += ", " + text
            else:
                lines.append(text)
                is_open = True
        return " " * (self._indent - 1) + f",\n{' ' * column}".join(lines)

    def _labelled(self, pairs: list[tuple], column: int, reserve: int, path: tuple) -> str:
        lines = []
        for rank, (label, value) in enumerate(pairs, 1):
            after = reserve if rank == len(pairs) else 1
            lines.append(label + self._laid_out(value, column + len(label), after, path))
        return f",\n{' ' * column}".join(lines)

    def _braced(self, entries: list[tuple], column: int, reserve: int, path: tuple) -> str:
        pairs = [(f"{self._flat(key, path)}: ", value) for key, value in entries]
        body = self._labelled(pairs, column + self._indent, reserve + 1, path)
        return "{" + " " * (self._indent - 1) + body + "}"


# How each kind of value is broken into lines. The arguments are those of `_laid_out`.


def _dict(printer: PrettyPrinter, value: dict, column: int, reserve: int, path: tuple) -> str:
    return printer._braced(printer._entries(value), column, reserve, path)


def _sequence(printer: PrettyPrinter, value: list, column: int, reserve: int, path: tuple) -> str:
    opening, closing = _brackets(value)
    return opening + printer._items(value, column, reserve + len(closing), path) + closing


def _set(printer: PrettyPrinter, value: set, column: int, reserve: int, path: tuple) -> str:
    opening, closing = "{}" if type(value) is set else (type(value).__name__ + "({", "})")
    items, column = sorted(value, key=_Comparable), column + len(opening) - 1
    return opening + printer._items(items, column, reserve + len(closing), path) + closing


def _deque(printer: PrettyPrinter, value: deque, column: int, reserve: int, path: tuple) -> str:
    name = type(value).__name__
    column += len(name) + 1
    if value.maxlen is None:
        return f"{name}([{printer._items(value, column, reserve + 2, path)}])"
    return (
        f"{name}([{printer._items(value, column, 2, path)}],\n{' ' * column}maxlen={value.maxlen})"
    )


def _counter(printer: PrettyPrinter, value: Counter, column: int, reserve: int, path: tuple) -> str:
    name = type(value).__name__
    return (
        f"{name}({printer._braced(value.most_common(), column + len(name) + 1, reserve + 1, path)})"
    )


def _ordered(printer: PrettyPrinter, value: dict, column: int, reserve: int, path: tuple) -> str:
    name, entries = type(value).__name__, list(value.items())
    return f"{name}({printer._laid_out(entries, column + len(name) + 1, reserve + 1, path)})"


def _default(printer: PrettyPrinter, value: dict, column: int, reserve: int, path: tuple) -> str:
    name = type(value).__name__
    column += len(name) + 1
    entries = _dict(printer, value, column, reserve + 1, path)
    return f"{name}({value.default_factory!r},\n{' ' * column}{entries})"


def _is_dataclass(value: object) -> bool:
    """Whether its `__repr__` is the one that `@dataclass` writes."""
    return getattr(type(value).__repr__, "__module__", "") == "dataclasses"


def _dataclass(
    printer: PrettyPrinter, value: object, column: int, reserve: int, path: tuple
) -> str:
    from dataclasses import fields

    name = type(value).__name__
    pairs = [
        (f"{field.name}=", getattr(value, field.name)) for field in fields(value) if field.repr
    ]
    return f"{name}({printer._labelled(pairs, column + len(name) + 1, reserve, path)})"


def _text(printer: PrettyPrinter, value: str, column: int, reserve: int, path: tuple) -> str:
    """Literals that follow each other. Alone, they need brackets around them."""
    is_alone = len(path) == 1
    room, reserve = printer._width - column - is_alone, reserve + is_alone
    if isinstance(value, bytes):
        groups = [value[start : start + 4] for start in range(0, len(value), 4)]
        literals = _packed(groups, room, room - reserve * bool(len(value) % 4))
    else:
        *lines, last = value.splitlines(True)
        literals = [literal for line in lines for literal in _packed(_words(line), room, room)]
        literals += _packed(_words(last), room, room - reserve)
    text = f"\n{' ' * (column + is_alone)}".join(literals)
    return f"({text})" if is_alone and len(literals) > 1 else text


_LAYOUTS = {dict: _dict, list: _sequence, tuple: _sequence, set: _set, frozenset: _set}
_LAYOUTS |= {deque: _deque, Counter: _counter, OrderedDict: _ordered, defaultdict: _default}
_LAYOUTS |= {str: _text, bytes: _text}


def pformat(
    object: object, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool
) -> str:
    """Le texte que pprint affiche."""
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pprint(
    object: object,
    stream: object = None,
    indent: int = 1,
    width: int = 80,
    depth: int | None = None,
    **options: bool,
) -> None:
    """Affiche une structure sur plusieurs lignes si elle dépasse width."""
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object: object, *args: object, sort_dicts: bool = False, **options: object) -> None:
    """Comme pprint, sans trier les dictionnaires."""
    pprint(object, *args, sort_dicts=sort_dicts, **options)


def saferepr(object: object) -> str:
    return PrettyPrinter()._flat_afresh(object)


def isreadable(object: object) -> bool:
    return PrettyPrinter().isreadable(object)


def isrecursive(object: object) -> bool:
    return PrettyPrinter().isrecursive(object)
