//! Makes one stand out of its line, what the line inherits, and the side's keys.

use fuego_core::assumed::{Assumed, Assumptions};
use fuego_core::battle::Clock;
use fuego_core::roster::{Entry, PlatoonId, Rating, State, When};
use fuego_core::rules::{Allegiance, Army, Class, Command, Morale, Rank, Trait};
use fuego_core::{Rules, Stand, StandList};
use fuego_table::Edge;

use super::arming;
use super::item::{Item, Thing, What};
use super::line::{Line, Objection};
use super::notes::Due;
use super::orders::Orders;
use super::tags::Tags;
use crate::Problem;
use crate::file::SideFile;
use crate::format::{AFRICAN_VEHICLES, SECOND_WORLD_WAR};

/// What a line inherits from the formations above it.
#[derive(Clone, Default)]
pub(super) struct Above {
    pub tags: Tags,
    pub defaults: Tags,
    pub formation: usize,
    pub deployment: usize,
    pub optional: bool,
    pub entry: Entry,
    pub edge: Option<Edge>,
    pub is_off_table: bool,
    pub is_immobile: bool,
    /// The line that says it is late without saying when, and its refusal.
    pub untimed: Option<(Line, Objection)>,
    pub labels: Vec<String>,
}

impl Above {
    /// What an item has, and hands on.
    pub fn within(&self, item: &Item, orders: &Orders) -> Result<Self, Problem> {
        let (notes, mut own) = (&item.notes, self.clone());
        (own.tags, own.defaults) = (notes.tags.over(&self.tags), item.defaults.over(&self.defaults));
        own.is_off_table = notes.off_table.unwrap_or(self.is_off_table);
        own.edge = notes.arrival.edge.or(self.edge);
        own.labels.extend(notes.label.clone());
        let has_key = orders.coming.arrivals.iter().any(|(unit, _)| Some(*unit) == notes.label.as_deref());
        let late = notes.arrival.late.as_ref().or((notes.off_table == Some(true)).then_some(&item.at));
        if let Some(at) = late.filter(|_| !orders.is_spare && !has_key) {
            let end = item.written.end.max(item.at.end);
            match (notes.arrival.due, orders.coming.edge) {
                (_, None) if notes.arrival.late.is_some() => {
                    return Err(item.line.tell(&Objection::new(at, "nobody arrives late in an exchange")));
                }
                (Some(due), Some(edge)) => {
                    let when =
                        when(due, orders.coming.clock).map_err(|why| item.line.tell(&Objection::new(at, why)))?;
                    own.entry = Entry::Arrives(when, own.edge.unwrap_or(edge));
                }
                _ => {
                    let message = format!("`{}` has no time of arrival, and may not start on the table", item.name);
                    own.untimed =
                        Some((item.line.clone(), Objection::new(at, message).insert(end, " (from initiative 3)")));
                }
            }
        }
        if let (Entry::Arrives(_, by), Some(edge)) = (&mut own.entry, notes.arrival.edge) {
            *by = edge;
        }
        Ok(own.under_keys(item, orders))
    }

    /// A `unit` key replaces what its own line says.
    pub fn under_keys(mut self, item: &Item, orders: &Orders) -> Self {
        let Some(label) = item.notes.label.as_deref() else { return self };
        if let Some(unit) = orders.file.unit.get(label) {
            let keys = Tags { morale: unit.morale, allegiance: unit.allegiance, state: unit.state, ..Tags::default() };
            self.tags = keys.over(&self.tags);
            self.is_immobile = unit.immobile.unwrap_or(self.is_immobile);
        }
        let coming = orders.coming;
        self.deployment =
            coming.deployments.iter().find(|(unit, _)| *unit == label).map_or(self.deployment, |own| own.1);
        self.entry = coming.arrivals.iter().find(|(unit, _)| *unit == label).map_or(self.entry, |own| own.1);
        self
    }
}

