//! How far could the verdict move, and what would move it?

mod budget;
mod screening;

use fuego_batch::Lineup;
use fuego_batch::stats::Estimate;
use fuego_core::battle::Party;
use fuego_players::Style;
use fuego_scenario::Problem;
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use budget::{Allowance, Source, Verdict};

use crate::loaded::{LoadedSetup, UsualPrecision};
use crate::paired::{leading_parties, rougher, shift};
use crate::players::lineups;
use crate::runner::Runner;
use crate::summary::Run;
use crate::{Asked, Error, Job, Pairing, Question, Setup};
use screening::Doubted;

/// How many times as wide the intervals are by which other players are picked, and that of `expert`, who is slow.
const PICKING: f64 = 2.0;
const WITH_EXPERT: f64 = 1.7;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub setup: Setup,
}

/// The first of the answer's runs is the scenario as it stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    pub asked: Asked,
    pub verdict: Verdict,
    pub budget: Vec<Allowance>,
    /// Largest first.
    pub trials: Vec<Trial>,
    /// The assumed settings that were tried another way, and those of them that altered any game.
    pub settings_tried: usize,
    pub settings_in_play: usize,
}

/// What one alternative does to a party's score, on games that had no part in picking it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub source: Source,
    /// What `--with` takes, or for other players what `--players` does.
    pub change: String,
    /// Only for another reading of a rule.
    pub assumed: Option<Assumed>,
    pub party: Party,
    pub difference: Estimate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assumed {
    pub rule: String,
    pub about: String,
    /// Our reading.
    pub value: String,
}

/// One thing that could be otherwise, with its alternatives.
struct Doubt {
    source: Source,
    assumed: Option<Assumed>,
    alternatives: Vec<Pairing>,
}

struct Auditor<'a, 'r> {
    loaded: &'a LoadedSetup<'a>,
    runner: &'a mut Runner<'r>,
    base: Pairing,
}

impl Auditor<'_, '_> {
    fn played_by(&self, lineup: Lineup) -> Pairing {
        Pairing { lineup, ..self.base.clone() }
    }

    /// The pairs of sound players that push each party's score farthest up and down, and those parties.
    fn pick_players(&mut self) -> Result<(Vec<Pairing>, Vec<Party>), Error> {
        let sound = lineups(Some("all"), &self.base.contest, &mut Vec::new()).unwrap_or_default();
        let is_other =
            |each: &Pairing| each.contest.battle().is_some() && each.lineup.styles != self.base.lineup.styles;
        let others = Vec::from_iter(sound.into_iter().map(|lineup| self.played_by(lineup)).filter(is_other));
        let pairings =
            Vec::from_iter([&self.base].into_iter().chain(&others).map(|each| each.clone().for_screening(3)));
        let tallies =
            self.runner.play_stage("trying other players", &pairings, rougher(self.loaded.length, PICKING))?;
        let runs = self.loaded.runs(pairings, tallies);
        let (parties, mut picked) = (leading_parties(&runs[0].summary, self.loaded.band.party), Vec::new());
        for &party in &parties {
            let gain = |&other: &usize| shift(&runs[0].tally, &runs[other + 1].tally, party).value;
            let by_gain = |a: &usize, b: &usize| gain(a).total_cmp(&gain(b));
            picked.extend((0..others.len()).min_by(by_gain).into_iter().chain((0..others.len()).max_by(by_gain)));
        }
        let others = others.into_iter().enumerate().filter(|(number, _)| picked.contains(number));
        Ok((others.map(|(_, pairing)| pairing).collect(), parties))
    }

    fn beside_base(&mut self, label: &str, others: Vec<Pairing>, roughness: f64) -> Result<Vec<Run>, Error> {
        let pairings = [vec![self.base.clone()], others].concat();
        // With nothing to compare, the precision is that of the score itself.
        let tallies = match pairings.len() {
            1 => self.runner.play_paired(&pairings, self.loaded.length)?,
            _ => self.runner.play_stage(label, &pairings, rougher(self.loaded.length, roughness))?,
        };
        Ok(self.loaded.runs(pairings, tallies))
    }

