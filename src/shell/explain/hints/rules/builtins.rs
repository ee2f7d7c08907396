//! Values that a built-in function refuses.

use super::super::operand::{is_file, kind};
use super::Rule;
use crate::runtime::{BinaryOp, ClassId, Complaint, Fault, Popped, Value};
use crate::source::abridge;

/// The text tells why it is no number.
pub const NOT_A_NUMERAL: Rule = Rule {
    catches: ("float('3,5')", "s'écrit avec un point"),
    passes: "int('12', 2)",
    advise: |case| {
        let (Complaint::NotAnIntLiteral { base: 10, .. } | Complaint::NotAFloatLiteral(_)) =
            case.complaint()?
        else {
            return None;
        };
        let call = case.call()?;
        let argument = call.arguments.first()?;
        let text = argument.text()?.trim();
        let (shown, is_number) = (abridge(text), |text: &str| text.parse::<f64>().is_ok());
        Some(if text.is_empty() {
            format!("la chaîne est vide : {} n'y trouve aucun nombre.", call.name)
        } else if text.contains(',') && is_number(&text.replace(',', ".")) {
            format!(
                "un nombre décimal s'écrit avec un point : \
                 convertissez « {shown} » par float(texte.replace(\",\", \".\"))."
            )
        } else if text.contains('.') && is_number(text) {
            format!("« {shown} » n'est pas un entier : utilisez float(…).")
        } else if argument.is_literal() && text.ends_with(['?', ':', '=']) {
            format!(
                "pour lire un nombre au clavier, écrivez « {}(input({})) ».",
                call.name,
                argument.code()
            )
        } else {
            format!("« {shown} » n'est pas un nombre : vérifiez ce texte avant de le convertir.")
        })
    },
};

/// CPython names neither the domain nor the value.
pub const OUT_OF_DOMAIN: Rule = Rule {
    catches: ("import math\nx = -1\nmath.sqrt(x)", "positif ou nul, or « x » est un entier (-1)"),
    passes: "import math\nmath.log(2, -1)",
    advise: |case| {
        let (Complaint::MathDomain, call) = (case.complaint()?, case.call()?) else { return None };
        let (Value::Native(native), [argument]) = (call.callee.value, &*call.arguments) else {
            return None;
        };
        let domain = match native.name {
            "sqrt" => "positif ou nul",
            "log" | "log2" | "log10" => "strictement positif",
            "acos" | "asin" => "compris entre -1 et 1",
            _ => return None,
        };
        Some(format!(
            "{} demande un nombre {domain}, or {}.",
            call.callee.code(),
            argument.described()
        ))
    },
};

/// The operator that failed is inside `sorted`, `max` or `sum`, where the pupil cannot see it.
pub const UNFIT_ITEMS: Rule = Rule {
    catches: ("max([1, 'a'])", "max doit comparer une chaîne et un entier"),
    passes: "1 < 'a'",
    advise: |case| {
        let (vm, function) = (case.vm, case.call()?.name);
        match *case.complaint()? {
            Complaint::Unordered { left, right, .. } if left == right => Some(format!(
                "{function} doit comparer des éléments qui ne se comparent pas : donnez un critère \
                 avec key=…{}.",
                if vm[left].is_builtin() || vm.is_of_built_in_module(left) {
                    ""
                } else {
                    ", ou définissez __lt__ dans leur classe"
                }
            )),
            Complaint::Unordered { left, right, .. } => Some(format!(
                "{function} doit comparer {} et {} : donnez-lui des valeurs de même type.",
                kind(vm, left),
                kind(vm, right)
            )),
            Complaint::Operands { op: BinaryOp::Add, right, .. } if function == "sum" => {
                Some(format!(
                    "sum n'additionne que des nombres, or l'un des éléments est {}.",
                    kind(vm, right)
                ))
            }
            _ => None,
        }
    },
};

/// `range(n / 2)`, `range(input())`, `range(t)`.
pub const NOT_AN_INTEGER: Rule = Rule {
    catches: ("t = [1]\nrange(t)", "« len(t) »"),
    passes: "len(3)",
    advise: |case| {
        let Complaint::NotAnInteger(_) = case.complaint()? else { return None };
        let (call, refused) = case.refused_argument()?;
        let code = refused.code();
        let mend = match refused.value {
            Value::Float(_) if !refused.is_literal() => {
                format!(" Divisez avec //, ou écrivez « int({code}) ».")
            }
            _ if let Some(number) = refused.as_number() => {
                format!(" Convertissez-la : « {number} ».")
            }
            _ if call.name == "range" && case.vm.plain_len(refused.value).is_some() => {
                format!(" Sa longueur s'écrit « len({code}) ».")
            }
            _ => String::new(),
        };
        Some(format!("il faut un entier, or {}.{mend}", refused.described()))
    },
};

