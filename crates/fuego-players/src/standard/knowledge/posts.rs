//! What is known of each spot as a place to go, laid out so that sixteen spots can be weighed at once.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*};
use fuego_core::{Stands, View};
use fuego_table::{LANES, Row, SpotId, SpotSet, Table};

use super::outlook::Outlook;

/// The inches at which an enemy is half as close as he could be.
const CLOSE: f32 = 6.0;

/// How close an enemy is, from 0 to 2.
pub(crate) fn closeness(inches: f32) -> f32 {
    2.0 * CLOSE / (inches + CLOSE)
}

/// A number for each spot, with zeros to fill the last vector.
pub(crate) fn in_vectors(numbers: impl Iterator<Item = f32>) -> Vec<[f32; LANES]> {
    let mut numbers = Vec::from_iter(numbers);
    numbers.resize(numbers.len().next_multiple_of(LANES), 0.0);
    numbers.as_chunks().0.to_vec()
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, lanes: &[f32; LANES]) -> f32x16<S> {
    f32x16::load_array_ref(simd, lanes)
}

#[inline(always)]
pub(crate) fn mask<S: Simd>(simd: S, bits: u64) -> mask32x16<S> {
    mask32x16::from_bitmask(simd, bits & 0xffff)
}

#[inline(always)]
pub(crate) fn flags<S: Simd>(simd: S, bits: u64) -> f32x16<S> {
    mask(simd, bits).select(f32x16::splat(simd, 1.0), f32x16::splat(simd, 0.0))
}

/// Some stands in one place.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Troop {
    /// Their summed chances to suppress or kill, in the open and in cover.
    pub punch: [f32; 2],
    pub fighters: f32,
    /// Fighters, and a share for each observer.
    pub weight: f32,
}

impl Troop {
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self {
            punch: [self.punch[0] + other.punch[0], self.punch[1] + other.punch[1]],
            fighters: self.fighters + other.fighters,
            weight: self.weight + other.weight,
        }
    }
}

/// How much each thing about a post counts for one troop.
pub(crate) struct Scale {
    pub troop: Troop,
    pub prize: [f32; 2],
    pub danger: f32,
    pub remoteness: f32,
    pub mass: f32,
}

impl Scale {
    /// The worth of having the troop at a post, apart from objectives.
    #[inline(always)]
    pub fn worth_at(&self, post: &Post) -> f32 {
        let shot = post.outlook.prize * self.prize[usize::from(post.outlook.prize_in_cover)];
        shot - post.outlook.danger * self.danger + post.setting * self.troop.weight - post.remoteness * self.remoteness
            + self.mass
    }
}

/// All that is known about one spot as a place to go.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Post {
    pub outlook: Outlook,
    /// For each stand: cover and the view of the enemy's approaches.
    pub setting: f32,
    /// Feet to the nearest goal.
    pub remoteness: f32,
    /// The gain from the objectives here that no fighting stand of ours is in.
    pub unclaimed: f32,
    /// Our stands that are here now.
    pub present: Troop,
}

/// The numbers that are kept for each spot. The first eight make a [`Post`], and `Place` explains them all.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// At least one of the two prizes is zero.
    OpenPrize,
    CoveredPrize,
    Danger,
    Hazard,
    Discovery,
    Setting,
    Remoteness,
    Unclaimed,
    Cover,
    Indoors,
    Objective,
    Covering,
    Watching,
    Overlooked,
    Closeness,
    Contact,
    RipeContact,
    Gateway,
    Support,
    /// The logarithm of the spots that share its piece of ground. Chance must not favour a piece for having many.
    Crowding,
    Company,
}

pub(crate) type PostVector = [[f32; LANES]; Part::Company as usize + 1];

pub(crate) struct Posts {
    pub vectors: Vec<PostVector>,
    present: Vec<Troop>,
    /// The spots that any of our stands is on.
    pub occupied: SpotSet,
    /// The spots of the suppressed enemies and of all of them, and our fighting stands on each spot, as they were marked.
    enemies: [Vec<SpotId>; 2],
    friends: Vec<(SpotId, f32)>,
}

impl Posts {
    pub fn new(spots: usize) -> Self {
        let vectors = vec![PostVector::default(); spots.div_ceil(LANES)];
        let (present, occupied) = (vec![Troop::default(); spots], SpotSet::empty(spots));
        Self { vectors, present, occupied, enemies: Default::default(), friends: Vec::new() }
    }

    #[inline(always)]
    pub fn get(&self, spot: SpotId) -> Post {
        let [open, covered, danger, hazard, discovery, setting, remoteness, unclaimed] =
            std::array::from_fn(|part| self.vectors[spot.index() / LANES][part][spot.index() % LANES]);
        let outlook = Outlook { prize: open + covered, prize_in_cover: covered != 0.0, danger, hazard, discovery };
        Post { outlook, setting, remoteness, unclaimed, present: self.present[spot.index()] }
    }

