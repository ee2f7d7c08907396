//! An open database, kept in step with its file and with the other connections to it.

use std::cell::{Cell, Ref, RefCell};
use std::rc::{Rc, Weak};
use std::{mem, ptr};

use rusqlite::{Connection, TransactionState, ffi};

use super::engine;
use super::error::{self, Flaw};
use super::file::DatabaseFile;
use super::hints::Case;
use super::location::Location;
use crate::runtime::{Error, ModuleId, Result, State, Stream, Tracer, Vm};

/// What a connection takes besides its pages.
const CONNECTION_BYTES: usize = 64 << 10;

/// Outside the heap, since the machine runs while it is at work.
pub struct Database {
    /// Shared by the statements that run inside one another, through functions and iterators.
    sql: RefCell<Connection>,
    file: Option<RefCell<DatabaseFile>>,
    freshness: Cell<Freshness>,
    /// The count of changed rows when there was last no transaction.
    settled_changes: Cell<u64>,
    bytes: Cell<usize>,
}

/// Whether the memory holds what the file does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Freshness {
    Outdated,
    /// It did during an earlier run.
    Presumed,
    Checked,
}

/// The databases of this machine that have a file.
#[derive(Default)]
struct Files {
    open: Vec<Weak<Database>>,
    is_finisher_set: bool,
}

impl State for Files {
    fn trace(&self, _: &mut Tracer) {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Read,
    /// The file is read again in any case: another program may have written it.
    Write,
}

impl Database {
    pub fn open(vm: &mut Vm, location: Location) -> Result<Rc<Self>> {
        let file = match location {
            Location::Memory => None,
            Location::File { name, access } => Some(DatabaseFile::open(vm, &name, access)?.into()),
        };
        // So that abandoned connections are collected.
        vm.reserve(CONNECTION_BYTES, 1)?;
        let sql = engine::open(vm.settings.memory_limit).map_err(|e| error::of(vm, e))?;
        let database = Rc::new(Self {
            sql: sql.into(),
            file,
            freshness: Freshness::Checked.into(),
            settled_changes: 0.into(),
            bytes: 0.into(),
        });
        if database.file.is_some() {
            let open = &mut vm.shared::<Files>().open;
            open.retain(|other| other.strong_count() > 0);
            open.push(Rc::downgrade(&database));
            // As in CPython, a bad file is only reported by the first statement.
            database.load(vm, Intent::Write).or_else(|error| error::tolerate(vm, error))?;
        }
        Ok(database)
    }

    /// For what neither reads nor writes a table.
    pub fn sql(&self) -> Ref<'_, Connection> {
        self.sql.borrow()
    }

