//! Multiplies a force list out into stands and options.

use fuego_core::assumed::{Assumed, Assumptions};
use fuego_core::battle::MAX_MINEFIELDS;
use fuego_core::roster::{Alternative, Entry, ForceOption, PlatoonId, Rating, State};
use fuego_core::rules::{Allegiance, Army, Class, Command, Morale, Rank, Trait};
use fuego_core::stands::MAX_STANDS_PER_SIDE;
use fuego_core::works::Work;
use fuego_core::{Rules, Side, Stand, StandId, StandList};
use fuego_table::Point;

use super::Line;
use super::entry::{Named, Tags};
use super::names::{Thing, identify};
use super::organise::{Formation, organise};
use super::outline::{Item, Outline};
use crate::Problem;
use crate::document::Document;
use crate::file::{SideFile, UnitFile};

/// The most wire sections and fortifications that one side can place.
const MAX_WORKS: usize = 32;

/// What the scenario says about a side, besides its list.
pub(crate) struct Orders<'a> {
    pub side: Side,
    pub name: &'a str,
    pub file: &'a SideFile,
    pub document: &'a Document,
    pub rules: &'a Rules,
    pub ambush: bool,
    /// The labelled units that deploy on their own, each with the number of its deployment.
    pub deployments: &'a [(&'a str, usize)],
    /// The labelled units that arrive late.
    pub arrivals: &'a [(&'a str, Entry)],
}

/// The stands and options of both sides, as far as they have been mustered.
#[derive(Default)]
pub(crate) struct Force {
    pub stands: Vec<Stand>,
    pub options: Vec<ForceOption>,
    pub works: Vec<Work>,
    pub warnings: Vec<Problem>,
}

/// What a line inherits from the formations above it.
#[derive(Clone)]
struct Above {
    tags: Tags,
    defaults: Tags,
    formation: usize,
    deployment: usize,
    optional: bool,
    entry: Entry,
    labels: Vec<String>,
}

struct Muster<'a> {
    orders: &'a Orders<'a>,
    force: &'a mut Force,
    formations: Vec<Formation>,
    /// The formation of each of this side's stands.
    homes: Vec<usize>,
    minefields: usize,
    /// The stands whose tags beat the side's morale, command and allegiance.
    tagged: [usize; 3],
}

pub(crate) fn muster(list: &Outline, orders: &Orders, force: &mut Force) -> Result<(), Problem> {
    let Orders { name, document, file, .. } = *orders;
    let mut labels = Vec::new();
    find_labels(list, &mut labels)?;
    if let Some(unit) = file.unit.keys().find(|unit| !labels.contains(&unit.as_str())) {
        let problem = document
            .key_origin(&["side", name, "unit", unit])
            .problem(format!("no line of {name}'s force is labelled [#{unit}]"));
        return Err(problem.suggest(unit, labels));
    }
    let first = force.stands.len();
    let formations = vec![Formation { parent: None, is_platoon: false }];
    let mut muster = Muster { orders, force, formations, homes: Vec::new(), minefields: 0, tagged: [0; 3] };
    let above = Above {
        tags: Tags::default(),
        defaults: Tags::default(),
        formation: 0,
        deployment: orders.side as usize,
        optional: false,
        entry: Entry::Deploys,
        labels: Vec::new(),
    };
    muster.outline(list, &above)?;
    let Muster { formations, mut homes, tagged, .. } = muster;
    super::adjust::adjust(orders, force, first, &mut homes)?;
    organise(&mut force.stands, first, &formations, &homes, orders.rules);
    for (key, missed) in ["morale", "command", "allegiance"].into_iter().zip(tagged) {
        let origin = document.origin(&["side", name, key]);
        if missed > 0 && origin.is_argument() && document.get(&["side", name, key]).is_some() {
            force
                .warnings
                .push(origin.problem(format!("this misses {missed} of {name}'s stands, whose tags give their {key}")));
        }
    }
    Ok(())
}

