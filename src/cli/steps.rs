//! `pupitre derouler`.

use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use super::settings::Settings;
use super::{output, refuse, script, tell};
use crate::repl::Console;
use crate::shell::steps::Extent;
use crate::shell::{Language, Shell, Status, WriteMode};
use crate::source::{SourceFile, describe_io_error};

#[derive(clap::Args)]
pub struct Derouler {
    /// Un programme .py, ou un script
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
    /// Ce que le programme trouve dans sys.argv
    #[arg(value_name = "ARGUMENTS")]
    arguments: Vec<String>,
    /// Écrit les pas dans une page qui se suffit, pour un site de cours ou un projecteur
    #[arg(long, value_name = "PAGE")]
    html: Option<PathBuf>,
    /// Un objet JSON par pas ; ce qu'affiche le programme va sur la sortie d'erreur
    #[arg(long, conflicts_with = "html")]
    json: bool,
}

impl Derouler {
    pub fn run(self, settings: &Settings) -> Status {
        // `--html tri.py` must not put a page in the place of a program.
        if let Some(page) = self.html.as_deref().filter(|&page| !may_be_page(page, &self.file)) {
            return refuse(format!("{} : donnez à la page un nom en .html", page.display()));
        }
        let mut shell = settings.shell();
        let name = self.file.display().to_string();
        shell.set_arguments([name].into_iter().chain(self.arguments).collect());
        let (source, language) = match script::open(&mut shell, &self.file) {
            Ok(source) => (source, Language::of(&self.file)),
            Err(status) => return status,
        };
        if self.json {
            return write_json(&mut shell, source, language);
        }
        let outcome = shell.record(source, language);
        let Some(recording) = shell.recording() else {
            return script::conclude(&mut shell, outcome);
        };
        let written = match &self.html {
            Some(page) => Some((page, write_page(&mut shell, page, &recording.to_html()))),
            None => {
                shell.open_recording(&recording);
                None
            }
        };
        let status = script::conclude(&mut shell, outcome);
        match written {
            Some((page, Err(error))) => {
                return refuse(format!("{} : {}", page.display(), describe_io_error(&error)));
            }
            Some((page, Ok(()))) => tell(format!("les pas sont écrits dans {}", page.display())),
            None => {}
        }
        if recording.is_cut() { Status::Unchecked } else { status }
    }
}

fn may_be_page(page: &Path, program: &Path) -> bool {
    page != program && Language::of(page) != Language::Python
}

fn write_page(shell: &mut Shell, page: &Path, html: &str) -> io::Result<()> {
    shell.caller().host().write_file(page, html.as_bytes(), WriteMode::Replace)
}

fn write_json(shell: &mut Shell, source: SourceFile, language: Language) -> Status {
    if let Some(console) = shell.host_mut::<Console>() {
        console.is_diverted = true;
    }
    let (written, outcome) = shell.write_steps(source, language, BufWriter::new(io::stdout()));
    let status = script::conclude(shell, outcome);
    match written {
        Ok(Extent::Cut) => Status::Unchecked,
        // Whoever closes a pipe has read enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => refuse(output::unwritten(&error)),
        _ => status,
    }
}
