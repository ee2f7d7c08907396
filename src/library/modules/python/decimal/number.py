# The class `Decimal`, and the tables that make the operations its methods and those of `Context`.

_HASH_MODULUS = 2**61 - 1


class DecimalTuple(tuple):
    __slots__ = ()
    sign = property(lambda self: self[0])
    digits = property(lambda self: self[1])
    exponent = property(lambda self: self[2])

    def __new__(cls, sign: int, digits: tuple, exponent: int | str) -> "DecimalTuple":
        return tuple.__new__(cls, (sign, digits, exponent))

    def __repr__(self) -> str:
        return f"DecimalTuple(sign={self[0]}, digits={self[1]}, exponent={self[2]!r})"


def _operand(value: object) -> "Decimal":
    if isinstance(value, Decimal):
        return value
    if not isinstance(value, int):
        raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")
    return _new(1, -value, 0) if value < 0 else _new(0, +value, 0)


def _from_float(x: float) -> "Decimal":
    if x - x != 0:
        return _parse(_current, repr(float(x)))
    numerator, denominator = float.as_integer_ratio(x)
    twos = denominator.bit_length() - 1
    return _new(int(float.hex(x)[0] == "-"), abs(numerator) * 5**twos, -twos)


def _from_parts(parts: tuple | list) -> "Decimal":
    if len(parts) != 3:
        raise ValueError("argument must be a sequence of length 3")
    sign, digits, exponent = parts
    if not isinstance(sign, int) or sign not in (0, 1):
        raise ValueError("sign must be an integer with the value 0 or 1")
    if isinstance(exponent, str) and exponent not in _NAMES:
        raise ValueError("string argument in the third position must be 'F', 'n' or 'N'")
    if not isinstance(exponent, (int, str)):
        raise ValueError("exponent must be an integer")
    is_digit = lambda digit: isinstance(digit, int) and 0 <= digit <= 9
    if not isinstance(digits, (tuple, list)) or not all(map(is_digit, digits)):
        raise ValueError("coefficient must be a tuple of digits")
    number = 0 if exponent == _INFINITE else int("0" + "".join(f"{digit:d}" for digit in digits))
    return _new(+sign, number, *(0, exponent) if isinstance(exponent, str) else (exponent,))


def _operators(operation: object) -> tuple:
    def forward(self: "Decimal", other: object) -> "Decimal":
        if isinstance(other, Decimal):
            return operation(_current, self, other)
        return (
            operation(_current, self, _operand(other)) if isinstance(other, int) else NotImplemented
        )

    def reflected(self: "Decimal", other: object) -> "Decimal":
        if not isinstance(other, (int, Decimal)):
            return NotImplemented
        return operation(_current, _operand(other), self)

    return forward, reflected


def _comparison(holds: object, is_equality: bool = False) -> object:
    def compare(self: "Decimal", other: object) -> bool:
        if isinstance(other, (Decimal, int)):
            other = _operand(other)
        elif (
            isinstance(other, float)
            or is_equality
            and isinstance(other, complex)
            and not other.imag
        ):
            _current.flags[FloatOperation] = True
            other = _from_float(other.real) if is_equality else Decimal(other)
        elif hasattr(other, "limit_denominator"):
            self = _new(self._sign, self._digits * other.denominator, self._exponent, self._special)
            other = _operand(other.numerator)
        else:
            return NotImplemented
        if (self._special or other._special) and (self.is_nan() or other.is_nan()):
            if not is_equality or self.is_snan() or other.is_snan():
                _invalid(_current)
            return False
        return holds(_order(self, other))

    return compare


