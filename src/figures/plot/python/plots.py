def _read_format(fmt):
    """The options that a format such as 'ro--' stands for."""
    if _channels(fmt) and fmt not in ("0", "1"):
        return {"color": fmt}
    found, rest = {}, fmt
    while rest:
        sign = rest[:2] if rest[:2] in ("--", "-.") or rest[0] == "C" and rest[1:2].isdigit() else rest[0]
        if sign in _LINE_STYLES:
            name = "linestyle"
        elif sign in _MARKERS:
            name = "marker"
        elif sign in _LETTERS or len(sign) == 2:
            name = "color"
        else:
            raise ValueError(f"{fmt!r} is not a valid format string (unrecognized character {sign!r})")
        if name in found:
            raise ValueError(f"{fmt!r} is not a valid format string (two {name} symbols)")
        found[name], rest = sign, rest[len(sign) :]
    return {"linestyle": "None"} | found if "marker" in found else found


def _series(args):
    """Each x, y and format among the arguments of `plot`. There may be no x."""
    while args:
        count = 3 if len(args) > 2 and isinstance(args[2], str) else 2
        group, args = list(args[:count]), args[count:]
        fmt = group.pop() if len(group) > 1 and isinstance(group[-1], str) else ""
        yield group[0] if len(group) == 2 else None, group[-1], _read_format(fmt)


def _columns(values):
    rows = _many(values)
    return list(zip(*rows, strict=True)) if rows and _is_many(rows[0]) else [rows]


