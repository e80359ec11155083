//! When to assault, who joins in, and whether a commander helps the defence.

use fuego_core::game::Melee;
use fuego_core::odds::close_combat_chance;
use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::SpotId;

use super::charge::with_two_moves;
use super::manoeuvre::{Aim, Candidate, Group};
use super::ways::Appraisal;
use crate::judgement::facts::{Assault, Passage, Promise, eased, flag};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::exposure::{FILE, Leg};
use crate::standard::knowledge::outlook::Outlook;
use crate::standard::knowledge::posts::Post;
use crate::standard::{Standard, best_by};

/// The risk that a vehicle must save to spend a second move on an assault.
const SAFER: f32 = 0.02;

/// The attacker's lead in modifiers, or `None` if there would be no roll.
fn lead<const W: usize>(view: &View<W>, melee: Melee<W>) -> Option<i32> {
    view.modifiers(melee).map(|[attack, defence]| attack - defence)
}

fn chance<const W: usize>(view: &View<W>, melee: Melee<W>) -> f32 {
    lead(view, melee).map_or(1.0, close_combat_chance)
}

/// The defenders, with the commander who would do most for them.
fn expected_defence<const W: usize>(view: &View<W>, target: StandId) -> Stands<W> {
    let helper = best_by(view.helpers(target), |helper| view.rating(helper).close_combat.into())
        .filter(|&(_, rating)| rating > 0.0);
    helper.into_iter().fold(view.defenders(target), |defenders, (helper, _)| defenders.with(helper))
}

/// The enemies on one spot, as something to assault. Every group sees them alike.
#[derive(Clone, Copy)]
struct Quarry<const W: usize> {
    at: SpotId,
    target: StandId,
    defenders: Stands<W>,
    /// These two are worked out when first needed: the spoils for attackers without flames, and the outlook after a win.
    spoils: Option<f32>,
    outlook: Option<Outlook>,
}

/// An assault, apart from the way to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Storm<const W: usize> {
    party: Stands<W>,
    target: StandId,
    lead: Option<i32>,
    /// The gain from winning, the loss from losing, and the gain from making contact at all.
    prize: f32,
    stake: f32,
    reaching: f32,
}

#[derive(Default)]
pub(crate) struct Quarries<const W: usize> {
    list: Vec<Quarry<W>>,
    /// The versions of the threats and the stakes that they were listed for.
    versions: [u32; 2],
}

/// S7: a burnt building can never be held.
fn would_burn<const W: usize>(view: &View<W>, attackers: Stands<W>, at: SpotId) -> bool {
    view.table[at].structure && attackers.iter().any(|stand| view.stand(stand).profile.flame > 0)
}

impl<const W: usize> Standard<W> {
    /// Those of a group that would go in: its squads, and commanders who add something or must be seen.
    pub(crate) fn storming_party(&self, view: &View<W>, movers: Stands<W>, target: StandId) -> Stands<W> {
        let squads = movers.filter(|stand| view.may_assault(stand, target));
        let leaders = (movers & view.roster().leaders.fit()).filter(|leader| !view.stand(leader).timid) - squads;
        let best = best_by(leaders, |leader| view.rating(leader).close_combat.into());
        match best {
            _ if squads.is_empty() => squads,
            Some((leader, rating)) if rating > 0.0 || !view.in_command(squads, view.spot(target)) => {
                squads.with(leader)
            }
            _ => squads,
        }
    }

    /// The gain from winning against a stand, with any objective that it is all that defends.
    fn spoils(&self, view: &View<W>, attackers: Stands<W>, target: StandId) -> f32 {
        let (defenders, at) = (view.defenders(target), view.spot(target));
        let banked =
            (defenders & view.suppressed()).iter().map(|stand| self.w.suppress * self.stakes.worth(stand)).sum::<f32>();
        let objectives = view.objectives_at(at);
        let burns = would_burn(view, attackers, at);
        let cleared = objectives.map(|feature| {
            if burns && self.stakes.mood > 0.0 && !view.table[at].shelter.sixes_only {
                return -4.0 * self.stakes.features[feature.index()];
            }
            let left = view.inside((self.threats.known & view.roster().fighting.fit()) - defenders, feature).len();
            self.stakes.features[feature.index()] / (1 + left) as f32
        });
        self.w.assault * (self.stakes.in_melee(view, defenders) - banked + cleared.sum::<f32>())
    }

    pub(crate) fn consider_assaults(&mut self, view: &View<W>, group: &Group<W>) {
        if !group.movers.meets(view.roster().combatants.fit())
            || !view.has_close_combats_left()
            || view.only_the_head_moves() && !view.rules().ambush.head_may_assault
        {
            return;
        }
        self.list_quarries(view);
        let can_turn = with_two_moves(view, group.movers).is_some();
        for index in 0..self.quarries.list.len() {
            let at = self.quarries.list[index].at;
            let reach = group.region.map_or(view.table.moves(group.from), |region| self.regions[region].reach.row());
            // B7: a slit can be assaulted, though no move leads through it.
            if (reach.has(at) || at == group.from || view.table[at].walled || can_turn)
                && !self.route.has_failed(view, group.movers, at)
            {
                self.consider_assault(view, group, index);
            }
        }
    }