class Decimal:
    """Un nombre décimal, tiré d'une chaîne, d'un entier, ou de la valeur exacte d'un flottant."""

    __slots__ = ("_sign", "_digits", "_exponent", "_special")

    def __new__(cls, value: object = "0", context: Context | None = None) -> "Decimal":
        if type(value) is int and cls is Decimal and context is None:
            return _operand(value)
        context = _chosen(context)
        if isinstance(value, str):
            a = _parse(context, value)
        elif isinstance(value, float):
            context._signal(FloatOperation)
            a = _from_float(value)
        else:
            a = _from_parts(value) if isinstance(value, (tuple, list)) else _operand(value)
        if type(a) is cls:
            return a
        self = _allocate(cls)
        self._sign, self._digits = a._sign, a._digits
        self._exponent, self._special = a._exponent, a._special
        return self

    @classmethod
    def from_float(cls, f: float, /) -> "Decimal":
        if not isinstance(f, (int, float)):
            raise TypeError("argument must be int or float")
        return cls(_from_float(f) if isinstance(f, float) else _operand(f))

    __add__, __radd__ = _operators(_add)
    __sub__, __rsub__ = _operators(_subtract)
    __mul__, __rmul__ = _operators(_multiply)
    __truediv__, __rtruediv__ = _operators(_divide)
    __floordiv__, __rfloordiv__ = _operators(_divide_int)
    __mod__, __rmod__ = _operators(_remainder)
    __divmod__, __rdivmod__ = _operators(_divmod)
    _plain_power, __rpow__ = _operators(_power)

    def __pow__(self, other: object, modulo: object = None) -> "Decimal":
        return self._plain_power(other) if modulo is None else _current.power(self, other, modulo)

    __pos__ = lambda self: _plus(_current, self)
    __neg__ = lambda self: _minus(_current, self)
    __abs__ = lambda self: _abs(_current, self)
    __eq__ = _comparison(lambda gap: gap == 0, True)
    __lt__ = _comparison(lambda gap: gap < 0)
    __le__ = _comparison(lambda gap: gap <= 0)
    __gt__ = _comparison(lambda gap: gap > 0)
    __ge__ = _comparison(lambda gap: gap >= 0)
    __bool__ = lambda self: bool(self._digits or self._special)
    __str__ = lambda self: _to_sci_string(_current, self)
    __repr__ = lambda self: f"Decimal('{_to_sci_string(_current, self)}')"
    __format__ = _format
    __copy__ = __deepcopy__ = conjugate = canonical = lambda self, memo=None: self
    real, imag = property(conjugate), property(lambda self: Decimal(0))

    is_finite = lambda self: not self._special
    is_infinite = lambda self: self._special == _INFINITE
    is_nan = lambda self: self._special in (_NAN, _SIGNALING)
    is_qnan = lambda self: self._special == _NAN
    is_snan = lambda self: self._special == _SIGNALING
    is_signed = lambda self: self._sign == 1
    is_zero = lambda self: not self

    def copy_abs(self) -> "Decimal":
        return _new(0, self._digits, self._exponent, self._special)

    def copy_negate(self) -> "Decimal":
        return _new(1 - self._sign, self._digits, self._exponent, self._special)

    def adjusted(self) -> int:
        """L'exposant de son écriture scientifique."""
        return 0 if self._special else self._exponent + _length(self._digits) - 1

    def as_tuple(self) -> DecimalTuple:
        """Son signe, ses chiffres et son exposant."""
        digits = () if self.is_nan() and not self._digits else tuple(map(int, str(self._digits)))
        return DecimalTuple(self._sign, digits, self._special or self._exponent)

    def _check_finite(self, target: str) -> None:
        if self._special:
            error, name = (ValueError, "NaN") if self.is_nan() else (OverflowError, "Infinity")
            raise error(f"cannot convert {name} to {target}")

    def as_integer_ratio(self) -> tuple[int, int]:
        """Le numérateur et le dénominateur de la fraction irréductible qui lui est égale."""
        self._check_finite("integer ratio")
        numerator = self._digits * 10 ** max(self._exponent, 0) * (1 - 2 * self._sign)
        denominator = 10 ** max(-self._exponent, 0)
        shared = _gcd(numerator, denominator)
        return numerator // shared, denominator // shared

    def _whole(self, rounding: str) -> int:
        self._check_finite("integer")
        return _shortened(self._sign, self._digits, -self._exponent, rounding)[0] * (
            1 - 2 * self._sign
        )

    __int__ = __trunc__ = lambda self: self._whole(ROUND_DOWN)
    __floor__ = lambda self: self._whole(ROUND_FLOOR)
    __ceil__ = lambda self: self._whole(ROUND_CEILING)

    def __round__(self, ndigits: int | None = None) -> "int | Decimal":
        if ndigits is None:
            return self._whole(ROUND_HALF_EVEN)
        if not isinstance(ndigits, int):
            raise TypeError("optional arg must be an integer")
        return _quantize(_current, self, _new(0, 1, -ndigits))

    def __float__(self) -> float:
        if self.is_snan():
            raise ValueError("cannot convert signaling NaN to float")
        return float("-" * self._sign + "nan" if self.is_nan() else _to_sci_string(_current, self))

    def __hash__(self) -> int:
        """That of the equal integer, fraction or float."""
        if self.is_snan():
            raise TypeError("Cannot hash a signaling NaN value")
        if self._special:
            return object.__hash__(self) if self.is_nan() else hash(float(self))
        return hash(self._digits * pow(10, self._exponent, _HASH_MODULUS) * (1 - 2 * self._sign))

    def quantize(
        self, exp: "Decimal", rounding: str | None = None, context: Context | None = None
    ) -> "Decimal":
        """Arrondit à autant de décimales qu'en a exp : x.quantize(Decimal("0.01"))."""
        return _quantize(_chosen(context), self, _operand(exp), _rounding_or_not(rounding))


