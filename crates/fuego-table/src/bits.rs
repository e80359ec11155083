//! Sets of spots, and relations between spots, as bits.

use crate::SpotId;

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

    /// The spots in this set and in either of two others.
    #[inline]
    pub fn and_either(self, second: Self, third: Self) -> impl Iterator<Item = SpotId> + 'a {
        ones(self.0.iter().zip(second.0).zip(third.0).map(|((a, b), c)| a & (b | c)))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |any, (a, b)| any | a & b) != 0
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
            ones(std::iter::once(new)).for_each(|bit| on_new(SpotId::new(index * 64 + bit.index())));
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
            for bit in ones(std::iter::once(*word)) {
                *word &= !(u64::from(!keep(SpotId::new(index * 64 + bit.index()))) << bit.index());
            }
        }
    }
}

/// A set of spots for each of a number of things.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    words: usize,
    bits: Vec<u64>,
}

impl Relation {
    pub fn empty(rows: usize, spots: usize) -> Self {
        let words = spots.div_ceil(64);
        Self { words, bits: vec![0; words * rows] }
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
}
