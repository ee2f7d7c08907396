//! Habits from elsewhere: French, pseudo-code, mathematics, other languages.

use super::Rule;
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, TokenKind};

/// Words that open a statement in French or in other languages, and Python's own.
const FIRST_WORDS: &[(&[&str], &str)] = &[
    (&["si"], "if"),
    (&["sinon"], "else"),
    (&["sinonsi", "sinon_si", "elseif", "elsif"], "elif"),
    (&["pour", "foreach"], "for"),
    (&["tantque", "tant_que"], "while"),
    (&["fonction", "function", "func", "definir", "définir"], "def"),
    (&["classe"], "class"),
    (&["retourner", "retourne", "renvoyer", "renvoie", "retour"], "return"),
    (&["afficher", "affiche", "ecrire", "écrire", "echo"], "print(…)"),
    (&["importer", "include"], "import"),
    (&["catch"], "except"),
    (&["throw"], "raise"),
];

const OPERATOR_WORDS: &[(&[&str], &str)] = &[
    (&["et"], "and"),
    (&["ou"], "or"),
    (&["dans"], "in"),
    (&["mod", "modulo"], "%"),
    (&["div"], "//"),
    (&["xor"], "^"),
];

const SIGNS: &[(&str, &str)] = &[
    ("===", "=="),
    ("!==", "!="),
    ("=/=", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("=!", "!="),
    ("<>", "!="),
    ("= =", "=="),
    ("! =", "!="),
    ("< =", "<="),
    ("> =", ">="),
    ("+ =", "+="),
    ("- =", "-="),
    ("&&", "and"),
    ("||", "or"),
];

fn translate(table: &[(&[&str], &'static str)], word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    table.iter().find(|(foreign, _)| foreign.contains(&word.as_str())).map(|&(_, python)| python)
}

/// Whether `word` is, but for its case, a keyword or what another language puts in its place.
pub fn opens_statement(word: &str) -> bool {
    let lower = word.to_lowercase();
    Keyword::from_text(&lower).is_some()
        || lower == "print"
        || translate(FIRST_WORDS, word).is_some()
}

fn say_instead(written: &str, python: &str) -> String {
    format!("en Python, « {written} » s'écrit « {python} ».")
}

/// Handouts show code with its prompt.
pub const PASTED_PROMPT: Rule = Rule {
    catches: (">>> x = 1", "l'invite"),
    passes: "x >>> 1",
    advise: |scene| {
        let prompt = match scene.at {
            0 if scene.is_in(">>>") => ">>>",
            1 if scene.word(0) == "..." => "...",
            _ => return None,
        };
        Some(format!("« {prompt} » est l'invite de la console, et non du code : retirez-la."))
    },
};

/// Java and C start a comment with a slash.
pub const COMMENT: Rule = Rule {
    catches: ("x = 1 // le nombre de parties", "« # »"),
    passes: "x = 1 // / 2",
    advise: |scene| {
        // After a value, `//` divides by the first word of the comment.
        let follows_code =
            scene.is_juxtaposed(scene.at) && scene.at > 1 && scene.word(scene.at - 2) == "//";
        let opens_one = scene.physical.trim_start().starts_with("//")
            || scene.physical.trim_start().starts_with("/*")
            || scene.is_unexplained() && (scene.is_in("/*") || follows_code);
        opens_one.then(|| "en Python, un commentaire commence par « # ».".into())
    },
};

/// Two words elsewhere, one in Python.
pub const ELSE_IF: Rule = Rule {
    catches: ("if a: b\nelse if c: d", "« elif »"),
    passes: "else c:",
    advise: |scene| {
        let words = (scene.word(0).to_lowercase(), scene.word(1).to_lowercase());
        let python = match (words.0.as_str(), words.1.as_str()) {
            ("else", "if") | ("sinon", "si") => "elif",
            ("tant", "que") => "while",
            _ => return None,
        };
        Some(say_instead(&scene.excerpt(0, 1), python))
    },
};

/// `for i = 1 to 10` and `for i in 1..10` count without `range`.
pub const COUNTING_LOOP: Rule = Rule {
    catches: ("for i = 1 to 10:", "for i in range("),
    passes: "for i range(3):",
    advise: |scene| {
        if !scene.is_unexplained() && scene.problem != Problem::AssignmentAsTest {
            return None;
        }
        let variable = if scene.kind(1) == Punct::OpenParen { 2 } else { 1 };
        if scene.kind(0) != Keyword::For || scene.kind(variable) != TokenKind::Name {
            return None;
        }
        let has_interval =
            scene.at == 4 && (scene.word(3).ends_with('.') || matches!(scene.word(4), "to" | "à"));
        (has_interval || matches!(scene.word(variable + 1), "=" | "de" | "from" | "allant")).then(
            || {
                let header = format!("for {} in range(début, fin):", scene.word(variable));
                format!("une boucle qui compte s'écrit « {header} » ; la fin est exclue.")
            },
        )
    },
};

/// Algorithms are first taught in French.
pub const FIRST_WORD: Rule = Rule {
    catches: ("si x > 2 alors", "« if »"),
    passes: "si vous voulez bien",
    advise: |scene| {
        // A sentence may start with the same word: only a header ends with a colon.
        let python = translate(FIRST_WORDS, scene.word(0))?;
        let is_header =
            ["if", "else", "elif", "for", "while", "def", "class", "except"].contains(&python);
        let last = scene.word(scene.line.len() - 1);
        let fits = is_header && [":", "alors", "faire", "}"].contains(&last)
            || scene.at == 1 && scene.is_juxtaposed(1) && !scene.is_juxtaposed(2);
        fits.then(|| say_instead(scene.word(0), python))
    },
};

/// Other languages open a block with a word or a brace.
pub const BLOCK_DELIMITER: Rule = Rule {
    catches: ("if x > 2 then", "un bloc s'ouvre par « : »"),
    passes: "if x > 2",
    advise: |scene| {
        let word = scene.word(scene.at);
        let is_header = matches!(
            scene.kind(0),
            TokenKind::Keyword(
                Keyword::If
                    | Keyword::Elif
                    | Keyword::Else
                    | Keyword::While
                    | Keyword::For
                    | Keyword::Def
                    | Keyword::Class
            )
        );
        (is_header
            && !scene.is_bracketed()
            && ["{", ";", "then", "do", "alors", "faire"].contains(&word))
        .then(|| {
            format!(
                "un bloc s'ouvre par « : », et non par « {word} » ; \
                 ses lignes sont ensuite indentées."
            )
        })
    },
};

/// JavaScript and C name a variable's kind first.
pub const DECLARATION: Rule = Rule {
    catches: ("var x = 3;", "« x = 3 »"),
    passes: "ma variable = 3",
    advise: |scene| {
        const TYPES: [&str; 7] = ["bool", "str", "string", "list", "var", "let", "const"];
        if scene.word(scene.before()) == "new" && scene.kind(scene.at) == TokenKind::Name {
            return Some(format!(
                "un objet se crée sans « new » : « {}(…) ».",
                scene.word(scene.at)
            ));
        }
        (scene.at == 1 && TYPES.contains(&scene.word(0)) && scene.kind(2) == Punct::Assign).then(
            || {
                let assignment = scene.tail(1);
                let assignment = assignment.trim_end_matches(';');
                format!("une variable ne se déclare pas : écrivez seulement « {assignment} ».")
            },
        )
    },
};

/// A sign of another language, or one with its characters swapped.
pub const SIGN: Rule = Rule {
    catches: ("if a => 3: b", "« >= »"),
    passes: "f = (x) => x",
    advise: |scene| {
        if let Some((written, python)) = SIGNS.iter().find(|(written, _)| scene.is_in(written)) {
            let is_arrow_function =
                *written == "=>" && scene.kind(1) == Punct::Assign && scene.at > 2;
            return (!is_arrow_function).then(|| say_instead(written, python));
        }
        let follows_operand = scene.kind(scene.before()).ends_expression();
        let precedes_operand = scene.kind(scene.at + 1).starts_expression();
        let hint = match scene.word(scene.at) {
            "!" if !follows_operand && precedes_operand => {
                return Some(say_instead("!", "not"));
            }
            "!" if follows_operand && !precedes_operand => {
                "la factorielle s'écrit « math.factorial(n) », et la différence « != »."
            }
            ":=" if scene.at == 1 => "une affectation s'écrit avec « = » seul.",
            ";" if scene.open_bracket().is_some_and(|open| scene.word(open) == "[") => {
                "les éléments d'une liste se séparent par des virgules, \
                 et non par « ; » comme en OCaml."
            }
            ";" if scene.is_bracketed() => {
                "les éléments se séparent par des virgules, et non par « ; »."
            }
            "?" if scene.line[scene.at..].iter().any(|token| token.kind == Punct::Colon)
                && !scene.ends_with_colon() =>
            {
                "un choix entre deux valeurs s'écrit « a if condition else b »."
            }
            "$" if scene.kind(scene.at + 1) == TokenKind::Name => {
                "un nom de variable s'écrit sans « $ »."
            }
            "`" => {
                "une chaîne s'écrit entre apostrophes ou entre guillemets, \
                 pas entre accents graves."
            }
            _ => return None,
        };
        Some(hint.into())
    },
};

/// `et`, `ou`, `mod`, or a keyword in capitals.
pub const OPERATOR_WORD: Rule = Rule {
    catches: ("if (a ou b): c", "« or »"),
    passes: "ceci ou bien cela",
    advise: |scene| {
        let (word, next) = (scene.word(scene.at), scene.kind(scene.at + 1));
        if !scene.is_juxtaposed(scene.at) {
            return None;
        }
        if scene.word(scene.before()) == "non" && scene.at > 1 {
            return Some(say_instead("non", "not"));
        }
        let is_operator =
            next.starts_expression() && (scene.at > 1 || !scene.is_juxtaposed(scene.at + 2));
        let shouted = || {
            Keyword::from_text(&word.to_lowercase())
                .filter(|word| matches!(word, Keyword::And | Keyword::Or | Keyword::In))
        };
        let python = translate(OPERATOR_WORDS, word).or_else(|| shouted().map(Keyword::text));
        python.filter(|_| is_operator).map(|python| say_instead(word, python))
    },
};

/// `++` is two signs to Python, and wants an operand.
pub const INCREMENT: Rule = Rule {
    catches: ("self.n++", "self.n += 1"),
    passes: "n +",
    advise: |scene| {
        let sign = scene.word(scene.before());
        let operand_end = scene.at.checked_sub(3)?;
        if !matches!(sign, "+" | "-") || scene.word(operand_end + 1) != sign {
            return None;
        }
        let is_whole_line = scene.kind(0) == TokenKind::Name
            && scene.at == scene.line.len()
            && !scene.has(TokenKind::Punct(Punct::Assign));
        let name = if is_whole_line { scene.excerpt(0, operand_end) } else { "x".into() };
        Some(format!("« {sign}{sign} » n'existe pas en Python : écrivez « {name} {sign}= 1 »."))
    },
};

/// French puts a space between thousands.
pub const GROUPED_DIGITS: Rule = Rule {
    catches: ("n = 1 000", "1_000_000"),
    passes: "n = 1 2",
    advise: |scene| {
        let is_number = |at| matches!(scene.kind(at), TokenKind::Number(_));
        let is_group =
            is_number(scene.before()) && is_number(scene.at) && scene.word(scene.at) == "000";
        is_group.then(|| "un nombre s'écrit sans espace : 1000000, ou 1_000_000.".into())
    },
};
