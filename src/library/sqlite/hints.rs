//! French hints for the usual slips in SQL. SQLite only tells its errors apart by their words.

use rusqlite::{Connection, ErrorCode, ffi};

use super::engine::{columns, tables};
use super::error::Flaw;
use crate::runtime::{Heap, Value};

pub const LONE_VALUE: &str = "les valeurs se donnent dans un tuple, même s'il n'y en a qu'une : \
                              « (x,) », avec sa virgule, et non « (x) ».";

pub fn wrong_count(heap: &Heap, parameters: Value, expected: usize) -> &'static str {
    match expected {
        0 => "la requête n'a aucun « ? » à remplir. Un « ? » s'écrit sans apostrophes autour.",
        1 if heap.as_str(parameters).is_some() => LONE_VALUE,
        _ if heap.as_str(parameters).is_some() => {
            "une chaîne est donnée là où il faut un tuple, avec une valeur par « ? »."
        }
        _ => "il faut une valeur par « ? » de la requête, ni plus ni moins.",
    }
}

pub fn unsupported_value(heap: &Heap, value: Value) -> &'static str {
    if heap.items(value).is_some() {
        "un « ? » reçoit une seule valeur. Une ligne donnée par fetchone() est un tuple : \
         prenez ligne[0]. Pour insérer une liste de lignes, employez executemany."
    } else {
        "SQL ne connaît que les entiers, les flottants, les chaînes, les octets et None."
    }
}

/// The statement that failed, and where.
pub struct Case<'a> {
    pub sql: &'a Connection,
    pub query: &'a str,
    /// The name of the database's file.
    pub file: Option<&'a str>,
}

impl Case<'_> {
    pub fn explain(&self, error: rusqlite::Error) -> Flaw {
        let flaw = Flaw::from(error);
        let hint = match flaw.code.code {
            ErrorCode::Unknown => self.of_wording(&flaw.message),
            ErrorCode::NotADatabase => self.file.map(|file| {
                format!(
                    "{file} n'est pas une base SQLite. Si c'est un texte de requêtes, \
                     lisez-le et donnez-le à executescript."
                )
            }),
            ErrorCode::ReadOnly => self.file.map(|file| format!("{file} est en lecture seule.")),
            _ => of_constraint(flaw.code.extended_code.get()).map(String::from),
        };
        Flaw { hint, ..flaw }
    }

    fn of_wording(&self, message: &str) -> Option<String> {
        if message.starts_with("no such table: ") {
            return Some(self.known_tables());
        }
        if let Some(name) = message.strip_prefix("no such column: ") {
            let known = self.known_columns(|table| self.mentions(table)).unwrap_or_default();
            let quoting = (!name.contains(['.', '"'])).then(|| {
                format!("Si {name} est un texte, il s'écrit entre apostrophes : '{name}'.")
            });
            let hint = format!("{known} {}", quoting.unwrap_or_default());
            return Some(hint.trim().to_owned()).filter(|hint| !hint.is_empty());
        }
        if let Some(name) = message.strip_prefix("ambiguous column name: ") {
            return Some(format!(
                "plusieurs tables de la requête ont cette colonne : écrivez « table.{name} »."
            ));
        }
        if let Some((name, rest)) = message.strip_prefix("table ").and_then(|it| it.split_once(' '))
        {
            return match rest {
                "already exists" => Some(
                    "la table est déjà dans la base. Pour pouvoir relancer le programme, \
                     écrivez « CREATE TABLE IF NOT EXISTS »."
                        .into(),
                ),
                _ => self.known_columns(|table| table.eq_ignore_ascii_case(name)),
            };
        }
        self.of_syntax(message).map(String::from)
    }

    fn of_syntax(&self, message: &str) -> Option<&'static str> {
        let is_syntax = message.ends_with("syntax error") || message.starts_with("unrecognized");
        Some(match message {
            "incomplete input" => "la requête s'arrête trop tôt : manque-t-il une parenthèse ?",
            "near \"%\": syntax error" if self.query.contains("%s") => {
                "avec sqlite3, la place d'une valeur se note « ? », et non « %s »."
            }
            _ if is_syntax && self.query.matches('\'').count() % 2 == 1 => {
                "la requête a une apostrophe sans sa paire. Dans un texte, elle se double \
                 ('l''eau') ; le plus sûr est de donner le texte par un « ? »."
            }
            _ => return None,
        })
    }

    fn known_tables(&self) -> String {
        match (&*tables(self.sql), self.file) {
            ([], None) => "cette base n'a encore aucune table.".into(),
            ([], Some(file)) => format!(
                "{file} n'a aucune table. Quand il ne trouve pas un fichier, connect en crée un \
                 vide : vérifiez son nom et son dossier."
            ),
            (tables, _) => format!("les tables de cette base : {}.", tables.join(", ")),
        }
    }

    fn known_columns(&self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let wanted = tables(self.sql).into_iter().filter(|table| is_wanted(table));
        let described =
            |table: String| format!("{table} : {}", columns(self.sql, &table).join(", "));
        let tables: Vec<_> = wanted.map(described).collect();
        (!tables.is_empty()).then(|| format!("les colonnes de {}.", tables.join(" ; de ")))
    }

    fn mentions(&self, table: &str) -> bool {
        let mut words = self.query.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| word.eq_ignore_ascii_case(table))
    }
}

fn of_constraint(code: i32) -> Option<&'static str> {
    Some(match code {
        ffi::SQLITE_CONSTRAINT_PRIMARYKEY => {
            "une autre ligne a déjà cette clé primaire, qui doit être unique."
        }
        ffi::SQLITE_CONSTRAINT_UNIQUE => "une autre ligne a déjà cette valeur, déclarée UNIQUE.",
        ffi::SQLITE_CONSTRAINT_FOREIGNKEY => {
            "une clé étrangère désignerait une ligne qui n'existe pas, ou qui n'existerait plus."
        }
        ffi::SQLITE_CONSTRAINT_NOTNULL => {
            "cette colonne, déclarée NOT NULL, doit avoir une valeur."
        }
        _ => return None,
    })
}
