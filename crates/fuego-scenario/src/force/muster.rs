//! Multiplies a force list out into stands and options.

use fuego_core::StandId;
use fuego_core::battle::MAX_MINEFIELDS;
use fuego_core::roster::{self, Alternative, ForceOption, State};
use fuego_core::stands::MAX_STANDS_PER_SIDE;
use fuego_core::works::Work;
use fuego_table::{Form, Point};

use super::enlist::{self, Above, check_notes};
use super::item::{Item, Outline, Thing, What};
use super::line::Line;
use super::orders::{Force, Orders};
use super::organise::{Formation, organise};
use super::tags::Tags;
use super::{MOST_ITEMS, arming};
use crate::file::UnitFile;
use crate::{Problem, Problems};

/// The most wire sections and fortifications that one side can place.
const MAX_WORKS: usize = 32;

struct Muster<'a> {
    orders: &'a Orders<'a>,
    force: &'a mut Force,
    problems: &'a Problems,
    lines: usize,
    is_over_limit: bool,
    formations: Vec<Formation>,
    /// The formation of each of this side's stands.
    homes: Vec<usize>,
    minefields: usize,
    /// The lines of weapons that squads are to carry, each with its formation.
    carried: Vec<(Item, usize)>,
    /// The stands whose tags beat the side's morale, command and allegiance.
    tagged: [usize; 3],
}

/// If the list is not sound, it adds no stand.
pub(crate) fn muster(list: &Outline, orders: &Orders, force: &mut Force, problems: &Problems) -> Option<()> {
    let Orders { name, document, file, .. } = *orders;
    let mut labels = Vec::new();
    problems.note(find_labels(list, &mut labels))?;
    if let Some(unit) = file.unit.keys().find(|unit| !labels.contains(&unit.as_str()) && !problems.any()) {
        let problem = document
            .key_origin(&["side", name, "unit", unit])
            .problem(format!("no line of {name}'s force is labelled [#{unit}]"));
        problems.add(problem.help(format!("write [#{unit}] after the unit in its list")).suggest(unit, labels));
    }
    let options = force.options.len();
    let first = force.stands.len();
    let mut muster = Muster {
        orders,
        force,
        problems,
        lines: 0,
        is_over_limit: false,
        formations: vec![Formation::default()],
        homes: Vec::new(),
        minefields: 0,
        carried: Vec::new(),
        tagged: [0; 3],
    };
    muster.force.warnings.extend(overruled(list, orders));
    muster.outline(
        list,
        &Above {
            deployment: orders.side as usize,
            tags: Tags { state: file.state, ..Tags::default() },
            ..Above::default()
        },
    );
    let Muster { formations, mut homes, tagged, carried, .. } = muster;
    for (item, home) in carried.iter().take(MAX_STANDS_PER_SIDE) {
        arming::hand_out(
            item,
            *home,
            &mut force.stands[first..],
            (&formations, &homes),
            orders.rules,
            &mut force.remarks,
        );
    }
    if problems.any() || problems.note(super::adjust::adjust(orders, force, first, &mut homes)).is_none() {
        force.stands.truncate(first);
        force.options.truncate(options);
        return None;
    }
    organise(&mut force.stands, first, &formations, &homes, orders.rules);
    let earlier = force.formations.len();
    force.stands[first..].iter_mut().zip(&homes).for_each(|(stand, home)| stand.formation = earlier + home);
    let listed =
        |each: Formation| roster::Formation { name: each.name, parent: each.parent.map(|parent| earlier + parent) };
    force.formations.extend(formations.into_iter().map(listed));
    for (key, missed) in ["morale", "command", "allegiance"].into_iter().zip(tagged) {
        let origin = document.origin(&["side", name, key]);
        if missed > 0 && origin.is_argument() && document.get(&["side", name, key]).is_some() {
            force
                .warnings
                .push(origin.problem(format!("this misses {missed} of {name}'s stands, whose tags give their {key}")));
        }
    }
    Some(())
}

