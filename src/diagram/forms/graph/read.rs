//! The usual ways of writing a graph. Only a dict of neighbours is taken for one unasked.

use indexmap::IndexSet;

use super::Link;
use crate::diagram::forms::{Subject, needs};
use crate::diagram::line::bare;
use crate::diagram::sheet::Sheet;
use crate::diagram::snapshot::{Item, Kind, Object};
use crate::diagram::{Form, Misfit};
use crate::draw::fit;

const NAME_COLUMNS: usize = 16;
const WEIGHT_COLUMNS: usize = 8;

pub struct Graph {
    /// By their text as Python writes it, since equal tuples are one vertex.
    pub vertices: IndexSet<String>,
    names: Vec<String>,
    arcs: Vec<Arc>,
    pub is_directed: bool,
    /// How it was read, if there were other ways.
    pub source: Option<&'static str>,
}

#[derive(PartialEq, Eq)]
pub struct Arc {
    pub from: usize,
    pub to: usize,
    pub weight: Option<String>,
}

struct Reader<'a> {
    sheet: &'a Sheet<'a>,
    graph: Graph,
    most_vertices: usize,
    is_requested: bool,
}

impl Graph {
    pub fn of(
        Subject { sheet, object, is_requested, .. }: Subject,
        most_vertices: usize,
    ) -> Result<Self, Misfit> {
        let graph = Self {
            vertices: IndexSet::new(),
            names: Vec::new(),
            arcs: Vec::new(),
            is_directed: true,
            source: None,
        };
        let mut reader = Reader { sheet, graph, most_vertices, is_requested };
        let outcome = match object.kind {
            _ if !object.is_whole() || object.length > most_vertices * most_vertices => {
                return Err(Misfit("il est trop grand pour être lisible".into()));
            }
            Kind::Dict => reader.neighbours(&object.keys, &object.items),
            Kind::List | Kind::Tuple | Kind::Set if is_requested => reader.sequence(object),
            _ => None,
        };
        let mut graph = reader.graph;
        if graph.vertices.len() > most_vertices {
            return Err(Misfit(format!("au-delà de {most_vertices} sommets, il serait illisible")));
        }
        outcome.filter(|()| !graph.vertices.is_empty()).ok_or_else(|| needs(Form::Graph))?;
        graph.is_directed = !graph.arcs.iter().all(|arc| graph.has_opposite(arc));
        Ok(graph)
    }

    fn has_opposite(&self, arc: &Arc) -> bool {
        self.arcs.iter().any(|it| (it.from, it.to) == (arc.to, arc.from) && it.weight == arc.weight)
    }

    /// The lines to draw. A loop is written in its vertex instead.
    pub fn links(&self) -> Vec<Link<'_>> {
        let links = self.arcs.iter().filter(|arc| arc.from != arc.to).filter_map(|arc| match self
            .has_opposite(arc)
        {
            true => (arc.from < arc.to).then_some(Link { arc, heads: [self.is_directed; 2] }),
            false => Some(Link { arc, heads: [false, true] }),
        });
        links.collect()
    }

    pub fn label(&self, vertex: usize) -> String {
        let loops = self.arcs.iter().filter(|arc| (arc.from, arc.to) == (vertex, vertex));
        loops.fold(self.names[vertex].clone(), |label, arc| {
            format!("{label} ↺{}", arc.weight.as_deref().unwrap_or(""))
        })
    }

    pub fn in_words(&self, kind: &str) -> String {
        let neighbours = self.names.iter().enumerate().map(|(vertex, name)| {
            let arcs =
                self.arcs.iter().filter(|arc| arc.from == vertex).map(|arc| match &arc.weight {
                    Some(weight) => format!("{} ({weight})", self.names[arc.to]),
                    None => self.names[arc.to].clone(),
                });
            match Vec::from_iter(arcs).join(", ") {
                arcs if arcs.is_empty() => format!("{name} ne mène à rien"),
                arcs => format!("{name} mène à {arcs}"),
            }
        });
        format!("Un {kind} : {}.", Vec::from_iter(neighbours).join(" ; "))
    }
}

