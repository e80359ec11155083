//! What is known of each spot as a place to go, laid out so that sixteen spots can be weighed at once.

use fearless_simd::{f32x16, prelude::*};
use fuego_table::{LANES, SpotId, SpotSet};

use super::outlook::Outlook;

/// Some stands in one place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Troop {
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
pub(super) struct Scale {
    pub troop: Troop,
    pub prize: [f32; 2],
    pub danger: f32,
    pub remoteness: f32,
    pub mass: f32,
    /// What counts again of a shot or a danger, as far as it is beyond those of the rest of the side.
    pub best_shot: Excess,
    pub worst_danger: Excess,
}

/// A weight on whatever is over a bar.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Excess {
    pub weight: f32,
    pub bar: f32,
}

impl Excess {
    #[inline(always)]
    fn of(self, value: f32) -> f32 {
        self.weight * super::greater(value - self.bar, 0.0)
    }

    #[inline(always)]
    fn of_each<S: Simd>(self, values: f32x16<S>) -> f32x16<S> {
        (values - self.bar).max(0.0) * self.weight
    }
}

impl Scale {
    /// The worth of having the troop at a post, apart from objectives.
    #[inline(always)]
    pub fn worth_at(&self, post: &Post) -> f32 {
        let shot = post.outlook.prize * self.prize[usize::from(post.outlook.prize_in_cover)];
        shot - post.outlook.danger * self.danger + post.setting * self.troop.weight - post.remoteness * self.remoteness
            + self.mass
            + (self.best_shot.of(shot) - self.worst_danger.of(post.outlook.danger))
    }

    /// The same with the objectives, for sixteen posts where none of our stands is.
    #[inline(always)]
    pub fn arrivals<S: Simd>(&self, simd: S, posts: &PostVector) -> f32x16<S> {
        let of = |part: Part| f32x16::load_array_ref(simd, &posts[part as usize]);
        let shot = of(Part::OpenPrize) * self.prize[0] + of(Part::CoveredPrize) * self.prize[1];
        let worth = shot - of(Part::Danger) * self.danger + of(Part::Setting) * self.troop.weight
            - of(Part::Remoteness) * self.remoteness
            + self.mass
            + (self.best_shot.of_each(shot) - self.worst_danger.of_each(of(Part::Danger)));
        (of(Part::Unclaimed) + of(Part::Discovery)) * self.troop.fighters.min(1.0) + worth
    }
}

/// All that is known about one spot as a place to go.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Post {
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

/// The numbers in a [`Post`].
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// At least one of the two prizes is zero.
    OpenPrize,
    CoveredPrize,
    Danger,
    Hazard,
    Discovery,
    Setting,
    Remoteness,
    Unclaimed,
}

pub(super) type PostVector = [[f32; LANES]; 8];

pub(super) struct Posts {
    pub vectors: Vec<PostVector>,
    present: Vec<Troop>,
    /// The spots that any of our stands is on.
    pub occupied: SpotSet,
}

impl Posts {
    pub fn new(spots: usize) -> Self {
        let vectors = vec![PostVector::default(); spots.div_ceil(LANES)];
        Self { vectors, present: vec![Troop::default(); spots], occupied: SpotSet::empty(spots) }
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
    pub fn set_outlook(&mut self, spot: SpotId, outlook: Outlook) {
        let (open, covered) = if outlook.prize_in_cover { (0.0, outlook.prize) } else { (outlook.prize, 0.0) };
        *self.part(spot, Part::OpenPrize) = open;
        *self.part(spot, Part::CoveredPrize) = covered;
        *self.part(spot, Part::Danger) = outlook.danger;
        *self.part(spot, Part::Hazard) = outlook.hazard;
        *self.part(spot, Part::Discovery) = outlook.discovery;
    }

    pub fn forget_claims(&mut self) {
        self.vectors.iter_mut().for_each(|vector| vector[Part::Unclaimed as usize] = [0.0; LANES]);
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
}