/// A pasted `Morale: Veteran` is easily lost under a key that was already in the file.
fn overruled(list: &Outline, orders: &Orders) -> Option<Problem> {
    let key = list.defaults.clash(&orders.file.tags()).filter(|_| orders.file.library.is_none())?;
    let origin = orders.document.origin(&["side", orders.name, key]);
    let doubt = origin.problem(format!("this overrules the {key} that {}'s force list gives", orders.name));
    (!origin.is_argument()).then(|| doubt.help("take out one of the two"))
}

fn find_labels<'a>(outline: &'a Outline, labels: &mut Vec<&'a str>) -> Result<(), Problem> {
    for item in &outline.items {
        if let Some(label) = item.notes.label.as_deref() {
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
    fn outline(&mut self, outline: &Outline, above: &Above) {
        let above = Above { defaults: outline.defaults.over(&above.defaults), ..above.clone() };
        for item in &outline.items {
            if self.is_over_limit || self.problems.is_full() {
                return;
            }
            self.problems.note(self.item(item, &above));
        }
    }

    /// The ways of taking a line, each as an item and how many of it, once its label's keys are applied.
    fn ways<'i>(&mut self, item: &'i Item, unit: Option<&UnitFile>) -> Result<Vec<(&'i Item, u32)>, Problem> {
        let is_choice = matches!(item.what, What::Choice);
        let mut alternatives = if is_choice { &item.inside.items[..] } else { std::slice::from_ref(item) };
        if let Some(choose) = unit.and_then(|unit| unit.choose).map(usize::from) {
            let at = ["side", self.orders.name, "unit", item.notes.label.as_deref().unwrap_or_default(), "choose"];
            let wrong =
                || self.orders.document.problem(&at, format!("`choose` must be from 1 to {}", alternatives.len()));
            alternatives = choose.checked_sub(1).and_then(|index| alternatives.get(index..choose)).ok_or_else(wrong)?;
        }
        let fixed = unit.and_then(|unit| unit.count).map(u32::from);
        let mut ways = Vec::new();
        for each in alternatives {
            let counts = fixed.map_or(each.count.clone(), |count| count..=count);
            self.lines += 1;
            if *counts.end() as usize > MAX_STANDS_PER_SIDE && each.written.carried.is_none() || self.lines > MOST_ITEMS
            {
                return Err(self.too_many(&item.line));
            }
            match each.written.carried {
                Some(_) => ways.push((each, (*counts.end()).min(1))),
                None => ways.extend(counts.rev().map(|count| (each, count))),
            }
        }
        // `Optional`, over a choice
        ways.extend(
            ways.last()
                .filter(|&&(_, count)| is_choice && count > 0 && item.count.contains(&0))
                .map(|&(last, _)| (last, 0)),
        );
        Ok(ways)
    }

    fn too_many(&mut self, line: &Line) -> Problem {
        self.is_over_limit = true;
        line.problem(format!("{} is over the limit of {MAX_STANDS_PER_SIDE} stands a side", self.orders.name))
    }

    fn item(&mut self, item: &Item, above: &Above) -> Result<(), Problem> {
        let label = item.notes.label.as_deref();
        let ways = self.ways(item, label.and_then(|label| self.orders.file.unit.get(label)))?;
        let optional = ways.len() > 1;
        if optional && above.optional || ways.iter().any(|(each, _)| matches!(each.what, What::Choice)) {
            return Err(item.line.problem("an option cannot be inside another option"));
        }
        let mut alternatives = Vec::new();
        // A smaller count takes the first of the copies that the largest one made.
        for counts in ways.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let (each, most) = counts[0];
            let mut above = above.within(item, self.orders)?;
            if matches!(item.what, What::Choice) {
                above = above.within(each, self.orders)?.under_keys(item, self.orders);
            }
            above.optional |= optional;
            let mut ends = vec![(self.force.stands.len(), 0)];
            for copy in 0..most {
                let is_minefield = self.copy(each, copy, most, &above)?;
                // One copy is enough to show what is wrong.
                if self.problems.any() {
                    return Ok(());
                }
                ends.push((self.force.stands.len(), ends[ends.len() - 1].1 + u8::from(is_minefield)));
            }
            alternatives.extend(counts.iter().map(|&(_, count)| Alternative {
                name: format!("{count} x {}", each.title()),
                stands: (ends[0].0..ends[count as usize].0).map(StandId::new).collect(),
                minefields: ends[count as usize].1,
            }));
        }
        let name = label.unwrap_or(&item.name).to_owned();
        let option = ForceOption { side: self.orders.side, name, alternatives };
        if option.offers_mines() && (above.optional || option.alternatives.iter().any(|each| !each.stands.is_empty())) {
            return Err(item.line.problem("minefields must be on a line of their own, outside other options"));
        }
        self.force.options.extend((optional || option.offers_mines()).then_some(option));
        Ok(())
    }

    /// Adds one of the copies of a line. Says whether it is a minefield.
    fn copy(&mut self, item: &Item, copy: u32, copies: u32, above: &Above) -> Result<bool, Problem> {
        let (line, rules) = (&item.line, self.orders.rules);
        if self.homes.len() >= MAX_STANDS_PER_SIDE && item.kind().is_some() && item.written.carried.is_none() {
            return Err(self.too_many(line));
        }
        check_notes(item, above, self.orders)?;
        match item.what {
            What::Thing(Thing::Minefield) => {
                self.minefields += 1;
                let most = if self.orders.ambush { usize::from(rules.ambush.minefields) } else { MAX_MINEFIELDS };
                if self.minefields > most {
                    return Err(line.problem(format!("this is over the limit of {most} for a side's minefields here")));
                }
                return Ok(true);
            }
            What::Thing(Thing::Work(terrain)) => self.work(terrain, item, above)?,
            What::Thing(_) if item.written.carried.is_some() && above.optional => {
                return Err(line.problem(format!("`{}` is carried by squads, so it cannot be an option", item.name)));
            }
            What::Thing(_) if item.written.carried.is_some() => self.carried.push((item.clone(), above.formation)),
            What::Thing(Thing::Stand { .. }) => {
                let doubt = || item.objection(format!("`{}` is unmanned, and so in plain view", item.name));
                self.force
                    .remarks
                    .add(line, (item.notes.unmanned && above.tags.state == Some(State::Hidden)).then(doubt));
                let weapons = arming::weapons_of(item, copies - 1 - copy, rules);
                self.force.stands.push(enlist::stand(item, weapons, above, self.orders, &mut self.tagged));
                self.homes.push(above.formation);
            }
            _ => {
                self.formations.push(Formation::of(item, above.formation));
                self.outline(&item.inside, &Above { formation: self.formations.len() - 1, ..above.clone() });
            }
        }
        Ok(false)
    }

    fn work(&mut self, terrain: &str, item: &Item, above: &Above) -> Result<(), Problem> {
        let line = &item.line;
        let Orders { side, rules, ambush, .. } = *self.orders;
        if ambush {
            return Err(line.problem(format!("an ambush has no place for `{}`, as its zone is diced", item.name)));
        }
        if above.optional {
            return Err(line.problem(format!("`{}` cannot be an option; give it one count", item.name)));
        }
        if self.force.works.iter().filter(|work| work.side == side).count() >= MAX_WORKS {
            return Err(
                line.problem(format!("this is over the limit of {MAX_WORKS} for a side's wire and fortifications"))
            );
        }
        let id = rules.terrain.find(terrain).expect("every ruleset extends the base game");
        let (works, usual) = (&rules.works, Some(rules.terrain[id].size).filter(|size| size[0] > 0.0));
        let size = match rules.terrain[id].shape {
            Form::Linear => Point::new(usual.map_or(works.wire, |size| size[0]), 0.0),
            Form::Area if terrain == "bunker" => works.bunker.into(),
            Form::Area => usual.filter(|size| size[1] > 0.0).unwrap_or(works.entrenchment).into(),
        };
        let is_tagged = above.tags.over(&above.defaults).state == Some(State::Hidden);
        let hidden = (is_tagged || works.hidden) && rules.terrain[id].can_be_hidden();
        let doubt = || {
            item.objection(format!("`{}` is in plain view, as only wire and fortifications can be hidden", item.name))
        };
        self.force.remarks.add(line, (item.notes.tags.state == Some(State::Hidden) && !hidden).then(doubt));
        self.force.works.push(Work {
            side,
            terrain: id,
            size,
            capacity: item.notes.capacity,
            hidden,
            deployment: above.deployment,
        });
        Ok(())
    }
}
