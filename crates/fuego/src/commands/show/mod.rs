//! `fuego show`

mod terms;

use std::path::PathBuf;

use fuego_batch::{Lineup, Match};
use fuego_core::cooperation::{Friction, frictions};
use fuego_core::{Contest, Side};
use fuego_report::force::{Force, Line};
use fuego_report::text::{self, word};
use fuego_report::{Map, save_over_its_like};
use fuego_scenario::Problem;
use serde_json::{Value, json};

use super::{Answer, rules};
use crate::failure::Failure;
use crate::options::Layers;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file, or the name of a built-in.
    scenario: String,
    #[command(flatten)]
    layers: Layers,
    /// Also draw the table, with its names, a scale and the deployment zones.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw a generated table as it is in this game of a run.
    #[arg(long, default_value_t = 0, value_name = "N", requires = "svg")]
    game: u64,
    /// The seed of that run.
    #[arg(long, default_value_t = 0, value_name = "N", requires = "svg")]
    seed: u64,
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
    if let Some(path) = &args.svg {
        let played = Match { contest, lineup: &Lineup::default(), seed: args.seed };
        let field = played
            .field(args.game)
            .ok_or_else(|| Problem::new(format!("{} is not a battle, so it has no table to draw", scenario.id)))?;
        save_over_its_like(path, Map::of_field(&field).to_svg(&scenario.title).as_bytes())?;
        let which = if played.tables_vary() {
            format!(" It is that of game {}; --game picks another.", args.game)
        } else {
            String::new()
        };
        parts.push(format!("The map is in {}.{which}", path.display()));
    }
    let json = json!({
        "scenario": scenario.id, "name": scenario.title, "kind": kind, "ruleset": scenario.ruleset.base,
        "sides": sides, "rules_changed": changed,
    });
    Ok(Answer::new(parts.join("\n\n"), json))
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
    lines.extend(force.options_in_words().map(|option| format!("  {option}")));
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
