"""Files de priorité : une liste rangée en tas, dont le plus petit élément est en tête."""

# The operations on a heap come from heapq.rs.


def nsmallest(n: int, iterable: object, key: object = None) -> list:
    return sorted(iterable, key=key)[: max(n, 0)]


def nlargest(n: int, iterable: object, key: object = None) -> list:
    return sorted(iterable, key=key, reverse=True)[: max(n, 0)]


def merge(*iterables: object, key: object = None, reverse: bool = False) -> object:
    def rating(head: list) -> object:
        return head[0] if key is None else key(head[0])

    end = object()
    heads = [[next(items, end), items] for items in map(iter, iterables)]
    while heads := [head for head in heads if head[0] is not end]:
        head = (max if reverse else min)(heads, key=rating)
        yield head[0]
        head[0] = next(head[1], end)
