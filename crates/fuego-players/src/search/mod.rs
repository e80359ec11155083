//! The `search` player. It takes `standard`'s best few plans and plays each out a little way, with
//! `standard` on both sides, on common dice and over guesses at what it cannot see.

mod guess;

use fuego_core::{Choice, Decision, Event, Game, Seeded, Side, StandId, View};
use fuego_table::{Purpose, Stream, mix};

use crate::standard::{Intention, Rated, Seated, Standard};
use crate::{Judgement, Player, Temperament};
use guess::guess;

/// The plans that are tried.
const BREADTH: usize = 6;
/// The initiatives that a playout runs for, this one included.
const HORIZON: u32 = 4;
/// To replace `standard`'s own choice, a plan must beat it by this many standard errors and an `EDGE`.
const DOUBT: f32 = 0.7;
const EDGE: f32 = 0.003;
/// The rounds that every plan is given.
const FIRST_CUT: u64 = 6;
/// A challenger stays in while it could be better by a `TRIFLE`, within this many standard errors.
const HOPE: f32 = 1.0;
const TRIFLE: f32 = 0.008;

pub(crate) struct SearchPlayer<const W: usize> {
    own: Seated<W>,
    playouts: Playouts<W>,
}

struct Playouts<const W: usize> {
    budget: u32,
    /// The players of a playout. They keep their study of the ground from one to the next, so each game has its own.
    stand_ins: Vec<Standard<W>>,
    /// The rolls made so far in a playout.
    rolls: Vec<u64>,
    events: Vec<Event>,
}

/// How much better than the first plan another has done, playout by playout.
#[derive(Clone, Copy, Default)]
struct Lead {
    playouts: f32,
    sum: f32,
    squares: f32,
}

impl Lead {
    /// The mean, less some standard errors.
    fn at_least(&self, errors: f32) -> f32 {
        let mean = self.sum / self.playouts.max(1.0);
        let variance = (self.squares - mean * self.sum).max(0.0) / (self.playouts - 1.0).max(1.0);
        if self.playouts < 2.0 { 0.0 } else { mean - errors * (variance / self.playouts).sqrt() }
    }
}

impl<const W: usize> SearchPlayer<W> {
    pub fn new(budget: u32) -> Self {
        let playouts = Playouts { budget, stand_ins: Vec::new(), rolls: Vec::new(), events: Vec::new() };
        Self { own: Seated::new(Temperament::STANDARD.into()), playouts }
    }
}

impl<const W: usize> Player<W> for SearchPlayer<W>
where
    for<'a> Game<'a, W>: Seeded<'a, W>,
{
    fn begin(&mut self) {
        self.own.begin();
        self.playouts.stand_ins.clear();
    }

    fn intentions(&self, view: &View<W>) -> Vec<Intention> {
        self.own.intentions(view)
    }

    fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        let own = self.own.at(view.field, dice);
        if view.pending() != Decision::Act {
            return own.choose(view, dice);
        }
        if let Some(settled) = own.carry_on(view) {
            return settled;
        }
        self.playouts.stand_ins.resize_with(2, || Standard::new(&Temperament::STANDARD.into(), view.field));
        loop {
            let plans = own.shortlist(view, BREADTH);
            let best = self.playouts.best_of(view, &plans, dice.word());
            if let Some(choice) = own.adopt(view, best) {
                return choice;
            }
        }
    }
}

impl<const W: usize> Playouts<W>
where
    for<'a> Game<'a, W>: Seeded<'a, W>,
{
    /// Plays rounds of one playout for each plan. A challenger drops out once it has little hope of
    /// being better, which leaves the budget to the close calls.
    fn best_of(&mut self, view: &View<W>, plans: &[Rated<W>], seed: u64) -> Rated<W> {
        let mut challengers: Vec<(Rated<W>, Lead)> =
            plans.iter().skip(1).map(|&plan| (plan, Lead::default())).collect();
        let (first, mut spent) = (plans[0], 0);
        for round in 0.. {
            if round >= FIRST_CUT {
                challengers.retain(|(_, lead)| lead.at_least(-HOPE) > TRIFLE);
            }
            spent += 1 + challengers.len() as u32;
            if challengers.is_empty() || spent > self.budget {
                break;
            }
            let game = guess(view, &mut Stream::new(seed, round, Purpose::SetUp));
            let dice = mix(seed ^ mix(round));
            let mark = self.play_out(&game, first, dice);
            for (plan, lead) in &mut challengers {
                let gap = self.play_out(&game, *plan, dice) - mark;
                *lead = Lead { playouts: lead.playouts + 1.0, sum: lead.sum + gap, squares: lead.squares + gap * gap };
            }
        }

        let merit = |lead: &Lead| lead.at_least(DOUBT) - EDGE;
        let best = challengers
            .into_iter()
            .filter(|(_, lead)| merit(lead) > 0.0)
            .max_by(|a, b| merit(&a.1).total_cmp(&merit(&b.1)));
        best.map_or(first, |(plan, _)| plan)
    }

    /// The prospects of the deciding side a little way after adopting a plan, less its luck.
    fn play_out(&mut self, start: &Game<W>, plan: Rated<W>, seed: u64) -> f32 {
        let (mut game, mut intended, mut luck) = (start.clone(), Some(plan), 0.0);
        let (judgement, side) = (Judgement::trained(), start.decider());
        self.stand_ins.iter_mut().for_each(|stand_in| stand_in.forget(seed));
        self.rolls.clear();
        self.events.clear();
        while game.outcome().is_none() && game.initiatives() < start.initiatives() + HORIZON {
            let player = &mut self.stand_ins[game.decider() as usize];
            let choice = game.show(game.decider(), |view| {
                let planned = intended.take().and_then(|plan| player.look_and_adopt(view, plan));
                planned.unwrap_or_else(|| player.choose(view, &mut Stream::new(seed, 0, Purpose::FirstPlayer)))
            });
            let mut dice = self.dice_for(choice, &game, seed);
            let played = judgement.play_for_luck(&mut game, choice, &mut dice, &mut self.events);
            luck += played.expect("`standard` makes only legal choices");
        }
        judgement.prospects(&mut game, side) - if side == Side::First { luck } else { -luck }
    }

    /// A roll falls the same way in every playout of a round, wherever in its initiative it comes.
    fn dice_for(&mut self, choice: Choice<W>, game: &Game<W>, seed: u64) -> Stream {
        let (kind, stand) = match choice {
            Choice::Fire { firers, .. } | Choice::Recon { firers, .. } => (1, firers.first()),
            Choice::React { firers, .. } => (2, firers.first()),
            Choice::Rally { stand, .. } => (3, Some(stand)),
            Choice::Barrage { weapon, .. } | Choice::Smoke { weapon, .. } => (4, Some(weapon)),
            Choice::HandOfFate { .. } => (5, None),
            _ if matches!(game.pending(), Decision::Join | Decision::Support) => (6, game.assaulted()),
            _ => (0, None),
        };
        let roll = u64::from(game.initiatives()) << 32 | kind << 16 | stand.map_or(0, StandId::index) as u64;

        let earlier = self.rolls.iter().filter(|&&each| each == roll).count() as u64;
        self.rolls.push(roll);
        Stream::new(seed ^ mix(roll), earlier, Purpose::Dice)
    }
}
