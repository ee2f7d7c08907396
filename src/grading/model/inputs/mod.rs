//! Inputs that resemble a few examples.
//!
//! Nothing says what a function's preconditions are, but its examples meet them. So whatever they
//! all have in common is kept, at the risk of keeping a coincidence: a bug that is missed costs
//! less than a right answer that is failed.

mod choices;
mod graph;
mod numbers;
mod record;
mod sequence;
mod text;
mod tree;

use std::cmp::Ordering;
use std::collections::HashSet;
use std::mem::discriminant;

pub use choices::{Choices, simpler};
use graph::{Graph, Permutation};
use numbers::Numbers;
pub use record::members;
use record::{Form, Record};
use sequence::{Grid, Map, Sequence};
use text::Text;
use tree::Tree;

use crate::shell::datum::Datum;

/// The arguments of a function.
pub struct Inputs {
    /// Each a tuple.
    examples: Vec<Datum>,
    shape: Shape,
}

impl Inputs {
    /// `literals` are those of the model's code.
    pub fn like(examples: Vec<Vec<Datum>>, literals: &[Datum]) -> Self {
        let examples = Vec::from_iter(examples.into_iter().map(Datum::Tuple));
        let all = distinct(&Vec::from_iter(&examples));
        let by_arity = groups(&all, |sample| sample.parts().len());
        let records = by_arity.iter().filter_map(|samples| Record::like(samples, literals));
        Self { shape: Shape::OneOf(records.map(Shape::Record).collect()), examples }
    }

    /// From examples of each argument by itself, which say nothing of how they go together.
    pub fn of_each(arguments: &[Vec<Datum>], literals: &[Datum]) -> Self {
        let shape = |samples: &Vec<Datum>| Shape::like(&Vec::from_iter(samples), literals);
        let fields = arguments.iter().map(shape).collect();
        let shape = Shape::Record(Record::loose(Form::Tuple(arguments.len()), fields));
        Self { examples: Vec::new(), shape }
    }

    /// Takes the argument at `index` from `samples`, where the examples only have it empty.
    pub fn fill_in(&mut self, index: usize, samples: &[Datum]) {
        let seen = self.examples.iter().filter_map(|it| it.parts().get(index).copied());
        let seen = Vec::from_iter(seen);
        let is_void = |it: &&Datum| Form::of(it).is_some_and(|(_, fields)| fields.is_empty());
        if let (Shape::OneOf(shapes), true) = (&mut self.shape, seen.iter().all(is_void))
            && let [Shape::Record(record)] = &mut shapes[..]
            && let Some(field) = record.fields_mut().get_mut(index)
        {
            *field = Shape::like(&Vec::from_iter(samples.iter().chain(seen)), &[]);
        }
    }

    /// `None` if these draws break one of the rules that the examples keep.
    pub fn draw(&self, choices: &mut Choices) -> Option<Vec<Datum>> {
        // Chance alone seldom makes a near miss, such as a word that is almost a palindrome.
        let guide = choices.chance(1, 4).then(|| choices.pick(&self.examples)).flatten();
        match self.shape.draw(choices, guide)? {
            Datum::Tuple(arguments) => Some(arguments),
            _ => None,
        }
    }
}

enum Shape {
    /// The examples themselves.
    Among(Vec<Datum>),
    OneOf(Vec<Shape>),
    Numbers(Numbers),
    Text(Text),
    Sequence(Sequence),
    Grid(Grid),
    Map(Map),
    Record(Record),
    Tree(Tree),
    Permutation(Permutation),
    Graph(Graph),
}

impl Shape {
    fn like(samples: &[&Datum], literals: &[Datum]) -> Self {
        if let Some(tree) = Tree::like(samples, literals) {
            return Self::Tree(tree);
        }
        let class = |it: &Datum| {
            if let Datum::Object { .. } = it { Form::of(it).map(|it| it.0) } else { None }
        };
        let kinds = groups(samples, |sample| (discriminant(sample), class(sample)));
        let [samples] = &kinds[..] else {
            return Self::OneOf(kinds.iter().map(|it| Self::like(it, literals)).collect());
        };
        let like = match samples[0] {
            Datum::Bool(_) => Some(Self::Among(vec![Datum::Bool(false), Datum::Bool(true)])),
            Datum::Int(_) | Datum::Float(_) => Numbers::like(samples, literals).map(Self::Numbers),
            Datum::Str(_) => Self::of_strings(samples, literals),
            Datum::List(_) => Self::of_lists(samples, literals),
            Datum::Tuple(_) => Self::of_tuples(samples, literals),
            Datum::Set(_) => Some(Self::Sequence(Sequence::like(Datum::Set, samples, literals))),
            Datum::Dict(_) => Self::of_dicts(samples, literals),
            Datum::Object { .. } => Record::like(samples, literals).map(Self::Record),
            Datum::None | Datum::BigInt(_) | Datum::Opaque => None,
        };
        like.unwrap_or_else(|| Self::Among(distinct(samples).into_iter().cloned().collect()))
    }

