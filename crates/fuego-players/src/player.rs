//! What every player can do.

use std::sync::Arc;

use fuego_core::politics::{Courtship, Lay};
use fuego_core::stands::WIDEST;
use fuego_core::{Campaign, Choice, Field, Fortifying, Session, Situation, View};
use fuego_table::{Facing, SpotId, Stream};

use crate::{Intention, Preparation, cards, fortify};

/// Makes one side's choices, in games whose sets of stands have `W` words. All its luck comes from `dice`.
///
/// A player studies the table of its first battle, and can then play any number of games there, but none elsewhere.
pub trait Player<const W: usize>: Send {
    /// Takes what has been learnt of the field for the games to come. Only `expert` has a use for it.
    fn study(&mut self, _preparation: &Arc<Preparation>) {}

    /// Forgets the last game, so that the next depends on its dice alone.
    fn begin(&mut self) {}

    /// Answers the pending decision of a battle.
    fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W>;

    /// What each of its platoons was trying to do when it last chose, if it plans at all.
    fn intentions(&self, _view: &View<W>) -> Vec<Intention> {
        Vec::new()
    }

    /// Places the next piece of wire or fortification, before the battle starts.
    fn place_work(&self, bare: &Field, works: &Fortifying, dice: &mut Stream) -> (SpotId, Facing) {
        fortify::place_work(bare, works, false, dice)
    }

    /// Lays a hand in the political game, when that is played alone.
    fn lay_cards(&self, campaign: &Campaign, courtship: &Courtship, dice: &mut Stream) -> Lay {
        cards::lay_cards(courtship, &campaign.politics, &campaign.rules.politics, false, dice)
    }
}

/// A player's answer to the pending decision of a session. There is none once the game is over.
pub fn decide(player: &mut dyn Player<WIDEST>, session: &Session, dice: &mut Stream) -> Option<Choice<WIDEST>> {
    session.show(session.pending()?.0, |situation| match situation {
        Situation::Fortifying { bare, works } => {
            let (at, facing) = player.place_work(bare, works, dice);
            Some(Choice::Work { at, facing })
        }
        Situation::Battle(view) => Some(player.choose(view, dice)),
        Situation::Politics { campaign, courtship } => Some(Choice::Cards(player.lay_cards(campaign, courtship, dice))),
        Situation::Exchange => None,
    })
}
