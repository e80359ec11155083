//! Knowledge of the race against the clock: who wins if nothing changes, and how long the other has to change it.

use fuego_core::battle::{Hold, Reward, Task, TimeOut};
use fuego_core::{Game, Side, View};
use fuego_table::FeatureId;

use crate::standard::lead;

/// The rounds that a game with no clock is taken to have left.
const ENDLESS: f32 = 40.0;

/// The initiatives that each side can expect to have yet.
pub(crate) fn rounds_left<const W: usize>(game: &Game<W>) -> f32 {
    game.battle.clock.map_or(ENDLESS, |clock| {
        let ticks = clock.usual_length().saturating_sub(game.minutes()).div_ceil(clock.step).max(1) as f32;
        let rolls = if clock.after.is_some() { 1.0 } else { 2.0 };
        (ticks * 6.0 / (rolls * f32::from(7 - clock.on))).clamp(1.0, ENDLESS)
    })
}

/// The objectives of holding that would win the game for a side, with their numbers.
pub(crate) fn winning_holds<'g, const W: usize>(
    game: &'g Game<W>,
    side: Side,
) -> impl Iterator<Item = (usize, &'g Hold)> {
    let is_for_side = move |hold: &Hold| hold.party.is_none_or(|party| game.side_of(party) == side);
    game.battle
        .victory
        .holds
        .iter()
        .enumerate()
        .filter(move |(_, hold)| hold.reward == Reward::Win && is_for_side(hold))
}

/// How one side stands in the race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Race {
    /// It would win if time were up now.
    pub wins_on_time: bool,
    /// The enemy initiatives after which it wins, if it keeps what it holds.
    pub initiatives_to_win: Option<u16>,
    /// How much it has done of the winning objective that it is nearest to, from 0 to 1.
    pub share: f32,
}

impl Race {
    /// `lead` is the side's in points.
    pub fn of<const W: usize>(game: &Game<W>, side: Side, lead: i32) -> Self {
        // Occupation is left out, since it could turn on where hidden stands are.
        let share = |side: Side, index: usize, hold: &Hold| {
            let features = &game.field.holds[index];
            let held = features.iter().filter(|&&feature| game.holds(side, feature)).count();
            (held as f32 / hold.needed(features.len()) as f32).min(1.0)
        };
        let holds_at_the_end = |side| {
            winning_holds(game, side).any(|(index, hold)| hold.initiatives.is_none() && share(side, index, hold) == 1.0)
        };
        let wins_otherwise = match game.battle.victory.time_out {
            TimeOut::Draw => false,
            TimeOut::Winner(party) => game.side_of(party) == side,
            TimeOut::MostPoints => lead >= game.battle.victory.winning_lead(),
        };
        let waits = winning_holds(game, side)
            .filter_map(|(index, hold)| Some(hold.initiatives?.saturating_sub(game.streak(index, side)?)));
        let goals = game.open_goals(side).filter(|goal| goal.reward == Reward::Win).map(|goal| match goal.task {
            Task::Exit(_, needed) | Task::Capture(needed) | Task::Destroy(Some(needed)) => {
                game.achieved(goal).len() as f32 / f32::from(needed.max(1))
            }
            _ => 0.0,
        });
        Self {
            wins_on_time: !holds_at_the_end(side.enemy()) && (holds_at_the_end(side) || wins_otherwise),
            initiatives_to_win: waits.min(),
            share: winning_holds(game, side)
                .map(|(index, hold)| share(side, index, hold))
                .chain(goals)
                .fold(0.0, f32::max),
        }
    }
}

/// The initiatives in which a side must turn the game. There is no limit if it wins by keeping things as they are.
pub(crate) fn initiatives_to_turn<const W: usize>(game: &Game<W>, side: Side) -> Option<f32> {
    let (lead, rounds) = (lead(game, side), rounds_left(game));
    let (own, enemy) = (Race::of(game, side, lead), Race::of(game, side.enemy(), -lead));
    let in_time = |race: Race| race.initiatives_to_win.map(f32::from).filter(|&left| left <= rounds);
    let to_hold = winning_holds(game, side).map(|(_, hold)| hold.initiatives.unwrap_or(0)).min().unwrap_or(0);
    match (in_time(own), in_time(enemy)) {
        (Some(own), enemy) if enemy.is_none_or(|enemy| own < enemy) => None,
        (_, Some(left)) => Some(left.max(1.0)),
        _ => (!own.wins_on_time).then(|| (rounds + 1.0 - f32::from(to_hold.max(1))).max(1.0)),
    }
}

/// Whether the side will have all that it needs for a win by holding once this initiative ends, and the time to hold it.
pub(crate) fn has_only_to_hold<const W: usize>(view: &View<W>) -> bool {
    let (side, fighting) = (view.side(), view.roster().fighting.fit());
    let [own, enemies] = [view.alive(side) - view.hidden(), view.revealed(side.enemy())].map(|all| all & fighting);
    winning_holds(view, side).any(|(index, hold)| {
        let has = |&feature: &FeatureId| {
            let (is_occupied, is_clear) =
                (!view.inside(own, feature).is_empty(), view.inside(enemies, feature).is_empty());
            is_occupied && is_clear || view.holds(side, feature) && (is_occupied || is_clear && !hold.occupy)
        };
        let (features, held_for) = (&view.field.holds[index], view.streak(index, side).unwrap_or(0));
        features.iter().filter(|feature| has(feature)).count() >= hold.needed(features.len())
            && hold.including.iter().copied().chain(view.demanded(side)).all(|feature| has(&feature))
            && f32::from(hold.initiatives.unwrap_or(0).saturating_sub(held_for)) <= rounds_left(view)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::at_the_start;

    /// The attackers start in two of the three objectives, and the militia far away.
    const INSIDE: [&str; 4] = [
        "side.nationalists.force=1 x Platoon: PC (+1), 3 x Rifle",
        "side.nationalists.casualty_limit={ stands = 3 }",
        "side.nationalists.deploy={ features = ['church', 'mill'] }",
        "side.militia.deploy={ edge = 'south', depth = 6 }",
    ];

    fn limits(settings: &[&str]) -> [Option<f32>; 2] {
        at_the_start("village", settings, Side::First, |view| Side::BOTH.map(|side| initiatives_to_turn(view, side)))
    }

    #[test]
    fn an_attack_must_take_its_objective_in_time_to_hold_it() {
        // Eight ticks on a 5 or 6 take 24 rounds, and the houses must be held for two.
        assert_eq!(limits(&[]), [Some(23.0), None]);
        assert_eq!(limits(&["clock.on=1", "clock.length=60"]), [Some(1.0), None]);
    }

    #[test]
    fn an_attack_has_only_to_hold_on_once_it_is_in_enough_objectives_with_time_to_spare() {
        let holds = |settings: &[&str]| at_the_start("village", settings, Side::First, has_only_to_hold);
        assert!(!holds(&[]) && holds(&INSIDE));
        assert!(!holds(&[&INSIDE[..], &["clock.on=1", "clock.length=30"]].concat()));
    }

    #[test]
    fn a_defence_whose_objective_is_lost_has_only_until_it_has_been_held() {
        assert_eq!(limits(&INSIDE), [None, Some(2.0)]);
    }
}
