//! `fuego compare`

use fuego_analysis::compare::{Findings, Resolved};
use fuego_analysis::{Answer, Strength};
use serde_json::Value;

use crate::frames::{differences, of_runs};
use crate::{Render, Rendering, terminal};

/// The changed keys that are listed for a variant.
const EDITS_SHOWN: usize = 8;

fn strengths(sides: &[Strength; 2]) -> String {
    let plural = |count: usize| if count == 1 { "" } else { "s" };
    let has_rolls = sides.iter().any(|side| side.hand_of_fate > 0);
    let strength = |Strength { side, stands, hand_of_fate: rolls, seats }: &Strength| match seats {
        Some(seats) => format!("{side} has {seats} seats"),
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

/// What a variant came to, once its changes were applied.
fn resolution(Resolved { label, edits, sides }: &Resolved) -> String {
    let brief = |value: &Value| match value.as_str().map_or_else(|| value.to_string(), str::to_owned) {
        _ if value.is_null() => "(not set)".to_owned(),
        long if long.len() > 40 || long.contains('\n') => "(...)".to_owned(),
        short => short,
    };
    let lines =
        edits.iter().take(EDITS_SHOWN).map(|(key, [old, new])| format!("  {key}: {} -> {}\n", brief(old), brief(new)));
    let more = edits.len().checked_sub(EDITS_SHOWN + 1).map(|more| format!("  and {} more keys\n", more + 1));
    format!("{label}\n{}  {}.", String::from_iter(lines.chain(more)), strengths(sides))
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
                    let times = found.differences[0].pairing;
                    out.say(format!("  Without pairing, the score would need {times:.1} times the games."));
                }
                out.conclude_for(asked, &run.players, &terminal::differences_in_words(base, run, found, judged));
            }
        }
        let all = findings.lineups.iter().flat_map(|lineup| &lineup.variants);
        let rows = all.flat_map(|found| found.differences.iter().map(|row| (&runs[found.run], *row)));
        out.tables.push(of_runs("differences", &runs[0], rows, |table| {
            differences(table, |row| row).fraction("pairing", |(_, row)| row.pairing)
        }));
        out
    }
}
