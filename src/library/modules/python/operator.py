"""Les opérateurs de Python sous forme de fonctions."""

add = lambda a, b, /: a + b
sub = lambda a, b, /: a - b
mul = lambda a, b, /: a * b
truediv = lambda a, b, /: a / b
floordiv = lambda a, b, /: a // b
mod = lambda a, b, /: a % b
pow = lambda a, b, /: a**b
and_ = lambda a, b, /: a & b
or_ = lambda a, b, /: a | b
xor = lambda a, b, /: a ^ b
lshift = lambda a, b, /: a << b
rshift = lambda a, b, /: a >> b
lt = lambda a, b, /: a < b
le = lambda a, b, /: a <= b
eq = lambda a, b, /: a == b
ne = lambda a, b, /: a != b
ge = lambda a, b, /: a >= b
gt = lambda a, b, /: a > b
is_ = lambda a, b, /: a is b
is_not = lambda a, b, /: a is not b
contains = lambda a, b, /: b in a
getitem = lambda a, b, /: a[b]
neg = lambda a, /: -a
pos = lambda a, /: +a
inv = invert = lambda a, /: ~a
not_ = lambda a, /: not a
truth = lambda a, /: bool(a)
# The built-in becomes a name of this module.
abs = abs


def itemgetter(item: object, /, *others: object) -> object:
    if others:
        return lambda container: tuple([container[key] for key in (item, *others)])
    return lambda container: container[item]


def attrgetter(attr: str, /, *others: str) -> object:
    if others:
        getters = [attrgetter(name) for name in (attr, *others)]
        return lambda target: tuple([get(target) for get in getters])
    path = attr.split(".")

    def get(target: object) -> object:
        for name in path:
            target = getattr(target, name)
        return target

    return get


def methodcaller(name: str, /, *args: object, **keywords: object) -> object:
    return lambda target: getattr(target, name)(*args, **keywords)
