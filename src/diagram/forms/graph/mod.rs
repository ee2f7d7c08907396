//! Graphs: read from one of their usual representations, placed on a coarse grid, then drawn.

mod place;
mod read;

use self::place::{Placement, Spot};
use self::read::{Arc, Graph};
use super::Subject;
use crate::diagram::block::Block;
use crate::diagram::{Axis, Item, Misfit};
use crate::draw::{Area, Door, Edge, Ink, Maze, Point, Route, Scene, at, width};
use crate::source::count;

/// The most vertices and edges that can still be followed by eye: unasked, then on request.
const LARGEST: [(usize, usize); 2] = [(20, 32), (40, 80)];

pub fn draw(subject: Subject) -> Result<Block, Misfit> {
    let graph = Graph::of(subject, LARGEST[usize::from(subject.is_requested)].0)?;
    let links = graph.links();
    let too_large = || {
        let edges = count(links.len(), "lien", "liens");
        Misfit(format!("avec {} sommets et {edges}, il serait illisible", graph.vertices.len()))
    };
    if links.len() > LARGEST[usize::from(subject.is_requested)].1 {
        return Err(too_large());
    }
    let drawing = Drawing::new(subject, &graph, &links);
    let placements =
        Placement::search(graph.vertices.len(), &drawing.pairs(), drawing.most_across());
    let tidiest = |slack| {
        let pictures = placements.iter().filter_map(|placement| drawing.picture(placement, slack));
        pictures.min_by_key(|&(_, clutter)| clutter)
    };
    let (picture, _) = (0..3).find_map(tidiest).ok_or_else(too_large)?;
    let kind = if graph.is_directed { "graphe orienté" } else { "graphe non orienté" };
    let mut block = Block::titled(kind, picture);
    block.describe(&graph.in_words(kind));
    if let Some(source) = graph.source {
        block.footnote(&format!("lu comme {source}"), Ink::Faint, subject.columns);
    }
    Ok(block)
}

/// A line between two vertices. In a directed graph, it may stand for an arc each way.
pub struct Link<'a> {
    arc: &'a Arc,
    heads: [bool; 2],
}

struct Drawing<'a> {
    links: &'a [Link<'a>],
    labels: Vec<(String, Ink)>,
    /// That of each vertex: odd, so that their middles line up.
    widths: Vec<usize>,
    /// The columns and the rows between two neighbours.
    gap: (usize, usize),
    columns: usize,
}

const CLUTTER_OF_A_ROW: u32 = 6;
/// The room around the vertices, for the edges that go round.
const MARGIN: Point = at(3, 2);

impl<'a> Drawing<'a> {
    fn new(
        Subject { sheet, identity, columns, .. }: Subject,
        graph: &Graph,
        links: &'a [Link],
    ) -> Self {
        let wanted = sheet.pointers(&Item::Ref(identity), Axis::Items, graph.vertices.len()).wanted;
        let labels = Vec::from_iter((0..graph.vertices.len()).map(|vertex| {
            (graph.label(vertex), if wanted.contains(&vertex) { Ink::Accent } else { Ink::Blue })
        }));
        let degree =
            |vertex| links.iter().filter(|it| it.arc.from == vertex || it.arc.to == vertex).count();
        let busiest = (0..labels.len()).map(degree).max().unwrap_or(0);
        let narrowest = busiest.saturating_sub(1).max(5);
        let widths =
            labels.iter().map(|(label, _)| (width(label) + 4).max(narrowest) | 1).collect();
        let weight = links.iter().filter_map(|it| it.arc.weight.as_deref()).map(width).max();
        let is_roomy = weight.is_some() || graph.is_directed;
        Self {
            links,
            labels,
            widths,
            gap: (7 + weight.unwrap_or(0), 2 + usize::from(is_roomy)),
            columns,
        }
    }

    fn pairs(&self) -> Vec<(usize, usize)> {
        self.links.iter().map(|link| (link.arc.from, link.arc.to)).collect()
    }

    fn widest(&self) -> usize {
        self.widths.iter().copied().max().unwrap_or(1)
    }

