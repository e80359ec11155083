//! As much of a scenario as can be made out while it is being written, and may have faults.

use std::path::Path;

use fuego_core::battle::Ground;
use serde::Deserialize;
use toml::{Table, Value};

use crate::document::Document;
use crate::file::{FeatureFile, LineFile, ScenarioFile};
use crate::ruleset::Layers;
use crate::source::Source;
use crate::{Changes, Files, Problem, Problems, Ruleset, Scenario, compile, references, schema};

pub struct Sketch {
    /// In the usual spelling.
    pub keys: Table,
    /// Those of the base game, if its own cannot be read.
    pub ruleset: Ruleset,
    /// The features that are sound. There is none without a table of a legal size.
    pub ground: Option<Ground>,
    /// For each feature of the ground, the number of the entry of `table.feature` that it comes from.
    pub entries: Vec<usize>,
}

fn open(name: &str, text: &str) -> Option<Document> {
    Document::open(&Source::new(name, text), &schema::SCENARIO, &Problems::default())
}

fn only(table: &Table, keys: &[&str]) -> Table {
    table
        .iter()
        .filter(|(key, _)| keys.contains(&key.as_str()))
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect()
}

fn ruleset(files: &Files, document: &Document) -> Option<Ruleset> {
    let (mut document, problems) = (document.clone(), &Problems::default());
    let (own, name) = (document.take("rules").ok()?, document.get(&["ruleset"])?.as_str()?);
    let mut layers = Layers::named(files, name, Path::new(""), document.origin(&["ruleset"]), problems)?;
    own.into_iter().for_each(|rules| layers.layer(rules, problems));
    layers.finish(files, &Changes::default(), problems)
}

/// A file with only the table and the names of the sides. A feature that cannot be read keeps its place in the list.
fn only_table(keys: &Table) -> Option<ScenarioFile> {
    let table = keys.get("table")?;
    let sound = |feature: &Value| match FeatureFile::deserialize(feature.clone()) {
        Ok(_) => feature.clone(),
        Err(_) => toml::toml! { type = "" remove = true }.into(),
    };
    let features = Vec::from_iter(table.get("feature").and_then(Value::as_array).into_iter().flatten().map(sound));
    let entries = |key: &str| keys.get(key).and_then(Value::as_table).cloned().into_iter().flatten();
    let lines = Table::from_iter(entries("line").filter(|(_, line)| LineFile::deserialize(line.clone()).is_ok()));
    let (size, sides) =
        (table.get("size")?.clone(), Table::from_iter(entries("side").map(|(name, _)| (name, Table::new().into()))));
    let file = toml::toml! {
        kind = "battle"
        ruleset = ""
        side = sides
        line = lines
        table = { size = size, feature = features }
    };
    file.try_into().ok()
}

impl Sketch {
    /// Only the keys, which is quick. There are none if the text is not TOML.
    pub fn keys_of(text: &str) -> Option<Table> {
        Some(open("", text)?.table)
    }

    /// A battle with its rules, this table and these sides, each of which may set up anywhere.
    fn plain_battle(&self, files: &Files, table: Table, sides: [(&str, Table); 2]) -> Result<Scenario, Problem> {
        let depth = table.get("size").and_then(|size| size.get(1)).cloned().unwrap_or(12.into());
        let deployed = sides.into_iter().zip(["south", "north"]).map(|((name, mut side), edge)| {
            let depth = depth.clone();
            side.insert("deploy".to_owned(), toml::toml! { edge = edge depth = depth }.into());
            (name.to_owned(), side.into())
        });
        let (sides, mut keys) = (Table::from_iter(deployed), only(&self.keys, &["ruleset", "rules", "vars", "year"]));
        keys.extend(toml::toml! { kind = "battle" table = table side = sides });
        let source = Source::new("the scenario", &keys.to_string());
        Problems::gather(|problems| Scenario::check("", &source, files, Path::new(""), &Changes::default(), problems))
    }

    /// A battle whose first side has this one's force, so that it can be read whatever is wrong with the rest.
    pub fn force_alone(&self, files: &Files, side: &str) -> Option<Scenario> {
        let keys = ["force", "library", "army", "morale", "command", "allegiance", "traits", "adjust"];
        let own = only(self.keys.get("side")?.get(side)?.as_table()?, &keys);
        self.plain_battle(
            files,
            toml::toml! { size = [48, 48] },
            [(side, own), ("its enemy", toml::toml! { force = "Rifle" })],
        )
        .ok()
    }

    /// A battle on its table, filled by a generator. With none named, it is the scenario's own.
    pub fn table_alone(&self, files: &Files, generator: Option<&str>) -> Result<Scenario, Problem> {
        let mut table = self.keys.get("table").and_then(Value::as_table).cloned().unwrap_or_default();
        if let Some(generator) = generator {
            table = only(&table, &["size", "feature"]);
            table.insert("generator".to_owned(), generator.into());
        }
        let names = Vec::from_iter(self.keys.get("side").and_then(Value::as_table).into_iter().flat_map(Table::keys));
        let side = |number: usize| {
            (names.get(number).map_or(["red", "blue"][number], |name| name), toml::toml! { force = "Rifle" })
        };
        self.plain_battle(files, table, [0, 1].map(side))
    }

    pub fn of(files: &Files, text: &str) -> Option<Self> {
        let mut document = open("", text)?;
        let ruleset = ruleset(files, &document).or_else(|| Ruleset::load("crossfire", &Changes::default()).ok())?;
        references::in_scenario(&mut document.table, &ruleset.rules);
        let drawn = only_table(&document.table).and_then(|file| compile::ground_alone(&file, &document, &ruleset));
        let (ground, entries) = drawn.unzip();
        Some(Self { keys: document.table, ruleset, ground, entries: entries.unwrap_or_default() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sound_features_are_drawn_whatever_else_is_wrong() {
        let text = "ruleset = 'none'\n[Table]\nsize = [24, 24]\nfeature = [
            { type = 'woods', at = [99, 5], size = [4, 4] },
            { type = 'woods', at = 'north' },
            { type = 'Building', at = [9, 9], sectors = [2, 1] },
            { type = 'wall', path = [[1, 1], [5, 1]] },\n]";
        let sketch = Sketch::of(&Files::default(), text).unwrap();
        assert_eq!((sketch.ground.unwrap().drawn.features.len(), sketch.entries), (3, vec![3, 3, 4]));
        assert_eq!(sketch.keys["table"]["feature"][2]["type"].as_str(), Some("building"));
    }
}
