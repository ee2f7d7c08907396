//! Slips within Python itself: a word misspelt, a sign forgotten, a clause out of place.

use super::{Rule, Scene};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, TokenKind};
use crate::syntax::{Dialect, closest};

pub const RULES: &[Rule] = &[
    reserved_word,
    misspelt_keyword,
    misspelt_verb,
    misplaced_command,
    orphan_clause,
    clause_test,
    loop_without_in,
    definition,
    assignment_in_test,
    missing_operand,
    name_with_space,
    prose,
    juxtaposition,
];

/// `'l'as de pique'`: the string ends earlier than its author thinks.
pub fn quote_in_string(scene: &Scene) -> Option<String> {
    const ELIDED: [&str; 12] =
        ["c", "d", "j", "l", "m", "n", "s", "t", "qu", "jusqu", "lorsqu", "aujourd"];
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
                    "ce guillemet termine la chaîne : entourez-la d'apostrophes, ou écrivez \\\"."
                        .into()
                });
            }
            let word = before.strip_suffix('\'')?.rsplit(|c: char| !c.is_alphabetic()).next()?;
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
}

/// An exercise whose blanks are still to be filled in.
pub fn hole(scene: &Scene) -> Option<String> {
    let is_dotted =
        [0, scene.before(), scene.at].iter().any(|&at| scene.kind(at) == Punct::Ellipsis);
    // Before a statement, the dots are rather a continuation prompt that was pasted.
    let is_prompt = scene.at == 1 && scene.kind(0) == Punct::Ellipsis;
    let mark =
        if scene.is_in("??") { "???" } else { (is_dotted && !is_prompt).then_some("...")? };
    Some(format!("il reste des « {mark} » à remplacer par votre code."))
}

fn reserved_word(scene: &Scene) -> Option<String> {
    let is_used_as_name = |at: usize| {
        let previous = at.checked_sub(1).map(|before| scene.kind(before));
        let is_listed = matches!(previous, Some(TokenKind::Punct(Punct::OpenParen | Punct::Comma)))
            && matches!(scene.kind(at + 1), TokenKind::Punct(Punct::Comma | Punct::CloseParen));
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
}

/// `whlie x:`, `Return x`.
fn misspelt_keyword(scene: &Scene) -> Option<String> {
    let keywords: &[&str] = match scene.kind(0) {
        TokenKind::Name if scene.ends_with_colon() => &[
            "if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally",
            "with",
        ],
        TokenKind::Name if scene.at == 1 && scene.is_juxtaposed(1) && !scene.is_juxtaposed(2) => {
            &["return", "import", "from", "assert", "raise", "global", "del", "yield"]
        }
        _ => return None,
    };
    closest(scene.word(0), keywords.iter().copied()).map(|meant| suggest(scene.word(0), meant))
}

/// `enfiller 5`
fn misspelt_verb(scene: &Scene) -> Option<String> {
    let Dialect::Commands(verbs) = scene.dialect else { return None };
    let word = scene.word(scene.before());
    let is_in_place = scene.is_juxtaposed(scene.at)
        && (scene.at == 1 || matches!(scene.word(scene.at - 2), "=" | "("));
    if !is_in_place || scene.kind(scene.before()) != TokenKind::Name || verbs.verb(word).is_some() {
        return None;
    }
    verbs.nearest(word).map(|meant| suggest(word, &meant))
}

fn suggest(word: &str, meant: &str) -> String {
    format!("« {word} » est inconnu : vouliez-vous écrire « {meant} » ?")
}

/// `if est_vide P:`
fn misplaced_command(scene: &Scene) -> Option<String> {
    let Dialect::Commands(verbs) = scene.dialect else { return None };
    // The parser stops at the argument if no command may start there, or else at a comma.
    let verb = scene.at.checked_sub(if scene.kind(scene.at) == Punct::Comma { 2 } else { 1 })?;
    verbs.verb(scene.word(verb)).filter(|_| verb > 0 && scene.is_juxtaposed(verb + 1))?;
    let is_short = matches!(scene.word(verb + 2), "" | ":" | "," | ")" | "]");
    let call =
        format!("{}({})", scene.word(verb), if is_short { scene.word(verb + 1) } else { "…" });
    Some(format!("une commande sans parenthèses doit être seule : ici, écrivez « {call} »."))
}

fn orphan_clause(scene: &Scene) -> Option<String> {
    let opener = match scene.kind(0) {
        TokenKind::Keyword(Keyword::Else | Keyword::Elif) if scene.at == 0 => "if",
        TokenKind::Keyword(Keyword::Except | Keyword::Finally) if scene.at == 0 => "try",
        _ => return None,
    };
    Some(format!(
        "ce « {} » ne se rattache à aucun « {opener} » : il doit suivre son bloc immédiatement, \
         avec la même indentation que le « {opener} ».",
        scene.word(0)
    ))
}

fn clause_test(scene: &Scene) -> Option<String> {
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
}

fn loop_without_in(scene: &Scene) -> Option<String> {
    (scene.kind(0) == Keyword::For && !scene.has(TokenKind::Keyword(Keyword::In)))
        .then(|| "il manque « in » : une boucle s'écrit « for x in valeurs: ».".into())
}

fn definition(scene: &Scene) -> Option<String> {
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
            "pour définir une fonction, commencez par « def {}( » ; pour l'appeler, retirez « : ».",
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
        TokenKind::Number(_) | TokenKind::Str(_) | TokenKind::Punct(Punct::OpenBracket)
            if matches!(scene.word(scene.before()), "(" | ",") =>
        {
            Some(
                "dans un « def », les paramètres sont des noms ; les valeurs se donnent à l'appel."
                    .into(),
            )
        }
        TokenKind::Name if scene.is_bracketed() && scene.is_juxtaposed(scene.at) => {
            Some(missing_comma(scene))
        }
        _ => None,
    }
}

