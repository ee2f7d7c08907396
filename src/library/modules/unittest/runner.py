# Finding tests, running them, and the report. This follows case.py in the same module.

import sys as _sys
import time as _time


def _traceback(error: BaseException) -> str:
    kind = type(error)
    name = kind.__qualname__ if kind.__module__ in ("builtins", "__main__") else _class_name(kind)
    calls = _calls(error)
    heading = "Traceback (most recent call last):\n" if calls else ""
    return f"{heading}{calls}{name}{': ' if str(error) else ''}{error}\n"


class TestResult:
    def __init__(self) -> None:
        self.testsRun = 0
        self.failures, self.errors, self.skipped = [], [], []
        self.expectedFailures, self.unexpectedSuccesses = [], []
        self.failfast = False

    def __repr__(self) -> str:
        counts = f"run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}"
        return f"<{self._name} {counts}>"

    _name = "unittest.result.TestResult"

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def _start(self, test: TestCase) -> None:
        self.testsRun += 1

    def _announce(self, test: object, letter: str, word: str) -> None:
        pass

    def _record(self, test: object, error: BaseException) -> None:
        if isinstance(error, SkipTest):
            self.skipped.append((test, str(error)))
            self._announce(test, "s", f"skipped {str(error)!r}")
        elif isinstance(error, AssertionError) and not isinstance(test, str):
            self.failures.append((test, _traceback(error)))
            self._announce(test, "F", "FAIL")
        else:
            self.errors.append((test, _traceback(error)))
            self._announce(test, "E", "ERROR")


def _run_case(case: TestCase, result: TestResult) -> TestResult:
    result._start(case)
    method = getattr(case, case._testMethodName)
    problems = case._problems = []
    with _Part(case):
        for marked in (case, method):
            if hasattr(marked, "_skipped_because"):
                raise SkipTest(marked._skipped_because)
        case.setUp()
    must_fail = not problems and hasattr(method, "_is_expected_to_fail")
    if not problems:
        for step in (method, case.tearDown):
            with _Part(case):
                step()
    while case._cleanups:
        with _Part(case):
            case._cleanups.pop()()
    case._problems = None
    if must_fail and problems:
        result.expectedFailures.append((case, _traceback(problems[0][1])))
        result._announce(case, "x", "expected failure")
    elif must_fail:
        result.unexpectedSuccesses.append(case)
        result._announce(case, "u", "unexpected success")
    elif problems:
        for part, error in problems:
            result._record(part, error)
    else:
        result._announce(case, ".", "ok")
    return result


def _run_fixture(owner: object, owner_name: str, name: str, result: TestResult) -> bool:
    """Calls `setUpClass` or one of its kind, and says whether all went well."""
    try:
        if hasattr(owner, name) and not hasattr(owner, "_skipped_because"):
            getattr(owner, name)()
    except Exception as error:
        result._record(f"{name} ({owner_name})", error)
        return False
    return True


class TestSuite:
    def __init__(self, tests: object = ()) -> None:
        self._tests = list(tests)

    def __iter__(self) -> object:
        return iter(self._tests)

    def addTest(self, test: "TestCase | TestSuite") -> None:
        self._tests.append(test)

    def addTests(self, tests: object) -> None:
        self._tests.extend(tests)

    def countTestCases(self) -> int:
        return len(self._cases())

    def _cases(self) -> list[TestCase]:
        return [
            case
            for test in self
            for case in (test._cases() if isinstance(test, TestSuite) else [test])
        ]

    def run(self, result: TestResult) -> TestResult:
        groups = []
        for case in self._cases():
            if not groups or groups[-1][0] is not type(case):
                groups.append((type(case), []))
            groups[-1][1].append(case)
        for cls, cases in groups:
            if result.failfast and not result.wasSuccessful():
                break
            if _run_fixture(cls, _class_name(cls), "setUpClass", result):
                for case in cases:
                    if not result.failfast or result.wasSuccessful():
                        case.run(result)
                _run_fixture(cls, _class_name(cls), "tearDownClass", result)
        return result


class _ModuleSuite(TestSuite):
    def __init__(self, tests: object, module: object) -> None:
        super().__init__(tests)
        self._module = module

    def run(self, result: TestResult) -> TestResult:
        if _run_fixture(self._module, self._module.__name__, "setUpModule", result):
            super().run(result)
            _run_fixture(self._module, self._module.__name__, "tearDownModule", result)
        return result


