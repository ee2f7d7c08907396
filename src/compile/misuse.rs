//! What parses but cannot be compiled, with CPython's message and a hint in French.

use super::{MAX_REGISTERS, Name};
use crate::source::{Diagnostic, DiagnosticKind, Span};

pub enum Misuse {
    ReturnOutsideFunction,
    YieldOutsideFunction,
    /// Holds CPython's name for the kind of comprehension.
    YieldInComprehension(&'static str),
    BreakOutsideLoop,
    ContinueOutsideLoop,
    BareExceptNotLast,
    ExitFromGroupHandler,
    ImportAllInFunction,
    DuplicateParameter(Name),
    RepeatedKeyword(Name),
    StarredValue,
    StarredTarget,
    SeveralStarredTargets,
    DeclaredParameter(Name, Declaration),
    ReadBeforeDeclaration(Name, Declaration),
    AssignedBeforeDeclaration(Name, Declaration),
    NonlocalAndGlobal(Name),
    NonlocalInModule,
    NonlocalUnbound(Name),
    WalrusOnLoopVariable(Name),
    WalrusInClassComprehension,
    WalrusInIterable,
    DebugAssigned,
    DebugDeleted,
    DuplicateTypeParameter(Name),
    TypeParameterWithoutDefault(Name),
    Pattern(PatternMisuse),
    TooLarge,
}

#[derive(thiserror::Error, Debug)]
pub enum PatternMisuse {
    #[error("name capture '{0}' makes remaining patterns unreachable")]
    EarlyCapture(Name),
    #[error("wildcard makes remaining patterns unreachable")]
    EarlyWildcard,
    #[error("multiple assignments to name '{0}' in pattern")]
    RepeatedName(Name),
    #[error("alternative patterns bind different names")]
    UnevenAlternatives,
    #[error("multiple starred names in sequence pattern")]
    SeveralStars,
    #[error("mapping pattern checks duplicate key ({0})")]
    RepeatedKey(String),
    #[error("attribute name repeated in class pattern: {0}")]
    RepeatedAttribute(Name),
}

impl PatternMisuse {
    fn hint(&self) -> String {
        match self {
            Self::EarlyCapture(name) => format!(
                "dans un « case », un nom seul accepte tout et reçoit la valeur ; \
                 pour comparer à « {name} », écrivez « case x if x == {name}: »."
            ),
            Self::EarlyWildcard => "« _ » accepte tout : placez ce cas en dernier.".into(),
            Self::RepeatedName(name) => format!(
                "« {name} » ne peut recevoir qu'une valeur : prenez deux noms, et comparez-les avec « if »."
            ),
            Self::UnevenAlternatives => "employez les mêmes noms de chaque côté de « | ».".into(),
            Self::SeveralStars => {
                "un seul nom peut recevoir le reste : ne gardez qu'une « * ».".into()
            }
            Self::RepeatedKey(key) => {
                format!("la clé {key} est écrite deux fois : n'en gardez qu'une.")
            }
            Self::RepeatedAttribute(name) => {
                format!("« {name}= » est écrit deux fois : n'en gardez qu'un.")
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declaration {
    Global,
    Nonlocal,
}

impl std::fmt::Display for Declaration {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Declaration::Global => "global",
            Declaration::Nonlocal => "nonlocal",
        })
    }
}

impl Misuse {
    pub fn at(self, span: Span) -> Diagnostic {
        let kind = match self {
            Misuse::TooLarge => DiagnosticKind::Unsupported,
            _ => DiagnosticKind::Syntax,
        };
        Diagnostic { kind, message: self.message(), span, hint: Some(self.hint()) }
    }

