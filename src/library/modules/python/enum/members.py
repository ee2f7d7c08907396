# The classes to inherit from, which say how their members behave.


class Enum:
    """La classe mère des énumérations."""

    _member_names_, _member_map_, _value2member_map_, _member_type_ = [], {}, {}, object
    name = property(lambda self: self._name_)
    value = property(lambda self: self._value_)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> object:
        if not last_values:
            return start
        last = None
        try:
            return (last := max(last_values)) + 1
        except TypeError:
            task = "sort non-numeric values" if last is None else f"increment {last!r}"
            raise TypeError(f"unable to {task}") from None

    @classmethod
    def _missing_(cls, value: object) -> None:
        return None

    def _is_listed(self) -> bool:
        """Whether a loop over the class gives it."""
        return True

    def _add_alias_(self, name: str) -> None:
        cls = type(self)
        if cls._member_map_.get(name, self) is not self:
            raise NameError(f"{name!r} is already bound: {cls[name]!r}")
        if not any(isinstance(vars(base).get(name), property) for base in cls.__mro__):
            object.__setattr__(cls, name, self)
        cls._member_map_[name] = self

    def _add_value_alias_(self, value: object) -> None:
        try:
            known = self._value2member_map_.setdefault(value, self)
        except TypeError:
            return
        if known is not self:
            raise ValueError(f"{value!r} is already bound: {known!r}")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __deepcopy__(self, memo: dict | None = None) -> "Enum":
        return self

    __copy__ = __deepcopy__


_set_metaclass(Enum, EnumType)


class ReprEnum(Enum):
    """Une énumération dont les constantes s'affichent comme leur valeur."""

    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec) if spec else str(self)


class IntEnum(int, ReprEnum):
    """Une énumération dont les constantes sont aussi des entiers."""


class StrEnum(str, ReprEnum):
    """Une énumération dont les constantes sont aussi des chaînes."""

    def __new__(cls, *values: object) -> "StrEnum":
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        return str.__new__(cls, *values)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


def _combination(combine: object) -> object:
    def method(self: "Flag", other: object) -> "Flag":
        if not isinstance(other, type(self)) and not (
            isinstance(self, int) and isinstance(other, int)
        ):
            return NotImplemented
        return type(self)(
            combine(self._value_, other._value_ if isinstance(other, Flag) else other)
        )

    return method


def _bits(value: int, width: int) -> str:
    return f"0b{int(value < 0)} {value % 2**width:0{width}b}"


class Flag(Enum):
    """Une énumération dont les constantes se combinent avec |, & et ^."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    def _is_listed(self) -> bool:
        return self._value_ > 0 and self._value_.bit_count() == 1

    @classmethod
    def _mask(cls) -> int:
        mask = 0
        for known in cls._member_map_.values():
            mask |= max(known._value_, 0)
        return mask

    @classmethod
    def _missing_(cls, value: object) -> "Flag | None":
        """Makes a combination. Only integers may have bits that no member names."""
        if not isinstance(value, int):
            return None
        mask, is_strict = cls._mask(), not issubclass(cls, IntFlag)
        span = 1 << mask.bit_length()
        if is_strict and not (-span <= value < span and not value & span - 1 & ~mask):
            width = max(value.bit_length(), mask.bit_length())
            given, allowed = _bits(value, width), _bits(mask, width)
            raise ValueError(
                f"{cls!r} invalid value {value}\n    given {given}\n  allowed {allowed}"
            )
        if value < 0:
            return cls(value + (span if value >= -span else 1 << value.bit_length()))
        self = int.__new__(cls, value) if issubclass(cls, int) else object.__new__(cls)
        self._value_ = value
        names = [known._name_ for known in self]
        if unnamed := names and value - sum(known._value_ for known in self):
            names.append(repr(unnamed))
        self._name_ = "|".join(names) or None
        return cls._value2member_map_.setdefault(value, self)

    def __iter__(self) -> object:
        return (known for known in type(self) if known._value_ & self._value_)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __contains__(self, other: "Flag") -> bool:
        if not isinstance(other, type(self)):
            kinds = f"{type(other).__qualname__!r} and {type(self).__qualname__!r}"
            raise TypeError(f"unsupported operand type(s) for 'in': {kinds}")
        return other._value_ & self._value_ == other._value_

    __or__ = __ror__ = _combination(lambda a, b: a | b)
    __and__ = __rand__ = _combination(lambda a, b: a & b)
    __xor__ = __rxor__ = _combination(lambda a, b: a ^ b)

    def __invert__(self) -> "Flag":
        cls = type(self)
        listed = -1 if isinstance(self, IntFlag) else sum(known._value_ for known in cls)
        return cls(listed & ~self._value_)

    def __repr__(self) -> str:
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{type(self).__name__}{name}: {self._value_!r}>"

    def __str__(self) -> str:
        name = f"({self._value_!r})" if self._name_ is None else f".{self._name_}"
        return type(self).__name__ + name


class IntFlag(int, ReprEnum, Flag):
    """Des constantes qui se combinent, et qui sont aussi des entiers."""

    __str__, __format__, __invert__ = ReprEnum.__str__, ReprEnum.__format__, Flag.__invert__
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__


def unique(enumeration: EnumType) -> EnumType:
    """Décorateur qui refuse que deux constantes aient la même valeur."""
    members = enumeration._member_map_.items()
    if aliases := [f"{name} -> {known.name}" for name, known in members if name != known.name]:
        raise ValueError(f"duplicate values found in {enumeration!r}: {', '.join(aliases)}")
    return enumeration
