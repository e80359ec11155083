//! What a variant does to each measure, and whether that is enough to matter.

use serde::{Deserialize, Serialize};

use crate::figure::Figure;
use crate::stats::Estimate;
use crate::{Measure, Metric, Series, without_luck};

/// How far a metric can move and still be the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// In percentage points for a rate, and otherwise in the metric's own unit.
    Points(f64),
    /// In percent of the base.
    Percent(f64),
}

/// One for each [`Metric`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerances(pub [Tolerance; 5]);

impl Default for Tolerances {
    fn default() -> Self {
        use Tolerance::*;
        Self([Points(3.0), Points(3.0), Points(5.0), Percent(15.0), Percent(15.0)])
    }
}

/// As `--tolerance` takes them.
impl std::fmt::Display for Tolerances {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let part = |metric: Metric| match self.0[metric as usize] {
            Tolerance::Points(points) => format!("{}={points}", metric.name()),
            Tolerance::Percent(percent) => format!("{}={percent}%", metric.name()),
        };
        formatter.write_str(&Metric::ALL.map(part).join(","))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shift {
    Same,
    Changed,
    Undecided,
    /// Every game went exactly as before.
    NotTriggered,
}

impl Shift {
    pub fn name(self) -> &'static str {
        ["same", "changed", "undecided", "not-triggered"][self as usize]
    }
}

/// A figure held against a band: `Same` is inside it, and `Changed` outside.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Test {
    pub estimate: Estimate,
    pub band: [f64; 2],
    pub verdict: Shift,
    /// The least risk at which it could be called outside.
    #[serde(skip)]
    pub(crate) doubt: f64,
}

impl Test {
    /// Whether its interval leaves out zero, however small it is.
    pub fn is_real(&self) -> bool {
        self.estimate.leaves_out_zero()
    }

    /// `range` is the values that the figure can have at all, and `slack` how far unfinished games could move it.
    pub(crate) fn new(figure: &Figure, band: [f64; 2], range: [f64; 2], slack: f64, enough: bool, risk: f64) -> Self {
        let Estimate { value, low, high } = figure.interval(risk);
        let estimate = Estimate { value, low: (low - slack).max(range[0]), high: (high + slack).min(range[1]) };
        let doubt = if enough { figure.risk_of_calling_outside([band[0] - slack, band[1] + slack]) } else { 1.0 };
        let verdict = match doubt < risk {
            true => Shift::Changed,
            false if enough && band[0] <= estimate.low && estimate.high <= band[1] => Shift::Same,
            false => Shift::Undecided,
        };
        Self { estimate, band, verdict, doubt }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Difference {
    pub measure: Measure,
    pub base: f64,
    /// Of the variant minus the base.
    pub test: Test,
    /// How many times as many games would be needed without pairing.
    pub pairing: f64,
    /// The same without taking off the luck of the dice, and the difference that there would then be.
    pub adjustment: f64,
    pub plain: f64,
}

/// The same games, as played by a base and by a variant of it.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub base: &'a Series,
    pub variant: &'a Series,
    /// The variant is known to be the base over again.
    pub is_copy: bool,
}

impl Pair<'_> {
    /// The variant less the base. A gap in score has the luck of the dice taken off it, where that was weighed in both.
    pub fn gap(&self, measure: Measure) -> Figure {
        let party = measure.party.filter(|_| measure.metric == Metric::Score && !self.base.repeats(self.variant));
        let adjusted = party.and_then(|party| without_luck(party, self.variant, Some(self.base)));
        adjusted.unwrap_or_else(|| self.variant.mean(measure).minus(&self.base.mean(measure)))
    }

    pub fn difference(&self, measure: Measure, tolerances: &Tolerances, risk: f64) -> Difference {
        let (base, variant) = (self.base.mean(measure), self.variant.mean(measure));
        let (plain, gap, is_repeat) = (variant.minus(&base), self.gap(measure), self.base.repeats(self.variant));
        let tolerance = match tolerances.0[measure.metric as usize] {
            Tolerance::Points(points) if measure.metric.is_rate() => points / 100.0,
            Tolerance::Points(units) => units,
            Tolerance::Percent(percent) => base.value * percent / 100.0,
        };
        let range = match () {
            _ if self.is_copy && is_repeat => 0.0,
            _ if measure.metric.is_rate() => 1.0,
            _ => f64::MAX,
        };
        let slack = if measure.metric.is_rate() && !is_repeat {
            self.base.unfinished() + self.variant.unfinished()
        } else {
            0.0
        };
        let enough = self.variant.is_long_enough();
        let mut test = Test::new(&gap, [-tolerance, tolerance], [-range, range], slack, enough, risk);
        if is_repeat && (enough || self.is_copy) {
            test.verdict = if self.is_copy { Shift::Same } else { Shift::NotTriggered };
        }
        let pairing = (base.variance() + variant.variance()) / plain.variance().max(f64::MIN_POSITIVE);
        let adjustment = if gap.variance() > 0.0 { plain.variance() / gap.variance() } else { 1.0 };
        Difference { measure, base: base.value, test, pairing, adjustment, plain: plain.value }
    }
}
