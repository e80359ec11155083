//! One game of any scenario, from its first decision to its last, for anything that plays a choice at a time.

mod owned;

use std::sync::Arc;

use fuego_table::{Facing, Purpose, Stream};
use itertools::iproduct;
use serde::{Deserialize, Serialize};

use crate::battle::GAMES_PER_TABLE;
use crate::choice::OUT_OF_TURN;
use crate::game::Offer;
use crate::politics::{CampaignGame, Courtship};
use crate::stands::WIDEST;
use crate::{
    Campaign, Choice, Contest, Decision, Event, Field, Fortifying, Game, Illegal, Outcome, Seeded, Side, Stands, View,
};
use owned::{OwnedField, OwnedGame};

/// A game that owns its scenario, table and dice. It has the table and the dice of the game with the same
/// seed and number in a batch.
///
/// Only [`Session::show`] hides anything. The pending decision and the events are the umpire's, and would give a
/// side's secrets away to its enemy.
///
/// ```
/// use fuego_core::Session;
/// # use fuego_scenario::{Changes, Scenario};
/// # let contest = Scenario::load("mirror", &Changes::default()).unwrap().contest;
/// let mut session = Session::new(&contest, 0, 0);
/// while let Some((_side, _decision)) = session.pending() {
///     let first = session.legal_choices().next().unwrap();
///     session.apply(first).unwrap();
/// }
/// // Both sides have set up, and then passed until time ran out.
/// assert_eq!(session.outcome().unwrap().losses, [0, 0]);
/// ```
#[derive(Clone)]
pub struct Session {
    stage: Stage,
    dice: Stream,
    transcript: Transcript,
}

#[derive(Clone)]
enum Stage {
    Fortifying {
        bare: Arc<OwnedField>,
        works: Fortifying,
    },
    Battle(OwnedGame),
    Politics(CampaignGame),
    /// Both sides follow a drill, so it is over as soon as it starts.
    Exchange,
}

/// A game so far. With its scenario, the seed, number and choices are enough to play it again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub seed: u64,
    pub game: u64,
    pub choices: Vec<Choice<WIDEST>>,
    /// As the umpire saw them, with nothing hidden.
    pub events: Vec<Event>,
}

