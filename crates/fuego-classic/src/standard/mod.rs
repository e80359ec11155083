//! The `standard` player, and through other weights the styles that are built on it.
//!
//! An initiative lasts until something fails, so the best order for a set of actions is by what each
//! gains for its risk of failing. Every option is given that rate, and the highest is taken: safe
//! actions come first without being told to.

mod air;
mod ambush;
mod assault;
mod attention;
mod calling;
mod charge;
mod defence;
mod deploy;
mod dispositions;
mod distances;
mod driving;
mod errands;
mod exposure;
mod facing;
mod feint;
mod fights;
mod journey;
mod lanes;
mod leadership;
mod manoeuvre;
mod orders;
mod outlook;
mod position;
mod posts;
mod regions;
mod scouting;
mod shooting;
mod shortlist;
mod specialists;
mod stakes;
mod threats;
mod transport;
mod upkeep;
mod ways;
mod weights;

use fuego_core::battle::TimeOut;
use fuego_core::{Choice, Decision, Field, StandId, Stands, View};
use fuego_table::{SpotId, Stream};

pub(crate) use deploy::fancy_for;
pub(crate) use orders::{Manner, Orders, Site};
pub(crate) use stakes::{reserves, standing, strength};
pub(crate) use weights::weights;
pub use weights::{Posture, Weights};

use journey::Route;
pub(crate) use shortlist::{Plan, Rated};
use shortlist::{Prospect, Shortlist};

pub(crate) struct Standard<const W: usize> {
    usual: Weights,
    /// The same with this game's temper.
    tempered: Weights,
    /// And then for its side's posture, once that is known.
    w: Weights,
    is_posed: bool,
    pub orders: Orders,
    /// That of the platoon whose moves are being weighed.
    manner: Manner,
    rivals: orders::Rivals,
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
    shortlist: Shortlist<W>,
    candidates: Vec<manoeuvre::Candidate<W>>,
    settled: attention::Settled<W>,
    hopes: attention::Hopes,
    /// These three hold while the moves of one decision are weighed.
    has_smoke: bool,
    /// Each observer, with a weapon that he can call.
    missions: Vec<(StandId, StandId)>,
    dread: f32,
    /// The stands for which this decision has found a move with some gain.
    tempted: Stands<W>,
    /// What those moves promise.
    prospects: Vec<Prospect<W>>,
    /// The initiative and the count of actions just after the latest shot.
    last_volley: Option<(u32, u32)>,
    ambush: ambush::Scheme,
    roadmaps: Vec<driving::Roadmap>,
    /// Some gun starts hitched.
    has_tows: bool,
    /// For each vehicle with passengers, where it last stood and since which initiative.
    halts: Vec<Option<(SpotId, u32)>>,
}

impl<const W: usize> Standard<W> {
    pub fn new(w: Weights, field: &Field) -> Self {
        Self {
            usual: w,
            tempered: w,
            w,
            is_posed: false,
            orders: Orders::default(),
            manner: Manner::default(),
            rivals: orders::Rivals::default(),
            decoys: (0, Stands::NONE),
            stakes: stakes::Stakes::new(field),
            threats: threats::Threats::new(field),
            ours: dispositions::Dispositions::new(field),
            ground: position::Ground::new(field),
            regions: regions::Regions::new(&field.table),
            lanes: lanes::Lanes::new(&field.table),
            quarries: assault::Quarries::default(),
            route: Route::default(),
            shortlist: Shortlist::new(),
            candidates: Vec::with_capacity(64),
            settled: attention::Settled::default(),
            tempted: Stands::NONE,
            prospects: Vec::new(),
            hopes: attention::Hopes::new(field),
            has_smoke: false,
            missions: Vec::new(),
            dread: 0.0,
            last_volley: None,
            ambush: ambush::Scheme::default(),
            roadmaps: Vec::new(),
            has_tows: field.battle.roster.stands.iter().any(|stand| stand.towed),
            halts: vec![None; field.battle.roster.stands.len()],
        }
    }

    /// Takes a new temper and new likings for the ground. One fixed player would repeat one plan on a
    /// drawn table, and the result would be that plan's and not the scenario's.
    pub fn begin(&mut self, dice: &mut Stream) {
        self.forget();
        self.tempered = self.usual;
        for weight in self.tempered.tunable() {
            let swing = self.usual.temper * dice.between(-1.0, 1.0);
            *weight *= (2.0 + swing) / (2.0 - swing);
        }
        self.ground.likings.fill_with(|| self.usual.liking * dice.between(-1.0, 1.0));
    }

    pub fn forget(&mut self) {
        (self.is_posed, self.manner, self.decoys) = (false, Manner::default(), (0, Stands::NONE));
        self.rivals = orders::Rivals::default();
        self.stakes.forget();
        self.threats.forget();
        self.ground.forget();
        self.route.forget();
        self.hopes.forget();
        self.last_volley = None;
        self.halts.fill(None);
        self.settled = attention::Settled::default();
        self.ambush = ambush::Scheme::default();
    }

