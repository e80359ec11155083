//! `fuego show`

mod terms;

use fuego_core::cooperation::{Friction, frictions};
use fuego_core::roster::{Entry, State, When};
use fuego_core::rules::Rank;
use fuego_core::{Contest, Side, Stand};
use fuego_report::text;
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
    let kind = match contest {
        Contest::Battle(_) => "battle",
        Contest::Exchange(_) => "exchange",
        Contest::Politics(_) => "politics",
    };
    let mut parts = vec![format!("{} ({kind}, {} rules)", scenario.title, scenario.ruleset.base)];
    parts.extend(contest.battle().map(|battle| terms::terms(battle).join("\n")));
    parts.extend(contest.politics().map(|politics| terms::politics(politics, &contest.roster().names)));
    let (texts, sides): (Vec<String>, Vec<Value>) = Side::BOTH.into_iter().map(|side| force(contest, side)).unzip();
    parts.extend(texts.into_iter().filter(|_| kind != "politics"));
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
        (stand.human_wave, "human wave"),
        (stand.entry == Entry::Unmanned, "unmanned"),
        (stand.state == State::Pinned, "starts pinned"),
        (stand.state == State::Suppressed, "starts suppressed"),
        (stand.state == State::Mounted, "mounted"),
        (stand.state == State::Hidden, "hidden"),
    ];
    let arrival = match stand.entry {
        Entry::Arrives(When::Minutes(minutes), edge) => {
            Some(format!("arrives from the {} after {minutes} minutes", edge.name()))
        }
        Entry::Arrives(When::Initiative(number), edge) => {
            Some(format!("arrives from the {} in its initiative {number}", edge.name()))
        }
        _ => None,
    };
    rating
        .into_iter()
        .chain(weapon)
        .chain(traits.into_iter().filter(|(has, _)| *has).map(|(_, name)| name.to_owned()))
        .chain(arrival)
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
        Contest::Battle(_) | Contest::Politics(_) => {}
    }
    lines.extend(contest.battle().into_iter().flat_map(|battle| terms::support(battle, side)));
    let force = kinds.iter().map(|(count, [kind, morale, command, allegiance, notes])| {
        json!({ "count": count, "type": kind, "morale": morale, "command": command, "allegiance": allegiance, "notes": notes })
    });
    let json = json!({ "side": roster.names[side], "stands": listed.len(), "hand_of_fate": rolls, "force": Value::from_iter(force), "options": options });
    (lines.join("\n"), json)
}
