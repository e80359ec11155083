//! The terms of a battle or a political game, in words.

use std::collections::BTreeSet;

use fuego_analysis::words::party_name;
use fuego_core::battle::{Garrison, Goal, Opening, Party, Reward, Task, TimeOut, Zone};
use fuego_core::politics::Tenure;
use fuego_core::reinforcements::{Pricing, Scheme};
use fuego_core::roster::Entry;
use fuego_core::{Battle, Politics, Side, StandId, StandList};
use fuego_scenario::spelling::amount;
use fuego_table::generate::Generator;

use crate::text;

/// The table, and who starts where.
pub fn set_up(battle: &Battle) -> Vec<String> {
    let deployments = (0..battle.deployments.len()).filter_map(|number| deployment(battle, number));
    [table(battle), opening(battle)].into_iter().chain(secrets(battle)).chain(deployments).collect()
}

fn table(battle: &Battle) -> String {
    let ground = &battle.ground;
    let generated = match ground.generator {
        None => String::new(),
        Some(Generator::Africa([least, most])) => format!(", and {least} to {most} from the africa generator"),
        Some(Generator::Town(_)) => ", and more from the town generator".to_owned(),
        Some(Generator::Spain) => ", and more from the fuego-cruzado generator".to_owned(),
    };
    let (size, drawn) = (ground.drawn.size, text::several(ground.drawn.features.len(), "feature"));
    format!("Table: {}\" x {}\", {drawn} drawn{generated}.", size.x, size.y)
}

pub fn opening(battle: &Battle) -> String {
    let name = |side: Option<Side>| side.map_or("diced", |side| &battle.roster.names[side]);
    match battle.opening {
        Opening::Deploy { first } => format!("First initiative: {}.", name(first)),
        Opening::Ambush { ambusher } => format!("Ambusher: {}.", name(ambusher)),
    }
}

fn secrets(battle: &Battle) -> Vec<String> {
    let (ground, names, mut lines) = (&battle.ground, &battle.roster.names, Vec::new());
    let secrets = ground.drawn.features.iter().filter_map(|feature| {
        let name = feature.name.as_deref().unwrap_or(battle.rules.terrain.name(feature.terrain));
        Some(format!("{name} ({})", names[usize::from(feature.hidden_by?)]))
    });
    let mines = ground.minefields.iter().map(|mines| {
        format!(
            "{} ({}{})",
            mines.name.as_deref().unwrap_or("mines"),
            names[mines.side],
            if mines.hidden { ", hidden" } else { "" }
        )
    });
    for (heading, list) in [
        ("Hidden works", text::list(secrets)),
        ("Minefields", text::list(mines)),
        ("Lines", text::list(ground.lines.iter().map(|(name, _)| name.clone()))),
    ] {
        lines.extend((!list.is_empty()).then(|| format!("{heading}: {list}.")));
    }
    lines
}

/// Some stands by name, or by their count if they are many.
fn named(battle: &Battle, stands: StandList) -> String {
    match stands.len() {
        ..=5 => text::list(stands.iter().map(|stand| battle.roster[stand].name.clone())),
        count => format!("{} and {} others", battle.roster[stands.first().unwrap_or_default()].name, count - 1),
    }
}

pub fn deployment(battle: &Battle, number: usize) -> Option<String> {
    let (deployment, roster, terrains) = (&battle.deployments[number], &battle.roster, &battle.rules.terrain);
    let stands = (roster.sides[deployment.side] - roster.spare).filter(|stand| roster[stand].deployment == number);
    let side = &roster.names[deployment.side];
    let who = match (number < 2, stands.is_empty()) {
        (true, _) => side.clone(),
        (false, false) => format!("{} of {side}", named(battle, stands)),
        (false, true) => format!("the works of {side}"),
    };
    let types = || Vec::from_iter(deployment.hides_in.iter().map(|&terrain| terrains.name(terrain))).join(" or ");
    let garrison = |garrison: &Garrison| match garrison {
        Garrison::Named(name, _) => name.clone(),
        Garrison::Type(terrain, None) => format!("every {}", terrains.name(*terrain)),
        Garrison::Type(terrain, Some(count)) => format!("{count} x {}", terrains.name(*terrain)),
    };
    let is_unmanned = !stands.is_empty() && stands.iter().all(|stand| roster[stand].entry == Entry::Unmanned);
    let terms = [
        Some(deployment.place.clone()),
        deployment.facing.map(|facing| format!("facing {}", facing.name())),
        deployment.unseen_from.as_ref().map(|(name, _)| format!("out of sight of {name}")),
        (deployment.hidden && !is_unmanned).then(|| {
            format!("hidden in any {}", if deployment.hides_in.is_empty() { "feature".to_owned() } else { types() })
        }),
        (!deployment.occupy.is_empty())
            .then(|| format!("with a fighting stand in {}", text::list(deployment.occupy.iter().map(garrison)))),
    ];
    let is_used = number < 2 || !stands.is_empty() || battle.works.iter().any(|work| work.deployment == number);
    is_used.then(|| format!("Set-up for {who}: {}.", Vec::from_iter(terms.into_iter().flatten()).join("; ")))
}

