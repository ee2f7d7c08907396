//! Clap speaks English: this makes its help and its errors French.

use std::error::Error as _;

use clap::error::{ContextKind, Error, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory};

use super::arguments::Arguments;

const TEMPLATE: &str = "{about}\n\nUsage : {usage}\n\n{all-args}{after-help}\n";

pub fn command() -> Command {
    let version = Arg::new("version").short('V').long("version").action(ArgAction::Version);
    translate(
        Arguments::command().disable_version_flag(true).arg(version.help("Affiche la version")),
    )
    .disable_help_subcommand(true)
    .subcommand_help_heading("Commandes")
    .subcommand_value_name("COMMANDE")
    .mut_subcommands(translate)
}

fn translate(command: Command) -> Command {
    let help = Arg::new("help").short('h').long("help").alias("aide").action(ArgAction::HelpShort);
    command
        .help_template(TEMPLATE)
        .disable_help_flag(true)
        .arg(help.help("Affiche cette aide"))
        .mut_args(|arg| {
            let has_value = arg.get_action().takes_values();
            arg.hide_possible_values(has_value).hide_default_value(has_value)
        })
}

/// What is wrong with the arguments.
pub fn describe(error: &Error) -> String {
    let context = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = context(ContextKind::InvalidArg).unwrap_or_default();
    let problem = match (error.kind(), context(ContextKind::InvalidValue)) {
        (ErrorKind::UnknownArgument, _) => match context(ContextKind::SuggestedArg) {
            Some(meant) => format!("« {argument} » est inattendu ; vouliez-vous dire {meant} ?"),
            None => format!("« {argument} » est inattendu"),
        },
        (ErrorKind::MissingRequiredArgument, _) => format!("il manque {argument}"),
        (ErrorKind::InvalidValue, None) => format!("il manque la valeur de {argument}"),
        (
            ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues,
            value,
        ) => {
            let valid =
                context(ContextKind::ValidValue).map(|values| format!("choisissez parmi {values}"));
            let reason = valid.or_else(|| error.source().map(ToString::to_string));
            let reason = reason.map(|reason| format!(" : {reason}")).unwrap_or_default();
            format!("« {} » ne convient pas pour {argument}{reason}", value.unwrap_or_default())
        }
        (ErrorKind::ArgumentConflict, _) => match context(ContextKind::PriorArg) {
            Some(other) if other != argument => format!("{argument} ne va pas avec {other}"),
            _ => format!("{argument} est donné plusieurs fois"),
        },
        (ErrorKind::InvalidUtf8, _) => "un argument n'est pas du texte UTF-8".to_owned(),
        _ => "ces arguments ne vont pas ensemble".to_owned(),
    };
    format!("{problem}\nPour en savoir plus : pupitre --help")
}
