//! Words that differ only in letter case, accents, or `_` or a space for `-`, are the same word.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

pub fn fold(word: &str) -> String {
    deunicode::deunicode(word).trim_matches(['"', '\'', ' ']).to_ascii_lowercase().replace(['_', ' '], "-")
}

/// The known word that is meant: the one spelt just so, or else the only one like it.
pub fn find<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Vocabulary::new(known).find(written)
}

/// The same, for many look-ups.
pub(crate) struct Vocabulary<'a> {
    exact: BTreeSet<&'a str>,
    /// `None` where two words are alike. Most words are spelt just so, and never need it.
    folded: OnceCell<HashMap<String, Option<&'a str>>>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { exact: BTreeSet::from_iter(known), folded: OnceCell::new() }
    }

    fn fold_all(&self) -> HashMap<String, Option<&'a str>> {
        let mut folded = HashMap::new();
        for &word in &self.exact {
            folded.entry(fold(word)).and_modify(|twin| *twin = None).or_insert(Some(word));
        }
        folded
    }

    pub fn find(&self, written: &str) -> Option<&'a str> {
        self.exact.get(written).copied().or_else(|| *self.folded.get_or_init(|| self.fold_all()).get(&fold(written))?)
    }
}

/// From 0 for nothing in common to 1 for the same word.
pub(crate) fn likeness(a: &str, b: &str) -> f64 {
    let [a, b] = [a, b].map(|word| fold(&String::from_iter(word.chars().take(60))));
    (strsim::jaro_winkler(&a, &b) + strsim::normalized_damerau_levenshtein(&a, &b)) / 2.0
}

/// The first of the known words that are most like a wrong one.
pub(crate) fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known.into_iter().map(|word| (likeness(wrong, word), word)).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, word)| word)
}

/// Such as `1 stand` or `3 stands`.
pub fn several(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
