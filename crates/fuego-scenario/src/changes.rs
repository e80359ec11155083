//! Changes to a scenario, as they are typed: `--rules`, `--set`, `--with` and `--vary`.

use std::path::{Path, PathBuf};

use crate::document::{Assignment, Document};
use crate::source::Source;
use crate::{Files, Problem, library};

/// The most cells in a grid of `--vary`.
pub const MOST_CELLS: usize = 10_000;

#[derive(Clone, Debug)]
pub enum Change {
    /// A rule file, or a house rule of the library.
    Rules(PathBuf),
    /// `KEY=VALUE`, with the option that it was given to.
    Set(&'static str, String),
}

/// Each is layered over those before it.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub Vec<Change>);

impl Changes {
    pub fn set<S: ToString>(settings: impl IntoIterator<Item = S>) -> Self {
        Self(settings.into_iter().map(|setting| Change::Set("--set", setting.to_string())).collect())
    }

    /// Each change as it was typed, with all the others.
    pub(crate) fn each_left_out(&self) -> impl Iterator<Item = (String, Self)> {
        self.0.iter().enumerate().map(|(index, change)| {
            let typed = match change {
                Change::Rules(file) => format!("--rules {}", file.display()),
                Change::Set(option, text) => format!("{option} {text}"),
            };
            (typed, Self([&self.0[..index], &self.0[index + 1..]].concat()))
        })
    }

    pub fn then(&self, later: &Self) -> Self {
        Self([&self.0[..], &later.0[..]].concat())
    }