fn find_labels<'a>(outline: &'a Outline, labels: &mut Vec<&'a str>) -> Result<(), Problem> {
    for item in &outline.items {
        if let Some(label) = item.entry.label.as_deref() {
            if labels.contains(&label) {
                return Err(item.line.problem(format!("the label #{label} is used twice")));
            }
            labels.push(label);
        }
        find_labels(&item.inside, labels)?;
    }
    Ok(())
}

impl Muster<'_> {
    fn outline(&mut self, outline: &Outline, above: &Above) -> Result<(), Problem> {
        let above = Above { defaults: outline.defaults.over(&above.defaults), ..above.clone() };
        outline.items.iter().try_for_each(|item| self.item(item, &above))
    }

    /// The ways of taking a line, each as a name and how many of it, once its label's keys are applied.
    fn ways<'i>(&self, item: &'i Item, unit: Option<&UnitFile>) -> Result<Vec<(&'i Named, u32)>, Problem> {
        let Item { entry, line, .. } = item;
        let mut alternatives = &entry.alternatives[..];
        if let Some(choose) = unit.and_then(|unit| unit.choose).map(usize::from) {
            let at = ["side", self.orders.name, "unit", entry.label.as_deref().unwrap_or_default(), "choose"];
            let wrong =
                || self.orders.document.problem(&at, format!("`choose` must be from 1 to {}", alternatives.len()));
            alternatives = choose.checked_sub(1).and_then(|index| alternatives.get(index..choose)).ok_or_else(wrong)?;
        }
        if alternatives.len() > 1 && !item.inside.items.is_empty() {
            return Err(line.problem("`or` joins stands, not formations"));
        }
        let fixed = unit.and_then(|unit| unit.count).map(u32::from);
        let mut ways = Vec::new();
        for named in alternatives {
            let counts = fixed.or(named.count).map_or(entry.count.clone(), |count| count..=count);
            if *counts.end() as usize > MAX_STANDS_PER_SIDE {
                return Err(self.too_many(line));
            }
            ways.extend(counts.rev().map(|count| (named, count)));
        }
        Ok(ways)
    }

    fn too_many(&self, line: &Line) -> Problem {
        line.problem(format!("{} is over the limit of {MAX_STANDS_PER_SIDE} stands a side", self.orders.name))
    }

    fn item(&mut self, item: &Item, above: &Above) -> Result<(), Problem> {
        let label = item.entry.label.as_deref();
        let unit = label.and_then(|label| self.orders.file.unit.get(label));
        let ways = self.ways(item, unit)?;
        let optional = ways.len() > 1;
        if optional && above.optional {
            return Err(item.line.problem("an option cannot be inside another option"));
        }
        let own_zone = self.orders.deployments.iter().find(|(unit, _)| Some(*unit) == label);
        let keys = Tags {
            morale: unit.and_then(|unit| unit.morale),
            allegiance: unit.and_then(|unit| unit.allegiance),
            state: unit.and_then(|unit| unit.state),
            ..Tags::default()
        };
        let arrival = self.orders.arrivals.iter().find(|(unit, _)| Some(*unit) == label);
        let mut alternatives = Vec::new();
        // A smaller count takes the first of the copies that the largest one made.
        for counts in ways.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let (named, most) = counts[0];
            let above = Above {
                tags: keys.over(&named.tags).over(&above.tags),
                defaults: item.defaults.over(&above.defaults),
                deployment: own_zone.map_or(above.deployment, |&(_, deployment)| deployment),
                optional: optional || above.optional,
                entry: arrival.map_or(above.entry, |&(_, entry)| entry),
                labels: above.labels.iter().cloned().chain(label.map(str::to_owned)).collect(),
                formation: above.formation,
            };
            let mut ends = vec![(self.force.stands.len(), 0)];
            for _ in 0..most {
                let is_minefield = self.copy(item, named, &above)?;
                ends.push((self.force.stands.len(), ends[ends.len() - 1].1 + u8::from(is_minefield)));
            }
            alternatives.extend(counts.iter().map(|&(_, count)| Alternative {
                name: format!("{count} x {}", named.name),
                stands: (ends[0].0..ends[count as usize].0).map(StandId::new).collect(),
                minefields: ends[count as usize].1,
            }));
        }
        let name = label.unwrap_or(&item.entry.alternatives[0].name).to_owned();
        let option = ForceOption { side: self.orders.side, name, alternatives };
        if option.offers_mines() && (above.optional || option.alternatives.iter().any(|each| !each.stands.is_empty())) {
            return Err(item.line.problem("minefields must be on a line of their own, outside other options"));
        }
        self.force.options.extend((optional || option.offers_mines()).then_some(option));
        Ok(())
    }

    /// Adds one copy of a line. Says whether it is a minefield.
    fn copy(&mut self, item: &Item, named: &Named, above: &Above) -> Result<bool, Problem> {
        let (line, rules) = (&item.line, self.orders.rules);
        if self.homes.len() >= MAX_STANDS_PER_SIDE && item.inside.items.is_empty()
            || self.formations.len() > 16 * MAX_STANDS_PER_SIDE
        {
            return Err(self.too_many(line));
        }
        let thing = if item.inside.items.is_empty() { Some(identify(&named.name, rules, line)?) } else { None };
        let (kind, armed) = match thing {
            Some(Thing::Stand { kind, weapon, .. }) => (Some(&rules.stand[kind]), weapon.is_some()),
            _ => (None, false),
        };
        for (given, applies, what) in [
            (named.rating.is_some(), kind.is_some_and(|kind| kind.rank != Rank::None), "have a rating"),
            (named.missions.is_some() || named.no_smoke, armed, "have fire missions"),
            (named.recon_on.is_some(), kind.is_some_and(|kind| kind.dice > 0), "have a number for recon by fire"),
            (named.towed, kind.is_some_and(|kind| kind.towed_moves > 0), "be towed"),
            (named.unmanned, kind.is_some_and(|kind| kind.is_equipment()), "be unmanned, as a vehicle or gun can"),
            (
                named.unmanned,
                !self.orders.ambush && above.entry == Entry::Deploys,
                "be unmanned in an ambush, or if it arrives late",
            ),
            (
                named.capacity.is_some(),
                matches!(thing, Some(Thing::Work(name)) if name != "wire"),
                "have room for squads",
            ),
            (above.entry != Entry::Deploys, !matches!(thing, Some(Thing::Work(_) | Thing::Minefield)), "arrive late"),
            (
                above.tags.state == Some(State::Hidden),
                above.entry == Entry::Deploys,
                "both start hidden and arrive late",
            ),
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
                self.orders.ambush && matches!(thing, Some(Thing::Minefield)),
                "have `only if the ambusher` here",
            ),
        ] {
            if given && !applies {
                return Err(line.problem(format!("`{}` cannot {what}", named.name)));
            }
        }
        match thing {
            None => {
                let is_platoon = named.name.to_lowercase().contains("platoon");
                self.formations.push(Formation { parent: Some(above.formation), is_platoon });
                self.outline(&item.inside, &Above { formation: self.formations.len() - 1, ..above.clone() })?;
            }
            Some(Thing::Minefield) => {
                self.minefields += 1;
                let most = if self.orders.ambush { usize::from(rules.ambush.minefields) } else { MAX_MINEFIELDS };
                if self.minefields > most {
                    return Err(line.problem(format!("this is over the limit of {most} for a side's minefields here")));
                }
                return Ok(true);
            }
            Some(Thing::Work(terrain)) => self.work(terrain, named, above, line)?,
            Some(Thing::Stand { kind, mut weapon, spots_for_mortars }) => {
                if let Some(weapon) = &mut weapon {
                    weapon.missions = named.missions.unwrap_or(weapon.missions);
                    weapon.smoke *= u8::from(!named.no_smoke);
                }
                let stand = self.stand(kind, named, above);
                self.force.stands.push(Stand { weapon, spots_for_mortars, ..stand });
                self.homes.push(above.formation);
            }
        }
        Ok(false)
    }

    fn work(&mut self, terrain: &str, named: &Named, above: &Above, line: &Line) -> Result<(), Problem> {
        let Orders { side, rules, ambush, .. } = *self.orders;
        if ambush {
            return Err(line.problem(format!("an ambush has no place for `{}`, as its zone is diced", named.name)));
        }
        if above.optional {
            return Err(line.problem(format!("`{}` cannot be an option; give it one count", named.name)));
        }
        if self.force.works.iter().filter(|work| work.side == side).count() >= MAX_WORKS {
            return Err(
                line.problem(format!("this is over the limit of {MAX_WORKS} for a side's wire and fortifications"))
            );
        }
        let size = match terrain {
            "wire" => Point::new(rules.works.wire, 0.0),
            "bunker" => rules.works.bunker.into(),
            _ => rules.works.entrenchment.into(),
        };
        let terrain = rules.terrain.find(terrain).expect("every ruleset extends the base game");
        self.force.works.push(Work { side, terrain, size, capacity: named.capacity, deployment: above.deployment });
        Ok(())
    }

    /// A tag beats the side's key, which beats a line such as `Morale: Green`.
    fn stand(&mut self, kind: usize, named: &Named, above: &Above) -> Stand {
        let SideFile { morale, command, allegiance, army, ref traits, .. } = *self.orders.file;
        let tags = above
            .tags
            .over(&Tags { morale, command, allegiance, traits: traits.clone(), state: None })
            .over(&above.defaults);
        let differs = [tags.morale != morale, tags.command != command, tags.allegiance != allegiance];
        self.tagged.iter_mut().zip(differs).for_each(|(count, differs)| *count += usize::from(differs));
        let mut profile = self.orders.rules.stand[kind].clone();
        profile.recon_on = named.recon_on.unwrap_or(profile.recon_on);
        profile.moves = if named.towed { profile.towed_moves } else { profile.moves };
        // V1: it fires at infantry with its gun or its machine guns, whichever has more dice.
        profile.eff *= u8::from(profile.he >= profile.dice);
        profile.dice = profile.dice.max(profile.he);
        let has = |quality| tags.traits.contains(&quality);
        // PC1
        let party = tags.allegiance.filter(|_| army != Some(Army::Nationalist));
        Stand {
            name: String::new(),
            side: self.orders.side,
            kind,
            rating: named.rating.unwrap_or(Rating { close_combat: profile.rating[0], rally: profile.rating[1] }),
            assumed: assumed_in(self.orders.rules, kind),
            state: if profile.charge != 0 { State::Mounted } else { tags.state.unwrap_or_default() },
            profile,
            morale: tags.morale.unwrap_or(Morale::Regular),
            command: tags.command.unwrap_or(Command::Good),
            allegiance: party.unwrap_or(Allegiance::RegularArmy),
            foreign: has(Trait::Foreign),
            reckless: has(Trait::Reckless),
            timid: has(Trait::Timid),
            untrained: has(Trait::Untrained),
            human_wave: has(Trait::HumanWave),
            entry: if named.unmanned { Entry::Unmanned } else { above.entry },
            labels: above.labels.clone(),
            weapon: None,
            spots_for_mortars: false,
            platoon: PlatoonId::default(),
            section_mates: StandList::NONE,
            superiors: StandList::NONE,
            deployment: above.deployment,
        }
    }
}

/// The assumed rules that a type of stand rests on.
fn assumed_in(rules: &Rules, kind: usize) -> Assumptions {
    let (key, profile) = rules.stand.get_index(kind).expect("a stand's type is in the ruleset");
    let mut assumed = Assumptions::default();
    assumed.note(if rules.command.one_platoon { Assumed::Fg1 } else { Assumed::F1 }, key == "lmg");
    assumed.note(Assumed::Fg3, key == "rpg");
    assumed.note(Assumed::Fg5, key == "command-team");
    assumed.note(Assumed::V1, profile.is_equipment());
    assumed.note(Assumed::O4, profile.class == Class::Sniper);
    assumed
}
