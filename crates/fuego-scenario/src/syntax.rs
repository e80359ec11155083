//! Parses TOML, and names the usual causes of a syntax error.

use toml::Spanned;
use toml::de::DeTable;

use crate::source::{Origin, Source};
use crate::{Problem, Problems, pattern};

pub(crate) const MAX_NESTING: usize = 16;

pub(crate) fn too_deep() -> String {
    format!("this is over the limit of {MAX_NESTING} levels of nesting")
}

pub(crate) const USE_A_POINT: &str = "a decimal comma is not read; write a point, as in 12.5";

fn explain(origin: &Origin, message: &str) -> Problem {
    let (_, line) = origin.line();
    let outside_text = pattern!(r#""[^"“”]*"|'[^'‘’]*'|#.*"#).replace_all(line, "\"\"");
    let (cause, fix) = if message.contains("recurs") {
        return origin.problem(too_deep());
    } else if outside_text.contains(['“', '”', '„', '‘', '’', '«', '»', '″']) {
        ("this line has typographic quotes", "use straight ones, as in \"text\"; a word processor curls them")
    } else if pattern!(r"=\s*[+-]?[0-9]+,[0-9]").is_match(&outside_text) {
        ("this line has a comma in a number", USE_A_POINT)
    } else if outside_text.contains(|each: char| !each.is_ascii() && !each.is_alphanumeric()) {
        (
            "this line has a non-breaking space, a long dash or a like character",
            "type the line again, in plain characters",
        )
    } else if pattern!(r"(?i)=\s*(true|false)\b").is_match(&outside_text) && message.contains("boolean") {
        ("`true` and `false` are written in lower case", "use no capitals, and no quotes")
    } else if pattern!(r"^[^=]*[^\x00-\x7f]").is_match(&outside_text) {
        ("a key with an accent needs quotes", "write it as in [side.\"legión\"]")
    } else {
        return origin.problem(message.trim());
    };
    origin.problem(cause).help(fix)
}

pub(crate) fn parse(source: &Source) -> Result<Spanned<DeTable<'_>>, Problem> {
    let (table, mut errors) = DeTable::parse_recoverable(source.text());
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    Problems::gather(|problems| {
        let mut last_line = 0;
        for error in errors.iter().take(1000) {
            let origin = source.at(error.span().unwrap_or(0..0));
            // After a lost quote, the lines of a force list would each be an error.
            let (number, line) = origin.line();
            if last_line == 0 || number > last_line && (line.contains('=') || line.trim_start().starts_with('[')) {
                problems.add(explain(&origin, error.message()));
                last_line = number;
            }
        }
        Some(table)
    })
}
