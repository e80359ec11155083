//! Names every figure that a study's games give.

use fuego_batch::{Figure, Measure, Metric};
use fuego_core::battle::Party;
use fuego_core::{Action, Contest, Side};
use fuego_report::{Builder, Run, Sheet};
use fuego_scenario::Problem;
use fuego_scenario::study::{Content, Show, Study};

use super::formula::{Figures, Quantity};
use super::play::Trial;

pub struct Findings<'a> {
    pub trials: &'a [Trial<'a>],
    /// One for each trial.
    pub runs: &'a [Run<'a>],
    pub figures: Figures,
}

fn figures_of(trial: &Trial, run: &Run) -> Vec<(&'static str, Quantity)> {
    let (tally, contest) = (&run.tally, run.played.contest);
    let mut figures = vec![
        ("", Quantity::Rate(tally.series.mean(Measure::score(trial.party)))),
        (":draws", Quantity::Rate(tally.series.mean(Measure { metric: Metric::Draws, party: None }))),
    ];
    if let Party::Side(side) = trial.party {
        let mean = |side: Side, action: Action| {
            Quantity::Mean(tally.actions[side][action as usize] as f64 / tally.games.max(1) as f64)
        };
        figures
            .extend([(":calls", mean(side, Action::Call)), (":enemy-rolls", mean(side.enemy(), Action::HandOfFate))]);
    }
    if let Contest::Exchange(_) = contest {
        figures.push((":length", Quantity::Mean(tally.initiatives() as f64 / tally.games.max(1) as f64)));
    }
    figures
}

impl<'a> Findings<'a> {
    pub fn new(study: &Study, trials: &'a [Trial], runs: &'a [Run]) -> Result<Self, Problem> {
        let mut figures = Figures::default();
        for (trial, run) in trials.iter().zip(runs) {
            let named =
                figures_of(trial, run).into_iter().map(|(suffix, each)| (trial.cell.name.clone() + suffix, each));
            figures.0.extend(named);
        }
        for section in study.sections.iter().filter(|section| section.show == Show::Trend) {
            for row in &section.rows {
                let points = section.values.iter().zip(&row.cells);
                let points = points.map(|(&value, cell)| Ok((f64::from(value), figures.0[&cell.name].figure()?)));
                let slope = Figure::slope(&points.collect::<Result<Vec<_>, Problem>>()?);
                figures.0.insert(format!("{}.slope", row.name), Quantity::Points(slope));
            }
        }
        let own = study.figures.iter().map(|(name, formula)| (name, &formula.text, &formula.place));
        let in_tables = study.cells().filter_map(|cell| match &cell.content {
            Content::Formula(formula) => Some((&cell.name, formula, &cell.place)),
            Content::Games(_) => None,
        });
        for (name, formula, place) in own.chain(in_tables) {
            let quantity = figures.work_out(formula).map_err(|problem| place.blame(problem))?;
            if figures.0.insert(name.clone(), quantity).is_some() {
                return Err(place.blame(Problem::new(format!("two figures are named `{name}`"))));
            }
        }
        Ok(Self { trials, runs, figures })
    }

    /// The games of a cell that has some.
    pub fn of(&self, name: &str) -> Option<(&Trial<'a>, &Run<'a>)> {
        self.trials.iter().zip(self.runs).find(|(trial, _)| trial.cell.name == name)
    }

    pub fn sheets(&self) -> Vec<Sheet> {
        let rows = Vec::from_iter(&self.figures.0);
        let bounded = |quantity: &Quantity| quantity.estimate().filter(|_| !matches!(quantity, Quantity::Mean(_)));
        let figures = Builder::new("figures", &rows)
            .text("name", |(name, _)| name)
            .text("kind", |(_, quantity)| quantity.unit())
            .optional_fraction("value", |(_, quantity)| Some(quantity.estimate()?.value))
            .optional_fraction("low", |(_, quantity)| Some(bounded(quantity)?.low))
            .optional_fraction("high", |(_, quantity)| Some(bounded(quantity)?.high));
        let joined = [Run::win_rates, Run::assumptions].map(|table| {
            self.runs.iter().map(table).reduce(|mut all, more| {
                all.append(more);
                all
            })
        });
        joined.into_iter().flatten().chain([figures.done()]).collect()
    }
}
