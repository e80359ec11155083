//! What a roll can do to a stand, and the state that the stand is left in.

use crate::named::named;

named! {
    /// The result of one stand's roll.
    Effect {
        Miss = "miss",
        Pin = "pin",
        Suppress = "suppress",
        Kill = "kill",
    }
}

named! {
    /// F4: a pinned stand cannot move, and a suppressed one can only rally.
    Condition {
        Ready = "ready",
        Pinned = "pinned",
        Suppressed = "suppressed",
        Dead = "dead",
    }
}

impl Condition {
    /// I2, F5: fire succeeds if it leaves the target newly suppressed, or dead.
    #[inline]
    pub fn is_success_over(self, before: Self) -> bool {
        self > before && self >= Self::Suppressed
    }
}
