"""dataclass : écrit __init__, __repr__ et __eq__ d'après les attributs annotés d'une classe."""

__all__ = """dataclass field Field FrozenInstanceError InitVar KW_ONLY MISSING fields asdict astuple
replace is_dataclass""".split()


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


MISSING, KW_ONLY = _MISSING_TYPE(), _KW_ONLY_TYPE()


class FrozenInstanceError(AttributeError):
    pass


class InitVar:
    def __init__(self, type: object) -> None:
        self.type = type

    def __class_getitem__(cls, type: object) -> "InitVar":
        return InitVar(type)

    def __repr__(self) -> str:
        shown = self.type.__name__ if isinstance(self.type, type) else repr(self.type)
        return f"dataclasses.InitVar[{shown}]"


class _Role(str):
    """What an annotated name is to its class."""

    __repr__ = str.__str__


_FIELD, _CLASSVAR, _INITVAR = map(_Role, ("_FIELD", "_FIELD_CLASSVAR", "_FIELD_INITVAR"))

_being_shown = set()


def _listed(owner: object, title: str, names: list[str], separator: str) -> str:
    """`title(name=value, …)`, or `...` inside itself."""
    if id(owner) in _being_shown:
        return "..."
    _being_shown.add(id(owner))
    try:
        return f"{title}({separator.join([f'{name}={getattr(owner, name)!r}' for name in names])})"
    finally:
        _being_shown.remove(id(owner))


class Field:
    def __init__(self, **options: object) -> None:
        self.name = self.type = None
        for name, value in options.items():
            setattr(self, name, value)
        self._field_type = None

    def __repr__(self) -> str:
        return _listed(self, "Field", list(vars(self)), ",")

    def __set_name__(self, owner: type, name: str) -> None:
        if hasattr(type(self.default), "__set_name__"):
            self.default.__set_name__(owner, name)


class _DataclassParams:
    def __init__(self, options: dict[str, bool]) -> None:
        vars(self).update(options)

    def __repr__(self) -> str:
        return _listed(self, "_DataclassParams", list(vars(self)), ",")


def field(
    *,
    default: object = MISSING,
    default_factory: object = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: dict | None = None,
    kw_only: object = MISSING,
) -> Field:
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(
        default=default,
        default_factory=default_factory,
        init=init,
        repr=repr,
        hash=hash,
        compare=compare,
        metadata=_read_only({} if metadata is None else metadata),
        kw_only=kw_only,
    )


def _is_marked(hint: object, marker: str) -> bool:
    """Whether a hint, or the text of one, is `marker` or `marker[…]`."""
    if isinstance(hint, str):
        return hint.split("[")[0].split(".")[-1].strip() == marker
    if marker == "ClassVar":
        return getattr(hint, "_name", None) == marker
    return hint is globals()[marker] or type(hint) is globals()[marker]


def _declared(cls: type, name: str, hint: object, kw_only: bool) -> Field:
    value = getattr(cls, name, MISSING)
    entry = value if isinstance(value, Field) else field(default=value)
    entry.name, entry.type = name, hint
    role = entry._field_type = (
        _CLASSVAR
        if _is_marked(hint, "ClassVar")
        else (_INITVAR if _is_marked(hint, "InitVar") else _FIELD)
    )
    if role is not _FIELD and entry.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if role is _CLASSVAR and entry.kw_only is not MISSING:
        raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    if role is not _CLASSVAR and entry.kw_only is MISSING:
        entry.kw_only = kw_only
    if role is _FIELD and type(entry.default).__hash__ is None:
        kind = type(entry.default)
        raise ValueError(
            f"mutable default {kind} for field {name} is not allowed: use default_factory"
        )
    if entry is value and entry.default is MISSING:
        delattr(cls, name)
    elif entry is value:
        setattr(cls, name, entry.default)
    return entry


def _gather(cls: type, kw_only: bool) -> dict[str, Field]:
    """The fields of the bases, then those of the class."""
    entries, hints, has_marker = {}, cls.__annotations__, False
    for base in cls.__mro__[:0:-1]:
        entries |= getattr(base, "__dataclass_fields__", {})
    for name, value in vars(cls).items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    for name, hint in hints.items():
        if not _is_marked(hint, "KW_ONLY"):
            entries[name] = _declared(cls, name, hint, kw_only or has_marker)
        elif has_marker:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            has_marker = True
    return entries


def _check_frozen(cls: type, frozen: bool) -> None:
    inherited = {
        base.__dataclass_params__.frozen for base in cls.__mro__[1:] if is_dataclass(base)
    }
    if True in inherited and not frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if False in inherited and frozen:
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")


