//! The inner loop: the common case of each op, on parts of the machine borrowed once.
//!
//! An arm either does its whole job, or changes nothing and pauses. Nothing here can fail.

use std::hint::cold_path;

use super::Vm;
use super::frame::{Exit, Frame};
use super::limits::TURN;
use super::module::Global;
use crate::compile::{Assignment, BinaryOp, MAX_REGISTERS, Op, Reg, UnaryOp};
use crate::runtime::protocol::{Advance, compare_ints, quick_integer, quick_number};
use crate::runtime::{Bound, ClassId, Cursor, Function, Heap, Id, Value};

/// Why the loop stopped. The frame's `pc` is past the op concerned.
pub enum Pause {
    /// The frame has returned to Rust, or yielded and is still there. The value is in `Vm::result`.
    Ended,
    /// The fuel ran out: the op is to be run again after a checkpoint.
    Checkpoint,
    /// The op needs the whole machine.
    Op,
}

/// The registers of a frame, and whatever follows them up to a fixed size.
struct Window<'a>(&'a mut [Value; MAX_REGISTERS]);

impl<'a> Window<'a> {
    #[inline(always)]
    fn at(stack: &'a mut [Value], base: u32) -> Self {
        let window = &mut stack[base as usize..base as usize + MAX_REGISTERS];
        Self(window.try_into().expect("the length is right"))
    }

    #[inline(always)]
    fn get(&self, register: Reg) -> Value {
        self.0[register.index() % MAX_REGISTERS]
    }

    #[inline(always)]
    fn set(&mut self, register: Reg, value: Value) {
        self.0[register.index() % MAX_REGISTERS] = value;
    }

    /// Completes the `count` arguments of a call, if default values are all that they lack.
    #[inline(never)]
    fn fill_defaults(self, callee: &Function, first: Reg, count: u16) -> Option<()> {
        let omitted = usize::from(callee.plain_arity?.checked_sub(count)?);
        let defaults = &callee.defaults[callee.defaults.len().checked_sub(omitted)?..];
        self.0.get_mut(first.after(count).index()..)?.get_mut(..omitted)?.copy_from_slice(defaults);
        Some(())
    }

    #[inline(always)]
    fn run(&mut self, first: Reg, count: usize) -> &mut [Value] {
        &mut self.0[first.index()..][..count]
    }
}

#[inline(always)]
fn resolve(global: &Global) -> Option<Value> {
    global.value.bound().or_else(|| {
        // Not rare, but a branch here is cheaper than a selection without one.
        cold_path();
        global.builtin.bound()
    })
}

/// What calling a class or a bound method comes to.
enum Target {
    Init(Id<Function>, ClassId),
    Method(Id<Function>, Value),
    Done(Value),
}

#[inline(never)]
fn target_of(heap: &mut Heap, callee: Value, args: &[Value]) -> Option<Target> {
    match callee {
        Value::Class(class) => match heap[class].plain_init {
            Some(init) => Some(Target::Init(init, class)),
            None => heap.quick_construct(class, args).map(Target::Done),
        },
        Value::Bound(bound) => match heap[bound] {
            Bound { function: Value::Function(function), receiver } => {
                Some(Target::Method(function, receiver))
            }
            Bound { function: Value::Native(native), receiver } => {
                let all = [
                    receiver,
                    *args.first().unwrap_or(&receiver),
                    *args.last().unwrap_or(&receiver),
                ];
                native.quick?(heap, all.get(..=args.len())?).map(Target::Done)
            }
            _ => None,
        },
        _ => None,
    }
}

/// Out of line, so that its table of all the types stays out of the way of the two common ones.
#[inline(never)]
fn class_of(heap: &Heap, object: Value) -> ClassId {
    heap.class_of(object)
}

/// `a op b`, with the floats in line.
#[inline(always)]
fn arithmetic(
    heap: &mut Heap,
    op: BinaryOp,
    a: Value,
    b: Value,
    mode: Assignment,
) -> Option<Value> {
    quick_number(op, a, b).or_else(|| heap.quick_sequence(op, a, b, mode))
}

