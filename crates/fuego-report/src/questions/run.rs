//! `fuego run`

use fuego_analysis::run::{Findings, RealGames};
use fuego_analysis::{Answer, Asked, Summary};
use fuego_core::battle::Party;
use serde_json::json;

use crate::frames::{Table, of_runs};
use crate::{Render, Rendering, terminal};

fn observed(runs: &[Summary], party: Party, RealGames { record, weighed }: &RealGames) -> Table {
    of_runs("observed", &runs[0], runs.iter().zip(weighed), |table| {
        table
            .text("side", |(run, _)| run.name(party))
            .whole("wins", |_| record.wins)
            .optional_whole("draws", |_| record.draws)
            .whole("losses", |_| record.losses)
            .optional_fraction("probability", |(_, weighed)| Some(weighed.as_ref()?.0.exactly))
            .optional_fraction("as_extreme", |(_, weighed)| Some(weighed.as_ref()?.0.as_extreme))
    })
}

impl Render for Findings {
    fn render(Answer { findings, runs, descriptions, .. }: &Answer<Self>) -> Rendering {
        let (Asked { band, .. }, run, mut out) = (&findings.asked, &runs[0], Rendering::default());
        let disagreement = findings.disagreement.as_ref().map(|found| terminal::disagreement(found, runs));
        out.warnings = terminal::doubts(run).into_iter().chain(disagreement.clone()).collect();
        out.page_warnings = disagreement.into_iter().chain(findings.scenario_warnings.clone()).collect();
        out.manifest.insert("games".to_owned(), json!(run.games));
        out.json.insert("verdict".to_owned(), json!(findings.verdict));

        out.say_heading(&findings.asked, run);
        out.say(terminal::rate_table(run));
        out.say(terminal::story(run).join("\n"));
        out.paragraphs
            .extend(run.politics.iter().flat_map(|politics| terminal::political_tables(politics, &run.sides)));
        out.paragraphs.extend(findings.has_breakdown.then(|| terminal::breakdown(run)));
        out.paragraphs.extend(terminal::spread(runs));
        out.say(terminal::assumptions(run));
        let prices = descriptions.first().and_then(|described| terminal::prices(&described.forces));
        out.conclude(&Vec::from_iter([terminal::verdict(run, band)].into_iter().chain(prices)).join("\n"));
        if let Some(real) = &findings.observed {
            out.tables.push(observed(runs, band.party, real));
            out.conclude(&terminal::real_games(run.name(band.party), &real.record, real.weighed[0]));
        }
        out
    }
}
