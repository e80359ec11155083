//! Who may move, and where (M1, M2, M4, T4, V3, FG3).

use fuego_table::{Facing, FeatureId, SpotId};

use super::Game;
use crate::choice::require;
use crate::{Illegal, Side, StandId, Stands};

impl<const W: usize> Game<'_, W> {
    /// F4, V1, FG10, FG12: the stands of the phasing side that have a move action left.
    #[inline]
    pub(super) fn fresh(&self) -> Stands<W> {
        let ready = self.able(self.turn.phasing) - self.markers.pinned - self.turn.contact;
        let limited = if self.ground.night { ready } else { ready - self.roster().squads.fit() };
        ready - limited.filter(|stand| self.moves_left(stand) == 0)
    }

    /// The move actions that a stand can still take in this initiative, or 255 if there is no limit.
    #[inline]
    pub fn moves_left(&self, stand: StandId) -> u8 {
        let limit =
            match (self.stand(stand).profile.moves, if self.ground.night { self.rules().night.moves } else { 0 }) {
                (0, 0) => return u8::MAX,
                (limit, 0) | (0, limit) => limit,
                (own, in_the_dark) => own.min(in_the_dark),
            };
        limit.saturating_sub(self.place(stand).moves)
    }

    /// O4, FG13: the fresh stands that are free to move.
    #[inline]
    pub fn mobile(&self) -> Stands<W> {
        self.fresh() - self.markers.bogs.bogged - self.roster().snipers.fit()
    }

    /// T4: how many more fighting stands of a side fit on a spot, not counting those about to move.
    pub fn room(&self, side: Side, spot: SpotId, leaving: Stands<W>) -> usize {
        self.room_among(self.alive(side) - leaving, spot)
    }

    /// T4: how many more fighting stands fit on a spot, given all their friends that could be in the way.
    #[inline]
    pub fn room_among(&self, friends: Stands<W>, spot: SpotId) -> usize {
        let others = friends & self.roster().fighting.fit();
        let (place, near) = (&self.table[spot], self.table.near(spot));
        let (mut sharing, mut crowd) = (0, 0);
        for at in others.iter().map(|stand| self.spot(stand)) {
            sharing += usize::from(self.table[at].feature == place.feature);
            crowd += usize::from(near.has(at) & !self.table[at].structure);
        }
        let in_feature = place
            .feature
            .map_or(usize::MAX, |feature| usize::from(self.table.capacity(feature)).saturating_sub(sharing));
        if place.structure {
            in_feature
        } else {
            in_feature.min(usize::from(self.rules().table.crowd).saturating_sub(crowd))
        }
    }

    /// O3, S7: whether wire has been cleared, or a building burnt.
    #[inline]
    pub fn is_razed(&self, feature: FeatureId) -> bool {
        self.ground.razed.has(feature)
    }

    #[inline]
    pub fn is_burnt(&self, spot: SpotId) -> bool {
        self.table[spot].structure && self.table[spot].feature.is_some_and(|feature| self.ground.razed.has(feature))
    }

    /// V3, S3, S7: whether a stand can move between two spots, as far as its kind goes.
    #[inline]
    pub fn may_go(&self, stand: StandId, from: SpotId, to: SpotId, assault: bool) -> bool {
        let (closed, mounted) = (self.field.surface.closed.has(to), self.markers.mounted.has(stand));
        let flames = || assault && self.table[to].structure && self.stand(stand).profile.flame > 0;
        !(closed && (self.is_burnt(to) || mounted || self.roster().vehicles.has(stand) && !flames())
            || mounted && self.snag(stand, from, to).is_some())
    }

    #[inline(always)]
    pub fn may_all_go(&self, stands: Stands<W>, from: SpotId, to: SpotId, assault: bool) -> bool {
        let restricted = stands & (self.markers.mounted | self.roster().vehicles.fit());
        !self.is_burnt(to) && restricted.iter().all(|stand| self.may_go(stand, from, to, assault))
    }

    /// FG3: whether a bazooka on this spot would have a rifle team with it.
    pub(super) fn escorted(&self, bazooka: StandId, spot: SpotId, leaving: Stands<W>) -> bool {
        !self.near((self.platoon(bazooka) & self.roster().rifle_teams.fit()) - leaving, spot).is_empty()
    }

    /// FG3, FG8: the movers, with each bazooka that they would otherwise leave alone and that can follow.
    pub fn with_escorts(&self, movers: Stands<W>, to: SpotId) -> Stands<W> {
        let bazookas = (self.alive(self.turn.phasing) & self.roster().supporters.fit()) - movers;
        if bazookas.is_empty() || self.only_the_head_moves() {
            return movers;
        }
        let follows =
            |bazooka: StandId| self.deserts(movers, bazooka, to) && self.table.moves(self.spot(bazooka)).has(to);
        movers | ((bazookas & self.mobile()) - self.markers.hugging).filter(follows)
    }

    /// FG3: whether a move would leave a bazooka that has a rifle team with none.
    fn deserts(&self, movers: Stands<W>, bazooka: StandId, to: SpotId) -> bool {
        let at = self.spot(bazooka);
        self.escorted(bazooka, at, Stands::NONE) && !self.escorted(bazooka, at, movers) && !self.table.near(at).has(to)
    }

    #[inline]
    pub(super) fn check_movers(&self, movers: Stands<W>) -> Result<(), Illegal> {
        require(movers.within(self.mobile()), "F4: a mover is pinned, suppressed or has used its moves")?;
        require(!movers.meets(self.markers.hugging), "M4: a stand must stand up before it moves")?;
        require(self.is_group(movers), "M2: a group is near stands of one platoon")
    }

    pub(super) fn check_command_in_place(&self, movers: Stands<W>) -> Result<(), Illegal> {
        let in_command = |stand| self.in_command(Stands::one(stand), self.spot(stand));
        require(movers.iter().all(in_command), "M5: a squad does not see its PC")
    }

    /// What a walk and an assault have in common.
    pub(super) fn check_going(&self, movers: Stands<W>, to: SpotId, assault: bool) -> Result<(), Illegal> {
        self.check_movers(movers)?;
        for stand in movers {
            let from = self.spot(stand);
            require(from == to || self.table.moves(from).has(to), "M1: no single straight move leads there")?;
            require(self.may_go(stand, from, to, assault), "V3: that way is closed to vehicles and horses, or burnt")?;
        }
        require(self.in_command(movers, to), "M5: a squad does not see its PC")?;
        let alone = |bazooka| !movers.meets(self.roster().rifle_teams.fit()) && !self.escorted(bazooka, to, movers);
        let bazookas = self.alive(self.turn.phasing) & self.roster().supporters.fit();
        let left_behind = bazookas - self.with_escorts(movers, to);
        require(
            !(bazookas & movers).iter().any(alone)
                && !left_behind.iter().any(|bazooka| self.deserts(movers, bazooka, to)),
            "FG3: a bazooka stays with a rifle team",
        )
    }

    pub(super) fn check_move(&self, movers: Stands<W>, to: SpotId) -> Result<(), Illegal> {
        require(
            to.index() < self.table.spot_count() && self.at(movers, to).is_empty(),
            "M1: a move goes somewhere else",
        )?;
        self.check_going(movers, to, false)?;
        require(
            !movers.iter().any(|stand| self.would_return(stand, to)),
            "I4: no dice were rolled since it left there",
        )?;
        require(
            self.at(self.revealed(self.turn.phasing.enemy()), to).is_empty(),
            "C1: only an assault moves into contact",
        )?;
        let all = self.with_escorts(movers, to);
        require(
            (all & self.roster().fighting.fit()).len() <= self.room(self.turn.phasing, to, all),
            "T4: there is no room there",
        )
    }

    pub(super) fn check_pivot(&self, stand: StandId, facing: Facing) -> Result<(), Illegal> {
        require(self.mobile().has(stand), "F4: the stand is pinned, suppressed or has used its moves")?;
        require(
            self.stand(stand).profile.has_facing() && self.facing(stand) != facing,
            "F8: only a crew-served weapon or a tank pivots",
        )?;
        require(self.in_command(Stands::one(stand), self.spot(stand)), "M5: the weapon does not see its PC")
    }

    pub(super) fn check_standing_up(&self, movers: Stands<W>) -> Result<(), Illegal> {
        require(
            movers.within(self.mobile() & self.markers.hugging),
            "M4: only an unpinned stand that hugs the ground stands up",
        )?;
        require(self.is_group(movers), "M2: a group is near stands of one platoon")?;
        self.check_command_in_place(movers)
    }

    /// M4, FG9: infantry on foot in the open can hug the ground, unless it is untrained.
    #[inline]
    pub fn may_hug_ground(&self, stand: StandId) -> bool {
        (self.able(self.turn.phasing) - self.markers.hugging - self.markers.mounted).has(stand)
            && self.stand(stand).profile.hugs_ground
            && !self.stand(stand).untrained
            && !self.table[self.spot(stand)].shelter.cover
    }
}
