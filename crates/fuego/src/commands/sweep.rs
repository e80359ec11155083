//! `fuego sweep`

use std::ops::ControlFlow;

use fuego_batch::{Band, Measure, Rate, Tolerances, Verdict};
use fuego_report::{Run, text};
use fuego_scenario::{Grid, Problem};
use serde_json::{Value, json};

use super::{Answer, compare};
use crate::failure::{Failure, warn};
use crate::options::Leeway;
use crate::question::{Options, Question};
use crate::variant::{Variant, warn_of_variants};

/// The cells that are printed, and that a sentence names.
const ROWS_SHOWN: usize = 100;
const CELLS_NAMED: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
    /// A key and its values: KEY=1..4, KEY=60..240:30 or KEY=a,b,c. Several make a grid.
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    leeway: Leeway,
}

/// A cell of a grid, with its value under each key: as a number if all that key's values are.
pub(super) type Tags<'g> = Vec<(&'g str, Value)>;

pub(super) fn load_cells<'g>(question: &Question, grid: &'g Grid) -> Result<(Vec<Variant>, Vec<Tags<'g>>), Problem> {
    for axis in &grid.0 {
        if let [only] = &axis.values[..] {
            warn(format_args!("`--vary {}` has one value, `{only}`; a range is written as 1..4", axis.key));
        }
    }
    let readers: [fn(&str) -> Option<Value>; 3] = [
        |text| text.parse::<i64>().ok().map(Value::from),
        |text| text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from),
        |text| Some(text.into()),
    ];
    let reader = |values: &[String]| readers.into_iter().find(|read| values.iter().all(|value| read(value).is_some()));
    let columns = Vec::from_iter(grid.0.iter().map(|axis| (&axis.key[..], reader(&axis.values))));
    let (mut variants, mut tags) = (Vec::new(), Vec::new());
    for cell in grid.cells() {
        let (label, changes) = grid.changes(&cell);
        variants.push(question.variant(&label, None, &changes)?);
        tags.push(
            columns
                .iter()
                .zip(cell)
                .map(|(&(key, read), value)| (key, json!(read.and_then(|read| read(value)))))
                .collect(),
        );
    }
    warn_of_variants(&variants);
    Ok((variants, tags))
}

/// The judged party's row.
pub(super) fn judged<'a>(run: &'a Run, band: &Band) -> &'a Rate {
    run.rate_of(band.party).expect("every variant was checked to have the judged party")
}

fn conclusion(runs: &[Run], band: &Band) -> String {
    let scored = Vec::from_iter(runs.iter().filter(|run| run.tally.series.unfinished() <= 0.5));
    let Some(&any) = scored.first() else {
        return "Most games are unfinished in every cell; give the scenario a clock.".to_owned();
    };
    let by = |key: &dyn Fn(f64) -> f64| {
        let order = |a: &&Run, b: &&Run| key(judged(a, band).score.value).total_cmp(&key(judged(b, band).score.value));
        let run = scored.iter().copied().min_by(order).unwrap_or(any);
        format!("{} at {}", text::percent(judged(run, band).score.value, 0), run.variant)
    };
    let mut fair =
        Vec::from_iter(runs.iter().filter(|run| run.verdict() == Verdict::Fair).map(|run| run.variant.to_owned()));
    if fair.len() > CELLS_NAMED {
        let others = fair.split_off(CELLS_NAMED - 1).len();
        fair.push(format!("{others} more"));
    }
    let advice = match fair.is_empty() {
        true => format!(
            "None is surely fair. The nearest to {} is {}",
            text::percent(band.target, 0),
            by(&|score| (score - band.target).abs())
        ),
        false => format!("It is fair at {}", text::list(fair)),
    };
    format!(
        "The score of {} runs from {} to {}.\n{advice}; `fuego balance` with the same --vary confirms the best on fresh games.",
        runs[0].name(band.party),
        by(&|score| score),
        by(&|score| -score)
    )
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let (question, grid) = (Question::new(&args.options, [2.0, 0.25])?, Grid::parse(&args.vary)?);
    let (tolerances, band) = (args.leeway.over(Tolerances::default())?, &question.band);
    let (variants, tags) = load_cells(&question, &grid)?;
    let mut job = match question.open_divisible("sweep", &variants, json!({ "tolerance": tolerances.to_string() }))? {
        ControlFlow::Continue(job) => job,
        ControlFlow::Break(answer) => return Ok(answer),
    };
    let (cells, mut conclusions) = (grid.cells(), Vec::new());
    question.for_each_lineup(|lineup| {
        let runs = question.play_paired(&mut job, &variants, lineup)?;
        // The judged party, and beside it the first of any other pair that the verdict rests on.
        let is_judged = |rate: &Rate| rate.group == judged(&runs[0], band).group;
        let parties = Vec::from_iter(
            [band.party]
                .into_iter()
                .chain(runs[0].headlines().filter(|rate| !is_judged(rate)).take(1).map(|rate| rate.party)),
        );
        let mut rows = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            let found = compare::differences(
                [&runs[0], run],
                variants[index].fingerprint == variants[0].fingerprint,
                &tolerances,
            );
            job.record(run, &tags[index])?;
            job.add(run.differences(if index == 0 { &[] } else { &found }).done(), &tags[index]);
            let score = found.iter().find(|each| index > 0 && each.measure == Measure::score(band.party));
            let mut row = Vec::from_iter(cells[index].iter().map(|&value| value.to_owned()));
            row.extend(
                parties
                    .iter()
                    .map(|&party| run.rate_of(party).map_or(String::new(), |rate| text::estimate(&rate.score))),
            );
            row.insert(
                cells[index].len() + 1,
                score.map_or(String::new(), |score| text::change(&score.test.estimate, 100.0)),
            );
            row.push(run.verdict().name().to_owned());
            rows.push(row);
        }
        let scores = Vec::from_iter(parties.iter().map(|&party| format!(">score of {}", runs[0].name(party))));
        let mut headings = Vec::from_iter(
            grid.0.iter().map(|axis| &axis.key[..]).chain(scores.iter().map(String::as_str)).chain(["verdict"]),
        );
        headings.insert(grid.0.len() + 1, ">from the first");
        job.say(text::table(&headings, rows.into_iter().take(ROWS_SHOWN)));
        if runs.len() > ROWS_SHOWN {
            job.say(format!("The other {} cells are in win_rates.parquet.", runs.len() - ROWS_SHOWN));
        }
        conclusions.push(question.for_players(&runs[0], conclusion(&runs, band)));
        Ok(())
    })?;
    job.finish(conclusions.join("\n"))
}
