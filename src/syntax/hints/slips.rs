//! Slips within Python itself: a word misspelt, a sign forgotten, a clause out of place.

use super::foreign::{spelt, texts};
use super::{Rule, Scene, parses};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, TokenKind};
use crate::syntax::{KEYWORDS, is_identifier};

/// `'l'as de pique'`: the string ends earlier than its author thinks.
pub const QUOTE_IN_STRING: Rule = Rule {
    catches: ("print('l'as d'or')", "l'apostrophe de « l' »"),
    passes: "print('a'x)",
    advise: |scene| {
        const ELIDED: [&str; 12] =
            ["c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "aujourd"];
        let may_be_cut = matches!(
            scene.problem,
            Problem::UnclosedString { .. } | Problem::Unmatched(_) | Problem::Character(_)
        );
        if !may_be_cut && !scene.is_unexplained() {
            return None;
        }
        let strings = scene
            .line
            .iter()
            .filter(|token| matches!(token.kind, TokenKind::Str(_) | TokenKind::FStringEnd));
        strings.map(|token| scene.source.split_at(token.span.end as usize)).find_map(
            |(before, after)| {
                let after =
                    after.lines().next().filter(|after| after.starts_with(char::is_alphabetic))?;
                if before.ends_with('"') {
                    let quoted = after.split_once('"')?.0;
                    return (quoted.ends_with(char::is_alphabetic)
                        && before
                            .strip_suffix(" \"")?
                            .ends_with(|c: char| c.is_alphabetic() || c == ':'))
                    .then(|| {
                        "ce guillemet termine la chaîne : entourez-la d'apostrophes, \
                         ou écrivez \\\"."
                            .into()
                    });
                }
                let word =
                    before.strip_suffix('\'')?.rsplit(|c: char| !c.is_alphabetic()).next()?;
                let is_odd_one_out =
                    matches!(scene.problem, Problem::UnclosedString { .. }) && !word.is_empty();
                (is_odd_one_out
                    || after.contains('\'') && ELIDED.contains(&word.to_lowercase().as_str()))
                .then(|| {
                    format!(
                        "l'apostrophe de « {word}' » termine la chaîne : \
                         entourez celle-ci de guillemets \"…\", ou écrivez \\'."
                    )
                })
            },
        )
    },
};

/// An exercise whose blanks are still to be filled in.
pub const HOLE: Rule = Rule {
    catches: ("for ... in t: a", "à remplacer"),
    passes: "... x = 1",
    advise: |scene| {
        use Problem::{Assignment, AssignmentAsTest, AssignmentHere, AugmentedAssignment};
        let is_assignment = matches!(
            scene.problem,
            Assignment(_) | AssignmentAsTest | AssignmentHere(_) | AugmentedAssignment(_)
        );
        if !is_assignment && !scene.is_unexplained() {
            return None;
        }
        let is_dotted =
            [0, scene.before(), scene.at].iter().any(|&at| scene.kind(at) == Punct::Ellipsis);
        // Before a statement, the dots are rather a continuation prompt that was pasted.
        let is_prompt = scene.at == 1 && scene.kind(0) == Punct::Ellipsis;
        let mark =
            if scene.is_in("??") { "???" } else { (is_dotted && !is_prompt).then_some("...")? };
        Some(format!("il reste des « {mark} » à remplacer par votre code."))
    },
};

/// `as` is a card, and `lambda` a wavelength.
pub const RESERVED_WORD: Rule = Rule {
    catches: ("as = 14", "mot réservé"),
    passes: "x = = 3",
    advise: |scene| {
        let is_used_as_name = |at: usize| {
            let previous = at.checked_sub(1).map(|before| scene.kind(before));
            let is_listed =
                matches!(previous, Some(TokenKind::Punct(Punct::OpenParen | Punct::Comma)))
                    && matches!(
                        scene.kind(at + 1),
                        TokenKind::Punct(Punct::Comma | Punct::CloseParen)
                    );
            let is_defined =
                matches!(previous, Some(TokenKind::Keyword(Keyword::Def | Keyword::Class)));
            let is_attribute = previous == Some(TokenKind::Punct(Punct::Dot))
                && !scene.source[..scene.line[at].span.start as usize].ends_with(' ');
            let is_assigned = scene.kind(at + 1) == Punct::Assign
                && !previous.is_some_and(TokenKind::ends_expression);
            is_listed && scene.kind(0) == Keyword::Def || is_defined || is_attribute || is_assigned
        };
        let is_keyword = |&at: &usize| matches!(scene.kind(at), TokenKind::Keyword(_));
        let at = [scene.at, scene.before()]
            .into_iter()
            .filter(is_keyword)
            .find(|&at| is_used_as_name(at))?;
        Some(format!(
            "« {0} » est un mot réservé de Python : choisissez un autre nom, par exemple « {0}_ ».",
            scene.word(at)
        ))
    },
};

/// A word is taken for a keyword if the line parses with that keyword in its place.
pub const MISSPELT_KEYWORD: Rule = Rule {
    catches: ("fro i in range(3):\n  pass", "« for » ?"),
    passes: "mot 'abc'",
    advise: |scene| {
        let words = &scene.written;
        let is_header = words.last()?.text == ":";
        let mends = |at: usize, keyword: &'static str| {
            let mut mended = words.clone();
            mended[at].text = keyword;
            let line = spelt(&mended);
            parses(&line) || at == 0 && words.len() > 3 && parses(&(line + ":"))
        };
        words.iter().enumerate().filter(|(_, word)| word.is_name()).find_map(|(at, word)| {
            let mut near =
                KEYWORDS.iter().filter(|keyword| is_slip_for(word.text, keyword, is_header));
            near.find(|keyword| mends(at, keyword)).map(|meant| suggest(word.text, meant))
        })
    },
};

