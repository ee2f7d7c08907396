//! Habits from elsewhere: French, pseudo-code, mathematics, other languages, the terminal.

use super::{Rule, Scene};
use crate::syntax::token::{Keyword, Punct, TokenKind};

pub const RULES: &[Rule] = &[
    pasted_prompt,
    terminal_command,
    comment,
    else_if,
    counting_loop,
    first_word,
    block_delimiter,
    declaration,
    sign,
    operator_word,
    increment,
    grouped_digits,
];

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

fn say_instead(written: &str, python: &str) -> String {
    format!("en Python, « {written} » s'écrit « {python} ».")
}

fn pasted_prompt(scene: &Scene) -> Option<String> {
    let prompt = match scene.at {
        0 if scene.is_in(">>>") => ">>>",
        1 if scene.word(0) == "..." => "...",
        _ => return None,
    };
    Some(format!("« {prompt} » est l'invite de la console, et non du code : retirez-la."))
}

fn terminal_command(scene: &Scene) -> Option<String> {
    const PROGRAMS: [&str; 6] = ["pip", "pip3", "python", "python3", "pupitre", "cd"];
    let program = scene.word(0);
    (scene.at == 1 && scene.kind(1) == TokenKind::Name && PROGRAMS.contains(&program)).then(|| {
        format!("« {program} » est une commande du terminal : elle se tape hors de pupitre.")
    })
}

fn comment(scene: &Scene) -> Option<String> {
    let opens_one = scene.word(0) == "//" || scene.is_in("/*");
    opens_one.then(|| "en Python, un commentaire commence par « # ».".into())
}

fn else_if(scene: &Scene) -> Option<String> {
    let words = (scene.word(0).to_lowercase(), scene.word(1).to_lowercase());
    let python = match (words.0.as_str(), words.1.as_str()) {
        ("else", "if") | ("sinon", "si") => "elif",
        ("tant", "que") => "while",
        _ => return None,
    };
    Some(say_instead(&scene.excerpt(0, 1), python))
}

/// `for i = 1 to 10`, `for (i = 0; …)`, `for i in 1..10`.
pub fn counting_loop(scene: &Scene) -> Option<String> {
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
}

fn first_word(scene: &Scene) -> Option<String> {
    // A sentence may start with the same word: only a header ends with a colon.
    let python = translate(FIRST_WORDS, scene.word(0))?;
    let is_header =
        ["if", "else", "elif", "for", "while", "def", "class", "except"].contains(&python);
    let last = scene.word(scene.line.len() - 1);
    let fits = is_header && [":", "alors", "faire", "}"].contains(&last)
        || scene.at == 1 && scene.is_juxtaposed(1) && !scene.is_juxtaposed(2);
    fits.then(|| say_instead(scene.word(0), python))
}

fn block_delimiter(scene: &Scene) -> Option<String> {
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
            "un bloc s'ouvre par « : », et non par « {word} » ; ses lignes sont ensuite indentées."
        )
    })
}

fn declaration(scene: &Scene) -> Option<String> {
    const TYPES: [&str; 12] = [
        "int", "float", "double", "bool", "boolean", "char", "str", "string", "String", "var",
        "let", "const",
    ];
    if scene.word(scene.before()) == "new" && scene.kind(scene.at) == TokenKind::Name {
        return Some(format!("un objet se crée sans « new » : « {}(…) ».", scene.word(scene.at)));
    }
    (scene.at == 1 && TYPES.contains(&scene.word(0)) && scene.kind(2) == Punct::Assign).then(|| {
        format!("une variable ne se déclare pas : écrivez seulement « {} ».", scene.tail(1))
    })
}

fn sign(scene: &Scene) -> Option<String> {
    if let Some((written, python)) = SIGNS.iter().find(|(written, _)| scene.is_in(written)) {
        let is_arrow_function = *written == "=>" && scene.kind(1) == Punct::Assign && scene.at > 2;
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
            "une chaîne s'écrit entre apostrophes ou entre guillemets, pas entre accents graves."
        }
        _ => return None,
    };
    Some(hint.into())
}

fn operator_word(scene: &Scene) -> Option<String> {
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
}

fn increment(scene: &Scene) -> Option<String> {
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
}

fn grouped_digits(scene: &Scene) -> Option<String> {
    let is_number = |at| matches!(scene.kind(at), TokenKind::Number(_));
    let is_group =
        is_number(scene.before()) && is_number(scene.at) && scene.word(scene.at) == "000";
    is_group.then(|| "un nombre s'écrit sans espace : 1000000, ou 1_000_000.".into())
}