    pub fn choose(&mut self, view: &View<W>, dice: &mut Stream) -> Choice<W> {
        self.take_posture(view);
        match view.pending() {
            Decision::Act => self.enter(view, dice).unwrap_or_else(|| self.act(view)),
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
            Decision::LayMines => self.lay_mines(view, dice),
            Decision::Deploy(stand) => self.deploy(view, stand, dice),
            Decision::Zone => self.pick_zone(view),
            Decision::GiveUp => self.give_up(view),
            Decision::NameHead => self.name_head(view),
            Decision::PlaceHead => self.place_head(view),
            Decision::FaceHead => self.face_head(view, dice),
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

    #[inline]
    fn take_posture(&mut self, view: &View<W>) {
        if !std::mem::replace(&mut self.is_posed, true) {
            self.w = self.tempered.in_posture(match view.battle.victory.time_out {
                TimeOut::Winner(party) if view.side_of(party) == view.side() => Some(Posture::Defence),
                TimeOut::Winner(_) => Some(Posture::Attack),
                _ => None,
            });
        }
    }

    /// Brings what it knows of the stakes and the enemy up to date.
    fn look(&mut self, view: &View<W>) {
        self.take_posture(view);
        self.stakes.refresh(view, &self.w);
        self.threats.refresh(view, &self.w);
        self.ours.refresh(view);
    }

    /// Whether the last action was a shot that kept the initiative, and a volley is very likely to.
    /// The moves were weighed before it, and can wait until the shooting gets harder.
    fn is_on_a_roll(&self, view: &View<W>) -> bool {
        let is_sure_shot = |best: &Rated<W>| {
            matches!(best.plan, Plan::Now(Choice::Fire { .. })) && best.prospect.keep >= self.w.sure_shot
        };
        self.last_volley == Some((view.initiatives(), view.actions()))
            && self.shortlist.length == 1
            && self.shortlist.plans.first().is_some_and(is_sure_shot)
    }

    /// The best few plans, best first. It is empty if passing is best.
    pub fn consider(&mut self, view: &View<W>, length: usize) -> &[Rated<W>] {
        self.look(view);
        self.shortlist.restart(length, &self.w);
        self.consider_recon(view);
        if !view.only_the_head_moves() {
            self.consider_fire(view);

            self.consider_rallies(view);
            self.consider_new_pcs(view);
            self.consider_chores(view);
            self.consider_transport(view);
            self.consider_retreats(view);
            self.consider_fixed_guns(view);
        }
        if self.w.moves && !self.is_on_a_roll(view) {
            self.consider_moves(view);
        }
        // Last, because they risk nothing and would hide any move that the same weapon's smoke could open.
        if !view.only_the_head_moves() {
            self.consider_barrages(view);
            self.consider_air_attack(view);
        }
        &self.shortlist.plans
    }

    fn act(&mut self, view: &View<W>) -> Choice<W> {
        if let Some(settled) = self.travel(view).or_else(|| self.call_for_help(view)) {
            return settled;
        }
        loop {
            let best = self.consider(view, 1).first().copied();
            if let Some(choice) = self.adopt(view, best) {
                return choice;
            }
        }
    }

    /// The first action of a plan that another player has thought of.
    pub fn look_and_adopt(&mut self, view: &View<W>, rated: Rated<W>) -> Option<Choice<W>> {
        self.look(view);
        self.survey(view);
        self.find_dead_ground(view);
        // F10: a friend who has hugged the ground since may have opened a line to a nearer target.
        self.adopt(view, Some(rated)).filter(|&choice| view.check(choice).is_ok())
    }

    /// The first action of a plan, or of passing. If the plan turns out to be impossible, it is
    /// not offered again.
    pub fn adopt(&mut self, view: &View<W>, rated: Option<Rated<W>>) -> Option<Choice<W>> {
        if let Some(stand) = self.should_hug(view, rated) {
            return Some(Choice::HugGround(stand));
        }
        match rated.map(|rated| rated.plan) {
            None => Some(Choice::Pass),
            Some(Plan::Now(choice)) => {
                if matches!(
                    choice,
                    Choice::Clear { .. }
                        | Choice::Dismount(_)
                        | Choice::Crew { .. }
                        | Choice::Unbog(_)
                        | Choice::Alight { .. }
                        | Choice::Hitch { .. }
                        | Choice::Unhitch { .. }
                ) {
                    self.settled = attention::Settled::default();
                    self.threats.version = self.threats.version.wrapping_add(1);
                    self.ground.forget_goals();
                }
                let shoots = matches!(choice, Choice::Fire { .. } | Choice::Barrage { .. });
                self.last_volley = shoots.then_some((view.initiatives(), view.actions() + 1));
                Some(choice)
            }
            Some(Plan::Feint(choice)) => {
                self.note_feint(view, choice);
                Some(choice)
            }
            Some(Plan::Go(journey)) => self.set_out(view, journey),
            Some(Plan::Screened(smoke, journey)) => {
                self.route.await_smoke(view, journey);
                Some(smoke)
            }
        }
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