fn goal(battle: &Battle, goal: &Goal) -> String {
    let roster = &battle.roster;
    let is_prize = goal.stands.within(roster.spare);
    let own = |twins: &[StandId; 2]| {
        twins
            .iter()
            .copied()
            .find(|&twin| !goal.stands.has(twin))
            .filter(|_| twins.iter().any(|&twin| goal.stands.has(twin)))
    };
    let stands = if is_prize { roster.prizes.iter().filter_map(own).collect() } else { goal.stands - roster.spare };
    let all = named(battle, stands);
    let some = |count: u16| if usize::from(count) == stands.len() { all.clone() } else { format!("{count} of {all}") };
    let any = if goal.takes_any {
        "any enemy stand".to_owned()
    } else if stands.len() > 1 {
        format!("any of {all}")
    } else {
        all.clone()
    };
    let task = match goal.task {
        Task::Exit(edge, count) if is_prize => {
            format!("capture {}, and get it off the {} edge", some(count), edge.name())
        }
        Task::Exit(edge, count) if stands.len() > 4 => {
            format!("get {} off the {} edge", amount(count, "fighting stand"), edge.name())
        }
        Task::Exit(edge, count) => format!("get {} off the {} edge", some(count), edge.name()),
        Task::Capture(count) => format!("capture {}", some(count)),
        Task::Contact => format!("make contact with {any}"),
        Task::Reveal => format!("reveal {any}"),
        Task::Destroy(Some(1)) => format!("destroy {any}"),
        Task::Destroy(Some(count)) if goal.takes_any => format!("destroy {count} enemy stands"),
        Task::Destroy(count) => format!("destroy {}", count.map_or(all.clone(), some)),
    };
    let each = if goal.pays_each { " each" } else { "" };
    let reward =
        if let Reward::PointsEach(points) = goal.reward { format!("{points:+}{each}") } else { "a win".to_owned() };
    format!("Objective for {}: {task}, for {reward}.", party_name(&roster.names, goal.party))
}

/// The clock, and how the game is won.
pub fn victory(battle: &Battle) -> Vec<String> {
    let (ground, victory, names, mut lines) = (&battle.ground, &battle.victory, &battle.roster.names, Vec::new());
    let party = |party: Party| party_name(names, party);
    if let Some(clock) = battle.clock {
        let shortest = if clock.shortest < clock.length { format!("{} to ", clock.shortest) } else { String::new() };
        let whose = clock.after.map_or("either side", party);
        lines.push(format!(
            "Clock: {shortest}{} minutes, {} on each {}+, rolled after each initiative of {whose}.",
            clock.length, clock.step, clock.on
        ));
        if let Some(start) = clock.start {
            let dark = (0..clock.length)
                .step_by(clock.step as usize)
                .filter(|gone| battle.rules.night.covers(start + gone))
                .count();
            let night = if dark > 0 { format!("; {dark} of its steps are at night") } else { String::new() };
            lines.push(format!("It starts at {:02}:{:02}{night}.", start / 60, start % 60));
        }
        lines.push(match victory.time_out {
            TimeOut::MostPoints if !victory.levels.is_empty() => {
                let levels = victory.levels.iter().map(|(name, lead)| format!("{lead} for a {name} win"));
                format!("When time is up, a side needs a lead of {}. Less is a draw.", text::list(levels))
            }
            TimeOut::MostPoints => "When time is up, most points win.".to_owned(),
            TimeOut::Draw => "When time is up, it is a draw.".to_owned(),
            TimeOut::Winner(winner) => format!("When time is up, the winner is {}.", party(winner)),
        });
    }
    if (victory.fire_kill, victory.close_combat_kill) != (0, 0) {
        lines.push(format!(
            "Points for a kill: {} by fire, {} in close combat.",
            victory.fire_kill, victory.close_combat_kill
        ));
    }
    lines.extend(
        victory.sudden_death.map(|rule| {
            format!("A side wins at once with {} and a lead of {}.", amount(rule.points, "point"), rule.lead)
        }),
    );
    lines.extend(Side::BOTH.into_iter().filter_map(|side| {
        let (limit, roster) = (victory.casualty_limits[side]?, &battle.roster);
        let types = |lead: &str, stands: StandList| {
            let kinds = BTreeSet::from_iter(
                stands
                    .iter()
                    .filter_map(|stand| battle.rules.stand.get_index(roster[stand].kind))
                    .map(|(key, _)| key.clone()),
            );
            if kinds.is_empty() { String::new() } else { format!(", {lead} {}", text::list(kinds)) }
        };
        let others = types("counting also", limit.counted - roster.fighting)
            + &types("not counting", (roster.sides[side] & roster.fighting) - limit.counted);
        Some(format!(
            "Casualty limit for {}: {}{others}.",
            names[side],
            text::several(limit.stands.into(), "fighting stand")
        ))
    }));
    for hold in &victory.holds {
        let features = match &hold.zone {
            Zone::Features(ids) => ids
                .iter()
                .filter_map(|id| ground.drawn.features[id.index()].name.clone())
                .collect::<Vec<_>>()
                .join(", "),
            Zone::Polygon(_) | Zone::Place(_) => "the features in a zone".to_owned(),
        };
        let count = hold.count.map_or(String::new(), |count| format!("{count} of "));
        let when = hold.initiatives.map_or("at the end".to_owned(), |count| {
            format!("for {}", text::several(count.into(), "enemy initiative"))
        });
        let reward =
            if let Reward::PointsEach(points) = hold.reward { format!("{points:+} each") } else { "a win".to_owned() };
        let verb = if hold.occupy { "occupy" } else { "hold" };
        lines.push(format!(
            "Objective for {}: {verb} {count}{features} {when}, for {reward}.",
            hold.party.map_or("either side", party)
        ));
    }
    lines.extend(victory.goals.iter().map(|each| goal(battle, each)));
    lines
}