class _Plots(_Refusing):
    """The methods of `Axes` that draw curves, areas and notes."""

    def plot(self, *args, **options):
        lines, options = [], _long_names(options)
        for x, y, looks in _series(args):
            ys = [self.yaxis._convert(column) for column in _columns(y)]
            xs = [range(len(ys[0]))] if x is None else [self.xaxis._convert(column) for column in _columns(x)]
            for x, y in zip(*_broadcast(xs, ys)):
                if len(x) != len(y):
                    message = f"x and y must have same first dimension, but have shapes ({len(x)},) and ({len(y)},)"
                    _fail(ValueError, message, f"il faut autant d'abscisses ({len(x)}) que d'ordonnées ({len(y)}).")
                lines.append(self._add(Line2D(x, y, **self._coloured(looks | options, "lines"))))
        return lines

    def semilogx(self, *args, base=10, **options):
        self.set_xscale("log", base=base)
        return self.plot(*args, **options)

    def semilogy(self, *args, base=10, **options):
        self.set_yscale("log", base=base)
        return self.plot(*args, **options)

    def loglog(self, *args, base=10, **options):
        self.set_xscale("log", base=base)
        return self.semilogy(*args, base=base, **options)

    def step(self, x, y, *args, where="pre", **options):
        return self.plot(x, y, *args, drawstyle="steps-" + where, **options)

    def errorbar(self, x, y, yerr=None, xerr=None, fmt="", ecolor=None, elinewidth=None, capsize=0, **options):
        (line,) = self.plot(x, y, *([fmt] if fmt != "none" else []), **options | {"visible": fmt != "none"})
        looks = {"color": ecolor or line.get_color(), "linewidth": elinewidth, "alpha": line.get_alpha()}
        self._error_bars(line._xs, line._ys, xerr, yerr, capsize, looks)
        return line

    def _error_bars(self, xs, ys, xerr, yerr, capsize, looks):
        for errors, along, across, order, cap in ((xerr, xs, ys, 1, "|"), (yerr, ys, xs, -1, "_")):
            if errors is not None:
                sides = errors if _is_many(errors) and _is_many(errors[0]) else (errors, errors)
                ends = zip(*_broadcast(along, *map(_numbers, sides)))
                spans = [end for middle, below, above in ends for end in (middle - below, middle + above, None)]
                places = [place for place in across for _ in range(3)]
                self._add(Line2D(*(spans, places)[::order], marker=cap if capsize else None, ms=2 * capsize, **looks))

    def scatter(self, x, y, s=None, c=None, marker="o", cmap=None, norm=None, vmin=None, vmax=None, **options):
        options = _long_names(options)
        faces, edges, colour = (options.pop(name, None) for name in ("facecolor", "edgecolor", "color"))
        dots = PathCollection(options | {"marker": marker})
        dots._xs, dots._ys = self.xaxis._convert(x), self.yaxis._convert(y)
        dots._sizes = [math.sqrt(area) if area > 0 else 0 for area in _numbers(rcParams["lines.markersize"] ** 2 if s is None else s)]
        if len(dots._xs) != len(dots._ys):
            raise ValueError("x and y must be the same size")
        if len(dots._sizes) not in (1, len(dots._xs)):
            raise ValueError("s must be a scalar, or float array-like with the same size as x and y")
        levels = None if c is None or isinstance(c, str) else _floats(_many(c))
        if levels is not None and len(levels) == len(dots._xs):
            dots._shading = _Shading(cmap, norm, vmin, vmax)
            c, self.figure._shaded = _unpack(dots._shading.rgba(levels)), dots
        given = [it for it in (c, faces, colour) if it is not None]
        dots._faces = [to_rgba(it) for it in _colours(given[0] if given else self._next_colour("areas"))]
        dots._edges = dots._faces if edges is None or edges == "face" else [to_rgba(it) for it in _colours(edges)]
        if faces is not None and edges is None and colour is not None:
            dots._edges = _colours(colour)
        return self._add(dots)

    def axhline(self, y=0, xmin=0, xmax=1, **options):
        return self._add(Line2D([xmin, xmax], self.yaxis._convert([y, y]), transform=_Shares(True, False), **options), "y")

    def axvline(self, x=0, ymin=0, ymax=1, **options):
        return self._add(Line2D(self.xaxis._convert([x, x]), [ymin, ymax], transform=_Shares(False, True), **options), "x")

    def axhspan(self, ymin, ymax, xmin=0, xmax=1, **options):
        return self._add(Rectangle((xmin, ymin), xmax - xmin, ymax - ymin, transform=_Shares(True, False), **options), "y")

    def axvspan(self, xmin, xmax, ymin=0, ymax=1, **options):
        return self._add(Rectangle((xmin, ymin), xmax - xmin, ymax - ymin, transform=_Shares(False, True), **options), "x")

    def hlines(self, y, xmin, xmax, colors=None, linestyles=None, **options):
        places, spans = self._rules(self.yaxis._convert(y), xmin, xmax)
        return self._add(Line2D(spans, places, **{"colors": colors, "linestyles": linestyles} | options))

    def vlines(self, x, ymin, ymax, colors=None, linestyles=None, **options):
        places, spans = self._rules(self.xaxis._convert(x), ymin, ymax)
        return self._add(Line2D(places, spans, **{"colors": colors, "linestyles": linestyles} | options))

    def _rules(self, places, starts, ends):
        """As one line, which a missing point breaks after each."""
        places, starts, ends = _broadcast(places, _numbers(starts), _numbers(ends))
        return [it for it in places for _ in range(3)], [it for span in zip(starts, ends) for it in (*span, None)]

    def fill(self, *args, **options):
        polygons, options = [], _long_names(options)
        for x, y, looks in _series(args):
            face = looks.get("color") or options.get("facecolor") or options.get("color") or self._next_colour("areas")
            polygons.append(self._add(Polygon(zip(range(len(y)) if x is None else x, y), **options | {"facecolor": face})))
        return polygons

    def fill_between(self, x, y1, y2=0, where=True, **options):
        options, runs, polygons = _long_names(options), [[]], []
        if "facecolor" not in options and "color" not in options:
            options["facecolor"] = self._next_colour("areas")
        for *column, is_filled in zip(*_broadcast(self.xaxis._convert(x), _numbers(y1), _numbers(y2), _many(where))):
            if is_filled:
                runs[-1].append(column)
            elif runs[-1]:
                runs.append([])
        for run in runs:
            corners = [(x, top) for x, top, _ in run] + [(x, bottom) for x, _, bottom in reversed(run)]
            polygons.append(self._add(Polygon(corners, **options)))
            options.pop("label", None)
        return polygons[0]

    def text(self, x, y, s, fontdict=None, **options):
        x, y = (axis._convert(it)[0] if isinstance(it, str) else it for axis, it in ((self.xaxis, x), (self.yaxis, y)))
        return self._add(Text(x, y, s, fontdict=fontdict, **options), "")

    def annotate(self, text, xy, xytext=None, xycoords="data", textcoords=None, arrowprops=None, **options):
        systems = {"data": _DATA, "axes fraction": _AXES}
        textcoords = textcoords or xycoords
        units = {"offset points": 1, "offset pixels": 0.72}.get(textcoords)
        if xycoords not in systems or not units and textcoords not in systems:
            _refuse(f"les coordonnées {textcoords if xycoords in systems else xycoords} de annotate")
        place, system = (xy, xycoords) if units or xytext is None else (xytext, textcoords)
        note = self.text(*place, text, transform=systems[system], **options)
        if units and xytext is not None:
            note._offset = (units * xytext[0], units * xytext[1])
        if arrowprops is not None:
            target = self.xaxis._convert(xy[0]) + self.yaxis._convert(xy[1])
            note._pointer = {"target": target, "are_shares": systems[xycoords].are_shares} | _pointer(**arrowprops)
        return note

    def arrow(self, x, y, dx, dy, width=0.001, head_width=None, head_length=None, length_includes_head=False, **options):
        head_width = 3 * width if head_width is None else head_width
        head_length = 1.5 * head_width if head_length is None else head_length
        neck = math.hypot(dx, dy) - (head_length if length_includes_head else 0)
        side = [(0, width / 2), (neck, width / 2), (neck, head_width / 2)]
        options = _long_names(options)
        arrow = Patch(**{"edgecolor": options.get("color", "k")} | options)
        outline = [*side, (neck + head_length, 0), *[(along, -across) for along, across in reversed(side)]]
        arrow._place(outline, (x, y), math.degrees(math.atan2(dy, dx)))
        return self._add(arrow)

    def quiver(self, *args, angles="uv", scale=None, scale_units=None, units="width", width=None, headwidth=3, headlength=5, **options):
        if len(args) != 4:
            _refuse("cette forme de quiver ; il a quiver(x, y, u, v)")
        scale_units = scale_units or units
        if angles not in ("uv", "xy") or scale_units not in ("width", "xy") or units != "width" and width is not None:
            _refuse("ces unités de quiver ; il a angles='xy' et scale_units='xy'")
        xs, ys, us, vs = _broadcast(*map(_numbers, args))
        crowd = math.sqrt(len(xs))
        follow_data = (angles == "xy", scale is not None and scale_units == "xy")
        scale = scale or 1.8 * max(10, crowd) * sum(map(math.hypot, us, vs)) / max(len(xs), 1) or 1
        arrows = Quiver(options)
        arrows._arrows = {
            "xs": xs, "ys": ys, "us": [u / scale for u in us], "vs": [v / scale for v in vs], "follow_data": follow_data,
            "shaft": width or 0.06 / min(max(crowd, 8), 25), "head": (headwidth, headlength),
        }
        return self._add(arrows)


def _pointer(arrowstyle=None, shrink=None, connectionstyle="arc3", **options):
    if connectionstyle != "arc3":
        _refuse("les flèches courbes de annotate")
    if arrowstyle not in (None, "simple", "-", "->", "<-", "<->", "-|>", "<|-", "<|-|>"):
        _refuse(f"la flèche {arrowstyle} de annotate")
    options = _long_names(options)
    style = Patch(**{"edgecolor": options.get("color", "k")} | options)._style()
    is_broad = arrowstyle in (None, "simple")
    heads = [False, False] if is_broad else ["<" in arrowstyle, ">" in arrowstyle]
    return {"stroke": style["outline"] or _stroke(style["fill"], 0.1), "heads": heads, "fill": style["fill"] if is_broad else None}


