//! Edits keys in the text of a TOML file, and leaves every other byte as it was.

use std::ops::Range;

use serde::Deserialize;
use toml::Value;
use toml_edit::{Document, Item};

use crate::spelling::find;
use crate::{Problem, syntax};

/// Each has the steps of its key. The items of a list count from 1.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Splice {
    Set(Vec<String>, Value),
    Remove(Vec<String>),
    /// Adds items to a list, which need not be there yet.
    Append(Vec<String>, Vec<Value>),
    /// Gives the last step of a key another name, wherever it is written.
    Rename(Vec<String>, String),
}

/// What takes the place of some bytes.
type Patch = (Range<usize>, String);

/// What lies one step further in, with its key as the file spells it.
fn child<'d>(holder: &'d Item, step: &'d str) -> Option<(&'d Item, &'d str)> {
    match holder.as_table_like() {
        Some(table) => find(step, table.iter().map(|(key, _)| key)).and_then(|key| Some((table.get(key)?, key))),
        None => Some((holder.get(step.parse::<usize>().ok()?.checked_sub(1)?)?, step)),
    }
}

fn dotted(steps: &[&str]) -> String {
    let is_bare =
        |step: &str| !step.is_empty() && step.chars().all(|each| each.is_ascii_alphanumeric() || "-_".contains(each));
    let key = |&step: &&str| if is_bare(step) { step.to_owned() } else { Value::from(step).to_string() };
    Vec::from_iter(steps.iter().map(key)).join(".")
}

fn end_of_values(values: Vec<(Vec<&toml_edit::Key>, &toml_edit::Value)>) -> Option<usize> {
    values.iter().filter_map(|(_, value)| Some(value.span()?.end)).max()
}

/// A list of tables has a line for each, so that an edit of one changes only its line.
fn written(value: &Value) -> String {
    match value.as_array() {
        Some(items) if items.first().is_some_and(Value::is_table) => format!("[{}\n]", rows(items)),
        _ => value.to_string(),
    }
}

fn rows(items: &[Value]) -> String {
    items.iter().map(|item| format!("\n  {item},")).collect()
}

/// A key, followed into a text as far as it is there.
struct Trail<'d> {
    text: &'d str,
    steps: Vec<&'d str>,
    /// The first is the whole file.
    items: Vec<&'d Item>,
}

impl<'d> Trail<'d> {
    fn new(text: &'d str, root: &'d Item, key: &'d [String]) -> Self {
        let (mut items, mut steps) = (vec![root], Vec::from_iter(key.iter().map(String::as_str)));
        while let Some((item, key)) = steps.get(items.len() - 1).and_then(|step| child(items[items.len() - 1], step)) {
            steps[items.len() - 1] = key;
            items.push(item);
        }
        Self { text, steps, items }
    }

    fn found(&self) -> Option<&'d Item> {
        self.items.get(self.steps.len()).copied()
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    fn whole_lines(&self, span: Range<usize>) -> Range<usize> {
        self.line_start(span.start)..self.text.len().min(self.line_end(span.end) + 1)
    }

    fn at_end(&self, block: String) -> Patch {
        (self.text.len()..self.text.len(), if self.text.ends_with('\n') { "\n" } else { "\n\n" }.to_owned() + &block)
    }

    fn set(&self, value: &Value) -> Option<Patch> {
        if let Some(old) = self.found() {
            return Some((old.as_value()?.span()?, written(value)));
        }
        // A table that only dotted keys make has no place of its own in the text.
        let depth = self.items.iter().rposition(|item| item.as_table_like().is_none_or(|table| !table.is_dotted()))?;
        let entry = |depth: usize| format!("{} = {}", dotted(&self.steps[depth..]), written(value));
        let (at, new) = match self.items[depth] {
            Item::Value(toml_edit::Value::InlineTable(table)) => match end_of_values(table.get_values()) {
                Some(end) => (end, format!(", {}", entry(depth))),
                None => (table.span()?.start + 1, format!(" {} ", entry(depth))),
            },
            Item::Table(table)
                if (depth > 0 && table.is_implicit()) || (self.items.len() == 1 && self.steps.len() > 1) =>
            {
                let depth = (self.steps.len() - 1).min(2).max(depth);
                return Some(self.at_end(format!("[{}]\n{}\n", dotted(&self.steps[..depth]), entry(depth))));
            }
            Item::Table(table) => {
                match end_of_values(table.get_values()).or(table.span().filter(|_| depth > 0).map(|span| span.start)) {
                    Some(last) => (self.line_end(last), format!("\n{}", entry(depth))),
                    None => (0, format!("{}\n", entry(depth))),
                }
            }
            _ => return self.append_to(depth, std::slice::from_ref(value)).filter(|_| depth + 1 == self.steps.len()),
        };
        Some((at..at, new))
    }