    fn message(&self) -> String {
        use Misuse::*;
        match self {
            ReturnOutsideFunction => "'return' outside function".into(),
            YieldOutsideFunction => "'yield' outside function".into(),
            YieldInComprehension(kind) => format!("'yield' inside {kind}"),
            BreakOutsideLoop => "'break' outside loop".into(),
            ContinueOutsideLoop => "'continue' not properly in loop".into(),
            BareExceptNotLast => "default 'except:' must be last".into(),
            ExitFromGroupHandler => {
                "'break', 'continue' and 'return' cannot appear in an except* block".into()
            }
            ImportAllInFunction => "import * only allowed at module level".into(),
            DuplicateParameter(name) => {
                format!("duplicate argument '{name}' in function definition")
            }
            RepeatedKeyword(name) => format!("keyword argument repeated: {name}"),
            StarredValue => "can't use starred expression here".into(),
            StarredTarget => "starred assignment target must be in a list or tuple".into(),
            SeveralStarredTargets => "multiple starred expressions in assignment".into(),
            DeclaredParameter(name, as_) => format!("name '{name}' is parameter and {as_}"),
            ReadBeforeDeclaration(name, as_) => {
                format!("name '{name}' is used prior to {as_} declaration")
            }
            AssignedBeforeDeclaration(name, as_) => {
                format!("name '{name}' is assigned to before {as_} declaration")
            }
            NonlocalAndGlobal(name) => format!("name '{name}' is nonlocal and global"),
            NonlocalInModule => "nonlocal declaration not allowed at module level".into(),
            NonlocalUnbound(name) => format!("no binding for nonlocal '{name}' found"),
            WalrusOnLoopVariable(name) => format!(
                "assignment expression cannot rebind comprehension iteration variable '{name}'"
            ),
            WalrusInClassComprehension => {
                "assignment expression within a comprehension cannot be used in a class body".into()
            }
            WalrusInIterable => {
                "assignment expression cannot be used in a comprehension iterable expression".into()
            }
            DebugAssigned => "cannot assign to __debug__".into(),
            DebugDeleted => "cannot delete __debug__".into(),
            DuplicateTypeParameter(name) => format!("duplicate type parameter '{name}'"),
            TypeParameterWithoutDefault(name) => {
                format!("non-default type parameter '{name}' follows default type parameter")
            }
            Pattern(misuse) => misuse.to_string(),
            TooLarge => "ce bloc est trop grand pour pupitre".into(),
        }
    }

    fn hint(&self) -> String {
        use Misuse::*;
        let only_in = |word: &str, place: &str| {
            format!(
                "« {word} » ne s'emploie que dans {place} : vérifiez l'indentation de la ligne."
            )
        };
        match self {
            ReturnOutsideFunction => only_in("return", "une fonction"),
            YieldOutsideFunction => only_in("yield", "une fonction"),
            YieldInComprehension(_) => {
                "pour employer « yield », écrivez une boucle « for ».".into()
            }
            BreakOutsideLoop => only_in("break", "une boucle « for » ou « while »"),
            ContinueOutsideLoop => only_in("continue", "une boucle « for » ou « while »"),
            BareExceptNotLast => {
                "« except: » attrape toutes les erreurs : placez-le après les autres « except »."
                    .into()
            }
            ExitFromGroupHandler => {
                "les autres « except* » doivent pouvoir s'exécuter : sortez après le « try »."
                    .into()
            }
            ImportAllInFunction => "placez cet « import * » au début du fichier.".into(),
            DuplicateParameter(name) | DuplicateTypeParameter(name) => {
                format!("deux paramètres s'appellent « {name} » : renommez l'un des deux.")
            }
            RepeatedKeyword(name) => {
                format!("« {name}= » est donné deux fois : n'en gardez qu'un.")
            }
            StarredValue => "« * » étale une suite dans un appel, une liste ou un tuple : \
                             écrivez par exemple « [*suite] »."
                .into(),
            StarredTarget => "ajoutez une virgule : « *reste, = suite ».".into(),
            SeveralStarredTargets => {
                "un seul nom peut recevoir le reste : ne gardez qu'une « * ».".into()
            }
            DeclaredParameter(name, as_) => format!(
                "« {name} » est un paramètre de la fonction : renommez-le, ou retirez « {as_} {name} »."
            ),
            ReadBeforeDeclaration(name, as_) | AssignedBeforeDeclaration(name, as_) => {
                format!("placez « {as_} {name} » au début de la fonction qui modifie « {name} ».")
            }
            NonlocalAndGlobal(name) => {
                format!("choisissez entre « global {name} » et « nonlocal {name} ».")
            }
            NonlocalInModule => only_in("nonlocal", "une fonction définie dans une autre"),
            NonlocalUnbound(name) => format!(
                "aucune fonction englobante ne définit « {name} » ; \
                 pour une variable globale, écrivez « global {name} »."
            ),
            WalrusOnLoopVariable(name) => {
                format!("« {name} » est la variable de la boucle : choisissez un autre nom.")
            }
            WalrusInClassComprehension => {
                "pour employer « := », écrivez une boucle « for ».".into()
            }
            WalrusInIterable => "faites cette affectation sur une ligne à part, avec « = ».".into(),
            DebugAssigned | DebugDeleted => {
                "« __debug__ » est une constante : choisissez un autre nom.".into()
            }
            TypeParameterWithoutDefault(name) => {
                format!("placez « {name} » avant les paramètres qui ont une valeur par défaut.")
            }
            Pattern(misuse) => misuse.hint(),
            TooLarge => format!(
                "une fonction dispose de {MAX_REGISTERS} variables et résultats intermédiaires : \
                 découpez-la, ou rangez ses valeurs dans une liste."
            ),
        }
    }
}