    /// Words that come again and again, or that the model names, are a closed list.
    fn of_strings(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        let words = distinct(samples);
        let texts = Vec::from_iter(words.iter().filter_map(|word| match word {
            Datum::Str(text) => Some(text.as_str()),
            _ => None,
        }));
        let is_named =
            |text: &&str| text.len() > 1 && literals.contains(&Datum::Str((*text).into()));
        let is_closed = samples.len() > 5 && 2 * words.len() <= samples.len();
        (!is_closed && !texts.iter().any(is_named)).then(|| Self::Text(Text::like(&texts)))
    }

    fn of_lists(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        let items = Vec::from_iter(samples.iter().flat_map(|sample| sample.parts()));
        if let Some(permutation) = Permutation::like(samples) {
            return Some(Self::Permutation(permutation));
        }
        if let Some(grid) = Grid::like(samples, literals) {
            return Some(Self::Grid(grid));
        }
        if graph::are_closed(samples) {
            return Graph::like(samples).map(Self::Graph);
        }
        let are_pairs = samples.len() > 2 && samples.iter().all(|it| it.parts().len() == 2);
        if Self::are_alike(&items) && !are_pairs {
            return Some(Self::Sequence(Sequence::like(Datum::List, samples, literals)));
        }
        Record::like(samples, literals).map(Self::Record).or_else(|| {
            // In `[2, 3, '+']`, the order of the types means something.
            let kinds = groups(&items, discriminant);
            let field = |item: &Datum| {
                let alike = kinds.iter().find(|kind| discriminant(kind[0]) == discriminant(item));
                Self::like(alike.map_or(&[], Vec::as_slice), literals)
            };
            let pattern = |sample: &Datum| {
                let fields = Vec::from_iter(sample.parts().into_iter().map(field));
                Self::Record(Record::loose(Form::List(fields.len()), fields))
            };
            // Each level of nesting multiplies the work.
            let is_small = samples.iter().map(|it| atoms(it).len()).sum::<usize>() <= 60;
            let is_flat =
                items.iter().all(|item| item.parts().iter().all(|it| it.parts().is_empty()));
            (is_small && is_flat)
                .then(|| Self::OneOf(distinct(samples).into_iter().map(pattern).collect()))
        })
    }

    fn of_tuples(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        let items = Vec::from_iter(samples.iter().flat_map(|sample| sample.parts()));
        let record = Record::like(samples, literals).map(Self::Record);
        let is_row = samples[0].parts().len() > 3 && distinct(samples).len() == 1;
        if Self::are_alike(&items) && (record.is_none() || is_row) {
            return Some(Self::Sequence(Sequence::like(Datum::Tuple, samples, literals)));
        }
        record
    }

    fn of_dicts(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        if graph::are_closed(samples) {
            let permutation = Permutation::like(samples).map(Self::Permutation);
            return permutation.or_else(|| Graph::like(samples).map(Self::Graph));
        }
        let (keys, values) = (members(samples[0]), Form::of(samples[0])?.1);
        let is_named =
            keys.iter().any(|key| matches!(key, Datum::Str(_)) && literals.contains(key));
        let is_record = is_named || !Self::are_alike(&values) || distinct(samples).len() > 1;
        match Record::like(samples, literals).filter(|_| is_record) {
            Some(record) => Some(Self::Record(record)),
            None => (!is_named).then(|| Self::Map(Map::like(samples, literals))),
        }
    }

    /// Whether they are of one type, integers and floats being one.
    fn are_alike(samples: &[&Datum]) -> bool {
        groups(samples, |it| it.number().is_none().then(|| discriminant(it))).len() <= 1
    }

    /// `guide` is an example, from which the result then differs little.
    fn draw(&self, choices: &mut Choices, guide: Option<&Datum>) -> Option<Datum> {
        match (self, guide) {
            (Self::Sequence(sequence), _) => sequence.draw(choices, guide),
            (Self::Grid(grid), _) => grid.draw(choices, guide),
            (Self::Record(record), _) => record.draw(choices, guide),
            (Self::OneOf(shapes), _) if shapes.len() == 1 => shapes[0].draw(choices, guide),
            (Self::Text(text), Some(Datum::Str(guide))) if choices.chance(1, 2) => {
                text.vary(guide, choices).map(Datum::Str)
            }
            (_, Some(guide)) if choices.chance(4, 5) => Some(guide.clone()),
            (Self::Among(samples), _) => choices.pick(samples).cloned(),
            (Self::OneOf(shapes), _) => choices.pick(shapes)?.draw(choices, None),
            (Self::Numbers(numbers), _) => numbers.draw(choices),
            (Self::Text(text), _) => text.draw(choices).map(Datum::Str),
            (Self::Map(map), _) => map.draw(choices),
            (Self::Tree(tree), _) => tree.draw(choices),
            (Self::Permutation(permutation), _) => permutation.draw(choices),
            (Self::Graph(graph), _) => graph.draw(choices),
        }
    }

