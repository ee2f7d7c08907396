//! What the parser is told about verbs. It knows no game.

/// The language that a text is written in.
#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    Python,
    /// Python, plus commands made of these verbs.
    Commands(&'a dyn Verbs),
}

pub trait Verbs {
    /// The verb spelt `name`, with or without its accents.
    fn verb(&self, name: &str) -> Option<VerbForm>;

    /// The verb that a misspelt `name` stands for.
    fn nearest(&self, _name: &str) -> Option<String> {
        None
    }
}

/// How the arguments of a command are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerbForm {
    /// `enfiler 2 * 3`
    Expressions,
    /// `proposer sous-marin`: a bare word needs no quotes.
    Words,
    /// `trace fib(4)`: one expression or command, which is handed over uncomputed, as a function.
    Watching,
    /// `creer Pile P`: a bare name after the first argument receives the result.
    Naming,
    /// `voir m graphe`: expressions, after the first of which these words need no quotes.
    Showing(&'static [&'static str]),
}
