//! One game of a battle. The state holds the pending decision and whose it is; [`Game::apply`]
//! takes the answer and plays on to the next one. Each rule topic has a module.

mod aircraft;
mod ambush;
mod armour;
mod arrivals;
mod bogging;
mod cavalry;
mod choice;
mod close_combat;
mod command;
mod crews;
mod fire;
mod goals;
mod hand_of_fate;
mod hidden;
mod holds;
mod indirect;
mod initiative;
mod mines;
mod mobility;
mod morale;
mod movement;
mod night;
mod politics;
mod rally;
mod reaction;
mod reinforcements;
mod set_up;
mod sight;
mod victory;
mod view;
mod wire;

use arrayvec::ArrayVec;
use fuego_table::{Facing, FeatureId, FeatureSet, SpotId, Table};

pub use aircraft::{AirStrike, Sortie};
pub use ambush::Ambush;
pub use armour::AntiTank;
pub use choice::{Choice, Decision, Illegal};
pub use close_combat::Melee;
pub use indirect::Screen;
pub use mines::Minefield;
pub use movement::{Gait, Movement};
pub use rally::{RallyResult, RallyRoll};
pub use reinforcements::Penalty;
pub use view::View;
pub use wire::Obstacle;

use crate::battle::{MAX_MINEFIELDS, MAX_OBJECTIVES};
use crate::politics::Courtship;
use crate::roster::PlatoonId;
use crate::rules::Morale;
use crate::{
    Action, Battle, Condition, Dice, Event, Field, Outcome, Roster, Rules, Side, Sink, Stand, StandId, Stands,
};

/// Where a stand is, and what it has left.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    spot: SpotId,
    platoon: PlatoonId,
    facing: Facing,
    missions: u8,
    /// Its move actions in this initiative.
    moves: u8,
    morale: Morale,
    /// If it has been sent for, its side's initiatives until it arrives by `spot`.
    wait: u8,
}

/// A game between two sides with at most `64 * W` stands in all.
#[derive(Clone, Debug)]
pub struct Game<'a, const W: usize> {
    pub field: &'a Field<'a>,
    pub battle: &'a Battle,
    pub table: &'a Table,
    pending: Decision,
    decider: Side,
    places: [[Place; 64]; W],

    /// Stands in the game that are still to be put on the table.
    waiting: Stands<W>,
    alive: Stands<W>,
    dead: Stands<W>,
    /// Those that were dead before this initiative.
    mourned: Stands<W>,
    hidden: Stands<W>,
    pinned: Stands<W>,
    suppressed: Stands<W>,
    no_fire: Stands<W>,
    hugging: Stands<W>,
    /// N1: weapons that have fired in this initiative.
    spent: Stands<W>,
    /// O1: stands part way across a minefield that has already attacked them.
    among_mines: Stands<W>,
    /// M6: PCs who were made from a squad.
    stand_ins: Stands<W>,
    /// M6: CCs who have taken over a platoon.
    acting_pcs: Stands<W>,
    /// K3, S5, RF1: stands that will come on in a later initiative.
    coming: Stands<W>,
    /// Those that could still be sent for.
    spare: Stands<W>,
    /// Unmanned vehicles and guns on the table.
    parked: Stands<W>,
    /// K2: those that have left by each edge.
    exits: [Stands<W>; 4],
    mounted: Stands<W>,
    /// O2
    hung_up: Stands<W>,
    bogs: bogging::Bogs<W>,
    /// FG12: those that have shot since night fell.
    flashed: Stands<W>,
    /// P9: trucks whose quality is still to be rolled.
    untried: Stands<W>,

    phasing: Side,
    initiatives: u32,
    own_initiatives: [u32; 2],
    /// RF6: the further initiatives that the phasing side has in a row.
    encores: u8,
    actions: u32,
    actions_this_initiative: u32,
    /// I4: the latest places left since dice were last rolled.
    trail: ArrayVec<(StandId, SpotId), 128>,
    movement: Movement<W>,
    /// C1: the stands in contact with the target of an assault.
    contact: Stands<W>,

    /// The next of the roster's options to settle.
    next_option: u16,
    mines_to_lay: [u8; 2],
    ambush: Ambush,
    minefields: ArrayVec<Minefield, { 2 * MAX_MINEFIELDS }>,
    smoke: ArrayVec<Screen, 32>,
    /// The features in which each side knows that no enemy is hidden.
    searched: [FeatureSet; 2],
    fate_rolls: [u8; 2],
    /// PC2: the lines of the chart that each side's force has met.
    frictions: [u8; 2],
    /// O3, S7: wire that has been cleared, and buildings that have burnt.
    razed: FeatureSet,
    night: bool,
    sky: aircraft::Sky,
    wave_pools: [u16; 2],
    calls: [reinforcements::Calls; 2],
    /// RF2: features that a side must also take in order to win.
    demanded: ArrayVec<(Side, FeatureId), 8>,
    courtship: Courtship,
    /// P13: steps of the clock that have not had their political phase.
    turns_due: u8,

    minutes: u32,
    points: [i32; 2],
    losses: [u16; 2],
    /// The losses that count toward each side's casualty limit.
    casualties: [u16; 2],
    held: [FeatureSet; 2],
    /// For each objective and side, the enemy initiatives in a row through which it was held.
    streaks: [[holds::Streak; 2]; MAX_OBJECTIVES],
    /// For each goal, how many times its reward has been given.
    goals_paid: [u16; MAX_OBJECTIVES],
    outcome: Option<Outcome>,
}

