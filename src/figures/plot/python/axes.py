def _limits_setter(axis, *names):
    """`set_xlim` and its like, whose two arguments each have two names."""

    def set_limits(self, start=None, end=None, /, **named):
        start, end = (named.pop(a, named.pop(b, it)) for it, a, b in zip((start, end), names[:2], names[2:]))
        _refuse_options(named, f"set_{axis}lim")
        return getattr(self, f"{axis}axis")._set_limits(start, end)

    return set_limits


def _on_axis(axis, method):
    return lambda self, *args, **options: getattr(getattr(self, f"{axis}axis"), method)(*args, **options)


class Axes(_Charts):
    transAxes, transData = _AXES, _DATA

    def __init__(self, figure, place, sharex=None, sharey=None, **options):
        self.figure, self._place, self._anchor, self._has_face = figure, place, 0.5, True
        self._shared = [it and axis(it) for it, axis in ((sharex, Axes.get_xaxis), (sharey, Axes.get_yaxis))]
        self.clear()
        self.set(**options)

    def clear(self):
        self.xaxis, self.yaxis = (Axis(self, direction, shared) for direction, shared in enumerate(self._shared))
        self._axes = [self.xaxis, self.yaxis]
        self.spines = dict(zip(("left", "right", "bottom", "top"), self.yaxis._spines + self.xaxis._spines))
        self.title = Text(0.5, 1.0, ha="center", fontsize=rcParams["axes.titlesize"])
        self._artists, self.containers, self._colours_used = [], [], {"lines": 0, "areas": 0}
        self._face, self._adjustable, self._ratio, self._grid_order = "w", "auto", 1, 1.5
        self._is_on = self._has_frame = True
        self._legend = self._eye = None

    def __repr__(self):
        told = [f"title={{'center': {self.get_title()!r}}}"] if self.get_title() else []
        told += [f"{name}label={text!r}" for name, axis in zip("xyz", self._axes) if (text := axis.label.get_text())]
        return f"<{type(self).__name__}: {', '.join(told)}>"

    def _add(self, artist, followed="xyz"):
        """`followed` are the axes whose limits it sets going."""
        artist.axes = self
        self._artists.append(artist)
        for name, axis in zip("xyz", self._axes):
            if name in followed:
                axis._range.follows_data, axis._range.holds_values = True, False
        self.figure._touch()
        return artist

    def add_patch(self, artist):
        return self._add(artist, "")

    def _next_colour(self, cycle):
        self._colours_used[cycle] += 1
        return _nth_colour(self._colours_used[cycle] - 1)

    def _coloured(self, options, cycle):
        return options if "color" in options else options | {"color": self._next_colour(cycle)}

    def set(self, **options):
        for name, value in options.items():
            getattr(self, f"set_{name}")(value)

    def set_title(self, label, fontdict=None, loc=None, **looks):
        self.title.set(fontdict, text=label, **{"ha": loc} | looks)
        _refuse_options(looks.keys() & {"x", "y"}, "title")
        return self.title

    def get_title(self):
        return self.title.get_text()

    def get_xlabel(self):
        return self.xaxis.label.get_text()

    def get_ylabel(self):
        return self.yaxis.label.get_text()

    def get_xaxis(self):
        return self.xaxis

    def get_yaxis(self):
        return self.yaxis

    def get_figure(self):
        return self.figure

    def get_lines(self):
        return [it for it in self._artists if isinstance(it, Line2D)]

    def get_legend(self):
        return self._legend

    def get_legend_handles_labels(self):
        handles = [it for it in self._artists + self.containers if it.get_label()[:1] not in ("", "_")]
        return handles, [handle.get_label() for handle in handles]

    def legend(self, *args, handles=None, labels=None, **options):
        handles, labels = args if len(args) == 2 else (handles, args[0] if args else labels)
        if handles is None and labels is None:
            handles, labels = self.get_legend_handles_labels()
        elif handles is None:
            handles = [it for it in self._artists if it.get_label() != "_nolegend_" and it._sample()] + self.containers
        handles = [it[0] if isinstance(it, list) else it for it in handles]
        labels = [handle.get_label() for handle in handles] if labels is None else labels
        self._legend = Legend(list(zip(handles, labels)), **options)
        return self._legend

    def grid(self, visible=None, which="major", axis="both", **looks):
        for it in self._chosen(axis):
            it.grid(visible, which, **looks)

    def _chosen(self, axis):
        return self._axes if _one_of(axis, "axis", ["x", "y", "both"]) == "both" else [self._axes["xy".index(axis)]]

    def tick_params(self, axis="both", which="major", **looks):
        known = {"color", "colors", "labelcolor", "labelsize", "rotation", "labelrotation"}
        for it in self._chosen(axis):
            it._has_marks, it._has_numbers = looks.get(it._side, it._has_marks), looks.get("label" + it._side, it._has_numbers)
            it._set_tick_looks(**{name: value for name, value in looks.items() if name in known})
        _refuse_options(looks.keys() - known - {"bottom", "left", "labelbottom", "labelleft"}, "tick_params")

    def minorticks_on(self):
        self.xaxis._range.has_minor = self.yaxis._range.has_minor = True

    def margins(self, *margins, x=None, y=None):
        for axis, margin in zip(self._axes, (margins * 2)[:2] or (x, y)):
            axis._range.margin = axis._range.margin if margin is None else margin

    def autoscale(self, enable=True, axis="both", tight=None):
        for it in self._chosen(axis):
            it._range.limits = None if enable else it._limits()
            it._range.follows_data = it._range.follows_data or bool(self._artists)
            it._range.margin = 0 if tight else it._range.margin

    def autoscale_view(self):
        self.xaxis._range.follows_data = self.yaxis._range.follows_data = True

    def relim(self):
        """The limits already follow the data."""

    def axis(self, arg=None, **limits):
        if isinstance(arg, bool) or arg in ("on", "off"):
            self._is_on = arg in (True, "on")
        elif arg in ("equal", "scaled", "square", "image", "tight", "auto"):
            self.autoscale(tight=arg == "image")
            self.set_aspect("auto" if arg in ("tight", "auto") else "equal", "datalim" if arg == "equal" else "box")
            if arg in ("scaled", "square", "image", "tight"):
                self.autoscale(False)
            if arg == "square":
                side = max(high - low for low, high in (self.get_xlim(), self.get_ylim()))
                for axis in self._axes:
                    axis._set_limits(None, axis._limits()[0] + side)
        elif isinstance(arg, str):
            raise ValueError(f"Unrecognized string {arg!r} to axis; try 'on' or 'off'")
        elif arg is not None:
            if len(arg) != 4:
                raise TypeError("The first argument to axis() must be an iterable of the form [xmin, xmax, ymin, ymax]")
            limits = dict(zip(("xmin", "xmax", "ymin", "ymax"), arg))
        for name, axis in zip("xy", self._axes):
            ends = limits.pop(f"{name}min", None), limits.pop(f"{name}max", None)
            if ends != (None, None):
                axis._set_limits(*ends)
        _refuse_options(limits, "axis")
        return self.get_xlim() + self.get_ylim()

    def set_aspect(self, aspect, adjustable=None):
        kept = adjustable or (self._adjustable if self._adjustable == "datalim" else "box")
        self._adjustable = "auto" if aspect == "auto" else _one_of(kept, "adjustable", ["box", "datalim"])
        self._ratio = 1 if aspect in ("auto", "equal") else float(aspect)

    def set_axis_off(self):
        self._is_on = False

    def set_axis_on(self):
        self._is_on = True

    def set_frame_on(self, is_on):
        self._has_frame = is_on

    def set_axisbelow(self, is_below):
        self._grid_order = {True: 0.5, "line": 1.5, False: 2.4}[is_below]

    def set_facecolor(self, color):
        self._face = _check_colour(color)

    def twinx(self):
        twin = Axes(self.figure, self._place, sharex=self)
        twin.xaxis.set_visible(False)
        twin.yaxis.set_ticks_position("right")
        twin._has_face = False
        return self.figure._adopt(twin)

    def _describe_figure(self):
        return self.figure._describe_figure()

    def _describe(self):
        axes = [axis._describe() for axis in self._axes]
        for spine in [] if self._has_frame else [spine for axis in axes for spine in axis["spines"]]:
            spine["stroke"] = None
        return {
            "place": self._place, "axes": axes, "eye": self._eye, "anchor": self._anchor, "is_framed": self._is_on,
            "marks": [mark for artist in self._artists if artist._options["visible"] for mark in artist._marks()],
            "adjustable": self._adjustable, "ratio": self._ratio, "grid_order": self._grid_order,
            "face": to_rgba(self._face) if self._has_face and self._has_frame else None,
            "title": self.title._label(), "legend": self._legend and self._legend._describe(),
        }

    add_artist = add_line = add_patch
    cla = clear
    lines = property(get_lines)
    patches = property(lambda self: [it for it in self._artists if isinstance(it, Patch)])
    set_xlim = _limits_setter("x", "left", "right", "xmin", "xmax")
    set_ylim = _limits_setter("y", "bottom", "top", "ymin", "ymax")
    get_xlim, get_ylim = (_on_axis(axis, "_limits") for axis in "xy")
    get_xticks, get_yticks = (_on_axis(axis, "get_ticklocs") for axis in "xy")
    invert_xaxis, invert_yaxis = (_on_axis(axis, "_invert") for axis in "xy")
    set_xlabel, set_ylabel = (_on_axis(axis, "set_label_text") for axis in "xy")
    set_xscale, set_yscale = (_on_axis(axis, "_set_scale") for axis in "xy")
    set_xticks, set_yticks = (_on_axis(axis, "set_ticks") for axis in "xy")
    set_xticklabels, set_yticklabels = (_on_axis(axis, "set_ticklabels") for axis in "xy")


