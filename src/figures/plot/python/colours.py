_CYCLE = {
    "blue": "#1f77b4", "orange": "#ff7f0e", "green": "#2ca02c", "red": "#d62728", "purple": "#9467bd",
    "brown": "#8c564b", "pink": "#e377c2", "gray": "#7f7f7f", "olive": "#bcbd22", "cyan": "#17becf",
}
_LETTERS = {
    "b": (0.0, 0.0, 1.0), "g": (0.0, 0.5, 0.0), "r": (1.0, 0.0, 0.0), "c": (0.0, 0.75, 0.75),
    "m": (0.75, 0.0, 0.75), "y": (0.75, 0.75, 0.0), "k": (0.0, 0.0, 0.0), "w": (1.0, 1.0, 1.0),
}
_CLEAR = (0.0, 0.0, 0.0, 0.0)
# The channels of each text that has been read as a colour.
_known_colours = {"none": _CLEAR} | {letter: (*rgb, 1.0) for letter, rgb in _LETTERS.items()}


def _nth_colour(rank):
    return list(_CYCLE.values())[rank % len(_CYCLE)]


def _read_colour(text):
    if text.startswith("xkcd:"):
        _refuse("les couleurs xkcd")
    if text[:1] == "C" and text[1:].isdigit():
        text = _nth_colour(int(text[1:]))
    elif text.startswith("tab:"):
        text = _CYCLE.get(text[4:].replace("grey", "gray"), "")
    if channels := " " not in text and _parse_colour(text):
        return tuple(level / 255 for level in channels)
    if text.replace(".", "", 1).isdecimal() and float(text) <= 1:
        return (float(text),) * 3 + (1.0,)
    return _CLEAR if text.lower() == "none" else None


def _channels(colour):
    """`None` if it is not one colour."""
    if isinstance(colour, str):
        if colour not in _known_colours and (channels := _read_colour(colour)):
            _known_colours[colour] = channels
        return _known_colours.get(colour)
    if isinstance(colour, tuple) and len(colour) == 2 and isinstance(colour[1], (int, float)):
        return _channels(colour[0]) and to_rgba(*colour)
    levels = _floats(colour) if _is_many(colour) else None
    if levels and len(levels) in (3, 4) and all(0 <= level <= 1 for level in levels):
        return (*levels, 1.0)[:4]


def to_rgba(c, alpha=None):
    channels = _channels(c)
    if channels is None:
        if _is_many(c) and len(_floats(c) or ()) in (3, 4):
            raise ValueError("RGBA values should be within 0-1 range")
        raise ValueError(f"Invalid RGBA argument: {c!r}")
    return channels if alpha is None or channels is _CLEAR else (*channels[:3], alpha)


def to_rgb(c):
    return to_rgba(c)[:3]


def to_hex(c):
    return "#%02x%02x%02x" % tuple(round(255 * level) for level in to_rgb(c))


def _colours(given):
    """One colour or several, as a list."""
    is_one = not _is_many(given) or _floats(given) or _channels(given)
    return [given] if is_one else list(given) or ["none"]


def _unpack(rgba):
    levels = [level / 255 for level in rgba]
    return list(zip(levels[0::4], levels[1::4], levels[2::4], levels[3::4]))


class Colormap(_Refusing):
    _home = "colors"

    def __init__(self, name, table):
        self.name, self._table, self.N = name, table, len(table) // 4

    def __call__(self, X):
        """An integer is the rank of a colour, and a float a place from 0 to 1."""
        values = _many(X)
        end = self.N if all(isinstance(value, int) for value in values) else 1
        colours = _unpack(_shades(_numbers(values), 0, end, self._table))
        return _Array(colours) if _is_many(X) else colours[0]

    def _picked(self, name, ranks):
        return Colormap(name, b"".join(self._table[4 * rank : 4 * rank + 4] for rank in ranks))

    def reversed(self):
        return self._picked(self.name + "_r", range(self.N - 1, -1, -1))

    def resampled(self, lutsize):
        return self._picked(self.name, [round(it) for it in _spread(0, self.N - 1, max(lutsize - 1, 1))])


class ListedColormap(Colormap):
    def __init__(self, colors, name="unnamed"):
        self.colors = colors
        super().__init__(name, bytes(round(255 * level) for colour in colors for level in to_rgba(colour)))


def get_cmap(name=None, lut=None):
    """Une échelle de couleurs, d'après son nom : get_cmap("viridis")(0.5) est une couleur."""
    name = name or rcParams["image.cmap"]
    if isinstance(name, Colormap):
        found = name
    elif name.endswith("_r"):
        found = get_cmap(name[:-2]).reversed()
    elif name == "tab10":
        found = ListedColormap(list(map(to_rgb, _CYCLE.values())), name)
    else:
        table = _colormap("gray" if name == "grey" else name)
        found = Colormap(name, table or _refuse(f"l'échelle de couleurs {name}"))
    return found.resampled(lut) if lut else found


class _Colormaps:
    """Stands for `matplotlib.colormaps`, and for the module `cm`."""

    get_cmap = __getitem__ = staticmethod(get_cmap)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return get_cmap(name)


colormaps = cm = _Colormaps()


class Normalize(_Refusing):
    """Ramène entre 0 et 1 les nombres qui vont de vmin à vmax."""

    _home = "colors"

    def __init__(self, vmin=None, vmax=None):
        self.vmin, self.vmax = vmin, vmax

    def _fit(self, numbers):
        if self.vmin is None or self.vmax is None:
            finite = list(filter(math.isfinite, numbers)) or [0.0]
            self.vmin = min(finite) if self.vmin is None else self.vmin
            self.vmax = max(finite) if self.vmax is None else self.vmax
        if self.vmin > self.vmax:
            raise ValueError("minvalue must be less than or equal to maxvalue")

    def __call__(self, value):
        numbers = _numbers(value)
        self._fit(numbers)
        width = self.vmax - self.vmin
        shares = [(number - self.vmin) / width if width else 0.0 for number in numbers]
        return _Array(shares) if _is_many(value) else shares[0]


class _Shading:
    """How numbers become colours, which a colour bar can show."""

    def __init__(self, cmap, norm, vmin, vmax):
        if norm is not None and not isinstance(norm, Normalize):
            _refuse(f"la normalisation {norm}")
        self.cmap, self.norm = get_cmap(cmap), norm or Normalize(vmin, vmax)

    def rgba(self, numbers):
        self.norm._fit(numbers)
        return _shades(numbers, self.norm.vmin, self.norm.vmax, self.cmap._table)


