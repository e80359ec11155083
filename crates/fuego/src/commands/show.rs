//! `fuego show`

use fuego_core::battle::{Opening, Party, Reward, TimeOut, Zone};
use fuego_core::cooperation::{Friction, frictions};
use fuego_core::rules::Rank;
use fuego_core::{Battle, Contest, Side, Stand};
use fuego_report::text;
use fuego_table::generate::Generator;
use serde_json::{Value, json};

use super::{Answer, rules, word};
use crate::failure::Failure;
use crate::options::Layers;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or the name of a built-in.
    scenario: String,
    #[command(flatten)]
    layers: Layers,
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let scenario = args.layers.load(&args.scenario)?;
    let (contest, changed) = (&scenario.contest, scenario.ruleset.house_rules());
    let kind = if contest.battle().is_some() { "battle" } else { "exchange" };
    let mut parts = vec![format!("{} ({kind}, {} rules)", scenario.title, scenario.ruleset.base)];
    parts.extend(contest.battle().map(|battle| terms(battle).join("\n")));
    let (texts, sides): (Vec<String>, Vec<Value>) = Side::BOTH.into_iter().map(|side| force(contest, side)).unzip();
    parts.extend(texts);
    parts.push(if changed.is_empty() {
        "No rules changed.".to_owned()
    } else {
        format!("Rules changed:\n{}", rules::table(&changed))
    });
    let json = json!({
        "scenario": scenario.id, "name": scenario.title, "kind": kind, "ruleset": scenario.ruleset.base,
        "sides": sides, "rules_changed": changed,
    });
    Ok(Answer::new(parts.join("\n\n"), json))
}

/// What is said of a stand besides its type.
fn notes(stand: &Stand) -> Vec<String> {
    let rating =
        (stand.profile.rank != Rank::None).then(|| format!("{:+}/{:+}", stand.rating.close_combat, stand.rating.rally));
    let weapon = stand
        .weapon
        .map(|weapon| format!("HE/EFF {}/{}, smoke {}, {} FM", weapon.he, weapon.eff, weapon.smoke, weapon.missions));
    let traits = [
        (stand.reckless, "reckless"),
        (stand.timid, "timid"),
        (stand.untrained, "untrained"),
        (stand.foreign, "foreign"),
    ];
    rating
        .into_iter()
        .chain(weapon)
        .chain(traits.into_iter().filter(|(has, _)| *has).map(|(_, name)| name.to_owned()))
        .collect()
}

fn force(contest: &Contest, side: Side) -> (String, Value) {
    let (roster, rules) = (contest.roster(), contest.rules());
    let (listed, enemy) = (roster.listed(side), roster.listed(side.enemy()));
    let mut kinds: Vec<(usize, [String; 5])> = Vec::new();
    for stand in listed.iter().map(|stand| &roster[stand]) {
        let kind = rules.stand.get_index(stand.kind).map_or(String::new(), |(key, _)| key.clone());
        let row = [kind, word(stand.morale), word(stand.command), word(stand.allegiance), notes(stand).join(", ")];
        match kinds.iter_mut().find(|(_, each)| *each == row) {
            Some((count, _)) => *count += 1,
            None => kinds.push((1, row)),
        }
    }
    let rolls = contest.battle().map_or(0, |battle| battle.fate_rolls(side, enemy));
    let rows = kinds.iter().map(|(count, row)| std::iter::once(count.to_string()).chain(row.clone()));
    let mut lines = vec![
        format!(
            "{}: {} stands, {} of them fighting",
            roster.names[side],
            listed.len(),
            (listed & roster.fighting).len()
        ),
        text::table(&[">count", "stand", "morale", "command", "allegiance", ""], rows),
    ];
    let options = roster.options.iter().filter(|option| option.side == side);
    let options: Vec<Vec<&str>> =
        options.map(|option| option.alternatives.iter().map(|each| &each.name[..]).collect()).collect();
    lines.extend(options.iter().map(|names| {
        format!("  {}: {}", if names.len() > 1 { "Its player picks" } else { "It also has" }, names.join(", or "))
    }));
    match contest {
        Contest::Battle(battle) if rolls > 0 => {
            let reason = |(friction, extra): (Friction, u8)| match friction {
                Friction::Party(party) => format!(", +{extra} for facing {} stands", word(party)),
                Friction::Language => format!(", +{extra} for the enemy's language barrier"),
            };
            let reasons: String = frictions(&rules.cooperation, roster, enemy).map(reason).collect();
            lines.push(format!("  Hand of Fate rolls: {rolls} ({} of its own{reasons})", battle.hand_of_fate[side]));
        }
        Contest::Exchange(exchange) => {
            lines.push(format!("  It is {}.", if exchange.cover[side].cover { "in cover" } else { "in the open" }))
        }
        Contest::Battle(_) => {}
    }
    let force = kinds.iter().map(|(count, [kind, morale, command, allegiance, notes])| {
        json!({ "count": count, "type": kind, "morale": morale, "command": command, "allegiance": allegiance, "notes": notes })
    });
    let json = json!({ "side": roster.names[side], "stands": listed.len(), "hand_of_fate": rolls, "force": Value::from_iter(force), "options": options });
    (lines.join("\n"), json)
}

