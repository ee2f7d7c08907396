"""Itérateurs : suites infinies, découpages et combinatoire."""

_NOTHING = object()


def count(start: float = 0, step: float = 1) -> object:
    while True:
        yield start
        start = start + step


def cycle(iterable: object, /) -> object:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


def repeat(object: object, times: int | None = None) -> object:
    return (object for _ in (count() if times is None else range(times)))


def chain(*iterables: object) -> object:
    return chain.from_iterable(iterables)


chain.from_iterable = lambda iterables, /: (item for iterable in iterables for item in iterable)


def accumulate(iterable: object, func: object = None, *, initial: object = None) -> object:
    total = _NOTHING if initial is None else initial
    if initial is not None:
        yield initial
    for item in iterable:
        if total is not _NOTHING:
            item = total + item if func is None else func(total, item)
        total = item
        yield total


def islice(iterable: object, /, *bounds: int | None) -> object:
    bounds = slice(*bounds)
    start, stop, step = bounds.start or 0, bounds.stop, 1 if bounds.step is None else bounds.step
    if stop is not None and stop < 0:
        raise ValueError(
            "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize."
        )
    if start < 0:
        raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    if step < 1:
        raise ValueError("Step for islice() must be a positive integer or None.")
    # The positions come first in zip, so that no item is taken beyond the last one.
    numbered = zip(count() if stop is None else range(max(start, stop)), iterable)
    return (item for at, item in numbered if at >= start and (at - start) % step == 0)


def batched(iterable: object, n: int) -> object:
    if n < 1:
        raise ValueError("n must be at least one")
    items = iter(iterable)
    return iter(lambda: tuple(islice(items, n)), ())


def pairwise(iterable: object, /) -> object:
    previous = _NOTHING
    for item in iterable:
        if previous is not _NOTHING:
            yield previous, item
        previous = item


def compress(data: object, selectors: object) -> object:
    return (item for item, is_kept in zip(data, selectors) if is_kept)


def filterfalse(predicate: object, iterable: object, /) -> object:
    return (item for item in iterable if not (item if predicate is None else predicate(item)))


def starmap(function: object, iterable: object, /) -> object:
    return (function(*args) for args in iterable)


def takewhile(predicate: object, iterable: object, /) -> object:
    for item in iterable:
        if not predicate(item):
            return
        yield item


def dropwhile(predicate: object, iterable: object, /) -> object:
    items = iter(iterable)
    for item in items:
        if not predicate(item):
            yield item
            yield from items


def zip_longest(*iterables: object, fillvalue: object = None) -> object:
    iterators = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(items, _NOTHING) for items in iterators]
        if all(item is _NOTHING for item in row):
            return
        yield tuple([fillvalue if item is _NOTHING else item for item in row])


def groupby(iterable: object, key: object = None) -> object:
    keyed = ((item if key is None else key(item), item) for item in iterable)
    # The entry that has been read and not yet given, and the number of the open group.
    waiting, turn = next(keyed, None), 0

    def members(label: object, own_turn: int) -> object:
        nonlocal waiting
        while (
            turn == own_turn and (waiting := waiting or next(keyed, None)) and waiting[0] == label
        ):
            item, waiting = waiting[1], None
            yield item

    while waiting:
        label = waiting[0]
        yield label, members(label, turn)
        for _ in members(label, turn):
            pass
        turn += 1


def product(*iterables: object, repeat: int = 1) -> object:
    if repeat < 0:
        raise ValueError("repeat argument cannot be negative")
    rows = iter([()])
    for pool in [tuple(iterable) for iterable in iterables] * repeat:
        rows = _lengthened(rows, [(item,) for item in pool])
    return rows


def _lengthened(rows: object, endings: list[tuple]) -> object:
    return (row + ending for row in rows for ending in endings)


def _choices(start: tuple, pool: tuple, r: int, remainder: object) -> object:
    """`start`, followed by r items. Once pool[i] is chosen, the next come from remainder(pool, i, r)."""
    if r == 1:
        for item in pool:
            yield start + (item,)
        return
    for i, item in enumerate(pool):
        if rest := remainder(pool, i, r):
            yield from _choices(start + (item,), rest, r - 1, remainder)


def _choose(pool: tuple, r: int, remainder: object) -> object:
    if r < 0:
        raise ValueError("r must be non-negative")
    return _choices((), pool, r, remainder) if r else iter([()])


def permutations(iterable: object, r: int | None = None) -> object:
    pool = tuple(iterable)
    r = len(pool) if r is None else r
    return _choose(pool, r, lambda pool, i, r: len(pool) >= r and pool[:i] + pool[i + 1 :])


def combinations(iterable: object, r: int) -> object:
    return _choose(tuple(iterable), r, lambda pool, i, r: len(pool) - i >= r and pool[i + 1 :])


def combinations_with_replacement(iterable: object, r: int) -> object:
    return _choose(tuple(iterable), r, lambda pool, i, r: pool[i:])
