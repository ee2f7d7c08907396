"""Les énumérations : des classes dont les seules instances sont des constantes
nommées. Chacune a un name et une value. Une boucle for les parcourt.

>>> from enum import Enum
>>> class Couleur(Enum):
...     COEUR = 1
...     PIQUE = 2
>>> Couleur(2), [c.name for c in Couleur]
(<Couleur.PIQUE: 2>, ['COEUR', 'PIQUE'])
"""

from _pupitre import _calling_module, _Metaclass, _read_only, _set_metaclass

__all__ = ["EnumType", "EnumMeta", "Enum", "ReprEnum", "IntEnum", "StrEnum", "Flag", "IntFlag"]
__all__ += ["auto", "unique", "member", "nonmember", "property"]

_MISSING = object()
_HOOKS = "_order_ _ignore_ _missing_ _generate_next_value_ _add_alias_ _add_value_alias_".split()
_plain_property = property


class auto:
    """Laisse l'énumération choisir la valeur : 1, 2, 3…"""

    def __init__(self, value: object = _MISSING) -> None:
        self.value = value


class member:
    def __init__(self, value: object) -> None:
        self.value = value


class nonmember:
    __init__ = member.__init__


class property:
    """Un attribut des constantes, dont le nom reste libre pour une constante."""

    def __init__(self, fget: object) -> None:
        self.fget = fget

    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._owner = name, owner.__name__

    def __get__(self, instance: object, owner: type) -> object:
        if instance is not None:
            return self.fget(instance)
        if self._name not in owner._member_map_:
            raise AttributeError(f"{owner!r} has no attribute {self._name!r}")
        return owner._member_map_[self._name]

    def __set__(self, instance: object, value: object) -> None:
        raise AttributeError(f"<enum {self._owner!r}> cannot set attribute {self._name!r}")


def _is_wrapped(name: str, underscores: int) -> bool:
    """Whether it is a `_sunder_` or a `__dunder__`."""
    return bool(core := name.strip("_")) and name == "_" * underscores + core + "_" * underscores


def _is_descriptor(value: object) -> bool:
    kinds = type(_is_descriptor), _plain_property, classmethod, staticmethod
    hooks = "__get__", "__set__", "__delete__"
    return isinstance(value, kinds) or any(hasattr(type(value), hook) for hook in hooks)


class _Body(dict):
    """The namespace of a class body. It tells members from the rest, and fills in each `auto()`."""

    def __init__(self, name: str, next_value: object) -> None:
        super().__init__(_member_names_=[])
        self._private, self._next_value, self._values = f"_{name.lstrip('_')}__", next_value, []

    def __setitem__(self, name: str, value: object) -> None:
        members, ignored = self["_member_names_"], self.get("_ignore_", ())
        if name in members:
            raise TypeError(f"{name!r} already defined as {self[name]!r}")
        if name == "_generate_next_value_":
            value = self._next_value = (
                value if isinstance(value, staticmethod) else staticmethod(value)
            )
        elif name == "_ignore_":
            value = value.replace(",", " ").split() if isinstance(value, str) else list(value)
        elif name in _HOOKS or _is_wrapped(name, 2) or name.startswith((self._private, "_repr_")):
            pass
        elif _is_wrapped(name, 1):
            raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        elif isinstance(value, nonmember):
            value = value.value
        elif name not in ignored and not _is_descriptor(value) and not self._is_inner(value):
            if name in self:
                raise TypeError(f"{name!r} already defined as {self[name]!r}")
            value = self._filled(name, value.value if isinstance(value, member) else value)
            members.append(name)
        super().__setitem__(name, value)

    def _is_inner(self, value: object) -> bool:
        outer = f"{self._private.strip('_')}."
        return isinstance(value, type) and value.__qualname__.endswith(outer + value.__name__)

    def _filled(self, name: str, value: object) -> object:
        if type(value) is tuple and any(isinstance(part, auto) for part in value):
            return tuple(
                self._filled(name, part) if isinstance(part, auto) else part for part in value
            )
        if isinstance(value, auto):
            if value.value is _MISSING:
                value.value = self._next_value(
                    name, 1, len(self["_member_names_"]), self._values[:]
                )
            value = value.value
        self._values.append(value)
        return value


