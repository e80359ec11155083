//! The questions that a game asks, the answers that players give, and which rule each answer goes to.

use fuego_table::{Edge, Facing, FeatureId, Sector, SpotId};

use super::{AirStrike, Gait, Game, Obstacle, Umpire};
use crate::event::Turnover;
use crate::politics::Lay;
use crate::{StandId, Stands};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// Which alternative of this option of the force list? Takes [`Choice::Pick`].
    Option(usize),
    /// AA4: which second sector? Takes [`Choice::Sector`].
    Zone,
    /// AA5: which stand pays for the minefield? Takes [`Choice::Stand`].
    GiveUp,
    /// Where does a minefield go? Takes [`Choice::Spot`].
    LayMines,
    /// Where does this stand start, or come on? Takes [`Choice::Place`].
    Deploy(StandId),
    /// AA7: which stand heads the column? Takes [`Choice::Stand`].
    NameHead,
    /// AA7: where is the head of the column caught? Takes [`Choice::Spot`].
    PlaceHead,
    /// AA7: which way was it going? Takes [`Choice::Face`].
    FaceHead,
    /// AA8: who is next in the file, and where? Takes [`Choice::Place`].
    Column,
    /// I1: what next? Takes any action, or [`Choice::Pass`].
    Act,
    /// X1: fire on the mover? Takes [`Choice::React`] or [`Choice::Pass`].
    React,
    /// HF1: spend a roll on the mover? Takes [`Choice::HandOfFate`] or [`Choice::Pass`].
    HandOfFate,
    /// C1: send more stands in? Takes [`Choice::Assault`], or [`Choice::Pass`] to fight.
    Join,
    /// C2: does a near commander help the defence? Takes [`Choice::Stand`] or [`Choice::Pass`].
    Support,
    /// A2: is air superiority added to the roll, or taken from it? Takes [`Choice::Superiority`].
    AirRoll,
    /// RF1: which of the caller's stands is strafed? Takes [`Choice::Stand`].
    Strafe,
    /// RF2: which further feature must the caller take? Takes [`Choice::Feature`].
    Demand,
    /// P3: where does this seat lay its cards? Takes [`Choice::Cards`].
    Cards,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<const W: usize> {
    Pick(usize),
    Sector(Sector),
    Stand(StandId),
    Spot(SpotId),
    Face(Facing),
    Place {
        stand: StandId,
        at: SpotId,
        facing: Facing,
    },
    Pass,
    Move {
        movers: Stands<W>,
        to: SpotId,
        facing: Facing,
    },
    Pivot {
        stand: StandId,
        facing: Facing,
    },
    HugGround(StandId),
    StandUp(Stands<W>),
    Assault {
        movers: Stands<W>,
        target: StandId,
    },
    Fire {
        firers: Stands<W>,
        target: StandId,
    },
    Recon {
        firers: Stands<W>,
        feature: FeatureId,
    },
    /// `commissar` accepts a commissar's help, with its risk (S2).
    Rally {
        stand: StandId,
        commissar: bool,
    },
    Barrage {
        observer: StandId,
        weapon: StandId,
        target: StandId,
    },
    /// The screen lies across `facing`, just in front of the spot.
    Smoke {
        observer: StandId,
        weapon: StandId,
        at: SpotId,
        facing: Facing,
    },
    ReplacePc {
        pc: StandId,
        by: StandId,
    },
    Clear {
        stand: StandId,
        obstacle: Obstacle,
    },
    Dismount(StandId),
    Unbog(StandId),
    /// The squad is given up as the crew of an unmanned vehicle or gun.
    Crew {
        squad: StandId,
        prize: StandId,
        facing: Facing,
    },
    Exit(Stands<W>, Edge),
    AirAttack(AirStrike),
    /// A roll on the chart, or with a line of the menu a purchase.
    Call {
        seat: u8,
        line: Option<u8>,
    },
    Superiority {
        added: bool,
    },
    Feature(FeatureId),
    Cards(Lay),
    /// `point` counts along the mover's path.
    React {
        point: usize,
        firers: Stands<W>,
    },
    HandOfFate {
        point: usize,
    },
}

/// A choice that the rules do not allow, with the rule that forbids it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub &'static str);

#[inline]
pub(super) fn require(allowed: bool, rule: &'static str) -> Result<(), Illegal> {
    if allowed { Ok(()) } else { Err(Illegal(rule)) }
}

const OUT_OF_TURN: Illegal = Illegal("I1: that does not answer the pending decision");

