//! The hints that follow from the kind of problem alone.

use super::{Rule, Scene};
use crate::source::abridge;
use crate::syntax::is_identifier;
use crate::syntax::layout::MAX_NESTING;
use crate::syntax::lexer::typography::quote_family;
use crate::syntax::problem::{Feature, Problem};
use crate::syntax::token::{Keyword, Punct, TokenKind};

pub const COMPARE: &str = "pour comparer deux valeurs, écrivez « == » ; « = » sert à affecter.";
const DICT_ITEM: &str = "dans un dictionnaire, chaque élément s'écrit « clé: valeur ».";
const CALL_AS_TARGET: &str = "on n'affecte rien à un appel. Une case s'écrit avec des crochets, \
    « t[i] = … » ; une fonction se définit par « def ».";

/// Many problems have one likely cause.
pub const BY_PROBLEM: Rule = Rule {
    catches: ("print((1 + 2)", "cette parenthèse n'est jamais refermée"),
    passes: "x = class",
    advise: advice,
};

fn advice(scene: &Scene) -> Option<String> {
    let blamed = || abridge(&scene.source[scene.span.range()]);
    Some(match scene.problem {
        Problem::Unsupported(feature) => format!(
            "c'est du Python correct, mais hors de ce que fait pupitre. {}",
            way_round(feature)
        ),
        Problem::Character(c) => character(c),
        Problem::Number("decimal") => {
            let blamed = blamed();
            let (number, name) = blamed.split_at(blamed.find(char::is_alphabetic)?);
            format!(
                "un nom ne commence pas par un chiffre, et un produit s'écrit avec « * » : \
                 « {number} * {name} »."
            )
        }
        Problem::LeadingZero if scene.word(scene.before()) == "," => {
            "un entier ne commence pas par 0, et un nombre décimal s'écrit avec un point : 3.05."
                .into()
        }
        Problem::LeadingZero => format!(
            "un entier ne commence pas par 0 : écrivez {}.",
            blamed().trim_start_matches(['0', '_'])
        ),
        Problem::Unclosed(open) => {
            format!("{} : il manque « {} ».", never_closed(open), open.closer()?.text())
        }
        Problem::Unmatched(close) => format!(
            "ce « {} » ne ferme rien : il est en trop, ou il manque le signe qui l'ouvre.",
            close.text()
        ),
        Problem::Mismatched { open, close, .. } => {
            format!(
                "il faut fermer « {} » par « {} » avant d'écrire « {} ».",
                open.text(),
                open.closer()?.text(),
                close.text()
            )
        }
        Problem::TooManyBrackets | Problem::TooManyBlocks => {
            format!("pupitre accepte {MAX_NESTING} niveaux d'imbrication au plus.")
        }
        Problem::Python2("print") => {
            let printed = if scene.at == 0 { scene.tail(1) } else { "…".into() };
            format!("print est une fonction, et demande des parenthèses : print({printed})")
        }
        Problem::Assignment(_)
        | Problem::AssignmentHere(_)
        | Problem::AssignmentAsTest
        | Problem::AugmentedAssignment(_) => return assignment(scene),
        problem => fixed_advice(problem, scene)?.into(),
    })
}

