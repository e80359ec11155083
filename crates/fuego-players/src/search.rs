//! The `search` player. It takes `standard`'s best few plans and plays each out a little way, with
//! `standard` on both sides, on common dice and over guesses at what it cannot see.

use fuego_core::battle::{Reward, TimeOut};
use fuego_core::{Choice, Condition, Decision, Field, Game, Side, StandId, Stands, View};
use fuego_table::{Facing, Purpose, SpotId, Stream};

use crate::Weights;
use crate::standard::{Rated, Standard, reserves, standing, strength};

/// The plans that are tried.
const BREADTH: usize = 4;
/// The initiatives that a playout runs for, this one included.
const HORIZON: u32 = 2;
/// The standard errors by which a plan must beat `standard`'s own choice to replace it.
const DOUBT: f32 = 0.6;
/// The rounds that every plan is given.
const FIRST_CUT: u64 = 6;
/// A challenger stays in while it could be better by a `TRIFLE`, within this many standard errors.
const HOPE: f32 = 1.0;
const TRIFLE: f32 = 0.15;
/// A win, in the units of [`advantage`].
const VICTORY: f32 = 4.0;

pub(crate) struct Search<const W: usize> {
    budget: u32,
    own: Standard<W>,
    /// The players of a playout.
    stand_ins: [Standard<W>; 2],
}

/// How much better than the first plan another has done, playout by playout.
#[derive(Clone, Copy, Default)]
struct Lead {
    playouts: f32,
    sum: f32,
    squares: f32,
}

impl Lead {
    /// The mean, less some standard errors.
    fn at_least(&self, errors: f32) -> f32 {
        let mean = self.sum / self.playouts.max(1.0);
        let variance = (self.squares - mean * self.sum).max(0.0) / (self.playouts - 1.0).max(1.0);
        if self.playouts < 2.0 { 0.0 } else { mean - errors * (variance / self.playouts).sqrt() }
    }
}

impl<const W: usize> Search<W> {
    pub fn new(budget: u32, field: &Field) -> Self {
        let standard = || Standard::new(Weights::standard(), field);
        Self { budget, own: standard(), stand_ins: [standard(), standard()] }
    }

    pub fn forget(&mut self) {
        self.own.forget();
    }

    pub fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        if view.pending() != Decision::Act {
            return self.own.choose(view, dice);
        }
        if let Some(next_leg) = self.own.travel(view) {
            return next_leg;
        }
        loop {
            let plans = self.own.consider(view, BREADTH).to_vec();
            let best = self.best_of(view, &plans, dice.word());
            if let Some(choice) = self.own.adopt(view, best) {
                return choice;
            }
        }
    }

    /// Plays rounds of one playout for each plan. A challenger drops out once it has little hope of
    /// being better, which leaves the budget to the close calls.
    fn best_of(&mut self, view: &View<W>, plans: &[Rated<W>], seed: u64) -> Option<Rated<W>> {
        let mut challengers: Vec<(Rated<W>, Lead)> =
            plans.iter().skip(1).map(|&plan| (plan, Lead::default())).collect();
        let (first, mut spent) = (*plans.first()?, 0);
        for round in 0.. {
            if round >= FIRST_CUT {
                challengers.retain(|(_, lead)| lead.at_least(-HOPE) > TRIFLE);
            }
            spent += 1 + challengers.len() as u32;
            if challengers.is_empty() || spent > self.budget {
                break;
            }
            let game = guess(view, &mut Stream::new(seed, round, Purpose::SetUp));
            let dice = Stream::new(seed, round, Purpose::Dice);
            let mark = self.play_out(&game, first, &dice);
            for (plan, lead) in &mut challengers {
                let gap = self.play_out(&game, *plan, &dice) - mark;
                *lead = Lead { playouts: lead.playouts + 1.0, sum: lead.sum + gap, squares: lead.squares + gap * gap };
            }
        }
        let proven = challengers.into_iter().filter(|(_, lead)| lead.at_least(DOUBT) > 0.0);
        Some(proven.max_by(|a, b| a.1.at_least(DOUBT).total_cmp(&b.1.at_least(DOUBT))).map_or(first, |(plan, _)| plan))
    }

    /// What the deciding side has gained, a little way after adopting a plan.
    fn play_out(&mut self, start: &Game<W>, plan: Rated<W>, dice: &Stream) -> f32 {
        let (mut game, mut dice, side) = (start.clone(), dice.clone(), start.decider());
        self.stand_ins.iter_mut().for_each(Standard::forget);
        let mut intended = Some(plan);
        while game.outcome().is_none() && game.initiatives() < start.initiatives() + HORIZON {
            let (view, player) = (game.view(game.decider()), &mut self.stand_ins[game.decider()]);
            let planned = intended.and_then(|plan| player.look_and_adopt(&view, plan));
            // Hugging the ground comes before a plan, and does not replace it.
            intended = intended.filter(|_| matches!(planned, Some(Choice::HugGround(_))));
            let choice = planned.unwrap_or_else(|| player.choose(&view, &mut dice));
            drop(view);
            game.apply(choice, &mut dice, &mut ()).expect("`standard` makes only legal choices");
        }
        let gained = advantage(&game, side) - advantage(start, side);
        match game.outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) if winner == side => VICTORY + gained.clamp(0.0, VICTORY),
            Some(Some(_)) => -VICTORY + gained.clamp(-VICTORY, 0.0),
            _ => gained,
        }
    }
}

