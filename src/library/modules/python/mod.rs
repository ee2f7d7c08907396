//! The modules written in Python. The docstring that opens each is its page of `aide`.

mod fractions;
mod support;

pub(super) use support::NAMING;

use crate::runtime::{NativeModule, Package};

/// A module, its files in order, and the names that it has in CPython only.
macro_rules! module {
    ($name:literal, [$($file:literal),+], absent: [$($absent:literal),* $(,)?]) => {
        &NativeModule {
            source: Some(concat!($(include_str!($file), "\n\n"),+)),
            absent: &[$($absent),*],
            ..NativeModule::new($name)
        }
    };
}

pub static PACKAGE: Package = Package {
    modules: &[
        &support::MODULE,
        module!("calendar", ["calendar.py"], absent: [
            "HTMLCalendar", "LocaleHTMLCalendar", "LocaleTextCalendar", "different_locale",
        ]),
        module!(
            "datetime",
            [
                "datetime/durations.py", "datetime/days.py", "datetime/zones.py",
                "datetime/times.py", "datetime/instants.py", "datetime/reading.py"
            ],
            absent: ["datetime_CAPI"]
        ),
        module!(
            "decimal",
            [
                "decimal/context.py", "decimal/arithmetic.py", "decimal/powers.py",
                "decimal/text.py", "decimal/number.py"
            ],
            absent: ["HAVE_CONTEXTVAR", "HAVE_THREADS"]
        ),
        module!("enum", ["enum/definition.py", "enum/members.py"], absent: [
            "CONFORM", "CONTINUOUS", "EJECT", "EnumCheck", "EnumDict", "FlagBoundary", "KEEP",
            "NAMED_FLAGS", "STRICT", "UNIQUE", "global_enum", "global_enum_repr",
            "global_flag_repr", "global_str", "pickle_by_enum_name", "pickle_by_global_name",
            "show_flag_values", "verify",
        ]),
        &fractions::MODULE,
        module!("ics", ["ics.py"], absent: ["Attendee", "AudioAlarm", "DisplayAlarm", "Organizer", "Todo"]),
        module!("pprint", ["pprint.py"], absent: []),
        module!("queue", ["queue.py"], absent: []),
        module!(
            "statistics",
            ["statistics/series.py", "statistics/normal.py"],
            absent: ["kde", "kde_random"]
        ),
        module!("timeit", ["timeit.py"], absent: ["main"]),
    ],
    ..Package::EMPTY
};
