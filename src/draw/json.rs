//! A scene as JSON, for the page to draw. `web/src/engine/picture.ts` gives the same types.

use serde_json::{Value, json};

use super::figure::{Controls, Figure, Packet, Spot};
use super::grid::{Area, Point};
use super::ink::Ink;
use super::scene::{Align, Backing, Scene, Shape};
use super::{Edge, Palette};

impl Scene {
    pub fn to_json(&self, controls: Option<&Controls>) -> String {
        json!({
            "width": self.width(),
            "height": self.height(),
            "shapes": Vec::from_iter(self.shapes.iter().flat_map(|(it, ink)| shapes(it, *ink))),
            "text": self.to_text(Palette::Plain),
            "description": self.description,
            "figure": self.figure.as_ref().map(figure),
            "controls": controls.map(self::controls),
        })
        .to_string()
    }
}

fn shapes(shape: &Shape, ink: Ink) -> Vec<Value> {
    let mut json = match shape {
        Shape::Edge(it) => return edge(it, ink),
        Shape::Vertex(area) => json!({ "kind": "vertex", "area": self::area(area) }),
        Shape::Text { area, text, align, backing } => json!({
            "kind": if *backing == Backing::None { "text" } else { "chip" },
            "area": self::area(area),
            "text": text,
            "align": match align {
                Align::Left => "start",
                Align::Centre => "middle",
                Align::Right => "end",
            },
        }),
        Shape::Tile(area) => json!({ "kind": "tile", "area": self::area(area) }),
        Shape::Line { points, arrow } => json!({
            "kind": if *arrow { "arrow" } else { "line" },
            "points": Vec::from_iter(points.iter().map(point)),
        }),
        Shape::Branch { parent, child } => {
            json!({ "kind": "branch", "points": [point(parent), point(child)] })
        }
        Shape::Bar { start, length } => json!({
            "kind": "bar",
            "area": { "x": start.x, "y": start.y, "width": length, "height": 1 },
        }),
    };
    json["ink"] = name_of(ink).into();
    vec![json]
}

/// Lines and a text, which lie between the cells.
fn edge(edge: &Edge, ink: Ink) -> Vec<Value> {
    let strokes = edge.strokes().into_iter().map(|(points, arrow)| {
        let points = Vec::from_iter(points.iter().map(|(x, y)| json!({ "x": x, "y": y })));
        json!({ "kind": if arrow { "arrow" } else { "line" }, "points": points, "ink": name_of(ink) })
    });
    let weight = edge.placed_weight().map(|((x, y), text)| {
        let area = json!({ "x": x, "y": y, "width": 1, "height": 1 });
        json!({ "kind": "text", "area": area, "text": text, "align": "middle", "ink": name_of(Ink::Green) })
    });
    strokes.chain(weight).collect()
}

fn name_of(ink: Ink) -> &'static str {
    match ink {
        Ink::Plain => "plain",
        Ink::Faint => "faint",
        Ink::Red => "red",
        Ink::Green => "green",
        Ink::Blue => "blue",
        Ink::Accent => "accent",
    }
}

fn point(point: &Point) -> Value {
    json!({ "x": point.x, "y": point.y })
}

fn area(&Area { corner, width, height }: &Area) -> Value {
    json!({ "x": corner.x, "y": corner.y, "width": width, "height": height })
}

fn figure(figure: &Figure) -> Value {
    match figure {
        Figure::Table(spots) => {
            json!({ "kind": "table", "spots": Vec::from_iter(spots.iter().map(spot)) })
        }
        Figure::Deal(packets) => {
            json!({ "kind": "deal", "packets": Vec::from_iter(packets.iter().map(packet)) })
        }
        Figure::Letters(letters) => {
            let letters = letters.iter().map(|letter| {
                letter.map(|it| json!({ "letter": it.letter, "isVowel": it.is_vowel }))
            });
            json!({ "kind": "letters", "letters": Vec::from_iter(letters) })
        }
    }
}

fn spot(Spot { name, card, mark, key }: &Spot) -> Value {
    let card = card.as_ref().map(
        |card| json!({ "id": card.id.to_string(), "name": card.name, "isQueen": card.is_queen }),
    );
    let mark = mark.as_ref().map(|(text, ink)| json!({ "text": text, "ink": name_of(*ink) }));
    json!({ "name": name, "card": card, "mark": mark, "key": key })
}

fn packet(Packet { place, cards, is_marked }: &Packet) -> Value {
    let cards = cards.iter().map(
        |(row, card)| json!({ "row": row, "rank": card.rank, "suit": card.suit, "isRed": card.is_red }),
    );
    json!({ "place": place, "cards": Vec::from_iter(cards), "isMarked": is_marked })
}

fn controls(controls: &Controls) -> Value {
    let choices =
        controls.choices.iter().map(|(answer, label)| json!({ "answer": answer, "label": label }));
    json!({
        "title": controls.title,
        "status": controls.status,
        "news": controls.news,
        "instruction": controls.instruction,
        "choices": Vec::from_iter(choices),
        "wantsWord": controls.wants_word,
        "motion": controls.motion.map(|motion| motion.as_millis() as u64),
    })
}
