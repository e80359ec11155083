//! The frame of the replay viewer. Its scripts tell the game and draw it.

use maud::{Markup, PreEscaped, html};

use super::page;
use crate::plot::COLOURS;
use crate::replay::Film;

fn player(film: &Film, is_shown: bool) -> Markup {
    // With no `<` in it, no name can end the element or open a comment.
    let script = film.script.to_string().replace('<', "\\u003c");
    let sides = film.script["sides"].as_array().into_iter().flatten().filter_map(|side| side.as_str());
    let sides = Vec::from_iter(sides.enumerate());
    html! {
        section.viewer hidden[!is_shown] tabindex="0" aria-label=(film.heading) {
            p.aside { "Game " (film.game) ". " (film.caption) }
            p.legend { @for (number, side) in &sides { span style={ "border-color:" (COLOURS[number % 2]) } { (side) } } }
            div.stage {
                div.board {
                    p.status {}
                    @if let Some(map) = &film.map { (map.draw("The table", false, html! {})) }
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
                        @if film.map.is_some() { label { input type="checkbox"; " Follow the action" } }
                    }
                }
                div.side { div.dice {} ol.commentary {} }
            }
            p.aside.key {
                "Squares are squads and weapons, circles commanders and observers; the second side's have a white rim. "
                "A faint stand is hidden. P is pinned, S suppressed, N no fire, and a bar under a stand hugs the ground. "
                "A solid arrow is a move, a dashed line a shot, and a cross a loss. The arrow keys step."
            }
            script type="application/json" { (PreEscaped(script)) }
        }
    }
}

pub(super) fn players(films: &[Film]) -> Markup {
    html! {
        @if films.len() > 1 {
            div.tabs { @for (number, film) in films.iter().enumerate() { button aria-pressed=(number == 0) { (film.heading) } } }
        }
        @for (number, film) in films.iter().enumerate() { (player(film, number == 0)) }
        @if !films.is_empty() {
            noscript { p.warning { "Watching a game needs JavaScript." } }
            script { (PreEscaped(concat!(include_str!("scenes.js"), include_str!("board.js"), include_str!("controls.js")))) }
        }
    }
}

/// A page with one game.
pub fn viewer(film: &Film) -> String {
    page(
        &film.heading,
        html! { header { p.kicker { "Fuego replay" } h1 { (film.heading) } } (players(std::slice::from_ref(film))) },
    )
}
