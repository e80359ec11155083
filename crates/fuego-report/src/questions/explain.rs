//! `fuego explain`

use fuego_analysis::explain::{Course, FeatureFate, Findings, Flag, Plan, Reason};
use fuego_analysis::{Answer, Summary};
use serde_json::json;

use crate::frames::{Table, of_runs};
use crate::terminal::doubts;
use crate::{Render, Rendering, text};

fn tables(Findings { reasons, course, .. }: &Findings, run: &Summary) -> [Table; 5] {
    let texts = reasons.iter().map(|reason| text::sentence(&reason.text, &run.sides));
    [
        of_runs("reasons", run, reasons.iter().zip(texts).zip(1..).map(|row| (run, row)), |table| {
            table
                .whole("rank", |&(_, (_, rank))| -> u32 { rank })
                .text("side", |(run, ((reason, _), _))| run.name(reason.party))
                .text("text", |(_, ((_, text), _))| text)
                .text("change", |(_, ((reason, _), _))| &reason.change)
                .fraction("difference", |(_, ((reason, _), _))| reason.difference.value)
                .fraction("low", |(_, ((reason, _), _))| reason.difference.low)
                .fraction("high", |(_, ((reason, _), _))| reason.difference.high)
        }),
        of_runs("features", run, course.features.iter().map(|fate| (run, fate)), |table| {
            table
                .text("feature", |(_, fate)| &fate.feature)
                .text("side", |(run, fate)| &run.sides[fate.side])
                .fraction("reached", |(_, fate)| fate.reached)
                .optional_fraction("taken", |(_, fate)| Some(fate.holding?.taken))
                .optional_fraction("retaken", |(_, fate)| Some(fate.holding?.retaken))
                .optional_fraction("held_at_end", |(_, fate)| Some(fate.holding?.held_at_end))
                .fraction("stands_lost", |(_, fate)| fate.stands_lost)
                .fraction("x", |(_, fate)| fate.at[0])
                .fraction("y", |(_, fate)| fate.at[1])
        }),
        of_runs("plans", run, course.plans.iter().map(|plan| (run, plan)), |table| {
            table
                .text("side", |(run, plan)| run.name(plan.party))
                .text("plan", |(_, plan)| &plan.plan)
                .fraction("share", |(_, plan)| plan.share)
                .fraction("score", |(_, plan)| plan.score.value)
                .fraction("score_low", |(_, plan)| plan.score.low)
                .fraction("score_high", |(_, plan)| plan.score.high)
        }),
        of_runs("chances", run, course.chances.iter().map(|chance| (run, chance)), |table| {
            table
                .text("side", |(run, chance)| run.name(chance.party))
                .whole("initiative", |(_, chance)| chance.initiative)
                .fraction("low", |(_, chance)| chance.spread.low)
                .fraction("median", |(_, chance)| chance.spread.value)
                .fraction("high", |(_, chance)| chance.spread.high)
        }),
        of_runs("tracks", run, course.tracks.iter().map(|track| (run, track)), |table| {
            table
                .text("kind", |(_, track)| track.kind.name())
                .text("side", |(run, track)| &run.sides[track.side])
                .fraction("x", |(_, track)| track.ends[0][0])
                .fraction("y", |(_, track)| track.ends[0][1])
                .fraction("to_x", |(_, track)| track.ends[1][0])
                .fraction("to_y", |(_, track)| track.ends[1][1])
                .fraction("per_game", |(_, track)| track.per_game)
        }),
    ]
}

fn tell_course(course: &Course, run: &Summary, out: &mut Rendering) {
    let objective = |fate: &FeatureFate| {
        let holding = fate.holding?;
        let rates =
            [fate.reached, holding.taken, holding.retaken, holding.held_at_end].map(|rate| text::percent(rate, 0));
        Some(
            [fate.feature.clone(), run.sides[fate.side].clone()]
                .into_iter()
                .chain(rates)
                .chain([format!("{:.1}", fate.stands_lost)]),
        )
    };
    if course.features.iter().any(|fate| fate.holding.is_some()) {
        let headings = ["objective", "side", ">reached", ">taken", ">retaken", ">held at the end", ">stands lost"];
        out.say(text::table(&headings, course.features.iter().filter_map(objective)));
    }
    let plan = |plan: &Plan| {
        [run.name(plan.party).to_owned(), plan.plan.clone(), text::percent(plan.share, 0), text::estimate(&plan.score)]
    };
    out.say(text::table(&["side", "opening", ">games", ">score"], course.plans.iter().map(plan)));
    out.say(format!(
        "Those figures are from {} games. Half of them were as good as over after {}.",
        text::count(course.games as u64),
        text::several(course.settled_after, "initiative")
    ));
}

fn tell_flag(flag: &Flag, run: &Summary) -> String {
    match *flag {
        Flag::SettledEarly { share, initiatives } => {
            format!(
                "The first rolls settle it: {} of games are as good as over after {initiatives} initiatives.",
                text::percent(share, 0)
            )
        }
        Flag::SittingStill { side, score } => {
            format!(
                "Sitting still is enough: {} score {} without ever moving.",
                run.sides[side],
                text::percent(score, 0)
            )
        }
        Flag::NeverEngaged { side, share } => {
            format!(
                "Much of a force has nothing to do: {} of the fighting stands of {} are never engaged.",
                text::percent(share, 0),
                run.sides[side]
            )
        }
    }
}

fn conclusion(Findings { asked, favourite, reasons, suspects, flags, .. }: &Findings, run: &Summary) -> String {
    let party = favourite.unwrap_or(asked.band.party);
    let score = run.rate_of(party).map_or(String::new(), |rate| text::estimate(&rate.score));
    let (name, tried) = (run.name(party), text::several(*suspects, "possible cause"));
    let mut lines = vec![match (favourite.is_some(), reasons.is_empty()) {
        (true, false) => format!("Why the score of {name} is {score}:"),
        (true, true) => {
            format!("The score of {name} is {score}, but no one cause was found, of {tried}. Try `fuego worth`.")
        }
        (false, false) => {
            format!("Neither side has a clear lead: the score of {name} is {score}. These hold the balance:")
        }
        (false, true) => format!(
            "Neither side has a clear lead: the score of {name} is {score}. Nothing was found to favour either."
        ),
    }];
    for (Reason { party, text: reason, change, difference }, rank) in reasons.iter().zip(1..) {
        let (reason, points) = (text::sentence(reason, &run.sides), text::points(difference));
        lines.push(format!(
            "  {rank}. {reason}\n     Without it, the score of {} moves by {points}: {change}",
            run.name(*party)
        ));
    }
    lines.extend((!flags.is_empty()).then(|| "It may not be much fun:".to_owned()));
    lines.extend(flags.iter().map(|flag| format!("  {}", tell_flag(flag, run))));
    lines.join("\n")
}

impl Render for Findings {
    fn render(Answer { findings, runs, .. }: &Answer<Self>) -> Rendering {
        let (asked, run, mut out) = (&findings.asked, &runs[0], Rendering::default());
        out.warnings = doubts(run);
        out.say_heading(asked, run);
        if findings.course.games > 0 {
            tell_course(&findings.course, run, &mut out);
        }
        out.conclude(&conclusion(findings, run));
        let flag = |flag: &Flag| json!({ "flag": json!(flag)["flag"], "text": tell_flag(flag, run) });
        out.json.insert("flags".to_owned(), findings.flags.iter().map(flag).collect());
        out.json.insert("verdict".to_owned(), json!(run.verdict));
        out.tables.extend(tables(findings, run));
        out
    }
}
