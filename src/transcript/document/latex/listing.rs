//! The environments that show code: those of the usual packages, and those that a page defines.

use std::collections::HashMap;

use super::syntax::{self, Arguments, option};
use crate::transcript::document::language::Language;

/// How an environment shows its content.
#[derive(Clone, Debug)]
pub(super) struct Listing {
    pub language: Language,
    pub escapes: Escapes,
}

/// Where LaTeX takes over inside a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Escapes {
    Nowhere,
    /// At each backslash and brace, as in `alltt`.
    Everywhere,
    Between(String, String),
}

impl Listing {
    fn of(language: Language) -> Self {
        Self { language, escapes: Escapes::Nowhere }
    }

    fn with(mut self, options: &str) -> Self {
        if let Some(value) = option(options, "language") {
            // `Python`, or `{[3]Python}`.
            let value = value.trim_start_matches(['{', ' ']);
            let dialect = value.strip_prefix('[').and_then(|value| value.split_once(']'));
            self.language = Language::from_label(first_value(dialect.map_or(value, |it| it.1)));
        }
        self.escapes = escapes(options).unwrap_or(self.escapes);
        self
    }

    /// What a line of it reads as.
    pub fn show(&self, mut line: &str) -> String {
        let (opening, closing) = match &self.escapes {
            Escapes::Nowhere => return line.to_owned(),
            Escapes::Everywhere => return syntax::plain(line, false),
            Escapes::Between(opening, closing) => (opening.as_str(), closing.as_str()),
        };
        let mut shown = String::new();
        while let Some((before, rest)) = line.split_once(opening)
            && let Some((latex, after)) = rest.split_once(closing)
        {
            shown.extend([before, &syntax::plain(latex, false).replace('$', "")]);
            line = after;
        }
        shown + line
    }
}

fn first_value(text: &str) -> &str {
    text.trim_start_matches('{').split([',', ']', '}', ' ', '\n']).next().unwrap_or_default()
}

fn escapes(options: &str) -> Option<Escapes> {
    const LONGEST_MARK: usize = 8;
    let between = |opening: &str, closing: &str| {
        let [opening, closing] = [opening, closing].map(|mark| mark.replace('\\', ""));
        let is_mark = |mark: &String| (1..=LONGEST_MARK).contains(&mark.len());
        (is_mark(&opening) && is_mark(&closing)).then_some(Escapes::Between(opening, closing))
    };
    if option(options, "commandchars").is_some() {
        return Some(Escapes::Everywhere);
    }
    if let Some(mark) = option(options, "escapechar").map(first_value) {
        return between(mark, mark);
    }
    let Some(marks) = option(options, "escapeinside") else {
        let is_math = options.contains("mathescape") && !options.contains("mathescape=false");
        return between("$", "$").filter(|_| is_math);
    };
    match Arguments::of(marks, 2).required[..] {
        [opening, closing] => between(opening, closing),
        _ => first_value(marks).split_at_checked(1).and_then(|marks| between(marks.0, marks.1)),
    }
}

/// What the page has set up so far.
pub(super) struct Setup {
    /// That of `\lstset`.
    default: Listing,
    styles: HashMap<String, String>,
    environments: HashMap<String, Listing>,
}

impl Setup {
    pub fn new() -> Self {
        let (styles, environments) = Default::default();
        Self { default: Listing::of(Language::Unknown), styles, environments }
    }

    /// How many arguments a command takes, if it is one that [`Self::apply`] knows.
    pub fn arity(command: &str) -> Option<usize> {
        match command {
            "lstset" => Some(1),
            "lstdefinestyle" | "newminted" | "newtcblisting" | "newcommand" => Some(2),
            "lstnewenvironment"
            | "newenvironment"
            | "DefineVerbatimEnvironment"
            | "NewTCBListing"
            | "DeclareTCBListing" => Some(3),
            "NewPitonEnvironment" | "NewDocumentEnvironment" => Some(4),
            _ => None,
        }
    }

    pub fn apply(&mut self, command: &str, arguments: &Arguments) {
        let Some((&name, rest)) = arguments.required.split_first() else { return };
        let body = rest.join(",");
        let minted = body.split_once("\\begin{minted}").map(|(_, rest)| Arguments::of(rest, 1));
        let base = match command {
            "lstset" => {
                self.default = self.styled(self.default.clone(), name);
                return;
            }
            "lstdefinestyle" => {
                self.styles.insert(name.to_owned(), body);
                return;
            }
            "newminted" => {
                let listing = Listing::of(Language::from_label(name)).with(&body);
                let name = arguments.options.first().map_or(format!("{name}code"), |&it| it.into());
                self.environments.insert(name, listing);
                return;
            }
            "newcommand" => return,
            "newenvironment" | "NewDocumentEnvironment" => match minted {
                Some(minted) => Listing::of(language_of(&minted)),
                None if body.to_lowercase().contains("verbatim") => Listing::of(Language::Unknown),
                None => return,
            },
            "NewPitonEnvironment" => Listing::of(Language::Python),
            "lstnewenvironment" => self.default.clone(),
            _ => Listing::of(Language::Unknown),
        };
        let mut listing = self.styled(base, &body);
        // The language may be the environment's argument.
        if option(&body, "language").is_some_and(|value| first_value(value).starts_with('#')) {
            listing.language = Language::Unknown;
        }
        self.environments.insert(name.to_owned(), listing);
    }

    fn styled(&self, listing: Listing, options: &str) -> Listing {
        let style = option(options, "style").and_then(|name| self.styles.get(first_value(name)));
        listing.with(style.map_or("", String::as_str)).with(options)
    }

    /// How many required arguments follow `\begin{name}`, as far as they matter.
    pub fn environment_arity(name: &str) -> usize {
        usize::from(matches!(name, "minted" | "pygments" | "tcblisting"))
    }

    pub fn listing(&self, name: &str, arguments: &Arguments) -> Option<Listing> {
        const PYTHON: &str = "Piton pyblock pycode pyconcode pyconsole pyconverbatim pysub \
            python pythoncode pyverbatim";
        let name = name.trim_end_matches('*');
        let lower = name.to_lowercase();
        let listing = match name {
            _ if self.environments.contains_key(name) => self.environments[name].clone(),
            "alltt" | "semiverbatim" => {
                Listing { language: Language::Unknown, escapes: Escapes::Everywhere }
            }
            "lstlisting" => self.default.clone(),
            "minted" | "pygments" => Listing::of(language_of(arguments)),
            _ if PYTHON.split(' ').any(|known| known == name) => Listing::of(Language::Python),
            // Such as `CodePiton` and `ConsolePythontex`, from a package.
            _ if ["code", "console"].iter().any(|kind| lower.contains(kind))
                && ["python", "piton"].iter().any(|tool| lower.contains(tool)) =>
            {
                Listing::of(Language::Python)
            }
            _ if lower.contains("verbatim") || name == "tcblisting" => {
                Listing::of(Language::Unknown)
            }
            _ => return None,
        };
        Some(self.styled(listing, &arguments.options.join(",")))
    }
}

fn language_of(arguments: &Arguments) -> Language {
    let label = arguments.required.first().filter(|label| !label.starts_with('#'));
    Language::from_label(label.unwrap_or(&""))
}
