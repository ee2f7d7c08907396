//! The data files and the modules that a page's code needs, and that do not lie beside it.

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use super::course::Course;
use crate::transcript::document::Document;
use crate::transcript::place::{Location, Place};

const MOST_VERSIONS: usize = 3;

/// What a file may hold, and where the course gives that.
#[derive(Clone, Debug)]
pub(crate) struct Attachment {
    pub bytes: Rc<[u8]>,
    pub location: Location,
}

impl Course<'_> {
    /// The likeliest contents of the file called `name`: the listings that the page calls so, else
    /// the files of that name in the course, else the listings of the pages before.
    pub fn versions_of(&self, name: &str) -> Vec<Attachment> {
        // With `--avec`, a module is the pupil's to write.
        if self.supplied.is_some() && name.ends_with(".py") {
            return Vec::new();
        }
        let mut versions = shown_in(self.document, name, None);
        if let Some((named, page)) = self.path.and_then(|it| Some((it, self.library.locate(it)?))) {
            let name_of = |file: &Path| self.library.name_from(named, file);
            if versions.is_empty() {
                let files = self.library.files_called(&page, name).take(2 * MOST_VERSIONS);
                versions.extend(files.map(|(file, bytes)| {
                    let place = Place { line: 1, ..Place::default() };
                    let location = Location { file: Some(name_of(&file)), place };
                    Attachment { bytes: bytes.into(), location }
                }));
            }
            if versions.is_empty() {
                let pages = self.library.earlier_pages(&page);
                let volumes = pages.iter().filter_map(|path| self.library.open(path));
                versions.extend(
                    volumes.flat_map(|it| shown_in(&it.document, name, Some(&name_of(&it.path)))),
                );
            }
        }
        let mut seen = HashSet::new();
        versions.retain(|version| seen.insert(Rc::clone(&version.bytes)));
        versions.truncate(MOST_VERSIONS);
        versions
    }
}

fn shown_in(document: &Document, name: &str, file: Option<&Path>) -> Vec<Attachment> {
    let attach = |(place, text): (Place, &str)| Attachment {
        bytes: text.as_bytes().into(),
        location: Location { file: file.map(Path::to_owned), place },
    };
    document.listings_of(name).take(2 * MOST_VERSIONS).map(attach).collect()
}
