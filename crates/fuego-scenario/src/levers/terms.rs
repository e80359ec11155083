//! The levers of objectives, and of when units arrive.

use fuego_core::Side;

use super::Lever;
use crate::Scenario;

/// The initiatives by which an arrival moves in one step.
const INITIATIVES: i64 = 2;

impl Scenario {
    pub(crate) fn objective_count(&self) -> usize {
        self.value(&["victory", "objective"]).and_then(toml::Value::as_array).map_or(0, Vec::len)
    }

    pub(super) fn levers_of_terms(&self) -> Vec<Lever> {
        let units = |side| 0..self.names_in(&["side", self.side_name(side), "unit"]).len();
        let arrivals = Side::BOTH.into_iter().flat_map(|side| units(side).map(move |unit| Lever::Arrival(side, unit)));
        let of_objective = |number| [Lever::Count(number), Lever::Points(number), Lever::HoldingTime(number)];
        arrivals.chain((1..=self.objective_count()).flat_map(of_objective)).collect()
    }

    pub(super) fn spell_arrival(&self, side: Side, unit: usize, steps: i64) -> Option<(String, String)> {
        let side = self.side_name(side);
        let unit = *self.names_in(&["side", side, "unit"]).get(unit)?;
        let (key, arrive) =
            (format!("side.{side}.unit.{unit}.arrive"), self.value(&["side", side, "unit", unit, "arrive"])?);
        if let Some(now) = arrive.get("initiative").and_then(toml::Value::as_integer) {
            let then = Some(now + steps * INITIATIVES).filter(|&then| then >= 1)?;
            return Some((format!("{key}.initiative={then}"), format!("{unit} arriving in initiative {then}")));
        }
        let (hours, minutes) = arrive.get("time")?.as_str()?.split_once(':')?;
        let now = 60 * hours.trim().parse::<i64>().ok()? + minutes.trim().parse::<i64>().ok()?;
        let then = (now + steps * i64::from(self.contest.battle()?.clock?.step)).rem_euclid(24 * 60);
        let then = format!("{:02}:{:02}", then / 60, then % 60);
        Some((format!("{key}.time={then}"), format!("{unit} arriving at {then}")))
    }

    /// `key` is `count`, `points` or `initiatives`.
    pub(crate) fn spell_objective(&self, number: usize, key: &str, steps: i64) -> Option<(String, String)> {
        let objective = self.value(&["victory", "objective", &number.to_string()])?;
        let named = || objective.get("features").filter(|_| key == "count" && objective.get("result").is_some());
        let all_named = || Some(named()?.as_array()?.len() as i64);
        let now = objective.get(key).and_then(toml::Value::as_integer).or_else(all_named)?;
        let step = if key == "points" { (now.abs() / 4).max(1) } else { 1 };
        let then = Some(now + steps * step).filter(|&then| then.signum() == now.signum())?;
        let which = if self.objective_count() > 1 { format!("objective {number}") } else { "the objective".to_owned() };
        let plural = if then == 1 { "" } else { "s" };
        let words = match (key, objective.get("type")?.as_str()?) {
            ("count", "hold") => format!("{then} feature{plural} to be held for {which}"),
            ("count", _) => format!("{then} stand{plural} needed for {which}"),
            ("points", _) => format!("{then} point{plural} for {which}"),
            _ => format!("{which} to be held for {then} initiative{plural}"),
        };
        Some((format!("victory.objective.{number}.{key}={then}"), words))
    }
}
