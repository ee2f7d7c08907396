"""Les fractions, pour calculer sans arrondi : Fraction(3, 4), Fraction("3/4").
Leurs attributs sont numerator et denominator.

>>> from fractions import Fraction
>>> print(Fraction(1, 3) + Fraction(1, 6))
1/2
"""

from math import isfinite as _isfinite

from _pupitre import _lay_out, _read_spec

__all__ = ["Fraction"]

_HASH_MODULUS = 2**61 - 1


# These take a/b and c/d. The other operations, and `_reduced`, come from mod.rs.


def _divmod(a: int, b: int, c: int, d: int) -> tuple[int, "Fraction"]:
    quotient, rest = divmod(a * d, b * c)
    return quotient, Fraction(rest, b * d)


def _power(a: int, b: int, c: int, d: int) -> "Fraction | float | complex":
    if d != 1:
        return (a / b) ** (c / d)
    return Fraction(a**c, b**c) if c >= 0 else Fraction(b**-c, a**-c)


def _operators(exact: object, inexact: object, others: tuple = (float,)) -> tuple:
    """A method and its reflection. With one of the `others`, the fraction becomes a float."""

    def forward(self: "Fraction", other: object) -> object:
        if isinstance(other, Fraction):
            return exact(self._numerator, self._denominator, other._numerator, other._denominator)
        if isinstance(other, int):
            return exact(self._numerator, self._denominator, other, 1)
        return inexact(float(self), other) if isinstance(other, others) else NotImplemented

    def reflected(self: "Fraction", other: object) -> object:
        if isinstance(other, (int, Fraction)):
            return exact(other.numerator, other.denominator, self._numerator, self._denominator)
        return inexact(other, float(self)) if isinstance(other, others) else NotImplemented

    return forward, reflected


def _is_decimal(value: object) -> bool:
    return any(cls.__module__ == "decimal" for cls in type(value).__mro__)


def _is_digits(text: str) -> bool:
    return all(group.isdecimal() for group in text.split("_"))


def _unsigned(text: str) -> str:
    return text[1:] if text[:1] in ("+", "-") else text


def _parse(text: str) -> tuple[int, int]:
    number, slash, below = text.strip().lower().partition("/")
    mantissa, e, exponent = number.partition("e")
    whole, _, decimals = _unsigned(mantissa).partition(".")
    if slash:
        if _is_digits(_unsigned(number).rstrip()) and _is_digits(below.lstrip()):
            return int(number), int(below)
    elif (whole or decimals) and all(_is_digits(part or "0") for part in (whole, decimals)):
        if not e or _is_digits(_unsigned(exponent)):
            numerator = int(mantissa.replace(".", ""))
            power = int(exponent or 0) - len(decimals.replace("_", ""))
            return numerator * 10 ** max(power, 0), 10 ** max(-power, 0)
    raise ValueError(f"Invalid literal for Fraction: {text!r}")


def _nearest(numerator: int, denominator: int, places: int = 0) -> int:
    """Their quotient in units of its last decimal place. Ties go to the even neighbour."""
    numerator, denominator = numerator * 10 ** max(places, 0), denominator * 10 ** max(-places, 0)
    quotient, rest = divmod(numerator, denominator)
    return quotient + (2 * rest + quotient % 2 > denominator)


def _as_decimal(n: int, d: int, code: str, precision: int, keeps_point: bool) -> str:
    """A positive n/d, as a float would be written under this type code."""
    is_general, suffix = code in "gG", "%" * (code == "%")
    if code in "fF%":
        digits, places = _nearest(n, d, precision + 2 * len(suffix)), precision
    else:
        figures = max(precision, 1) if is_general else precision + 1
        above, below = str(n), str(d)
        exponent = len(above) - len(below) - (above.ljust(len(below), "0") < below) if n else 0
        digits = _nearest(n, d, figures - 1 - exponent)
        if digits == 10**figures:
            digits, exponent = digits // 10, exponent + 1
        if is_general and -4 <= exponent < figures:
            places = figures - 1 - exponent
        else:
            places, suffix = figures - 1, f"{'E' if code.isupper() else 'e'}{exponent:+03}"
    text = str(digits).zfill(places + 1)
    whole, decimals = text[: len(text) - places], text[len(text) - places :]
    if is_general and not keeps_point:
        decimals = decimals.rstrip("0")
    return whole + "." * bool(decimals or keeps_point) + decimals + suffix


