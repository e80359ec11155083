//! Hands each choice to the rule that checks it, and then to the rule that carries it out.

use fuego_table::Sector;

use super::{Gait, Game};
use crate::choice::{OUT_OF_TURN, require};
use crate::event::Turnover;
use crate::umpire::Umpire;
use crate::{Choice, Decision, Illegal, Stands};

impl<const W: usize> Game<'_, W> {
    /// Whether a choice answers the pending decision. It never depends on what the decider cannot see.
    pub fn check(&self, choice: Choice<W>) -> Result<(), Illegal> {
        match (self.turn.pending, choice) {
            (Decision::Act, action) => self.check_action(action),
            (Decision::Option(option), Choice::Pick(alternative)) => {
                require(alternative < self.roster().options[option].alternatives.len(), "the list has no such option")
            }
            (Decision::Zone, Choice::Sector(sector)) => {
                let adjoins = Sector::all().any(|each| each == sector) && sector.adjoins(self.ambush.sector);
                require(adjoins, "AA4: the second sector must adjoin the first")
            }
            (Decision::GiveUp, Choice::Stand(stand)) => {
                require(self.mine_buyers().has(stand), "AA5: that stand cannot pay for a minefield")
            }
            (Decision::LayMines, Choice::Spot(at)) => {
                require(self.may_mine(at), "AA5: mines lie in their owner's zone")
            }
            (Decision::Deploy(_), Choice::Place { stand, at, .. }) => require(
                self.due_to_deploy(self.decider()).has(stand) && self.may_deploy(stand, at),
                match self.battle.is_ambush() {
                    true => "AA6: a stand starts in its zone, where there is room",
                    false => "K2: a stand starts in its zone, where there is room",
                },
            ),
            (Decision::NameHead, Choice::Stand(stand)) => {
                require(self.possible_heads().has(stand), "AA7: that stand cannot head the column")
            }
            (Decision::PlaceHead, Choice::Spot(at)) => {
                require(self.may_catch_head(at), "AA7: the head is in the ambush sector")
            }
            (Decision::Column, Choice::Place { stand, at, .. }) => {
                require(self.may_follow(stand, at), "AA8: the column is a single file with no gaps")
            }
            (Decision::React, Choice::React { point, firers }) => {
                self.check_reaction(point, firers, self.movement.mover)
            }
            (Decision::React, Choice::ReactAtRider { point, firers, rider }) => {
                require(
                    self.riders_of_mover().has(rider),
                    "V7: only a stand on the outside of the mover can be chosen",
                )?;
                self.check_reaction(point, firers, rider)
            }
            (Decision::RallyMover, Choice::Rally { stand, .. }) | (Decision::GoOn, Choice::Stand(stand)) => {
                require(stand == self.movement.mover, "HF5: that is not the stand that was pinned")
            }
            (Decision::Flak, Choice::Stand(gun)) => {
                require(self.flak_at_strike().has(gun), "A7: that stand cannot fire at the aircraft")
            }
            (Decision::Flak, Choice::Pass) => {
                require(!self.must_fire_flak(), "FG9: untrained stands cannot hold their fire")
            }
            (Decision::Fights, Choice::Pick(fights)) => {
                require((1..=self.most_fights()).contains(&fights), "B6: there cannot be that many fights")
            }
            (Decision::Opponent(stand), Choice::Pick(number)) => self.check_opponent(stand, number),
            (Decision::React, Choice::Pass) => {
                require(!self.must_react(), "FG9: untrained stands cannot hold their fire")
            }
            (Decision::HandOfFate, Choice::HandOfFate { point }) => {
                require(self.fate_points().any(|each| each == point), "HF1: it cannot strike at that point")
            }
            (Decision::Join, Choice::Assault { movers, target }) => self.check_joining(movers, target),
            (Decision::Support, Choice::Stand(stand)) => {
                require(self.possible_helpers().has(stand), "C2: only a near commander can help")
            }
            (Decision::Strafe, Choice::Stand(stand)) => {
                require(self.strafing_targets().has(stand), "RF1: only a revealed stand under the open sky is strafed")
            }
            (Decision::Demand, Choice::Feature(feature)) => {
                require(self.may_demand(feature), "RF2: that feature cannot be made an objective")
            }
            (Decision::Cards, Choice::Cards(lay)) => {
                require(self.politics.courtship.allows(lay), "P3: cards go on factions that are still unaligned")
            }
            (Decision::AirRoll, Choice::Superiority { .. })
            | (Decision::FaceHead, Choice::Face(_))
            | (Decision::HandOfFate | Decision::Join | Decision::Support | Decision::GoOn, Choice::Pass) => Ok(()),
            _ => Err(OUT_OF_TURN),
        }
    }

    fn check_action(&self, action: Choice<W>) -> Result<(), Illegal> {
        self.check_ambush_opening(action)?;
        match action {
            Choice::Pass => Ok(()),
            Choice::Move { movers, to, .. } if movers.meets(self.markers.wavering) => self.check_retreat(movers, to),
            Choice::Exit(movers, edge) if movers.meets(self.markers.wavering) => self.check_flight(movers, edge),
            Choice::Move { movers, to, .. } => self.check_move(movers, to),
            Choice::Pivot { stand, facing } => self.check_pivot(stand, facing),
            Choice::HugGround(stand) => require(self.may_hug_ground(stand), "M4: that stand cannot hug the ground"),
            Choice::StandUp(movers) => self.check_standing_up(movers),
            Choice::Assault { movers, target } => self.check_assault(movers, target),
            Choice::Fire { firers, target } => self.check_fire(firers, target),
            Choice::Recon { firers, feature } => self.check_recon(firers, feature),
            Choice::Rally { stand, .. } => require(
                self.may_rally(stand),
                "R1: only a pinned or suppressed stand rallies, if no house rule stops it",
            ),
            Choice::Barrage { observer, weapon, target } => self.check_barrage(observer, weapon, target),
            Choice::Smoke { observer, weapon, at, .. } => self.check_smoke(observer, weapon, at),
            Choice::ReplacePc { pc, by } => {
                require(self.successors(pc).has(by), "M6: that stand cannot replace that PC")
            }
            Choice::Clear { stand, obstacle } => self.check_clearing(stand, obstacle),
            Choice::Dismount(stand) => require(self.may_dismount(stand), "S3: that stand cannot dismount"),
            Choice::Unbog(stand) => require(self.may_unbog(stand), "FG13: that stand cannot try to get free"),
            Choice::Crew { squad, prize, .. } => require(
                self.possible_crews(prize).has(squad),
                "V1: only a ready squad that has reached it can be its crew",
            ),
            Choice::Exit(movers, edge) => self.check_exit(movers, edge),
            Choice::AirAttack(strike) => self.check_air_attack(strike),
            Choice::Call { seat, line } => self.check_call(seat, line),
            Choice::Board { movers, vehicle } => self.check_boarding(movers, vehicle),
            Choice::Alight { movers, to, .. } => self.check_alighting(movers, to),
            Choice::Enter { movers, to, .. } => self.check_entering(movers, to),
            Choice::Hitch { gun, tow } => self.check_hitching(gun, tow),
            Choice::Unhitch { gun, .. } => require(self.unhitchable().has(gun), "V8: that gun cannot be unhitched now"),
            _ => Err(OUT_OF_TURN),
        }
    }

    pub(super) fn carry_out(&mut self, choice: Choice<W>, umpire: &mut impl Umpire) {
        match (self.turn.pending, choice) {
            (Decision::Act, Choice::Pass) => self.turn_over(Turnover::Passed, umpire),
            (Decision::React, Choice::React { point, firers }) => {
                self.react(point, firers, self.movement.mover, umpire)
            }
            (Decision::React, Choice::ReactAtRider { point, firers, rider }) => {
                self.react(point, firers, rider, umpire)
            }
            (Decision::React, _) => self.finish_leg(umpire),
            (Decision::HandOfFate, Choice::HandOfFate { point }) => self.strike(point, umpire),
            (Decision::HandOfFate, _) => self.arrive(umpire),
            (Decision::RallyMover, Choice::Rally { commissar, .. }) => self.rally_mover(commissar, umpire),
            (Decision::GoOn, Choice::Pass) => self.stay(umpire),
            (Decision::GoOn, _) => self.offer_fate(umpire),
            (Decision::Flak, Choice::Stand(gun)) => self.fire_flak(gun, umpire),
            (Decision::Flak, _) => self.press_attack(umpire),
            (Decision::Fights, Choice::Pick(fights)) => self.part_into(fights, umpire),
            (Decision::Opponent(stand), Choice::Pick(number)) => self.give_opponent(stand, number, umpire),
            (Decision::Join, Choice::Pass) => self.offer_support(umpire),
            (Decision::Act | Decision::Join, action) => self.act(action, umpire),
            (Decision::Support, Choice::Stand(helper)) => self.close(Stands::one(helper), umpire),
            (Decision::Support, _) => self.close(Stands::NONE, umpire),
            (Decision::AirRoll, Choice::Superiority { added }) => self.roll_for_air(added, umpire),
            (Decision::Strafe, Choice::Stand(stand)) => self.strafe_caller(stand, umpire),
            (Decision::Demand, Choice::Feature(feature)) => self.demand(feature, umpire),
            (Decision::Cards, Choice::Cards(lay)) => self.lay_cards(lay, umpire),
            (_, step) => self.set_up(step, umpire),
        }
    }

    fn act(&mut self, action: Choice<W>, umpire: &mut impl Umpire) {
        self.turn.actions += 1;
        self.turn.actions_this_initiative += 1;
        match action {
            Choice::Move { movers, to, facing } => {
                self.start_move(self.with_escorts(movers, to), Gait::Walk { to, facing }, umpire)
            }
            Choice::Pivot { stand, facing } => self.start_move(Stands::one(stand), Gait::Pivot(facing), umpire),
            Choice::StandUp(movers) => self.start_move(movers, Gait::StandUp, umpire),
            Choice::Assault { movers, target } => {
                self.start_move(self.with_escorts(movers, self.spot(target)), Gait::Assault(target), umpire);
            }
            Choice::HugGround(stand) => self.hug_ground(stand, umpire),
            Choice::Fire { firers, target } => self.fire(firers, target, umpire),
            Choice::Recon { firers, feature } => self.recon(firers, feature, umpire),
            Choice::Rally { stand, commissar } => self.rally(stand, commissar, umpire),
            Choice::Barrage { observer, weapon, target } => self.barrage(observer, weapon, target, umpire),
            Choice::Smoke { observer, weapon, at, facing } => self.lay_smoke(observer, weapon, at, facing, umpire),
            Choice::ReplacePc { pc, by } => self.replace_pc(pc, by, umpire),
            Choice::Clear { stand, obstacle } => self.clear(stand, obstacle, umpire),
            Choice::Dismount(stand) => self.dismount(stand, umpire),
            Choice::Unbog(stand) => self.start_move(Stands::one(stand), Gait::Unbog, umpire),
            Choice::Crew { squad, prize, facing } => self.crew(squad, prize, facing, umpire),
            Choice::Exit(movers, edge) => self.start_move(movers, Gait::Exit(edge), umpire),
            Choice::AirAttack(strike) => self.air_attack(strike, umpire),
            Choice::Call { seat, line } => self.call(seat, line, umpire),
            Choice::Board { movers, vehicle } => self.start_move(movers, Gait::Board(vehicle), umpire),
            Choice::Alight { movers, to, facing } => self.start_move(movers, Gait::Alight { to, facing }, umpire),
            Choice::Enter { movers, to, facing } => self.start_move(movers, Gait::Enter { to, facing }, umpire),
            Choice::Hitch { gun, tow } => self.start_move(Stands::one(gun), Gait::Hitch(tow), umpire),
            Choice::Unhitch { gun, facing } => self.start_move(Stands::one(gun), Gait::Unhitch(facing), umpire),
            _ => unreachable!("`check_action` lets only actions through"),
        }
    }
}
