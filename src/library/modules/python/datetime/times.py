# `time`, and what it shares with `datetime`: `_clock` counts the microseconds since midnight.

_TIMESPECS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}


def _split(clock: int) -> tuple[int, int, int, int]:
    return clock // _HOUR, clock // _MINUTE % 60, clock // _SECOND % 60, clock % _SECOND


def _clock_text(clock: int, timespec: str = "auto") -> str:
    if timespec == "auto":
        timespec = "microseconds" if clock % _SECOND else "seconds"
    if timespec not in _TIMESPECS:
        _expect(timespec, str, "isoformat() argument")
        raise ValueError("Unknown timespec value")
    return "{:02}:{:02}:{:02}.{:06}".format(*_split(clock))[: _TIMESPECS[timespec]]


def _set_clock(self: object, parts: tuple, zone: tzinfo | None, fold: int) -> object:
    clock = 0
    limits = ("hour", 24), ("minute", 60), ("second", 60), ("microsecond", _SECOND)
    for part, (name, limit) in zip(map(_integer, parts), limits):
        if not 0 <= part < limit:
            raise ValueError(f"{name} must be in 0..{limit - 1}")
        clock = clock * limit + part
    if _integer(fold) not in (0, 1):
        raise ValueError("fold must be either 0 or 1")
    self._clock, self._tzinfo, self._fold = clock, _checked_zone(zone), int(fold)
    return self


def _clock_arguments(clock: int) -> str:
    parts = _split(clock)
    return ", ".join(map(str, parts[: 4 if parts[3] else 3 if parts[2] else 2]))


def _with_clock(cls: type) -> type:
    """Gives a class the attributes of a time of day, and the questions that go to its zone."""

    def ask(self: object, method: str) -> object:
        if self._tzinfo is not None:
            return getattr(self._tzinfo, method)(self if isinstance(self, date) else None)

    def tzname(self: object) -> str | None:
        name = ask(self, "tzname")
        if name is not None and not isinstance(name, str):
            raise TypeError(f"tzinfo.tzname() must return None or a string, not '{_kind(name)}'")
        return name

    def hashed(self: object) -> int:
        offset = (self.replace(fold=0) if self._fold else self).utcoffset()
        return hash((self._wall() - (offset._total if offset else 0),))

    cls.utcoffset = lambda self: _checked_offset(ask(self, "utcoffset"), "utcoffset")
    cls.dst = lambda self: _checked_offset(ask(self, "dst"), "dst")
    cls.tzname, cls.__hash__ = tzname, hashed
    _add_fields(
        cls,
        hour=lambda self: self._clock // _HOUR,
        minute=lambda self: self._clock // _MINUTE % 60,
        second=lambda self: self._clock // _SECOND % 60,
        microsecond=lambda self: self._clock % _SECOND,
        tzinfo=lambda self: self._tzinfo,
        fold=lambda self: self._fold,
    )
    return _ordered(cls)


def _elapsed(late: object, early: object, refusal: str | None) -> int:
    """Between two of a kind. With no `refusal`, a naive and an aware one simply differ."""
    gap = late._wall() - early._wall()
    if late._tzinfo is early._tzinfo:
        return gap
    first, second = late.utcoffset(), early.utcoffset()
    if (first is None) == (second is None):
        return gap if first is None else gap - first._total + second._total
    if refusal:
        raise TypeError(refusal)
    return 1


@_with_clock
class time:
    """Une heure de la journée. Ses attributs sont hour, minute, second et microsecond."""

    __slots__ = ("_clock", "_tzinfo", "_fold")
    _PARTS = ("hour", "minute", "second", "microsecond", "tzinfo", "fold")

    def __new__(
        cls,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: tzinfo | None = None,
        *,
        fold: int = 0,
    ) -> "time":
        return _set_clock(object.__new__(cls), (hour, minute, second, microsecond), tzinfo, fold)

    @classmethod
    def fromisoformat(cls, text: str, /) -> "time":
        return cls(*_read_iso(text, lambda text: _iso_time(text.removeprefix("T"))))

    replace = __replace__ = date.replace

    def isoformat(self, timespec: str = "auto") -> str:
        """L'heure écrite HH:MM:SS."""
        return _clock_text(self._clock, timespec) + _offset_text(self.utcoffset())

    def strftime(self, format: str) -> str:
        """L'heure écrite selon un format, tel que "%H h %M"."""
        return _strftime(format, (1900, 1, 1, *_split(self._clock)[:3], 0, 1, -1), self)

    __format__, __str__ = _formatted, date.__str__

    def __repr__(self) -> str:
        zone = "" if self._tzinfo is None else f", tzinfo={self._tzinfo!r}"
        return f"{_kind(self)}({_clock_arguments(self._clock)}{zone}{', fold=1' * self._fold})"

    def _wall(self) -> int:
        return self._clock

    def _gap(self, other: object, is_equality: bool) -> int | None:
        if isinstance(other, time):
            refusal = "can't compare offset-naive and offset-aware times"
            return _elapsed(self, other, None if is_equality else refusal)


time.min, time.max, time.resolution = time(), time(23, 59, 59, 999_999), timedelta.resolution
