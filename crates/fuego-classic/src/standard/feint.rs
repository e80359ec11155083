//! Drawing NO FIRE: a squad moves from cover to cover under a gun, so that the gun may miss and leave the way open (X2, X3).

use fuego_core::{Choice, StandId, Stands, View};
use fuego_table::{Facing, SpotId};

use super::exposure::Leg;
use super::ways::Appraisal;
use super::{Plan, Prospect, Standard};

impl<const W: usize> Standard<W> {
    /// Offers a feint against the gun that a journey has most to fear from.
    pub(super) fn offer_feint(
        &mut self,
        view: &View<W>,
        leg: Leg<W>,
        open: &Appraisal<W>,
        appraise: impl Fn(&Self, Leg<W>) -> Option<Appraisal<W>>,
    ) {
        let Some((gun, _)) = open.way.exposure.worst else { return };
        let Some((decoy, to)) = self.decoy(view, gun, leg.movers) else { return };
        let drawn = self.threats.guns(to) & self.threats.alert & view.platoon(gun);
        let Some(opened) = appraise(self, Leg { blinded: drawn, ..leg }) else { return };
        let all_miss: f32 = drawn.iter().map(|gun| self.threats.shot_at(view, gun, decoy, to).miss).product();
        let movers = Stands::one(decoy);
        let exposure = self.exposure(view, Leg::walk(movers, view.spot(decoy), to));
        let gain = self.orders.feint * all_miss * (opened.gain - open.gain.max(0.0))
            - self.stakes.worth(decoy) * exposure.harm
            - self.w.inertia;
        self.tempt(Prospect::of_move(leg.movers, gain, exposure.keep));
        self.shortlist.offer(Plan::Feint(Choice::Move { movers, to, facing: Facing::default() }), gain, exposure.keep);
    }

    /// A squad that is in cover under a gun, and a step that it can take in that cover.
    fn decoy(&self, view: &View<W>, gun: StandId, busy: Stands<W>) -> Option<(StandId, SpotId)> {
        let is_sheltered = |spot: SpotId| view.table[spot].shelter.cover && self.threats.guns(spot).has(gun);
        let spent = self.spent_decoys(view);
        let squads = (view.mobile() & view.roster().squads.fit()) - busy - spent - view.hidden() - view.hugging();
        squads.iter().filter(|&squad| is_sheltered(view.spot(squad))).find_map(|squad| {
            let (from, movers) = (view.spot(squad), Stands::one(squad));
            let is_legal = |to| view.check(Choice::Move { movers, to, facing: Facing::default() }).is_ok();
            let stays_in_cover = |to| view.table.path(from, to).iter().all(|&point| view.table[point].shelter.cover);
            let mut steps = view.table.around(from).iter().filter(|&to| to != from && is_sheltered(to));
            steps.find(|&to| stays_in_cover(to) && is_legal(to)).map(|to| (squad, to))
        })
    }

    fn spent_decoys(&self, view: &View<W>) -> Stands<W> {
        if self.decoys.0 == view.initiatives() { self.decoys.1 } else { Stands::NONE }
    }

    /// Each squad tries once in an initiative, since the enemy may hold his fire.
    pub(super) fn note_feint(&mut self, view: &View<W>, feint: Choice<W>) {
        if let Choice::Move { movers, .. } = feint {
            self.decoys = (view.initiatives(), self.spent_decoys(view) | movers);
            self.settled.unsettle(view, movers);
        }
    }
}
