//! Fire exchanges: everyone sees everyone, nobody moves, and both sides follow one drill.
//!
//! All who can, fire at the first enemy that has fire dice; a side that cannot fire tries to rally.
//! So stands die in list order, only the first one left is ever suppressed, and pins change nothing.

mod play;
mod solve;

use fuego_table::Protection;

pub use play::{CAP, Stage, Step};
pub use solve::Chances;

use crate::odds::OddsChart;
use crate::{Condition, RallyResult, RallyRoll, Roll, Roster, Rules, Side, StandId};

#[derive(Clone, Debug)]
pub struct Exchange {
    pub rules: Rules,
    pub roster: Roster,
    /// `None` leaves the first initiative to the dice.
    pub first: Option<Side>,
    pub cover: [Protection; 2],
    /// The stands of each side that have fire dice, in list order.
    lines: [Vec<Firer>; 2],
    bazookas: [usize; 2],
    odds: OddsChart,
}

#[derive(Clone, Debug)]
struct Firer {
    stand: StandId,
    /// Its roll, and its roll with a bazooka's help (FG3).
    rolls: [Roll; 2],
    /// The roll that rallies it when all before it are dead.
    rally: RallyRoll,
}

/// What is left of one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    dead: usize,
    /// The first stand left is suppressed.
    suppressed: bool,
}

impl Line {
    #[inline]
    fn condition(self) -> Condition {
        if self.suppressed { Condition::Suppressed } else { Condition::Ready }
    }

    /// The line once its first stand is in this condition.
    #[inline]
    fn with(self, first: Condition) -> Self {
        Self { dead: self.dead + usize::from(first == Condition::Dead), suppressed: first == Condition::Suppressed }
    }

    #[inline]
    fn after_rally(self, result: RallyResult) -> Self {
        self.with(match result {
            RallyResult::Rallied => Condition::Ready,
            RallyResult::Failed => Condition::Suppressed,
            RallyResult::Backfired => Condition::Dead,
        })
    }
}

impl Exchange {
    pub fn new(rules: Rules, roster: Roster, first: Option<Side>, cover: [Protection; 2]) -> Self {
        let lines = Side::BOTH.map(|side| {
            let force = roster.listed(side);
            let support = (force & roster.supporters).first().map_or(0, |bazooka| roster[bazooka].profile.support_dice);
            let mut left = force;
            let firer = |stand: StandId| {
                let profile = &roster[stand].profile;
                let roll = |extra| rules.fire.roll(profile.dice + extra, profile.least_dice, cover[side.enemy()]);
                let helps =
                    |leader: &StandId| !roster[*leader].profile.commissar || roster[stand].heeds_commissars(&rules);
                // Of two equal ratings, the one with no risk of a backfire.
                let best = (left & roster.leaders)
                    .iter()
                    .filter(helps)
                    .map(|leader| (roster[leader].rating.rally, !roster[leader].profile.commissar))
                    .max();
                let (bonus, safe) = best.unwrap_or((0, true));
                left.remove(stand);
                let rally = RallyRoll::new(&rules, roster[stand].morale, Condition::Suppressed, bonus, !safe);
                Firer { stand, rolls: [roll(0), roll(support)], rally }
            };
            (force & roster.armed).iter().map(firer).collect()
        });
        let bazookas = Side::BOTH.map(|side| (roster.listed(side) & roster.supporters).len());
        Self { odds: OddsChart::new(&rules.fire, 0), rules, roster, first, cover, lines, bazookas }
    }

    /// The stands of a side that can fire, each with its roll.
    #[inline]
    fn volley(&self, side: Side, line: Line) -> impl Iterator<Item = (StandId, Roll)> + '_ {
        let mut bazookas = self.bazookas[side];
        self.lines[side][line.dead + usize::from(line.suppressed)..].iter().map(move |firer| {
            let helped = bazookas > 0 && self.roster.rifle_teams.has(firer.stand);
            bazookas -= usize::from(helped);
            (firer.stand, firer.rolls[usize::from(helped)])
        })
    }

    #[inline]
    fn can_fire(&self, side: Side, line: Line) -> bool {
        line.dead + usize::from(line.suppressed) < self.lines[side].len()
    }

    #[inline]
    fn is_beaten(&self, side: Side, line: Line) -> bool {
        line.dead == self.lines[side].len()
    }

    /// Whether a side could still score so many hits with one roll.
    fn can_score(&self, side: Side, line: Line, hits: u8) -> bool {
        let scores = |line| self.volley(side, line).any(|(_, roll)| roll.dice >= hits && roll.hit_on <= 6);
        if self.can_fire(side, line) {
            return scores(line);
        }
        self.lines[side][line.dead].rally.chance(RallyResult::Rallied) > 0.0 && scores(line.with(Condition::Ready))
    }

    /// Whether a side could still lose a stand to its commissar. Only its last one ever has to rally.
    fn can_backfire(&self, side: Side, lines: [Line; 2]) -> bool {
        let (line, enemy) = (lines[side], side.enemy());
        matches!(&self.lines[side][line.dead..], [last] if last.rally.chance(RallyResult::Backfired) > 0.0)
            && (line.suppressed || self.can_score(enemy, lines[enemy], self.rules.fire.suppress))
    }

    #[inline]
    fn is_stalemate(&self, lines: [Line; 2]) -> bool {
        let fire = &self.rules.fire;
        let deadly = if fire.second_suppression_kills { fire.suppress } else { fire.kill };
        !Side::BOTH.into_iter().any(|side| self.can_score(side, lines[side], deadly) || self.can_backfire(side, lines))
    }
}
