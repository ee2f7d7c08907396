"""Les noms des familles de conteneurs, pour écrire des annotations de type."""

from typing import AbstractSet as Set
from typing import Callable, Collection, Container, Generator, Hashable, ItemsView, Iterable
from typing import Iterator, KeysView, Mapping, MutableMapping, MutableSequence, MutableSet
from typing import Reversible, Sequence, Sized, ValuesView
