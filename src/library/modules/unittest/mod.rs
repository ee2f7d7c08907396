//! `unittest`. All of it is in Python, but for the traceback of a failure.

use std::fmt::Write;

use super::REFUSAL;
use crate::runtime::{Args, Exception, Native, NativeModule, Param, Result, Vm};

pub static MODULE: NativeModule = NativeModule {
    functions: &[&REFUSAL, &[Native::function("_calls", &[Param::required("error")], calls)]],
    source: Some(concat!(include_str!("case.py"), "\n\n", include_str!("runner.py"))),
    absent: &["FunctionTestCase", "IsolatedAsyncioTestCase", "TextTestResult", "mock"],
    ..NativeModule::new("unittest")
};

/// The calls that an exception has gone through, as CPython lists them, without `unittest`'s own.
fn calls(vm: &mut Vm, args: &Args) -> Result {
    const MOST_REPEATS: usize = 3;
    let steps = vm.expect_state::<Exception>(args[0])?.steps.iter().rev();
    let steps: Vec<_> = steps.filter(|step| step.code.source.name != "<unittest>").collect();
    let mut text = String::new();
    for run in steps.chunk_by(|a, b| a.span == b.span && a.code.name == b.code.name) {
        let (code, source) = (&run[0].code, &run[0].code.source);
        let line = source.line(run[0].span);
        let place = format!("  File \"{}\", line {}, in {}", source.name, line.number, code.name);
        text += &format!("{place}\n    {}\n", line.text.trim()).repeat(run.len().min(MOST_REPEATS));
        if let more @ 1.. = run.len().saturating_sub(MOST_REPEATS) {
            let plural = if more > 1 { "s" } else { "" };
            let _ = writeln!(text, "  [Previous line repeated {more} more time{plural}]");
        }
    }
    Ok(vm.new_string(text))
}
