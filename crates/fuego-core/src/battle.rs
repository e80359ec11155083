//! A battle scenario: all that stays the same from one game to the next.

use fuego_table::generate::Generator;
use fuego_table::{Edge, Facing, FeatureId, Layout, Point, Purpose, Rect, Stream, Table, TerrainId, polygon_contains};
use serde::{Deserialize, Serialize};

use crate::air::Air;
use crate::odds::OddsChart;
use crate::reinforcements::Reinforcements;
use crate::works::Work;
use crate::{Modifiers, Politics, Roster, Rules, Side, StandList, Stands, cooperation};

/// The games in a row that share one table, which costs several games' time to make.
pub const GAMES_PER_TABLE: u64 = 16;

/// The most players on one side.
pub const MAX_SEATS: usize = 6;

/// The most minefields that one side can lay.
pub const MAX_MINEFIELDS: usize = 32;

#[derive(Clone, Debug)]
pub struct Battle {
    pub rules: Rules,
    pub odds: OddsChart,
    pub modifiers: Modifiers,
    pub roster: Roster,
    pub ground: Ground,
    pub opening: Opening,
    /// The first two are the sides' own; any others belong to labelled units.
    pub deployments: Vec<Deployment>,
    /// HF3: before Political Cooperation.
    pub hand_of_fate: [u8; 2],
    pub clock: Option<Clock>,
    pub victory: Victory,
    /// S5: each side's own edge of the table.
    pub edges: [Edge; 2],
    /// P13, RF8: the players on each side.
    pub seats: [u8; 2],
    /// S5: the squads that can come back.
    pub wave_pools: [u16; 2],
    pub works: Vec<Work>,
    pub air: Option<Air>,
    pub reinforcements: [Option<Reinforcements>; 2],
    pub politics: Option<Politics>,
}

/// How the table comes about.
#[derive(Clone, Debug)]
pub struct Ground {
    pub drawn: Layout,
    pub generator: Option<Generator>,
    /// Fixes one generated layout for all games.
    pub seed: Option<u64>,
    pub minefields: Vec<DrawnMines>,
    /// The lettered lines.
    pub lines: Vec<(String, Vec<Point>)>,
}

/// O1: a minefield that the scenario draws. It is no terrain, so that it leaves no trace on the compiled table.
#[derive(Clone, Debug)]
pub struct DrawnMines {
    pub name: Option<String>,
    pub side: Side,
    pub area: Rect,
    pub hidden: bool,
}

impl Ground {
    pub fn varies(&self) -> bool {
        self.generator.is_some() && self.seed.is_none()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// Both sides deploy, and this one has the first initiative; `None` leaves it to the dice.
    Deploy { first: Option<Side> },
    /// AA2-AA9: one side hides, and the other is caught in column. `None` leaves the roles to the dice.
    Ambush { ambusher: Option<Side> },
}

/// A part of the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Zone {
    Polygon(Vec<Point>),
    Features(Vec<FeatureId>),
    Place(Point),
}

