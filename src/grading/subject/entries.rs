//! Turns the blocks of a page into statements in the order of the page, each under its question.

use super::questions::Questions;
use crate::grading::statement::{Statement, line_count};
use crate::grading::tree;
use crate::shell::Shell;
use crate::shell::outline::Role;
use crate::syntax::ast::{Stmt, StmtKind};
use crate::syntax::{PieceKind, pieces};
use crate::transcript::{Block, Code, Document, Example, Origin, Place};

pub struct Entry {
    pub place: Place,
    pub statement: Statement,
    /// `None` for code without a prompt.
    pub example: Option<Example>,
    pub question: usize,
}

pub struct Page {
    pub entries: Vec<Entry>,
    pub questions: Questions,
    pub paragraphs: Vec<String>,
}

enum Event {
    Heading(String, Option<u8>),
    Statement(Box<Statement>, Option<Box<Example>>),
}

impl Page {
    pub fn read(document: &Document, shell: &Shell) -> Self {
        let (mut events, mut paragraphs) = (Vec::new(), Vec::new());
        for block in document.blocks() {
            match block {
                Block::Heading(it) => {
                    events.push((it.place, Event::Heading(it.text.clone(), it.level)));
                }
                Block::Prose(prose) => paragraphs.push(prose.text.clone()),
                Block::Code(code) => events.extend(of_code(code)),
                Block::Session(session) => {
                    let examples = session.examples.iter().filter(|example| !example.is_skipped());
                    events.extend(examples.filter_map(|example| of_example(example, shell)));
                }
                Block::Include(_) => {}
            }
        }
        // The examples of a docstring come after the whole of their file.
        events.sort_by_key(|(place, _)| *place);
        let (mut entries, mut questions) = (Vec::new(), Questions::new());
        for (place, event) in events {
            match event {
                Event::Heading(text, level) => questions.meet(&text, level),
                Event::Statement(statement, example) => entries.push(Entry {
                    place,
                    statement: *statement,
                    example: example.map(|example| *example),
                    question: questions.current,
                }),
            }
        }
        Self { entries, questions, paragraphs }
    }
}

fn of_example(example: &Example, shell: &Shell) -> Option<(Place, Event)> {
    let line = example.place.line;
    let statement = match shell.outline(&example.code) {
        Ok(outline) => {
            let whole = outline.statements.into_iter().reduce(|mut whole, next| {
                whole.role = Role::Other;
                whole.names.merge(next.names);
                whole
            });
            Statement::new(&example.code, line, whole?)
        }
        Err(_) => {
            Statement::all_of(&example.code, line).into_iter().find(|it| it.flaw.is_some())?
        }
    };
    Some((example.place, Event::Statement(Box::new(statement), Some(Box::new(example.clone())))))
}

fn of_code(Code { place, code, origin, .. }: &Code) -> Vec<(Place, Event)> {
    let at = |line| Place { line, ..*place };
    let statements = Statement::all_of(code, place.line);
    // Without a label, a block that does not parse is pseudo-code, or what a program prints.
    let is_prose = *origin == Origin::Unlabelled && statements.iter().any(|it| it.flaw.is_some());
    let statements = statements.into_iter().filter(|it| !is_prose || it.defined().is_some());
    let statements = unwrapped(statements.collect()).into_iter();
    let statements = statements.map(|it| (at(it.line), Event::Statement(Box::new(it), None)));
    // A file of asserts has its headings in comments.
    let comments = pieces(code).into_iter().filter(|piece| piece.kind == PieceKind::Comment);
    let headings = comments.map(|comment| comment.span.range()).filter_map(|comment| {
        let before = &code[..comment.start];
        let is_alone = before.is_empty() || before.trim_end_matches([' ', '\t']).ends_with('\n');
        let heading = Event::Heading(code[comment].to_owned(), None);
        is_alone.then(|| (at(place.line + line_count(before)), heading))
    });
    headings.chain(statements).collect()
}

/// `statements`, with the asserts of `if __name__ == "__main__":` and of `def test():` brought to
/// the top level, where each counts by itself.
fn unwrapped(statements: Vec<Statement>) -> Vec<Statement> {
    let mut opened: Vec<String> = Vec::new();
    let mut all = Vec::new();
    let mut pending = Vec::from_iter(statements.into_iter().rev());
    while let Some(statement) = pending.pop() {
        if let Some(body) = body_of_tests(&statement) {
            opened.extend(statement.defined().map(str::to_owned));
            pending.extend(body.into_iter().rev());
        } else if !statement.calls.iter().any(|name| opened.contains(name)) {
            all.push(statement);
        }
    }
    all
}

fn body_of_tests(statement: &Statement) -> Option<Vec<Statement>> {
    let body = match tree::statements(&statement.code).pop()?.kind {
        StmtKind::If { branches, .. } if statement.role == Role::Main => {
            branches.into_iter().next()?.1
        }
        StmtKind::Def(function)
            if function.params.is_empty()
                && function.name.contains("test")
                && statement.has_keyword("assert")
                && !statement.has_keyword("return") =>
        {
            function.body
        }
        _ => return None,
    };
    let code = &statement.code;
    let dedented = |Stmt { span, .. }: &Stmt| {
        let before = &code[..span.range().start];
        let margin = before.rsplit('\n').next().unwrap_or_default();
        let text = code[span.range()].replace(&format!("\n{margin}"), "\n");
        Statement::all_of(&text, statement.line + line_count(before))
    };
    Some(body.iter().flat_map(dedented).collect())
}
