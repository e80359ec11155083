//! The cells of a grid of values, as variants.

use fuego_scenario::{Grid, MOST_CELLS, Problem};
use serde_json::{Value, json};

use crate::loaded::LoadedSetup;
use crate::variant::{Variant, warnings_of};

/// A cell's value under each key: a number if all that key's values are, and otherwise text.
pub(crate) type Labels = Vec<(String, Value)>;

/// The stands of all the cells together. Every cell is in memory at once.
const MOST_STANDS: usize = 600_000;

fn check_size(loaded: &LoadedSetup, cells: usize, variant: &Variant) -> Result<(), Problem> {
    let (stands, lineups) = (variant.contest.roster().stands.len().max(1), loaded.lineups.len());
    let (most, why) = match lineups {
        1 => (MOST_STANDS / stands, format!("a scenario of {stands} stands")),
        _ => ((MOST_STANDS / stands).min(MOST_CELLS / lineups), format!("{lineups} pairings of players")),
    };
    let problem = Problem::new(format!("`--vary` has {cells} cells, which is over the limit of {most} for {why}"));
    if cells <= most { Ok(()) } else { Err(problem.help("sweep a part of the values at a time")) }
}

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
    let cells = grid.cells();
    // Forces tend to grow with the values, so the last cell is tried first.
    if let Some((label, changes)) = cells.last().map(|cell| grid.changes(cell)) {
        loaded.variant(&label, None, &changes).map_or(Ok(()), |last| check_size(loaded, cells.len(), &last))?;
    }
    for cell in cells {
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
