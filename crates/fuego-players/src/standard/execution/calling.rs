//! Whether to call for reinforcements (RF1, RF7), and how to make the enemy pay for his calls (RF1, RF2).

use fuego_core::battle::{Reward, TimeOut};
use fuego_core::reinforcements::{Penalty, Policy, Reinforcements, Scheme};
use fuego_core::rules::Morale;
use fuego_core::{Choice, Side, StandList, Stands, View};

use crate::standard::knowledge::stakes::{lead, strength};
use crate::standard::{Standard, best_by};

/// These are in squads: one initiative given away, one more feature to take, the whole of the clock, a
/// stand that is strafed, and the share of a stand's strength that a step of morale is.
const INITIATIVE: f32 = 0.5;
const FEATURE: f32 = 3.0;
const CLOCK: f32 = 10.0;
const STRAFED: f32 = 0.3;
const MORALE_STEP: f32 = 0.25;
/// The initiatives that it takes to get from the table's edge into the fight.
const MARCH: f32 = 2.0;

/// RF2: the feature that is hardest for the caller to get at, and best guarded.
pub(crate) fn demand_feature<const W: usize>(view: &View<W>) -> Choice<W> {
    let (table, caller) = (view.table, view.side().enemy());
    let edge = view.battle.edges[caller];
    let hardness = |feature| {
        let guards = view.inside(view.alive(view.side()) & view.roster().fighting.fit(), feature).len();
        edge.distance(table[feature].centre(), table.layout.size) / 12.0 + guards.min(3) as f32
    };
    best_by(table.feature_ids().filter(|&feature| view.may_demand(feature)), hardness)
        .map_or(Choice::Pass, |(feature, _)| Choice::Feature(feature))
}

impl<const W: usize> Standard<W> {
    /// RF1
    pub(crate) fn pick_strafing_target(&mut self, view: &View<W>) -> Choice<W> {
        self.stakes.refresh(view, &self.w);
        let gain = |target| self.stakes.worth(target) * if view.suppressed().has(target) { 1.3 } else { 1.0 };
        best_by(view.strafing_targets(), gain).map_or(Choice::Pass, |(target, _)| Choice::Stand(target))
    }

    /// A call, if its side's way of calling wants one now.
    #[inline]
    pub(crate) fn call_for_help(&mut self, view: &View<W>) -> Option<Choice<W>> {
        let offer = view
            .reinforcements(view.side())
            .filter(|offer| offer.policy != Policy::Never && !view.only_the_head_moves())?;
        let seats = (0..view.battle.seats[view.side()]).filter(|&seat| view.may_call(seat));
        seats.clone().next()?;
        self.take_stock(view);
        let lines = (0..offer.menu.len() as u8).map(Some).chain([None]);
        let calls = seats.flat_map(|seat| lines.clone().map(move |line| Choice::Call { seat, line }));
        let (call, gain) =
            best_by(calls.filter(|&call| view.check(call).is_ok()), |call| self.worth_of_calling(view, offer, call))?;
        let is_wanted = match offer.policy {
            Policy::WhenLosing => self.is_losing(view),
            Policy::Judgement => gain > 0.0,
            _ => true,
        };
        is_wanted.then_some(call)
    }

    fn strength_of(&self, view: &View<W>, stands: Stands<W>) -> f32 {
        stands.iter().map(|stand| strength(view, stand, &self.w)).sum()
    }

    /// Behind on points, or with none between the sides, the more worn or short of time.
    fn is_losing(&self, view: &View<W>) -> bool {
        let (side, victory) = (view.side(), &view.battle.victory);
        let worn = |side: Side| {
            let lost = self.strength_of(view, view.dead() & view.roster().sides[side].fit());
            lost / (lost + self.strength_of(view, view.alive(side))).max(1.0)
        };
        let is_late = matches!(victory.time_out, TimeOut::Winner(party) if view.side_of(party) != side)
            && self.stakes.elapsed > 0.5;
        match lead(view, side) {
            0 => is_late || worn(side) > worn(side.enemy()),
            lead => lead < 0,
        }
    }

