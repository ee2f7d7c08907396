"""Conteneurs : deque, Counter, defaultdict, OrderedDict et namedtuple."""

# deque, and the helpers whose names are not defined here, come from mod.rs.


class defaultdict(dict):
    default_factory = None
    __missing__ = _make_default

    def __init__(self, factory: object = None, /, *args: object, **entries: object) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = factory
        dict.update(self, *args, **entries)

    def __repr__(self) -> str:
        factory = _unless_cycle(self, lambda: repr(self.default_factory))
        return f"{type(self).__name__}({factory}, {dict.__repr__(self)})"

    def copy(self) -> "defaultdict":
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __or__(self, other: dict) -> "defaultdict":
        if not isinstance(other, dict):
            return NotImplemented
        return type(self)(self.default_factory, {**self, **other})

    def __ror__(self, other: dict) -> "defaultdict":
        if not isinstance(other, dict):
            return NotImplemented
        return type(self)(self.default_factory, {**other, **self})


_NOTHING = object()


class OrderedDict(dict):
    keys, values, items = _ordered_keys, _ordered_values, _ordered_items

    def __init__(self, other: object = (), /, **entries: object) -> None:
        OrderedDict.update(self, other, **entries)

    def update(self, other: object = (), /, **entries: object) -> None:
        # Unlike a dict's, it goes through the `__setitem__` of a subclass.
        for key, value in dict(other, **entries).items():
            self[key] = value

    @classmethod
    def fromkeys(cls, iterable: object, value: object = None) -> "OrderedDict":
        return super().fromkeys(iterable, value)

    def setdefault(self, key: object, default: object = None) -> object:
        if key not in self:
            self[key] = default
        return self[key]

    def pop(self, key: object, default: object = _NOTHING) -> object:
        return dict.pop(self, key) if default is _NOTHING else dict.pop(self, key, default)

    def __repr__(self) -> str:
        show = lambda: f"{type(self).__name__}({dict(self.items()) if self else ''})"
        return _unless_cycle(self, show)

    def __eq__(self, other: object) -> bool:
        is_equal = dict.__eq__(self, other)
        if is_equal is True and isinstance(other, OrderedDict):
            return list(self) == list(other)
        return is_equal

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __or__(self, other: dict) -> "OrderedDict":
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: dict) -> "OrderedDict":
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented

    def copy(self) -> "OrderedDict":
        return type(self)(self)

    def popitem(self, last: bool = True) -> tuple:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return dict.popitem(self)
        key = next(iter(self))
        return key, dict.pop(self, key)

    def move_to_end(self, key: object, last: bool = True) -> None:
        moved = {key: dict.pop(self, key)}
        if not last:
            moved.update(self)
            dict.clear(self)
        dict.update(self, moved)


_name_in_full(deque, defaultdict, OrderedDict)


class Counter(dict):
    __missing__ = _zero

    def __init__(self, items: object = None, /, **counts: int) -> None:
        self.update(items, **counts)

    def __repr__(self) -> str:
        if not self:
            return f"{type(self).__name__}()"
        try:
            counts = dict(self.most_common())
        except TypeError:
            counts = dict(self)
        return f"{type(self).__name__}({counts!r})"

    def __delitem__(self, item: object) -> None:
        self.pop(item, None)

    def update(self, items: object = None, /, **counts: int) -> None:
        if isinstance(items, dict):
            for item, count in items.items():
                self[item] = count + self[item] if item in self else count
        elif items is not None:
            _count(self, items)
        if counts:
            self.update(counts)

    def subtract(self, items: object = None, /, **counts: int) -> None:
        for item, count in Counter(items, **counts).items():
            self[item] -= count

    def most_common(self, n: int | None = None) -> list[tuple]:
        ranking = sorted(self.items(), key=lambda entry: entry[1], reverse=True)
        return ranking if n is None else ranking[: max(n, 0)]

    def elements(self) -> object:
        return (item for item, count in self.items() for _ in range(count))

    def total(self) -> int:
        return sum(self.values())

    def copy(self) -> "Counter":
        return type(self)(self)

    @classmethod
    def fromkeys(cls, iterable: object, v: object = None) -> None:
        raise NotImplementedError(
            "Counter.fromkeys() is undefined.  Use Counter(iterable) instead."
        )

    def _combined(self, other: "Counter", combine: object) -> "Counter":
        if not isinstance(other, Counter):
            return NotImplemented
        counts = ((item, combine(self[item], other[item])) for item in {**self, **other})
        return Counter({item: count for item, count in counts if count > 0})

    def _becomes(self, result: "Counter") -> "Counter":
        self.clear()
        self.update(result)
        return self

    def _always(self, other: "Counter", holds: object) -> bool:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(holds(self[item], other[item]) for item in {**self, **other})

    def __add__(self, other: "Counter") -> "Counter":
        return self._combined(other, lambda a, b: a + b)

    def __sub__(self, other: "Counter") -> "Counter":
        return self._combined(other, lambda a, b: a - b)

    def __or__(self, other: "Counter") -> "Counter":
        return self._combined(other, max)

    def __and__(self, other: "Counter") -> "Counter":
        return self._combined(other, min)

    def __iadd__(self, other: dict) -> "Counter":
        return self._becomes(self + Counter(other))

    def __isub__(self, other: dict) -> "Counter":
        return self._becomes(self - Counter(other))

    def __ior__(self, other: dict) -> "Counter":
        return self._becomes(self | Counter(other))

    def __iand__(self, other: dict) -> "Counter":
        return self._becomes(self & Counter(other))

    def __pos__(self) -> "Counter":
        return self + Counter()

    def __neg__(self) -> "Counter":
        return Counter() - self

    def __eq__(self, other: object) -> bool:
        return self._always(other, lambda a, b: a == b)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __le__(self, other: "Counter") -> bool:
        return self._always(other, lambda a, b: a <= b)

    def __ge__(self, other: "Counter") -> bool:
        return self._always(other, lambda a, b: a >= b)

    def __lt__(self, other: "Counter") -> bool:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: "Counter") -> bool:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented


_KEYWORDS = """False None True and as assert async await break class continue def del elif else
except finally for from global if import in is lambda nonlocal not or pass raise return try while
with yield""".split()


class _Record:
    """The methods that each named tuple receives."""

    @classmethod
    def _make(cls, iterable: object) -> tuple:
        record = tuple.__new__(cls, iterable)
        if len(record) != len(cls._fields):
            raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(record)}")
        return record

    def _replace(self, /, **changes: object) -> tuple:
        record = self._make([changes.pop(name, old) for name, old in zip(self._fields, self)])
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)!r}")
        return record

    def __getnewargs__(self) -> tuple:
        return tuple(self)

    def _asdict(self) -> dict:
        return dict(zip(self._fields, self))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in zip(self._fields, self))
        return f"{type(self).__name__}({fields})"


def _field(position: int) -> property:
    def refuse(record: tuple, value: object) -> None:
        raise AttributeError("can't set attribute")

    return property(lambda record: record[position], refuse)


def _flaw(name: str, earlier: list[str] | None) -> str | None:
    """What is wrong with the name of a field that follows `earlier`, or else of the type."""
    if not name.isidentifier():
        return f"Type names and field names must be valid identifiers: {name!r}"
    if name in _KEYWORDS:
        return f"Type names and field names cannot be a keyword: {name!r}"
    if earlier is not None and name.startswith("_"):
        return f"Field names cannot start with an underscore: {name!r}"
    if earlier is not None and name in earlier:
        return f"Encountered duplicate field name: {name!r}"
    return None


def _equip(cls: type, fields: list[str], defaults: tuple) -> None:
    """Makes a named tuple of a subclass of tuple."""
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")
    cls._fields = cls.__match_args__ = tuple(fields)
    cls._field_defaults = dict(zip(fields[len(fields) - len(defaults) :], defaults))
    for name in ("_make", "_replace", "_asdict", "__getnewargs__", "__repr__"):
        if name not in vars(cls):
            setattr(cls, name, vars(_Record)[name])
    for position, name in enumerate(fields):
        setattr(cls, name, _field(position))
    # A real signature, in a class of the same name, words the errors of a bad call.
    scope = {"_new": tuple.__new__, "_defaults": cls._field_defaults}
    params = [
        f"{name}=_defaults[{name!r}]" if name in scope["_defaults"] else name for name in fields
    ]
    values = "".join(f"{name}, " for name in fields)
    definition = f"def __new__(_cls, {', '.join(params)}): return _new(_cls, ({values}))"
    exec(f"class {cls.__name__}:\n {definition}", scope)
    cls.__new__ = scope[cls.__name__].__new__
    cls.__replace__ = cls._replace


def namedtuple(
    typename: str,
    field_names: str | list[str],
    *,
    rename: bool = False,
    defaults: list | None = None,
    module: str | None = None,
) -> type:
    if flaw := _flaw(str(typename), None):
        raise ValueError(flaw)
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    fields = []
    for name in map(str, field_names):
        flaw = _flaw(name, fields)
        if flaw and not rename:
            raise ValueError(flaw)
        fields.append(f"_{len(fields)}" if flaw else name)
    doc = f"{typename}({', '.join(fields)}{',' * (len(fields) == 1)})"
    cls = type(typename, (tuple,), {"__doc__": doc, "__slots__": ()})
    cls.__module__ = _calling_module() if module is None else str(module)
    _equip(cls, fields, () if defaults is None else tuple(defaults))
    return cls