fn assignment_in_test(scene: &Scene) -> Option<String> {
    use Keyword::{Assert, Elif, If, Return, While};
    let is_test = matches!(scene.kind(0), TokenKind::Keyword(If | Elif | While | Assert | Return))
        || scene.is_bracketed() && scene.line[..scene.at].iter().any(|token| token.kind == If);
    let equals = if scene.problem == Problem::MissingElse {
        scene.line.iter().position(|token| token.span.start >= scene.span.end)?
    } else {
        scene.at
    };
    (is_test && scene.kind(equals) == Punct::Assign && scene.kind(equals + 1).starts_expression())
        .then(|| super::problems::COMPARE.into())
}

fn missing_operand(scene: &Scene) -> Option<String> {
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
    (is_operator && scene.problem == Problem::Invalid && matches!(next, "" | ":" | ")" | "]" | ","))
        .then(|| format!("il manque une valeur après « {before} »."))
}

fn name_with_space(scene: &Scene) -> Option<String> {
    let first =
        usize::from(matches!(scene.kind(0), TokenKind::Keyword(Keyword::Def | Keyword::Class)));
    let words: Vec<_> = (first..scene.line.len())
        .take_while(|&at| scene.kind(at) == TokenKind::Name)
        .map(|at| scene.word(at))
        .collect();
    let is_named = first == 1 || scene.kind(words.len()) == Punct::Assign;
    (is_named && (2..=4).contains(&words.len()))
        .then(|| format!("un nom ne contient pas d'espace : écrivez « {} ».", words.join("_")))
}

fn prose(scene: &Scene) -> Option<String> {
    let is_sentence = (0..3).all(|at| scene.kind(at) == TokenKind::Name);
    is_sentence.then(|| {
        "si cette ligne est une phrase et non du code, faites-la commencer par « # ».".into()
    })
}

fn juxtaposition(scene: &Scene) -> Option<String> {
    if !scene.is_juxtaposed(scene.at) || matches!(scene.problem, Problem::Expected(_)) {
        return None;
    }
    let (before, next) =
        (scene.excerpt(scene.before(), scene.before()), scene.excerpt(scene.at, scene.at));
    match (scene.kind(scene.before()), scene.kind(scene.at)) {
        _ if scene.problem == Problem::MissingComma => Some(missing_comma(scene)),
        (TokenKind::Name, TokenKind::Number(_) | TokenKind::Str(_)) if scene.line.len() == 2 => {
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
}

fn missing_comma(scene: &Scene) -> String {
    let (before, next) =
        (scene.excerpt(scene.before(), scene.before()), scene.excerpt(scene.at, scene.at));
    format!("il manque sans doute une virgule entre « {before} » et « {next} ».")
}
