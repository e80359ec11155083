//! The chance of winning from a view, by a small network that self-play has trained.

mod features;
mod firefight;
mod luck;

use features::Standing;
pub use features::{Features, features};

use crate::Judgement;

/// The features of one side, those of the other, and a constant.
pub(crate) const INPUTS: usize = 2 * Standing::NAMES.len() + 1;

pub(crate) fn row_names() -> impl Iterator<Item = String> {
    let of = |side| Standing::NAMES.iter().map(move |feature| format!("{side}.{feature}"));
    of("own").chain(of("enemy")).chain(["constant", "output"].map(String::from))
}

/// The inputs as each side has them, with the sign of that side's rating.
fn both_ways(features: &Features) -> [([f32; INPUTS], f32); 2] {
    let [own, enemy] = &features.0.map(Standing::values);
    [(own, enemy, 1.0), (enemy, own, -1.0)].map(|(first, second, sign)| {
        let mut inputs = [1.0; INPUTS];
        inputs[..Standing::NAMES.len()].copy_from_slice(first);
        inputs[Standing::NAMES.len()..INPUTS - 1].copy_from_slice(second);
        (inputs, sign)
    })
}

impl Judgement {
    /// The score that the viewing side can expect, with a draw as a half. Both sides are rated by the same weights and
    /// one rating is taken from the other, so the two chances add up to one.
    pub fn chance(&self, features: &Features) -> f32 {
        let rating = |(inputs, sign): ([f32; INPUTS], f32)| {
            sign * self.evaluation.outputs(self.evaluation.sums(Default::default(), 0, &inputs)).sum::<f32>()
        };
        1.0 / (1.0 + libm::expf(-both_ways(features).map(rating).iter().sum::<f32>()))
    }

    /// Adds to `gradient` the change that would raise the odds of a position by a push.
    pub(crate) fn blame_evaluation(&self, features: &Features, push: f32, gradient: &mut Self) {
        for (inputs, sign) in both_ways(features) {
            self.evaluation.blame(&inputs, &[sign * push], &mut gradient.evaluation);
        }
    }
}

#[cfg(test)]
mod tests {
    use fuego_core::Side;

    use super::*;
    use crate::testing::at_the_start;

    #[test]
    fn the_two_sides_chances_add_up_to_one() {
        let [own, enemy] = at_the_start("village", &[], Side::First, features).0;
        let [one, other] = [[own, enemy], [enemy, own]].map(|sides| Judgement::trained().chance(&Features(sides)));
        assert!(one != other && (one + other - 1.0).abs() < 1e-5);
    }

    #[test]
    fn more_platoons_better_morale_and_a_longer_clock_all_favour_an_attack() {
        let chance =
            |settings: &[&str]| Judgement::trained().chance(&at_the_start("village", settings, Side::First, features));
        for worse in ["vars.attackers=2", "side.nationalists.morale=green", "clock.length=60"] {
            assert!(chance(&[worse]) < chance(&[]) - 0.03, "{worse}");
        }
    }

    #[test]
    fn its_features_follow_a_house_rule() {
        let firepower = |settings: &[&str]| at_the_start("village", settings, Side::First, features).0[0].firepower;
        assert!(firepower(&["rules.stand.rifle.dice=4"]) > 1.2 * firepower(&[]));
    }
}