impl<'a> Reader<'a> {
    fn whole(&self, item: &Item) -> Option<&'a Object> {
        self.sheet.snapshot.object(item).filter(|object| object.is_whole())
    }

    fn vertex(&mut self, item: &Item) -> Option<usize> {
        let snapshot = self.sheet.snapshot;
        let is_plain =
            item.identity().is_none() || self.is_requested || snapshot.object(item)?.is_constant();
        let record =
            item.identity().filter(|_| snapshot.object(item).is_some_and(Object::is_record));
        let key =
            record.map_or_else(|| snapshot.line(item, 1000), |record| format!("<{}>", record.0));
        let (rank, is_new) = self.graph.vertices.insert_full(key);
        if is_new {
            let caption = record.and_then(|it| snapshot.captions.get(&it)).map(|it| &**it);
            let name = bare(item)
                .or(caption)
                .map_or_else(|| snapshot.line(item, NAME_COLUMNS), |name| fit(name, NAME_COLUMNS));
            self.graph.names.push(name);
        }
        (is_plain && rank < self.most_vertices).then_some(rank)
    }

    /// `None` for the second copy of an arc, which a picture would hide.
    fn add(&mut self, from: &Item, to: &Item, weight: Option<&Item>) -> Option<()> {
        let text = |item| {
            bare(item).map_or_else(
                || self.sheet.snapshot.line(item, WEIGHT_COLUMNS),
                |it| fit(it, WEIGHT_COLUMNS),
            )
        };
        let weight = weight.map(text);
        let arc = Arc { from: self.vertex(from)?, to: self.vertex(to)?, weight };
        (!self.graph.arcs.contains(&arc)).then(|| self.graph.arcs.push(arc))
    }

    fn neighbours(&mut self, vertices: &[Item], lists: &[Item]) -> Option<()> {
        vertices.iter().try_for_each(|vertex| self.vertex(vertex).map(drop))?;
        for (from, list) in vertices.iter().zip(lists) {
            let is_shared =
                self.sheet.is_apart(list.identity()?) && self.sheet.holders(list.identity()?) > 1;
            let list = self
                .whole(list)
                .filter(|it| !it.is_record() && (self.is_requested || !is_shared))?;
            for (rank, item) in list.items.iter().enumerate() {
                let is_vertex = self.graph.vertices.contains(&self.sheet.snapshot.line(item, 1000));
                let (to, weight) =
                    match (list.keys.get(rank), self.whole(item).map(|it| &*it.items)) {
                        (Some(key), _) => (key, Some(item)),
                        (_, Some([to, weight])) if !is_vertex && weight.is_number() => {
                            (to, Some(weight))
                        }
                        _ => (item, None),
                    };
                (self.is_requested || weight.is_none_or(Item::is_number)).then_some(())?;
                self.add(from, to, weight)?;
            }
        }
        let is_closed = self.graph.vertices.len() == vertices.len() && vertices.len() > 1;
        let has_links = self.graph.arcs.iter().any(|arc| arc.from != arc.to);
        (self.is_requested || is_closed && has_links).then_some(())
    }

    fn sequence(&mut self, object: &Object) -> Option<()> {
        let rows: Vec<&Object> =
            object.items.iter().map(|it| self.whole(it)).collect::<Option<_>>()?;
        let ranks = Vec::from_iter((0..).take(rows.len()).map(Item::Int));
        let cells = || rows.iter().flat_map(|row| &row.items);
        let is_cell = |it: &Item| it.is_number() || matches!(it, Item::None | Item::Bool(_));
        let is_square = object.is_sequence()
            && rows.iter().all(|row| row.length == rows.len())
            && cells().all(is_cell);
        let is_binary = cells().all(|it| matches!(it, Item::Int(0 | 1) | Item::Bool(_)));
        let are_edges = rows.iter().all(|row| row.is_sequence() && (2..=3).contains(&row.length));
        let are_tuples = are_edges && rows.iter().all(|row| row.kind == Kind::Tuple);
        let are_ranks =
            object.is_sequence() && cells().all(|it| ranks.contains(it) || it.identity().is_some());
        if is_square && (is_binary && rows.len() > 2 || !are_tuples) {
            self.graph.source = Some("une matrice d'adjacence");
            self.matrix(&ranks, &rows, is_binary)
        } else if are_ranks && !are_tuples {
            self.graph.source = Some("des listes d'adjacence");
            self.neighbours(&ranks, &object.items)
        } else {
            self.graph.source = Some("une liste d'arcs");
            are_edges.then_some(())?;
            rows.iter()
                .try_for_each(|edge| self.add(&edge.items[0], &edge.items[1], edge.items.get(2)))
        }
    }

    fn matrix(&mut self, ranks: &[Item], rows: &[&Object], is_binary: bool) -> Option<()> {
        ranks.iter().try_for_each(|rank| self.vertex(rank).map(drop))?;
        let is_absent = |cell: &Item| match cell {
            Item::Number(text) => ["inf", "0.0"].contains(&&**text),
            cell => matches!(cell, Item::None | Item::Bool(false) | Item::Int(0)),
        };
        for (from, row) in ranks.iter().zip(rows) {
            for (to, cell) in ranks.iter().zip(&row.items).filter(|(_, cell)| !is_absent(cell)) {
                self.add(from, to, (!is_binary).then_some(cell))?;
            }
        }
        Some(())
    }
}
