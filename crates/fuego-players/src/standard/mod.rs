//! The `standard` player, and through a [`Temperament`] the styles that are built on it. It has four layers:
//!
//! - [`knowledge`] of the ground and the enemy;
//! - [`planning`], which sets up and gives each platoon a task;
//! - the [evaluation](crate::evaluation), which says how the game stands;
//! - [`execution`], which lists what could be done next, and picks by its [judgement](crate::judgement).

mod execution;
mod knowledge;
mod planning;
mod seated;
mod weights;

use fuego_core::{Choice, Decision, Field, StandId, Stands, View};
use fuego_table::{SpotId, Stream};

pub(crate) use execution::drill::Risk;
pub(crate) use execution::options::{Plan, Rated};
pub(crate) use execution::upkeep::takes_commissar;
pub(crate) use knowledge::posts::closeness;
pub(crate) use knowledge::stakes::{lead, reserves};
pub use planning::intentions::Intention;
pub use planning::plan::Task;
pub(crate) use seated::Seated;
pub(crate) use weights::Weights;

use execution::{air, assault, attention, calling, driving, fights, manoeuvre, options, upkeep};
pub(crate) use knowledge::race;
use knowledge::{dispositions, land, lanes, position, regions, stakes, threats};
use planning::{ambush, plan};

use crate::judgement::{Judge, Lesson};
use crate::{Character, Temperament};
use execution::journey::Route;

/// How many times its whim a move may seem worse than the best, and still be worked out.
const SLACK: f32 = 1.2;

pub(crate) struct Standard<const W: usize> {
    temperament: Temperament,
    judge: Judge,
    /// The usual ones, as the race against the clock has shifted them.
    w: Weights,
    plan: plan::Plan,
    /// That of the platoon whose moves are being weighed.
    task: plan::Task,
    /// For each [`land::seat`] that it has had on this table.
    lands: [Option<land::Land>; 4],
    /// An initiative, and the squads that have made a feint in it.
    decoys: (u32, Stands<W>),
    stakes: stakes::Stakes<W>,
    threats: threats::Threats<W>,
    ours: dispositions::Dispositions<W>,
    ground: position::Ground,
    regions: regions::Regions,
    lanes: lanes::Lanes<W>,
    quarries: assault::Quarries<W>,
    route: Route<W>,
    options: options::Options<W>,
    /// What it means to do as soon as those left in the open have got down.
    intended: Option<Rated<W>>,
    candidates: Vec<manoeuvre::Candidate<W>>,
    hopes: attention::Hopes<W>,
    /// The groups that are to get a look in this decision, each with its hope.
    parts: Vec<(f32, attention::Look, Stands<W>)>,
    /// These three hold while the moves of one decision are weighed.
    has_smoke: bool,
    /// Each observer, with a weapon that he can call.
    missions: Vec<(StandId, StandId)>,
    dread: f32,
    ambush: ambush::Scheme,
    roadmaps: Vec<driving::Roadmap>,
    /// Some gun starts hitched.
    has_tows: bool,
    /// For each vehicle with passengers, where it last stood and since which initiative.
    halts: Vec<Option<(SpotId, u32)>>,
}

impl<const W: usize> Standard<W> {
    pub fn new(character: &Character, field: &Field) -> Self {
        Self {
            temperament: character.temperament,
            judge: Judge::new(character.judgement.clone(), character.temperament.whim),
            w: Weights::USUAL,
            plan: plan::Plan::default(),
            task: plan::Task::default(),
            lands: Default::default(),
            decoys: (0, Stands::NONE),
            stakes: stakes::Stakes::new(field),
            threats: threats::Threats::new(field),
            ours: dispositions::Dispositions::new(field),
            ground: position::Ground::new(field),
            regions: regions::Regions::new(&field.table),
            lanes: lanes::Lanes::new(&field.table),
            quarries: assault::Quarries::default(),
            route: Route::default(),
            options: options::Options::default(),
            intended: None,
            candidates: Vec::with_capacity(64),
            hopes: attention::Hopes::new(field),
            parts: Vec::new(),
            has_smoke: false,
            missions: Vec::new(),
            dread: 0.0,
            ambush: ambush::Scheme::default(),
            roadmaps: Vec::new(),
            has_tows: field.battle.roster.stands.iter().any(|stand| stand.towed),
            halts: vec![None; field.battle.roster.stands.len()],
        }
    }

    /// Takes new likings for the ground. One fixed player would repeat one plan on a drawn table, and the result would
    /// be that plan's and not the scenario's.
    pub fn begin(&mut self, dice: &mut Stream) {
        self.forget(dice.word());
        self.ground.likings.fill_with(|| self.w.liking * dice.between(-1.0, 1.0));
    }

    pub fn take_on(&mut self, temperament: Temperament) {
        self.temperament = temperament;
        self.judge.set_whim(temperament.whim);
    }

    /// Its whims from now on follow from the seed.
    pub fn reseed(&mut self, seed: u64) {
        self.judge.reseed(seed);
    }

    pub fn forget(&mut self, seed: u64) {
        self.reseed(seed);
        (self.w, self.plan, self.task) = (Weights::USUAL, plan::Plan::default(), plan::Task::default());
        (self.decoys, self.intended) = ((0, Stands::NONE), None);
        self.stakes.forget();
        self.threats.forget();
        self.ground.forget();
        self.route.forget();
        self.hopes.forget();
        self.halts.fill(None);
        self.ambush = ambush::Scheme::default();
    }

    /// A choice, with how the networks bore on it.
    pub fn choose_and_note(&mut self, view: &View<W>, dice: &mut Stream) -> (Choice<W>, Vec<Lesson>) {
        self.judge.lessons = Some(Vec::new());
        (self.choose(view, dice), self.judge.lessons.take().unwrap_or_default())
    }

