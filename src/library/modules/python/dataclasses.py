"""dataclass : écrit __init__, __repr__ et __eq__ d'après les attributs annotés d'une classe."""

MISSING = object()


class FrozenInstanceError(AttributeError):
    pass


class Field:
    def __init__(
        self,
        *,
        default: object = MISSING,
        default_factory: object = MISSING,
        init: bool = True,
        repr: bool = True,
        compare: bool = True,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.compare = init, repr, compare


field = Field


def _own_fields(cls: type) -> object:
    for name, hint in vars(cls).get("__annotations__", {}).items():
        if str(hint).removeprefix("typing.").startswith("ClassVar"):
            continue
        declared = getattr(cls, name, MISSING)
        entry = declared if isinstance(declared, Field) else Field(default=declared)
        entry.name, entry.type = name, hint
        if isinstance(entry.default, (list, dict, set)):
            kind = type(entry.default)
            raise ValueError(
                f"mutable default {kind} for field {name} is not allowed: use default_factory"
            )
        if entry.default is not MISSING:
            setattr(cls, name, entry.default)
        elif declared is entry:
            delattr(cls, name)
        yield name, entry


def _initialiser(cls: type, frozen: bool) -> object:
    """A real signature, in a class of the same name, words the errors of a bad call."""
    params, body, optional = ["self"], ["pass"], None
    for name, entry in cls.__dataclass_fields__.items():
        made, given = f"_fields[{name!r}].default_factory()", f"_fields[{name!r}].default"
        is_made = entry.default_factory is not MISSING
        is_optional = is_made or entry.default is not MISSING
        if entry.init:
            if optional and not is_optional:
                raise TypeError(
                    f"non-default argument {name!r} follows default argument {optional!r}"
                )
            optional = name if is_optional else None
            params.append(f"{name}={given}" if is_optional else name)
            value = f"{made} if {name} is _missing else {name}" if is_made else name
        elif is_optional:
            value = made if is_made else given
        else:
            continue
        body.append(f"_set(self, {name!r}, {value})" if frozen else f"self.{name} = {value}")
    if hasattr(cls, "__post_init__"):
        body.append("self.__post_init__()")
    scope = {"_fields": cls.__dataclass_fields__, "_missing": MISSING, "_set": object.__setattr__}
    exec(f"class {cls.__name__}:\n def __init__({', '.join(params)}): {'; '.join(body)}", scope)
    return scope[cls.__name__].__init__


_being_shown = set()


def _repr(self: object) -> str:
    if id(self) in _being_shown:
        return "..."
    _being_shown.add(id(self))
    try:
        shown = [
            f"{entry.name}={getattr(self, entry.name)!r}" for entry in fields(self) if entry.repr
        ]
    finally:
        _being_shown.remove(id(self))
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _compared(self: object) -> tuple:
    return tuple(
        [getattr(self, name) for name, entry in self.__dataclass_fields__.items() if entry.compare]
    )


def _comparison(name: str) -> object:
    compare = getattr(tuple, name)
    return lambda a, b: (
        compare(_compared(a), _compared(b)) if type(a) is type(b) else NotImplemented
    )


def _keep_frozen(self: object, name: str, value: object = MISSING) -> None:
    raise FrozenInstanceError(
        f"cannot {'delete' if value is MISSING else 'assign to'} field {name!r}"
    )


def dataclass(
    cls: type | None = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    slots: bool = False,
    kw_only: bool = False,
) -> object:
    if kw_only:
        _refuse("dataclass(kw_only=True)")

    def complete(cls: type) -> type:
        cls.__dataclass_fields__ = getattr(cls, "__dataclass_fields__", {}) | dict(_own_fields(cls))
        comparisons = ["__eq__"] * eq + ["__lt__", "__le__", "__gt__", "__ge__"] * order
        methods = {name: _comparison(name) for name in comparisons}
        if init:
            methods["__init__"] = _initialiser(cls, frozen)
        if repr:
            methods["__repr__"] = _repr
        if frozen:
            methods["__setattr__"] = methods["__delattr__"] = _keep_frozen
        if eq or unsafe_hash:
            methods["__hash__"] = (
                (lambda self: hash(_compared(self))) if frozen or unsafe_hash else None
            )
        for name, method in methods.items():
            if vars(cls).get(name) is None:
                setattr(cls, name, method)
        return cls

    return complete if cls is None else complete(cls)


def is_dataclass(obj: object) -> bool:
    return hasattr(obj, "__dataclass_fields__")


def fields(class_or_instance: object) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(class_or_instance.__dataclass_fields__.values())


def _converted(value: object, build: object) -> object:
    if is_dataclass(value):
        return build(
            [(entry.name, _converted(getattr(value, entry.name), build)) for entry in fields(value)]
        )
    if type(value) in (list, tuple):
        return type(value)(_converted(item, build) for item in value)
    if type(value) is dict:
        return {key: _converted(item, build) for key, item in value.items()}
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: object) -> dict:
    return _converted(obj, dict)


def astuple(obj: object) -> tuple:
    return _converted(obj, lambda entries: tuple(value for _, value in entries))


def replace(obj: object, /, **changes: object) -> object:
    return type(obj)(
        **{entry.name: getattr(obj, entry.name) for entry in fields(obj) if entry.init} | changes
    )
