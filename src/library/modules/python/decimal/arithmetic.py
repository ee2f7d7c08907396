# The operations of the General Decimal Arithmetic. A finite number is (-1)**_sign * _digits *
# 10**_exponent. Each operation takes the context, then operands that are all decimals.

# What `_special` may be. A finite number has "". The digits of a NaN are its payload.
_INFINITE, _NAN, _SIGNALING = "F", "n", "N"
_allocate = object.__new__


def _new(sign: int, digits: int, exponent: int, special: str = "") -> "Decimal":
    self = _allocate(Decimal)
    self._sign = sign
    self._digits = digits
    self._exponent = exponent
    self._special = special
    return self


def _stripped(digits: int, exponent: int, highest: int) -> tuple[int, int]:
    """Without its last zeros, as long as the exponent does not pass `highest`."""
    if digits % 10 or exponent >= highest:
        return digits, exponent
    text = str(digits)
    zeros = min(len(text) - len(text.rstrip("0")), highest - exponent)
    return digits // 10**zeros, exponent + zeros


def _shortened(sign: int, digits: int, dropped: int, rounding: str) -> tuple[int, bool]:
    """Without its last digits, and whether that loses anything."""
    if dropped <= 0:
        return digits and digits * 10**-dropped, False
    unit = 10 ** min(dropped, digits.bit_length() // 3 + 2)
    kept, rest = divmod(digits, unit)
    if not rest:
        return kept, False
    return kept + 1 if _GOES_UP[rounding](sign, kept, 2 * rest - unit) else kept, True


def _fitted(
    context: Context, sign: int, digits: int, exponent: int, rounding: str = ""
) -> "Decimal":
    """An exact result, rounded to the precision and the exponents that the context allows."""
    excess = _length(digits) - context.prec
    adjusted = exponent + context.prec + excess - 1
    if excess <= 0 and context.Emin <= adjusted <= context.Emax and not context.clamp:
        return _new(sign, digits, exponent)
    rounding, signals = rounding or context.rounding, []
    if adjusted < context.Emin:
        excess = context.Etiny() - exponent
        signals += [Subnormal] if digits else [Clamped] * (excess > 0)
    if excess > 0 and digits:
        digits, is_inexact = _shortened(sign, digits, excess, rounding)
        if is_inexact and signals:
            signals += [Underflow] if digits else [Underflow, Clamped]
        signals += [Inexact, Rounded] if is_inexact else [Rounded]
        if not digits % 10 and _length(digits) > context.prec:
            digits, excess, adjusted = digits // 10, excess + 1, adjusted + 1
    exponent += max(excess, 0)
    if digits and adjusted > context.Emax:
        context._signal(Overflow, Inexact, Rounded)
        if _GOES_UP[rounding](sign, 9, 1):
            return _new(sign, 0, 0, _INFINITE)
        return _new(sign, 10**context.prec - 1, context.Etop())
    highest = context.Etop() if context.clamp else context.Emax
    if exponent > highest:
        digits, exponent = digits and digits * 10 ** (exponent - highest), highest
        signals.append(Clamped)
    context._signal(*signals)
    return _new(sign, digits, exponent)


def _refitted(context: Context, a: "Decimal") -> "Decimal":
    return a if a._special else _fitted(context, a._sign, a._digits, a._exponent)


def _nan_among(context: Context, *operands: "Decimal") -> "Decimal | None":
    """The result of any operation on a NaN. Like any NaN it is true."""
    for kind in _SIGNALING, _NAN:
        for a in operands:
            if a._special == kind:
                if kind == _SIGNALING:
                    _invalid(context)
                payload = a._digits % 10 ** min(context.prec - context.clamp, _length(a._digits))
                return _new(a._sign, payload, 0, _NAN)


def _order(a: "Decimal", b: "Decimal") -> int:
    """Has the sign of a - b, neither of which is a NaN."""
    if a._special or b._special or a._sign != b._sign or not (a._digits and b._digits):
        first, second = ((2 if x._special else bool(x)) * (1 - 2 * x._sign) for x in (a, b))
        return first - second
    shift = a._exponent - b._exponent
    gap = abs(shift) > 30 and a.adjusted() - b.adjusted()
    gap = gap or a._digits * 10 ** max(shift, 0) - b._digits * 10 ** max(-shift, 0)
    return -gap if a._sign else gap


def _plus(context: Context, a: "Decimal") -> "Decimal":
    is_unsigned = not a and context.rounding != ROUND_FLOOR
    return _nan_among(context, a) or _refitted(context, a.copy_abs() if is_unsigned else a)


def _minus(context: Context, a: "Decimal") -> "Decimal":
    return _nan_among(context, a) or _plus(context, a.copy_negate())


def _abs(context: Context, a: "Decimal") -> "Decimal":
    return _nan_among(context, a) or _plus(context, a.copy_abs())


def _add(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    if a._special or b._special:
        are_opposed = a._special == b._special and a._sign != b._sign
        return _nan_among(context, a, b) or (
            _invalid(context) if are_opposed else a if a._special else b
        )
    if a._exponent < b._exponent:
        a, b = b, a
    first, second, exponent = a._digits, b._digits, b._exponent
    if first and a._exponent > exponent:
        if a._exponent - exponent > context.prec:
            # All that counts of a term far below the precision is whether it is zero.
            floor = min(a._exponent, a.adjusted() - context.prec) - 2
            if b.adjusted() < floor:
                second, exponent = min(second, 1), floor
        first *= 10 ** (a._exponent - exponent)
    if a._sign == b._sign:
        return _fitted(context, a._sign, first + second, exponent)
    if first == second:
        return _fitted(context, int(context.rounding == ROUND_FLOOR), 0, exponent)
    return _fitted(context, a._sign if first > second else b._sign, abs(first - second), exponent)


def _subtract(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    return _add(context, a, b if b._special and b.is_nan() else b.copy_negate())


def _multiply(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    sign = a._sign ^ b._sign
    if a._special or b._special:
        infinity = _new(sign, 0, 0, _INFINITE)
        return _nan_among(context, a, b) or (infinity if a and b else _invalid(context))
    return _fitted(context, sign, a._digits * b._digits, a._exponent + b._exponent)


def _divide(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    sign, ideal = a._sign ^ b._sign, a._exponent - b._exponent
    if a._special or not b._digits or b._special:
        if nan := _nan_among(context, a, b):
            return nan
        if b._special and not a._special:
            context._signal(Clamped)
            return _new(sign, 0, context.Etiny())
        if b._special or not a:
            return _invalid(context, InvalidOperation if a else DivisionUndefined)
        if not a._special:
            context._signal(DivisionByZero)
        return _new(sign, 0, 0, _INFINITE)
    shift = max(context.prec + 1 + _length(b._digits) - _length(a._digits), 0)
    quotient, rest = divmod(a._digits * 10**shift, b._digits)
    if rest:
        # One more digit tells the rounding that something follows.
        return _fitted(context, sign, 10 * quotient + 1, ideal - shift - 1)
    exact = _stripped(quotient, ideal - shift, ideal) if quotient else (0, ideal)
    return _fitted(context, sign, *exact)


def _long_division(context: Context, a: "Decimal", b: "Decimal") -> tuple:
    """The quotient, cut toward zero, and the remainder. `a` is finite and `b` is not zero."""
    sign, exponent = a._sign ^ b._sign, min(a._exponent, b._exponent)
    if b._special:
        return _new(sign, 0, 0), a
    gap = a.adjusted() - b.adjusted() if a else -1
    if gap <= context.prec:
        rest, quotient = a._digits and a._digits * 10 ** (a._exponent - exponent), 0
        if gap >= 0:
            quotient, rest = divmod(rest, b._digits * 10 ** (b._exponent - exponent))
        if _length(quotient) <= context.prec:
            return _new(sign, quotient, 0), _new(a._sign, rest, exponent)
    return (_invalid(context, DivisionImpossible),) * 2


def _divide_int(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    if a._special or b.is_nan() or not b:
        return _divide(context, a, b)
    return _refitted(context, _long_division(context, a, b)[0])


def _remainder(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    if a._special or b.is_nan() or not b:
        cause = InvalidOperation if a else DivisionUndefined
        return _nan_among(context, a, b) or _invalid(context, cause)
    return _refitted(context, _long_division(context, a, b)[1])


def _divmod(context: Context, a: "Decimal", b: "Decimal") -> tuple:
    if a and not b and not a._special and context.traps[InvalidOperation]:
        context._signal(InvalidOperation, DivisionByZero)
    return _divide_int(context, a, b), _remainder(context, a, b)


def _quantize(context: Context, a: "Decimal", model: "Decimal", rounding: str = "") -> "Decimal":
    if a._special or model._special:
        are_infinite = a._special == model._special
        return _nan_among(context, a, model) or (a if are_infinite else _invalid(context))
    exponent, dropped = model._exponent, model._exponent - a._exponent
    is_too_long = a and _length(a._digits) - dropped > context.prec
    if is_too_long or not context.Etiny() <= exponent <= context.Emax:
        return _invalid(context)
    digits, is_inexact = _shortened(a._sign, a._digits, dropped, rounding or context.rounding)
    if _length(digits) > min(context.prec, context.Emax - exponent + 1):
        return _invalid(context)
    if a and dropped > 0:
        context._signal(*[Inexact] * is_inexact, Rounded)
    return _fitted(context, a._sign, digits, exponent)


def _to_integral_value(context: Context, a: "Decimal", rounding: str = "") -> "Decimal":
    if a._special or a._exponent >= 0:
        return _nan_among(context, a) or a
    digits, _ = _shortened(a._sign, a._digits, -a._exponent, rounding or context.rounding)
    return _new(a._sign, digits, 0)


def _to_integral_exact(context: Context, a: "Decimal", rounding: str = "") -> "Decimal":
    whole = _to_integral_value(context, a, rounding)
    if a and not a._special and a._exponent < 0:
        context._signal(*[Inexact] * bool(_order(a, whole)), Rounded)
    return whole


def _normalize(context: Context, a: "Decimal") -> "Decimal":
    a = _nan_among(context, a) or _refitted(context, a)
    if a._special:
        return a
    highest = context.Etop() if context.clamp else context.Emax
    return _new(a._sign, *_stripped(a._digits, a._exponent, highest) if a else (0, 0))


def _scaleb(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    if nan := _nan_among(context, a, b):
        return nan
    if b._special or b._exponent or b._digits > 2 * (context.Emax + context.prec):
        return _invalid(context)
    return a if a._special else _fitted(context, a._sign, a._digits, a._exponent + int(b))


def _compare(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
    return _nan_among(context, a, b) or Decimal(max(-1, min(_order(a, b), 1)))


def _extreme(direction: int) -> object:
    """`max` or `min`, which prefer a number to a quiet NaN."""

    def choose(context: Context, a: "Decimal", b: "Decimal") -> "Decimal":
        if a.is_qnan() and not b.is_nan() or b.is_qnan() and not a.is_nan():
            return _refitted(context, b if a.is_nan() else a)
        if nan := _nan_among(context, a, b):
            return nan
        gap = _order(a, b) or b._sign - a._sign or (a._exponent - b._exponent) * (1 - 2 * a._sign)
        return _refitted(context, a if gap * direction >= 0 else b)

    return choose
