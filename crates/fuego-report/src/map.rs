//! Draws a map as SVG. One unit is an inch, with north at the top.

use fuego_analysis::map::{Look, Map, Piece, Place, Region};
use maud::{Markup, html};

use crate::plot::COLOURS;

const GROUND: &str = "#f3eedb";
const INK: &str = "#3a3528";

fn inches(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn middle(points: &[Place]) -> Place {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len().max(1) as f64)
}

/// The fill of a look, its line, and that line's dashes.
fn style(look: Look) -> [&'static str; 3] {
    match look {
        Look::Hill => ["#e0cba0", "#a88b55", "none"],
        Look::Hollow => ["#e2e0d2", "#8a8571", ".15 .3"],
        Look::BareField => ["#ebe0bd", "#c4b17c", "none"],
        Look::Crops => ["#e8df96", "#b3a642", "none"],
        Look::Rough => ["#ddd8c4", "#9c957d", ".5 .3"],
        Look::Boulders => ["#c6c1b2", "#7d7868", "none"],
        Look::Woods => ["#b2cd9c", "#5f8750", "none"],
        Look::Water => ["none", "#9ccbe6", "none"],
        Look::Road => ["none", "#d8c8a4", "none"],
        Look::Crossing => ["none", "#a08a62", "none"],
        Look::Crest => ["none", "#a88b55", ".6 .25"],
        Look::Hedge => ["none", "#4c7a40", "none"],
        Look::Wall => ["none", "#6d6a63", "none"],
        Look::Wire => ["none", "#222", ".12 .3"],
        Look::Works => ["#a9a594", "#222", ".4 .2"],
        Look::Building => ["#b9a49a", "#4a3b35", "none"],
    }
}

/// The height of ordinary lettering.
fn letter_size(map: &Map) -> f64 {
    inches(map.size[0].max(map.size[1]) / 44.0)
}

fn svg_points(map: &Map, points: impl IntoIterator<Item = Place>) -> String {
    points.into_iter().map(|[x, y]| format!("{},{} ", inches(x), inches(map.size[1] - y))).collect()
}

/// Marks that tell the kinds of area apart without their colours.
fn texture(map: &Map, piece: &Piece) -> Markup {
    let &[corner, along, _, across] = &piece.points[..] else { return html! {} };
    let at = |u: f64, v: f64| {
        [0, 1].map(|axis| corner[axis] + u * (along[axis] - corner[axis]) + v * (across[axis] - corner[axis]))
    };
    let [_, line, _] = style(piece.look);
    let scattered =
        [(0.18, 0.2), (0.8, 0.18), (0.5, 0.82), (0.16, 0.76), (0.85, 0.74), (0.48, 0.16)].map(|(u, v)| at(u, v));
    html! {
        @match piece.look {
            Look::Hill => polygon points=(svg_points(map, [at(0.17, 0.17), at(0.83, 0.17), at(0.83, 0.83), at(0.17, 0.83)])) fill="none" stroke=(line) stroke-width=".06" {},
            Look::Crops | Look::BareField => @for v in [0.2, 0.4, 0.6, 0.8] {
                polyline points=(svg_points(map, [at(0.06, v), at(0.94, v)])) stroke=(line) stroke-width=".05" {}
            },
            Look::Woods | Look::Rough | Look::Boulders => @for [x, y] in scattered {
                circle cx=(inches(x)) cy=(inches(map.size[1] - y)) r=(match piece.look { Look::Woods => 0.45, Look::Boulders => 0.28, _ => 0.12 }) fill=(line) opacity=".5" {}
            },
            _ => {},
        }
    }
}

fn draw_piece(map: &Map, number: usize, piece: &Piece) -> Markup {
    let ([fill, line, dashes], points) = (style(piece.look), svg_points(map, piece.points.iter().copied()));
    html! {
        g data-feature=(number) {
            title { (piece.name.as_deref().map_or(piece.terrain.clone(), |name| format!("{name} ({})", piece.terrain))) }
            @if let Some(width) = piece.width {
                polyline points=(points) fill="none" stroke=(line) stroke-width=(inches(width.max(0.35))) stroke-dasharray=(dashes) stroke-linejoin="round" {}
            } @else {
                polygon points=(points) fill=(fill) stroke=(line) stroke-width=".14" stroke-dasharray=(dashes) stroke-linejoin="round" {}
                (texture(map, piece))
            }
        }
    }
}

