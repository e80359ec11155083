//! A ruleset: every number and reading that a house rule can change. The rule id and basis of each
//! setting are in the catalogue beside the built-in rulesets.

mod air;
mod arms;
mod modifier;
mod morale;
mod points;
mod politics;
mod troops;

use fuego_table::generate::GeneratorRules;
use fuego_table::{ContourRules, GroundRules, Protection, TableRules, Terrains};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use air::{AirRules, AircraftType, Ordnance};
pub use arms::{
    ArmourRules, ArrivalRules, Bog, BoggingRules, BuildingRules, CavalryRules, NightRules, PassengerRules, RpgRules,
    RpgTeam, TowingRules, WireRules, WorksRules,
};
pub use modifier::{AnyOf, Arc, Modifier, RollKind, StandClass, StandState, Subject, When};
pub use morale::{BreakUnit, MoraleFailure, MoraleRules, TestUnit};
pub use points::{Points, PricedAs};
pub use politics::{Calls, Levy, PoliticsRules, ReinforcementRules, Strengths, Supply};
pub use troops::{
    Allegiance, Army, Assaults, Class, Command, Drive, Morale, Rank, StandType, Trait, Weapon, WeaponType,
};

use crate::{Condition, Roll, Shared};

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub war: War,
    pub initiative: InitiativeRules,
    pub fire: FireRules,
    pub reaction: ReactionRules,
    pub command: CommandRules,
    pub hidden: HiddenRules,
    pub recon: ReconRules,
    pub rally: RallyRules,
    pub morale: MoraleRules,
    pub close_combat: CloseCombatRules,
    pub indirect: IndirectRules,
    pub mines: MineRules,
    pub victory: VictoryRules,
    pub ambush: AmbushRules,
    pub hand_of_fate: HandOfFateRules,
    pub cooperation: CooperationRules,
    pub commissar: CommissarRules,
    pub buildings: BuildingRules,
    pub wire: WireRules,
    pub works: WorksRules,
    pub armour: ArmourRules,
    pub passengers: PassengerRules,
    pub towing: TowingRules,
    pub rpg: RpgRules,
    pub cavalry: CavalryRules,
    pub night: NightRules,
    pub bogging: BoggingRules,
    pub arrivals: ArrivalRules,
    pub air: AirRules,
    pub reinforcements: ReinforcementRules,
    pub politics: PoliticsRules,
    pub table: TableRules,
    pub contours: ContourRules,
    pub generator: GeneratorRules,
    pub points: Points,
    pub terrain: Terrains,
    pub stand: IndexMap<String, Shared<StandType>>,
    pub weapon: IndexMap<String, Weapon>,
    pub ordnance: IndexMap<String, Ordnance>,
    pub aircraft: IndexMap<String, Shared<AircraftType>>,
    /// Conditional house rules, by name.
    #[serde(default)]
    pub modifier: IndexMap<String, Modifier>,
}

impl Rules {
    pub fn ground(&self) -> GroundRules<'_> {
        GroundRules { terrains: &self.terrain, table: &self.table, contours: &self.contours }
    }
}

/// A1: the Rif War does without the rules that belong to the Civil War alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum War {
    Any,
    Civil,
    Rif,
    Colonial,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct InitiativeRules {
    pub no_return: bool,
    pub actions_per_stand: u32,
    pub cap: u32,
    /// House rules that cap what an initiative holds. Each is off at 0.
    pub moves: u8,
    pub moves_per_stand: u8,
    pub close_combats: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FireRules {
    pub hit_on: u8,
    pub cover_dice: u8,
    pub cover_stacks: bool,
    pub pin: u8,
    pub suppress: u8,
    pub kill: u8,
    pub second_suppression_kills: bool,
    pub nearest_target: bool,
    pub squads_shield_commanders: bool,
    pub arc: f32,
    pub cc_crossfire: u8,
    pub friends_block: Blockers,
    pub nearest_from: NearestFrom,
}

/// F10: the friends that block direct fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blockers {
    Fighting,
    All,
    None,
}

/// F11: the stand from which a group's nearest target is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NearestFrom {
    Leader,
    AnyFirer,
}

