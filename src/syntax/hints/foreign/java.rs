//! The Java of the bonneteau: classes, constructors, methods, declarations and loops.

use super::Tongue::Java;
use super::{Counterpart, Word, cut, dotted, group, has, spelt, split, texts, trimmed};
use crate::syntax::hints::habits::opens_statement;
use crate::syntax::hints::{Rule, Scene, parses};
use crate::syntax::token::TokenKind;

const MODIFIERS: [&str; 6] = ["public", "private", "protected", "static", "final", "abstract"];
const TYPES: [&str; 10] =
    ["int", "long", "short", "byte", "double", "float", "boolean", "char", "void", "String"];

/// A line without its comment, its modifiers and its last `;` or `{`.
struct Line<'a, 'w> {
    words: &'w [Word<'a>],
    has_modifier: bool,
    /// Whether it had one of those, or has a `new`.
    is_marked: bool,
}

impl<'a, 'w> Line<'a, 'w> {
    fn of(scene: &'w Scene<'a>) -> Self {
        let all = &scene.written;
        let is_comment = |pair: &[Word]| matches!(pair[0].text, ";" | "{") && pair[1].text == "//";
        let all = &all[..all.windows(2).position(is_comment).map_or(all.len(), |at| at + 1)];
        let modifiers = all.iter().take_while(|word| MODIFIERS.contains(&word.text)).count();
        // `final = 3` is Python.
        let is_qualified = all.get(modifiers).is_some_and(|it| it.is_name() || it.text == "class");
        let modifiers = if is_qualified { modifiers } else { 0 };
        let words = trimmed(&all[modifiers..], &[";", "{"]);
        let has_new = words.windows(2).any(|pair| pair[0].text == "new" && pair[1].is_name());
        Self { words, has_modifier: modifiers > 0, is_marked: words.len() < all.len() || has_new }
    }
}

/// What follows the type that `words` start with: `int`, `Carte[]`, `List<Carte>`.
fn after_type<'a, 'w>(words: &'w [Word<'a>]) -> Option<&'w [Word<'a>]> {
    let (name, mut rest) = words.split_first()?;
    // `P` and `TOTAL` are variables.
    let is_class = name.is_capitalised() && name.text.contains(char::is_lowercase);
    if !TYPES.contains(&name.text) && (!is_class || opens_statement(name.text)) {
        return None;
    }
    if rest.first().is_some_and(|word| matches!(word.text, "<" | "<>") && !word.is_spaced) {
        rest = &rest[rest.iter().position(|word| word.text.ends_with('>'))? + 1..];
    }
    while let [open, close, others @ ..] = rest
        && (open.text, close.text) == ("[", "]")
    {
        rest = others;
    }
    Some(rest)
}

/// `nom` in `String nom`.
fn declared<'a>(words: &[Word<'a>]) -> Option<&'a str> {
    if let [name] = after_type(words)? { name.is_name().then_some(name.text) } else { None }
}

/// The names in `(String nom, Carte carte)`, if nothing but a body follows.
fn parameters<'a>(words: &[Word<'a>]) -> Option<Vec<&'a str>> {
    let (inside, rest) = group(words).filter(|_| words[0].text == "(")?;
    let is_header = rest.first().is_none_or(|word| matches!(word.text, "{" | ":" | "throws"));
    split(inside, ",").into_iter().map(declared).collect::<Option<_>>().filter(|_| is_header)
}

fn method(name: &str, parameters: &[&str]) -> String {
    format!("def {name}({}):", [&["self"], parameters].concat().join(", "))
}

/// A class has no modifier, and its parent stands in parentheses.
pub const CLASS: Rule =
    Rule {
        catches: (
            "public class Dame extends Carte {",
            "Java ; en Python, écrivez « class Dame(Carte): »",
        ),
        passes: "class Ma Carte:",
        advise: |scene| {
            let line = Line::of(scene);
            let header = match *texts(line.words) {
                ["class", name, "extends", parent, ..] => format!("class {name}({parent}):"),
                ["class", name, "{" | "implements", ..] => format!("class {name}:"),
                ["class", name] if line.is_marked => format!("class {name}:"),
                ["class", name, ":"] if line.has_modifier => format!("class {name}:"),
                _ => return None,
            };
            Some(Java.explain(&format!(
                "écrivez « {header} », puis indentez ses méthodes, sans accolades."
            )))
        },
    };

