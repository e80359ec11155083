//! Dead ground. Moves have no length limit, so a stand can go anywhere in a connected stretch of
//! ground that no enemy covers, at no risk. That is how it finds a flank.

use fuego_core::View;
use fuego_table::{SpotId, SpotSet, Table};

use super::Standard;

pub(super) struct Region {
    pub inside: SpotSet,
    /// One step from inside, with nothing to cross.
    pub border: SpotSet,
    /// One move from inside.
    pub reach: SpotSet,
}

pub(super) struct Regions {
    /// The spots that can be walked through unharmed.
    pub safe: SpotSet,
    next_safe: SpotSet,
    /// Those past `found` are spare.
    list: Vec<Region>,
    found: usize,
    stack: Vec<SpotId>,
    threats_version: Option<(u32, usize)>,
}

impl Regions {
    pub fn new(table: &Table) -> Self {
        let empty = SpotSet::empty(table.spot_count());
        Self {
            safe: empty.clone(),
            next_safe: empty,
            list: Vec::new(),
            found: 0,
            stack: Vec::new(),
            threats_version: None,
        }
    }

    /// The number of the region around a safe spot.
    pub fn around(&mut self, table: &Table, start: SpotId) -> usize {
        if let Some(known) = self.list[..self.found].iter().position(|region| region.inside.has(start)) {
            return known;
        }
        if self.found == self.list.len() {
            let empty = || SpotSet::empty(table.spot_count());
            self.list.push(Region { inside: empty(), border: empty(), reach: empty() });
        }
        let Region { inside, border, reach } = &mut self.list[self.found];
        [&mut *inside, border, reach].into_iter().for_each(SpotSet::clear);
        inside.insert(start);
        self.stack.push(start);
        while let Some(spot) = self.stack.pop() {
            border.add(table.steps(spot));
            reach.add(table.moves(spot));
            inside.absorb(table.steps(spot), self.safe.row(), |found| self.stack.push(found));
        }
        self.found += 1;
        self.found - 1
    }
}

impl std::ops::Index<usize> for Regions {
    type Output = Region;
    #[inline]
    fn index(&self, number: usize) -> &Region {
        &self.list[number]
    }
}

impl<const W: usize> Standard<W> {
    pub(super) fn find_dead_ground(&mut self, view: &View<W>) {
        let (threats, regions, table) = (&self.threats, &mut self.regions, view.table);
        let version = Some((threats.version, view.minefields().len()));
        if std::mem::replace(&mut regions.threats_version, version) == version {
            return;
        }
        regions
            .next_safe
            .fill_with(table.spot_count(), |spot| !threats.guns(spot).meets(threats.alert) & !table[spot].structure);
        if threats.density > 0.0 {
            let lurking =
                |spot: SpotId| threats.lurking(spot) * threats.lurker[usize::from(table[spot].shelter.cover)].stop;
            regions.next_safe.retain(|spot| !threats.suspects.has(spot) && lurking(spot) < self.w.wariness);
        }
        threats.known.iter().for_each(|enemy| regions.next_safe.remove(view.spot(enemy)));
        for minefield in view.minefields() {
            let area = view.mined_area(minefield.centre);
            regions.next_safe.retain(|spot| !area.within(table[spot].at, 1.0));
        }
        if regions.safe != regions.next_safe {
            std::mem::swap(&mut regions.safe, &mut regions.next_safe);
            regions.found = 0;
        }
    }
}
