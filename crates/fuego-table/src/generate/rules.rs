//! The settings of the generators.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Africa, Spain};

/// The settings of the generators. Every terrain type they name must be in the ruleset.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct GeneratorRules {
    /// T4: the least and greatest width of an area feature, in inches.
    pub feature_size: [f32; 2],
    pub structure_size: [f32; 2],
    /// T5: the inches left between features that are not layered.
    pub gap: f32,
    pub africa: Africa,
    #[serde(rename = "fuego-cruzado")]
    pub spain: Spain,
}
