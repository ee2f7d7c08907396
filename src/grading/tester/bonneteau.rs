//! The trials of the bonneteau's Carte and Jeu.
//!
//! The handout overloads its methods, which Python cannot do, and lets attributes be private. So
//! the trials first find out what the copy offers.

use super::candidate::Candidate;
use super::scripts::Scripts;
use super::spelling::display_of;
use crate::grading::step::{Expect, Step, list};

const SPOTS: [&str; 3] = ["J.gauche", "J.milieu", "J.droit"];
const NUMBERS: [&str; 3] = ["0", "1", "2"];
/// After this many, a target that has not been everywhere never will.
const SHUFFLES: usize = 100;

pub fn carte(candidate: &Candidate, class: &str) -> Scripts {
    let displays = display_of(candidate, class);
    let has_nom = candidate.accepts(&format!("{class}('Roi').nom"));
    let mut looks = Vec::from_iter(displays.iter().map(|display| display.of("c1")));
    looks.extend(has_nom.then(|| "c1.nom".to_owned()));
    if displays.is_empty() {
        looks.push("str(c1)".to_owned());
    }
    let made = |variable: &str, nom: &str| Step::statement(format!("{variable} = {class}({nom})"));
    let pasts = [
        (vec![made("c1", "'Roi'")], "'Roi'"),
        (vec![made("c1", "")], "'Valet'"),
        (vec![made("c1", "'Dame'"), made("c2", "")], "'Dame'"),
        (vec![made("c2", "'Dame'"), made("c1", "")], "'Valet'"),
    ];
    let scripts = pasts.iter().flat_map(|(past, nom)| {
        looks.iter().map(move |code| {
            let look = Step { code: code.clone(), expect: Expect::Repr((*nom).to_owned()) };
            [&past[..], &[look]].concat()
        })
    });
    let tried = displays.into_iter().map(|display| display.method).collect();
    Scripts { scripts: scripts.collect(), tried, missing: Vec::new() }
}

pub fn jeu(candidate: &Candidate, class: &str) -> Scripts {
    let game = Game::of(candidate, class);
    let displays = display_of(candidate, class);
    let mut all = Scripts::default();
    all.scripts.push(vec![game.start.clone()]);
    for (method, calls, scripts_for) in [
        ("choisir", ["choisir(i)", "choisir(a)"], Game::choices as fn(&Game, [&str; 3]) -> _),
        ("echanger", ["echanger(i, j)", "echanger(a, b)"], Game::swaps),
    ] {
        let forms = [NUMBERS, SPOTS].map(|places| scripts_for(&game, places));
        let body = candidate.body_of(class, method).unwrap_or_default().concat();
        let takes_both = game.has_spots && (body.contains("isinstance(") || body.contains("type("));
        let meant = best(candidate, &forms);
        for (index, scripts) in forms.into_iter().enumerate() {
            if takes_both || index == meant {
                all.scripts.extend(scripts);
            } else {
                all.missing.push(calls[index].to_owned());
            }
        }
    }
    let shuffles = ["", "5"].map(|times| game.shuffles(times));
    let takes = ["", "5"].map(|times| candidate.accepts(&format!("{class}().melanger({times})")));
    for (index, scripts) in shuffles.into_iter().enumerate() {
        if takes[index] || index == 0 && !takes[1] {
            all.scripts.extend(scripts);
        } else {
            all.missing.push(["melanger()", "melanger(n)"][index].to_owned());
        }
    }
    all.scripts.extend(displays.iter().map(|display| {
        vec![game.start.clone(), Step::statement(format!("texte = {}", display.of("J")))]
    }));
    all.tried.extend(["choisir", "echanger", "melanger"].map(String::from));
    all.tried.extend(displays.into_iter().map(|display| display.method));
    all
}

/// The form of a call that the copy means: the one on which it raises least, then fails least.
fn best(candidate: &Candidate, forms: &[Vec<Vec<Step>>; 2]) -> usize {
    let score = |scripts: &Vec<Vec<Step>>| {
        let faults = Vec::from_iter(scripts.iter().filter_map(|it| candidate.attempt(it.clone())));
        (faults.iter().filter(|found| found.fault.halt().is_some()).count(), faults.len())
    };
    usize::from(score(&forms[1]) < score(&forms[0]))
}

struct Game {
    start: Step,
    has_spots: bool,
    /// What tells, for each place, the card that is there, or else whether the target is.
    state: String,
    /// For each place, whether the target is there.
    targets: String,
}

impl Game {
    fn of(candidate: &Candidate, class: &str) -> Self {
        let start = Step::statement(format!("J = {class}()"));
        let accepts = |code: &str| candidate.accepts(&format!("{}; x = {code}", start.code));
        let cards = list(SPOTS.map(|spot| format!("{spot}.carte")));
        let chosen = |places: [&str; 3]| list(places.map(|place| format!("J.choisir({place})")));
        let seen = list(SPOTS.map(|spot| format!("{spot}.carte is J.cible")));
        let targets = [seen, chosen(NUMBERS), chosen(SPOTS)].into_iter().find(|it| accepts(it));
        let targets = targets.unwrap_or_else(|| chosen(NUMBERS));
        let state = if accepts(&cards) { cards } else { targets.clone() };
        Self { has_spots: accepts(&SPOTS.join(", ")), start, state, targets }
    }

    fn one_target(&self) -> Step {
        Step { code: format!("{}.count(True)", self.targets), expect: Expect::Repr("1".into()) }
    }

    fn choices(&self, places: [&str; 3]) -> Vec<Vec<Step>> {
        let chosen = list(places.map(|place| format!("J.choisir({place})")));
        let choice = Step { code: chosen, expect: Expect::Equal(self.targets.clone()) };
        vec![vec![self.start.clone(), self.one_target(), choice]]
    }

    fn swaps(&self, places: [&str; 3]) -> Vec<Vec<Step>> {
        let swap = |(i, j): (usize, usize)| {
            let mut after = [0, 1, 2];
            after.swap(i, j);
            let after = list(after.map(|index| format!("avant[{index}]")));
            vec![
                self.start.clone(),
                Step::statement(format!("avant = {}", self.state)),
                Step::statement(format!("J.echanger({}, {})", places[i], places[j])),
                Step { code: self.state.clone(), expect: Expect::Equal(after) },
            ]
        };
        [(0, 1), (0, 2), (1, 2), (1, 0), (2, 0), (2, 1)].map(swap).into()
    }

    fn shuffles(&self, times: &str) -> Vec<Vec<Step>> {
        let shuffle = format!("J.melanger({times})");
        let targets = &self.targets;
        let walk =
            format!("for _ in range({SHUFFLES}): {shuffle}; places.add({targets}.index(True))");
        let everywhere =
            Step { code: "sorted(places)".into(), expect: Expect::Repr("[0, 1, 2]".into()) };
        let [places, walk] = ["places = set()".to_owned(), walk].map(Step::statement);
        vec![
            vec![Step::seed(), self.start.clone(), Step::statement(shuffle), self.one_target()],
            vec![Step::seed(), self.start.clone(), places, walk, everywhere],
        ]
    }
}
