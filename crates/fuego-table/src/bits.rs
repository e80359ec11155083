//! Sets of spots, and relations between spots, as bits.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use crate::{LANES, SpotId};

/// The words in one vector.
const GATHERED: usize = 8;

/// The places of the bits that are set in a word.
#[inline(always)]
pub fn bits_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The spots whose bits are set in a run of words.
#[inline]
fn ones(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = SpotId> {
    let (mut word, mut end) = (0, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            word = words.next()?;
            end += 64;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(SpotId::new(end - 64 + bit))
    })
}

/// A borrowed set of spots.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a>(pub &'a [u64]);

impl<'a> Row<'a> {
    #[inline]
    pub fn has(self, spot: SpotId) -> bool {
        self.0[spot.index() / 64] >> (spot.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = SpotId> + 'a {
        ones(self.0.iter().copied())
    }

    /// The spots in both sets.
    #[inline]
    pub fn and(self, other: Self) -> impl Iterator<Item = SpotId> + 'a {
        ones(self.0.iter().zip(other.0).map(|(a, b)| a & b))
    }

    /// The bits for the spots of one vector of [`crate::Coordinates`].
    #[inline]
    pub fn vector(self, vector: usize) -> u64 {
        self.0[vector / 4] >> (vector % 4 * LANES) & 0xffff
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |any, (a, b)| any | a & b) != 0
    }

    /// Whether two sets have the same members among those of a third.
    #[inline]
    pub fn agrees(self, other: Self, within: Self) -> bool {
        self.0.iter().zip(other.0).zip(within.0).fold(0, |any, ((a, b), c)| any | (a ^ b) & c) == 0
    }

    #[inline]
    pub fn count_shared(self, other: Self) -> u32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }
}

/// An owned set of the spots of one table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpotSet(pub Vec<u64>);

impl SpotSet {
    pub fn empty(spots: usize) -> Self {
        Self(vec![0; spots.div_ceil(64)])
    }

    pub fn of(spots: usize, members: impl IntoIterator<Item = SpotId>) -> Self {
        let mut set = Self::empty(spots);
        members.into_iter().for_each(|spot| set.insert(spot));
        set
    }

    #[inline]
    pub fn row(&self) -> Row<'_> {
        Row(&self.0)
    }

    #[inline]
    pub fn has(&self, spot: SpotId) -> bool {
        self.row().has(spot)
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = SpotId> + '_ {
        self.row().iter()
    }

    #[inline]
    pub fn insert(&mut self, spot: SpotId) {
        self.0[spot.index() / 64] |= 1 << (spot.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, spot: SpotId) {
        self.0[spot.index() / 64] &= !(1 << (spot.index() % 64));
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Takes in every spot, and any bits to spare: such a set is only of use as a mask.
    #[inline]
    pub fn fill(&mut self) {
        self.0.fill(u64::MAX);
    }

    #[inline]
    pub fn copy_from(&mut self, other: Row) {
        self.0.copy_from_slice(other.0);
    }

    #[inline]
    pub fn add(&mut self, other: Row) {
        self.0.iter_mut().zip(other.0).for_each(|(a, b)| *a |= b);
    }

    /// Adds the spots that are in both of two sets, and tells of each one that is new.
    #[inline]
    pub fn absorb(&mut self, first: Row, second: Row, mut on_new: impl FnMut(SpotId)) {
        for (index, ((word, a), b)) in self.0.iter_mut().zip(first.0).zip(second.0).enumerate() {
            let new = a & b & !*word;
            *word |= new;
            bits_of(new).for_each(|bit| on_new(SpotId::new(index * 64 + bit)));
        }
    }

    #[inline]
    pub fn subtract(&mut self, other: Row) {
        self.0.iter_mut().zip(other.0).for_each(|(a, b)| *a &= !b);
    }

    /// Keeps the spots that pass a test.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(SpotId) -> bool) {
        for (index, word) in self.0.iter_mut().enumerate() {
            for bit in bits_of(*word) {
                *word &= !(u64::from(!keep(SpotId::new(index * 64 + bit))) << bit);
            }
        }
    }
}

