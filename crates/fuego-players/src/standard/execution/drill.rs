//! The plain actions that the spoilers are made of. None of them asks the networks.

use fuego_core::battle::Task;
use fuego_core::game::Melee;
use fuego_core::{Choice, Stands, View};
use fuego_table::SpotId;

use crate::judgement::facts::flag;
use crate::standard::knowledge::distances;
use crate::standard::knowledge::exposure::Leg;
use crate::standard::knowledge::posts::Part;
use crate::standard::{Plan, Standard, best_by};

/// The inches of progress that cover is worth, and each point by which an assault would lead.
const COVER: f32 = 8.0;
const ASSAULT: f32 = 20.0;
/// A dash with this chance of keeping the initiative counts as safe.
const SAFE: f32 = 0.8;

pub(crate) enum Risk {
    None,
    Some,
}

type Dash<const W: usize> = (f32, Choice<W>, Stands<W>, SpotId);

impl<const W: usize> Standard<W> {
    /// The action that promises most by rule of thumb, of those that one look offers, and its chance of keeping the initiative.
    fn plainly_best(&mut self, view: &View<W>, consider: impl FnOnce(&mut Self)) -> Option<(Choice<W>, f32)> {
        self.look(view);
        self.options.restart();
        consider(self);
        let best = best_by(&self.options.list, |offer| offer.facts.values()[0]).filter(|&(_, prior)| prior > 0.0);
        let rated = best?.0.rated();
        if let Plan::Now(choice) = rated.plan {
            view.check(choice).is_ok().then_some((choice, rated.keep))
        } else {
            None
        }
    }

    /// It may be recon by fire, or a chore such as dismounting that has to come first.
    pub fn best_volley(&mut self, view: &View<W>) -> Option<(Choice<W>, f32)> {
        self.plainly_best(view, |standard| {
            standard.consider_fire(view);
            standard.consider_recon(view);
            standard.consider_chores(view);
            standard.consider_transport(view);
        })
    }

    pub fn best_shelling(&mut self, view: &View<W>) -> Option<Choice<W>> {
        self.plainly_best(view, |standard| {
            standard.consider_barrages(view);
            standard.consider_air_attack(view);
        })
        .map(|(choice, _)| choice)
    }

    /// M4: a stand that is under fire in the open hugs the ground.
    pub fn get_down(&self, view: &View<W>) -> Option<Choice<W>> {
        self.should_hug(view, None).map(Choice::HugGround)
    }

    /// The best way off the table, assault or straight move toward a goal that any group has.
    pub fn best_dash(&mut self, view: &View<W>) -> Option<(Choice<W>, Risk)> {
        let (roster, mut mobile, mut inches) = (view.roster(), view.mobile(), Vec::new());
        self.study_ground(view);
        distances::on_foot(view, &self.ground.goals, &mut inches);
        let mut dashes = Vec::new();
        while let Some(first) = (mobile & roster.fighting.fit()).first() {
            let from = view.spot(first);
            let mates = mobile & view.platoon(first) & self.ours.on(from);
            let group = if roster.vehicles.has(first) { Stands::one(first) } else { mates.with(first) };
            mobile -= group;
            // One stand stays in an objective that has been taken.
            let others = (self.ours.within(view.table[from].feature) - group) & roster.fighting.fit();
            let is_needed = view.objectives_at(from).next().is_some() && others.is_empty();
            let group = if is_needed { group.without(first) } else { group };
            if group.meets(roster.fighting.fit()) {
                self.list_dashes(view, group, from, &inches, &mut dashes);
            }
        }
        dashes.sort_by(|a, b| b.0.total_cmp(&a.0));
        dashes.into_iter().find_map(|(_, dash, movers, to)| {
            let dash = if movers.meets(view.hugging()) { Choice::StandUp(movers & view.hugging()) } else { dash };
            view.check(dash).ok()?;
            let from = view.spot(movers.first()?);
            let is_safe = self
                .exposure(view, Leg { assault: matches!(dash, Choice::Assault { .. }), ..Leg::walk(movers, from, to) })
                .keep
                > SAFE;
            Some((dash, if is_safe { Risk::None } else { Risk::Some }))
        })
    }

    /// Adds each of a group's dashes, with its worth in inches of progress, its movers and where they would go.
    fn list_dashes(&self, view: &View<W>, group: Stands<W>, from: SpotId, inches: &[f32], dashes: &mut Vec<Dash<W>>) {
        let (table, fighters) = (view.table, group & view.roster().fighting.fit());
        for goal in view.open_goals(view.side()) {
            if let Task::Exit(edge, _) = goal.task
                && fighters.iter().all(|stand| view.has_way_out(stand, from, edge))
            {
                dashes.push((f32::MAX, Choice::Exit(fighters, edge), fighters, from));
            }
        }
        for target in self.threats.known.filter(|enemy| table.can_assault(from, view.spot(enemy))) {
            let movers = self.storming_party(view, group, target);
            let lead = view.modifiers(Melee { attackers: movers, defenders: view.defenders(target) });
            let lead = lead.map_or(i32::from(u8::MAX), |[attack, defence]| attack - defence);
            if lead > 0 && !movers.is_empty() {
                dashes.push((ASSAULT * lead as f32, Choice::Assault { movers, target }, movers, view.spot(target)));
            }
        }
        let worth = |spot: SpotId| {
            let is_claimed = self.ground.posts.of(spot, Part::Unclaimed) > 0.0;
            let is_exposed = !table[spot].shelter.cover && !self.threats.guns(spot).is_empty();
            COVER * (flag(is_claimed) + flag(table[spot].shelter.cover) - 2.0 * flag(is_exposed)) - inches[spot.index()]
        };
        let is_open = |&to: &SpotId| {
            inches[to.index()] < inches[from.index()] - 1.0
                && view.at(self.threats.known, to).is_empty()
                && view.may_all_go(group, from, to, false)
                && view.in_command(group, to)
                && self.those_that_fit(view, group, to).meets(fighters)
        };
        if let Some((to, there)) =
            best_by(table.moves(from).iter().filter(is_open), worth).filter(|&(_, there)| there > worth(from))
        {
            let (movers, facing) = (self.those_that_fit(view, group, to), self.facing_from(view, to));
            dashes.push(((there - worth(from)).min(ASSAULT), Choice::Move { movers, to, facing }, movers, to));
        }
    }
}
