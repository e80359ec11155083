//! A field and a game that own what they would otherwise borrow.

use std::sync::Arc;

use self_cell::self_cell;

use crate::stands::WIDEST;
use crate::{Battle, Field, Game};

pub(super) type AnyGame<'a> = Game<'a, WIDEST>;

self_cell! {
    pub(super) struct OwnedField {
        owner: Arc<Battle>,
        #[covariant]
        dependent: Field,
    }
}

self_cell! {
    pub(super) struct OwnedGame {
        owner: Arc<OwnedField>,
        #[covariant]
        dependent: AnyGame,
    }
}

/// The copy shares the field.
impl Clone for OwnedGame {
    fn clone(&self) -> Self {
        Self::new(self.borrow_owner().clone(), |field| self.borrow_dependent().copied_onto(field.borrow_dependent()))
    }
}
