//! One line of a force list.

use crate::Problem;
use crate::source::Origin;

/// A line of a force list, to point at.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// That of the whole list.
    pub origin: Origin,
    /// From 1, within the list.
    pub number: usize,
}

impl Line {
    pub fn problem(&self, message: impl std::fmt::Display) -> Problem {
        self.origin
            .line_of_string(self.number - 1)
            .problem(format!("line {} of the force list: {message}", self.number))
    }
}

/// Splits a text at each separator that is not inside brackets.
pub(super) fn split_outside_brackets<'a>(
    text: &'a str,
    separators: &[&str],
    line: &Line,
) -> Result<Vec<&'a str>, Problem> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, character) in text.char_indices() {
        depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
        let here = |separator: &&&str| {
            text[index..].get(..separator.len()).is_some_and(|found| found.eq_ignore_ascii_case(separator))
        };
        if let Some(separator) = separators.iter().find(here).filter(|_| depth == 0 && index >= start) {
            parts.push(&text[start..index]);
            start = index + separator.len();
        }
        if depth < 0 {
            break;
        }
    }
    if depth != 0 {
        return Err(line.problem("its brackets do not match"));
    }
    parts.push(&text[start..]);
    Ok(parts)
}