def _rounding_or_not(rounding: str | None) -> str:
    return "" if rounding is None else _checked_rounding(rounding)


def _copy_sign(context: Context, a: Decimal, b: Decimal) -> Decimal:
    return _new(b._sign, a._digits, a._exponent, a._special)


def _on_context(operation: object) -> object:
    def method(self: Context, *operands: object, **named: object) -> object:
        given = (x for x in (*operands, *named.values()) if x is not None)
        return operation(self, *map(_operand, given))

    return method


def _on_one(operation: object) -> object:
    return lambda self, context=None: operation(_chosen(context), self)


def _on_two(operation: object) -> object:
    return lambda self, other, context=None: operation(_chosen(context), self, _operand(other))


def _with_rounding(operation: object) -> object:
    def method(
        self: Decimal, rounding: str | None = None, context: Context | None = None
    ) -> Decimal:
        return operation(_chosen(context), self, _rounding_or_not(rounding))

    return method


def _declare(on_decimal: object, /, **operations: object) -> None:
    for name, operation in operations.items():
        setattr(Context, name, _on_context(operation))
        if on_decimal:
            setattr(Decimal, name, on_decimal(operation))


def _refuse_methods(names: str) -> None:
    for name in names.split():
        for cls in Context, Decimal:
            setattr(cls, name, lambda *args, what=f"{cls.__name__}.{name}", **named: _refuse(what))


_declare(None, plus=_plus, minus=_minus, abs=_abs, add=_add, subtract=_subtract, power=_power)
_declare(None, multiply=_multiply, divide=_divide, divide_int=_divide_int, remainder=_remainder)
_declare(None, divmod=_divmod, quantize=_quantize, to_sci_string=_to_sci_string)
_declare(_on_one, sqrt=_sqrt, exp=_exp, ln=_logarithm(True), log10=_logarithm(False))
_declare(_on_one, normalize=_normalize, to_eng_string=_to_eng_string)
_declare(_on_two, compare=_compare, max=_extreme(1), min=_extreme(-1))
_declare(_on_two, scaleb=_scaleb, copy_sign=_copy_sign)
_declare(_with_rounding, to_integral=_to_integral_value, to_integral_value=_to_integral_value)
_declare(_with_rounding, to_integral_exact=_to_integral_exact)
for (
    _name
) in "copy_abs copy_negate is_finite is_infinite is_nan is_qnan is_snan is_signed is_zero".split():
    setattr(Context, _name, lambda self, a, name=_name: getattr(_operand(a), name)())
_refuse_methods("""
    compare_signal compare_total compare_total_mag fma is_canonical is_normal is_subnormal logb
    logical_and logical_invert logical_or logical_xor max_mag min_mag next_minus next_plus
    next_toward number_class radix remainder_near rotate same_quantum shift
""")
_name_in_full(Context, Decimal)
