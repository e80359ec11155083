//! Which of our stands are on, near and in the same feature as each spot, kept up to date as they move,
//! so that asking costs the same in a battalion as in a platoon.

use fuego_core::{Field, StandId, Stands, View};
use fuego_table::{FeatureId, SpotId, Table};

#[derive(Clone, Copy, Default)]
struct Company<const W: usize> {
    on: Stands<W>,
    near: Stands<W>,
}

pub(crate) struct Dispositions<const W: usize> {
    spots: Vec<Company<W>>,
    features: Vec<Stands<W>>,
    /// The stands that are marked in those, and where.
    marked: Stands<W>,
    marked_on: Vec<SpotId>,
    /// For each commander, the stands that have him in their chain of command.
    subordinates: Vec<Stands<W>>,
}

impl<const W: usize> Dispositions<W> {
    pub fn new(field: &Field) -> Self {
        let stands = &field.battle.roster.stands;
        let mut subordinates = vec![Stands::NONE; stands.len()];
        for (index, stand) in stands.iter().enumerate() {
            stand.superiors.iter().for_each(|leader| subordinates[leader.index()].insert(StandId::new(index)));
        }
        Self {
            spots: vec![Company::default(); field.table.spot_count()],
            features: vec![Stands::NONE; field.table.layout.features.len()],
            marked: Stands::NONE,
            marked_on: vec![SpotId::default(); stands.len()],
            subordinates,
        }
    }

    pub fn refresh(&mut self, view: &View<W>) {
        let own = view.alive(view.side());
        let unmoved = (own & self.marked).filter(|stand| self.marked_on[stand.index()] == view.spot(stand));
        for stand in self.marked - unmoved {
            self.mark(view.table, stand, false);
        }
        for stand in own - unmoved {
            self.marked_on[stand.index()] = view.spot(stand);
            self.mark(view.table, stand, true);
        }
        self.marked = own;
    }

    fn mark(&mut self, table: &Table, stand: StandId, is_there: bool) {
        let spot = self.marked_on[stand.index()];
        self.spots[spot.index()].on.set(stand, is_there);
        table.near(spot).iter().for_each(|near| self.spots[near.index()].near.set(stand, is_there));
        table[spot].feature.into_iter().for_each(|feature| self.features[feature.index()].set(stand, is_there));
    }

    #[inline]
    pub fn on(&self, spot: SpotId) -> Stands<W> {
        self.spots[spot.index()].on
    }

    #[inline]
    pub fn near(&self, spot: SpotId) -> Stands<W> {
        self.spots[spot.index()].near
    }

    /// Those in the area feature of a spot, if it has one.
    #[inline]
    pub fn within(&self, feature: Option<FeatureId>) -> Stands<W> {
        feature.map_or(Stands::NONE, |feature| self.features[feature.index()])
    }

    #[inline]
    pub fn under(&self, commanders: Stands<W>) -> Stands<W> {
        commanders.iter().fold(Stands::NONE, |all, commander| all | self.subordinates[commander.index()])
    }

    /// As [`fuego_core::Game::room`].
    #[inline]
    pub fn room(&self, view: &View<W>, spot: SpotId, leaving: Stands<W>) -> usize {
        view.room_among((self.near(spot) | self.within(view.table[spot].feature)) - leaving, spot)
    }
}