impl<const W: usize> Game<'_, W> {
    /// Whether a choice answers the pending decision. It never depends on what the decider cannot see.
    pub fn check(&self, choice: Choice<W>) -> Result<(), Illegal> {
        match (self.pending, choice) {
            (Decision::Act, action) => self.check_action(action),
            (Decision::Option(option), Choice::Pick(alternative)) => {
                require(alternative < self.roster().options[option].alternatives.len(), "the list has no such option")
            }
            (Decision::Zone, Choice::Sector(sector)) => {
                require(sector.adjoins(self.ambush.sector), "AA4: the second sector must adjoin the first")
            }
            (Decision::GiveUp, Choice::Stand(stand)) => {
                require(self.mine_buyers().has(stand), "AA5: that stand cannot pay for a minefield")
            }
            (Decision::LayMines, Choice::Spot(at)) => {
                require(self.may_mine(at), "AA5: mines lie in their owner's zone")
            }
            (Decision::Deploy(due), Choice::Place { stand, at, .. }) => require(
                stand == due && self.may_deploy(stand, at),
                "AA6: a stand starts in its zone, where there is room",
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
            (Decision::React, Choice::React { point, firers }) => self.check_reaction(point, firers),
            (Decision::React, Choice::Pass) => {
                require(!self.must_react(), "FG9: untrained stands cannot hold their fire")
            }
            (Decision::HandOfFate, Choice::HandOfFate { point }) => {
                require(self.movement.leg().contains(&point), "HF1: the mover does not pass that point")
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
                require(self.courtship.allows(lay), "P3: cards go on factions that are still unaligned")
            }
            (Decision::AirRoll, Choice::Superiority { .. })
            | (Decision::FaceHead, Choice::Face(_))
            | (Decision::HandOfFate | Decision::Join | Decision::Support, Choice::Pass) => Ok(()),
            _ => Err(OUT_OF_TURN),
        }
    }

    fn check_action(&self, action: Choice<W>) -> Result<(), Illegal> {
        self.check_ambush_opening(action)?;
        match action {
            Choice::Pass => Ok(()),
            Choice::Move { movers, to, .. } => self.check_move(movers, to),
            Choice::Pivot { stand, facing } => self.check_pivot(stand, facing),
            Choice::HugGround(stand) => require(self.may_hug_ground(stand), "M4: that stand cannot hug the ground"),
            Choice::StandUp(movers) => self.check_standing_up(movers),
            Choice::Assault { movers, target } => self.check_assault(movers, target),
            Choice::Fire { firers, target } => self.check_fire(firers, target),
            Choice::Recon { firers, feature } => self.check_recon(firers, feature),
            Choice::Rally { stand, .. } => require(
                (self.alive(self.phasing) & (self.pinned | self.suppressed)).has(stand),
                "R1: only a pinned or suppressed stand rallies",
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
            _ => Err(OUT_OF_TURN),
        }
    }

    pub(super) fn carry_out(&mut self, choice: Choice<W>, umpire: &mut impl Umpire) {
        match (self.pending, choice) {
            (Decision::Act, Choice::Pass) => self.turn_over(Turnover::Passed, umpire),
            (Decision::React, Choice::React { point, firers }) => self.react(point, firers, umpire),
            (Decision::React, _) => self.finish_leg(umpire),
            (Decision::HandOfFate, Choice::HandOfFate { point }) => self.strike(point, umpire),
            (Decision::HandOfFate, _) => self.arrive(umpire),
            (Decision::Join, Choice::Pass) => self.offer_support(umpire),
            (Decision::Act | Decision::Join, action) => self.act(action, umpire),
            (Decision::Support, Choice::Stand(helper)) => self.fight(Stands::one(helper), umpire),
            (Decision::Support, _) => self.fight(Stands::NONE, umpire),
            (Decision::AirRoll, Choice::Superiority { added }) => self.roll_for_air(added, umpire),
            (Decision::Strafe, Choice::Stand(stand)) => self.strafe_caller(stand, umpire),
            (Decision::Demand, Choice::Feature(feature)) => self.demand(feature, umpire),
            (Decision::Cards, Choice::Cards(lay)) => self.lay_cards(lay, umpire),
            (_, step) => self.set_up(step, umpire),
        }
    }

    fn act(&mut self, action: Choice<W>, umpire: &mut impl Umpire) {
        self.actions += 1;
        self.actions_this_initiative += 1;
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
            _ => unreachable!("`check_action` lets only actions through"),
        }
    }
}
