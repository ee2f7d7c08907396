class _Range:
    """The limits and the ticks of an axis, which several may share."""

    _count = 0

    def __init__(self):
        _Range._count += 1
        self.group, self.margin, self.categories = _Range._count, 0.05, {}
        self.limits = self.base = self.values = self.texts = None
        self.is_inverted = self.follows_data = self.holds_values = self.has_minor = False


class Spine(Artist):
    _home = "spines"
    _options = {"visible": True, "color": "k", "edgecolor": None, "linewidth": 0.8, "linestyle": "-"}

    def __init__(self, share):
        super().__init__({})
        self._place = {"place": share, "is_share": True}

    def set_position(self, position):
        kind, amount = {"zero": ("data", 0), "center": ("axes", 0.5)}.get(position, position)
        if kind not in ("data", "axes"):
            _refuse(f"la position {kind} d'un bord")
        self._place = {"place": amount, "is_share": kind == "axes"}

    def _describe(self):
        it = self._options
        stroke = _stroke(it["edgecolor"] or it["color"], it["linewidth"], it["linestyle"])
        return self._place | {"stroke": stroke if it["visible"] else None}


class Axis(_Refusing):
    _home = "axis"
    # For each direction, the sides where its ticks may be, with the alignment of their numbers.
    _SIDES = (
        {"bottom": {"ha": "center", "va": "top"}, "top": {"ha": "center", "va": "bottom"}},
        {"left": {"ha": "right", "va": "center_baseline"}, "right": {"ha": "left", "va": "center_baseline"}},
    )

    def __init__(self, axes, direction, shared=None):
        self.axes, self._direction, self._sides = axes, direction, self._SIDES[min(direction, 1)]
        self._range = shared._range if shared else _Range()
        self._spines = [Spine(0), Spine(1)]
        self._is_visible = self._has_numbers = self._has_marks = True
        self._tick_colour = "k"
        self._grids = [Line2D([], [], color="#b0b0b0", linewidth=0.8, visible=it) for it in (rcParams["axes.grid"], False)]
        self._numbers = Text(fontsize=rcParams["xy"[min(direction, 1)] + "tick.labelsize"])
        place = {"x": 0, "y": 0.5, "rotation": 90} if direction else {"x": 0.5, "y": 0}
        self.label = Text(**place, ha="center", va="center", fontsize=rcParams["axes.labelsize"])
        self.set_ticks_position(next(iter(self._sides)))

    def _convert(self, values):
        """Texts are categories, which take the places 0, 1, 2… as they come."""
        values, known = _many(values), self._range.categories
        if values and isinstance(values[0], str):
            return [float(known.setdefault(str(value), len(known))) for value in values]
        return _numbers(values)

    def _survey(self):
        figure = self.axes.figure
        return _survey(figure._describe_figure(), figure.axes.index(self.axes), self._direction)

    def _limits(self):
        return self._survey()[0]

    def _set_limits(self, start=None, end=None):
        if end is None and _is_many(start):
            start, end = start
        former = self._limits() if start is None or end is None else (0, 0)
        limits = tuple(old if new is None else self._convert(new)[0] for old, new in zip(former, (start, end)))
        if not all(map(math.isfinite, limits)):
            raise ValueError("Axis limits cannot be NaN or Inf")
        if self._range.base and min(limits) <= 0:
            limits = tuple(new if new > 0 else old for old, new in zip(self._limits(), limits))
        self._range.limits, self._range.is_inverted = limits, limits[0] > limits[1]
        return limits

    def _invert(self):
        it = self._range
        it.is_inverted, it.limits = not it.is_inverted, it.limits and it.limits[::-1]

    def _set_scale(self, value, base=10, **others):
        _refuse_options(others, "l'échelle d'un axe")
        if value not in ("linear", "log"):
            _refuse(f"l'échelle {value} ; il a linear et log")
        it = self._range
        it.base, it.values, it.texts = base if value == "log" else None, None, None
        if it.base and it.limits and min(it.limits) <= 0:
            limits, it.limits = it.limits, None
            self._set_limits(*limits)

    def set_ticks(self, ticks, labels=None, **looks):
        it = self._range
        it.values, it.texts, it.holds_values = self._convert(ticks), None, True
        if it.limits and it.values:
            reach = (min(*it.limits, *it.values), max(*it.limits, *it.values))
            it.limits = reach[::-1] if it.is_inverted else reach
        self._numbers.set(**looks)
        return self._tick_texts() if labels is None else self.set_ticklabels(labels)

    def set_ticklabels(self, labels, **looks):
        it, texts = self._range, [_plain(str(label)) for label in labels]
        if it.values is None:
            it.values = self._survey()[1] if texts else None
        elif texts and len(texts) != len(it.values):
            raise ValueError(
                f"The number of FixedLocator locations ({len(it.values)}), usually from a call to set_ticks, "
                f"does not match the number of labels ({len(texts)})."
            )
        it.texts, self._has_numbers = texts, bool(texts)
        self._numbers.set(**looks)
        return self._tick_texts()

    def _tick_texts(self):
        pairs = zip(self._range.values or [], self._range.texts or [])
        return [Text(*(0, value)[:: 1 if self._direction else -1], text) for value, text in pairs]

    def get_ticklocs(self):
        return _Array(self._survey()[1] if self._range.values is None else self._range.values)

    def set_label_text(self, label, fontdict=None, **looks):
        self.label.set(fontdict, text=label, **looks)
        return self.label

    def set_ticks_position(self, position):
        self._has_marks = position != "none"
        if self._has_marks:
            self._side = _one_of(position, "position", self._sides)
            self._numbers.set(**self._sides[position])

    def set_visible(self, visible):
        self._is_visible = visible

    def grid(self, visible=None, which="major", **looks):
        chosen = {"major": self._grids[:1], "minor": self._grids[1:], "both": self._grids}
        for line in chosen[_one_of(which, "which", chosen)]:
            # With no argument, it is turned on or off.
            line.set(**looks, visible=bool(looks or (not line.get_visible() if visible is None else visible)))

    def _set_tick_looks(self, colors=None, color=None, labelcolor=None, labelsize=None, rotation=None, labelrotation=None):
        self._tick_colour = color or colors or self._tick_colour
        self._numbers.set(color=labelcolor or colors, fontsize=labelsize, rotation=labelrotation or rotation)

    def _describe(self):
        it, is_first = self._range, self._side == next(iter(self._sides))
        named = {} if it.values is not None or not it.categories else {"values": it.categories.values(), "texts": it.categories}
        if it.categories and it.values is not None and it.texts is None:
            names = list(it.categories)
            named = {"texts": [names[int(value)] if 0 <= value < len(names) else "" for value in it.values]}
        return dict(vars(it)) | named | {
            "spines": [spine._describe() for spine in self._spines],
            "side": "none" if not self._is_visible else "start" if is_first else "end",
            "tick_color": to_rgba(self._tick_colour) if self._has_marks else _CLEAR,
            "numbers": self._numbers._label() if self._has_numbers else None,
            "grid": [line._looks()["stroke"] if line.get_visible() and self._is_visible else None for line in self._grids],
            "title": self.label._label(),
        }


