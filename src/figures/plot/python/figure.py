def _cells(rows, columns, index, area=None):
    """`index` counts from 1, row by row. It may be a pair: the first cell and the last."""
    for name, count in (("rows", rows), ("columns", columns)):
        if not isinstance(count, int) or count < 1:
            raise ValueError(f"Number of {name} must be a positive integer, not {count!r}")
    ends = index if isinstance(index, tuple) else (index, index)
    if not all(isinstance(it, int) and 1 <= it <= rows * columns for it in ends):
        raise ValueError(f"num must be an integer with 1 <= num <= {rows * columns}, not {index!r}")
    down, across = zip(*(divmod(it - 1, columns) for it in ends))
    spans = [(min(side), max(side) + 1, count) for side, count in ((across, columns), (down, rows))]
    return {"columns": spans[0], "rows": spans[1], "area": area, "part": (0, 1)}


def _subplot_cells(args):
    if len(args) == 1 and args[0] in range(111, 1000):
        args = [int(digit) for digit in str(args[0])]
    elif len(args) == 1:
        raise ValueError(f"Single argument to subplot must be a three-digit integer, not {args[0]!r}")
    elif len(args) not in (0, 3):
        raise TypeError(f"subplot() takes 1 or 3 positional arguments but {len(args)} were given")
    return _cells(*args or (1, 1, 1))


class Colorbar(_Refusing):
    _home = "colorbar"

    def __init__(self, ax):
        self.ax, self.set_label, self.set_ticks = ax, ax.set_ylabel, ax.set_yticks


