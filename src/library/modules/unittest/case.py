"""Tests unitaires : des classes qui héritent de TestCase, et main() pour les lancer."""

# Test cases and their assertions. runner.py follows in the same module; _calls comes from mod.rs.

_WIDEST = 80


class SkipTest(Exception):
    pass


def skip(reason: object) -> object:
    def decorator(test: object) -> object:
        test._skipped_because = reason
        return test

    return skip("")(reason) if callable(reason) else decorator


def skipIf(condition: object, reason: str) -> object:
    return skip(reason) if condition else lambda test: test


def skipUnless(condition: object, reason: str) -> object:
    return skipIf(not condition, reason)


def expectedFailure(test: object) -> object:
    test._is_expected_to_fail = True
    return test


def _elided(text: str, head: int, tail: int) -> str:
    hidden = len(text) - head - tail
    return f"{text[:head]}[{hidden} chars]{text[len(text) - tail :]}" if hidden > 12 else text


def _contrasted(first: object, second: object) -> str:
    """`first != second`, shortened around the place where they part."""
    a, b = repr(first), repr(second)
    longest = max(len(a), len(b))
    if longest <= _WIDEST:
        return f"{a} != {b}"
    shared = next((i for i, (x, y) in enumerate(zip(a, b)) if x != y), min(len(a), len(b)))
    room = _WIDEST - (longest - shared + 17)
    start = _elided(a[:shared], 5, max(room, 5))
    ends = [text[shared:] if room > 5 else _elided(text[shared:], 41, 5) for text in (a, b)]
    return f"{start}{ends[0]} != {start}{ends[1]}"


def _line_changes(first: list[str], second: list[str]) -> str:
    """The lines of both, marked `-` and `+` between their common start and their common end."""
    shortest = min(len(first), len(second))
    start = next((i for i in range(shortest) if first[i] != second[i]), shortest)
    end = next(
        (i for i in range(shortest - start) if first[-1 - i] != second[-1 - i]), shortest - start
    )
    parts = [
        ("  ", first[:start]),
        ("- ", first[start : len(first) - end]),
        ("+ ", second[start : len(second) - end]),
        ("  ", first[len(first) - end :]),
    ]
    return "\n".join(mark + line for mark, lines in parts for line in lines)


def _sequence_difference(first: list, second: list, kind: str) -> str:
    text = f"{kind.capitalize()}s differ: {_contrasted(first, second)}\n"
    for position, (a, b) in enumerate(zip(first, second)):
        if a != b:
            text += f"\nFirst differing element {position}:\n{a!r}\n{b!r}\n"
            break
    shortest = min(len(first), len(second))
    for rank, items in (("First", first), ("Second", second)):
        if len(items) > shortest:
            text += f"\n{rank} {kind} contains {len(items) - shortest} additional elements.\n"
            text += f"First extra element {shortest}:\n{items[shortest]!r}\n"
    return text


def _set_difference(first: set, second: set) -> str:
    lines = []
    for here, there, items in (
        ("first", "second", first - second),
        ("second", "first", second - first),
    ):
        if items:
            lines += [f"Items in the {here} set but not the {there}:", *map(repr, items)]
    return "\n".join(lines)


class _Raises:
    """What `with self.assertRaises(…)` enters."""

    def __init__(self, case: "TestCase", expected: object, msg: object, culprit: str = "") -> None:
        classes = expected if isinstance(expected, tuple) else (expected,)
        if not all(isinstance(c, type) and issubclass(c, BaseException) for c in classes):
            raise TypeError(
                "assertRaises() arg 1 must be an exception type or tuple of exception types"
            )
        self._case, self.expected, self.msg, self._culprit = case, expected, msg, culprit

    def __enter__(self) -> "_Raises":
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, _: object) -> bool:
        if kind is None:
            name = getattr(self.expected, "__name__", self.expected)
            self._case._fail(self.msg, f"{name} not raised{self._culprit}")
        self.exception = error
        return issubclass(kind, self.expected)


class _Part:
    """A part of a test, whose failure is recorded and does not stop the rest."""

    def __init__(self, case: "TestCase", label: str = "") -> None:
        self._case, self._label = case, label

    def __str__(self) -> str:
        return f"{self._case} {self._label}"

    def shortDescription(self) -> str | None:
        return self._case.shortDescription()

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type | None, error: BaseException | None, _: object) -> bool:
        case = self._case
        if kind is None or kind is KeyboardInterrupt or case._problems is None:
            return False
        case._problems.append((self if self._label else case, error))
        return True


