//! A question about one scenario, once that has been loaded: its variants, and how they are played.

use fuego_batch::{Band, Length, Lineup, Match};
use fuego_core::Contest;
use fuego_scenario::{Changes, Problem, Scenario, Tweak};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::players::lineups;
use crate::runner::Runner;
use crate::summary::Run;
use crate::variant::Variant;
use crate::words::party_name;
use crate::{Error, Outline, Pairing, Setup, Source};

/// The points either way to which a question is answered, when its request gives no length.
#[derive(Clone, Copy)]
pub(crate) struct UsualPrecision {
    /// For the political game too.
    pub battle: f64,
    pub exchange: f64,
}

/// What was asked, so far as it is needed to read the findings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Asked {
    pub title: String,
    pub seed: u64,
    pub band: Band,
    pub has_several_lineups: bool,
}

pub(crate) struct LoadedSetup<'r> {
    pub setup: &'r Setup,
    pub scenario: Scenario,
    pub lineups: Vec<Lineup>,
    pub band: Band,
    pub length: Length,
    pub warnings: Vec<String>,
}

impl<'r> LoadedSetup<'r> {
    pub fn new(setup: &'r Setup, usual: UsualPrecision) -> Result<Self, Problem> {
        let (Setup { files, scenario: name, .. }, changes) = (setup, setup.layers.changes());
        let scenario = Scenario::load_from(files, name, &changes)?;
        let mut warnings = scenario.warnings_with(files, name, &changes);
        let points = if matches!(scenario.contest, Contest::Exchange(_)) { usual.exchange } else { usual.battle };
        Ok(Self {
            length: setup.length(points / 100.0)?,
            lineups: lineups(setup.players.as_deref(), &scenario.contest, &mut warnings)?,
            band: setup.band(&scenario.contest)?,
            setup,
            scenario,
            warnings,
        })
    }

    pub fn asked(&self) -> Asked {
        let (title, has_several_lineups) = (self.scenario.title.clone(), self.lineups.len() > 1);
        Asked { title, seed: self.setup.seed, band: self.band, has_several_lineups }
    }

    pub fn base(&self) -> Variant {
        Variant::new("base", self.scenario.clone(), &self.scenario)
    }

    /// The scenario, or another, with further changes over those that all variants have.
    pub fn variant(&self, label: &str, other: Option<&str>, changes: &Changes) -> Result<Variant, Problem> {
        let Setup { files, scenario, layers, .. } = self.setup;
        let changed = Scenario::load_from(files, other.unwrap_or(scenario), &layers.changes().then(changes))?;
        let variant = Variant::new(label, changed, &self.scenario);
        let ([first, second], names) = (&self.scenario.contest.roster().names, &variant.contest.roster().names);
        if names[1] == *first || names[0] == *second {
            return Err(Problem::new(format!("{label} lists its sides in the other order"))
                .help(format!("put {first} before {second} in both")));
        }
        self.setup.band(&variant.contest)?;
        Ok(variant)
    }

    /// The scenario with a change as `--with` takes it, if it can take that and is altered by it.
    pub fn with(&self, change: &str) -> Option<Variant> {
        let variant = self.variant(change, None, &Tweak::parse(&self.setup.files, change).ok()?.changes).ok()?;
        Some(variant).filter(|variant| variant.fingerprint != self.scenario.fingerprint())
    }

    /// For a question that tries other players by itself.
    pub fn only_lineup(&self, question: &str) -> Result<&Lineup, Problem> {
        match &self.lineups[..] {
            [only] => Ok(only),
            _ => Err(Problem::new(format!(
                "`{question}` starts from one pair of players, so `--players all` does not fit here"
            ))
            .help("leave it out; `fuego audit` tries the other players by itself")),
        }
    }

    pub fn pairings(&self, variants: &[Variant], lineup: &Lineup) -> Vec<Pairing> {
        variants.iter().map(|variant| variant.paired(lineup, self.setup.seed)).collect()
    }

    /// `more` is the inputs that only this question has.
    pub fn outline(&self, variants: &[Variant], more: Value) -> Outline {
        let (Self { scenario, band, length, .. }, seed) = (self, self.setup.seed);
        let players = self.lineups.iter().map(|lineup| Match { contest: &scenario.contest, lineup, seed }.players());
        let mut inputs = json!({
            "scenario_id": scenario.id,
            "seed": seed,
            "players": Vec::from_iter(players),
            "precision": if let Length::Precision(precision) = length { Some(precision) } else { None },
            "games": if let Length::Games(games) = length { Some(games) } else { None },
            "side": party_name(&scenario.contest.roster().names, band.party),
            "target": band.target,
            "margin": band.margin,
            "scenario": scenario.resolved,
            "rules": scenario.ruleset.resolved,
            "variants": Value::from_iter(variants.iter().map(Variant::to_json)),
        });
        more.as_object().into_iter().flatten().for_each(|(key, value)| inputs[key] = value.clone());
        let earlier = self.setup.files.manifest(&self.setup.scenario).unwrap_or_default();
        Outline {
            source: Source {
                seed,
                settings: self.setup.layers.after(earlier["settings"].as_str().unwrap_or_default()),
            },
            subject: scenario.id.clone(),
            title: scenario.title.clone(),
            inputs,
            warnings: self.warnings.clone(),
            stages: self.lineups.iter().map(|lineup| self.pairings(variants, lineup)).collect(),
            length: None,
        }
    }

    /// The same, for a question that plays each variant to the length and nothing else.
    pub fn divisible_outline(&self, variants: &[Variant], more: Value) -> Outline {
        Outline { length: Some(self.length), ..self.outline(variants, more) }
    }

    /// Plays the same games in every variant, with each line-up in turn, and hands over its runs. If that is
    /// cancelled, the line-ups that have games to show are enough for a partial answer.
    pub fn for_each_lineup<T>(
        &self,
        runner: &mut Runner,
        variants: &[Variant],
        mut weigh: impl FnMut(&mut Runner, &[Run]) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut found = Vec::new();
        for lineup in &self.lineups {
            let pairings = self.pairings(variants, lineup);
            let tallies = match runner.play_paired(&pairings, self.length) {
                Err(Error::Cancelled) if runner.allows_partial && !found.is_empty() => break,
                played => played?,
            };
            let runs = variants.iter().zip(pairings).zip(tallies);
            let runs = runs.map(|((variant, pairing), tally)| Run::new(&variant.id, pairing, tally, &self.band));
            found.push(weigh(runner, &Vec::from_iter(runs))?);
        }
        Ok(found)
    }
}
