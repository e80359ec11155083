//! One game of a battle. The state holds the pending decision and whose it is; [`Game::apply`]
//! takes the answer and plays on to the next one. Each rule topic has a module.

mod aircraft;
mod ambush;
mod answers;
mod armour;
mod arrivals;
mod assault;
mod bogging;
mod cavalry;
mod close_combat;
mod command;
mod crews;
mod fights;
mod fire;
mod force_morale;
mod goals;
mod hand_of_fate;
mod hidden;
mod hidden_works;
mod holds;
mod indirect;
mod initiative;
mod legal;
mod mines;
mod mobility;
mod modified;
mod morale;
mod movement;
mod night;
mod offers;
mod passengers;
mod politics;
mod rally;
mod reaction;
mod reinforcements;
mod seeded;
mod set_up;
mod shots;
mod sight;
mod state;
mod targets;
mod towing;
mod victory;
mod view;
mod volleys;
mod wavering;
mod wire;

use fuego_table::{Facing, SpotId, Table};

pub use close_combat::Melee;
pub use modified::Position;
pub use offers::{Forecast, Offer};
pub use seeded::Seeded;
pub use shots::Aim;
pub use state::{Ambush, Gait, Minefield, Movement, Screen, Sortie};
pub use view::View;

use crate::politics::Courtship;
use crate::umpire::{DiceAndSink, Umpire};
use crate::{
    Action, Battle, Choice, Condition, Decision, Dice, Event, Field, Illegal, Outcome, Roster, Rules, Side, Sink,
    Stand, StandId, Stands,
};
use state::{Calls, Fate, Forces, Ground, Markers, Place, PoliticalGame, Score, SetUp, Sky, Turn};

/// A game between two sides with at most `64 * W` stands in all.
#[derive(Clone, Debug)]
pub struct Game<'a, const W: usize> {
    pub field: &'a Field<'a>,
    pub battle: &'a Battle,
    pub table: &'a Table,
    turn: Turn<W>,
    places: [[Place; 64]; W],
    forces: Forces<W>,
    markers: Markers<W>,
    movement: Movement<W>,
    set_up: SetUp,
    ambush: Ambush,
    ground: Ground,
    fate: Fate,
    sky: Sky,
    calls: [Calls; 2],
    politics: PoliticalGame,
    score: Score,
}

const _: () = assert!(size_of::<Game<1>>() <= 4400, "a small game must stay cheap to copy");

impl<'a, const W: usize> Game<'a, W> {
    /// Rolls for roles and the first initiative, and stops at the first decision of the set-up.
    pub fn new(field: &'a Field<'a>, dice: &mut impl Dice, sink: &mut impl Sink) -> Self {
        let roster = &field.battle.roster;
        assert!(roster.stands.len() <= 64 * W, "the game is too narrow for its stands");
        let mut places = [[Place::default(); 64]; W];
        for (place, stand) in places.as_flattened_mut().iter_mut().zip(&roster.stands) {
            (place.platoon, place.morale) = (stand.platoon, stand.morale);
            place.missions = stand.weapon.map_or(0, |weapon| weapon.missions);
        }
        let battle = field.battle;
        let (waiting, spare) = (roster.certain.fit(), roster.spare.fit());
        let mut game = Self {
            field,
            battle,
            table: &field.table,
            turn: Turn::default(),
            places,
            forces: Forces { waiting, spare, wave_pools: battle.wave_pools, ..Forces::default() },
            markers: Markers::default(),
            movement: Movement::default(),
            set_up: SetUp::default(),
            ambush: Ambush::default(),
            ground: Ground::default(),
            fate: Fate::default(),
            sky: Sky::default(),
            calls: Default::default(),
            politics: PoliticalGame {
                courtship: battle.politics.as_ref().map(Courtship::new).unwrap_or_default(),
                turns_due: 0,
            },
            score: Score { held: field.home, ..Score::default() },
        };
        field.secrets.iter().for_each(|&secret| game.ground.unfound.set(secret, true));
        game.open(&mut DiceAndSink(dice, sink));
        game
    }

