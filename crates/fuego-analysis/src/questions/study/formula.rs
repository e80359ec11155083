//! The formulas of a study: sums, differences and ratios of its figures, each with its interval.

use fuego_batch::Figure;
use fuego_batch::stats::{Estimate, RISK};
use fuego_scenario::Problem;
use fuego_scenario::study::Passage;
use indexmap::IndexMap;

use super::findings::{Piece, Quantity, Unit};

const MOST_WORDS: usize = 200;

/// A figure, with what is needed to put it into a longer formula. Rates and their differences are fractions.
#[derive(Clone)]
pub(super) enum Term {
    Rate(Figure),
    Points(Figure),
    /// None if the divisor cannot be told from nothing.
    Ratio(Option<Estimate>),
    /// A count for each game.
    Mean(f64),
}

impl Term {
    pub fn figure(&self) -> Result<&Figure, Problem> {
        match self {
            Self::Rate(figure) | Self::Points(figure) => Ok(figure),
            _ => Err(Problem::new("a ratio or a count cannot be part of a longer formula")),
        }
    }

    pub fn quantity(&self) -> Quantity {
        let (unit, estimate) = match self {
            Self::Rate(figure) => {
                let Estimate { value, low, high } = figure.interval(RISK);
                (Unit::Rate, Some(Estimate { value, low: low.max(0.0), high: high.min(1.0) }))
            }
            Self::Points(figure) => (Unit::Difference, Some(figure.interval(RISK))),
            Self::Ratio(estimate) => (Unit::Ratio, *estimate),
            &Self::Mean(value) => (Unit::Mean, Some(Estimate { value, low: value, high: value })),
        };
        Quantity { unit, estimate }
    }
}

/// Every figure by its name.
#[derive(Default)]
pub(super) struct Figures(pub IndexMap<String, Term>);

type Words<'a> = std::iter::Peekable<std::str::SplitWhitespace<'a>>;

impl Figures {
    /// Reads `SUM` or `TERM / TERM`. The signs need spaces round them, since names have hyphens.
    pub fn work_out(&self, formula: &str) -> Result<Term, Problem> {
        let spaced = formula.replace('(', " ( ").replace(')', " ) ");
        if spaced.split_whitespace().count() > MOST_WORDS {
            return Err(Problem::new(format!("a formula is over the limit of {MOST_WORDS} words")));
        }
        let mut words = spaced.split_whitespace().peekable();
        let first = self.term(&mut words)?;
        let whole = if words.next_if_eq(&"/").is_some() {
            Term::Ratio(first.figure()?.in_units_of(self.term(&mut words)?.figure()?, RISK))
        } else {
            self.sum(first, &mut words)?
        };
        match words.next() {
            None => Ok(whole),
            Some(word) => Err(Problem::new(format!("`{word}` is out of place in `{}`", formula.trim()))
                .help("write a - b + 2 * c, or (a - b) / (c - d)")),
        }
    }

    fn sum(&self, mut sum: Term, words: &mut Words) -> Result<Term, Problem> {
        while let Some(sign) = words.next_if(|word| ["+", "-"].contains(word)) {
            let term = self.term(words)?.figure()?.clone();
            sum = Term::Points(sum.figure()?.plus(&term.times(if sign == "+" { 1.0 } else { -1.0 })));
        }
        Ok(sum)
    }

    fn term(&self, words: &mut Words) -> Result<Term, Problem> {
        let word = words.next().ok_or_else(|| Problem::new("a formula ends too soon"))?;
        match word.parse::<f64>().ok().filter(|number| number.abs() < 1e6) {
            Some(factor) if words.next_if_eq(&"*").is_some() => {
                Ok(Term::Points(self.term(words)?.figure()?.clone().times(factor)))
            }
            Some(points) => Ok(Term::Points(Figure::exact(points / 100.0))),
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
    pub fn fill(&self, passage: &Passage) -> Result<Vec<Piece>, Problem> {
        let (mut filled, mut rest) = (Vec::new(), passage.text.trim());
        while let Some((before, inside)) = rest.split_once('{') {
            let (formula, after) =
                inside.split_once('}').ok_or_else(|| passage.place.blame(Problem::new("a `{` is never closed")))?;
            let figure = self.work_out(formula).map_err(|problem| passage.place.blame(problem))?.quantity();
            filled.extend([Piece::Text(before.to_owned()), Piece::Figure(figure)]);
            rest = after;
        }
        filled.push(Piece::Text(rest.to_owned()));
        Ok(filled)
    }

    /// Reads `FORMULA < N` or `FORMULA > N`, and gives the figure if its whole interval does not bear that out.
    pub fn objection(&self, claim: &str) -> Result<Option<Quantity>, Problem> {
        let bound = claim
            .split_once(['<', '>'])
            .and_then(|(formula, bound)| Some((formula, bound.trim().parse::<f64>().ok()?)));
        let (formula, bound) = bound.ok_or_else(|| Problem::new("a claim is FORMULA < NUMBER or FORMULA > NUMBER"))?;
        let quantity = self.work_out(formula)?.quantity();
        let holds = |found: Estimate| if claim.contains('<') { found.high < bound } else { found.low > bound };
        Ok((!quantity.as_written().is_some_and(holds)).then_some(quantity))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures() -> Figures {
        let rates = [("a", 0.6), ("b-side", 0.5), ("c.-1", 0.45)];
        Figures(rates.map(|(name, rate)| (name.to_owned(), Term::Rate(Figure::exact(rate)))).into())
    }

    #[test]
    fn formulas_keep_their_brackets_and_take_numbers_as_points() {
        for (formula, expected) in
            [("a - (b-side - c.-1)", 55.0), ("2 * (a - 50) - b-side", -30.0), ("(a - b-side) / (b-side - c.-1)", 2.0)]
        {
            let found = figures().work_out(formula).unwrap().quantity().as_written().unwrap().value;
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
