"""Les indicateurs d'une série statistique, et la loi normale.

>>> from statistics import mean, median, pstdev
>>> mean([8, 12, 13]), median([8, 12, 13]), pstdev([9, 13])
(11, 12, 2.0)
"""

import math as _math
from fractions import Fraction as _Fraction

from _pupitre import _refuse


class StatisticsError(ValueError):
    pass


# Sums are exact, and only the result is rounded to the type of the data.


def _listed(data: object, least: int, refusal: str) -> list:
    data = list(data)
    if len(data) < least:
        raise StatisticsError(refusal)
    return data


def _common_type(data: list) -> type:
    common = int
    for kind in dict.fromkeys(map(type, data)):
        if not hasattr(kind, "as_integer_ratio"):
            raise TypeError(f"can't convert type '{kind.__name__}' to numerator/denominator")
        if kind is bool or issubclass(common, kind) or issubclass(kind, int) and common is not int:
            continue
        if issubclass(kind, common) or issubclass(common, int):
            common = kind
        elif issubclass(common, _Fraction) and issubclass(kind, float):
            common = kind
        elif not (issubclass(common, float) and issubclass(kind, _Fraction)):
            raise TypeError(f"don't know how to coerce {common.__name__} and {kind.__name__}")
    return common


def _total(data: list, power: int = 1) -> object:
    """A fraction; or the sum of the infinities and NaNs, if there are some."""
    numerators, specials = {}, []
    for x in data:
        try:
            numerator, denominator = x.as_integer_ratio()
        except (OverflowError, ValueError):
            specials.append(x)
        else:
            numerators[denominator] = numerators.get(denominator, 0) + numerator**power
    if specials:
        return sum(specials)
    return sum((_Fraction(n, d**power) for d, n in numerators.items()), _Fraction())


def _converted(value: object, kind: type) -> object:
    if not isinstance(value, _Fraction) or issubclass(kind, (float, _Fraction)):
        return kind(value)
    if issubclass(kind, int):
        return kind(value) if value.is_integer() else float(value)
    return kind(value.numerator) / kind(value.denominator)


def mean(data: object) -> float:
    """La moyenne."""
    data = _listed(data, 1, "mean requires at least one data point")
    kind = _common_type(data)
    return _converted(_total(data) / len(data), kind)


def _dot(xs: list, ys: list) -> float:
    """The sum of their products, rounded once."""
    try:
        ratios = (
            (float(x).as_integer_ratio(), float(y).as_integer_ratio()) for x, y in zip(xs, ys)
        )
        return float(sum(_Fraction(a * c, b * d) for (a, b), (c, d) in ratios))
    except (OverflowError, ValueError):
        return sum(x * y for x, y in zip(xs, ys))


def fmean(data: object, weights: object = None) -> float:
    """La moyenne en flottant, pondérée si weights est donné."""
    if weights is None:
        data = _listed(data, 1, "fmean requires at least one data point")
        return _math.fsum(data) / len(data)
    data, weights = list(data), list(weights)
    if len(data) != len(weights):
        raise StatisticsError("data and weights must be the same length")
    if not (total := _math.fsum(weights)):
        raise StatisticsError("sum of weights must be non-zero")
    return _dot(data, weights) / total


def geometric_mean(data: object) -> float:
    """La moyenne géométrique."""
    data = _listed(data, 1, "Must have a non-empty dataset")
    for x in data:
        if x < 0:
            raise StatisticsError("No negative inputs allowed", x)
    logarithm = _math.fsum(_math.log(x) for x in data if x) / len(data)
    return _math.exp(logarithm) if all(data) else 0.0 if _math.isfinite(logarithm) else _math.nan


def harmonic_mean(data: object, weights: object = None) -> float:
    """La moyenne harmonique."""
    data = _listed(data, 1, "harmonic_mean requires at least one data point")
    is_alone = len(data) == 1 and weights is None
    weights = [1] * len(data) if weights is None else list(weights)
    if len(weights) != len(data):
        raise StatisticsError("Number of weights does not match data size")
    inverses = []
    for x, weight in zip(data, weights):
        if x < 0 or weight < 0:
            raise StatisticsError("harmonic mean does not support negative values")
        if weight and not x:
            return x if is_alone else 0
        inverses.append(weight and weight / x)
    if is_alone:
        return data[0]
    if (total := _total(inverses)) <= 0:
        raise StatisticsError("Weighted sum must be positive")
    return _converted(_total(weights) / total, _common_type(inverses))