/// What a side has besides its stands.
pub fn support(battle: &Battle, side: Side) -> Vec<String> {
    let mut lines = Vec::new();
    let works = battle.works.iter().filter(|work| work.side == side).map(|work| {
        let room = work.capacity.map_or(String::new(), |squads| format!("{squads}-squad "));
        format!("{}{room}{}", if work.hidden { "hidden " } else { "" }, battle.rules.terrain.name(work.terrain))
    });
    let works = Vec::from_iter(works);
    let counted = works.chunk_by(|a, b| a == b).map(|alike| format!("{} x {}", alike.len(), alike[0]));
    lines.extend((!works.is_empty()).then(|| format!("  It places {}.", text::list(counted))));
    lines.extend((battle.wave_pools[side] > 0).then(|| {
        format!(
            "  Human wave: {} squads can come back, at the {} edge.",
            battle.wave_pools[side],
            battle.edges[side].name()
        )
    }));
    if let Some(air) = &battle.air {
        let fleet = text::list(air.fleets[side].iter().map(|aircraft| aircraft.name.clone()));
        lines.extend((!fleet.is_empty()).then(|| format!("  Aircraft: {fleet}.")));
        lines.extend((air.superior == Some(side)).then(|| "  It has air superiority.".to_owned()));
    }
    if let Some(offer) = &battle.reinforcements[side] {
        let scheme = match offer.scheme {
            Scheme::Chart { die, .. } => format!("on the chart, with a die of {die:?}"),
            Scheme::Purchase(Pricing::Known) => "by purchase".to_owned(),
            Scheme::Purchase(Pricing::Secret) => "by purchase, at secret prices".to_owned(),
            Scheme::Purchase(Pricing::Diced) => "by purchase, at prices in dice".to_owned(),
        };
        let each = if offer.common_pool { "" } else { " for each seat" };
        lines.push(format!(
            "  Reinforcements {scheme}: {} calls{each}, by the {} edge.",
            offer.calls.map_or("unlimited".to_owned(), |calls| calls.to_string()),
            offer.edge.name()
        ));
        lines.extend(offer.menu.iter().map(|line| match &line.faces[..] {
            [] => format!("    price {}: {}", line.price, line.names.join(" or ")),
            faces => format!("    {faces:?}: {}", line.names.join(" or ")),
        }));
    }
    lines
}

pub fn politics(politics: &Politics, names: &[String; 2]) -> String {
    let seats = |side: Side| {
        format!(
            "{} has {}, playing {}",
            names[side],
            amount(politics.seats[side], "seat"),
            politics.card_play[side].name()
        )
    };
    let factions = politics.factions.iter().map(|faction| format!("{} {:+}", faction.name, faction.leaning));
    let sites = politics.sites.iter().map(|site| match site.tenure {
        Tenure::Fixed(owner) => format!("{} ({})", site.name, owner.map_or("nobody", |side| &names[side])),
        Tenure::Chance([first, second]) => format!("{} ({} {first}%, {} {second}%)", site.name, names[0], names[1]),
        Tenure::Held => format!("{} (whoever holds it)", site.name),
    });
    let mut lines = vec![
        format!("Political game: {}; {}.", amount(politics.turns, "turn"), Side::BOTH.map(seats).join("; ")),
        format!("Leanings, toward {}: {}.", names[politics.republic], text::list(factions)),
    ];
    lines.extend((!politics.sites.is_empty()).then(|| format!("Sites: {}.", text::list(sites))));
    lines.join("\n")
}
