"""Des files toutes faites. put ajoute un élément et get en retire un.
empty, full et qsize disent où en est la file.

>>> from queue import Queue
>>> f = Queue()
>>> f.put("a"); f.put("b")
>>> f.get(), f.qsize()
('a', 1)
"""

from collections import deque
from heapq import heappop, heappush
from time import sleep

__all__ = ["Empty", "Full", "ShutDown", "Queue", "PriorityQueue", "LifoQueue", "SimpleQueue"]

# With no threads, nothing can end a wait: where CPython would hang, these are raised.
_EMPTY_FOR_EVER = "la file est vide : get() attendrait sans fin un élément. Testez d'abord empty()."
_FULL_FOR_EVER = "la file est pleine : put() attendrait sans fin une place. Testez d'abord full()."
_BUSY_FOR_EVER = "join() attendrait sans fin : il faut un task_done() pour chaque put()."


class Empty(Exception):
    __module__ = "_queue"


class Full(Exception):
    pass


class ShutDown(Exception):
    pass


def _check_timeout(block: bool, timeout: float | None) -> None:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")


def _wait_in_vain(block: bool, timeout: float | None, failure: type, for_ever: str) -> None:
    _check_timeout(block, timeout)
    if block and timeout is None:
        raise RuntimeError(for_ever)
    if block:
        sleep(timeout)
    raise failure


class SimpleQueue:
    """Une file sans limite de taille."""

    __module__ = "_queue"
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self) -> None:
        self._items = deque()

    def qsize(self) -> int:
        return len(self._items)

    def empty(self) -> bool:
        return not self._items

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        self._items.append(item)

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        if not self._items:
            _wait_in_vain(block, timeout, Empty, _EMPTY_FOR_EVER)
        return self._items.popleft()

    def put_nowait(self, item: object) -> None:
        self.put(item, False)

    def get_nowait(self) -> object:
        return self.get(False)


class Queue:
    """Une file : le premier élément entré est le premier sorti. maxsize limite sa taille."""

    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize = maxsize
        self._init(maxsize)
        self.unfinished_tasks = 0
        self.is_shutdown = False

    def qsize(self) -> int:
        """Le nombre d'éléments."""
        return self._qsize()

    def empty(self) -> bool:
        """Dit si la file est vide."""
        return not self._qsize()

    def full(self) -> bool:
        """Dit si la file a atteint maxsize."""
        return 0 < self.maxsize <= self._qsize()

    def put(self, item: object, block: bool = True, timeout: float | None = None) -> None:
        """Ajoute un élément."""
        if self.is_shutdown:
            raise ShutDown
        if self.maxsize > 0:
            _check_timeout(block, timeout)
            if self.full():
                _wait_in_vain(block, timeout, Full, _FULL_FOR_EVER)
        self._put(item)
        self.unfinished_tasks += 1

    def get(self, block: bool = True, timeout: float | None = None) -> object:
        """Retire l'élément dont c'est le tour, et le renvoie."""
        if not self._qsize():
            if self.is_shutdown:
                raise ShutDown
            _wait_in_vain(block, timeout, Empty, _EMPTY_FOR_EVER)
        if timeout is not None:
            _check_timeout(block, timeout)
        return self._get()

    put_nowait, get_nowait = SimpleQueue.put_nowait, SimpleQueue.get_nowait

    def task_done(self) -> None:
        if self.unfinished_tasks <= 0:
            raise ValueError("task_done() called too many times")
        self.unfinished_tasks -= 1

    def join(self) -> None:
        if self.unfinished_tasks:
            raise RuntimeError(_BUSY_FOR_EVER)

    def shutdown(self, immediate: bool = False) -> None:
        self.is_shutdown = True
        while immediate and self._qsize():
            self._get()
            self.unfinished_tasks = max(0, self.unfinished_tasks - 1)

    # A subclass chooses the order by these four methods.

    def _init(self, maxsize: int) -> None:
        self.queue = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: object) -> None:
        self.queue.append(item)

    def _get(self) -> object:
        return self.queue.popleft()


class LifoQueue(Queue):
    """Une pile : le dernier élément entré est le premier sorti."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> object:
        return self.queue.pop()


class PriorityQueue(Queue):
    """Une file de priorité : le plus petit élément sort le premier."""

    _init = LifoQueue._init

    def _put(self, item: object) -> None:
        heappush(self.queue, item)

    def _get(self) -> object:
        return heappop(self.queue)
