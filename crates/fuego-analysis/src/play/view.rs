//! All that one side is shown of a game.

use fuego_core::stands::WIDEST;
use fuego_core::{Condition, Decision, Side, Situation, StandId, Stands, View};
use fuego_scenario::Problem;
use fuego_scenario::spelling::amount;
use fuego_table::FeatureId;
use serde::Serialize;
use serde_json::{Value, json};

use super::LiveGame;
use super::secrets::seen_by;
use crate::map::Map;
use crate::replay::GameLog;

#[derive(Debug, Serialize)]
pub struct SideView {
    #[serde(skip)]
    pub map: Map,
    /// As the viewer takes it.
    pub script: Value,
    /// There is none unless it is this side that must decide.
    pub question: Option<Question>,
    /// The other person, if the game is waiting for him.
    pub waits_for: Option<usize>,
    /// The two sides are not shown the same.
    pub has_secrets: bool,
    /// Those of its stands that can be picked.
    pub stands: Vec<OwnStand>,
    /// The clock, the points and the like, each as a short sentence.
    pub status: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Question {
    pub text: String,
    /// The stands that are picked to start with.
    pub picked: Vec<usize>,
    /// What is offered depends on the stands that are picked.
    pub takes_stands: bool,
    /// It is what to do next with the initiative.
    pub is_action: bool,
    /// P3: the cards to be laid, and each faction that is still to be won, with its leaning toward this side.
    pub hand: Vec<u8>,
    pub factions: Vec<(u8, String, i32)>,
}

#[derive(Debug, Serialize)]
pub struct OwnStand {
    pub number: usize,
    pub notes: String,
    /// Those that can act with it.
    pub group: Vec<usize>,
}

pub(super) fn numbers(stands: Stands<WIDEST>) -> Vec<usize> {
    stands.iter().map(StandId::index).collect()
}

fn own_stands(view: &View<WIDEST>) -> Vec<OwnStand> {
    let (side, roster) = (view.side(), view.roster());
    let due = match view.pending() {
        _ if view.decider() != side => Stands::NONE,
        Decision::Deploy(_) => view.due_to_deploy(side),
        Decision::Column => view.waiting(side),
        Decision::Act => view.entering(),
        _ => Stands::NONE,
    };
    let aboard =
        (view.alive(side) & roster.vehicles.fit()).iter().fold(Stands::NONE, |all, each| all | view.passengers(each));
    let own = |stand: StandId| {
        let notes = [
            (view.alive(side).has(stand) && view.condition(stand) != Condition::Ready)
                .then(|| view.condition(stand).name().to_owned()),
            view.hidden().has(stand).then(|| "hidden".to_owned()),
            view.no_fire().has(stand).then(|| "no fire".to_owned()),
            due.has(stand).then(|| "off the table".to_owned()),
            aboard.has(stand).then(|| "aboard".to_owned()),
            roster[stand].weapon.map(|_| format!("{} FM", view.missions(stand))),
        ];
        OwnStand {
            number: stand.index(),
            notes: Vec::from_iter(notes.into_iter().flatten()).join(", "),
            group: numbers(view.group_of(stand)),
        }
    };
    (view.alive(side) | due | aboard).iter().map(own).collect()
}

fn status(view: &View<WIDEST>) -> Vec<String> {
    let (side, names, battle) = (view.side(), &view.roster().names, view.battle);
    let clock = battle.clock.map(|clock| {
        let most = if clock.shortest < clock.length { "at most " } else { "" };
        format!("{} of {most}{} minutes are gone.", view.minutes(), clock.length)
    });
    let points = Side::BOTH.iter().any(|&side| view.points(side) != 0).then(|| {
        format!("Points: {}.", Side::BOTH.map(|side| format!("{} {}", names[side], view.points(side))).join(", "))
    });
    let limits = Side::BOTH.map(|side| {
        view.losses_to_spare(side)
            .map(|left| format!("Losing {} would end it for {}.", amount(left, "more stand"), names[side]))
    });
    let fate = Side::BOTH.iter().any(|&side| view.fate_rolls(side) > 0).then(|| {
        format!("Hand of Fate rolls: {} yours, {} the enemy's.", view.fate_rolls(side), view.fate_rolls(side.enemy()))
    });
    let unseen = (!view.unseen().is_empty()).then(|| format!("Enemy stands still hidden: {}.", view.unseen().len()));
    let streaks = battle.victory.holds.iter().enumerate().flat_map(|(number, hold)| {
        Side::BOTH.map(|side| {
            let (held, needed) =
                view.streak(number, side).zip(hold.initiatives).filter(|_| !view.has_achieved(number, side))?;
            Some(format!(
                "An objective of {} has been held for {held} of {}.",
                names[side],
                amount(needed, "enemy initiative")
            ))
        })
    });
    [clock, points, fate, unseen].into_iter().chain(limits).chain(streaks).flatten().collect()
}

impl LiveGame {
    fn ask(&self, decision: Decision, view: Option<&View<WIDEST>>) -> Question {
        let takes_stands = matches!(
            decision,
            Decision::Deploy(_) | Decision::Column | Decision::Act | Decision::React | Decision::Join
        );
        let (battle, mut question) =
            (self.battle(), Question { takes_stands, is_action: decision == Decision::Act, ..Question::default() });
        let name = |stand: StandId| &battle.roster[stand].name;
        let mover = view.map_or("", |view| name(view.movement().mover));
        question.text = match decision {
            Decision::Work(number) => format!(
                "Place your {}: pick a dot, and then the way that it faces.",
                battle.rules.terrain.name(battle.works[number].terrain)
            ),
            Decision::Option(_) => "Your list has an option. Which will you take?".to_owned(),
            Decision::Zone => "AA4: which second sector do you add to your zone?".to_owned(),
            Decision::GiveUp => "AA5: which stand do you give up for the minefield?".to_owned(),
            Decision::LayMines => "Pick a dot for your minefield.".to_owned(),
            Decision::Deploy(stand) => {
                question.picked = vec![stand.index()];
                "Set up. Click a dot to put the marked stand there. Several can share a dot.".to_owned()
            }
            Decision::NameHead => "AA7: which stand heads your column?".to_owned(),
            Decision::PlaceHead => "AA7: pick the dot where the head of the enemy's column is caught.".to_owned(),
            Decision::FaceHead => "AA7: which way was the column going?".to_owned(),
            Decision::Column => {
                question.picked.extend(view.and_then(|view| view.waiting(view.side()).first()).map(StandId::index));
                "AA8: pick who is next in the file, and a dot for him.".to_owned()
            }
            Decision::Act if view.is_some_and(|view| view.only_the_head_moves()) => {
                "AA9: move the head of your column, or spot into a feature.".to_owned()
            }
            Decision::Act => "You have the initiative. Pick a stand, and then what it does.".to_owned(),
            Decision::React => format!("X1: {mover} is moving. Do you fire on it?"),
            Decision::HandOfFate => format!("HF1: {mover} is moving. Do you spend a Hand of Fate roll on it?"),
            Decision::Join => "C1: pick more stands to send into the close combat, or fight it now.".to_owned(),
            Decision::Support => "C2: does a commander join the defence?".to_owned(),
            Decision::AirRoll => "A2: how do you use your air superiority?".to_owned(),
            Decision::Strafe => "RF1: which enemy stand do your aircraft strafe?".to_owned(),
            Decision::Demand => "RF2: which further feature must the enemy take?".to_owned(),
            Decision::Cards => {
                if let Some((view, politics)) = view.zip(battle.politics.as_ref()) {
                    let courtship = view.courtship();
                    let faction = |number: u8| {
                        (
                            number,
                            politics.factions[usize::from(number)].name.clone(),
                            courtship.leaning(number) * politics.sign(view.side()),
                        )
                    };
                    (question.hand, question.factions) =
                        (courtship.hand().to_vec(), courtship.unaligned().map(faction).collect());
                }
                "P3: lay each card of this seat on a faction.".to_owned()
            }
            Decision::RallyMover => format!("HF5: {mover} is pinned, and must rally."),
            Decision::GoOn => format!("HF5: {mover} has rallied. Does it go on?"),
            Decision::Flak => "A7: does a gun fire at the aircraft?".to_owned(),
            Decision::Fights => "B6: into how many fights is this close combat parted?".to_owned(),
            Decision::Opponent(stand) => format!("B6: which fight is {} in?", name(stand)),
            Decision::Over => String::new(),
        };
        question
    }

