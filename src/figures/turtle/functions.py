def _turtle():
    if _screen._anonymous is None:
        _screen._anonymous = Turtle()
    return _screen._anonymous


def forward(distance):
    """Avance de cette distance, en pixels."""
    _turtle().forward(distance)


def backward(distance):
    """Recule sans se retourner."""
    _turtle().backward(distance)


def left(angle):
    """Tourne à gauche de cet angle, en degrés."""
    _turtle().left(angle)


def right(angle):
    """Tourne à droite de cet angle, en degrés."""
    _turtle().right(angle)


def goto(x, y=None):
    """Va en ligne droite au point (x, y)."""
    _turtle().goto(x, y)


def setheading(to_angle):
    """Prend ce cap : 0 vers la droite, 90 vers le haut."""
    _turtle().setheading(to_angle)


def circle(radius, extent=None, steps=None):
    """Trace un cercle dont le centre est à gauche, ou un arc de extent degrés."""
    _turtle().circle(radius, extent, steps)


def dot(size=None, *color):
    """Dessine un disque de ce diamètre."""
    _turtle().dot(size, *color)


def penup():
    """Lève le crayon : la tortue ne trace plus."""
    _turtle().penup()


def pendown():
    """Baisse le crayon."""
    _turtle().pendown()


def pensize(width=None):
    """Choisit l'épaisseur du trait."""
    return _turtle().pensize(width)


def color(*args):
    """Choisit la couleur du trait et celle du remplissage : color("red", "yellow")."""
    return _turtle().color(*args)


def begin_fill():
    """Commence une forme, que end_fill remplira."""
    _turtle().begin_fill()


def end_fill():
    """Remplit la forme parcourue depuis begin_fill."""
    _turtle().end_fill()


def write(arg, move=False, align="left", font=("Arial", 8, "normal")):
    """Écrit un texte là où est la tortue."""
    _turtle().write(arg, move, align, font)


def speed(speed=None):
    """Choisit la vitesse, de 1 à 10 ; 0 est la plus rapide."""
    return _turtle().speed(speed)


fd = forward
back = bk = backward
lt = left
rt = right
setpos = setposition = goto
seth = setheading
up = pu = penup
down = pd = pendown
width = pensize


def _on_the_turtle(name):
    def function(*args, **kwargs):
        return getattr(_turtle(), name)(*args, **kwargs)

    function.__name__ = function.__qualname__ = name
    return function


_defined = set(globals())
for _name in dir(Turtle):
    if not _name.startswith("_") and _name not in _defined:
        _define(_name, _on_the_turtle(_name))
# `clear`, `reset` and `onclick` stay the turtle's.
for _name in dir(_Screen):
    if not _name.startswith("_") and not hasattr(Turtle, _name):
        _define(_name, getattr(_screen, _name))
done = _screen.mainloop

__all__ = [name for name in globals() if not name.startswith("_") and name not in ("TNavigator", "TPen")]
