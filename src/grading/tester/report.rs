//! What `tester` concludes, as French text. A failure reads as a transcript that `verifier` takes.

use std::fmt;

use super::spelling::Alias;
use crate::grading::bench::{Exception, Halt};
use crate::grading::program::{Problem, Program};
use crate::grading::stand_ins::StandIns;
use crate::grading::step::{Expect, Fault, Step};
use crate::grading::wording::{enumeration, quoted};
use crate::shell::Status;
use crate::source::count;

pub struct Report {
    /// The pupil's class or function.
    pub(super) name: String,
    pub(super) outcome: Outcome,
    /// What went wrong while the copy was loaded, with its place.
    pub(super) problem: Option<String>,
    /// A withheld name that the copy went without.
    pub(super) missed: Option<&'static str>,
    /// The methods that no trial calls.
    pub(super) untried: Vec<String>,
    /// Nothing said what arguments the function takes.
    pub(super) is_guessed: bool,
}

pub enum Outcome {
    Undefined,
    Right {
        trials: usize,
        remarks: Vec<String>,
    },
    Wrong {
        proof: Vec<Step>,
        fault: Fault,
    },
    /// It passes its trials, but Python would run none of a file that does not parse.
    Unparsable {
        trials: usize,
    },
    /// It needs a withheld name. `verifier` withholds none, so no transcript would show the fault.
    Incomplete {
        fault: Fault,
    },
}

impl Report {
    pub(super) fn of(name: &str, outcome: Outcome) -> Self {
        let (problem, missed, untried, is_guessed) = Default::default();
        Self { name: name.to_owned(), outcome, problem, missed, untried, is_guessed }
    }

    /// Weighs `outcome` against what went wrong while `program` was loaded.
    pub(super) fn new(
        name: &str,
        outcome: Outcome,
        program: &Program,
        problems: &[Problem],
        stand_ins: &StandIns,
    ) -> Self {
        let flaw = program.flaws().next().map(|(spot, flaw, _)| (spot, flaw.to_string()));
        let lacked = outcome.halt().and_then(|halt| stand_ins.missed_by(halt));
        let outcome = match outcome {
            Outcome::Right { trials, .. } if flaw.is_some() => Outcome::Unparsable { trials },
            Outcome::Wrong { fault, .. } if lacked.is_some() => Outcome::Incomplete { fault },
            outcome => outcome,
        };
        let first = problems.first();
        let missed = lacked.or_else(|| stand_ins.missed_by(&first?.halt));
        let problem = flaw.or(first.map(|it| (it.spot.clone(), it.halt.to_string())));
        Self {
            problem: problem.map(|(spot, error)| format!("{} : {error}", program.place(&spot))),
            missed: missed.filter(|&it| !matches!(outcome, Outcome::Right { .. }) && it != name),
            ..Self::of(name, outcome)
        }
    }

    pub fn status(&self) -> Status {
        if let Outcome::Right { .. } = self.outcome { Status::Fine } else { Status::Wrong }
    }
}

impl Outcome {
    pub fn wrong(mut steps: Vec<Step>, fault: Fault, aliases: &[Alias]) -> Self {
        if matches!(&fault, Fault::Returned { printed, .. } if !printed.is_empty()) {
            let last = steps.pop().map(Step::strict);
            steps.extend(last);
        }
        let is_used = |alias: &&Alias| {
            steps.iter().any(|step| step.code.contains(&format!(".{}(", alias.usual)))
        };
        let aliases =
            aliases.iter().filter(is_used).map(|alias| Step::statement(alias.statement.clone()));
        Self::Wrong { proof: aliases.chain(steps.iter().cloned()).collect(), fault }
    }

    fn halt(&self) -> Option<&Halt> {
        if let Self::Wrong { fault, .. } = self { fault.halt() } else { None }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = &self.name;
        match &self.outcome {
            Outcome::Undefined if self.problem.is_some() => {
                writeln!(f, "Impossible de charger {name}.")?
            }
            Outcome::Undefined => writeln!(f, "La copie ne définit pas {name}.")?,
            Outcome::Right { trials, remarks } => {
                writeln!(f, "{name} : aucune erreur en {}.", count(*trials, "essai", "essais"))?;
                remarks.iter().try_for_each(|remark| writeln!(f, "Remarque : {remark}"))?;
                if !self.untried.is_empty() {
                    writeln!(f, "Non essayé : {}.", quoted(&enumeration(&self.untried)))?;
                }
            }
            Outcome::Unparsable { trials } => writeln!(
                f,
                "{name} : la copie a une erreur de syntaxe, Python refuserait de la lancer.\n\
                 Le reste de la copie réussit {}.",
                count(*trials, "essai", "essais")
            )?,
            Outcome::Incomplete { fault } => {
                writeln!(f, "{name} : il manque un nom à la copie.\nPendant un essai, {fault}")?
            }
            Outcome::Wrong { proof, fault } => {
                writeln!(f, "{name} : il y a une erreur. Voici ce qui devrait se passer.\n")?;
                proof.iter().try_for_each(|step| f.write_str(&step.example()))?;
                writeln!(f, "\nÀ la dernière instruction, {fault}")?;
                match proof.last().map(|step| &step.expect) {
                    Some(Expect::Refusal) => writeln!(f, "Toute exception aurait convenu.")?,
                    Some(Expect::SomeOf(all)) if all.len() > 1 => {
                        writeln!(f, "Un seul de ces mots aurait suffi.")?;
                    }
                    _ => {}
                }
            }
        }
        if self.is_guessed {
            writeln!(
                f,
                "Les arguments ont été devinés : donnez des exemples avec --sujet, ou annotez le modèle."
            )?;
        }
        if let Some(problem) = &self.problem {
            writeln!(f, "Au chargement, {problem}")?;
        }
        if let Some(missed) = self.missed {
            writeln!(
                f,
                "La copie doit définir ou importer {missed}, sauf avec --fournir {missed}."
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Returned { printed, .. } if self.prints_instead_of_returning() => write!(
                f,
                "le code testé affiche {} mais renvoie None : print n'est pas return.",
                quoted(printed)
            ),
            Self::Returned { repr, .. } => write!(f, "le code testé renvoie {}.", quoted(repr)),
            Self::Printed(text) if text.is_empty() => f.write_str("le code testé n'affiche rien."),
            Self::Printed(text) => write!(f, "le code testé affiche {}.", quoted(text)),
            Self::Halted(halt @ Halt::Raised(exception)) => {
                let Exception { spot, hint, .. } = &**exception;
                let place = spot.as_ref().map(|spot| format!(", à sa ligne {},", spot.line));
                write!(
                    f,
                    "le code testé lève{} cette erreur :\n{halt}",
                    place.unwrap_or_default()
                )?;
                hint.iter().try_for_each(|hint| write!(f, "\nAide : {}", quoted(hint)))
            }
            Self::Halted(Halt::Exited) => f.write_str("le code testé quitte le programme."),
            Self::Halted(halt) => write!(f, "le code testé {halt}"),
        }
    }
}