/// Mirrors a square of bits in its diagonal, by swapping ever smaller quarters.
fn transpose(square: &mut [u64; 64]) {
    let (mut size, mut low) = (32, u64::from(u32::MAX));
    while size > 0 {
        for pair in square.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> size ^ *lower) & low;
                *upper ^= swapped << size;
                *lower ^= swapped;
            }
        }
        size /= 2;
        low ^= low << size;
    }
}

/// A set of spots for each of a number of things.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    words: usize,
    /// It runs on for a vector past the last row.
    bits: Vec<u64>,
}

impl Relation {
    pub fn empty(rows: usize, spots: usize) -> Self {
        let words = spots.div_ceil(64);
        Self { words, bits: vec![0; words * rows + GATHERED] }
    }

    /// Relates each spot to all that come after it.
    pub fn to_later(spots: usize) -> Self {
        let (mut relation, mut later) = (Self::empty(spots, spots), SpotSet::of(spots, (0..spots).map(SpotId::new)));
        for (index, row) in relation.rows_mut().enumerate() {
            later.remove(SpotId::new(index));
            row.copy_from_slice(&later.0);
        }
        relation
    }

    /// Makes a relation of spots to later spots hold both ways.
    pub fn make_mutual(&mut self) {
        let words = self.words;
        for (down, across) in (0..words).flat_map(|down| (down..words).map(move |across| (down, across))) {
            let mut square = [0; 64];
            square.iter_mut().zip(self.rows_mut().skip(64 * down)).for_each(|(word, row)| *word = row[across]);
            transpose(&mut square);
            square.iter().zip(self.rows_mut().skip(64 * across)).for_each(|(word, row)| row[down] |= word);
        }
    }

    #[inline]
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let end = self.bits.len() - GATHERED;
        self.bits[..end].chunks_exact_mut(self.words.max(1))
    }

    #[inline]
    pub fn word_mut(&mut self, index: usize, word: usize) -> &mut u64 {
        &mut self.bits[index * self.words + word]
    }

    /// Adds to a set the rows of all these spots.
    pub fn gather(&self, level: Level, spots: &[SpotId], into: &mut SpotSet) {
        dispatch!(level, simd => for (chunk, words) in into.0.chunks_mut(GATHERED).enumerate() {
            let mut sum = u64x8::splat(simd, 0);
            for spot in spots {
                sum |= u64x8::from_slice(simd, &self.bits[spot.index() * self.words + GATHERED * chunk..][..GATHERED]);
            }
            words.iter_mut().zip(sum.as_array()).for_each(|(word, more)| *word |= more);
        });
    }

    #[inline]
    pub fn row(&self, index: usize) -> Row<'_> {
        Row(&self.bits[index * self.words..][..self.words])
    }

    #[inline]
    pub fn has(&self, index: usize, spot: SpotId) -> bool {
        self.bits[index * self.words + spot.index() / 64] >> (spot.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, index: usize, spot: SpotId) {
        self.bits[index * self.words + spot.index() / 64] |= 1 << (spot.index() % 64);
    }

    /// Relates two spots both ways.
    #[inline]
    pub fn join(&mut self, a: SpotId, b: SpotId) {
        self.insert(a.index(), b);
        self.insert(b.index(), a);
    }

    /// Parts a spot, both ways, from each of its relations that passes a test.
    #[inline]
    pub fn part_where(&mut self, spot: SpotId, mut test: impl FnMut(SpotId) -> bool) {
        for word in 0..self.words {
            let others = bits_of(self.row(spot.index()).0[word]).filter(|bit| test(SpotId::new(64 * word + bit)));
            self.part(spot, word, others.fold(0, |bits, bit| bits | 1 << bit));
        }
    }

    /// Parts a spot, both ways, from some of the spots of one word.
    #[inline]
    pub fn part(&mut self, spot: SpotId, word: usize, others: u64) {
        *self.word_mut(spot.index(), word) &= !others;
        bits_of(others)
            .for_each(|bit| *self.word_mut(64 * word + bit, spot.index() / 64) &= !(1 << (spot.index() % 64)));
    }
}
