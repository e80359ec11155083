//! What is each stand, trait and Hand of Fate roll worth here?

mod terrain;

use fuego_batch::stats::{Estimate, RISK};
use fuego_batch::{Difference, Figure, Measure, Pair, Tolerances};
use fuego_core::Side;
use fuego_core::battle::Party;
use fuego_scenario::{Changes, Edit, Lever, Problem, Scenario};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use terrain::FeaturePrice;

use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::summary::Run;
use crate::tolerance::with_tolerances;
use crate::variant::Variant;
use crate::{Asked, Job, Question, Setup};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// With a `side`, only that side's things are priced.
    pub setup: Setup,
    /// As for [`compare`](crate::compare).
    pub tolerance: Vec<String>,
    /// The drawn features are priced, in place of the forces.
    pub terrain: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub asked: Asked,
    pub lineups: Vec<Priced>,
    /// The edits that the scenario cannot take, each with the reason.
    pub not_tried: Vec<(String, String)>,
}

/// What one line-up's games say of each side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Priced {
    /// The runs, of which the first is the scenario as it stands.
    pub runs: Vec<usize>,
    pub sides: Vec<PriceList>,
    pub features: Vec<FeaturePrice>,
}

/// Every worth is what the thing does to the score of the side that has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PriceList {
    pub side: Side,
    /// The type of squad in which other things are priced, if the side has squads.
    pub squad_type: Option<String>,
    pub items: Vec<Price>,
    /// There is none unless a squad is surely worth something.
    pub one_squad: Option<Estimate>,
    /// A squad was tried, and made no measurable difference.
    pub squad_is_unmeasurable: bool,
    /// In score, and in squads if that can be measured.
    pub one_fate_roll: Option<(Estimate, Option<Estimate>)>,
    /// Having each site all game, against nobody having it.
    pub sites: Vec<(String, Estimate)>,
    /// The items that surely help the side most, and hinder it most.
    pub helps_most: Option<usize>,
    pub hinders_most: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Price {
    /// The edit in words.
    pub change: String,
    pub run: usize,
    pub score: Difference,
    /// There is none unless a squad is surely worth something.
    pub squads: Option<Estimate>,
    /// PT1: what the edit adds to the side's points by the price list, if it alters them.
    pub points: Option<f64>,
}

/// One edit to one side.
struct Item {
    side: Side,
    edit: Edit,
    words: String,
    /// Its place among the variants.
    variant: usize,
}

/// The base, and each edit that changes it.
struct Trials {
    variants: Vec<Variant>,
    items: Vec<Item>,
    not_tried: Vec<(String, String)>,
}

/// The lever of the squad that a side's worth is measured in, and how far it is moved each way to
/// measure it. One squad of many is lost in the noise, so it is a third of them.
fn yardstick(scenario: &Scenario, side: Side) -> Option<(Lever, i64)> {
    scenario
        .usual_squad(side)
        .map(|kind| (Lever::Stands(side, kind), (scenario.count_of(side, kind) as i64 / 3).max(1)))
}

impl Trials {
    fn new(loaded: &LoadedSetup, sides: &[Side]) -> Self {
        let (mut variants, mut items, mut not_tried) = (vec![loaded.base()], Vec::new(), Vec::new());
        for &side in sides {
            let wide = yardstick(&loaded.scenario, side).filter(|&(_, steps)| steps > 1);
            let levers = loaded.scenario.assets(side).into_iter().map(|lever| (lever, 1)).chain(wide);
            for edit in levers.flat_map(|(lever, steps)| [steps, -steps].map(|steps| Edit { lever, steps })) {
                let Some((setting, words)) = loaded.scenario.spell(edit) else { continue };
                match loaded.variant(&setting, None, &Changes::set([&setting])) {
                    Ok(variant) if variant.fingerprint == variants[0].fingerprint => {}
                    Ok(variant) => {
                        let twin = variants.iter().position(|earlier| earlier.label == variant.label);
                        items.push(Item { side, edit, words, variant: twin.unwrap_or(variants.len()) });
                        variants.extend(twin.is_none().then_some(variant));
                    }
                    Err(_) if matches!(edit.lever, Lever::Option(..)) => {
                        not_tried.push((words, "Give its line a label, such as [#name].".to_owned()))
                    }
                    Err(problem) => not_tried.push((words, problem.to_string())),
                }
            }
        }
        Self { variants, items, not_tried }
    }

