//! What is each drawn feature worth, and to whom?

use fuego_batch::stats::RISK;
use fuego_batch::{Difference, Measure, Pair, Tolerances};
use fuego_core::Side;
use fuego_core::battle::Party;
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Findings, Priced};
use crate::Job;
use crate::loaded::LoadedSetup;
use crate::map::Place;

/// What taking a feature away does to a side's score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FeaturePrice {
    pub feature: String,
    pub at: Place,
    /// The edit in words.
    pub change: String,
    pub side: Side,
    pub run: usize,
    pub score: Difference,
}

pub(super) fn prepare(
    loaded: LoadedSetup<'_>,
    sides: Vec<Side>,
    tolerances: Tolerances,
) -> Result<Job<'_, Findings>, Problem> {
    let (drawn, mut variants, mut tried, mut not_tried) =
        (loaded.scenario.drawn(), vec![loaded.base()], Vec::new(), Vec::new());
    if drawn.is_empty() {
        return Err(Problem::new("the scenario draws no features, so `--terrain` has nothing to price")
            .help("generated terrain differs from game to game; draw features under [table]"));
    }
    for feature in drawn {
        let mut ways = feature.removals().into_iter().zip(["taken away", "made bare ground"]);
        match ways.find_map(|(change, how)| Some((loaded.with(&change)?, how))) {
            Some((variant, how)) => {
                variants.push(variant);
                tried.push((format!("{} {how}", feature.title()), feature));
            }
            None => not_tried
                .push((format!("{} taken away", feature.title()), "The scenario cannot do without it.".to_owned())),
        }
    }
    let outline = loaded.outline(&variants, json!({ "tolerance": tolerances.to_string(), "terrain": true }));
    Ok(Job::new(outline, move |runner| {
        let lineups = loaded.for_each_lineup(runner, &variants, |runner, runs| {
            let numbers = runs.iter().map(|run| runner.record(run, &[])).collect::<Result<Vec<_>, _>>()?;
            let mut features = Vec::new();
            for (((change, feature), without), &run) in tried.iter().zip(&runs[1..]).zip(&numbers[1..]) {
                let pair = Pair { base: &runs[0].tally.series, variant: &without.tally.series, is_copy: false };
                features.extend(sides.iter().map(|&side| {
                    let score = pair.difference(Measure::score(Party::Side(side)), &tolerances, RISK);
                    FeaturePrice {
                        feature: feature.label(),
                        at: feature.centre(),
                        change: change.clone(),
                        side,
                        run,
                        score,
                    }
                }));
            }
            Ok(Priced { runs: numbers, sides: Vec::new(), features })
        })?;
        Ok(Findings { asked: loaded.asked(), lineups, not_tried })
    }))
}
