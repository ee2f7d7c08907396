//! What holds for any text, tried on seeded heaps of tokens.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const FRAGMENTS: &str = "( ) [ ] { } : , . = * - ! ; @ # \\ ' \" ''' f' f\" rb' {{ \\N{ \\x \
    ** := += ... a é 0 1. 0x ’ “ « » – ? >>> si taille proposer creer print match type";
const FOREIGN: &str = "( ) ( ) [ ] { } [| |] ; ;; :: : , . = == < > -> ++ ! ? | é 1 Carte int new \
    public class def for if else then let rec fun val type match raise List.hd Math.random py";
const BLANKS: [&str; 8] = [" ", " ", "\n", "\n ", "\r", "\t", "\u{a0}", "\u{200b}"];

fn any_text() -> impl Strategy<Value = String> {
    let words: Vec<_> = FRAGMENTS.split(' ').chain(KEYWORDS.iter().copied()).collect();
    let fragment =
        prop_oneof![3 => prop::sample::select(words), 2 => prop::sample::select(&BLANKS[..])];
    prop::collection::vec(fragment, 0..12).prop_map(|fragments| fragments.concat())
}

fn any_foreign_line() -> impl Strategy<Value = String> {
    let words: Vec<_> = FOREIGN.split(' ').collect();
    prop::collection::vec(prop::sample::select(words), 1..9).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        cases: 4000,
        ..Default::default()
    })]

    #[test]
    fn an_error_points_into_the_text_and_agrees_with_readiness(text in any_text()) {
        let is_ready = matches!(readiness(&text, COMMANDS), Readiness::Complete | Readiness::Open);
        match parse(&text, COMMANDS) {
            Ok(_) => prop_assert!(is_ready),
            Err(error) => {
                prop_assert!(!is_ready || error.diagnostic.message.ends_with("character name"));
                prop_assert!(text.get(error.diagnostic.span.range()).is_some());
            }
        }
    }

    #[test]
    fn any_mix_of_java_and_ocaml_is_survived(line in any_foreign_line()) {
        let hint = parse(&line, COMMANDS).err().and_then(|error| error.diagnostic.hint);
        prop_assert!(hint.is_none_or(|hint| !hint.contains("«  »")));
    }

    #[test]
    fn commands_never_make_python_invalid(text in any_text()) {
        prop_assert!(parse(&text, Dialect::Python).is_err() || parse(&text, COMMANDS).is_ok());
    }

    #[test]
    fn pieces_cover_all_but_blanks_in_order(text in any_text()) {
        let is_skipped = |c| lexer::is_blank(c) || "\\\r\n".contains(c);
        let mut end = 0;
        for piece in pieces(&text) {
            prop_assert!(text[end..piece.span.start as usize].chars().all(is_skipped));
            end = piece.span.end as usize;
        }
        prop_assert!(text[end..].chars().all(is_skipped));
    }
}
