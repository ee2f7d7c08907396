"""Les nombres décimaux, sans l'erreur d'écriture des flottants. Les calculs
gardent 28 chiffres. Un Decimal a les méthodes sqrt, exp, ln, log10, et
quantize pour arrondir.

>>> from decimal import Decimal
>>> Decimal("0.1") + Decimal("0.2")
Decimal('0.3')
"""

from math import gcd as _gcd
from math import isqrt as _isqrt

from _pupitre import _lay_out, _length, _name_in_full, _read_spec, _refuse

MAX_PREC = MAX_EMAX = 10**18 - 1
MIN_EMIN = -MAX_EMAX
MIN_ETINY = MIN_EMIN - MAX_PREC + 1

ROUND_UP, ROUND_DOWN, ROUND_05UP = "ROUND_UP", "ROUND_DOWN", "ROUND_05UP"
ROUND_CEILING, ROUND_FLOOR = "ROUND_CEILING", "ROUND_FLOOR"
ROUND_HALF_UP, ROUND_HALF_DOWN = "ROUND_HALF_UP", "ROUND_HALF_DOWN"
ROUND_HALF_EVEN = "ROUND_HALF_EVEN"

# Whether an inexact magnitude goes up, from its sign, the digits kept, and how far what is dropped
# lies above one half.
_GOES_UP = {
    ROUND_UP: lambda sign, kept, excess: True,
    ROUND_DOWN: lambda sign, kept, excess: False,
    ROUND_05UP: lambda sign, kept, excess: kept % 5 == 0,
    ROUND_CEILING: lambda sign, kept, excess: not sign,
    ROUND_FLOOR: lambda sign, kept, excess: sign,
    ROUND_HALF_UP: lambda sign, kept, excess: excess >= 0,
    ROUND_HALF_DOWN: lambda sign, kept, excess: excess > 0,
    ROUND_HALF_EVEN: lambda sign, kept, excess: excess > 0 or excess == 0 and kept & 1,
}


class DecimalException(ArithmeticError): ...


class Clamped(DecimalException): ...


class Inexact(DecimalException): ...


class Rounded(DecimalException): ...


class Subnormal(DecimalException): ...


class Overflow(Inexact, Rounded): ...


class Underflow(Inexact, Rounded, Subnormal): ...


class DivisionByZero(DecimalException, ZeroDivisionError): ...


class FloatOperation(DecimalException, TypeError): ...


class InvalidOperation(DecimalException): ...


class InvalidContext(InvalidOperation): ...


class ConversionSyntax(InvalidOperation): ...


class DivisionImpossible(InvalidOperation): ...


class DivisionUndefined(InvalidOperation, ZeroDivisionError): ...


# Of several that are trapped, the first is raised.
_SIGNALS = [InvalidOperation, FloatOperation, DivisionByZero, Overflow, Underflow, Subnormal]
_SIGNALS += [Inexact, Rounded, Clamped]
_SIGNALS_AS_SHOWN = [Clamped, InvalidOperation, DivisionByZero, Inexact, FloatOperation, Overflow]
_SIGNALS_AS_SHOWN += [Rounded, Subnormal, Underflow]

_RANGES = {
    "prec": (1, MAX_PREC, "valid range for prec is [1, MAX_PREC]"),
    "Emin": (MIN_EMIN, 0, "valid range for Emin is [MIN_EMIN, 0]"),
    "Emax": (0, MAX_EMAX, "valid range for Emax is [0, MAX_EMAX]"),
    "capitals": (0, 1, "valid values for capitals are 0 or 1"),
    "clamp": (0, 1, "valid values for clamp are 0 or 1"),
}
_DEFAULTS = dict(
    prec=28, rounding=ROUND_HALF_EVEN, Emin=-999_999, Emax=999_999, capitals=1, clamp=0
)
_DEFAULTS |= dict(flags=[], traps=[InvalidOperation, DivisionByZero, Overflow])


def _checked_rounding(rounding: object) -> str:
    if not isinstance(rounding, str) or rounding not in _GOES_UP:
        raise TypeError(
            "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"
            "   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]"
        )
    return rounding


def _signal_table(given: list | dict) -> dict[type, bool]:
    if not isinstance(given, (list, dict)):
        raise TypeError("argument must be a signal dict")
    if any(signal not in _SIGNALS for signal in given):
        raise KeyError(
            "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"
            "   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]"
        )
    is_set = given.get if isinstance(given, dict) else given.count
    return {signal: bool(is_set(signal)) for signal in _SIGNALS}


