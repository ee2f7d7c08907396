"""Les noms qui servent à écrire des annotations de type. Rien n'est vérifié à l'exécution."""

TYPE_CHECKING = False
Text = str


def _spelled(hint: object) -> str:
    if isinstance(hint, type):
        return (
            hint.__qualname__
            if hint.__module__ == "builtins"
            else f"{hint.__module__}.{hint.__qualname__}"
        )
    if isinstance(hint, list):
        return f"[{', '.join(map(_spelled, hint))}]"
    if isinstance(hint, str):
        return f"ForwardRef({hint!r})"
    return "..." if hint is ... else _spelled(type(None)) if hint is None else repr(hint)


class _Hint:
    """A name of this module, perhaps with arguments in brackets."""

    def __init__(self, name: str, origin: type | None = None, args: tuple | None = None) -> None:
        self._name, self._origin, self.__args__ = name, origin, args

    @property
    def __origin__(self) -> type:
        """The class that takes its place as a base."""
        return self._origin or _refuse(f"de classe derrière {self._name}")

    def __getitem__(self, args: object) -> "_Hint":
        args = args if isinstance(args, tuple) else (args,)
        if self._name in ("Union", "Optional"):
            return _union(args + (None,) * (self._name == "Optional"))
        return _Hint(self._name, self._origin, args)

    def __repr__(self) -> str:
        name, args = self._name, self.__args__
        if args is None:
            return f"typing.{name}"
        if name == "Union" and len(args) == 2 and type(None) in args:
            name, args = "Optional", [arg for arg in args if arg is not type(None)]
        return f"typing.{name}[{', '.join(map(repr if name == 'Literal' else _spelled, args)) or '()'}]"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Hint) and self._name == other._name == "Union":
            return set(self.__args__ or ()) == set(other.__args__ or ())
        return isinstance(other, _Hint) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self._name)

    def __or__(self, other: object) -> "_Hint":
        return _union((self, other))

    def __ror__(self, other: object) -> "_Hint":
        return _union((other, self))

    def __call__(self, *args: object, **keywords: object) -> None:
        if self._origin:
            raise TypeError(
                f"Type {self._name} cannot be instantiated; use {self._origin.__name__}() instead"
            )
        raise TypeError(f"Cannot instantiate typing.{self._name}")

    def __subclasscheck__(self, cls: type) -> bool:
        if self._name == "Union" and self.__args__:
            return issubclass(cls, self.__args__)
        if self.__args__ is not None:
            raise TypeError("Subscripted generics cannot be used with class and instance checks")
        if self._origin:
            return issubclass(cls, self._origin)
        if self._name in _METHODS:
            return all(_defines(cls, method) for method in _METHODS[self._name].split())
        if self._name in _MEMBERS:
            members = _MEMBERS[self._name].split()
            return any(base.__name__ in members for base in _built_in_bases(cls))
        _refuse(f"isinstance avec typing.{self._name}")


def _defines(cls: type, method: str) -> bool:
    return f"__{method}__" in dir(cls) and getattr(cls, f"__{method}__") is not None


def _built_in_bases(cls: type) -> list[type]:
    return [base for base in cls.__mro__ if base.__module__ in ("builtins", "collections")]


# The protocols that a few special methods are enough for.
_METHODS = {
    "Callable": "call",
    "Collection": "len iter contains",
    "Container": "contains",
    "Hashable": "hash",
    "Iterable": "iter",
    "Iterator": "iter next",
    "Sized": "len",
}

# The families that a class belongs to by inheritance.
_MEMBERS = {
    "AbstractSet": "set frozenset dict_keys dict_items",
    "Generator": "generator",
    "Mapping": "dict mappingproxy",
    "MutableMapping": "dict",
    "MutableSequence": "list bytearray deque",
    "MutableSet": "set",
    "Sequence": "list tuple str bytes bytearray range deque",
}


def _union(hints: tuple) -> object:
    members = []
    for hint in hints:
        is_union = isinstance(hint, _Hint) and hint._name == "Union"
        for member in hint.__args__ if is_union else [type(None) if hint is None else hint]:
            if member not in members:
                members.append(member)
    return members[0] if len(members) == 1 else _Hint("Union", None, tuple(members))


List, Tuple, Dict = _Hint("List", list), _Hint("Tuple", tuple), _Hint("Dict", dict)
Set, FrozenSet, Type = _Hint("Set", set), _Hint("FrozenSet", frozenset), _Hint("Type", type)

for _name in """AbstractSet Any AnyStr BinaryIO Callable ClassVar Collection Container Counter
DefaultDict Deque Final Generator Hashable IO ItemsView Iterable Iterator KeysView Literal Mapping
MutableMapping MutableSequence MutableSet Never NoReturn Optional OrderedDict Reversible Self
Sequence Sized SupportsFloat SupportsInt TextIO TypeAlias Union ValuesView""".split():
    globals()[_name] = _Hint(_name)


class TypeVar(_Hint):
    def __init__(
        self, name: str, *constraints: object, bound: object = None, **variance: bool
    ) -> None:
        super().__init__(f"~{name}")
        self.__name__, self.__constraints__, self.__bound__ = name, constraints, bound

    def __repr__(self) -> str:
        return self._name


