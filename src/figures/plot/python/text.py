_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma
    sigma tau upsilon phi chi psi omega""".split()
_SYMBOLS = (
    {name: chr(0x3B1 + rank) for rank, name in enumerate(_GREEK)}
    | {name.title(): chr(0x391 + rank) for rank, name in enumerate(_GREEK) if name != "varsigma"}
    | dict(zip("times cdot pm div leq le geq ge neq ne approx infty to rightarrow mapsto".split(), "×·±÷≤≤≥≥≠≠≈∞→→→"))
    | dict(zip("sum int partial in circ degree varphi varepsilon ldots dots prime sim".split(), "∑∫∂∈°°φε……′~"))
    | {name: name for name in "sin cos tan arcsin arccos arctan exp ln log lim min max".split()}
    | dict.fromkeys([",", ";", ":", " ", "quad"], " ")
    | dict.fromkeys(["!", "left", "right", "rm", "mathrm", "mathit", "mathbf", "text", "mathcal"], "")
    | {sign: sign for sign in "%{}_$"}
)
# Stands for an escaped $ while the others are paired.
_DOLLAR = "\uffff"
_RAISED = dict(zip("0123456789+-=()ni°′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ°′"))
_LOWERED = dict(zip("0123456789+-=()aeoxhklmnpstij", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ"))


def _grouped(text):
    return text if text.isalnum() else f"({text})"


def _formula_part(rest):
    """Takes the next sign, command or group from `rest`, which is reversed."""
    sign = rest.pop() if rest else ""
    if sign == "{":
        parts = []
        while rest and rest[-1] != "}":
            parts.append(_formula_part(rest))
        del rest[-1:]
        return "".join(parts)
    if sign in ("^", "_"):
        small, text = _RAISED if sign == "^" else _LOWERED, _formula_part(rest)
        return "".join(small[it] for it in text) if all(it in small for it in text) else sign + _grouped(text)
    if sign != "\\" or not rest:
        return sign
    name = rest.pop()
    while name.isalpha() and rest and rest[-1].isalpha():
        name += rest.pop()
    if name in ("frac", "dfrac"):
        return f"{_grouped(_formula_part(rest))}/{_grouped(_formula_part(rest))}"
    if name == "sqrt":
        return "√" + _grouped(_formula_part(rest))
    return _SYMBOLS[name] if name in _SYMBOLS else _refuse(f"la commande \\{name} dans les formules")


def _plain(text):
    """What lies between two $ is written on one line, with the signs that Unicode has."""
    parts = text.replace("\\$", _DOLLAR).split("$")
    if len(parts) % 2 == 0:
        return text
    parts[1::2] = [_formula_part(list(reversed("{" + it))) for it in parts[1::2]]
    return "".join(parts).replace(_DOLLAR, "$")


_FONT_STEPS = {
    "xx-small": -3, "x-small": -2, "small": -1, "smaller": -1, "medium": 0, "large": 1, "larger": 1,
    "x-large": 2, "xx-large": 3,
}


def _font_size(size):
    return rcParams["font.size"] * 1.2 ** _FONT_STEPS[size] if size in _FONT_STEPS else float(size)


def _frame(bbox):
    options = dict(bbox)
    # The box fits the text, with square corners.
    options.pop("pad", None)
    if not options.pop("boxstyle", "square").startswith(("square", "round")):
        _refuse(f"le cadre {bbox['boxstyle']}")
    return Patch(**{"edgecolor": "k"} | _long_names(options))._style()


class Text(Artist):
    _options = Artist._options | {
        "zorder": 3, "clip_on": False, "text": "", "x": 0, "y": 0, "color": "k", "fontsize": 10.0,
        "fontfamily": None, "fontweight": "normal", "fontstyle": "normal", "rotation": 0.0, "bbox": None,
        "horizontalalignment": "left", "verticalalignment": "baseline",
    }
    _checks = _CHECKS | {
        "text": str, "fontsize": _font_size, "bbox": _frame,
        "rotation": lambda it: float({"vertical": 90, "horizontal": 0}.get(it, it)) % 360,
        "horizontalalignment": lambda it: _one_of(it, "align", ["center", "right", "left"]),
        "verticalalignment": lambda it: _one_of(it, "align", ["top", "bottom", "center", "baseline", "center_baseline"]),
    }
    _offset = (0, 0)
    _pointer = None

    def __init__(self, x=0, y=0, text="", **options):
        super().__init__({"x": x, "y": y, "text": text, "fontsize": "medium"})
        self.set(**options)

    def __repr__(self):
        return "Text({x}, {y}, {text!r})".format(**self._options)

    def set(self, fontdict=None, **options):
        super().set(**(fontdict or {}) | options)
        self._shown = _plain(self._options["text"])

    def set_position(self, xy):
        self.set(x=xy[0], y=xy[1])

    def _label(self):
        it, weight = self._options, self._options["fontweight"]
        return it | {
            "text": self._shown if it["visible"] else "", "size": it["fontsize"], "frame": it["bbox"],
            "color": to_rgba(it["color"], it["alpha"]), "family": _many(it["fontfamily"] or rcParams["font.family"])[0],
            "is_bold": "bold" in weight or weight in ("heavy", "black") if isinstance(weight, str) else weight > 550,
            "is_italic": it["fontstyle"] != "normal",
        }

    def _marks(self):
        place = [self._options["x"]], [self._options["y"]]
        return [self._mark("note", *place, label=self._label(), offset=self._offset, pointer=self._pointer)]

    def _sample(self):
        return None


_CORNERS = {
    "upper right": (1, 1), "upper left": (0, 1), "lower left": (0, 0), "lower right": (1, 0), "right": (1, 0.5),
    "center left": (0, 0.5), "center right": (1, 0.5), "lower center": (0.5, 0), "upper center": (0.5, 1),
    "center": (0.5, 0.5),
}


class Legend(_Refusing):
    _home = "legend"

    def __init__(
        self, entries, loc=None, fontsize=None, title=None, title_fontsize=None, ncol=1, ncols=1, frameon=True,
        shadow=False, fancybox=True, framealpha=None, facecolor="w", edgecolor="0.8", labelcolor=None,
        bbox_to_anchor=None, prop=None, numpoints=1, **others,
    ):
        _refuse_options(others | ({} if numpoints == 1 else {"numpoints": numpoints}), "legend")
        if bbox_to_anchor is not None and len(bbox_to_anchor) != 2:
            _refuse("bbox_to_anchor avec quatre nombres")
        font = {"fontsize": fontsize or rcParams["legend.fontsize"], "color": labelcolor} | _long_names(prop or {})
        self._handles = [handle for handle, _ in entries]
        self._texts = [Text(text=label, **font) for _, label in entries]
        self._title = Text(text=title or "", fontsize=title_fontsize, ha="center", va="top")
        places = ["best", *_CORNERS]
        is_free = _is_many(loc)
        name = "lower left" if is_free else places[loc] if isinstance(loc, int) else _one_of(loc or "best", "loc", places)
        alpha = framealpha if framealpha is not None else 1 if shadow else 0.8
        self._settings = {
            "corners": list(_CORNERS.values()) if name == "best" else [_CORNERS[name]],
            "anchor": loc if is_free else bbox_to_anchor,
            "is_inset": not is_free,
            "ncols": max(ncol, ncols),
            "shadow": shadow and frameon,
            "frame": Patch(facecolor=facecolor, edgecolor=edgecolor, alpha=alpha)._style() if frameon else {},
        }

    def get_texts(self):
        return list(self._texts)

    def set_title(self, title):
        self._title.set(text=title)

    def _describe(self):
        pairs = [(handle._sample(), text._label()) for handle, text in zip(self._handles, self._texts)]
        pairs = [pair for pair in pairs if pair[0]]
        samples, labels = ([pair[side] for pair in pairs] for side in (0, 1))
        return self._settings | {"samples": samples, "labels": labels, "title": self._title._label()}


