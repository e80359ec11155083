//! The [outlook](super::outlook) of every spot, worked out sixteen at a time.

use fearless_simd::{dispatch, f32x16, prelude::*};
use fuego_core::rules::RollKind;
use fuego_core::{StandId, View};
use fuego_table::{LANES, Point, Protection, Row, SpotId, SpotSet, Table};

use super::outlook::{HIDDEN_DANGER, RIPE_FIRST};
use super::posts::{Part, flags, load, mask};
use crate::judgement::facts::flag;
use crate::standard::Standard;

/// The square inches by which a commander counts as farther, so that any fighting stand is chosen before him.
const STAFF_LAST: f32 = 1e5;

/// How the spots of a table give cover.
pub(crate) struct Shelters {
    pub sheltered: SpotSet,
    /// Those whose protection is more than plain cover. They are worked out one by one.
    unusual: SpotSet,
}

impl Shelters {
    pub fn new(table: &Table) -> Self {
        let spots = |test: &dyn Fn(SpotId) -> bool| {
            SpotSet::of(table.spot_count(), table.spot_ids().filter(|&spot| test(spot)))
        };
        let is_plain =
            |spot: SpotId| [Protection::OPEN, Protection::COVER].contains(&table[spot].shelter.and(table[spot].lining));
        Self {
            sheltered: spots(&|spot| table[spot].shelter.cover),
            unusual: spots(&|spot| table[spot].walled || !is_plain(spot)),
        }
    }
}

/// The enemies of one platoon that fire on the same ground from the same spot.
struct Guns {
    first: StandId,
    /// Their summed chances to stop a stand in the open and in cover: in their own initiative, and as it moves.
    stops: [[f32; 2]; 2],
    squads: f32,
}

/// The enemy that would be fired at, of those on one spot.
struct Target {
    stand: StandId,
    at: Point,
    /// What is added to the square of its range.
    handicap: f32,
    prize: f32,
    is_in_cover: bool,
}

/// Each comes with the spots of one word of a set that it sees, that it has or gives cover from, and that it can assault.
#[derive(Default)]
pub(crate) struct Lookout {
    guns: Vec<Guns>,
    targets: Vec<Target>,
    guns_here: Vec<(usize, [u64; 3])>,
    targets_here: Vec<(usize, [u64; 2])>,
}

impl<const W: usize> Standard<W> {
    pub(crate) fn refresh_outlooks(&mut self, view: &View<W>) {
        if view.battle.modifiers.may_change(RollKind::Fire) {
            view.table.spot_ids().for_each(|spot| self.refresh_outlook(view, spot));
        } else {
            let mut lookout = std::mem::take(&mut self.ground.lookout);
            self.list_guns(view, &mut lookout.guns);
            self.list_targets(view, &mut lookout.targets);
            dispatch!(view.table.level(), simd => self.look_out(simd, view, &mut lookout));
            self.ground.lookout = lookout;
            let unusual = std::mem::take(&mut self.ground.shelters.unusual);
            unusual.iter().for_each(|spot| self.refresh_outlook(view, spot));
            self.ground.shelters.unusual = unusual;
        }
        self.ground.posts.mark_enemies(view, self.threats.known & view.roster().fighting.fit());
    }

    fn refresh_outlook(&mut self, view: &View<W>, spot: SpotId) {
        let outlook = self.outlook(view, spot, false, Default::default());
        self.ground.posts.set_outlook(spot, outlook);
    }

    fn list_guns(&self, view: &View<W>, list: &mut Vec<Guns>) {
        let (threats, roster) = (&self.threats, view.roster());
        let post = |gun| (view.spot(gun), threats.platoon(gun), roster.arcs.has(gun).then_some(gun));
        list.clear();
        for gun in threats.known.filter(|enemy| view.stand(enemy).profile.dice > 0) {
            if list.last().is_none_or(|guns| post(guns.first) != post(gun)) {
                list.push(Guns { first: gun, stops: [[0.0; 2]; 2], squads: 0.0 });
            }
            let (last, is_suppressed) = (list.len() - 1, view.suppressed().has(gun));
            let shares = [if is_suppressed { self.w.dormant } else { 1.0 }, flag(threats.alert.has(gun))];
            for (stops, share) in list[last].stops.iter_mut().zip(shares) {
                *stops = [0, 1].map(|cover| stops[cover] + share * threats.shots(gun)[cover].stop);
            }
            list[last].squads += flag(roster.squads.has(gun) && !is_suppressed);
        }
    }

    fn list_targets(&self, view: &View<W>, list: &mut Vec<Target>) {
        let mut enemies = self.threats.known - self.threats.immune;
        list.clear();
        while let Some(spot) = enemies.first().map(|enemy| view.spot(enemy)) {
            let there = view.at(enemies, spot);
            enemies -= there;
            list.extend(self.target_from(view, spot, there).map(|stand| Target {
                stand,
                at: view.table[spot].at,
                handicap: STAFF_LAST * flag(!view.roster().fighting.has(stand))
                    - RIPE_FIRST * flag(view.suppressed().has(stand)),
                prize: self.prize(view, stand, view.table[spot].shelter),
                is_in_cover: view.table[spot].shelter.cover || view.hugging().has(stand) || view.is_night(),
            }));
        }
    }

