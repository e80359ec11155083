//! What a move action risks from reactive fire, hidden enemies and known mines.

use fuego_core::{StandId, Stands, View};
use fuego_table::SpotId;

use super::lanes::{Lane, Volley};
use super::threats::Shot;
use crate::standard::Standard;

/// The most movers whose chances are told apart. Any more are taken to fare like the last.
pub(crate) const FILE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Exposure {
    /// The chance that nobody is suppressed or killed, so that the initiative is kept.
    pub keep: f32,
    /// The chance that each mover in turn gets all the way.
    pub through: [f32; FILE],
    /// The harm to expect, in stands.
    pub harm: f32,
    /// The enemy most to be feared, and the point where it would fire.
    pub worst: Option<(StandId, SpotId)>,
}

impl Exposure {
    pub const NONE: Self = Self { keep: 1.0, through: [1.0; FILE], harm: 0.0, worst: None };

    pub fn then(self, next: Self) -> Self {
        Self {
            keep: self.keep * next.keep,
            through: std::array::from_fn(|place| self.through[place] * next.through[place]),
            harm: self.harm + next.harm,
            worst: next.worst.or(self.worst),
        }
    }

    /// The share of a group that gets all the way.
    pub fn arriving(&self, movers: usize) -> f32 {
        let counted = movers.clamp(1, FILE);
        self.through[..counted].iter().sum::<f32>() / counted as f32
    }

    /// Lower is safer.
    pub fn risk(&self) -> f32 {
        self.harm + 0.5 * (1.0 - self.keep)
    }
}

/// One move action, to be judged.
#[derive(Clone, Copy)]
pub(crate) struct Leg<const W: usize> {
    pub movers: Stands<W>,
    pub from: SpotId,
    pub to: SpotId,
    pub assault: bool,
    /// Enemies that smoke would blind.
    pub blinded: Stands<W>,
}

impl<const W: usize> Leg<W> {
    #[inline]
    pub fn walk(movers: Stands<W>, from: SpotId, to: SpotId) -> Self {
        Self { movers, from, to, assault: false, blinded: Stands::NONE }
    }
}

impl<const W: usize> Standard<W> {
    pub(crate) fn exposure(&self, view: &View<W>, leg: Leg<W>) -> Exposure {
        let Leg { movers, from, to, .. } = leg;
        let Some(first) = movers.first() else { return Exposure::NONE };
        let mut exposure = match view.roster().armour.has(first) {
            true => self.exposure_of_armour(view, first, leg),
            false => self.exposure_to_fire(view, leg),
        };
        // O2
        if let Some(wire) = view.snag(first, from, to) {
            let near = movers | view.near(view.alive(view.side()), from);
            let needs = view.crossing_on(wire) - view.crossing_bonus(first, wire, near);
            let through = f32::from((7 - needs).clamp(0, 6)) / 6.0;
            exposure.through.iter_mut().for_each(|chance| *chance *= through);
            movers.iter().for_each(|_| exposure.keep *= through);
        }
        exposure
    }

    fn exposure_to_fire(&self, view: &View<W>, leg: Leg<W>) -> Exposure {
        let Leg { movers, from, to, assault, .. } = leg;
        let (threats, table) = (&self.threats, view.table);
        // FG12: the dark hides the group only if it hides them all.
        let unlit = movers.first().filter(|_| view.unlit(movers) == movers);
        let Lane { volley: Volley { firers: volley, stop: most }, volley_at: point, guns, ambush, ambush_at } =
            self.lane(view, leg, unlit);
        let charging = assault && movers.iter().any(|stand| view.stand(stand).reckless);
        let mut gauntlet =
            Gauntlet { exposure: Exposure::NONE, movers: movers.len().clamp(1, FILE), charging, standard: self };
        let in_cover = |point: SpotId| table[point].shelter.cover || view.is_night();
        if !volley.is_empty() {
            // Other platoons take over as the first is marked NO FIRE.
            for gun in guns {
                let shot = threats.shot_at(view, gun, movers.first().unwrap_or_default(), point);
                gauntlet.run(
                    shot,
                    if volley.has(gun) { 1.0 } else { self.w.others },
                    usize::from(!volley.has(gun)),
                    in_cover(point),
                    point == to && !assault,
                );
            }
            gauntlet.exposure.worst = volley.first().map(|gun| (gun, point));
        }
        if ambush > most {
            let shot = threats.lurker[usize::from(in_cover(ambush_at))];
            let firers = (ambush - most) / shot.stop;
            let rounds = firers.ceil().min(4.0);
            (0..rounds as usize).for_each(|_| {
                gauntlet.run(shot, (firers / rounds).min(1.0), 0, in_cover(ambush_at), ambush_at == to && !assault)
            });
        }
        for minefield in view.minefields() {
            if let Some(stand) = movers.first().filter(|&stand| view.sets_off(minefield, stand, from, to)) {
                let shot = view.battle.odds.of(view.mine_roll(minefield, stand)).into();
                (0..gauntlet.movers).for_each(|_| gauntlet.run(shot, 1.0, 0, false, false));
            }
        }
        gauntlet.exposure
    }
}

struct Gauntlet<'s, const W: usize> {
    exposure: Exposure,
    movers: usize,
    /// C5
    charging: bool,
    standard: &'s Standard<W>,
}

impl<const W: usize> Gauntlet<'_, W> {
    /// One firer, there with some chance, shoots at each mover from `first` on until it misses (X2).
    #[inline]
    fn run(&mut self, shot: Shot, chance: f32, first: usize, in_cover: bool, at_the_end: bool) {
        let (w, exposure) = (&self.standard.w, &mut self.exposure);
        let chance = (chance * self.standard.temperament.wariness).min(1.0 / (1.0 - shot.miss));
        let pin = 1.0 - shot.miss - shot.stop;
        let harm = match (self.charging, in_cover) {
            (true, _) => shot.stop,
            (false, true) => shot.kill + (shot.stop - shot.kill) * w.stopped + pin * w.pin,
            (false, false) => shot.kill + (shot.stop - shot.kill) * (w.stopped + w.stranded) + pin * w.stranded,
        };
        let halts = if self.charging || at_the_end { shot.stop } else { 1.0 - shot.miss };
        let (mut firing, mut only_pins, mut stops) = (chance, chance, 0.0);
        for place in first..self.movers {
            exposure.harm += firing * harm;
            exposure.through[place] *= 1.0 - firing * halts;
            stops += only_pins * shot.stop;
            (firing, only_pins) = (firing * (1.0 - shot.miss), only_pins * pin);
        }
        exposure.keep *= 1.0 - stops;
    }
}
