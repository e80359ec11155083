//! `fuego worth`

use fuego_analysis::worth::{FeaturePrice, Findings, Price, PriceList};
use fuego_analysis::{Answer, Summary};
use fuego_batch::Shift;

use crate::frames::{differences, of_runs};
use crate::{Render, Rendering, text};

fn table(list: &PriceList, base: &Summary) -> String {
    let mut items = Vec::from_iter(&list.items);
    items.sort_by(|a, b| b.score.test.estimate.value.total_cmp(&a.score.test.estimate.value));
    let row = |Price { change, score, squads, points, .. }: &Price| {
        let price = points.map_or(String::new(), |points| format!("{points:+}"));
        let squads = squads.map_or("not measurable".to_owned(), |squads| text::change_from(f64::INFINITY, &squads));
        let squads = if list.squad_type.is_some() { squads } else { String::new() };
        match score.test.verdict {
            Shift::NotTriggered => [change.clone(), "never came into play".to_owned(), String::new(), price],
            _ => [change.clone(), text::change(&score.test.estimate), squads, price],
        }
    };
    let heading = format!("{} scores {}", base.sides[list.side], text::estimate(&base.rates[list.side as usize].score));
    let unit = list.squad_type.as_ref().map_or(String::new(), |unit| format!(">{unit} squads"));
    let priced = if list.items.iter().any(|item| item.points.is_some()) { ">list price" } else { "" };
    text::table(&[&heading, ">points of score", &unit, priced], items.into_iter().map(row))
}

fn conclusion(list: &PriceList, base: &Summary) -> String {
    let unit = list.squad_type.as_deref().unwrap_or_default();
    let mut lines =
        Vec::from_iter(list.one_squad.map(|points| format!("One {unit} squad is worth {}.", text::points(&points))));
    if list.squad_is_unmeasurable {
        lines.push(format!("One {unit} squad makes no measurable difference, so nothing can be priced in squads."));
    }
    lines.extend(list.one_fate_roll.map(|(points, squads)| {
        let squads =
            squads.map_or(String::new(), |squads| format!(", or {} squads", text::change_from(f64::INFINITY, &squads)));
        format!("A Hand of Fate roll is worth {}{squads}.", text::points(&points))
    }));
    lines.extend(list.sites.iter().map(|(site, points)| {
        format!("Having {site} all game, against nobody having it, is worth {}.", text::points(points))
    }));
    lines.extend(list.helps_most.map(|item| format!("To help it most, try {}.", list.items[item].change)));
    lines.extend(list.hinders_most.map(|item| format!("To hinder it most, try {}.", list.items[item].change)));
    format!("{}:\n  {}", base.sides[list.side], lines.join("\n  "))
}

/// The table and the conclusion for the drawn features, from the view of the first side that was priced.
fn terrain(features: &[FeaturePrice], base: &Summary) -> (String, String) {
    let (side, effect) = (features[0].side, |each: &FeaturePrice| each.score.test.estimate.value);
    let mut features = Vec::from_iter(features.iter().filter(|each| each.side == side));
    features.sort_by(|a, b| effect(a).total_cmp(&effect(b)));
    let helped =
        |each: &FeaturePrice| each.score.test.is_real().then(|| if effect(each) < 0.0 { side } else { side.enemy() });
    let row = |each: &&FeaturePrice| {
        let whom = helped(each).map_or("too close to say", |side| &base.sides[side]);
        [each.change.clone(), text::change(&each.score.test.estimate), whom.to_owned()]
    };
    let heading = format!("{} scores {}", base.sides[side], text::estimate(&base.rates[side as usize].score));
    let best = |(side, feature): (fuego_core::Side, Option<&&FeaturePrice>)| match feature
        .filter(|each| helped(each) == Some(side))
    {
        Some(each) => format!(
            "The feature that helps {} most is {}, by {}.",
            base.sides[side],
            each.feature,
            text::whole_points(effect(each).abs())
        ),
        None => format!("No one feature surely helps {}.", base.sides[side]),
    };
    let conclusion = [(side, features.first()), (side.enemy(), features.last())].map(best).join("\n");
    (text::table(&[&heading, ">points of score", "the feature helps"], features.iter().map(row)), conclusion)
}

impl Render for Findings {
    fn render(Answer { findings, runs, .. }: &Answer<Self>) -> Rendering {
        let (asked, mut out) = (&findings.asked, Rendering::default());
        for priced in &findings.lineups {
            let own = Vec::from_iter(priced.runs.iter().map(|&run| &runs[run]));
            out.introduce(asked, &own);
            if !priced.features.is_empty() {
                let (table, conclusion) = terrain(&priced.features, own[0]);
                out.say(table);
                out.conclude_for(asked, &own[0].players, &conclusion);
            }
            for list in &priced.sides {
                out.say(table(list, own[0]));
                out.conclude_for(asked, &own[0].players, &conclusion(list, own[0]));
            }
        }
        out.say(
            Vec::from_iter(findings.not_tried.iter().map(|(edit, why)| format!("Not tried: {edit}. {why}"))).join("\n"),
        );
        let features = Vec::from_iter(findings.lineups.iter().flat_map(|priced| &priced.features));
        if !features.is_empty() {
            out.tables.push(of_runs(
                "differences",
                &runs[0],
                features.iter().map(|&each| (&runs[each.run], each)),
                |table| {
                    differences(table, |each| &each.score)
                        .text("change", |(_, each)| &each.change)
                        .text("feature", |(_, each)| &each.feature)
                        .fraction("x", |(_, each)| each.at[0])
                        .fraction("y", |(_, each)| each.at[1])
                },
            ));
            return out;
        }
        let lists = findings.lineups.iter().flat_map(|priced| &priced.sides);
        let rows = lists.flat_map(|list| list.items.iter().map(move |item| (&runs[item.run], (list, item))));
        out.tables.push(of_runs("differences", &runs[0], rows, |table| {
            differences(table, |(_, item)| &item.score)
                .text("change", |(_, (_, item))| &item.change)
                .optional_fraction("squads", |(_, (_, item))| Some(item.squads?.value))
                .optional_fraction("squads_low", |(_, (_, item))| Some(item.squads?.low))
                .optional_fraction("squads_high", |(_, (_, item))| Some(item.squads?.high))
                .text("squad_type", |(_, (list, _))| list.squad_type.as_deref().unwrap_or("rifle"))
                .optional_fraction("points", |(_, (_, item))| item.points)
        }));
        out
    }
}
