//! What can be asked. The doc comments on arguments are the help, hence in French.

use clap::{Parser, Subcommand};

use super::marking::{Noter, Tester};
use super::script::Script;
use super::session::Rejouer;
use super::settings::Settings;
use super::steps::Derouler;
use super::verifier::Verifier;

const STATUSES: &str = "\
Sans argument, pupitre ouvre l'invite « >>> » : tapez « aide » pour commencer.

Codes de sortie :
  0  tout va bien
  1  le programme a échoué, ou un exemple est faux
  2  mauvais usage, ou fichier illisible
  3  rien de faux, mais tout n'a pas pu être vérifié";

/// Le Python du lycée, des commandes en français et un vérificateur d'exemples
#[derive(Parser)]
#[command(name = "pupitre", version, after_help = STATUSES)]
#[command(
    override_usage = "pupitre [OPTIONS] [FICHIER] [ARGUMENTS]...\n        pupitre [OPTIONS] <COMMANDE> ..."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub job: Option<Job>,
    #[command(flatten)]
    pub script: Script,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Subcommand)]
pub enum Job {
    /// Vérifie les exemples « >>> » d'un cours
    #[command(visible_alias = "check", alias = "vérifier")]
    Verifier(Verifier),
    /// Cherche l'erreur dans la Pile, la File ou la fonction d'un élève
    Tester(Tester),
    /// Note les copies d'une classe
    Noter(Noter),
    /// Rejoue une transcription, un exemple par touche
    #[command(visible_alias = "replay")]
    Rejouer(Rejouer),
    /// Montre un programme pas à pas, en avant et en arrière
    #[command(alias = "dérouler")]
    Derouler(Derouler),
    /// Liste les transcriptions fournies
    Exemples,
    /// Écrit le script de complétion d'un shell
    Completions {
        /// bash, elvish, fish, powershell ou zsh
        #[arg(value_name = "SHELL")]
        shell: clap_complete::Shell,
    },
}
