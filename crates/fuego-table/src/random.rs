//! Random streams. The mapping from bits to dice is ours, and `rand` makes the other draws. Tests pin both, so that no
//! upgrade of a crate changes a game unnoticed.

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;

/// What a stream is for. Separate streams keep one party's draws from shifting another's.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Table,
    SetUp,
    Dice,
    FirstPlayer,
    SecondPlayer,
    /// Where wire and fortifications go.
    Works,
    /// The games in which `expert` prepares.
    Rehearsal,
}

/// The SplitMix64 step: a bijection that spreads every input bit over the output.
#[inline]
pub fn mix(value: u64) -> u64 {
    let z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A seeded stream of dice and other draws. Its ranges are drawn with 64 bits: the table that a scenario's `seed` stands
/// for depends on that.
#[derive(Clone, Debug, PartialEq)]
pub struct Stream {
    source: Pcg64Mcg,
    word: u64,
    dice_left: u8,
}

impl Stream {
    /// Twelve dice use 31 of a word's 64 bits, which leaves a bias below one in a billion.
    const DICE_PER_WORD: u8 = 12;

    #[inline]
    pub fn new(seed: u64, index: u64, purpose: Purpose) -> Self {
        let key = mix(mix(seed) ^ purpose as u64);
        let high = mix(key ^ mix(index));
        let low = mix(high ^ key);
        Self { source: Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)), word: 0, dice_left: 0 }
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.source.next_u64()
    }

    #[inline]
    pub fn d6(&mut self) -> u8 {
        if self.dice_left == 0 {
            self.word = self.word();
            self.dice_left = Self::DICE_PER_WORD;
        }
        self.dice_left -= 1;
        let product = u128::from(self.word) * 6;
        self.word = product as u64;
        (product >> 64) as u8 + 1
    }

    /// Whether the next die is the first of a word.
    #[inline]
    pub fn is_between_words(&self) -> bool {
        self.dice_left == 0
    }

    /// What the twelve calls of [`Self::d6`] that use the next word would give, less one each, as the digits of four numbers
    /// in base six. The stream must be between words.
    #[inline(always)]
    pub fn triples(&mut self) -> [u8; 4] {
        debug_assert!(self.is_between_words());
        let mut word = self.word();
        [(); 4].map(|()| {
            let product = u128::from(word) * 216;
            word = product as u64;
            (product >> 64) as u8
        })
    }

    /// A whole number from 0 up to, but not including, `bound`, which must be at least 1.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.source.random_range(..bound as u64) as usize
    }

    /// A number from 0 to 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        self.source.random::<f64>() as f32
    }

    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.source.random_range(f64::from(low)..=f64::from(high)) as f32
    }

    /// One of the items, each as likely as the next.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        items.into_iter().choose(&mut self.source)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.source);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dice(seed: u64, index: u64, purpose: Purpose) -> String {
        let mut stream = Stream::new(seed, index, purpose);
        (0..30).map(|_| char::from(b'0' + stream.d6())).collect()
    }

    #[test]
    fn the_dice_are_pinned() {
        assert_eq!(dice(0, 0, Purpose::Dice), "263211461156146156524162632314");
        assert_eq!(dice(7, 1_000_000, Purpose::SetUp), "651236526226234432553236165665");
    }

    #[test]
    fn ranges_picks_and_shuffles_are_pinned() {
        let mut stream = Stream::new(7, 3, Purpose::Table);
        assert_eq!([2, 10, 1000].map(|bound| stream.below(bound)), [1, 4, 686]);
        assert_eq!(
            [stream.fraction(), stream.between(-2.0, 6.0), stream.between(4.0, 4.0)],
            [0.06654365, 1.7564466, 4.0]
        );
        let picks = [stream.pick(0..100), stream.pick((0..100).filter(|n| n % 3 == 0)), stream.pick(0..0)];
        assert_eq!(picks, [Some(52), Some(6), None]);
        let mut cards = [1, 2, 3, 4, 5, 6, 7, 8];
        stream.shuffle(&mut cards);
        assert_eq!(cards, [4, 2, 3, 6, 8, 5, 1, 7]);
    }

    #[test]
    fn dice_rolled_together_fall_as_they_would_singly() {
        let [mut singly, mut together] = [(); 2].map(|()| Stream::new(5, 9, Purpose::Dice));
        for triple in (0..200).flat_map(|_| together.triples()) {
            assert_eq!(triple, (0..3).fold(0, |number, _| 6 * number + singly.d6() - 1));
        }
    }

    #[test]
    fn seed_index_and_purpose_do_not_trade_off() {
        assert_ne!(dice(1, 0, Purpose::Dice), dice(0, 1, Purpose::Dice));
        assert_ne!(dice(0, 0, Purpose::SetUp), dice(0, 1, Purpose::Table));
    }

    #[test]
    fn pairs_of_dice_are_even() {
        let mut stream = Stream::new(3, 0, Purpose::Dice);
        let mut counts = [0.0f64; 36];
        for _ in 0..360_000 {
            counts[usize::from((stream.d6() - 1) * 6 + stream.d6() - 1)] += 1.0;
        }
        let chi_squared: f64 = counts.iter().map(|count| (count - 10_000.0).powi(2) / 10_000.0).sum();
        assert!(chi_squared < 66.6, "35 degrees of freedom, p = 0.001: {chi_squared}");
    }
}