class TestLoader:
    testMethodPrefix = "test"

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        names = [name for name in dir(testCaseClass) if name.startswith(self.testMethodPrefix)]
        return [name for name in names if callable(getattr(testCaseClass, name))]

    def loadTestsFromTestCase(self, testCaseClass: type) -> TestSuite:
        names = self.getTestCaseNames(testCaseClass)
        if not names and hasattr(testCaseClass, "runTest"):
            names = ["runTest"]
        return TestSuite(map(testCaseClass, names))

    def loadTestsFromModule(self, module: object) -> TestSuite:
        values = [getattr(module, name) for name in dir(module)]
        classes = [
            value for value in values if isinstance(value, type) and issubclass(value, TestCase)
        ]
        return _ModuleSuite(map(self.loadTestsFromTestCase, classes), module)

    def loadTestsFromName(self, name: str, module: object) -> TestSuite:
        class_name, _, method = name.partition(".")
        cls = getattr(module, class_name)
        return TestSuite([cls(method)]) if method else self.loadTestsFromTestCase(cls)


defaultTestLoader = TestLoader()


def _described(test: object) -> str:
    summary = None if isinstance(test, str) else test.shortDescription()
    return f"{test}\n{summary}" if summary else str(test)


class _Report(TestResult):
    _name = "unittest.runner.TextTestResult"

    def __init__(self, stream: object, verbosity: int) -> None:
        super().__init__()
        self._write, self._verbosity = stream.write, verbosity
        self._is_line_open = False

    def _start(self, test: TestCase) -> None:
        super()._start(test)
        if self._verbosity > 1:
            self._write(f"{_described(test)} ... ")
            self._is_line_open = True

    def _announce(self, test: object, letter: str, word: str) -> None:
        if self._verbosity == 1:
            self._write(letter)
        elif self._verbosity > 1:
            if isinstance(test, _Part):
                self._write("\n" * self._is_line_open + f"  {_described(test)} ... ")
            elif not self._is_line_open:
                self._write(f"{_described(test)} ... ")
            self._write(f"{word}\n")
            self._is_line_open = False

    def _conclude(self, seconds: float) -> None:
        lines = [""] if self._verbosity > 0 else []
        for word, problems in (("ERROR", self.errors), ("FAIL", self.failures)):
            for test, traceback in problems:
                lines += ["=" * 70, f"{word}: {_described(test)}", "-" * 70, traceback]
        if self.unexpectedSuccesses:
            lines += [
                "=" * 70,
                *(f"UNEXPECTED SUCCESS: {_described(test)}" for test in self.unexpectedSuccesses),
            ]
        lines += [
            "-" * 70,
            f"Ran {self.testsRun} test{'s' * (self.testsRun != 1)} in {seconds:.3f}s",
            "",
        ]
        tallies = {
            "failures": self.failures,
            "errors": self.errors,
            "skipped": self.skipped,
            "expected failures": self.expectedFailures,
            "unexpected successes": self.unexpectedSuccesses,
        }
        details = ", ".join(f"{name}={len(tests)}" for name, tests in tallies.items() if tests)
        verdict = {0: "OK", 1: "FAILED", 5: "NO TESTS RAN"}[_exit_status(self)]
        self._write("\n".join([*lines, f"{verdict} ({details})" if details else verdict, ""]))


def _exit_status(result: TestResult) -> int:
    if not result.wasSuccessful():
        return 1
    return 0 if result.testsRun or result.skipped else 5


class TextTestRunner:
    def __init__(
        self,
        stream: object = None,
        descriptions: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
    ) -> None:
        self.stream = _sys.stderr if stream is None else stream
        self.verbosity, self.failfast = verbosity, failfast

    def run(self, test: TestCase | TestSuite) -> TestResult:
        report, start = _Report(self.stream, self.verbosity), _time.perf_counter()
        report.failfast = self.failfast
        test.run(report)
        report._conclude(_time.perf_counter() - start)
        return report


class TestProgram:
    def __init__(
        self,
        module: object = "__main__",
        defaultTest: str | None = None,
        argv: list[str] | None = None,
        testRunner: object = TextTestRunner,
        exit: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
    ) -> None:
        if isinstance(module, str):
            module = __import__(module)
        names = []
        for argument in (_sys.argv if argv is None else argv)[1:]:
            if argument in ("-v", "--verbose", "-q", "--quiet"):
                verbosity = 2 if "v" in argument else 0
            elif argument in ("-f", "--failfast"):
                failfast = True
            elif argument.startswith("-"):
                _refuse(f"l'option {argument} de unittest")
            else:
                names.append(argument)
        if names := names or ([defaultTest] if defaultTest else []):
            tests = _ModuleSuite(
                [defaultTestLoader.loadTestsFromName(name, module) for name in names], module
            )
        else:
            tests = defaultTestLoader.loadTestsFromModule(module)
        if isinstance(testRunner, type):
            testRunner = testRunner(verbosity=verbosity, failfast=failfast)
        self.result = testRunner.run(tests)
        if exit:
            raise SystemExit(_exit_status(self.result))


main = TestProgram
