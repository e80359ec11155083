//! A battle in which one side or both are played by a person, a choice at a time.

mod offers;
mod review;
mod saved;
mod seat;
mod secrets;
mod view;

use fuego_batch::{BLOCK, Fault, NewPlan, Replayed, intentions, note_changes};
use fuego_core::battle::Party;
use fuego_core::politics::Lay;
use fuego_core::stands::WIDEST;
use fuego_core::{Battle, Choice, Decision, Session, Side, Stands};
use fuego_scenario::{Files, Problem, Scenario};
use fuego_table::Facing;
use serde::{Deserialize, Serialize};

pub use offers::{Hint, Offered};
pub use review::{PlayedOut, Review};
pub use saved::{Heading, SavedGame};
pub use view::SideView;

use crate::players::party;
use crate::{Error, Layers};
use seat::Seat;

/// All that a game starts from. Saved games store it, so its keys must not change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Terms {
    /// It holds the text of the scenario and of its rules, once they have been loaded.
    pub files: Files,
    pub scenario: String,
    pub layers: Layers,
    pub seed: u64,
    pub game: u64,
    /// The player of each side, or none for a person.
    pub players: [Option<String>; 2],
}

/// What a game keeps besides its choices. Saved games store it, so its keys must not change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    /// It goes up with every order. It does not count the program's choices, some of which are secret.
    pub turn: u64,
    /// It does not count in the player's record.
    pub practice: bool,
    /// The program decides on each side's reactive fire.
    pub reacts_unasked: [bool; 2],
    /// The choices that had been made before each order that can be taken back.
    pub orders: Vec<usize>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// One of the offers to some stands, by its place among them.
    Take {
        picked: Vec<usize>,
        offer: usize,
        facing: Option<Facing>,
    },
    /// The faction for each card of the hand.
    Lay(Vec<u8>),
    HandOver(Span),
    TakeBack,
    ReactUnasked(bool),
}

/// How much is handed over to the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Span {
    Decision,
    /// Or before the first initiative, all of the set-up.
    Initiative,
    Game,
}

pub struct LiveGame {
    pub terms: Terms,
    pub progress: Progress,
    scenario: Scenario,
    played: Replayed,
    seats: [Seat; 2],
}

impl Terms {
    /// Gives a person the side or the role that he names, or with `both` gives each side to a person.
    pub fn seating(mut self, side: &str, opponent: &str) -> Result<Self, Problem> {
        let contest = Scenario::load_from(&self.files, &self.scenario, &self.layers.changes())?.contest;
        let own = match party(side, &contest) {
            Err(_) if side.eq_ignore_ascii_case("both") => return Ok(self),
            Ok(Party::Side(side)) => side,
            role => {
                let unknown =
                    || Problem::new("the roles are diced only after the works are placed").help("name a side");
                role?.side(Session::new(&contest, self.seed, self.game).ambusher().ok_or_else(unknown)?)
            }
        };
        self.players[own.enemy()] = Some(opponent.to_owned());
        Ok(self)
    }
}

impl LiveGame {
    /// Plays up to the first decision that is a person's.
    pub fn start(terms: Terms) -> Result<Self, Error> {
        Self::resume(terms, Progress::default(), &[])?.played_on()
    }

