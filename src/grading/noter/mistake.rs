//! What went wrong in a test, told to the pupil: in a few words, with a hint and a line.

use std::fmt;

use crate::draw::fit;
use crate::grading::bench::{Halt, Spot};
use crate::grading::model::Difference;
use crate::grading::program::{Problem, Program, Purpose};
use crate::grading::sitting::Outcome;
use crate::grading::statement::Statement;
use crate::grading::step::{Expect, Fault};
use crate::grading::subject::{Channel, Claim, Item, Subject};
use crate::grading::wording::quoted;
use crate::shell::datum::Datum;

/// A long wrong result must leave room for the right one.
const VALUE_COLUMNS: usize = 40;

#[derive(Clone)]
pub struct Mistake {
    pub kind: Kind,
    /// Safe to print.
    pub text: String,
    pub hint: Option<String>,
    pub spot: Option<Spot>,
}

/// What mistakes are counted by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    PrintsItsResult,
    ReturnsNothing,
    WrongValue,
    WrongOutput,
    /// With the class of the exception.
    Raises(String),
    Endless,
    Syntax,
    /// With the name that the copy does not define.
    Missing(String),
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PrintsItsResult => f.write_str("print à la place de return"),
            Self::ReturnsNothing => f.write_str("fonction qui ne renvoie rien"),
            Self::WrongValue => f.write_str("résultat faux"),
            Self::WrongOutput => f.write_str("affichage faux"),
            Self::Raises(class) => write!(f, "erreur {}", quoted(class)),
            Self::Endless => f.write_str("boucle sans fin"),
            Self::Syntax => f.write_str("erreur de syntaxe"),
            Self::Missing(name) => write!(f, "{name} absent ou resté à compléter"),
        }
    }
}

/// Finds the mistakes of one copy.
pub struct Diagnosis<'a> {
    pub subject: &'a Subject,
    pub program: &'a Program,
    pub problems: &'a [Problem],
}