/// What one side can see of a session.
#[derive(Clone, Copy)]
pub enum Situation<'s> {
    Fortifying { bare: &'s Field<'s>, works: &'s Fortifying },
    Battle(&'s View<'s, 's, WIDEST>),
    Politics { campaign: &'s Campaign, courtship: &'s Courtship },
    Exchange,
}

impl Transcript {
    fn stream(&self, purpose: Purpose) -> Stream {
        Stream::new(self.seed, self.game, purpose)
    }

    fn start_battle(&mut self, field: Arc<OwnedField>) -> Stage {
        let mut dice = self.stream(Purpose::SetUp);
        Stage::Battle(OwnedGame::new(field, |field| Game::start(field.borrow_dependent(), &mut dice, &mut self.events)))
    }
}

impl Session {
    /// Plays up to the first decision.
    pub fn new(contest: &Contest, seed: u64, game: u64) -> Self {
        let mut transcript = Transcript { seed, game, choices: Vec::new(), events: Vec::new() };
        let mut dice = transcript.stream(Purpose::Dice);
        let stage = match contest {
            Contest::Battle(battle) => {
                let table = battle.table(seed, game / GAMES_PER_TABLE);
                let bare = Arc::new(OwnedField::new(battle.clone(), |battle| Field::new(battle, table)));
                match battle.works.is_empty() {
                    true => transcript.start_battle(bare),
                    false => Stage::Fortifying { bare, works: Fortifying::default() },
                }
            }
            Contest::Politics(campaign) => {
                Stage::Politics(CampaignGame::new(campaign.clone(), &mut dice, &mut transcript.events))
            }
            Contest::Exchange(exchange) => {
                exchange.play(&mut dice, &mut transcript.events);
                Stage::Exchange
            }
        };
        Self { stage, dice, transcript }
    }

    /// Makes the choices of a transcript again.
    pub fn replay(contest: &Contest, transcript: &Transcript) -> Result<Self, Illegal> {
        let mut session = Self::new(contest, transcript.seed, transcript.game);
        transcript.choices.iter().try_for_each(|&choice| session.apply(choice).map(drop))?;
        Ok(session)
    }

    /// The side that must decide, and what. There is none once the game is over.
    pub fn pending(&self) -> Option<(Side, Decision)> {
        match &self.stage {
            Stage::Fortifying { bare, works } => {
                works.next(bare.borrow_owner()).map(|(number, work)| (work.side, Decision::Work(number)))
            }
            Stage::Battle(game) => {
                let game = game.borrow_dependent();
                game.outcome().is_none().then(|| (game.decider(), game.pending()))
            }
            Stage::Politics(game) => game.decider().map(|side| (side, Decision::Cards)),
            Stage::Exchange => None,
        }
    }

    /// Every legal answer to the pending decision. See [`Game::legal_choices`].
    // Being inline, it is compiled only by a crate that calls it.
    #[inline]
    pub fn legal_choices(&self) -> Box<dyn Iterator<Item = Choice<WIDEST>> + '_> {
        match (&self.stage, self.pending()) {
            (Stage::Fortifying { bare, works }, _) => {
                let places = iproduct!(works.sites(bare.borrow_dependent()), Vec::from_iter(Facing::all()));
                Box::new(places.map(|(at, facing)| Choice::Work { at, facing }))
            }
            (Stage::Battle(game), _) => Box::new(game.borrow_dependent().legal_choices()),
            (Stage::Politics(game), Some((side, _))) => Box::new(game.view(side).lays().map(Choice::Cards)),
            (Stage::Politics(_) | Stage::Exchange, _) => Box::new(std::iter::empty()),
        }
    }

    /// What some stands of the side that must decide are offered. See [`Game::offers`].
    pub fn offers(&self, picked: Stands<WIDEST>) -> Vec<Offer<WIDEST>> {
        let work = |at| Offer {
            choice: Choice::Work { at, facing: Facing::default() },
            turns: true,
            forecast: Ok(Default::default()),
        };
        self.pending().map_or(Vec::new(), |(side, _)| {
            self.show(side, |situation| match situation {
                Situation::Fortifying { bare, works } => works.sites(bare).into_iter().map(work).collect(),
                Situation::Battle(view) => view.offers(picked),
                Situation::Politics { .. } | Situation::Exchange => Vec::new(),
            })
        })
    }

    /// A battle that has started, with nothing hidden.
    pub fn game(&self) -> Option<&Game<'_, WIDEST>> {
        if let Stage::Battle(game) = &self.stage { Some(game.borrow_dependent()) } else { None }
    }

    /// Answers the pending decision, and gives all that happens before the next. An illegal choice changes nothing.
    pub fn apply(&mut self, choice: Choice<WIDEST>) -> Result<&[Event], Illegal> {
        let Self { stage, dice, transcript } = self;
        let earlier = transcript.events.len();
        match (&mut *stage, choice) {
            (Stage::Fortifying { bare, works }, Choice::Work { at, facing }) => {
                let (battle, field) = (bare.borrow_owner(), bare.borrow_dependent());
                works.place(field, at, facing)?;
                if works.next(battle).is_none() {
                    let table = battle.compile(works.layout(field), transcript.seed, transcript.game / GAMES_PER_TABLE);
                    let fortified = OwnedField::new(battle.clone(), |battle| Field::new(battle, table));
                    *stage = transcript.start_battle(Arc::new(fortified));
                }
            }
            (Stage::Battle(game), _) => {
                game.with_dependent_mut(|_, game| game.play(choice, dice, &mut transcript.events))?
            }
            (Stage::Politics(game), Choice::Cards(lay)) => game.apply(lay, dice, &mut transcript.events)?,
            _ => return Err(OUT_OF_TURN),
        }
        transcript.choices.push(choice);
        Ok(&transcript.events[earlier..])
    }

    /// Lets a side look at the game, without the enemy's hidden stands, minefields and cards.
    pub fn show<T>(&self, side: Side, look: impl FnOnce(Situation) -> T) -> T {
        match &self.stage {
            Stage::Fortifying { bare, works } => look(Situation::Fortifying { bare: bare.borrow_dependent(), works }),
            Stage::Battle(game) => {
                game.borrow_dependent().copy_for(side).show(side, |view| look(Situation::Battle(view)))
            }
            Stage::Politics(game) => {
                look(Situation::Politics { campaign: game.campaign(), courtship: &game.view(side) })
            }
            Stage::Exchange => look(Situation::Exchange),
        }
    }

    /// The table of a battle. It is bare until the last work has been placed.
    pub fn field(&self) -> Option<&Field<'_>> {
        match &self.stage {
            Stage::Fortifying { bare, .. } => Some(bare.borrow_dependent()),
            Stage::Battle(game) => Some(game.borrow_dependent().field),
            Stage::Politics(_) | Stage::Exchange => None,
        }
    }

    /// AA2: the side that won the roll to ambush, once that has been made.
    pub fn ambusher(&self) -> Option<Side> {
        self.game()?.ambush().map(|ambush| ambush.ambusher)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let Some(&Event::Over(outcome)) = self.transcript.events.last() else { return None };
        Some(outcome)
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }
}
