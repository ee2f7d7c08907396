_SHORT_NAMES = {
    "aa": "antialiased", "c": "color", "ds": "drawstyle", "ec": "edgecolor", "fc": "facecolor",
    "ha": "horizontalalignment", "ls": "linestyle", "lw": "linewidth", "mec": "markeredgecolor",
    "mew": "markeredgewidth", "mfc": "markerfacecolor", "ms": "markersize", "va": "verticalalignment",
    "family": "fontfamily", "fontname": "fontfamily", "size": "fontsize", "style": "fontstyle",
    "weight": "fontweight", "colors": "color", "edgecolors": "edgecolor", "facecolors": "facecolor",
    "linestyles": "linestyle", "linewidths": "linewidth",
}
_LINE_STYLES = {
    "-": "-", "--": "--", "-.": "-.", ":": ":", "None": "None", " ": "None", "": "None", "none": "None",
    "solid": "-", "dashed": "--", "dashdot": "-.", "dotted": ":",
}
_MARKERS = ".,ov^<>1234sp*hH+xXDd|_P8"
_COLOUR_FORMS = (
    "(r, g, b) and (r, g, b, a) 0-1 float tuples; '#rrggbb', '#rrggbbaa', '#rgb', '#rgba' strings; named color "
    "strings; string reprs of 0-1 floats for grayscale values; 'C0', 'C1', ... strings for colors of the color "
    "cycle; and pairs combining one of the above with an alpha value"
)


def _check_colour(colour):
    if colour is not None and not _channels(colour):
        hint = 'une couleur a un nom anglais, comme "red", ou s\'écrit "#ff8000" ou (1, 0.5, 0).'
        _fail(ValueError, f"{colour!r} is not a valid value for color: supported inputs are {_COLOUR_FORMS}", hint)
    return colour


def _check_line_style(style):
    if isinstance(style, tuple):
        _refuse("les pointillés sur mesure ; linestyle peut être '-', '--', '-.' ou ':'")
    return _LINE_STYLES[_one_of(style, "ls", _LINE_STYLES)]


def _check_marker(marker):
    if marker in ("None", "none", "", " "):
        return "None"
    if not isinstance(marker, str) or marker.startswith("$"):
        _refuse(f"le marqueur {marker!r}")
    if len(marker) != 1 or marker not in _MARKERS:
        raise ValueError(f"Unrecognized marker style {marker!r}")
    return marker


def _check_alpha(alpha):
    if not 0 <= alpha <= 1:
        raise ValueError(f"alpha ({alpha}) is outside 0-1 range")
    return alpha


_CHECKS = {
    "alpha": _check_alpha, "linestyle": _check_line_style, "marker": _check_marker, "label": str,
    "linewidth": float, "markersize": float, "markeredgewidth": float, "zorder": float,
} | dict.fromkeys(["color", "edgecolor", "facecolor", "markeredgecolor", "markerfacecolor"], _check_colour)


def _long_names(options):
    return {_SHORT_NAMES.get(name, name): value for name, value in options.items() if value is not None}


def _stroke(colour, width, style="-", alpha=None):
    if colour is not None and width > 0 and style != "None" and to_rgba(colour)[3] > 0:
        return {"color": to_rgba(colour, alpha), "linewidth": width, "linestyle": style}


class _Shares:
    """`transAxes` or `transData`: for each coordinate, whether it is a share of the axes."""

    def __init__(self, *are_shares):
        self.are_shares = are_shares


_DATA, _AXES = _Shares(False, False), _Shares(True, True)


class Artist(_Refusing):
    """Its options are in one dict, which `set_…` and `get_…` reach. Those of its class are the only ones."""

    _options = {"alpha": None, "label": "", "visible": True, "zorder": 1, "clip_on": True, "transform": _DATA}
    _checks = _CHECKS
    # For each axis, where its margin stops.
    _stops = ((), ())
    _zs = ()
    axes = None

    def __init__(self, options):
        self._options = dict(self._options)
        self.set(**options)

    def __getattr__(self, attribute):
        verb, _, name = attribute.partition("_")
        name = _SHORT_NAMES.get(name, name)
        if verb == "set" and name in self._options:
            return lambda value: self.set(**{name: value})
        if verb == "get" and name in self._options:
            return lambda: self._options[name]
        return super().__getattr__(attribute)

    def set(self, **options):
        for name, value in _long_names(options).items():
            if name not in self._options:
                _refuse(f"l'option {name} d'un objet {type(self).__name__} de matplotlib")
            self._options[name] = self._checks[name](value) if name in self._checks else value

    def remove(self):
        self.axes._artists.remove(self)

    def _mark(self, kind, xs, ys, **details):
        it = self._options
        return {
            "kind": kind, "xs": xs, "ys": ys, "zs": self._zs, "are_shares": it["transform"].are_shares,
            "x_stops": self._stops[0], "y_stops": self._stops[1], "zorder": it["zorder"], "clip_on": it["clip_on"],
        } | details

    def _sample(self):
        """The mark that stands for it in a legend."""
        return (self._marks() or [None])[0]


