//! One game in brief, and how that is read from its events.

use fuego_core::assumed::Assumptions;
use fuego_core::battle::GAMES_PER_TABLE;
use fuego_core::witness::Witness;
use fuego_core::{Cause, Contest, Event, Field, Outcome, Side, Sink};
use fuego_table::Sector;

/// The games in a block. Those of a battle share a table, so the statistics count in blocks.
pub const BLOCK: u64 = GAMES_PER_TABLE;

/// One game in brief.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Record {
    pub game: u64,
    pub outcome: Outcome,
    /// The side that had the first initiative.
    pub first: Side,
    pub ambush: Option<(Side, Sector)>,
    /// The alternative taken for each option of the force lists, where it was offered.
    pub options: Vec<Option<u16>>,
    /// The stands of both sides that were killed in close combat.
    pub melee_losses: u16,
    pub assumed: Assumptions,
}

/// Notes what a [`Record`] needs, and passes every event on.
pub(crate) struct Recorder<'s, S> {
    sink: &'s mut S,
    first: Side,
    ambush: Option<(Side, Sector)>,
    options: Vec<Option<u16>>,
    melee_losses: u16,
    witness: Witness<'s>,
}

impl<S: Sink> Sink for Recorder<'_, S> {
    #[inline(always)]
    fn record(&mut self, event: Event) {
        match event {
            Event::Initiative { side, number: 1 } => self.first = side,
            Event::Ambush { ambusher, sector } => self.ambush = Some((ambusher, sector)),
            Event::Picked { option, alternative } => self.options[option] = Some(alternative as u16),
            Event::Killed { cause: Cause::CloseCombat, .. } => self.melee_losses += 1,
            _ => {}
        }
        self.witness.watch(event);
        self.sink.record(event);
    }
}

impl<'s, S: Sink> Recorder<'s, S> {
    #[inline]
    pub fn new(contest: &'s Contest, field: Option<&'s Field>, sink: &'s mut S) -> Self {
        let (options, witness) = (vec![None; contest.roster().options.len()], Witness::new(contest, field));
        Self { sink, first: Side::First, ambush: None, options, melee_losses: 0, witness }
    }

    /// Records the events of a list, and empties it.
    pub fn take(&mut self, events: &mut Vec<Event>) {
        events.iter().for_each(|&event| self.record(event));
        events.clear();
    }

    #[inline]
    pub fn finish(self, game: u64, outcome: Outcome) -> Record {
        let Self { first, ambush, options, melee_losses, witness, .. } = self;
        Record { game, outcome, first, ambush, options, melee_losses, assumed: witness.seen }
    }
}
