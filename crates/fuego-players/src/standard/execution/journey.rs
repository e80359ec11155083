//! Carries out a journey one move action at a time, for as long as nothing happens to upset it.

use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::SpotId;

use crate::standard::Standard;

/// A walk through dead ground, and one last move out of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Journey<const W: usize> {
    pub movers: Stands<W>,
    /// Where the last move starts. If that is where the movers are, there is no walk.
    pub launch: SpotId,
    pub to: SpotId,
    /// The stands that go in, and their target.
    pub assault: Option<(Stands<W>, StandId)>,
}

/// All that changes when dice are rolled or something is found.
type Situation<const W: usize> = (u32, usize, [Stands<W>; 5]);

fn situation<const W: usize>(view: &View<W>) -> Situation<W> {
    (
        view.initiatives(),
        view.minefields().len(),
        [view.dead(), view.pinned(), view.suppressed(), view.no_fire(), view.unseen()],
    )
}

#[derive(Default)]
pub(crate) struct Route<const W: usize> {
    /// The journey under way, and the situation that it was planned in.
    current: Option<(Journey<W>, Situation<W>)>,
    /// The screens that must be on the table before it starts.
    needs_smoke: Option<usize>,
    /// The spots still to pass, last first.
    ahead: Vec<SpotId>,
    /// Journeys that proved impossible, and in which initiative.
    failed: Vec<(u32, Stands<W>, SpotId)>,
}

impl<const W: usize> Route<W> {
    pub fn forget(&mut self) {
        (self.current, self.needs_smoke) = (None, None);
        self.failed.clear();
    }

    pub fn has_failed(&self, view: &View<W>, movers: Stands<W>, to: SpotId) -> bool {
        self.failed.contains(&(view.initiatives(), movers, to))
            || movers.first().is_some_and(|stand| view.would_return(stand, to))
    }

    pub fn await_smoke(&mut self, view: &View<W>, journey: Journey<W>) {
        (self.current, self.needs_smoke) = (Some((journey, situation(view))), Some(view.smoke().len() + 1));
    }
}

impl<const W: usize> Standard<W> {
    pub(crate) fn set_out(&mut self, view: &View<W>, journey: Journey<W>) -> Option<Choice<W>> {
        let from = view.spot(journey.movers.first()?);
        self.route.ahead.clear();
        self.route.current = Some((journey, situation(view)));
        self.hopes.stir(view, journey.movers);
        if journey.launch != from && journey.movers.meets(view.roster().vehicles.fit()) {
            let facing = self.facing_for(view, journey.movers, journey.launch);
            let drive = Choice::Move { movers: journey.movers, to: journey.launch, facing };
            return self.or_give_up(view, journey, Some(drive).filter(|&drive| view.check(drive).is_ok()));
        }
        if journey.launch != from {
            let region = self.region_around(view, from);
            if !self.regions[region].inside.has(journey.launch) {
                return self.or_give_up(view, journey, None);
            }
            if !self.find_way(view, from, journey.launch) {
                // The dead ground is smaller than was thought, so all is weighed again.
                self.route.current = None;
                return None;
            }
        }
        let first = self.next_leg(view, journey);
        self.or_give_up(view, journey, first)
    }

    /// Plans a walk through dead ground. X1: a narrow lane of fire can run between two spots that are both safe. Lanes are
    /// too costly to look for everywhere, so a spot that cannot be reached without crossing one is struck out of the dead ground as it is found.
    fn find_way(&mut self, view: &View<W>, from: SpotId, to: SpotId) -> bool {
        let region = self.region_around(view, from);
        match self.regions[region].way_to(view.table, to, |start, end| !self.crosses_lane(view, start, end)) {
            Ok(walk) => self.route.ahead = walk,
            Err(cut_off) => cut_off.into_iter().for_each(|spot| self.regions.strike_out(spot)),
        }
        !self.route.ahead.is_empty()
    }

    /// Whether a move would draw fire that was not reckoned with. A stand that is under fire already expects it as it leaves.
    fn crosses_lane(&self, view: &View<W>, from: SpotId, to: SpotId) -> bool {
        let is_under_fire = self.threats.guns(from).meets(self.threats.alert);
        let is_in_one_feature =
            view.table[from].feature.is_some() && view.table[from].feature == view.table[to].feature;
        if self.threats.alert.is_empty()
            || is_in_one_feature && !is_under_fire
            || is_under_fire && !view.is_retreat(view.side(), from, to)
        {
            return false;
        }
        let watchers = Self::watchers(view, &view.table.path(from, to), to, self.threats.alert);
        !watchers[usize::from(is_under_fire)..].iter().all(Stands::is_empty)
    }

    /// The next action of the journey under way, if there is one and it still stands.
    pub(crate) fn travel(&mut self, view: &View<W>) -> Option<Choice<W>> {
        let smoke = self.route.needs_smoke.take();
        let (journey, planned_in) = self.route.current.take()?;
        if planned_in != situation(view) || smoke.is_some_and(|screens| view.smoke().len() < screens) {
            return None;
        }
        if smoke.is_some() {
            self.look(view);
            self.find_dead_ground(view);
            return self.set_out(view, journey);
        }
        self.route.current = Some((journey, planned_in));
        let next = self.next_leg(view, journey);
        self.or_give_up(view, journey, next)
    }

    fn or_give_up(&mut self, view: &View<W>, journey: Journey<W>, next: Option<Choice<W>>) -> Option<Choice<W>> {
        if next.is_none() {
            self.route.current = None;
            self.route.failed.retain(|&(initiative, ..)| initiative == view.initiatives());
            self.route.failed.push((view.initiatives(), journey.movers, journey.to));
        }
        next
    }

    fn next_leg(&mut self, view: &View<W>, journey: Journey<W>) -> Option<Choice<W>> {
        let Journey { movers, to, .. } = journey;
        let (table, from) = (view.table, view.spot(movers.first()?));
        let legal = |choice: &Choice<W>| view.check(*choice).is_ok();
        if movers.meets(view.hugging()) {
            return Some(Choice::StandUp(movers & view.hugging())).filter(legal);
        }
        let has_crew = movers.iter().any(|stand| view.stand(stand).profile.has_facing());
        let facing = if has_crew { self.facing_for(view, movers, to) } else { Default::default() };
        let walk = |to| Choice::Move { movers, to, facing };
        // One straight move does for several steps, if all of it is in dead ground.
        let safe = &self.regions.safe;
        let is_clear = |spot: SpotId| {
            table.moves(from).has(spot)
                && (safe.has(from)
                    || self.route.ahead.last() == Some(&spot)
                    || !self.threats.guns(from).meets(self.threats.alert)
                    || view.is_retreat(view.side(), from, spot))
                && (self.route.ahead.last() == Some(&spot)
                    || table.path(from, spot)[1..].iter().all(|&point| safe.has(point))
                        && !self.crosses_lane(view, from, spot))
                && (table.steps(from).has(spot)
                    || !view
                        .minefields()
                        .iter()
                        .any(|mines| view.mined_area(mines).meets(table[from].at, table[spot].at)))
        };
        if self.route.ahead.is_empty() || journey.assault.is_none() && is_clear(to) {
            self.route.current = None;
            return Some(journey.assault.map_or(walk(to), |(movers, target)| Choice::Assault { movers, target }))
                .filter(legal);
        }
        let farthest = self.route.ahead.iter().position(|&spot| is_clear(spot) && legal(&walk(spot)))?;
        let next = self.route.ahead[farthest];
        self.route.ahead.truncate(farthest);
        if next == to {
            self.route.current = None;
        }
        Some(walk(next))
    }
}
