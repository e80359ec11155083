//! A network with one hidden layer. Its sums are made in a fixed order, so it gives the same bits on every machine.

use std::collections::HashMap;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use fuego_table::Stream;

const HIDDEN: usize = 32;
/// The slope of a unit below zero, which keeps it learning.
const LEAK: f32 = 0.1;

/// A number for each hidden unit.
pub(crate) type Units = [f32; HIDDEN];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Network {
    inputs: usize,
    /// The weights of each input, and then of each output.
    pub rows: Vec<Units>,
}

#[inline(always)]
fn slope(sum: f32) -> f32 {
    if sum > 0.0 { 1.0 } else { LEAK }
}

#[inline(always)]
fn add_scaled(to: &mut Units, row: &Units, factor: f32) {
    to.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

#[inline(always)]
fn halves<S: Simd>(simd: S, units: &Units) -> [f32x16<S>; 2] {
    [f32x16::from_slice(simd, &units[..16]), f32x16::from_slice(simd, &units[16..])]
}

#[inline(always)]
fn add<S: Simd>(simd: S, to: &mut [f32x16<S>; 2], row: &Units, input: f32) {
    let [low, high] = halves(simd, row);
    *to = [to[0] + low * input, to[1] + high * input];
}

/// Odd and even inputs have sums of their own, so that neither waits for the other.
#[inline(always)]
fn summed<S: Simd>(simd: S, mut sums: Units, rows: &[Units], inputs: &[f32]) -> Units {
    let (mut even, mut odd) = (halves(simd, &sums), [f32x16::splat(simd, 0.0); 2]);
    let ((rows, last_row), (inputs, last)) = (rows[..inputs.len()].as_chunks::<2>(), inputs.as_chunks::<2>());
    for (rows, inputs) in rows.iter().zip(inputs) {
        add(simd, &mut even, &rows[0], inputs[0]);
        add(simd, &mut odd, &rows[1], inputs[1]);
    }
    if let ([row], [input]) = (last_row, last) {
        add(simd, &mut even, row, *input);
    }
    (even[0] + odd[0]).store_slice(&mut sums[..16]);
    (even[1] + odd[1]).store_slice(&mut sums[16..]);
    sums
}

impl Network {
    pub fn zeroed(inputs: usize, outputs: usize) -> Self {
        Self { inputs, rows: vec![[0.0; HIDDEN]; inputs + outputs] }
    }

    /// Gives the inputs weights by chance. Those of the outputs stay zero, so it answers as before until it learns.
    pub fn scatter(&mut self, dice: &mut Stream) {
        let reach = 1.5 / (self.inputs as f32).sqrt();
        self.rows[..self.inputs].as_flattened_mut().fill_with(|| dice.between(-reach, reach));
    }

    pub fn layers(&mut self) -> [&mut [Units]; 2] {
        self.rows.split_at_mut(self.inputs).into()
    }

    /// The sums so far, with some more inputs that start at the one numbered `first`.
    #[inline]
    pub fn sums(&self, sums: Units, first: usize, inputs: &[f32]) -> Units {
        dispatch!(Level::new(), simd => summed(simd, sums, &self.rows[first..], inputs))
    }

    #[inline]
    pub fn outputs(&self, sums: Units) -> impl Iterator<Item = f32> {
        let units = sums.map(|sum| if sum > LEAK * sum { sum } else { LEAK * sum });
        self.rows[self.inputs..].iter().map(move |row| {
            let mut parts = [0.0; 4];
            for (units, weights) in units.as_chunks::<4>().0.iter().zip(row.as_chunks::<4>().0) {
                (0..4).for_each(|lane| parts[lane] += units[lane] * weights[lane]);
            }
            (parts[0] + parts[2]) + (parts[1] + parts[3])
        })
    }

    /// Adds to `gradient` the change of weights that moves each output by its push, for these inputs.
    pub fn blame(&self, inputs: &[f32], pushes: &[f32], gradient: &mut Self) {
        let sums = self.sums([0.0; HIDDEN], 0, inputs);
        let (units, mut blames) = (sums.map(|sum| sum * slope(sum)), [0.0; HIDDEN]);
        for (output, &push) in (self.inputs..self.rows.len()).zip(pushes) {
            add_scaled(&mut blames, &self.rows[output], push);
            add_scaled(&mut gradient.rows[output], &units, push);
        }
        blames.iter_mut().zip(sums).for_each(|(blame, sum)| *blame *= slope(sum));
        dispatch!(Level::new(), simd => for (row, &input) in gradient.rows.iter_mut().zip(inputs) {
            let mut sums = halves(simd, row);
            add(simd, &mut sums, &blames, input);
            sums[0].store_slice(&mut row[..16]);
            sums[1].store_slice(&mut row[16..]);
        });
    }

    /// A line for each row, with its name.
    pub fn write(&self, names: impl Iterator<Item = String>) -> String {
        let line =
            |(name, row): (String, &Units)| format!("{name} {}\n", row.map(|each| format!("{each:.3}")).join(" "));
        names.zip(&self.rows).map(line).collect()
    }

    /// A row that is not among the lines keeps its weights, so that a new input starts with no effect.
    pub fn read(&mut self, names: impl Iterator<Item = String>, lines: &HashMap<&str, &str>) -> Result<(), String> {
        for (name, row) in names.zip(&mut self.rows) {
            if let Some(numbers) = lines.get(name.as_str()) {
                let weights: Option<Vec<f32>> = numbers.split(' ').map(|each| each.parse().ok()).collect();
                *row = weights.and_then(|all| all.try_into().ok()).ok_or(format!("`{name}` needs {HIDDEN} weights"))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fuego_table::Purpose;

    use super::*;

    #[test]
    fn the_gradient_is_what_a_small_change_of_each_weight_does() {
        let (mut network, mut dice) = (Network::zeroed(3, 2), Stream::new(0, 0, Purpose::SetUp));
        network.rows.as_flattened_mut().fill_with(|| dice.between(-1.0, 1.0));
        let (inputs, pushes, mut gradient) = ([0.5, -1.0, 2.0], [1.0, -0.5], Network::zeroed(3, 2));
        let pushed = |network: &Network| -> f32 {
            network
                .outputs(network.sums([0.0; HIDDEN], 0, &inputs))
                .zip(pushes)
                .map(|(output, push)| output * push)
                .sum()
        };
        network.blame(&inputs, &pushes, &mut gradient);
        for (index, &slope) in gradient.rows.as_flattened().iter().enumerate() {
            let mut nudged = network.clone();
            nudged.rows.as_flattened_mut()[index] += 0.001;
            assert!(((pushed(&nudged) - pushed(&network)) / 0.001 - slope).abs() < 0.01, "{index}");
        }
    }

    #[test]
    fn a_row_that_is_cut_short_is_named() {
        let read = Network::zeroed(1, 1).read(["cover".to_owned()].into_iter(), &HashMap::from([("cover", "1 2")]));
        assert_eq!(read, Err("`cover` needs 32 weights".to_owned()));
    }
}