def _as_code(entry: Field) -> str:
    is_optional = entry.default is not MISSING or entry.default_factory is not MISSING
    return f"{entry.name}=__fields__[{entry.name!r}].default" if is_optional else entry.name


def _as_documentation(entry: Field) -> str:
    hint = repr(entry.type).replace("typing.", "")
    text = f"{entry.name}: {hint.split("'")[1] if isinstance(entry.type, type) else hint}"
    if entry.default_factory is not MISSING:
        return f"{text} = <factory>"
    return text if entry.default is MISSING else f"{text} = {entry.default!r}"


def _parameters(cls: type, spell: object) -> list[str]:
    positional, named, optional = [], [], None
    for name, entry in cls.__dataclass_fields__.items():
        if entry._field_type is _CLASSVAR or not entry.init:
            continue
        is_optional = entry.default is not MISSING or entry.default_factory is not MISSING
        if not entry.kw_only:
            if optional and not is_optional:
                raise TypeError(
                    f"non-default argument {name!r} follows default argument {optional!r}"
                )
            optional = name if is_optional else None
        (named if entry.kw_only else positional).append(spell(entry))
    return [*positional, "*", *named] if named else positional


def _initialiser(cls: type, options: _DataclassParams) -> object:
    """A real signature, in a class of the same name, words the errors of a bad call."""
    known = cls.__dataclass_fields__
    this, body = "__self__" if "self" in known else "self", ["pass"]
    for entry in fields(cls):
        name, declared = entry.name, f"__fields__[{entry.name!r}]"
        if entry.default_factory is not MISSING:
            value = f"{declared}.default_factory()"
            value += f" if {name} is __missing__ else {name}" if entry.init else ""
        elif entry.init:
            value = name
        elif options.slots and entry.default is not MISSING:
            value = f"{declared}.default"
        else:
            continue
        body.append(
            f"__set__({this}, {name!r}, {value})" if options.frozen else f"{this}.{name} = {value}"
        )
    if hasattr(cls, "__post_init__"):
        passed = [name for name, entry in known.items() if entry._field_type is _INITVAR]
        body.append(f"{this}.__post_init__({', '.join(passed)})")
    params = ", ".join([this, *_parameters(cls, _as_code)])
    scope = {"__fields__": known, "__missing__": MISSING, "__set__": object.__setattr__}
    exec(f"class {cls.__name__}:\n def __init__({params}): {'; '.join(body)}", scope)
    return scope[cls.__name__].__init__


def _values(instance: object, names: list[str]) -> tuple:
    return tuple([getattr(instance, name) for name in names])


def _equality(names: list[str]) -> object:
    tests = " and ".join(["True", *(f"self.{name} == other.{name}" for name in names)])
    body = f"self is other or bool({tests}) if type(self) is type(other) else NotImplemented"
    return eval(f"lambda self, other: {body}", {})


def _ordering(name: str, names: list[str]) -> object:
    compare = getattr(tuple, name)
    return lambda a, b: (
        compare(_values(a, names), _values(b, names)) if type(a) is type(b) else NotImplemented
    )


def _guard(cls: type, name: str, verb: str) -> object:
    """A subclass that is no dataclass may still have attributes of its own."""

    def guard(self: object, attribute: str, *value: object) -> None:
        is_own = "__dataclass_fields__" in vars(type(self))
        if is_own or attribute in cls.__dataclass_fields__:
            raise FrozenInstanceError(f"cannot {verb} field {attribute!r}")
        getattr(object, name)(self, attribute, *value)

    return guard


def _install(cls: type, name: str, method: object, advice: str | None = None) -> None:
    """Leaves alone a method that the class defines, or refuses it if there is `advice`."""
    if vars(cls).get(name) is None:
        method.__name__, method.__qualname__ = name, f"{cls.__qualname__}.{name}"
        setattr(cls, name, method)
    elif advice is not None:
        raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")


def _add_hash(cls: type, options: _DataclassParams) -> None:
    own = vars(cls)
    is_chosen = "__hash__" in own and not (own["__hash__"] is None and "__eq__" in own)
    names = [f.name for f in fields(cls) if (f.compare if f.hash is None else f.hash)]
    if options.unsafe_hash and is_chosen:
        raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
    if options.unsafe_hash or (options.eq and options.frozen and not is_chosen):
        _install(cls, "__hash__", lambda self: hash(_values(self, names)))
    elif options.eq and not is_chosen:
        cls.__hash__ = None


