//! The keys of a scenario file.

use fuego_core::politics::{CardPlay, SiteKind};
use fuego_core::reinforcements::{Policy, Pricing};
use fuego_core::roster::State;
use fuego_core::rules::{Allegiance, Army, Command, Morale, Trait};
use fuego_table::Edge;
use indexmap::IndexMap;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScenarioFile {
    pub kind: Kind,
    pub name: Option<String>,
    pub ruleset: String,
    pub first: Option<String>,
    pub year: Option<u16>,
    #[serde(default)]
    pub vars: IndexMap<String, toml::Value>,
    /// Taken out before the file is read; listed so that a misspelling finds it.
    #[serde(rename = "rules")]
    _rules: Option<toml::Table>,
    pub table: Option<TableFile>,
    #[serde(default)]
    pub zone: IndexMap<String, ZoneFile>,
    pub ambush: Option<AmbushFile>,
    pub side: IndexMap<String, SideFile>,
    pub clock: Option<ClockFile>,
    pub victory: Option<VictoryFile>,
    #[serde(default)]
    pub reinforcements: IndexMap<String, ReinforcementsFile>,
    pub politics: Option<PoliticsFile>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Battle,
    Exchange,
    Politics,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TableFile {
    pub size: [f32; 2],
    pub generator: Option<GeneratorName>,
    pub feature_count: Option<FeatureCount>,
    pub seed: Option<u64>,
    #[serde(default)]
    pub feature: Vec<FeatureFile>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GeneratorName {
    Africa,
    FuegoCruzado,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a count such as 40, or a range such as { random = [30, 50] }"
)]
pub(crate) enum FeatureCount {
    Exactly(u16),
    Random { random: [u16; 2] },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FeatureFile {
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub terrain: String,
    pub at: Option<[f32; 2]>,
    pub size: Option<[f32; 2]>,
    pub angle: Option<f32>,
    pub path: Option<Vec<[f32; 2]>>,
    pub capacity: Option<u16>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ZoneFile {
    pub area: Option<[[f32; 2]; 2]>,
    pub polygon: Option<Vec<[f32; 2]>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AmbushFile {
    pub ambusher: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SideFile {
    pub force: Option<String>,
    pub library: Option<String>,
    pub army: Option<Army>,
    pub morale: Option<Morale>,
    pub command: Option<Command>,
    pub allegiance: Option<Allegiance>,
    #[serde(default)]
    pub traits: Vec<Trait>,
    pub cover: Option<String>,
    pub deploy: Option<DeployFile>,
    pub casualty_limit: Option<CasualtyLimitFile>,
    pub hand_of_fate: Option<u8>,
    pub edge: Option<Edge>,
    pub wave_pool: Option<u16>,
    #[serde(default)]
    pub aircraft: Vec<String>,
    pub seats: Option<u8>,
    pub cards: Option<CardPlay>,
    #[serde(default)]
    pub adjust: AdjustFile,
    #[serde(default)]
    pub unit: IndexMap<String, UnitFile>,
}

/// Small edits to a force, made after its list and tags are read.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AdjustFile {
    /// For each stand type, how many more or fewer.
    pub stands: IndexMap<String, i16>,
    /// Steps better or worse.
    pub morale: i8,
    pub command: i8,
    pub traits: IndexMap<Trait, bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UnitFile {
    pub count: Option<u16>,
    pub choose: Option<u16>,
    pub morale: Option<Morale>,
    pub allegiance: Option<Allegiance>,
    pub deploy: Option<DeployFile>,
    pub state: Option<State>,
    pub arrive: Option<ArriveFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ArriveFile {
    pub time: Option<String>,
    pub initiative: Option<u32>,
    pub edge: Option<Edge>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeployFile {
    pub edge: Option<Edge>,
    pub depth: Option<f32>,
    pub zone: Option<String>,
    pub features: Option<Vec<String>>,
    pub hidden: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CasualtyLimitFile {
    pub stands: u16,
    #[serde(default)]
    pub exclude: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClockFile {
    pub after: Option<String>,
    pub on: u8,
    pub step: u16,
    pub length: u16,
    pub start: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VictoryFile {
    #[serde(default)]
    pub fire_kill: i16,
    #[serde(default)]
    pub close_combat_kill: i16,
    pub sudden_death: Option<SuddenDeathFile>,
    pub time_out: Option<String>,
    #[serde(default)]
    pub objective: Vec<ObjectiveFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SuddenDeathFile {
    pub points: u16,
    #[serde(default)]
    pub lead: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ObjectiveFile {
    #[serde(rename = "type")]
    pub kind: ObjectiveKind,
    pub side: Option<String>,
    pub zone: Option<String>,
    pub features: Option<Vec<String>>,
    pub count: Option<u16>,
    #[serde(default)]
    pub including: Vec<String>,
    pub initiatives: Option<u16>,
    #[serde(default)]
    pub occupy: bool,
    pub edge: Option<Edge>,
    pub units: Option<Vec<String>>,
    pub target: Option<String>,
    pub points: Option<i16>,
    pub result: Option<ObjectiveResult>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ObjectiveKind {
    Hold,
    Exit,
    Contact,
    Reveal,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ObjectiveResult {
    Win,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReinforcementsFile {
    #[serde(default)]
    pub scheme: SchemeName,
    pub die: Option<String>,
    pub pricing: Option<Pricing>,
    pub calls: Option<u8>,
    #[serde(default)]
    pub call: Policy,
    #[serde(default)]
    pub pool: Pool,
    pub edge: Option<Edge>,
    pub menu: Vec<MenuFile>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SchemeName {
    #[default]
    Chart,
    Purchase,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pool {
    #[default]
    Common,
    Each,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MenuFile {
    pub force: Option<String>,
    pub list: Option<Vec<String>>,
    pub hq: Option<String>,
    #[serde(default)]
    pub roll: Vec<u8>,
    pub price: Option<u8>,
    pub count: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PoliticsFile {
    pub turns: Option<u16>,
    #[serde(default)]
    pub site: IndexMap<String, SiteFile>,
    pub unaligned: IndexMap<String, FactionFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SiteFile {
    #[serde(rename = "type")]
    pub kind: SiteKind,
    pub owner: Option<Owner>,
    pub feature: Option<String>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a side, \"none\", or each side's chance in percent, as in { red = 50, blue = 50 }"
)]
pub(crate) enum Owner {
    Named(String),
    Chances(IndexMap<String, u8>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FactionFile {
    pub leaning: i8,
    pub allegiance: Option<Allegiance>,
    pub at: Option<[f32; 2]>,
}
