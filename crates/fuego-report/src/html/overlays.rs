//! Findings drawn over the map: routes, fire, stalls, who holds the objectives, and what features are worth.

use fuego_analysis::Description;
use fuego_analysis::explain::{Track, TrackKind};
use fuego_analysis::map::Map;
use fuego_core::Side;
use maud::{Markup, html};

use crate::files::{Saved, distinct};
use crate::frames::Row;
use crate::map::{Detail, draw};
use crate::plot::COLOURS;
use crate::text;

/// A track that is rarer than this share of the commonest would only clutter the map.
const FAINTEST: f64 = 0.12;
const FAINTEST_STALL: f64 = 0.4;

/// The inches that marks are sized in, so that they look the same on any table.
fn unit(map: &Map) -> f64 {
    map.size[0].max(map.size[1]) / 36.0
}

fn sides(saved: &Saved) -> Vec<&str> {
    saved.rows("win_rates").take(2).map(|row| row.text("side")).collect()
}

/// `weight` is from 0 to 1.
fn arrow(map: &Map, &Track { ends: [[x, y], to], per_game, .. }: &Track, weight: f64) -> Markup {
    let [east, north] = [to[0] - x, to[1] - y];
    let (length, half) = (east.hypot(north), unit(map) * (0.04 + 0.3 * weight));
    let (wing, neck) = (half + 0.3 * unit(map), (length - unit(map) * (0.7 + 0.7 * weight)).max(0.0));
    html! {
        path transform=(format!("translate({x} {:.1}) rotate({:.0})", map.size[1] - y, -north.atan2(east).to_degrees()))
            d=(format!("M0 {half:.2}H{neck:.2}V{wing:.2}L{length:.2} 0L{neck:.2} -{wing:.2}V-{half:.2}H0z"))
            fill-opacity=(format!("{:.2}", 0.35 + 0.5 * weight)) { title { (format!("{per_game:.2} a game")) } }
    }
}

fn ring(map: &Map, &Track { kind, ends: [[x, y], _], per_game, .. }: &Track, weight: f64) -> Markup {
    let (y, radius) = (format!("{:.1}", map.size[1] - y), format!("{:.2}", 1.8 * unit(map) * weight.sqrt()));
    html! {
        @if kind == TrackKind::Loss {
            circle cx=(x) cy=(y) r=(radius) fill-opacity=".55" { title { (format!("{per_game:.2} lost here in a game")) } }
        } @else {
            circle cx=(x) cy=(y) r=(radius) fill="#000" fill-opacity=".12" stroke="#000" stroke-width=(format!("{:.2}", 0.16 * unit(map))) {
                title { (format!("{per_game:.2} stopped here in a game")) }
            }
        }
    }
}

/// One side's tracks of one kind. Both sides are drawn to one scale.
pub fn layer(map: &Map, tracks: &[Track], kind: TrackKind, side: Side) -> Markup {
    let tracks = tracks.iter().filter(|track| track.kind == kind);
    let most = tracks.clone().map(|track| track.per_game).fold(f64::MIN_POSITIVE, f64::max);
    let weighted = tracks.filter(|track| track.side == side).map(|track| (track, track.per_game / most));
    html! {
        g fill=(COLOURS[side as usize]) {
            @for (track, weight) in weighted.filter(|&(_, weight)| weight >= if kind == TrackKind::Stall { FAINTEST_STALL } else { FAINTEST }) {
                (if kind >= TrackKind::Stall { ring(map, track, weight) } else { arrow(map, track, weight) })
            }
        }
    }
}

pub(super) fn tracks(saved: &Saved, map: &Map) -> Markup {
    let names = sides(saved);
    let track = |row: Row| {
        Some(Track {
            kind: serde_json::from_value(row.get("kind")).ok()?,
            side: Side::BOTH[usize::from(names.get(1) == Some(&row.text("side")))],
            ends: [["x", "y"], ["to_x", "to_y"]].map(|end| end.map(|axis| row.number(axis))),
            per_game: row.number("per_game"),
        })
    };
    let tracks = Vec::from_iter(saved.rows("tracks").filter_map(track));
    if tracks.is_empty() {
        return html! {};
    }
    let pair = |caption: &str, kinds: &[TrackKind]| {
        html! {
            div.pair { @for (side, name) in Side::BOTH.into_iter().zip(&names) {
                @let over = html! { @for &kind in kinds { (layer(map, &tracks, kind, side)) } };
                figure { figcaption { (caption) (name) } (draw(map, &format!("{caption}{name}"), Detail::Terrain, over)) }
            } }
        }
    };
    html! {
        h2 #routes { "Routes, and where attacks stall" }
        p.aside {
            "A thicker arrow is a commoner move. A black ring is where movers are stopped by fire, wire or mines: add cover there to help them."
            @if map.is_bare { " Terrain that changes from game to game is not drawn." }
        }
        (pair("Moves of ", &[TrackKind::Route, TrackKind::Stall]))
        h2 #lanes { "Fire lanes" }
        p.aside { "Each arrow is direct fire that suppressed or killed. To weaken a side, put something that blocks sight across its thickest." }
        (pair("Fire of ", &[TrackKind::Fire]))
    }
}

/// A disc with a figure in it.
fn badge(map: &Map, row: Row, colour: &str, figure: &str) -> Markup {
    html! {
        g transform=(format!("translate({} {:.1}) scale({:.2})", row.number("x"), map.size[1] - row.number("y"), unit(map))) {
            title { (row.text("feature")) }
            circle r="1.25" fill=(colour) stroke="#fff" stroke-width=".12" {}
            text y=".36" font-size="1" font-weight="700" fill="#fff" { (figure) }
        }
    }
}

/// The rows come in pairs, of the first side and the second.
pub(super) fn holders(objectives: &[Row], map: &Map) -> Markup {
    let sides = distinct(objectives.iter().map(|row| row.text("side")));
    let over = html! {
        @for pair in objectives.chunks_exact(2) {
            @let side = usize::from(pair[1].number("held_at_end") > pair[0].number("held_at_end"));
            (badge(map, pair[side], COLOURS[side], &text::percent(pair[side].number("held_at_end"), 0)))
        }
    };
    html! { figure { figcaption { "Who most often holds each at the end" } (legend(&sides)) (draw(map, "Who holds the objectives", Detail::Terrain, over)) } }
}

fn legend(sides: &[&str]) -> Markup {
    html! { p.legend { @for (side, colour) in sides.iter().zip(COLOURS) { span style={ "border-color:" (colour) } { (side) } } } }
}

pub(super) fn worth_of_features(saved: &Saved, first: &Description) -> Markup {
    let rows =
        saved.rows("differences").filter(|row| row.get("feature").is_string() && row.text("players") == first.players);
    let (Some(map), Some(any), sides) = (&first.map, rows.clone().next(), sides(saved)) else { return html! {} };
    let is_second = sides.get(1) == Some(&any.text("side"));
    let over = html! {
        @for row in rows.filter(|row| row.text("side") == any.text("side")) {
            @let is_sure = row.estimate(["difference", "low", "high"]).leaves_out_zero();
            @let colour = if is_sure { COLOURS[usize::from((row.number("difference") > 0.0) != is_second)] } else { "#999" };
            (badge(map, row, colour, &format!("{:.0}", 100.0 * row.number("difference").abs())))
        }
    };
    html! {
        h2 #terrain { "What each feature is worth" }
        p.aside { "The figure is in points of score, and its colour is that of the side it helps. Grey is too close to say." }
        (legend(&sides))
        div.pair { figure { (draw(map, "The worth of each feature", Detail::Terrain, over)) } div {} }
    }
}
