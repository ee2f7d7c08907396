_NEW_PEN = {
    "shown": True,
    "pendown": True,
    "pencolor": "black",
    "fillcolor": "black",
    "pensize": 1,
    "speed": 3,
    "resizemode": "noresize",
    "stretchfactor": (1.0, 1.0),
    "shearfactor": 0.0,
    "outline": 1,
    "tilt": 0.0,
}

_SPEEDS = {"slowest": 1, "slow": 3, "normal": 6, "fast": 10, "fastest": 0}


def _deformation(pen):
    (across, along), shear = pen["stretchfactor"], pen["shearfactor"]
    cos, sin = _math.cos(pen["tilt"]), _math.sin(pen["tilt"])
    return (across * cos, along * (shear * cos + sin), -across * sin, along * (cos - shear * sin))


def _resizing(pen):
    """The matrix that the shape goes through, and the width of its outline."""
    if pen["resizemode"] == "user":
        return _deformation(pen), pen["outline"]
    width = float(pen["pensize"]) if pen["resizemode"] == "auto" else 1
    return (max(1, width / 5), 0, 0, max(1, width / 5)), width


def _font(font):
    """Its family, its size in pixels, whether it is bold and whether it is italic."""
    family, size, *styles = [*(font.split() if isinstance(font, str) else font), 10, ""]
    words = str(styles[:-1]).lower()
    for word in ("underline", "overstrike"):
        if word in words:
            _refuse(f"le style « {word} » de turtle.write")
    # Tk counts in points, or in pixels if the size is negative.
    size = float(size) or 10
    return str(family), size * 4 / 3 if size > 0 else -size, "bold" in words, "italic" in words


class TPen:
    # The settings are one dict, which is replaced and never changed, so that `undo` can keep it.

    def _change(self, **changes):
        pen = self._settings | changes
        self._body.take_pen(
            pen, float(pen["pensize"]), pen["pendown"], pen["speed"], pen["shown"],
            pen["pencolor"], pen["fillcolor"], *_resizing(pen),
        )
        self._settings = pen

    def _set(self, name, value):
        if value != self._settings[name]:
            self._change(**{name: value})

    def pen(self, pen=None, **pendict):
        changes = (pen or {}) | pendict
        if not changes:
            return dict(self._settings)
        for name, value in changes.items():
            if name not in self._settings:
                raise KeyError(name)
            if name.endswith("color"):
                changes[name] = self.screen._colour_name([value])
            elif name == "stretchfactor" and isinstance(value, (int, float)):
                changes[name] = (value, value)
        self._change(**changes)

    def penup(self):
        self._set("pendown", False)

    def pendown(self):
        self._set("pendown", True)

    def isdown(self):
        return self._settings["pendown"]

    def pensize(self, width=None):
        return self._settings["pensize"] if width is None else self._change(pensize=width)

    def speed(self, speed=None):
        if speed is None:
            return self._settings["speed"]
        self._change(speed=_SPEEDS[speed] if speed in _SPEEDS else round(speed) if 0.5 < speed < 10.5 else 0)

    def color(self, *args):
        if not args:
            return TPen.pencolor(self), TPen.fillcolor(self)
        ink, fill = args if len(args) == 2 else [args[0] if len(args) == 1 else args] * 2
        self._change(pencolor=self.screen._colour_name([ink]), fillcolor=self.screen._colour_name([fill]))

    def pencolor(self, *args):
        return self._colour("pencolor", args)

    def fillcolor(self, *args):
        return self._colour("fillcolor", args)

    def _colour(self, name, given):
        if not given:
            return self.screen._colour_told(self._settings[name])
        self._set(name, self.screen._colour_name(given))

    def showturtle(self):
        self._change(shown=True)

    def hideturtle(self):
        self._change(shown=False)

    def isvisible(self):
        return self._settings["shown"]

    def resizemode(self, rmode=None):
        if rmode is None:
            return self._settings["resizemode"]
        if rmode.lower() in ("auto", "user", "noresize"):
            self._change(resizemode=rmode.lower())

    width = pensize
    up = pu = penup
    down = pd = pendown
    st = showturtle
    ht = hideturtle


