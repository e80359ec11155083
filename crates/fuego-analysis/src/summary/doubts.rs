//! Reasons to doubt the figures of a run.

use std::collections::BTreeMap;

use fuego_batch::Tally;
use fuego_core::event::Turnover;
use fuego_core::{Contest, Ending, Side};
use serde::{Deserialize, Serialize};

use crate::words::type_name;

/// The share of games with nobody killed that raises a doubt.
const STAND_OFFS: f64 = 0.15;
/// The same for initiatives that ran into the limit on their actions.
const CUT_SHORT: f64 = 0.001;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// I4: these games hit the cap on initiatives, and are left out of the rates.
    Unfinished { games: u64, timing: Timing },
    /// In this share of the games nobody was killed, and nothing was won.
    StandOffs { share: f64 },
    /// I4: this share of the initiatives ran into the limit on their actions.
    CutShort { share: f64 },
    /// No stand of this type ever acted.
    Idle { side: Side, stand: String },
    /// RF1: so many arrivals were lost, for want of room within the limit on stands.
    ArrivalsLost { arrivals: u64 },
}

/// What there is to bring a game to an end in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    Clock,
    NoClock,
    /// An exchange cannot have a clock.
    Drill,
}

/// The share of the games with nobody killed is known, and the first games tell how many of those won nothing.
fn stand_offs(tally: &Tally) -> f64 {
    let bloodless = Vec::from_iter(tally.samples.iter().map(|each| each.outcome).filter(|each| each.losses == [0, 0]));
    let won = bloodless.iter().filter(|each| each.ending == Ending::Objective || each.points[0] != each.points[1]);
    let share = tally.casualties.get(&0).copied().unwrap_or(0) as f64 / tally.games.max(1) as f64;
    share * (1.0 - won.count() as f64 / bloodless.len().max(1) as f64)
}

pub(super) fn doubts(contest: &Contest, tally: &Tally) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    if let games @ 1.. = tally.ended(Ending::Unfinished) {
        let timing =
            contest.battle().map_or(Timing::Drill, |battle| battle.clock.map_or(Timing::NoClock, |_| Timing::Clock));
        doubts.push(Doubt::Unfinished { games, timing });
    }
    let Some(battle) = contest.battle() else { return doubts };
    let share = stand_offs(tally);
    doubts.extend((share > STAND_OFFS).then_some(Doubt::StandOffs { share }));
    let limited: u64 = tally.turnovers.iter().map(|counts| counts[Turnover::ActionLimit as usize]).sum();
    let cut_short = limited as f64 / tally.initiatives().max(1) as f64;
    doubts.extend((cut_short > CUT_SHORT).then_some(Doubt::CutShort { share: cut_short }));
    doubts.extend((tally.arrivals_lost > 0).then_some(Doubt::ArrivalsLost { arrivals: tally.arrivals_lost }));
    let mut activity: BTreeMap<(Side, usize), [u64; 2]> = BTreeMap::new();
    for (index, stand) in battle.roster.stands.iter().enumerate() {
        // Commanders help by being there, so only stands that can shoot are expected to act.
        if stand.is_fighting() || stand.weapon.is_some() || stand.profile.dice > 0 {
            let [fielded, acts] = activity.entry((stand.side, stand.kind)).or_default();
            (*fielded, *acts) = (*fielded + tally.fielded[index], *acts + tally.acts[index]);
        }
    }
    let idle = activity.into_iter().filter(|&(_, [fielded, acts])| fielded > 0 && acts == 0);
    doubts.extend(idle.map(|((side, kind), _)| Doubt::Idle { side, stand: type_name(contest, kind).to_owned() }));
    doubts
}
