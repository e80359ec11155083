//! Moves the weights along a gradient. Facts go together, as cover and danger do, so a plain step would teach what they
//! share and little else. Each layer's gradient is therefore divided by its recent covariance, over its rows and over its
//! columns, as in the K-FAC and Shampoo methods.

use super::Gradient;
use crate::Judgement;
use crate::judgement::Units;

/// The shares of the running means of the gradient and of its covariance that one step keeps.
const MOMENTUM: f32 = 0.8;
const MEMORY: f32 = 0.99;

#[derive(Default)]
pub struct Descent {
    layers: Vec<Layer>,
}

struct Layer {
    mean: Vec<Vec<f32>>,
    /// The covariances of the rows, and of the columns.
    covariances: [Vec<Vec<f32>>; 2],
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn transposed(rows: &[Vec<f32>]) -> Vec<Vec<f32>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}

/// Each vector times the inverse of a covariance, by Cholesky's method. `damping` times the mean variance is added to each.
fn divided(mut vectors: Vec<Vec<f32>>, covariance: &[Vec<f32>], damping: f32) -> Vec<Vec<f32>> {
    let size = covariance.len();
    let scale = (0..size).map(|index| covariance[index][index]).sum::<f32>() / size as f32 + f32::MIN_POSITIVE;
    let mut lower = vec![vec![0.0; size]; size];
    for (row, column) in (0..size).flat_map(|row| (0..=row).map(move |column| (row, column))) {
        let left = covariance[row][column] / scale - dot(&lower[row][..column], &lower[column][..column]);
        lower[row][column] =
            if row == column { (left.max(0.0) + damping).sqrt() } else { left / lower[column][column] };
    }
    let upper = transposed(&lower);
    for vector in &mut vectors {
        for row in 0..size {
            vector[row] = (vector[row] - dot(&lower[row][..row], &vector[..row])) / lower[row][row];
        }
        for row in (0..size).rev() {
            vector[row] = (vector[row] - dot(&upper[row][row + 1..], &vector[row + 1..])) / upper[row][row];
        }
    }
    vectors
}

impl Layer {
    fn new(rows: usize, columns: usize) -> Self {
        Self {
            mean: vec![vec![0.0; columns]; rows],
            covariances: [rows, columns].map(|size| vec![vec![0.0; size]; size]),
        }
    }

    /// The way to move after one more gradient, with a root mean square of 1.
    fn direction(&mut self, gradient: &[Units], damping: f32) -> Vec<f32> {
        let rows = Vec::from_iter(gradient.iter().map(|row| row.to_vec()));
        for (mean, slope) in self.mean.iter_mut().flatten().zip(rows.iter().flatten()) {
            *mean = MOMENTUM * *mean + slope;
        }
        for (covariance, vectors) in self.covariances.iter_mut().zip([&rows, &transposed(&rows)]) {
            for (row, one) in covariance.iter_mut().zip(vectors) {
                row.iter_mut().zip(vectors).for_each(|(mean, other)| *mean = MEMORY * *mean + dot(one, other));
            }
        }
        let columns = divided(transposed(&self.mean), &self.covariances[0], damping);
        let direction = divided(transposed(&columns), &self.covariances[1], damping).concat();
        let size = (dot(&direction, &direction) / direction.len() as f32).sqrt() + f32::MIN_POSITIVE;
        direction.into_iter().map(|each| each / size).collect()
    }
}

impl Descent {
    /// Every weight also shrinks by `decay` times the rate, so that none grows without a reason.
    pub fn step(
        &mut self,
        judgement: &mut Judgement,
        gradient: &mut Gradient,
        rates: [f32; 2],
        decay: f32,
        damping: f32,
    ) {
        let of_choices = 2 * judgement.questions.len();
        for (index, (weights, slopes)) in judgement.layers().zip(gradient.change.layers()).enumerate() {
            if index == self.layers.len() {
                self.layers.push(Layer::new(slopes.len(), slopes[0].len()));
            }
            if slopes.as_flattened().iter().any(|&slope| slope != 0.0) {
                let rate = rates[usize::from(index >= of_choices)];
                let changes = weights.as_flattened_mut().iter_mut().zip(self.layers[index].direction(slopes, damping));
                changes.for_each(|(weight, change)| *weight += rate * (change - decay * *weight));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dividing_by_a_covariance_undoes_multiplying_by_it() {
        // Its mean variance is 1, and it takes [1, 2] to [2.5, 1.5].
        let quotient = divided(vec![vec![2.5, 1.5]], &[vec![1.5, 0.5], vec![0.5, 0.5]], 0.0).concat();
        assert!((quotient[0] - 1.0).abs() < 1e-5 && (quotient[1] - 2.0).abs() < 1e-5, "{quotient:?}");
    }
}
