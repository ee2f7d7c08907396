# Roots, powers and logarithms. Irrational results are estimated in binary fixed point, with `bits`
# bits after the point, and more of them until the rounding is certain.

_GUARD_BITS = 96
# No estimate is further than this from the truth, in units of its last bit.
_TOLERANCE = 16
# Ten to this power is beyond every context.
_BEYOND = 10**20


def _sqrt(context: Context, a: "Decimal") -> "Decimal":
    if a._special or a._sign and a:
        return _nan_among(context, a) or (_invalid(context) if a._sign else a)
    ideal = a._exponent // 2
    if not a:
        return _fitted(context, a._sign, 0, ideal)
    shift = max(context.prec + 2 - _length(a._digits) // 2, 0)
    square = a._digits * 10 ** (2 * shift + a._exponent % 2)
    root = _isqrt(square)
    if root * root == square:
        return _fitted(context, 0, *_stripped(root, ideal - shift, ideal), ROUND_HALF_EVEN)
    return _fitted(context, 0, 10 * root + 1, ideal - shift - 1, ROUND_HALF_EVEN)


def _small_log(numerator: int, denominator: int, bits: int) -> int:
    """Of a ratio from 1 to 10. Square roots bring it near 1, where the series of atanh is quick."""
    roots = _isqrt(bits) // 4 + 1
    work = bits + roots + _GUARD_BITS
    x, one = (numerator << work) // denominator, 1 << work
    for _ in range(roots):
        x = _isqrt(x << work)
    power = (x - one << work) // (x + one)
    square, total, odd = power * power >> work, 0, 1
    while power:
        total, power, odd = total + power // odd, power * square >> work, odd + 2
    return total >> _GUARD_BITS - 1


def _fixed_log(a: "Decimal", bits: int) -> int:
    work, tens = bits + _GUARD_BITS, a.adjusted()
    total = _small_log(a._digits, 10 ** (tens - a._exponent), work)
    return total + (tens and tens * _small_log(10, 1, work)) >> _GUARD_BITS


def _fixed_exp(times: "Decimal", factor: object, bits: int) -> tuple[int, int]:
    """e ** (times * factor(bits)), as a number from 1 to 10 and a power of ten."""
    halvings = _isqrt(bits)
    work = bits + halvings + _GUARD_BITS
    spare = 4 * max(times.adjusted() + 1, 0)
    product = times._digits * factor(work + spare) * (1 - 2 * times._sign)
    magnitude, _ = _shortened(0, abs(product), -times._exponent, ROUND_DOWN)
    x = (-magnitude if product < 0 else magnitude) >> spare
    tens, x = divmod(x, _small_log(10, 1, work))
    total, term, rank = 0, 1 << work, 0
    while term:
        rank += 1
        total, term = total + term, (term * x >> work + halvings) // rank
    for _ in range(halvings):
        total = total * total >> work
    return total >> work - bits, tens


def _irrational(context: Context, estimate: object, known: int, rounding: str = "") -> "Decimal":
    """`estimate(bits)` gives a number and a power of ten. `known` counts the operands' digits."""
    bits = 4 * (context.prec + known) + 32
    for is_last in False, False, True:
        fixed, tens = estimate(bits)
        sign, places = int(fixed < 0), bits * 3 // 10
        low, high = (
            (abs(fixed) + error) * 10**places >> bits for error in (-_TOLERANCE, _TOLERANCE)
        )
        dropped = max(_length(high) - context.prec - 1, 0)
        digits, exponent = high // 10**dropped, tens - places + dropped
        if digits == low // 10**dropped:
            return _fitted(context, sign, 10 * digits + 1, exponent - 1, rounding)
        if is_last:
            # So close to a round number, such as 4 ** 0.5, it is taken to be that number.
            context._signal(Inexact, Rounded)
            return _fitted(context, sign, digits, exponent, rounding)
        bits *= 2


def _exp(context: Context, a: "Decimal") -> "Decimal":
    if a._special or not a:
        return _nan_among(context, a) or (Decimal(1) if not a else Decimal(0) if a._sign else a)
    if a.adjusted() > 20:
        return _fitted(context, 0, 1, -_BEYOND if a._sign else _BEYOND, ROUND_HALF_EVEN)
    estimate = lambda bits: _fixed_exp(a, lambda bits: 1 << bits, bits)
    return _irrational(context, estimate, _length(a._digits), ROUND_HALF_EVEN)


def _logarithm(is_natural: bool) -> object:
    def logarithm(context: Context, a: "Decimal") -> "Decimal":
        if not a:
            return _new(1, 0, 0, _INFINITE)
        if a._special or a._sign:
            return _nan_among(context, a) or (_invalid(context) if a._sign else a)
        digits, tens = _stripped(a._digits, a._exponent, _BEYOND)
        if digits == 1 and not (is_natural and tens):
            return _fitted(context, int(tens < 0), abs(tens), 0, ROUND_HALF_EVEN)

        def estimate(bits: int) -> tuple[int, int]:
            work = bits + _GUARD_BITS
            base = 1 << work if is_natural else _small_log(10, 1, work)
            return (_fixed_log(a, work) << bits) // base, 0

        return _irrational(context, estimate, _length(digits), ROUND_HALF_EVEN)

    return logarithm


def _is_whole(a: "Decimal") -> bool:
    return not a._special and not _shortened(0, a._digits, max(-a._exponent, 0), ROUND_DOWN)[1]


def _power(context: Context, a: "Decimal", b: "Decimal", modulo: "Decimal" = None) -> "Decimal":
    if modulo is not None:
        return _modular_power(context, a, b, modulo)
    if nan := _nan_among(context, a, b):
        return nan
    is_whole = _is_whole(b)
    if not (a or b) or a._sign and a and not is_whole:
        return _invalid(context)
    if not b:
        return Decimal(1)
    sign = a._sign & int(b) if is_whole and b._exponent <= 0 else 0
    size = _order(a.copy_abs(), Decimal(1))
    grows = (size > 0) != b._sign
    if a._special or not a or b._special and size:
        return _new(sign, 0, 0, _INFINITE * grows)
    if not size and not is_whole:
        context._signal(Inexact, Rounded)
        return _fitted(context, 0, 10**context.prec, -context.prec)
    digits, tens = _stripped(a._digits, a._exponent, _BEYOND)
    if size and b.adjusted() > 20 + _length(digits):
        return _fitted(context, sign, 1, _BEYOND if grows else -_BEYOND)
    n = is_whole and (int(b) if size or b.adjusted() < 20 else (1 - 2 * b._sign) * _BEYOND)
    if n and (digits == 1 or _length(digits) * abs(n) <= 10 * context.prec):
        if n < 0:
            return _divide(context, Decimal(1), _new(sign, digits**-n, tens * -n))
        zeros = min((tens - a._exponent) * n, context.prec)
        return _fitted(context, sign, digits**n * 10**zeros, tens * n - zeros)

    def estimate(bits: int) -> tuple[int, int]:
        fixed, tens = _fixed_exp(b, lambda bits: _fixed_log(a, bits), bits)
        return -fixed if sign else fixed, tens

    return _irrational(context, estimate, _length(digits) + _length(b._digits))


def _modular_power(context: Context, a: "Decimal", b: "Decimal", modulo: "Decimal") -> "Decimal":
    if nan := _nan_among(context, a, b, modulo):
        return nan
    is_defined = all(map(_is_whole, (a, b, modulo))) and b >= 0 and (a or b) and modulo
    if not is_defined or modulo.adjusted() >= context.prec:
        return _invalid(context)
    return _new(a._sign & int(b), pow(abs(int(a)), int(b), abs(int(modulo))), 0)
