//! The rules as data, the dice, and the game itself. Nothing here reads files or starts threads.
//!
//! A [`Session`] is the way in for anything that plays one game. Batches use [`Game`] directly.
//!
//! This crate is internal to Fuego and may change in any release.

pub mod air;
pub mod assumed;
pub mod battle;
mod choice;
mod condition;
mod contest;
pub mod cooperation;
pub mod dice;
pub mod event;
pub mod exchange;
pub mod field;
mod fortifying;
pub mod game;
pub mod modifiers;
mod named;
pub mod odds;
pub mod politics;
pub mod prices;
mod rally;
pub mod reinforcements;
pub mod roster;
pub mod rules;
mod session;
mod shared;
pub mod stands;
pub mod surface;
mod umpire;
pub mod witness;
pub mod works;

pub use battle::Battle;
pub use choice::{AirStrike, Choice, Decision, Illegal, Obstacle};
pub use condition::{Condition, Effect};
pub use contest::Contest;
pub use dice::{Dice, Roll};
pub use event::{Action, Cause, Ending, Event, Outcome, Sink};
pub use exchange::Exchange;
pub use field::Field;
pub use fortifying::Fortifying;
pub use game::{Game, Seeded, View};
pub use modifiers::Modifiers;
pub use odds::Odds;
pub use politics::{Campaign, Politics};
pub use rally::{RallyResult, RallyRoll};
pub use roster::{Roster, Stand};
pub use rules::Rules;
pub use session::{Session, Situation, Transcript};
pub use shared::Shared;
pub use stands::{Side, StandId, StandList, Stands};
