//! Sides and players, as a request names them.

use fuego_batch::Lineup;
use fuego_core::battle::{Opening, Party};
use fuego_core::{Contest, Side};
use fuego_players::{Style, UnknownStyle};
use fuego_scenario::Problem;
use fuego_scenario::spelling::{find, fold};

/// A side by its name or, in an ambush, by its role.
pub(crate) fn party(name: &str, contest: &Contest) -> Result<Party, Problem> {
    let mut parties: Vec<(&str, Party)> =
        Side::BOTH.map(|side| (&contest.roster().names[side][..], Party::Side(side))).to_vec();
    if contest.is_ambush() {
        parties.extend([("ambusher", Party::Ambusher), ("ambushed", Party::Ambushed)]);
    }
    let unknown = || {
        Problem::new(format!("the scenario has no side `{name}`")).suggest(name, parties.iter().map(|(name, _)| name))
    };
    let meant = find(name, parties.iter().map(|&(name, _)| name));
    parties.iter().find(|(each, _)| Some(*each) == meant).map(|&(_, party)| party).ok_or_else(unknown)
}

pub(crate) fn style(name: &str) -> Result<Style, Problem> {
    name.to_lowercase().parse().map_err(|error: UnknownStyle| match error {
        UnknownStyle::Name(_) => Problem::new(error.to_string()).suggest(name, Style::ALL.map(|(_, name, _)| name)),
        UnknownStyle::Budget(_) => Problem::new(error.to_string()),
    })
}

/// One line-up, or with `--players all` every pairing of the sound styles.
pub(crate) fn lineups(
    players: Option<&str>,
    contest: &Contest,
    warnings: &mut Vec<String>,
) -> Result<Vec<Lineup>, Problem> {
    if players.is_none_or(|players| fold(players) != "all") || contest.battle().is_none() {
        return Ok(vec![lineup(players, contest, warnings)?]);
    }
    // Where roles are diced, a style matters more to the role than to the army.
    let by_role = contest.battle().is_some_and(|battle| battle.opening == Opening::Ambush { ambusher: None });
    let pairings = |first: Style| Style::SOUND.map(|second| Lineup { styles: [first.clone(), second], by_role });
    Ok(Style::SOUND.into_iter().flat_map(pairings).collect())
}

pub(crate) fn lineup(players: Option<&str>, contest: &Contest, warnings: &mut Vec<String>) -> Result<Lineup, Problem> {
    let Some(players) = players else { return Ok(Lineup::default()) };
    let warning = match contest {
        Contest::Exchange(_) => Some("--players changes nothing in an exchange, where both sides follow one drill"),
        Contest::Politics(_) if !players.contains("random") => Some(
            "in the political game alone only `random` plays differently; set side.NAME.cards for the other ways to play",
        ),
        _ => None,
    };
    warnings.extend(warning.map(str::to_owned));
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
