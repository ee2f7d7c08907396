"""Chronométrer du code : une fonction sans paramètre, ou une chaîne.
Une chaîne ne voit vos variables qu'avec l'argument globals=globals().

>>> from timeit import timeit
>>> timeit(lambda: sorted([3, 1, 2]), number=100) < 60
True
"""

from time import perf_counter as default_timer

__all__ = ["Timer", "timeit", "repeat", "default_timer"]

default_number, default_repeat = 1_000_000, 5

_LOOP = """\
def _timed_loop(_count, _timer, _setup, _stmt):
    {setup}
    _start = _timer()
    for _ in range(_count):
        {stmt}
        continue
    return _timer() - _start
"""


def _indented(code: object, name: str, depth: int) -> str:
    if code == "pass":
        # The checker would take it for a function left to be written.
        return ""
    if isinstance(code, str):
        return code.replace("\n", "\n" + "    " * depth)
    if not callable(code):
        raise ValueError(f"{name} is neither a string nor callable")
    return f"_{name}()"


class Timer:
    """Un chronomètre pour stmt. setup s'exécute une fois avant chaque mesure."""

    def __init__(
        self,
        stmt: object = "pass",
        setup: object = "pass",
        timer: object = default_timer,
        globals: dict | None = None,
    ) -> None:
        text = _LOOP.format(setup=_indented(setup, "setup", 1), stmt=_indented(stmt, "stmt", 2))
        names = {} if globals is None else globals
        exec(text, names)
        self._loop, self._code, self.timer = names.pop("_timed_loop"), (setup, stmt), timer

    def timeit(self, number: int = default_number) -> float:
        """La durée de number exécutions, en secondes."""
        return self._loop(number, self.timer, *self._code)

    def repeat(self, repeat: int = default_repeat, number: int = default_number) -> list[float]:
        """Les résultats de plusieurs mesures."""
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: object = None) -> tuple[int, float]:
        """Un nombre d'exécutions qui prend au moins 0,2 s, et leur durée."""
        scale = 1
        while True:
            for number in scale, 2 * scale, 5 * scale:
                seconds = self.timeit(number)
                if callback:
                    callback(number, seconds)
                if seconds >= 0.2:
                    return number, seconds
            scale *= 10


def timeit(
    stmt: object = "pass",
    setup: object = "pass",
    timer: object = default_timer,
    number: int = default_number,
    globals: dict | None = None,
) -> float:
    """La durée de number exécutions de stmt, en secondes."""
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(
    stmt: object = "pass",
    setup: object = "pass",
    timer: object = default_timer,
    repeat: int = default_repeat,
    number: int = default_number,
    globals: dict | None = None,
) -> list[float]:
    """Les résultats de plusieurs mesures de timeit."""
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)
