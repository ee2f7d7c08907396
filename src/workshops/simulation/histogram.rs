//! The picture of a simulation: a bar for each outcome, then the mean, which so stays on screen
//! when there are more bars than rows.

use crate::draw::{Align, Ink, Scene, at, width};
use crate::models::simulation::Simulation;
use crate::workshops::Experiment;
use crate::workshops::wording::{counted, decimal, grouped, percent};

const BAR_COLUMNS: usize = 40;
const HEADING_ROWS: usize = 1;

pub fn histogram(game: &str, experiment: &Experiment, simulation: &Simulation) -> Scene {
    let mut scene = Scene::new();
    let (parties, (low, high)) = (simulation.parties(), simulation.intervalle());
    scene.text(
        at(0, 0),
        &format!("{game}, {} : {}", counted(parties, "partie"), experiment.outcome),
        Ink::Plain,
    );
    let [mean, low, high] = [simulation.moyenne(), low, high].map(|number| decimal(number, 4));
    let interval = match simulation.effectifs().len() {
        1 => "pas d'intervalle : toutes les parties ont le même résultat".to_owned(),
        _ => format!("intervalle à 95 % : de {low} à {high}"),
    };
    let rows = rows(experiment, simulation);
    scene.text(
        at(0, HEADING_ROWS + rows.len()),
        &format!("moyenne {mean} ; {interval}"),
        Ink::Accent,
    );

    let tallest = rows.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let label_columns = rows.iter().map(|(label, _)| width(label)).max().unwrap_or(0);
    let count_columns = width(&grouped(tallest));
    for (y, (label, count)) in (HEADING_ROWS..).zip(rows) {
        let mut x = 0;
        let share = percent(count as f64 / parties as f64);
        for (text, columns, ink) in [
            (label, label_columns, Ink::Plain),
            (grouped(count), count_columns, Ink::Faint),
            (share, "100,00 %".len(), Ink::Plain),
        ] {
            scene.aligned(at(x, y), columns, Align::Right, &text, ink);
            x += columns + 2;
        }
        scene.bar(at(x, y), BAR_COLUMNS as f64 * count as f64 / tallest as f64, Ink::Blue);
    }
    scene
}

/// Each outcome from the least seen to the greatest, gaps included, with its number of games.
fn rows(experiment: &Experiment, simulation: &Simulation) -> Vec<(String, u64)> {
    let effectifs = simulation.effectifs();
    let mut seen = effectifs.keys().copied();
    let least = seen.next().unwrap_or(0);
    let row = |outcome: u8| {
        let name = experiment.names.get(usize::from(outcome));
        let label = name.map_or_else(|| outcome.to_string(), ToString::to_string);
        (label, effectifs.get(&outcome).copied().unwrap_or(0))
    };
    (least..=seen.next_back().unwrap_or(least)).map(row).collect()
}