/// How far a side is ahead, in about rifle squads. It uses few of `standard`'s weights, so that it can
/// show where they are wrong.
fn advantage<const W: usize>(game: &Game<W>, side: Side) -> f32 {
    let (w, victory) = (Weights::standard(), &game.battle.victory);
    let time_left = game.battle.clock.map_or(1.0, |clock| 1.0 - game.minutes() as f32 / clock.length as f32);
    let points_decide = victory.sudden_death.is_some() || victory.time_out == TimeOut::MostPoints;
    let fortunes = |side: Side| {
        let fitness = |stand: StandId| match game.condition(stand) {
            Condition::Suppressed => 0.45,
            Condition::Pinned => 0.92,
            _ => 1.0,
        };
        let force: f32 = game.alive(side).iter().map(|stand| fitness(stand) * strength(game, stand, &w)).sum();
        let holds = victory.holds.iter().zip(&game.field.holds).filter(|(hold, _)| hold.reward == Reward::Win);
        let progress = holds.filter(|(hold, _)| hold.party.is_none_or(|party| game.side_of(party) == side)).map(
            |(hold, features)| {
                let needed = hold.count.map_or(features.len().max(1), usize::from);
                features.iter().filter(|&&feature| game.holds(side, feature)).count().min(needed) as f32 / needed as f32
            },
        );
        force * (0.3 + 0.7 * time_left) + 0.8 * VICTORY * progress.sum::<f32>() - VICTORY / (1.0 + reserves(game, side))
            + if points_decide { 0.8 * standing(game, side) as f32 } else { 0.0 }
    };
    fortunes(side) - fortunes(side.enemy())
}

/// One way that the unseen enemy could be laid out: in unsearched features of his zone, platoons together.
fn guess<'a, const W: usize>(view: &View<'_, 'a, W>, dice: &mut Stream) -> Game<'a, W> {
    let (table, side) = (view.table, view.side());
    let unsearched = |spot: &SpotId| table[*spot].feature.is_some_and(|feature| !view.has_searched(side, feature));
    let mined = |&spot: &SpotId| {
        view.ambush().map_or_else(|| view.field.zones[side.enemy() as usize].has(spot), |_| view.in_ambush_zone(spot))
    };
    let minefields: Vec<SpotId> =
        (0..view.unseen_minefields()).filter_map(|_| dice.pick(table.spot_ids().filter(mined))).collect();
    let ours = view.revealed(side);
    let place = |game: &Game<W>, stand: StandId| {
        let fits = |&spot: &SpotId| !game.stand(stand).is_fighting() || game.room(side.enemy(), spot, Stands::NONE) > 0;
        let with_mates = dice.pick(game.platoon(stand) & view.unseen()).map(|mate| game.spot(mate)).filter(fits);
        let hides = || table.spot_ids().filter(unsearched);
        let at = with_mates
            .or_else(|| dice.pick(hides().filter(|&spot| game.in_zone(stand, spot)).filter(fits)))
            .or_else(|| dice.pick(hides()))
            .unwrap_or_default();
        let foe = dice.pick(view.seeing(ours, at)).or(ours.first()).map_or(at, |foe| view.spot(foe));
        (at, Facing::toward(table[foe].at - table[at].at))
    };
    view.imagine(place, minefields)
}
