//! What Fuego understood of a scenario.

use fuego_analysis::force::{Force, Line};
use fuego_analysis::summary::Kind;
use fuego_analysis::words::word;
use fuego_core::cooperation::{Friction, frictions};
use fuego_core::{Contest, Side};
use fuego_scenario::Scenario;
use serde_json::{Value, json};

use super::{rules, terms};
use crate::text;

/// Its paragraphs, and the same as JSON.
pub fn describe(scenario: &Scenario) -> (Vec<String>, Value) {
    let (contest, changed, kind) = (&scenario.contest, scenario.ruleset.house_rules(), Kind::of(&scenario.contest));
    let mut parts = vec![format!("{} ({}, {} rules)", scenario.title, word(kind), scenario.ruleset.base)];
    parts.extend(contest.battle().map(|battle| terms::terms(battle).join("\n")));
    parts.extend(contest.politics().map(|politics| terms::politics(politics, &contest.roster().names)));
    let (texts, sides): (Vec<String>, Vec<Value>) = Side::BOTH.into_iter().map(|side| force(contest, side)).unzip();
    parts.extend(texts.into_iter().filter(|_| kind != Kind::Politics));
    parts.push(match changed.is_empty() {
        true => "No rules changed.".to_owned(),
        false => format!("Rules changed:\n{}", rules::table(&changed)),
    });
    let json = json!({
        "scenario": scenario.id, "name": scenario.title, "kind": kind, "ruleset": scenario.ruleset.base,
        "sides": sides, "rules_changed": changed,
    });
    (parts, json)
}

/// What a side's player picks before the game.
pub(crate) fn options(force: &Force) -> impl Iterator<Item = String> {
    let lead = |names: &[String]| if names.len() > 1 { "Its player picks" } else { "It also has" };
    force.options.iter().map(move |names| format!("{}: {}", lead(names), names.join(", or ")))
}

fn force(contest: &Contest, side: Side) -> (String, Value) {
    let (roster, rules) = (contest.roster(), contest.rules());
    let (listed, enemy) = (roster.listed(side), roster.listed(side.enemy()));
    let force = Force::count(contest, side);
    let (rolls, rows) = (force.hand_of_fate, force.force.iter().map(Line::cells));
    let mut lines = vec![
        format!(
            "{}: {} stands, {} of them fighting",
            roster.names[side],
            listed.len(),
            (listed & roster.fighting).len()
        ),
        text::table(&[">count", "stand", "morale", "command", "allegiance", ""], rows),
    ];
    lines.extend(options(&force).map(|option| format!("  {option}")));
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
    (lines.join("\n"), json!(force))
}
