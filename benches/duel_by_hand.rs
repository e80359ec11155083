//! The yardstick for exchanges: one regular rifle squad against another in the open, and nothing else.
//! It plays as many games as its argument says, each with a seed of its own, and prints the first squad's wins.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

/// Out of 2^64: three hits on 3d6, two or more, and a rally.
const KILL: u64 = u64::MAX / 27;
const SUPPRESS: u64 = 7 * KILL;
const RALLY: u64 = u64::MAX / 3;

fn split_mix(value: u64) -> u64 {
    let z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

fn first_wins(game: u64) -> bool {
    let seed = split_mix(game);
    let mut dice = Pcg64Mcg::new(u128::from(seed) << 64 | u128::from(split_mix(seed)));
    let (mut is_first, mut suppressed, mut enemy_suppressed) = (true, false, false);
    loop {
        let roll = dice.next_u64();
        let keeps = if suppressed {
            suppressed = roll >= RALLY;
            !suppressed
        } else if roll < if enemy_suppressed { SUPPRESS } else { KILL } {
            return is_first;
        } else {
            enemy_suppressed |= roll < SUPPRESS;
            roll < SUPPRESS
        };
        if !keeps {
            (is_first, suppressed, enemy_suppressed) = (!is_first, enemy_suppressed, suppressed);
        }
    }
}

fn main() {
    let games = std::env::args().nth(1).and_then(|games| games.parse().ok()).expect("give the number of games");
    println!("{}", (0..games).filter(|&game| first_wins(game)).count());
}
