//! pupitre against CPython, `an` and doctest.

use std::ffi::OsStr;

use crate::Result;
use crate::measure::{Bench, Process, in_repository, print_header};

pub fn programs(bench: &Bench) -> Result<()> {
    for folder in ["typical", "varied", "wider"] {
        let entries = in_repository("benches/programs").join(folder).read_dir()?;
        let mut programs = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        programs.retain(|program| bench.wants(&program.to_string_lossy()));
        programs.sort();
        if programs.is_empty() {
            continue;
        }
        print_header(&[&format!("`{folder}`"), "pupitre", "CPython", "Time ratio", "Memory ratio"]);
        let mut log_sum = 0.0;
        for program in &programs {
            let name = program.file_stem().unwrap_or_default().display();
            let (ours, peer) = (bench.pupitre().with([program]), bench.python().with([program]));
            if ours.run()?.stdout != peer.run()?.stdout {
                return Err(format!("{name} does not print what CPython prints").into());
            }
            let (pair, memory) = (ours.against(&peer, 7)?, ours.mebibytes()? / peer.mebibytes()?);
            let [ours, peer] = pair.seconds.map(|seconds| seconds * 1e3);
            println!("| {name} | {ours:.0} ms | {peer:.0} ms | {:.2} | {memory:.2} |", pair.ratio);
            log_sum += pair.ratio.ln();
        }
        println!(
            "| **geometric mean** | | | **{:.2}** | |",
            (log_sum / programs.len() as f64).exp()
        );
    }
    Ok(())
}

pub fn jobs(bench: &Bench) -> Result<()> {
    const SIMULATED_GAMES: f64 = 1e7;
    const PYTHON_GAMES: f64 = 2e4;
    let code = |code: &str| bench.pupitre().with(["-c", code]);
    let words = in_repository("data/mots.txt");
    let an = || Process::new("an").with(["-w", "-d"]).with([&words]).with(["-m", "9", "sinusamor"]);
    let reussite = bench.python().with([in_repository("benches/programs/typical/reussite.py")]);
    let (verifier, doctest) = five_hundred_pages(bench)?;
    let whole = [1.0, 1.0];
    let jobs = [
        (
            "Start-up, `-c pass`",
            code("pass"),
            "CPython",
            bench.python().with(["-c", "pass"]),
            whole,
        ),
        ("`resoudre sinusamor`", code("resoudre sinusamor"), "`an`", an(), whole),
        ("First `chances`", code("chances"), "`an`", an(), whole),
        (
            "`simuler reussite`, per game",
            code(&format!("simuler reussite {SIMULATED_GAMES}")),
            "`reussite.py` on CPython",
            reussite,
            [SIMULATED_GAMES, PYTHON_GAMES],
        ),
        ("`verifier` on 500 pages", verifier, "doctest, in one process", doctest, whole),
    ];
    print_header(&["Work", "pupitre", "Peer", "Its time", "Times faster", "pupitre's memory"]);
    for (name, ours, peer_name, peer, units) in jobs.into_iter().filter(|job| bench.wants(job.0)) {
        let pair = ours.against(&peer, 21)?;
        let [our_time, peer_time] = [0, 1].map(|side| duration(pair.seconds[side] / units[side]));
        let (speed, memory) = (units[0] / units[1] / pair.ratio, ours.mebibytes()?);
        println!(
            "| {name} | {our_time} | {peer_name} | {peer_time} | {speed:.1} | {memory:.1} MiB |"
        );
    }
    Ok(())
}

fn duration(seconds: f64) -> String {
    if seconds < 1e-4 {
        format!("{:.2} µs", seconds * 1e6)
    } else {
        format!("{:.1} ms", seconds * 1e3)
    }
}

/// Ten examples a page, in the plain form that doctest also passes.
fn five_hundred_pages(bench: &Bench) -> Result<(Process, Process)> {
    const DOCTEST: &str = "import doctest, sys\n\
        sys.exit(sum(doctest.testfile(page, module_relative=False, encoding='utf-8').failed for page in sys.argv[1:]))";
    let page = |n: usize| {
        format!(
            "Exercice {n}\n\n>>> def somme(t):\n...     total = 0\n...     for x in t:\n\
             ...         total += x\n...     return total\n>>> somme(range({n}))\n{}\n\n\
             Une pile est une liste.\n\n>>> pile = [{n}, 'été']\n>>> pile.append(2.5)\n>>> pile\n\
             [{n}, 'été', 2.5]\n>>> pile.pop()\n2.5\n>>> notes = {{'Ada': {n}}}\n\
             >>> f\"Ada : {{notes['Ada']}}\".upper()\n'ADA : {n}'\n>>> sorted('pile')\n\
             ['e', 'i', 'l', 'p']\n>>> pile[5]\nTraceback (most recent call last):\n\
             IndexError: list index out of range\n",
            (0..n).sum::<usize>()
        )
    };
    let pages = (0..500).map(|n| bench.write(&format!("pages/{n}.txt"), &page(n)));
    let pages = pages.collect::<Result<Vec<_>>>()?;
    let verifier = bench.pupitre().with([OsStr::new("verifier")]).with(&pages);
    Ok((verifier, bench.python().with(["-c", DOCTEST]).with(&pages)))
}
