//! Adds one set of counts to another.

use std::collections::BTreeMap;

pub(crate) fn merge_counts<K: Ord + Copy>(into: &mut BTreeMap<K, u64>, from: &BTreeMap<K, u64>) {
    from.iter().for_each(|(&key, count)| *into.entry(key).or_default() += count);
}

pub(crate) fn add_counts(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(sum, count)| *sum += count);
}