    /// `numbers` are the positions of the runs in the answer.
    fn price(
        &self,
        scenario: &Scenario,
        side: Side,
        runs: &[Run],
        numbers: &[usize],
        tolerances: &Tolerances,
    ) -> PriceList {
        let (score, own) = (Measure::score(Party::Side(side)), || self.items.iter().filter(|item| item.side == side));
        let pair = |item: &Item| Pair {
            base: &runs[0].tally.series,
            variant: &runs[item.variant].tally.series,
            is_copy: false,
        };
        let gap =
            |lever, steps| own().find(|item| item.edit == Edit { lever, steps }).map(|item| pair(item).gap(score));
        let per_step = |(lever, size): (Lever, i64)| -> Option<Figure> {
            match [size, -size].map(|steps| gap(lever, steps).map(|gap| gap.times(1.0 / size as f64))) {
                [Some(more), Some(fewer)] => Some(more.minus(&fewer).times(0.5)),
                [more, fewer] => more.or(fewer.map(|fewer| fewer.times(-1.0))),
            }
        };
        let squad = yardstick(scenario, side).and_then(per_step);
        let one_squad = squad.as_ref().map(|squad| squad.interval(RISK));
        let in_squads = |figure: &Figure| figure.in_units_of(squad.as_ref()?, RISK);
        let points = |variant: usize| crate::points::price(&self.variants[variant].contest, side).0;
        let items = Vec::from_iter(own().map(|item| Price {
            change: item.words.clone(),
            run: numbers[item.variant],
            score: pair(item).difference(score, tolerances, RISK),
            squads: in_squads(&pair(item).gap(score)),
            points: points(item.variant).zip(points(0)).map(|(new, old)| new - old).filter(|&more| more != 0.0),
        }));
        // An edit that is the base over again was not played, and makes no difference.
        let site_worth = |number| match [1, -1].map(|steps| gap(Lever::Site(side, number), steps)) {
            [Some(ours), Some(nobodys)] => Some(ours.minus(&nobodys)),
            [ours, nobodys] => ours.or(nobodys.map(|nobodys| nobodys.times(-1.0))),
        };
        let sites = scenario.contest.politics().into_iter().flat_map(|politics| politics.sites.iter().enumerate());
        let (effect, mut ranked) = (|item: usize| items[item].score.test.estimate, Vec::from_iter(0..items.len()));
        ranked.sort_by(|&a, &b| effect(b).value.total_cmp(&effect(a).value));
        PriceList {
            side,
            squad_type: scenario.usual_squad(side).map(|kind| scenario.type_key(kind).to_owned()),
            one_squad: one_squad.filter(|worth| worth.low > 0.0),
            squad_is_unmeasurable: one_squad.is_some_and(|worth| worth.low <= 0.0),
            one_fate_roll: per_step((Lever::HandOfFate(side), 1)).map(|roll| (roll.interval(RISK), in_squads(&roll))),
            sites: sites
                .filter_map(|(number, site)| Some((site.name.clone(), site_worth(number)?.interval(RISK))))
                .collect(),
            helps_most: ranked.first().copied().filter(|&item| effect(item).low > 0.0),
            hinders_most: ranked.last().copied().filter(|&item| effect(item).high < 0.0),
            items,
        }
    }
}

impl Question for Request {
    const NAME: &str = "worth";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 2.5, exchange: 0.25 })?;
        let tolerances = with_tolerances(Tolerances::default(), &self.tolerance)?;
        let sides = match (&self.setup.side, loaded.band.party) {
            (None, _) => Side::BOTH.to_vec(),
            (Some(_), Party::Side(side)) => vec![side],
            (Some(role), _) => {
                let problem = Problem::new(format!("stands belong to a side, and `{role}` is a role"));
                return Err(problem.help("name a side, and fix its role with --set ambush.ambusher=SIDE"));
            }
        };
        if self.terrain {
            return terrain::prepare(loaded, sides, tolerances);
        }
        let trials = Trials::new(&loaded, &sides);
        let outline = loaded.outline(&trials.variants, json!({ "tolerance": tolerances.to_string() }));
        Ok(Job::new(outline, move |runner| {
            let lineups = loaded.for_each_lineup(runner, &trials.variants, |runner, runs| {
                let numbers = runs.iter().map(|run| runner.record(run, &[])).collect::<Result<Vec<_>, _>>()?;
                let lists = sides.iter().map(|&side| trials.price(&loaded.scenario, side, runs, &numbers, &tolerances));
                Ok(Priced { sides: lists.collect(), runs: numbers, features: Vec::new() })
            })?;
            Ok(Findings { asked: loaded.asked(), lineups, not_tried: trials.not_tried })
        }))
    }
}
