//! What a copy may read: its own files, then the subject's data and helper modules.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::statement::NameSet;
use crate::platform::{Kind, Platform};
use crate::shell::without_accents;
use crate::source;
use crate::transcript::Files;

/// The endings of the files that a program may need, besides modules.
pub const DATA: [&str; 17] = [
    "bmp", "csv", "dat", "db", "fasta", "gpx", "in", "json", "pbm", "pgm", "ppm", "sql", "sqlite",
    "tab", "tsv", "wav", "xml",
];
/// Those of data that may just as well be somebody's work.
const AMBIGUOUS: [&str; 6] = ["", "gif", "jpeg", "jpg", "png", "txt"];
/// A module or a folder with one of these in its name holds the answers, under whatever names.
const ANSWERS: [&str; 5] = ["corrig", "correction", "_corr", "solution", "reponse"];

const MAX_OWN_FILES: usize = 50;

/// Files by their relative paths, with `/` between the parts.
pub type Bundle = BTreeMap<String, Arc<[u8]>>;

/// The files below a folder, less those that could give the answers away.
#[derive(Clone)]
pub struct Annexes {
    pub platform: Arc<dyn Platform>,
    pub folder: PathBuf,
    /// The canonical paths of files and folders that seem not to exist.
    pub hidden: Vec<PathBuf>,
    /// The data and modules that came among the copies.
    pub loose: Bundle,
    /// A file that defines one of these, or shows what it returns, seems not to exist either.
    pub tested: NameSet,
}

pub struct Readable {
    pub own: Bundle,
    pub annexes: Arc<Annexes>,
}

impl Annexes {
    /// The files beside `file`, and below.
    pub fn beside(platform: &Arc<dyn Platform>, file: &Path) -> Self {
        let folder = file.parent().filter(|folder| *folder != Path::new(""));
        let folder = folder.unwrap_or(Path::new(".")).to_owned();
        let (hidden, loose, tested) = Default::default();
        Self { platform: Arc::clone(platform), folder, hidden, loose, tested }
    }

    pub fn hide(&mut self, path: &Path) {
        self.hidden.extend(self.platform.canonical(path));
    }

    /// Where `path` really is, links followed, if it is in the folder and not hidden.
    fn resolve(&self, path: &str) -> Option<(PathBuf, Kind)> {
        let real = self.platform.canonical(&self.folder.join(path)).ok()?;
        let is_allowed = real.starts_with(self.platform.canonical(&self.folder).ok()?)
            && !self.hidden.iter().any(|hidden| real.starts_with(hidden));
        let kind = self.platform.kind(&real).filter(|_| is_allowed)?;
        Some((real, kind))
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.has_harmless_name(path).then_some(())?;
        let on_disk = || {
            let (real, _) = self.resolve(path).filter(|(_, kind)| *kind == Kind::File)?;
            self.platform.read(&real).ok()
        };
        let bytes = on_disk().or_else(|| Some(self.loose.get(path)?.to_vec()))?;
        self.is_harmless(path, &bytes).then_some(bytes)
    }

    /// The names in a folder that lead to something readable: the others would tell of the copies.
    fn list(&self, folder: &str) -> impl Iterator<Item = String> {
        let entries = self.resolve(folder).and_then(|(real, _)| self.platform.list(&real).ok());
        entries.into_iter().flatten().filter_map(move |(path, kind)| {
            let name = path.file_name()?.to_str()?;
            let path = relative(&Path::new(folder).join(name))?;
            let is_shown = match kind {
                Kind::Folder => self.holds_readable(&path),
                _ => self.read(&path).is_some(),
            };
            is_shown.then(|| name.to_owned())
        })
    }

    fn holds_readable(&self, folder: &str) -> bool {
        self.list(folder).next().is_some()
    }

    /// The data and modules beside a copy that was named by itself, if its folder is the pupil's own:
    /// it is not the subject's, and nothing else in it answers the subject.
    pub fn own_files(&self, copy: &Path) -> Option<Bundle> {
        let folder = copy.parent()?;
        (!self.platform.canonical(&self.folder).ok()?.starts_with(folder)).then_some(())?;
        let entries = self.platform.list(folder).ok()?.into_iter();
        let others = entries.filter(|(path, kind)| *kind == Kind::File && path != copy);
        let mut files = Bundle::new();
        for (path, _) in others.take(MAX_OWN_FILES) {
            let name = path.file_name()?.to_string_lossy();
            let ending = ending(&name);
            if DATA.contains(&&*ending) || matches!(&*ending, "py" | "ipynb" | "txt") {
                let bytes =
                    self.platform.read(&path).ok().filter(|it| self.is_harmless(&name, it))?;
                files.insert(name.into_owned(), bytes.into());
            }
        }
        Some(files)
    }

