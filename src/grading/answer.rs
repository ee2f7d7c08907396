//! A program loaded beside a subject, each with its own variables.
//!
//! The subject sees of the program only the names that it asks for. The program sees the subject's
//! helpers and data wherever it has nothing of that name itself.

use std::rc::Rc;
use std::sync::Arc;

use super::bench::{Bench, Spot};
use super::files::{Annexes, Bundle, Readable};
use super::program::{Problem, Program, Purpose};
use super::statement::{NameSet, Statement};
use super::subject::{Part, Subject};
use crate::shell::observe::Scope;
use crate::shell::outline::Role;
use crate::transcript::{Checker, Files};

/// All that it takes to load a program again and again.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub subject: &'a Subject,
    pub program: &'a Program,
    pub own_files: &'a Bundle,
    pub annexes: &'a Arc<Annexes>,
    /// With the names that it withholds.
    pub checker: &'a Checker,
    /// Python's own names, which no variable of someone else's may hide.
    pub builtins: &'a NameSet,
    /// The lines whose `print` does nothing.
    pub muted: &'a [Spot],
}

/// One load of an answer. Its bench runs code among the subject's variables.
pub struct Desk {
    pub bench: Bench,
    pub scope: Scope,
    /// Those of the program's scripts.
    pub scopes: Vec<Scope>,
    pub problems: Vec<Problem>,
}

impl Answer<'_> {
    pub fn open(&self) -> Desk {
        let own = self.own_files.clone();
        let files: Rc<dyn Files> = Rc::new(Readable { own, annexes: Arc::clone(self.annexes) });
        let mut bench = Bench::new(self.checker, files);
        let (scope, scopes) = (bench.shell().new_scope(), self.program.scopes(&mut bench));
        self.link(&mut bench, scope, &scopes);

        bench.test_in(scope);
        for name in self.subject.wanted.intersection(self.builtins) {
            // Python's own must not answer for the pupil.
            if self.program.provider(name).is_none() {
                bench.give(&format!(
                    "def {name}(*a, **k): raise NameError(\"name '{name}' is not defined\")"
                ));
            }
        }
        for item in &self.subject.items {
            if matches!(item.part, Part::Helper | Part::Data) {
                bench.give(&item.runnable);
            }
        }
        for &own in &scopes {
            let is_lent = |name: &str| !name.starts_with('_') && !self.builtins.contains(name);
            bench.shell().lend(scope, own, is_lent);
        }
        let problems = self.program.load(&mut bench, &scopes, &[Purpose::Answer], self.muted);
        // A pupil may add methods to a class of the subject's, and expect its objects to have them.
        for (script, class) in self.program.statements(Purpose::Answer) {
            let given = class.defined().and_then(|name| self.subject.definition(name));
            if class.is_class() && given.is_some_and(|given| class.extends(given)) {
                bench.shell().lend(scopes[script], scope, |name| class.binds.contains(name));
            }
        }
        bench.shell().enter(scope);
        Desk { bench, scope, scopes, problems }
    }

    /// A bench whose variables are nobody else's, for trials.
    pub fn open_apart(&self) -> Bench {
        let Desk { mut bench, scope, .. } = self.open();
        let apart = bench.shell().new_scope();
        bench.shell().lend(scope, apart, |_| true);
        bench.test_in(apart);
        bench
    }

    /// Makes one variable of each name that one side has and the other needs.
    fn link(&self, bench: &mut Bench, subject: Scope, scopes: &[Scope]) {
        let Self { program, .. } = *self;
        let shell = bench.shell();
        for name in &self.subject.wanted {
            if self.builtins.contains(name) && program.provider(name).is_none() {
                continue;
            }
            let provider = program.provider(name).map_or(Scope::MAIN, |(script, _)| scopes[script]);
            shell.share(name, provider, subject);
        }
        for (script, &scope) in program.scripts.iter().zip(scopes) {
            let reads = script.statements.iter().flat_map(|it| it.reads.iter().chain(&it.changes));
            for name in NameSet::from_iter(reads.cloned()) {
                let mut own = script.statements.iter().filter(|it| it.binds.contains(&name));
                let provider = program.provider(&name).filter(|(_, provider)| {
                    provider.role == Role::Definition || !self.builtins.contains(&name)
                });
                match (own.next(), provider) {
                    (None, Some((other, _))) => shell.share(&name, scopes[other], scope),
                    (own, _) if self.is_the_subjects(&name, own) => {
                        shell.share(&name, subject, scope)
                    }
                    _ => {}
                }
            }
        }
    }

    /// Whether a program means the subject's variable by `name`: it has none of its own, or only
    /// repeats the subject's.
    fn is_the_subjects(&self, name: &str, own: Option<&Statement>) -> bool {
        let items = self.subject.items.iter().filter(|item| item.part != Part::Draft);
        let mut binding = items.map(|item| &item.statement).filter(|it| it.binds.contains(name));
        !self.builtins.contains(name)
            && !self.subject.wanted.contains(name)
            && binding.any(|given| {
                !matches!(given.role, Role::Definition | Role::Import)
                    && own.is_none_or(|own| own.restates(given))
            })
    }
}
