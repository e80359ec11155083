//! Finds the reasons for a tilt, by taking each possible cause away.

use fuego_batch::stats::Estimate;
use fuego_batch::{Lineup, Tally};
use fuego_core::Side;
use fuego_core::battle::Party;
use fuego_scenario::Drawn;

use super::findings::Reason;
use super::ground::Ground;
use crate::Error;
use crate::loaded::LoadedSetup;
use crate::paired::{rougher, shift};
use crate::runner::Runner;
use crate::variant::Variant;

/// The most features that are tried. They are those where most happens.
const MOST_FEATURES: usize = 24;
/// For each round of screening, how many times as wide its intervals are as the final ones, and the suspects that it leaves.
const ROUNDS: [(f64, usize); 2] = [(3.2, 10), (2.0, 6)];
/// The least that a cause must be worth.
const LEAST: f64 = 0.01;
const MOST_REASONS: usize = 5;
/// How much a feature counts beside something that only one side has, since the enemy's own ground makes up for part of it.
const WEIGHT_OF_GROUND: f64 = 0.6;

enum Cause {
    /// It is told one way for each party that it may help.
    Advantage(Vec<(Party, String)>),
    Feature(Drawn),
}

pub(super) struct Suspect {
    /// The scenario without it.
    pub variant: Variant,
    cause: Cause,
}

/// The side that is ahead and by how much, if any is.
pub(super) type Tilt = Option<(Party, f64)>;

/// How much of a lead a cause accounts for. One whose removal would hand the lead to the enemy is more the nature of the
/// scenario than the reason for its tilt, so what it does beyond levelling the game counts against it.
fn share_of_tilt(worth: f64, tilt: Tilt) -> f64 {
    tilt.map_or(worth, |(_, lead)| worth.min(lead) - 0.5 * (worth - lead).max(0.0))
}

impl Suspect {
    pub fn all(loaded: &LoadedSetup, ground: Option<&Ground>, tilt: Tilt) -> Vec<Self> {
        let (mut all, favourite) = (Vec::<Self>::new(), tilt.map(|(party, _)| party));
        for found in
            loaded.scenario.advantages().into_iter().filter(|each| favourite.is_none_or(|party| party == each.party))
        {
            match all.iter_mut().find(|each| each.variant.label == found.change) {
                Some(Self { cause: Cause::Advantage(tellings), .. }) => tellings.push((found.party, found.text)),
                _ => all.extend(
                    loaded
                        .with(&found.change)
                        .map(|variant| Self { variant, cause: Cause::Advantage(vec![(found.party, found.text)]) }),
                ),
            }
        }
        let Some(ground) = ground else { return all };
        let mut features = loaded.scenario.lopsided_features();
        features.sort_by(|a, b| {
            b.owner.is_some().cmp(&a.owner.is_some()).then(ground.bustle(b).total_cmp(&ground.bustle(a)))
        });
        let without = |feature: Drawn| {
            let variant = feature.removals().iter().find_map(|change| loaded.with(change))?;
            Some(Self { variant, cause: Cause::Feature(feature) })
        };
        all.extend(features.into_iter().filter_map(without).take(MOST_FEATURES));
        all
    }

    /// The party that it helps most, of those that it may, and what its removal does to that party's score.
    fn helps(&self, base: &Tally, without: &Tally, tilt: Tilt) -> (Party, Estimate) {
        let parties = match (&self.cause, tilt) {
            (_, Some((favourite, _))) => vec![favourite],
            (Cause::Advantage(tellings), None) => tellings.iter().map(|&(party, _)| party).collect(),
            (Cause::Feature(_), None) => Side::BOTH.map(Party::Side).to_vec(),
        };
        let shifts = parties.into_iter().map(|party| (party, shift(base, without, party)));
        shifts.min_by(|a, b| a.1.value.total_cmp(&b.1.value)).expect("every cause may help somebody")
    }

    fn tell(&self, loaded: &LoadedSetup, ground: Option<&Ground>, party: Party) -> Option<String> {
        match (&self.cause, party) {
            (Cause::Advantage(tellings), _) => {
                tellings.iter().find(|(each, _)| *each == party).map(|(_, text)| text.clone())
            }
            (Cause::Feature(feature), Party::Side(side)) => Some(ground?.tell(&loaded.scenario.contest, feature, side)),
            (Cause::Feature(feature), _) => Some(format!("{} suits that role", feature.title())),
        }
    }
}

/// Keeps the few suspects that seem to matter most.
pub(super) fn shortlist(
    loaded: &LoadedSetup,
    runner: &mut Runner,
    lineup: &Lineup,
    tilt: Tilt,
    mut suspects: Vec<Suspect>,
) -> Result<Vec<Suspect>, Error> {
    let base = loaded.base();
    for (round, (roughness, kept)) in (1..).zip(ROUNDS) {
        if suspects.len() <= kept {
            continue;
        }
        let variants = [&base].into_iter().chain(suspects.iter().map(|suspect| &suspect.variant));
        let pairings =
            Vec::from_iter(variants.map(|variant| variant.paired(lineup, loaded.setup.seed).for_screening(round)));
        let label = format!("trying {} possible causes", suspects.len());
        let tallies = runner.play_stage(&label, &pairings, rougher(loaded.length, roughness))?;
        let worths = suspects
            .into_iter()
            .zip(&tallies[1..])
            .map(|(each, tally)| (-each.helps(&tallies[0], tally, tilt).1.value, each));
        let mut ranked = Vec::from_iter(worths);
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        suspects = ranked.into_iter().take(kept).map(|(_, suspect)| suspect).collect();
    }
    Ok(suspects)
}

/// The suspects that are surely guilty, given the games of the base and then of each.
pub(super) fn reasons(
    loaded: &LoadedSetup,
    ground: Option<&Ground>,
    tilt: Tilt,
    suspects: &[Suspect],
    tallies: &[&Tally],
) -> Vec<Reason> {
    let reason = |(suspect, without): (&Suspect, &&Tally)| {
        let (party, difference) = suspect.helps(tallies[0], without, tilt);
        let text =
            suspect.tell(loaded, ground, party).filter(|_| difference.high < 0.0 && difference.value <= -LEAST)?;
        let weight = if matches!(&suspect.cause, Cause::Feature(feature) if feature.owner.is_none()) {
            WEIGHT_OF_GROUND
        } else {
            1.0
        };
        let share = share_of_tilt(-difference.value, tilt);
        Some((share.min(weight * share), Reason { party, text, change: suspect.variant.label.clone(), difference }))
    };
    let mut reasons = Vec::from_iter(suspects.iter().zip(&tallies[1..]).filter_map(reason));
    reasons.sort_by(|a, b| b.0.total_cmp(&a.0));
    reasons.into_iter().take(MOST_REASONS).map(|(_, reason)| reason).collect()
}
