def _bin_edges(bins, numbers, span):
    if _is_many(bins):
        edges = _numbers(bins)
        if edges != sorted(edges):
            raise ValueError("`bins` must increase monotonically, when an array")
        return edges
    finite = list(filter(math.isfinite, numbers))
    low, high = map(float, span or ((min(finite), max(finite)) if finite else (0, 1)))
    if low == high:
        low, high = low - 0.5, high + 0.5
    if bins == "auto":
        finite, count = sorted(finite or [low]), max(len(finite), 1)
        by_spread = 2 * (_percentile(finite, 0.75) - _percentile(finite, 0.25)) / count ** (1 / 3)
        width = min(max(by_spread, (high - low) / math.sqrt(count) / 2), (high - low) / (math.log2(count) + 1))
        bins = math.ceil((high - low) / width)
    elif isinstance(bins, str):
        _refuse(f"bins={bins!r} ; donnez un nombre de classes, leurs bornes, ou 'auto'")
    if not isinstance(bins, int):
        raise TypeError("`bins` must be an integer, a string, or an array")
    if bins < 1:
        raise ValueError("`bins` must be positive, when an integer")
    return _spread(low, high, bins)


def _datasets(x):
    items = _many(x)
    return items if items and _is_many(items[0]) else [items]


class _Charts(_Plots):
    """The methods of `Axes` that draw statistics and images."""

    def bar(self, x, height, width=0.8, bottom=0, **options):
        return self._bars(0, x, height, width, bottom, **options)

    def barh(self, y, width, height=0.8, left=0, **options):
        return self._bars(1, y, width, height, left, **options)

    def _bars(
        self, direction, places, lengths, widths, feet, align="center", tick_label=None, log=False,
        xerr=None, yerr=None, capsize=0, ecolor="k", **options,
    ):
        """They stand side by side in this direction."""
        order, options = -1 if direction else 1, _long_names(options)
        along, across = (self.xaxis, self.yaxis)[::order]
        names = ("y", "width", "height", "left") if direction else ("x", "height", "width", "bottom")
        series = along._convert(places), across._convert(lengths), _numbers(widths), _numbers(feet or 0)
        places, lengths, widths, feet = _broadcast(*series, names=names)
        colour, label = options.pop("color", None), options.pop("label", "")
        faces = options.pop("facecolor", colour)
        faces = _colours(self._next_colour("areas") if faces is None else faces)
        edges = _colours(options.pop("edgecolor", None))
        shift = 0.5 if _one_of(align, "align", ["center", "edge"]) == "center" else 0
        bars = []
        for rank, (place, length, width, foot) in enumerate(zip(places, lengths, widths, feet)):
            looks = {"facecolor": to_rgba(faces[rank % len(faces)]), "edgecolor": edges[rank % len(edges)]}
            bar = Rectangle((place - shift * width, foot)[::order], *(width, length)[::order], **looks, **options)
            bar._stops = ((), (foot,))[::order]
            bar.set(label=label[rank] if _is_many(label) else "_nolegend_")
            bars.append(self._add(bar))
        tips = [place + (0.5 - shift) * width for place, width in zip(places, widths)], list(map(operator.add, feet, lengths))
        self._error_bars(*tips[::order], xerr, yerr, capsize, {"color": ecolor})
        if log:
            across._set_scale("log")
        if tick_label is not None:
            along.set_ticks(places, _many(tick_label))
        container = BarContainer(bars)
        container._label, container._tips, container._order = "" if _is_many(label) else str(label), tips, order
        self.containers.append(container)
        return container

    def bar_label(self, container, labels=None, fmt="%g", padding=0, **options):
        notes, is_upright = [], container._order == 1
        for rank, (place, tip) in enumerate(zip(*container._tips)):
            text = labels[rank] if labels is not None else fmt % tip if "{" not in fmt else fmt.format(tip)
            sides = [{"ha": "center", "va": "bottom" if tip >= 0 else "top"}, {"ha": "left" if tip >= 0 else "right", "va": "center"}]
            notes.append(self.text(*(place, tip)[:: container._order], text, **sides[not is_upright] | _long_names(options)))
            notes[-1]._offset = (0, math.copysign(padding, tip))[:: container._order]
        return notes

    def hist(
        self, x, bins=None, range=None, density=False, weights=None, cumulative=False, histtype="bar", align="mid",
        orientation="vertical", rwidth=None, log=False, color=None, label=None, stacked=False, **options,
    ):
        if histtype not in ("bar", "barstacked", "step", "stepfilled"):
            _refuse(f"histtype={histtype!r}")
        direction = int(_one_of(orientation, "orientation", ["horizontal", "vertical"]) == "horizontal")
        is_stacked = stacked or histtype == "barstacked"
        if is_stacked and density or cumulative < 0:
            _refuse("cette combinaison d'options de hist")
        sets = [(self.xaxis, self.yaxis)[direction]._convert(it) for it in _datasets(x)]
        edges = _bin_edges(10 if bins is None else bins, [number for it in sets for number in it], range)
        widths = list(map(operator.sub, edges[1:], edges))
        shift = {"left": -0.5, "mid": 0, "right": 0.5}[_one_of(align, "align", ["left", "mid", "right"])]
        abreast = 1 if is_stacked else len(sets)
        fullness = (1 if abreast == 1 else 0.8) if rwidth is None else min(rwidth, 1)
        colours, labels = _colours(color), _many(label) + [None] * len(sets)
        feet, counts, containers = [0.0] * len(widths), [], []
        for rank, numbers in enumerate(sets):
            heights = _tally(numbers, None if weights is None else _datasets(weights)[rank], edges)
            if density:
                total = sum(heights) or math.nan
                heights = [it / total / (1 if cumulative else width) for it, width in zip(heights, widths)]
            if cumulative:
                running = 0
                heights = [running := running + it for it in heights]
            looks = {"color": colours[rank % len(colours)] or self._next_colour("lines"), "label": labels[rank]} | _long_names(options)
            tops = list(map(operator.add, feet, heights))
            if histtype == "step":
                containers.append([self._outline(direction, [it + shift * widths[0] for it in edges], tops, looks)])
            else:
                share = 0.5 + shift + fullness * ((rank % abreast + 0.5) / abreast - 0.5)
                middles = [edge + share * width for edge, width in zip(edges, widths)]
                containers.append(self._bars(direction, middles, heights, [it * fullness / abreast for it in widths], feet, **looks))
            counts.append(_Array(tops))
            feet = tops if is_stacked else feet
        if log:
            (self.yaxis, self.xaxis)[direction]._set_scale("log")
        return (counts[0], _Array(edges), containers[0]) if len(sets) == 1 else (_Array(counts), _Array(edges), containers)

    def _outline(self, direction, edges, tops, looks):
        order = -1 if direction else 1
        places, levels = ([it for it in side for _ in range(2)] for side in (edges, tops))
        outline = Polygon(zip(*(places, [0, *levels, 0])[::order]), fill=False, **looks)
        outline._stops = ((), (0,))[::order]
        return self._add(outline)

    def pie(
        self, x, explode=None, labels=None, colors=None, autopct=None, pctdistance=0.6, shadow=False, labeldistance=1.1,
        startangle=0, radius=1, counterclock=True, wedgeprops=None, textprops=None, normalize=True, **others,
    ):
        _refuse_options(others, "pie")
        sizes = _numbers(x)
        if any(size < 0 for size in sizes):
            raise ValueError("Wedge sizes 'x' must be non negative values")
        if not any(sizes):
            raise ValueError("All wedge sizes are zero")
        names = [""] * len(sizes) if labels is None else list(labels)
        gaps = [0] * len(sizes) if explode is None else list(explode)
        for name, given in (("labels", names), ("explode", gaps)):
            if len(given) != len(sizes):
                raise ValueError(f"'{name}' must be of length 'x', not {len(given)}")
        total, start, colours = sum(sizes) if normalize else 1, startangle, colors and list(colors)
        wedges, texts, percents = [], [], []
        for rank, (size, name, gap) in enumerate(zip(sizes, names, gaps)):
            end = start + 360 * size / total * (1 if counterclock else -1)
            cos, sin = math.cos(math.radians(start + end) / 2), math.sin(math.radians(start + end) / 2)
            angles, start = sorted([start, end]), end
            if shadow:
                self._add(Wedge((gap * cos - 0.02, gap * sin - 0.02), radius, *angles, fc="0.2", alpha=0.5, zorder=0.9, clip_on=False))
            looks = {"facecolor": colours[rank % len(colours)] if colours else self._next_colour("areas"), "label": name}
            wedges.append(self._add(Wedge((gap * cos, gap * sin), radius, *angles, clip_on=False, **looks | _long_names(wedgeprops or {}))))

            def write(text, distance, side):
                reach = gap + distance * radius
                return self.text(reach * cos, reach * sin, text, **{"ha": side, "va": "center"} | (textprops or {}))

            if labeldistance is not None:
                texts.append(write(name, labeldistance, "left" if cos > 0 else "right"))
            if autopct is not None:
                percent = 100 * size / total
                percents.append(write(autopct(percent) if callable(autopct) else autopct % percent, pctdistance, "center"))
        self._has_frame = False
        self.set(aspect="equal", xticks=[], yticks=[], xlim=(-1.25, 1.25), ylim=(-1.25, 1.25))
        return (wedges, texts) if autopct is None else (wedges, texts, percents)

    def boxplot(self, x, vert=True, whis=1.5, widths=None, labels=None, tick_labels=None, showfliers=True, orientation="vertical", **others):
        _refuse_options(others, "boxplot")
        sets, order = [sorted(_numbers(it)) for it in _datasets(x)], 1 if vert and orientation == "vertical" else -1
        half = (widths or min(max(0.15 * (len(sets) - 1), 0.15), 0.5)) / 2
        parts = {"boxes": [], "medians": [], "whiskers": [], "caps": [], "fliers": []}

        def draw(part, offsets, values, **looks):
            places = [place + offset * half for offset in offsets]
            parts[part].append(self._add(Line2D(*(places, values)[::order], **{"color": "k", "linewidth": 1} | looks)))

        for place, numbers in enumerate(sets, 1):
            low, median, high = (_percentile(numbers or [math.nan], share) for share in (0.25, 0.5, 0.75))
            reach = [_percentile(numbers, it / 100) for it in whis] if _is_many(whis) else [low - whis * (high - low), high + whis * (high - low)]
            inside = [it for it in numbers if reach[0] <= it <= reach[1]] + [low, high]
            draw("boxes", [-1, 1, 1, -1, -1], [low, low, high, high, low])
            draw("medians", [-1, 1], [median] * 2, color="C1")
            for quartile, end in ((low, min(inside)), (high, max(inside))):
                draw("whiskers", [0, 0], [quartile, end])
                draw("caps", [-0.5, 0.5], [end] * 2)
            fliers = [it for it in numbers if showfliers and not reach[0] <= it <= reach[1]]
            draw("fliers", [0] * len(fliers), fliers, linestyle="", marker="o", markerfacecolor="none")
        axis, places = (self.xaxis, self.yaxis)[::order][0], range(1, len(sets) + 1)
        axis._set_limits(0.5, len(sets) + 0.5)
        axis.set_ticks(places, tick_labels or labels or places)
        return parts

    def imshow(self, X, cmap=None, norm=None, *, aspect=None, interpolation=None, vmin=None, vmax=None, origin=None, extent=None, **options):
        if interpolation not in (None, "none", "nearest", "auto", "antialiased"):
            _refuse(f"interpolation={interpolation!r} ; les pixels sont des carrés")
        image = AxesImage(options)
        image._shading = _Shading(cmap, norm, vmin, vmax)
        image.set_data(X)
        (width, height), from_top = image._size, _one_of(origin or "upper", "origin", ["upper", "lower"]) == "upper"
        left, right, bottom, top = extent or (-0.5, width - 0.5, *(-0.5, height - 0.5)[:: -1 if from_top else 1])
        image._stops = ((left, right), (top, bottom) if from_top else (bottom, top))
        self.xaxis._range.is_inverted, self.yaxis._range.is_inverted = left > right, bottom > top
        self.set_aspect(aspect or "equal")
        self.figure._shaded = image
        return self._add(image)

    def matshow(self, Z, **options):
        image = self.imshow(Z, **options)
        self.xaxis.set_ticks_position("top")
        for axis, count in zip((self.xaxis, self.yaxis), image._size):
            step = next(it * 10**power for power in range(10) for it in (1, 2, 5) if it * 10**power * 9 >= count)
            axis.set_ticks(range(0, count, step))
        return image