fn fixed_advice(problem: Problem, scene: &Scene) -> Option<&'static str> {
    Some(match problem {
        Problem::NonPrintable(_) => {
            "un caractère invisible s'est glissé ici : effacez ce passage et retapez-le."
        }
        Problem::UnclosedString { .. } => {
            "cette chaîne n'est pas refermée : terminez-la, sur la même ligne, \
             par le signe qui l'ouvre."
        }
        Problem::EscapedEndQuote { .. } => {
            "cette chaîne n'est pas refermée : un \\ empêche le signe qui le suit de la fermer. \
             Pour un vrai \\, écrivez \\\\."
        }
        Problem::UnclosedTripleQuote { .. } => {
            "il manque les trois guillemets qui ferment cette chaîne."
        }
        Problem::Escape { .. } => {
            "dans une chaîne, \\ annonce un caractère spécial. Pour un chemin de fichier, \
             écrivez / ou \\\\, ou bien r\"…\"."
        }
        Problem::UnclosedField => {
            "dans une f-string, chaque « { » se ferme par « } » ; pour afficher une accolade, \
             doublez-la."
        }
        Problem::LoneBrace => {
            "dans une f-string, ce « } » ne ferme rien ; pour afficher une accolade, doublez-la."
        }
        Problem::EmptyField(Punct::CloseBrace) => {
            "dans une f-string, mettez entre les accolades la valeur à afficher."
        }
        Problem::TextAfterBackslash => {
            "hors d'une chaîne, \\ ne sert qu'en toute fin de ligne. La division s'écrit /, \
             et \\n se met entre guillemets."
        }
        Problem::TooDeep => "cette expression est trop longue : découpez-la à l'aide de variables.",
        Problem::MissingBlock { .. } => {
            "après « : » vient un bloc : indentez ses lignes de 4 espaces, \
             ou écrivez « pass » s'il est vide."
        }
        Problem::UnexpectedIndent => {
            "cette ligne est trop indentée : \
             on n'ajoute un niveau qu'après une ligne qui finit par « : »."
        }
        Problem::UnalignedDedent => {
            "l'indentation de cette ligne ne correspond à aucun bloc ouvert : \
             alignez-la sur les lignes de son bloc."
        }
        Problem::MixedTabs => {
            "l'indentation mélange des tabulations et des espaces : n'utilisez que des espaces, \
             4 par niveau."
        }
        Problem::Expected(Punct::Colon) if scene.at == scene.line.len() => {
            "il manque « : » à la fin de cette ligne."
        }
        Problem::Expected(Punct::Colon) if scene.kind(0) != Keyword::Def => {
            "il manque « : » après ce mot-clé."
        }
        Problem::MissingElse
            if scene.is_bracketed() && scene.has(TokenKind::Keyword(Keyword::For)) =>
        {
            "pour filtrer, le « if » se place à la fin : [x for x in valeurs if condition]."
        }
        Problem::MissingElse => {
            "un choix entre deux valeurs s'écrit en entier : « a if condition else b »."
        }
        Problem::MissingHandler => {
            "un bloc « try » est suivi d'un « except » ou d'un « finally », aligné sur lui."
        }
        Problem::MissingDictValue => DICT_ITEM,
        Problem::AssignmentAsArgument => COMPARE,
        Problem::PositionalAfterKeyword => {
            "dans un appel, les arguments nommés (nom=valeur) viennent en dernier."
        }
        Problem::RequiredAfterDefault => {
            "les paramètres qui ont une valeur par défaut viennent en dernier."
        }
        Problem::BareExceptionList => {
            "plusieurs exceptions s'écrivent entre parenthèses : \
             « except (ValueError, TypeError): »."
        }
        Problem::ImportBeforeFrom => "l'ordre est « from module import nom ».",
        _ => return None,
    })
}

fn never_closed(open: Punct) -> &'static str {
    match open {
        Punct::OpenParen => "cette parenthèse n'est jamais refermée",
        Punct::OpenBracket => "ce crochet n'est jamais refermé",
        _ => "cette accolade n'est jamais refermée",
    }
}

fn character(c: char) -> String {
    let python = match c {
        '×' | '⋅' => "*",
        '÷' => "/",
        '≠' => "!=",
        '≤' | '⩽' => "<=",
        '≥' | '⩾' => ">=",
        '²' => "** 2",
        '³' => "** 3",
        '√' => "math.sqrt(…)",
        '∞' => "math.inf",
        '∈' => "in",
        '←' => "=",
        _ if quote_family(c).is_some() => {
            return format!("« {c} » ouvre une chaîne qui n'est pas refermée sur cette ligne.");
        }
        _ => {
            return format!(
                "le caractère « {c} » ne peut figurer que dans une chaîne ou un commentaire."
            );
        }
    };
    format!("en Python, « {c} » s'écrit « {python} ».")
}

fn assignment(scene: &Scene) -> Option<String> {
    let opens_with_keyword =
        matches!(scene.kind(0), TokenKind::Keyword(word) if !word.is_constant());
    if opens_with_keyword || scene.is_bracketed() {
        let hint = match scene.problem {
            _ if scene.open_bracket().is_some_and(|open| scene.word(open) == "{") => DICT_ITEM,
            Problem::AssignmentAsTest | Problem::AssignmentHere(_) => COMPARE,
            _ => return None,
        };
        return Some(hint.into());
    }
    let equals = (0..scene.line.len()).find(|&at| scene.word(at).ends_with('='))?;
    let left: Vec<_> = (0..equals).map(|at| scene.word(at)).collect();
    Some(match left.as_slice() {
        [value @ ("True" | "False" | "None")] => {
            format!("« {value} » est une valeur, pas une variable : on ne peut rien lui affecter.")
        }
        &[first, "-", second]
            if is_identifier(first) && scene.excerpt(0, 2) == format!("{first}-{second}") =>
        {
            format!("un nom ne contient pas de tiret : écrivez « {first}_{second} ».")
        }
        [_, "(", .., ")"] => CALL_AS_TARGET.into(),
        _ if (equals + 1..scene.line.len()).any(|at| scene.kind(at) == Punct::Assign) => {
            "écrivez une seule affectation par ligne ; pour comparer, écrivez « == ».".into()
        }
        _ => "à gauche de « = » se trouve la variable qui reçoit la valeur ; pour \
             comparer, écrivez « == »."
            .into(),
    })
}

fn way_round(feature: Feature) -> &'static str {
    match feature {
        Feature::SpreadBases => "Écrivez les classes mères une à une.",
        Feature::Async | Feature::Metaclass | Feature::Surrogate | Feature::HugeInteger => {
            "Ce programme demande CPython."
        }
    }
}