    fn audit(&mut self, doubted: Vec<Doubted>, spacing: Option<Pairing>) -> Result<Findings, Error> {
        let (loaded, lineup, settings_tried) = (self.loaded, self.base.lineup.clone(), doubted.len());
        let (players, parties) = self.pick_players()?;
        let in_play = screening::in_play(loaded, self.runner, &lineup, doubted)?;
        let settings_in_play = in_play.len();
        let mut doubts = vec![
            Doubt { source: Source::Players, assumed: None, alternatives: players },
            Doubt { source: Source::Spacing, assumed: None, alternatives: Vec::from_iter(spacing) },
        ];
        for Doubted { ruling, readings } in screening::weightiest(loaded, self.runner, &lineup, &parties, in_play)? {
            let assumed = Assumed { rule: ruling.rule.to_owned(), about: ruling.about.to_owned(), value: ruling.value };
            doubts.push(Doubt {
                source: Source::Rulings,
                assumed: Some(assumed),
                alternatives: loaded.pairings(&readings, &lineup),
            });
        }
        let alternatives = doubts.iter().flat_map(|doubt| doubt.alternatives.clone()).collect();
        let runs = self.beside_base("measuring on fresh games", alternatives, 1.0)?;
        let expert = self.played_by(Lineup::both(Style::Expert));
        let with_expert = match self.base.contest.battle().is_some() && lineup.styles != expert.lineup.styles {
            true => self.beside_base("trying expert", vec![expert], WITH_EXPERT)?,
            false => Vec::new(),
        };
        self.runner.record(&runs[0], &[])?;
        // Each alternative, after the number of its doubt and the base that it was played beside.
        let numbers = doubts.iter().enumerate().flat_map(|(number, doubt)| vec![number; doubt.alternatives.len()]);
        let mut measured = Vec::from_iter(numbers.zip(&runs[1..]).map(|(number, run)| (number, &runs[0], run)));
        measured.extend(with_expert.get(1).map(|run| (0, &with_expert[0], run)));
        let mut trials = Vec::new();
        for &(number, base, run) in &measured {
            self.runner.record_briefly(run);
            let (Doubt { source, assumed, .. }, summary) = (&doubts[number], &run.summary);
            trials.extend(parties.iter().map(|&party| Trial {
                source: *source,
                change: if *source == Source::Players { summary.players.clone() } else { summary.variant.clone() },
                assumed: assumed.clone(),
                party,
                difference: shift(&base.tally, &run.tally, party),
            }));
        }
        trials.sort_by(|a, b| b.difference.value.abs().total_cmp(&a.difference.value.abs()));
        let (mut allowances, mut verdict, summary) = (Vec::new(), Verdict::Fair, &runs[0].summary);
        let is_asked =
            |party| parties.iter().any(|asked| matches!(asked, Party::Side(_)) == matches!(party, Party::Side(_)));
        for rate in summary.rates.iter().filter(|rate| rate.is_headline() && is_asked(rate.party)) {
            let shifts = |number| {
                let own = measured.iter().filter(|each| each.0 == number);
                own.map(|(_, base, run)| shift(&base.tally, &run.tally, rate.party).value).collect()
            };
            let shifts =
                Vec::from_iter(doubts.iter().enumerate().map(|(number, doubt)| (doubt.source, shifts(number))));
            allowances.extend(budget::budget(rate, &shifts));
            verdict =
                verdict.max(budget::verdict(allowances[allowances.len() - 1].score, rate.target, loaded.band.margin));
        }
        Ok(Findings { asked: loaded.asked(), verdict, budget: allowances, trials, settings_tried, settings_in_play })
    }
}

impl Question for Request {
    const NAME: &str = "audit";
    type Findings = Findings;

    fn prepare(&self) -> Result<Job<'_, Findings>, Problem> {
        let loaded = LoadedSetup::new(&self.setup, UsualPrecision { battle: 1.5, exchange: 0.25 })?;
        let (lineup, seed) = (loaded.only_lineup(Self::NAME)?.clone(), self.setup.seed);
        let halved = loaded.scenario.contest.battle().map(|battle| (battle.rules.table.spacing / 2.0).max(1.0));
        let spacing = halved.and_then(|inches| loaded.with(&format!("rules.table.spacing={inches}")));
        let outline = loaded.outline(&[loaded.base()], json!({}));
        Ok(Job::new(outline, move |runner| {
            let (base, spacing) = (loaded.base().paired(&lineup, seed), spacing.map(|each| each.paired(&lineup, seed)));
            runner.monitor.begin_stage("reading the rules other ways");
            Auditor { loaded: &loaded, runner, base }.audit(Doubted::all(&loaded), spacing)
        }))
    }
}