    /// A copy of the game that borrows its field from elsewhere. It must be the same field.
    pub(crate) fn copied_onto<'b>(&self, field: &'b Field<'b>) -> Game<'b, W> {
        let Game {
            turn,
            places,
            forces,
            markers,
            movement,
            set_up,
            ambush,
            ground,
            fate,
            sky,
            calls,
            politics,
            score,
            ..
        } = self.clone();
        let (battle, table) = (field.battle, &field.table);
        Game {
            field,
            battle,
            table,
            turn,
            places,
            forces,
            markers,
            movement,
            set_up,
            ambush,
            ground,
            fate,
            sky,
            calls,
            politics,
            score,
        }
    }

    /// Answers the pending decision, and plays on to the next. An illegal choice changes nothing.
    pub fn apply(&mut self, choice: Choice<W>, dice: &mut impl Dice, sink: &mut impl Sink) -> Result<(), Illegal> {
        self.check(choice)?;
        self.carry_out(choice, &mut DiceAndSink(dice, sink));
        Ok(())
    }

    #[inline]
    pub fn pending(&self) -> Decision {
        self.turn.pending
    }

    /// The side that must answer the pending decision.
    #[inline]
    pub fn decider(&self) -> Side {
        self.turn.decider
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.score.outcome
    }

    #[inline]
    pub fn rules(&self) -> &'a Rules {
        &self.battle.rules
    }

    #[inline]
    pub fn roster(&self) -> &'a Roster {
        &self.battle.roster
    }

    #[inline]
    pub fn stand(&self, stand: StandId) -> &'a Stand {
        &self.battle.roster[stand]
    }

    /// A side's stands on the table, hidden or not.
    #[inline]
    pub fn alive(&self, side: Side) -> Stands<W> {
        self.forces.alive & self.roster().sides[side].fit()
    }

    /// A side's stands that its enemy knows the place of.
    #[inline]
    pub fn revealed(&self, side: Side) -> Stands<W> {
        self.alive(side) - self.markers.hidden
    }

    /// A side's stands that can do more than rally.
    #[inline]
    pub fn able(&self, side: Side) -> Stands<W> {
        self.alive(side) - self.markers.suppressed
    }

    #[inline]
    pub fn waiting(&self, side: Side) -> Stands<W> {
        self.forces.waiting & self.roster().sides[side].fit()
    }

    #[inline]
    pub fn dead(&self) -> Stands<W> {
        self.forces.dead
    }

    #[inline]
    pub fn hidden(&self) -> Stands<W> {
        self.markers.hidden
    }

    #[inline]
    pub fn pinned(&self) -> Stands<W> {
        self.markers.pinned
    }

    #[inline]
    pub fn suppressed(&self) -> Stands<W> {
        self.markers.suppressed
    }

    #[inline]
    pub fn no_fire(&self) -> Stands<W> {
        self.markers.no_fire
    }

    #[inline]
    pub fn hugging(&self) -> Stands<W> {
        self.markers.hugging
    }

    /// Where a stand is, or where it died.
    #[inline]
    pub fn spot(&self, stand: StandId) -> SpotId {
        self.place(stand).spot
    }

    #[inline]
    pub fn facing(&self, stand: StandId) -> Facing {
        self.place(stand).facing
    }

    #[inline]
    pub fn condition(&self, stand: StandId) -> Condition {
        match stand {
            _ if !self.forces.alive.has(stand) => Condition::Dead,
            _ if self.markers.suppressed.has(stand) => Condition::Suppressed,
            _ if self.markers.pinned.has(stand) => Condition::Pinned,
            _ => Condition::Ready,
        }
    }

    #[inline]
    fn place(&self, stand: StandId) -> &Place {
        &self.places[stand.index() / 64 % W][stand.index() % 64]
    }

    #[inline]
    fn place_mut(&mut self, stand: StandId) -> &mut Place {
        &mut self.places[stand.index() / 64 % W][stand.index() % 64]
    }

    /// Marks a living stand as ready, pinned or suppressed.
    #[inline]
    fn mark(&mut self, stand: StandId, condition: Condition) {
        self.markers.pinned.set(stand, condition == Condition::Pinned);
        self.markers.suppressed.set(stand, condition == Condition::Suppressed);
    }

    #[inline]
    fn ask(&mut self, side: Side, decision: Decision) {
        (self.turn.decider, self.turn.pending) = (side, decision);
    }

    #[inline]
    fn announce(&self, action: Action, stands: Stands<W>, umpire: &mut impl Umpire) {
        umpire.record(Event::Action { side: self.turn.decider, action });
        stands.iter().for_each(|stand| umpire.record(Event::Acts { stand }));
    }
}