    /// Lists the guns and targets that have to do with the spots of one word of a set.
    #[inline(always)]
    fn narrow_to(&self, view: &View<W>, word: usize, lookout: &mut Lookout) {
        let (table, threats, of) = (view.table, &self.threats, |row: Row| row.0[word]);
        lookout.guns_here.clear();
        for (index, guns) in lookout.guns.iter().enumerate().filter(|(_, guns)| of(threats.lane(guns.first)) != 0) {
            let from = view.spot(guns.first);
            let spots = [of(threats.lane(guns.first)), of(table.behind_lining(from)), of(table.moves(from))];
            lookout.guns_here.push((index, spots));
        }
        lookout.targets_here.clear();
        for (index, target) in lookout.targets.iter().enumerate().filter(|(_, each)| of(threats.view(each.stand)) != 0)
        {
            let cover = if target.is_in_cover { u64::MAX } else { of(table.across_lining(view.spot(target.stand))) };
            lookout.targets_here.push((index, [of(threats.view(target.stand)), cover]));
        }
    }

    #[inline(always)]
    fn look_out<S: Simd>(&mut self, simd: S, view: &View<W>, lookout: &mut Lookout) {
        let splat = |number: f32| f32x16::splat(simd, number);
        let (zero, probing) = (splat(0.0), self.worth_of_probing());
        for index in 0..self.ground.posts.vectors.len() {
            if index % 4 == 0 {
                self.narrow_to(view, index / 4, lookout);
            }
            let (threats, w, shift) = (&self.threats, &self.w, index % 4 * LANES);
            let sheltered = if view.is_night() { u64::MAX } else { self.ground.shelters.sheltered.row().vector(index) };

            let (mut running, mut strongest, mut total, mut stalkers, mut platoon) =
                ([zero; 2], [zero; 2], zero, zero, None);
            for &(guns, [lane, lining, moves]) in &lookout.guns_here {
                let Guns { first, stops, squads } = lookout.guns[guns];
                if platoon.replace(threats.platoon(first)) != Some(threats.platoon(first)) {
                    running = [zero; 2];
                }
                let (is_covered, in_cover) = (mask(simd, lane >> shift), mask(simd, sheltered | lining >> shift));
                for (kind, [in_the_open, under_cover]) in stops.into_iter().enumerate() {
                    let stop = is_covered.select(in_cover.select(splat(under_cover), splat(in_the_open)), zero);
                    running[kind] += stop;
                    strongest[kind] = strongest[kind].max(running[kind]);
                    total = if kind == 0 { total + stop } else { total };
                }
                stalkers += mask(simd, (lane & moves) >> shift).select(splat(squads), zero);
            }
            let volley = strongest[0] * (strongest[0].min(1.0) * w.volley + 1.0);
            let danger = volley + (total - strongest[0]) * w.others + stalkers * w.stalked;

            let (at, mut nearest, mut prize, mut covered) =
                (view.table.coordinates().vector(simd, index), splat(f32::MAX), zero, 0);
            for &(target, [seen, cover]) in &lookout.targets_here {
                let target = &lookout.targets[target];
                let range = at.distance_squared(target.at) + target.handicap;
                let is_nearer = mask(simd, seen >> shift) & range.simd_lt(nearest);
                (nearest, prize) = (is_nearer.select(range, nearest), is_nearer.select(splat(target.prize), prize));
                covered = covered & !is_nearer.to_bitmask() | cover >> shift & is_nearer.to_bitmask();
            }

            let lurker = mask(simd, sheltered).select(splat(threats.lurker[1].stop), splat(threats.lurker[0].stop));
            let hidden = load(simd, &threats.overlooked[index]) * threats.density * lurker;
            let inside = load(simd, &threats.likelihoods[index])
                * threats.density
                * flags(simd, threats.suspects.row().vector(index));
            let posts = &mut self.ground.posts.vectors[index];
            mask(simd, covered).select(zero, prize).store_array(&mut posts[Part::OpenPrize as usize]);
            mask(simd, covered).select(prize, zero).store_array(&mut posts[Part::CoveredPrize as usize]);
            (danger + hidden * HIDDEN_DANGER).store_array(&mut posts[Part::Danger as usize]);
            strongest[1].max(hidden).store_array(&mut posts[Part::Hazard as usize]);
            (inside.min(1.0) * probing).store_array(&mut posts[Part::Discovery as usize]);
        }
    }
}

#[cfg(test)]
mod tests {
    use fuego_core::{Side, Stands};

    use super::*;
    use crate::Temperament;
    use crate::testing::at_the_start;

    #[test]
    fn sixteen_spots_at_once_have_the_outlooks_that_each_has_alone() {
        for (name, side) in
            [("village", Side::First), ("village", Side::Second), ("mirror", Side::First), ("air-raid", Side::Second)]
        {
            at_the_start(name, &[], side, |view| {
                let mut standard = Standard::new(&Temperament::STANDARD.into(), view.field);
                standard.look(view);
                standard.study_ground(view);
                let mut dangers = 0.0;
                for spot in view.table.spot_ids() {
                    let [together, alone] =
                        [standard.ground.posts.get(spot).outlook, standard.outlook(view, spot, false, Stands::NONE)]
                            .map(|each| {
                                [each.prize, flag(each.prize_in_cover), each.danger, each.hazard, each.discovery]
                            });
                    assert!(
                        together.iter().zip(alone).all(|(a, b)| (a - b).abs() < 1e-4),
                        "{name}: {together:?} {alone:?}"
                    );
                    dangers += alone[2];
                }
                assert!(dangers > 1.0 || name == "raid");
            });
        }
    }
}
