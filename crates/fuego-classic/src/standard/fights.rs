//! One fight or several, when a sector is assaulted (B6).

use fuego_core::game::Melee;
use fuego_core::odds::close_combat_chance;
use fuego_core::{Choice, StandId, Stands, View};

use super::{Standard, best_by};

/// One side's share of a fight, when its stands are dealt round so many: those that fight first, then the rest.
fn dealt<const W: usize>(view: &View<W>, stands: Stands<W>, fights: usize, number: usize) -> Stands<W> {
    let fighting = stands & view.roster().fighting.fit();
    fighting.iter().chain(stands - fighting).skip(number).step_by(fights).collect()
}

/// A stand joins the fight in which its side has the fewest.
pub(super) fn pick_opponent<const W: usize>(view: &View<W>, stand: StandId) -> Choice<W> {
    let friends = |number| {
        let Melee { attackers, defenders } = view.fight_number(number);
        ((attackers | defenders) & view.alive(view.stand(stand).side)).len() as f32
    };
    let open = (0..view.fights()).filter(|&number| view.check(Choice::Pick(number)).is_ok());
    Choice::Pick(best_by(open, |number| -friends(number)).map_or(0, |(number, _)| number))
}

impl<const W: usize> Standard<W> {
    /// The number of fights in which the defender can expect the best exchange of stands.
    pub(super) fn count_fights(&mut self, view: &View<W>) -> Choice<W> {
        self.stakes.refresh(view, &self.w);
        let all = view.melee();
        let exchange = |fights, number| {
            let [attackers, defenders] = [all.attackers, all.defenders].map(|side| dealt(view, side, fights, number));
            let lose = view
                .modifiers(Melee { attackers, defenders })
                .map_or(1.0, |[attack, defence]| close_combat_chance(attack - defence));
            (1.0 - lose) * self.stakes.in_melee(view, attackers) - lose * self.stakes.in_melee(view, defenders)
        };
        // It makes more fights only for a clear gain, since one fight settles who has the sector.
        let merit = |fights| (0..fights).map(|number| exchange(fights, number)).sum::<f32>() - 0.01 * fights as f32;
        Choice::Pick(best_by(1..=view.most_fights(), merit).map_or(1, |(fights, _)| fights))
    }
}