/// The table, the opening, the clock and how the game is won.
fn terms(battle: &Battle) -> Vec<String> {
    let (ground, victory, names) = (&battle.ground, &battle.victory, &battle.roster.names);
    let party = |party: Party| fuego_report::party_name(&battle.roster, party);
    let generated = match ground.generator {
        None => String::new(),
        Some(Generator::Africa([least, most])) => format!(", and {least} to {most} from the africa generator"),
        Some(Generator::Spain) => ", and more from the fuego-cruzado generator".to_owned(),
    };
    let mut lines = vec![
        format!(
            "Table: {}\" x {}\", {} features drawn{generated}.",
            ground.drawn.size.x,
            ground.drawn.size.y,
            ground.drawn.features.len()
        ),
        match battle.opening {
            Opening::Deploy { first } => format!("First initiative: {}.", first.map_or("diced", |side| &names[side])),
            Opening::Ambush { ambusher } => format!("Ambusher: {}.", ambusher.map_or("diced", |side| &names[side])),
        },
    ];
    if let Some(clock) = battle.clock {
        let whose = clock.after.map_or("either side", party);
        lines.push(format!(
            "Clock: {} minutes, {} on each {}+, rolled after each initiative of {whose}.",
            clock.length, clock.step, clock.on
        ));
        lines.push(match victory.time_out {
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
        victory
            .sudden_death
            .map(|rule| format!("A side wins at once with {} points and a lead of {}.", rule.points, rule.lead)),
    );
    lines.extend(Side::BOTH.into_iter().filter_map(|side| {
        Some(format!("Casualty limit for {}: {} fighting stands.", names[side], victory.casualty_limits[side]?.stands))
    }));
    for hold in &victory.holds {
        let features = match &hold.zone {
            Zone::Features(ids) => ids
                .iter()
                .filter_map(|id| ground.drawn.features[id.index()].name.clone())
                .collect::<Vec<_>>()
                .join(", "),
            Zone::Polygon(_) => "the features in a zone".to_owned(),
        };
        let count = hold.count.map_or(String::new(), |count| format!("{count} of "));
        let when = hold.initiatives.map_or("at the end".to_owned(), |count| format!("for {count} enemy initiatives"));
        let reward =
            if let Reward::PointsEach(points) = hold.reward { format!("{points:+} each") } else { "a win".to_owned() };
        let verb = if hold.occupy { "occupy" } else { "hold" };
        lines.push(format!(
            "Objective for {}: {verb} {count}{features} {when}, for {reward}.",
            hold.party.map_or("either side", party)
        ));
    }
    lines
}
