//! The `pupitre` binary.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    pupitre::main()
}
