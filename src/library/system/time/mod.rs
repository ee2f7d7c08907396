//! The module `time`. Every clock is the host's one clock.

mod calendar;

use std::time::Duration;

use crate::runtime::{
    Args, Error, Native, NativeModule, Number, Param, Result, State, Tracer, Value, Vm, Wait,
};

pub static TIME: NativeModule = NativeModule {
    functions: &[
        &[
            Native::function("time", &[], |vm, _| Ok(vm.host().now().as_secs_f64().into()))
                .by_position_in("time"),
            Native::function("time_ns", &[], |vm, _| Ok(nanoseconds(vm.host().now()))),
            Native::function("perf_counter", &[], stopwatch).by_position_in("time"),
            Native::function("monotonic", &[], stopwatch),
            Native::function("process_time", &[], |vm, _| Ok(awake(vm).as_secs_f64().into()))
                .by_position_in("time"),
            Native::function("perf_counter_ns", &[], stopwatch_ns),
            Native::function("monotonic_ns", &[], stopwatch_ns),
            Native::function("process_time_ns", &[], |vm, _| Ok(nanoseconds(awake(vm)))),
            Native::function("sleep", &[Param::required("seconds")], sleep).by_position_in("time"),
        ],
        calendar::FUNCTIONS,
    ],
    classes: &[&calendar::STRUCT_TIME],
    absent: &[
        "altzone",
        "daylight",
        "get_clock_info",
        "strptime",
        "thread_time",
        "thread_time_ns",
        "timezone",
        "tzname",
    ],
    ..NativeModule::new("time")
};

/// Counts from its first reading, since a float of seconds since 1970 is too coarse to time short code.
#[derive(Default)]
struct Stopwatch {
    last_reading: Option<Duration>,
    elapsed: Duration,
    asleep: Duration,
}

impl State for Stopwatch {
    fn trace(&self, _: &mut Tracer) {}
}

/// Never goes back, even if the clock does.
fn elapsed(vm: &mut Vm) -> Duration {
    let now = vm.host().now();
    let watch = vm.shared::<Stopwatch>();
    let step = now.saturating_sub(watch.last_reading.replace(now).unwrap_or(now));
    watch.elapsed = watch.elapsed.saturating_add(step);
    watch.elapsed
}

fn awake(vm: &mut Vm) -> Duration {
    elapsed(vm).saturating_sub(vm.shared::<Stopwatch>().asleep)
}

fn nanoseconds(duration: Duration) -> Value {
    Value::Int(duration.as_nanos().try_into().unwrap_or(i64::MAX))
}

fn stopwatch(vm: &mut Vm, _: &Args) -> Result {
    Ok(elapsed(vm).as_secs_f64().into())
}

fn stopwatch_ns(vm: &mut Vm, _: &Args) -> Result {
    Ok(nanoseconds(elapsed(vm)))
}

/// A duration or a date given as a float or an integer.
fn seconds(vm: &mut Vm, value: Value) -> Result<f64> {
    match vm.as_number(value) {
        Some(Number::Float(x)) if x.is_nan() => {
            Err(Error::value("Invalid value NaN (not a number)"))
        }
        Some(number) => number.to_float(),
        None => vm.expect_index(value).and_then(|integer| vm.expect_float(integer)),
    }
}

fn out_of_range() -> Error {
    Error::overflow("timestamp out of range for platform time_t")
}

fn sleep(vm: &mut Vm, args: &Args) -> Result {
    let mut left = match seconds(vm, args[0])? {
        seconds if (seconds * 1e9).abs() >= i64::MAX as f64 => {
            return Err(out_of_range());
        }
        ..0.0 => return Err(Error::value("sleep length must be non-negative")),
        seconds => Duration::from_secs_f64(seconds),
    };
    (vm.settings.before_waiting)(vm, Wait::Time(left))?;
    loop {
        let before = elapsed(vm);
        vm.host().sleep(left);
        let slept = elapsed(vm) - before;
        vm.shared::<Stopwatch>().asleep += slept;
        vm.checkpoint()?;
        left = left.saturating_sub(slept);
        // A host whose clock stands still is not waited for.
        if left.is_zero() || slept.is_zero() {
            return Ok(Value::None);
        }
    }
}
