//! `suivre f(x)`: the table of the variables.
//!
//! It follows the outermost function that repeats itself, with a row for each turn of its loops or
//! for each of its calls. If none does, it has a row for each line of the function that was called.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexMap;

use super::{Figure, caption, line, text_of};
use crate::diagram::{Item, Kind, read};
use crate::draw::{Ink, Scene, Table, fit};
use crate::runtime::{Code, Cue, Name, Result, Value, Vm, Watcher};
use crate::shell::steps::Bounded;
use crate::shell::steps::stack::{Call, Stack, is_data};
use crate::workshops::wording::{counted, grouped};

/// The turns and the calls after which a run is cut.
const MOST_EVENTS: u64 = 1_100_000;
const FIRST_ROWS: usize = 22;
const LAST_ROWS: usize = 8;
const VALUE_COLUMNS: usize = 44;

#[derive(Clone, Default)]
struct Row {
    /// Which call of the function it is about, from 1.
    call: u64,
    moment: String,
    /// By column.
    cells: Vec<String>,
    result: String,
}

/// The first rows and the last.
#[derive(Default)]
struct Rows {
    kept: VecDeque<Row>,
    left_out: u64,
}

impl Rows {
    fn push(&mut self, row: Row) {
        if self.kept.len() == FIRST_ROWS + LAST_ROWS {
            self.kept.remove(FIRST_ROWS);
            self.left_out += 1;
        }
        self.kept.push_back(row);
    }
}

/// What has been seen of one function.
struct Subject {
    code: Rc<Code>,
    name: String,
    /// How many functions were running when it was first called.
    depth: usize,
    calls: u64,
    running: usize,
    turns: u64,
    is_recursive: bool,
    /// For each column, whether it is worth showing: a global is once it has changed.
    columns: IndexMap<String, bool>,
    latest: Vec<String>,
    /// Where its latest generator has stopped.
    suspended: Option<Open>,
    by_line: Rows,
    by_call: Rows,
    by_turn: Rows,
    /// Without the turns of inner loops.
    by_outer_turn: Rows,
}

/// A call under way.
#[derive(Clone, Default)]
struct Open {
    subject: Option<usize>,
    number: u64,
    /// For each loop under way, the turns that it has finished.
    turns: Vec<u64>,
    line: Option<usize>,
}

pub struct Follower {
    stack: Stack,
    open: Vec<Open>,
    subjects: Vec<Subject>,
    events: u64,
    /// That of the function that was called.
    result: Option<String>,
}

impl Follower {
    pub fn new(vm: &Vm) -> Self {
        Self {
            stack: Stack::new(vm),
            open: Vec::new(),
            subjects: Vec::new(),
            events: 0,
            result: None,
        }
    }

    fn followed(&self) -> Option<&Subject> {
        let repeating = self.subjects.iter().filter(|it| it.turns > 0 || it.is_recursive);
        repeating.min_by_key(|subject| subject.depth).or(self.subjects.first())
    }

    fn enter(&mut self) {
        let call = self.stack.running();
        let depth = self.open.iter().filter(|open| open.subject.is_some()).take(16).count();
        // In `f(g(x))`, it is `f` that is meant.
        if depth == 0 {
            (self.subjects, self.result) = Default::default();
        }
        let known = self.subjects.iter().position(|it| Rc::ptr_eq(&it.code, &call.code));
        let index = known.unwrap_or_else(|| {
            self.subjects.push(Subject::new(call, depth));
            self.subjects.len() - 1
        });
        let subject = &mut self.subjects[index];
        subject.is_recursive |= subject.running > 0;
        (subject.calls, subject.running) = (subject.calls + 1, subject.running + 1);
        if let Some(open) = self.open.last_mut() {
            (open.subject, open.number) = (Some(index), subject.calls);
        }
    }

    /// Whether a function that is further out repeats itself, and will be followed instead.
    fn is_outranked(&self, index: usize) -> bool {
        self.followed().is_some_and(|it| {
            (it.turns > 0 || it.is_recursive) && it.depth < self.subjects[index].depth
        })
    }
}

impl Subject {
    fn new(call: &Call, depth: usize) -> Self {
        Self {
            code: Rc::clone(&call.code),
            name: call.name().to_owned(),
            depth,
            calls: 0,
            running: 0,
            turns: 0,
            is_recursive: false,
            columns: IndexMap::new(),
            latest: Vec::new(),
            suspended: None,
            by_line: Rows::default(),
            by_call: Rows::default(),
            by_turn: Rows::default(),
            by_outer_turn: Rows::default(),
        }
    }

