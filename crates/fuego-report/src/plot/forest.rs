//! Figures one above another, each with its interval.

use fuego_batch::stats::Estimate;
use maud::{Markup, html};

use super::{Axis, BAND, COLOURS, FAINT, INK, LINE, Scale, WIDTH, frame, px, wrap};

pub struct Tree {
    pub label: String,
    pub estimate: Estimate,
    /// The figure in words.
    pub note: String,
    pub colour: usize,
}

pub fn forest(trees: &[Tree], axis: &Axis) -> Markup {
    let scale =
        Scale::along(axis, trees.iter().flat_map(|tree| [tree.estimate.low, tree.estimate.high]), [16.0, WIDTH - 16.0]);
    let mut foot = 6.0;
    let rows = Vec::from_iter(trees.iter().map(|tree| {
        let lines = wrap(&tree.label, LINE.saturating_sub(tree.note.len() + 4).max(20));
        let top = foot + 14.0;
        foot += 14.0 * lines.len() as f64 + 22.0;
        (tree, lines, top, foot - 10.0)
    }));
    let body = html! {
        @if let Some([low, high]) = axis.band {
            rect x=(scale.at(low)) y="4" width=(px(scale.at(high) - scale.at(low))) height=(foot - 2.0) fill=(BAND) {}
        }
        @for (x, label) in scale.ticks() {
            line x1=(x) x2=(x) y1=(foot + 2.0) y2=(foot + 6.0) stroke=(INK) {}
            text x=(x) y=(foot + 18.0) text-anchor="middle" { (label) }
        }
        line x1="16" x2=(WIDTH - 16.0) y1=(foot + 2.0) y2=(foot + 2.0) stroke=(INK) {}
        text x=(WIDTH / 2.0) y=(foot + 36.0) text-anchor="middle" { (axis.title) }
        @for (Tree { estimate, note, colour, .. }, lines, top, y) in &rows {
            @let colour = COLOURS[colour % COLOURS.len()];
            @for (number, line) in lines.iter().enumerate() {
                text x="6" y=(top + 14.0 * number as f64) { (line) }
            }
            text x=(WIDTH - 6.0) y=(top) text-anchor="end" font-weight="600" { (note) }
            line x1="16" x2=(WIDTH - 16.0) y1=(y) y2=(y) stroke=(FAINT) {}
            @if let Some(mark) = axis.mark {
                line x1=(scale.at(mark)) x2=(scale.at(mark)) y1=(y - 8.0) y2=(y + 8.0) stroke=(INK) {}
            }
            line x1=(scale.at(estimate.low)) x2=(scale.at(estimate.high)) y1=(y) y2=(y) stroke=(colour) stroke-width="3" {}
            circle cx=(scale.at(estimate.value)) cy=(y) r="4" fill=(colour) {}
        }
    };
    frame(foot + 44.0, &axis.title, body)
}
