//! A page that uses pupitre's own objects is only excused if it plainly means others.

use super::*;

const FILE: &str = ">>> F = File()\n>>> F.enfiler(1)\n>>> F.enfiler(2)\n";
const PILE: &str = ">>> p = Pile()\n>>> p.empile(5)\n>>> p.empile(3)\n";

/// The examples of the handout, which has no command.
const HANDOUT: &str = ">>> P = Pile()
>>> for i in range(3):
...     P.empiler(i)
>>> P
2
1
0
>>> F = File()
>>> for i in range(3):
...     F.enfiler(i)
>>> F
2 -> 1 -> 0
>>> F.defiler()
0
>>> F
2 -> 1
>>> while not F.est_vide():
...     F.defiler()
...     print(F)
...     print(F.est_vide())
2
False

True";

#[test]
fn a_wrong_result_on_a_built_in_is_wrong() {
    for example in [
        ">>> F\n2",
        ">>> F\n1 -> 2",
        ">>> F\n2 -> -1  # l'ordre (inverse)",
        ">>> while not F.est_vide():\n...     F.defiler()\n2\n1",
        ">>> while not F.est_vide():\n...     F.defiler()\n1",
        ">>> F.defiler()\nTraceback (most recent call last):\nIndexError: la file est vide",
        ">>> F.defiler()\n[1]",
        ">>> F.enfiler(3)\n3",
        ">>> File().defiler()\n1",
        ">>> File().defiler()\nIndexError: la pile est vide",
        ">>> File().defiler()\nValueError: la file est vide",
        ">>> carte(14, 'Pique')\nAs ♣",
        ">>> carte(14, 'Pique')\nR ♠",
        ">>> haut(carte(14, 'Pique')) == Valet\nTrue",
        ">>> Jeu()\ngauche : Valet\nmilieu : Dame de coeur\ndroit : Valet",
        ">>> empiler 5\n[5]",
    ] {
        assert_text(&format!("{FILE}{example}"), "jjjf");
    }
    assert_text(&format!("{PILE}>>> p\n5\n3\n>>> p.depile()\n5"), "jjjff");
}

#[test]
fn a_page_that_means_its_own_class_is_not_blamed() {
    for example in [
        ">>> p\n|5|3|",
        ">>> print(p)\nsommet 3\n5",
        ">>> p.contenu\n[5, 3]",
        ">>> p.taille\n2",
        ">>> Pile(10, 2, 3).est_vide()\nTrue",
        ">>> Pile()\n[ ]",
        ">>> Pile().depile()\nAssertionError: rien à dépiler",
        ">>> carte(14, 'Pique')\nAs de pique",
        ">>> taille\n7",
        ">>> taille({'A': 1}, 'A')\n9",
    ] {
        let findings = assert_text(&format!("{PILE}{example}"), "jjjn");
        let reason = findings[3].reason.as_deref().unwrap();
        assert!(reason.starts_with("la page ne définit pas"), "{reason}");
    }
    assert_text(">>> F = File()\n>>> F.enfiler(1)\n>>> F\n[1]\n>>> F.defiler()\n2", "jjnf");
    assert_text(&format!("{PILE}>>> p\n3\n5\n>>> p = Pile()\n>>> p\n[ ]"), "jjjjjn");
    assert_text(&format!("{FILE}>>> F\n2 -> 1\n{PILE}>>> p\n[5, 3]"), "jjjjjjjn");
}

#[test]
fn no_line_of_the_handout_can_be_falsified() {
    assert_text(HANDOUT, &"j".repeat(9));
    let lines: Vec<&str> = HANDOUT.lines().collect();
    let is_code = |index: usize| lines.get(index).is_some_and(|line| line.starts_with(['>', '.']));
    for index in (0..lines.len()).filter(|&index| !is_code(index)) {
        let line = lines[index];
        let mut changes = vec![vec!["7"], vec!["[7]"], vec![line, "7"], vec![line, "et puis | 7"]];
        // An output that is left out altogether is not wrong: it is not shown.
        if !is_code(index - 1) || !is_code(index + 1) {
            changes.push(Vec::new());
        }
        for change in changes {
            let page = [&lines[..index], &change, &lines[index + 1..]].concat().join("\n");
            let verdicts = letters(&checker().check(&Document::text(&page)));
            assert_eq!(verdicts.replace('j', ""), "f", "{page}");
        }
    }
}
