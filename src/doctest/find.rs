//! Finds the docstrings of a module, of its functions and of its classes.

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use crate::runtime::{ClassId, Function, Id, ModuleId, Name, Result, Value, Vm};
use crate::shell::Session;
use crate::source::SourceFile;

pub(super) struct Docstring {
    pub name: String,
    pub text: String,
    pub file: String,
    /// From 0.
    pub line: Option<usize>,
}

/// The docstrings of `module` and of what it defines, sorted by name.
pub(super) fn in_module(vm: &mut Vm, module: ModuleId, name: &str) -> Result<Vec<Docstring>> {
    let mut finder = Finder::new(vm, module);
    finder.visit(vm, Value::Module(module), name.to_owned())?;
    finder.found.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(finder.found)
}

/// The docstring of one object, or the text itself.
pub(super) fn of(vm: &mut Vm, object: Value, name: String) -> Result<Docstring> {
    let module = function_in(vm, object)?.map_or(ModuleId::MAIN, |function| vm.module_of(function));
    Finder::new(vm, module).docstring(vm, object, name)
}

struct Finder {
    module: ModuleId,
    file: String,
    source: Option<Rc<SourceFile>>,
    /// The addresses of the functions seen so far.
    functions: HashSet<u64>,
    classes: HashSet<ClassId>,
    found: Vec<Docstring>,
}

impl Finder {
    fn new(vm: &mut Vm, module: ModuleId) -> Self {
        let file = vm.global(module, "__file__").and_then(|file| vm.as_str(file));
        let file = file.unwrap_or(vm.module_name(module)).to_owned();
        let sources = vm.shared::<Session>().sources.iter().map(|(source, _)| source);
        let source = sources
            .rev()
            .find(|source| Path::new(&file).ends_with(source.name.trim_start_matches("./")))
            .cloned();
        Self {
            module,
            file,
            source,
            functions: HashSet::new(),
            classes: HashSet::new(),
            found: Vec::new(),
        }
    }

    fn visit(&mut self, vm: &mut Vm, object: Value, name: String) -> Result<()> {
        let owned = |(name, value): (&Name, Value)| (Name::clone(name), value);
        let members: Vec<_> = match object {
            Value::Module(module) => vm.globals(module).map(owned).collect(),
            Value::Class(class) => vm[class].attributes().map(owned).collect(),
            _ => Vec::new(),
        };
        members.iter().for_each(|&(_, value)| _ = vm.pin(value));
        for (member, value) in members {
            if self.is_new_and_ours(vm, value)? {
                vm.nested(|vm| self.visit(vm, value, format!("{name}.{member}")))?;
            }
        }
        let docstring = self.docstring(vm, object, name)?;
        self.found.push(docstring);
        Ok(())
    }

    fn is_new_and_ours(&mut self, vm: &mut Vm, value: Value) -> Result<bool> {
        if let Value::Class(class) = value {
            return Ok(
                *vm[class].module == **vm.module_name(self.module) && self.classes.insert(class)
            );
        }
        let function =
            function_in(vm, value)?.filter(|&function| vm.module_of(function) == self.module);
        self.source = self
            .source
            .take()
            .or_else(|| function.map(|function| Rc::clone(&vm.code_of(function).source)));
        Ok(function
            .is_some_and(|function| self.functions.insert(Value::Function(function).address())))
    }

    fn docstring(&self, vm: &mut Vm, object: Value, name: String) -> Result<Docstring> {
        let function = function_in(vm, object)?;
        let text = match (object, function) {
            (Value::Str(_), _) => Some(object),
            (_, Some(function)) => vm.find_attr(Value::Function(function), "__doc__")?,
            _ => vm.find_attr(object, "__doc__")?,
        };
        let text = text.and_then(|text| vm.as_str(text)).unwrap_or_default().to_owned();
        let line = match (object, function, &self.source) {
            _ if !text.contains(">>>") => None,
            (_, Some(function), _) => {
                let code = vm.code_of(function);
                let header = code.source.line(code.span);
                first_quote(&code.source.text[header.start..]).map(|line| header.number - 1 + line)
            }
            (Value::Class(class), _, Some(source)) => {
                class_docstring_line(&source.text, &vm[class].name)
            }
            (Value::Module(_), _, source) => {
                source.as_ref().and_then(|source| first_quote(&source.text))
            }
            _ => None,
        };
        Ok(Docstring { name, text, file: self.file.clone(), line })
    }
}

/// The Python function behind a method, a property or a decorator that says what it wraps.
fn function_in(vm: &mut Vm, value: Value) -> Result<Option<Id<Function>>> {
    let wrapped = match value {
        Value::Bound(method) => Some(vm[method].function),
        Value::Function(_) => vm.find_attr(value, "__wrapped__")?.or(Some(value)),
        Value::Object(_) => {
            let mut found = ["__func__", "fget", "__wrapped__"]
                .into_iter()
                .map(|name| vm.find_attr(value, name));
            found.find_map(Result::transpose).transpose()?
        }
        _ => None,
    };
    Ok(if let Some(Value::Function(function)) = wrapped { Some(function) } else { None })
}

fn class_docstring_line(text: &str, class: &str) -> Option<usize> {
    let ends_name = |c: char| !c.is_alphanumeric() && c != '_';
    let mut offset = 0;
    let header = text.split_inclusive('\n').position(|line| {
        let is_header = line
            .trim_start()
            .strip_prefix("class")
            .is_some_and(|rest| rest.trim_start().split(ends_name).next() == Some(class));
        offset += if is_header { 0 } else { line.len() };
        is_header
    })?;
    first_quote(&text[offset..]).map(|line| header + line)
}

/// As for CPython, a docstring starts on the first line with a quote at its start or after a colon.
fn first_quote(text: &str) -> Option<usize> {
    let opens = |part: &str| {
        part.trim_start().trim_start_matches(char::is_alphanumeric).starts_with(['"', '\''])
    };
    text.lines().position(|line| line.split(':').any(opens))
}
