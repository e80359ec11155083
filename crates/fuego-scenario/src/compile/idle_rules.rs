//! Warns of each rule that has been changed, but that the scenario never consults.

use fuego_core::Contest;
use fuego_core::rules::MoraleFailure;

use super::Compiler;
use crate::source::Origin;

/// The settings that only a table brings into play, by the start of their keys.
const OF_THE_TABLE: &str = "initiative. fire.friends_block fire.nearest fire.arc reaction. \
    hidden. recon. close_combat. indirect. mines. wire. works. armour. passengers. towing. buildings. contours. table. \
    generator. hand_of_fate. air. night. ambush. bogging.";

impl Compiler<'_> {
    pub(super) fn doubt_idle_rules(&mut self, changed: &[(String, Origin)], contest: &Contest) {
        let (rules, morale) = (self.rules, &self.rules.morale);
        let has_contours = |battle: &fuego_core::Battle| {
            battle.ground.drawn.features.iter().any(|feature| rules.terrain[feature.terrain].contour)
        };
        let is_flat = !rules.contours.hills_rise && contest.battle().is_some_and(|battle| !has_contours(battle));
        let is_drawn = contest.battle().is_some_and(|battle| battle.ground.generator.is_none());
        let clock = contest.battle().and_then(|battle| battle.clock);
        let gets_dark = clock.and_then(|clock| {
            let start = clock.start?;
            Some((0..clock.length).step_by(clock.step as usize).any(|gone| rules.night.covers(start + gone)))
        });
        let has_commissar = contest.roster().stands.iter().any(|stand| stand.profile.commissar);
        let untested = match morale.test_failure {
            MoraleFailure::ByMargin => "no unit tests while `morale.test_below` is 0; Grein's test has it at 50",
            _ => "no unit tests while `morale.test_below` is 0",
        };
        let switches = [
            (OF_THE_TABLE, matches!(contest, Contest::Exchange(_)), "an exchange has only direct fire and rallies"),
            ("morale.test_failure morale.test_unit", morale.test_below == 0, untested),
            ("morale.break_unit", morale.break_at == 0, "nothing breaks while `morale.break_at` is 0"),
            ("morale.army_losses", !morale.army, "`morale.army` is false"),
            ("night.", gets_dark.is_none(), "with no `clock.start` it is never night"),
            ("night.moves night.linear night.pivot", gets_dark == Some(false), "the game is over before night falls"),
            ("generator.", is_drawn, "the table has no `generator`"),
            ("generator.ring_gap", !rules.generator.ring_houses, "`generator.ring_houses` is false"),
            ("contours.", is_flat, "the table has no contours"),
            ("commissar.", !has_commissar, "neither side has a commissar"),
        ];
        for (key, origin) in changed {
            let is_off = |(keys, is_idle, _): &&(&str, bool, &str)| {
                *is_idle && keys.split(' ').any(|start| key.starts_with(start))
            };
            let climbed = key.strip_prefix("terrain.").and_then(|key| key.strip_suffix(".climb_on"));
            let is_no_cliff =
                climbed.and_then(|name| rules.terrain.find(name)).is_some_and(|id| !rules.terrain[id].cliff);
            let reason = switches
                .iter()
                .find(is_off)
                .map(|(.., reason)| *reason)
                .or(is_no_cliff.then_some("only a cliff is climbed"));
            self.warnings.extend(reason.map(|reason| origin.problem(format!("`{key}` changes nothing: {reason}"))));
        }
    }
}
