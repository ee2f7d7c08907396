"""Fonctions qui agissent sur des fonctions : cache, lru_cache, reduce, partial…"""

# reduce and _Memo come from mod.rs.

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__")


def update_wrapper(wrapper: object, wrapped: object) -> object:
    for name in WRAPPER_ASSIGNMENTS:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    if not isinstance(wrapped, type):
        wrapper.__dict__.update(getattr(wrapped, "__dict__", {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: object) -> object:
    return lambda wrapper: update_wrapper(wrapper, wrapped)


_CacheInfo = None


class _lru_cache_wrapper(_Memo):
    def __get__(self, instance: object, owner: type | None = None) -> object:
        return self if instance is None else _bind(self, instance)

    def cache_info(self) -> tuple:
        global _CacheInfo
        if _CacheInfo is None:
            from collections import namedtuple

            _CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize", module=__name__)
        return _CacheInfo(*self._statistics())


# What binds a function binds any callable.
_bind = type(wraps).__get__


def lru_cache(maxsize: object = 128, typed: bool = False) -> object:
    if callable(maxsize):
        return lru_cache(128, typed)(maxsize)
    if maxsize is not None and not isinstance(maxsize, int):
        raise TypeError("Expected first argument to be an integer, a callable, or None")

    def decorating_function(user_function: object) -> _lru_cache_wrapper:
        if not callable(user_function):
            raise TypeError("the first argument must be callable")
        return update_wrapper(_lru_cache_wrapper(user_function, maxsize, typed), user_function)

    return decorating_function


def cache(user_function: object, /) -> _lru_cache_wrapper:
    return lru_cache(None)(user_function)


class cached_property:
    def __init__(self, func: object) -> None:
        self.func, self.__doc__ = func, func.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if instance is None:
            return self
        value = instance.__dict__[self.func.__name__] = self.func(instance)
        return value


class partial:
    def __init__(self, func: object, /, *args: object, **keywords: object) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if type(func) is partial:
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args: object, **keywords: object) -> object:
        return self.func(*self.args, *args, **(self.keywords | keywords))

    def __repr__(self) -> str:
        named = [f"{name}={value!r}" for name, value in self.keywords.items()]
        return f"functools.partial({', '.join([*map(repr, (self.func, *self.args)), *named])})"


class KeyWrapper:
    def __init__(self, compare: object, obj: object) -> None:
        self._compare, self.obj = compare, obj

    def __lt__(self, other: "KeyWrapper") -> bool:
        return self._compare(self.obj, other.obj) < 0

    def __le__(self, other: "KeyWrapper") -> bool:
        return self._compare(self.obj, other.obj) <= 0

    def __gt__(self, other: "KeyWrapper") -> bool:
        return self._compare(self.obj, other.obj) > 0

    def __ge__(self, other: "KeyWrapper") -> bool:
        return self._compare(self.obj, other.obj) >= 0

    def __eq__(self, other: "KeyWrapper") -> bool:
        return self._compare(self.obj, other.obj) == 0


def cmp_to_key(mycmp: object) -> object:
    return lambda obj: KeyWrapper(mycmp, obj)


_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")


def _derived(name: str, root: str) -> object:
    """The comparison `name`, from the comparison `root` and equality."""
    is_opposite = name[2] != root[2]
    accepts_equal = name[3] == "e"
    # The negation of a strict comparison accepts equals, and the other way round.
    is_exact = ((root[3] == "e") != is_opposite) == accepts_equal

    def compare(self: object, other: object) -> bool:
        answer = getattr(type(self), root)(self, other)
        if answer is NotImplemented:
            return answer
        if is_opposite:
            answer = not answer
        if is_exact:
            return answer
        return (answer or self == other) if accepts_equal else (answer and self != other)

    compare.__name__ = name
    return compare


def total_ordering(cls: type) -> type:
    roots = [name for name in _ORDERINGS if getattr(cls, name) is not getattr(object, name)]
    if not roots:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _ORDERINGS:
        if name not in roots:
            setattr(cls, name, _derived(name, roots[0]))
    return cls
