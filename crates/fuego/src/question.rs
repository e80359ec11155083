//! A question about one scenario, and the variants of it that are played to answer it.

use std::collections::BTreeMap;

use fuego_batch::{Band, Length, Lineup, Match, Tally, win_rates};
use fuego_core::{Contest, Side};
use fuego_report::{Run, text};
use fuego_scenario::{Changes, Problem, Scenario};
use serde_json::{Value, json};

use crate::failure::{Failure, warn, warn_of_some};
use crate::job::{Job, Output};
use crate::options::{Effort, Fairness, Games, lineups};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Games,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    pub fairness: Fairness,
    #[command(flatten)]
    output: Output,
}

pub struct Question<'a> {
    options: &'a Options,
    pub scenario: Scenario,
    pub lineups: Vec<Lineup>,
    pub band: Band,
    pub length: Length,
    pub seed: u64,
}

pub struct Variant {
    /// `base`, or the change as it was typed.
    pub label: String,
    id: String,
    pub contest: Contest,
    pub fingerprint: u64,
    /// The keys that differ from the base's, each with its old and new value.
    pub edits: BTreeMap<String, [Value; 2]>,
    /// Those that the base does not have.
    pub warnings: Vec<String>,
}

impl Variant {
    pub fn played<'a>(&'a self, lineup: &'a Lineup, seed: u64) -> (&'a str, Match<'a>) {
        (&self.label, Match { contest: &self.contest, lineup, seed })
    }

    pub fn run<'a>(&'a self, played: Match<'a>, tally: Tally, band: &Band) -> Run<'a> {
        Run { scenario: &self.id, variant: &self.label, rates: win_rates(&played, &tally, band), played, tally }
    }

    fn forces(&self) -> [(&str, usize, u8); 2] {
        let roster = self.contest.roster();
        let rolls =
            |side: Side| self.contest.battle().map_or(0, |battle| battle.fate_rolls(side, roster.listed(side.enemy())));
        Side::BOTH.map(|side| (&roster.names[side][..], roster.listed(side).len(), rolls(side)))
    }

    pub fn forces_in_words(&self) -> String {
        if matches!(self.contest, Contest::Politics(_)) {
            let (names, seats) =
                (&self.contest.roster().names, self.contest.politics().map_or([0; 2], |politics| politics.seats));
            return Side::BOTH.map(|side| format!("{} has {} seats", names[side], seats[side])).join("; ");
        }
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let has_rolls = self.forces().iter().any(|&(.., rolls)| rolls > 0);
        let force = |(name, stands, rolls): (&str, usize, u8)| {
            let rolls = if has_rolls {
                format!(" and {rolls} Hand of Fate roll{}", plural(rolls.into()))
            } else {
                String::new()
            };
            format!("{name} has {stands} stand{}{rolls}", plural(stands))
        };
        self.forces().map(force).join("; ")
    }

    pub fn to_json(&self) -> Value {
        let sides =
            self.forces().map(|(name, stands, rolls)| json!({ "side": name, "stands": stands, "hand_of_fate": rolls }));
        let edits = Value::from_iter(self.edits.iter().map(|(key, [_, new])| (key.clone(), new.clone())));
        json!({ "variant": self.label, "scenario": self.id, "sides": sides, "changes": edits })
    }
}

impl<'a> Question<'a> {
    /// `usual` is the precision in points, for a battle or the political game and for an exchange, when no length is given.
    pub fn new(options: &'a Options, usual: [f64; 2]) -> Result<Self, Problem> {
        let scenario = options.source.layers.load(&options.source.scenario)?;
        for (typed, others) in options.source.layers.changes().each_left_out() {
            if Scenario::load(&options.source.scenario, &others)
                .is_ok_and(|without| without.fingerprint() == scenario.fingerprint())
            {
                warn(format_args!("`{typed}` changes nothing in the games"));
            }
        }
        Ok(Self {
            length: options
                .effort
                .length(usual[usize::from(matches!(scenario.contest, Contest::Exchange(_)))] / 100.0)?,
            lineups: lineups(options.source.players.as_deref(), &scenario.contest)?,
            band: options.fairness.band(&scenario.contest)?,
            seed: options.source.seed,
            options,
            scenario,
        })
    }

    fn variant_of(&self, label: &str, scenario: Scenario) -> Variant {
        let known = Vec::from_iter(self.scenario.warnings.iter().map(Problem::summary));
        let warnings = scenario.warnings.iter().map(Problem::summary).filter(|warning| !known.contains(warning));
        let edits = scenario
            .edits_from(&self.scenario)
            .into_iter()
            .map(|(key, values)| (key, values.map(|value| json!(value))));
        Variant {
            label: label.to_owned(),
            fingerprint: scenario.fingerprint(),
            edits: edits.collect(),
            warnings: warnings.collect(),
            id: scenario.id,
            contest: scenario.contest,
        }
    }

