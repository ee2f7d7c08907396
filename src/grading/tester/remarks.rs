//! What is worth saying of code that gives the right results.

use std::time::Duration;

use super::candidate::Candidate;
use super::container::{Container, Discipline};
use super::patience::Patience;
use super::spelling::Interface;
use crate::grading::bench::{Bench, Halt};
use crate::grading::step::{Expect, Step};
use crate::shell::inspect::Part;

/// The same number of operations is measured on a small File and on a large one. The first pair of
/// sizes spares a very slow File the second, which it takes to see the cost of `list.pop(0)`.
const SIZES: [(usize, usize); 2] = [(20, 400), (400, 20_000)];
/// A constant cost per operation does not make the large File take this many times more work.
const SLOWDOWN: i64 = 3;
/// These runs are far longer than a step of a trial.
const MEASURE_TIME: Duration = Duration::from_secs(10);

pub fn on_container(
    candidate: &Candidate,
    Container { discipline, names }: &Container,
) -> Vec<String> {
    let mut remarks = Vec::new();
    if *discipline == Discipline::File {
        if !holds_a_pile(candidate, names) {
            remarks.push("cette File n'est pas faite de Piles, comme le demande l'énoncé.".into());
        }
        remarks.extend(SIZES.into_iter().find_map(|sizes| cost(candidate, names, sizes)));
    }
    if is_changed_by_display(candidate, names, *discipline) {
        remarks.push("l'afficher change son contenu : __str__ doit tout remettre en place.".into());
    }
    remarks
}

pub fn on_patience(candidate: &Candidate, Patience { function, .. }: &Patience) -> Vec<String> {
    let steps = vec![
        Step::statement(r#"c1, c2, c3 = [carte(n, "Coeur") for n in (7, 8, 9)]"#.into()),
        Step::statement(format!("_jeu = [[c1], [c2], [c3]]; {function}(_jeu)")),
        Step { code: "_jeu".into(), expect: Expect::Equal("[[c1], [c2], [c3]]".into()) },
    ];
    let remark = format!("{function} modifie la liste reçue, au lieu d'en construire une autre.");
    Vec::from_iter(fails_after(candidate, steps, 2).then_some(remark))
}

/// Whether `steps` go wrong, but not within the first `setup` of them.
fn fails_after(candidate: &Candidate, steps: Vec<Step>, setup: usize) -> bool {
    candidate.attempt(steps).is_some_and(|found| found.steps.len() > setup)
}

fn is_changed_by_display(candidate: &Candidate, names: &Interface, discipline: Discipline) -> bool {
    let Interface { class, put, take, is_empty, .. } = names;
    let fill = format!("_s = {class}(); _s.{put}(1); _s.{put}(2); _s.{put}(3)");
    let order = if discipline == Discipline::File { "[1, 2, 3]" } else { "[3, 2, 1]" };
    ["str", "repr"].into_iter().any(|display| {
        let steps = vec![
            Step::statement(format!("{fill}; _texte = {display}(_s)")),
            Step {
                code: format!("[_s.{take}() for _ in range(3)]"),
                expect: Expect::Repr(order.into()),
            },
            Step::question(format!("_s.{is_empty}()"), true),
        ];
        fails_after(candidate, steps, 1)
    })
}

fn holds_a_pile(candidate: &Candidate, Interface { class, put, .. }: &Interface) -> bool {
    let mut trial = candidate.load();
    trial.run(&format!("_file = {class}(); _file.{put}(1)"));
    trial.shell().parts("_file").is_none_or(|parts| parts.iter().any(is_pile))
}

fn is_pile(Part { class, attributes }: &Part) -> bool {
    let name = class.to_lowercase();
    name.starts_with("pile")
        || name.starts_with("stack")
        || attributes.iter().any(|method| method == "empiler" || method == "empile")
}

fn cost(
    candidate: &Candidate,
    names: &Interface,
    (small, large): (usize, usize),
) -> Option<String> {
    let (usual, _) = work(candidate.load(), names, small, large / small);
    match work(candidate.load(), names, large, 1) {
        (_, Some(halt @ Halt::Raised(_))) => Some(format!("elle échoue avec {large} éléments ({halt}).")),
        (done, _) if done < usual * SLOWDOWN => None,
        _ => Some("son coût n'est pas en O(1) amorti : plus la file est longue, plus chaque opération est lente.".into()),
    }
}

/// The work it takes to fill a File to `size`, renew all of it, then empty it, `rounds` times.
fn work(mut trial: Bench, names: &Interface, size: usize, rounds: usize) -> (i64, Option<Halt>) {
    let Interface { class, put, take, is_empty, .. } = names;
    trial.limit.time = trial.limit.time.max(MEASURE_TIME);
    let start = trial.shell().work_done();
    let outcome = trial.run(&format!(
        "for _tour in range({rounds}):
            _file = {class}()
            for _i in range({size}): _x = _file.{put}(_i)
            for _i in range({size}): _x = _file.{put}(_file.{take}())
            for _i in range({size}): _x = _file.{is_empty}() or _file.{take}()"
    ));
    (trial.shell().work_done() - start, outcome.halt)
}