    fn resume(terms: Terms, progress: Progress, choices: &[Choice<WIDEST>]) -> Result<Self, Error> {
        let scenario = Scenario::load_from(&terms.files, &terms.scenario, &terms.layers.changes())?;
        if scenario.contest.battle().is_none() {
            return Err(Problem::new(format!("{} has no table, so it cannot be played a move at a time", scenario.id))
                .help("`fuego replay` tells one of its games")
                .into());
        }
        let seats = [Seat::new(&terms, Side::First)?, Seat::new(&terms, Side::Second)?];
        let played = Replayed { session: Session::new(&scenario.contest, terms.seed, terms.game), plans: Vec::new() };
        let mut game = Self { terms, progress, scenario, played, seats };
        for &choice in choices {
            // A program makes its choices again, so as to have the same plans in mind.
            if game.session().pending().is_some_and(|(side, _)| !game.is_person(side)) {
                game.advice();
            }
            game.apply(choice)?;
        }
        Ok(game)
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    fn battle(&self) -> &Battle {
        self.scenario.contest.battle().expect("only a battle is started")
    }

    fn session(&self) -> &Session {
        &self.played.session
    }

    pub fn is_person(&self, side: Side) -> bool {
        self.terms.players[side].is_none()
    }

    /// That of the person who must decide, or once the game is over that of any person.
    pub fn side_to_show(&self) -> Side {
        self.session().pending().map_or(
            Side::BOTH[usize::from(!self.is_person(Side::First) && self.is_person(Side::Second))],
            |(side, _)| side,
        )
    }

    pub fn is_over(&self) -> bool {
        self.session().outcome().is_some()
    }

    /// What the program would do now, and what it is trying to do.
    fn advice(&mut self) -> Option<(Choice<WIDEST>, Vec<NewPlan>)> {
        let session = &self.played.session;
        let seat = &mut self.seats[session.pending()?.0];
        Some((seat.advice(session, self.terms.seed, self.terms.game / BLOCK)?, intentions(seat.player(), session)))
    }

    fn apply(&mut self, choice: Choice<WIDEST>) -> Result<(), Problem> {
        let (side, _) = self.session().pending().ok_or_else(|| Problem::new("the game is over"))?;
        let plans =
            if self.is_person(side) { Vec::new() } else { intentions(self.seats[side].player(), self.session()) };
        self.played.session.apply(choice).map_err(|rule| Problem::new(rule.to_string()))?;
        note_changes(&mut self.played.plans, plans);
        self.seats[side].follow(choice);
        Ok(())
    }

    fn play_while(&mut self, is_handed_over: impl Fn(&Self, Side) -> bool) -> Result<(), Error> {
        while let Some((side, decision)) = self.session().pending() {
            let is_reaction =
                matches!(decision, Decision::React | Decision::Flak) && self.progress.reacts_unasked[side];
            if self.is_person(side) && !is_reaction && !is_handed_over(self, side) {
                break;
            }
            let (choice, _) = self.advice().expect("a decision is pending");
            if self.apply(choice).is_err() {
                let rule = self.session().clone().apply(choice).expect_err("it has just been refused");
                return Err(Fault::new(self.terms.game, rule, choice).into());
            }
        }
        Ok(())
    }

    fn played_on(mut self) -> Result<Self, Error> {
        self.play_while(|_, _| false).map(|()| self)
    }

    fn check_is_deciding(&self, side: Side) -> Result<(), Problem> {
        match self.session().pending() {
            Some((decider, _)) if decider == side && self.is_person(side) => Ok(()),
            Some(_) => Err(Problem::new("it is not for you to decide")),
            None => Err(Problem::new("the game is over")),
        }
    }

    /// Those of a side's stands that have these numbers.
    fn own(&self, side: Side, numbers: &[usize]) -> Stands<WIDEST> {
        self.battle().roster.sides[side].iter().filter(|stand| numbers.contains(&stand.index())).collect()
    }

    fn take_back(&mut self) -> Result<(), Error> {
        let mut progress = Progress { practice: true, ..self.progress.clone() };
        let made = progress.orders.pop().ok_or_else(|| Problem::new("there is no move to take back"))?;
        *self = Self::resume(self.terms.clone(), progress, &self.session().transcript().choices[..made])?;
        Ok(())
    }

    fn carry_out(&mut self, side: Side, order: &Order) -> Result<(), Error> {
        let initiative = |game: &Self| game.session().game().map_or(0, |game| game.initiatives());
        let (made, now) = (self.session().transcript().choices.len(), initiative(self));
        self.check_is_deciding(side)?;
        match *order {
            Order::Take { ref picked, offer, facing } => {
                let offers = self.session().offers(self.own(side, picked));
                let offer = offers.get(offer).ok_or_else(|| Problem::new("there is no such choice"))?;
                self.apply(facing.filter(|_| offer.turns).map_or(offer.choice, |facing| offer.choice.turned(facing)))?;
            }
            Order::Lay(ref factions) => {
                let lay: Lay = std::array::from_fn(|card| factions.get(card).copied().unwrap_or(0));
                self.apply(Choice::Cards(lay))?;
            }
            Order::HandOver(span) => {
                self.progress.practice |= span == Span::Game;
                self.play_while(|game, decider| match span {
                    Span::Decision => game.session().transcript().choices.len() == made,
                    Span::Initiative => decider == side && initiative(game) == now,
                    Span::Game => true,
                })?;
            }
            Order::TakeBack | Order::ReactUnasked(_) => {}
        }
        self.progress.orders.push(made);
        Ok(())
    }

    /// Carries out a person's order, and plays on to the next decision that is a person's. A refused order changes nothing.
    pub fn obey(&mut self, side: Side, order: &Order) -> Result<(), Error> {
        match *order {
            _ if !self.is_person(side) => return Err(Problem::new("the program plays that side").into()),
            Order::TakeBack if self.is_over() => {
                return Err(Problem::new("the game is over").help("play on from an earlier moment instead").into());
            }
            Order::TakeBack => self.take_back()?,
            Order::ReactUnasked(is_on) => self.progress.reacts_unasked[side] = is_on,
            _ => self.carry_out(side, order)?,
        }
        self.progress.turn += 1;
        self.play_while(|_, _| false)
    }
}
