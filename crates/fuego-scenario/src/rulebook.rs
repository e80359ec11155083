//! Every rule in brief, by its id.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize, Serialize)]
pub struct Rule {
    /// `published`, `reported` or `assumed`.
    pub basis: String,
    pub text: String,
    /// The part of it that is our ruling, if any is.
    #[serde(default)]
    pub assumed: Option<String>,
}

/// Topics, each with its rules.
pub static TOPICS: LazyLock<IndexMap<String, IndexMap<String, Rule>>> =
    LazyLock::new(|| toml::from_str(include_str!("../library/rulebook.toml")).expect("the rule book is tested"));

pub fn rules() -> impl Iterator<Item = (&'static str, &'static Rule)> {
    TOPICS.values().flatten().map(|(id, rule)| (id.as_str(), rule))
}

/// What is assumed in a rule.
pub fn assumption(id: &str) -> Option<&'static str> {
    let (_, rule) = rules().find(|&(each, _)| each == id)?;
    rule.assumed.as_deref().or((rule.basis == "assumed").then_some(&rule.text))
}
