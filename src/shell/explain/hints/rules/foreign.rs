//! Java, OCaml and French that happen to be valid Python. The rest is caught as a syntax error.

use super::super::case::owner;
use super::Rule;
use crate::runtime::{BinaryOp, ClassId, Complaint, Value};
use crate::syntax::{Counterpart, Tongue};

/// Words in lower case, and Python's own.
const VALUES: &[(&[&str], &str)] = &[
    (&["vrai", "true"], "True"),
    (&["faux", "false"], "False"),
    (&["none", "null", "nil", "rien", "undefined"], "None"),
    (&["this"], "self"),
];

/// As [`VALUES`], for names that are being called.
const FUNCTIONS: &[(&[&str], &str)] = &[
    (&["afficher", "printf", "println"], "print"),
    (&["longueur", "length", "lenght", "size"], "len"),
    (&["raw_input", "saisir"], "input"),
    (&["xrange"], "range"),
    (&["ln"], "math.log"),
    (&["return", "retourner", "renvoyer"], "return"),
];

/// Words that open or close a block elsewhere.
const DELIMITERS: [&str; 9] =
    ["begin", "end", "done", "endif", "finsi", "fin_si", "finpour", "fin_pour", "fintantque"];

/// `System.out.println(x)` and `Random.int(32)` are well formed, and only lack their library.
pub const LIBRARY_FUNCTION: Rule = Rule {
    catches: ("System.out.println('a');", "du Java ; en Python, écrivez « print('a') »"),
    passes: "Systeme.afficher('a')",
    advise: |case| {
        case.undefined()?;
        let function = case.expressions().take_while(|it| it.dotted_name().is_some()).last()?;
        let counterpart = Counterpart::of(&function.dotted_name()?)?;
        let call = case.expressions().find(|it| it.dotted_name().is_none());
        let call = call.filter(|call| call.expr.span.start == function.expr.span.start);
        let args = call.map(|call| call.argument_texts()).unwrap_or_default();
        Some(counterpart.tongue.say(&counterpart.applied_to(&args)))
    },
};

/// The bonneteau asks for `this(…)`, which calls the class's other constructor.
pub const THIS_AS_CONSTRUCTOR: Rule = Rule {
    catches: ("class C:\n  def __init__(self): this('Valet')\nC()", "nom='Valet'"),
    passes: "class C:\n  def __init__(self): this.nom = 1\nC()",
    advise: |case| {
        case.undefined().filter(|&name| name == "this" && case.is_called())?;
        let default = case.expressions().nth(1)?.argument_texts().pop().unwrap_or("…".into());
        Some(format!(
            "« this(…) » est du Java. En Python, une classe n'a qu'un constructeur, \
             dont les paramètres peuvent avoir une valeur par défaut : \
             « def __init__(self, nom={default}): »."
        ))
    },
};

/// In Python, `super` only finds the parent: its constructor is a method like another.
pub const SUPER_AS_CONSTRUCTOR: Rule = Rule {
    catches: (
        "class D(Carte):\n  def __init__(self): super('Dame')\nD()",
        "super().__init__('Dame')",
    ),
    passes: "class D(Carte):\n  def __init__(self): super().__init__(1, 2)\nD()",
    advise: |case| {
        let call = case.call().filter(|_| case.class == ClassId::TYPE_ERROR)?;
        let callee = call.callee.written?.dotted_name()?;
        let args = case.written()?.argument_texts().join(", ");
        (owner(case.code()).is_some() && matches!(&*callee, "super" | "super.__init__")).then(
            || {
                format!(
                    "le constructeur de la classe mère s'appelle par « super().__init__({args}) »."
                )
            },
        )
    },
};

/// The réussite advises `@` to join lists, and OCaml joins strings with `^`.
pub const OCAML_OPERATOR: Rule = Rule {
    catches: ("[1] @ [2]", "d'OCaml ; en Python, écrivez « [1] + [2] »"),
    passes: "2.0 ^ 3",
    advise: |case| {
        let (Complaint::Operands { op, .. }, (left, right)) = (case.complaint()?, case.operands()?)
        else {
            return None;
        };
        let sign = match (op, left.value, right.value) {
            (BinaryOp::MatMul, Value::List(_), Value::List(_)) => '@',
            (BinaryOp::BitXor, Value::Str(_), Value::Str(_)) => '^',
            _ => return None,
        };
        let (left, right) = (left.atom(), right.atom());
        Some(format!(
            "cet emploi de {sign} vient d'OCaml ; en Python, écrivez « {left} + {right} »."
        ))
    },
};

/// `null`, `Vrai`, `afficher(x)`, `end`: the idea is right and the word is not.
pub const WORD: Rule = Rule {
    catches: ("c = null", "« null » s'écrit « None »"),
    passes: "n = longueur + 1",
    advise: |case| {
        let name = case.undefined()?;
        let lower = name.to_lowercase();
        if case.parent().is_none() && name == "Override" {
            return Some("« @Override » est du Java : en Python, retirez cette ligne.".into());
        }
        if case.is_whole_statement() && DELIMITERS.contains(&lower.as_str()) {
            return Some(format!(
                "Python n'a pas de « {name} » : c'est l'indentation qui délimite un bloc."
            ));
        }
        let table = if case.is_called() { FUNCTIONS } else { VALUES };
        let (_, python) = table.iter().find(|(words, _)| words.contains(&lower.as_str()))?;
        Some(format!("en Python, « {name} » s'écrit « {python} »."))
    },
};

/// Java has methods where Python has operators, functions and plain attributes.
pub const METHOD: Rule = Rule {
    catches: ("c = Carte()\nc.getNom()", "du Java ; en Python, écrivez « c.nom »"),
    passes: "c = Carte()\nc.getCouleur()",
    advise: |case| {
        let (object, name) = case.missing_attribute().filter(|_| case.is_called())?;
        let (code, args) = (object.atom(), case.expressions().nth(1)?.argument_texts());
        let is_builtin = case.vm[object.class()].is_builtin();
        let field = |prefix| {
            let field =
                name.strip_prefix(prefix).filter(|it| it.starts_with(char::is_uppercase))?;
            let known = super::attributes::names(case.vm, object.value);
            known.into_iter().find(|known| known.to_lowercase() == field.to_lowercase())
        };
        let python = match (name, &*args, object.value) {
            ("equals", [other], _) => format!("{code} == {other}"),
            ("toString", [], _) if is_builtin => format!("str({})", object.code()),
            ("charAt", [at], Value::Str(_)) | ("get", [at], Value::List(_)) => {
                format!("{code}[{at}]")
            }
            ("set", [at, item], Value::List(_)) => format!("{code}[{at}] = {item}"),
            ("substring", [from, to], Value::Str(_)) => format!("{code}[{from}:{to}]"),
            ("nextInt", [bound], _) if is_builtin => format!("random.randrange({bound})"),
            (_, [], _) if is_builtin => format!("{code}.{}", field("get")?),
            (_, [value], _) if is_builtin => format!("{code}.{} = {value}", field("set")?),
            _ => return None,
        };
        Some(Tongue::Java.say(&python))
    },
};
