//! `bind MODULE FOLDER`: what the `wasm-bindgen` command does, without its minutes of compilation.
//! The lock file keeps it at the version of the engine's `wasm-bindgen`, as it must be.

#![forbid(unsafe_code)]

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

/// The page instantiates the module itself, and so imports the inner file, which has no types.
const GLUE_TYPES: &str = "export * from './pupitre';
export function __wbg_set_wasm(exports: WebAssembly.Exports): void;
";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("pupitre")
        .bundler(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(fs::write(Path::new(folder).join("pupitre_bg.d.ts"), GLUE_TYPES)?)
}
