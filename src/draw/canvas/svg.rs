//! Renders a canvas as a self-contained SVG file.
//!
//! It is written straight into one string, since a fractal has very many points. No element has an
//! `id`, so several pictures can stand in one page.

use std::fmt::{self, Display, Formatter};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Align, Canvas, Colour, Pattern, Point, Rect, Shape, Stroke, Style, Text, point};
use crate::draw::text::{escape_markup, printable};

/// The longest side, in pixels, to which an image is magnified.
const LARGEST_ZOOMED: f64 = 1024.0;

impl Canvas {
    pub fn to_svg(&self) -> String {
        fmt::from_fn(|out| self.write_svg(out)).to_string()
    }

    fn write_svg(&self, out: &mut Formatter) -> fmt::Result {
        let view = self.view;
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {} {} role="img" fill="none" fill-rule="evenodd">"#,
            size(view),
            view_box(view),
        )?;
        writeln!(out, "<title>{}</title>", escaped(&self.description))?;
        writeln!(out, "<rect {}{}/>", place(view), paint("fill", self.background))?;
        for layer in &self.layers {
            if let Some(clip) = layer.clip {
                writeln!(out, r#"<svg {} {} overflow="hidden">"#, place(clip), view_box(clip))?;
            }
            layer.shapes.iter().try_for_each(|shape| write_shape(out, shape))?;
            if layer.clip.is_some() {
                writeln!(out, "</svg>")?;
            }
        }
        writeln!(out, "</svg>")
    }
}

fn write_shape(out: &mut Formatter, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Line { points, stroke } => {
            writeln!(out, r#"<path d="{}"{}/>"#, path(points), outline(*stroke))
        }
        Shape::Polygon { style, .. } if *style == Style::default() => Ok(()),
        Shape::Polygon { points, style } => {
            // Bars that touch must leave no seam between them.
            let is_crisp = style.outline.is_none() && super::paint::is_upright_box(points);
            let edges = if is_crisp { r#" shape-rendering="crispEdges""# } else { "" };
            writeln!(out, r#"<path d="{}Z"{}{edges}/>"#, path(points), look(*style))
        }
        Shape::Disc { centre, radius, style } => {
            let Point { x, y } = centre.tamed();
            let [x, y, radius] = [x, y, *radius].map(number);
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}"{}/>"#, look(*style))
        }
        Shape::Text(text) => write_text(out, text),
        Shape::Image { raster, area } => {
            let is_magnified = area.width() > f64::from(raster.width());
            // Not every reader heeds the request for square pixels, and the others blur them.
            let zoom = (area.width().max(area.height()).min(LARGEST_ZOOMED) as u32)
                / raster.width().max(raster.height());
            let png = if zoom < 2 { raster.to_png() } else { raster.zoomed(zoom).to_png() };
            let sampling = if is_magnified {
                r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#
            } else {
                ""
            };
            writeln!(
                out,
                r#"<image {} preserveAspectRatio="none"{sampling} xlink:href="data:image/png;base64,{}"/>"#,
                place(*area),
                BASE64_STANDARD.encode(png),
            )
        }
    }
}

fn write_text(out: &mut Formatter, text: &Text) -> fmt::Result {
    let Point { x, y } = text.anchor.tamed();
    let [x, y, size, angle] = [x, y, text.font.size, -text.angle].map(number);
    let family = text.font.family.css();
    write!(out, r#"<text x="{x}" y="{y}" font-family="{family}" font-size="{size}""#)?;
    let options = [
        (text.align == Align::Centre, r#" text-anchor="middle""#),
        (text.align == Align::Right, r#" text-anchor="end""#),
        (text.font.is_bold, r#" font-weight="bold""#),
        (text.font.is_italic, r#" font-style="italic""#),
        (text.content.contains(' '), r#" xml:space="preserve""#),
    ];
    options.iter().filter(|(holds, _)| *holds).try_for_each(|(_, it)| out.write_str(it))?;
    if text.angle != 0.0 {
        write!(out, r#" transform="rotate({angle} {x} {y})""#)?;
    }
    writeln!(out, "{}>{}</text>", paint("fill", text.colour), escaped(&text.content))
}

fn escaped(text: &str) -> String {
    escape_markup(&printable(text))
}

/// With two decimals at most. Integers are written several times as fast as floats.
fn number(value: f64) -> impl Display {
    let hundredths = (value * 100.0).round() as i64;
    let sign = if hundredths < 0 { "-" } else { "" };
    let (whole, part) = (hundredths.unsigned_abs() / 100, hundredths.unsigned_abs() % 100);
    fmt::from_fn(move |out| match part {
        0 => write!(out, "{sign}{whole}"),
        _ => write!(out, "{sign}{whole}.{part:02}"),
    })
}

fn path(points: &[Point]) -> impl Display {
    // Some readers refuse a very long line.
    const PER_LINE: usize = 64;
    fmt::from_fn(move |out| {
        points.iter().map(|it| it.tamed()).enumerate().try_for_each(|(index, Point { x, y })| {
            let lead = match index {
                0 => 'M',
                _ if index % PER_LINE == 0 => '\n',
                _ => ' ',
            };
            write!(out, "{lead}{},{}", number(x), number(y))
        })
    })
}

fn size(area: Rect) -> String {
    format!(r#"width="{}" height="{}""#, number(area.width()), number(area.height()))
}

fn place(area: Rect) -> String {
    let Point { x, y } = point(area.left, area.top).tamed();
    format!(r#"x="{}" y="{}" {}"#, number(x), number(y), size(area))
}

fn view_box(area: Rect) -> String {
    let [x, y, width, height] = [area.left, area.top, area.width(), area.height()].map(number);
    format!(r#"viewBox="{x} {y} {width} {height}""#)
}

fn paint(role: &str, colour: Colour) -> impl Display {
    fmt::from_fn(move |out| match colour.a {
        255 => write!(out, r#" {role}="{colour}""#),
        a => write!(out, r#" {role}="{colour}" {role}-opacity="{:.3}""#, f64::from(a) / 255.0),
    })
}

fn look(Style { fill, outline: stroke }: Style) -> impl Display {
    fmt::from_fn(move |out| {
        fill.map_or(Ok(()), |colour| paint("fill", colour).fmt(out))?;
        stroke.map_or(Ok(()), |stroke| outline(stroke).fmt(out))
    })
}

fn outline(Stroke { colour, width, pattern }: Stroke) -> impl Display {
    fmt::from_fn(move |out| {
        write!(out, r#"{} stroke-width="{}""#, paint("stroke", colour), number(width))?;
        match pattern {
            Pattern::Round => write!(out, r#" stroke-linecap="round" stroke-linejoin="round""#),
            Pattern::Sharp => Ok(()),
            Pattern::Dashed(lengths) => {
                let lengths =
                    Vec::from_iter(lengths.iter().map(|it| number(it * width).to_string()));
                write!(out, r#" stroke-linejoin="round" stroke-dasharray="{}""#, lengths.join(" "))
            }
        }
    })
}
