//! What goes round a map: rulers, a grid, the compass and the key to its terrain.

use fuego_analysis::map::{Look, Map, Piece};
use maud::{Markup, html};

use super::terrain::draw_terrain;
use super::{GROUND, INK, inches, letter_size};

/// The width and the height of one entry of the key, in letters.
const ENTRY: [f64; 2] = [11.0, 2.3];

/// Rulers in inches along the south and west edges, and a grid of feet or of sectors.
pub(super) fn draw_scale(map: &Map) -> Markup {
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
            @for sector in (0..16u8).filter(|_| map.has_sectors) {
                text x=(inches(f64::from(sector % 4) * grid[0] + 0.3 * letter)) y=(inches(f64::from(sector / 4) * grid[1] + letter))
                    text-anchor="start" opacity=".55" { (sector + 1) }
            }
        }
    }
}

/// It stands off the north-east corner of the table.
pub(super) fn draw_compass(map: &Map) -> Markup {
    let letter = letter_size(map);
    html! {
        g.compass transform={ "translate(" (inches(map.size[0] + 1.7 * letter)) " " (inches(2.4 * letter)) ") scale(" (letter) ")" }
            stroke=(INK) stroke-width=".06" stroke-linejoin="round" {
            title { "North is at the top" }
            circle r=".8" fill="none" {}
            path d="M-1.1 0L0 .2L1.1 0L0 -.2zM0 1.3L-.3 0H.3z" fill="#fff" {}
            path d="M0 -1.3L-.3 0H.3z" {}
            text y="-1.5" font-size="1" font-weight="700" stroke="none" { "N" }
        }
    }
}

/// One piece of each type of terrain on the map.
fn samples(map: &Map) -> Vec<&Piece> {
    let mut samples = Vec::from_iter(map.drawn().map(|(_, piece)| piece));
    samples.sort_by_key(|piece| (piece.look, &piece.terrain, piece.level));
    samples.dedup_by_key(|piece| (&piece.terrain, piece.level));
    samples
}

fn key_columns(map: &Map) -> usize {
    ((map.size[0] / letter_size(map) / ENTRY[0] + 0.1) as usize).max(1)
}

/// In inches.
pub(super) fn key_height(map: &Map) -> f64 {
    samples(map).len().div_ceil(key_columns(map)) as f64 * ENTRY[1] * letter_size(map)
}

pub(super) fn draw_key(map: &Map) -> Markup {
    let (letter, columns) = (letter_size(map), key_columns(map));
    let swatch = |piece: &Piece| {
        let points = match piece.width {
            Some(_) => vec![[0.0, 1.3], [4.4, 1.3]],
            None => vec![[0.0, 0.0], [4.4, 0.0], [4.4, 2.6], [0.0, 2.6]],
        };
        let width = piece.width.map(|width| width.min(2.0));
        draw_terrain(&Piece { points, width, centre: None, walls: Vec::new(), ..piece.clone() }, 2.6)
    };
    html! {
        @for (number, piece) in samples(map).into_iter().enumerate() {
            @let x = (number % columns) as f64 * ENTRY[0] * letter;
            @let y = map.size[1] + (2.3 + (number / columns) as f64 * ENTRY[1]) * letter;
            g transform={ "translate(" (inches(x)) " " (inches(y)) ") scale(" (inches(0.7 * letter)) ")" } {
                rect width="4.4" height="2.6" fill=(GROUND) {}
                (swatch(piece))
                text x="5" y="1.75" font-size="1.3" text-anchor="start" {
                    (piece.terrain.chars().take(14).collect::<String>())
                    @if piece.look == Look::Contour { ", level " (piece.level) }
                }
            }
        }
    }
}