    fn append_to(&self, depth: usize, values: &[Value]) -> Option<Patch> {
        let items = match self.items[depth] {
            Item::ArrayOfTables(_) => {
                let block = |value: &Value| {
                    let lines = value.as_table()?.iter().map(|(key, value)| format!("{} = {value}\n", dotted(&[key])));
                    Some(format!("[[{}]]\n{}", dotted(&self.steps[..depth]), String::from_iter(lines)))
                };
                return Some(self.at_end(values.iter().map(block).collect::<Option<Vec<_>>>()?.join("\n")));
            }
            item => item.as_array()?,
        };
        let (span, in_line) = (items.span()?, Vec::from_iter(values.iter().map(|value| format!(", {value}"))).concat());
        let (at, new) = match items.iter().last().and_then(|last| last.span()) {
            Some(last) if self.line_end(last.end) >= span.end => (last.end, in_line),
            Some(last) if self.text[last.end..].trim_start_matches(' ').starts_with(',') => {
                (self.line_end(last.end), rows(values))
            }
            Some(last) => (last.end, format!(",{}", rows(values).trim_end_matches(','))),
            None if self.line_end(span.start) < span.end => (self.line_end(span.start), rows(values)),
            None => return Some((span, written(&values.to_vec().into()))),
        };
        Some((at..at, new))
    }

    /// The bytes of an entry between brackets, with one of its commas, or with its line if it has that to itself.
    fn among_commas(&self, entry: Range<usize>) -> Range<usize> {
        let (before, after) = (
            self.text[..entry.start].trim_end_matches([' ', '\t']),
            self.text[entry.end..].trim_start_matches([' ', '\t']),
        );
        let rest = after.strip_prefix(',').map(|rest| rest.trim_start_matches([' ', '\t']));
        match rest {
            _ if before.ends_with('\n') && rest.unwrap_or(after).starts_with(['\n', '#']) => self.whole_lines(entry),
            Some(rest) => entry.start..self.text.len() - rest.len(),
            None => before.strip_suffix(',').map_or(entry.start, str::len)..entry.end,
        }
    }

    /// The lines of a table or a value, and of all that is under it.
    fn lines_of(&self, item: &Item, found: &mut Vec<Range<usize>>) {
        let table = |table: &toml_edit::Table, found: &mut Vec<Range<usize>>| {
            if let Some(heading) = table.span().filter(|_| !table.is_implicit() && !table.is_dotted()) {
                let lines = self.whole_lines(heading.start..heading.start);
                found.push(lines.start - usize::from(self.text[..lines.start].ends_with("\n\n"))..lines.end);
            }
            table.iter().for_each(|(_, inner)| self.lines_of(inner, found));
        };
        match item {
            Item::Table(inner) => table(inner, found),
            Item::ArrayOfTables(tables) => tables.iter().for_each(|inner| table(inner, found)),
            _ => found.extend(item.span().map(|span| self.whole_lines(span))),
        }
    }

    fn remove(&self) -> Option<Vec<Patch>> {
        let Some(item) = self.found() else { return Some(Vec::new()) };
        let (holder, mut spans) = (self.items[self.steps.len().checked_sub(1)?], Vec::new());
        match holder {
            Item::Value(toml_edit::Value::Array(_)) => spans.push(self.among_commas(item.span()?)),
            Item::Value(_) => {
                let depth = self.items[..self.steps.len()]
                    .iter()
                    .rposition(|item| item.as_table_like().is_some_and(|table| !table.is_dotted()))?;
                let is_under = |keys: &[&toml_edit::Key]| {
                    keys.len() >= self.steps.len() - depth
                        && keys.iter().zip(&self.steps[depth..]).all(|(key, step)| key.get() == *step)
                };
                for (keys, value) in
                    self.items[depth].as_inline_table()?.get_values().into_iter().filter(|(keys, _)| is_under(keys))
                {
                    // The span of a step that several keys share is that of the first.
                    let start = self.text[..keys.last()?.span()?.start].rfind(['{', ',', '\n'])? + 1;
                    let start = self.text.len() - self.text[start..].trim_start().len();
                    spans.push(self.among_commas(start..value.span()?.end));
                }
            }
            _ => self.lines_of(item, &mut spans),
        }
        Some(spans.into_iter().map(|span| (span, String::new())).collect())
    }

