//! Names every figure that a study's games give.

use fuego_batch::{Figure, Measure, Metric};
use fuego_core::battle::Party;
use fuego_core::{Action, Contest, Side};
use fuego_scenario::Problem;
use fuego_scenario::study::{Content, Show, Study};

use super::formula::{Figures, Term};
use super::trial::Trial;
use crate::summary::Run;

/// Each with what follows the name of the cell in its own.
fn figures_of(trial: &Trial, Run { tally, pairing, .. }: &Run) -> Vec<(&'static str, Term)> {
    let mean = |total: u64| Term::Mean(total as f64 / tally.games.max(1) as f64);
    let mut figures = vec![
        ("", Term::Rate(tally.series.mean(Measure::score(trial.party)))),
        (":draws", Term::Rate(tally.series.mean(Measure { metric: Metric::Draws, party: None }))),
    ];
    if let Party::Side(side) = trial.party {
        let mean = |side: Side, action: Action| mean(tally.actions[side][action as usize]);
        figures
            .extend([(":calls", mean(side, Action::Call)), (":enemy-rolls", mean(side.enemy(), Action::HandOfFate))]);
    }
    if let Contest::Exchange(_) = pairing.contest {
        figures.push((":length", mean(tally.initiatives())));
    }
    figures
}

/// There is one run for each trial.
pub(super) fn name_figures(study: &Study, trials: &[Trial], runs: &[Run]) -> Result<Figures, Problem> {
    let mut figures = Figures::default();
    for (trial, run) in trials.iter().zip(runs) {
        figures.0.extend(
            figures_of(trial, run).into_iter().map(|(suffix, each)| (run.summary.variant.clone() + suffix, each)),
        );
    }
    for section in study.sections.iter().filter(|section| section.show == Show::Trend) {
        for row in &section.rows {
            let points = section.values.iter().zip(&row.cells);
            let points = points.map(|(&value, cell)| Ok((f64::from(value), figures.0[&cell.name].figure()?)));
            let slope = Figure::slope(&points.collect::<Result<Vec<_>, Problem>>()?);
            figures.0.insert(format!("{}.slope", row.name), Term::Points(slope));
        }
    }
    let own = study.figures.iter().map(|(name, formula)| (name, &formula.text, &formula.place));
    let in_tables = study.cells().filter_map(|cell| match &cell.content {
        Content::Formula(formula) => Some((&cell.name, formula, &cell.place)),
        Content::Games(_) => None,
    });
    for (name, formula, place) in own.chain(in_tables) {
        let term = figures.work_out(formula).map_err(|problem| place.blame(problem))?;
        if figures.0.insert(name.clone(), term).is_some() {
            return Err(place.blame(Problem::new(format!("two figures are named `{name}`"))));
        }
    }
    Ok(figures)
}
