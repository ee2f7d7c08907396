//! How a table of ops becomes their functions.

/// Reads as a `match`, but makes a [`Case`](super::dispatch::Case) of each pattern, and hands the one
/// that fits an op to a [`Pick`](super::dispatch::Pick). `?` gives up: to the next `else` block if
/// there is one, and otherwise to the slow path. An `else` block keeps calls out of the first block,
/// which then has no register to save. An attribute gives the [`Place`](super::dispatch::Place).
///
/// With a second name, it also makes that `match`, for `Core::run_in_loop`.
macro_rules! handlers {
    ($name:ident $(, $matcher:ident)?: |$core:ident, $r:ident, $here:ident|
        $($(#[$place:ident])? $($pattern:pat_param)|+ => $first:block $(else $others:block)*,)*) => {
        handlers!(@pick $name $core $r $here $([$($place)?] $($pattern)|+ => [$first $($others)*])*);
        handlers!(@match [$($matcher)?] $core $r $here $($($pattern)|+ => [$first $($others)*])*);
    };
    (@match [] $($rest:tt)*) => {};
    (@match [$name:ident] $core:ident $r:ident $here:ident $($($pattern:pat_param)|+ => $blocks:tt)*) => {
        #[inline(always)]
        pub(super) fn $name<'a>(core: &mut Core<'a>, $r: Window<'a>, $here: &'a [Instruction]) -> Option<Flow<'a>> {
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
    (@pick $name:ident $core:ident $r:ident $here:ident $($place:tt $($pattern:pat_param)|+ => $blocks:tt)*) => {
        #[expect(unused_variables, reason = "a pattern both selects a case and binds its operands")]
        pub(super) fn $name<P: Pick>(op: &Op) -> P::Picked {
            match *op {
                $($($pattern => handlers!(@case P $place $core $r $here $pattern, $blocks),)+)*
                _ => P::pick::<Slow>(),
            }
        }
    };
    (@case $pick:ident [$($place:ident)?] $core:ident $r:ident $here:ident $pattern:pat, []) => {
        $pick::pick::<Slow>()
    };
    (@case $pick:ident [$($place:ident)?] $core:ident $r:ident $here:ident $pattern:pat, [$body:block $($rest:block)*]) => {{
        struct This;
        impl Case for This {
            $(const PLACE: Place = Place::$place;)?

            #[inline(always)]
            fn attempt<'a>($core: &mut Core<'a>, $r: Window<'a>, $here: &'a [Instruction]) -> Option<Flow<'a>> {
                let $pattern = $here.first()?.op else { return None };
                let flow = $body;
                Some(flow.into())
            }

            #[inline(always)]
            fn otherwise() -> Handler {
                handlers!(@case Alone [] $core $r $here $pattern, [$($rest)*])
            }
        }
        $pick::pick::<This>()
    }};
}

pub(super) use handlers;
