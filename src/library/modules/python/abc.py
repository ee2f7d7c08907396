"""Classes abstraites : ABC et abstractmethod."""


def abstractmethod(function: object) -> object:
    function.__isabstractmethod__ = True
    return function


def _is_abstract(member: object) -> bool:
    return getattr(getattr(member, "fget", member), "__isabstractmethod__", False)


def _refuse_instance(cls: type, *args: object, **keywords: object) -> object:
    names = sorted(cls.__abstractmethods__)
    if not names:
        return object.__new__(cls)
    raise TypeError(
        f"Can't instantiate abstract class {cls.__name__} without an implementation "
        f"for abstract method{'s' * (len(names) > 1)} {', '.join(map(repr, names))}"
    )


class ABC:
    __abstractmethods__ = frozenset()

    def __init_subclass__(cls) -> None:
        names = {*vars(cls), *cls.__abstractmethods__}
        cls.__abstractmethods__ = frozenset(
            name for name in names if _is_abstract(getattr(cls, name))
        )
        if cls.__abstractmethods__:
            cls.__new__ = _refuse_instance
