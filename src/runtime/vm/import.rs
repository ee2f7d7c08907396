//! `import`: the user's own files first, then the native modules.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Mode, ModuleId, Vm};
use crate::runtime::{ClassId, Complaint, Error, Name, NativeModule, Result, Value};
use crate::source::{self, SourceFile};

impl Vm {
    /// The module of this name, if it has been imported.
    pub fn imported(&self, name: &str) -> Option<ModuleId> {
        self.imported.get(name).copied()
    }

    pub fn imported_names(&self) -> impl Iterator<Item = &str> {
        self.imported.keys().map(|name| &**name)
    }

    /// Loads the module at a dotted path, after its parents.
    pub fn import(&mut self, path: &str) -> Result<ModuleId> {
        if path.starts_with('.') {
            let message = "attempted relative import with no known parent package";
            return Err(Error::new(ClassId::IMPORT_ERROR, message));
        }
        self.find_module(path)?.ok_or_else(|| {
            let root = path.split('.').next().unwrap_or(path);
            let missing = if self.imported(root).is_some() { path } else { root };
            Complaint::NoModule(missing.into()).into()
        })
    }

    fn find_module(&mut self, path: &str) -> Result<Option<ModuleId>> {
        if let Some(module) = self.imported(path) {
            return Ok(Some(module));
        }
        let family = match path.rsplit_once('.') {
            Some((parent, name)) => match self.nested(|vm| vm.find_module(parent))? {
                Some(parent) => Some((parent, name)),
                None => return Ok(None),
            },
            None => None,
        };
        let module = if let Some(module) = self.imported(path) {
            module
        } else if let Some(source) = self.read_module(path)? {
            self.load_module(path, None, Some(source))?
        } else if let Some(native) = self.registry.module(path)
            && !self.is_withheld(path)
        {
            let source = native.source.map(|text| SourceFile::new(format!("<{path}>"), text));
            self.load_module(path, Some(native), source)?
        } else if self.import_stems(path).iter().any(|stem| self.host.is_folder(stem)) {
            self.load_module(path, None, None)?
        } else {
            return Ok(None);
        };
        if let Some((parent, name)) = family {
            self.set_global(parent, name, Value::Module(module));
        }
        Ok(Some(module))
    }

    /// If the file of one module has changed, forgets all the user's: they may hold parts of it.
    pub fn forget_edited_modules(&mut self) {
        let with_file = |(name, module): (&Name, &ModuleId)| {
            Some((Name::clone(name), self.modules[module.0].file.clone()?))
        };
        let files: Vec<_> = self.imported.iter().filter_map(with_file).collect();
        let is_edited = |(name, file): &(Name, Rc<SourceFile>)| {
            self.read_module(name).map_or(true, |now| now.is_some_and(|now| now.text != file.text))
        };
        if files.iter().any(is_edited) {
            self.imported.retain(|_, &mut module| {
                module == ModuleId::MAIN || self.modules[module.0].native.is_some()
            });
        }
    }

    /// Where the module may be, without the ending of its file.
    fn import_stems(&self, path: &str) -> Vec<PathBuf> {
        let search = self.imported("sys").and_then(|sys| self.items(self.global(sys, "path")?));
        let added = search.unwrap_or_default().iter().filter_map(|&item| self.as_str(item));
        let folders = std::iter::once(&*self.settings.import_folder).chain(added.map(Path::new));
        let stem: PathBuf = path.split('.').collect();
        folders.map(|folder| folder.join(&stem)).collect()
    }

    fn read_module(&mut self, path: &str) -> Result<Option<SourceFile>> {
        for stem in self.import_stems(path) {
            for file in [stem.with_extension("py"), stem.join("__init__.py")] {
                match self.host.read_file(&file) {
                    Ok(bytes) => return decode_module(&file, &bytes).map(Some),
                    Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                        return Err(unreadable(&file, source::describe_io_error(&error)));
                    }
                    Err(_) => {}
                }
            }
        }
        Ok(None)
    }

    fn load_module(
        &mut self,
        path: &str,
        native: Option<&'static NativeModule>,
        source: Option<SourceFile>,
    ) -> Result<ModuleId> {
        let module = self.new_module(path);
        self.modules[module.0].native = native;
        // Known before it runs, so that two modules may import each other.
        self.imported.insert(path.into(), module);
        let Some(source) = source.map(Rc::new) else { return Ok(module) };
        if native.is_none() {
            let file = self.new_str(&source.name);
            self.set_global(module, "__file__", file);
            self.modules[module.0].file = Some(Rc::clone(&source));
        }
        self.run_source(&source, Mode::Module, module).map(|_| module).inspect_err(|_| {
            self.imported.remove(path);
        })
    }

    /// `from module import name`, where the name may be a module not yet loaded.
    pub(super) fn import_name(&mut self, module: ModuleId, name: &str) -> Result {
        if let Some(value) = self.module_member(module, name)? {
            return Ok(value);
        }
        let path = Name::clone(self.module_name(module));
        if let Some(child) = self.find_module(&format!("{path}.{name}"))? {
            return Ok(Value::Module(child));
        }
        let error = Complaint::NoExport { module, name: name.into() }.into();
        Err(self.blame_absence(Value::Module(module), name, error))
    }

    pub(super) fn import_all(&mut self, from: ModuleId, into: ModuleId) -> Result<()> {
        self.load_all_members(from)?;
        let listed = self.global(from, "__all__").and_then(|names| self.items(names));
        let is_public = |name: &str| match listed {
            Some(names) => names.iter().any(|&listed| self.as_str(listed) == Some(name)),
            None => !name.starts_with('_'),
        };
        let public = self.globals(from).filter(|(name, _)| is_public(name));
        let public: Vec<_> = public.map(|(name, value)| (Name::clone(name), value)).collect();
        public.into_iter().for_each(|(name, value)| self.set_global(into, &name, value));
        Ok(())
    }
}

fn decode_module(file: &Path, bytes: &[u8]) -> Result<SourceFile> {
    let decoded = source::decode(bytes).map_err(|error| unreadable(file, error))?;
    Ok(SourceFile::new(file.display().to_string(), source::normalize_line_ends(&decoded.text)))
}

fn unreadable(file: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ClassId::IMPORT_ERROR, format!("{} : {cause}", file.display()))
}
