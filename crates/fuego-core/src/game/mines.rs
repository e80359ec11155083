//! Minefields (O1).

use fuego_table::{Point, Protection, Rect, SpotId};

use super::fire::Attack;
use super::{Gait, Game, Minefield};
use crate::umpire::Umpire;
use crate::{Cause, Condition, Event, StandId};

impl<const W: usize> Game<'_, W> {
    #[inline]
    pub fn minefields(&self) -> &[Minefield] {
        &self.ground.minefields
    }

    #[inline]
    pub fn mined_area(&self, centre: SpotId) -> Rect {
        let size = self.rules().mines.size;
        Rect::upright(self.table[centre].at, Point::new(size, size))
    }

    /// Whether a minefield attacks a stand that moves between two spots.
    #[inline]
    pub fn sets_off(&self, minefield: &Minefield, stand: StandId, from: SpotId, to: SpotId) -> bool {
        let (area, start) = (self.mined_area(minefield.centre), self.table[from].at);
        from != to
            && (self.rules().mines.harm_owner || minefield.side != self.stand(stand).side)
            && area.meets(start, self.table[to].at)
            && !(self.markers.among_mines.has(stand) && area.contains(start))
    }

    pub(super) fn lay_mines(&mut self, centre: SpotId, umpire: &mut impl Umpire) {
        let side = self.turn.decider;
        // AA5: mines on a paved road cannot be hidden.
        let hidden = self.rules().mines.hidden && !self.table[centre].paved;
        self.set_up.mines_to_lay[side] -= 1;
        self.ground.minefields.push(Minefield { side, centre, hidden });
        umpire.record(Event::MinesLaid { side, at: centre, hidden });
    }

    /// The first minefield that the mover has yet to meet, and the point of its path closest to it.
    pub(super) fn next_minefield(&self) -> Option<(usize, u8)> {
        let movement = &self.movement;
        let from = movement.path[0];
        let to = match movement.gait {
            _ if self.ground.minefields.is_empty() => return None,
            Gait::Walk { to, .. } => to,
            Gait::Assault(target) => self.spot(target),
            _ => return None,
        };
        let closest = |centre: SpotId| {
            let gap = |point: &usize| self.table.distance_squared(movement.path[*point], centre);
            (0..movement.path.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0) as u8
        };
        (self.ground.minefields.iter().enumerate())
            .filter(|(index, each)| {
                movement.mines_met >> index & 1 == 0 && self.sets_off(each, movement.mover, from, to)
            })
            .map(|(index, each)| (index, closest(each.centre)))
            .min_by_key(|&(_, point)| point)
    }

    pub(super) fn expose_mines(&mut self, index: usize, umpire: &mut impl Umpire) {
        if std::mem::take(&mut self.ground.minefields[index].hidden) {
            umpire.record(Event::MinesFound { at: self.ground.minefields[index].centre });
        }
    }

    pub(super) fn cross_mines(&mut self, index: usize, umpire: &mut impl Umpire) {
        let rules = &self.rules().mines;
        let (target, point) = (self.movement.mover, self.movement.leg().end);
        self.expose_mines(index, umpire);
        self.reach(point);
        let protection = if rules.ignore_cover { Protection::OPEN } else { self.table[self.spot(target)].shelter };
        let roll = self.rules().fire.roll(rules.dice, 0, protection);
        for _ in 0..rules.attacks {
            self.attack(Attack { cause: Cause::Mines, firer: None, target, protection, roll, charging: false }, umpire);
            if !rules.pin_halts && self.condition(target) == Condition::Pinned {
                self.mark(target, Condition::Ready);
            }
            if self.condition(target) != Condition::Ready {
                break;
            }
        }
        if rules.stay {
            self.movement.mines_met |= 1 << index;
        } else {
            self.ground.minefields.remove(index);
        }
        if !self.halt_if_hit(point, umpire) {
            self.start_leg(umpire);
        }
    }
}