    /// The share of a whole game's use that is left for stands that come after so many initiatives.
    fn time_for(&self, view: &View<W>, delay: u8) -> f32 {
        let Some(clock) = view.battle.clock else { return 1.0 };
        let rolls = clock.usual_length() as f32 / clock.step as f32 * 6.0 / f32::from(7 - clock.on);
        let initiatives = if clock.after.is_some() { rolls } else { rolls / 2.0 };
        (1.0 - view.minutes() as f32 / clock.usual_length() as f32 - (f32::from(delay) + MARCH) / initiatives).max(0.0)
    }

    /// The worth of a point that counts only if the game goes the distance.
    fn point_at_the_end(&self, view: &View<W>) -> f32 {
        let victory = &view.battle.victory;
        let mut rewards =
            victory.holds.iter().map(|hold| hold.reward).chain(victory.goals.iter().map(|goal| goal.reward));
        let can_end_early =
            victory.casualty_limits.iter().any(Option::is_some) || rewards.any(|reward| reward == Reward::Win);
        self.stakes.point * if can_end_early { 0.2 + 0.8 * self.stakes.elapsed * self.stakes.elapsed } else { 1.0 }
    }

    fn worth_of_calling(&self, view: &View<W>, offer: &Reinforcements, call: Choice<W>) -> f32 {
        let (side, rules) = (view.side(), &view.rules().reinforcements);
        // More stands do not raise a casualty limit.
        let room = if view.losses_to_spare(side).is_some() { 0.5 } else { 1.0 };
        let use_of = |stands: Stands<W>, delay| room * self.strength_of(view, stands) * self.time_for(view, delay);
        let (die, green_company) = match (&offer.scheme, call) {
            (Scheme::Chart { die, green_companies }, _) => {
                (die, green_companies.iter().map(StandList::fit).find(|company| company.within(view.spare())))
            }
            (_, Choice::Call { seat, line: Some(line) }) => {
                let stands = view.for_sale(seat, line).unwrap_or_default();
                return use_of(stands, 0) - self.point_at_the_end(view) * offer.expected_price(line.into());
            }
            _ => return 0.0,
        };
        let count = die.iter().map(|&face| f32::from(face)).sum::<f32>() / 6.0;
        let troops = |delay| {
            let line = |faces: usize, copy: &StandList| faces as f32 / 6.0 * use_of(copy.fit(), delay);
            count * offer.menu.iter().map(|each| line(each.faces.len(), &each.types[0][0])).sum::<f32>()
        };
        let steps = |stand| {
            MORALE_STEP * f32::from(view.morale(stand) as u8 - Morale::Green as u8) * strength(view, stand, &self.w)
        };
        let greening = use_of(green_company.unwrap_or_default(), 0) - view.alive(side).iter().map(steps).sum::<f32>();
        let cost = |penalty| match penalty {
            Penalty::Points(points) => f32::from(points) * self.point_at_the_end(view),
            Penalty::Feature(_) => FEATURE,
            Penalty::ClockRolls(rolls) => view.battle.clock.map_or(0.0, |clock| {
                CLOCK * f32::from(rolls) * f32::from(7 - clock.on) / 6.0 * clock.step as f32
                    / clock.usual_length() as f32
            }),
            Penalty::Artillery(_) => self.w.battery,
            Penalty::Run(run) => INITIATIVE * f32::from(run - 1),
        };
        let strafing =
            STRAFED * self.stakes.squad * view.strafing_targets().len().min(rules.strafed_stands.into()) as f32;
        2.0 * troops(0) + 2.0 * troops(rules.delay) + greening
            - cost(view.penalty(side))
            - cost(Penalty::Run(rules.run))
            - strafing
    }
}
