//! What a designer asks of a table while he is drawing it.

use fuego_core::{Battle, Rules};
use fuego_table::{Feature, GroundRules, Layout, Point, Table, TableRules};
use serde::Serialize;
use serde_json::{Value, json};

use crate::map::{Place, place};

/// About as many points as are tried for sight, and the least inches between them.
const LOOKS: (f32, f32) = (2500.0, 0.75);

#[derive(Clone, Debug, Serialize)]
pub struct Sight {
    /// Where the watcher stands, which in a building is the middle of its sector.
    pub from: Place,
    pub seen: Vec<Place>,
    /// B1: the outlines of the sectors that are seen, each of which is one place.
    pub sectors: Vec<Vec<Place>>,
    /// The inches from one point to the next.
    pub spacing: f32,
}

fn within(size: Point, at: Point) -> Point {
    Point::new(at.x.clamp(0.0, size.x), at.y.clamp(0.0, size.y))
}

/// T1: what a stand at one point can see.
pub fn sight(layout: Layout, rules: &Rules, from: Point) -> Option<Sight> {
    let (size, (count, least)) = (layout.size, LOOKS);
    let from = within(size, from);
    let fine = TableRules { spacing: (size.x * size.y / count).sqrt().max(least), ..rules.table.clone() };
    let layout = Layout { marks: vec![from], ..layout };
    let table = Table::compile(layout, GroundRules { table: &fine, ..rules.ground() }, None);
    let eye = table.spot_nearest(from)?;
    let seen = table.sight(eye).iter().map(|spot| place(table[spot].at)).collect();
    let sectors = table.sight(eye).iter().filter_map(|spot| table[spot].feature.filter(|_| table[spot].structure));
    let sectors = sectors.map(|sector| table[sector].points().iter().copied().map(place).collect()).collect();
    Some(Sight { from: place(table[eye].at), seen, sectors, spacing: fine.spacing })
}

/// As short as it can be written.
fn number(inches: f64) -> Value {
    if inches.fract() == 0.0 { json!(inches as i64) } else { json!(inches) }
}

fn pair(at: Point) -> Value {
    json!(place(at).map(number))
}

/// A feature as an entry of `table.feature`. What hangs over the edge of the table is drawn back on to it.
fn entry(feature: &Feature, battle: &Battle) -> Value {
    let (kind, size) = (battle.rules.terrain.name(feature.terrain), battle.ground.drawn.size);
    let mut points = Vec::from_iter(feature.points().iter().map(|&at| within(size, at)));
    points.dedup_by(|a, b| a.distance(*b) < 0.15);
    let points = Value::from_iter(points.into_iter().map(pair));
    let Some(outline) = feature.area() else { return json!({ "type": kind, "path": points }) };
    if !outline.is_rectangle() {
        return json!({ "type": kind, "polygon": points });
    }
    let (rect, [from, to]) = (outline.bounds(), outline.bounds().ends());
    let mut entry = json!({ "type": kind, "at": pair(rect.centre), "size": pair(rect.half * 2.0) });
    let degrees = f64::from((to.y - from.y).atan2(to.x - from.x).to_degrees() * 10.0).round() / 10.0;
    if degrees != 0.0 {
        entry["angle"] = number(degrees);
    }
    entry
}

/// What a battle's generator adds to its first table, as entries of `table.feature`.
pub fn generated(battle: &Battle, seed: u64) -> Vec<Value> {
    let features = battle.table(seed, 0).layout.features;
    features[battle.ground.drawn.features.len()..].iter().map(|feature| entry(feature, battle)).collect()
}
