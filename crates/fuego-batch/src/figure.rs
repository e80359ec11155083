//! A mean over the stretches of a run, or a sum of such means, with what its interval needs.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::stats::Estimate;

#[derive(Clone, Debug)]
pub struct Figure {
    pub value: f64,
    /// Each stretch's share of the error. Those of variants that played the same games cancel.
    residuals: Vec<f64>,
    /// The variance of one more game that went another way, so that no spread never means no doubt.
    floor: f64,
    freedom: f64,
}

impl Figure {
    /// From each stretch's sum and games.
    pub(crate) fn ratio(stretches: &[(f64, f64)], is_rate: bool) -> Self {
        let games = stretches.iter().map(|&(_, games)| games).sum::<f64>().max(1.0);
        let value = stretches.iter().map(|&(sum, _)| sum).sum::<f64>() / games;
        // A large stretch pulls the mean toward itself, which would hide some of its own error.
        let residual = |&(sum, size): &(f64, f64)| (sum - value * size) / (games * (games - size).max(1.0)).sqrt();
        // Satterthwaite's, for stretches of unequal size.
        let freedom = games * games / stretches.iter().map(|&(_, size)| size * size).sum::<f64>().max(1.0) - 1.0;
        // With one stretch or none there is no spread to go by.
        let one_game = if is_rate { 1.0 } else { value } / if freedom < 0.5 { 1.0 } else { games };
        Self {
            value,
            residuals: stretches.iter().map(residual).collect(),
            floor: one_game * one_game,
            freedom: freedom.max(1.0),
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        let residual = |figure: &Self, index| figure.residuals.get(index).copied().unwrap_or(0.0);
        let stretches = 0..self.residuals.len().max(other.residuals.len());
        Self {
            value: self.value - other.value,
            residuals: stretches.map(|index| residual(self, index) - residual(other, index)).collect(),
            floor: self.floor + other.floor,
            freedom: self.freedom.min(other.freedom),
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.minus(&other.clone().times(-1.0))
    }

    /// A number that is known exactly.
    pub fn exact(value: f64) -> Self {
        Self { value, residuals: Vec::new(), floor: 0.0, freedom: 10_000.0 }
    }

    /// The slope of the least-squares line through some figures, of which two must be at different places.
    pub fn slope(points: &[(f64, &Self)]) -> Self {
        let middle = points.iter().map(|&(x, _)| x).sum::<f64>() / points.len() as f64;
        let spread: f64 = points.iter().map(|&(x, _)| (x - middle) * (x - middle)).sum();
        points.iter().fold(Self::exact(0.0), |sum, &(x, figure)| sum.plus(&figure.clone().times((x - middle) / spread)))
    }

    pub fn times(mut self, factor: f64) -> Self {
        self.residuals.iter_mut().for_each(|residual| *residual *= factor);
        Self { value: self.value * factor, floor: self.floor * factor * factor, ..self }
    }

    fn covariance(&self, other: &Self) -> f64 {
        self.residuals.iter().zip(&other.residuals).map(|(a, b)| a * b).sum()
    }

    /// The multiple of another figure's error that best matches this one's, in the stretches that pass a test.
    pub(crate) fn share_of(&self, other: &Self, is_used: impl Fn(usize) -> bool) -> f64 {
        let pairs = self.residuals.iter().zip(&other.residuals).enumerate().filter(|&(stretch, _)| is_used(stretch));
        let (shared, own) = pairs.fold((0.0, 0.0), |(shared, own), (_, (a, b))| (shared + a * b, own + b * b));
        if own > 0.0 { shared / own } else { 0.0 }
    }

    pub fn variance(&self) -> f64 {
        self.covariance(self) + self.floor
    }

    fn distribution(&self) -> StudentsT {
        StudentsT::new(0.0, 1.0, self.freedom).expect("there is at least one degree of freedom")
    }

    /// The interval that misses the truth with this chance.
    pub fn interval(&self, risk: f64) -> Estimate {
        let reach = self.distribution().inverse_cdf(1.0 - risk / 2.0) * self.variance().sqrt();
        Estimate { value: self.value, low: self.value - reach, high: self.value + reach }
    }

    /// The least risk at which the interval lies wholly outside a band.
    pub(crate) fn risk_of_calling_outside(&self, [low, high]: [f64; 2]) -> f64 {
        let beyond = (low - self.value).max(self.value - high);
        if beyond <= 0.0 { 1.0 } else { 2.0 * self.distribution().sf(beyond / self.variance().sqrt()) }
    }

    /// Fieller's interval for this figure in units of another. There is none unless the unit is surely above zero.
    pub fn in_units_of(&self, unit: &Self, risk: f64) -> Option<Estimate> {
        let t = self.distribution().inverse_cdf(1.0 - risk / 2.0);
        let a = unit.value * unit.value - t * t * unit.variance();
        let b = self.value * unit.value - t * t * self.covariance(unit);
        let c = self.value * self.value - t * t * self.variance();
        let root = (b * b - a * c).max(0.0).sqrt();
        (a > 0.0 && unit.value > 0.0).then(|| Estimate {
            value: self.value / unit.value,
            low: (b - root) / a,
            high: (b + root) / a,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wins(sums: impl Fn(usize) -> usize) -> Figure {
        Figure::ratio(&Vec::from_iter((0..40).map(|block| (sums(block) as f64, 16.0))), true)
    }

    #[test]
    fn equal_stretches_give_the_usual_t_interval() {
        let margin = wins(|block| 16 * (block % 2)).interval(0.05).margin();
        assert!((margin - 2.0227 * (0.25f64 / 39.0).sqrt()).abs() < 1e-4);
    }

    #[test]
    fn pairing_cancels_what_both_variants_share_but_leaves_some_doubt() {
        let gap = wins(|block| 1 + 14 * (block % 2)).minus(&wins(|block| 14 * (block % 2))).interval(0.05);
        assert!((gap.value - 1.0 / 16.0).abs() < 1e-12 && (0.003..0.006).contains(&gap.margin()));
    }

    #[test]
    fn a_slope_is_that_of_the_line_and_its_error_that_of_the_ends() {
        let figures = [0, 1, 2].map(|step| wins(|block| 2 * step + block * (step + 1) % 5));
        let slope = Figure::slope(&[(0.0, &figures[0]), (1.0, &figures[1]), (2.0, &figures[2])]).interval(0.05);
        let ends = figures[2].minus(&figures[0]).times(0.5).interval(0.05);
        assert!((slope.value - 0.125).abs() < 1e-12 && (slope.margin() - ends.margin()).abs() < 1e-12);
    }

    #[test]
    fn the_ends_of_a_fieller_interval_are_where_the_difference_is_just_significant() {
        let (top, unit) = (wins(|block| 6 + block % 5), wins(|block| 2 + block % 3 + block % 5 / 2));
        let ratio = top.in_units_of(&unit, 0.05).unwrap();
        assert!(top.minus(&unit.clone().times(ratio.low)).interval(0.05).low.abs() < 1e-9);
        assert!(top.minus(&unit.clone().times(ratio.high)).interval(0.05).high.abs() < 1e-9);
        let nothing = wins(|block| block % 2 * 8).minus(&wins(|block| block % 3 * 4));
        assert_eq!(top.in_units_of(&nothing, 0.05), None);
    }
}
