//! `input` is answered with what the page shows being typed.

use super::*;

#[test]
fn an_answer_stands_after_its_question() {
    assert_text(">>> n = int(input('Âge ? '))\nÂge ? 16\n>>> n + 1\n17\n>>> n\n15", "jjf");
    let game =
        "def jeu():\n    while int(input('?')) != 4:\n        print('non')\n    print('oui')";
    assert_blocks(&[game, ">>> jeu()\n? 1\nnon\n? 4\noui\n>>> jeu()\n? 4\nnon"], "jf");
}

#[test]
fn a_line_without_a_question_is_an_answer_only_if_the_rest_follows() {
    assert_text(">>> x = input()\n23\n>>> x\n'23'\n>>> x\n23", "jjf");
    assert_text(">>> input().upper()\nab\n'AB'\n>>> input().upper()\n'AB'", "jn");
}

#[test]
fn what_is_not_shown_being_typed_stays_unknown() {
    for shown in ["", "Nom ?", "Prénom ? 3", "Nom ? un entier", "Nom ? 3  # par exemple"] {
        assert_text(&format!(">>> n = int(input('Nom ? '))\n{shown}\n>>> n\n4"), "nn");
    }
    assert_text(">>> input('a ') + input('b ')\na 1", "n");
}

#[test]
fn a_notebook_saves_the_answers_with_the_output() {
    let asks = saved_text("stdout", "Bonjour\nNom ?  Ada\n");
    let cells = [
        ("print('Bonjour')\nnom = input('Nom ? ')", asks.as_str()),
        ("print(len(nom))", &saved_text("stdout", "3")),
    ];
    assert_page(Format::Notebook, &notebook(&cells, ""), "jj");
}
