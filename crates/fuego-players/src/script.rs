//! The two spoilers. Each spends its initiative by a few fixed rules, and sets up and reacts as `standard` does.

use fuego_core::{Choice, Decision, RallyResult, Stands, View};
use fuego_table::Stream;

use crate::standard::{Risk, Seated, Standard, takes_commissar};
use crate::{Character, Player};

/// `rush` stops for a volley or a rally that is at least this likely to keep the initiative.
const GOOD_CHANCE: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Script {
    /// It shells, and then fires or rallies, whichever is likelier to succeed. It never moves.
    Turtle,
    /// It goes straight at the nearest objective or enemy, from cover to cover, and assaults when the odds favour it.
    Rush,
}

pub(crate) struct Scripted<const W: usize> {
    script: Script,
    seated: Seated<W>,
}

impl<const W: usize> Scripted<W> {
    pub fn new(script: Script, character: Character) -> Self {
        Self { script, seated: Seated::new(character) }
    }
}

impl<const W: usize> Player<W> for Scripted<W> {
    fn begin(&mut self) {
        self.seated.begin();
    }

    fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        let standard = self.seated.at(view.field, dice);
        match view.pending() {
            Decision::Act => standard.enter(view).unwrap_or_else(|| self.script.act(standard, view)),
            Decision::Join if self.script == Script::Turtle => Choice::Pass,
            _ => standard.choose(view, dice),
        }
    }
}

impl Script {
    fn act<const W: usize>(self, standard: &mut Standard<W>, view: &View<W>) -> Choice<W> {
        if let Some(safe) = standard.call_for_help(view).or_else(|| standard.best_shelling(view)) {
            return safe;
        }
        let shaken = if self == Self::Rush { view.pinned() | view.suppressed() } else { view.suppressed() };
        let (rally, volley) = (easiest_rally(view, shaken), standard.best_volley(view));
        let likelier = rally.into_iter().chain(volley).max_by(|a, b| a.1.total_cmp(&b.1));
        let at_least = |least: f32| likelier.filter(|&(_, chance)| chance >= least).map(|(choice, _)| choice);
        let choice = match self {
            Self::Turtle => standard.get_down(view),
            Self::Rush => match standard.best_dash(view) {
                Some((dash, Risk::None)) => Some(dash),
                Some((dash, Risk::Some)) => at_least(GOOD_CHANCE).or(Some(dash)),
                None => standard.get_down(view),
            },
        };
        choice.or(at_least(0.0)).unwrap_or(Choice::Pass)
    }
}

fn easiest_rally<const W: usize>(view: &View<W>, stands: Stands<W>) -> Option<(Choice<W>, f32)> {
    let rally = |stand| {
        let commissar = takes_commissar(view, stand);
        (Choice::Rally { stand, commissar }, view.rally_roll(stand, commissar).chance(RallyResult::Rallied) as f32)
    };
    let rallies = (stands & view.alive(view.side())).iter().map(rally);
    rallies.filter(|&(rally, chance)| chance > 0.0 && view.check(rally).is_ok()).max_by(|a, b| a.1.total_cmp(&b.1))
}
