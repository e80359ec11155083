//! The keys of a scenario file.

use fuego_core::rules::{Allegiance, Command, Morale, Trait};
use indexmap::IndexMap;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScenarioFile {
    pub kind: Kind,
    pub name: Option<String>,
    pub ruleset: String,
    pub first: Option<String>,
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
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Battle,
    Exchange,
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SideFile {
    pub force: String,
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

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Army {
    Nationalist,
    Republican,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UnitFile {
    pub count: Option<u16>,
    pub choose: Option<u16>,
    pub morale: Option<Morale>,
    pub allegiance: Option<Allegiance>,
    pub deploy: Option<DeployFile>,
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

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Edge {
    North,
    South,
    East,
    West,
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
    _kind: ObjectiveKind,
    pub side: Option<String>,
    pub zone: Option<String>,
    pub features: Option<Vec<String>>,
    pub count: Option<u16>,
    #[serde(default)]
    pub including: Vec<String>,
    pub initiatives: Option<u16>,
    #[serde(default)]
    pub occupy: bool,
    pub points: Option<i16>,
    pub result: Option<ObjectiveResult>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum ObjectiveKind {
    Hold,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ObjectiveResult {
    Win,
}