class NewType(_Hint):
    def __init__(self, name: str, tp: type) -> None:
        super().__init__(name)
        self.__name__, self.__supertype__ = name, tp

    def __repr__(self) -> str:
        return f"__main__.{self._name}"

    def __call__(self, value: object) -> object:
        return value


class _Named(_Hint):
    """A hint that a definition creates, and that only equals itself."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.__name__ = name

    def __repr__(self) -> str:
        return self._name

    def __eq__(self, other: object) -> bool:
        return self is other

    __hash__ = _Hint.__hash__


def _once(compute: "Callable[[], object]") -> "Callable[[], object]":
    """Calls `compute` the first time that its result is needed."""
    results = []

    def result() -> object:
        if not results:
            results.append(compute())
        return results[0]

    return result


class _TypeParameter(_Named):
    """What `def f[T: bound = default]` declares. Functions give the bound and the default."""

    def __init__(self, name: str, bound: "Callable | None", default: "Callable | None") -> None:
        super().__init__(name)
        self._bound, self._default = _once(bound or (lambda: None)), default and _once(default)

    def has_default(self) -> bool:
        return self._default is not None

    @property
    def __default__(self) -> object:
        return self._default() if self._default else _refuse("typing.NoDefault")


class _TypeVar(_TypeParameter):
    @property
    def __bound__(self) -> object:
        return None if self.__constraints__ else self._bound()

    @property
    def __constraints__(self) -> tuple:
        return self._bound() if isinstance(self._bound(), tuple) else ()


class _TypeVarTuple(_TypeParameter):
    def __iter__(self) -> "Iterator[_Named]":
        yield _Named(f"*{self._name}")


class _ParamSpec(_TypeParameter):
    @property
    def args(self) -> _Named:
        return _Named(f"{self._name}.args")

    @property
    def kwargs(self) -> _Named:
        return _Named(f"{self._name}.kwargs")


class _TypeAlias(_Named):
    """What a `type` statement binds."""

    __type_params__ = ()

    def __init__(self, value: "Callable[[], object]") -> None:
        super().__init__(value.__name__)
        self._value = _once(value)

    @property
    def __value__(self) -> object:
        return self._value()

    def __getitem__(self, args: object) -> "_Applied":
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return _Applied(self, args)

    def __call__(self, *args: object, **keywords: object) -> None:
        raise TypeError("'typing.TypeAliasType' object is not callable")

    def __subclasscheck__(self, cls: type) -> bool:
        raise TypeError("isinstance() arg 2 must be a type, a tuple of types, or a union")


class _Applied(_Hint):
    """`Pile[int]`: a generic class or alias with its arguments, which stands in for it."""

    def __init__(self, origin: object, args: object) -> None:
        super().__init__(_spelled(origin), origin, args if isinstance(args, tuple) else (args,))
        if isinstance(origin, type):
            self._check_count(vars(origin).get("__type_params__", ()))

    def _check_count(self, params: tuple[_TypeParameter, ...]) -> None:
        if not params or not all(isinstance(param, _TypeVar) for param in params):
            return
        given, most = len(self.__args__), len(params)
        least = sum(not param.has_default() for param in params)
        if not least <= given <= most:
            amount = "many" if given > most else "few"
            expected = f"at least {least}" if given < least < most else most
            raise TypeError(
                f"Too {amount} arguments for {self._origin}; actual {given}, expected {expected}"
            )

    def __repr__(self) -> str:
        return super().__repr__().removeprefix("typing.")

    def __call__(self, *args: object, **keywords: object) -> object:
        return self._origin(*args, **keywords)

    def __getattr__(self, name: str) -> object:
        if name.startswith("__") and name not in ("__name__", "__value__") or name == "_origin":
            raise AttributeError(name)
        return getattr(self._origin, name)


class Generic:
    __slots__ = ()

    def __class_getitem__(cls, args: object) -> _Applied:
        return _Applied(cls, args)


def _parameterize(params: list[_TypeParameter], definition: object) -> object:
    definition.__type_params__ = tuple(params)
    if isinstance(definition, type) and not hasattr(definition, "__class_getitem__"):
        definition.__class_getitem__ = classmethod(_Applied)
    return definition


class Protocol(Generic):
    pass


class TypedDict(dict):
    def __new__(cls, *args: object, **entries: object) -> dict:
        if cls is TypedDict:
            _refuse("l'appel de typing.TypedDict")
        return dict(*args, **entries)


class NamedTuple(tuple):
    def __new__(cls, typename: str, fields: list[tuple[str, object]]) -> type:
        from collections import namedtuple

        return namedtuple(typename, [name for name, _ in fields])

    def __init_subclass__(cls) -> None:
        from collections import _equip

        if cls.__base__ is NamedTuple:
            fields = list(vars(cls).get("__annotations__", ()))
            _equip(cls, fields, tuple(vars(cls)[name] for name in fields if name in vars(cls)))


def cast(typ: object, val: object) -> object:
    return val


def final(f: object) -> object:
    return f


overload = override = final