class Fraction(_Rational):
    """Une fraction irréductible, tirée de deux entiers, d'une chaîne ou d'un flottant."""

    __slots__ = ("_numerator", "_denominator")

    def __new__(cls, numerator: object = 0, denominator: object = None) -> "Fraction":
        if type(numerator) is int is type(denominator):
            return _reduced(cls, numerator, denominator)
        if denominator is not None:
            if not all(isinstance(part, (int, Fraction)) for part in (numerator, denominator)):
                raise TypeError("both arguments should be Rational instances")
            n = numerator.numerator * denominator.denominator
            d = numerator.denominator * denominator.numerator
        elif isinstance(numerator, str):
            n, d = _parse(numerator)
        elif isinstance(numerator, (int, float, Fraction)) or _is_decimal(numerator):
            n, d = numerator.as_integer_ratio()
        else:
            raise TypeError("argument should be a string or a Rational instance")
        return _reduced(cls, n, d)

    @classmethod
    def _only_from(cls, number: object, is_right: bool, kind: str) -> "Fraction":
        if not (is_right or isinstance(number, int)):
            method, given = f"{cls.__name__}.from_{kind.lower()}()", type(number).__name__
            raise TypeError(f"{method} only takes {kind}s, not {number!r} ({given})")
        return cls(number)

    @classmethod
    def from_float(cls, f: float) -> "Fraction":
        return cls._only_from(f, isinstance(f, float), "float")

    @classmethod
    def from_decimal(cls, dec: object) -> "Fraction":
        return cls._only_from(dec, _is_decimal(dec), "Decimal")

    numerator = property(lambda self: self._numerator)
    denominator = property(lambda self: self._denominator)
    real = property(lambda self: +self)
    imag = property(lambda self: 0)

    def as_integer_ratio(self) -> tuple[int, int]:
        """Le numérateur et le dénominateur."""
        return self._numerator, self._denominator

    def is_integer(self) -> bool:
        return self._denominator == 1

    def limit_denominator(self, max_denominator: int = 1_000_000) -> "Fraction":
        """La fraction la plus proche dont le dénominateur ne dépasse pas cette limite."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self._denominator <= max_denominator:
            return +self
        # The best is the last convergent p/q that fits, or the last step toward the next one.
        (n, d), (old_p, old_q), (p, q) = self.as_integer_ratio(), (0, 1), (1, 0)
        while old_q + (term := n // d) * q <= max_denominator:
            n, d, old_p, old_q, p, q = d, n % d, p, q, old_p + term * p, old_q + term * q
        term = (max_denominator - old_q) // q
        rivals = Fraction(p, q), Fraction(old_p + term * p, old_q + term * q)
        return min(rivals, key=lambda rival: abs(rival - self))

    __floordiv__, __rfloordiv__ = _operators(
        lambda a, b, c, d: a * d // (b * c), lambda x, y: x // y
    )
    __mod__, __rmod__ = _operators(
        lambda a, b, c, d: Fraction(a * d % (b * c), b * d), lambda x, y: x % y
    )
    __divmod__, __rdivmod__ = _operators(_divmod, divmod)
    __pow__, _reflected_power = _operators(_power, pow, (float, complex))

    def __rpow__(self, base: object) -> object:
        if self._denominator == 1 and (self._numerator >= 0 or not isinstance(base, int)):
            return base**self._numerator
        return self._reflected_power(base)

    def _comparable(self, other: object, is_equality: bool) -> tuple | None:
        """Two numbers that compare as it does with a float or a complex."""
        if is_equality and isinstance(other, complex) and not other.imag:
            other = other.real
        if isinstance(other, float):
            return (self, Fraction(other)) if _isfinite(other) else (0, other)

    def __hash__(self) -> int:
        """That of the equal integer or float."""
        if self._denominator % _HASH_MODULUS:
            return hash(self._numerator * pow(self._denominator, -1, _HASH_MODULUS))
        return hash(float("inf" if self._numerator > 0 else "-inf"))

    def __pos__(self) -> "Fraction":
        return Fraction(self._numerator, self._denominator)

    conjugate = __pos__

    def __neg__(self) -> "Fraction":
        return Fraction(-self._numerator, self._denominator)

    def __abs__(self) -> "Fraction":
        return Fraction(abs(self._numerator), self._denominator)

    def __bool__(self) -> bool:
        return self._numerator != 0

    def __float__(self) -> float:
        return self._numerator / self._denominator

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __trunc__(self) -> int:
        return self.__ceil__() if self._numerator < 0 else self.__floor__()

    __int__ = __trunc__

    def __round__(self, ndigits: int | None = None) -> "int | Fraction":
        units = _nearest(self._numerator, self._denominator, ndigits or 0)
        return units if ndigits is None else units * Fraction(10) ** -ndigits

    def __deepcopy__(self, memo: dict | None = None) -> "Fraction":
        return self if type(self) is Fraction else type(self)(self._numerator, self._denominator)

    __copy__ = __deepcopy__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return f"{self._numerator}/{self._denominator}".removesuffix("/1")

    def __format__(self, spec: str, /) -> str:
        code, precision, separator, flags = _read_spec(spec) or ("?", None, "", "")
        n, d, is_negative = abs(self._numerator), self._denominator, self._numerator < 0
        if not code and precision is None and "z" not in flags and "0" not in flags:
            text = f"{n}/{d:{separator}}" if d != 1 or "#" in flags else str(n)
        elif code and code in "eEfFgG%" and "0<" not in flags:
            text = _as_decimal(n, d, code, 6 if precision is None else precision, "#" in flags)
            is_negative &= "z" not in flags or bool(text.strip("0.%"))
        else:
            kind = type(self).__name__
            raise ValueError(f"Invalid format specifier {spec!r} for object of type {kind!r}")
        return _lay_out(spec, is_negative, text)
