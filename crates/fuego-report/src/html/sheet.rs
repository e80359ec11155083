//! A scenario as it is printed for a club: what both players know, and then a page for each side.

use fuego_analysis::force::Force;
use fuego_analysis::map::Map;
use fuego_analysis::words::effects_of;
use fuego_core::{Battle, Contest, Side};
use fuego_scenario::{Prose, Scenario};
use maud::{Markup, html};

use super::page;
use crate::map::{Detail, draw};
use crate::terminal::tree::{Node, tree};
use crate::terminal::{show, terms};

fn branches(nodes: &[Node]) -> Markup {
    html! {
        ul { @for Node { count, text, inside } in nodes {
            li { @if *count > 0 { (count) " × " } (text) @if !inside.is_empty() { (branches(inside)) } }
        } }
    }
}

/// A side's force as it was read.
pub fn force(contest: &Contest, side: Side) -> Markup {
    let (counted, (usual, nodes)) = (Force::count(contest, side), tree(contest, side));
    html! {
        div.force {
            p { b { (show::size(contest, side, &counted)) "." } " " (usual) }
            (branches(&nodes))
            @for line in show::extras(contest, side, &counted) { p { (line.trim()) } }
        }
    }
}

fn prose(text: &Option<String>) -> Markup {
    html! { @for paragraph in text.iter().flat_map(|text| text.trim().split("\n\n")) { p.prose { (paragraph) } } }
}

fn list(lines: impl IntoIterator<Item = String>) -> Markup {
    html! { ul { @for line in lines { li { (line) } } } }
}

fn preparation(battle: &Battle, is_one_table: bool) -> Vec<String> {
    let size = battle.ground.drawn.size;
    let table = match is_one_table {
        true => "Lay it out as on the map.",
        false => "Its terrain is rolled afresh for each game, and the map shows one such table.",
    };
    let order = match battle.is_ambush() {
        true => "The ambusher dices for his sector, and sets up there hidden. The other side is then placed in file.",
        false => "The side without the first initiative sets up first.",
    };
    vec![format!("The table is {}″ by {}″. {table}", size.x, size.y), format!("{} {order}", terms::opening(battle))]
}

fn house_rules(scenario: &Scenario) -> Vec<String> {
    let settings = scenario.ruleset.house_rules().into_iter().filter(|setting| !setting.key.starts_with("modifier."));
    let modifier = |(name, modifier): (&String, &fuego_core::rules::Modifier)| {
        let written = scenario.ruleset.resolved.get("modifier").and_then(|all| all.get(name));
        let key = |key: &str| {
            written.and_then(|written| written.get(key)).map(|value| value.to_string().replace(['"', '{', '}'], ""))
        };
        let when = key("when").map_or(String::new(), |when| format!(", when {}", when.trim()));
        format!("{name}: {} rolls{when}: {}.", key("roll").unwrap_or_default(), effects_of(modifier))
    };
    let modifiers = scenario.contest.rules().modifier.iter().map(modifier);
    settings
        .map(|setting| format!("{} ({} = {})", setting.about, setting.key, setting.value))
        .chain(modifiers)
        .collect()
}

fn side_page(scenario: &Scenario, side: Side, maps: Option<(&Battle, &Map)>) -> Markup {
    let (contest, count) = (&scenario.contest, |map: &Map| map.drawn().count() + map.minefields.len());
    let own_map = maps.map(|(battle, map)| [Some(side), None].map(|side| map.known_to(side, battle)));
    let deployments = contest.battle().filter(|battle| !battle.is_ambush()).map(|battle| {
        let own = (0..battle.deployments.len()).filter(|&number| battle.deployments[number].side == side);
        Vec::from_iter(own.filter_map(|number| terms::deployment(battle, number)))
    });
    html! {
        section.briefing {
            h2 { "For " (contest.roster().names[side]) }
            (prose(&scenario.briefings[side]))
            @if !matches!(contest, Contest::Politics(_)) { h3 { "Forces" } (force(contest, side)) }
            @if let Some(lines) = deployments { h3 { "Deployment" } (list(lines)) }
            @if let Some([own, _]) = own_map.filter(|[own, common]| count(own) > count(common)) {
                h3 { "What only you know" }
                figure { (draw(&own, "The table, with what this side has hidden", Detail::Key, html! {})) }
            }
        }
    }
}

/// What one side's player needs at the table: how the game is won, his briefing and his force.
pub fn briefing(scenario: &Scenario, side: Side) -> Markup {
    html! { (list(scenario.contest.battle().into_iter().flat_map(terms::victory))) (prose(&scenario.text.special_rules)) (list(house_rules(scenario))) (side_page(scenario, side, None)) }
}

/// The map is that of the first game with this seed. Neither side's secrets are on the first page.
pub fn sheet(scenario: &Scenario, seed: u64) -> String {
    let (contest, Prose { setting, history, preparation: notes, special_rules, credit }) =
        (&scenario.contest, &scenario.text);
    let (battle, changed) = (contest.battle(), house_rules(scenario));
    let map = battle.map(|battle| Map::before_play(battle, seed));
    let maps = battle.zip(map.as_ref());
    let body = html! {
        div.sheet {
            header { p.kicker { "A scenario for " (scenario.ruleset.base.replace('-', " ")) } h1 { (scenario.title) } (prose(setting)) }
            (prose(history))
            @if let Some((battle, map)) = maps { figure { (draw(&map.known_to(None, battle), "The table", Detail::Key, html! {})) } }
            @if battle.is_some() || notes.is_some() { h2 { "Preparation" } }
            @if let Some(battle) = battle { (list(preparation(battle, !battle.ground.varies()))) }
            (prose(notes))
            @if let Some(battle) = battle {
                h2 { "Victory conditions" }
                (list(terms::victory(battle).into_iter().chain(["A side with no fighting stand left loses.".to_owned()])))
            }
            @if let Some(politics) = contest.politics() {
                h2 { "The political game" }
                (list(terms::politics(politics, &contest.roster().names).lines().map(str::to_owned)))
            }
            h2 { "Special rules" }
            @if special_rules.is_none() && changed.is_empty() { p { "There are none." } }
            (prose(special_rules))
            (list(changed))
            @if let Some(credit) = credit { p.aside { (credit) } }
            @for side in Side::BOTH { (side_page(scenario, side, maps)) }
        }
    };
    page(&scenario.title, body)
}
