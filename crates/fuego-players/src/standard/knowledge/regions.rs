//! Dead ground. Moves have no length limit, so a stand can go anywhere in a connected stretch of
//! ground that no enemy covers, at no risk. That is how it finds a flank.

use fuego_core::View;
use fuego_table::{SpotId, SpotSet, Table};

use crate::standard::{Standard, best_by};

/// The steps that may turn out to cross a lane of fire before a walk is given up.
const MOST_FAILURES: usize = 16;

/// The dead ground within a walk of one spot.
pub(crate) struct Region {
    start: SpotId,
    /// The start is part of it only if it is safe.
    pub inside: SpotSet,
    /// A short dash from inside.
    pub border: SpotSet,
    /// One move from inside, or from the start.
    pub reach: SpotSet,
    /// For each spot inside, the steps that it is from the start.
    depths: Vec<u16>,
    /// All that it was found from: the first steps, the layers of steps, and the safe spots.
    exits: Vec<SpotId>,
    layers: u16,
    safe: SpotSet,
    /// The survey of the dead ground that it is known to hold for.
    survey: u32,
}

impl Region {
    fn new(start: SpotId, spots: usize) -> Self {
        let [inside, border, reach, safe] = [(); 4].map(|()| SpotSet::empty(spots));
        Self {
            start,
            inside,
            border,
            reach,
            depths: vec![0; spots],
            exits: Vec::new(),
            layers: u16::MAX,
            safe,
            survey: 0,
        }
    }

    /// Spreads out from the first steps, which `queue` holds.
    fn explore(&mut self, table: &Table, safe: &SpotSet, queue: &mut Vec<SpotId>, layers: u16) {
        self.exits.clone_from(queue);
        self.layers = layers;
        self.safe.copy_from(safe.row());
        self.inside.clear();
        self.border.clear();
        for &spot in queue.iter().chain(safe.has(self.start).then_some(&self.start)) {
            self.inside.insert(spot);
            self.depths[spot.index()] = (spot != self.start).into();
        }
        let (mut depth, mut next) = (1, 0);
        while depth < layers && next < queue.len() {
            depth += 1;
            table.step_from(&queue[std::mem::replace(&mut next, queue.len())..], &mut self.border);
            self.inside.absorb(self.border.row(), safe.row(), |step| {
                self.depths[step.index()] = depth;
                queue.push(step);
            });
        }
        self.border.copy_from(table.around(self.start));
        self.reach.copy_from(table.moves(self.start));
        table.spread_from(queue, &mut self.border, &mut self.reach);
    }

    pub fn steps_to(&self, spot: SpotId) -> usize {
        self.depths[spot.index()].into()
    }

    /// The first step of the walk to a spot inside.
    pub fn exit_for(&self, table: &Table, spot: SpotId) -> SpotId {
        best_by(self.exits.iter().copied(), |exit| -table.distance_squared(exit, spot)).map_or(spot, |(exit, _)| exit)
    }

    /// The spots of a walk to one inside, last first and without the start, by steps that pass a test. Testing is costly, so
    /// it works back from the end by the most direct steps first. If it gives up, it gives the spots that seem cut off.
    pub fn way_to(
        &self,
        table: &Table,
        end: SpotId,
        mut may_step: impl FnMut(SpotId, SpotId) -> bool,
    ) -> Result<Vec<SpotId>, Vec<SpotId>> {
        // Each spot that leads to the end, and each step still to be tried, has the number of the spot that it leads to.
        let (mut reached, mut steps, mut failures) = (vec![(end, 0)], Vec::new(), 0);
        loop {
            let (latest, spot) = (reached.len() - 1, reached[reached.len() - 1].0);
            let earlier = table.steps(spot).and(self.inside.row()).filter(|&other| other != self.start);
            let start = (self.steps_to(spot) == 1).then_some(self.start);
            let nearness = |other| {
                let steps = if other == self.start { 0 } else { self.steps_to(other) };
                -1e4 * steps as f32 - table.distance_squared(other, self.start)
            };
            steps.extend(earlier.chain(start).map(|other| (other, latest, nearness(other))));
            let (from, leads_to) = loop {
                let Some((best, _)) =
                    best_by(0..steps.len(), |step| steps[step].2).filter(|_| failures < MOST_FAILURES)
                else {
                    return Err(reached.into_iter().map(|(spot, _)| spot).collect());
                };
                let (from, leads_to, _) = steps.swap_remove(best);
                if reached.iter().all(|&(known, _)| known != from) {
                    if may_step(from, reached[leads_to].0) {
                        break (from, leads_to);
                    }
                    failures += 1;
                }
            };
            if from == self.start {
                let walk = std::iter::successors(Some(leads_to), |&place| (place > 0).then(|| reached[place].1));
                let mut walk = Vec::from_iter(walk.map(|place| reached[place].0));
                walk.reverse();
                return Ok(walk);
            }
            reached.push((from, leads_to));
        }
    }
}