/// Many names are one letter away from a short keyword: in a header, that is still the likeliest.
fn is_slip_for(word: &str, keyword: &str, is_header: bool) -> bool {
    let letters = |word: &str| {
        let mut letters: Vec<_> = word.to_lowercase().chars().collect();
        letters.sort_unstable();
        letters
    };
    let is_near = || strsim::osa_distance(&word.to_lowercase(), keyword) == 1;
    (2..=10).contains(&word.len())
        && (letters(word) == letters(keyword) || (keyword.len() > 3 || is_header) && is_near())
}

pub fn suggest(word: &str, meant: &str) -> String {
    format!("« {word} » est inconnu : vouliez-vous écrire « {meant} » ?")
}

/// A clause is misaligned, or a line stands between it and its block.
pub const ORPHAN_CLAUSE: Rule = Rule {
    catches: ("if a:\n  b\n  else:", "ne se rattache à aucun « if »"),
    passes: "if a: b\nelse c:",
    advise: |scene| {
        let opener = match scene.kind(0) {
            TokenKind::Keyword(Keyword::Else | Keyword::Elif) if scene.at == 0 => "if",
            TokenKind::Keyword(Keyword::Except | Keyword::Finally) if scene.at == 0 => "try",
            _ => return None,
        };
        Some(format!(
            "ce « {} » ne se rattache à aucun « {opener} » : \
             il doit suivre son bloc immédiatement, \
             avec la même indentation que le « {opener} ».",
            scene.word(0)
        ))
    },
};