fn draw_label(map: &Map, number: usize, piece: &Piece, with_types: bool) -> Markup {
    let on_line =
        &piece.points[(piece.points.len().max(1) - 1) / 2..piece.points.len().min(piece.points.len() / 2 + 1)];
    let ([x, y], letter) = (middle(if piece.width.is_some() { on_line } else { &piece.points }), letter_size(map));
    let (x, y) = (inches(x), map.size[1] - y);
    // An area's name goes below it, clear of the stands inside.
    let south = piece.points.iter().map(|point| point[1]).fold(f64::MAX, f64::min);
    let name_y = if piece.width.is_some() { y + 0.5 * letter } else { map.size[1] - (south - letter).max(0.3) };
    html! {
        @if piece.is_objective {
            text data-objective=(number) x=(x) y=(inches(y - 0.4 * letter)) font-size=(inches(1.3 * letter)) { "★" }
        }
        @if let Some(name) = &piece.name {
            text x=(x) y=(inches(name_y)) font-size=(letter) font-weight="700" { (name) }
        } @else if with_types {
            text x=(x) y=(inches(y + 0.3 * letter)) font-size=(inches(0.72 * letter)) font-style="italic" { (piece.terrain) }
        }
    }
}

fn draw_zone(map: &Map, Region { label, side, corners }: &Region) -> Markup {
    let (colour, letter) = (side.map_or(INK, |side| COLOURS[side % 2]), letter_size(map));
    let west = corners.iter().map(|corner| corner[0]).fold(f64::MAX, f64::min);
    let north = corners.iter().map(|corner| corner[1]).fold(0.0, f64::max);
    html! {
        polygon points=(svg_points(map, corners.iter().copied())) fill=(colour) fill-opacity=(if side.is_some() { 0.07 } else { 0.0 })
            stroke=(colour) stroke-width=(inches(0.14 * letter)) stroke-dasharray={ (inches(0.7 * letter)) " " (inches(0.4 * letter)) } {}
        text x=(inches(west + 0.4 * letter)) y=(inches(map.size[1] - north + 1.2 * letter)) font-size=(letter) font-weight="700"
            text-anchor="start" fill=(colour) { (label) }
    }
}

/// Rulers in inches along the south and west edges, and a grid of feet or of sectors.
fn draw_scale(map: &Map) -> Markup {
    let ([width, depth], letter) = (map.size, letter_size(map));
    let marks =
        |length: f64, step: f64| (0..=(length / step + 1e-6) as u32).map(move |mark| inches(f64::from(mark) * step));
    let (step, grid) =
        (if letter > 1.5 { 12.0 } else { 6.0 }, if map.has_sectors { [width / 4.0, depth / 4.0] } else { [12.0; 2] });
    html! {
        g stroke=(INK) stroke-opacity=".2" stroke-width=(inches(0.06 * letter)) {
            @for x in marks(width, grid[0]) { line x1=(x) x2=(x) y1="0" y2=(depth) {} }
            @for y in marks(depth, grid[1]) { line x1="0" x2=(width) y1=(inches(depth - y)) y2=(inches(depth - y)) {} }
        }
        g font-size=(letter) {
            @for x in marks(width, step) { text x=(x) y=(inches(depth + 1.4 * letter)) { (x) "″" } }
            @for y in marks(depth, step).skip(1) { text x=(inches(-0.3 * letter)) y=(inches(depth - y + 0.35 * letter)) text-anchor="end" { (y) "″" } }
            text x=(width / 2.0) y=(inches(-0.4 * letter)) { "↑ north" }
            @for sector in (0..16u8).filter(|_| map.has_sectors) {
                text x=(inches(f64::from(sector % 4) * grid[0] + 0.3 * letter)) y=(inches(f64::from(sector / 4) * grid[1] + letter))
                    text-anchor="start" opacity=".55" { (sector + 1) }
            }
        }
    }
}

/// `detailed` adds the zones and the type of every feature. `over` is drawn on top.
pub fn draw(map: &Map, description: &str, detailed: bool, over: Markup) -> Markup {
    let ([width, depth], letter) = (map.size, letter_size(map));
    let view = [-2.6 * letter, -1.6 * letter, width + 4.0 * letter, depth + 3.6 * letter].map(inches);
    let mut pieces = Vec::from_iter(map.pieces.iter().enumerate());
    pieces.sort_by_key(|(_, piece)| piece.look);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" class="map" viewBox=(view.map(|each| each.to_string()).join(" ")) width="900"
            role="img" aria-label=(description) font-family="system-ui, sans-serif" text-anchor="middle" fill=(INK) {
            rect x=(view[0]) y=(view[1]) width=(view[2]) height=(view[3]) fill="#fff" {}
            rect width=(width) height=(depth) fill=(GROUND) stroke=(INK) stroke-width=(inches(0.1 * letter)) {}
            @for &(number, piece) in &pieces { (draw_piece(map, number, piece)) }
            (draw_scale(map))
            g stroke=(GROUND) stroke-width=(inches(0.2 * letter)) stroke-linejoin="round" paint-order="stroke" {
                @for zone in map.zones.iter().filter(|_| detailed) { (draw_zone(map, zone)) }
                @for &(number, piece) in &pieces { (draw_label(map, number, piece, detailed)) }
            }
            (over)
        }
    }
}

/// The map on its own, as a file.
pub fn to_svg(map: &Map, title: &str) -> String {
    draw(map, title, true, html! { title { (title) } }).into_string() + "\n"
}