/// The message names a type, and the hint the argument that has it.
pub const REFUSED_ARGUMENT: Rule = Rule {
    catches: ("n = '2.5'\nround(n)", "« float(n) »"),
    passes: "len(1, 2)",
    advise: |case| {
        use Complaint::{NoLength, NotIterable, NotReal, NotRoundable, Operand, TextArgument};
        let (call, refused) = case.refused_argument()?;
        let (code, described) = (refused.code(), refused.described());
        Some(match (case.complaint()?, refused.value) {
            (NoLength(_), Value::Int(_) | Value::BigInt(_)) => format!(
                "{described}, qui n'a pas de longueur. Pour compter ses chiffres : \
                 « len(str({code})) »."
            ),
            (NoLength(class), Value::Instance(_)) if !case.vm.is_of_built_in_module(*class) => {
                format!("{described} : pour que len s'y applique, définissez la méthode __len__.")
            }
            (NoLength(class), _) if is_file(case.vm, *class) => {
                format!(
                    "{described} : pour compter ses lignes, écrivez « len({code}.readlines()) »."
                )
            }
            (TextArgument { .. }, _) => {
                format!("il faut une chaîne, or {described}. Écrivez « str({code}) ».")
            }
            (NotReal(_) | NotRoundable(_) | Operand { .. }, _)
                if let Some(number) = refused.as_number() =>
            {
                format!("il faut un nombre, or {described}. Convertissez-la : « {number} ».")
            }
            (NotIterable(_), _) if matches!(call.name, "sum" | "max" | "min" | "sorted") => {
                format!(
                    "{} attend une liste de valeurs, entre crochets, or {described}.",
                    call.name
                )
            }
            _ => format!("{described}, ce que {} n'accepte pas ici.", call.name),
        })
    },
};

/// Pupils rarely know which folder is the current one.
pub const MISSING_FILE: Rule = Rule {
    catches: ("open('absent')", "l'extension"),
    passes: "raise FileNotFoundError('absent')",
    advise: |case| {
        let is_raised = matches!(case.fault(), Some(Fault::Raise));
        (case.class == ClassId::FILE_NOT_FOUND_ERROR && !is_raised).then(|| {
            "vérifiez le nom et l'extension ; un chemin relatif part du dossier où pupitre a été \
             lancé."
                .into()
        })
    },
};

/// Complaints that have one cause, wherever they come from.
pub const BY_COMPLAINT: Rule = Rule {
    catches: ("{[1]: 2}", "utilisez un tuple"),
    passes: "raise TypeError(\"unhashable type: 'list'\")",
    advise: |case| {
        use Complaint::*;
        let hint = match *case.complaint()? {
            Resized(_) => {
                "on ne modifie pas ce qu'on est en train de parcourir : parcourez-en une copie, \
                 « list(…) »."
            }
            Unhashable(ClassId::LIST) => {
                "une liste ne peut être ni clé d'un dictionnaire ni élément d'un ensemble : \
                 utilisez un tuple."
            }
            Unhashable(ClassId::SET) => {
                "un ensemble ne peut être ni clé d'un dictionnaire ni élément d'un ensemble : \
                 utilisez un frozenset."
            }
            Unhashable(class) if !case.vm[class].is_builtin() => {
                "une classe qui définit __eq__ doit aussi définir __hash__ pour que ses objets \
                 soient des clés, ou les éléments d'un ensemble."
            }
            JoinedItem { .. } => {
                "join n'assemble que des chaînes : écrivez « .join(str(x) for x in …) »."
            }
            SliceBound => {
                "les bornes d'une tranche sont des entiers ; pour un milieu, divisez avec //, \
                 et non /."
            }
            PopFromEmpty(Popped::List) => {
                "la liste est vide : \
                 vérifiez que sa longueur n'est pas nulle avant d'en retirer un élément."
            }
            PopFromEmpty(_) => "il ne reste rien à retirer : testez d'abord la longueur, avec len.",
            NoExtremum(_) => "une séquence vide n'a ni maximum ni minimum : traitez ce cas à part.",
            NothingToRemove | NotInList(_) => {
                "cette valeur n'est pas dans la liste : testez-le d'abord avec « in »."
            }
            NoSubstring => "ce texte n'est pas dans la chaîne : testez-le d'abord avec « in ».",
            ClosedFile => {
                "le fichier est déjà fermé : cette ligne doit être dans le bloc « with », \
                 ou avant close()."
            }
            NotWritable(_) => "le fichier est ouvert en lecture : ouvrez-le avec open(nom, \"w\").",
            NotAnException => "raise attend une exception : « raise ValueError(\"message\") ».",
            EndOfInput => "input attend une réponse, mais il n'y a plus rien à lire.",
            _ => return None,
        };
        Some(hint.into())
    },
};