fn when(due: Due, clock: Option<Clock>) -> Result<When, String> {
    let minutes = match (due, clock) {
        (Due::Initiative(number), _) => return Ok(When::Initiative(number)),
        (Due::Minutes(minutes), Some(_)) => minutes,
        (Due::Minutes(_), None) => return Err("a time in minutes needs a `[clock]`".to_owned()),
        (Due::TimeOfDay(time), _) => {
            clock.and_then(|clock| clock.minutes_to(time)).ok_or("a time of day needs `clock.start`")?
        }
    };
    match clock.is_some_and(|clock| clock.shows(minutes)) {
        true => Ok(When::Minutes(minutes)),
        false => Err("the game is over before its clock shows this time".to_owned()),
    }
}

/// Refuses what a line says that cannot be true of its stand, work or formation.
pub(super) fn check_notes(item: &Item, above: &Above, orders: &Orders) -> Result<(), Problem> {
    let (named, thing) = (&item.notes, if let What::Thing(thing) = item.what { Some(thing) } else { None });
    let rules = orders.rules;
    let (kind, armed) = match thing {
        Some(Thing::Stand { kind, weapon, .. }) => (Some(&rules.stand[kind]), weapon.is_some()),
        _ => (None, false),
    };
    // A weapon off the table is not late.
    let is_called = above.is_off_table
        && armed
        && above.untimed.as_ref().is_some_and(|(line, _)| !line.text.to_lowercase().contains("reinforce"));
    if let Some((line, refusal)) =
        above.untimed.as_ref().filter(|_| thing.is_some() && above.entry == Entry::Deploys && !is_called)
    {
        return Err(line.tell(refusal));
    }
    for (given, applies, what) in [
        (
            named.arrival.edge.is_some(),
            thing.is_none() || above.entry != Entry::Deploys,
            "come on by an edge with no time of arrival",
        ),
        (above.is_immobile, above.entry == Entry::Deploys, "both be immobile and arrive late"),
        (above.is_immobile, !named.towed, "be both immobile and towed"),
        (named.rating.is_some(), kind.is_some_and(|kind| kind.rank != Rank::None), "have a rating"),
        (named.missions.is_some() || named.no_smoke, armed, "have fire missions"),
        (named.recon_on.is_some(), kind.is_some_and(|kind| kind.dice > 0), "have a number for recon by fire"),
        (named.towed, kind.is_some_and(|kind| kind.towed_moves > 0), "be towed"),
        (named.unmanned, kind.is_some_and(|kind| kind.is_equipment()), "be unmanned, as a vehicle or gun can"),
        (
            named.unmanned,
            !orders.ambush && above.entry == Entry::Deploys,
            "be unmanned in an ambush, or if it arrives late",
        ),
        (
            named.capacity.is_some(),
            matches!(thing, Some(Thing::Work(name)) if !["wire", "barricade"].contains(&name)),
            "have room for squads",
        ),
        (above.entry != Entry::Deploys, !matches!(thing, Some(Thing::Work(_) | Thing::Minefield)), "arrive late"),
        (above.tags.state == Some(State::Hidden), above.entry == Entry::Deploys, "both start hidden and arrive late"),
        (above.tags.state == Some(State::Mounted), kind.is_none_or(|kind| !kind.acts_alone()), "be mounted"),
        (
            above.tags.state.is_some_and(|state| state != State::Mounted),
            kind.is_none_or(|kind| kind.charge == 0),
            "start in any state but mounted",
        ),
        (
            above.entry != Entry::Deploys,
            kind.is_none_or(|kind| kind.class != Class::Sniper),
            "arrive late, as he never moves",
        ),
        (
            named.only_if_ambusher,
            orders.ambush && matches!(thing, Some(Thing::Minefield)),
            "have `only if the ambusher` here",
        ),
    ] {
        if given && !applies {
            let problem = item.line.tell(&item.objection(format!("`{}` cannot {what}", item.name)));
            return Err(if thing.is_none() {
                problem.help("it has lines under it, so it is a formation; check the indentation")
            } else {
                problem
            });
        }
    }
    Ok(())
}