    fn see(
        &mut self,
        vm: &mut Vm,
        call: &Call,
        open: &mut Open,
        cue: Cue,
        value: Value,
    ) -> Result<()> {
        if cue == Cue::Yield {
            self.suspended = Some(open.clone());
        }
        let is_plain = self.depth == 0 && self.turns == 0 && !self.is_recursive;
        let is_end = matches!(cue, Cue::Return | Cue::Raise);
        if !is_plain && !is_end && matches!(cue, Cue::Statement | Cue::Item | Cue::Yield) {
            return Ok(());
        }
        let row = Row { call: open.number, cells: self.read(vm, call)?, ..Row::default() };
        let at = |moment: String| Row { moment, ..row.clone() };
        if is_plain && cue != Cue::Enter && (is_end || open.line != Some(call.line)) {
            let moment = open.line.replace(call.line).map(|line| {
                let source = &call.code.source;
                let code = source.text.lines().nth(line - source.first_line).unwrap_or_default();
                let mark = if cue == Cue::Raise { "erreur : " } else { "" };
                fit(&format!("{mark}{}", code.trim()), VALUE_COLUMNS)
            });
            self.by_line.push(at(moment.unwrap_or_else(|| "départ".to_owned())));
        }
        match cue {
            Cue::Enter => self.by_call.push(row),
            Cue::Loop { level } => {
                open.turns.resize(level.into(), 0);
                open.turns.push(0);
                if level == 0 {
                    self.add_turn(at("départ".to_owned()), level);
                }
            }
            Cue::Turn { level } => {
                open.turns.resize(usize::from(level) + 1, 0);
                let numbers = Vec::from_iter(open.turns.iter().map(|done| grouped(done + 1)));
                open.turns[usize::from(level)] += 1;
                self.turns += 1;
                self.add_turn(at(numbers.join(".")), level);
            }
            Cue::Return | Cue::Raise => {
                let shown = self.by_turn.kept.back().map(|last| (last.call, &last.cells));
                if shown != Some((row.call, &row.cells)) && cue == Cue::Return {
                    self.add_turn(at("fin".to_owned()), 0);
                }
                if let Some(entry) = self.by_call.kept.iter_mut().find(|it| it.call == row.call) {
                    entry.result = match cue {
                        Cue::Raise => vm.type_name(value).to_owned(),
                        _ => text_of(vm, value, VALUE_COLUMNS)?,
                    };
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_turn(&mut self, row: Row, level: u8) {
        if level == 0 {
            self.by_outer_turn.push(row.clone());
        }
        self.by_turn.push(row);
    }

    /// The variables of the call, the attributes of `self`, and the globals that it names.
    fn read(&mut self, vm: &mut Vm, call: &Call) -> Result<Vec<String>> {
        let locals = call.variables(vm).into_iter().map(|variable| (variable, true));
        let global =
            |name: &Name| Some(((Name::clone(name), vm.global(call.module, name)?), false));
        let mut variables: Vec<_> =
            locals.chain(call.code.globals.iter().filter_map(global)).collect();
        variables.retain(|&((_, value), _)| is_data(vm, value));
        let mut cells = vec![String::new(); self.columns.len()];
        for ((name, value), is_local) in variables {
            let (items, snapshot) = read::snapshot(vm, &[value], 2 * VALUE_COLUMNS)?;
            let owner = match &items[0] {
                Item::Ref(identity) if &*name == "self" => snapshot.objects.get(identity),
                _ => None,
            };
            let named = match owner.filter(|it| matches!(it.kind, Kind::Record(_))) {
                Some(owner) => {
                    let header = |key| format!("self.{}", snapshot.line(key, VALUE_COLUMNS));
                    owner.keys.iter().map(header).zip(&owner.items).collect()
                }
                None => vec![(name.to_string(), &items[0])],
            };
            for (header, item) in named {
                let entry = self.columns.entry(header);
                let (column, text) = (entry.index(), line(&snapshot, item, VALUE_COLUMNS));
                *entry.or_insert(is_local) |= self.latest.get(column).is_some_and(|it| *it != text);
                cells.resize(self.columns.len(), String::new());
                cells[column] = text;
            }
        }
        self.latest.clone_from(&cells);
        Ok(cells)
    }

    /// With the header of their moments, if they have any.
    fn rows(&self) -> (&Rows, Option<&'static str>) {
        match self.turns {
            0 if self.is_recursive => (&self.by_call, None),
            0 => (&self.by_line, Some("après")),
            _ if self.shows_inner_turns() => (&self.by_turn, Some("tour")),
            _ => (&self.by_outer_turn, Some("tour")),
        }
    }

    fn shows_inner_turns(&self) -> bool {
        self.by_turn.left_out == 0 || self.by_outer_turn.kept.len() < 3
    }

    fn legend(&self) -> Option<&'static str> {
        let count = |rows: &Rows| rows.kept.len() as u64 + rows.left_out;
        (count(&self.by_turn) > count(&self.by_outer_turn)).then(|| {
            if self.shows_inner_turns() {
                "2.1 : à la fin du tour 1 de la boucle intérieure, pendant le tour 2."
            } else {
                "Les tours des boucles intérieures sont comptés, mais pas montrés."
            }
        })
    }

    fn table(&self) -> Table {
        let (rows, moment) = self.rows();
        let cell = |row: &Row, column: usize| row.cells.get(column).cloned().unwrap_or_default();
        let is_filled = |column| rows.kept.iter().any(|row| !cell(row, column).is_empty());
        let columns = self.columns.iter().enumerate();
        let columns: Vec<_> = columns.filter(|&(at, (_, &shows))| shows && is_filled(at)).collect();
        let call = (self.calls > 1).then_some("appel");
        let result = moment.is_none().then_some("résultat");
        let names = columns.iter().map(|(_, (name, _))| name.as_str());
        let headers = call.into_iter().chain(moment).chain(names).chain(result);
        let mut table = Table { headers: headers.map(str::to_owned).collect(), rows: Vec::new() };
        for (index, row) in rows.kept.iter().enumerate() {
            if index == FIRST_ROWS && rows.left_out > 0 {
                table.rows.push(vec![("…".to_owned(), Ink::Faint); table.headers.len()]);
            }
            let before = index.checked_sub(1).map(|before| &rows.kept[before]);
            let values = columns.iter().map(|&(column, _)| {
                let is_changed = before.is_some_and(|it| cell(it, column) != cell(row, column));
                (cell(row, column), if is_changed { Ink::Accent } else { Ink::Plain })
            });
            let heads = [call.map(|_| grouped(row.call)), moment.map(|_| row.moment.clone())];
            let heads = heads.into_iter().flatten().map(|text| (text, Ink::Faint));
            let result = result.map(|_| (row.result.clone(), Ink::Green));
            table.rows.push(heads.chain(values).chain(result).collect());
        }
        table
    }
}

impl Bounded for Follower {
    fn is_full(&self) -> bool {
        self.events >= MOST_EVENTS
    }
}

impl Watcher for Follower {
    fn see(&mut self, vm: &mut Vm, cue: Cue, value: Value) -> Result<()> {
        let Some(progress) = self.stack.follow(vm, cue) else { return Ok(()) };
        for index in self.open.drain(progress.kept..).filter_map(|open| open.subject) {
            self.subjects[index].running -= 1;
        }
        self.open.resize_with(self.stack.calls.len(), Open::default);
        if matches!(cue, Cue::Enter | Cue::Turn { .. }) {
            self.stop_if_full()?;
            self.events += 1;
        }
        let (call, last) = (self.stack.running(), self.open.len() - 1);
        if cue == Cue::Enter && call.is_function() {
            self.enter();
        } else if progress.kept <= last
            && let Some(subject) =
                self.subjects.iter_mut().find(|it| Rc::ptr_eq(&it.code, &call.code))
            && let Some(resumed) = subject.suspended.take()
        {
            (self.open[last], subject.running) = (resumed, subject.running + 1);
        }
        let Some(index) = self.open[last].subject.filter(|&it| !self.is_outranked(it)) else {
            return Ok(());
        };
        let subject = &mut self.subjects[index];
        if cue == Cue::Return && subject.depth == 0 && subject.running == 1 && !value.is_none() {
            self.result = Some(text_of(vm, value, 2 * VALUE_COLUMNS)?);
        }
        subject.see(vm, self.stack.running(), &mut self.open[last], cue, value)
    }
}

impl Figure for Follower {
    fn draw(&self, columns: usize) -> Option<Scene> {
        let subject = self.followed()?;
        let mut scene = subject.table().picture(columns);
        let calls = (subject.calls > 1).then(|| counted(subject.calls, "appel"));
        let turns = (subject.turns > 0).then(|| counted(subject.turns, "tour") + " de boucle");
        let counts = Vec::from_iter(calls.into_iter().chain(turns)).join(", ");
        let counts = (!counts.is_empty()).then(|| format!("{} : {counts}.", subject.name));
        let result = self.result.as_ref().map(|result| format!("Résultat : {result}"));
        let sentences = Vec::from_iter(counts.into_iter().chain(result));
        if !sentences.is_empty() {
            caption(&mut scene, &sentences.join(" "), columns, Ink::Plain);
        }
        if let Some(legend) = subject.legend() {
            caption(&mut scene, legend, columns, Ink::Faint);
        }
        Some(scene)
    }
}
