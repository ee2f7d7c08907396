//! The search and the strategy, against the plainest programs that give the same answers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sha2::{Digest, Sha256};

use super::*;
use crate::models::hasard::Hasard;

fn dictionnaire(text: &str) -> Dictionnaire {
    Dictionnaire::parse(text).unwrap().0
}

fn tirage(lettres: &str) -> Tirage {
    lettres.parse().unwrap()
}

fn letter_count(word: &str) -> usize {
    word.replace('-', "").len()
}

fn can_spell(lettres: &str, word: &str) -> bool {
    word.chars().all(|c| c == '-' || word.matches(c).count() <= lettres.matches(c).count())
}

#[test]
fn the_built_in_list_is_the_documented_one() {
    let list: String = Dictionnaire::built_in().mots().flat_map(|word| [word, "\n"]).collect();
    let sum = format!("{:x}", Sha256::digest(&list));
    assert_eq!(sum, "142f947cbc63142c8aa4e79af491af8be85ddcade6f07629214b373da0d214f4");
    assert_eq!(list.lines().count(), 323_571);
}

#[test]
fn a_list_is_read_however_it_is_written() {
    let text = "Cœur\r\n  E\u{301}crou \r\n\r\nROC\rroc\nl'eau\nsous‑marin\n-a\na--b\n12\nﬁn";
    let (dictionnaire, unusable) = Dictionnaire::parse(text).unwrap();
    let mots: Vec<_> = dictionnaire.mots().collect();
    assert_eq!(mots, ["coeur", "ecrou", "fin", "roc", "sous-marin"]);
    assert_eq!(unusable, [6, 8, 9, 10]);
}

