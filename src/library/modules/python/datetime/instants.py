# `datetime`.


@_with_clock
class datetime(date):
    """Un jour et une heure. datetime.now() donne l'instant présent."""

    __slots__ = time.__slots__
    _PARTS = date._PARTS + time._PARTS

    def __new__(
        cls,
        year: int = _MISSING,
        month: int = _MISSING,
        day: int = _MISSING,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: tzinfo | None = None,
        *,
        fold: int = 0,
    ) -> "datetime":
        self = _new_day(cls, year, month, day)
        return _set_clock(self, (hour, minute, second, microsecond), tzinfo, fold)

    @classmethod
    def _showing(cls, wall: int, zone: tzinfo | None = None) -> "datetime":
        return cls(*_day_at(wall // _DAY), *_split(wall % _DAY), zone)

    @classmethod
    def _at(cls, instant: int, zone: tzinfo | None) -> "datetime":
        if _checked_zone(zone) is not None:
            return zone.fromutc(cls._showing(instant, zone))
        self = cls._showing(wall := _to_local(instant))
        self._fold = int(_from_local(wall, 0) != instant)
        return self

    @classmethod
    def now(cls, tz: tzinfo | None = None) -> "datetime":
        return cls._at(_EPOCH + _time.time_ns() // 1000, tz)

    @classmethod
    def utcnow(cls) -> "datetime":
        return cls.now(UTC).replace(tzinfo=None)

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: tzinfo | None = None) -> "datetime":
        return cls._at(_since_epoch(timestamp), tz)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float, /) -> "datetime":
        return cls._showing(_since_epoch(timestamp))

    @classmethod
    def combine(cls, date: date, time: time, tzinfo: tzinfo | None = _MISSING) -> "datetime":
        _expect(date, _date, "combine() argument 1")
        _expect(time, _time_of_day, "combine() argument 2")
        zone = time._tzinfo if tzinfo is _MISSING else tzinfo
        self = cls._showing(date._ordinal * _DAY + time._clock, zone)
        self._fold = time._fold
        return self

    @classmethod
    def fromisoformat(cls, text: str, /) -> "datetime":
        return cls(*_read_iso(text, _iso_day_and_time))

    @classmethod
    def strptime(cls, text: str, format: str, /) -> "datetime":
        _expect(text, str, "strptime() argument 1")
        _expect(format, str, "strptime() argument 2")
        return cls(*_strptime(text, format))

    def _check_receiver(self, method: str) -> None:
        """`datetime.date(2026, 6, 1)` is a common slip after `from datetime import datetime`."""
        if not isinstance(self, datetime):
            raise TypeError(
                f"descriptor '{method}' for 'datetime.datetime' objects "
                f"doesn't apply to a '{_kind(self)}' object"
            )

    def date(self, *_: object) -> date:
        """Le jour, sans l'heure."""
        datetime._check_receiver(self, "date")
        return date(self._year, self._month, self._day, *_)

    def time(self, *_: object) -> time:
        """L'heure, sans le jour."""
        datetime._check_receiver(self, "time")
        return time(*_split(self._clock), None, *_, fold=self._fold)

    def timetz(self) -> "time":
        return time(*_split(self._clock), self._tzinfo, fold=self._fold)

    def _wall(self) -> int:
        return self._ordinal * _DAY + self._clock

    def _instant(self) -> int:
        offset = self.utcoffset()
        wall = self._wall()
        return _from_local(wall, self._fold) if offset is None else wall - offset._total

    def timestamp(self) -> float:
        """Le nombre de secondes écoulées depuis le 1er janvier 1970."""
        return (self._instant() - _EPOCH) / _SECOND

    def astimezone(self, tz: tzinfo | None = None) -> "datetime":
        """Le même instant dans un autre fuseau."""
        if _checked_zone(tz) is self._tzinfo is not None:
            return self
        instant = self._instant()
        _day_in_range(instant // _DAY)
        if tz is None:
            offset = _duration(_to_local(instant) - instant)
            tz = timezone(offset, str(timezone(offset)))
        return self._at(instant, tz)

    def timetuple(self) -> _time.struct_time:
        summer = self.dst()
        return self._struct_time(self._clock, -1 if summer is None else int(bool(summer)))

    def utctimetuple(self) -> _time.struct_time:
        universal = self - (self.utcoffset() or _duration(0))
        return universal._struct_time(universal._clock, 0)

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        """Le jour et l'heure, écrits AAAA-MM-JJTHH:MM:SS."""
        if not isinstance(sep, str) or len(sep) != 1:
            raise TypeError(f"isoformat() argument 1 must be a unicode character, not {_kind(sep)}")
        return date.isoformat(self) + sep + time.isoformat(self, timespec)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        zone = "" if self._tzinfo is None else f", tzinfo={self._tzinfo!r}"
        clock = _clock_arguments(self._clock)
        return f"{date.__repr__(self)[:-1]}, {clock}{', fold=1' * self._fold}{zone})"

    def _gap(self, other: object, is_equality: bool) -> int | None:
        if isinstance(other, datetime):
            refusal = "can't compare offset-naive and offset-aware datetimes"
            return _elapsed(self, other, None if is_equality else refusal)

    def _moved(self, duration: timedelta, direction: int) -> "datetime":
        ordinal, clock = divmod(self._wall() + direction * duration._total, _DAY)
        return type(self)(*_day_in_range(ordinal), *_split(clock), self._tzinfo)

    def __sub__(self, other: "datetime | timedelta") -> "datetime | timedelta":
        if isinstance(other, datetime):
            refusal = "can't subtract offset-naive and offset-aware datetimes"
            return _duration(_elapsed(self, other, refusal))
        return self._moved(other, -1) if isinstance(other, timedelta) else NotImplemented


# The parameters of `combine` hide these classes.
_date, _time_of_day = date, time
datetime.min, datetime.max = (
    datetime.combine(date.min, time.min),
    datetime.combine(date.max, time.max),
)
datetime.resolution = timedelta.resolution
_name_in_full(timedelta, date, tzinfo, timezone, time, datetime)
