"""Calls every built-in function and method on awkward arguments. See every_native.rs."""

import bisect, collections, copy, csv, functools, heapq, itertools, math, operator, random, string
from collections import deque

BUILT_INS = """abs all any ascii bytes dict divmod enumerate filter float format frozenset getattr
hash int isinstance iter len list map max min next pow print range repr reversed round set slice
sorted str sum tuple type zip Pile File Tirage reduc voir""".split()
MODULES = [bisect, collections, copy, csv, functools, heapq, itertools, math, operator, random, string]


def functions():
    found = [(name, eval(name)) for name in BUILT_INS]
    for module in MODULES:
        public = [name for name in dir(module) if name[0] != "_"]
        found += [(f"{module.__name__}.{name}", getattr(module, name)) for name in public]
    return [(name, function) for name, function in found if callable(function)]


def methods(kind):
    own = [name for name in dir(kind) if name not in ("__class__", "__init_subclass__")]
    found = [(f"{kind.__name__}.{name}", getattr(kind, name, None)) for name in own]
    return [(name, method) for name, method in found if callable(method)]


def with_endless_items():
    """Prints each name, which presses Ctrl-C: a native that does not hear it never returns."""

    def relayed():
        yield from itertools.repeat(1)

    sources = [relayed, lambda: iter(int, 1), lambda: itertools.repeat("a")]
    owners = ["a", b"a", [1], (1,), {1: 2}, {1: 2}.keys(), {1}, frozenset([1]), deque([1])]
    calls = [(name, f, first) for name, f in functions() for first in ([], [max])]
    calls += [(name, f, [owner]) for owner in owners for name, f in methods(type(owner))]
    heard = 0
    for name, function, first in calls:
        for source in sources:
            args = [arg.copy() if hasattr(arg, "copy") else arg for arg in first]
            try:
                try:
                    print("Ctrl-C")
                    function(*args, source())
                except Exception:
                    pass
                print("trop tard")
            except KeyboardInterrupt:
                heard += 1
    return heard


class Saboteur:
    """Answers anything with a new object. From the second time on, empties the containers at hand."""

    victims = []
    patience = 0

    def strike(self, answer):
        Saboteur.patience -= 1
        if Saboteur.patience < 0:
            for victim in Saboteur.victims:
                victim.clear()
        return answer

    def __eq__(self, other): return self.strike([])
    def __lt__(self, other): return self.strike([other])
    def __add__(self, other): return self.strike([self, other][0])
    def __call__(self, *args): return self.strike([Saboteur(), *args])
    def __getitem__(self, index): return self.strike([[Saboteur(), [1]], [Saboteur(), [2]]][index])
    def __hash__(self): return self.strike(0)
    def __len__(self): return self.strike(2)
    def __index__(self): return self.strike(1)
    def __repr__(self): return self.strike("sabo" + str(len(self.victims)))
    def keys(self): return self.strike([0, 1])
    __gt__, __radd__, __mul__, __rmul__ = __lt__, __add__, __add__, __add__


CONTAINERS = {
    list: list, tuple: tuple, set: set, deque: deque,
    dict: lambda items: {item: [item] for item in items},
}


def attempt(function, *shape):
    Saboteur.victims = []
    args = [CONTAINERS[kind]([Saboteur(), Saboteur()]) if kind in CONTAINERS else kind() for kind in shape]
    Saboteur.victims = [arg for arg in args if type(arg) in (list, set, deque, dict)]
    Saboteur.patience = 1
    try:
        result = function(*args)
        if hasattr(result, "__next__"):
            result = list(itertools.islice(result, 3))
    except Exception as error:
        result = error
    return Saboteur.patience < 0, result


def calls_that_run_python():
    S = Saboteur
    calls = [(name, f, shape) for name, f in functions() for shape in [(S,), (list,), (dict,), (S, list), (list, S)]]
    for kind in [*CONTAINERS, str]:
        shapes = [(kind,), (kind, S), (kind, kind), (kind, S, S)]
        calls += [(name, f, shape) for name, f in methods(kind) for shape in shapes]
    for name, function, shape in calls:
        if attempt(function, *shape)[0]:
            yield ", ".join([name, *(kind.__name__ for kind in shape)])