    fn is_scalar(&self) -> bool {
        matches!(self, Self::Numbers(_) | Self::Text(_))
    }

    /// Whether a scalar from elsewhere in the input could stand here.
    fn accepts(&self, datum: &Datum) -> bool {
        match (self, datum) {
            (Self::Numbers(numbers), _) => numbers.accepts(datum),
            (Self::Text(text), Datum::Str(other)) => text.accepts(other),
            _ => false,
        }
    }
}

/// The numbers and strings in a value.
pub fn atoms(datum: &Datum) -> Vec<&Datum> {
    match datum {
        Datum::Int(_) | Datum::Float(_) | Datum::Str(_) => vec![datum],
        _ => datum.parts().into_iter().flat_map(atoms).collect(),
    }
}

fn distinct<'d>(samples: &[&'d Datum]) -> Vec<&'d Datum> {
    let mut seen = HashSet::new();
    samples.iter().copied().filter(|sample| seen.insert(format!("{sample:?}"))).collect()
}

fn groups<'d, K: PartialEq>(
    samples: &[&'d Datum],
    key: impl Fn(&Datum) -> K,
) -> Vec<Vec<&'d Datum>> {
    let mut groups: Vec<(K, Vec<_>)> = Vec::new();
    for &sample in samples {
        let key = key(sample);
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(sample),
            None => groups.push((key, vec![sample])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Python's order, where there is one. Rows are in the order of their first fields.
fn compare(a: &Datum, b: &Datum) -> Option<Ordering> {
    match (a, b) {
        (Datum::Str(a), Datum::Str(b)) => Some(a.cmp(b)),
        (Datum::Tuple(a), Datum::Tuple(b)) | (Datum::List(a), Datum::List(b)) => {
            compare(a.first()?, b.first()?)
        }
        _ => a.number()?.partial_cmp(&b.number()?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grading::tree::{expression, literal};
    use crate::models::hasard::Hasard;

    /// Many different inputs like the calls in `examples`, a list of tuples.
    fn drawn(examples: &str) -> Vec<Vec<Datum>> {
        let examples = literal(&expression(examples).unwrap()).unwrap();
        let calls = examples.parts().into_iter().map(members).collect();
        let (inputs, mut hasard) = (Inputs::like(calls, &[]), Hasard::new(1));
        let draw = |index: usize| inputs.draw(&mut Choices::random(&mut hasard, 1 + index % 6));
        let drawn = Vec::from_iter((0..300).filter_map(draw));
        let different = HashSet::<String>::from_iter(drawn.iter().map(|it| format!("{it:?}")));
        assert!(different.len() > 30, "{different:?}");
        drawn
    }

    fn numbers(datum: &Datum) -> Vec<f64> {
        atoms(datum).into_iter().filter_map(Datum::number).collect()
    }

    #[test]
    fn what_the_examples_share_is_kept() {
        for input in drawn("[([1, 4, 6], 6), ([2, 3, 8, 10], 3)]") {
            let items = numbers(&input[0]);
            assert!(items.is_sorted() && items[0] > 0.0, "{input:?}");
            assert!(members(&input[0]).contains(&input[1]), "{input:?}");
        }
        for input in drawn("[([[1, 2], [3, 4]],), ([[5, 0, 1], [2, 2, 2], [0, 7, 3]],)]") {
            assert_eq!(numbers(&input[0]).len(), input[0].parts().len().pow(2));
        }
        for input in drawn("[('12:30',), ('9:45',), ('23:07',)]") {
            let text = input[0].to_string();
            assert_eq!(text.split_once(':').map(|(_, minutes)| minutes.len()), Some(3), "{text}");
        }
    }

    #[test]
    fn what_they_do_not_share_varies() {
        let inputs = drawn("[([1, 7, 3],), ([-2, 5],), ([],)]");
        let lists = Vec::from_iter(inputs.iter().map(|input| numbers(&input[0])));
        assert!(lists.iter().any(|list| list.len() > 2 && list.iter().all(|x| *x < 0.0)));
        assert!(lists.iter().any(Vec::is_empty) && lists.iter().any(|list| list.len() > 5));
    }

    #[test]
    fn a_search_tree_grows_into_search_trees() {
        let inputs = drawn("[(((None, 1, None), 4, ((None, 6, None), 12, None)),)]");
        assert!(inputs.iter().all(|input| numbers(&input[0]).is_sorted_by(|a, b| a < b)));
        assert!(inputs.iter().any(|input| numbers(&input[0]).len() > 4));
    }

    #[test]
    fn an_undirected_graph_stays_one() {
        for input in drawn("[([[1, 2], [0, 2], [0, 1, 3], [2, 4], [3]], 0)]") {
            let lists = Vec::from_iter(input[0].parts().into_iter().map(numbers));
            for (a, neighbours) in lists.iter().enumerate() {
                assert!(neighbours.iter().all(|&b| lists[b as usize].contains(&(a as f64))));
            }
        }
    }
}
