//! `verifier`, `tester` and `noter`, on files that the page lends for one job.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::MEMORY_LIMIT;
use super::computer::Computer;
use super::job::Check;
use crate::grading::{self, Exam, TesterOptions};
use crate::platform::Platform;
use crate::product;
use crate::shell::Status;
use crate::source::describe_io_error;
use crate::transcript::{self, Checker, Document, Finding};

/// The error is a message for the user.
pub fn run(check: Check, own: &Computer, lent: Vec<(PathBuf, Vec<u8>)>) -> Result<Value, String> {
    let computer = Arc::new(Computer::new(own.browser.clone()));
    computer.files.copy_from(&own.files);
    for (path, content) in lent {
        computer.save(&path, &content).map_err(|error| about(&path, describe_io_error(&error)))?;
    }
    let checker = Checker::of(product::edition(computer.clone()))
        .prepare(|shell| shell.set_memory_limit(MEMORY_LIMIT));
    let result = match check {
        Check::Verify { document, definitions } => verify(checker, &document, &definitions),
        Check::Test { target, copy } => test(checker, &target, copy),
        Check::Mark { subject, copies, model } => {
            let exam = Exam { subject, copies, model, granted: Vec::new(), seed: 0, checker };
            mark(&exam, &computer)
        }
    };
    // What was cut short would read as too slow.
    if computer.is_cancelled() { Err("Arrêté.".to_owned()) } else { result }
}

fn about(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{} : {cause}", path.display())
}

fn verify(mut checker: Checker, path: &Path, definitions: &[PathBuf]) -> Result<Value, String> {
    let platform = checker.edition.platform.clone();
    for path in definitions {
        let supplied = transcript::read_definitions(&*platform, path);
        checker = checker.definitions(supplied.map_err(|error| about(path, error))?);
    }
    let document = Document::read_from(&*platform, path).map_err(|error| about(path, error))?;
    let findings = checker.check(&document);
    Ok(json!({
        "findings": Value::from_iter(findings.iter().map(finding)),
        "questions": transcript::questions_json(&findings),
    }))
}

fn finding(finding: &Finding) -> Value {
    json!({
        "verdict": finding.verdict.name(),
        "line": finding.line,
        "page": finding.page,
        "cell": finding.cell,
        "code": finding.code,
        "expected": finding.expected,
        "actual": finding.actual,
        "reason": finding.explanation(),
    })
}

fn test(checker: Checker, target: &str, copy: PathBuf) -> Result<Value, String> {
    let (target, granted) = (target.to_owned(), Vec::new());
    let options =
        TesterOptions { target, copy, model: None, subject: None, granted, seed: 0, checker };
    let (report, _) = grading::tester(&options).map_err(|it| it.to_string())?;
    Ok(json!({"passed": report.status() == Status::Fine, "report": report.to_string()}))
}

fn mark(exam: &Exam, computer: &Computer) -> Result<Value, String> {
    let marks = grading::mark(exam).map_err(|it| it.to_string())?;
    let browser = &computer.browser;
    browser.emit_file("notes.csv", &marks.csv());
    if let Some(tests) = marks.generated_tests() {
        browser.emit_file("essais.md", tests.as_bytes());
    }
    for (name, sheet) in marks.sheets() {
        browser.emit_file(&format!("retours/{name}"), sheet.as_bytes());
    }
    let mut result = marks.to_json();
    result["report"] = marks.to_string().into();
    Ok(result)
}
