//! How one side's stands are placed to hurt the other's, from what can be seen of both.

use fuego_core::game::Melee;
use fuego_core::odds::close_combat_chance;
use fuego_core::{Condition, Side, StandId, Stands, View};

#[derive(Default)]
pub(super) struct Firefight {
    /// The chances that its best platoon and its second best suppress or kill, if each stand fires at the nearest enemy.
    pub volleys: [f32; 2],
    /// The best chance that one platoon kills.
    pub kill: f32,
    /// Its stands that have an enemy to fire at, and the enemies that they see.
    pub firers: usize,
    pub targets: usize,
    /// Its observers who see an enemy.
    pub observers: usize,
    /// The enemies that its squads could reach in one move, and those of them that are suppressed.
    pub in_reach: [usize; 2],
    /// The best chance of winning such an assault, times the share of it that would get through the defenders' fire.
    pub assault: f32,
}

impl Firefight {
    pub fn of<const W: usize>(view: &View<W>, side: Side) -> Self {
        let (roster, enemies, able) = (view.roster(), view.revealed(side.enemy()), view.able(side) - view.unseen());
        let mut fight = Self::default();
        if enemies.is_empty() {
            return fight;
        }
        let (mut firers, mut seen, mut last) = (able & (roster.armed | roster.anti_tank).fit(), Stands::NONE, None);
        while let Some(first) = firers.first() {
            let (platoon, mut fails, mut spares) = ((firers & view.platoon(first)).with(first), 1.0, 1.0);
            for firer in platoon {
                let from = view.spot(firer);
                let (_, target) = *last.insert(last.filter(|&(spot, _)| spot == from).unwrap_or_else(|| {
                    let in_sight = view.seeing(enemies, from);
                    seen |= in_sight;
                    (from, view.nearest(in_sight, from).first())
                }));
                let Some(target) = target.filter(|&target| view.in_arc(firer, view.spot(target))) else { continue };
                let odds = view.odds_of(view.aim(view.position(firer), view.position(target)));
                let stops = (odds[Condition::Suppressed] + odds[Condition::Dead]) as f32;
                let kills = if view.suppressed().has(target) { stops } else { odds[Condition::Dead] as f32 };
                (fails, spares, fight.firers) = (fails * (1.0 - stops), spares * (1.0 - kills), fight.firers + 1);
            }
            let [best, second] = fight.volleys;
            fight.volleys = [best.max(1.0 - fails), second.max(best.min(1.0 - fails))];
            fight.kill = fight.kill.max(1.0 - spares);
            firers -= platoon;
        }
        fight.targets = (seen & roster.fighting.fit()).len();
        let sees_enemy = |stand: StandId| !view.seeing(enemies, view.spot(stand)).is_empty();
        fight.observers =
            (able & roster.batteries.fit()).filter(|stand| view.missions(stand) > 0 && sees_enemy(stand)).len();
        fight.count_assaults(view, able - view.pinned(), enemies & roster.fighting.fit());
        fight
    }

    fn count_assaults<const W: usize>(&mut self, view: &View<W>, free: Stands<W>, enemies: Stands<W>) {
        let (roster, mut left) = (view.roster(), enemies);
        let stormers = free & (roster.squads | roster.armour).fit();
        while let Some(first) = left.first() {
            let (at, there) = (view.spot(first), view.at(left, view.spot(first)));
            left -= there;
            let close = stormers.filter(|stand| view.table.moves(at).has(view.spot(stand)));
            let parties = close.iter().map(|stand| (close & view.platoon(stand)) | (free & view.pcs_of(stand)));
            let Some(attackers) = parties.max_by_key(Stands::len) else { continue };
            let ripe = there & view.suppressed();
            self.in_reach = [self.in_reach[0] + there.len(), self.in_reach[1] + ripe.len()];
            let defenders = view.defenders(ripe.first().unwrap_or(first));
            let lead = view.modifiers(Melee { attackers, defenders }).map(|[attack, defence]| attack - defence);
            let guns = view.seeing(enemies - view.suppressed() - view.no_fire(), at).len() as f32;
            self.assault = self.assault.max(lead.map_or(1.0, close_combat_chance) / (1.0 + 0.5 * guns));
        }
    }
}