def _add_methods(cls: type, options: _DataclassParams) -> None:
    shown = [entry.name for entry in fields(cls) if entry.repr]
    compared = [entry.name for entry in fields(cls) if entry.compare]
    _add_hash(cls, options)
    _install(cls, "__replace__", lambda self, /, **changes: replace(self, **changes))
    if options.init:
        _install(cls, "__init__", _initialiser(cls, options))
        cls.__doc__ = cls.__doc__ or f"{cls.__name__}({', '.join(_parameters(cls, _as_documentation))})"
    if options.repr:
        _install(cls, "__repr__", lambda self: _listed(self, type(self).__qualname__, shown, ", "))
    if options.eq:
        _install(cls, "__eq__", _equality(compared))
    if options.order:
        advice = " Consider using functools.total_ordering"
        for name in ("__lt__", "__le__", "__gt__", "__ge__"):
            _install(cls, name, _ordering(name, compared), advice)
    if options.frozen:
        for name, verb in (("__setattr__", "assign to"), ("__delattr__", "delete")):
            _install(cls, name, _guard(cls, name, verb), "")
    if options.match_args and "__match_args__" not in vars(cls):
        entries = cls.__dataclass_fields__.values()
        cls.__match_args__ = tuple(
            f.name for f in entries if f.init and not f.kw_only and f._field_type is not _CLASSVAR
        )


def _with_slots(cls: type, weakref_slot: bool) -> type:
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited = []
    for base in cls.__mro__[1:]:
        slots = vars(base).get("__slots__", ["__weakref__"] * ("__weakref__" in vars(base)))
        if hasattr(slots, "__next__"):
            raise TypeError(f"Slots of '{base.__name__}' cannot be determined")
        inherited += [slots] if isinstance(slots, str) else slots
    names = [entry.name for entry in fields(cls)]
    dropped = [*names, "__dict__", "__weakref__"]
    members = {name: value for name, value in vars(cls).items() if name not in dropped}
    slots = tuple(name for name in names + ["__weakref__"] * weakref_slot if name not in inherited)
    members |= {"__slots__": slots, "__qualname__": cls.__qualname__}
    return type(cls.__name__, cls.__bases__, members)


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
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> object:
    options = _DataclassParams(
        dict(init=init, repr=repr, eq=eq, order=order, unsafe_hash=unsafe_hash, frozen=frozen)
        | dict(match_args=match_args, kw_only=kw_only, slots=slots, weakref_slot=weakref_slot)
    )

    def complete(cls: type) -> type:
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        if weakref_slot and not slots:
            raise TypeError("weakref_slot is True but slots is False")
        entries = _gather(cls, kw_only)
        _check_frozen(cls, bool(frozen))
        cls.__dataclass_params__, cls.__dataclass_fields__ = options, entries
        _add_methods(cls, options)
        if hasattr(cls, "_abc_impl"):
            cls._abc_impl()
        return _with_slots(cls, weakref_slot) if slots else cls

    return complete if cls is None else complete(cls)


def is_dataclass(obj: object) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: object) -> tuple[Field, ...]:
    entries = getattr(class_or_instance, "__dataclass_fields__", None)
    if entries is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([entry for entry in entries.values() if entry._field_type is _FIELD])


def _check_instance(obj: object, function: str) -> None:
    if not is_dataclass(type(obj)):
        raise TypeError(f"{function}() should be called on dataclass instances")


def _converted(value: object, build: object) -> object:
    kind = type(value)
    if is_dataclass(kind):
        return build([(f.name, _converted(getattr(value, f.name), build)) for f in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_converted(item, build) for item in value]
        return kind(*items) if hasattr(value, "_fields") else kind(items)
    if isinstance(value, dict):
        pairs = [(_converted(key, build), _converted(item, build)) for key, item in value.items()]
        factory = [value.default_factory] if hasattr(kind, "default_factory") else []
        return kind(*factory, pairs)
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: object, *, dict_factory: object = dict) -> dict:
    _check_instance(obj, "asdict")
    return _converted(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: object = tuple) -> tuple:
    _check_instance(obj, "astuple")
    return _converted(obj, lambda entries: tuple_factory([value for _, value in entries]))


def replace(obj: object, /, **changes: object) -> object:
    _check_instance(obj, "replace")
    for name, entry in obj.__dataclass_fields__.items():
        if name in changes and not entry.init:
            raise TypeError(
                f"field {name} is declared with init=False, it cannot be specified with replace()"
            )
        if name in changes or not entry.init or entry._field_type is _CLASSVAR:
            continue
        if entry._field_type is _INITVAR and entry.default is MISSING:
            raise TypeError(f"InitVar {name!r} must be specified with replace()")
        changes[name] = getattr(obj, name)
    return type(obj)(**changes)
