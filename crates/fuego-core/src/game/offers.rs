//! What a person is offered once he has picked some stands, and what he can expect of each thing.

use fuego_table::{Edge, Facing, MAX_POINTS, Point, SpotId};
use itertools::{Itertools, chain, iproduct};

use super::{Game, Melee};
use crate::odds::close_combat_chance;
use crate::{Choice, Condition, Decision, Illegal, Odds, RallyResult, Roll, StandId, Stands};

/// The reactions that are looked through for the best, as a large crossfire has very many forms.
const MOST_REACTIONS: usize = 5000;

/// A choice that stands for all those which differ from it only in their facing.
#[derive(Clone, Copy, Debug)]
pub struct Offer<const W: usize> {
    pub choice: Choice<W>,
    /// The facing is still to be picked.
    pub turns: bool,
    pub forecast: Result<Forecast<W>, Illegal>,
}

/// It is worked out from what the decider can see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast<const W: usize> {
    /// The target's condition afterwards.
    pub odds: Option<Odds>,
    /// The chance that it works, for an action that loses the initiative if it does not.
    pub success: Option<f64>,
    /// The revealed enemies that are free to react, and would see the movers.
    pub watchers: Stands<W>,
    /// C2: what the attackers and the defenders would add to their dice.
    pub modifiers: Option<[i32; 2]>,
}