    /// A key that is written more than once shows only its first place, so this is repeated until none is left.
    fn rename(&self, name: &str) -> Option<Vec<Patch>> {
        let holder =
            self.found().and(self.steps.len().checked_sub(1)).map(|depth| (self.items[depth], self.steps[depth]));
        let Some((holder, step)) = holder else { return Some(Vec::new()) };
        Some(vec![(holder.as_table_like()?.key(step)?.span()?, dotted(&[name]))])
    }
}

impl Splice {
    fn key(&self) -> &[String] {
        let (Self::Set(key, _) | Self::Remove(key) | Self::Append(key, _) | Self::Rename(key, _)) = self;
        key
    }

    /// Its patches, and whether they can be made at once with others that are alike.
    fn patches(&self, trail: &Trail) -> Option<(Vec<Patch>, bool)> {
        Some(match self {
            Self::Set(_, value) => (vec![trail.set(value)?], trail.items.len() >= trail.steps.len()),
            Self::Remove(_) => (trail.remove()?, true),
            Self::Append(_, values) if trail.found().is_some() => {
                (vec![trail.append_to(trail.steps.len(), values)?], false)
            }
            Self::Append(_, values) => (vec![trail.set(&values.clone().into())?], false),
            Self::Rename(_, name) => (trail.rename(name)?, false),
        })
    }
}

fn parse(text: &str) -> Option<Document<String>> {
    Document::parse(text.to_owned()).or_else(|_| Document::parse(syntax::lower_booleans(text))).ok()
}

/// Makes as many of the first edits as one reading of the text allows, and gives those that are left.
fn splice_some<'s>(text: &mut String, edits: &'s [Splice]) -> Option<&'s [Splice]> {
    let (readable, mut patches, mut made) = (parse(text)?, Vec::<Patch>::new(), 0);
    for edit in edits {
        let Some((own, can_share)) = edit.patches(&Trail::new(text, readable.as_item(), edit.key())) else {
            // It may need one of the edits before it.
            (made > 0).then_some(())?;
            break;
        };
        let clashes = |(new, _): &Patch| {
            patches.iter().any(|(old, _)| old.start == new.start || old.start < new.end && new.start < old.end)
        };
        let is_alike = std::mem::discriminant(edit) == std::mem::discriminant(&edits[0]);
        if made > 0 && !(can_share && is_alike && !own.iter().any(clashes)) {
            break;
        }
        let is_done = own.is_empty() || !matches!(edit, Splice::Rename(..));
        patches.extend(own);
        made += usize::from(is_done);
        if !can_share {
            break;
        }
    }
    patches.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut limit = text.len();
    for (span, new) in patches {
        text.replace_range(span.start..span.end.min(limit), &new);
        limit = span.start;
    }
    Some(&edits[made..])
}

/// The bytes of a key's value.
pub fn spans_of(text: &str, keys: &[Vec<String>]) -> Vec<Option<Range<usize>>> {
    let document = parse(text);
    keys.iter().map(|key| Trail::new(text, document.as_ref()?.as_item(), key).found()?.span()).collect()
}

