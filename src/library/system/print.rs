//! `print` and `input`, which follow `sys.stdout` and `sys.stdin` when a program replaces them.

use super::console::Console;
use crate::runtime::{Args, Complaint, Error, Native, Param, Result, Stream, Value, Vm};

pub const FUNCTIONS: &[Native] = &[
    Native::function(
        "print",
        &[
            Param::rest("objects"),
            Param::keyword("sep"),
            Param::keyword("end"),
            Param::keyword("file"),
            Param::keyword("flush"),
        ],
        print,
    ).doc("Affiche des valeurs, séparées par sep (une espace) et suivies de end (un retour à la ligne).", ">>> print(\"total :\", 2 + 3)\ntotal : 5"),
    Native::function("input", &[Param::optional("prompt")], input).by_position().doc("Affiche une question et renvoie la ligne tapée, toujours sous forme de chaîne : int(input()) lit un entier.", ""),
];

/// The most bytes that are gathered before the host gets them.
const LONGEST_LINE: usize = 1 << 16;

/// What the program has made of `sys.stdout` or `sys.stdin`, if it has looked at them.
fn redirection(vm: &mut Vm, name: &str) -> Option<Value> {
    let stream = vm.global(vm.imported("sys")?, name)?;
    Some(vm.pin(stream))
}

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Host(Stream),
    Object(Value),
    Nowhere,
}

impl Destination {
    fn of(vm: &mut Vm, file: Option<Value>) -> Self {
        match file.or_else(|| redirection(vm, "stdout")) {
            None => Self::Host(Stream::Output),
            Some(Value::None) => Self::Nowhere,
            Some(file) if let Some(&Console::Writes(stream)) = vm.state(file) => Self::Host(stream),
            Some(file) => Self::Object(file),
        }
    }
}

/// Gathers a line so that the host gets it in one piece. An object gets each piece apart, as from CPython.
struct Printer {
    destination: Destination,
    line: String,
}

impl Printer {
    fn new(destination: Destination) -> Self {
        Self { destination, line: String::with_capacity(64) }
    }

    fn print(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        // Any other value may print or fail while it is turned into text.
        if !matches!(
            value,
            Value::Str(_)
                | Value::Int(_)
                | Value::Float(_)
                | Value::True
                | Value::False
                | Value::None
        ) {
            self.send(vm)?;
        }
        vm.push_text(&mut self.line, value)?;
        self.end_piece(vm)
    }

    fn print_or(&mut self, vm: &mut Vm, text: Option<Value>, default: char) -> Result<()> {
        match text {
            Some(text) => vm.push_text(&mut self.line, text)?,
            None => self.line.push(default),
        }
        self.end_piece(vm)
    }

    fn end_piece(&mut self, vm: &mut Vm) -> Result<()> {
        if let Destination::Object(file) = self.destination {
            let (mark, piece) = (vm.pin_mark(), vm.new_str(&self.line));
            self.line.clear();
            vm.call_method(file, "write", &[piece])?;
            vm.release(mark, &[]);
        }
        if self.line.len() > LONGEST_LINE { self.send(vm) } else { Ok(()) }
    }

    fn send(&mut self, vm: &mut Vm) -> Result<()> {
        if let (Destination::Host(stream), false) = (self.destination, self.line.is_empty()) {
            vm.write(stream, &self.line)?;
        }
        self.line.clear();
        Ok(())
    }
}

fn print(vm: &mut Vm, args: &Args) -> Result {
    for (index, name) in [(1, "sep"), (2, "end")] {
        if let Some(wrong) = args.given(index).filter(|&text| vm.as_str(text).is_none()) {
            return Err(Error::type_error(format!(
                "{name} must be None or a string, not {}",
                vm.type_name(wrong)
            )));
        }
    }
    let mut printer = Printer::new(Destination::of(vm, args.given(3)));
    for (index, &value) in args.rest.iter().enumerate() {
        if index > 0 {
            printer.print_or(vm, args.given(1), ' ')?;
        }
        printer.print(vm, value)?;
    }
    printer.print_or(vm, args.given(2), '\n')?;
    printer.send(vm)?;
    if let (Destination::Object(file), Some(flush)) = (printer.destination, args.get(4))
        && vm.truth(flush)?
    {
        vm.call_method(file, "flush", &[])?;
    }
    Ok(Value::None)
}

fn input(vm: &mut Vm, args: &Args) -> Result {
    let source = redirection(vm, "stdin").filter(|&file| vm.state::<Console>(file).is_none());
    let mut printer = Printer::new(Destination::of(vm, None));
    if let Some(prompt) = args.get(0) {
        printer.print(vm, prompt)?;
    }
    // The host shows the prompt itself when it can, for a line editor needs to.
    if source.is_some() || printer.destination != Destination::Host(Stream::Output) {
        printer.send(vm)?;
    }
    let line = match source {
        Some(file) => line_of(vm, file)?,
        None => vm.read_line(&printer.line)?,
    };
    Ok(vm.new_string(line.ok_or(Complaint::EndOfInput)?))
}

fn line_of(vm: &mut Vm, file: Value) -> Result<Option<String>> {
    let line = vm.call_method(file, "readline", &[])?;
    let line = vm
        .as_str(line)
        .ok_or_else(|| Error::type_error("object.readline() returned non-string"))?;
    Ok((!line.is_empty()).then(|| line.strip_suffix('\n').unwrap_or(line).to_owned()))
}