impl Diagnosis<'_> {
    pub fn of_test(&self, item: &Item, outcome: &Outcome) -> Mistake {
        let seen = &outcome.seen;
        let returned =
            |datum, repr, expected: &str| returned(datum, repr, seen.printed(), expected);
        let is_own_assertion = |halt: &Halt| {
            halt.exception()
                .is_some_and(|it| it.raised.class == "AssertionError" && it.spot.is_none())
        };
        let mistake = match (outcome.halt(), &item.claim, &seen.mismatch) {
            (Some(halt), ..) if outcome.cause.is_some() || !is_own_assertion(halt) => {
                self.of_halt(halt)
            }
            (Some(_), _, Some([got, expected])) => returned(&got.datum, &got.text, &expected.text),
            (None, Some(Claim::Gives(value)), _) => {
                returned(seen.datum(), seen.repr(), &value.to_string())
            }
            (None, Some(Claim::Shows(shown)), _) => match shown.channel {
                Channel::Returned => returned(seen.datum(), seen.repr(), &shown.text),
                Channel::Either if seen.value.is_some() && seen.printed().is_empty() => {
                    returned(seen.datum(), seen.repr(), &shown.text)
                }
                Channel::Printed if seen.value.is_some() && seen.printed().is_empty() => {
                    let text = format!(
                        "renvoie {} au lieu d'afficher {}",
                        short(seen.repr()),
                        quoted(&shown.text)
                    );
                    Mistake::new(
                        Kind::WrongOutput,
                        text,
                        Some("l'énoncé demande un affichage : il faut print."),
                    )
                }
                Channel::Printed | Channel::Either => printed(seen.printed(), &shown.text),
            },
            _ => Mistake::new(Kind::WrongValue, "l'assertion est fausse".to_owned(), None),
        };
        let text = match &outcome.cause {
            Some((index, _)) if !matches!(mistake.kind, Kind::Missing(_) | Kind::Syntax) => {
                format!(
                    "{}, dès {}",
                    mistake.text,
                    short(&self.subject.items[*index].statement.code)
                )
            }
            _ => mistake.text,
        };
        let spot =
            mistake.spot.or_else(|| item.targets().iter().find_map(|it| self.program.spot_of(it)));
        Mistake { text, spot, ..mistake }
    }

    pub fn of_difference(&self, name: &str, Difference { steps, fault }: &Difference) -> Mistake {
        let expected = match steps.last().map(|step| &step.expect) {
            Some(Expect::Value(value)) => value.to_string(),
            Some(Expect::Printed(text)) => text.clone(),
            _ => String::new(),
        };
        let mistake = match fault {
            Fault::Halted(halt) => self.of_halt(halt),
            Fault::Returned { datum, repr, printed } => returned(datum, repr, printed, &expected),
            Fault::Printed(text) => printed(text, &expected),
        };
        Mistake { spot: mistake.spot.or_else(|| self.program.spot_of(name)), ..mistake }
    }

    /// What first went wrong: a name may be missing because its statement failed to load.
    pub fn origin<'h>(&'h self, mut halt: &'h Halt) -> (&'h Halt, Option<&'h Spot>) {
        let mut spot = None;
        for problem in self.problems.iter().rev() {
            let is_flawed = || halt.undefined().is_some_and(|it| self.void(it).is_some());
            if problem.explains(halt) && !is_flawed() {
                (halt, spot) = (&problem.halt, Some(&problem.spot));
            }
        }
        (halt, spot)
    }

    /// The statement that would define `name`, if it could run.
    fn void(&self, name: &str) -> Option<&Statement> {
        self.program.statements(Purpose::None).map(|(_, it)| it).find(|it| it.binds.contains(name))
    }

    fn of_halt(&self, halt: &Halt) -> Mistake {
        let (halt, loading) = self.origin(halt);
        let exception = halt.exception();
        let hint = exception.and_then(|it| it.hint.as_deref());
        let spot = exception.and_then(|it| it.spot.as_ref()).or(loading).cloned();
        let undefined = halt.undefined().map(|name| (name, self.void(name)));
        match undefined {
            Some((name, Some(statement))) => {
                let flaw = self.program.flaws().find(|(.., it)| std::ptr::eq(*it, statement));
                let Some((spot, flaw, _)) = flaw.filter(|_| !self.subject.is_untouched(statement))
                else {
                    return Mistake::new(
                        Kind::Missing(name.into()),
                        format!("{name} est resté à compléter"),
                        None,
                    );
                };
                let text = format!("{name} a une erreur de syntaxe");
                Mistake {
                    spot: Some(spot),
                    ..Mistake::new(Kind::Syntax, text, flaw.hint.as_deref())
                }
            }
            Some((name, None)) if spot.is_none() && self.subject.wanted.contains(name) => {
                let near = self.program.scripts.iter().flat_map(|script| script.defined());
                let near = crate::syntax::closest(
                    name,
                    near.filter(|it| !self.subject.wanted.contains(*it)),
                );
                let hint = near.map(|near| {
                    format!("la copie définit {near} ; le sujet demande le nom {name}.")
                });
                Mistake::new(
                    Kind::Missing(name.into()),
                    format!("la copie ne définit pas {name}"),
                    hint.as_deref(),
                )
            }
            _ => {
                let class = exception.map_or("SystemExit", |it| &it.raised.class);
                let kind =
                    if halt.is_endless() { Kind::Endless } else { Kind::Raises(class.to_owned()) };
                let stop =
                    "vérifiez que la condition d'arrêt de chaque boucle finit par être atteinte.";
                let hint = hint.or(halt.is_endless().then_some(stop));
                Mistake { spot, ..Mistake::new(kind, halt.to_string(), hint) }
            }
        }
    }
}

impl Mistake {
    fn new(kind: Kind, text: String, hint: Option<&str>) -> Self {
        Self { kind, text, hint: hint.map(str::to_owned), spot: None }
    }
}

fn short(text: &str) -> String {
    fit(&quoted(text), VALUE_COLUMNS)
}

fn returned(datum: &Datum, repr: &str, printed: &str, expected: &str) -> Mistake {
    let is_printed = printed.lines().next_back() == Some(expected.trim_matches(['\'', '"']));
    let expected = quoted(expected);
    match datum {
        Datum::None if is_printed => Mistake::new(
            Kind::PrintsItsResult,
            format!("affiche {} au lieu de le renvoyer", short(&expected)),
            Some(
                "print montre une valeur à l'écran ; seul return la rend à qui appelle la fonction.",
            ),
        ),
        Datum::None => Mistake::new(
            Kind::ReturnsNothing,
            format!("None au lieu de {expected}"),
            Some("une fonction qui se termine sans rencontrer de return renvoie None."),
        ),
        Datum::Object { class, .. } if repr.starts_with('<') => Mistake::new(
            Kind::WrongValue,
            format!("un objet {} au lieu de {expected}", short(class)),
            None,
        ),
        _ => Mistake::new(Kind::WrongValue, format!("{} au lieu de {expected}", short(repr)), None),
    }
}

fn printed(text: &str, expected: &str) -> Mistake {
    let shown = if text.is_empty() {
        "n'affiche rien".to_owned()
    } else {
        format!("affiche {}", short(text))
    };
    Mistake::new(Kind::WrongOutput, format!("{shown} au lieu de {}", quoted(expected)), None)
}
