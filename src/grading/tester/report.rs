//! What `tester` concludes, as French text. A failure reads as a transcript that `verifier` takes.

use std::fmt;

use super::candidate::Fault;
use super::search::Counterexample;
use super::spelling::Alias;
use super::step::Step;
use crate::grading::wording::{self, quoted};
use crate::source::count;
use crate::transcript::Problem;

pub struct Report {
    /// The pupil's class or function.
    pub name: String,
    pub outcome: Outcome,
    /// What went wrong while the copy was loaded.
    pub problem: Option<Problem>,
    /// A withheld name that the copy went without.
    pub missed: Option<&'static str>,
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

impl Outcome {
    pub fn wrong(
        Counterexample { mut steps, fault }: Counterexample<Fault>,
        aliases: &[Alias],
    ) -> Self {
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

    /// The last line of the traceback, if the pupil's code raised.
    pub fn error(&self) -> Option<&str> {
        match self {
            Self::Wrong { fault: Fault::Raised { error, .. }, .. } => Some(error),
            _ => None,
        }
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
            }
        }
        if let Some(problem) = &self.problem {
            writeln!(f, "Au chargement, {}", wording::problem(problem))?;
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
            Self::Returned { repr, printed } if printed.is_empty() || repr != "None" => {
                write!(f, "le code testé renvoie {}.", quoted(repr))
            }
            Self::Returned { printed, .. } => {
                write!(
                    f,
                    "le code testé affiche {} mais renvoie None : print n'est pas return.",
                    quoted(printed)
                )
            }
            Self::Raised { error, line, hint } => {
                let place = line.map(|line| format!(", à sa ligne {line},")).unwrap_or_default();
                write!(f, "le code testé lève{place} cette erreur :\n{}", quoted(error))?;
                hint.iter().try_for_each(|hint| write!(f, "\n{}", quoted(hint)))
            }
            Self::Exited => f.write_str("le code testé quitte le programme."),
            Self::Stalled => f.write_str("le code testé dépasse le délai : une boucle sans fin ?"),
            Self::Flooded => {
                f.write_str("le code testé affiche sans s'arrêter : une boucle sans fin ?")
            }
        }
    }
}