class Line2D(Artist):
    _home = "lines"
    _options = Artist._options | {
        "zorder": 2, "color": "C0", "linestyle": "-", "linewidth": 1.5, "drawstyle": "default", "marker": "None",
        "markersize": 6.0, "markerfacecolor": None, "markeredgecolor": None, "markeredgewidth": 1.0,
    }
    _checks = _CHECKS | {
        "drawstyle": lambda it: _one_of(it, "drawstyle", ["default", "steps", "steps-pre", "steps-mid", "steps-post"])
    }

    def __init__(self, xdata, ydata, **options):
        super().__init__({"linewidth": rcParams["lines.linewidth"], "markersize": rcParams["lines.markersize"]})
        self.set(**options)
        self.set_data(xdata, ydata)

    def set_data(self, *data):
        self._xs, self._ys = map(_numbers, data[0] if len(data) == 1 else data)

    def set_xdata(self, x):
        self._xs = _numbers(x)

    def set_ydata(self, y):
        self._ys = _numbers(y)

    def get_xdata(self):
        return _Array(self._xs)

    def get_ydata(self):
        return _Array(self._ys)

    def get_data(self):
        return self.get_xdata(), self.get_ydata()

    def _looks(self):
        it = self._options
        looks = {"stroke": _stroke(it["color"], it["linewidth"], it["linestyle"], it["alpha"])}
        if it["marker"] != "None":
            face, edge = (to_rgba(it[name] or it["color"], it["alpha"]) for name in ("markerfacecolor", "markeredgecolor"))
            size, width = (0.72, 0) if it["marker"] == "," else (it["markersize"], it["markeredgewidth"])
            looks["markers"] = {"marker": it["marker"], "sizes": [size], "faces": [face], "edges": [edge], "edge_width": width}
        return looks

    def _sample(self):
        return self._mark("curve", [], [], **self._looks())

    def _marks(self):
        xs, ys, looks, style = self._xs, self._ys, self._looks(), self._options["drawstyle"]
        if style == "default" or not xs:
            return [self._mark("curve", xs, ys, **looks)]
        share = {"steps-post": 1, "steps-mid": 0.5}.get(style, 0)
        risers = [a + share * (b - a) for a, b in zip(xs, xs[1:]) for _ in range(2)]
        steps = self._mark("curve", [xs[0], *risers, xs[-1]], [y for y in ys for _ in range(2)], stroke=looks.pop("stroke"))
        return [steps, self._mark("curve", xs, ys, **looks)]


class Patch(Artist):
    _home = "patches"
    _options = Artist._options | {
        "color": None, "facecolor": None, "edgecolor": None, "fill": True, "linestyle": "-", "linewidth": 1.0,
    }
    _corners = ((), ())

    def __init__(self, **options):
        super().__init__(options)

    def _style(self, face=None):
        it = self._options
        face = face or it["facecolor"] or it["color"] or "C0"
        edge = it["edgecolor"] or it["color"] or (None if it["fill"] else "k")
        outline = _stroke(edge, it["linewidth"], "edge" if it["linestyle"] == "-" else it["linestyle"], it["alpha"])
        return {"fill": to_rgba(face, it["alpha"]) if it["fill"] else None, "outline": outline}

    def _marks(self):
        return [self._mark("area", *self._corners, style=self._style())]

    def _place(self, corners, origin=(0, 0), degrees=0):
        (x0, y0), cos, sin = origin, math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        self._corners = ([x0 + x * cos - y * sin for x, y in corners], [y0 + x * sin + y * cos for x, y in corners])


class Polygon(Patch):
    def __init__(self, xy, closed=True, **options):
        _refuse_options([] if closed else ["closed=False"], "Polygon")
        super().__init__(**options)
        self._corners = [_numbers(side) for side in zip(*xy)] or self._corners


class Rectangle(Patch):
    def __init__(self, xy, width, height, angle=0.0, **options):
        super().__init__(**options)
        self._options |= {"x": xy[0], "y": xy[1], "width": width, "height": height}
        self._angle = angle

    def _marks(self):
        x, y, width, height = (self._options[name] for name in ("x", "y", "width", "height"))
        self._place([(0, 0), (width, 0), (width, height), (0, height)], (x, y), self._angle)
        return super()._marks()


