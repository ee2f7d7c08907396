//! Ten times the work should take about ten times as long.

use crate::Result;
use crate::measure::{Bench, Process, print_header};

/// Each with its smaller size, which stands for `N`.
const SCRIPTS: [(&str, usize, &str); 4] = [
    (
        "File operations",
        500_000,
        "F = File()\nfor i in range(N):\n F.enfiler(i); F.enfiler(i); F.defiler()",
    ),
    ("`s += c`", 1_000_000, "s = ''\nfor i in range(N):\n s += 'é'"),
    ("String indexing", 1_000_000, "s = 'aé' * N\nfor i in range(len(s)):\n c = s[i]"),
    (
        "Dict keyed by tuples",
        200_000,
        "d = {}\nfor i in range(N):\n d[i % 999, i // 999] = i\nfor k in d:\n v = d[k]",
    ),
];

pub fn table(bench: &Bench) -> Result<()> {
    print_header(&["Growth", "N", "Time for N", "Time for 10 N", "Ratio"]);
    for (name, size, script) in SCRIPTS {
        row(bench, name, size, |n| {
            Ok(bench.pupitre().with(["-c", &script.replace('N', &n.to_string())]))
        })?;
    }
    row(bench, "Examples in a transcript", 5_000, |n| {
        let examples: String =
            (0..n / 2).map(|i| format!(">>> x{i} = [{i}]\n>>> x{i} * 2\n[{i}, {i}]\n")).collect();
        Ok(bench.pupitre().with(["verifier"]).with([bench.write(&format!("{n}.txt"), &examples)?]))
    })?;
    row(bench, "Words in a dictionary", 100_000, |n| {
        let words =
            bench.write(&format!("words-{n}.txt"), &(0..n).map(word).collect::<String>())?;
        Ok(bench
            .pupitre()
            .with(["--dictionnaire"])
            .with([words])
            .with(["-c", "resoudre sinusamor"]))
    })
}

/// A line of seven letters, different for each number and in no order.
fn word(number: usize) -> String {
    let scattered = number as u64 * 2_654_435_761;
    (0..7)
        .map(|place| char::from(b'a' + (scattered / 26_u64.pow(place) % 26) as u8))
        .chain(['\n'])
        .collect()
}

fn row(
    bench: &Bench,
    name: &str,
    size: usize,
    process: impl Fn(usize) -> Result<Process>,
) -> Result<()> {
    if bench.wants(&format!("growth {name}")) {
        let pair = process(10 * size)?.against(&process(size)?, 5)?;
        let [large, small] = pair.seconds.map(|seconds| seconds * 1e3);
        println!("| {name} | {size} | {small:.0} ms | {large:.0} ms | {:.1} |", pair.ratio);
    }
    Ok(())
}
