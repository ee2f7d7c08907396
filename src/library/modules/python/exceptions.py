"""Les groupes d'exceptions."""


def _is_exception_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, BaseException)


def _classes(value: object) -> tuple:
    return value if isinstance(value, tuple) else (value,)


def _predicate(condition: object) -> "Callable[[Exception], object]":
    if all(map(_is_exception_class, _classes(condition))):
        return lambda exception: isinstance(exception, condition)
    if callable(condition) and not isinstance(condition, type):
        return condition
    raise TypeError(
        "expected an exception type, a tuple of exception types, or a callable (other than a class)"
    )


class ExceptionGroup(Exception):
    """Plusieurs exceptions levées ensemble, que `except*` trie."""

    def __new__(cls, *args: object, **keywords: object) -> "ExceptionGroup":
        if len(args) != 2:
            raise TypeError(
                f"BaseExceptionGroup.__new__() takes exactly 2 arguments ({len(args)} given)"
            )
        message, exceptions = args
        if not isinstance(message, str):
            raise TypeError(
                f"BaseExceptionGroup.__new__() argument 1 must be str, not {type(message).__name__}"
            )
        if isinstance(exceptions, dict) or not hasattr(exceptions, "__getitem__"):
            raise TypeError("second argument (exceptions) must be a sequence")
        exceptions = tuple(exceptions)
        if not exceptions:
            raise ValueError("second argument (exceptions) must be a non-empty sequence")
        for rank, exception in enumerate(exceptions):
            if not isinstance(exception, BaseException):
                raise ValueError(f"Item {rank} of second argument (exceptions) is not an exception")
            if not isinstance(exception, Exception):
                raise TypeError("Cannot nest BaseExceptions in an ExceptionGroup")
        group = super().__new__(cls, *args)
        group.message, group.exceptions = message, exceptions
        return group

    __class_getitem__ = classmethod(lambda cls, _: cls)

    def __str__(self) -> str:
        count = len(self.exceptions)
        return f"{self.message} ({count} sub-exception{'s' * (count > 1)})"

    def derive(self, exceptions: list[Exception]) -> "ExceptionGroup":
        return ExceptionGroup(self.message, exceptions)

    def subgroup(self, condition: object) -> "ExceptionGroup | None":
        return _split(self, _predicate(condition))[0]

    def split(self, condition: object) -> tuple:
        return _split(self, _predicate(condition))


ExceptionGroup.__module__ = "builtins"


def _split(exception: Exception, matches: "Callable[[Exception], object]") -> tuple:
    """What matches and what does not, each nested as in `exception`, or `None`."""
    if matches(exception):
        return exception, None
    if not isinstance(exception, ExceptionGroup):
        return None, exception
    sides = zip(*[_split(member, matches) for member in exception.exceptions])
    return tuple([_part_of(exception, side) for side in sides])


def _part_of(group: ExceptionGroup, members: tuple) -> "ExceptionGroup | None":
    members = [member for member in members if member is not None]
    if not members:
        return None
    part = group.derive(members)
    part.__context__ = group.__context__
    if group.__suppress_context__:
        part.__cause__ = group.__cause__
    return part


def _leaves(exception: Exception) -> list[Exception]:
    if isinstance(exception, ExceptionGroup):
        return [leaf for member in exception.exceptions for leaf in _leaves(member)]
    return [exception]


def _grouped(exceptions: list[BaseException]) -> ExceptionGroup:
    if not all(isinstance(exception, Exception) for exception in exceptions):
        _refuse("BaseExceptionGroup")
    return ExceptionGroup("", exceptions)


class Triage:
    """One exception on its way through the `except*` clauses of a `try`."""

    def __init__(self, caught: BaseException) -> None:
        self.caught = self.rest = caught
        self.share = None
        self.raised, self.reraised = [], []

    def take(self, classes: object) -> "ExceptionGroup | None":
        """The share of the next clause."""
        if not all(map(_is_exception_class, _classes(classes))):
            raise TypeError(
                "catching classes that do not inherit from BaseException is not allowed"
            )
        if any(issubclass(cls, ExceptionGroup) for cls in _classes(classes)):
            raise TypeError(
                "catching ExceptionGroup with except* is not allowed. Use except instead."
            )
        if isinstance(self.rest, ExceptionGroup):
            self.share, self.rest = self.rest.split(classes)
        elif isinstance(self.rest, classes):
            self.share, self.rest = _grouped((self.rest,)), None
        else:
            self.share = None
        return self.share

    def note(self, exception: BaseException) -> None:
        """The clause has raised `exception`."""
        is_part = exception is self.share and isinstance(self.caught, ExceptionGroup)
        (self.reraised if is_part else self.raised).append(exception)

    def outcome(self) -> "BaseException | None":
        """What goes on after the last clause."""
        left = self.rest
        if self.reraised:
            kept = {id(leaf) for part in [*self.reraised, left] for leaf in _leaves(part)}
            left = self.caught.subgroup(lambda exception: id(exception) in kept)
        pending = self.raised if left is None else [*self.raised, left]
        if len(pending) > 1:
            return _grouped(pending)
        return pending[0] if pending else None
