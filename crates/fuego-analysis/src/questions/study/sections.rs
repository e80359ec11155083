//! Works out all that a study's prose, claims and sections call for.

use fuego_core::Contest;
use fuego_core::battle::Party;
use fuego_scenario::Problem;
use fuego_scenario::study::{self as written, Show, Study};

use super::figures::name_figures;
use super::findings::{Cell, ExactRow, Findings, Objection, Presentation, Quantity, Row, Section};
use super::formula::{Figures, Term};
use super::trial::Trial;
use crate::summary::Run;

/// A study with its games.
pub(super) struct PlayedStudy<'a> {
    study: &'a Study,
    trials: &'a [Trial],
    figures: Figures,
}

impl<'a> PlayedStudy<'a> {
    pub fn new(study: &'a Study, trials: &'a [Trial], runs: &[Run]) -> Result<Self, Problem> {
        Ok(Self { study, trials, figures: name_figures(study, trials, runs)? })
    }

    pub fn findings(&self, games: u64) -> Result<Findings, Problem> {
        let (Study { title, seed, claims, text, sections, .. }, mut objections) = (self.study, Vec::new());
        for claim in claims {
            let found = self.figures.objection(&claim.text).map_err(|problem| claim.place.blame(problem))?;
            objections.extend(found.map(|found| Objection { claim: claim.text.clone(), found }));
        }
        Ok(Findings {
            title: title.clone(),
            seed: *seed,
            games,
            opening: self.figures.fill(text)?,
            objections,
            figures: self.figures.0.iter().map(|(name, term)| (name.clone(), term.quantity())).collect(),
            sections: sections.iter().map(|section| self.section(section)).collect::<Result<_, _>>()?,
            scenario_warnings: self.trials.iter().map(|trial| trial.warnings.clone()).collect(),
        })
    }

    fn quantity(&self, name: &str) -> Quantity {
        self.figures.0[name].quantity()
    }

    /// The trial of a cell that has games, with its position.
    fn trial(&self, cell: &written::Cell) -> Option<(usize, &Trial)> {
        self.trials.iter().enumerate().find(|(_, trial)| trial.pairing.variant == cell.name)
    }

    fn section(&self, section: &written::Section) -> Result<Section, Problem> {
        let rows = || section.rows.iter();
        let presentation = match section.show {
            Show::Scores => Presentation::Scores,
            Show::Figures => Presentation::Figures,
            Show::Matrix => Presentation::Matrix,
            Show::Sectors => {
                rows().try_for_each(|row| self.check_ambush(&row.cells[0])).map(|()| Presentation::Sectors)?
            }
            Show::Differences => {
                Presentation::Differences(rows().map(|row| self.gaps(section, row)).collect::<Result<_, _>>()?)
            }
            Show::Trend => Presentation::Trend {
                values: section.values.clone(),
                slopes: rows().map(|row| self.quantity(&format!("{}.slope", row.name))).collect(),
            },
            Show::Exact => Presentation::Exact(rows().map(|row| self.solve(&row.cells[0])).collect::<Result<_, _>>()?),
        };
        let cell = |cell: &written::Cell| Cell {
            figure: self.quantity(&cell.name),
            played: self.trial(cell).map(|(run, trial)| (run, trial.party)),
        };
        Ok(Section {
            id: section.id.clone(),
            title: section.title.clone(),
            prose: self.figures.fill(&section.text)?,
            headings: section.headings.clone(),
            columns: section.columns.clone(),
            rows: rows()
                .map(|row| Row { label: row.label.clone(), cells: row.cells.iter().map(cell).collect() })
                .collect(),
            presentation,
        })
    }

    fn check_ambush(&self, cell: &written::Cell) -> Result<(), Problem> {
        match self.trial(cell).is_some_and(|(_, trial)| trial.pairing.contest.is_ambush()) {
            true => Ok(()),
            false => Err(cell.place.blame(Problem::new("only an ambush has sectors"))),
        }
    }

    fn gaps(&self, section: &written::Section, row: &written::Row) -> Result<Vec<Option<Quantity>>, Problem> {
        let base = if section.columns.is_empty() { &section.rows[0].cells[0] } else { &row.cells[0] };
        let gap = |cell: &written::Cell| {
            let gap = self.figures.0[&cell.name].figure()?.minus(self.figures.0[&base.name].figure()?);
            Ok((cell.name != base.name).then(|| Term::Points(gap).quantity()))
        };
        row.cells.iter().map(gap).collect()
    }

    fn solve(&self, cell: &written::Cell) -> Result<ExactRow, Problem> {
        let found = self.trial(cell).map(|(_, trial)| (trial.party, &trial.pairing.contest));
        let Some((Party::Side(side), Contest::Exchange(exchange))) = found else {
            return Err(cell.place.blame(Problem::new("only a fire exchange can be solved exactly")));
        };
        let (chances, played) = (exchange.solve(), self.quantity(&cell.name).estimate);
        let score = chances.wins[side] + chances.draw / 2.0;
        Ok(ExactRow {
            score,
            is_in_interval: played.is_some_and(|played| (played.low..=played.high).contains(&score)),
            length: self.quantity(&format!("{}:length", cell.name)),
        })
    }
}
