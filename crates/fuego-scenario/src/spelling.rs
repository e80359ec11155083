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

/// The same, among those that could be what was meant: a slip away, or the same word cut short or added to.
pub(crate) fn likely<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = fold(wrong);
    let is_part = |part: &str, whole: &str| part.len() >= 3 && whole.contains(part);
    let is_near = |word: &&str| {
        let known = fold(word);
        let is_one_slip = written.len() <= 4 && strsim::damerau_levenshtein(&written, &known) <= 1;
        is_one_slip || likeness(wrong, word) > 0.62 || is_part(&written, &known) || is_part(&known, &written)
    };
    nearest(wrong, known.into_iter().filter(is_near))
}

/// Such as `1 stand` or `3 stands`.
pub fn several(count: usize, noun: &str) -> String {
    amount(count, noun)
}

/// The same for any number, however it is written.
pub fn amount(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number.trim_start_matches(['+', '-']) == "1" { "" } else { "s" })
}

/// Text with a mark in place of each character that a terminal would obey, or that a picture cannot hold.
pub fn printable(text: &str) -> String {
    let is_unfit = |each: char| each.is_control() && !"\n\t".contains(each) || "\u{fffe}\u{ffff}".contains(each);
    text.replace("\r\n", "\n").replace(is_unfit, "\u{fffd}")
}
