//! Dead ground. Moves have no length limit, so a stand can go anywhere in a connected stretch of
//! ground that no enemy covers, at no risk. That is how it finds a flank.

use fuego_core::View;
use fuego_table::{SpotId, SpotSet, Table};

use crate::standard::Standard;

/// From one spot to the next.
type Step = (SpotId, SpotId);

/// The dead ground within a walk of one spot.
pub(crate) struct Region {
    start: SpotId,
    /// The start is part of it only if it is safe.
    pub inside: SpotSet,
    /// A short dash from inside.
    pub border: SpotSet,
    /// One move from inside, or from the start.
    pub reach: SpotSet,
    came_from: Vec<SpotId>,
    /// All that it was found from: the first steps, the layers of steps, and the safe spots.
    exits: Vec<SpotId>,
    layers: usize,
    safe: SpotSet,
    barred: Vec<Step>,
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
            came_from: vec![start; spots],
            exits: Vec::new(),
            layers: usize::MAX,
            safe,
            barred: Vec::new(),
            survey: 0,
        }
    }

    /// Spreads out from the first steps, which `queue` holds.
    fn explore(&mut self, table: &Table, safe: &SpotSet, queue: &mut Vec<SpotId>, layers: usize) {
        self.exits.clone_from(queue);
        self.layers = layers;
        self.safe.copy_from(safe.row());
        self.inside.clear();
        for &spot in queue.iter().chain(safe.has(self.start).then_some(&self.start)) {
            self.inside.insert(spot);
            self.came_from[spot.index()] = self.start;
        }
        let mut next = 0;
        for _ in 1..layers {
            for index in std::mem::replace(&mut next, queue.len())..queue.len() {
                let spot = queue[index];
                let first_new = queue.len();
                self.inside.absorb(table.steps(spot), safe.row(), |step| {
                    self.came_from[step.index()] = spot;
                    queue.push(step);
                });
                for &(_, end) in self.barred.iter().filter(|&&(start, _)| start == spot) {
                    if let Some(place) = queue[first_new..].iter().position(|&step| step == end) {
                        self.inside.remove(queue.remove(first_new + place));
                    }
                }
            }
        }
        self.border.copy_from(table.around(self.start));
        self.reach.copy_from(table.moves(self.start));
        table.spread_from(queue, &mut self.border, &mut self.reach);
    }

    /// The steps of the walk to a spot inside, last first and without the start.
    pub fn way_back(&self, from: SpotId) -> impl Iterator<Item = SpotId> + '_ {
        let steps = std::iter::successors(Some(from), |spot| Some(self.came_from[spot.index()]));
        steps.take_while(|&spot| spot != self.start)
    }
}

pub(crate) struct Regions {
    /// The spots that can be walked through unharmed.
    pub safe: SpotSet,
    /// Steps between safe spots that would draw fire all the same.
    barred: Vec<Step>,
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
        let safe = SpotSet::empty(table.spot_count());
        Self {
            safe,
            barred: Vec::new(),
            list: Vec::new(),
            places: vec![None; table.spot_count()],
            survey: 1,
            queue: Vec::new(),
            threats_version: None,
        }
    }

    /// Takes a spot out of the dead ground, until the enemy next changes.
    fn strike_out(&mut self, spot: SpotId) {
        self.safe.remove(spot);
        self.survey += 1;
    }

    /// Takes only a step out of it, since one that cuts a corner may have a safe one beside it. A spot gets no third try.
    pub fn bar(&mut self, (start, end): Step) {
        if self.barred.iter().filter(|&&(_, other)| other == end).count() >= 2 {
            return self.strike_out(end);
        }
        self.barred.push((start, end));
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
        regions.barred.clear();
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
        let (table, Regions { safe, barred, list, places, survey, queue, .. }) = (view.table, &mut self.regions);
        let place = usize::from(*places[start.index()].get_or_insert_with(|| {
            list.push(Region::new(start, table.spot_count()));
            list.len() as u16 - 1
        }));
        let region = &mut list[place];
        if std::mem::replace(&mut region.survey, *survey) == *survey {
            return place;
        }
        queue.clear();
        let exits = || table.steps(start).and(safe.row()).filter(|&exit| !barred.contains(&(start, exit)));
        if self.threats.guns(start).meets(self.threats.alert) {
            queue.extend(exits().filter(|&exit| view.is_retreat(view.side(), start, exit)));
        }
        if queue.is_empty() {
            queue.extend(exits());
        }
        let is_crisis = self.plan.posture.left.is_some_and(|left| left <= 4.0);
        let layers = (self.temperament.range * if is_crisis { 10.0 } else { 1.0 } / table.spacing()) as usize;
        let holds = region.layers == layers
            && region.exits == *queue
            && region.barred == *barred
            && region.safe.has(start) == safe.has(start)
            && region.safe.row().agrees(safe.row(), region.reach.row());
        if !holds {
            region.barred.clone_from(barred);
            region.explore(table, safe, queue, layers);
        }
        place
    }
}