/// `elif` takes a condition, and `else` none.
pub const CLAUSE_TEST: Rule = Rule {
    catches: ("if a: b\nelse c > 1:", "« elif »"),
    passes: "if a: b\nelse",
    advise: |scene| {
        let hint = match (scene.kind(0), scene.kind(1)) {
            _ if scene.at != 1 => return None,
            (TokenKind::Keyword(Keyword::Else), next)
                if next.starts_expression() && scene.ends_with_colon() =>
            {
                "« else » ne prend pas de condition : pour en ajouter une, écrivez « elif »."
            }
            (TokenKind::Keyword(Keyword::Elif), TokenKind::Punct(Punct::Colon)) => {
                "« elif » demande une condition ; pour tous les autres cas, écrivez « else: »."
            }
            (
                TokenKind::Keyword(Keyword::If | Keyword::While),
                TokenKind::Punct(Punct::Colon) | TokenKind::Newline,
            ) => "il manque la condition.",
            _ => return None,
        };
        Some(hint.into())
    },
};

/// A loop has one form.
pub const LOOP_WITHOUT_IN: Rule = Rule {
    catches: ("for i range(3):", "il manque « in »"),
    passes: "for i in range(3)",
    advise: |scene| {
        let lack = match (scene.word(0), scene.word(1)) {
            ("for", _) if !scene.has(TokenKind::Keyword(Keyword::In)) => "il manque « in »",
            ("for", "in") => "il manque la variable",
            ("for", "each" | "chaque") if scene.at == 2 => "ce mot est en trop",
            _ => return None,
        };
        Some(format!("{lack} : une boucle s'écrit « for x in valeurs: »."))
    },
};

/// The line of a `def` has many parts to forget.
pub const DEFINITION: Rule = Rule {
    catches: ("def f: a", "def f():"),
    passes: "def f() a",
    advise: |scene| {
        let is_bare_signature = scene.kind(0) == TokenKind::Name
            && scene.kind(1) == Punct::OpenParen
            && scene.ends_with_colon();
        if is_bare_signature
            && let Some(name @ ("__init__" | "__str__" | "__repr__")) =
                scene.word(0).strip_prefix("def")
        {
            return Some(format!("il manque une espace après « def » : « def {name}( »."));
        }
        if is_bare_signature && scene.at + 1 >= scene.line.len() {
            return Some(format!(
                "pour définir une fonction, commencez par « def {}( » ; pour l'appeler, \
                 retirez « : ».",
                scene.word(0)
            ));
        }
        if scene.kind(0) != Keyword::Def || scene.kind(1) != TokenKind::Name {
            return None;
        }
        match scene.kind(scene.at) {
            TokenKind::Punct(Punct::Colon) | TokenKind::Newline if scene.at == 2 => Some(format!(
                "une fonction a des parenthèses, même sans paramètre : « def {}(): ».",
                scene.word(1)
            )),
            TokenKind::Punct(Punct::Arrow) if scene.word(scene.before()) == ":" => {
                Some("le type du résultat vient avant les deux-points : « ) -> int: ».".into())
            }
            TokenKind::Punct(Punct::Dot) if scene.is_bracketed() => {
                Some("dans un « def », chaque paramètre est un simple nom, sans point.".into())
            }
            TokenKind::Number(_) | TokenKind::Str(_) | TokenKind::Punct(Punct::OpenBracket)
                if scene.is_bracketed() =>
            {
                Some(
                    "dans un « def », les paramètres sont des noms ; \
                     les valeurs se donnent à l'appel."
                        .into(),
                )
            }
            TokenKind::Name if scene.is_bracketed() && scene.is_juxtaposed(scene.at) => {
                Some(missing_comma(scene))
            }
            _ => None,
        }
    },
};

/// Mathematics compares with one `=`.
pub const ASSIGNMENT_IN_TEST: Rule = Rule {
    catches: ("while a == 1 and b + 1 = 2: c", "« == »"),
    passes: "if a == : c",
    advise: |scene| {
        use Keyword::{Assert, Elif, If, Return, While};
        let is_test =
            matches!(scene.kind(0), TokenKind::Keyword(If | Elif | While | Assert | Return))
                || scene.is_bracketed()
                    && scene.line[..scene.at].iter().any(|token| token.kind == If);
        let equals = if scene.problem == Problem::MissingElse {
            scene.line.iter().position(|token| token.span.start >= scene.span.end)?
        } else {
            scene.at
        };
        (is_test
            && scene.kind(equals) == Punct::Assign
            && scene.kind(equals + 1).starts_expression())
        .then(|| super::problems::COMPARE.into())
    },
};

