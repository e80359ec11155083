//! A table as something to draw, which can be saved and drawn again without its scenario.

use fuego_batch::{Lineup, Match};
use fuego_core::battle::{Ground, Zone};
use fuego_core::{Battle, Contest, Field, Rules, Side};
use fuego_table::{Feature, Heights, Layout, Point, Terrain, Wall};
use serde::{Deserialize, Serialize};

/// Inches east and north.
pub type Place = [f64; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Map {
    pub size: Place,
    pub pieces: Vec<Piece>,
    pub zones: Vec<Region>,
    /// AA3: it is an ambush, so the sixteen sectors are marked.
    pub has_sectors: bool,
    /// Only what is the same in every game is on it.
    pub is_bare: bool,
    /// The lettered lines, each with its points.
    #[serde(default)]
    pub lines: Vec<(String, Vec<Place>)>,
    /// Those that the scenario draws.
    #[serde(default)]
    pub minefields: Vec<Region>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Piece {
    pub name: Option<String>,
    pub terrain: String,
    pub look: Look,
    pub points: Vec<Place>,
    /// An area has none.
    pub width: Option<f64>,
    pub is_objective: bool,
    /// A point well inside an area.
    #[serde(default)]
    pub centre: Option<Place>,
    /// T6: the level of the ground just inside a contour.
    #[serde(default)]
    pub level: u8,
    /// B7: each side of a bunker, with its two ends.
    #[serde(default)]
    pub walls: Vec<(Wall, [Place; 2])>,
    /// The side that alone knows of it at the start.
    #[serde(default)]
    pub hidden_by: Option<u8>,
}

/// A deployment zone, one that is an objective, or a minefield.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Region {
    pub label: String,
    pub side: Option<usize>,
    pub corners: Vec<Place>,
}

/// In the order that they are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    #[default]
    Contour,
    Hill,
    Hollow,
    BareField,
    Crops,
    Rough,
    Boulders,
    Woods,
    Water,
    Road,
    Crossing,
    Crest,
    Cliff,
    Hedge,
    Wall,
    Wire,
    Works,
    Building,
}

impl Look {
    /// From what it does, so that a house rule's terrain is drawn too.
    pub fn of(terrain: &Terrain, is_area: bool) -> Self {
        match terrain {
            Terrain { contour: true, cover: false, .. } => Self::Contour,
            Terrain { contour: true, .. } => Self::Hill,
            Terrain { cliff: true, .. } => Self::Cliff,
            Terrain { fortification: true, .. } => Self::Works,
            Terrain { structure: true, .. } => Self::Building,
            Terrain { sunken: true, .. } => Self::Hollow,
            Terrain { canopy: true, .. } if is_area => Self::Woods,
            Terrain { difficult: true, blocks_sight: true, .. } if is_area => Self::Boulders,
            Terrain { difficult: true, .. } if is_area => Self::Rough,
            Terrain { breaks_charges: true, blocks_sight: true, .. } if is_area => Self::Crops,
            Terrain { blocks_sight: true, .. } if is_area => Self::Hill,
            _ if is_area => Self::BareField,
            Terrain { crossing: true, .. } => Self::Crossing,
            Terrain { road: true, .. } => Self::Road,
            _ if terrain.impassable || terrain.difficult && terrain.width > 0.0 => Self::Water,
            Terrain { cover: false, .. } => Self::Wire,
            Terrain { blocks_sight: false, .. } => Self::Wall,
            Terrain { cover_indirect: true, .. } => Self::Hedge,
            _ => Self::Crest,
        }
    }
}

pub(crate) fn place(at: Point) -> Place {
    [at.x, at.y].map(|inches| (f64::from(inches) * 100.0).round() / 100.0)
}

fn outline(feature: &Feature) -> Vec<Place> {
    feature.points().iter().copied().map(place).collect()
}

impl Map {
    /// The table of one game of a run. Only a battle has one.
    pub fn of_game(contest: &Contest, seed: u64, game: u64) -> Option<Self> {
        Match { contest, lineup: &Lineup::default(), seed }.field(game).as_ref().map(Self::of_field)
    }

    /// The first table of a battle, before any side has placed its works.
    pub fn before_play(battle: &Battle, seed: u64) -> Self {
        Self::of_field(&Field::new(battle, battle.table(seed, 0)))
    }

    pub(crate) fn of_field(field: &Field) -> Self {
        Self::new(field.battle, &field.table.layout, |index| field.objectives.iter().any(|each| each.index() == index))
    }

    /// What all the games of a battle have in common, given the field of one. A generated table that is the same in
    /// every game may differ from version to version, so it is left out unless this version played them.
    pub(crate) fn of_all_games(field: &Field, played_by_this_version: bool) -> Self {
        let (battle, mut map) = (field.battle, Self::of_field(field));
        // Generated features come after the drawn ones, and works after those.
        let varying = map.pieces.len() - battle.ground.drawn.features.len();
        let varying =
            if battle.ground.varies() || !played_by_this_version { varying } else { battle.works.len().min(varying) };
        map.pieces.truncate(map.pieces.len() - varying);
        Self { is_bare: varying > 0, ..map }
    }

    /// What is drawn, with no zones or objectives.
    pub fn of_ground(ground: &Ground, rules: &Rules) -> Self {
        Self::bare(ground, rules, &ground.drawn, |_| false)
    }

