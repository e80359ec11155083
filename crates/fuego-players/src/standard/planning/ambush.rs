//! Both sides' choices in setting up an ambush (AA4-AA8).

use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Facing, FeatureId, Sector, SpotId, SpotSet};

use crate::judgement::facts::{Berth, flag};
use crate::judgement::{Facts, Question};
use crate::standard::knowledge::stakes::strength;
use crate::standard::{Standard, best_by, lesser};

/// What cover loses, as a refuge for the column, with each inch of the way to it.
const PER_INCH: f32 = 0.2;

/// What was decided early in the set-up, for the later choices to follow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scheme {
    /// Where the ambusher means to catch the head of the column.
    killing_ground: Option<SpotId>,
}

impl Scheme {
    /// How much of the killing ground, and of the ground that the column must lie on, a stand can hit.
    pub fn field_of_fire<const W: usize>(&self, view: &View<W>, stand: StandId, spot: SpotId) -> f32 {
        let (Some(head), table) = (self.killing_ground, view.table) else { return 0.0 };
        let around = table.around(head);
        let share = around.count_shared(table.sight(spot)) as f32 / around.count_shared(around).max(1) as f32;
        let range = table.distance_squared(spot, head).sqrt();
        let least =
            view.stand(stand).weapon.map_or(0.0, |weapon| f32::from(weapon.smoke) * view.rules().table.stand_width);
        // The column may be laid through the cover next to its head.
        let too_close = if range < least || around.has(spot) { 0.4 } else { 0.0 };
        f32::from(u8::from(table.sees(spot, head))) + 1.5 * share - too_close
    }

    pub fn facing<const W: usize>(&self, view: &View<W>, from: SpotId) -> Option<Facing> {
        self.killing_ground.map(|head| Facing::toward(view.table[head].at - view.table[from].at))
    }
}

/// How little cover there is on and around a spot, from 0 to about 2.
fn bareness<const W: usize>(view: &View<W>, spot: SpotId) -> f32 {
    let is_refuge = |other: SpotId| view.table[other].shelter.cover && !view.table[other].structure;
    let nearest = view
        .table
        .around(spot)
        .iter()
        .filter(|&other| is_refuge(other))
        .map(|other| view.table.distance_squared(spot, other));
    if view.table[spot].shelter.cover { 0.0 } else { 1.0 + nearest.fold(49.0, f32::min) / 49.0 }
}

/// The cover that still has room for the column.
fn free_cover<const W: usize>(view: &View<W>, sheltered: &SpotSet) -> SpotSet {
    let (table, placed) = (view.table, view.alive(view.side()));
    let mut free = SpotSet(sheltered.0.iter().zip(table.outdoors().0).map(|(a, b)| a & b).collect());
    for spot in placed.iter().map(|stand| view.spot(stand)) {
        free.remove(spot);
        let is_full = |&feature: &FeatureId| {
            let inside = view.sharing_feature(placed & view.roster().fighting.fit(), spot);
            inside.len() >= table.capacity(feature).into()
        };
        let full = table[spot].feature.filter(is_full);
        full.into_iter().flat_map(|feature| table.spots_of(feature).iter()).for_each(|spot| free.remove(spot));
    }
    free
}

fn head_spots<'v, const W: usize>(view: &'v View<W>) -> impl Iterator<Item = SpotId> + 'v {
    let square = view.ambush().map(|ambush| ambush.sector.rect(view.table.layout.size));
    square
        .into_iter()
        .flat_map(|square| view.table.spots_within(square))
        .filter(|&spot| !view.table[spot].structure && view.at(view.alive(view.side()), spot).is_empty())
}

impl<const W: usize> Standard<W> {
    /// AA4: the sector whose cover sees most of the ambush sector's open ground.
    pub(crate) fn pick_zone(&mut self, view: &View<W>) -> Choice<W> {
        self.survey(view);
        let (table, first) = (view.table, view.ambush().map(|ambush| ambush.sector).unwrap_or_default());
        let merit = |sector: Sector| {
            let square = sector.rect(table.layout.size);
            let hides = self
                .ground
                .destinations
                .iter()
                .filter(|&spot| square.within(table[spot].at, 1.5) && table[spot].shelter.cover);
            hides.map(|spot| 0.02 + self.ground.lanes(view, spot) * self.ground.lanes(view, spot)).sum()
        };
        Choice::Sector(
            best_by(Sector::all().filter(|sector| sector.adjoins(first)), merit).map_or(first, |(sector, _)| sector),
        )
    }

    pub(crate) fn give_up(&mut self, view: &View<W>) -> Choice<W> {
        best_by(view.mine_buyers(), |stand| -strength(view, stand, &self.w))
            .map_or(Choice::Pass, |(stand, _)| Choice::Stand(stand))
    }

    /// The barest spot of the ambush sector that enough hiding places look onto.
    pub(crate) fn pick_killing_ground(&mut self, view: &View<W>) -> SpotId {
        let (table, zone) = (view.table, view.ambush().map(|ambush| ambush.zone).unwrap_or_default());
        if let Some(chosen) = self.ambush.killing_ground {
            return chosen;
        }
        let is_hide =
            |&spot: &SpotId| table[spot].shelter.cover && table[spot].feature.is_some_and(|feature| zone.has(feature));
        let hides = SpotSet::of(table.spot_count(), table.spot_ids().filter(is_hide));
        let merit = |spot: SpotId| {
            let patches = table.sight(spot).count_shared(hides.row()) as f32 * table.spacing() * table.spacing() / 16.0;
            bareness(view, spot) * (0.2 + patches.min(4.0) + 0.1 * patches)
        };
        *self.ambush.killing_ground.insert(best_by(head_spots(view), merit).map(|(spot, _)| spot).unwrap_or_default())
    }

