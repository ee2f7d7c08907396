# Time zones, and the host's local time. An instant is counted in microseconds from day 0.

_EPOCH = _ordinal_of(1970, 1, 1) * _DAY
_OFFSET_RANGE = (
    "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"
)


def _since_epoch(timestamp: float, rounded: object = round) -> int:
    """The instant that a Unix timestamp stands for."""
    if timestamp != timestamp:
        raise ValueError("Invalid value NaN (not a number)")
    if not isinstance(timestamp, float):
        timestamp = range(timestamp).stop
    if abs(timestamp) >= 2**63:
        raise OverflowError("timestamp out of range for platform time_t")
    fraction, whole = _modf(timestamp)
    instant = _EPOCH + int(whole) * _SECOND + rounded(fraction * _SECOND)
    if not -1 <= instant // _DAY <= _LAST_ORDINAL + 2:
        raise ValueError(f"year {_day_at(instant // _DAY)[0]} is out of range")
    return instant


def _to_local(instant: int) -> int:
    year, month, day, hour, minute, second, *_ = _time.localtime((instant - _EPOCH) // _SECOND)
    clock = hour * _HOUR + minute * _MINUTE + second * _SECOND + instant % _SECOND
    return _ordinal_of(year, month, day) * _DAY + clock


def _from_local(wall: int, fold: int) -> int:
    """When the clocks change, `fold` chooses between the offset before and the one after."""
    offsets = [_to_local(near) - near for near in (wall - _DAY, wall + _DAY)]
    first, second = wall - offsets[fold], wall - offsets[1 - fold]
    return second if _to_local(first) != wall == _to_local(second) else first


def _offset_text(offset: timedelta | None) -> str:
    if offset is None:
        return ""
    total = offset._total
    clock = _clock_text(abs(total), "auto" if total % _MINUTE else "minutes")
    return ("-" if total < 0 else "+") + clock


def _checked_offset(offset: object, method: str) -> timedelta | None:
    if offset is not None and not isinstance(offset, timedelta):
        raise TypeError(f"tzinfo.{method}() must return None or timedelta, not '{_kind(offset)}'")
    if offset and abs(offset._total) >= _DAY:
        raise ValueError(f"{_OFFSET_RANGE}.")
    return offset


def _checked_zone(zone: object) -> "tzinfo | None":
    if zone is not None and not isinstance(zone, tzinfo):
        kind = _kind(zone)
        raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type '{kind}'")
    return zone


class tzinfo:
    """La classe mère des fuseaux horaires."""

    __slots__ = ()

    def utcoffset(self, moment: "datetime | None", /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, moment: "datetime | None", /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def tzname(self, moment: "datetime | None", /) -> str | None:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def _check_own(self, moment: object) -> None:
        if not isinstance(moment, datetime):
            raise TypeError("fromutc: argument must be a datetime")
        if moment._tzinfo is not self:
            raise ValueError("fromutc: dt.tzinfo is not self")

    def fromutc(self, moment: "datetime", /) -> "datetime":
        self._check_own(moment)
        offset, summer = moment.utcoffset(), moment.dst()
        if offset is None or summer is None:
            method = "utcoffset" if offset is None else "dst"
            raise ValueError(f"fromutc: non-None {method}() result required")
        moment += offset - summer
        if (summer := moment.dst()) is None:
            raise ValueError("fromutc: tz.dst() gave inconsistent results; cannot convert")
        return moment + summer


class timezone(tzinfo):
    """Un fuseau dont l'écart avec le temps universel, timezone.utc, est fixe."""

    __slots__ = ("_offset", "_name")
    utc = None

    def __new__(cls, offset: timedelta, name: str = _MISSING) -> "timezone":
        _expect(offset, timedelta, "timezone() argument 1")
        if name is not _MISSING:
            _expect(name, str, "timezone() argument 2")
        elif not offset and cls.utc:
            return cls.utc
        if abs(offset._total) >= _DAY:
            raise ValueError(f"{_OFFSET_RANGE}, not {offset!r}.")
        self = object.__new__(cls)
        self._offset, self._name = offset, None if name is _MISSING else name
        return self

    def _answer(self, method: str, moment: object, answer: object) -> object:
        if moment is not None and not isinstance(moment, datetime):
            kind = _kind(moment)
            raise TypeError(
                f"{method}(dt) argument must be a datetime instance or None, not {kind}"
            )
        return answer

    def utcoffset(self, moment: "datetime | None", /) -> timedelta:
        return self._answer("utcoffset", moment, self._offset)

    def dst(self, moment: "datetime | None", /) -> None:
        return self._answer("dst", moment, None)

    def tzname(self, moment: "datetime | None", /) -> str:
        return self._answer("tzname", moment, str(self))

    def fromutc(self, moment: "datetime", /) -> "datetime":
        self._check_own(moment)
        return moment + self._offset

    def __eq__(self, other: object) -> bool:
        return self._offset == other._offset if isinstance(other, timezone) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._offset)

    def __deepcopy__(self, memo: dict | None = None) -> "timezone":
        return self

    __copy__ = __deepcopy__

    def __str__(self) -> str:
        return "UTC" + _offset_text(self._offset or None) if self._name is None else self._name

    def __repr__(self) -> str:
        if self is UTC:
            return "datetime.timezone.utc"
        name = "" if self._name is None else f", {self._name!r}"
        return f"datetime.timezone({self._offset!r}{name})"


UTC = timezone.utc = timezone(_duration(0))
timezone.min, timezone.max = (
    timezone(_duration(_MINUTE - _DAY)),
    timezone(_duration(_DAY - _MINUTE)),
)