const _: () = assert!(size_of::<Game<1>>() <= 2900, "a small game must stay cheap to copy");

/// Rolls the dice and writes down what happens.
trait Umpire: Dice + Sink {}

pub(crate) struct Pair<'a, D, S>(pub &'a mut D, pub &'a mut S);

impl<D: Dice, S> Dice for Pair<'_, D, S> {
    #[inline]
    fn d6(&mut self) -> u8 {
        self.0.d6()
    }
}

impl<D, S: Sink> Sink for Pair<'_, D, S> {
    #[inline(always)]
    fn record(&mut self, event: Event) {
        self.1.record(event);
    }
}

impl<D: Dice, S: Sink> Umpire for Pair<'_, D, S> {}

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
        let mut game = Self {
            field,
            battle: field.battle,
            table: &field.table,
            pending: Decision::Over,
            decider: Side::First,
            places,
            waiting: roster.certain.fit(),
            alive: Stands::NONE,
            dead: Stands::NONE,
            mourned: Stands::NONE,
            hidden: Stands::NONE,
            pinned: Stands::NONE,
            suppressed: Stands::NONE,
            no_fire: Stands::NONE,
            hugging: Stands::NONE,
            spent: Stands::NONE,
            among_mines: Stands::NONE,
            stand_ins: Stands::NONE,
            acting_pcs: Stands::NONE,
            coming: Stands::NONE,
            spare: roster.spare.fit(),
            parked: Stands::NONE,
            exits: [Stands::NONE; 4],
            mounted: Stands::NONE,
            hung_up: Stands::NONE,
            bogs: Default::default(),
            flashed: Stands::NONE,
            untried: Stands::NONE,
            phasing: Side::First,
            initiatives: 0,
            own_initiatives: [0; 2],
            encores: 0,
            actions: 0,
            actions_this_initiative: 0,
            trail: ArrayVec::new(),
            movement: Movement::default(),
            contact: Stands::NONE,
            next_option: 0,
            mines_to_lay: [0; 2],
            ambush: Ambush::default(),
            minefields: ArrayVec::new(),
            smoke: ArrayVec::new(),
            searched: Default::default(),
            fate_rolls: [0; 2],
            frictions: [0; 2],
            razed: FeatureSet::default(),
            night: false,
            sky: Default::default(),
            wave_pools: field.battle.wave_pools,
            calls: Default::default(),
            demanded: ArrayVec::new(),
            courtship: field.battle.politics.as_ref().map(Courtship::new).unwrap_or_default(),
            turns_due: 0,
            minutes: 0,
            points: [0; 2],
            losses: [0; 2],
            casualties: [0; 2],
            held: field.home,
            streaks: Default::default(),
            goals_paid: [0; MAX_OBJECTIVES],
            outcome: None,
        };
        game.open(&mut Pair(dice, sink));
        game
    }

    /// Answers the pending decision, and plays on to the next. An illegal choice changes nothing.
    pub fn apply(&mut self, choice: Choice<W>, dice: &mut impl Dice, sink: &mut impl Sink) -> Result<(), Illegal> {
        self.check(choice)?;
        self.carry_out(choice, &mut Pair(dice, sink));
        Ok(())
    }

    #[inline]
    pub fn pending(&self) -> Decision {
        self.pending
    }

    /// The side that must answer the pending decision.
    #[inline]
    pub fn decider(&self) -> Side {
        self.decider
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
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
        self.alive & self.roster().sides[side].fit()
    }

    /// A side's stands that its enemy knows the place of.
    #[inline]
    pub fn revealed(&self, side: Side) -> Stands<W> {
        self.alive(side) - self.hidden
    }

    /// A side's stands that can do more than rally.
    #[inline]
    pub fn able(&self, side: Side) -> Stands<W> {
        self.alive(side) - self.suppressed
    }

    #[inline]
    pub fn waiting(&self, side: Side) -> Stands<W> {
        self.waiting & self.roster().sides[side].fit()
    }

    #[inline]
    pub fn dead(&self) -> Stands<W> {
        self.dead
    }

    #[inline]
    pub fn hidden(&self) -> Stands<W> {
        self.hidden
    }

    #[inline]
    pub fn pinned(&self) -> Stands<W> {
        self.pinned
    }

    #[inline]
    pub fn suppressed(&self) -> Stands<W> {
        self.suppressed
    }

    #[inline]
    pub fn no_fire(&self) -> Stands<W> {
        self.no_fire
    }

    #[inline]
    pub fn hugging(&self) -> Stands<W> {
        self.hugging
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
            _ if !self.alive.has(stand) => Condition::Dead,
            _ if self.suppressed.has(stand) => Condition::Suppressed,
            _ if self.pinned.has(stand) => Condition::Pinned,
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
        self.pinned.set(stand, condition == Condition::Pinned);
        self.suppressed.set(stand, condition == Condition::Suppressed);
    }

    #[inline]
    fn ask(&mut self, side: Side, decision: Decision) {
        (self.decider, self.pending) = (side, decision);
    }

    #[inline]
    fn announce(&self, action: Action, stands: Stands<W>, umpire: &mut impl Umpire) {
        umpire.record(Event::Action { side: self.decider, action });
        stands.iter().for_each(|stand| umpire.record(Event::Acts { stand }));
    }
}
