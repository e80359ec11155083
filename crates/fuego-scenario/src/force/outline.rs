//! Reads the lines of a force list into a tree. Indentation nests, and so does a colon.

use indexmap::IndexMap;

use super::entry::Entry;
use super::line::{Line, split_outside_brackets};
use super::names::is_formation;
use super::tags::Tags;
use crate::source::Origin;
use crate::spelling::Vocabulary;
use crate::syntax::{MAX_NESTING, too_deep};
use crate::{MOST_PROBLEMS, Problem, Problems, pattern};

/// The most bytes in a list, with its variables filled in: as many as in a file.
const LONGEST: usize = 1 << 20;

/// A formation's contents, or those of the whole list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub items: Vec<Item>,
    /// From lines such as `Morale: Regular`.
    pub defaults: Tags,
    pub has_bad_line: bool,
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
        Self { items: apart(self).chain(apart(own)).collect(), defaults, has_bad_line: false }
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

struct Reader<'a> {
    vars: &'a IndexMap<String, toml::Value>,
    names: Vocabulary<'a>,
    list: Outline,
    /// The indentation of each item that later lines could still go under.
    open: Vec<usize>,
    length: usize,
}

/// A line in ASCII, without its bullet or number, and without marks of emphasis.
fn bare(text: &str) -> String {
    let text = text.replace('×', " x ").replace("**", "");
    let text = text.trim_start_matches(|first: char| !first.is_alphanumeric() && !"_([".contains(first));
    let text = deunicode::deunicode(text).replace('\t', " ");
    let text = pattern!(r"^(?:o|[0-9]{1,2}[.)]|[a-zA-Z]\)|[a-z]\.)\s+").replace(&text, "");
    // The comma of 8,1 cm parts nothing.
    let text = pattern!(r#"(?i)\b([0-9]+),([0-9]\s*(?:cm|mm|"))"#).replace_all(&text, "$1.$2");
    let text = pattern!(r"(?i),?\s(?:and|plus|&|\+)\s+([0-9]+(?:\s*x|\s+[a-z]{3}))").replace_all(&text, ", $1");
    text.trim_start_matches(['-', ' ']).trim_end_matches(['.', ',', ';', ' ']).to_owned()
}

impl Reader<'_> {
    fn fill_in_vars(&mut self, text: &str, line: &Line) -> Result<String, Problem> {
        let (mut filled, mut done) = (String::new(), 0);
        for found in pattern!(r"\{[^{}]*\}").find_iter(text) {
            let name = text[found.start() + 1..found.end() - 1].trim();
            let unknown = || line.problem(format!("`[vars]` has no `{name}`")).suggest(name, self.vars.keys());
            let value = &self.vars[self.names.find(name).ok_or_else(unknown)?];
            // A dash before a digit would be taken for a bullet.
            if value.as_integer().is_some_and(i64::is_negative) && bare(&text[..found.start()]).is_empty() {
                return Err(line.problem("a count cannot be negative"));
            }
            filled += &text[done..found.start()];
            filled += &value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            done = found.end();
            if filled.len() > LONGEST {
                break;
            }
        }
        self.length += filled.len() + text.len() - done;
        match self.length > LONGEST {
            true => Err(line.problem("with its variables filled in, the list is over the limit of 1 MiB")),
            false => Ok(filled + &text[done..]),
        }
    }

    fn line(&mut self, raw: &str, line: &Line, warnings: &mut Vec<Problem>) -> Result<(), Problem> {
        let raw = raw.replace(['\u{200b}', '\u{feff}'], "");
        let indent: usize = raw.chars().take_while(|c| c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let text = bare(&self.fill_in_vars(&raw, line)?);
        if text.is_empty() {
            return Ok(());
        }
        self.open.retain(|&above| above < indent);
        if self.open.len() >= MAX_NESTING {
            return Err(line.problem(too_deep()));
        }
        let outline = self.list.open(self.open.len());
        let earlier = outline.defaults.clone();
        let items = match outline.defaults.read_default_line(&text, line) {
            Ok(true) => {
                if let Some(what) = earlier.clash(&outline.defaults).filter(|_| warnings.len() < MOST_PROBLEMS) {
                    let doubt = line.problem(format!("this replaces an earlier {what}, for the lines above it too"));
                    warnings.push(doubt.help("indent each such line under its own formation"));
                }
                return Ok(());
            }
            Ok(false) => read_items(&text, line, 0, warnings),
            Err(problem) => Err(problem),
        };
        outline.has_bad_line |= items.is_err();
        let items = items?;
        self.open.extend((!items.is_empty()).then_some(indent));
        outline.items.extend(items);
        Ok(())
    }
}

/// A line that cannot be read is left out, and added to `problems`.
pub(crate) fn read(
    text: &str,
    origin: &Origin,
    vars: &IndexMap<String, toml::Value>,
    warnings: &mut Vec<Problem>,
    problems: &Problems,
) -> Outline {
    let names = Vocabulary::new(vars.keys().map(String::as_str));
    let mut reader = Reader { vars, names, list: Outline::default(), open: Vec::new(), length: 0 };
    for (raw, number) in text.lines().zip(1..).filter(|(raw, _)| !raw.trim().is_empty()) {
        problems.note(reader.line(raw, &Line { origin: origin.clone(), number }, warnings));
        if problems.is_full() || reader.length > LONGEST {
            break;
        }
    }
    reader.list
}

/// Reads `a, b`, or `formation: a, b`.
fn read_items(text: &str, line: &Line, depth: usize, warnings: &mut Vec<Problem>) -> Result<Vec<Item>, Problem> {
    let text = &*pattern!(r"(?i)^([^:(\[]*?)[,\s-]+each(?:\s+(?:with|of|has)\b:?|\s*:|$)").replace(text, "$1:");
    let (head, children) = match split_outside_brackets(text, &[":"], line)?.first() {
        Some(head) if head.len() < text.len() => (*head, Some(&text[head.len() + 1..])),
        _ => (text, None),
    };
    let mut items: Vec<Item> = Vec::new();
    for part in split_outside_brackets(head, &[",", ";"], line)?.into_iter().filter(|part| !part.trim().is_empty()) {
        // As in `Rifle Platoon, veteran`.
        let before = items.last_mut().and_then(|item| item.entry.alternatives.last_mut());
        if before.is_some_and(|named| is_formation(&named.name) && named.tags.take(part)) {
            continue;
        }
        let entry = Entry::read(part, line, warnings)?;
        items.push(Item { entry, line: line.clone(), inside: Outline::default(), defaults: Tags::default() });
    }
    if let Some(children) = children {
        let (Some(formation), true) = (items.last_mut(), depth < MAX_NESTING) else {
            return Err(line.problem("a colon comes once, after the name of a formation"));
        };
        let children = pattern!(r"(?i)^\s*each(\s+(with|of|has))?[\s:]").replace(children, "");
        formation.inside.items = read_items(&children, line, depth + 1, warnings)?;
    }
    Ok(items)
}
