//! Options that several commands share.

use std::path::PathBuf;

use fuego_batch::{Band, Length, Lineup, Tolerances};
use fuego_core::battle::{Opening, Party};
use fuego_core::{Contest, Side};
use fuego_players::{Style, UnknownStyle};
use fuego_scenario::spelling::{find, fold};
use fuego_scenario::{Change, Changes, Problem, Scenario};

use crate::failure::{warn, warn_of_some};
use crate::numbers::{game_count, percentage, set_tolerance};

#[derive(clap::Args)]
pub struct Layers {
    /// Layer a house-rule file, or a built-in house rule, over the rules. May be given more than once.
    #[arg(long = "rules", value_name = "FILE")]
    rule_files: Vec<PathBuf>,
    /// Change one key of the scenario (side.red.morale=green) or one rule (rules.fire.hit_on=6).
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
}

impl Layers {
    pub fn changes(&self) -> Changes {
        Changes(self.rule_files.iter().cloned().map(Change::Rules).collect()).then(&Changes::set(&self.settings))
    }

    pub fn load(&self, name: &str) -> Result<Scenario, Problem> {
        let scenario = Scenario::load(name, &self.changes())?;
        warn_of_some(scenario.warnings.iter().map(Problem::summary));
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
    let meant = find(name, parties.iter().map(|&(name, _)| name));
    parties.iter().find(|(each, _)| Some(*each) == meant).map(|&(_, party)| party).ok_or_else(unknown)
}

fn style(name: &str) -> Result<Style, Problem> {
    name.to_lowercase().parse().map_err(|error: UnknownStyle| match error {
        UnknownStyle::Name(_) => Problem::new(error.to_string()).suggest(name, Style::ALL.map(|(_, name, _)| name)),
        UnknownStyle::Budget(_) => Problem::new(error.to_string()),
    })
}

/// One line-up, or with `--players all` every pairing of the sound styles.
pub fn lineups(players: Option<&str>, contest: &Contest) -> Result<Vec<Lineup>, Problem> {
    if players.is_none_or(|players| fold(players) != "all") || contest.battle().is_none() {
        return Ok(vec![lineup(players, contest)?]);
    }
    // Where roles are diced, a style matters more to the role than to the army.
    let by_role = contest.battle().is_some_and(|battle| battle.opening == Opening::Ambush { ambusher: None });
    let pairings = |first: Style| Style::SOUND.map(|second| Lineup { styles: [first.clone(), second], by_role });
    Ok(Style::SOUND.into_iter().flat_map(pairings).collect())
}

pub fn lineup(players: Option<&str>, contest: &Contest) -> Result<Lineup, Problem> {
    let Some(players) = players else { return Ok(Lineup::default()) };
    match contest {
        Contest::Exchange(_) => warn("--players changes nothing in an exchange, where both sides follow one drill"),
        Contest::Politics(_) if !players.contains("random") => warn(
            "in the political game alone only `random` plays differently; set side.NAME.cards for the other ways to play",
        ),
        _ => {}
    }
    if fold(players) == "all" {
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

/// How many games are played.
#[derive(clap::Args)]
pub struct Effort {
    /// Play exactly this many games of each variant: 1000, 50k, 1M.
    #[arg(long, value_name = "N", value_parser = game_count, conflicts_with = "precision")]
    games: Option<u64>,
    /// Play until the interval is within this many percentage points either way.
    #[arg(long, value_name = "P", value_parser = percentage)]
    precision: Option<f64>,
}

impl Effort {
    /// `usual` is the precision, as a fraction, when neither option is given.
    pub fn length(&self, usual: f64) -> Result<Length, Problem> {
        match (self.games, self.precision.unwrap_or(usual)) {
            (Some(games), _) => Ok(Length::Games(games)),
            (None, precision) if precision >= 1e-5 => Ok(Length::Precision(precision)),
            _ => Err(Problem::new("--precision must be at least 0.001 points")),
        }
    }
}

/// What counts as fair.
#[derive(clap::Args)]
pub struct Fairness {
    /// The side or role whose score is judged. [default: the first side]
    #[arg(long)]
    pub side: Option<String>,
    /// The score, in percent, that would be fair for that side.
    #[arg(long, value_name = "P", default_value = "50", value_parser = percentage)]
    target: f64,
    /// How many points from the target still count as fair.
    #[arg(long, value_name = "P", default_value = "5", value_parser = percentage)]
    margin: f64,
}

impl Fairness {
    pub fn band(&self, contest: &Contest) -> Result<Band, Problem> {
        let judged = self.side.as_deref().map(|name| party(name, contest)).transpose()?;
        Ok(Band { party: judged.unwrap_or(Band::default().party), target: self.target, margin: self.margin })
    }
}

/// What counts as a change.
#[derive(clap::Args)]
pub struct Leeway {
    /// How far a metric can move and still be the same. [default: score=3,draws=3,time_outs=5,length=15%,losses=15%]
    #[arg(long, value_name = "METRIC=AMOUNT", value_delimiter = ',')]
    tolerance: Vec<String>,
}

impl Leeway {
    pub fn over(&self, mut tolerances: Tolerances) -> Result<Tolerances, Problem> {
        for text in &self.tolerance {
            let (metric, amount) = text
                .split_once('=')
                .ok_or_else(|| Problem::new(format!("`--tolerance {text}` is not METRIC=AMOUNT")))?;
            set_tolerance(&mut tolerances, metric.trim(), amount.trim())?;
        }
        Ok(tolerances)
    }
}
