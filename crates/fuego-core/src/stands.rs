//! Handles for sides and stands, and sets of stands.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use fuego_table::bits_of;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub const MAX_STANDS_PER_SIDE: usize = 256;
pub const MAX_STANDS: usize = 2 * MAX_STANDS_PER_SIDE;
/// The words in a set that can hold the largest scenario.
pub const WIDEST: usize = MAX_STANDS / 64;

/// Works out an expression with a constant that is the fewest words whose sets hold so many stands.
#[macro_export]
macro_rules! at_width {
    ($stands:expr, $width:ident => $body:expr) => {
        match $stands {
            ..=64 => $crate::at_width!(@ $width = 1, $body),
            65..=128 => $crate::at_width!(@ $width = 2, $body),
            129..=256 => $crate::at_width!(@ $width = 4, $body),
            _ => $crate::at_width!(@ $width = $crate::stands::WIDEST, $body),
        }
    };
    (@ $width:ident = $words:expr, $body:expr) => {{
        const $width: usize = $words;
        $body
    }};
}

/// The sides, in the order that the scenario lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    #[default]
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    #[inline]
    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u16")]
pub struct StandId(u16);

impl TryFrom<u16> for StandId {
    type Error = &'static str;
    fn try_from(index: u16) -> Result<Self, Self::Error> {
        (usize::from(index) < MAX_STANDS).then_some(Self(index)).ok_or("no scenario has a stand of that number")
    }
}

impl StandId {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of stands in `W` words, so that a small game pays for one word only.
///
/// ```
/// use fuego_core::{StandId, Stands};
/// let platoon: Stands<1> = (0..4).map(StandId::new).collect();
/// assert_eq!((platoon - Stands::one(StandId::new(0))).len(), 3);
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Stands<const W: usize>([u64; W]);

/// A set of stands in a scenario of any size.
pub type StandList = Stands<WIDEST>;

impl<const W: usize> Stands<W> {
    pub const NONE: Self = Self([0; W]);

    #[inline]
    pub fn one(stand: StandId) -> Self {
        let mut set = Self::NONE;
        set.insert(stand);
        set
    }

    #[inline]
    pub fn has(&self, stand: StandId) -> bool {
        self.0[stand.index() / 64 % W] >> (stand.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, stand: StandId, member: bool) {
        let (word, bit) = (&mut self.0[stand.index() / 64 % W], stand.index() % 64);
        *word = *word & !(1 << bit) | u64::from(member) << bit;
    }

    #[inline]
    pub fn insert(&mut self, stand: StandId) {
        self.set(stand, true);
    }

    #[inline]
    pub fn remove(&mut self, stand: StandId) {
        self.set(stand, false);
    }

    #[inline]
    pub fn with(mut self, stand: StandId) -> Self {
        self.insert(stand);
        self
    }

    #[inline]
    pub fn without(mut self, stand: StandId) -> Self {
        self.remove(stand);
        self
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<StandId> {
        self.iter().next()
    }

    /// The words that hold any members, as one bit for each. Most of a wide set is for stands that have not come.
    #[inline(always)]
    fn words_in_use(&self) -> u64 {
        self.0.iter().enumerate().fold(0, |used, (word, &members)| used | u64::from(members != 0) << word)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub fn iter(self) -> Members<W> {
        Members { set: self, words_left: self.words_in_use() & !1, word: 0, left: self.0[0] }
    }

    /// The members that pass a test.
    #[inline]
    pub fn filter(self, mut keep: impl FnMut(StandId) -> bool) -> Self {
        let mut kept = Self::NONE;
        for word in bits_of(if W == 1 { 1 } else { self.words_in_use() }) {
            let kept_of = |kept, bit| kept | u64::from(keep(StandId::new(64 * (word % W) + bit))) << bit;
            kept.0[word % W] = bits_of(self.0[word % W]).fold(0, kept_of);
        }
        kept
    }
}

impl StandList {
    /// The same set, in a scenario whose stands fit `W` words.
    #[inline]
    pub fn fit<const W: usize>(&self) -> Stands<W> {
        Stands(std::array::from_fn(|word| self.0[word]))
    }
}

/// The derived comparison calls `memcmp` for wide sets.
impl<const W: usize> PartialEq for Stands<W> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (a, b)| any | a ^ b) == 0
    }
}

impl<const W: usize> Hash for Stands<W> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

/// A set is written as the list of its members.
impl<const W: usize> Serialize for Stands<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, const W: usize> Deserialize<'de> for Stands<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let members = Vec::<StandId>::deserialize(deserializer)?;
        match members.iter().all(|stand| stand.index() < 64 * W) {
            true => Ok(members.into_iter().collect()),
            false => Err(serde::de::Error::custom("the game has no stand of that number")),
        }
    }
}

impl<const W: usize> Default for Stands<W> {
    fn default() -> Self {
        Self::NONE
    }
}

/// The members of a set, in list order.
#[derive(Clone)]
pub struct Members<const W: usize> {
    set: Stands<W>,
    words_left: u64,
    word: usize,
    /// The members of that word that are still to come.
    left: u64,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = StandId;
    #[inline]
    fn next(&mut self) -> Option<StandId> {
        if self.left == 0 {
            if W == 1 || self.words_left == 0 {
                return None;
            }
            self.word = self.words_left.trailing_zeros() as usize;
            (self.left, self.words_left) = (self.set.0[self.word % W], self.words_left & (self.words_left - 1));
        }
        let stand = StandId::new(self.word % W * 64 + self.left.trailing_zeros() as usize);
        self.left &= self.left - 1;
        Some(stand)
    }
}

impl<const W: usize> IntoIterator for Stands<W> {
    type Item = StandId;
    type IntoIter = Members<W>;
    #[inline]
    fn into_iter(self) -> Members<W> {
        self.iter()
    }
}

impl<const W: usize> FromIterator<StandId> for Stands<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = StandId>>(stands: I) -> Self {
        stands.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<const W: usize> BitAnd for Stands<W> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Stands<W> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> Sub for Stands<W> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl<const W: usize> BitOrAssign for Stands<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> SubAssign for Stands<W> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
