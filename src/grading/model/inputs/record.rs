//! Values with a fixed number of fields, such as the arguments of a call, and what ties those
//! fields together in every example.

use super::choices::Choices;
use super::{Shape, atoms};
use crate::shell::datum::Datum;

/// What is left of a value once its fields are taken out.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Tuple(usize),
    List(usize),
    Dict(Vec<Datum>),
    Object(String, Vec<String>),
}

impl Form {
    pub fn of(datum: &Datum) -> Option<(Self, Vec<&Datum>)> {
        Some(match datum {
            Datum::Tuple(items) => (Self::Tuple(items.len()), datum.parts()),
            Datum::List(items) => (Self::List(items.len()), datum.parts()),
            Datum::Dict(entries) => {
                let (keys, values) =
                    entries.iter().map(|(key, value)| (key.clone(), value)).unzip();
                (Self::Dict(keys), values)
            }
            Datum::Object { class, fields } => {
                let names = fields.iter().map(|(name, _)| name.clone()).collect();
                (Self::Object(class.clone(), names), datum.parts())
            }
            _ => return None,
        })
    }

    pub fn fill(&self, fields: Vec<Datum>) -> Datum {
        match self {
            Self::Tuple(_) => Datum::Tuple(fields),
            Self::List(_) => Datum::List(fields),
            Self::Dict(keys) => Datum::Dict(keys.iter().cloned().zip(fields).collect()),
            Self::Object(class, names) => {
                let fields = names.iter().cloned().zip(fields).collect();
                Datum::Object { class: class.clone(), fields }
            }
        }
    }
}

pub struct Record {
    form: Form,
    fields: Vec<Shape>,
    ties: Vec<(usize, Tie, usize)>,
}

/// How one field stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tie {
    Member,
    /// A key to insert into a tree.
    NewLabel,
    Index,
    AtMostLength,
    Length,
    LastIndex,
    Less,
    AtMost,
    NotLonger,
}

impl Tie {
    const ALL: [Self; 9] = [
        Self::Member,
        Self::NewLabel,
        Self::Index,
        Self::AtMostLength,
        Self::Length,
        Self::LastIndex,
        Self::Less,
        Self::AtMost,
        Self::NotLonger,
    ];

    fn holds(self, a: &Datum, b: &Datum) -> bool {
        let position = match (a, length(b)) {
            (Datum::Int(n), Some(length)) => usize::try_from(*n).ok().map(|n| (n, length)),
            _ => None,
        };
        let numbers = a.number().zip(b.number());
        match self {
            Self::Member => members(b).contains(a),
            Self::NewLabel => {
                matches!(b, Datum::Object { .. }) && is_scalar(a) && !members(b).contains(a)
            }
            Self::Index => position.is_some_and(|(n, length)| n < length),
            Self::AtMostLength => position.is_some_and(|(n, length)| n <= length),
            Self::Length => position.is_some_and(|(n, length)| n == length),
            Self::LastIndex => position.is_some_and(|(n, length)| n + 1 == length),
            Self::Less => numbers.is_some_and(|(a, b)| a < b),
            Self::AtMost => numbers.is_some_and(|(a, b)| a <= b),
            Self::NotLonger => length(a).zip(length(b)).is_some_and(|(a, b)| a <= b),
        }
    }
}

fn length(datum: &Datum) -> Option<usize> {
    match datum {
        Datum::Str(text) => Some(text.chars().count()),
        Datum::List(items) | Datum::Tuple(items) => Some(items.len()),
        Datum::Dict(entries) => Some(entries.len()),
        _ => None,
    }
}

/// What `in` finds in it, or the labels of an object.
pub fn members(datum: &Datum) -> Vec<Datum> {
    match datum {
        Datum::Str(text) => text.chars().map(|c| Datum::Str(c.into())).collect(),
        Datum::Dict(entries) => entries.iter().map(|(key, _)| key.clone()).collect(),
        Datum::Object { .. } => atoms(datum).into_iter().cloned().collect(),
        _ => datum.parts().into_iter().cloned().collect(),
    }
}

fn is_scalar(datum: &Datum) -> bool {
    datum.number().is_some() || matches!(datum, Datum::Str(_))
}

impl Record {
    /// `None` unless all of `samples` have one form.
    pub fn like(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        let (forms, rows): (Vec<_>, Vec<_>) =
            samples.iter().map(|sample| Form::of(sample)).collect::<Option<_>>()?;
        let form = forms.first().filter(|first| forms.iter().all(|form| form == *first))?.clone();
        let width = rows[0].len();
        let column = |index: usize| Vec::from_iter(rows.iter().map(|row| row[index]));
        let fields = (0..width).map(|index| Shape::like(&column(index), literals)).collect();
        let pairs = (0..width).flat_map(|a| (0..width).map(move |b| (a, b)));
        let ties = pairs.filter(|(a, b)| a != b && width <= 6);
        let ties = ties.flat_map(|(a, b)| Tie::ALL.map(|tie| (a, tie, b)));
        let ties = ties.filter(|&(a, tie, b)| rows.iter().all(|row| tie.holds(row[a], row[b])));
        Some(Self { form, fields, ties: ties.collect() })
    }

    /// Fields that owe nothing to one another.
    pub fn loose(form: Form, fields: Vec<Shape>) -> Self {
        Self { form, fields, ties: Vec::new() }
    }

    pub fn fields_mut(&mut self) -> &mut [Shape] {
        &mut self.fields
    }

    pub fn draw(&self, choices: &mut Choices, guide: Option<&Datum>) -> Option<Datum> {
        let guides = guide.and_then(Form::of).filter(|(form, _)| *form == self.form);
        let mut fields: Vec<Option<Datum>> = vec![None; self.fields.len()];
        // What is looked for in a container is drawn after it.
        let mut order = Vec::from_iter(0..fields.len());
        order.sort_by_key(|&index| self.fields[index].is_scalar() || self.holder(index).is_some());
        for index in order {
            let guide = guides.as_ref().map(|(_, guides)| guides[index]);
            fields[index] = Some(self.field(index, &fields, choices, guide)?);
        }
        let fields = Vec::from_iter(fields.into_iter().flatten());
        let holds = self.ties.iter().all(|&(a, tie, b)| tie.holds(&fields[a], &fields[b]));
        holds.then(|| self.form.fill(fields))
    }

    /// The field of which this one is always a member.
    fn holder(&self, index: usize) -> Option<usize> {
        self.ties.iter().find(|&&(a, tie, _)| a == index && tie == Tie::Member).map(|tie| tie.2)
    }

    fn field(
        &self,
        index: usize,
        drawn: &[Option<Datum>],
        choices: &mut Choices,
        guide: Option<&Datum>,
    ) -> Option<Datum> {
        let shape = &self.fields[index];
        if let Some(holder) = self.holder(index).and_then(|holder| drawn[holder].as_ref()) {
            return choices.pick(&members(holder)).cloned();
        }
        if shape.is_scalar() && choices.chance(1, 2) {
            let others = drawn.iter().flatten().filter(|other| other.number().is_none());
            let near = others
                .flat_map(|other| [members(other), atoms(other).into_iter().cloned().collect()]);
            let near = Vec::from_iter(near.flatten().filter(|datum| shape.accepts(datum)));
            if !near.is_empty() {
                return choices.pick(&near).cloned();
            }
        }
        shape.draw(choices, guide)
    }
}
