"""Fonctions qui agissent sur des fonctions : cache, lru_cache, reduce, partial…"""

# reduce, cmp_to_key, _Memo and _Partial are written in Rust.

WRAPPER_ASSIGNMENTS = (
    "__module__",
    "__name__",
    "__qualname__",
    "__doc__",
    "__annotations__",
    "__type_params__",
)
WRAPPER_UPDATES = ("__dict__",)


def update_wrapper(
    wrapper: object,
    wrapped: object,
    assigned: tuple[str, ...] = WRAPPER_ASSIGNMENTS,
    updated: tuple[str, ...] = WRAPPER_UPDATES,
) -> object:
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    for name in assigned:
        try:
            value = getattr(wrapped, name)
        except Exception:
            # An annotation is only evaluated now, and may name what is not defined yet.
            continue
        setattr(wrapper, name, value)
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: object,
    assigned: tuple[str, ...] = WRAPPER_ASSIGNMENTS,
    updated: tuple[str, ...] = WRAPPER_UPDATES,
) -> object:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


_CacheInfo = None


class _lru_cache_wrapper(_Memo):
    def __get__(self, instance: object, owner: type | None = None) -> object:
        return self if instance is None else _bind(self, instance)

    def __copy__(self) -> "_lru_cache_wrapper":
        return self

    def __deepcopy__(self, memo: dict) -> "_lru_cache_wrapper":
        return self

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
        wrapper = _lru_cache_wrapper(user_function, maxsize, typed)
        wrapper.cache_parameters = lambda: {"maxsize": maxsize and max(maxsize, 0), "typed": typed}
        return update_wrapper(wrapper, user_function)

    return decorating_function


def cache(user_function: object, /) -> _lru_cache_wrapper:
    return lru_cache(None)(user_function)


class cached_property:
    def __init__(self, func: object) -> None:
        self.func, self.attrname = func, None
        self.__doc__, self.__module__ = func.__doc__, func.__module__

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            raise TypeError(
                "Cannot assign the same cached_property to two different names "
                f"({self.attrname!r} and {name!r})."
            )
        self.attrname = name

    def __get__(self, instance: object, owner: type | None = None) -> object:
        if instance is None:
            return self
        if self.attrname is None:
            raise TypeError(
                "Cannot use cached_property instance without calling __set_name__ on it."
            )
        if not hasattr(instance, "__dict__"):
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} instance "
                f"to cache {self.attrname!r} property."
            )
        value = instance.__dict__[self.attrname] = self.func(instance)
        return value


class partial(_Partial):
    pass


class KeyWrapper:
    def __init__(self, compare: object, obj: object) -> None:
        self._compare, self.obj = compare, obj

    def __call__(self, obj: object) -> "KeyWrapper":
        return KeyWrapper(self._compare, obj)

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