class Axes3D(Axes):
    def __init__(self, fig, place=None, **options):
        if place is None:
            _refuse("Axes3D(fig) ; écrivez fig.add_subplot(projection='3d')")
        super().__init__(fig, place, **options)

    def clear(self):
        super().clear()
        self.zaxis = Axis(self, 2)
        self._axes.append(self.zaxis)
        self._adjustable, self._eye = "fixed", (30, -60)
        self.grid(True)

    def view_init(self, elev=30, azim=-60):
        self._eye = (elev, azim)

    def _raise(self, artist, zs):
        artist._zs = _broadcast(_numbers(zs), artist._xs)[0]
        return artist

    def plot(self, xs, ys, *args, zs=0, **options):
        if args and not isinstance(args[0], str):
            zs, *args = args
        return [self._raise(line, zs) for line in super().plot(xs, ys, *args, **options)]

    def scatter(self, xs, ys, zs=0, s=20, **options):
        return self._raise(super().scatter(xs, ys, s, **options), zs)

    def text(self, x, y, z, s, **options):
        note = super().text(x, y, s, **options)
        note._zs = [z]
        return note

    def add_collection3d(self, col):
        self.zaxis._range.margin = 0
        return self._add(col)

    def set_aspect(self, aspect, adjustable=None):
        if aspect != "auto":
            _refuse("set_aspect en trois dimensions")

    def bar(self, *args, **options):
        _refuse("les diagrammes en barres en trois dimensions")

    plot3D, scatter3D = plot, scatter
    get_zlim, set_zlabel, set_zticks = (_on_axis("z", it) for it in ("_limits", "set_label_text", "set_ticks"))
    set_zlim = _limits_setter("z", "bottom", "top", "zmin", "zmax")
    set_xlim3d, set_ylim3d, set_zlim3d = Axes.set_xlim, Axes.set_ylim, set_zlim


