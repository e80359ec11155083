//! Draws a map as SVG. One unit is an inch, with north at the top.

mod frame;
mod labels;
mod terrain;

use fuego_analysis::map::{Look, Map, Piece, Place, Region};
use maud::{Markup, html};

use crate::plot::COLOURS;

const GROUND: &str = "#f3eedb";
const INK: &str = "#3a3528";

fn inches(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

/// The west, south, east and north limits of some points.
fn extent(points: &[Place]) -> [f64; 4] {
    let widen =
        |[west, south, east, north]: [f64; 4], &[x, y]: &Place| [west.min(x), south.min(y), east.max(x), north.max(y)];
    points.iter().fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], widen)
}

fn middle(points: &[Place]) -> Place {
    let [west, south, east, north] = extent(points);
    [west.midpoint(east), south.midpoint(north)]
}

/// A point inside an area, or half way along a line.
fn centre_of(piece: &Piece) -> Place {
    let half_way =
        &piece.points[(piece.points.len().max(1) - 1) / 2..piece.points.len().min(piece.points.len() / 2 + 1)];
    piece.centre.unwrap_or_else(|| middle(if piece.width.is_some() { half_way } else { &piece.points }))
}

/// The height of ordinary lettering.
fn letter_size(map: &Map) -> f64 {
    inches(map.size[0].max(map.size[1]) / 44.0)
}

fn svg_points(depth: f64, points: &[Place]) -> String {
    points.iter().map(|&[x, y]| format!("{},{} ", inches(x), inches(depth - y))).collect()
}

fn draw_piece(map: &Map, number: usize, piece: &Piece) -> Markup {
    html! {
        g data-feature=(number) data-owner=[piece.hidden_by] {
            title { (piece.name.as_deref().map_or(piece.terrain.clone(), |name| format!("{name} ({})", piece.terrain))) }
            (terrain::draw_terrain(piece, map.size[1]))
        }
    }
}

fn draw_zone(map: &Map, Region { side, corners, .. }: &Region) -> Markup {
    let (colour, letter) = (side.map_or(INK, |side| COLOURS[side % 2]), letter_size(map));
    html! {
        polygon points=(svg_points(map.size[1], corners)) fill=(colour) fill-opacity=(if side.is_some() { 0.05 } else { 0.0 }) pointer-events="none"
            stroke=(colour) stroke-width=(inches(0.14 * letter)) stroke-dasharray={ (inches(0.7 * letter)) " " (inches(0.4 * letter)) } {}
    }
}

/// Each has all that the one before has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Terrain,
    /// And the minefields.
    Zones,
    Key,
}

/// `over` is drawn on top.
pub fn draw(map: &Map, description: &str, detail: Detail, over: Markup) -> Markup {
    let (detailed, has_key) = (detail >= Detail::Zones, detail == Detail::Key);
    let ([width, depth], letter) = (map.size, letter_size(map));
    let key = if has_key { frame::key_height(map) } else { 0.0 };
    let view = [-2.6 * letter, -0.8 * letter, width + 5.8 * letter, depth + 3.0 * letter + key].map(inches);
    let mut pieces = Vec::from_iter(map.drawn());
    pieces.sort_by_key(|(_, piece)| (piece.look, if piece.look == Look::Contour { piece.level } else { 0 }));
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" class="map" viewBox=(view.map(|each| each.to_string()).join(" ")) width="900"
            role="img" aria-label=(description) font-family="system-ui, sans-serif" text-anchor="middle" fill=(INK) {
            rect x=(view[0]) y=(view[1]) width=(view[2]) height=(view[3]) fill="#fff" {}
            rect width=(width) height=(depth) fill=(GROUND) {}
            // What hangs over the edge of the table is cut off.
            svg.pieces width=(width) height=(depth) {
                @for &(number, piece) in &pieces { (draw_piece(map, number, piece)) }
                @for mines in map.minefields.iter().filter(|_| detailed) {
                    polygon points=(svg_points(depth, &mines.corners)) fill="#0002" stroke="#222" stroke-width=".22" stroke-linecap="round" stroke-dasharray="0 .5" {}
                }
            }
            rect width=(width) height=(depth) fill="none" stroke=(INK) stroke-width=(inches(0.1 * letter)) {}
            (frame::draw_scale(map))
            (frame::draw_compass(map))
            @if has_key { (frame::draw_key(map)) }
            @for zone in map.zones.iter().filter(|_| detailed) { (draw_zone(map, zone)) }
            @for (_, points) in &map.lines {
                polyline points=(svg_points(depth, points)) fill="none" stroke=(INK) stroke-width=(inches(0.1 * letter))
                    stroke-dasharray={ (inches(1.2 * letter)) " " (inches(0.3 * letter)) " " (inches(0.15 * letter)) " " (inches(0.3 * letter)) } {}
            }
            g stroke=(GROUND) stroke-width=(inches(0.2 * letter)) stroke-linejoin="round" paint-order="stroke" { (labels::draw_labels(map, detailed)) }
            (over)
        }
    };
    maud::PreEscaped(crate::text::printable(&picture.into_string()))
}

/// One piece on its own ground, as a small picture.
pub fn swatch(piece: &Piece, size: Place) -> Markup {
    html! {
        svg viewBox={ "0 0 " (size[0]) " " (size[1]) } aria-hidden="true" {
            rect width=(size[0]) height=(size[1]) fill=(GROUND) {}
            (terrain::draw_terrain(piece, size[1]))
        }
    }
}

/// The map on its own, as a file.
pub fn to_svg(map: &Map, title: &str) -> String {
    draw(map, title, Detail::Key, html! { title { (title) } }).into_string() + "\n"
}
