//! What happens in a game, as told to whoever is counting or writing it down.

use fuego_table::{Facing, FeatureId, Protection, Sector, SpotId};

use crate::dice::Thrown;
use crate::game::RallyRoll;
use crate::{Condition, Effect, Side, StandId};

/// Declares an enum whose variants have the names that result files use.
macro_rules! named {
    ($(#[$about:meta])* $kind:ident { $($(#[$note:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $kind { $($(#[$note])* $variant,)* }

        impl $kind {
            pub const COUNT: usize = [$($name),*].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

named! {
    /// Something that a player chose to do.
    Action {
        Move = "move",
        GroupMove = "group-move",
        Pivot = "pivot",
        HugGround = "hug-ground",
        StandUp = "stand-up",
        Fire = "fire",
        FireGroup = "fire-group",
        Crossfire = "crossfire",
        Reaction = "reaction",
        GroupReaction = "group-reaction",
        Recon = "recon-by-fire",
        Rally = "rally",
        Assault = "assault",
        IndirectFire = "indirect-fire",
        Smoke = "smoke",
        HandOfFate = "hand-of-fate",
        ReplacePc = "replace-pc",
    }
}

named! {
    /// What harmed a stand.
    Cause {
        DirectFire = "direct-fire",
        ReactiveFire = "reactive-fire",
        IndirectFire = "indirect-fire",
        CloseCombat = "close-combat",
        Mines = "mines",
        HandOfFate = "hand-of-fate",
        Commissar = "commissar",
        Morale = "morale",
    }
}

named! {
    /// I2, I4: why an initiative ended.
    Turnover {
        FireFailed = "fire-failed",
        MoverStopped = "mover-stopped",
        RallyFailed = "rally-failed",
        ReconFailed = "recon-failed",
        CombatLost = "close-combat-lost",
        Passed = "pass",
        ActionLimit = "action-limit",
    }
}

named! {
    /// Why a game ended.
    Ending {
        TimeOut = "time-out",
        SuddenDeath = "sudden-death",
        CasualtyLimit = "casualty-limit",
        Objective = "objective",
        WipedOut = "wiped-out",
        /// In an exchange, neither side can harm the other any more.
        Stalemate = "stalemate",
        /// The safety cap of I4.
        Unfinished = "unfinished",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ending: Ending,
    pub initiatives: u32,
    pub actions: u32,
    pub points: [i32; 2],
    /// The stands of any kind that each side had killed.
    pub losses: [u16; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Ambush {
        ambusher: Side,
        sector: Sector,
    },
    Picked {
        option: usize,
        alternative: usize,
    },
    ZoneChosen {
        sector: Sector,
    },
    GivenUp {
        stand: StandId,
    },
    MinesLaid {
        side: Side,
        at: SpotId,
        hidden: bool,
    },
    Deployed {
        stand: StandId,
        at: SpotId,
        facing: Facing,
        hidden: bool,
    },
    Initiative {
        side: Side,
        number: u32,
    },
    Action {
        side: Side,
        action: Action,
    },
    /// One for each stand that takes part in the action just announced.
    Acts {
        stand: StandId,
    },
    SetsOff {
        stand: StandId,
        from: SpotId,
        to: SpotId,
        assaults: Option<StandId>,
    },
    /// A mover ends its move, where it meant to or short of there.
    Stops {
        stand: StandId,
        at: SpotId,
        facing: Facing,
        arrived: bool,
    },
    Shot {
        cause: Cause,
        firer: Option<StandId>,
        target: StandId,
        at: Option<SpotId>,
        protection: Protection,
        thrown: Thrown,
        effect: Effect,
        after: Condition,
    },
    /// N2, HF5, S2: a stand is made worse with no roll against it.
    Shaken {
        stand: StandId,
        cause: Cause,
        after: Condition,
    },
    Killed {
        stand: StandId,
        by: Option<StandId>,
        cause: Cause,
        at: Option<SpotId>,
        points: i32,
    },
    NoFire {
        stand: StandId,
    },
    Revealed {
        stand: StandId,
        at: SpotId,
    },
    MinesFound {
        at: SpotId,
    },
    Recon {
        firer: StandId,
        feature: FeatureId,
        die: u8,
        found: bool,
    },
    Rally {
        stand: StandId,
        roll: RallyRoll,
        die: u8,
        rallied: bool,
    },
    /// The platoon of this stand tests its morale.
    MoraleTest {
        stand: StandId,
        roll: RallyRoll,
        die: u8,
        passed: bool,
    },
    /// One for each stand in the close combat that follows.
    Fights {
        stand: StandId,
    },
    /// The attacker's figures come first.
    CloseCombat {
        attacker: Side,
        dice: [u8; 2],
        modifiers: [i32; 2],
    },
    Smoke {
        weapon: StandId,
        at: SpotId,
        facing: Facing,
        die: u8,
        landed: bool,
    },
    SmokeLifts {
        side: Side,
    },
    PcReplaced {
        pc: StandId,
        by: StandId,
    },
    Takes {
        side: Side,
        feature: FeatureId,
    },
    Turnover {
        side: Side,
        why: Turnover,
    },
    Clock {
        die: u8,
        advanced: bool,
        minutes: u32,
    },
    Over(Outcome),
}

pub trait Sink {
    fn record(&mut self, event: Event);
}

/// Listens to nothing, and so costs nothing.
impl Sink for () {
    #[inline]
    fn record(&mut self, _: Event) {}
}

impl Sink for Vec<Event> {
    fn record(&mut self, event: Event) {
        self.push(event);
    }
}
