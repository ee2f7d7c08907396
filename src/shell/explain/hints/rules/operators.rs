//! Operands that do not go together.

use super::super::operand::Operand;
use super::{Case, Rule};
use crate::runtime::{BinaryOp, ClassId, Complaint, Value};

/// The special method behind each operator that a pupil's class may define.
const SPECIAL_METHODS: [(&str, &str); 8] = [
    ("+", "__add__"),
    ("-", "__sub__"),
    ("*", "__mul__"),
    ("/", "__truediv__"),
    ("<", "__lt__"),
    ("<=", "__le__"),
    (">", "__gt__"),
    (">=", "__ge__"),
];
/// Two operands that their operator refused.
struct Misfit<'a> {
    left: Operand<'a>,
    right: Operand<'a>,
    sign: &'static str,
}

impl<'a> Misfit<'a> {
    fn of(case: &Case<'a>) -> Option<Self> {
        let (left, right) = case.operands().filter(|_| case.class == ClassId::TYPE_ERROR)?;
        let sign = match case.complaint() {
            // Two lists are compared item by item, and the complaint is then about those.
            Some(&Complaint::Unordered { left: first, .. }) if first != left.class() => {
                return None;
            }
            // `t += 1`
            Some(Complaint::NotIterable(_)) if case.binary_op()? == BinaryOp::Add => "+",
            Some(complaint) => complaint.operator()?,
            // On a string, `%` formats.
            None if case.binary_op()? == BinaryOp::Mod && left.as_number().is_some() => "%",
            None => return None,
        };
        Some(Self { left, right, sign })
    }

    fn with(&self, mend: &str) -> Option<String> {
        Some(format!("{} et {}. {mend}", self.left.described(), self.right.described()))
    }

    /// The operand that is a string, then the other.
    fn text_first(&self) -> Option<(Operand<'a>, Operand<'a>)> {
        [(self.left, self.right), (self.right, self.left)].into_iter().find(|(it, _)| it.is_text())
    }
}

/// A mean of nothing, most often.
pub const DIVISION_BY_ZERO: Rule = Rule {
    catches: ("t = []\nsum(t) / len(t)", "« if len(t) != 0: »"),
    passes: "0 ** -1",
    advise: |case| {
        let (_, divisor) =
            case.operands().filter(|_| case.class == ClassId::ZERO_DIVISION_ERROR)?;
        (case.binary_op()? != BinaryOp::Pow).then(|| match divisor.is_literal() {
            true => "on ne peut pas diviser par zéro.".into(),
            false => format!(
                "le diviseur est nul : testez « if {} != 0: » avant de diviser.",
                divisor.code()
            ),
        })
    },
};

/// `in` wants a container on its right, and in a string it finds only strings.
pub const MEMBERSHIP: Rule = Rule {
    catches: ("1 in '123'", "« str(1) »"),
    passes: "[1] in {1}",
    advise: |case| {
        let (item, container) = case.operands()?;
        match case.complaint()? {
            Complaint::NotAContainer(_) => Some(format!(
                "« in » cherche dans une liste, une chaîne ou un dictionnaire, or {}.",
                container.described()
            )),
            Complaint::NotASubstring(_) if item.is_number() => Some(format!(
                "dans une chaîne, on ne cherche qu'une chaîne : écrivez « str({}) ».",
                item.code()
            )),
            Complaint::NotASubstring(_) => Some(format!(
                "dans une chaîne, on ne cherche qu'une chaîne, or {}.",
                item.described()
            )),
            _ => None,
        }
    },
};

/// Calculators write a power with `^`.
pub const CARET_FOR_POWER: Rule = Rule {
    catches: ("2.0 ^ 2", "La puissance s'écrit **"),
    passes: "'a' ^ 2",
    advise: |case| {
        let misfit = Misfit::of(case).filter(|it| it.left.is_number() && it.right.is_number())?;
        match misfit.sign {
            "^" => misfit.with("La puissance s'écrit **, et non ^."),
            "&" => misfit.with("Entre deux conditions, écrivez « and », et non &."),
            "|" => misfit.with("Entre deux conditions, écrivez « or », et non |."),
            _ => None,
        }
    },
};

