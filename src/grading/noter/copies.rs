//! Finds the copies among the files and folders that the teacher gives, and names them.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use crate::grading::Refusal;
use crate::grading::wording::quoted;
use crate::platform::{Kind, Platform, Unlisted};
use crate::source;
use crate::transcript::Format;

/// The module that the handout has every pupil download beside their work.
const HANDOUT_MODULE: &str = "TAD_Piles";

pub struct Paper {
    pub path: PathBuf,
    /// The same for one file, however it was named.
    pub canonical: PathBuf,
    /// What tells it from the other copies, safe to print.
    pub name: String,
}

/// Each file once, but for the subject: in the order given, and by name within a folder.
pub fn find(
    platform: &dyn Platform,
    paths: &[PathBuf],
    subject: &Path,
) -> Result<Vec<Paper>, Refusal> {
    let mut files = Vec::new();
    for path in paths {
        let found = match platform.kind(path) {
            Some(Kind::Folder) => platform.walk(path),
            // A file that the teacher names is a copy whatever its extension.
            Some(_) => vec![Ok(path.clone())],
            None => vec![Err(Unlisted { folder: path.clone(), error: ErrorKind::NotFound.into() })],
        };
        for file in found {
            let file = file.map_err(|Unlisted { folder, error }| {
                Refusal::of_file(&folder, source::describe_io_error(&error))
            })?;
            if file == *path || matches!(Format::of(&file), Some(Format::Python | Format::Notebook))
            {
                files.push(path::absolute(&file).unwrap_or(file));
            }
        }
    }
    let mut seen = HashSet::from([canonical(platform, subject)]);
    files.retain(|file| seen.insert(canonical(platform, file)));
    let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    let common = files.first().and_then(|first| first.ancestors().skip(1).find(holds_all));
    let paper = |path: &PathBuf| {
        let name = common.and_then(|common| path.strip_prefix(common).ok()).unwrap_or(path);
        Paper {
            path: path.clone(),
            canonical: canonical(platform, path),
            name: quoted(&name.to_string_lossy()),
        }
    };
    Ok(files.iter().map(paper).collect())
}

pub fn canonical(platform: &dyn Platform, path: &Path) -> PathBuf {
    platform.canonical(path).unwrap_or_else(|_| path.to_owned())
}

/// Takes out of `papers` the modules that copies import and that define nothing `wanted`: a
/// `pile.py` beside the answers to an exercise on the File.
pub fn take_modules(
    platform: &dyn Platform,
    papers: &mut Vec<Paper>,
    wanted: &BTreeSet<String>,
) -> Vec<Paper> {
    let mut imported = HashSet::from([HANDOUT_MODULE.to_owned()]);
    let mut answers = HashSet::new();
    for paper in papers.iter() {
        let text = platform.read_text(&paper.path).unwrap_or_default();
        imported.extend(names_after(&text, ["import", "from"]).map(str::to_owned));
        if names_after(&text, ["class", "def"]).any(|name| wanted.contains(name)) {
            answers.insert(paper.path.clone());
        }
    }
    let is_module = |paper: &mut Paper| {
        let stem = paper.path.file_stem().and_then(|stem| stem.to_str());
        stem.is_some_and(|stem| imported.contains(stem)) && !answers.contains(&paper.path)
    };
    papers.extract_if(.., is_module).collect()
}

/// The name after each of these keywords at the start of a line. Unlike the parser, this reads a
/// copy that has a syntax error.
fn names_after<'t>(text: &'t str, keywords: [&str; 2]) -> impl Iterator<Item = &'t str> {
    text.lines().filter_map(move |line| {
        let (_, rest) = line.split_once(' ').filter(|(first, _)| keywords.contains(first))?;
        rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
    })
}
