//! Answering the enemy's moves: reactive fire and the Hand of Fate.

use fuego_core::game::Gait;
use fuego_core::rules::FateMode;
use fuego_core::{Choice, Condition, Odds, RallyResult, Side, Stands, View};

use super::options::promise;
use crate::judgement::facts::{Reaction, eased, flag};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::posts::closeness;
use crate::standard::knowledge::stakes::reserves;
use crate::standard::{Plan, Standard, best_by};

impl<const W: usize> Standard<W> {
    /// The gain from attacking the mover at a point of its path with these odds.
    fn interception(&self, view: &View<W>, point: usize, odds: &Odds, charging: bool) -> f32 {
        let (w, movement) = (&self.w, view.movement());
        let [miss, pin, suppress, kill] = odds.0;
        let odds = if charging { Odds([miss + pin, 0.0, 0.0, suppress + kill]) } else { *odds };
        let [miss, pin, suppress, kill] = odds.0.map(|chance| chance as f32);
        let (at, end) = (movement.path[point], movement.path[movement.path.len() - 1]);
        // A stand halted under our guns can be finished off when the initiative is ours.
        let guns = view.covering(view.able_to_harm(view.gunners(view.side()), movement.mover, at), at);
        let punch: f32 = guns.iter().map(|gun| self.threats.shot_at(view, gun, movement.mover, at).stop).sum();
        let caught = w.catch * punch.min(1.0) * self.stakes.worth(movement.mover) * (suppress + 0.3 * pin);
        let thwarted = match movement.gait {
            Gait::Assault(_) => w.repel * (suppress + kill + 0.4 * pin),
            Gait::Exit(_) => (1.0 - miss) * self.stakes.worth(movement.mover),
            _ if at != end => {
                let objectives = view.objectives_at(end);
                (1.0 - miss)
                    * (0.02 + w.guard * objectives.map(|feature| self.stakes.features[feature.index()]).sum::<f32>())
            }
            _ => 0.0,
        };
        let turnover = if movement.has_failed() { 0.0 } else { self.stakes.initiative * (suppress + kill) };
        // M5: a squad that its PC leaves behind is stuck until he comes back.
        let left_behind = view.roster().led.has(movement.mover)
            && view.guides(movement.mover).meets(movement.following)
            && !view.sees(at, end);
        let parted = if left_behind { w.parting * (pin + suppress) } else { 0.0 };
        self.stakes.harm(movement.mover, Condition::Ready, &odds, w) + caught + thwarted + turnover + parted
    }

    /// What an attack on the mover at a point of its path would be, whoever makes it.
    fn reaction(&self, view: &View<W>, point: usize, odds: &Odds) -> Reaction {
        let (roster, table, movement) = (view.roster(), view.table, view.movement());
        let (at, end) = (movement.path[point], movement.path[movement.path.len() - 1]);
        let nearest = view.alive(view.side()).iter().map(|stand| table.distance_squared(end, view.spot(stand)));
        Reaction {
            kills: 4.0 * odds[Condition::Dead] as f32,
            suppresses: 2.0 * odds[Condition::Suppressed] as f32,
            misses: 2.0 * odds[Condition::Ready] as f32,
            worth: eased(self.stakes.worth(movement.mover)) / 2.0,
            following: movement.following.len() as f32 / 2.0,
            has_failed: flag(movement.has_failed()),
            assault: flag(matches!(movement.gait, Gait::Assault(_))),
            leaving: flag(matches!(movement.gait, Gait::Exit(_))),
            to_objective: flag(view.objectives_at(end).next().is_some()),
            to_cover: flag(table[end].shelter.cover),
            halted_short: flag(at != end),
            halted_in_open: flag(!table[at].shelter.cover),
            commander: flag(!roster.fighting.has(movement.mover)),
            vehicle: flag(roster.vehicles.has(movement.mover)),
            closeness: closeness(nearest.fold(f32::MAX, f32::min).sqrt()),
            ..Reaction::default()
        }
    }

    fn offer_reaction(&mut self, choice: Choice<W>, gain: f32, reaction: Reaction) {
        let facts = Facts::new(Question::Reaction, &[&promise(gain, 0.5).values(), &reaction.values()]);
        self.offer(Plan::Now(choice), facts, reaction.reveals);
    }

    fn best_reaction(&mut self, may_pass: bool) -> Choice<W> {
        if let Plan::Now(choice) = self.pick_plan(may_pass).plan { choice } else { Choice::Pass }
    }

