//! The formulas of a study: sums, differences and ratios of its figures, each with its interval.

use fuego_batch::Figure;
use fuego_batch::stats::{Estimate, RISK};
use fuego_report::text;
use fuego_scenario::Problem;
use fuego_scenario::study::Passage;
use indexmap::IndexMap;

const MOST_WORDS: usize = 200;

/// Rates and their differences are fractions.
#[derive(Clone)]
pub enum Quantity {
    Rate(Figure),
    Points(Figure),
    /// None if the divisor cannot be told from nothing.
    Ratio(Option<Estimate>),
    /// A count for each game.
    Mean(f64),
}

impl Quantity {
    pub fn figure(&self) -> Result<&Figure, Problem> {
        match self {
            Self::Rate(figure) | Self::Points(figure) => Ok(figure),
            _ => Err(Problem::new("a ratio or a count cannot be part of a longer formula")),
        }
    }

    pub fn estimate(&self) -> Option<Estimate> {
        match self {
            Self::Rate(figure) => {
                let Estimate { value, low, high } = figure.interval(RISK);
                Some(Estimate { value, low: low.max(0.0), high: high.min(1.0) })
            }
            Self::Points(figure) => Some(figure.interval(RISK)),
            Self::Ratio(estimate) => *estimate,
            &Self::Mean(value) => Some(Estimate { value, low: value, high: value }),
        }
    }

    /// In the units that it is written in.
    pub fn as_written(&self) -> Option<Estimate> {
        let scale = if self.figure().is_ok() { 100.0 } else { 1.0 };
        self.estimate().map(|each| Estimate {
            value: scale * each.value,
            low: scale * each.low,
            high: scale * each.high,
        })
    }

    pub fn unit(&self) -> &'static str {
        match self {
            Self::Rate(_) => "rate",
            Self::Points(_) => "difference",
            Self::Ratio(_) => "ratio",
            Self::Mean(_) => "mean",
        }
    }

    pub fn in_table(&self) -> String {
        match (self, self.estimate()) {
            (_, None) => "not measurable".to_owned(),
            (Self::Rate(_), Some(rate)) => text::estimate(&rate),
            (Self::Points(_), Some(points)) => text::change(&points, 100.0),
            (Self::Ratio(_), Some(Estimate { value, low, high })) => {
                format!("{value:.1} ({low:.1} to {high:.1})").replace("-0.0", "0.0")
            }
            (Self::Mean(mean), _) => format!("{mean:.2}"),
        }
    }

    fn in_prose(&self) -> String {
        match (self, self.estimate()) {
            (Self::Points(_), Some(points)) if points.low > 0.0 => text::points(&points).replace('+', ""),
            (Self::Points(_), Some(points)) => text::points(&points),
            _ => self.in_table(),
        }
    }
}

/// Every figure by its name.
#[derive(Default)]
pub struct Figures(pub IndexMap<String, Quantity>);

type Words<'a> = std::iter::Peekable<std::str::SplitWhitespace<'a>>;

impl Figures {
    /// Reads `SUM` or `TERM / TERM`. The signs need spaces round them, since names have hyphens.
    pub fn work_out(&self, formula: &str) -> Result<Quantity, Problem> {
        let spaced = formula.replace('(', " ( ").replace(')', " ) ");
        if spaced.split_whitespace().count() > MOST_WORDS {
            return Err(Problem::new(format!("a formula is over the limit of {MOST_WORDS} words")));
        }
        let mut words = spaced.split_whitespace().peekable();
        let first = self.term(&mut words)?;
        let whole = if words.next_if_eq(&"/").is_some() {
            Quantity::Ratio(first.figure()?.in_units_of(self.term(&mut words)?.figure()?, RISK))
        } else {
            self.sum(first, &mut words)?
        };
        match words.next() {
            None => Ok(whole),
            Some(word) => Err(Problem::new(format!("`{word}` is out of place in `{}`", formula.trim()))
                .help("write a - b + 2 * c, or (a - b) / (c - d)")),
        }
    }