    /// AA7: under the most guns, with the ground behind it under them too.
    pub(crate) fn place_head(&mut self, view: &View<W>) -> Choice<W> {
        let (table, guns) = (view.table, view.alive(view.side()) & view.roster().armed.fit());
        let mut fire = vec![0.0; table.spot_count()];
        let mut close = SpotSet::of(table.spot_count(), head_spots(view));
        head_spots(view).for_each(|spot| close.add(table.around(spot)));
        for gun in guns {
            for spot in table.sight(view.spot(gun)).and(close.row()).filter(|&spot| view.in_arc(gun, spot)) {
                fire[spot.index()] += self.threats.shots(gun)[usize::from(table[spot].shelter.cover)].stop;
            }
        }
        let merit = |spot: SpotId| {
            let refuges = table.around(spot).and(table.outdoors());
            let refuge = refuges.map(|next| fire[next.index()]).fold(f32::MAX, lesser);
            fire[spot.index()] + 2.0 * refuge.min(3.0) + 0.3 * bareness(view, spot)
        };
        let best = best_by(head_spots(view), merit).map(|(spot, _)| spot).filter(|&spot| view.may_catch_head(spot));
        Choice::Spot(best.or_else(|| table.spot_ids().find(|&spot| view.may_catch_head(spot))).unwrap_or_default())
    }

    /// AA7: a scout if there is one, or else the cheapest squad.
    pub(crate) fn name_head(&mut self, view: &View<W>) -> Choice<W> {
        let fitness =
            |stand| f32::from(u8::from(view.roster().squads.has(stand))) * 10.0 - strength(view, stand, &self.w);
        best_by(view.possible_heads(), fitness).map_or(Choice::Pass, |(stand, _)| Choice::Stand(stand))
    }

    /// A spot as the place for a stand of the column. Cover that the file could go on to counts for less with each inch, so
    /// that the file heads straight for it however close together the spots are.
    fn berth(&self, view: &View<W>, spot: SpotId, free: &SpotSet) -> (SpotId, [f32; Berth::NAMES.len()]) {
        let (table, is_tail) = (view.table, view.ambush().is_some_and(|ambush| ambush.tail == spot));
        let onward = table.moves(spot).and(free.row()).filter(|&next| next != spot);
        let inches = onward.map(|next| table.distance_squared(spot, next)).fold(625.0, lesser).sqrt();
        let cover = flag(table[spot].shelter.cover);
        let onward = if is_tail { cover } else { 1.0 - PER_INCH * inches };
        let berth = Berth {
            prior: 8.0 * (cover + 0.5 * onward),
            cover,
            closed_up: flag(is_tail),
            lurking: self.threats.lurking(spot).min(4.0) / 2.0,
            suspect: flag(self.threats.suspects.has(spot)),
            from_zone: table[spot].at.distance(view.ambush_centre()) / 4.0,
            onward,
        };
        (spot, berth.values())
    }

    fn pick_berth(&mut self, view: &View<W>, spots: impl Iterator<Item = SpotId>) -> Option<SpotId> {
        let free = free_cover(view, &self.ground.shelters.sheltered);
        let berths = Vec::from_iter(spots.map(|spot| self.berth(view, spot, &free)));
        self.judge.pick(&Facts::new(Question::Berth, &[]), &berths)
    }

    /// AA7: the head faces away from the best place for the next stand.
    pub(crate) fn face_head(&mut self, view: &View<W>) -> Choice<W> {
        self.look(view);
        let (table, head) = (view.table, view.ambush().map(|ambush| ambush.tail).unwrap_or_default());
        let behind = self.pick_berth(view, table.around(head).and(table.outdoors()).filter(|&spot| spot != head));
        Choice::Face(behind.map_or(Facing::default(), |spot| Facing::toward(table[head].at - table[spot].at)))
    }

    /// AA8: closes up in cover and strings out in the open, where only squads are put if it can be helped.
    pub(crate) fn extend_column(&mut self, view: &View<W>) -> Choice<W> {
        self.look(view);
        let (waiting, roster) = (view.waiting(view.side()), view.roster());
        let (tail, placed) = (view.ambush().map(|ambush| ambush.tail).unwrap_or_default(), view.alive(view.side()));
        let guide = (waiting & roster.fighting.fit()).first().or(waiting.first()).unwrap_or_default();
        let at = self.pick_berth(view, view.column_spots(guide)).unwrap_or(tail);
        let in_cover = view.table[at].shelter.cover;
        let squads: Stands<W> = roster.squads.fit() - roster.leaders.fit();
        let priority = |stand: StandId| match stand {
            _ if squads.has(stand) => 2.0,
            _ if !in_cover => 1.0 - 0.1 * strength(view, stand, &self.w),
            _ if roster.supporters.has(stand) => 5.0,
            _ if view.near(placed & squads, at).is_empty() => 1.0,
            // One commander or crew to each knot of squads.
            _ if view.near(placed - squads, at).is_empty() => 3.0 + f32::from(u8::from(roster.leaders.has(stand))),
            _ => 1.0,
        };
        let facing = Facing::toward(view.ambush_centre() - view.table[at].at);
        // The favourite can nearly always follow, which saves asking about the rest.
        let favourite = best_by(waiting, priority).filter(|&(stand, _)| view.may_follow(stand, at));
        let preferred = favourite.or_else(|| best_by(waiting.filter(|stand| view.may_follow(stand, at)), priority));
        let any = || {
            waiting.iter().find_map(|stand| {
                view.column_spots(stand).find(|&spot| view.may_follow(stand, spot)).map(|spot| (stand, spot))
            })
        };
        let (stand, at) = preferred.map(|(stand, _)| (stand, at)).or_else(any).unwrap_or_default();
        Choice::Place { stand, at, facing }
    }
}
