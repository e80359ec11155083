//! Fills a tally from the events and records of games, one block at a time.

use std::collections::BTreeMap;
use std::mem::take;

use fuego_core::assumed::Assumptions;
use fuego_core::{Action, Contest, Ending, Event, Outcome, Roster, Side, Sink};
use fuego_table::{SpotId, Table, mix};

use crate::tally::{ALL, BY_AMBUSHER, BY_SECTOR, CELLS, Cell, ROLE, SAMPLES};
use crate::{BLOCK, Kill, Record, Results, SQUARE, Sample, Tally, Totals};

/// The small values that are counted in an array, which is far quicker than the tally's maps.
const COMMON: usize = 128;

struct Histogram([u64; COMMON]);

impl Histogram {
    /// Says whether the value was small enough.
    #[inline(always)]
    fn count(&mut self, value: usize, times: u64) -> bool {
        self.0.get_mut(value).map(|count| *count += times).is_some()
    }

    fn add_to<K: Ord>(&self, map: &mut BTreeMap<K, u64>, key: impl Fn(usize) -> K) {
        let counted = self.0.iter().enumerate().filter(|&(_, &count)| count > 0);
        counted.for_each(|(value, count)| *map.entry(key(value)).or_default() += count);
    }
}

/// An outcome as it goes into the checksum, apart from its length.
#[derive(Clone, Copy)]
pub(crate) struct Fingerprint([u64; 2]);

impl Fingerprint {
    #[inline(always)]
    pub fn of(&Outcome { winner, ending, points, losses, .. }: &Outcome) -> Self {
        let winner = winner.map_or(2, |side| side as u64);
        Self([
            winner | (ending as u64) << 8 | u64::from(losses[0]) << 16 | u64::from(losses[1]) << 32,
            u64::from(points[0].cast_unsigned()) << 32 | u64::from(points[1].cast_unsigned()),
        ])
    }

    #[inline(always)]
    pub fn with(&self, game: u64, initiatives: u32, actions: u32) -> u64 {
        let parts = [self.0[0], u64::from(initiatives) << 32 | u64::from(actions), self.0[1]];
        parts.into_iter().fold(mix(game), |hash, part| mix(hash ^ part))
    }
}

pub(crate) struct Counter<'a> {
    roster: &'a Roster,
    factions: u8,
    tally: Tally,
    records: Option<Vec<Record>>,
    /// Where stands have died on the table in play.
    fallen: Vec<(Side, SpotId)>,
    /// These two are for the block under way.
    cells: [Results; CELLS],
    totals: Totals,
    endings: [[u64; 3]; Ending::COUNT],
    lengths: Histogram,
    /// With half its size added.
    margins: Histogram,
    casualties: Histogram,
    /// The action under way is one that `acts` counts.
    is_telling: bool,
}

impl<'a> Counter<'a> {
    pub fn new(contest: &'a Contest, keeps_records: bool) -> Self {
        Self {
            roster: contest.roster(),
            factions: contest.politics().map_or(0, |politics| politics.factions.len() as u8),
            tally: Tally::new(contest.roster()),
            records: keeps_records.then(Vec::new),
            fallen: Vec::new(),
            cells: Default::default(),
            totals: Totals::default(),
            endings: Default::default(),
            lengths: Histogram([0; COMMON]),
            margins: Histogram([0; COMMON]),
            casualties: Histogram([0; COMMON]),
            is_telling: false,
        }
    }

    pub fn keeps_records(&self) -> bool {
        self.records.is_some()
    }

    #[inline(always)]
    pub fn count_length(&mut self, initiatives: u32) {
        if !self.lengths.count(initiatives as usize, 1) {
            *self.tally.lengths.entry(initiatives).or_default() += 1;
        }
    }

    /// Counts how some games ended, apart from their length.
    #[inline(always)]
    pub fn count_result(&mut self, &Outcome { winner, ending, points, losses, .. }: &Outcome, times: u64) {
        let (tally, margin, casualties) = (&mut self.tally, points[0] - points[1], losses[0] + losses[1]);
        self.endings[ending as usize][winner.map_or(2, |side| side as usize)] += times;
        if !self.margins.count((margin as usize).wrapping_add(COMMON / 2), times) {
            *tally.margins.entry(margin).or_default() += times;
        }
        if let (Ending::TimeOut | Ending::Withdrawn, Some(winner)) = (ending, winner) {
            *tally.leads.entry((winner, margin.abs())).or_default() += times;
        }
        if !self.casualties.count(casualties.into(), times) {
            *tally.casualties.entry(casualties).or_default() += times;
        }
    }

    #[inline(always)]
    pub fn count_assumed(&mut self, assumed: Assumptions, times: u64) {
        assumed.iter().for_each(|rule| self.tally.assumed[rule as usize] += times);
    }

