"""Les bases de données SQLite.

connect(fichier) ouvre une base. Sa méthode execute(requête, valeurs) renvoie
un curseur, dont on lit les lignes par fetchall() ou par une boucle for, et
commit() enregistre les modifications.
La commande voir montre les lignes d'un curseur, ou les tables d'une base.
"""

from _pupitre import _name_in_full

_name_in_full(Connection, Cursor, Row)

apilevel = "2.0"
paramstyle = "qmark"
threadsafety = 3
version = "2.6.0"
version_info = (2, 6, 0)
sqlite_version = _version()
sqlite_version_info = tuple(int(part) for part in sqlite_version.split("."))
PARSE_DECLTYPES = 1
PARSE_COLNAMES = 2
Binary = bytes


class Warning(Exception): pass
class Error(Exception): pass
class InterfaceError(Error): pass
class DatabaseError(Error): pass
class DataError(DatabaseError): pass
class IntegrityError(DatabaseError): pass
class InternalError(DatabaseError): pass
class NotSupportedError(DatabaseError): pass
class OperationalError(DatabaseError): pass
class ProgrammingError(DatabaseError): pass


class PrepareProtocol:
    pass


adapters = {}


def register_adapter(type, adapter, /):
    """Donne la fonction qui change les objets d'une classe en valeurs SQL."""
    adapters[type, PrepareProtocol] = adapter


def _adapted(value):
    kind = type(value)
    if (kind, PrepareProtocol) in adapters:
        return adapters[kind, PrepareProtocol](value)
    # By name, so that datetime need not be imported.
    if kind.__module__ == "datetime" and kind.__name__ in ("date", "datetime"):
        return str(value)
    conformed = value.__conform__(PrepareProtocol) if hasattr(kind, "__conform__") else None
    return value if conformed is None else conformed


def _dump(connection):
    def query(sql):
        cursor = connection.cursor()
        cursor.row_factory = None
        return cursor.execute(sql)

    def quoted(text, mark='"'):
        return mark + text.replace(mark, 2 * mark) + mark

    def insertions(table):
        columns = [column[1] for column in query(f"PRAGMA table_info({quoted(table)})")]
        literals = ", ".join(f"quote({quoted(column)})" for column in columns)
        for row in query(f"SELECT {literals} FROM {quoted(table)}"):
            yield f"INSERT INTO {quoted(table)} VALUES({','.join(row)});"

    schema = query("SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    tables = {name: sql for kind, name, sql in schema if kind == "table"}
    if query("PRAGMA foreign_key_check").fetchone():
        yield "PRAGMA foreign_keys=OFF;"
    yield "BEGIN TRANSACTION;"
    for name in sorted(tables):
        if not name.startswith("sqlite_"):
            yield tables[name] + ";"
            yield from insertions(name)
    yield from (sql + ";" for kind, _, sql in schema if kind != "table")
    if "sqlite_sequence" in tables:
        yield 'DELETE FROM "sqlite_sequence";'
        yield from insertions("sqlite_sequence")
    yield "COMMIT;"