/// A constructor is always called `__init__`.
pub const CONSTRUCTOR: Rule = Rule {
    catches: ("Emplacement(String nom, Carte carte)", "« def __init__(self, nom, carte): »"),
    passes: "Emplacement(nom carte)",
    advise: |scene| {
        let line = Line::of(scene);
        let (name, rest) = line.words.split_first().filter(|(name, _)| name.is_capitalised())?;
        let names = parameters(rest).filter(|_| !opens_statement(name.text))?;
        let has_body = has(&scene.written, "{");
        (line.has_modifier || has_body || !names.is_empty()).then(|| {
            Java.explain(&format!("le constructeur s'écrit « {} ».", method("__init__", &names)))
        })
    },
};

/// A method starts with `def`, declares no type and receives `self`.
pub const METHOD: Rule = Rule {
    catches: ("void echanger(int i, int j) {", "« def echanger(self, i, j): »"),
    passes: "Def echanger(self):",
    advise: |scene| {
        let (name, rest) = after_type(Line::of(scene).words)?.split_first()?;
        let names = parameters(rest).filter(|_| name.is_name() && !name.is_capitalised())?;
        Some(match name.text {
            "main" => Java.explain(
                "il n'y a pas de main : écrivez ses instructions en marge, après les classes.",
            ),
            "toString" => Java.say(&method("__str__", &[])),
            "equals" => Java.say(&method("__eq__", &names)),
            name => Java.say(&method(name, &names)),
        })
    },
};

/// The handout gives the types, which a pupil copies into a `def`.
pub const TYPES_IN_DEF: Rule = Rule {
    catches: ("def poser(self, Carte carte): pass", "« def poser(self, carte): »"),
    passes: "def poser(self carte): pass",
    advise: |scene| {
        let (_, header) = scene.written.split_first().filter(|(first, _)| first.text == "def")?;
        let has_result = TYPES.contains(&header.first()?.text) && header.get(1)?.is_name();
        let (name, rest) = header[usize::from(has_result)..].split_first()?;
        let parts = split(group(rest)?.0, ",");
        let is_typed = |part: &[Word]| {
            part.first().is_some_and(|it| it.text.len() > 1) && declared(part).is_some()
        };
        if !has_result && !parts.iter().any(|part| is_typed(part)) {
            return None;
        }
        let names: Vec<_> =
            parts.iter().map(|it| declared(it).map_or(spelt(it), String::from)).collect();
        Some(format!(
            "ces types viennent de Java ; en Python, écrivez « def {}({}): ».",
            name.text,
            names.join(", ")
        ))
    },
};

/// A variable is not declared: it exists once it has a value.
pub const DECLARATION: Rule = Rule {
    catches: ("Jeu j = new Jeu();", "Java ; en Python, écrivez « j = Jeu() »"),
    passes: "Mon score = 3",
    advise: |scene| {
        let line = Line::of(scene);
        let (kind, declarators) = (line.words.first()?.text, after_type(line.words)?);
        let name = declarators.first().filter(|name| name.is_name())?.text;
        let is_typed = TYPES.contains(&kind)
            || line.words.len() - declarators.len() > 1
            || kind.to_lowercase() == name
            || declarators.get(2).is_some_and(|value| value.text == kind);
        let owner =
            if line.has_modifier && scene.written[0].text == "private" { "self." } else { "" };
        match declarators.get(1).map(|word| word.text) {
            _ if !line.is_marked && !is_typed => None,
            Some("=") => {
                let value = expression(&declarators[2..]).filter(|value| parses(value));
                Some(Java.say(&format!("{owner}{name} = {}", value.as_deref().unwrap_or("…"))))
            }
            None | Some(",") => Some(Java.explain(&format!(
                "on ne déclare rien : une variable naît avec sa valeur, « {name} = … », \
                 et un attribut dans __init__, « self.{name} = … »."
            ))),
            _ => None,
        }
    },
};

