//! Plays one exchange with dice.

use super::{Exchange, Line};
use crate::event::Turnover;
use crate::game::RallyResult;
use crate::{Action, Cause, Condition, Dice, Ending, Event, Outcome, Side, Sink};

/// Squads in bunkers can trade shots for thousands of initiatives, and the drill always ends, so the
/// cap on a battle (I4) would only bias the result. This one guards against a hang.
const CAP: u32 = 10_000_000;

impl Exchange {
    pub fn play(&self, dice: &mut impl Dice, sink: &mut impl Sink) -> Outcome {
        let mut side = self.first.unwrap_or_else(|| if dice.roll_off() { Side::First } else { Side::Second });
        let mut lines = [Line::default(); 2];
        let (mut initiatives, mut actions) = (1, 0);
        sink.record(Event::Initiative { side, number: initiatives });
        let (winner, ending) = loop {
            if let Some(loser) = Side::BOTH.into_iter().find(|&each| self.is_beaten(each, lines[each])) {
                break (Some(loser.enemy()), Ending::WipedOut);
            }
            if self.is_stalemate(lines) {
                break (None, Ending::Stalemate);
            }
            if initiatives >= CAP {
                break (None, Ending::Unfinished);
            }
            actions += 1;
            let failure = if self.can_fire(side, lines[side]) {
                self.fire(side, &mut lines, dice, sink)
            } else {
                self.rally(side, &mut lines[side], dice, sink)
            };
            if let Some(why) = failure.filter(|_| !self.is_beaten(side, lines[side])) {
                sink.record(Event::Turnover { side, why });
                side = side.enemy();
                initiatives += 1;
                sink.record(Event::Initiative { side, number: initiatives });
            }
        };
        let losses = lines.map(|line| line.dead as u16);
        let points = Side::BOTH.map(|each| i32::from(losses[each.enemy()]));
        let outcome = Outcome { winner, ending, initiatives, actions, points, losses };
        sink.record(Event::Over(outcome));
        outcome
    }

    #[inline]
    fn fire(&self, side: Side, lines: &mut [Line; 2], dice: &mut impl Dice, sink: &mut impl Sink) -> Option<Turnover> {
        let (enemy, cause) = (side.enemy(), Cause::DirectFire);
        let (target, before) = (self.lines[enemy][lines[enemy].dead].stand, lines[enemy].condition());
        let alone = !self.can_fire(side, Line { dead: lines[side].dead + 1, ..lines[side] });
        sink.record(Event::Action { side, action: if alone { Action::Fire } else { Action::FireGroup } });
        self.volley(side, lines[side]).for_each(|(stand, _)| sink.record(Event::Acts { stand }));
        let mut after = before;
        for (stand, roll) in self.volley(side, lines[side]) {
            let thrown = roll.throw(dice);
            let effect = self.rules.fire.effect(thrown.hits);
            after = self.rules.fire.after(after, effect);
            let (firer, protection) = (Some(stand), self.cover[enemy]);
            sink.record(Event::Shot { cause, firer, target, at: None, protection, thrown, effect, after });
            if after == Condition::Dead {
                sink.record(Event::Killed { stand: target, by: firer, cause, at: None, points: 1 });
                break;
            }
        }
        lines[enemy] = lines[enemy].with(after);
        (!after.is_success_over(before)).then_some(Turnover::FireFailed)
    }

    #[inline]
    fn rally(&self, side: Side, line: &mut Line, dice: &mut impl Dice, sink: &mut impl Sink) -> Option<Turnover> {
        let (stand, roll) = (self.lines[side][line.dead].stand, self.lines[side][line.dead].rally);
        sink.record(Event::Action { side, action: Action::Rally });
        sink.record(Event::Acts { stand });
        let die = dice.d6();
        let result = roll.result(die);
        sink.record(Event::Rally { stand, roll, die, rallied: result == RallyResult::Rallied });
        if result == RallyResult::Backfired {
            sink.record(Event::Killed { stand, by: None, cause: Cause::Commissar, at: None, points: 1 });
        }
        *line = line.after_rally(result);
        (result != RallyResult::Rallied).then_some(Turnover::RallyFailed)
    }
}
