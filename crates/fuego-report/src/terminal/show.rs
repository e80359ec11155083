//! What Fuego understood of a scenario.

use fuego_analysis::force::Force;
use fuego_analysis::summary::Kind;
use fuego_analysis::words::word;
use fuego_core::cooperation::{Friction, frictions};
use fuego_core::{Contest, Side};
use fuego_scenario::{Prose, Scenario};
use serde_json::{Value, json};

use super::summary::price;
use super::{rules, terms, tree};

/// Its paragraphs, and the same as JSON.
pub fn describe(scenario: &Scenario) -> (Vec<String>, Value) {
    let (contest, changed, kind) = (&scenario.contest, scenario.ruleset.house_rules(), Kind::of(&scenario.contest));
    let mut parts = vec![format!("{} ({}, {} rules)", scenario.title, word(kind), scenario.ruleset.base)];
    let Prose { setting, history, preparation, special_rules, credit } = &scenario.text;
    let prose = |heading: &str, text: &Option<String>| text.as_ref().map(|text| format!("{heading}: {}", text.trim()));
    parts.extend([prose("Setting", setting), prose("History", history)].into_iter().flatten());
    let (texts, sides): (Vec<String>, Vec<Value>) = Side::BOTH.into_iter().map(|side| force(scenario, side)).unzip();
    parts.extend(texts.into_iter().filter(|_| kind != Kind::Politics));
    if let Some(battle) = contest.battle() {
        parts.extend(
            [terms::set_up(battle), terms::victory(battle)]
                .map(|lines| lines.join("\n"))
                .into_iter()
                .filter(|part| !part.is_empty()),
        );
    }
    parts.extend(contest.politics().map(|politics| terms::politics(politics, &contest.roster().names)));
    let special_rules = prose("Special rules, which are only words and change no game", special_rules);
    parts.extend([prose("Preparation", preparation), special_rules, prose("Credit", credit)].into_iter().flatten());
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

/// How many stands a force has, and what they cost.
pub(crate) fn size(contest: &Contest, side: Side, force: &Force) -> String {
    let (roster, listed) = (contest.roster(), contest.roster().listed(side));
    let late = if force.late > 0 { format!(" and {} late", force.late) } else { String::new() };
    let stands = crate::text::several(listed.len(), "stand");
    format!("{stands}, {} of them fighting{late}; {}", (listed & roster.fighting).len(), price(force))
}

/// What a side has besides its stands.
pub(crate) fn extras(contest: &Contest, side: Side, force: &Force) -> Vec<String> {
    let (roster, rolls, mut lines) = (contest.roster(), force.hand_of_fate, Vec::new());
    match contest {
        Contest::Battle(battle) if rolls > 0 => {
            let reason = |(friction, extra): (Friction, u8)| match friction {
                Friction::Party(party) => format!(", +{extra} for facing {} stands", word(party)),
                Friction::Language => format!(", +{extra} for the enemy's language barrier"),
            };
            let reasons: String =
                frictions(&battle.rules.cooperation, roster, roster.listed(side.enemy())).map(reason).collect();
            lines.push(format!("  Hand of Fate rolls: {rolls} ({} of its own{reasons})", battle.hand_of_fate[side]));
        }
        Contest::Exchange(exchange) => {
            lines.push(format!("  It is {}.", if exchange.cover[side].cover { "in cover" } else { "in the open" }))
        }
        Contest::Battle(_) | Contest::Politics(_) => {}
    }
    lines.extend(contest.battle().into_iter().flat_map(|battle| terms::support(battle, side)));
    lines
}

fn force(scenario: &Scenario, side: Side) -> (String, Value) {
    let (contest, force) = (&scenario.contest, Force::count(&scenario.contest, side));
    let mut lines = vec![format!("{}: {}", force.side, size(contest, side, &force))];
    lines.extend(scenario.briefings[side].iter().map(|text| format!("  Briefing: {}", text.trim())));
    lines.extend(tree::lines(contest, side));
    lines.extend(extras(contest, side, &force));
    let remarks = &scenario.remarks[side];
    lines.extend((!remarks.is_empty()).then(|| "  Remarks:".to_owned()));
    lines.extend(remarks.iter().map(|remark| format!("    {remark}")));
    let mut json = json!(force);
    json["remarks"] = json!(remarks);
    (lines.join("\n"), json)
}
