//! Integer counts of what happened. They add up in any order, so threads cannot change a result, and
//! their size does not depend on the number of games.

use std::collections::BTreeMap;

use fuego_core::assumed::Assumed;
use fuego_core::event::Turnover;
use fuego_core::{Action, Cause, Contest, Ending, Event, Outcome, Roster, Side, Sink};
use fuego_table::{Sector, mix};

use crate::stats::BlockSums;
use crate::{Courting, Record, Series};

/// The results of some games, as seen by one party.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub unfinished: u64,
}

impl Results {
    pub fn finished(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    fn count(&mut self, outcome: &Outcome, side: Side) {
        *match outcome.winner {
            _ if outcome.ending == Ending::Unfinished => &mut self.unfinished,
            None => &mut self.draws,
            Some(winner) if winner == side => &mut self.wins,
            Some(_) => &mut self.losses,
        } += 1;
    }
}

/// Results, with the sums over blocks that their intervals need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub results: Results,
    pub wins: BlockSums,
    pub losses: BlockSums,
    /// Two for a win and one for a draw.
    pub half_points: BlockSums,
}

impl Cell {
    pub fn of_block(results: Results) -> Self {
        let sums = |count| BlockSums::of_block(count, results.finished());
        Self {
            results,
            wins: sums(results.wins),
            losses: sums(results.losses),
            half_points: sums(2 * results.wins + results.draws),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.results.wins += other.results.wins;
        self.results.draws += other.results.draws;
        self.results.losses += other.results.losses;
        self.results.unfinished += other.results.unfinished;
        self.wins.merge(&other.wins);
        self.losses.merge(&other.losses);
        self.half_points.merge(&other.half_points);
    }
}

/// All games, as the first side sees them.
pub(crate) const ALL: usize = 0;
/// All games, as the ambusher sees them.
pub(crate) const ROLE: usize = 1;
/// For each side as ambusher, as the first side sees them.
pub(crate) const BY_AMBUSHER: usize = 2;
/// For each sector, as the ambusher sees them.
pub(crate) const BY_SECTOR: usize = 4;
const CELLS: usize = BY_SECTOR + Sector::COUNT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kill {
    /// The side that lost the stand.
    pub victim_side: Side,
    pub cause: Cause,
    /// Stand types, by their position in the ruleset.
    pub killer: Option<usize>,
    pub victim: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u64,
    /// A hash of every game's outcome.
    pub checksum: u64,
    pub(crate) cells: [Cell; CELLS],
    pub series: Series,
    pub endings: BTreeMap<(Ending, Option<Side>), u64>,
    /// Games by their number of initiatives.
    pub lengths: BTreeMap<u32, u64>,
    /// Games by the first side's points less the second's.
    pub margins: BTreeMap<i32, u64>,
    /// Games by the stands killed on both sides.
    pub casualties: BTreeMap<u16, u64>,
    pub kills: BTreeMap<Kill, u64>,
    pub actions: [[u64; Action::COUNT]; 2],
    pub turnovers: [[u64; Turnover::COUNT]; 2],
    /// For each stand, the actions that it took part in, other than to look after itself.
    pub acts: Vec<u64>,
    /// For each stand, the games that it was in.
    pub fielded: Vec<u64>,
    /// For each assumed rule, the games in which it came into play.
    pub assumed: Vec<u64>,
    pub courting: Courting,
}

pub(crate) fn merge_counts<K: Ord + Copy>(into: &mut BTreeMap<K, u64>, from: &BTreeMap<K, u64>) {
    from.iter().for_each(|(&key, count)| *into.entry(key).or_default() += count);
}

fn add_counts(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(sum, count)| *sum += count);
}

