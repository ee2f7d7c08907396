//! Links the Linux binary at a fixed address. Relocating its tables of natives and characters took
//! a third of the page faults of a start.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is =
        |setting: &str, value: &str| std::env::var(setting).is_ok_and(|actual| actual == value);
    let is_static =
        std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