    pub(crate) fn react(&mut self, view: &View<W>) -> Choice<W> {
        self.take_stock(view);
        self.ours.refresh(view);
        let movement = view.movement();
        let end = movement.path[movement.path.len() - 1];
        // Those that the mover is about to walk into have nothing left to hide.
        let found = view.hidden() & self.ours.within(view.table[end].feature);
        // Each group of firers, with its gain at the point that suits it best.
        let mut volleys: Vec<(Stands<W>, f32, usize, Odds)> = Vec::new();
        for point in movement.leg() {
            let able = view.reactors(point);
            let mut weigh = |firers: Stands<W>| {
                let odds = view.reaction_odds(point, firers, movement.mover);
                let marked = odds[Condition::Ready] as f32 * firers.len() as f32;
                let gain = self.interception(view, point, &odds, view.is_charging()) - self.w.no_fire * marked;
                match volleys.iter_mut().find(|volley| volley.0 == firers) {
                    Some(volley) if gain > volley.1 => *volley = (firers, gain, point, odds),
                    Some(_) => {}
                    None => volleys.push((firers, gain, point, odds)),
                }
            };
            for pool in
                [able, able - (view.hidden() - found)].into_iter().take(1 + usize::from(able.meets(view.hidden())))
            {
                let mut leads = pool;
                while let Some(lead) = leads.first() {
                    let directs = |director| self.temperament.is_schooled && view.sees_mover(director, point);
                    let firers = view.volley(lead, pool, directs);
                    leads -= firers;
                    weigh(firers);
                }
            }
        }
        self.options.restart();
        for (firers, gain, point, odds) in volleys {
            let reveals = self.exposed_by(view, firers - found);
            let reaction = Reaction {
                firers: firers.len() as f32 / 2.0,
                share: firers.len() as f32 / view.alert(view.side()).len().max(1) as f32,
                reveals: eased(reveals) / 2.0,
                ..self.reaction(view, point, &odds)
            };
            let gain = gain - self.w.hold_fire * reveals - self.flash(view, firers);
            self.offer_reaction(Choice::React { point, firers }, gain, reaction);
        }
        // V7: those who cannot harm a tank may do better against whoever rides on it.
        for rider in view.riders_of_mover().iter().filter(|_| !view.must_react()) {
            for point in movement.leg() {
                let able = view.reactors_at(rider, point) - view.hidden();
                let Some(firers) =
                    able.first().map(|lead| view.volley(lead, able, |director| view.sees_mover(director, point)))
                else {
                    continue;
                };
                let odds = view.reaction_odds(point, firers, rider);
                let gain = self.stakes.harm(rider, Condition::Ready, &odds, &self.w) - self.flash(view, firers);
                self.offer_reaction(
                    Choice::ReactAtRider { point, firers, rider },
                    gain,
                    self.reaction(view, point, &odds),
                );
            }
        }
        self.best_reaction(!view.must_react())
    }

    /// HF3: spends a roll on a move that matters. The bar drops as the end nears, and faster the more
    /// rolls are left, so that none is hoarded.
    pub(crate) fn tempt_fate(&mut self, view: &View<W>) -> Choice<W> {
        self.take_stock(view);
        let (movement, side) = (view.movement(), view.side());
        let (point, gain) = match view.rules().hand_of_fate.mode {
            FateMode::Fire => {
                let odds = |point| view.battle.odds.of(view.fate_roll_on_mover(point));
                best_by(view.fate_points(), |point| self.interception(view, point, odds(point), view.defies_fate()))
                    .unwrap_or_default()
            }
            FateMode::AutoPin => {
                let point = view.fate_points().next().unwrap_or_default();
                let fails = 1.0
                    - view
                        .rally_roll_at(movement.mover, movement.path[0], Condition::Pinned, false)
                        .chance(RallyResult::Rallied);
                let pinned = self.interception(view, point, &Odds([1.0 - fails, fails, 0.0, 0.0]), false);
                let assault = if matches!(movement.gait, Gait::Assault(_)) { 0.6 * self.w.repel } else { 0.0 };
                let turnover = if movement.has_failed() { 0.0 } else { self.stakes.initiative + assault };
                // It never harms the stand, so the best chances are worth less than those of a roll.
                (point, 1.5 * (pinned + fails as f32 * turnover))
            }
        };
        let worn = Side::BOTH.map(|each| {
            let lost = (view.dead() & view.roster().fighting.fit() & view.roster().sides[each].fit()).len() as f32;
            lost / (lost + reserves(view, each) - 1.0).max(1.0)
        });
        let left = 1.0 - self.stakes.elapsed.max(worn[0]).max(worn[1]);
        let bar = self.w.fate * left * left / f32::from(view.fate_rolls(side)).sqrt().sqrt();
        if !self.temperament.is_schooled {
            return Choice::HandOfFate { point };
        }
        if gain <= bar {
            return Choice::Pass;
        }
        let odds = view.battle.odds.of(view.fate_roll_on_mover(point));
        self.options.restart();
        self.offer_reaction(
            Choice::HandOfFate { point },
            gain - bar,
            Reaction { fate: 1.0, ..self.reaction(view, point, odds) },
        );
        self.best_reaction(true)
    }
}