class Figure(_Refusing):
    # With `ion`, a figure is shown after each entry that draws on it.
    _is_interactive = False

    def __init__(self, figsize=None, dpi=None, facecolor="w", layout=None, tight_layout=False, constrained_layout=False, **others):
        _refuse_options(others, "figure")
        self.set_size_inches(figsize or rcParams["figure.figsize"])
        self.dpi = dpi or rcParams["figure.dpi"]
        self.patch = Patch(facecolor=facecolor or "w")
        self.set_facecolor = self.patch.set_facecolor
        self._is_tight = bool(layout not in (None, "none") or tight_layout or constrained_layout)
        self.clear()

    def clear(self):
        self.axes, self._notes = [], [Text(0.5, 0.98, ha="center", va="top", fontsize="large", transform=_AXES)]
        self._margins = {"left": 0.125, "right": 0.9, "bottom": 0.11, "top": 0.88, "wspace": 0.2, "hspace": 0.2}
        # What `colorbar` would explain.
        self._current = self._shaded = None

    def __repr__(self):
        width, height = (round(side * self.dpi) for side in self._size)
        return f"<Figure size {width}x{height} with {len(self.axes)} Axes>"

    def _touch(self):
        _note(self, Figure._is_interactive)

    def set_size_inches(self, w, h=None, forward=True):
        width, height = self._size = tuple(map(float, w if h is None else (w, h)))
        if not (0 < width < math.inf and 0 < height < math.inf):
            raise ValueError(f"figure size must be positive finite not {self._size}")

    def get_size_inches(self):
        return _Array(self._size)

    def get_axes(self):
        return list(self.axes)

    def _adopt(self, axes):
        self.axes.append(axes)
        self._current = axes
        self._touch()
        return axes

    def _new_axes(self, place, projection=None, polar=False, **options):
        if polar or projection not in (None, "rectilinear", "3d"):
            _refuse(f"la projection {projection or 'polar'}")
        return self._adopt((Axes3D if projection == "3d" else Axes)(self, place, **options))

    def add_subplot(self, *args, **options):
        return self._new_axes(_subplot_cells(args), **options)

    def add_axes(self, rect, **options):
        left, bottom, width, height = rect
        return self._new_axes(_cells(1, 1, 1, [(left, bottom), (left + width, bottom + height)]), **options)

    def gca(self):
        return self._current or self.add_subplot()

    def sca(self, axes):
        self._current = axes

    def delaxes(self, axes):
        self.axes.remove(axes)
        self._current = self.axes[-1] if self.axes else None

    def subplots(self, nrows=1, ncols=1, *, sharex=False, sharey=False, squeeze=True, subplot_kw=None, **others):
        _refuse_options(others, "subplots")
        sharing = [{True: "all", False: "none"}.get(it, it) for it in (sharex, sharey)]
        _cells(nrows, ncols, 1)
        grid = {}
        for row, column in (divmod(index, ncols) for index in range(nrows * ncols)):
            leaders = {"all": (0, 0), "row": (row, 0), "col": (0, column), "none": None}
            x_leader, y_leader = (grid.get(leaders[_one_of(it, "sharex", leaders)]) for it in sharing)
            index = row * ncols + column + 1
            axes = grid[row, column] = self.add_subplot(nrows, ncols, index, sharex=x_leader, sharey=y_leader, **subplot_kw or {})
            axes.xaxis._has_numbers = row == nrows - 1 or sharing[0] in ("none", "row")
            axes.yaxis._has_numbers = column == 0 or sharing[1] in ("none", "col")
        rows = _Array(_Array(grid[row, column] for column in range(ncols)) for row in range(nrows))
        return rows if not squeeze or min(nrows, ncols) > 1 else rows.flat if len(grid) > 1 else grid[0, 0]

    def subplots_adjust(self, left=None, bottom=None, right=None, top=None, wspace=None, hspace=None):
        self._margins |= _long_names({"left": left, "bottom": bottom, "right": right, "top": top, "wspace": wspace, "hspace": hspace})
        self._is_tight = False

    def tight_layout(self, **others):
        _refuse_options(others, "tight_layout")
        self._is_tight = True

    def suptitle(self, t, **looks):
        self._notes[0].set(text=t, **looks)
        return self._notes[0]

    def text(self, x, y, s, fontdict=None, **looks):
        self._notes.append(Text(x, y, s, fontdict=fontdict, transform=_AXES, **looks))
        return self._notes[-1]

    def colorbar(self, mappable=None, ax=None, label="", ticks=None, **others):
        _refuse_options(others, "colorbar")
        mappable = mappable or self._shaded
        if not hasattr(mappable, "_shading"):
            raise RuntimeError(
                "No mappable was found to use for colorbar creation. First define a mappable such as an image "
                "(with imshow) or a contour set (with contourf)."
            )
        parent, shading = ax or mappable.axes, mappable._shading
        shading.norm._fit([0, 255])
        bar = Axes(self, parent._place | {"part": (0.85, 1)})
        parent._place, parent._anchor = parent._place | {"part": (0, 0.8)}, 1
        shaded, count = self._shaded, shading.cmap.N
        levels, extent = [[rank] for rank in range(count)], (0, 1, shading.norm.vmin, shading.norm.vmax)
        bar.imshow(levels, shading.cmap, vmin=-0.5, vmax=count - 0.5, origin="lower", extent=extent)
        bar._adjustable, bar._ratio, bar._anchor, self._shaded = "fixed", 20, 0, shaded
        bar.grid(False)
        bar.xaxis.set_visible(False)
        bar.yaxis.set_ticks_position("right")
        bar.set(ylabel=label, **{} if ticks is None else {"yticks": ticks})
        self.axes.append(bar)
        return Colorbar(bar)

    def savefig(self, fname, *, dpi=None, format=None, bbox_inches=None, transparent=False, facecolor=None, **others):
        from os.path import splitext

        _refuse_options(others, "savefig")
        is_file = hasattr(fname, "write")
        ending = "" if is_file else splitext(fname)[1][1:]
        kind = (format or ending or "png").lower()
        if kind not in ("png", "svg"):
            _refuse(f"le format {kind} pour savefig ; il écrit du SVG et du PNG")
        description = self._describe_figure()
        for part in [description, *description["plots"]] if transparent else []:
            part["face"] = _CLEAR
        if facecolor not in (None, "auto"):
            description["face"] = to_rgba(facecolor)
        dpi = dpi or rcParams["savefig.dpi"]
        scale = (self.dpi if dpi == "figure" else dpi) / 100
        is_cropped = _one_of(bbox_inches, "bbox_inches", [None, "tight"]) == "tight"
        content = _encode(description, scale if kind == "png" else None, is_cropped)
        if is_file:
            fname.write(content)
        else:
            with open(fname if ending or format else f"{fname}.png", "wb") as file:
                file.write(content)

    def show(self):
        _show(self)

    def _describe_figure(self):
        it = self._margins
        return {
            "size": self._size, "face": self.patch._style()["fill"], "is_tight": self._is_tight,
            "inside": [(it["left"], it["bottom"]), (it["right"], it["top"])], "gaps": (it["wspace"], it["hspace"]),
            "plots": [axes._describe() for axes in self.axes],
            "notes": [mark for note in self._notes for mark in note._marks()],
        }

    clf = clear