/// Items of one list must be removed from the last to the first.
pub fn splice(text: &str, mut edits: &[Splice]) -> Result<String, Problem> {
    let (mut text, keys) = (text.to_owned(), edits.first().map_or(String::new(), |edit| edit.key().join(".")));
    let cannot = |key: &str| Problem::new(format!("cannot edit `{key}` as it is written")).help("edit it in the text");
    while let Some(first) = edits.first() {
        let is_own_name =
            matches!(first, Splice::Rename(key, name) if key.last().is_none_or(|old| find(old, [&name[..]]).is_some()));
        edits = splice_some(&mut text, edits).filter(|_| !is_own_name).ok_or_else(|| cannot(&first.key().join(".")))?;
    }
    parse(&text).map(|_| text).ok_or_else(|| cannot(&keys))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(dotted: &str) -> Vec<String> {
        dotted.split('.').map(str::to_owned).collect()
    }

    #[test]
    fn a_key_is_set_however_its_table_is_written() {
        for (before, steps, value, after) in [
            ("[A]\nLong_Key  =  1   # why\n", "a.long-key", "2", "[A]\nLong_Key  =  2   # why\n"),
            ("[a]\nx = 1 # why\n\n[b]\n", "a.y.z", "2", "[a]\nx = 1 # why\ny.z = 2\n\n[b]\n"),
            ("[a] # empty\n[b]\n", "a.y", "2", "[a] # empty\ny = 2\n[b]\n"),
            ("a = {x=1}\n", "a.y", "true", "a = {x=1, y = true}\n"),
            ("a = {}\n", "a.y", "2", "a = { y = 2 }\n"),
            ("a.b.x = 1\nc = 3\n", "a.b.y", "2", "a.b.x = 1\nc = 3\na.b.y = 2\n"),
            ("[a.b]\nx = 1", "a.é", "2", "[a.b]\nx = 1\n\n[a]\n\"é\" = 2\n"),
            ("[a.b]\nx = 1\n", "a.c.x", "2", "[a.b]\nx = 1\n\n[a.c]\nx = 2\n"),
            ("x = 1\n", "a.y", "2", "x = 1\n\n[a]\ny = 2\n"),
            ("# why\n[a]\n", "x", "2", "x = 2\n# why\n[a]\n"),
            ("a = [\n  {x=1}, # why\n]\n", "a.1.y", "2", "a = [\n  {x=1, y = 2}, # why\n]\n"),
            ("a = [\n  {x=1}, # why\n]\n", "a.2", "{x=2}", "a = [\n  {x=1}, # why\n  { x = 2 },\n]\n"),
            ("a = [{x=1}]\n", "a.2", "{x=2}", "a = [{x=1}, { x = 2 }]\n"),
            ("a = []\n", "a.1", "{x=2}", "a = [\n  { x = 2 },\n]\n"),
            ("[[a]]\nx = 1\n[[a]]\nx = 2\n", "a.1.y", "3", "[[a]]\nx = 1\ny = 3\n[[a]]\nx = 2\n"),
            ("[[a]]\nx = 1\n", "a.2", "{x=2}", "[[a]]\nx = 1\n\n[[a]]\nx = 2\n"),
            ("a = 1\nb = True\n", "a", "2", "a = 2\nb = True\n"),
        ] {
            assert_eq!(splice(before, &[Splice::Set(key(steps), value.parse().unwrap())]).unwrap(), after);
        }
    }

    #[test]
    fn a_key_is_removed_with_its_own_lines_and_no_others() {
        for (before, keys, after) in [
            ("# why\nx = 1 # one\ny = 2\n", "x", "# why\ny = 2\n"),
            ("x = '''\n1\n'''\ny = 2", "x y z", ""),
            ("a = { x = 1, y = 2, z = 3 }\n", "a.z a.y", "a = { x = 1 }\n"),
            ("a = { b.x = 1, y = 2, b.z = 3 }\n", "a.b.z", "a = { b.x = 1, y = 2 }\n"),
            ("a = [\n  {x=1}, # one\n  # two\n  {x=2},\n  {x=3}\n]\n", "a.3 a.1", "a = [\n  # two\n  {x=2},\n]\n"),
            ("a = [1, 2, 3]\n", "a.3 a.2 a.1", "a = []\n"),
            ("[[a]]\nx = 1\n\n[[a]]\nx = 2\n\n# why\n[b]\n", "a.2", "[[a]]\nx = 1\n\n# why\n[b]\n"),
            ("[a.b]\nx = 1\n[c]\n[a.d]\ny.z = 2\n", "a", "[c]\n"),
        ] {
            assert_eq!(
                splice(before, &Vec::from_iter(keys.split(' ').map(|each| Splice::Remove(key(each))))).unwrap(),
                after
            );
        }
    }

    #[test]
    fn a_key_is_renamed_wherever_it_is_written() {
        let before = "[side.red]\nx = 1\n[side.blue]\n[side.red.unit.gun]\ny = 2\n[other]\nred = 3\n";
        let renamed = splice(before, &[Splice::Rename(key("side.red"), "the Legion".to_owned())]);
        assert_eq!(renamed.unwrap(), before.replace(".red", ".\"the Legion\""));
        assert!(splice(before, &[Splice::Rename(key("side.red"), "blue".to_owned())]).is_err());
    }

    #[test]
    fn many_edits_at_once_give_what_they_would_one_by_one() {
        let text = "a = [\n  { x = 1 },\n  { x = 2, y = 3 },\n]\n";
        let set = |steps, value: &str| Splice::Set(key(steps), value.parse().unwrap());
        let edits = [
            set("a.1.x", "5"),
            set("a.1.y", "6"),
            set("a.1.z", "7"),
            set("a.2.x", "8"),
            set("a.2.x", "9"),
            Splice::Remove(key("a.2.y")),
            set("b.c", "1"),
            set("b.d", "2"),
            Splice::Append(key("a"), vec!["{x=0}".parse().unwrap()]),
            set("a.3.x", "4"),
        ];
        let one_by_one = edits.chunks(1).fold(text.to_owned(), |text, edit| splice(&text, edit).unwrap());
        assert_eq!(splice(text, &edits).unwrap(), one_by_one);
    }
}