    /// The enemy's works that a side has not found.
    pub(super) fn unknown(&self, side: Side) -> Vec<FeatureId> {
        self.session().game().filter(|_| !self.is_over()).map_or(Vec::new(), |game| game.unknown_works(side).collect())
    }

    pub(super) fn log<'g>(&'g self, unknown: &'g [FeatureId]) -> GameLog<'g> {
        GameLog { unknown, ..GameLog::of(&self.scenario.contest, &self.played) }
    }

    fn map_for(&self, side: Side, situation: Situation) -> Map {
        let (battle, unknown) = (self.battle(), self.unknown(side));
        let mut map = match situation {
            Situation::Fortifying { bare, works } => {
                Map::new(battle, &works.layout(bare), |number| bare.objectives.contains(&FeatureId::new(number)))
                    .known_to(Some(side), battle)
            }
            _ => Map::of_field(self.session().field().expect("a battle has one"))
                .without(|number, _| unknown.contains(&FeatureId::new(number))),
        };
        // The events show the mines, and the zones of the set-up would only be in the way afterwards.
        map.minefields.clear();
        map.zones
            .retain(|zone| zone.side.is_none() || self.session().game().is_none_or(|game| game.initiatives() == 0));
        map
    }

    /// Until the game is over, only a person's side is shown, and it is shown nothing that is hidden from it.
    pub fn view(&self, side: Side) -> Result<SideView, Problem> {
        if !self.is_person(side) && !self.is_over() {
            return Err(Problem::new("the program plays that side"));
        }
        let (unknown, roster, all) = (self.unknown(side), &self.battle().roster, &self.session().transcript().events);
        let script = match self.is_over() {
            true => self.log(&[]).script(),
            false => {
                let seen = seen_by(side, roster, all);
                let mut script = GameLog { events: &seen.events, plans: &[], ..self.log(&unknown) }.script();
                seen.revealed
                    .into_iter()
                    .for_each(|(event, bearing)| script["events"][event]["bearing"] = json!(bearing));
                script
            }
        };
        let (pending, battle) = (self.session().pending(), self.battle());
        let may_hide =
            battle.deployments.iter().any(|each| each.hidden) || battle.is_ambush() || battle.politics.is_some();
        let has_hidden = |game: &fuego_core::Game<WIDEST>| {
            !game.hidden().is_empty() || Side::BOTH.iter().any(|&side| game.unknown_works(side).next().is_some())
        };
        let has_mines = all.iter().any(|event| matches!(event, fuego_core::Event::MinesLaid { hidden: true, .. }));
        Ok(self.session().show(side, |situation| {
            let view = if let Situation::Battle(view) = situation { Some(view) } else { None };
            SideView {
                map: self.map_for(side, situation),
                script,
                question: pending.filter(|&(decider, _)| decider == side).map(|(_, decision)| self.ask(decision, view)),
                waits_for: pending.map(|(decider, _)| decider as usize).filter(|&decider| decider != side as usize),
                has_secrets: view.is_none_or(|view| {
                    has_hidden(view)
                        || has_mines
                        || may_hide && (view.initiatives() == 0 || view.pending() == Decision::Cards)
                }),
                stands: view.map_or(Vec::new(), own_stands),
                status: view.map_or(Vec::new(), status),
            }
        }))
    }
}
