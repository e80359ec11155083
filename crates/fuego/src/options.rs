//! Options that several commands share.

use std::path::PathBuf;

use fuego_batch::Lineup;
use fuego_core::battle::{Opening, Party};
use fuego_core::{Contest, Side};
use fuego_players::{Style, UnknownStyle};
use fuego_scenario::{Changes, Problem, Scenario};

use crate::failure::warn;

#[derive(clap::Args)]
pub struct Layers {
    /// Layer a house-rule file over the rules. May be given more than once.
    #[arg(long = "rules", value_name = "FILE")]
    rule_files: Vec<PathBuf>,
    /// Change one key of the scenario (side.red.morale=green) or one rule (rules.fire.hit_on=6).
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
}

impl Layers {
    pub fn changes(&self) -> Changes {
        Changes { rule_files: self.rule_files.clone(), settings: self.settings.clone() }
    }

    pub fn load(&self, name: &str) -> Result<Scenario, Problem> {
        let scenario = Scenario::load(name, &self.changes())?;
        scenario.warnings.iter().for_each(|warning| warn(warning.summary()));
        Ok(scenario)
    }
}

/// All that decides which games are played.
#[derive(clap::Args)]
pub struct Games {
    /// A scenario file, the name of a built-in, or the run.json of an earlier run.
    pub scenario: String,
    /// The same inputs and seed give the same games.
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub seed: u64,
    /// NAME for both sides, or SIDE=NAME,SIDE=NAME, or `all` for every pairing of the sound styles. `fuego list` names the players. [default: standard]
    #[arg(long, value_name = "NAME")]
    pub players: Option<String>,
    #[command(flatten)]
    pub layers: Layers,
}

/// A side by its name or, in an ambush, by its role.
pub fn party(name: &str, contest: &Contest) -> Result<Party, Problem> {
    let mut parties: Vec<(&str, Party)> =
        Side::BOTH.map(|side| (&contest.roster().names[side][..], Party::Side(side))).to_vec();
    if contest.battle().is_some_and(|battle| battle.is_ambush()) {
        parties.extend([("ambusher", Party::Ambusher), ("ambushed", Party::Ambushed)]);
    }
    let unknown = || {
        Problem::new(format!("the scenario has no side `{name}`")).suggest(name, parties.iter().map(|(name, _)| name))
    };
    parties.iter().find(|(each, _)| *each == name).map(|&(_, party)| party).ok_or_else(unknown)
}

fn style(name: &str) -> Result<Style, Problem> {
    name.parse().map_err(|error: UnknownStyle| match error {
        UnknownStyle::Name(_) => Problem::new(error.to_string()).suggest(name, Style::ALL.map(|(_, name, _)| name)),
        UnknownStyle::Budget(_) => Problem::new(error.to_string()),
    })
}

impl Games {
    /// One line-up, or with `--players all` every pairing of the sound styles.
    pub fn lineups(&self, contest: &Contest) -> Result<Vec<Lineup>, Problem> {
        if self.players.as_deref() != Some("all") || contest.battle().is_none() {
            return Ok(vec![self.lineup(contest)?]);
        }
        // Where roles are diced, a style matters more to the role than to the army.
        let by_role = contest.battle().is_some_and(|battle| battle.opening == Opening::Ambush { ambusher: None });
        let pairings = |first: Style| Style::SOUND.map(|second| Lineup { styles: [first.clone(), second], by_role });
        Ok(Style::SOUND.into_iter().flat_map(pairings).collect())
    }

    pub fn lineup(&self, contest: &Contest) -> Result<Lineup, Problem> {
        let Some(players) = self.players.as_deref() else { return Ok(Lineup::default()) };
        if contest.battle().is_none() {
            warn("--players changes nothing in an exchange, where both sides follow one drill");
        }
        if players == "all" {
            let problem = Problem::new("one game has one pair of players, so `--players all` does not fit here");
            return contest.battle().map_or(Ok(Lineup::default()), |_| Err(problem));
        }
        if !players.contains('=') {
            return style(players.trim()).map(Lineup::both);
        }
        let mut lineup = Lineup::default();
        let mut taken = [false; 2];
        for seat in players.split(',') {
            let malformed = || {
                Problem::new(format!("cannot read `--players {players}`"))
                    .help("write NAME, or SIDE=NAME,SIDE=NAME with both sides or both roles")
            };
            let (side, name) = seat.split_once('=').ok_or_else(malformed)?;
            let party = party(side.trim(), contest)?;
            let (index, by_role) = (party.side(Side::First), !matches!(party, Party::Side(_)));
            if taken[index] || taken[index.enemy()] && by_role != lineup.by_role {
                return Err(malformed());
            }
            (taken[index], lineup.by_role, lineup.styles[index]) = (true, by_role, style(name.trim())?);
        }
        Ok(lineup)
    }
}

/// Reads `1000000`, `1_000_000`, `1M` or `50k`.
pub fn game_count(text: &str) -> Result<u64, String> {
    let plain = text.replace('_', "").to_lowercase();
    let (digits, scale) = [("k", 1e3), ("m", 1e6)]
        .into_iter()
        .find_map(|(suffix, scale)| Some((plain.strip_suffix(suffix)?, scale)))
        .unwrap_or((&plain, 1.0));
    let games = digits.parse::<f64>().map(|number| number * scale).unwrap_or(f64::NAN);
    match (1.0..=1e12).contains(&games) && (games - games.round()).abs() < 1e-6 {
        true => Ok(games.round() as u64),
        false => {
            Err("expected a whole number of games from 1 to a million million, such as 1000, 50k or 1M".to_owned())
        }
    }
}

/// Reads a percentage as a fraction.
pub fn percentage(text: &str) -> Result<f64, String> {
    let points = text.trim_end_matches('%').parse::<f64>().ok().filter(|points| (0.0..=100.0).contains(points));
    points.map(|points| points / 100.0).ok_or_else(|| "expected a percentage from 0 to 100".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn game_counts_read_as_people_write_them() {
        for text in ["1000000", "1_000_000", "1M", "1000k", "1m"] {
            assert_eq!(game_count(text), Ok(1_000_000));
        }
        assert_eq!(game_count("2.5k"), Ok(2500));
        assert!(["0", "-5", "1.5", "lots", "", "nan", "1e30"].iter().all(|text| game_count(text).is_err()));
    }
}