impl Tally {
    pub fn new(roster: &Roster) -> Self {
        Self {
            acts: vec![0; roster.stands.len()],
            fielded: vec![0; roster.stands.len()],
            assumed: vec![0; Assumed::COUNT],
            ..Self::default()
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.checksum = self.checksum.wrapping_add(other.checksum);
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, other)| cell.merge(other));
        self.series.merge(&other.series);
        merge_counts(&mut self.endings, &other.endings);
        merge_counts(&mut self.lengths, &other.lengths);
        merge_counts(&mut self.margins, &other.margins);
        merge_counts(&mut self.casualties, &other.casualties);
        merge_counts(&mut self.kills, &other.kills);
        add_counts(self.actions.as_flattened_mut(), other.actions.as_flattened());
        add_counts(self.turnovers.as_flattened_mut(), other.turnovers.as_flattened());
        add_counts(&mut self.acts, &other.acts);
        add_counts(&mut self.fielded, &other.fielded);
        add_counts(&mut self.assumed, &other.assumed);
        self.courting.merge(&other.courting);
    }

    pub fn ended(&self, ending: Ending) -> u64 {
        self.endings.iter().filter(|((each, _), _)| *each == ending).map(|(_, games)| games).sum()
    }

    pub fn initiatives(&self) -> u64 {
        self.lengths.iter().map(|(&length, games)| u64::from(length) * games).sum()
    }
}

/// Fills a tally from the events and records of games, one block at a time.
pub(crate) struct Counter<'a> {
    roster: &'a Roster,
    factions: u8,
    pub tally: Tally,
    block: [Results; CELLS],
    /// The action under way is one that `acts` counts.
    is_telling: bool,
}

impl<'a> Counter<'a> {
    pub fn new(contest: &'a Contest) -> Self {
        let (roster, factions) =
            (contest.roster(), contest.politics().map_or(0, |politics| politics.factions.len() as u8));
        Self { roster, factions, tally: Tally::new(roster), block: Default::default(), is_telling: false }
    }

    pub fn count(&mut self, record: &Record) {
        let &Record { game, ref outcome, ambush, .. } = record;
        let Outcome { winner, ending, initiatives, actions, points, losses } = *outcome;
        let tally = &mut self.tally;
        let parts = [
            winner.map_or(2, |side| side as u64)
                | (ending as u64) << 8
                | u64::from(losses[0]) << 16
                | u64::from(losses[1]) << 32,
            u64::from(initiatives) << 32 | u64::from(actions),
            u64::from(points[0].cast_unsigned()) << 32 | u64::from(points[1].cast_unsigned()),
        ];
        tally.games += 1;
        record.assumed.iter().for_each(|rule| tally.assumed[rule as usize] += 1);
        let checksum = parts.into_iter().fold(mix(game), |hash, part| mix(hash ^ part));
        tally.checksum = tally.checksum.wrapping_add(checksum);
        tally.series.count(record, checksum);
        *tally.endings.entry((ending, winner)).or_default() += 1;
        *tally.lengths.entry(initiatives).or_default() += 1;
        *tally.margins.entry(points[0] - points[1]).or_default() += 1;
        *tally.casualties.entry(losses[0] + losses[1]).or_default() += 1;
        self.block[ALL].count(outcome, Side::First);
        if let Some((ambusher, sector)) = ambush {
            self.block[ROLE].count(outcome, ambusher);
            self.block[BY_AMBUSHER + ambusher as usize].count(outcome, Side::First);
            self.block[BY_SECTOR + usize::from(sector.number() - 1)].count(outcome, ambusher);
        }
    }

    pub fn end_block(&mut self) {
        self.tally.courting.end_block(self.block[ALL].finished() + self.block[ALL].unfinished, self.factions);
        for (cell, results) in
            self.tally.cells.iter_mut().zip(&mut self.block).filter(|(_, results)| **results != Results::default())
        {
            cell.merge(&Cell::of_block(std::mem::take(results)));
        }
    }
}

impl Sink for Counter<'_> {
    #[inline(always)]
    fn record(&mut self, event: Event) {
        let tally = &mut self.tally;
        match event {
            Event::Action { side, action } => {
                tally.actions[side][action as usize] += 1;
                self.is_telling = !matches!(action, Action::HugGround | Action::StandUp | Action::Rally);
            }
            Event::Acts { stand } => tally.acts[stand.index()] += u64::from(self.is_telling),
            Event::SiteHeld { .. } | Event::Windfall { .. } => tally.courting.count(event),
            Event::Deployed { stand, .. } | Event::Crewed { stand, .. } => tally.fielded[stand.index()] += 1,
            Event::Turnover { side, why } => tally.turnovers[side][why as usize] += 1,
            Event::Killed { stand, by, cause, .. } => {
                let (victim, killer) = (&self.roster[stand], by.map(|killer| self.roster[killer].kind));
                *tally
                    .kills
                    .entry(Kill { victim_side: victim.side, cause, killer, victim: victim.kind })
                    .or_default() += 1;
            }
            _ => {}
        }
    }
}