class Context:
    """Les règles des calculs : prec est le nombre de chiffres gardés, rounding l'arrondi."""

    def __init__(
        self,
        prec: int | None = None,
        rounding: str | None = None,
        Emin: int | None = None,
        Emax: int | None = None,
        capitals: int | None = None,
        clamp: int | None = None,
        flags: list | dict | None = None,
        traps: list | dict | None = None,
    ) -> None:
        given = prec, rounding, Emin, Emax, capitals, clamp, flags or [], traps
        for (name, default), value in zip(_DEFAULTS.items(), given):
            setattr(self, name, getattr(DefaultContext, name, default) if value is None else value)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _RANGES:
            low, high, refusal = _RANGES[name]
            if not isinstance(value, int):
                raise TypeError("an integer is required")
            if not low <= value <= high:
                raise ValueError(refusal)
        elif name == "rounding":
            _checked_rounding(value)
        elif name in _DEFAULTS:
            value = _signal_table(value)
        elif type(self) is Context:
            raise AttributeError(f"'decimal.Context' object has no attribute '{name}'")
        object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        def shown(value: object) -> object:
            if not isinstance(value, dict):
                return value
            return (
                f"[{', '.join(signal.__name__ for signal in _SIGNALS_AS_SHOWN if value[signal])}]"
            )

        return f"Context({', '.join(f'{name}={shown(getattr(self, name))}' for name in _DEFAULTS)})"

    def copy(self) -> "Context":
        return Context(*(getattr(self, name) for name in _DEFAULTS))

    __copy__ = copy

    def clear_flags(self) -> None:
        self.flags.update(_signal_table([]))

    def clear_traps(self) -> None:
        self.traps.update(_signal_table([]))

    def Etiny(self) -> int:
        return self.Emin - self.prec + 1

    def Etop(self) -> int:
        return self.Emax - self.prec + 1

    def create_decimal(self, num: object = "0", /) -> "Decimal":
        if isinstance(num, str) and (num != num.strip() or "_" in num):
            return _invalid(self, ConversionSyntax)
        return _refitted(self, Decimal(num, self))

    def create_decimal_from_float(self, f: float, /) -> "Decimal":
        return _refitted(self, Decimal.from_float(f))

    def _signal(self, *signals: type) -> None:
        """Notes what an operation has met, and raises it if it is trapped."""
        flags, traps, is_trapped = self.flags, self.traps, False
        for signal in signals:
            flags[signal] = True
            is_trapped = is_trapped or traps[signal]
        if is_trapped:
            trapped = [signal for signal in _SIGNALS if signal in signals and traps[signal]]
            raise trapped[0](trapped)


def _invalid(context: Context, cause: type = InvalidOperation) -> "Decimal":
    context.flags[InvalidOperation] = True
    if context.traps[InvalidOperation]:
        raise InvalidOperation([cause])
    return _new(0, 0, 0, _NAN)


DefaultContext = None
DefaultContext = Context()
BasicContext = Context(9, ROUND_HALF_UP, traps=[*_DEFAULTS["traps"], Underflow, Clamped])
ExtendedContext = Context(9, traps=[])
_current = Context()


def getcontext() -> Context:
    """Les règles en vigueur : getcontext().prec = 50 demande 50 chiffres."""
    return _current


def setcontext(context: Context, /) -> None:
    global _current
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    if context in (DefaultContext, BasicContext, ExtendedContext):
        context = context.copy()
        context.clear_flags()
    _current = context


def _chosen(context: Context | None) -> Context:
    if context is not None and not isinstance(context, Context):
        raise TypeError("optional argument must be a context")
    return context or _current


class localcontext:
    """D'autres règles, le temps d'un bloc with : localcontext(prec=50)."""

    def __init__(self, ctx: Context | None = None, **changes: object) -> None:
        self._inner = _chosen(ctx).copy()
        for name, value in changes.items():
            if name not in _DEFAULTS:
                raise TypeError(f"this function got an unexpected keyword argument '{name}'")
            if value is not None:
                setattr(self._inner, name, value)

    def __enter__(self) -> Context:
        self._outer = _current
        setcontext(self._inner)
        return self._inner

    def __exit__(self, *exception: object) -> None:
        setcontext(self._outer)