def _arc(radius, start=0, end=360):
    angles = map(math.radians, _spread(start, end, 1 + int(min(abs(end - start), 360) / 3)))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


class Ellipse(Patch):
    def __init__(self, xy, width, height, angle=0, **options):
        super().__init__(**options)
        self._place([(x * width, y * height) for x, y in _arc(0.5)], xy, angle)


class Circle(Patch):
    def __init__(self, xy, radius=5, **options):
        super().__init__(**options)
        self.center, self.radius = xy, radius

    def _marks(self):
        self._place(_arc(self.radius), self.center)
        return super()._marks()


class Wedge(Patch):
    def __init__(self, center, r, theta1, theta2, width=None, **options):
        super().__init__(**options)
        self.center, self.r, self.theta1, self.theta2 = center, r, theta1, theta2
        inner = [(0, 0)] if width is None else _arc(r - width, theta2, theta1)
        self._place(_arc(r, theta1, theta2) + inner, center)


class Poly3DCollection(Patch):
    _home = "collections"

    def __init__(self, verts, **options):
        options = _long_names(options)
        self._faces = _colours(options.pop("facecolor", options.get("color", "C0")))
        super().__init__(**options)
        self._polygons = [[_numbers(side) for side in zip(*polygon)] for polygon in verts]

    def _marks(self):
        faces = _colours(self._options["facecolor"] or self._faces)
        return [
            self._mark("area", xs, ys, zs=zs, style=self._style(faces[rank % len(faces)]))
            for rank, (xs, ys, zs) in enumerate(self._polygons)
        ]


class PathCollection(Artist):
    """The points of `scatter`."""

    _home = "collections"
    _options = Artist._options | {"marker": "o", "linewidth": None}

    def _marks(self):
        it = self._options
        faces, edges = ([to_rgba(colour, it["alpha"]) for colour in side] for side in (self._faces, self._edges))
        width = it["linewidth"] if it["linewidth"] is not None else 1.5 if it["marker"] in "+x|_1234" else 1.0
        markers = {"marker": it["marker"], "sizes": self._sizes, "faces": faces, "edges": edges, "edge_width": width}
        return [self._mark("curve", self._xs, self._ys, markers=markers)]


class Quiver(Artist):
    _home = "quiver"
    _options = Artist._options | {"color": "k"}

    def _colour(self):
        return to_rgba(self._options["color"], self._options["alpha"])

    def _marks(self):
        return [self._mark("arrows", **self._arrows, color=self._colour())]

    def _sample(self):
        return self._mark("area", [], [], style={"fill": self._colour()})


class AxesImage(Artist):
    _home = "image"
    _options = Artist._options | {"zorder": 0}

    def set_data(self, image):
        if hasattr(image, "tobytes") and hasattr(image, "convert"):
            self._size = image.size
            is_grey = image.mode in ("L", "1")
            self._rgba = self._shading.rgba(image.convert("L").tobytes()) if is_grey else image.convert("RGBA").tobytes()
            return
        if not _is_many(image):
            raise TypeError("Invalid shape () for image data")
        rows = [list(row) for row in image if _is_many(row)]
        if not rows:
            raise TypeError(f"Invalid shape ({len(image)},) for image data")
        if any(len(row) != len(rows[0]) for row in rows):
            raise ValueError("setting an array element with a sequence. The requested array has an inhomogeneous shape")
        self._size, pixels = (len(rows[0]), len(rows)), [pixel for row in rows for pixel in row]
        if not pixels or not _is_many(pixels[0]):
            self._rgba = self._shading.rgba(_numbers(pixels))
            return
        if len(pixels[0]) not in (3, 4):
            raise TypeError(f"Invalid shape ({len(rows)}, {len(rows[0])}, {len(pixels[0])}) for image data")
        # Floats go from 0 to 1, and integers to 255.
        full = 1 if any(isinstance(level, float) for pixel in pixels for level in pixel) else 255
        levels = (level for pixel in pixels for level in (*pixel, full)[:4])
        self._rgba = bytes(min(max(int(level * 255 / full), 0), 255) for level in levels)

    def _marks(self):
        rgba, alpha = self._rgba, self._options["alpha"]
        if alpha is not None:
            rgba = bytearray(rgba)
            rgba[3::4] = bytes(round(level * alpha) for level in rgba[3::4])
        return [self._mark("image", *self._stops, size=self._size, rgba=rgba)]

    def _sample(self):
        return None

    set_array = set_data


class BarContainer(tuple):
    _label = ""

    def __repr__(self):
        return f"<BarContainer object of {len(self)} artists>"

    @property
    def patches(self):
        return list(self)

    def get_label(self):
        return self._label

    def set_label(self, label):
        self._label = str(label)

    def _sample(self):
        return self[0]._sample() if self else None


