//! `fuego compare`

use std::collections::BTreeSet;

use fuego_analysis::compare::{Findings, Resolved};
use fuego_analysis::{Answer, Strength};
use fuego_batch::Difference;
use fuego_scenario::spelling::amount;
use serde_json::Value;

use crate::frames::{differences, of_runs};
use crate::{Render, Rendering, terminal};

/// The changed keys that are listed for a variant.
const EDITS_SHOWN: usize = 8;

fn strengths(sides: &[Strength; 2]) -> String {
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let has_rolls = sides.iter().any(|side| side.hand_of_fate > 0);
    let strength = |Strength { side, stands, hand_of_fate: rolls, seats }: &Strength| match seats {
        Some(seats) => format!("{side} has {}", amount(seats, "seat")),
        None if has_rolls => {
            format!(
                "{side} has {stands} stand{} and {rolls} Hand of Fate roll{}",
                plural(*stands),
                plural((*rolls).into())
            )
        }
        None => format!("{side} has {stands} stand{}", plural(*stands)),
    };
    sides.each_ref().map(strength).join("; ")
}

/// An edit to a list of features or objectives, as the keys that differ in each. Any other edit is left as it is.
fn itemised((key, [old, new]): (&String, &[Value; 2])) -> Vec<(String, [Value; 2])> {
    let lists = old.as_array().zip(new.as_array()).filter(|(old, new)| old.len() == new.len());
    let Some((olds, news)) = lists.filter(|(old, new)| old.iter().chain(*new).all(Value::is_object)) else {
        return vec![(key.clone(), [old.clone(), new.clone()])];
    };
    let mut edits = Vec::new();
    for ((old, new), number) in olds.iter().zip(news).zip(1..) {
        let name = old["name"].as_str().map_or(number.to_string(), str::to_owned);
        let keys =
            BTreeSet::from_iter([old, new].into_iter().filter_map(Value::as_object).flat_map(|keys| keys.keys()));
        let differing = keys.into_iter().filter(|&own| old[own] != new[own]);
        edits.extend(differing.map(|own| (format!("{key}.{name}.{own}"), [old[own].clone(), new[own].clone()])));
    }
    edits
}

/// What a variant came to, once its changes were applied.
fn resolution(Resolved { label, edits, sides }: &Resolved) -> String {
    let brief = |value: &Value| match value.as_str().map_or_else(|| value.to_string(), str::to_owned) {
        _ if value.is_null() => "(not set)".to_owned(),
        long if long.len() > 40 || long.contains('\n') => "(...)".to_owned(),
        short => short,
    };
    let edits = Vec::from_iter(edits.iter().flat_map(itemised));
    let lines =
        edits.iter().take(EDITS_SHOWN).map(|(key, [old, new])| format!("  {key}: {} -> {}\n", brief(old), brief(new)));
    let more = edits.len().checked_sub(EDITS_SHOWN + 1).map(|more| format!("  and {}\n", amount(more + 1, "more key")));
    format!("{label}\n{}  {}.", String::from_iter(lines.chain(more)), strengths(sides))
}

/// What was done to need fewer games.
fn savings(&Difference { pairing, adjustment, plain, test, .. }: &Difference) -> String {
    let paired = format!("  Without pairing, the score would need {pairing:.1} times the games.");
    if plain == test.estimate.value {
        return paired;
    }
    format!(
        "{paired}\n  The luck of the dice has been taken off its difference, which by plain counts is {:+.1} points. \
         Those would need {adjustment:.1} times the games.",
        100.0 * plain
    )
}

impl Render for Findings {
    fn render(Answer { findings, runs, .. }: &Answer<Self>) -> Rendering {
        let (asked, judged, mut out) = (&findings.asked, findings.asked.band.party, Rendering::default());
        for lineup in &findings.lineups {
            let base = &runs[lineup.base];
            out.introduce(
                asked,
                &Vec::from_iter([base].into_iter().chain(lineup.variants.iter().map(|each| &runs[each.run]))),
            );
            out.say(resolution(&findings.variants[0]));
            for (variant, found) in findings.variants[1..].iter().zip(&lineup.variants) {
                let run = &runs[found.run];
                out.say(resolution(variant));
                out.say(terminal::difference_table(run, &found.differences, judged));
                if !found.is_repeat {
                    out.say(savings(&found.differences[0]));
                }
                out.conclude_for(asked, &run.players, &terminal::differences_in_words(base, run, found, judged));
            }
        }
        let all = findings.lineups.iter().flat_map(|lineup| &lineup.variants);
        let rows = all.flat_map(|found| found.differences.iter().map(|row| (&runs[found.run], *row)));
        out.tables.push(of_runs("differences", &runs[0], rows, |table| {
            differences(table, |row| row)
                .fraction("pairing", |(_, row)| row.pairing)
                .fraction("adjustment", |(_, row)| row.adjustment)
        }));
        out
    }
}
