"""La tortue : un crayon qui avance et qui tourne. Voir aussi `aide figures`.

>>> from turtle import *
>>> forward(100); left(90); forward(50)
>>> position()
(100.00,50.00)
"""

import math as _math
import sys as _sys
import time as _time


class TurtleGraphicsError(Exception):
    pass


class Terminator(Exception):
    pass


class Shape:
    def __init__(self, type_, data=None):
        if type_ == "image":
            _refuse("les formes de tortue tirées d'une image")
        if type_ not in ("polygon", "compound"):
            raise TurtleGraphicsError(f"There is no shape type {type_}")
        self._type = type_
        self._parts = [(tuple(data), None)] if type_ == "polygon" else []

    def addcomponent(self, poly, fill, outline=None):
        if self._type != "compound":
            raise TurtleGraphicsError(f"Cannot add component to {self._type} Shape")
        self._parts.append((tuple(poly), (fill, fill if outline is None else outline)))


def _standard_shapes():
    side = [(-2, 14), (-1, 10), (-4, 7), (-7, 9), (-9, 8), (-6, 5), (-7, 1), (-5, -3), (-8, -6), (-6, -8), (-4, -5)]
    angles = [_math.tau * i / 20 for i in range(20)]
    outlines = {
        "arrow": [(-10, 0), (10, 0), (0, 10)],
        "blank": [],
        "circle": [(round(10 * _math.cos(a), 2), round(10 * _math.sin(a), 2)) for a in angles],
        "classic": [(0, 0), (-5, -9), (0, -7), (5, -9)],
        "square": [(10, -10), (10, 10), (-10, 10), (-10, -10)],
        "triangle": [(10, -5.77), (0, 11.55), (-10, -5.77)],
        "turtle": [(0, 16), *side, (0, -7), *[(-x, y) for x, y in reversed(side)]],
    }
    return {name: Shape("polygon", points) for name, points in outlines.items()}


# The size of the screen on which the window is supposed to open.
_DESKTOP = (1280, 800)

_KEY_NAMES = dict(zip(" +-*/=,.;:!?<>éèàçù", """space plus minus asterisk slash equal comma period
    semicolon colon exclam question less greater eacute egrave agrave ccedilla ugrave""".split()))


def _bind(table, event, function, add=None):
    if function is None:
        table.pop(event, None)
    else:
        table[event] = (table.get(event, []) if add else []) + [function]


class _Events:
    # The callbacks. The engine calls `_hear_…` and `_ring_timers` while the program draws.

    def _forget_callbacks(self):
        self._keys, self._clicks, self._timers = {}, {}, []
        self._has_focus = self._is_looping = False
        # The turtle that the pointer went down on.
        self._held = None
        self._review_callbacks()

    def _wants_clicks(self):
        return bool(self._clicks) or any(turtle._clicks for turtle in self._turtles)

    def _review_callbacks(self):
        """Tells the engine, and the caller, whether one of them could still be called."""
        wants_keys = self._has_focus and self._keys
        is_alive = bool(self._timers or wants_keys or _has_pointer() and self._wants_clicks())
        _set_listener(self if is_alive else None)
        return is_alive

    def listen(self, xdummy=None, ydummy=None):
        self._has_focus = True
        self._review_callbacks()

    def onkey(self, fun, key):
        self._bind_key("release", fun, key)

    def onkeypress(self, fun, key=None):
        self._bind_key("press", fun, key)

    def _bind_key(self, phase, function, key):
        _bind(self._keys, (phase, key if key is None else _KEY_NAMES.get(key, str(key))), function)
        self._review_callbacks()

    def onclick(self, fun, btn=1, add=None):
        _bind(self._clicks, ("press", btn), fun, add)
        self._review_callbacks()

    def ontimer(self, fun, t=0):
        self._timers.append((_time.time() + t / 1000, fun))
        self._review_callbacks()

    def _hear_key(self, phase, key):
        functions = self._keys.get((phase, _KEY_NAMES.get(key, key)))
        if key == "Escape" and not any((it, key) in self._keys for it in ("press", "release")):
            return self._hear_close() if phase == "press" else None
        for function in functions or self._keys.get((phase, None), []):
            function()

    def _hear_pointer(self, phase, button, position):
        if phase == "press":
            under = [turtle for turtle in self._turtles if turtle._body.covers(position)]
            self._held = under[-1] if under else None
        owners = [self._held, self] if self._held else [self]
        for function in [it for owner in owners for it in owner._clicks.get((phase, button), [])]:
            function(*position)

    def _hear_close(self):
        is_expected = self._is_looping
        self.bye()
        if not is_expected:
            raise Terminator("la fenêtre a été fermée")

    def _ring_timers(self):
        now = _time.time()
        for timer in sorted(self._timers, key=lambda timer: timer[0]):
            if timer[0] <= now and timer in self._timers:
                self._timers.remove(timer)
                timer[1]()

    def mainloop(self):
        if _is_watched() and not _has_pointer() and self._wants_clicks():
            print("Un terminal ne transmet pas les clics : ouvrez ce programme dans la page.", file=_sys.stderr)
        self._is_looping = True
        try:
            while _is_watched() and self._is_looping and self._review_callbacks():
                _attend(min([time - _time.time() for time, _ in self._timers], default=1))
        finally:
            self.bye()

    def exitonclick(self):
        if self._review_callbacks() and _has_pointer():
            self.onclick(lambda x, y: self.bye())
        self.mainloop()

    onscreenclick = onclick
    onkeyrelease = onkey


