# The normal distribution.


def _standard_quantile(p: float) -> float:
    """Newton's method on the logarithm of the nearer tail, which is concave."""
    if abs(p - 0.5) <= 0.25:
        x = 0.0
        for _ in range(8):
            x -= (_math.erf(x / _math.sqrt(2)) / 2 - (p - 0.5)) / _STANDARD.pdf(x)
        return x
    tail = max(min(p, 1 - p), 1e-300)
    x = _math.sqrt(-2 * _math.log(tail))
    for _ in range(10):
        beyond = _math.erfc(x / _math.sqrt(2)) / 2
        x += _math.log(beyond / tail) * beyond / _STANDARD.pdf(x)
    return _math.copysign(x, p - 0.5)


class NormalDist:
    """La loi normale d'espérance mu et d'écart type sigma."""

    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0:
            raise StatisticsError("sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: object) -> "NormalDist":
        data = list(data)
        sigma = stdev(data)
        return cls(mean(data), sigma)

    mean = median = mode = property(lambda self: self._mu)
    stdev = property(lambda self: self._sigma)
    variance = property(lambda self: self._sigma * self._sigma)

    def _check_spread(self, method: str) -> None:
        if not self._sigma:
            raise StatisticsError(f"{method}() not defined when sigma is zero")

    def samples(self, n: int, *, seed: object = None) -> list[float]:
        """n tirages au hasard."""
        import random

        draw = random.random if seed is None else random.Random(seed).random
        return [self.inv_cdf(draw()) for _ in range(n)]

    def pdf(self, x: float) -> float:
        """La densité en x."""
        self._check_spread("pdf")
        gap, variance = x - self._mu, self.variance
        return _math.exp(gap * gap / (-2 * variance)) / _math.sqrt(_math.tau * variance)

    def cdf(self, x: float) -> float:
        """La probabilité P(X <= x)."""
        self._check_spread("cdf")
        return (1 + _math.erf((x - self._mu) / (self._sigma * _math.sqrt(2)))) / 2

    def inv_cdf(self, p: float) -> float:
        """Le nombre x tel que P(X <= x) = p."""
        if p <= 0 or p >= 1:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        return self._mu + _standard_quantile(p) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        return [self.inv_cdf(rank / n) for rank in range(1, n)]

    def zscore(self, x: float) -> float:
        self._check_spread("zscore")
        return (x - self._mu) / self._sigma

    def overlap(self, other: "NormalDist") -> float:
        _refuse("NormalDist.overlap")

    def __add__(self, other: "NormalDist | float") -> "NormalDist":
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, _math.hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __mul__(self, factor: float) -> "NormalDist":
        return NormalDist(self._mu * factor, self._sigma * _math.fabs(factor))

    def __truediv__(self, divisor: float) -> "NormalDist":
        return NormalDist(self._mu / divisor, self._sigma / _math.fabs(divisor))

    __radd__, __rmul__ = __add__, __mul__
    __pos__ = lambda self: self * 1
    __neg__ = lambda self: self * -1
    __sub__ = lambda self, other: self + -other
    __rsub__ = lambda self, other: -(self - other)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NormalDist):
            return NotImplemented
        return self._mu == other._mu and self._sigma == other._sigma

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"


_STANDARD = NormalDist()