    fn sum(&self, mut sum: Quantity, words: &mut Words) -> Result<Quantity, Problem> {
        while let Some(sign) = words.next_if(|word| ["+", "-"].contains(word)) {
            let term = self.term(words)?.figure()?.clone();
            sum = Quantity::Points(sum.figure()?.plus(&term.times(if sign == "+" { 1.0 } else { -1.0 })));
        }
        Ok(sum)
    }

    fn term(&self, words: &mut Words) -> Result<Quantity, Problem> {
        let word = words.next().ok_or_else(|| Problem::new("a formula ends too soon"))?;
        match word.parse::<f64>().ok().filter(|number| number.abs() < 1e6) {
            Some(factor) if words.next_if_eq(&"*").is_some() => {
                Ok(Quantity::Points(self.term(words)?.figure()?.clone().times(factor)))
            }
            Some(points) => Ok(Quantity::Points(Figure::exact(points / 100.0))),
            None if word == "(" => {
                let sum = self.sum(self.term(words)?, words)?;
                words
                    .next_if_eq(&")")
                    .map(|_| sum)
                    .ok_or_else(|| Problem::new("a bracket holds one sum, and must be closed"))
            }
            None => {
                self.0.get(word).cloned().ok_or_else(|| {
                    Problem::new(format!("the study has no figure `{word}`")).suggest(word, self.0.keys())
                })
            }
        }
    }

    /// Prose with each `{formula}` worked out.
    pub fn fill(&self, passage: &Passage) -> Result<String, Problem> {
        let (mut filled, mut rest) = (String::new(), passage.text.trim());
        while let Some((before, inside)) = rest.split_once('{') {
            let (formula, after) =
                inside.split_once('}').ok_or_else(|| passage.place.blame(Problem::new("a `{` is never closed")))?;
            filled += before;
            filled += &self.work_out(formula).map_err(|problem| passage.place.blame(problem))?.in_prose();
            rest = after;
        }
        Ok(filled + rest)
    }

    /// Reads `FORMULA < N` or `FORMULA > N`, and gives the figure if its whole interval does not bear that out.
    pub fn objection(&self, claim: &str) -> Result<Option<String>, Problem> {
        let bound = claim
            .split_once(['<', '>'])
            .and_then(|(formula, bound)| Some((formula, bound.trim().parse::<f64>().ok()?)));
        let (formula, bound) = bound.ok_or_else(|| Problem::new("a claim is FORMULA < NUMBER or FORMULA > NUMBER"))?;
        let quantity = self.work_out(formula)?;
        let holds = |found: Estimate| if claim.contains('<') { found.high < bound } else { found.low > bound };
        Ok((!quantity.as_written().is_some_and(holds)).then(|| quantity.in_prose()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures() -> Figures {
        let rates = [("a", 0.6), ("b-side", 0.5), ("c.-1", 0.45)];
        Figures(rates.map(|(name, rate)| (name.to_owned(), Quantity::Rate(Figure::exact(rate)))).into())
    }

    #[test]
    fn formulas_keep_their_brackets_and_take_numbers_as_points() {
        for (formula, expected) in
            [("a - (b-side - c.-1)", 55.0), ("2 * (a - 50) - b-side", -30.0), ("(a - b-side) / (b-side - c.-1)", 2.0)]
        {
            let found = figures().work_out(formula).unwrap().as_written().unwrap().value;
            assert!((found - expected).abs() < 1e-9, "{formula}: {found}");
        }
        for wrong in ["a - b-side / a", "a / a - a", "(a", "a -", "", "a a", "a-b", "(a / a)"] {
            assert!(figures().work_out(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_claim_fails_unless_it_is_borne_out() {
        let holds = |claim| figures().objection(claim).unwrap().is_none();
        assert!(holds("a - b-side > 9") && holds("a < 61") && !holds("a - b-side > 11"));
        assert!(!holds("a / (b-side - a) < 100"));
    }
}
