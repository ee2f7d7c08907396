//! The options that every way of running code shares.

use std::path::PathBuf;
use std::sync::Arc;

use crate::platform::native::Native;
use crate::product;
use crate::repl::Console;
use crate::shell::{Audience, Shell};
use crate::transcript::Checker;

#[derive(clap::Args, Clone, Default)]
pub struct Settings {
    /// Rend tout le hasard reproductible (ou --seed)
    #[arg(long = "graine", alias = "seed", global = true, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Limite de mémoire, en Mio ou avec son unité : 512, 2G (1G par défaut)
    #[arg(long = "memoire", alias = "mémoire", global = true, value_name = "TAILLE", value_parser = size)]
    pub memory: Option<usize>,
    /// Remplace la liste des mots du Mot le Plus Long
    #[arg(long = "dictionnaire", global = true, value_name = "FICHIER")]
    dictionary: Option<PathBuf>,
}

impl Settings {
    /// A shell on this process's own streams and files.
    pub fn shell(&self) -> Shell {
        let platform = Native { is_cancelled: Console::is_interrupted, ..Native::UNWATCHED };
        let mut shell = Console::shell(&product::edition(Arc::new(platform)));
        shell.set_audience(Audience::Absent);
        self.apply(&mut shell);
        shell
    }

    pub fn checker(&self) -> Checker {
        let platform = Native { show_progress: super::progress::show, ..Native::UNWATCHED };
        let settings = self.clone();
        Checker::of(product::edition(Arc::new(platform)))
            .prepare(move |shell| settings.apply(shell))
    }

    fn apply(&self, shell: &mut Shell) {
        if let Some(seed) = self.seed {
            shell.set_seed(seed);
        }
        if let Some(bytes) = self.memory {
            shell.set_memory_limit(bytes);
        }
    }

    pub fn load_dictionary(&self) -> Result<(), String> {
        super::dictionary::load(self.dictionary.as_deref())
    }
}

/// As for `random.seed`, the sign does not count.
fn seed(text: &str) -> Result<u64, &'static str> {
    text.strip_prefix('-')
        .unwrap_or(text)
        .parse()
        .map_err(|_| "il faut un entier d'au plus 64 bits")
}

fn size(text: &str) -> Result<usize, &'static str> {
    const SMALLEST: f64 = (1 << 20) as f64;
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_lowercase().trim_end_matches(['o', 'b']).trim_end_matches('i') {
        "k" => Some(10),
        "m" => Some(20),
        "g" => Some(30),
        _ => unit.is_empty().then_some(20),
    };
    let number = number.trim().replace(',', ".").parse::<f64>().ok();
    let bytes = number.zip(shift).map(|(number, shift)| number * f64::from(1 << shift));
    let bytes = bytes.filter(|&bytes| bytes >= SMALLEST);
    bytes.map(|bytes| bytes as usize).ok_or("il faut une taille d'au moins 1 Mio, comme 512 ou 2G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_mebibytes_unless_they_have_a_unit() {
        for text in ["512", "512M", "512 Mio", "512mo", "512MiB", "0,5G", "524288k"] {
            assert_eq!(size(text), Ok(512 << 20), "{text}");
        }
        for text in ["", "0", "-1", "beaucoup", "12o", "3T"] {
            assert!(size(text).is_err(), "{text}");
        }
    }
}