/// Python's `for` goes through values, and `range` gives those of a counter.
pub const FOR: Rule = Rule {
    catches: ("for (int i = 0; i < 1000; i++) {", "« for i in range(1000): »"),
    passes: "for (i, j) range(3): pass",
    advise: |scene| {
        let (_, rest) = scene.written.split_first().filter(|(first, _)| first.text == "for")?;
        let (header, _) = group(rest)?;
        if let Some((variable, values)) = cut(header, ":") {
            return Some(Java.say(&format!(
                "for {} in {}:",
                declared(variable)?,
                expression(values)?
            )));
        }
        let [start, test, step] = *split(header, ";") else { return None };
        let (variable, start) = cut(start, "=")?;
        let (variable, start) = (variable.last()?.text, expression(start)?);
        let bounds = match (&*texts(test), &*texts(step)) {
            (&[tested, sign, ..], [_, "++"] | ["++", _] | [_, "--"]) if tested == variable => {
                let (end, is_up) = (expression(&test[2..])?, !has(step, "--"));
                match sign {
                    "<" if is_up && start == "0" => end,
                    "<" if is_up => format!("{start}, {end}"),
                    "<=" if is_up => format!("{start}, {end} + 1"),
                    ">" if !is_up => format!("{start}, {end}, -1"),
                    ">=" if !is_up => format!("{start}, {end} - 1, -1"),
                    _ => "début, fin, pas".into(),
                }
            }
            _ => "début, fin, pas".into(),
        };
        Some(Java.say(&format!("for {variable} in range({bounds}):")))
    },
};

/// A block has a colon and an indentation, and no braces.
pub const BLOCK: Rule = Rule {
    catches: ("if (carte == null) {", "« if carte is None: »"),
    passes: "if (carte == 1)",
    advise: |scene| {
        let closes = scene.written.first()?.text == "}";
        let words = &scene.written[usize::from(closes)..];
        let (keyword, rest) = match *texts(words) {
            ["else", "if", "(", ..] => ("elif", &words[2..]),
            [keyword @ ("if" | "while"), "(", ..] => (keyword, &words[1..]),
            ["catch", "(", ..] => return Some(Java.say("except Exception:")),
            [keyword @ ("else" | "try" | "finally"), "{", ..] => {
                return Some(Java.say(&format!("{keyword}:")));
            }
            ["switch", "(", .., "{"] => return Some(Java.explain("enchaînez if, elif et else.")),
            ["do", "{", ..] => {
                return Some(Java.explain("écrivez « while True: », et sortez par break."));
            }
            _ => return None,
        };
        let (test, body) = group(rest)?;
        let header = format!("{keyword} {}:", expression(test)?);
        match *texts(body) {
            ["{", ..] => {
                Some(Java.explain(&format!(
                    "écrivez « {header} », puis indentez le bloc, sans accolades."
                )))
            }
            [first, .., ";"] if first != ":" => {
                Some(Java.say(&format!("{header} {}", statement(body)?)))
            }
            _ => None,
        }
    },
};

/// `new`, a cast or a last `;` shows Java, when the line is Python once they are gone.
pub const STATEMENT: Rule = Rule {
    catches: ("e.poser(new Carte(\"Dame\"));", "« e.poser(Carte(\"Dame\")) »"),
    passes: "x = 3 +;",
    advise: |scene| {
        let (line, all) = (Line::of(scene), &scene.written);
        match *texts(line.words) {
            ["package", _, ..] | ["import", "java", ".", ..] if line.is_marked => {
                return Some(Java.explain("retirez cette ligne."));
            }
            _ if all.last()?.text == "{" || line.has_modifier => return None,
            _ => {}
        }
        let has_cast = all.windows(4).any(|it| is_cast(it) && it[3].kind.starts_expression());
        let python = statement(line.words).filter(|python| parses(python))?;
        let is_changed = python != spelt(line.words);
        (is_changed && (line.is_marked || has_cast || has(all, "instanceof")))
            .then(|| Java.say(&python))
    },
};

fn is_cast(words: &[Word]) -> bool {
    matches!(*texts(words), ["(", "int" | "double" | "float", ")", ..])
}