impl Vm {
    #[inline(never)]
    pub(super) fn run_fast(&mut self) -> Pause {
        let Self { heap, codes, stack, frames, globals, settings, feeds, result, .. } = self;
        let (stack, globals) = (&mut stack[..], &mut globals[..]);
        let (stack_size, recursion_limit) = (stack.len(), settings.recursion_limit);

        let frame = frames.last().expect("code runs in a frame");
        let mut code = &codes[frame.linked];
        let mut next = code.ops[frame.pc as usize..].iter();
        let mut r = Window::at(stack, frame.base);

        let pause = 'run: loop {
            macro_rules! pause {
                () => {{
                    cold_path();
                    break 'run Pause::Op;
                }};
            }
            macro_rules! pc {
                () => {
                    (code.ops.len() - next.len()) as u32
                };
            }
            macro_rules! jump {
                ($pc:expr) => {
                    next = code.ops[$pc as usize..].iter()
                };
            }
            macro_rules! or_pause {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => pause!(),
                    }
                };
            }
            // Testing the tag makes the copy two word moves. As one 16-byte move, it would wait
            // for the two stores that have just written the register.
            macro_rules! read {
                ($register:expr) => {
                    or_pause!(r.get($register).bound())
                };
            }
            macro_rules! safe_point {
                () => {
                    heap.fuel -= TURN;
                    if heap.fuel < 0 {
                        cold_path();
                        break 'run Pause::Checkpoint;
                    }
                };
            }
            macro_rules! jump_if {
                ($condition:expr, $to:expr) => {
                    if $condition {
                        safe_point!();
                        jump!($to.0);
                    }
                };
            }
            macro_rules! binary {
                ($op:expr, $dst:expr, $a:expr, $b:expr, $mode:expr) => {{
                    let result = match (r.get($a), $b) {
                        (Value::Int(a), Value::Int(b)) => or_pause!(quick_integer($op, a, b)),
                        (a, b) => or_pause!(arithmetic(heap, $op, a, b, $mode)),
                    };
                    r.set($dst, result);
                }};
            }
            // Enters a Python function whose `$count` arguments start at `$first`. `$exit` is
            // evaluated once nothing can go wrong.
            macro_rules! enter {
                ($function:expr, $first:expr, $count:expr, $exit:expr) => {{
                    let (function, first, count): (_, Reg, u16) = ($function, $first, $count);
                    let depth = frames.len();
                    let caller = or_pause!(frames.last_mut());
                    let base = caller.base + first.index() as u32;
                    if depth >= recursion_limit || base as usize + MAX_REGISTERS > stack_size {
                        pause!();
                    }
                    safe_point!();
                    let callee = &heap[function];
                    if callee.plain_arity != Some(count) {
                        or_pause!(Window(r.0).fill_defaults(callee, first, count));
                    }
                    let (linked, exit) = (callee.linked, $exit);
                    caller.pc = pc!();
                    code = &codes[linked];
                    jump!(code.entry);
                    frames.push(Frame { function, linked, base, pc: 0, exit });
                    r = Window::at(stack, base);
                }};
            }
            macro_rules! call_quick {
                ($dst:expr, $native:expr, $callee:expr, $count:expr) => {{
                    let args = r.run($callee.after(1), usize::from($count));
                    let result = or_pause!(or_pause!($native.quick)(heap, args));
                    r.set($dst, result);
                }};
            }
            macro_rules! call {
                ($dst:expr, $value:expr, $callee:expr, $count:expr) => {{
                    let (callee, count): (Reg, u16) = ($callee, $count);
                    match $value {
                        Value::Function(function) => {
                            enter!(function, callee.after(1), count, Exit::Store($dst))
                        }
                        Value::Native(native) => call_quick!($dst, native, callee, count),
                        other => match or_pause!(target_of(
                            heap,
                            other,
                            r.run(callee.after(1), count.into())
                        )) {
                            Target::Init(init, class) => enter!(init, callee, count + 1, {
                                let instance = heap.add_instance(class);
                                r.set(callee, Value::Instance(instance));
                                Exit::Construct($dst, instance.into())
                            }),
                            Target::Method(method, receiver) => {
                                enter!(method, callee, count + 1, {
                                    r.set(callee, receiver);
                                    Exit::Store($dst)
                                })
                            }
                            Target::Done(result) => r.set($dst, result),
                        },
                    }
                }};
            }
            macro_rules! leave {
                ($value:expr) => {{
                    let value = $value;
                    let (caller, dst, value) = match frames[..] {
                        [.., ref caller, Frame { exit: Exit::Store(dst), .. }] => {
                            (*caller, dst, value)
                        }
                        [.., ref caller, Frame { exit: Exit::Construct(dst, instance), .. }] => {
                            or_pause!(value.is_none().then_some(()));
                            (*caller, dst, Value::Instance(instance.into()))
                        }
                        _ => {
                            frames.pop();
                            *result = value;
                            return Pause::Ended;
                        }
                    };
                    frames.pop();
                    code = &codes[caller.linked];
                    jump!(caller.pc);
                    r = Window::at(stack, caller.base);
                    r.set(dst, value);
                }};
            }

            match *next.next().expect("code ends with a return") {
                Op::Move { dst, src } => r.set(dst, read!(src)),
                Op::LoadNone { dst } => r.set(dst, Value::None),
                Op::LoadInt { dst, value } => r.set(dst, Value::Int(value.into())),
                Op::LoadConst { dst, constant } => r.set(dst, code.constants[constant.0 as usize]),

                Op::Unbind { reg } => r.set(reg, Value::Unbound),
                Op::CheckBound { reg, .. } => drop(or_pause!(r.get(reg).bound())),
                Op::LoadGlobal { dst, global } => {
                    r.set(dst, or_pause!(resolve(&globals[global.0 as usize])))
                }
                Op::StoreGlobal { src, global } => globals[global.0 as usize].value = read!(src),
                Op::JumpIfGlobalBound { global, to } => {
                    jump_if!(!globals[global.0 as usize].value.is_unbound(), to)
                }
                Op::MakeCell { reg } => r.set(reg, Value::Cell(heap.add(r.get(reg)))),
                Op::LoadCaptured => {
                    let captured = &heap[or_pause!(frames.last()).function].captured;
                    for (offset, &cell) in (0..).zip(captured) {
                        r.set(code.code.first_captured.after(offset), cell);
                    }
                }
                Op::LoadCell { dst, cell, .. } => {
                    let Value::Cell(cell) = r.get(cell) else { pause!() };
                    r.set(dst, or_pause!(heap[cell].bound()));
                }
                Op::StoreCell { cell, src } => {
                    if let Value::Cell(cell) = r.get(cell) {
                        heap[cell] = r.get(src);
                    }
                }

                Op::Add { dst, a, b, mode } => binary!(BinaryOp::Add, dst, a, r.get(b), mode),
                Op::Sub { dst, a, b, mode } => binary!(BinaryOp::Sub, dst, a, r.get(b), mode),
                Op::Mul { dst, a, b, mode } => binary!(BinaryOp::Mul, dst, a, r.get(b), mode),
                Op::Binary { op, dst, a, b, mode } => binary!(op, dst, a, r.get(b), mode),
                Op::AddInt { dst, a, b, mode } => {
                    binary!(BinaryOp::Add, dst, a, Value::Int(b.into()), mode)
                }
                Op::SubInt { dst, a, b, mode } => {
                    binary!(BinaryOp::Sub, dst, a, Value::Int(b.into()), mode)
                }
                Op::MulInt { dst, a, b, mode } => {
                    binary!(BinaryOp::Mul, dst, a, Value::Int(b.into()), mode)
                }
                Op::FloorDivInt { dst, a, b, mode } => {
                    binary!(BinaryOp::FloorDiv, dst, a, Value::Int(b.into()), mode)
                }
                Op::ModInt { dst, a, b, mode } => {
                    binary!(BinaryOp::Mod, dst, a, Value::Int(b.into()), mode)
                }
                Op::Unary { op, dst, src } => {
                    let result = match (op, r.get(src)) {
                        (UnaryOp::Not, value) => Value::from(!or_pause!(heap.plain_truth(value))),
                        (UnaryOp::Neg, Value::Int(n)) => Value::Int(or_pause!(n.checked_neg())),
                        (UnaryOp::Neg, Value::Float(x)) => Value::from(-x.get()),
                        _ => pause!(),
                    };
                    r.set(dst, result);
                }
                Op::Compare { op, dst, a, b } => {
                    let truth = or_pause!(heap.quick_compare(op, r.get(a), r.get(b)));
                    r.set(dst, truth.into());
                }

                Op::Jump { to } => jump!(to.0),
                Op::Loop { to } => jump_if!(true, to),
                Op::JumpIf { src, when, to } => {
                    jump_if!(or_pause!(heap.plain_truth(r.get(src))) == when, to)
                }
                Op::JumpIfNone { src, when, to } => jump_if!(r.get(src).is_none() == when, to),
                Op::JumpIfCompare { op, a, b, when, to } => {
                    jump_if!(or_pause!(heap.quick_compare(op, r.get(a), r.get(b))) == when, to);
                }
                Op::JumpIfCompareInt { op, a, b, when, to } => {
                    let truth = match r.get(a) {
                        Value::Int(a) => compare_ints(op, a, b.into()),
                        a => or_pause!(heap.quick_compare(op, a, Value::Int(b.into()))),
                    };
                    jump_if!(truth == when, to);
                }
                Op::ForStart { state, src } => {
                    let Cursor(cursor) = or_pause!(heap.quick_cursor(r.get(src)));
                    r.run(state, cursor.len()).copy_from_slice(&cursor);
                }
                Op::ForNext { dst, state, body } => {
                    safe_point!();
                    let cursor = or_pause!(r.0[state.index() % MAX_REGISTERS..].first_chunk_mut());
                    match heap.quick_advance(cursor) {
                        Advance::Item(item) => {
                            r.set(dst, item);
                            jump!(body.0);
                        }
                        Advance::Done => {}
                        Advance::Slow => pause!(),
                    }
                }

                Op::BuildTuple { dst, first, count } => {
                    let tuple = match count {
                        2 => heap.add_pair(read!(first), read!(first.after(1))),
                        _ => heap.add_tuple(r.run(first, count.into())),
                    };
                    r.set(dst, Value::Tuple(tuple));
                }
                Op::BuildList { dst, first, count } => {
                    let list = heap.add_list(r.run(first, count.into()));
                    r.set(dst, Value::List(list));
                }
                Op::Push { collection, src } => match r.get(collection) {
                    Value::List(list) => heap.push(list, read!(src)),
                    Value::Set(set) => or_pause!(heap.quick_set_add(set, r.get(src))),
                    _ => pause!(),
                },
                Op::Unpack { first, src, count } => {
                    let items = or_pause!(
                        heap.items(r.get(src)).filter(|items| items.len() == usize::from(count))
                    );
                    for (offset, &item) in (0..).zip(items) {
                        r.set(first.after(offset), item);
                    }
                }

                Op::GetItem { dst, object, index } => {
                    let item = or_pause!(heap.quick_item(r.get(object), r.get(index)));
                    r.set(dst, item);
                }
                Op::GetItemInt { dst, object, index } => {
                    let item = or_pause!(heap.quick_item(r.get(object), Value::Int(index.into())));
                    r.set(dst, item);
                }
                Op::GetSlice { dst, object, first } => {
                    let parts = [r.get(first), r.get(first.after(1)), r.get(first.after(2))];
                    let slice = or_pause!(heap.quick_slice(r.get(object), parts));
                    r.set(dst, slice);
                }
                Op::SetItem { object, index, src } => {
                    or_pause!(heap.quick_set_item(r.get(object), r.get(index), read!(src)));
                }
                Op::GetAttr { dst, object, name } => {
                    let site = &code.sites[name.0 as usize];
                    let value = match r.get(object) {
                        Value::Instance(id) if heap[id].class == site.class.get() => {
                            *or_pause!(heap[id].slot(site.slot.get()))
                        }
                        Value::Module(module) if site.is_for_module(module) => {
                            cold_path();
                            globals[site.slot.get()].value
                        }
                        _ => pause!(),
                    };
                    r.set(dst, or_pause!(value.bound()));
                }
                Op::SetAttr { object, src, name } => {
                    let Value::Instance(id) = r.get(object) else { pause!() };
                    let (site, instance) = (&code.sites[name.0 as usize], &mut heap[id]);
                    if instance.class != site.class.get() {
                        pause!();
                    }
                    *or_pause!(instance.slot_mut(site.slot.get())) = read!(src);
                }

                Op::Call { dst, callee, count } => call!(dst, r.get(callee), callee, count),
                Op::CallGlobal { dst, callee, count, global } => {
                    call!(dst, or_pause!(resolve(&globals[global.0 as usize])), callee, count);
                }
                Op::LoadMethod { callee, object, name } => {
                    let (site, object) = (&code.sites[name.0 as usize], r.get(object));
                    let class = match object {
                        Value::Instance(id) => heap[id].class,
                        Value::List(_) => ClassId::LIST,
                        _ => class_of(heap, object),
                    };
                    let (method, receiver) = match object {
                        _ if class == site.class.get() => (site.found.get(), object),
                        Value::Module(module) if site.is_for_module(module) => {
                            (or_pause!(globals[site.slot.get()].value.bound()), Value::Unbound)
                        }
                        _ => pause!(),
                    };
                    r.set(callee, method);
                    r.set(callee.after(1), receiver);
                }
                Op::CallMethod { dst, callee, count } => match r.get(callee.after(1)) {
                    Value::Unbound => call!(dst, r.get(callee), callee.after(1), count),
                    _ => match r.get(callee) {
                        Value::Function(method) => {
                            enter!(method, callee.after(1), count + 1, Exit::Store(dst))
                        }
                        Value::Native(native) => call_quick!(dst, native, callee, count + 1),
                        _ => pause!(),
                    },
                },
                Op::Return { src } => leave!(r.get(src)),
                Op::ReturnNone => leave!(Value::None),
                Op::Yield { dst, src } => {
                    let item = read!(src);
                    if let (Some(Frame { exit: Exit::Feed, .. }), Some(feed)) =
                        (frames.last(), feeds.last_mut())
                        && let Some(state) = (feed.absorb)(heap, feed.state, item)
                    {
                        feed.state = state;
                        r.set(dst, Value::None);
                        continue;
                    }
                    *result = item;
                    break Pause::Ended;
                }
                Op::CallFinally { pending, to } => {
                    r.set(pending, Value::Int(pc!().into()));
                    jump!(to.0);
                }
                Op::EndFinally { pending } => {
                    let Value::Int(back) = r.get(pending) else { pause!() };
                    jump!(back);
                }
                Op::GetIter { dst, src } => match r.get(src) {
                    // Nothing could tell their iterator from themselves, and a loop is faster on them.
                    sequence @ (Value::Range(_)
                    | Value::List(_)
                    | Value::Tuple(_)
                    | Value::Str(_)) => r.set(dst, sequence),
                    _ => pause!(),
                },
                // Named one by one, which spares the dispatch a range check.
                Op::DeleteGlobal { .. }
                | Op::LoadClassName { .. }
                | Op::BuildSet { .. }
                | Op::BuildConstantSet { .. }
                | Op::BuildDict { .. }
                | Op::BuildSlice { .. }
                | Op::BuildString { .. }
                | Op::Format { .. }
                | Op::Extend { .. }
                | Op::MergeKeywords { .. }
                | Op::ListToTuple { .. }
                | Op::UnpackStarred { .. }
                | Op::DeleteItem { .. }
                | Op::DeleteAttr { .. }
                | Op::CallKeywords { .. }
                | Op::CallSpread { .. }
                | Op::YieldFrom { .. }
                | Op::MakeFunction { .. }
                | Op::MakeClass { .. }
                | Op::Raise { .. }
                | Op::RaiseCurrent
                | Op::RaiseAssertion { .. }
                | Op::Rethrow { .. }
                | Op::JumpUnlessCaught { .. }
                | Op::EnterWith { .. }
                | Op::ExitWith { .. }
                | Op::Import { .. }
                | Op::ImportName { .. }
                | Op::ImportAll { .. }
                | Op::Echo { .. }
                | Op::EchoNested { .. } => pause!(),
                Op::Mention { global } => {
                    if let Value::Instance(_) | Value::Object(_) = globals[global.0 as usize].value
                    {
                        pause!();
                    }
                }
            }
        };
        if let Some(frame) = frames.last_mut() {
            frame.pc = (code.ops.len() - next.len()) as u32;
        }
        pause
    }
}