/// French says "x > 1 et < 5".
pub const MISSING_OPERAND: Rule = Rule {
    catches: ("if a > 1 and < 5: b", "deux membres"),
    passes: "x = * / 2",
    advise: |scene| {
        let (before, next) = (scene.word(scene.before()), scene.word(scene.at));
        let is_comparator = |word| matches!(word, "==" | "!=" | "<" | "<=" | ">" | ">=");
        if matches!(before, "and" | "or") && is_comparator(next) {
            return Some(format!(
                "chaque comparaison a ses deux membres : \
                 répétez la valeur comparée entre « {before} » et « {next} »."
            ));
        }
        if next == "," && matches!(before, "," | "(" | "[" | "{") {
            return Some("il manque une valeur avant cette virgule, ou elle est en trop.".into());
        }
        let is_operator = is_comparator(before)
            || matches!(
                before,
                "=" | "+="
                    | "-="
                    | "*="
                    | "+"
                    | "-"
                    | "*"
                    | "/"
                    | "//"
                    | "%"
                    | "**"
                    | "and"
                    | "or"
                    | "not"
                    | "in"
            );
        (is_operator
            && scene.problem == Problem::Invalid
            && matches!(next, "" | ":" | ")" | "]" | ","))
        .then(|| format!("il manque une valeur après « {before} »."))
    },
};

/// A name is one word.
pub const NAME_WITH_SPACE: Rule = Rule {
    catches: ("ma variable = 3", "ma_variable"),
    passes: "ma variable",
    advise: |scene| {
        let first =
            usize::from(matches!(scene.kind(0), TokenKind::Keyword(Keyword::Def | Keyword::Class)));
        let words: Vec<_> = (first..scene.line.len())
            .take_while(|&at| scene.kind(at) == TokenKind::Name)
            .map(|at| scene.word(at))
            .collect();
        let is_named =
            first == 1 || scene.kind(words.len()) == Punct::Assign && scene.at < words.len();
        (is_named && (2..=4).contains(&words.len()))
            .then(|| format!("un nom ne contient pas d'espace : écrivez « {} ».", words.join("_")))
    },
};

/// A colon divides at school, and pairs in a dictionary.
pub const MISPLACED_COLON: Rule = Rule {
    catches: ("x = 6 : 2", "« / »"),
    passes: "x = 6 :",
    advise: |scene| {
        let has_sides = scene.kind(scene.before()).ends_expression()
            && scene.kind(scene.at + 1).starts_expression();
        if scene.kind(scene.at) != Punct::Colon || !has_sides {
            return None;
        }
        let hint = match scene
            .open_bracket()
            .map(|open| (scene.word(open), scene.word(open.max(1) - 1)))
        {
            Some(("[", _)) if scene.kind(scene.before()).is_string() => {
                "un dictionnaire s'écrit entre accolades : {clé: valeur}."
            }
            Some(("(", "range")) => "les bornes de range se séparent par une virgule.",
            None if scene.kind(1) == Punct::Assign
                && !scene.has(TokenKind::Keyword(Keyword::If)) =>
            {
                "la division s'écrit « / »."
            }
            _ => return None,
        };
        Some(hint.into())
    },
};

/// A module is named as a variable is, not as a file.
pub const MALFORMED_IMPORT: Rule = Rule {
    catches: ("import TPA03.21", "renommez-le"),
    passes: "import a b",
    advise: |scene| {
        let hint = match (scene.word(0), scene.kind(scene.at)) {
            ("import" | "from", TokenKind::Str(_)) if scene.at == 1 => {
                "le nom d'un module s'écrit sans guillemets et sans « .py »."
            }
            ("import" | "from", TokenKind::Number(_) | TokenKind::Punct(Punct::Minus))
                if scene.at == 2 =>
            {
                "pour être importé, un fichier ne doit avoir ni point ni tiret dans son nom : \
                 renommez-le."
            }
            ("from", TokenKind::Newline) if !scene.has(TokenKind::Keyword(Keyword::Import)) => {
                "il manque la fin : « from module import nom »."
            }
            _ => return None,
        };
        Some(hint.into())
    },
};

