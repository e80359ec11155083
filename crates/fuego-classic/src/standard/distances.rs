//! How far each spot is from a goal, by the ways that a stand can really go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fuego_core::battle::Task;
use fuego_core::{StandId, View};
use fuego_table::{Point, Row, SpotId};

/// The inches of walking that one roll to cross wire is worth avoiding.
const WIRE: f32 = 14.0;
/// The move actions that being stuck for good is as bad as.
const STUCK: f32 = 25.0;
/// The same for crossing a known minefield.
const MINES: f32 = 4.0;

/// Dijkstra's method. `cost` is that of going from a neighbour to a spot that is nearer to the goal.
fn spread<'t>(
    costs: &mut Vec<f32>,
    spots: usize,
    goals: impl Iterator<Item = SpotId>,
    neighbours: impl Fn(SpotId) -> Row<'t>,
    cost: impl Fn(SpotId, SpotId) -> f32,
) {
    costs.clear();
    costs.resize(spots, f32::INFINITY);
    // The bits of a float that is not negative are in the same order as its value.
    let mut frontier: BinaryHeap<_> = goals.map(|goal| Reverse((0, goal))).collect();
    frontier.iter().for_each(|&Reverse((_, goal))| costs[goal.index()] = 0.0);
    while let Some(Reverse((bits, spot))) = frontier.pop() {
        let so_far = f32::from_bits(bits);
        if so_far > costs[spot.index()] {
            continue;
        }
        for other in neighbours(spot).iter() {
            if costs[other.index()] > so_far {
                let total = so_far + cost(other, spot);
                if total < costs[other.index()] {
                    costs[other.index()] = total;
                    frontier.push(Reverse((total.to_bits(), other)));
                }
            }
        }
    }
}

/// The inches that any wire adds to a step.
fn wire<const W: usize>(view: &View<W>, from: SpotId, to: SpotId) -> f32 {
    if view.field.surface.tangled.has(from) && view.crosses_wire(from, to) { WIRE } else { 0.0 }
}

/// In inches.
pub(super) fn on_foot<const W: usize>(view: &View<W>, goals: &[Point], inches: &mut Vec<f32>) {
    let table = view.table;
    let cost = |from: SpotId, to: SpotId| table.distance_squared(from, to).sqrt() + wire(view, from, to);
    let goals = goals.iter().filter_map(|&goal| table.spot_nearest(goal));
    spread(inches, table.spot_count(), goals, |spot| table.around(spot), cost);
}

/// The same by short steps, with a toll for each inch at each spot.
pub(super) fn under_fire<const W: usize>(view: &View<W>, goals: &[Point], tolls: &[f32], inches: &mut Vec<f32>) {
    let table = view.table;
    let cost = |from: SpotId, to: SpotId| {
        table.distance_squared(from, to).sqrt() * (1.0 + tolls[to.index()]) + wire(view, from, to)
    };
    let goals = goals.iter().filter_map(|&goal| table.spot_nearest(goal));
    spread(inches, table.spot_count(), goals, |spot| table.steps(spot), cost);
}

/// FG13: what a move risks.
#[derive(Default)]
pub(super) struct Bogging {
    pub chance: f32,
    /// The chance of never moving again.
    pub stuck: f32,
    /// In move actions, counting that as a long wait.
    pub delay: f32,
}

pub(super) fn bogging<const W: usize>(view: &View<W>, vehicle: StandId, from: SpotId, to: SpotId) -> Bogging {
    view.bog_risk(vehicle, from, to).map_or_else(Bogging::default, |(row, _)| {
        let (bogs, settles) = (f32::from(row.bogs_on) / 6.0, f32::from((row.stuck_on + 7 - row.freed_on).max(1)));
        let stuck = bogs * f32::from(row.stuck_on) / settles;
        Bogging { chance: bogs, stuck, delay: bogs * 6.0 / settles + STUCK * stuck }
    })
}

/// The spots that an enemy who must leave the table will most likely pass. It is empty if none must.
pub(super) fn escape_route<const W: usize>(view: &View<W>, start: Point) -> Vec<SpotId> {
    let (table, enemy, mut costs) = (view.table, view.side().enemy(), Vec::new());
    let exit = view.open_goals(enemy).find_map(|goal| match goal.task {
        Task::Exit(edge, _) => Some((edge, (goal.stands & view.roster().sides[enemy]).first()?)),
        _ => None,
    });
    let Some((edge, leaver)) = exit else { return Vec::new() };
    by_road(view, leaver, &Vec::from_iter(view.field.edge(edge).iter()), &mut costs);
    let outset = |spot: SpotId| -costs[spot.index()] - table[spot].at.distance(start) / 4.0;
    let (mut at, mut route) = (super::best_by(table.spot_ids(), outset).map(|(spot, _)| spot), Vec::new());
    while let Some(from) = at {
        let onward = table.moves(from).iter().filter(|to| costs[to.index()] < costs[from.index()]);
        at = super::best_by(onward, |to| -costs[to.index()] - move_cost(view, leaver, from, to)).map(|(to, _)| to);
        route.extend(at.iter().flat_map(|&to| table.path(from, to).into_iter().skip(1)));
    }
    route
}

fn move_cost<const W: usize>(view: &View<W>, vehicle: StandId, from: SpotId, to: SpotId) -> f32 {
    let surface = &view.field.surface;
    let wire = if surface.tangled.has(from) && surface.tangled.has(to) { 1.0 } else { 0.0 };
    let mines = view.minefields().iter().map(|minefield| view.mined_area(minefield));
    let (start, end) = (view.table[from].at, view.table[to].at);
    let mines = mines.filter(|area| area.meets(start, end) && !area.contains(start)).count();
    match surface.closed.has(from) {
        true => f32::INFINITY,
        false => {
            0.5 + view.table.distance_squared(from, to).sqrt() / 16.0
                + bogging(view, vehicle, from, to).delay
                + wire
                + MINES * mines as f32
        }
    }
}

/// In move actions, with those that bogging, wire and mines would waste.
pub(super) fn by_road<const W: usize>(view: &View<W>, vehicle: StandId, goals: &[SpotId], moves: &mut Vec<f32>) {
    let cost = |from, to| move_cost(view, vehicle, from, to);
    spread(moves, view.table.spot_count(), goals.iter().copied(), |spot| view.table.moves(spot), cost);
}
