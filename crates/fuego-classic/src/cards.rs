//! Where a seat lays its cards (P3). It knows only the leanings, the sites and its own hand.

use arrayvec::ArrayVec;
use fuego_core::Politics;
use fuego_core::politics::{CardPlay, Courtship, Lay, MAX_CARDS, MAX_FACTIONS, joining_chance};
use fuego_core::rules::PoliticsRules;
use fuego_table::Stream;

/// The turns for which a leaning is expected to stand before the enemy's cards undo it.
const HORIZON: u16 = 5;
/// The most that one hand can count.
const MOST_PUSH: usize = 5 * MAX_CARDS;

/// With `at_random`, it ignores its side's way of playing.
pub fn lay_cards(
    courtship: &Courtship,
    politics: &Politics,
    rules: &PoliticsRules,
    at_random: bool,
    dice: &mut Stream,
) -> Lay {
    let Some((side, _)) = courtship.dealt_to(politics) else { return Lay::default() };
    let mut open: ArrayVec<u8, MAX_FACTIONS> = courtship.unaligned().collect();
    let (sign, drift) = (politics.sign(side), courtship.drift(politics, rules));
    let favour = |&faction: &u8| sign * (courtship.leaning(faction) + drift);
    match politics.card_play[side] {
        _ if at_random => std::array::from_fn(|_| open[dice.below(open.len())]),
        CardPlay::Spread => {
            dice.shuffle(&mut open);
            std::array::from_fn(|card| open[card % open.len()])
        }
        CardPlay::Concentrate => [open.iter().copied().max_by_key(favour).unwrap_or(0); MAX_CARDS],
        CardPlay::Block => [open.iter().copied().min_by_key(favour).unwrap_or(0); MAX_CARDS],
        CardPlay::ExpectedRecruits => {
            let turns = (politics.turns + 1).saturating_sub(courtship.turn()).clamp(1, HORIZON);
            let (hand, seats) = (courtship.hand(), i32::from(politics.seats[side]));
            let total = hand.iter().map(|&card| i32::from(card)).sum();
            // The other seats face the same choice, so it expects them to make it the same way.
            let worth =
                |faction| (0..=total).map(|push| prospects(favour(faction) + seats * push, turns, rules)).collect();
            let worths: ArrayVec<ArrayVec<f64, { MOST_PUSH + 1 }>, MAX_FACTIONS> = open.iter().map(worth).collect();
            best_lay(hand, &worths, &mut [0; MAX_FACTIONS]).1.map(|place| open[usize::from(place)])
        }
    }
}

/// The chance that a faction joins us within some turns, less the chance that it joins the enemy.
fn prospects(favour: i32, turns: u16, rules: &PoliticsRules) -> f64 {
    let stays = 1.0 - joining_chance(favour.unsigned_abs(), rules.sixes);
    f64::from(favour.signum()) * (1.0 - (0..turns).fold(1.0, |chance, _| chance * stays))
}

/// The most that some cards can add, given what each faction is worth after each push, and where they go.
fn best_lay(cards: &[u8], worths: &[impl AsRef<[f64]>], pushes: &mut [usize; MAX_FACTIONS]) -> (f64, Lay) {
    let Some((&card, earlier)) = cards.split_last() else { return (0.0, Lay::default()) };
    let mut best = (f64::MIN, Lay::default());
    for (place, worth) in worths.iter().map(AsRef::as_ref).enumerate() {
        let before = pushes[place];
        pushes[place] += usize::from(card);
        let (rest, mut lay) = best_lay(earlier, worths, pushes);
        let gain = rest + worth[pushes[place]] - worth[before];
        pushes[place] = before;
        if gain > best.0 + 1e-9 {
            lay[earlier.len()] = place as u8;
            best = (gain, lay);
        }
    }
    best
}
