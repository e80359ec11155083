//! `fuego balance`

use fuego_analysis::balance::{Candidate, Conclusion, Findings, Fix, MOST_EDITS, Round, Search};
use fuego_analysis::{Answer, Summary};
use fuego_batch::{Band, DRAWISH, Rate, Verdict};
use serde_json::json;

use crate::frames::win_rates;
use crate::terminal::cure_for_unfinished;
use crate::terminal::doubts_of;
use crate::{Render, Rendering, text};

/// The most candidates that are listed when the values were given.
const VALUES_SHOWN: usize = 100;
/// The same for the edits of one size.
const EDITS_SHOWN: usize = 12;

fn round_table(round: &Round, runs: &[Summary], band: &Band) -> String {
    let mut listed = Vec::from_iter(&round.candidates);
    if round.edits.is_none() {
        listed.truncate(VALUES_SHOWN);
        listed.sort_by_key(|candidate| candidate.run);
    }
    let left_out = listed.len().saturating_sub(EDITS_SHOWN);
    if round.edits.is_some() {
        listed.truncate(EDITS_SHOWN);
    }
    let more = if left_out > 0 { format!("\n  and {left_out} more, which came less near") } else { String::new() };
    let row = |&Candidate { ref words, run }| {
        [words.clone(), text::count(runs[run].games), text::estimate(&runs[run].judged(band).score)]
    };
    let heading = format!(">score of {}", runs[0].name(band.party));
    let table = text::table(&["candidate", ">games", &heading], listed.into_iter().map(row));
    match round.edits {
        None => table,
        Some(1) => format!("With 1 edit:\n{table}{more}"),
        Some(edits) => format!("With {edits} edits:\n{table}{more}"),
    }
}

/// How a confirmed choice stands.
fn confirmed(run: &Summary, band: &Band) -> String {
    let Rate { score, verdict, group, .. } = run.judged(band);
    let standing = match verdict {
        Verdict::Fair => "which is in the fair band",
        Verdict::Drawish => &format!("which is even, but over {} of games are draws", text::percent(DRAWISH, 0)),
        Verdict::Undecided => "which is too close to call",
        Verdict::Unbalanced => "which is outside the fair band",
    };
    let other = run.headlines().find(|rate| rate.group != *group && rate.verdict == Verdict::Unbalanced);
    let other = other.map_or(String::new(), |rate| {
        let (name, score) = (run.name(rate.party), text::percent(rate.score.value, 0));
        format!(" The scenario is still unbalanced, as {name} scores {score}; work on that with --side {name}.")
    });
    let (name, games) = (run.name(band.party), text::count(run.games));
    format!("{name} scores {} in {games} fresh games, {standing}.{other}", text::estimate(score))
}

fn conclusion(search: &Search, runs: &[Summary], band: &Band) -> String {
    let first = &search.confirmations[0];
    match &search.conclusion {
        Conclusion::NeedsNoEdit if first.verdict == Verdict::Fair => {
            format!("It needs no edit: {}", confirmed(first, band))
        }
        Conclusion::NeedsNoEdit => format!("No edit is needed for this score: {}", confirmed(first, band)),
        Conclusion::Unfinished => {
            format!("Most games are unfinished, so there is no score to balance; {}.", cure_for_unfinished(first))
        }
        Conclusion::Fixes(fixes) => {
            let lines = fixes.iter().map(|Fix { words, confirmation, with_others }| {
                let run = &search.confirmations[*confirmation];
                let others = with_others.map_or(String::new(), |scores| {
                    let [low, high] = scores.map(|score| text::percent(score, 0));
                    let range = if low == high { low } else { format!("from {low} to {high}") };
                    format!(" With the other sound players it scores {range}.")
                });
                format!("\n  {words}\n    {}{others}\n    {}", confirmed(run, band), run.variant)
            });
            format!(
                "Small edits that make the score of {} fair, the surest first:{}",
                first.name(band.party),
                String::from_iter(lines)
            )
        }
        Conclusion::NoFix { nearest } => {
            let nearest = nearest.as_ref().map_or(String::new(), |Candidate { words, run }| {
                format!(
                    "\nThe nearest in the search was {words}, at {}.",
                    text::estimate(&runs[*run].judged(band).score)
                )
            });
            format!(
                "No mix of up to {MOST_EDITS} small edits was found that surely makes it fair.{nearest}\n\
                 Try larger changes with --vary, or lock less. `fuego explain` says what tilts it."
            )
        }
        Conclusion::Nearest { rivals } => {
            let target = text::percent(band.target, 0);
            let mut lines = vec![format!("The nearest to {target} is {}: {}", first.variant, confirmed(first, band))];
            lines.extend((!rivals.is_empty()).then(|| format!("About as near: {}.", text::list(rivals.clone()))));
            if first.judged(band).verdict == Verdict::Unbalanced {
                lines.push(
                    "None of these values makes the game fair. Try others, or leave out --vary to try small edits."
                        .to_owned(),
                );
            }
            lines.join("\n")
        }
    }
}

impl Render for Findings {
    fn render(Answer { findings, runs, .. }: &Answer<Self>) -> Rendering {
        let (asked, band, mut out) = (&findings.asked, &findings.asked.band, Rendering::default());
        for search in &findings.searches {
            out.say(format!("{}: seed {}, players {}", asked.title, asked.seed, search.players));
            if matches!(search.conclusion, Conclusion::Fixes(_) | Conclusion::NoFix { .. }) {
                let run = &search.confirmations[0];
                out.say(format!(
                    "As it stands, {} scores {}.",
                    run.name(band.party),
                    text::estimate(&run.judged(band).score)
                ));
            }
            search.rounds.iter().for_each(|round| out.say(round_table(round, runs, band)));
            out.warnings.extend(doubts_of(&search.confirmations));
            out.conclude_for(asked, &search.players, &conclusion(search, runs, band));
        }
        if let Some(best) = findings.searches.iter().find_map(Search::best) {
            let Rate { score, verdict, .. } = best.judged(band);
            let best = json!({
                "variant": best.variant, "score": score.value, "score_low": score.low, "score_high": score.high,
                "side_verdict": verdict, "verdict": best.verdict,
            });
            out.json.insert("best".to_owned(), best);
        }
        let confirmations = Vec::from_iter(findings.searches.iter().flat_map(|search| search.confirmations.clone()));
        out.tables.push(win_rates("confirmation", &confirmations));
        out
    }
}