    pub fn base(&self) -> Variant {
        self.variant_of("base", self.scenario.clone())
    }

    /// The scenario, or another, with further changes over those that all variants have.
    pub fn variant(&self, label: &str, other: Option<&str>, changes: &Changes) -> Result<Variant, Problem> {
        let Games { scenario, layers, .. } = &self.options.source;
        let variant =
            self.variant_of(label, Scenario::load(other.unwrap_or(scenario), &layers.changes().then(changes))?);
        let ([first, second], names) = (&self.scenario.contest.roster().names, &variant.contest.roster().names);
        if names[1] == *first || names[0] == *second {
            return Err(Problem::new(format!("{label} lists its sides in the other order"))
                .help(format!("put {first} before {second} in both")));
        }
        self.options.fairness.band(&variant.contest)?;
        Ok(variant)
    }

    /// Opens the job, with `asked` among its inputs.
    pub fn open(&self, command: &str, variants: &[Variant], asked: Value) -> Result<Job, Failure> {
        let Self { scenario, band, seed, length, .. } = self;
        let players = self
            .lineups
            .iter()
            .map(|lineup| fuego_report::players(&Match { contest: &scenario.contest, lineup, seed: *seed }));
        let mut inputs = json!({
            "scenario_id": scenario.id,
            "seed": seed,
            "players": Vec::from_iter(players),
            "precision": if let Length::Precision(precision) = length { Some(precision) } else { None },
            "games": if let Length::Games(games) = length { Some(games) } else { None },
            "side": fuego_report::party_name(scenario.contest.roster(), band.party),
            "target": band.target,
            "margin": band.margin,
            "scenario": scenario.resolved,
            "rules": scenario.ruleset.resolved,
            "variants": Value::from_iter(variants.iter().map(Variant::to_json)),
        });
        asked.as_object().into_iter().flatten().for_each(|(key, value)| inputs[key] = value.clone());
        let matches = Vec::from_iter(variants.iter().map(|variant| variant.played(&self.lineups[0], *seed).1));
        let mut job = Job::open(command, &scenario.id, inputs, &matches, &self.options.output)?;
        job.json["variants"] = job.manifest["variants"].clone();
        Ok(job)
    }

    /// Plays the same games in every variant. The first is the base of the differences.
    pub fn play_paired<'v>(
        &self,
        job: &mut Job,
        variants: &'v [Variant],
        lineup: &'v Lineup,
    ) -> Result<Vec<Run<'v>>, Failure> {
        let played = Vec::from_iter(variants.iter().map(|variant| variant.played(lineup, self.seed)));
        let label = format!("{} variants, {}", variants.len(), fuego_report::players(&played[0].1));
        let tallies = job.play(&label, &played, |matches, watcher| match matches {
            [alone] => Ok(vec![fuego_batch::run(alone, self.length, watcher)?]),
            _ => fuego_batch::compare(matches, self.length, watcher),
        })?;
        let runs: Vec<Run> = variants
            .iter()
            .zip(played)
            .zip(tallies)
            .map(|((variant, (_, played)), tally)| variant.run(played, tally, &self.band))
            .collect();
        job.say(format!(
            "{}: {} games of each variant, seed {}, players {}",
            self.scenario.title,
            text::count(runs[0].tally.games),
            self.seed,
            runs[0].players()
        ));
        warn_of_runs(&runs);
        Ok(runs)
    }

    /// Puts the players in front of a conclusion, if there are several line-ups.
    pub fn for_players(&self, run: &Run, conclusion: String) -> String {
        if self.lineups.len() > 1 { format!("With {}:\n{conclusion}", run.players()) } else { conclusion }
    }
}

pub fn warn_of_runs(runs: &[Run]) {
    warn_of_some(
        runs.iter().flat_map(|run| run.warnings().into_iter().map(|warning| format!("{}: {warning}", run.variant))),
    );
}

/// Warns of each variant's own doubts, and of any that is an earlier one over again.
pub fn warn_of_variants(variants: &[Variant]) {
    let mut seen: BTreeMap<u64, &str> = BTreeMap::new();
    warn_of_some(variants.iter().flat_map(|variant| {
        let twin = seen.get(&variant.fingerprint).copied();
        seen.entry(variant.fingerprint).or_insert(&variant.label);
        let repeat = twin.map(|twin| format!("{} changes nothing: it is the same as {twin}", variant.label));
        variant.warnings.iter().cloned().chain(repeat)
    }));
}