def _middles(data: object) -> tuple[object, object, int]:
    data = sorted(_listed(data, 1, "no median for empty data"))
    return data[(len(data) - 1) // 2], data[len(data) // 2], len(data)


def median(data: object) -> float:
    """La médiane : la valeur centrale, ou la moyenne des deux valeurs centrales."""
    low, high, count = _middles(data)
    return low if count % 2 else (low + high) / 2


def median_low(data: object) -> object:
    return _middles(data)[0]


def median_high(data: object) -> object:
    return _middles(data)[1]


def median_grouped(data: object, interval: float = 1.0) -> float:
    """La médiane de données regroupées en classes, dont on donne les centres."""
    data = list(data)
    _, centre, count = _middles(data)
    below = sum(x < centre for x in data)
    try:
        width, start = float(interval), float(centre)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return start - width / 2 + width * (count / 2 - below) / data.count(centre)


def multimode(data: object) -> list:
    """Les valeurs les plus fréquentes."""
    counts = {}
    for x in data:
        counts[x] = counts.get(x, 0) + 1
    most = max(counts.values(), default=0)
    return [x for x, count in counts.items() if count == most]


def mode(data: object) -> object:
    """La valeur la plus fréquente ; la première, s'il y en a plusieurs."""
    return _listed(multimode(data), 1, "no mode for empty data")[0]


def quantiles(data: object, *, n: int = 4, method: str = "exclusive") -> list[float]:
    """Les n - 1 valeurs qui partagent la série en n parts égales : les quartiles, par défaut."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    data = sorted(_listed(data, 1, "must have at least one data point"))
    if len(data) == 1:
        return data * (n - 1)
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for rank in range(1, n):
        # Where the cut is, in n-ths of the step between two values.
        place = rank * (len(data) - 1) if method == "inclusive" else rank * (len(data) + 1) - n
        before = min(max(place // n, 0), len(data) - 2)
        share = place - before * n
        cuts.append((data[before] * (n - share) + data[before + 1] * share) / n)
    return cuts


def _spread(name: str, data: object, centre: float | None, lost: int) -> tuple[object, type]:
    """The exact variance, and the type of the data. A sample has `lost` one degree of freedom."""
    least = "two data points" if lost else "one data point"
    data = _listed(data, 1 + lost, f"{name} requires at least {least}")
    if centre is not None:
        squares = [(x - centre) * (x - centre) for x in data]
        return _total(squares) / (len(data) - lost), _common_type(squares)
    kind, total = _common_type(data), _total(data)
    if isinstance(total, _Fraction):
        total = _total(data, 2) - total * total / len(data)
    return total / (len(data) - lost), kind


def _root(square: object, kind: type) -> object:
    """Correctly rounded: the last bit, or digit, of a longer root tells whether it is exact."""
    n, d = square.numerator, square.denominator
    if not issubclass(kind, (int, float, _Fraction)):
        from decimal import Decimal, getcontext, localcontext

        with localcontext(prec=2 * getcontext().prec + 10):
            root = (Decimal(n) / d).sqrt() if n else Decimal("0.0")
        return +root
    shift = max(60 - (n.bit_length() - d.bit_length()) // 2, 0)
    root = _math.isqrt((n << 2 * shift) // d)
    return (root | (root * root * d != n << 2 * shift)) / (1 << shift)


def pvariance(data: object, mu: float | None = None) -> float:
    """La variance de la série."""
    return _converted(*_spread("pvariance", data, mu, 0))


def pstdev(data: object, mu: float | None = None) -> float:
    """L'écart type de la série."""
    return _root(*_spread("pstdev", data, mu, 0))


def variance(data: object, xbar: float | None = None) -> float:
    """La variance estimée d'après un échantillon : on divise par n - 1."""
    return _converted(*_spread("variance", data, xbar, 1))


def stdev(data: object, xbar: float | None = None) -> float:
    """L'écart type estimé d'après un échantillon : on divise par n - 1."""
    return _root(*_spread("stdev", data, xbar, 1))


def _check_pairs(name: str, x: list, y: list) -> None:
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(f"{name} requires at least two data points")


def _centred(data: list) -> list[float]:
    centre = fmean(data)
    return [x - centre for x in data]


def _ranks(data: list) -> list[float]:
    """Equal values share the mean of their ranks."""
    places = {}
    for rank, x in enumerate(sorted(data)):
        places.setdefault(x, []).append(rank)
    return [(places[x][0] + places[x][-1]) / 2 for x in data]


def covariance(x: list, y: list, /) -> float:
    """La covariance de deux séries, estimée d'après un échantillon."""
    _check_pairs("covariance", x, y)
    return _dot(_centred(x), _centred(y)) / (len(x) - 1)


def correlation(x: list, y: list, /, *, method: str = "linear") -> float:
    """Le coefficient de corrélation de deux séries."""
    _check_pairs("correlation", x, y)
    if method not in ("linear", "ranked"):
        raise ValueError(f"Unknown method: {method!r}")
    x, y = (_centred(_ranks(data) if method == "ranked" else data) for data in (x, y))
    if not (product := _Fraction(_dot(x, x)) * _Fraction(_dot(y, y))):
        raise StatisticsError("at least one of the inputs is constant")
    return _dot(x, y) / _root(product, float)


class LinearRegression(tuple):
    __slots__ = ()
    slope = property(lambda self: self[0])
    intercept = property(lambda self: self[1])

    def __repr__(self) -> str:
        return f"LinearRegression(slope={self[0]!r}, intercept={self[1]!r})"


def linear_regression(x: list, y: list, /, *, proportional: bool = False) -> LinearRegression:
    """La pente (slope) et l'ordonnée à l'origine (intercept) de la droite des moindres carrés."""
    _check_pairs("linear regression", x, y)
    dx, dy = (x, y) if proportional else (_centred(x), _centred(y))
    if not (squares := _dot(dx, dx)):
        raise StatisticsError("x is constant")
    slope = _dot(dx, dy) / squares
    return LinearRegression((slope, 0.0 if proportional else fmean(y) - slope * fmean(x)))
