//! `import`. The user's code finds the user's own files first, then the built-in modules. Those
//! only ever find one another, so that a pupil's `random.py` breaks none of them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Mode, ModuleId, Vm};
use crate::runtime::{ClassId, Complaint, Error, Name, NativeModule, Result, Value};
use crate::source::{self, SourceFile};

/// Whose `import` it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Importer {
    User,
    Library,
}

impl Vm {
    /// The module of this name, if it has been imported: the user's rather than the built-in one.
    pub fn imported(&self, name: &str) -> Option<ModuleId> {
        self.imported.get(name).copied().or_else(|| self.loaded_built_in(name))
    }

    /// Those that the user's code has imported.
    pub fn imported_names(&self) -> impl Iterator<Item = &str> {
        self.imported.keys().map(|name| &**name)
    }

    fn loaded_built_in(&self, name: &str) -> Option<ModuleId> {
        self.built_in_modules.get(name).copied()
    }

    /// Loads the built-in module at a dotted path, after its parents.
    pub fn import(&mut self, path: &str) -> Result<ModuleId> {
        self.import_for(Importer::Library, path)
    }

    /// What `import path` means in the code that is running.
    pub fn import_for_caller(&mut self, path: &str) -> Result<ModuleId> {
        self.import_for(self.importer(), path)
    }

    fn importer(&self) -> Importer {
        self.native_module(self.calling_module()).map_or(Importer::User, |_| Importer::Library)
    }

    fn import_for(&mut self, importer: Importer, path: &str) -> Result<ModuleId> {
        if path.starts_with('.') {
            let message = "attempted relative import with no known parent package";
            return Err(Error::new(ClassId::IMPORT_ERROR, message));
        }
        self.find_module(importer, path)?.ok_or_else(|| {
            let root = path.split('.').next().unwrap_or(path);
            let missing = if self.imported(root).is_some() { path } else { root };
            Complaint::NoModule(missing.into()).into()
        })
    }

    fn known_to(&self, importer: Importer, path: &str) -> Option<ModuleId> {
        match importer {
            Importer::Library if path != "__main__" => self.loaded_built_in(path),
            _ => self.imported.get(path).copied(),
        }
    }

    fn find_module(&mut self, importer: Importer, path: &str) -> Result<Option<ModuleId>> {
        if let Some(module) = self.known_to(importer, path) {
            return Ok(Some(module));
        }
        let family = match path.rsplit_once('.') {
            Some((parent, name)) => match self.nested(|vm| vm.find_module(importer, parent))? {
                Some(parent) => Some((parent, name)),
                None => return Ok(None),
            },
            None => None,
        };
        let module = match family {
            _ if let Some(module) = self.known_to(importer, path) => Some(module),
            Some((parent, name)) if self.native_module(parent).is_some() => {
                match self.global(parent, name) {
                    // As `os.path` is, under another name.
                    Some(Value::Module(module)) => Some(module),
                    _ => self.load_built_in(importer, path)?,
                }
            }
            _ if importer == Importer::Library => self.load_built_in(importer, path)?,
            _ if let Some(source) = self.read_module(path)? => {
                Some(self.load_module(path, None, Some(source))?)
            }
            None if let Some(module) = self.load_built_in(importer, path)? => Some(module),
            _ if self.import_stems(path).iter().any(|stem| self.host.is_folder(stem)) => {
                Some(self.load_module(path, None, None)?)
            }
            _ => None,
        };
        let Some(module) = module else { return Ok(None) };
        if importer == Importer::User {
            self.imported.insert(path.into(), module);
        }
        if let Some((parent, name)) = family {
            self.set_global(parent, name, Value::Module(module));
        }
        Ok(Some(module))
    }

    fn load_built_in(&mut self, importer: Importer, path: &str) -> Result<Option<ModuleId>> {
        let is_offered = importer == Importer::Library || !self.is_withheld(path);
        let Some(native) = self.registry.module(path).filter(|_| is_offered) else {
            return Ok(None);
        };
        if let Some(module) = self.loaded_built_in(path) {
            return Ok(Some(module));
        }
        let source = native.source.map(|text| SourceFile::new(format!("<{path}>"), text));
        self.load_module(path, Some(native), source).map(Some)
    }

    /// The built-in modules that a file of the user's has run in place of, even if it failed.
    pub fn hidden_modules(&self) -> impl Iterator<Item = &'static NativeModule> {
        let own = self.modules.iter().filter(|it| it.file.is_some() && !self.is_withheld(&it.name));
        own.filter_map(|module| self.registry.module(&module.name))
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
        self.table_of(module).insert(path.into(), module);
        let Some(source) = source.map(Rc::new) else { return Ok(module) };
        if native.is_none() {
            let file = self.host.real_path(Path::new(&source.name));
            let file =
                self.new_string(file.map_or(source.name.clone(), |it| it.display().to_string()));
            self.set_global(module, "__file__", file);
            self.modules[module.0].file = Some(Rc::clone(&source));
        }
        self.run_source(&source, Mode::Module, module).map(|_| module).inspect_err(|_| {
            self.table_of(module).remove(path);
        })
    }

    fn table_of(&mut self, module: ModuleId) -> &mut FxHashMap<Name, ModuleId> {
        match self.native_module(module) {
            Some(_) => &mut self.built_in_modules,
            None => &mut self.imported,
        }
    }

    /// `from module import name`, where the name may be a module not yet loaded.
    pub(super) fn import_name(&mut self, module: ModuleId, name: &str) -> Result {
        if let Some(value) = self.module_member(module, name)? {
            return Ok(value);
        }
        let path = Name::clone(self.module_name(module));
        if let Some(child) = self.find_module(self.importer(), &format!("{path}.{name}"))? {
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
