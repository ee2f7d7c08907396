//! `bind MODULE FOLDER`: writes the engine's JavaScript side, as the `wasm-bindgen` command does
//! but without its minutes of compilation, and the engine itself in two parts.
//! The lock file keeps it at the version of the engine's `wasm-bindgen`, as it must be.

#![forbid(unsafe_code)]

mod graph;
mod partition;
mod split;

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

use crate::graph::Graph;
use crate::partition::Partition;

/// The page instantiates the module itself, and so imports the inner file, which has no types.
const GLUE_TYPES: &str = "export * from './pupitre';
export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    let folder = Path::new(folder);
    Bindgen::new()
        .input_path(module)
        .out_name("pupitre")
        .bundler(true)?
        .typescript(true)
        .demangle(false)
        .generate(folder)?;
    fs::write(folder.join("pupitre_bg.d.ts"), GLUE_TYPES)?;

    let linked = fs::read(module)?;
    let partition = Partition::of(&Graph::read(&linked)?);
    let parts = split::split(&fs::read(folder.join("pupitre_bg.wasm"))?, &partition)?;
    fs::write(folder.join("moteur.wasm"), parts.core)?;
    Ok(fs::write(folder.join("annexe.wasm"), parts.annex)?)
}