class TurtleScreen(_Events):
    def __init__(self):
        self._mode = "standard"
        self._shapes = _standard_shapes()
        self._window = (_DESKTOP[0] // 2, _DESKTOP[1] * 3 // 4)
        self._canvas = (400, 300)
        self._world = None
        self._is_sized = False
        self._start_afresh()

    def __repr__(self):
        # With a text of its own, its insides stay out of `variables` and of the diagrams.
        return object.__repr__(self)

    def _start_afresh(self):
        self._turtles = []
        # The one that the module's functions move, once one of them has been called.
        self._anonymous = None
        self._background = "white"
        self._colormode, self._tracing, self._delay = 1.0, 1, 10
        self._forget_callbacks()

    def bye(self):
        try:
            _close()
        finally:
            self.__init__()

    def clear(self):
        self._start_afresh()
        _set_tracing(self._tracing, self._delay)
        _wipe()
        _set_background(self._background)

    def reset(self):
        for turtle in self._turtles:
            turtle._take_mode(self._mode)
            turtle.reset()

    def mode(self, mode=None):
        if mode is None:
            return self._mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode.lower()}")
        self._mode = mode.lower()
        if self._mode != "world" and self._world:
            self._world = None
            self._frame()
        self.reset()

    def setup(self, width=0.5, height=0.75, startx=None, starty=None):
        def pixels(length, whole):
            return int(length * whole if isinstance(length, float) and 0 <= length <= 1 else length)

        self._window = (pixels(width, _DESKTOP[0]), pixels(height, _DESKTOP[1]))
        self._is_sized = True
        self._frame()

    def setworldcoordinates(self, llx, lly, urx, ury):
        if self._mode != "world":
            self.mode("world")
        self._canvas = (self._window[0] - 20, self._window[1] - 20)
        scale = (self._canvas[0] / float(urx - llx), self._canvas[1] / float(ury - lly))
        self._world = ((llx * scale[0] - 10, -ury * scale[1] - 10), self._window, scale)
        self._frame()

    def screensize(self, canvwidth=None, canvheight=None, bg=None):
        if canvwidth is canvheight is bg is None:
            return self._canvas
        self._canvas = (canvwidth or self._canvas[0], canvheight or self._canvas[1])
        if bg is not None:
            self.bgcolor(bg)
        if self._is_sized:
            self._frame()

    def _frame(self):
        # What Tk would let one scroll to is in view too.
        size = self._window if self._canvas == (400, 300) else [*map(max, self._window, self._canvas)]
        _set_view(*self._world or ((-size[0] / 2, -size[1] / 2), size, (1, 1)))

    def window_width(self):
        return self._window[0]

    def window_height(self):
        return self._window[1]

    def title(self, titlestring):
        _set_title(str(titlestring))

    def colormode(self, cmode=None):
        if cmode is None:
            return self._colormode
        if cmode in (1, 255):
            self._colormode = 1.0 if cmode == 1 else 255

    def _colour_name(self, given):
        """A name or `#rrggbb`, from the arguments of a call."""
        colour = given[0] if len(given) == 1 else given
        if isinstance(colour, str):
            has_opacity = colour.startswith("#") and len(colour) % 3 != 1
            if colour and (has_opacity or not _parse_colour(colour)):
                hint = 'une couleur a un nom anglais, comme "red" ou "light blue", ou s\'écrit "#ff8000".'
                _fail(TurtleGraphicsError, f"bad color string: {colour}", hint)
            return colour
        try:
            red, green, blue = colour
        except (TypeError, ValueError):
            raise TurtleGraphicsError(f"bad color arguments: {colour}") from None
        levels = tuple(round(255.0 * it) if self._colormode == 1 else it for it in (red, green, blue))
        if not all(0 <= level <= 255 for level in levels):
            hint = "chaque composante va de 0 à 1, ou de 0 à 255 après « colormode(255) »."
            _fail(TurtleGraphicsError, f"bad color sequence: {colour}", hint)
        return "#%02x%02x%02x" % levels

    def _colour_told(self, name):
        """The reverse: what a program is told of a colour."""
        if not name.startswith("#"):
            return name
        levels = [level & 0xF0 if len(name) == 4 else level for level in _parse_colour(name)[:3]]
        return tuple(level * self._colormode / 255 for level in levels)

    def bgcolor(self, *args):
        if not args:
            return self._colour_told(self._background)
        self._background = self._colour_name(args)
        _set_background(self._background)

    def tracer(self, n=None, delay=None):
        if n is None:
            return self._tracing
        self._tracing = int(n)
        self.delay(self._delay if delay is None else delay)
        if self._tracing and self._turtles:
            _update()

    def delay(self, delay=None):
        if delay is None:
            return self._delay
        self._delay = int(delay)
        _set_tracing(self._tracing, self._delay)

    def update(self):
        _update()

    def turtles(self):
        return self._turtles

    def register_shape(self, name, shape=None):
        if shape is None and not name.lower().endswith(".gif"):
            raise TurtleGraphicsError("Bad arguments for register_shape.\nUse  help(register_shape)")
        self._shapes[name] = shape if isinstance(shape, Shape) else Shape("polygon" if shape else "image", shape)

    def getshapes(self):
        return sorted(self._shapes)

    def bgpic(self, picname=None):
        if picname not in (None, "nopic"):
            _refuse("les images de fond de turtle.bgpic")
        return None if picname else "nopic"

    def getcanvas(self):
        _refuse("tkinter, ni donc turtle.getcanvas ; exporter \"dessin.svg\" enregistre le dessin")

    def textinput(self, title, prompt):
        try:
            return input(f"{prompt} ")
        except EOFError:
            return None

    def numinput(self, title, prompt, default=None, minval=None, maxval=None):
        while (answer := self.textinput(title, prompt)) is not None:
            try:
                number = float(answer.strip() or default)
            except (TypeError, ValueError):
                print("Il faut un nombre.", file=_sys.stderr)
                continue
            if minval is not None and number < minval:
                print(f"Il faut au moins {minval}.", file=_sys.stderr)
            elif maxval is not None and number > maxval:
                print(f"Il faut au plus {maxval}.", file=_sys.stderr)
            else:
                return number

    addshape = register_shape
    clearscreen = clear
    resetscreen = reset


class _Screen(TurtleScreen):
    pass


_screen = _Screen()


def Screen():
    """La fenêtre, qui est la même pour toutes les tortues."""
    return _screen