    /// What a side is shown before the game. With no side, it is what both are.
    pub fn known_to(&self, side: Option<Side>, battle: &Battle) -> Self {
        let is_own = |owner: u8| side.is_some_and(|side| side as u8 == owner);
        let mines = self.minefields.iter().zip(&battle.ground.minefields);
        let minefields = mines.filter(|(_, mines)| !mines.hidden || is_own(mines.side as u8));
        let map = self.clone().without(|_, piece| piece.hidden_by.is_some_and(|owner| !is_own(owner)));
        Self { minefields: minefields.map(|(drawn, _)| drawn.clone()).collect(), ..map }
    }

    /// Leaves blanks in place of some pieces, so that the others keep their numbers.
    pub(crate) fn without(mut self, is_secret: impl Fn(usize, &Piece) -> bool) -> Self {
        for (_, piece) in self.pieces.iter_mut().enumerate().filter(|(number, piece)| is_secret(*number, piece)) {
            *piece = Piece::default();
        }
        self
    }

    /// The pieces that are not blanks, with their numbers.
    pub fn drawn(&self) -> impl Iterator<Item = (usize, &Piece)> + Clone {
        self.pieces.iter().enumerate().filter(|(_, piece)| !piece.points.is_empty())
    }

    fn bare(ground: &Ground, rules: &Rules, layout: &Layout, is_objective: impl Fn(usize) -> bool) -> Self {
        let (terrains, heights) = (&rules.terrain, Heights::new(layout, &rules.terrain));
        // A cliff is drawn with its top on the left.
        let points = |feature: &Feature| {
            let is_reversed = terrains[feature.terrain].cliff && heights.top_is_left(feature) == Some(false);
            if is_reversed { outline(feature).into_iter().rev().collect() } else { outline(feature) }
        };
        let piece = |(index, feature): (usize, &Feature)| Piece {
            name: feature.name.clone(),
            terrain: terrains.name(feature.terrain).to_owned(),
            look: Look::of(&terrains[feature.terrain], feature.area().is_some()),
            points: points(feature),
            centre: feature.area().map(|outline| place(outline.centre())),
            level: feature
                .area()
                .filter(|_| terrains[feature.terrain].contour)
                .map_or(0, |outline| heights.level_inside(outline)),
            walls: feature
                .walls
                .iter()
                .flat_map(|walls| walls.lines())
                .map(|(wall, ends)| (wall, ends.map(place)))
                .collect(),
            hidden_by: feature.hidden_by,
            width: feature.area().is_none().then_some(terrains[feature.terrain].width.into()),
            is_objective: is_objective(index),
        };
        let pieces = layout.features.iter().enumerate().map(piece).collect();
        let lines =
            ground.lines.iter().map(|(name, points)| (name.clone(), points.iter().copied().map(place).collect()));
        let minefields = ground.minefields.iter().map(|mines| Region {
            label: format!(
                "{}{}",
                mines.name.as_deref().unwrap_or("mines"),
                if mines.hidden { ", hidden" } else { "" }
            ),
            side: Some(mines.side as usize),
            corners: mines.area.corners().map(place).to_vec(),
        });
        Self {
            size: place(layout.size),
            pieces,
            zones: Vec::new(),
            lines: lines.collect(),
            minefields: minefields.collect(),
            has_sectors: false,
            is_bare: false,
        }
    }

    pub(crate) fn new(battle: &Battle, layout: &Layout, is_objective: impl Fn(usize) -> bool) -> Self {
        let corners = |zone: &Zone| match zone {
            Zone::Polygon(corners) => vec![corners.iter().copied().map(place).collect()],
            Zone::Place(at) => {
                let half = 0.5 * battle.rules.table.stand_width;
                vec![
                    [[-half, -half], [half, -half], [half, half], [-half, half]]
                        .map(|step| place(*at + step.into()))
                        .to_vec(),
                ]
            }
            Zone::Features(features) => features.iter().map(|id| outline(&layout.features[id.index()])).collect(),
        };
        let mut zones = Vec::new();
        for (number, deployment) in battle.deployments.iter().enumerate().filter(|_| !battle.is_ambush()) {
            let (name, hidden) =
                (&battle.roster.names[deployment.side], if deployment.hidden { ", hidden" } else { "" });
            let label = match (number < 2, deployment.enters) {
                (true, None) => format!("{name} set up here{hidden}"),
                (true, Some(_)) => format!("{name} enter here"),
                (false, _) => String::new(),
            };
            let side = Some(deployment.side as usize);
            let labels = [label].into_iter().chain(std::iter::repeat(String::new()));
            zones.extend(corners(&deployment.zone).into_iter().zip(labels).map(|(corners, label)| Region {
                label,
                side,
                corners,
            }));
        }
        for hold in battle.victory.holds.iter().filter(|hold| matches!(hold.zone, Zone::Polygon(_))) {
            zones.extend(corners(&hold.zone).into_iter().map(|corners| Region {
                label: "objectives".to_owned(),
                side: None,
                corners,
            }));
        }
        Self {
            zones,
            has_sectors: battle.is_ambush(),
            ..Self::bare(&battle.ground, &battle.rules, layout, is_objective)
        }
    }
}