    pub fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        match view.pending() {
            Decision::Act => self.carry_on(view).unwrap_or_else(|| self.act(view)),
            Decision::React => self.react(view),
            Decision::HandOfFate => self.tempt_fate(view),
            Decision::Join => self.join(view),
            Decision::Support => self.support(view),
            Decision::RallyMover => upkeep::rally_mover(view),
            // The move was worth making when it was chosen.
            Decision::GoOn => Choice::Stand(view.movement().mover),
            Decision::Flak => self.fire_at_aircraft(view),
            Decision::Fights => self.count_fights(view),
            Decision::Opponent(stand) => fights::pick_opponent(view, stand),
            Decision::Option(option) => self.pick_option(view, option),
            Decision::LayMines => self.lay_mines(view),
            Decision::Deploy(_) => self.deploy(view, dice),
            Decision::Zone => self.pick_zone(view),
            Decision::GiveUp => self.give_up(view),
            Decision::NameHead => self.name_head(view),
            Decision::PlaceHead => self.place_head(view),
            Decision::FaceHead => self.face_head(view),
            Decision::Column => self.extend_column(view),
            Decision::AirRoll => air::use_superiority(view),
            Decision::Strafe => self.pick_strafing_target(view),
            Decision::Demand => calling::demand_feature(view),
            Decision::Cards => view.battle.politics.as_ref().map_or(Choice::Pass, |politics| {
                Choice::Cards(crate::lay_cards(&view.courtship(), politics, &view.rules().politics, false, dice))
            }),
            Decision::Work(_) | Decision::Over => Choice::Pass,
        }
    }

    /// Brings its plan, and what it knows of the stakes and the enemy, up to date.
    fn look(&mut self, view: &View<W>) {
        self.take_stock(view);
        self.threats.refresh(view, &self.w);
        self.ours.refresh(view);
    }

    /// The next action of something that needs no more thought.
    pub fn carry_on(&mut self, view: &View<W>) -> Option<Choice<W>> {
        let intended = self.intended.take().and_then(|rated| self.look_and_adopt(view, rated));
        intended.or_else(|| self.enter(view)).or_else(|| self.travel(view)).or_else(|| self.call_for_help(view))
    }

    /// Lists all that it could do. Moves that seem worse than the best by more than `slack` are not worked out in full.
    fn consider(&mut self, view: &View<W>, slack: f32, haste: Option<f32>) {
        self.look(view);
        self.options.restart();
        self.candidates.clear();
        self.consider_recon(view);
        if !view.only_the_head_moves() {
            self.consider_fire(view);
            self.consider_barrages(view);
            self.consider_air_attack(view);
            self.consider_rallies(view);
            self.consider_new_pcs(view);
            self.consider_chores(view);
            self.consider_transport(view);
            self.consider_retreats(view);
            self.consider_fixed_guns(view);
        }
        self.consider_moves(view, slack, haste.filter(|_| !self.judge.is_in_earnest()));
    }

    /// The best few things to do, passing among them, with its own choice first.
    pub fn shortlist(&mut self, view: &View<W>, length: usize) -> Vec<Rated<W>> {
        self.hopes.doubt_all();
        self.consider(view, 3.0, None);
        let choice = self.pick_plan(true);
        self.options.ranked(choice, length)
    }

    fn act(&mut self, view: &View<W>) -> Choice<W> {
        loop {
            self.consider(view, SLACK * self.temperament.whim, Some(self.temperament.haste));
            let rated = self.pick_plan(true);
            if let Some(choice) = self.adopt(view, rated) {
                return choice;
            }
        }
    }

    /// The first action of a plan that was thought of before the last action, or by another player.
    pub fn look_and_adopt(&mut self, view: &View<W>, rated: Rated<W>) -> Option<Choice<W>> {
        self.look(view);
        self.survey(view);
        self.find_dead_ground(view);
        // F10: a friend who has hugged the ground since may have opened a line to a nearer target.
        self.adopt(view, rated).filter(|&choice| view.check(choice).is_ok())
    }

    /// The first action of a plan. If the plan turns out to be impossible, it is not offered again.
    pub fn adopt(&mut self, view: &View<W>, rated: Rated<W>) -> Option<Choice<W>> {
        if let Some(stand) = self.should_hug(view, Some(&rated)) {
            self.intended = Some(rated);
            return Some(Choice::HugGround(stand));
        }
        match rated.plan {
            Plan::Now(choice) => {
                if matches!(
                    choice,
                    Choice::Clear { .. }
                        | Choice::Dismount(_)
                        | Choice::ReplacePc { .. }
                        | Choice::Crew { .. }
                        | Choice::Unbog(_)
                        | Choice::Alight { .. }
                        | Choice::Hitch { .. }
                        | Choice::Unhitch { .. }
                ) {
                    self.rethink();
                }
                Some(choice)
            }
            Plan::Feint(choice) => {
                self.note_feint(view, choice);
                Some(choice)
            }
            Plan::Go(journey) => self.set_out(view, journey),
            Plan::Screened(smoke, journey) => {
                self.route.await_smoke(view, journey);
                Some(smoke)
            }
        }
    }

    /// Has all that follows from the ground and its own stands worked out again.
    fn rethink(&mut self) {
        self.hopes.doubt_all();
        self.threats.version = self.threats.version.wrapping_add(1);
        self.ground.forget_goals();
    }
}

/// The item with the highest score.
#[inline(always)]
fn best_by<T: Copy>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(T) -> f32) -> Option<(T, f32)> {
    let mut best = None;
    for item in items {
        let score = score(item);
        if best.is_none_or(|(_, most)| score > most) {
            best = Some((item, score));
        }
    }
    best
}

/// `f32::min` in one instruction, since no weight is ever NaN.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
