//! The levers of where the sides set up, and of what is on the table.

use fuego_core::Side;
use fuego_table::Edge;

use super::Lever;
use crate::{Drawn, Scenario};

/// The inches by which a side's set-up moves in one step.
const STEP: f64 = 3.0;
/// The most features that are tried away.
const MOST_FEATURES: usize = 12;
/// The length of a belt of wire, and how far it lies before what it guards.
const WIRE: [f64; 2] = [8.0, 1.5];

/// The way into the table from an edge.
pub(crate) fn forward(edge: Edge) -> [f64; 2] {
    match edge {
        Edge::North => [0.0, -1.0],
        Edge::South => [0.0, 1.0],
        Edge::East => [-1.0, 0.0],
        Edge::West => [1.0, 0.0],
    }
}

fn listed(points: &[[f64; 2]]) -> String {
    let inches = |value: f64| (100.0 * value).round() / 100.0;
    format!("[{}]", Vec::from_iter(points.iter().map(|&[x, y]| format!("[{}, {}]", inches(x), inches(y)))).join(", "))
}

impl Scenario {
    pub(super) fn levers_of_ground(&self) -> Vec<Lever> {
        let (mut features, [width, depth]) = (self.drawn(), self.table_size().unwrap_or_default());
        let objectives = Vec::from_iter(features.iter().filter(|each| self.attacker_of(each).is_some()).cloned());
        let from_the_fight = |feature: &Drawn| {
            let nearest = objectives.iter().map(|objective| feature.distance(objective.centre())).reduce(f64::min);
            let distance = nearest.unwrap_or(feature.distance([width / 2.0, depth / 2.0]));
            if feature.owner.is_some() { 0.0 } else { distance }
        };
        features.sort_by(|a, b| from_the_fight(a).total_cmp(&from_the_fight(b)));
        features.retain(|feature| objectives.iter().all(|objective| objective.number != feature.number));
        let of_sides = Side::BOTH.into_iter().flat_map(|side| [Lever::Front(side), Lever::Hidden(side)]);
        let works = objectives.iter().flat_map(|each| [Lever::Fortified(each.number), Lever::Wired(each.number)]);
        let bunkers = features.iter().filter(|each| each.terrain == "bunker").map(|each| Lever::Fortified(each.number));
        let removals = features.iter().take(MOST_FEATURES).map(|feature| Lever::Feature(feature.number));
        of_sides.chain(works.chain(bunkers).take(MOST_FEATURES)).chain(removals).collect()
    }

    /// The side whose objective names a feature.
    fn attacker_of(&self, feature: &Drawn) -> Option<Side> {
        self.value(&["victory", "objective"])?.as_array()?.iter().find_map(|objective| {
            let mut named = objective.get("features")?.as_array()?.iter();
            let side = objective
                .get("side")?
                .as_str()
                .filter(|_| named.any(|name| name.as_str() == feature.name.as_deref()))?;
            Side::BOTH.into_iter().find(|&each| self.side_name(each) == side)
        })
    }

    /// The key of the outline that bounds a side's set-up toward the enemy, and what that is called.
    pub(super) fn front_of(&self, side: Side) -> Option<([&str; 3], String)> {
        let deploy = self.value(&["side", self.side_name(side), "deploy"])?;
        if let Some(zone) = deploy.get("zone").and_then(toml::Value::as_str) {
            let outline = ["area", "polygon"].into_iter().find(|key| self.value(&["zone", zone, key]).is_some())?;
            return Some((["zone", zone, outline], format!("the front of zone {zone}")));
        }
        let [x, y] = forward(self.contest.battle()?.edges[side]);
        let progress = |line: &str| {
            let path = self.points(&["line", line, "path"])?;
            Some(path.iter().map(|point| point[0] * x + point[1] * y).sum::<f64>() / path.len() as f64)
        };
        let lines = deploy.get("between")?.as_array()?.iter().filter_map(|line| line.as_str());
        let (line, _) = lines.filter_map(|line| Some((line, progress(line)?))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((["line", line, "path"], format!("line {line}")))
    }

    fn points(&self, key: &[&str]) -> Option<Vec<[f64; 2]>> {
        self.value(key)?.clone().try_into().ok()
    }

    pub(super) fn spell_front(&self, side: Side, steps: i64) -> Option<(String, String)> {
        let (name, shift, edge) = (self.side_name(side), STEP * steps as f64, self.contest.battle()?.edges[side]);
        if let Some(depth) = self.number(&["side", name, "deploy", "depth"]) {
            let depth = Some(depth + shift).filter(|&depth| depth >= STEP)?;
            return Some((format!("side.{name}.deploy.depth={depth}"), format!("a set-up {depth}\" deep for {name}")));
        }
        let ((key, what), [x, y]) = (self.front_of(side)?, forward(edge));
        let (mut points, progress) = (self.points(&key)?, |point: &[f64; 2]| point[0] * x + point[1] * y);
        let middle = points.iter().map(progress).sum::<f64>() / points.len() as f64;
        for point in points.iter_mut().filter(|point| key[0] == "line" || progress(point) > middle) {
            *point = [point[0] + shift * x, point[1] + shift * y];
        }
        let way = if steps > 0 { "farther from" } else { "nearer" };
        let words = format!("{what} {}\" {way} the {} edge", shift.abs(), edge.name());
        Some((format!("{}={}", key.join("."), listed(&points)), words))
    }

    pub(super) fn spell_hidden(&self, side: Side, steps: i64) -> Option<(String, String)> {
        let (name, battle) = (self.side_name(side), self.contest.battle().filter(|battle| !battle.is_ambush())?);
        let how = if steps > 0 { "hidden" } else { "in plain view" };
        (steps == if battle.deployments[side as usize].hidden { -1 } else { 1 })
            .then(|| (format!("side.{name}.deploy.hidden={}", steps > 0), format!("{name} setting up {how}")))
    }

    pub(super) fn spell_feature(&self, lever: Lever, feature: &Drawn, steps: i64) -> Option<(String, String)> {
        let (key, title) = (feature.key(), feature.title());
        Some(match (lever, steps, &feature.terrain[..]) {
            (Lever::Feature(_), -1, _) => (format!("{key}.remove=true"), format!("{title} taken away")),
            (Lever::Fortified(_), 1, "building") => {
                (format!("{key}.type=hard-point"), format!("{title} fortified as a hard point"))
            }
            (Lever::Fortified(_), -1, "bunker" | "hard-point") => {
                (format!("{key}.type=building"), format!("{title} made a plain building"))
            }
            (Lever::Wired(number), 1, _) => {
                let (attacker, [length, gap]) = (self.attacker_of(feature)?, WIRE);
                let ([x, y], [east, north]) = (forward(self.contest.battle()?.edges[attacker]), feature.centre());
                let before = gap + (feature.size()[0] * x + feature.size()[1] * y).abs() / 2.0;
                let ends = [-0.5, 0.5]
                    .map(|end| [east - before * x + end * length * y, north - before * y + end * length * x]);
                let (path, owner) = (listed(&ends), toml::Value::from(self.side_name(attacker.enemy())));
                let wire = format!("table.feature.wire-{number}={{ type = \"wire\", path = {path}, owner = {owner} }}");
                (wire, format!("{length}\" of wire before {title}"))
            }
            _ => return None,
        })
    }
}
