//! From a tree to register bytecode.
//!
//! [`scope`] decides what each name means, then [`lower`] walks the tree once and hands ops to an
//! [`assembler`], which tracks registers, jumps and which locals are surely bound.

mod assembler;
mod code;
mod docstring;
mod fold;
mod holes;
mod lower;
mod misuse;
mod op;
mod pools;
mod scope;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::rc::Rc;

use crate::source::{Diagnostic, SourceFile, Span};
use crate::syntax;
pub use crate::syntax::ast::{BinaryOp, CompareOp, Conversion, Literal, Name, UnaryOp};
pub use crate::syntax::{Dialect, VerbForm, Verbs};
pub use code::{Code, CodeKind, Constant, Local, Region, Signature};
pub use holes::{Hole, Holes, extent};
use lower::Origin;
pub use op::{
    Assignment, CallStyle, ConstId, Cue, GlobalId, Label, MAX_REGISTERS, Op, Operand, Operator,
    Reg, SiteId,
};
use scope::Scopes;

/// What a text is compiled for.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// The main `.py` file. Its top-level statements choose the current object.
    Program,
    /// An imported file, or the text given to `exec`.
    Module,
    /// The prompt, a `.txt` script or an example: commands are read and values are echoed.
    Typed(&'a dyn Verbs),
    /// One expression, as a function whose positional parameters are `locals`.
    Eval { locals: &'a [Name] },
}

#[derive(Debug)]
pub struct Compiled {
    pub code: Rc<Code>,
    /// The typographic characters that were read as their plain counterparts.
    pub repairs: Vec<Span>,
}

pub fn compile(
    source: &Rc<SourceFile>,
    mode: Mode<'_>,
    holes: Holes,
) -> Result<Compiled, Diagnostic> {
    match mode {
        Mode::Eval { locals } => compile_expression(source, locals),
        _ => compile_module(source, mode, holes, |_| {}),
    }
}

/// The same code, with the ops that report to a watcher. `source` has been compiled before.
pub fn watched(source: &Rc<SourceFile>, mode: Mode<'_>, holes: Holes) -> Option<Rc<Code>> {
    compile_module(source, mode, holes, Scopes::watch).ok().map(|compiled| compiled.code)
}

fn compile_module(
    source: &Rc<SourceFile>,
    mode: Mode<'_>,
    holes: Holes,
    prepare: fn(&mut Scopes),
) -> Result<Compiled, Diagnostic> {
    let (dialect, origin) = match mode {
        Mode::Program => (Dialect::Python, Origin::Program),
        Mode::Typed(verbs) => (Dialect::Commands(verbs), Origin::Typed),
        Mode::Module | Mode::Eval { .. } => (Dialect::Python, Origin::Library),
    };
    let parsed = syntax::parse(&source.text, dialect)?;
    let mut scopes = Scopes::of_module(&parsed.body)?;
    prepare(&mut scopes);
    let code = lower::module(source, &scopes, &parsed.body, origin, holes)?;
    Ok(Compiled { code: Rc::new(code), repairs: parsed.repairs })
}

fn compile_expression(source: &Rc<SourceFile>, locals: &[Name]) -> Result<Compiled, Diagnostic> {
    let value = syntax::parse_expression(&source.text)?;
    let scopes = Scopes::of_expression(&value, locals)?;
    let code = lower::expression(source, &scopes, &value, locals)?;
    Ok(Compiled { code: Rc::new(code), repairs: Vec::new() })
}

/// Runs one level of a walk over the tree, on a new stack segment if this one is nearly full:
/// `eval` and `import` compile at any depth of the running program.
fn descend<T>(step: impl FnOnce() -> T) -> T {
    // Asking how much stack is left has a start-up cost that a flat program need not pay.
    const SURELY_FITS: u32 = 8;
    thread_local!(static DEPTH: Cell<u32> = const { Cell::new(0) });
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let result = if depth < SURELY_FITS {
        step()
    } else {
        stacker::maybe_grow(64 * 1024, 1024 * 1024, step)
    };
    DEPTH.set(depth);
    result
}