    pub(crate) fn assignments(&self) -> impl Iterator<Item = Result<Assignment, Problem>> {
        self.0.iter().filter_map(|change| match change {
            Change::Rules(_) => None,
            Change::Set(option, text) => Some(Assignment::parse(option, text)),
        })
    }
}

pub(crate) fn rule_source(files: &Files, file: &Path) -> Result<Source, Problem> {
    let name = file.to_string_lossy();
    match library::meant(files, library::HOUSE_RULES, &name, Path::new("")) {
        Some((name, text)) => Ok(files.built_in("house rule", name, text)),
        None if files.exists(file) => files.read(file),
        None => {
            let problem = Problem::new(format!("`{name}` is neither a file nor a built-in house rule"));
            Err(files.suggest(problem.suggest(&name, library::names(library::HOUSE_RULES)), &name))
        }
    }
}

/// One `--with`.
#[derive(Clone, Debug)]
pub struct Tweak {
    /// Another scenario altogether.
    pub scenario: Option<String>,
    pub changes: Changes,
}

fn is_scenario(files: &Files, text: &str) -> Result<bool, Problem> {
    let path = Path::new(text);
    let has_kind = |file: Document| file.table.keys().any(|key| key.eq_ignore_ascii_case("kind"));
    Ok(library::meant(files, library::SCENARIOS, text, Path::new("")).is_some()
        || files.is_file(path) && (text.ends_with(".json") || has_kind(Document::parse(&files.read(path)?)?)))
}

fn is_rule_file(files: &Files, text: &str) -> bool {
    library::meant(files, library::HOUSE_RULES, text, Path::new("")).is_some() || files.is_file(Path::new(text))
}

impl Tweak {
    pub fn parse(files: &Files, text: &str) -> Result<Self, Problem> {
        let mut parts = if files.is_file(Path::new(text)) { vec![text] } else { split_outside_values(text, ';') };
        parts.retain(|part| !part.is_empty());
        let first = *parts.first().ok_or_else(|| Problem::new("`--with` names no change"))?;
        let (scenario, mut changes) = (is_scenario(files, first)?.then(|| first.to_owned()), Vec::new());
        for &part in &parts[usize::from(scenario.is_some())..] {
            changes.push(match part {
                _ if is_scenario(files, part)? => {
                    return Err(Problem::new(format!("in `--with {text}`, the scenario {part} must come first")));
                }
                _ if is_rule_file(files, part) => Change::Rules(part.into()),
                _ if part.contains('=') => Change::Set("--with", part.to_owned()),
                _ => {
                    let known = library::names(library::HOUSE_RULES).chain(library::names(library::SCENARIOS));
                    let problem = Problem::new(format!(
                        "`--with {part}` is not KEY=VALUE, a file, a built-in house rule or a built-in scenario"
                    ));
                    return Err(files.suggest(problem.suggest(part, known), part));
                }
            });
        }
        Ok(Self { scenario, changes: Changes(changes) })
    }
}

/// Splits a text at each separator that is outside brackets, and outside a value in quotes.
fn split_outside_values(text: &str, separator: char) -> Vec<&str> {
    let (mut parts, mut start, mut depth, mut quote, mut last) = (Vec::new(), 0, 0, None, separator);
    for (index, character) in text.char_indices() {
        match character {
            _ if quote.is_some() => quote = quote.filter(|&opening| opening != character),
            // An apostrophe or an inch mark within a word opens nothing.
            '"' | '\'' if "=,;[{".contains(last) => quote = Some(character),
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth -= 1,
            _ if character == separator && depth <= 0 => {
                parts.push(text[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
        last = if character == ' ' { last } else { character };
    }
    parts.push(text[start..].trim());
    parts
}

/// One `--vary`.
#[derive(Clone, Debug)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

fn too_many_cells() -> Problem {
    Problem::new(format!("`--vary` is over the limit of {MOST_CELLS} cells"))
}

impl Axis {
    /// Reads `KEY=1..4`, `KEY=60..240:30` or `KEY=a,b,c`.
    fn parse(text: &str) -> Result<Self, Problem> {
        let wrong = |cause: &str| {
            Source::argument(&format!("--vary {text}"))
                .whole()
                .problem(cause)
                .help("write KEY=1..4, KEY=60..240:30 for steps of 30, or KEY=a,b,c")
        };
        let (key, list) = text.split_once('=').ok_or_else(|| wrong("expected KEY=VALUES"))?;
        let mut values: Vec<String> = Vec::new();
        for item in split_outside_values(list, ',') {
            let is_range = item.starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first));
            let Some((first, rest)) = item.split_once("..").filter(|_| is_range) else {
                values.push(
                    Some(item).filter(|item| !item.is_empty()).ok_or_else(|| wrong("a value is missing"))?.to_owned(),
                );
                continue;
            };
            let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
            let [Ok(first), Ok(last), Ok(step @ 1..)] = [first, last, step].map(|number| number.trim().parse::<i32>())
            else {
                return Err(wrong("a range is of whole numbers of up to nine digits, with a step of 1 or more"));
            };
            if first > last {
                return Err(wrong("in a range the smaller number comes first"));
            }
            values.extend((first..=last).step_by(step as usize).take(MOST_CELLS + 1).map(|number| number.to_string()));
            if values.len() > MOST_CELLS {
                return Err(too_many_cells());
            }
        }
        match values.iter().enumerate().find(|(index, value)| values[..*index].contains(value)) {
            Some((_, value)) => Err(wrong(&format!("`{value}` is listed twice"))),
            None => Ok(Self { key: key.trim().to_owned(), values }),
        }
    }
}

/// Every combination of the values of some keys.
pub struct Grid(pub Vec<Axis>);

impl Grid {
    pub fn parse(texts: &[String]) -> Result<Self, Problem> {
        let axes = texts.iter().map(|text| Axis::parse(text)).collect::<Result<Vec<_>, _>>()?;
        if let Some((_, axis)) =
            axes.iter().enumerate().find(|(index, axis)| axes[..*index].iter().any(|other| other.key == axis.key))
        {
            return Err(Problem::new(format!("`--vary {}` is given twice", axis.key)));
        }
        let cells = axes.iter().fold(1usize, |cells, axis| cells.saturating_mul(axis.values.len()));
        if cells > MOST_CELLS { Err(too_many_cells()) } else { Ok(Self(axes)) }
    }

    /// Each cell's value for each key. The last key varies fastest.
    pub fn cells(&self) -> Vec<Vec<&str>> {
        self.0.iter().fold(vec![Vec::new()], |cells, axis| {
            cells
                .iter()
                .flat_map(|cell| axis.values.iter().map(move |value| [&cell[..], &[value.as_str()]].concat()))
                .collect()
        })
    }

    /// A cell as `--with` would take it, and as changes.
    pub fn changes(&self, cell: &[&str]) -> (String, Changes) {
        let settings: Vec<String> =
            self.0.iter().zip(cell).map(|(axis, value)| format!("{}={value}", axis.key)).collect();
        (settings.join(";"), Changes(settings.into_iter().map(|text| Change::Set("--vary", text)).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_ranges_or_lists_and_keep_their_own_commas() {
        let values =
            |text: &str| Axis::parse(text).map(|axis| axis.values.join(" | ")).map_err(|problem| problem.to_string());
        assert_eq!(values("k=-1..2").unwrap(), "-1 | 0 | 1 | 2");
        assert_eq!(values("k=60..130:30, 240").unwrap(), "60 | 90 | 120 | 240");
        assert_eq!(
            values("k=[36,36],'PC, Rifle',3\" mortar,../a.toml").unwrap(),
            "[36,36] | 'PC, Rifle' | 3\" mortar | ../a.toml"
        );
        for (text, cause) in [
            ("k", "KEY=VALUES"),
            ("k=4..1", "smaller"),
            ("k=1.5..3", "whole"),
            ("k=1,,2", "missing"),
            ("k=1..3,2", "twice"),
            ("k=0..2000000000", "limit of 10000"),
        ] {
            assert!(values(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn a_grid_varies_its_last_key_fastest_and_has_a_limit() {
        let grid = Grid::parse(&["a=1..2".into(), "b=x,y".into()]).unwrap();
        assert_eq!(
            Vec::from_iter(grid.cells().iter().map(|cell| grid.changes(cell).0)),
            ["a=1;b=x", "a=1;b=y", "a=2;b=x", "a=2;b=y"]
        );
        assert!(Grid::parse(&["a=1..101".into(), "b=1..100".into()]).is_err());
    }
}
