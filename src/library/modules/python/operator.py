"""Les opérateurs de Python sous forme de fonctions."""

# index, itemgetter, attrgetter and the operators in place come from operator.rs.

add = lambda a, b, /: a + b
sub = lambda a, b, /: a - b
mul = lambda a, b, /: a * b
truediv = lambda a, b, /: a / b
floordiv = lambda a, b, /: a // b
mod = lambda a, b, /: a % b
matmul = lambda a, b, /: a @ b
pow = lambda a, b, /: a**b
and_ = lambda a, b, /: a & b
or_ = lambda a, b, /: a | b
xor = lambda a, b, /: a ^ b
lshift = lambda a, b, /: a << b
rshift = lambda a, b, /: a >> b
lt = lambda a, b, /: a < b
le = lambda a, b, /: a <= b
eq = lambda a, b, /: a == b
ne = lambda a, b, /: a != b
ge = lambda a, b, /: a >= b
gt = lambda a, b, /: a > b
is_ = lambda a, b, /: a is b
is_not = lambda a, b, /: a is not b
contains = lambda a, b, /: b in a
getitem = lambda a, b, /: a[b]
neg = lambda a, /: -a
pos = lambda a, /: +a
inv = invert = lambda a, /: ~a
not_ = lambda a, /: not a
truth = lambda a, /: bool(a)
call = lambda obj, /, *args, **keywords: obj(*args, **keywords)
countOf = lambda a, b, /: sum(item is b or bool(item == b) for item in a)
# The built-in becomes a name of this module.
abs = abs


def setitem(a: object, b: object, c: object, /) -> None:
    a[b] = c


def delitem(a: object, b: object, /) -> None:
    del a[b]


def indexOf(a: object, b: object, /) -> int:
    for position, item in enumerate(a):
        if item is b or item == b:
            return position
    raise ValueError("sequence.index(x): x not in sequence")


def _sequence(a: object) -> object:
    if not hasattr(a, "__getitem__"):
        raise TypeError(f"'{type(a).__name__}' object can't be concatenated")
    return a


concat = lambda a, b, /: _sequence(a) + b
iconcat = lambda a, b, /: iadd(_sequence(a), b)


def length_hint(obj: object, default: int = 0, /) -> int:
    default = index(default)
    for method in ("__len__", "__length_hint__"):
        try:
            hint = getattr(obj, method)() if hasattr(type(obj), method) else NotImplemented
        except TypeError:
            continue
        if hint is NotImplemented:
            continue
        if not isinstance(hint, int):
            raise TypeError(f"__length_hint__ must be an integer, not {type(hint).__name__}")
        if hint < 0:
            raise ValueError(f"{method}() should return >= 0")
        return hint
    return default


class methodcaller:
    def __init__(self, name: str, /, *args: object, **keywords: object) -> None:
        if not isinstance(name, str):
            raise TypeError("method name must be a string")
        self._name, self._args, self._keywords = name, args, keywords

    def __call__(self, target: object, /) -> object:
        return getattr(target, self._name)(*self._args, **self._keywords)

    def __repr__(self) -> str:
        named = [f"{name}={value!r}" for name, value in self._keywords.items()]
        return f"operator.methodcaller({', '.join([*map(repr, (self._name, *self._args)), *named])})"


__all__ = sorted(name for name in globals() if not name.startswith("_"))

_WITHOUT_METHOD = """attrgetter countOf indexOf is_ is_not itemgetter length_hint methodcaller
truth""".split()

# An operator also goes by the name of its special method.
for _name in __all__:
    if _name not in _WITHOUT_METHOD:
        globals()[f"__{_name.rstrip('_')}__"] = globals()[_name]
