//! How a table of ops becomes their functions.

/// Reads as a `match`, but makes a [`Handler`](super::Handler) of each pattern. `?` gives up: to the next `else`
/// block if there is one, and otherwise to the slow path. An `else` block keeps calls out of the first
/// block, which then has no register to save.
///
/// With a second name, it also makes that `match`, for `Core::run_in_loop`.
macro_rules! handlers {
    ($name:ident, $matcher:ident: |$core:ident, $r:ident, $here:ident| $($($pattern:pat_param)|+ => $first:block $(else $others:block)*,)*) => {
        handlers!(@all $name $core $r $here $($($pattern)|+ => [$first $($others)*])*);
        handlers!(@match $matcher $core $r $here $($($pattern)|+ => [$first $($others)*])*);
    };
    (@match $name:ident $core:ident $r:ident $here:ident $($($pattern:pat_param)|+ => $blocks:tt)*) => {
        #[inline(always)]
        pub fn $name<'a>(core: &mut Core<'a>, $r: Window<'a>, $here: &'a [Instruction]) -> Option<Flow<'a>> {
            match $here.first()?.op {
                $($($pattern => handlers!(@try core $core, $blocks),)+)*
                _ => None,
            }
        }
    };
    (@try $outer:ident $core:ident, []) => { None };
    (@try $outer:ident $core:ident, [$body:block $($rest:block)*]) => {
        match $outer.attempt(#[inline(always)] #[allow(unused_variables)] |$core| {
            let flow = $body;
            Some(flow.into())
        }) {
            None => handlers!(@try $outer $core, [$($rest)*]),
            done => done,
        }
    };
    ($name:ident: |$core:ident, $r:ident, $here:ident| $($($pattern:pat_param)|+ => $first:block $(else $others:block)*,)*) => {
        handlers!(@all $name $core $r $here $($($pattern)|+ => [$first $($others)*])*);
    };
    (@all $name:ident $core:ident $r:ident $here:ident $($($pattern:pat_param)|+ => $blocks:tt)*) => {
        #[expect(unused_variables, reason = "a pattern both selects a handler and binds its operands")]
        pub fn $name(op: &Op) -> Handler {
            match *op {
                $($($pattern => handlers!(@one $core $r $here $pattern, $blocks),)+)*
                _ => pause,
            }
        }
    };
    (@one $core:ident $r:ident $here:ident $pattern:pat, []) => { pause };
    (@one $core:ident $r:ident $here:ident $pattern:pat, [$body:block $($rest:block)*]) => {{
        #[inline(never)]
        fn run<'a>(core: &mut Core<'a>, $r: Window<'a>, $here: &'a [Instruction]) -> Pause {
            let otherwise = handlers!(@one $core $r $here $pattern, [$($rest)*]);
            core.step($r, $here, #[inline(always)] |$core, op| {
                let $pattern = *op else { return None };
                let flow = $body;
                Some(flow.into())
            }, otherwise)
        }
        run
    }};
}

pub(super) use handlers;