/// `global` declares, and assigns nothing.
pub const DECLARED_WITH_VALUE: Rule = Rule {
    catches: ("global n = 0", "« global n »"),
    passes: "global 3",
    advise: |scene| {
        let [keyword @ ("global" | "nonlocal"), name, "=", ..] = *texts(&scene.written) else {
            return None;
        };
        Some(format!("écrivez « {keyword} {name} » seul sur sa ligne, puis « {} ».", scene.tail(1)))
    },
};

/// An apostrophe opens a string.
pub const APOSTROPHE_IN_NAME: Rule = Rule {
    catches: ("l'age = 3", "« l_age »"),
    passes: "age = 'trois",
    advise: |scene| {
        let (start, end) = scene.physical.split_once('=')?.0.trim().split_once('\'')?;
        let name = format!("{start}_{end}");
        (is_identifier(start)
            && is_identifier(&name)
            && matches!(scene.problem, Problem::UnclosedString { .. }))
        .then(|| format!("un nom ne contient pas d'apostrophe : écrivez « {name} »."))
    },
};

/// A line of the exercise's statement, or a comment without its sign.
pub const PROSE: Rule = Rule {
    catches: ("Pour chaque valeur on calcule", "une phrase"),
    passes: "deux mots",
    advise: |scene| {
        let is_sentence = (0..3).all(|at| scene.kind(at) == TokenKind::Name);
        is_sentence.then(|| {
            "si cette ligne est une phrase et non du code, faites-la commencer par « # ».".into()
        })
    },
};

/// Two operands with nothing between them.
pub const JUXTAPOSITION: Rule = Rule {
    catches: ("f(1 2)", "virgule entre « 1 » et « 2 »"),
    passes: "f(1 +)",
    advise: |scene| {
        if !scene.is_juxtaposed(scene.at) || matches!(scene.problem, Problem::Expected(_)) {
            return None;
        }
        let (before, next) =
            (scene.excerpt(scene.before(), scene.before()), scene.excerpt(scene.at, scene.at));
        match (scene.kind(scene.before()), scene.kind(scene.at)) {
            (TokenKind::Name, TokenKind::Name) if is_message(scene) => Some(
                "un texte s'écrit entre guillemets ; deux variables se séparent par une virgule."
                    .into(),
            ),
            _ if scene.problem == Problem::MissingComma => Some(missing_comma(scene)),
            (TokenKind::Name, TokenKind::Number(_) | TokenKind::Str(_))
                if scene.line.len() == 2 =>
            {
                Some(format!(
                    "pour appeler une fonction, écrivez « {before}({next}) » ; \
                     pour affecter une valeur, « {before} = {next} »."
                ))
            }
            (TokenKind::Number(_) | TokenKind::Str(_), TokenKind::Name)
                if scene.kind(1) == Punct::Assign =>
            {
                Some(format!("il manque un opérateur entre « {before} » et « {next} »."))
            }
            _ => None,
        }
    },
};

/// `print(Bonjour tout le monde)`
fn is_message(scene: &Scene) -> bool {
    let opens = |open: usize| open > 0 && matches!(scene.word(open - 1), "print" | "input");
    scene.open_bracket().is_some_and(|open| opens(open) && open + 2 == scene.at)
}

fn missing_comma(scene: &Scene) -> String {
    let (before, next) =
        (scene.excerpt(scene.before(), scene.before()), scene.excerpt(scene.at, scene.at));
    format!("il manque sans doute une virgule entre « {before} » et « {next} ».")
}
