"""Des blocs with tout faits, surtout pour capter ce qu'affiche print."""

import sys as _sys


class _Redirection:
    def __init__(self, new_target: object) -> None:
        self._target, self._former = new_target, []

    def __enter__(self) -> object:
        self._former.append(getattr(_sys, self._stream))
        setattr(_sys, self._stream, self._target)
        return self._target

    def __exit__(self, *_exception: object) -> None:
        setattr(_sys, self._stream, self._former.pop())


class redirect_stdout(_Redirection):
    """Dans le bloc, print écrit dans ce fichier, par exemple un io.StringIO()."""

    _stream = "stdout"


class redirect_stderr(_Redirection):
    _stream = "stderr"


class suppress:
    """Quitte le bloc sans rien dire s'il lève l'une de ces exceptions."""

    def __init__(self, *exceptions: type) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, _class: type | None, raised: object, _traceback: object) -> bool:
        return isinstance(raised, self._exceptions)