class RawTurtle(TPen, TNavigator):
    def __init__(self, canvas=None, shape="classic", undobuffersize=1000, visible=True):
        if canvas is not _screen:
            raise TurtleGraphicsError(f"bad canvas argument {canvas}")
        self.screen, self._body, self._clicks, self._polygon = canvas, _Body(), {}, None
        self._settings = _NEW_PEN
        TNavigator.degrees(self)
        RawTurtle.shape(self, shape)
        RawTurtle.setundobuffer(self, undobuffersize)
        self._start(visible)
        canvas._turtles.append(self)

    __repr__ = TurtleScreen.__repr__

    def _start(self, is_shown):
        self._change(**_NEW_PEN | {"shown": is_shown})
        self._body.jump(0.0, 0.0, (0.0, 1.0) if self.screen._mode == "logo" else (1.0, 0.0))
        RawTurtle.clear(self)

    def reset(self):
        self._start(True)

    def clear(self):
        self._stamps = []
        self._body.clear()

    def clone(self):
        import copy

        twin = copy.deepcopy(self, {id(self.screen): self.screen, id(self._body): _Body(self._body)})
        twin._stamps, twin._clicks = [], {}
        self.screen._turtles.append(twin)
        return twin

    def teleport(self, x=None, y=None, *, fill_gap=False):
        restarts_fill = self._body.is_filling() and not fill_gap
        if restarts_fill:
            self._body.end_fill()
        here = self._body.position()
        self._body.jump(here[0] if x is None else x, here[1] if y is None else y)
        if restarts_fill:
            self._body.begin_fill()

    def begin_fill(self):
        self._body.begin_fill()

    def end_fill(self):
        self._body.end_fill()

    def filling(self):
        return self._body.is_filling()

    def dot(self, size=None, *color):
        if not color and isinstance(size, (str, tuple)):
            size, color = None, [size]
        width = self._settings["pensize"]
        name = self.screen._colour_name(color) if color else self._settings["pencolor"]
        self._body.dot(float(size or width + max(width, 4)), name)

    def write(self, arg, move=False, align="left", font=("Arial", 8, "normal")):
        if align.lower() not in ("left", "center", "right"):
            raise KeyError(align.lower())
        end = self._body.write(str(arg), align.lower(), *_font(font))
        if move:
            self.setx(round(end) if self.screen._world is None else end)

    def stamp(self):
        self._stamps.append(self._body.stamp())
        return self._stamps[-1]

    def clearstamp(self, stampid):
        if stampid in self._stamps:
            self._stamps.remove(stampid)
            self._body.erase(stampid)

    def clearstamps(self, n=None):
        for stamp in self._stamps[:n] if n is None or n >= 0 else self._stamps[n:]:
            self.clearstamp(stamp)

    def shape(self, name=None):
        if name is None:
            return self._shape
        if name not in self.screen._shapes:
            _fail(TurtleGraphicsError, f"There is no shape named {name}", f"les formes sont {', '.join(self.screen._shapes)}.")
        self._shape = name
        self._body.take_shape(
            (points, colours and [self.screen._colour_name([colour]) for colour in colours])
            for points, colours in self.screen._shapes[name]._parts
        )

    def shapesize(self, stretch_wid=None, stretch_len=None, outline=None):
        across, along = self._settings["stretchfactor"]
        if stretch_wid is stretch_len is outline is None:
            return across, along, self._settings["outline"]
        if 0 in (stretch_wid, stretch_len):
            raise TurtleGraphicsError("stretch_wid/stretch_len must not be zero")
        stretch = (stretch_wid or across, stretch_len or stretch_wid or along)
        outline = self._settings["outline"] if outline is None else outline
        self._change(resizemode="user", stretchfactor=stretch, outline=outline)

    def shearfactor(self, shear=None):
        if shear is None:
            return self._settings["shearfactor"]
        self._change(resizemode="user", shearfactor=shear)

    def tiltangle(self, angle=None):
        if angle is None:
            return -_math.degrees(self._settings["tilt"]) * self._sense / self._unit % self._full_turn
        self._change(resizemode="user", tilt=_math.radians(-angle * self._unit * self._sense) % _math.tau)

    def tilt(self, angle):
        self.tiltangle(self.tiltangle() + angle)

    def shapetransform(self, *matrix, **terms):
        if matrix or terms:
            _refuse("turtle.shapetransform avec une matrice ; shapesize, shearfactor et tilt déforment la tortue")
        return _deformation(self._settings)

    def get_shapepoly(self):
        shape, (a, b, c, d) = self.screen._shapes[self._shape], _resizing(self._settings)[0]
        if shape._type == "polygon":
            return tuple((a * x + b * y, c * x + d * y) for x, y in shape._parts[0][0])

    def begin_poly(self):
        self._polygon = [TNavigator.pos(self)]
        self._body.swap_trail(True)

    def end_poly(self):
        self._gather_polygon(False)

    def get_poly(self):
        self._gather_polygon(None)
        return self._polygon and tuple(self._polygon)

    def _gather_polygon(self, goes_on):
        if self._polygon:
            self._polygon += [Vec2D(x, y) for x, y in self._body.swap_trail(goes_on)]

    def undo(self):
        self._settings = self._body.undo()

    def setundobuffer(self, size):
        self._body.keep_steps(size or 0)

    def undobufferentries(self):
        return self._body.steps_kept()

    def onclick(self, fun, btn=1, add=None):
        self._bind_pointer("press", fun, btn, add)

    def ondrag(self, fun, btn=1, add=None):
        self._bind_pointer("drag", fun, btn, add)

    def onrelease(self, fun, btn=1, add=None):
        self._bind_pointer("release", fun, btn, add)

    def _bind_pointer(self, phase, function, button, add):
        _bind(self._clicks, (phase, button), function, add)
        self.screen._review_callbacks()

    def getscreen(self):
        return self.screen

    def getturtle(self):
        return self

    getpen = getturtle
    turtlesize = shapesize


class Turtle(RawTurtle):
    """Une tortue, qui a pour méthodes les fonctions du module : t.forward(100)."""

    def __init__(self, shape="classic", undobuffersize=1000, visible=True):
        RawTurtle.__init__(self, _screen, shape, undobuffersize, visible)


Pen, RawPen = Turtle, RawTurtle


