/** Any scene, from its shapes on a grid of character cells. */

import type { Area, Picture, Point, Shape } from "../engine";
import { svg } from "../ui/dom";
import type { Layout, Sprite } from "./sprite";

/** A character of the 15-pixel font fills a column. */
const COLUMN = 9;
const ROW = 24;
const CHIP_HEIGHT = 21;
const VERTEX_RADIUS = 18;

/** A terminal packs a tree so tight that left and right are hard to tell apart. */
const TREE_SPREAD = 1.6;

export function layOutShapes({ width, height, shapes }: Picture): Layout {
  const kinds = new Set(shapes.map(({ kind }) => kind));
  // Boxes and arrows must stay joined, so only a lone tree is spread.
  const isTree = kinds.has("branch") && !kinds.has("tile") && !kinds.has("arrow");
  const spread = isTree ? TREE_SPREAD : 1;
  const sprites = shapes.map((shape) => spriteOf(spreadOut(shape, spread)));
  return { width: width * spread * COLUMN, height: height * ROW, sprites };
}

/** Moves the shapes apart, and leaves their sizes. */
function spreadOut(shape: Shape, spread: number): Shape {
  const moved = (x: number, width: number) => (x + width / 2) * spread - width / 2;
  return "area" in shape
    ? { ...shape, area: { ...shape.area, x: moved(shape.area.x, shape.area.width) } }
    : { ...shape, points: shape.points.map(({ x, y }) => ({ x: moved(x, 1), y })) };
}

function spriteOf(shape: Shape): Sprite {
  const origin = "area" in shape ? shape.area : (shape.points[0] ?? { x: 0, y: 0 });
  const art = svg("g", { class: `ink-${shape.ink}` }, ...partsOf(shape, origin));
  const key = "text" in shape ? `${shape.kind} ${shape.text}` : shape.kind;
  return { key, x: (origin.x + 0.5) * COLUMN, y: (origin.y + 0.5) * ROW, art };
}

function partsOf(shape: Shape, origin: Point): SVGElement[] {
  switch (shape.kind) {
    case "text":
      return [label(shape.area, shape.text, shape.align)];
    case "chip": {
      const box = { x: -COLUMN / 2 - 2, y: -CHIP_HEIGHT / 2, height: CHIP_HEIGHT, rx: 6 };
      const width = shape.area.width * COLUMN + 4;
      return [
        svg("rect", { class: "box", ...box, width }),
        label(shape.area, shape.text, "middle"),
      ];
    }
    case "tile": {
      const [width, height] = [(shape.area.width - 1) * COLUMN, (shape.area.height - 1) * ROW];
      return [svg("rect", { class: "box", width, height, rx: 7 })];
    }
    case "vertex": {
      const box = { y: ROW - VERTEX_RADIUS, height: 2 * VERTEX_RADIUS, rx: VERTEX_RADIUS };
      return [svg("rect", { class: "box", ...box, width: (shape.area.width - 1) * COLUMN })];
    }
    case "bar": {
      const width = shape.area.width * COLUMN;
      return [svg("rect", { class: "solid", x: -COLUMN / 2, y: -8, width, height: 16, rx: 3 })];
    }
    default:
      return strokes(
        shape.kind,
        shape.points.map(({ x, y }) => ({ x: (x - origin.x) * COLUMN, y: (y - origin.y) * ROW })),
      );
  }
}

function label(area: Area, text: string, align: "start" | "middle" | "end"): SVGElement {
  const share = { start: 0, middle: 0.5, end: 1 }[align];
  const x = (share * area.width - 0.5) * COLUMN;
  return svg("text", { class: "cell", x, y: 5, "text-anchor": align }, text);
}

function strokes(kind: "line" | "arrow" | "branch", points: Point[]): SVGElement[] {
  const [from, to] = points.slice(-2);
  if (!from || !to) return [];
  if (kind === "branch") {
    return [
      polyline([
        { x: 0, y: CHIP_HEIGHT / 2 },
        { x: to.x, y: to.y - CHIP_HEIGHT / 2 },
      ]),
    ];
  }
  if (kind === "line") return [polyline(points)];
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${to.x} ${to.y}) rotate(${angle})`;
  return [polyline(points), svg("path", { class: "solid", d: "M9 0L0 4.5V-4.5Z", transform })];
}

function polyline(points: Point[]): SVGElement {
  return svg("polyline", { class: "stroke", points: points.map(({ x, y }) => [x, y]).join(" ") });
}
