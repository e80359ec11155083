//! Why does that side win?

mod causes;
mod course;
mod findings;
mod ground;

use fuego_batch::{BLOCK, Lineup, Rate};
use fuego_core::Side;
use fuego_core::battle::Party;
use fuego_players::Style;
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use findings::{Chance, Course, FeatureFate, Findings, Flag, Holding, Plan, Reason, Track, TrackKind};

use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::paired::{other_seed, rougher, shift};
use crate::runner::Runner;
use crate::summary::Run;
use crate::{Error, Job, Monitor, Pairing, Question, Setup, Summary};
use causes::{Suspect, Tilt};
use ground::Ground;

/// The most blocks of games that are watched.
const WATCHED: u64 = 120;
const SURVEYED: u64 = 24;
/// The least lead that needs explaining.
const LEAST_TILT: f64 = 0.02;
/// How many times as wide the intervals are of a side that sits still, and the most that doing so may cost it to be flagged.
const SITTING: (f64, f64) = (2.0, 0.02);

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub setup: Setup,
}

/// The rates of the armies, and of the roles where those are diced or were asked about.
fn judged_rates<'s>(loaded: &LoadedSetup, run: &'s Summary) -> Vec<&'s Rate> {
    let wants_roles = run.roles_are_diced || !matches!(loaded.band.party, Party::Side(_));
    run.rates
        .iter()
        .filter(|rate| rate.is_headline() && (wants_roles || matches!(rate.party, Party::Side(_))))
        .collect()
}

/// With a side that was asked about, the tilt is between it and its enemy. Otherwise it is the greatest.
fn tilt(loaded: &LoadedSetup, run: &Summary) -> Tilt {
    let is_side = |party| matches!(party, Party::Side(_));
    let is_wanted = |rate: &&Rate| match run.roles_are_diced {
        true => loaded.setup.side.is_none() || is_side(rate.party) == is_side(loaded.band.party),
        false => is_side(rate.party),
    };
    let ahead = run.headlines().filter(is_wanted).filter(|rate| rate.score.low > rate.target);
    let leads = ahead.map(|rate| (rate.party, rate.score.value - rate.target)).filter(|&(_, lead)| lead >= LEAST_TILT);
    leads.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The sides that do about as well without ever moving, and so well enough for a fair game.
fn sitting_still(loaded: &LoadedSetup, runner: &mut Runner, base: &Run) -> Result<Vec<Flag>, Error> {
    let (usual, (roughness, most_cost)) = (&base.pairing, SITTING);
    let sitting = |side: Side| {
        let mut styles = if usual.lineup.by_role { Lineup::default().styles } else { usual.lineup.styles.clone() };
        styles[side] = Style::Turtle;
        Pairing { lineup: Lineup { styles, by_role: false }, ..usual.clone() }
    };
    let pairings = [usual.clone(), sitting(Side::First), sitting(Side::Second)].map(|each| each.for_screening(3));
    let tallies = runner.play_stage("trying sitting still", &pairings, rougher(loaded.length, roughness))?;
    let flag = |side: Side| {
        let gain = shift(&tallies[0], &tallies[1 + side as usize], Party::Side(side)).value;
        let rate = base.summary.rate_of(Party::Side(side))?;
        let score = (rate.score.value + gain).clamp(0.0, 1.0);
        (gain >= -most_cost && score >= rate.target - loaded.band.margin).then_some(Flag::SittingStill { side, score })
    };
    Ok(Side::BOTH.into_iter().filter_map(flag).collect())
}

fn explain(loaded: &LoadedSetup, runner: &mut Runner, lineup: &Lineup) -> Result<Findings, Error> {
    let pairing = loaded.base().paired(lineup, loaded.setup.seed);
    runner.monitor.begin_stage("the scenario as it stands");
    let base = Run::new(&loaded.scenario.id, pairing.clone(), runner.play_one(&pairing, loaded.length)?, &loaded.band);
    runner.record(&base, &[])?;
    let (tilt, mut course, mut flags, mut ground) = (tilt(loaded, &base.summary), Course::default(), Vec::new(), None);
    if let Some(battle) = loaded.scenario.contest.battle() {
        let parties = Vec::from_iter(judged_rates(loaded, &base.summary).iter().map(|rate| rate.party));
        let (ground, blocks) =
            (ground.insert(Ground::new(battle, loaded.scenario.drawn())), base.tally.games.div_ceil(BLOCK));
        (course, flags) = course::watch(runner.monitor, &pairing, battle, blocks.min(WATCHED), &parties, ground)?;
        flags.extend(sitting_still(loaded, runner, &base)?);
    }
    let suspects = Suspect::all(loaded, ground.as_ref(), tilt);
    let (count, suspects) = (suspects.len(), causes::shortlist(loaded, runner, lineup, tilt, suspects)?);
    let mut reasons = Vec::new();
    if !suspects.is_empty() {
        // The games that showed the tilt are not used again to measure its causes.
        let variants =
            Vec::from_iter([loaded.base()].into_iter().chain(suspects.iter().map(|each| each.variant.clone())));
        let mut pairings =
            Vec::from_iter(variants.iter().map(|variant| variant.paired(lineup, other_seed(pairing.seed))));
        pairings[0].variant = "base (confirmation)".to_owned();
        let tallies = runner.play_stage("measuring on fresh games", &pairings, loaded.length)?;
        let runs = loaded.runs(pairings, tallies);
        runs.iter().for_each(|run| runner.record_briefly(run));
        reasons = causes::reasons(
            loaded,
            ground.as_ref(),
            tilt,
            &suspects,
            &Vec::from_iter(runs.iter().map(|run| &run.tally)),
        );
    }
    Ok(Findings {
        asked: loaded.asked(),
        favourite: tilt.map(|(party, _)| party),
        reasons,
        suspects: count,
        flags,
        course,
    })
}

/// The routes, fire, stalls and losses of a battle's first few hundred games, which is enough to draw them.
pub fn survey(setup: &Setup, monitor: &dyn Monitor) -> Result<Vec<Track>, Error> {
    let loaded = LoadedSetup::new(setup, UsualPrecision { battle: 1.0, exchange: 1.0 })?;
    let Some(battle) = loaded.scenario.contest.battle() else { return Ok(Vec::new()) };
    let pairing = loaded.base().paired(loaded.only_lineup(Request::NAME)?, setup.seed);
    let mut ground = Ground::new(battle, loaded.scenario.drawn());
    course::watch(monitor, &pairing, battle, SURVEYED, &[], &mut ground)?;
    Ok(ground.tracks())
}

impl Question for Request {
    const NAME: &str = "explain";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 1.6, exchange: 0.25 })?;
        let lineup = loaded.only_lineup(Self::NAME)?.clone();
        let outline = loaded.outline(&[loaded.base()], json!({}));
        Ok(Job::new(outline, move |runner| explain(&loaded, runner, &lineup)))
    }
}