    fn list_quarries(&mut self, view: &View<W>) {
        let versions = [self.threats.version, self.stakes.version];
        if std::mem::replace(&mut self.quarries.versions, versions) == versions {
            return;
        }
        self.quarries.list.clear();
        let mut enemies = self.threats.known;
        while let Some(first) = enemies.first() {
            let at = view.spot(first);
            let there = view.at(enemies, at);
            enemies -= there;
            let weakness = |enemy: StandId| {
                let in_melee = if view.roster().squads.has(enemy) { 0.0 } else { 0.5 };
                // Of two that are as weak, it is the one worth more, and not the one that is listed first.
                2.0 * f32::from(u8::from(view.suppressed().has(enemy))) + in_melee + 0.02 * self.stakes.worth(enemy)
            };
            let target = best_by(there, weakness).map_or(first, |(target, _)| target);
            self.quarries.list.push(Quarry {
                at,
                target,
                defenders: expected_defence(view, target),
                spoils: None,
                outlook: None,
            });
        }
    }

    fn consider_assault(&mut self, view: &View<W>, group: &Group<W>, index: usize) {
        let Quarry { at: to, target, defenders, spoils, outlook } = self.quarries.list[index];
        let party = self.storming_party(view, group.movers, target);
        if party.is_empty() || !view.may_all_go(party, group.from, to, true) && with_two_moves(view, party).is_none() {
            return;
        }
        let lead = lead(view, Melee { attackers: party, defenders });
        let chance = lead.map_or(1.0, close_combat_chance);
        // K2: to reach some enemies is a gain, whoever wins the fight.
        let reaching = self.worth_of_reaching(view, defenders);
        // Only a last chance is worth long odds.
        let is_desperate = self.plan.posture.left.is_some_and(|left| left <= 2.0);
        if chance < if is_desperate { 0.05 } else { 0.4 } && reaching == 0.0 {
            return;
        }
        let is_fair_fight = lead.is_some() && !(defenders & view.roster().fighting.fit()).within(view.suppressed());
        if is_fair_fight && reaching == 0.0 && self.must_take_care(view, party) {
            return;
        }
        let spoils = match would_burn(view, party, to) {
            true => self.spoils(view, party, target),
            false => {
                let spoils = spoils.unwrap_or_else(|| self.spoils(view, party, target));
                *self.quarries.list[index].spoils.insert(spoils)
            }
        };
        let stake = self.w.defeat * self.stakes.in_melee(view, party);
        if chance < 0.65 && 2.0 * chance * spoils + reaching <= (1.0 - chance) * stake {
            return;
        }
        let outlook = outlook.unwrap_or_else(|| self.outlook(view, to, false, defenders));
        self.quarries.list[index].outlook = Some(outlook);
        let (roster, post) = (view.roster(), Post { unclaimed: 0.0, ..self.post_with(view, to, outlook) });
        let drives = party.meets(roster.vehicles.fit());
        let prize = spoils + if drives { 0.0 } else { self.arrival(&post, &self.scale(group.troop)) - group.departure };
        let assault = Assault {
            chance: 2.0 * chance - 1.0,
            spoils: eased(spoils) / 2.0,
            stake: eased(0.3 * stake),
            attackers: (party & roster.combatants.fit()).len() as f32 / 2.0,
            defenders: (defenders & roster.fighting.fit()).len() as f32 / 2.0,
            suppressed: flag(defenders.meets(view.suppressed())),
            objective: flag(view.objectives_at(to).next().is_some()),
            danger: eased(2.0 * outlook.danger),
            cover: flag(view.table[to].shelter.cover),
            vehicle: flag(drives),
            reckless: flag(party.iter().any(|stand| view.stand(stand).reckless)),
            reaching: eased(reaching),
        };
        let blank = (Promise::default().values(), Passage::default().values());
        let facts = Facts::new(Question::Assault, &[&blank.0, &blank.1, &group.facts.values(), &assault.values()]);
        let aim = Aim::Assault(Storm { party, target, lead, prize, stake, reaching });
        let guns = self.threats.guns(to) & self.threats.alert & defenders;
        let hazard = if drives { 0.0 } else { guns.iter().map(|gun| self.threats.shots(gun)[1].stop).sum() };
        let (passage, keep) = self.guess_passage(view, group, to, 0.5 * (hazard + outlook.hazard));
        let hope = keep * (chance * prize - (1.0 - chance) * stake) + reaching;
        let candidate = Candidate {
            group: *group,
            to,
            aim,
            facts,
            daring: 1.0,
            drill: 0.0,
            merit: 0.0,
            is_worked_out: false,
            look: self.hopes.current,
        };
        self.list(candidate, hope, keep * chance, passage);
    }