pub(crate) struct Regions {
    /// The spots that can be walked through unharmed.
    pub safe: SpotSet,
    /// Kept from game to game, since most of the ground stays as safe as it was.
    list: Vec<Region>,
    /// For each spot, the place in the list of the region around it.
    places: Vec<Option<u16>>,
    /// Counts the times that `safe` has been worked out.
    survey: u32,
    queue: Vec<SpotId>,
    threats_version: Option<(u32, usize)>,
}

impl Regions {
    pub fn new(table: &Table) -> Self {
        let (safe, places) = (SpotSet::empty(table.spot_count()), vec![None; table.spot_count()]);
        Self { safe, list: Vec::new(), places, survey: 1, queue: Vec::new(), threats_version: None }
    }

    /// Takes a spot out of the dead ground, until the enemy next changes.
    pub fn strike_out(&mut self, spot: SpotId) {
        self.safe.remove(spot);
        self.survey += 1;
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
    pub(crate) fn find_dead_ground(&mut self, view: &View<W>) {
        let (threats, regions, table) = (&self.threats, &mut self.regions, view.table);
        let version = Some((threats.version, view.minefields().len()));
        if std::mem::replace(&mut regions.threats_version, version) == version {
            return;
        }
        regions.survey += 1;
        regions.safe.copy_from(table.outdoors());
        threats.alert.iter().for_each(|gun| regions.safe.subtract(threats.lane(gun)));
        if threats.density > 0.0 {
            let cover = |spot: SpotId| usize::from(table[spot].shelter.cover || view.is_night());
            regions.safe.subtract(threats.suspects.row());
            regions.safe.retain(|spot| threats.lurking(spot) * threats.lurker[cover(spot)].stop < self.w.wariness);
        }
        threats.known.iter().for_each(|enemy| regions.safe.remove(view.spot(enemy)));
        for spot in view.unknown_works(view.side()).flat_map(|work| table.spots_of(work).iter()) {
            regions.safe.remove(spot);
        }
        for spot in view.field.surface.tangled.iter().filter(|&spot| view.entanglements(spot).next().is_some()) {
            regions.safe.remove(spot);
        }
        for minefield in view.minefields() {
            let area = view.mined_area(minefield);
            regions.safe.retain(|spot| !area.within(table[spot].at, 1.0));
        }
    }

    /// The number of the region around a spot. A stand under fire leaves by a retreat (M3) if it can.
    pub(crate) fn region_around(&mut self, view: &View<W>, start: SpotId) -> usize {
        let (table, Regions { safe, list, places, survey, queue, .. }) = (view.table, &mut self.regions);
        let place = usize::from(*places[start.index()].get_or_insert_with(|| {
            list.push(Region::new(start, table.spot_count()));
            list.len() as u16 - 1
        }));
        let region = &mut list[place];
        if std::mem::replace(&mut region.survey, *survey) == *survey {
            return place;
        }
        queue.clear();
        let exits = || table.steps(start).and(safe.row());
        if self.threats.guns(start).meets(self.threats.alert) {
            queue.extend(exits().filter(|&exit| view.is_retreat(view.side(), start, exit)));
        }
        if queue.is_empty() {
            queue.extend(exits());
        }
        let is_crisis = self.plan.posture.left.is_some_and(|left| left <= 4.0);
        let layers = (self.temperament.range * if is_crisis { 10.0 } else { 1.0 } / table.spacing()) as u16;
        let holds = region.layers == layers
            && region.exits == *queue
            && region.safe.has(start) == safe.has(start)
            && region.safe.row().agrees(safe.row(), region.reach.row());
        if !holds {
            region.explore(table, safe, queue, layers);
        }
        place
    }
}
