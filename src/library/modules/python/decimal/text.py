# Decimals from text, and back.

_NAMES = {_INFINITE: "Infinity", _NAN: "NaN", _SIGNALING: "sNaN"}


def _signed(text: str) -> tuple[int, str]:
    return (int(text[0] == "-"), text[1:]) if text[:1] in ("+", "-") else (0, text)


def _parse(context: Context, text: str) -> "Decimal":
    sign, text = _signed(text.strip().replace("_", "").lower())
    mantissa, e, exponent = text.partition("e")
    whole, _, decimals = mantissa.partition(".")
    if (whole + decimals).isdecimal() and (not e or _signed(exponent)[1].isdecimal()):
        a = _new(sign, int(whole + decimals), int(exponent or 0) - len(decimals))
        is_in_range = not e or MIN_ETINY <= a._exponent and a.adjusted() <= MAX_EMAX
        return a if is_in_range else _invalid(context)
    if text in ("inf", "infinity"):
        return _new(sign, 0, 0, _INFINITE)
    start, nan, payload = text.partition("nan")
    if nan and start in ("", "s") and (payload or "0").isdecimal():
        return _new(sign, int(payload or 0), 0, _SIGNALING if start else _NAN)
    return _invalid(context, ConversionSyntax)


def _pointed(digits: str, point: int, keeps_point: bool = False) -> str:
    """With a point after that many digits, and the zeros that this takes."""
    if point >= len(digits):
        return digits.ljust(point, "0") + "." * keeps_point
    return f"{digits[:point]}.{digits[point:]}" if point > 0 else f"0.{'0' * -point}{digits}"


def _magnitude_text(context: Context, a: "Decimal", is_engineering: bool = False) -> str:
    if a._special:
        return f"{_NAMES[a._special]}{a._digits or ''}"
    digits = str(a._digits)
    point = place = a._exponent + len(digits)
    if a._exponent > 0 or place <= -6:
        point = 1 if not is_engineering else (place - 1) % 3 + 1 if a else (place + 1) % 3 - 1
    exponent = f"{'eE'[context.capitals]}{place - point:+}" if place != point else ""
    return _pointed(digits, point) + exponent


def _to_sci_string(context: Context, a: "Decimal") -> str:
    return "-" * a._sign + _magnitude_text(context, a)


def _to_eng_string(context: Context, a: "Decimal") -> str:
    return "-" * a._sign + _magnitude_text(context, a, True)


def _format(a: "Decimal", spec: str, /) -> str:
    if not isinstance(spec, str):
        raise TypeError("format arg must be str")
    code, precision, separator, flags = _read_spec(spec) or ("?", None, "", "")
    if code not in "eEfFgGn%" or separator == "_" or "0<" in flags:
        raise ValueError("invalid format string")
    code = code or "gG"[_current.capitals]
    style, suffix = {"%": "f", "n": "g"}.get(code, code.lower()), "%" * (code == "%")
    if a._special:
        return _lay_out(spec, a._sign, _magnitude_text(_current, a) + suffix)
    digits, exponent = _rounded_for(style, precision, a, a._exponent + 2 * len(suffix))
    text = str(digits)
    point = place = exponent + len(text)
    if style == "e":
        point = 1 if digits else 1 - (precision or 0)
    elif style == "g" and (exponent > 0 or place <= -6):
        point = 1
    if style == "e" or place != point:
        suffix = f"{'E' if code.isupper() else 'e'}{place - point:+}"
    is_negative = a._sign and (digits or "z" not in flags)
    return _lay_out(spec, is_negative, _pointed(text, point, "#" in flags) + suffix)


def _rounded_for(style: str, precision: int | None, a: "Decimal", exponent: int) -> tuple[int, int]:
    if precision is None or not a and style != "f":
        return a._digits, min(exponent, 0) if style == "f" and not a else exponent
    if style == "f":
        return _shortened(a._sign, a._digits, -precision - exponent, _current.rounding)[
            0
        ], -precision
    length = _length(a._digits)
    figures = precision + 1 if style == "e" else min(length, max(precision, 1))
    digits, _ = _shortened(a._sign, a._digits, length - figures, _current.rounding)
    carry = _length(digits) - figures
    return digits // 10**carry, exponent + length - figures + carry
