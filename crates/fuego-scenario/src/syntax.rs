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
    } else if line.trim_start().starts_with("```") {
        ("this line is a web page's mark for a block of code", "delete it, and the one that ends the block")
    } else if pattern!(r"^[^=]*[^\x00-\x7f]").is_match(&outside_text) {
        ("a key with an accent needs quotes", "write it as in [side.\"legión\"]")
    } else {
        return origin.problem(message.trim());
    };
    origin.problem(cause).help(fix)
}

/// Spreadsheets and phones give `TRUE` and `False`, which TOML refuses. Everything keeps its place.
pub(crate) fn lower_booleans(text: &str) -> String {
    let mut lowered = text.to_owned();
    for span in DeTable::parse_recoverable(text).1.iter().filter_map(toml::de::Error::span) {
        let is_boolean = |word: &&mut str| ["true", "false"].iter().any(|each| word.eq_ignore_ascii_case(each));
        if let Some(word) = lowered.get_mut(span).filter(is_boolean) {
            word.make_ascii_lowercase();
        }
    }
    lowered
}

/// Parses `text`, which is that of `source` but for letter case.
pub(crate) fn parse<'a>(source: &Source, text: &'a str) -> Result<Spanned<DeTable<'a>>, Problem> {
    let (table, mut errors) = DeTable::parse_recoverable(text);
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
