//! Dead ground. Moves have no length limit, so a stand can go anywhere in a connected stretch of
//! ground that no enemy covers, at no risk. That is how it finds a flank.

use fuego_core::View;
use fuego_table::{SpotId, SpotSet, Table};

use super::Standard;

/// The dead ground within a walk of one spot.
pub(super) struct Region {
    start: SpotId,
    /// The start is part of it only if it is safe.
    pub inside: SpotSet,
    /// A short dash from inside.
    pub border: SpotSet,
    /// One move from inside, or from the start.
    pub reach: SpotSet,
    came_from: Vec<SpotId>,
}

impl Region {
    fn new(spots: usize) -> Self {
        let empty = SpotSet::empty(spots);
        let came_from = vec![SpotId::default(); spots];
        Self { start: SpotId::default(), inside: empty.clone(), border: empty.clone(), reach: empty, came_from }
    }

    /// The steps of the walk to a spot inside, last first and without the start.
    pub fn way_back(&self, from: SpotId) -> impl Iterator<Item = SpotId> + '_ {
        let steps = std::iter::successors(Some(from), |spot| Some(self.came_from[spot.index()]));
        steps.take_while(|&spot| spot != self.start)
    }
}

pub(super) struct Regions {
    /// The spots that can be walked through unharmed.
    pub safe: SpotSet,
    /// Those past `found` are spare.
    list: Vec<Region>,
    found: usize,
    queue: Vec<SpotId>,
    threats_version: Option<(u32, usize)>,
}

impl Regions {
    pub fn new(table: &Table) -> Self {
        let safe = SpotSet::empty(table.spot_count());
        Self { safe, list: Vec::new(), found: 0, queue: Vec::new(), threats_version: None }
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
        regions.found = 0;
        regions.safe.copy_from(table.outdoors());
        threats.alert.iter().for_each(|gun| regions.safe.subtract(threats.lane(gun)));
        if threats.density > 0.0 {
            let cover = |spot: SpotId| usize::from(table[spot].shelter.cover || view.is_night());
            regions.safe.subtract(threats.suspects.row());
            regions.safe.retain(|spot| threats.lurking(spot) * threats.lurker[cover(spot)].stop < self.w.wariness);
        }
        threats.known.iter().for_each(|enemy| regions.safe.remove(view.spot(enemy)));
        for spot in view.field.surface.tangled.iter().filter(|&spot| view.entanglements(spot).next().is_some()) {
            regions.safe.remove(spot);
        }
        for minefield in view.minefields() {
            let area = view.mined_area(minefield.centre);
            regions.safe.retain(|spot| !area.within(table[spot].at, 1.0));
        }
    }

    /// The number of the region around a spot. A stand under fire leaves by a retreat (M3) if it can.
    pub(super) fn region_around(&mut self, view: &View<W>, start: SpotId) -> usize {
        let (table, Regions { safe, list, found, queue, .. }) = (view.table, &mut self.regions);
        if let Some(known) = list[..*found].iter().position(|region| region.start == start) {
            return known;
        }
        if *found == list.len() {
            list.push(Region::new(table.spot_count()));
        }
        let region = &mut list[*found];
        region.start = start;
        region.inside.clear();
        region.border.copy_from(table.around(start));
        region.reach.copy_from(table.moves(start));
        queue.clear();
        let exits = || table.steps(start).and(safe.row());
        if self.threats.guns(start).meets(self.threats.alert) {
            queue.extend(exits().filter(|&exit| view.is_retreat(view.side(), start, exit)));
        }
        if queue.is_empty() {
            queue.extend(exits());
        }
        for &spot in queue.iter().chain(safe.has(start).then_some(&start)) {
            region.inside.insert(spot);
            region.came_from[spot.index()] = start;
        }
        let (mut next, mut layer_end) = (0, queue.len());
        let mut layers_left = (self.w.range / table.spacing()) as usize;
        while let Some(&spot) = queue.get(next) {
            if next == layer_end {
                (layer_end, layers_left) = (queue.len(), layers_left.saturating_sub(1));
            }
            next += 1;
            region.border.add(table.around(spot));
            region.reach.add(table.moves(spot));
            if layers_left > 1 {
                region.inside.absorb(table.steps(spot), safe.row(), |step| {
                    region.came_from[step.index()] = spot;
                    queue.push(step);
                });
            }
        }
        *found += 1;
        *found - 1
    }
}
