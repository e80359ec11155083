//! The frame of the replay viewer. Its scripts tell the game and draw it.

use fuego_analysis::replay::SampleGame;
use maud::{Markup, PreEscaped, html};

use super::page;
use crate::map::{Detail, draw};
use crate::plot::COLOURS;

/// The modules that tell a game and draw it, which the workbench uses too.
pub const VIEWER: [(&str, &str); 3] = [
    ("scenes.js", include_str!("viewer/scenes.js")),
    ("board.js", include_str!("viewer/board.js")),
    ("telling.js", include_str!("viewer/telling.js")),
];

/// A report is one file, so its modules are joined, and have nothing left to import.
fn in_one_module() -> String {
    let modules = VIEWER.iter().map(|&(_, text)| text).chain([include_str!("viewer/controls.js")]);
    modules.flat_map(|text| text.split_inclusive('\n')).filter(|line| !line.starts_with("import ")).collect()
}

fn player(sample: &SampleGame, is_shown: bool) -> Markup {
    // With no `<` in it, no name can end the element or open a comment.
    let script = sample.script.get().replace('<', "\\u003c");
    let parsed: serde_json::Value = script.parse().unwrap_or_default();
    let sides = parsed["sides"].as_array().into_iter().flatten().filter_map(|side| side.as_str());
    let sides = Vec::from_iter(sides.enumerate());
    html! {
        section.viewer hidden[!is_shown] tabindex="0" aria-label=(sample.heading) {
            p.aside { "Game " (sample.game) ". " (sample.caption) }
            p.legend { @for (number, side) in &sides { span style={ "border-color:" (COLOURS[number % 2]) } { (side) } } }
            div.stage {
                div.board {
                    p.status {}
                    @if let Some(map) = &sample.map { (draw(map, "The table", Detail::Terrain, html! {})) }
                    div.controls {
                        button data-go="back" aria-label="Step back" { "Back" }
                        button data-go="play" { "Play" }
                        button data-go="on" aria-label="Step on" { "Step" }
                        input type="range" min="0" value="0" aria-label="Place in the game";
                    }
                    div.controls {
                        label { "Seen by " select {
                            option value="" { "the umpire" }
                            @for (number, side) in &sides { option value=(number) { (side) } }
                        } }
                        @if sample.map.is_some() { label { input type="checkbox"; " Follow the action" } }
                    }
                }
                div.side { div.dice {} ol.commentary {} }
            }
            p.aside.key {
                "Squares are squads and weapons, circles commanders and observers; the second side's have a white rim. "
                "A faint stand is hidden. P is pinned, S suppressed, N no fire, a number counts passengers, and a bar under a stand hugs the ground. "
                "A solid arrow is a move, a dashed line a shot, and a cross a loss. The arrow keys step."
            }
            script type="application/json" { (PreEscaped(script)) }
        }
    }
}

pub(super) fn players(samples: &[SampleGame]) -> Markup {
    html! {
        @if samples.len() > 1 {
            div.tabs { @for (number, sample) in samples.iter().enumerate() { button aria-pressed=(number == 0) { (sample.heading) } } }
        }
        @for (number, sample) in samples.iter().enumerate() { (player(sample, number == 0)) }
        @if !samples.is_empty() {
            noscript { p.warning { "Watching a game needs JavaScript." } }
            script type="module" { (PreEscaped(in_one_module())) }
        }
    }
}

/// A page with one game.
pub fn viewer(sample: &SampleGame) -> String {
    page(
        &sample.heading,
        html! { header { p.kicker { "Fuego replay" } h1 { (sample.heading) } } (players(std::slice::from_ref(sample))) },
    )
}