    /// For what only looks at the tables, unless they are known to have changed in the file.
    pub fn glance(&self) -> Option<Ref<'_, Connection>> {
        self.sql.try_borrow().ok().filter(|_| self.freshness.get() != Freshness::Outdated)
    }

    pub fn bytes(&self) -> usize {
        CONNECTION_BYTES + self.bytes.get()
    }

    /// Runs `work` on what the file holds now. What it commits is saved, even if it then fails.
    pub fn operate<T>(
        &self,
        vm: &mut Vm,
        intent: Intent,
        work: impl FnOnce(&mut Vm, &Connection) -> Result<T>,
    ) -> Result<T> {
        self.load(vm, intent)?;
        let outcome = work(vm, &self.sql());
        if self.sql().is_autocommit() {
            self.settled_changes.set(self.sql().total_changes());
        }
        self.save(vm)?;
        let outcome = outcome?;
        if intent == Intent::Write {
            self.measure(vm)?;
        }
        Ok(outcome)
    }

    /// The exception for a failure of `query`, with its hint.
    #[cold]
    pub fn failure(&self, vm: &mut Vm, query: &str, error: rusqlite::Error) -> Error {
        let file = self.file_name();
        error::of(vm, Case { sql: &self.sql(), query, file: file.as_deref() }.explain(error))
    }

    /// Fails if another connection has changes to the same file that it has not committed.
    pub fn check_unlocked(&self, vm: &mut Vm) -> Result<()> {
        if !self.is_locked(vm) {
            return Ok(());
        }
        vm.collect_garbage();
        if !self.is_locked(vm) {
            return Ok(());
        }
        let hint = "une autre connexion modifie cette base : appelez d'abord son commit(), \
                    son rollback() ou son close().";
        Err(error::of(vm, Flaw::new(ffi::SQLITE_BUSY, hint.into())))
    }

    /// `ending` says what comes before the commit.
    pub fn warn_of_lost_changes(&self, vm: &mut Vm, ending: &str) -> Result<()> {
        let has_changes = self.sql().total_changes() > self.settled_changes.get();
        let Some(name) = self.file_name().filter(|_| has_changes && self.is_writing()) else {
            return Ok(());
        };
        let warning = format!(
            "Attention : {ending} sans commit() : \
             les dernières modifications de {name} ne sont pas enregistrées.\n"
        );
        vm.write(Stream::Error, &warning)
    }

    fn file_name(&self) -> Option<String> {
        self.file.as_ref().map(|file| file.borrow().name().to_owned())
    }

    fn is_writing(&self) -> bool {
        engine::transaction_state(&self.sql()) == TransactionState::Write
    }

    /// The other connections to its file.
    fn twins(&self, vm: &mut Vm) -> Vec<Rc<Self>> {
        let Some(file) = &self.file else { return Vec::new() };
        let is_twin = |other: &Rc<Self>| {
            !ptr::eq(self, &**other)
                && other.file.as_ref().is_some_and(|its| its.borrow().is_same_as(&file.borrow()))
        };
        vm.shared::<Files>().open.iter().filter_map(Weak::upgrade).filter(is_twin).collect()
    }

    fn is_locked(&self, vm: &mut Vm) -> bool {
        self.twins(vm).iter().any(|twin| twin.is_writing())
    }

    /// Like `save`, it is left to the outermost statement.
    fn load(&self, vm: &mut Vm, intent: Intent) -> Result<()> {
        let (Some(file), Ok(mut sql)) = (&self.file, self.sql.try_borrow_mut()) else {
            return Ok(());
        };
        if !mem::replace(&mut vm.shared::<Files>().is_finisher_set, true) {
            vm.on_finish(end_run);
        }
        let is_fresh = intent == Intent::Read && self.freshness.get() == Freshness::Checked;
        if is_fresh || engine::transaction_state(&sql) != TransactionState::None {
            return Ok(());
        }
        self.freshness.set(Freshness::Outdated);
        file.borrow_mut().load(vm, &mut sql)?;
        self.freshness.set(Freshness::Checked);
        drop(sql);
        self.measure(vm)
    }

    fn save(&self, vm: &mut Vm) -> Result<()> {
        let (Some(file), Ok(mut sql)) = (&self.file, self.sql.try_borrow_mut()) else {
            return Ok(());
        };
        let saved = file.borrow_mut().save(vm, &mut sql);
        let has_written = saved.inspect_err(|_| {
            self.freshness.set(Freshness::Outdated);
            // A script may have begun another transaction, on top of what is undone.
            let _ = sql.execute_batch("ROLLBACK");
        })?;
        if has_written {
            self.twins(vm).iter().for_each(|twin| twin.freshness.set(Freshness::Outdated));
        }
        Ok(())
    }

    /// Makes its pages count toward the memory limit.
    fn measure(&self, vm: &mut Vm) -> Result<()> {
        let sql = self.sql();
        // Reading would take a lock that `BEGIN` alone does not take.
        if !sql.is_autocommit() && engine::transaction_state(&sql) == TransactionState::None {
            return Ok(());
        }
        let bytes = engine::size(&sql).unwrap_or(0);
        let growth = bytes.saturating_sub(self.bytes.get());
        vm.reserve(growth, 1).inspect(|()| self.bytes.set(bytes))
    }
}

fn end_run(vm: &mut Vm) -> Result<()> {
    let files = vm.shared::<Files>();
    files.is_finisher_set = false;
    let open: Vec<_> = files.open.iter().filter_map(Weak::upgrade).collect();
    open.iter().for_each(|it| it.freshness.update(|known| known.min(Freshness::Presumed)));
    // At a prompt, the commit may be the next entry.
    if vm.global(ModuleId::MAIN, "__file__").is_none() {
        return Ok(());
    }
    open.iter().try_for_each(|it| it.warn_of_lost_changes(vm, "le programme s'est terminé"))
}
