//! What an exception is about, for the layers that judge a run: they need not read its message.

use crate::runtime::{ClassId, Complaint, Exception, Owner, Value, Vm};

/// Only the interpreter states facts: `raise NameError("…")` has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// A `NameError` for a global.
    Undefined(String),
    /// A function's variable, read before it has a value.
    Unbound(String),
    MissingModule(String),
    /// `from module import name`, or `module.name`.
    MissingMember {
        module: String,
        name: String,
    },
    /// Asked of this class, or of one of its objects.
    MissingAttribute {
        class: String,
        name: String,
    },
    /// Any `FileNotFoundError`.
    MissingFile,
    /// A call that does not fit the parameters. `function` is `f`, `Pile.empiler`, or `Pile` if it
    /// has no constructor; a built-in goes by its bare name.
    WrongArguments {
        function: String,
    },
    Syntax,
}

impl Fact {
    pub(super) fn of(vm: &Vm, exception: Value) -> Option<Self> {
        let state = vm.state::<Exception>(exception)?;
        if state.syntax.is_some() {
            return Some(Self::Syntax);
        }
        if vm.is_instance(exception, ClassId::FILE_NOT_FOUND_ERROR) {
            return Some(Self::MissingFile);
        }
        let wrong_arguments = |function: &str| Self::WrongArguments { function: function.into() };
        Some(match state.complaint.as_ref()? {
            Complaint::Undefined(name) => Self::Undefined(name.to_string()),
            Complaint::UnboundLocal(name) | Complaint::UnboundFree(name) => {
                Self::Unbound(name.to_string())
            }
            Complaint::NoModule(name) => Self::MissingModule(name.to_string()),
            Complaint::NoExport { module, name }
            | Complaint::NoAttribute { owner: Owner::Module(module), name } => {
                let module = vm.module_name(*module).to_string();
                Self::MissingMember { module, name: name.to_string() }
            }
            Complaint::NoAttribute {
                owner: Owner::Class(class) | Owner::ObjectOf(class),
                name,
            } => Self::MissingAttribute {
                class: vm[*class].name.to_string(),
                name: name.to_string(),
            },
            Complaint::Arguments { function, .. } => wrong_arguments(&function.qualified_name),
            Complaint::NativeArguments(call) => wrong_arguments(call.native.name),
            Complaint::NativeKeyword { function, .. } => wrong_arguments(function),
            Complaint::NoConstructor(class) => wrong_arguments(&vm[*class].name),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Fact::{self, *};
    use crate::product::usual_edition;
    use crate::shell::{Failure, Language};

    fn fact(code: &str) -> Option<Fact> {
        match usual_edition().mute_shell().run_file("a.py", code, Language::Python) {
            Err(Failure::Exception(raised)) => raised.fact,
            other => panic!("{code} gave {other:?}"),
        }
    }

    #[test]
    fn an_exception_tells_what_was_missing() {
        let text = String::from;
        assert_eq!(fact("f(1)"), Some(Undefined(text("f"))));
        assert_eq!(fact("def f(): n += 1\nf()"), Some(Unbound(text("n"))));
        assert_eq!(fact("def f(): pass\nf(1)"), Some(WrongArguments { function: text("f") }));
        assert_eq!(fact("[].a"), Some(MissingAttribute { class: text("list"), name: text("a") }));
        assert_eq!(fact("1 +"), Some(Syntax));
        assert_eq!(fact("raise NameError(\"name 'f' is not defined\")"), None);
    }
}
