//! `fuego balance`

mod edits;

use fuego_batch::{Length, Lineup, Rate, Verdict};
use fuego_report::{Run, text};
use fuego_scenario::Grid;
use serde_json::{Value, json};

use super::Answer;
use super::sweep::{Tags, judged, load_cells};
use crate::failure::Failure;
use crate::job::Job;
use crate::question::{Options, Question, warn_of_runs};
use crate::variant::Variant;

/// Added to the seed for the games that confirm a choice. Seeds are hashed, so any other gives fresh games.
const FRESH: u64 = 1_000_000;
/// The search may be this much rougher than the confirmation.
const ROUGHER: f64 = 1.4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    options: Options,
    /// A key and the values to choose among, as for sweep. Without it, small edits are tried.
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
}

/// The search of one line-up.
struct Search<'a> {
    question: &'a Question<'a>,
    job: &'a mut Job,
    lineup: &'a Lineup,
}

/// A candidate after its race.
struct Placing<'v> {
    number: usize,
    run: Run<'v>,
    /// The score less the target.
    miss: f64,
    is_close: bool,
}

impl<'a> Search<'a> {
    /// Races the variants, and gives them back nearest first.
    fn race<'v>(&mut self, variants: &'v [Variant], tags: &[Tags], keep_fair: bool) -> Result<Vec<Placing<'v>>, Failure>
    where
        'a: 'v,
    {
        let Question { band, seed, length, .. } = self.question;
        let played = Vec::from_iter(variants.iter().map(|variant| variant.played(self.lineup, *seed)));
        let length =
            if let Length::Precision(precision) = length { Length::Precision(ROUGHER * precision) } else { *length };
        let label = format!("{} candidates", variants.len());
        let candidates = self
            .job
            .play(&label, &played, |matches, watcher| fuego_batch::race(matches, band, length, keep_fair, watcher))?;
        let mut placings = Vec::new();
        for (number, candidate) in candidates.into_iter().enumerate() {
            let run = variants[number].run(played[number].1, candidate.tally, band);
            self.job.record(&run, tags.get(number).map_or(&[], Vec::as_slice))?;
            placings.push(Placing { number, run, miss: candidate.miss, is_close: candidate.is_close });
        }
        placings.sort_by(|a, b| b.is_close.cmp(&a.is_close).then(a.miss.abs().total_cmp(&b.miss.abs())));
        Ok(placings)
    }

    /// Plays a choice on games that had no part in choosing it.
    fn confirm<'v>(&mut self, variant: &'v Variant, tags: &[(&str, Value)]) -> Result<Run<'v>, Failure>
    where
        'a: 'v,
    {
        let Question { band, seed, length, .. } = self.question;
        let (label, played) =
            (format!("{} (confirmation)", variant.label), variant.played(self.lineup, seed.wrapping_add(FRESH)).1);
        let tally = self
            .job
            .play(&label, &[(&label, played)], |matches, watcher| fuego_batch::run(&matches[0], *length, watcher))?;
        let run = variant.run(played, tally, band);
        let mut sheet = run.win_rates();
        sheet.name = "confirmation";
        self.job.add(sheet, tags);
        warn_of_runs(std::slice::from_ref(&run));
        Ok(run)
    }

    fn table<'r>(&self, rows: impl IntoIterator<Item = (&'r str, &'r Run<'r>)>) -> String {
        let Question { scenario, band, .. } = self.question;
        let row = |(name, run): (&str, &Run)| {
            [name.to_owned(), text::count(run.tally.games), text::estimate(&judged(run, band).score)]
        };
        let heading = format!(">score of {}", fuego_report::party_name(scenario.contest.roster(), band.party));
        text::table(&["candidate", ">games", &heading], rows.into_iter().map(row))
    }

    /// How a confirmed choice stands. The first is what `--json` gives as `best`.
    fn report(&mut self, run: &Run) -> String {
        let band = &self.question.band;
        let Rate { score, verdict, group, .. } = judged(run, band);
        if self.job.json["best"].is_null() {
            self.job.json["best"] = json!({ "variant": run.variant, "score": score.value, "score_low": score.low, "score_high": score.high, "side_verdict": verdict.name(), "verdict": run.verdict().name() });
        }
        let standing = match verdict {
            Verdict::Fair => "which is in the fair band",
            Verdict::Drawish => "which is even, but over 30% of games are draws",
            Verdict::Undecided => "which is too close to call",
            Verdict::Unbalanced => "which is outside the fair band",
        };
        let other = run.headlines().find(|rate| rate.group != *group && rate.verdict == Verdict::Unbalanced);
        let other = other.map_or(String::new(), |rate| {
            let name = run.name(rate.party);
            format!(
                " The scenario is still unbalanced, as {name} scores {}; work on that with --side {name}.",
                text::percent(rate.score.value, 0)
            )
        });
        format!(
            "{} scores {} in {} fresh games, {standing}.{other}",
            run.name(band.party),
            text::estimate(score),
            text::count(run.tally.games)
        )
    }

    fn among(&mut self, variants: &[Variant], tags: &[Tags]) -> Result<String, Failure> {
        let placings = self.race(variants, tags, false)?;
        let mut listed = Vec::from_iter(placings.iter().take(100));
        listed.sort_by_key(|placing| placing.number);
        let table = self.table(listed.iter().map(|placing| (placing.run.variant, &placing.run)));
        self.job.say(table);
        let best = self.confirm(&variants[placings[0].number], &tags[placings[0].number])?;
        let target = text::percent(self.question.band.target, 0);
        let mut lines = vec![format!("The nearest to {target} is {}: {}", best.variant, self.report(&best))];
        let rivals = Vec::from_iter(
            placings[1..]
                .iter()
                .filter(|placing| placing.is_close)
                .take(5)
                .map(|placing| placing.run.variant.to_owned()),
        );
        lines.extend((!rivals.is_empty()).then(|| format!("About as near: {}.", text::list(rivals))));
        if judged(&best, &self.question.band).verdict == Verdict::Unbalanced {
            lines.push(
                "None of these values makes the game fair. Try others, or leave out --vary to try small edits."
                    .to_owned(),
            );
        }
        Ok(lines.join("\n"))
    }
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let (question, grid) = (Question::new(&args.options, [1.0, 0.25])?, Grid::parse(&args.vary)?);
    let (variants, tags) =
        if args.vary.is_empty() { (vec![question.base()], Vec::new()) } else { load_cells(&question, &grid)? };
    let mut job =
        question.open("balance", &variants, json!({ "confirmation_seed": question.seed.wrapping_add(FRESH) }))?;
    let mut conclusions = Vec::new();
    for lineup in &question.lineups {
        let players = fuego_report::players(&variants[0].played(lineup, question.seed).1);
        job.say(format!("{}: seed {}, players {players}", question.scenario.title, question.seed));
        let mut search = Search { question: &question, job: &mut job, lineup };
        let conclusion =
            if args.vary.is_empty() { search.small_edits(&variants[0])? } else { search.among(&variants, &tags)? };
        conclusions.push(if question.lineups.len() > 1 {
            format!("With {players}:\n{conclusion}")
        } else {
            conclusion
        });
    }
    job.finish(conclusions.join("\n"))
}