fn statement(words: &[Word]) -> Option<String> {
    let words = trimmed(words, &[";"]);
    match *texts(words) {
        [.., "++"] => Some(expression(&words[..words.len() - 1])? + " += 1"),
        [.., "--"] => Some(expression(&words[..words.len() - 1])? + " -= 1"),
        _ => expression(words),
    }
}

/// The same expression in Python, word by word.
fn expression(mut words: &[Word]) -> Option<String> {
    if let Some((test, branches)) = cut(words, "?") {
        let (start, test) = match (cut(test, "="), test) {
            (Some((target, test)), _) => (format!("{} = ", expression(target)?), test),
            (None, [first, test @ ..]) if first.text == "return" => ("return ".into(), test),
            _ => (String::new(), test),
        };
        let (then, otherwise) = cut(branches, ":")?;
        let [then, test, otherwise] = [then, test, otherwise].map(expression);
        return Some(format!("{start}{} if {} else {}", then?, test?, otherwise?));
    }
    let mut python = String::new();
    while let Some(word) = words.first() {
        let (text, rest) = term(words)?;
        let is_apart = word.is_spaced || text.starts_with(' ');
        if is_apart && !python.is_empty() && !python.ends_with(' ') {
            python.push(' ');
        }
        python += text.trim_start();
        words = rest;
    }
    Some(python)
}

/// The Python for the start of `words`, and the words that are left.
fn term<'a, 'w>(words: &'w [Word<'a>]) -> Option<(String, &'w [Word<'a>])> {
    let ((name, after_name), rest) = (dotted(words), &words[1..]);
    let list = |inside| split(inside, ",").into_iter().map(expression).collect::<Option<Vec<_>>>();
    if let Some(function) = Counterpart::of(&name).filter(|it| it.tongue == Java) {
        let (args, rest) = group(after_name).unwrap_or((&[], after_name));
        return Some((function.applied_to(&list(args)?), rest));
    }
    let text = match *texts(words) {
        [sign @ ("==" | "!="), "null", ..] => {
            return Some((
                if sign == "==" { " is None" } else { " is not None" }.into(),
                &rest[1..],
            ));
        }
        [_, "instanceof", class, ..] => {
            return Some((format!("isinstance({}, {class})", words[0].text), &words[3..]));
        }
        ["(", kind, ")", _, ..] if is_cast(words) => {
            let kind = if kind == "int" { "int" } else { "float" };
            let (value, rest) = match group(&words[3..]) {
                Some((inside, rest)) => (expression(inside)?, rest),
                None => term(&words[3..])?,
            };
            return Some((format!("{kind}({value})"), rest));
        }
        ["new", class, ..] => {
            let (inside, rest) = group(after_type(rest)?)?;
            let python = match (class, words[2].text) {
                (_, "[") if words[3].text == "]" => format!("[{}]", list(inside)?.join(", ")),
                ("int" | "double", "[") => format!("[0] * {}", factor(inside)?),
                (_, "[") => format!("[None] * {}", factor(inside)?),
                ("ArrayList" | "LinkedList", _) => "[]".into(),
                ("HashMap", _) => "{}".into(),
                ("Random", _) => "random.Random()".into(),
                _ => format!("{class}({})", list(inside)?.join(", ")),
            };
            return Some((python, rest));
        }
        ["{", ..] => {
            let (inside, rest) = group(words)?;
            return Some((format!("[{}]", list(inside)?.join(", ")), rest));
        }
        ["this", ..] => "self",
        ["null", ..] => "None",
        ["true", ..] => "True",
        ["false", ..] => "False",
        ["throw", ..] => "raise",
        ["&&", ..] => " and ",
        ["||", ..] => " or ",
        ["!", ..] => "not ",
        ["++" | "--" | ";", ..] => return None,
        _ if matches!(words[0].kind, TokenKind::Faulty(_)) => return None,
        _ => words[0].text,
    };
    Some((text.into(), rest))
}

fn factor(words: &[Word]) -> Option<String> {
    expression(words).map(|it| if words.len() > 1 { format!("({it})") } else { it })
}
