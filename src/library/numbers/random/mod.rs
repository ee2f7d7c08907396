//! The module `random`. Each function is also a method of `Random`, which has a generator of its own.

mod generator;
mod number;
mod seed;
mod sequence;

use std::ops::Index;

use crate::runtime::{
    Args, Native, NativeClass, NativeModule, Param, Result, State, Tracer, Value, Vm,
};
use generator::Generator;

pub static RANDOM: NativeModule = NativeModule {
    functions: &[FUNCTIONS],
    classes: &[&RANDOM_CLASS],
    absent: &[
        "SystemRandom",
        "betavariate",
        "binomialvariate",
        "gammavariate",
        "paretovariate",
        "randbytes",
        "vonmisesvariate",
        "weibullvariate",
    ],
    ..NativeModule::new("random")
};

static RANDOM_CLASS: NativeClass = NativeClass {
    module: "random",
    constructor: Some(Native::function("Random", &[Param::optional("x")], |vm, args| {
        seed::seeded(vm, args.given(0)).map(|generator| vm.new_object(&RANDOM_CLASS, generator))
    })),
    methods: &[METHODS],
    absent: RANDOM.absent,
    ..NativeClass::new("Random")
};

/// Declares each draw as a function, with what follows its parameters, and as a method.
macro_rules! draws {
    ($($module:ident::$name:ident($($kind:ident $param:ident),*) $(.$option:ident $arguments:tt)*;)*) => {
        const FUNCTIONS: &[Native] = &[$(
            Native::function(stringify!($name), &[$(Param::$kind(stringify!($param))),*], |vm, args| {
                $module::$name(vm, Draw { args, owner: None })
            })
            .worded_as_method_of("Random")$(.$option $arguments)*
        ),*];
        const METHODS: &[Native] = &[$(
            Native::method(stringify!($name), &[$(Param::$kind(stringify!($param))),*], |vm, args| {
                $module::$name(vm, Draw { args, owner: Some(args[0]) })
            })
            .worded_as_method_of("Random")
        ),*];
    };
}

draws! {
    number::random().by_position_in("Random").quick(number::quick_random).doc(
        "Renvoie un flottant au hasard, entre 0 inclus et 1 exclu.",
        ">>> from random import random\n>>> 0 <= random() < 1\nTrue"
    );
    number::randint(required a, required b).quick(number::quick_randint).doc(
        "Renvoie un entier au hasard, entre a et b inclus.",
        ">>> from random import randint\n>>> 1 <= randint(1, 6) <= 6\nTrue"
    );
    number::randrange(required start, optional stop, optional step).quick(number::quick_randrange);
    number::getrandbits(required k);
    number::uniform(required a, required b).quick(number::quick_uniform);
    number::triangular(optional low, optional high, optional mode);
    number::gauss(optional mu, optional sigma);
    number::normalvariate(optional mu, optional sigma);
    number::lognormvariate(required mu, required sigma);
    number::expovariate(optional lambd);
    sequence::choice(required seq).quick(sequence::quick_choice).doc(
        "Renvoie un élément au hasard d'une liste, d'un tuple ou d'une chaîne.",
        ">>> from random import choice\n>>> choice(\"ab\") in \"ab\"\nTrue"
    );
    sequence::choices(required population, optional weights, keyword cum_weights, keyword k);
    sequence::shuffle(required x).doc(
        "Mélange une liste sur place, et ne renvoie rien.",
        ">>> from random import shuffle\n>>> t = [1, 2, 3]\n>>> shuffle(t)\n>>> sorted(t)\n[1, 2, 3]"
    );
    sequence::sample(required population, required k, keyword counts);
    seed::seed(optional a);
    seed::getstate();
    seed::setstate(required state);
}

/// One call: its arguments without the receiver, and whose generator it draws from.
#[derive(Clone, Copy)]
struct Draw<'a> {
    args: &'a Args<'a>,
    owner: Option<Value>,
}

impl Draw<'_> {
    #[inline]
    fn generator(self, vm: &mut Vm) -> Result<&mut Generator> {
        match self.owner {
            Some(owner) => vm.expect_state_mut(owner),
            None => Ok(vm.generator(|seed| Generator::new(&seed.into()))),
        }
    }

    fn position(self, index: usize) -> usize {
        index + usize::from(self.owner.is_some())
    }

    fn get(self, index: usize) -> Option<Value> {
        self.args.get(self.position(index))
    }

    fn given(self, index: usize) -> Option<Value> {
        self.args.given(self.position(index))
    }
}

impl Index<usize> for Draw<'_> {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        &self.args[self.position(index)]
    }
}

impl State for Generator {
    fn trace(&self, _: &mut Tracer) {}
}
