//! The cells of a grid of values, as variants.

use fuego_scenario::{Grid, Problem};
use serde_json::{Value, json};

use crate::loaded::LoadedSetup;
use crate::variant::{Variant, warnings_of};

/// A cell's value under each key: a number if all that key's values are, and otherwise text.
pub(crate) type Labels = Vec<(String, Value)>;

pub(crate) fn load_cells(loaded: &mut LoadedSetup, grid: &Grid) -> Result<(Vec<Variant>, Vec<Labels>), Problem> {
    for axis in &grid.0 {
        if let [only] = &axis.values[..] {
            loaded.warnings.push(format!("`--vary {}` has one value, `{only}`; a range is written as 1..4", axis.key));
        }
    }
    let readers: [fn(&str) -> Option<Value>; 3] = [
        |text| text.parse::<i64>().ok().map(Value::from),
        |text| text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from),
        |text| Some(text.into()),
    ];
    let reader = |values: &[String]| readers.into_iter().find(|read| values.iter().all(|value| read(value).is_some()));
    let columns = Vec::from_iter(grid.0.iter().map(|axis| (&axis.key, reader(&axis.values))));
    let (mut variants, mut labels) = (Vec::new(), Vec::new());
    for cell in grid.cells() {
        let (label, changes) = grid.changes(&cell);
        variants.push(loaded.variant(&label, None, &changes)?);
        let values = columns.iter().zip(cell);
        labels.push(
            values.map(|(&(key, read), value)| (key.clone(), json!(read.and_then(|read| read(value))))).collect(),
        );
    }
    loaded.warnings.extend(warnings_of(&variants));
    Ok((variants, labels))
}
