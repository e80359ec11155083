//! Pages that are one file each and need no network. All text is escaped as it goes in.

mod audit;
mod differences;
mod explain;
mod overlays;
mod report;
mod scores;
mod sheet;
mod story;
mod sweeps;
mod viewer;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub use overlays::layer;
pub use report::report;
pub use sheet::{briefing, force, sheet};
pub use viewer::{VIEWER, viewer};

/// The most figures in one plot.
const MOST_ROWS: usize = 60;

/// What a page may load and run.
pub const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { main { (body) } }
        }
    };
    crate::text::printable(&page.into_string()) + "\n"
}

/// A heading that starts with `>` is of a column set to the right.
fn table<R: IntoIterator<Item = String>>(headings: &[&str], rows: impl IntoIterator<Item = R>) -> Markup {
    let class = |heading: &str| heading.starts_with('>').then_some("number");
    html! {
        div.scrolls { table {
            thead { tr { @for heading in headings { th class=[class(heading)] { (heading.strip_prefix('>').unwrap_or(heading)) } } } }
            tbody { @for row in rows { tr { @for (cell, heading) in row.into_iter().zip(headings) { td class=[class(heading)] { (cell) } } } } }
        } }
    }
}

fn left_out(rows: usize, file: &str) -> Markup {
    html! { @if rows > MOST_ROWS { p.aside { "The other " (rows - MOST_ROWS) " are in " (file) ".parquet." } } }
}

/// A Markdown document as a page, with the pictures that it names put in. Any HTML in it stays text.
pub fn from_markdown(title: &str, markdown: &str, pictures: &[(String, String)]) -> String {
    let mut is_in_picture = false;
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => {
            is_in_picture = true;
            pictures.iter().find(|(name, _)| **name == *dest_url).map(|(_, svg)| Event::InlineHtml(svg.as_str().into()))
        }
        Event::End(TagEnd::Image) => {
            is_in_picture = false;
            None
        }
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        _ => Some(event).filter(|_| !is_in_picture),
    });
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events);
    page(title, html! { article { (PreEscaped(body)) } })
}