class TestCase:
    failureException = AssertionError
    longMessage = True
    maxDiff = 640
    # While the test runs: each part that has failed, with its exception.
    _problems = None

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._cleanups = []

    def setUp(self) -> None:
        pass

    def tearDown(self) -> None:
        pass

    @classmethod
    def setUpClass(cls) -> None:
        pass

    @classmethod
    def tearDownClass(cls) -> None:
        pass

    def addCleanup(self, function: object, /, *args: object, **keywords: object) -> None:
        self._cleanups.append(lambda: function(*args, **keywords))

    def id(self) -> str:
        return f"{_class_name(type(self))}.{self._testMethodName}"

    def __str__(self) -> str:
        return f"{self._testMethodName} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{_class_name(type(self))} testMethod={self._testMethodName}>"

    def shortDescription(self) -> str | None:
        doc = getattr(getattr(self, self._testMethodName, None), "__doc__", None)
        return doc.strip().split("\n")[0].strip() if doc else None

    def countTestCases(self) -> int:
        return 1

    def run(self, result: "TestResult | None" = None) -> "TestResult":
        return _run_case(self, TestResult() if result is None else result)

    def subTest(self, msg: object = None, **params: object) -> _Part:
        labels = [] if msg is None else [f"[{msg}]"]
        if params:
            labels.append(f"({', '.join(f'{name}={value!r}' for name, value in params.items())})")
        return _Part(self, " ".join(labels) or "(<subtest>)")

    def skipTest(self, reason: str) -> None:
        raise SkipTest(reason)

    def fail(self, msg: object = None) -> None:
        raise self.failureException(msg)

    def _fail(self, msg: object, standard: str) -> None:
        if not self.longMessage:
            self.fail(msg or standard)
        self.fail(standard if msg is None else f"{standard} : {msg}")

    def _difference(self, first: object, second: object) -> str:
        kind = type(first) if type(first) is type(second) else None
        if kind in (set, frozenset):
            return _set_difference(first, second)
        if kind is str:
            summary, changes = (
                _contrasted(first, second),
                _line_changes(first.splitlines(), second.splitlines()) + "\n",
            )
        elif kind in (list, tuple, dict):
            summary = (
                _contrasted(first, second)
                if kind is dict
                else _sequence_difference(first, second, kind.__name__)
            )
            changes = _line_changes([repr(first)], [repr(second)])
        else:
            return _contrasted(first, second)
        if self.maxDiff is not None and len(changes) >= self.maxDiff:
            changes = (
                f"Diff is {len(changes) + 1} characters long. Set self.maxDiff to None to see it."
            )
        return f"{summary}\n{changes}"

    def assertEqual(self, first: object, second: object, msg: object = None) -> None:
        if not first == second:
            self._fail(msg, self._difference(first, second))

    def _assert_equal_as(
        self, kind: type, noun: str, first: object, second: object, msg: object
    ) -> None:
        for rank, value in (("First", first), ("Second", second)):
            if not isinstance(value, kind):
                self._fail(msg, f"{rank} {noun}: {value!r}")
        self.assertEqual(first, second, msg)

    def assertListEqual(self, list1: list, list2: list, msg: object = None) -> None:
        self._assert_equal_as(list, "sequence is not a list", list1, list2, msg)

    def assertTupleEqual(self, tuple1: tuple, tuple2: tuple, msg: object = None) -> None:
        self._assert_equal_as(tuple, "sequence is not a tuple", tuple1, tuple2, msg)

    def assertDictEqual(self, d1: dict, d2: dict, msg: object = None) -> None:
        self._assert_equal_as(dict, "argument is not a dictionary", d1, d2, msg)

    def assertMultiLineEqual(self, first: str, second: str, msg: object = None) -> None:
        self._assert_equal_as(str, "argument is not a string", first, second, msg)

    def assertSetEqual(self, set1: set, set2: set, msg: object = None) -> None:
        self._assert_equal_as(set | frozenset, "argument is not a set", set1, set2, msg)

    def assertSequenceEqual(self, seq1: list, seq2: list, msg: object = None) -> None:
        if list(seq1) != list(seq2):
            changes = _line_changes([repr(seq1)], [repr(seq2)])
            self._fail(msg, f"{_sequence_difference(seq1, seq2, 'sequence')}\n{changes}")

    def assertCountEqual(self, first: object, second: object, msg: object = None) -> None:
        first, second, seen, lines = list(first), list(second), [], []
        for item in first + second:
            if item not in seen:
                seen.append(item)
                if (a := first.count(item)) != (b := second.count(item)):
                    lines.append(f"First has {a}, Second has {b}:  {item!r}")
        if lines:
            self._fail(msg, "\n".join(["Element counts were not equal:", *lines]))

    def assertNotEqual(self, first: object, second: object, msg: object = None) -> None:
        if not first != second:
            self._fail(msg, f"{first!r} == {second!r}")

    def assertTrue(self, expr: object, msg: object = None) -> None:
        if not expr:
            self._fail(msg, f"{expr!r} is not true")

    def assertFalse(self, expr: object, msg: object = None) -> None:
        if expr:
            self._fail(msg, f"{expr!r} is not false")

    def assertIs(self, expr1: object, expr2: object, msg: object = None) -> None:
        if expr1 is not expr2:
            self._fail(msg, f"{expr1!r} is not {expr2!r}")

    def assertIsNot(self, expr1: object, expr2: object, msg: object = None) -> None:
        if expr1 is expr2:
            self._fail(msg, f"unexpectedly identical: {expr1!r}")

    def assertIsNone(self, obj: object, msg: object = None) -> None:
        self.assertIs(obj, None, msg)

    def assertIsNotNone(self, obj: object, msg: object = None) -> None:
        if obj is None:
            self._fail(msg, "unexpectedly None")

    def assertIn(self, member: object, container: object, msg: object = None) -> None:
        if member not in container:
            self._fail(msg, f"{member!r} not found in {container!r}")

    def assertNotIn(self, member: object, container: object, msg: object = None) -> None:
        if member in container:
            self._fail(msg, f"{member!r} unexpectedly found in {container!r}")

    def assertIsInstance(self, obj: object, cls: type, msg: object = None) -> None:
        if not isinstance(obj, cls):
            self._fail(msg, f"{obj!r} is not an instance of {cls!r}")

    def assertNotIsInstance(self, obj: object, cls: type, msg: object = None) -> None:
        if isinstance(obj, cls):
            self._fail(msg, f"{obj!r} is an instance of {cls!r}")

    def assertLess(self, a: object, b: object, msg: object = None) -> None:
        if not a < b:
            self._fail(msg, f"{a!r} not less than {b!r}")

    def assertLessEqual(self, a: object, b: object, msg: object = None) -> None:
        if not a <= b:
            self._fail(msg, f"{a!r} not less than or equal to {b!r}")

    def assertGreater(self, a: object, b: object, msg: object = None) -> None:
        if not a > b:
            self._fail(msg, f"{a!r} not greater than {b!r}")

    def assertGreaterEqual(self, a: object, b: object, msg: object = None) -> None:
        if not a >= b:
            self._fail(msg, f"{a!r} not greater than or equal to {b!r}")

    def assertAlmostEqual(self, *args: object, **keywords: object) -> None:
        self._assert_closeness(True, *args, **keywords)

    def assertNotAlmostEqual(self, *args: object, **keywords: object) -> None:
        self._assert_closeness(False, *args, **keywords)

    def _assert_closeness(
        self,
        is_wanted: bool,
        first: float,
        second: float,
        places: int | None = None,
        msg: object = None,
        delta: float | None = None,
    ) -> None:
        are_close, margin = _closeness(first, second, places, delta)
        if are_close != is_wanted:
            text = f"{first!r} {'==' if are_close else '!='} {second!r} within {margin}"
            if is_wanted or delta is not None:
                text += f" ({abs(first - second)!r} difference)"
            self._fail(msg, text)

    def assertRaises(
        self, expected_exception: object, *args: object, **keywords: object
    ) -> _Raises | None:
        if not args:
            return _Raises(self, expected_exception, keywords.get("msg"))
        function, *args = args
        with _Raises(
            self, expected_exception, None, f" by {getattr(function, '__name__', function)}"
        ):
            function(*args, **keywords)
        return None

    def __getattr__(self, name: str) -> object:
        if name in _ABSENT:
            _refuse(f"unittest.TestCase.{name}")
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


_ABSENT = """assertLogs assertNoLogs assertNotRegex assertRaisesRegex assertRegex assertWarns
assertWarnsRegex addClassCleanup addTypeEqualityFunc debug doCleanups enterContext""".split()


def _closeness(
    first: float, second: float, places: int | None, delta: float | None
) -> tuple[bool, str]:
    """Whether two numbers are close, and the margin in words."""
    if delta is not None and places is not None:
        raise TypeError("specify delta or places not both")
    if delta is not None:
        return first == second or abs(first - second) <= delta, f"{delta!r} delta"
    places = 7 if places is None else places
    return first == second or round(abs(first - second), places) == 0, f"{places!r} places"


def _class_name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"
