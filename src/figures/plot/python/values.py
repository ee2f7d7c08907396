import math
import operator


def _refuse_options(options, where):
    """An option that is not understood would change the picture: it must not be ignored."""
    for name in options:
        _refuse(f"l'option {name} de {where}")


def _one_of(value, name, choices):
    if value not in choices:
        listed = ", ".join(map(repr, choices))
        raise ValueError(f"{value!r} is not a valid value for {name}; supported values are {listed}")
    return value


def _is_many(value):
    return not isinstance(value, str) and hasattr(value, "__iter__")


def _many(value):
    return list(value) if _is_many(value) else [value]


def _numbers(values):
    values = _many(values)
    floats = _floats(values)
    if floats is not None:
        return floats
    if any(hasattr(value, "isoformat") for value in values):
        _refuse("les dates sur un axe ; donnez des nombres, ou des chaînes avec str")
    if any(map(_is_many, values)):
        _refuse("les listes de listes comme coordonnées ; faites un appel par série")
    return [math.nan if value is None else float(value) for value in values]


def _broadcast(*series, names=None):
    """Those that have one item are repeated to the length of the others."""
    long = [(repr(names[rank]) if names else f"arg {rank}", len(it)) for rank, it in enumerate(series) if len(it) != 1]
    for name, length in long:
        if length != long[0][1]:
            raise ValueError(
                "shape mismatch: objects cannot be broadcast to a single shape.  Mismatch is between "
                f"{long[0][0]} with shape ({long[0][1]},) and {name} with shape ({length},)."
            )
    return [it * long[0][1] if long and len(it) == 1 else it for it in series]


def _spread(low, high, count):
    """The ends of so many equal steps."""
    return [low + rank * ((high - low) / count) for rank in range(count)] + [high]


def _percentile(ordered, share):
    rank, rest = divmod(share * (len(ordered) - 1), 1)
    low = ordered[int(rank)]
    return low + rest * (ordered[int(rank) + 1] - low) if rest else low


def _item_by_item(operation):
    def method(self, other):
        pairs = zip(*_broadcast(self._items, _many(other)))
        return _Array(operation(a, b) for a, b in pairs)

    return method


class _Array:
    """What matplotlib gives as a numpy array. It is no list, whose + and * mean something else."""

    def __init__(self, items):
        self._items = list(items)

    def __len__(self):
        return len(self._items)

    def __iter__(self):
        return iter(self._items)

    def __getitem__(self, index):
        if isinstance(index, tuple):
            row, column = index
            return _Array(it[column] for it in self[row]) if isinstance(row, slice) else self[row][column]
        return _Array(self._items[index]) if isinstance(index, slice) else self._items[index]

    def _cells(self):
        if not all(isinstance(it, float) for it in self):
            return [repr(it) for it in self]
        parts = [f"{it:.8f}".rstrip("0").partition(".") for it in self]
        left, right = (max((len(it[side]) for it in parts), default=0) for side in (0, 2))
        return [f"{whole:>{left}}.{decimals:<{right}}" for whole, _, decimals in parts]

    def __repr__(self):
        return f"array([{', '.join(self._cells())}])"

    def __str__(self):
        return f"[{' '.join(self._cells())}]"

    def flatten(self):
        return _Array(cell for row in self for cell in _many(row))

    def tolist(self):
        return [it.tolist() if isinstance(it, _Array) else it for it in self]

    def sum(self):
        return sum(self.flat)

    def min(self):
        return min(self.flat)

    def max(self):
        return max(self.flat)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        _refuse(f"numpy, ni donc .{name} sur un tableau ; list(…) en fait une liste")

    ravel = flatten
    flat = property(flatten)
    __add__ = __radd__ = _item_by_item(operator.add)
    __sub__ = _item_by_item(operator.sub)
    __mul__ = __rmul__ = _item_by_item(operator.mul)
    __truediv__ = _item_by_item(operator.truediv)


class _Refusing:
    _home = "artist"

    def __repr__(self):
        return f"<matplotlib.{self._home}.{type(self).__name__} object at {id(self):#x}>"

    def __getattr__(self, name):
        if name in _ABSENT or name.startswith(("set_", "get_")):
            _refuse(f"{type(self).__name__}.{name} de matplotlib")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


class _Settings(dict):
    def __missing__(self, name):
        _refuse(f"le réglage {name} de rcParams")

    def __setitem__(self, name, value):
        self[name]
        super().__setitem__(name, value)

    def update(self, settings):
        for name, value in dict(settings).items():
            self[name] = value


rcParams = _Settings({
    "axes.grid": False,
    "axes.labelsize": "medium",
    "axes.titlesize": "large",
    "figure.dpi": 100.0,
    "figure.figsize": [6.4, 4.8],
    "font.family": "sans-serif",
    "font.size": 10.0,
    "image.cmap": "viridis",
    "legend.fontsize": "medium",
    "lines.linewidth": 1.5,
    "lines.markersize": 6.0,
    "savefig.dpi": "figure",
    "xtick.labelsize": "medium",
    "ytick.labelsize": "medium",
})


def rc(group, **settings):
    rcParams.update({f"{group}.{name}": value for name, value in settings.items()})


def use(backend, force=True):
    """Ne fait rien : pupitre montre les figures là où il est."""


class style:
    available = ["default"]

    @staticmethod
    def use(name):
        if name != "default":
            _refuse(f"le style {name} de matplotlib")


