//! Why an example cannot be checked.

use std::fmt;

use crate::shell::outline::Name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    Undefined(Name),
    Hole,
    /// The pupil is asked to write it, and the page gives no correction.
    Requested(Name),
    /// A class to which the pupil is to add something.
    Unfinished(Name),
    /// Code that fails, with its exception line.
    Broken(String),
    /// A module or a file, with the exception line that names it.
    Missing(String),
    /// Python that pupitre does not have.
    Unsupported(String),
    NotPython,
    /// The prompt marks a result or an input.
    Data,
    /// A variable from another part of the page, which is not what the example means.
    Leftover(Name),
    Input,
    Chance,
    NotShown,
    /// The prose speaks of the error that the example raises.
    ShownElsewhere,
    /// An object made before its class was given this method.
    OldInstance(String),
    AddedPrint,
    Skipped,
    TimeLimit,
    /// A built-in function whose answer differs from one Python to the next.
    Interpreter(Name),
    /// A built-in that took the place of something that the page never defines.
    StandIn(Name),
}

/// A doubt that a name carries, and the line where it arose.
#[derive(Clone, Debug)]
pub(super) struct Taint {
    pub doubt: Doubt,
    pub line: usize,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Undefined(name) => {
                write!(f, "le nom « {name} » n'est pas défini (--avec peut le fournir)")
            }
            Self::Hole => write!(f, "le code a un trou à compléter"),
            Self::Requested(name) => write!(f, "« {name} » est à écrire (--avec peut le fournir)"),
            Self::Unfinished(name) => {
                write!(f, "la classe « {name} » est à compléter (--avec peut la fournir)")
            }
            Self::Broken(error) => write!(f, "le code échoue ({error})"),
            Self::Missing(error) => write!(f, "un module ou un fichier manque ({error})"),
            Self::Unsupported(error) => {
                write!(f, "ce code dépasse le Python de pupitre ({error})")
            }
            Self::NotPython => write!(f, "ce n'est pas du Python"),
            Self::Data => {
                write!(f, "« >>> » précède ici un résultat ou une donnée, et non du code")
            }
            Self::Leftover(name) => {
                write!(f, "« {name} » vient d'une autre partie de la page, et ne convient pas ici")
            }
            Self::Input => write!(f, "le code attend le clavier (input)"),
            Self::Chance => write!(f, "le résultat varie avec le hasard ou l'horloge"),
            Self::NotShown => write!(f, "la page ne montre pas la sortie"),
            Self::ShownElsewhere => {
                write!(f, "la page parle de cette erreur plus bas, sans la montrer ici")
            }
            Self::OldInstance(method) => {
                write!(f, "l'objet a été créé avant que sa classe ait « {method} »")
            }
            Self::AddedPrint => write!(f, "la sortie vient d'un print que le texte fait ajouter"),
            Self::Skipped => write!(f, "l'exemple est marqué SKIP"),
            Self::TimeLimit => write!(f, "le code a été interrompu"),
            Self::Interpreter(name) => {
                write!(f, "le résultat de « {name} » dépend de l'installation de Python")
            }
            Self::StandIn(name) => {
                write!(
                    f,
                    "la page ne définit pas « {name} », et celui de pupitre ne convient pas (voir --avec)"
                )
            }
        }
    }
}

impl fmt::Display for Taint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "dépend de la ligne {}, où {}", self.line, self.doubt)
    }
}