impl FireRules {
    /// F1, F2: the roll of a firer with these dice, which cover cannot bring below `least`.
    #[inline]
    pub fn roll(&self, dice: u8, least: u8, protection: Protection) -> Roll {
        let sources = u8::from(protection.cover) + if self.cover_stacks { protection.further_cover } else { 0 };
        let lost = self.cover_dice.saturating_mul(sources);
        Roll {
            dice: dice.saturating_sub(lost).max(least.min(dice)).min(Roll::MAX_DICE),
            hit_on: if protection.sixes_only { self.hit_on.max(6) } else { self.hit_on },
            penalty: protection.penalty_dice,
            absorbed: 0,
        }
    }
}

/// X4: who is marked NO FIRE in a reacting group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoFire {
    EachMiss,
    AllIfNoneHit,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ReactionRules {
    pub no_fire: NoFire,
    pub others_may_try: bool,
    pub safe_retreat: bool,
    pub hidden_dice: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CommandRules {
    pub one_platoon: bool,
    pub section_mates: bool,
    pub replace_pc: bool,
    pub replacement_rating: i8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ReconRules {
    pub on: u8,
    pub finds_mines: bool,
    pub trait_on: u8,
}

/// H4: when a hidden stand that fires is revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FireReveals {
    Always,
    #[serde(rename = "on-a-1")]
    OnAOne,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct HiddenRules {
    pub fire_reveals: FireReveals,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RallyNumbers {
    pub pinned: i8,
    pub suppressed: i8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RallyRules {
    pub green: RallyNumbers,
    pub regular: RallyNumbers,
    pub veteran: RallyNumbers,
    pub out_of_sight: i8,
    pub hidden_enemies_see: bool,
    pub one_fails: bool,
}

impl RallyRules {
    /// R1: the die that a stand needs to rally, by its morale and its state.
    #[inline]
    pub fn needs(&self, morale: Morale, condition: Condition) -> i8 {
        let numbers = match morale {
            Morale::Green => &self.green,
            Morale::Regular => &self.regular,
            Morale::Veteran => &self.veteran,
        };
        if condition == Condition::Pinned { numbers.pinned } else { numbers.suppressed }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum WinnersPinned {
    None,
    One,
    All,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CloseCombatRules {
    pub extra_stand: i8,
    pub veteran: i8,
    pub green: i8,
    pub crew_served: i8,
    pub suppressed_defender: i8,
    pub winners_pinned: WinnersPinned,
    pub one_platoon: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct IndirectRules {
    pub cover_dice: u8,
    pub smoke_on: u8,
    pub lost_with_fo: bool,
    pub missions_per_initiative: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct MineRules {
    pub dice: u8,
    pub size: f32,
    pub hidden: bool,
    pub ignore_cover: bool,
    pub harm_owner: bool,
    pub stay: bool,
    pub attacks: u8,
    pub pin_halts: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct VictoryRules {
    pub zone_starts_held: bool,
    pub wipe_out_loses: bool,
    pub commanders_score: bool,
    pub mines_score: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct AmbushRules {
    /// The column or row, from 1, that each face of a die gives.
    pub sector_bands: [u8; 6],
    pub minefields: u8,
    pub mines_in_zone: bool,
    pub column_in_buildings: bool,
    pub head_may_assault: bool,
    pub anyone_spots: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FateMode {
    Fire,
    AutoPin,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct HandOfFateRules {
    pub rolls: u8,
    pub dice: u8,
    pub mode: FateMode,
    pub per_move: u8,
    pub reckless_ignore_pin: bool,
    pub auto_pin_stops_reckless: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct CooperationRules {
    pub regular_army: u8,
    pub communist: u8,
    pub socialist: u8,
    pub basque: u8,
    pub marxist: u8,
    pub republican_party: u8,
    pub anarchist: u8,
    pub language: u8,
    #[serde(rename = "foreign_percent")]
    pub foreign_percent: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CommissarRules {
    pub backfire_on: u8,
    pub help_optional: bool,
    pub death_scores: bool,
    pub all_communist: bool,
    pub helps_himself: bool,
}