class EnumType(_Metaclass):
    """La classe des énumérations."""

    @classmethod
    def __prepare__(metaclass, name: str, bases: tuple) -> _Body:
        for base in bases:
            if isinstance(base, EnumType) and base._member_map_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        if not isinstance(bases[-1], EnumType):
            raise TypeError(
                "new enumerations should be created as "
                "`EnumName([mixin_type, ...] [data_type,] enum_type)`"
            )
        return _Body(name, bases[-1]._generate_next_value_)

    def __init__(cls) -> None:
        """Turns the values that the body has listed into instances."""
        own = dict(vars(cls))
        values = {name: own[name] for name in own.get("_member_names_", ())}
        for name in *values, *own.get("_ignore_", ()):
            if name in own:
                object.__delattr__(cls, name)
        cls._member_names_, cls._member_map_, cls._value2member_map_ = [], {}, {}
        cls._member_type_ = next(filter(_holds_data, cls.__mro__), object)
        _choose_texts(cls, own)
        for name, value in values.items():
            _add_member(cls, name, value)

    def __call__(
        cls,
        value: object,
        names: object = _MISSING,
        *values: object,
        module: str | None = None,
        qualname: str | None = None,
        type: type | None = None,
        start: int = 1,
    ) -> object:
        if cls._member_map_:
            return _look_up(cls, value if names is _MISSING else (value, names, *values))
        if names is _MISSING and type is None:
            raise TypeError(
                f"{cls} has no members; "
                "specify `names=()` if you meant to create a new, empty, enum"
            )
        bases = (cls,) if type is None else (type, cls)
        body = cls.__prepare__(value, bases)
        body["__module__"], body["__qualname__"] = module or _calling_module(), qualname or value
        return _build(value, bases, body, () if names is _MISSING else names or (), start)

    def __iter__(cls) -> object:
        return (cls._member_map_[name] for name in cls._member_names_)

    def __reversed__(cls) -> object:
        return (cls._member_map_[name] for name in reversed(cls._member_names_))

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __getitem__(cls, name: str) -> object:
        return cls._member_map_[name]

    def __contains__(cls, value: object) -> bool:
        return isinstance(value, cls) or _with_value(cls, value) is not None

    @_plain_property
    def __members__(cls) -> dict:
        return _read_only(cls._member_map_)

    def __dir__(cls) -> list[str]:
        specials = "class contains doc getitem init_subclass iter len members module name qualname"
        inherited = () if cls._member_type_ is object else dir(cls._member_type_)
        return list(
            {*(f"__{name}__" for name in specials.split()), *cls._member_names_, *inherited}
        )

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: object) -> None:
        if name in getattr(cls, "_member_map_", ()):
            raise AttributeError(f"cannot reassign member {name!r}")
        object.__setattr__(cls, name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        object.__delattr__(cls, name)


EnumMeta = EnumType


def _holds_data(cls: type) -> bool:
    """Whether a base, such as `int`, makes the members out of their values."""
    if isinstance(cls, EnumType) or cls is object:
        return False
    own = vars(cls)
    return cls.__module__ == "builtins" or "__new__" in own or "__dataclass_fields__" in own


def _choose_texts(cls: EnumType, own: dict) -> None:
    """A member is written as its enumeration says, even if its data type comes first."""
    data = cls._member_type_
    first = next(base for base in reversed(cls.__bases__) if isinstance(base, EnumType))
    for name in "__repr__", "__str__", "__format__":
        if name not in own and getattr(cls, name) in (getattr(data, name), getattr(object, name)):
            setattr(cls, name, getattr(first, name))


def _add_member(cls: EnumType, name: str, value: object) -> None:
    data, args = cls._member_type_, value if isinstance(value, tuple) else (value,)
    args = (args,) if data is tuple else args
    holds_builtin = any(base.__module__ == "builtins" for base in data.__mro__[:-1])
    new = cls.__new__(cls, *args if holds_builtin or cls.__new__ is not object.__new__ else ())
    if not hasattr(new, "_value_"):
        new._value_ = value if data is object else data(*args)
    new._name_, new.__objclass__ = name, cls
    if cls.__init__ is not object.__init__:
        new.__init__(*args)
    known = _with_value(cls, new._value_)
    if known is None:
        new._add_value_alias_(new._value_)
        if new._is_listed():
            cls._member_names_.append(name)
    (new if known is None else known)._add_alias_(name)


def _with_value(cls: EnumType, value: object) -> object:
    try:
        return cls._value2member_map_.get(value)
    except TypeError:
        return next((known for known in cls._member_map_.values() if known._value_ == value), None)


def _look_up(cls: EnumType, value: object) -> object:
    found = value if type(value) is cls else _with_value(cls, value)
    if found is None and (found := cls._missing_(value)) is None:
        raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
    if not isinstance(found, cls):
        raise TypeError(
            f"error in {cls.__name__}._missing_: "
            f"returned {found!r} instead of None or a valid member"
        )
    return found


def _build(name: str, bases: tuple, body: _Body, names: object, start: int) -> EnumType:
    """`Enum("Couleur", "COEUR PIQUE")`"""
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    values = []
    for item in names.items() if isinstance(names, dict) else names:
        if isinstance(item, str):
            item = item, body._next_value(item, start, len(values), values[:])
        key, body[key] = item
        values.append(body[key])
    return type(name, bases, body)