    #[inline(always)]
    pub fn part(&mut self, spot: SpotId, part: Part) -> &mut f32 {
        &mut self.vectors[spot.index() / LANES][part as usize][spot.index() % LANES]
    }

    #[inline(always)]
    pub fn of(&self, spot: SpotId, part: Part) -> f32 {
        self.vectors[spot.index() / LANES][part as usize][spot.index() % LANES]
    }

    pub fn clear(&mut self, part: Part) {
        self.vectors.iter_mut().for_each(|vector| vector[part as usize] = [0.0; LANES]);
    }

    /// Makes one part 1 for some spots, and 0 for the rest.
    pub fn mark(&mut self, table: &Table, spots: Row, part: Part) {
        dispatch!(table.level(), simd => for (index, posts) in self.vectors.iter_mut().enumerate() {
            flags(simd, spots.vector(index)).store_array(&mut posts[part as usize]);
        });
    }

    /// Notes how near each spot is to these enemies, and which of them one move would reach.
    pub fn mark_enemies<const W: usize>(&mut self, view: &View<W>, enemies: Stands<W>) {
        let table = view.table;
        for (part, enemies) in [(Part::RipeContact, enemies & view.suppressed()), (Part::Contact, enemies)] {
            let mut spots = Vec::from_iter(enemies.iter().map(|enemy| view.spot(enemy)));
            spots.dedup();
            let known = &mut self.enemies[usize::from(matches!(part, Part::Contact))];
            if *known == spots {
                continue;
            }
            let mut contact = SpotSet::empty(table.spot_count());
            spots.iter().for_each(|&spot| contact.add(table.moves(spot)));
            *known = spots;
            self.mark(table, contact.row(), part);
            if matches!(part, Part::Contact) {
                self.measure_closeness(table);
            }
        }
    }

    fn measure_closeness(&mut self, table: &Table) {
        dispatch!(table.level(), simd => for (index, posts) in self.vectors.iter_mut().enumerate() {
            let (at, mut nearest) = (table.coordinates().vector(simd, index), f32x16::splat(simd, f32::INFINITY));
            for &enemy in &self.enemies[1] {
                nearest = nearest.min(at.distance_squared(table[enemy].at));
            }
            (f32x16::splat(simd, 2.0 * CLOSE) / (nearest.sqrt() + CLOSE)).store_array(&mut posts[Part::Closeness as usize]);
        });
    }

    #[inline(always)]
    pub fn set_outlook(&mut self, spot: SpotId, outlook: Outlook) {
        let (open, covered) = if outlook.prize_in_cover { (0.0, outlook.prize) } else { (outlook.prize, 0.0) };
        *self.part(spot, Part::OpenPrize) = open;
        *self.part(spot, Part::CoveredPrize) = covered;
        *self.part(spot, Part::Danger) = outlook.danger;
        *self.part(spot, Part::Hazard) = outlook.hazard;
        *self.part(spot, Part::Discovery) = outlook.discovery;
    }

    #[inline]
    pub fn vacate(&mut self) {
        self.occupied.iter().for_each(|spot| self.present[spot.index()] = Troop::default());
        self.occupied.clear();
    }

    #[inline]
    pub fn occupy(&mut self, spot: SpotId, troop: Troop) {
        self.present[spot.index()] = self.present[spot.index()].plus(troop);
        self.occupied.insert(spot);
    }

    /// Notes where the stands that have been counted in are, and what they see.
    pub fn mark_friends(&mut self, table: &Table) {
        let friends = self.occupied.iter().map(|spot| (spot, self.present[spot.index()].fighters));
        let friends = Vec::from_iter(friends.filter(|&(_, fighters)| fighters > 0.0));
        let before = std::mem::replace(&mut self.friends, friends);
        // The counts are whole numbers, so taking one off undoes its adding exactly.
        let gone = before.iter().filter(|friend| !self.friends.contains(friend)).map(|&(spot, count)| (spot, -count));
        for (spot, count) in gone.chain(self.friends.iter().copied().filter(|friend| !before.contains(friend))) {
            self.vectors[spot.index() / LANES][Part::Company as usize][spot.index() % LANES] += count;
            dispatch!(table.level(), simd => for (index, posts) in self.vectors.iter_mut().enumerate() {
                let support = &mut posts[Part::Support as usize];
                (load(simd, support) + flags(simd, table.sight(spot).vector(index)) * count).store_array(support);
            });
        }
    }
}