impl Zone {
    /// T5: a feature lies in the zone that holds its centre.
    pub fn holds(&self, table: &Table, feature: FeatureId) -> bool {
        match self {
            Self::Polygon(corners) => polygon_contains(corners, table[feature].centre()),
            Self::Features(features) => features.contains(&feature),
            Self::Place(at) => table[feature].area().is_some_and(|area| area.contains(*at)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Deployment {
    pub side: Side,
    pub zone: Zone,
    /// Where that is, in the scenario's words.
    pub place: String,
    pub hidden: bool,
    /// H1: the only types of terrain that hide its stands, if it has any.
    pub hides_in: Vec<TerrainId>,
    /// K3: its stands start off the table, and move on by this edge. Its zone is then the strip along the edge.
    pub enters: Option<Edge>,
    pub facing: Option<Facing>,
    /// An edge or a line, with its name, from which none of the zone can be seen.
    pub unseen_from: Option<(String, Vec<Point>)>,
    pub occupy: Vec<Garrison>,
}

impl Deployment {
    pub fn new(side: Side, zone: Zone) -> Self {
        let (hides_in, occupy) = Default::default();
        Self {
            side,
            zone,
            place: String::new(),
            hidden: false,
            hides_in,
            enters: None,
            facing: None,
            unseen_from: None,
            occupy,
        }
    }
}

/// Features that must each start with a fighting stand in them.
#[derive(Clone, Debug)]
pub enum Garrison {
    /// So many of a type in the zone, or else all.
    Type(TerrainId, Option<u16>),
    /// A feature with its name. Of a building in sectors, any one will do.
    Named(String, Vec<FeatureId>),
}

/// A side, by name or by its part in an ambush.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Party {
    Side(Side),
    Ambusher,
    Ambushed,
}

impl Party {
    #[inline]
    pub fn side(self, ambusher: Side) -> Side {
        match self {
            Self::Side(side) => side,
            Self::Ambusher => ambusher,
            Self::Ambushed => ambusher.enemy(),
        }
    }
}

/// K1: the clock advances by `step` minutes on a die of `on` or more, and the game ends at `length`.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Whose initiatives roll it; `None` for both sides'.
    pub after: Option<Party>,
    pub on: u8,
    pub step: u32,
    pub length: u32,
    /// K4: the shortest that the game may turn out. It is less than `length` only if that is drawn at random.
    pub shortest: u32,
    /// The time of day at the start, in minutes.
    pub start: Option<u32>,
}

impl Clock {
    /// The minutes from the start to a time of day, if the clock shows times of day.
    pub fn minutes_to(&self, time: u32) -> Option<u32> {
        self.start.map(|start| (time + 24 * 60 - start) % (24 * 60))
    }

    /// Whether the game can still be going on when so many minutes have gone.
    pub fn shows(&self, minutes: u32) -> bool {
        minutes.checked_next_multiple_of(self.step).is_some_and(|shown| shown < self.length)
    }

    /// K4: the mean length of the game, in minutes.
    #[inline]
    pub fn usual_length(&self) -> u32 {
        self.length.midpoint(self.shortest)
    }
}

/// K2: all the ways in which the game can be won.
#[derive(Clone, Debug)]
pub struct Victory {
    pub fire_kill: i32,
    pub close_combat_kill: i32,
    pub sudden_death: Option<SuddenDeath>,
    pub time_out: TimeOut,
    pub casualty_limits: [Option<CasualtyLimit>; 2],
    pub holds: Vec<Hold>,
    pub goals: Vec<Goal>,
    /// The name of each level of victory and the lead that it needs when time is up, greatest first.
    pub levels: Vec<(String, i32)>,
}

impl Victory {
    /// The lead that wins when time is up.
    pub fn winning_lead(&self) -> i32 {
        self.levels.last().map_or(1, |&(_, lead)| lead)
    }

    /// Whether points can decide the game.
    pub fn counts_points(&self) -> bool {
        self.sudden_death.is_some() || self.time_out == TimeOut::MostPoints
    }
}

/// K2: an objective that is met by what some stands do, or have done to them.
#[derive(Clone, Debug)]
pub struct Goal {
    pub party: Party,
    pub task: Task,
    /// The side's own stands that count for an exit, what it would have by a capture, or else the enemy.
    pub stands: StandList,
    pub reward: Reward,
    /// It pays for each stand, and not just once.
    pub pays_each: bool,
    /// It names no target, so any of the enemy will do.
    pub takes_any: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// With the stands that must leave.
    Exit(Edge, u16),
    Contact,
    Reveal,
    /// With the stands that must die, or `None` for all that take part.
    Destroy(Option<u16>),
    /// With the unmanned pieces that must be crewed.
    Capture(u16),
}

/// The most objectives in a scenario.
pub const MAX_OBJECTIVES: usize = 16;

/// AA12: a side wins at once with this many points and this lead.
#[derive(Clone, Copy, Debug)]
pub struct SuddenDeath {
    pub points: i32,
    pub lead: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeOut {
    MostPoints,
    Draw,
    Winner(Party),
}

#[derive(Clone, Copy, Debug)]
pub struct CasualtyLimit {
    pub stands: u16,
    pub counted: StandList,
}

/// An objective of holding features.
#[derive(Clone, Debug)]
pub struct Hold {
    /// `None` if it is open to both sides.
    pub party: Option<Party>,
    pub zone: Zone,
    /// How many must be held. With `None`, a win needs all and points need any.
    pub count: Option<u16>,
    pub including: Vec<FeatureId>,
    /// The enemy initiatives in a row for which they must be held; `None` means at the end.
    pub initiatives: Option<u16>,
    pub occupy: bool,
    pub reward: Reward,
}

impl Hold {
    /// The fewest of its features that it asks for.
    #[inline]
    pub fn needed(&self, features: usize) -> usize {
        self.count.map_or(if self.reward == Reward::Win { features } else { 1 }, usize::from).max(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Win,
    PointsEach(i32),
}

impl Battle {
    pub fn is_ambush(&self) -> bool {
        matches!(self.opening, Opening::Ambush { .. })
    }

    /// The table that has this number in a run with this seed. Where the layout is always the same, all
    /// but the first scatter their spots, so that no result hangs on one chance line of sight.
    pub fn table(&self, seed: u64, number: u64) -> Table {
        self.compile(self.layout(seed, number), seed, number)
    }

    fn layout(&self, seed: u64, number: u64) -> Layout {
        let Ground { drawn, generator, seed: fixed, .. } = &self.ground;
        let Some(generator) = generator else { return drawn.clone() };
        let (seed, number) = fixed.map_or((seed, number), |fixed| (fixed, 0));
        let mut dice = Stream::new(seed, number, Purpose::Table);
        generator.generate(drawn, &self.rules.generator, &self.rules.terrain, &mut dice)
    }

    /// The spots of a typical one of its tables.
    pub fn count_spots(&self) -> usize {
        fuego_table::count_spots(&self.layout(0, 0), self.rules.ground())
    }

    /// Whether each block of games has a layout of its own.
    pub fn layouts_vary(&self) -> bool {
        self.ground.varies() || !self.works.is_empty()
    }

    pub fn compile(&self, mut layout: Layout, seed: u64, number: u64) -> Table {
        let mark = |deployment: &Deployment| if let Zone::Place(at) = deployment.zone { Some(at) } else { None };
        layout.marks = self.deployments.iter().filter_map(mark).collect();
        let scatter = (!self.ground.varies() && number > 0).then(|| Stream::new(seed, number, Purpose::Table));
        Table::compile(layout, self.rules.ground(), scatter)
    }

    /// HF3, PC2: a side's rolls for the whole game, when it faces these stands.
    pub fn fate_rolls<const W: usize>(&self, side: Side, enemy: Stands<W>) -> u8 {
        let extra = cooperation::frictions(&self.rules.cooperation, &self.roster, enemy);
        extra.fold(self.hand_of_fate[side], |total, (_, rolls)| total.saturating_add(rolls))
    }
}
