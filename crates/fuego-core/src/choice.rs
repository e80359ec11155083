//! The questions that a game asks, and the answers that players give.

use fuego_table::{Edge, Facing, FeatureId, Sector, SpotId};
use serde::{Deserialize, Serialize};

use crate::politics::Lay;
use crate::{StandId, Stands};

/// What the game is waiting to be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    /// Where does this one of the battle's works go? Takes [`Choice::Work`].
    Work(usize),
    /// Which alternative of this option of the force list? Takes [`Choice::Pick`].
    Option(usize),
    /// AA4: which second sector? Takes [`Choice::Sector`].
    Zone,
    /// AA5: which stand pays for the minefield? Takes [`Choice::Stand`].
    GiveUp,
    /// Where does a minefield go? Takes [`Choice::Spot`].
    LayMines,
    /// Where does this stand, or another that is due, start or come on? Takes [`Choice::Place`].
    Deploy(StandId),
    /// AA7: which stand heads the column? Takes [`Choice::Stand`].
    NameHead,
    /// AA7: where is the head of the column caught? Takes [`Choice::Spot`].
    PlaceHead,
    /// AA7: which way was it going? Takes [`Choice::Face`].
    FaceHead,
    /// AA8: who is next in the file, and where? Takes [`Choice::Place`].
    Column,
    /// I1: what next? Takes any action, or [`Choice::Pass`].
    Act,
    /// X1: fire on the mover? Takes [`Choice::React`] or [`Choice::Pass`].
    React,
    /// HF1: spend a roll on the mover? Takes [`Choice::HandOfFate`] or [`Choice::Pass`].
    HandOfFate,
    /// C1: send more stands in? Takes [`Choice::Assault`], or [`Choice::Pass`] to fight.
    Join,
    /// C2: does a near commander help the defence? Takes [`Choice::Stand`] or [`Choice::Pass`].
    Support,
    /// A2: is air superiority added to the roll, or taken from it? Takes [`Choice::Superiority`].
    AirRoll,
    /// RF1: which of the caller's stands is strafed? Takes [`Choice::Stand`].
    Strafe,
    /// RF2: which further feature must the caller take? Takes [`Choice::Feature`].
    Demand,
    /// P3: where does this seat lay its cards? Takes [`Choice::Cards`].
    Cards,
    /// HF5: does a commissar help the mover to rally from the pin? Takes [`Choice::Rally`].
    RallyMover,
    /// HF5: does it go on, now that it has rallied? Takes [`Choice::Stand`], or [`Choice::Pass`] to stay.
    GoOn,
    /// A7: does one more gun fire at the aircraft? Takes [`Choice::Stand`] or [`Choice::Pass`].
    Flak,
    /// B6: how many separate fights are there in the sector? Takes [`Choice::Pick`], from 1.
    Fights,
    /// B6: which of them is this stand in? Takes [`Choice::Pick`], from 0.
    Opponent(StandId),
    #[default]
    Over,
}