    pub(crate) fn work_out_assault(
        &mut self,
        view: &View<W>,
        candidate: usize,
        group: &Group<W>,
        to: SpotId,
        storm: Storm<W>,
    ) {
        let Storm { party, target, lead, prize, stake, reaching } = storm;
        let (is_straight, driver) = (view.may_all_go(party, group.from, to, true), with_two_moves(view, party));
        let extra_stand = i32::from(view.rules().close_combat.extra_stand);
        let chance_with =
            |missing: usize| lead.map_or(1.0, |lead| close_combat_chance(lead - missing as i32 * extra_stand));
        let squads = (party & view.roster().combatants.fit()).len().min(FILE);
        let worth = self.stakes.mean_worth(party);
        self.offer_journey(
            view,
            candidate,
            Leg { movers: party, from: group.from, to, assault: true, blinded: Stands::NONE },
            |standard, leg| {
                let straight = standard.safest_way(view, group, leg).filter(|_| is_straight);
                let risk = straight.as_ref().map_or(f32::MAX, |way| way.exposure.risk()) - SAFER;
                let round = driver.filter(|_| risk > 0.0).and_then(|vehicle| standard.way_round(view, vehicle, leg));
                let mut way = round.filter(|way| way.exposure.risk() < risk).or(straight)?;
                let exposure = way.exposure;
                // The chance of each number of squads being pinned on the way.
                let mut pinned = [0.0; FILE + 1];
                pinned[0] = 1.0;
                for place in 0..squads {
                    let through = (exposure.through[place] / (1.0 - (1.0 - exposure.keep) / squads as f32)).min(1.0);
                    for count in (0..=place + 1).rev() {
                        pinned[count] = pinned[count] * through
                            + count.checked_sub(1).map_or(0.0, |fewer| pinned[fewer] * (1.0 - through));
                    }
                }
                let (mut wins, mut cost, mut losses) = (0.0, 0.0, 0.0);
                for (missing, likelihood) in pinned[..squads].iter().enumerate() {
                    let win = chance_with(missing);
                    wins += likelihood * win;
                    losses += likelihood * (1.0 - win);
                    cost += likelihood * (1.0 - win) * stake * (1.0 - missing as f32 / party.len() as f32);
                }
                let gain =
                    exposure.keep * (wins * prize - cost) - worth * exposure.harm - standard.w.distance * way.feet
                        + reaching * exposure.through[0];
                way.journey.assault = Some((party, target));
                Some(Appraisal { way, gain, keep: exposure.keep * (1.0 - losses) })
            },
        );
    }

    /// C1: sends in more stands while the better odds outweigh the risk of losing the fight altogether.
    pub(crate) fn join(&mut self, view: &View<W>) -> Choice<W> {
        self.look(view);
        self.study_ground(view);
        let Some(target) = view.assaulted() else { return Choice::Pass };
        let (to, defenders, spoils) =
            (view.spot(target), expected_defence(view, target), self.spoils(view, view.contact(), target));
        let prospects = |attackers: Stands<W>| {
            let win = chance(view, Melee { attackers, defenders });
            win * spoils - (1.0 - win) * (self.w.defeat * self.stakes.in_melee(view, attackers) + self.w.initiative)
        };
        let now = prospects(view.contact());
        let joining = |stand| Choice::Assault { movers: Stands::one(stand), target };
        let able = view
            .mobile()
            .filter(|stand| view.table.can_assault(view.spot(stand), to) && view.check(joining(stand)).is_ok());
        let gain = |stand: StandId| {
            let (movers, from) = (Stands::one(stand), view.spot(stand));
            let exposure = self.exposure(view, Leg { movers, from, to, assault: true, blinded: Stands::NONE });
            let leaves = self.departure(view, movers, from, self.troop(view, movers))[0].max(0.0);
            exposure.through[0] * (prospects(view.contact() | movers) - now - 0.5 * leaves)
                - (1.0 - exposure.keep) * (now + self.w.initiative)
                - self.stakes.worth(stand) * exposure.harm
        };
        best_by(able, gain).filter(|&(_, gain)| gain > self.w.inertia).map_or(Choice::Pass, |(stand, _)| joining(stand))
    }

    /// C2: a commander helps when the better odds are worth his life.
    pub(crate) fn support(&mut self, view: &View<W>) -> Choice<W> {
        self.stakes.refresh(view, &self.w);
        let Some(target) = view.assaulted() else { return Choice::Pass };
        let attackers = view.contact();
        let prospects = |defenders: Stands<W>| {
            let lose = chance(view, Melee { attackers, defenders });
            (1.0 - lose) * (self.stakes.in_melee(view, attackers) + self.w.initiative)
                - lose * self.stakes.in_melee(view, defenders)
        };
        let alone = view.defenders(target);
        let best = best_by(view.helpers(target), |helper| prospects(alone.with(helper)));
        best.filter(|&(_, with)| with > prospects(alone)).map_or(Choice::Pass, |(helper, _)| Choice::Stand(helper))
    }
}
