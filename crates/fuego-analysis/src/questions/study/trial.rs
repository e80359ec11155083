//! A cell of a study that is ready to play.

use fuego_batch::{Band, Tally};
use fuego_core::battle::Party;
use fuego_scenario::study::Setup;
use fuego_scenario::{Files, Problem};

use crate::players::{lineup, party};
use crate::summary::Run;
use crate::{Pairing, VERSION, hash_of};

pub(super) struct Trial {
    scenario: String,
    /// Its variant is the name of the cell.
    pub pairing: Pairing,
    /// Whose score the cell gives.
    pub party: Party,
    pub games: u64,
    pub warnings: Vec<String>,
    /// The same for any two that would play the same games.
    pub key: String,
}

impl Trial {
    pub fn new(
        name: &str,
        setup: &Setup,
        files: &Files,
        seed: u64,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Problem> {
        let (scenario, games) = (setup.load(files)?, setup.games);
        let party = setup.side.as_deref().map_or(Ok(Band::default().party), |name| party(name, &scenario.contest))?;
        let lineup = lineup(setup.players.as_deref(), &scenario.contest, warnings)?;
        let pairing = Pairing { case: None, variant: name.to_owned(), contest: scenario.contest.clone(), lineup, seed };
        let key =
            hash_of(&format!("{VERSION} {} {} {seed} {games}", scenario.fingerprint(), pairing.as_match().players()));
        let warnings = scenario.warnings.iter().map(Problem::summary).collect();
        Ok(Self { scenario: scenario.id, pairing, party, games, warnings, key })
    }

    pub fn run(&self, tally: Tally) -> Run {
        Run::new(&self.scenario, self.pairing.clone(), tally, &Band::default())
    }
}