    /// Counts the totals of a block in which there is no ambusher.
    #[inline]
    pub fn count_block(&mut self, block: u64, totals: Totals) {
        (self.cells[ALL], self.totals) = (totals.results(), totals);
        self.end_block(block);
    }

    /// Counts the first side's luck in a game, as a share of a win.
    pub fn count_luck(&mut self, record: &Record, luck: f32) {
        self.tally.series.add_luck(record.game, luck, record.ambush.map(|(ambusher, _)| ambusher));
    }

    /// Counts a game of a stretch that stops short of the game `end`.
    #[inline(always)]
    pub fn count(&mut self, record: Record, end: u64) {
        let Record { game, ref outcome, ambush, melee_losses, .. } = record;
        let ambusher = ambush.map(|(side, _)| side);
        let checksum = Fingerprint::of(outcome).with(game, outcome.initiatives, outcome.actions);
        self.totals.merge(&Totals { checksum, ..Totals::of_game(outcome, ambusher, melee_losses) });
        self.count_assumed(record.assumed, 1);
        self.count_result(outcome, 1);
        self.count_length(outcome.initiatives);
        if game < SAMPLES {
            self.tally.samples.push(Sample { game, outcome: *outcome, ambusher });
        }
        self.cells[ALL].count(outcome, Side::First);
        if let Some((ambusher, sector)) = ambush {
            self.cells[ROLE].count(outcome, ambusher);
            self.cells[BY_AMBUSHER + ambusher as usize].count(outcome, Side::First);
            self.cells[BY_SECTOR + usize::from(sector.number() - 1)].count(outcome, ambusher);
        }
        if (game + 1).is_multiple_of(BLOCK) || game + 1 == end {
            self.end_block(game / BLOCK);
        }
        if let Some(records) = &mut self.records {
            records.push(record);
        }
    }

    #[inline(never)]
    fn end_block(&mut self, block: u64) {
        let (tally, totals) = (&mut self.tally, take(&mut self.totals));
        tally.games += totals.games();
        tally.checksum = tally.checksum.wrapping_add(totals.checksum);
        tally.series.add(block, &totals);
        if self.factions > 0 {
            tally.politics.end_block(totals.games(), self.factions);
        }
        let used = if self.cells[ROLE] == Results::default() { ROLE } else { CELLS };
        for (cell, results) in tally.cells.iter_mut().zip(&mut self.cells[..used]) {
            cell.merge(&Cell::of_block(take(results)));
        }
    }

    /// Counts the deaths on a table that is done with.
    pub fn leave(&mut self, table: &Table) {
        for (side, spot) in self.fallen.drain(..) {
            let square = [table[spot].at.x, table[spot].at.y].map(|inches| (inches / SQUARE) as u8);
            *self.tally.deaths.entry((side, square)).or_default() += 1;
        }
    }

    pub fn finish(self) -> (Tally, Vec<Record>) {
        let mut tally = self.tally;
        for (ending, counts) in Ending::ALL.into_iter().zip(self.endings) {
            let by_winner = [Some(Side::First), Some(Side::Second), None].into_iter().zip(counts);
            tally
                .endings
                .extend(by_winner.filter(|&(_, games)| games > 0).map(|(winner, games)| ((ending, winner), games)));
        }
        self.lengths.add_to(&mut tally.lengths, |value| value as u32);
        self.margins.add_to(&mut tally.margins, |value| value as i32 - COMMON as i32 / 2);
        self.casualties.add_to(&mut tally.casualties, |value| value as u16);
        (tally, self.records.unwrap_or_default())
    }

    /// Counts an event that happened some number of times. The political ones only ever come singly.
    #[inline(always)]
    pub fn note(&mut self, event: Event, times: u64) {
        let tally = &mut self.tally;
        match event {
            Event::Action { side, action } => {
                tally.actions[side][action as usize] += times;
                self.is_telling = !matches!(action, Action::HugGround | Action::StandUp | Action::Rally);
            }
            Event::Acts { stand } => tally.acts[stand.index()] += times * u64::from(self.is_telling),
            Event::SiteHeld { .. } | Event::Windfall { .. } => tally.politics.count(event),
            Event::ArrivalLost { .. } => tally.arrivals_lost += times,
            Event::Deployed { stand, .. } | Event::Crewed { stand, .. } => tally.fielded[stand.index()] += times,
            Event::Turnover { side, why } => tally.turnovers[side][why as usize] += times,
            Event::Killed { stand, by, cause, at, .. } => {
                self.fallen.extend(at.map(|at| (self.roster[stand].side, at)));
                let (victim, killer) = (&self.roster[stand], by.map(|killer| self.roster[killer].kind));
                *tally
                    .kills
                    .entry(Kill { victim_side: victim.side, cause, killer, victim: victim.kind })
                    .or_default() += times;
            }
            _ => {}
        }
    }
}

impl Sink for Counter<'_> {
    #[inline(always)]
    fn record(&mut self, event: Event) {
        self.note(event, 1);
    }
}