/// `+` joins two sequences of one type; it does not add an item to one.
pub const ITEM_ADDED_TO_SEQUENCE: Rule = Rule {
    catches: ("t = [1]\nt + 2", "« t.append(2) »"),
    passes: "t = [1]\nt - 2",
    advise: |case| {
        let misfit = Misfit::of(case).filter(|misfit| misfit.sign == "+")?;
        let (left, right) = (misfit.left.code(), misfit.right.code());
        misfit.with(&match (misfit.left.value, misfit.right.value) {
            (Value::List(_), Value::Tuple(_)) => format!(
                "Pour ajouter ce tuple, écrivez « {left} + [{right}] » ; \
                 pour ajouter ses éléments, « {left} + list({right}) »."
            ),
            (Value::List(_), Value::Range(_)) => format!("Convertissez-le : « list({right}) »."),
            (Value::Range(_) | Value::Tuple(_), Value::List(_)) => {
                format!("Convertissez le premier : « list({left}) ».")
            }
            (Value::List(_), _) if misfit.left.variable().is_some() => format!(
                "Pour ajouter un élément, écrivez « {left}.append({right}) » ou \
                 « {left} + [{right}] »."
            ),
            (Value::List(_), _) => {
                format!("Pour ajouter un élément, écrivez « {left} + [{right}] ».")
            }
            (Value::Str(_), _) => return None,
            (_, Value::List(_)) => {
                format!("Pour mettre un élément en tête, écrivez « [{left}] + {right} ».")
            }
            (Value::Tuple(_), _) => {
                format!("Un tuple d'un seul élément s'écrit avec une virgule : « ({right},) ».")
            }
            (Value::Set(_), Value::Set(_)) | (Value::Dict(_), Value::Dict(_)) => {
                format!("Pour les réunir, écrivez « {left} | {right} ».")
            }
            _ => return None,
        })
    },
};

/// What `input` or a file gives is a string, even if it spells a number.
pub const NUMERAL: Rule = Rule {
    catches: ("age = '12'\nage > 18", "« int(age) »"),
    passes: "nom = 'Léa'\nnom > 18",
    advise: |case| {
        let misfit = Misfit::of(case)?;
        let (text, other) = misfit.text_first().filter(|(_, it)| it.is_number() || it.is_text())?;
        let number = text.as_number()?;
        let origin = super::oddities::origin(case, &text).and_then(|origin| origin.called_name());
        misfit.with(&match (origin, misfit.sign) {
            (Some("input"), _) => {
                format!("input renvoie toujours une chaîne : convertissez-la, « {number} ».")
            }
            (_, "+") => format!(
                "Pour calculer, écrivez « {number} » ; pour assembler du texte, « str({}) ».",
                other.code()
            ),
            _ => format!("Une chaîne n'est pas un nombre : convertissez-la, « {number} »."),
        })
    },
};

/// Java turns whatever is added to a string into one.
pub const TEXT_AND_OTHER: Rule = Rule {
    catches: ("'score : ' + 3", "« str(3) »"),
    passes: "'score : ' - 3",
    advise: |case| {
        let misfit = Misfit::of(case).filter(|misfit| misfit.sign == "+")?;
        let (_, other) = misfit.text_first()?;
        if case.vm.lookup(other.class(), "__fspath__").is_some() {
            return misfit.with("Un chemin se prolonge avec /, et non avec +.");
        }
        let to_text = format!("str({})", other.code());
        misfit.with(&format!(
            "Pour les mettre bout à bout, écrivez « {to_text} », ou utilisez une f-string."
        ))
    },
};

/// All that is left is to say what the two operands are.
pub const MISMATCH: Rule = Rule {
    catches: ("class A: pass\nA() < A()", "définissez la méthode __lt__ dans A"),
    passes: "[1] < ['a']",
    advise: |case| {
        let misfit @ Misfit { left, right, sign } = &Misfit::of(case)?;
        // The réussite names its conversions so.
        let of_int = format!("{}_of_int", case.class_name(left.class()));
        let is_float = |operand: &Operand| matches!(operand.value, Value::Float(_));
        misfit.with(&match (case.complaint(), left.value) {
            (Some(Complaint::Repetition { .. }), _) if is_float(left) || is_float(right) => {
                "On ne répète une séquence qu'un nombre entier de fois.".into()
            }
            (_, Value::Instance(_))
                if let Some((_, method)) = SPECIAL_METHODS.iter().find(|(it, _)| it == sign)
                    && !case.vm.is_of_built_in_module(left.class()) =>
            {
                format!(
                    "Utilisez un de ses attributs, ou définissez la méthode {method} dans {}.",
                    case.class_name(left.class())
                )
            }
            (Some(Complaint::Unordered { .. }), Value::Object(_))
                if right.class() == ClassId::INT && case.builtin(&of_int).is_some() =>
            {
                format!("Convertissez l'entier : « {of_int}({}) ».", right.code())
            }
            (_, Value::List(_)) if right.is_number() => format!(
                "Vouliez-vous un de ses éléments, « {0}[i] », ou sa longueur, « len({0}) » ?",
                left.code()
            ),
            _ => format!("L'opérateur {sign} ne s'applique pas à ces deux types."),
        })
    },
};
