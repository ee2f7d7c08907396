class Vec2D(tuple):
    """Un couple de coordonnées, qui s'additionne comme un vecteur."""

    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))

    def __getnewargs__(self):
        return tuple(self)

    def __repr__(self):
        return f"({self[0]:.2f},{self[1]:.2f})"

    def __add__(self, other):
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other):
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __neg__(self):
        return self * -1

    def __abs__(self):
        return _math.hypot(*self)

    def __mul__(self, other):
        x, y = self
        return x * other[0] + y * other[1] if isinstance(other, Vec2D) else Vec2D(x * other, y * other)

    def __rmul__(self, other):
        return self * other if isinstance(other, (int, float)) else NotImplemented

    def rotate(self, angle):
        (x, y), radians = self, _math.radians(angle)
        cos, sin = _math.cos(radians), _math.sin(radians)
        return Vec2D(x * cos - y * sin, y * cos + x * sin)


class TNavigator:
    # The moves. Its name and `TPen`'s are those that CPython's messages give.

    def _take_mode(self, mode):
        is_logo = mode == "logo"
        # Where headings start, and which way they grow.
        self._zero, self._sense = (self._full_turn / 4.0, -1) if is_logo else (0, 1)

    def degrees(self, fullcircle=360.0):
        self._full_turn, self._unit = fullcircle, 360 / fullcircle
        self._take_mode(self.screen._mode)

    def radians(self):
        self.degrees(_math.tau)

    def forward(self, distance):
        self._body.advance(distance)

    def back(self, distance):
        self._body.advance(-distance)

    def left(self, angle):
        self._body.turn(angle, self._unit)

    def right(self, angle):
        TNavigator.left(self, -angle)

    def goto(self, x, y=None):
        if y is None:
            if isinstance(x, (int, float)):
                raise TypeError(f"turtle.Vec2D() argument after * must be an iterable, not {type(x).__name__}")
            x, y = Vec2D(*x)
        self._body.go(x, y)

    def setx(self, x):
        self._body.go(x, self._body.position()[1])

    def sety(self, y):
        self._body.go(self._body.position()[0], y)

    def home(self):
        self._body.go(0, 0)
        self.setheading(0)

    def setheading(self, to_angle):
        half = self._full_turn / 2.0
        turn = (to_angle - self._angle_of(*self._body.heading())) * self._sense
        TNavigator.left(self, (turn + half) % self._full_turn - half)

    def circle(self, radius, extent=None, steps=None):
        arc = self._full_turn if extent is None else extent
        if steps is None:
            steps = 1 + int(min(11 + abs(radius) / 6.0, 59.0) * (abs(arc) / self._full_turn))
        bend = 1.0 * arc / steps
        chord = 2.0 * radius * _math.sin(_math.radians(bend / 2) * self._unit)
        side = -1 if radius < 0 else 1
        self._body.arc(side * chord, side * bend * self._unit, side * bend / 2 * self._unit, steps)

    def pos(self):
        return Vec2D(*self._body.position())

    def xcor(self):
        return self._body.position()[0]

    def ycor(self):
        return self._body.position()[1]

    def heading(self):
        return self._angle_of(*self._body.heading())

    def distance(self, x, y=None):
        return abs(self._way_to(x, y))

    def towards(self, x, y=None):
        return self._angle_of(*self._way_to(x, y))

    def _way_to(self, x, y):
        target = x._body.position() if isinstance(x, TNavigator) else x if y is None else (x, y)
        return Vec2D(*target) - self._body.position()

    def _angle_of(self, x, y):
        degrees = round(_math.degrees(_math.atan2(y, x)), 10) % 360.0
        return (self._zero + self._sense * (degrees / self._unit)) % self._full_turn

    fd = forward
    bk = backward = back
    lt = left
    rt = right
    position = pos
    setpos = setposition = goto
    seth = setheading


