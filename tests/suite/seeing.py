"""Random values of every kind that `voir` knows, in which each number occurs once."""

import random
from collections import deque

calls = []
outside = []


class Node:
    def __init__(self, **fields):
        for name, value in fields.items():
            setattr(self, name, value)


class Talkative:
    """Showing it would leave three traces."""

    shown = 0

    def __init__(self, x):
        self.x = x

    def __repr__(self):
        Talkative.shown += 1
        calls.append(random.random())
        return "?"


class Stack:
    pops = 0

    def __init__(self):
        self.items = []

    def est_vide(self):
        return not self.items

    def empiler(self, x):
        self.items.append(x)

    def depiler(self):
        Stack.pops += 1
        return self.items.pop()


class GlobalQueue:
    def est_vide(self):
        return not outside

    def enfiler(self, x):
        outside.append(x)

    def defiler(self):
        return outside.pop(0)


class DefaultStack(Stack):
    def depiler(self, seen=calls):
        seen.append(1)
        return self.items.pop()


def closure_stack(items):
    class Hidden:
        def __init__(self):
            self.n = 0

        def est_vide(self):
            return not items

        def empiler(self, x):
            items.append(x)

        def depiler(self):
            return items.pop()

    return Hidden()


class Maker:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.numbers = []
        self.made = []

    def number(self):
        self.numbers.append(7001 + len(self.numbers))
        return self.numbers[-1]

    def several(self, make, most=3):
        return [make() for _ in range(self.dice.randint(0, most))]

    def value(self, depth):
        if depth == 0 or self.dice.random() < 0.25:
            return self.dice.choice([self.number, self.number, lambda: None])()
        if self.made and self.dice.random() < 0.25:
            return self.dice.choice(self.made)
        made = self.dice.choice(KINDS)(self, lambda: self.value(depth - 1))
        self.made.append(made)
        return made

    def tangle(self):
        """Makes a cycle, or a shared object that no constructor would."""
        lists = [made for made in self.made if type(made) is list]
        nodes = [made for made in self.made if type(made) is Node and hasattr(made, "suivant")]
        if lists and self.dice.random() < 0.3:
            self.dice.choice(lists).append(self.dice.choice(self.made))
        if nodes and self.dice.random() < 0.5:
            node = self.dice.choice(nodes)
            while type(node.suivant) is Node and node.suivant not in nodes:
                node = node.suivant
            if node.suivant is None:
                node.suivant = self.dice.choice(nodes)


def chain(maker, part):
    head = None
    for value in [part()] + maker.several(part):
        head = Node(v=value, suivant=head)
    return head


def tree(maker, part, node, depth=2):
    below = lambda: tree(maker, part, node, depth - 1) if depth and maker.dice.random() < 0.6 else None
    return node(maker.number(), below(), below())


def bush(maker, part, depth=2):
    return Node(v=maker.number(), enfants=maker.several(lambda: bush(maker, part, depth - 1), depth))


def graph(maker, part):
    vertices = [maker.number() for _ in range(maker.dice.randint(2, 5))]
    return {v: {w: 1 for w in vertices if maker.dice.random() < 0.4} for v in vertices}


def filled(structure, add, values):
    for value in values:
        getattr(structure, add)(value)
    return structure


KINDS = [
    lambda maker, part: maker.several(part),
    lambda maker, part: tuple(maker.several(part)),
    lambda maker, part: deque(maker.several(part)),
    lambda maker, part: set(maker.several(maker.number)),
    lambda maker, part: {maker.number(): value for value in maker.several(part)},
    lambda maker, part: [[part(), None, part()] for _ in range(3)],
    lambda maker, part: [{"a": part(), "b": maker.number()} for _ in range(2)],
    lambda maker, part: [part(), [part(), None]],
    lambda maker, part: Node(a=part(), b=part()),
    lambda maker, part: Talkative(part()),
    lambda maker, part: tree(maker, part, lambda v, g, d: Node(v=v, g=g, d=d)),
    lambda maker, part: tree(maker, part, lambda v, g, d: [v, g, d]),
    lambda maker, part: filled(Pile(), "empiler", maker.several(part)),
    lambda maker, part: filled(File(), "enfiler", maker.several(part)),
    lambda maker, part: filled(Stack(), "empiler", maker.several(part)),
    lambda maker, part: filled(DefaultStack(), "empiler", maker.several(part)),
    chain,
    bush,
    graph,
]


def state(value, seen):
    """All that can be known of a value, identities included."""
    if value is None or type(value) in (int, float, str) or id(value) in seen:
        return value if id(value) not in seen else id(value)
    seen[id(value)] = value
    if type(value) is Pile:
        parts = [value.depiler() for _ in range(len(value))]
        filled(value, "empiler", reversed(parts))
    elif type(value) is File:
        parts = [value.debut, value.fin]
    elif isinstance(value, (list, tuple, deque, set)):
        parts = list(value)
    else:
        parts = [it for pair in (value if type(value) is dict else vars(value)).items() for it in pair]
    return [id(value), [state(part, seen) for part in parts]]


def world(values):
    return [state(values, {})[1], Talkative.shown, Stack.pops, list(calls), list(outside)]


def case(seed):
    """Prints the numbers that the picture must hold, then the picture."""
    maker = Maker(seed)
    a, b = maker.value(3), maker.value(2)
    maker.tangle()
    hidden = [1, 2]
    traps = [filled(GlobalQueue(), "enfiler", [] if outside else [1, 2]), closure_stack(hidden)]
    before = world([a, b, hidden])
    random.seed(seed)
    print(*maker.numbers)
    voir(a, b)
    if seed % 10 == 0:
        voir(*traps)
    assert world([a, b, hidden]) == before
    assert random.random() == random.Random(seed).random()