    /// Whether a copy would find this module, were it not that it holds answers.
    pub fn withholds(&self, module: &str) -> bool {
        let path = module.replace('.', "/") + ".py";
        self.platform.read(&self.folder.join(&path)).is_ok_and(|it| !self.is_harmless(&path, &it))
    }

    fn has_harmless_name(&self, path: &str) -> bool {
        let (ending, name) = (ending(path), without_accents(path).to_lowercase());
        let may_be_work = ending == "py" || AMBIGUOUS.contains(&&*ending);
        let is_answers = ANSWERS.iter().any(|word| name.contains(word));
        self.tested.is_empty() || if may_be_work { !is_answers } else { DATA.contains(&&*ending) }
    }

    fn is_harmless(&self, path: &str, bytes: &[u8]) -> bool {
        if self.tested.is_empty() {
            return true;
        }
        let is_module = ending(path) == "py";
        let text = source::text_of(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into());
        self.has_harmless_name(path)
            && !self.tested.iter().any(|name| gives_away(&text, name, is_module))
    }
}

/// Whether `text` defines `name` or, if it is no module, so much as calls it.
fn gives_away(text: &str, name: &str, is_module: bool) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(name).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        let next = after.trim_start_matches(' ');
        let is_defined = ["def", "class", "as"].iter().any(|keyword| {
            let before = before.trim_end_matches(' ').strip_suffix(keyword);
            before.is_some_and(|before| !before.ends_with(is_word))
        });
        let is_assigned = (before.is_empty() || before.ends_with('\n')) && next.starts_with('=');
        !before.ends_with(is_word)
            && !after.starts_with(is_word)
            && (is_defined || is_assigned || !is_module && after.starts_with('('))
    })
}

/// A file's extension, in lower case.
pub fn ending(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase()
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `path` with `/` between its parts, unless it leaves the folder that it starts from.
pub fn relative(path: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::CurDir => {}
            Component::ParentDir => _ = parts.pop()?,
            Component::Prefix(_) | Component::RootDir => return None,
        }
    }
    Some(parts.join("/"))
}

impl Files for Readable {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let path = relative(path).ok_or(ErrorKind::NotFound)?;
        // A portal keeps the files that a pupil hands in, but not always their folders.
        let moved = || {
            let mut own = self.own.iter().filter(|_| !path.ends_with("__init__.py"));
            own.find(|(own, _)| file_name(own) == file_name(&path)).map(|(_, bytes)| bytes)
        };
        let own = self.own.get(&path).or_else(moved).map(|bytes| bytes.to_vec());
        Ok(own.or_else(|| self.annexes.read(&path)).ok_or(ErrorKind::NotFound)?)
    }

    fn is_folder(&self, path: &Path) -> bool {
        relative(path).is_some_and(|path| {
            self.own.keys().any(|own| own.strip_prefix(&path).is_some_and(|it| it.starts_with('/')))
                || self.annexes.resolve(&path).is_some_and(|(_, kind)| kind == Kind::Folder)
        })
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let Some(folder) = relative(folder) else { return Vec::new() };
        let loose = self.annexes.loose.keys().filter(|path| self.annexes.read(path).is_some());
        let bundled = self.own.keys().chain(loose).filter_map(|path| {
            Some(Path::new(path).strip_prefix(&folder).ok()?.iter().next()?.to_str()?.to_owned())
        });
        bundled.chain(self.annexes.list(&folder)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_may_call_what_is_tested_but_not_define_it() {
        for text in ["def double(x): pass", "double = lambda x: 2 * x", "from m import f as double"]
        {
            assert!(gives_away(text, "double", true), "{text}");
        }
        for text in ["def redouble(x): return double(x)", "def f():\n    double = 2"] {
            assert!(!gives_away(text, "double", true), "{text}");
        }
        assert!(gives_away(">>> double(2)\n4", "double", false));
        assert!(!gives_away("simple\ndouble\ntriple", "double", false));
    }
}