/// A tag beats the side's key, which beats a line such as `Morale: Green`. `tagged` counts the stands whose tags
/// beat its morale, command and allegiance.
pub(super) fn stand(
    item: &Item,
    [small_arms, anti_tank]: [Option<usize>; 2],
    above: &Above,
    orders: &Orders,
    tagged: &mut [usize; 3],
) -> Stand {
    let What::Thing(Thing::Stand { kind, mut weapon, spots_for_mortars }) = item.what else {
        unreachable!("it is a stand")
    };
    let (named, SideFile { morale, command, allegiance, army, .. }) = (&item.notes, orders.file);
    let (morale, command, allegiance, army) = (*morale, *command, *allegiance, *army);
    let observer = orders.rules.stand.get_index_of("fo").filter(|_| above.is_off_table && weapon.is_some());
    let kind = small_arms.or(observer).unwrap_or(kind);
    if let Some(weapon) = &mut weapon {
        weapon.missions = named.missions.unwrap_or(weapon.missions);
        weapon.smoke *= u8::from(!named.no_smoke);
    }
    let tags = above.tags.over(&named.implied).over(&orders.file.tags()).over(&above.defaults);
    let mut assumed = assumed_in(orders.rules, kind);
    assumed.note(Assumed::Fg9, named.implied != Tags::default());
    assumed.note(Assumed::Fg14, item.written.key == "rpg");
    assumed.note(Assumed::V4, item.make.is_some() && orders.rules.stand[kind].is_equipment());
    let differs = [tags.morale != morale, tags.command != command, tags.allegiance != allegiance];
    tagged.iter_mut().zip(differs).for_each(|(count, differs)| *count += usize::from(differs));
    let mut profile = (*orders.rules.stand[kind]).clone();
    profile.recon_on = named.recon_on.unwrap_or(profile.recon_on);

    // V1: it fires at infantry with its gun or its machine guns, whichever has more dice.
    profile.eff *= u8::from(profile.he >= profile.dice);
    profile.dice = profile.dice.max(profile.he);
    let has = |quality| tags.traits.contains(&quality);
    // PC1: all Nationalists are Regular Army.
    let party = tags.allegiance.filter(|_| army != Some(Army::Nationalist));
    if above.is_immobile {
        (profile.immobile, profile.towed_moves) = (true, 0);
    }
    let mut stand = Stand {
        name: String::new(),
        formation: 0,
        make: item.make.clone(),
        carries: None,
        side: orders.side,
        kind,
        rating: named.rating.unwrap_or(Rating { close_combat: profile.rating[0], rally: profile.rating[1] }),
        assumed,
        state: if profile.charge != 0 {
            State::Mounted
        } else {
            tags.state.filter(|_| !named.unmanned).unwrap_or_default()
        },
        profile,
        morale: tags.morale.unwrap_or(Morale::Regular),
        command: tags.command.unwrap_or(Command::Good),
        allegiance: party.unwrap_or(Allegiance::RegularArmy),
        foreign: has(Trait::Foreign),
        reckless: has(Trait::Reckless),
        timid: has(Trait::Timid),
        untrained: has(Trait::Untrained),
        human_wave: has(Trait::HumanWave),
        recon: has(Trait::Recon),
        towed: named.towed,
        carrier: None,
        entry: if named.unmanned { Entry::Unmanned } else { above.entry },
        labels: above.labels.clone(),
        weapon,
        spots_for_mortars,
        platoon: PlatoonId::default(),
        section_mates: StandList::NONE,
        superiors: StandList::NONE,
        assault_group: StandList::NONE,
        company: StandList::NONE,
        deployment: above.deployment,
    };
    anti_tank.into_iter().for_each(|weapon| arming::arm(&mut stand, weapon, orders.rules));
    stand
}

/// The assumed rules that a type of stand rests on.
fn assumed_in(rules: &Rules, kind: usize) -> Assumptions {
    let (key, profile) = rules.stand.get_index(kind).expect("a stand's type is in the ruleset");
    let mut assumed = Assumptions::default();
    assumed.note(if rules.command.one_platoon { Assumed::Fg1 } else { Assumed::F1 }, key == "lmg");
    assumed.note(Assumed::Fg16, AFRICAN_VEHICLES.contains(&&key[..]));
    assumed.note(Assumed::V4, SECOND_WORLD_WAR.contains(&&key[..]) && key != "bazooka");
    assumed.note(Assumed::Fg5, key == "command-team");
    assumed.note(Assumed::V1, profile.is_equipment());
    assumed.note(Assumed::O4, profile.class == Class::Sniper);
    assumed
}