impl<const W: usize> Game<'_, W> {
    /// What these stands, or the whole side, can do. An attack on a revealed enemy is listed even if it is illegal.
    pub fn offers(&self, picked: Stands<W>) -> Vec<Offer<W>> {
        let is_theirs = |choice: &Choice<W>| choice.actors().is_empty() || choice.actors() == picked;
        let proposed = match self.pending() {
            Decision::Act => self.actions_of(picked).chain(self.other_actions().filter(is_theirs)).collect(),
            Decision::React => self.reactions_of(picked),
            Decision::Cards => Vec::new(),
            Decision::RallyMover => self.proposals().collect(),
            _ => Vec::from_iter(self.proposals().filter(is_theirs)),
        };
        let is_told = |choice: Choice<W>| matches!(choice, Choice::Fire { .. } | Choice::Assault { .. });
        let checked = chain(proposed, [Choice::Pass]).map(|choice| (choice, self.check(choice)));
        let kept = checked.filter(|&(choice, verdict)| verdict.is_ok() || is_told(choice) && choice.actors() == picked);
        let mut offers = Vec::<Offer<W>>::new();
        for (choice, verdict) in kept {
            let plain = choice.turned(Facing::default());
            if !offers.iter().rev().any(|offer| offer.choice.turned(Facing::default()) == plain) {
                offers.push(Offer {
                    choice,
                    turns: self.turns(choice),
                    forecast: verdict.map(|()| self.forecast(choice)),
                });
            }
        }
        offers
    }

    fn turns(&self, mut choice: Choice<W>) -> bool {
        let is_bearing =
            matches!(choice, Choice::Face(_) | Choice::Smoke { .. } | Choice::AirAttack(_) | Choice::Crew { .. });
        choice.facing_mut().is_some()
            && (is_bearing || choice.actors().iter().any(|stand| self.stand(stand).profile.has_facing()))
    }

    fn walk(&self, movers: Stands<W>, to: SpotId) -> Choice<W> {
        let from = self.spot(movers.first().unwrap_or_default());
        Choice::Move { movers, to, facing: Facing::toward(self.table[to].at - self.table[from].at) }
    }

    /// The moves and the fire of just these stands. A lone stand is also offered the best volleys that it can lead.
    fn actions_of(&self, picked: Stands<W>) -> impl Iterator<Item = Choice<W>> + '_ {
        let (enemy, on_table) = (self.decider().enemy(), picked.within(self.alive(self.decider())));
        let of_lead = move |lead: StandId| {
            let with_others = move |target| {
                let at = self.whereabouts(target);
                let able = self.with_clear_shot(self.able_to_harm(self.gunners(self.decider()), target, at), at);
                let firers =
                    (picked.len() == 1 && able.has(lead)).then(|| self.volley(lead, able, |from| self.sees(from, at)));
                firers.map(|firers| Choice::Fire { firers, target })
            };
            let shots = move |target| chain([Choice::Fire { firers: picked, target }], with_others(target));
            chain!(
                self.table.moves(self.spot(lead)).iter().map(move |to| self.walk(picked, to)),
                (self.revealed(enemy) | self.riders(enemy)).iter().flat_map(shots),
                self.revealed(enemy).iter().map(move |target| Choice::Assault { movers: picked, target }),
                self.table.feature_ids().map(move |feature| Choice::Recon { firers: picked, feature }),
                Facing::all()
                    .filter(move |_| picked.len() == 1)
                    .map(move |facing| Choice::Pivot { stand: lead, facing }),
                [Choice::StandUp(picked)],
                (picked.len() == 1).then_some(Choice::Unbog(lead)),
                Edge::ALL.map(|edge| Choice::Exit(picked, edge)),
            )
        };
        picked.first().filter(|_| on_table).into_iter().flat_map(of_lead)
    }

    fn other_actions(&self) -> impl Iterator<Item = Choice<W>> + '_ {
        chain!(self.missions_and_calls(), self.upkeep(), self.rides(), self.entrances())
    }

    /// With nobody picked, the best at each point of the move.
    fn reactions_of(&self, picked: Stands<W>) -> Vec<Choice<W>> {
        let mover = self.movement.mover;
        if !picked.is_empty() {
            let reaction = |(rider, point)| match rider == mover {
                true => Choice::React { point, firers: picked },
                false => Choice::ReactAtRider { point, firers: picked, rider },
            };
            return iproduct!(self.riders_of_mover().with(mover), self.movement.leg()).map(reaction).collect();
        }
        let harm = |&choice: &Choice<W>| {
            self.forecast(choice).odds.map_or(0.0, |odds| odds[Condition::Suppressed] + 2.0 * odds[Condition::Dead])
        };
        let legal = self.proposals().take(MOST_REACTIONS).filter(|&choice| self.check(choice).is_ok());
        let by_point = legal.chunk_by(|&choice| self.aimed_at(choice));
        by_point.into_iter().filter_map(|(_, alike)| alike.max_by(|a, b| harm(a).total_cmp(&harm(b)))).collect()
    }

    /// The stand that a choice attacks, and where.
    pub fn aimed_at(&self, choice: Choice<W>) -> Option<(StandId, SpotId)> {
        match choice {
            Choice::React { point, .. } | Choice::HandOfFate { point } => {
                Some((self.movement.mover, self.movement.path[point]))
            }
            Choice::ReactAtRider { point, rider, .. } => Some((rider, self.movement.path[point])),
            Choice::Fire { target, .. } | Choice::Assault { target, .. } | Choice::Barrage { target, .. } => {
                Some((target, self.whereabouts(target)))
            }
            Choice::AirAttack(strike) => Some((strike.target, self.whereabouts(strike.target))),
            _ => None,
        }
    }

    /// X1: who could fire on a move.
    fn watchers_of(&self, movers: Stands<W>, to: SpotId, assault: bool) -> Stands<W> {
        let (roster, enemy) = (self.roster(), self.decider().enemy());
        let armed = (self.gunners(enemy) & self.revealed(enemy)) & (roster.armed.fit() | roster.anti_tank.fit());
        let of_spot = |from| {
            let path = self.path(from, to, assault);
            self.add_watchers(
                &self.table.move_line(&path, to),
                armed - self.markers.no_fire,
                &mut [Stands::NONE; MAX_POINTS],
            )
        };
        let spots = movers.iter().map(|mover| if self.forces.alive.has(mover) { self.spot(mover) } else { to });
        spots.dedup().map(of_spot).fold(Stands::NONE, |all, some| all | some)
    }

    /// The choice must be legal.
    pub fn forecast(&self, choice: Choice<W>) -> Forecast<W> {
        let (mut forecast, target) =
            (Forecast::default(), self.aimed_at(choice).map(|(target, _)| target).unwrap_or_default());
        let after = |roll: Roll| {
            Some(Odds::certain(self.condition(target)).then(self.battle.odds.of(roll), &self.rules().fire))
        };
        match choice {
            Choice::Move { movers, to, .. } | Choice::Enter { movers, to, .. } => {
                forecast.watchers = self.watchers_of(movers, to, false)
            }
            Choice::Assault { movers, .. } => {
                let attackers = self.with_escorts(movers, self.spot(target)) | self.contact();
                forecast.modifiers = self.modifiers(Melee { attackers, defenders: self.defenders(target) });
                forecast.success =
                    Some(forecast.modifiers.map_or(1.0, |[own, other]| close_combat_chance(own - other).into()));
                forecast.watchers = self.watchers_of(movers, self.spot(target), true);
            }
            Choice::Fire { firers, .. } => {
                let before = if self.forces.carried.has(target) { Condition::Ready } else { self.condition(target) };
                let odds = self.fire_odds(firers, target);
                let successes = Condition::ALL.into_iter().filter(|after| after.is_success_over(before));
                (forecast.odds, forecast.success) = (Some(odds), Some(successes.map(|after| odds[after]).sum()));
            }
            Choice::React { point, firers } | Choice::ReactAtRider { point, firers, .. } => {
                forecast.odds = Some(self.reaction_odds(point, firers, target))
            }
            Choice::HandOfFate { point } if self.rules().hand_of_fate.mode != crate::rules::FateMode::AutoPin => {
                forecast.odds = after(self.fate_roll_on_mover(point))
            }
            Choice::Barrage { weapon, .. } => forecast.odds = after(self.barrage_roll(weapon, target)),
            Choice::Recon { firers, feature } => forecast.success = Some(self.recon_chance(firers, feature).into()),
            Choice::Rally { stand, commissar } => {
                forecast.success = Some(self.rally_roll(stand, commissar).chance(RallyResult::Rallied))
            }
            _ => {}
        }
        forecast
    }

    /// The rule that keeps some stands from going to, or being put at, a point of the table.
    pub fn bar_to(&self, picked: Stands<W>, point: Point) -> Option<Illegal> {
        let (at, facing, lead) = (self.table.spot_nearest(point)?, Facing::default(), picked.first());
        let choice = match self.pending() {
            Decision::LayMines | Decision::PlaceHead => Choice::Spot(at),
            Decision::Deploy(_) | Decision::Column => Choice::Place { stand: lead?, at, facing },
            Decision::Act if picked.within(self.alive(self.decider())) => lead.map(|_| self.walk(picked, at))?,
            Decision::Act => Choice::Enter { movers: picked, to: at, facing },
            _ => return None,
        };
        self.check(choice).err()
    }

    /// M2: a stand with those of its platoon that could move or fire with it.
    pub fn group_of(&self, stand: StandId) -> Stands<W> {
        match self.forces.alive.has(stand) {
            true => self.near(self.platoon(stand) & self.able(self.stand(stand).side), self.spot(stand)).with(stand),
            false => (self.platoon(stand) & self.entering()).with(stand),
        }
    }
}
