//! The result tables of a run.

use fuego_batch::{Group, Match, Rate, SQUARE, Tally, table_effects};
use fuego_core::battle::Party;
use fuego_core::event::Turnover;
use fuego_core::{Action, Contest, Roster, Side};

use crate::Sheet;
use crate::sheet::Builder;

/// One line-up's games of one variant of a scenario.
pub struct Run<'a> {
    pub scenario: &'a str,
    pub variant: &'a str,
    pub played: Match<'a>,
    pub tally: Tally,
    pub rates: Vec<Rate>,
}

pub fn party_name(roster: &Roster, party: Party) -> &str {
    match party {
        Party::Side(side) => &roster.names[side],
        Party::Ambusher => "ambusher",
        Party::Ambushed => "ambushed",
    }
}

/// The `players` column.
pub fn players(played: &Match) -> String {
    match played.contest {
        Contest::Battle(battle) => played.lineup.describe(&battle.roster.names),
        Contest::Exchange(_) => "drill".to_owned(),
        Contest::Politics(campaign) => {
            let play = |side: Side| match played.lineup.styles[side].to_string() {
                style if style == "random" => style,
                _ => campaign.politics.card_play[side].name().to_owned(),
            };
            match (Side::BOTH.map(play), &campaign.roster.names) {
                ([first, second], _) if first == second => first,
                ([first, second], [one, other]) => format!("{one}={first},{other}={second}"),
            }
        }
    }
}

pub(crate) fn type_name(contest: &Contest, kind: usize) -> &str {
    contest.rules().stand.get_index(kind).map_or("", |(key, _)| key)
}

impl Run<'_> {
    pub fn players(&self) -> String {
        players(&self.played)
    }

    /// Starts a table with the columns that say which run it is of.
    pub fn sheet<'r, R>(&self, name: &'static str, rows: &'r [R]) -> Builder<'r, R> {
        let players = self.players();
        Builder::new(name, rows)
            .text("scenario", |_| self.scenario)
            .text("variant", |_| self.variant)
            .text("players", |_| &players)
    }

    pub fn win_rates(&self) -> Sheet {
        let roster = self.played.contest.roster();
        let group = |rate: &Rate| match rate.group {
            Group::All => ("all", "all".to_owned()),
            Group::Role => ("role", "all".to_owned()),
            Group::Ambusher(side) => ("ambusher", roster.names[side].clone()),
            Group::Sector(number) => ("sector", number.to_string()),
        };
        self.sheet("win_rates", &self.rates)
            .text("group", |rate| group(rate).0)
            .text("level", |rate| group(rate).1)
            .text("side", |rate| party_name(roster, rate.party))
            .whole("games", Rate::games)
            .whole("wins", |rate| rate.results.wins)
            .whole("draws", |rate| rate.results.draws)
            .whole("losses", |rate| rate.results.losses)
            .whole("unfinished", |rate| rate.results.unfinished)
            .fraction("win_rate", |rate| rate.win_rate.value)
            .fraction("win_low", |rate| rate.win_rate.low)
            .fraction("win_high", |rate| rate.win_rate.high)
            .fraction("score", |rate| rate.score.value)
            .fraction("score_low", |rate| rate.score.low)
            .fraction("score_high", |rate| rate.score.high)
            .text("verdict", |rate| rate.verdict.name())
            .done()
    }

    /// A table of counts for each side and each of some kinds.
    fn by_side(&self, name: &'static str, column: &str, kinds: &[&str], counts: [&[u64]; 2]) -> Sheet {
        let rows: Vec<(Side, usize)> =
            Side::BOTH.into_iter().flat_map(|side| (0..kinds.len()).map(move |kind| (side, kind))).collect();
        self.sheet(name, &rows)
            .text("side", |&(side, _)| &self.played.contest.roster().names[side])
            .text(column, |&(_, kind)| kinds[kind])
            .whole("count", |&(side, kind)| counts[side][kind])
            .done()
    }

    /// Where stands died, by the middle of each square.
    pub fn deaths(&self) -> Sheet {
        let middle = |square: u8| (f64::from(square) + 0.5) * f64::from(SQUARE);
        self.sheet("deaths", &Vec::from_iter(&self.tally.deaths))
            .text("side", |&(&(side, _), _)| &self.played.contest.roster().names[side])
            .fraction("x", |&(&(_, [x, _]), _)| middle(x))
            .fraction("y", |&(&(_, [_, y]), _)| middle(y))
            .whole("count", |row| *row.1)
            .done()
    }

    /// The tables that every run has.
    pub fn sheets(&self) -> Vec<Sheet> {
        let (tally, contest) = (&self.tally, self.played.contest);
        let names = &contest.roster().names;
        let mut sheets = vec![
            self.win_rates(),
            self.assumptions(),
            self.sheet("endings", &Vec::from_iter(&tally.endings))
                .text("ending", |((ending, _), _)| ending.name())
                .optional_text("winner", |((_, winner), _)| winner.map(|side| &names[side]))
                .whole("count", |row| *row.1)
                .done(),
            self.sheet("lengths", &Vec::from_iter(&tally.lengths))
                .whole("initiatives", |row| *row.0)
                .whole("count", |row| *row.1)
                .done(),
            self.sheet("margins", &Vec::from_iter(&tally.margins))
                .text("side", |_| &names[0])
                .whole("margin", |row| *row.0)
                .whole("count", |row| *row.1)
                .done(),
            self.sheet("casualties", &Vec::from_iter(&tally.casualties))
                .whole("killed", |row| *row.0)
                .whole("count", |row| *row.1)
                .done(),
            self.sheet("kills", &Vec::from_iter(&tally.kills))
                .text("victim_side", |(kill, _)| &names[kill.victim_side])
                .text("victim", |(kill, _)| type_name(contest, kill.victim))
                .optional_text("killer", |(kill, _)| kill.killer.map(|kind| type_name(contest, kind)))
                .text("cause", |(kill, _)| kill.cause.name())
                .whole("count", |row| *row.1)
                .done(),
            self.sheet("table_effect", &table_effects(&self.played, tally))
                .text("side", |effect| self.name(effect.party))
                .fraction("share", |effect| effect.share.value)
                .fraction("share_low", |effect| effect.share.low)
                .fraction("share_high", |effect| effect.share.high)
                .fraction("spread", |effect| effect.spread)
                .done(),
            self.by_side(
                "activity",
                "kind",
                &Action::ALL.map(Action::name),
                tally.actions.each_ref().map(|counts| &counts[..]),
            ),
            self.by_side(
                "turnovers",
                "reason",
                &Turnover::ALL.map(Turnover::name),
                tally.turnovers.each_ref().map(|counts| &counts[..]),
            ),
        ];
        sheets.extend(self.political_sheets());
        sheets
    }
}