    fn most_across(&self) -> usize {
        ((self.columns + self.gap.0).saturating_sub(2 * MARGIN.x) / (self.widest() + self.gap.0))
            .max(1)
    }

    /// The picture and how cluttered it is, unless an edge finds no way. More `slack` sets the
    /// vertices further apart.
    fn picture(&self, placement: &Placement, slack: usize) -> Option<(Scene, u32)> {
        let widest = self.widest();
        let spaces = placement.spots.iter().map(|spot| spot.x).max().unwrap_or(0).max(1) as usize;
        let roomiest = self.columns.saturating_sub(2 * MARGIN.x + widest) / spaces;
        let pitch = at((widest + self.gap.0 + 3 * slack).min(roomiest), 3 + self.gap.1 + 2 * slack);
        let area = |(&Spot { x, y }, &width): (&Spot, &usize)| {
            at(x as usize * pitch.x + (widest - width) / 2, y as usize * pitch.y)
                .moved(MARGIN)
                .sized(width, 3)
        };
        let areas = Vec::from_iter(placement.spots.iter().zip(&self.widths).map(area));
        let mut scene = Scene::new();
        for (&area, (label, ink)) in areas.iter().zip(&self.labels) {
            scene.vertex(area, label, *ink);
        }
        let mut maze = Maze::around(
            &scene,
            (scene.width() + MARGIN.x + slack).min(self.columns),
            scene.height() + MARGIN.y,
        );
        areas.iter().for_each(|&area| maze.shun(area));
        let mut order = Vec::from_iter(self.links.iter().enumerate());
        order.sort_by_key(|(_, link)| placement.distance(link.arc.from, link.arc.to));
        let mut clutter = 2 * placement.cost.unsigned_abs();
        for (rank, link) in order {
            let ends = [areas[link.arc.from], areas[link.arc.to]];
            let found = route(&mut maze, ends, link.heads)?;
            let route = found.corners();
            clutter += found.cost;
            let weight = match &link.arc.weight {
                Some(weight) => {
                    Some((label(&mut maze, &found.cells, width(weight))?, weight.clone()))
                }
                None => None,
            };
            let (bow, weight_share) = placement.course(&self.pairs(), rank);
            scene.edge(
                Edge { ends, heads: link.heads, route, weight, bow, weight_share },
                Ink::Plain,
            );
        }
        scene.trim();
        clutter += CLUTTER_OF_A_ROW * scene.height() as u32;
        Some((scene, clutter))
    }
}

/// An edge stops before a vertex that it points at, and else touches it.
fn route(maze: &mut Maze, ends: [Area; 2], heads: [bool; 2]) -> Option<Route> {
    let [starts, ends] = [0, 1].map(|end| {
        let exits = ends[end].exits().into_iter();
        Vec::from_iter(
            exits.filter_map(|door| if heads[end] { door.outside() } else { Some(door) }),
        )
    });
    maze.lay(&starts, &Vec::from_iter(ends.into_iter().map(Door::reversed)), None)
}

/// Takes room for a weight on its edge, as near to the middle as can be, and tells where it starts.
fn label(maze: &mut Maze, cells: &[Point], columns: usize) -> Option<Point> {
    let mut middles = Vec::from_iter(1..cells.len().saturating_sub(1));
    middles.sort_by_key(|&rank| (2 * rank + 1).abs_diff(cells.len()));
    let start = middles.into_iter().find_map(|rank| {
        let Point { x, y } = cells[rank];
        let start = x.checked_sub(columns / 2 + 1)?;
        // With a column on each side, so that it cannot be read as the weight of another edge.
        let is_own = |cell: Point| cells[1..cells.len() - 1].contains(&cell) && maze.is_wire(cell);
        (start..start + columns + 2)
            .all(|x| is_own(at(x, y)) || maze.is_free(at(x, y)))
            .then_some(at(start + 1, y))
    })?;
    maze.wall(at(start.x - 1, start.y).sized(columns + 2, 1));
    Some(start)
}
