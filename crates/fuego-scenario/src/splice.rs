//! Sets one key in the text of a TOML file, and leaves every other byte as it was.

use toml::Value;
use toml_edit::{Document, Item};

use crate::spelling::find;

/// What lies one step further in, with its key as the file spells it. The items of a list count from 1.
fn child<'d>(holder: &'d Item, step: &'d str) -> Option<(&'d Item, &'d str)> {
    match holder.as_table_like() {
        Some(table) => find(step, table.iter().map(|(key, _)| key)).and_then(|key| Some((table.get(key)?, key))),
        None => Some((holder.get(step.parse::<usize>().ok()?.checked_sub(1)?)?, step)),
    }
}

fn dotted(steps: &[&str]) -> String {
    let is_bare = |step: &str| step.chars().all(|each| each.is_ascii_alphanumeric() || "-_".contains(each));
    let key = |&step: &&str| if is_bare(step) { step.to_owned() } else { Value::from(step).to_string() };
    Vec::from_iter(steps.iter().map(key)).join(".")
}

fn end_of_values(values: Vec<(Vec<&toml_edit::Key>, &toml_edit::Value)>) -> Option<usize> {
    values.iter().filter_map(|(_, value)| Some(value.span()?.end)).max()
}

/// There is no result if the text has no place for the key.
pub(crate) fn splice(text: &str, steps: &[&str], value: &Value) -> Option<String> {
    let newline = ["\r\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n");
    let readable = if newline == "\r" { text.replace('\r', "\n") } else { text.to_owned() };
    let document = Document::parse(&readable[..]).ok()?;
    let (mut trail, mut steps) = (vec![document.as_item()], steps.to_vec());
    while let Some((item, key)) = steps.get(trail.len() - 1).and_then(|step| child(trail[trail.len() - 1], step)) {
        steps[trail.len() - 1] = key;
        trail.push(item);
    }
    let put =
        |start: usize, end: usize, new: String| [&text[..start], &new.replace('\n', newline), &text[end..]].concat();
    let line_end = |at: usize| text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length);
    let append = |block: String| {
        put(text.len(), text.len(), if readable.ends_with('\n') { "\n" } else { "\n\n" }.to_owned() + &block)
    };
    if let Some(old) = trail.get(steps.len()) {
        return old.as_value()?.span().map(|span| put(span.start, span.end, value.to_string()));
    }
    // A table that only dotted keys make has no place of its own in the text.
    let depth = trail.iter().rposition(|item| item.as_table_like().is_none_or(|table| !table.is_dotted()))?;
    let (holder, entry) = (dotted(&steps[..depth]), format!("{} = {value}", dotted(&steps[depth..])));
    let (at, new) = match trail[depth] {
        Item::Value(toml_edit::Value::InlineTable(table)) => match end_of_values(table.get_values()) {
            Some(end) => (end, format!(", {entry}")),
            None => (table.span()?.start + 1, format!(" {entry} ")),
        },
        Item::Value(toml_edit::Value::Array(items)) => match items.iter().last().and_then(|last| last.span()) {
            Some(last) if line_end(last.end) >= items.span()?.end => (last.end, format!(", {value}")),
            Some(last) if text[last.end..].starts_with(',') => (line_end(last.end), format!("\n  {value},")),
            Some(last) => (last.end, format!(",\n  {value}")),
            None => (items.span()?.start + 1, value.to_string()),
        },
        Item::ArrayOfTables(_) => {
            let lines = value.as_table()?.iter().map(|(key, value)| format!("{} = {value}\n", dotted(&[key])));
            return Some(append(format!("[[{holder}]]\n{}", String::from_iter(lines))));
        }
        Item::Table(table) if depth > 0 && table.is_implicit() => {
            return Some(append(format!("[{holder}]\n{entry}\n")));
        }
        Item::Table(table) => {
            (line_end(end_of_values(table.get_values()).or(table.span().map(|span| span.start))?), format!("\n{entry}"))
        }
        _ => return None,
    };
    Some(put(at, at, new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_set_however_its_table_is_written_and_whatever_ends_the_lines() {
        for (before, key, value, after) in [
            ("[A]\nLong_Key  =  1   # why\n", "a.long-key", "2", "[A]\nLong_Key  =  2   # why\n"),
            ("[a]\nx = 1 # why\n\n[b]\n", "a.y.z", "2", "[a]\nx = 1 # why\ny.z = 2\n\n[b]\n"),
            ("[a] # empty\n[b]\n", "a.y", "2", "[a] # empty\ny = 2\n[b]\n"),
            ("a = {x=1}\n", "a.y", "true", "a = {x=1, y = true}\n"),
            ("a = {}\n", "a.y", "2", "a = { y = 2 }\n"),
            ("a.b.x = 1\nc = 3\n", "a.b.y", "2", "a.b.x = 1\nc = 3\na.b.y = 2\n"),
            ("[a.b]\nx = 1", "a.é", "2", "[a.b]\nx = 1\n\n[a]\n\"é\" = 2\n"),
            ("a = [\n  {x=1}, # why\n]\n", "a.1.y", "2", "a = [\n  {x=1, y = 2}, # why\n]\n"),
            ("a = [\n  {x=1}, # why\n]\n", "a.2", "{x=2}", "a = [\n  {x=1}, # why\n  { x = 2 },\n]\n"),
            ("a = [{x=1}]\n", "a.2", "{x=2}", "a = [{x=1}, { x = 2 }]\n"),
            ("[[a]]\nx = 1\n[[a]]\nx = 2\n", "a.1.y", "3", "[[a]]\nx = 1\ny = 3\n[[a]]\nx = 2\n"),
            ("[[a]]\nx = 1\n", "a.2", "{x=2}", "[[a]]\nx = 1\n\n[[a]]\nx = 2\n"),
            ("\u{feff}a = 1\n", "a", "2", "\u{feff}a = 2\n"),
        ] {
            for ending in ["\n", "\r\n", "\r"] {
                let spliced =
                    splice(&before.replace('\n', ending), &Vec::from_iter(key.split('.')), &value.parse().unwrap());
                assert_eq!(spliced, Some(after.replace('\n', ending)));
            }
        }
    }
}