/// An answer to a [`Decision`], in a game whose sets of stands have `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice<const W: usize> {
    /// The wire or fortification is centred on the spot, and lies across `facing`.
    Work {
        at: SpotId,
        facing: Facing,
    },
    Pick(usize),
    Sector(Sector),
    Stand(StandId),
    Spot(SpotId),
    Face(Facing),
    Place {
        stand: StandId,
        at: SpotId,
        facing: Facing,
    },
    Pass,
    Move {
        movers: Stands<W>,
        to: SpotId,
        facing: Facing,
    },
    Pivot {
        stand: StandId,
        facing: Facing,
    },
    HugGround(StandId),
    StandUp(Stands<W>),
    Assault {
        movers: Stands<W>,
        target: StandId,
    },
    Fire {
        firers: Stands<W>,
        target: StandId,
    },
    Recon {
        firers: Stands<W>,
        feature: FeatureId,
    },
    /// `commissar` accepts a commissar's help, with its risk (S2).
    Rally {
        stand: StandId,
        commissar: bool,
    },
    Barrage {
        observer: StandId,
        weapon: StandId,
        target: StandId,
    },
    /// The screen lies across `facing`, just in front of the spot.
    Smoke {
        observer: StandId,
        weapon: StandId,
        at: SpotId,
        facing: Facing,
    },
    ReplacePc {
        pc: StandId,
        by: StandId,
    },
    Clear {
        stand: StandId,
        obstacle: Obstacle,
    },
    Dismount(StandId),
    Unbog(StandId),
    /// The squad is given up as the crew of an unmanned vehicle or gun.
    Crew {
        squad: StandId,
        prize: StandId,
        facing: Facing,
    },
    Exit(Stands<W>, Edge),
    AirAttack(AirStrike),
    /// A roll on the chart, or with a line of the menu a purchase.
    Call {
        seat: u8,
        line: Option<u8>,
    },
    Superiority {
        added: bool,
    },
    Feature(FeatureId),
    Cards(Lay),
    /// `point` counts along the mover's path.
    React {
        point: usize,
        firers: Stands<W>,
    },
    HandOfFate {
        point: usize,
    },
    /// V6: they mount a near vehicle.
    Board {
        movers: Stands<W>,
        vehicle: StandId,
    },
    /// V6: they get off their vehicle, on to a spot near it.
    Alight {
        movers: Stands<W>,
        to: SpotId,
        facing: Facing,
    },
    /// V8: a gun that has a tow of its own names itself.
    Hitch {
        gun: StandId,
        tow: StandId,
    },
    Unhitch {
        gun: StandId,
        facing: Facing,
    },
    /// V7: reactive fire at a stand that rides on the mover.
    ReactAtRider {
        point: usize,
        firers: Stands<W>,
        rider: StandId,
    },
    /// K3: they move on to the table, to a spot by their edge.
    Enter {
        movers: Stands<W>,
        to: SpotId,
        facing: Facing,
    },
}

impl<const W: usize> Choice<W> {
    /// The stands that carry it out. There are none if it is a choice of the whole side.
    pub fn actors(self) -> Stands<W> {
        use Choice::*;
        match self {
            Move { movers, .. } | StandUp(movers) | Assault { movers, .. } | Exit(movers, _) => movers,
            Board { movers, .. } | Alight { movers, .. } | Enter { movers, .. } => movers,
            Fire { firers, .. } | Recon { firers, .. } | React { firers, .. } | ReactAtRider { firers, .. } => firers,
            Place { stand, .. } | Pivot { stand, .. } | Rally { stand, .. } | Clear { stand, .. } => Stands::one(stand),
            HugGround(stand) | Dismount(stand) | Unbog(stand) | Crew { squad: stand, .. } => Stands::one(stand),
            Barrage { observer: stand, .. } | Smoke { observer: stand, .. } => Stands::one(stand),
            ReplacePc { by: stand, .. } | Hitch { gun: stand, .. } | Unhitch { gun: stand, .. } => Stands::one(stand),
            _ => Stands::NONE,
        }
    }

    pub fn facing_mut(&mut self) -> Option<&mut Facing> {
        use Choice::*;
        match self {
            Work { facing, .. } | Face(facing) | Place { facing, .. } | Move { facing, .. } => Some(facing),
            Pivot { facing, .. } | Smoke { facing, .. } | Crew { facing, .. } | Alight { facing, .. } => Some(facing),
            Unhitch { facing, .. } | Enter { facing, .. } | AirAttack(AirStrike { heading: facing, .. }) => {
                Some(facing)
            }
            _ => None,
        }
    }

    /// The same with another facing, if it has one.
    pub fn turned(mut self, to: Facing) -> Self {
        self.facing_mut().into_iter().for_each(|facing| *facing = to);
        self
    }
}

/// A4-A6: an attack along the straight path that runs over its target on a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AirStrike {
    pub target: StandId,
    pub heading: Facing,
    /// With none it strafes.
    pub store: Option<u8>,
    pub count: u8,
}

/// O3: what engineers can clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    Wire(FeatureId),
    /// With the spot that it is centred on.
    Mines(SpotId),
}

/// A choice that the rules do not allow, with the rule that forbids it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub &'static str);

#[inline]
pub(crate) fn require(allowed: bool, rule: &'static str) -> Result<(), Illegal> {
    if allowed { Ok(()) } else { Err(Illegal(rule)) }
}

pub(crate) const OUT_OF_TURN: Illegal = Illegal("I1: that does not answer the pending decision");
