"""Records the transcripts of this folder again: CPython runs each example and writes its output.

    python3.13 tests/language/record.py [FILE…]

The output of an example runs to the next blank line or `>>>`. Everything else is kept.
"""

import contextlib
import io
import multiprocessing
import os
import re
import sys
import tempfile
import types
import warnings
from pathlib import Path

EXAMPLE = re.compile(r"^(?P<code>>>> .*\n(?:\.\.\.(?: .*)?\n)*)(?:(?!>>> ).+\n)*", re.MULTILINE)


def exception_line(error: BaseException) -> str:
    """The last line of a traceback and its notes, without CPython's suggestions."""
    kind = type(error)
    prefix = "" if kind.__module__ in ("builtins", "__main__") else f"{kind.__module__}."
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    line = f"{prefix}{kind.__qualname__}: {message}" if message else prefix + kind.__qualname__
    # The notes of a Unicode error are CPython's own.
    notes = () if isinstance(error, UnicodeError) else getattr(error, "__notes__", ())
    return "\n".join([line, *notes])


def run(code: str, namespace: dict[str, object]) -> str:
    """What the prompt shows for `code`."""
    shown = io.StringIO()
    with contextlib.redirect_stdout(shown):
        try:
            exec(compile(code, "<stdin>", "single", dont_inherit=True), namespace)
        except BaseException as error:
            print("Traceback (most recent call last):", exception_line(error), sep="\n")
    return shown.getvalue()


def record(path: Path) -> None:
    """Rewrites one transcript. Its examples share their variables and an empty folder."""
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    sys.stdin = io.StringIO()
    warnings.simplefilter("ignore")

    def with_output(example: re.Match[str]) -> str:
        code = re.sub(r"(?m)^(>>>|\.\.\.) ?", "", example["code"])
        lines = re.findall(r"[^\n]*\n|[^\n]+", run(code, vars(main)))
        return example["code"] + "".join((line.rstrip() or "<BLANKLINE>") + "\n" for line in lines)

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        recorded = EXAMPLE.sub(with_output, path.read_text(encoding="utf-8").rstrip() + "\n")
    path.write_text(recorded, encoding="utf-8", newline="\n")


def main() -> None:
    if sys.version_info[:2] != (3, 13):
        sys.exit("The transcripts are recorded with CPython 3.13.")
    paths = [Path(name) for name in sys.argv[1:]] or sorted(Path(__file__).parent.glob("*.txt"))
    # A fresh interpreter for each file, in which sets of strings always have the same order.
    os.environ["PYTHONHASHSEED"] = "0"
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        pool.map(record, [path.resolve() for path in paths], chunksize=1)


if __name__ == "__main__":
    main()
