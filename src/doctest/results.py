"""The part of the doctest module that is simpler in Python."""


class TestResults:
    """Reads like the pair (failed, attempted)."""

    def __init__(self, failed: int, attempted: int, skipped: int = 0) -> None:
        self.failed = failed
        self.attempted = attempted
        self.skipped = skipped

    def __getitem__(self, index: int) -> int:
        return (self.failed, self.attempted)[index]

    def __iter__(self) -> "Iterator[int]":
        return iter((self.failed, self.attempted))

    def __len__(self) -> int:
        return 2

    def __eq__(self, other: object) -> bool:
        return (self.failed, self.attempted) == other

    def __repr__(self) -> str:
        skipped = f", skipped={self.skipped}" if self.skipped else ""
        return f"TestResults(failed={self.failed}, attempted={self.attempted}{skipped})"