#[test]
fn a_list_needs_a_word() {
    for text in ["", "\n \n", "12\n-\n", &"a".repeat(1000)] {
        assert_eq!(Dictionnaire::parse(text).err(), Some(Error::NoWords));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let score = |mot| Dictionnaire::built_in().score(tirage("sinusamor").lettres(), mot);
    assert_eq!(["sous-marin", "sousmarin", "Maïs"].map(score), [Ok(9), Ok(9), Ok(4)]);
    assert_eq!(
        ["maman", "zoo", "rsm", "", "a1"].map(|mot| score(mot).unwrap_err().to_string()),
        [
            "il faudrait 2 M, le tirage n'en a que 1",
            "il n'y a pas de Z dans le tirage",
            "ce mot n'est pas dans le dictionnaire",
            "ce mot n'est pas dans le dictionnaire",
            "'1' n'est pas une lettre",
        ]
    );
}

#[test]
fn a_given_draw_obeys_the_rules() {
    assert_eq!("bcdfghjk".parse::<Tirage>(), Err(Error::TooFewVowels));
    assert_eq!("abcdefghij".parse::<Tirage>(), Err(Error::DrawTooLong(10)));
    assert_eq!(tirage("bcdfghjyy").to_string(), "Tirage : B C D F G H J Y Y");
    assert_eq!("a".repeat(31).parse::<Lettres>(), Err(Error::LetterCount(31)));
    assert_eq!(" - ".parse::<Lettres>(), Err(Error::LetterCount(0)));
}

#[test]
fn letters_come_up_as_often_as_in_the_dictionary() {
    let dictionnaire = dictionnaire("aaa\nye");
    let (sac, mut hasard) = (dictionnaire.sac(Loi::Frequences), Hasard::new(1));
    let mut draw = |genre| Tirage::new().tirer(genre, sac, &mut hasard).unwrap();
    let drawn: String = (0..5000).map(|_| draw(Genre::Voyelle).to_string()).collect();
    let twentieths = ['A', 'E', 'I', 'Y'].map(|c| (drawn.matches(c).count() + 125) / 250);
    assert_eq!(twentieths, [12, 4, 0, 4]);
    assert_eq!(draw(Genre::Consonne).genre(), Genre::Consonne, "even with none in the list");
}

#[test]
fn optimal_play_reaches_the_known_figure() {
    let strategie = Dictionnaire::built_in().strategie(Loi::Frequences);
    let Chances { voyelle, consonne } = strategie.chances(&Tirage::new()).unwrap();
    assert_eq!(format!("{voyelle:.6} {consonne:.6}"), "0.269741 0.269741");
    assert_eq!(strategie.conseil(&Tirage::new()), Ok(Genre::Voyelle), "a tie, up to rounding");
}

#[test]
fn out_of_reach_the_advice_balances_the_draw() {
    let dictionnaire = dictionnaire("roc");
    let strategie = dictionnaire.strategie(Loi::Uniforme);
    for (start, voyelles) in [("", 4), ("bcdfghj", 2), ("aaaaaa", 6), ("wxz", 4)] {
        let mut tirage = tirage(start);
        strategie.completer(&mut tirage, &mut Hasard::new(0));
        assert!(tirage.is_complete());
        assert_eq!(tirage.count(Genre::Voyelle), voyelles, "{start}");
        assert_eq!(strategie.conseil(&tirage), Err(Error::DrawComplete));
    }
}

/// The chances of each call, by trying every letter in every order.
fn brute_force(list: &str, drawn: &str) -> [f64; 2] {
    let occurrences = |c| list.matches(c).count() as f64;
    let value = |drawn: &str| match drawn.len() {
        9 if drawn.matches(['a', 'y']).count() < 2 => 0.0,
        9 => list.lines().any(|w| letter_count(w) == 9 && can_spell(drawn, w)).into(),
        _ => brute_force(list, drawn).into_iter().fold(0.0, f64::max),
    };
    [['a', 'y'], ['b', 'z']].map(|kind| {
        let weighted = kind.map(|c| occurrences(c) * value(&format!("{drawn}{c}")));
        weighted.iter().sum::<f64>() / kind.map(occurrences).iter().sum::<f64>()
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[test]
fn chances_match_brute_force() {
    proptest!(seeded(24), |(words in "([aybz]{4}-?[aybz]{4,6}\n){1,12}", drawn in "[aybz]{3,7}")| {
        // The last word has too few vowels for a draw.
        let list = dictionnaire(&format!("{words}aybz\nbbbbzzzza"));
        let text = list.mots().collect::<Vec<_>>().join("\n");
        let found = list.strategie(Loi::Frequences).chances(&tirage(&drawn)).unwrap();
        let [voyelle, consonne] = brute_force(&text, &drawn);
        prop_assert!((found.voyelle - voyelle).abs() + (found.consonne - consonne).abs() < 1e-12);
    });
}

#[test]
fn solutions_match_a_scan_of_the_list() {
    let words = "([abcz]{1,4}(-[abcz]{1,2})?\n){1,60}";
    proptest!(seeded(200), |(words in words, lettres in "[abcdz]{1,8}")| {
        let list = dictionnaire(&words);
        let mut wanted: Vec<_> = list.mots().filter(|word| can_spell(&lettres, word)).collect();
        let longest = wanted.iter().map(|word| letter_count(word)).max();
        wanted.retain(|word| Some(letter_count(word)) == longest);
        prop_assert_eq!(list.solutions(&lettres.parse().unwrap()), wanted);
    });
}

#[test]
fn a_simulated_game_scores_what_the_search_finds() {
    let dictionnaire = Dictionnaire::built_in();
    let strategie = dictionnaire.strategie(Loi::Frequences);
    for seed in 0..150 {
        let mut tirage = Tirage::new();
        strategie.completer(&mut tirage, &mut Hasard::new(seed));
        let best = dictionnaire.solutions(&tirage.lettres().to_vec().try_into().unwrap());
        assert_eq!(usize::from(strategie.partie(&mut Hasard::new(seed))), letter_count(best[0]));
    }
}
