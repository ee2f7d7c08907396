"""Lire un agenda au format iCalendar : Calendar(texte).events est
l'ensemble de ses événements."""

# The part of the third-party `ics` that a subject of the bac calls, to check a pupil's calendar.

from datetime import UTC, datetime

from _pupitre import _refuse

__all__ = ["Calendar", "Event"]

_DATE_FORMATS = {8: "%Y%m%d", 13: "%Y%m%dT%H%M", 15: "%Y%m%dT%H%M%S"}


class _Component:
    """What stands between a BEGIN and its END."""

    def __init__(self, kind: str) -> None:
        self.kind, self.fields, self.parts = kind, [], []

    def field(self, name: str) -> str | None:
        values = [value for own, value in self.fields if own == name]
        if len(values) > 1:
            raise ValueError(f"A {self.kind} must have at most one {name}")
        return values[0] if values else None


def _components(text: str) -> list[_Component]:
    nest = [_Component("")]
    unfolded = "\n".join(text.splitlines()).replace("\n ", "").replace("\n\t", "")
    for line in filter(str.strip, unfolded.split("\n")):
        head, colon, value = line.partition(":")
        name = head.partition(";")[0].strip().upper()
        if not colon:
            raise ValueError(f"il manque « : » dans la ligne {line!r}")
        if ";TZID=" in head:
            _refuse("les fuseaux horaires (TZID) dans ics")
        if name == "BEGIN":
            nest.append(_Component(value))
            nest[-2].parts.append(nest[-1])
        elif name != "END":
            nest[-1].fields.append((name, value))
        elif len(nest) == 1 or nest.pop().kind != value:
            raise ValueError(f"la ligne {line!r} ne répond pas au dernier BEGIN")
    return nest[0].parts


def _moment(text: str | None) -> datetime | None:
    if text is None:
        return None
    compact = text.replace("-", "").replace("/", "").replace(":", "").removesuffix("Z")
    try:
        return datetime.strptime(compact, _DATE_FORMATS[len(compact)]).replace(tzinfo=UTC)
    except (KeyError, ValueError):
        raise ValueError(f"{text!r} n'est pas une date valide au format AAAAMMJJ") from None


class Event:
    """Un événement, avec name, begin, end et all_day."""

    def __init__(self, *args: object, **fields: object) -> None:
        _refuse("la création d'événements avec ics, dont il ne lit que les agendas")

    @classmethod
    def _read(cls, source: _Component) -> "Event":
        self, name, start = object.__new__(cls), source.field("SUMMARY"), source.field("DTSTART")
        self.name = name and name.replace("\\,", ",").replace("\\;", ";").replace("\\n", "\n")
        self.begin, self.end = _moment(start), _moment(source.field("DTEND"))
        self.all_day = start is not None and "T" not in start
        if self.begin and self.end and self.end < self.begin:
            raise ValueError("Begin must be before end")
        return self

    def __repr__(self) -> str:
        title = f" '{self.name}'" if self.name else ""
        if not self.begin:
            return f"<Event{title}>"
        begin, end = self.begin, self.end or self.begin
        if not self.all_day:
            return f"<Event{title} begin:{begin.isoformat()} end:{end.isoformat()}>"
        days = begin.date() if end == begin else f"begin:{begin.date()} end:{end.date()}"
        return f"<all-day Event{title} {days}>"


class Calendar:
    """Un agenda, lu dans un texte. Ses événements sont dans events."""

    def __init__(self, imports: str | None = None) -> None:
        self.events = set()
        if imports is None:
            return
        if not isinstance(imports, str):
            raise TypeError("Expecting a string")
        components = _components(imports)
        if [component.kind for component in components] != ["VCALENDAR"]:
            raise ValueError("container isn't an VCALENDAR")
        if components[0].field("PRODID") is None:
            raise ValueError("A VCALENDAR must have at least one PRODID")
        self.events = {Event._read(part) for part in components[0].parts if part.kind == "VEVENT"}

    def __repr__(self) -> str:
        return f"<Calendar with {len(self.events)} event{'s' * (len(self.events) > 1)} and 0 todo>"

    def serialize(self) -> str:
        _refuse("l'écriture d'un agenda avec ics")

    __str__ = serialize_iter = serialize
