"""Dates et durées. date.today() et datetime.now() lisent l'horloge.
strftime écrit une date et strptime la lit, selon un format : %d (jour),
%m (mois), %Y (année), %H, %M, %S.

>>> from datetime import date, timedelta
>>> (date(2026, 2, 27) + timedelta(days=3)).strftime("%d/%m/%Y")
'02/03/2026'
"""

import time as _time
from math import modf as _modf

from _pupitre import _name_in_full

__all__ = ("date", "datetime", "time", "timedelta", "timezone", "tzinfo")
__all__ += ("MINYEAR", "MAXYEAR", "UTC")

# Every duration is a number of microseconds.
_SECOND = 1_000_000
_MINUTE = 60 * _SECOND
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_MOST_DAYS = 999_999_999


def _kind(value: object) -> str:
    """The name of its type, as a repr or a message gives it."""
    cls = type(value)
    return f"datetime.{cls.__name__}" if cls.__module__ == "datetime" else cls.__name__


def _field(get: object, refusal: str) -> property:
    def refuse(self: object, value: object = None) -> None:
        raise AttributeError(refusal)

    return property(get, refuse, refuse)


def _ordered(cls: type) -> type:
    """Derives the comparisons from `_gap`, whose sign gives the order. None means unrelated."""

    def comparison(holds: object, is_equality: bool = False) -> object:
        def compare(self: object, other: object) -> bool:
            gap = cls._gap(self, other, is_equality)
            return NotImplemented if gap is None else holds(gap)

        return compare

    cls.__eq__ = comparison(lambda gap: gap == 0, True)
    cls.__lt__ = comparison(lambda gap: gap < 0)
    cls.__le__ = comparison(lambda gap: gap <= 0)
    cls.__gt__ = comparison(lambda gap: gap > 0)
    cls.__ge__ = comparison(lambda gap: gap >= 0)
    return cls


def _nearest(numerator: int, denominator: int) -> int:
    """Their quotient, with ties going to the even neighbour."""
    quotient, rest = divmod(numerator, denominator)
    excess = abs(2 * rest) - abs(denominator)
    return quotient + (excess > 0 or excess == 0 and quotient % 2)


def _duration(total: int, cls: type | None = None) -> "timedelta":
    days = total // _DAY
    if abs(days) > _MOST_DAYS:
        if abs(days) >= 2**31:
            raise OverflowError("Python int too large to convert to C int")
        raise OverflowError(f"days={days}; must have magnitude <= {_MOST_DAYS}")
    self = object.__new__(cls or timedelta)
    self._total = total
    return self


@_ordered
class timedelta:
    """Une durée, qui s'ajoute à une date. C'est aussi la différence de deux dates."""

    __slots__ = ("_total",)

    def __new__(
        cls,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> "timedelta":
        total = leftover = 0
        for name, amount, unit in (
            ("microseconds", microseconds, 1),
            ("milliseconds", milliseconds, 1000),
            ("seconds", seconds, _SECOND),
            ("minutes", minutes, _MINUTE),
            ("hours", hours, _HOUR),
            ("days", days, _DAY),
            ("weeks", weeks, 7 * _DAY),
        ):
            if isinstance(amount, int):
                total += amount * unit
            elif isinstance(amount, float):
                fraction, whole = _modf(_modf(amount)[0] * unit)
                total += int(amount) * unit + int(whole)
                leftover += fraction
            else:
                raise TypeError(f"unsupported type for timedelta {name} component: {_kind(amount)}")
        if leftover:
            numerator, denominator = leftover.as_integer_ratio()
            total = _nearest(total * denominator + numerator, denominator)
        return _duration(total, cls)

    days = _field(lambda self: self._total // _DAY, "readonly attribute")
    seconds = _field(lambda self: self._total % _DAY // _SECOND, "readonly attribute")
    microseconds = _field(lambda self: self._total % _SECOND, "readonly attribute")

    def total_seconds(self) -> float:
        """La durée entière, en secondes."""
        return self._total / _SECOND

    def __repr__(self) -> str:
        parts = {"days": self.days, "seconds": self.seconds, "microseconds": self.microseconds}
        shown = ", ".join(f"{name}={amount}" for name, amount in parts.items() if amount)
        return f"{_kind(self)}({shown or 0})"

    def __str__(self) -> str:
        days, rest = divmod(self._total, _DAY)
        clock = _clock_text(rest).removeprefix("0")
        return f"{days} day{'s' * (abs(days) != 1)}, {clock}" if days else clock

    def _gap(self, other: object, is_equality: bool) -> int | None:
        return self._total - other._total if isinstance(other, timedelta) else None

    def __hash__(self) -> int:
        return hash((self.days, self.seconds, self.microseconds))

    def __bool__(self) -> bool:
        return self._total != 0

    def __pos__(self) -> "timedelta":
        return _duration(self._total)

    def __neg__(self) -> "timedelta":
        return _duration(-self._total)

    def __abs__(self) -> "timedelta":
        return _duration(abs(self._total))

    def __add__(self, other: "timedelta") -> "timedelta":
        if not isinstance(other, timedelta):
            return NotImplemented
        return _duration(self._total + other._total)

    def __sub__(self, other: "timedelta") -> "timedelta":
        if not isinstance(other, timedelta):
            return NotImplemented
        return _duration(self._total - other._total)

    def __mul__(self, factor: float) -> "timedelta":
        if not isinstance(factor, (int, float)):
            return NotImplemented
        numerator, denominator = factor.as_integer_ratio()
        return _duration(_nearest(self._total * numerator, denominator))

    __rmul__ = __mul__

    def __truediv__(self, other: "timedelta | float") -> "timedelta | float":
        if isinstance(other, timedelta):
            return self._total / other._total
        if not isinstance(other, (int, float)):
            return NotImplemented
        numerator, denominator = other.as_integer_ratio()
        return _duration(_nearest(self._total * denominator, numerator))

    def __floordiv__(self, other: "timedelta | int") -> "timedelta | int":
        if isinstance(other, timedelta):
            return self._total // other._total
        return _duration(self._total // other) if isinstance(other, int) else NotImplemented

    def __mod__(self, other: "timedelta") -> "timedelta":
        if not isinstance(other, timedelta):
            return NotImplemented
        return _duration(self._total % other._total)

    def __divmod__(self, other: "timedelta") -> tuple:
        return (self // other, self % other) if isinstance(other, timedelta) else NotImplemented


timedelta.min = _duration(-_MOST_DAYS * _DAY)
timedelta.max = _duration((_MOST_DAYS + 1) * _DAY - 1)
timedelta.resolution = _duration(1)
