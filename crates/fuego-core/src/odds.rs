//! What hits do to a stand (F3, F5, F7), and the exact odds of each result.

use serde::{Deserialize, Serialize};

use crate::rules::FireRules;
use crate::{Condition, Effect, Roll};

impl FireRules {
    /// F3: the hits of one roll pin, suppress or kill.
    #[inline]
    pub fn effect(&self, hits: u8) -> Effect {
        Effect::ALL[usize::from(hits >= self.pin) + usize::from(hits >= self.suppress) + usize::from(hits >= self.kill)]
    }

    /// F5: pins never add up, and a second suppression kills.
    #[inline]
    pub fn after(&self, before: Condition, effect: Effect) -> Condition {
        match (before, effect) {
            (Condition::Suppressed, Effect::Suppress) if self.second_suppression_kills => Condition::Dead,
            _ => before.max(Condition::ALL[effect as usize]),
        }
    }
}

/// The chance of each [`Effect`] of a roll, or of each [`Condition`] after a volley.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds(pub [f64; 4]);

/// V2: the dice that an anti-tank shot needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AntiTank {
    pub hits_on: i8,
    pub destroys_on: i8,
    pub flank: bool,
}

impl AntiTank {
    pub fn odds(self) -> Odds {
        let chance = |needs: i8| f64::from((7 - needs).clamp(0, 6)) / 6.0;
        let destroys = chance(self.hits_on) * chance(self.destroys_on);
        Odds([1.0 - destroys, 0.0, 0.0, destroys])
    }
}

/// The chance that fewer than `wanted` of so many dice succeed, each with some chance.
pub fn fewer_than(wanted: u32, dice: u32, chance: f64) -> f64 {
    if chance >= 1.0 {
        return f64::from(u8::from(dice < wanted));
    }
    let (mut exactly, mut too_few) = ((0..dice).fold(1.0, |none, _| none * (1.0 - chance)), 0.0);
    for count in 0..wanted.min(dice + 1) {
        too_few += exactly;
        exactly *= f64::from(dice - count) / f64::from(count + 1) * chance / (1.0 - chance);
    }
    too_few.min(1.0)
}

impl Odds {
    #[inline]
    pub fn certain(condition: Condition) -> Self {
        Self(Condition::ALL.map(|each| f64::from(u8::from(each == condition))))
    }

    /// The effects of a roll. A half die is one more that hits only on a 6.
    pub fn of_roll(roll: Roll, half_die: bool, rules: &FireRules) -> Self {
        let mut odds = [0.0; 4];
        if roll.dice == 0 && !half_die {
            return Self::certain(Condition::Ready);
        }
        let whole = f64::from(7 - roll.hit_on.min(7)) / 6.0;
        let chances =
            std::iter::repeat_n(whole, usize::from(roll.dice + roll.penalty)).chain(half_die.then_some(1.0 / 6.0));
        let mut by_hits = vec![1.0];
        for chance in chances {
            by_hits.push(0.0);
            for hits in (0..by_hits.len()).rev() {
                by_hits[hits] =
                    by_hits[hits] * (1.0 - chance) + hits.checked_sub(1).map_or(0.0, |fewer| by_hits[fewer] * chance);
            }
        }
        for (hits, chance) in by_hits.into_iter().enumerate() {
            odds[rules.effect((hits as u8).saturating_sub(roll.penalty + roll.absorbed)) as usize] += chance;
        }
        Self(odds)
    }

    /// F7: the target's condition after one more stand has fired.
    #[inline]
    pub fn then(self, effects: &Self, rules: &FireRules) -> Self {
        let [ready, pinned, suppressed, dead] = self.0;
        let [miss, pin, suppress, kill] = effects.0;
        let finish = if rules.second_suppression_kills { suppress + kill } else { kill };
        Self([
            ready * miss,
            ready * pin + pinned * (miss + pin),
            (ready + pinned) * suppress + suppressed * (1.0 - finish),
            (ready + pinned) * kill + suppressed * finish + dead,
        ])
    }
}

impl std::ops::Index<Condition> for Odds {
    type Output = f64;
    #[inline]
    fn index(&self, condition: Condition) -> &f64 {
        &self.0[condition as usize]
    }
}

/// The effects of every roll that a game can call for, worked out once.
#[derive(Clone, Debug)]
pub struct OddsChart(std::sync::Arc<[Odds]>);

impl OddsChart {
    const DICE: usize = Roll::MAX_DICE as usize + 1;
    const PENALTIES: usize = Roll::MAX_PENALTY as usize + 1;

    /// `armour` is the hits that armour absorbs, or 0 if no stand has any.
    pub fn new(rules: &FireRules, armour: u8) -> Self {
        let roll = |index: usize| Roll {
            dice: (index % Self::DICE) as u8,
            penalty: (index / Self::DICE % Self::PENALTIES) as u8,
            hit_on: (index / Self::DICE / Self::PENALTIES % 8) as u8,
            absorbed: armour * (index / Self::DICE / Self::PENALTIES / 8) as u8,
        };
        let rolls = 8 * Self::PENALTIES * Self::DICE * (1 + usize::from(armour > 0));
        Self((0..rolls).map(|index| Odds::of_roll(roll(index), false, rules)).collect())
    }

    pub(crate) fn share_with(&mut self, base: &Self) {
        if self.0.iter().map(|odds| odds.0).eq(base.0.iter().map(|odds| odds.0)) {
            self.clone_from(base);
        }
    }

    #[inline]
    pub fn of(&self, roll: Roll) -> &Odds {
        let number = usize::from(roll.hit_on) + 8 * usize::from(roll.absorbed > 0);
        let sheet = number * Self::PENALTIES + usize::from(roll.penalty);
        &self.0[sheet * Self::DICE + usize::from(roll.dice)]
    }
}

/// C2: the chance of winning a close combat with this lead in modifiers, ties rolled again.
#[inline]
pub fn close_combat_chance(lead: i32) -> f32 {
    // Of the 36 rolls, those that win and those that are not ties, for leads from -5 to 5.
    const WAYS: [(u8, u8); 11] =
        [(0, 35), (1, 34), (3, 33), (6, 32), (10, 31), (15, 30), (21, 31), (26, 32), (30, 33), (33, 34), (35, 35)];
    let (wins, decided) = WAYS[(lead.clamp(-5, 5) + 5) as usize];
    f32::from(wins) / f32::from(decided)
}
