//! Reads the lines of a force list into a tree. Indentation nests, and so does a colon.

use indexmap::IndexMap;

use super::entry::{Entry, Tags, split_outside_brackets};
use super::{Line, pattern};
use crate::Problem;
use crate::document::MAX_NESTING;
use crate::problem::Origin;

/// A formation's contents, or those of the whole list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub items: Vec<Item>,
    /// From lines such as `Morale: Regular`.
    pub defaults: Tags,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub entry: Entry,
    pub line: Line,
    pub inside: Outline,
    /// The default lines of its own list, where two lists are joined.
    pub defaults: Tags,
}

impl Outline {
    /// A library force with a side's own list added. That takes the library's morale, command and
    /// allegiance unless it has lines of its own for them, but not its traits.
    pub fn with(self, own: Self) -> Self {
        let defaults = Tags { traits: Vec::new(), ..self.defaults.clone() };
        let apart =
            |list: Self| list.items.into_iter().map(move |item| Item { defaults: list.defaults.clone(), ..item });
        Self { items: apart(self).chain(apart(own)).collect(), defaults }
    }

    /// The same list, with the default lines of another wherever it has none of its own.
    pub fn under(self, other: &Self) -> Self {
        Self { defaults: self.defaults.over(&Tags { state: None, ..other.defaults.clone() }), ..self }
    }

    /// The formation that is this many levels down the end of the list.
    fn open(&mut self, depth: usize) -> &mut Self {
        (0..depth).fold(self, |outline, _| &mut outline.items.last_mut().expect("each open level has an item").inside)
    }
}

fn fill_in_vars(text: &str, vars: &IndexMap<String, toml::Value>, line: &Line) -> Result<String, Problem> {
    let mut filled = text.to_owned();
    for name in pattern!(r"\{([^{}]*)\}").captures_iter(text) {
        let unknown = || line.problem(format!("`[vars]` has no `{}`", &name[1])).suggest(&name[1], vars.keys());
        let value = vars.get(name[1].trim()).ok_or_else(unknown)?;
        filled = filled.replace(&name[0], &value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    Ok(filled)
}

pub(crate) fn read(
    text: &str,
    origin: &Origin,
    vars: &IndexMap<String, toml::Value>,
    warnings: &mut Vec<Problem>,
) -> Result<Outline, Problem> {
    let mut list = Outline::default();
    // The indentation of each item that later lines could still go under.
    let mut open: Vec<usize> = Vec::new();
    for (index, raw) in text.lines().enumerate().filter(|(_, raw)| !raw.trim().is_empty()) {
        let line = Line { origin: origin.line_of_string(index), number: index + 1 };
        let indent: usize = raw.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let filled = fill_in_vars(raw, vars, &line)?.replace('×', " x ");
        let bare = filled.trim_start_matches(|c: char| c.is_whitespace() || "•◦▪▫‣·●○■□*".contains(c));
        let text = deunicode::deunicode(bare);
        // A dash before a digit is a bullet too, unless it came from a negative variable.
        if raw.trim_start().starts_with('{') && text.starts_with('-') {
            return Err(line.problem("a count cannot be negative"));
        }
        let text = text.trim_start_matches(['-', ' ']).trim_end_matches(['.', ' ']);
        open.retain(|&above| above < indent);
        if open.len() >= MAX_NESTING {
            return Err(line.problem(format!("this is over the limit of {MAX_NESTING} levels of nesting")));
        }
        let outline = list.open(open.len());
        if !outline.defaults.read_default_line(text, &line)? {
            let items = read_items(text, &line, 0, warnings)?;
            open.extend((!items.is_empty()).then_some(indent));
            outline.items.extend(items);
        }
    }
    Ok(list)
}

/// Reads `a, b`, or `formation: a, b`.
fn read_items(text: &str, line: &Line, depth: usize, warnings: &mut Vec<Problem>) -> Result<Vec<Item>, Problem> {
    let (head, children) = match split_outside_brackets(text, &[":"], line)?.first() {
        Some(head) if head.len() < text.len() => (*head, Some(&text[head.len() + 1..])),
        _ => (text, None),
    };
    let mut items = Vec::new();
    for part in split_outside_brackets(head, &[",", ";"], line)?.into_iter().filter(|part| !part.trim().is_empty()) {
        let entry = Entry::read(part, line, warnings)?;
        items.push(Item { entry, line: line.clone(), inside: Outline::default(), defaults: Tags::default() });
    }
    if let Some(children) = children {
        let (Some(formation), true) = (items.last_mut(), depth < MAX_NESTING) else {
            return Err(line.problem("a colon comes once, after the name of a formation"));
        };
        let children = pattern!(r"(?i)^\s*each(\s+(with|of))?\s").replace(children, "");
        formation.inside.items = read_items(&children, line, depth + 1, warnings)?;
    }
    Ok(items)
}
