//! Where wire, bunkers and entrenchments go.

use fuego_core::works::Work;
use fuego_core::{Battle, Field, Side};
use fuego_table::{Facing, Feature, Point, Purpose, SpotId, Stream};

use crate::Style;

/// Inches in front of what they protect.
const WIRE_AHEAD: f32 = 4.5;
const WORKS_AHEAD: f32 = 3.0;

/// The field of a block of games, with the works that each side's player has placed on it.
pub fn fortified_field<'a>(battle: &'a Battle, styles: [&Style; 2], seed: u64, block: u64) -> Field<'a> {
    let bare = Field::new(battle, battle.table(seed, block));
    if battle.works.is_empty() {
        return bare;
    }
    let works = fortify(&bare, styles, &mut Stream::new(seed, block, Purpose::Works));
    let mut layout = bare.table.layout;
    layout.features.extend(works);
    Field::new(battle, battle.compile(layout, seed, block))
}

fn fortify(field: &Field, styles: [&Style; 2], dice: &mut Stream) -> Vec<Feature> {
    let mut placed: Vec<Feature> = Vec::new();
    let mut sides: Vec<Side> = Vec::new();
    // Wire goes last, to cover the fortifications too.
    let (wire, others): (Vec<&Work>, Vec<&Work>) = field.battle.works.iter().partition(|work| work.is_wire());
    for work in others.into_iter().chain(wire) {
        let (sites, enemy) = (work.sites(field, &placed), field.centre_of(work.side.enemy() as usize));
        let own =
            Vec::from_iter(placed.iter().zip(&sides).filter(|(_, side)| **side == work.side).map(|(each, _)| each));
        let merit = |&spot: &SpotId| match styles[work.side] {
            Style::Random => dice.fraction(),
            _ => merit(field, work, spot, enemy, &own) + 0.5 * dice.fraction(),
        };
        let rated = sites.iter().map(merit).zip(&sites).max_by(|a, b| a.0.total_cmp(&b.0));
        let at = rated.map_or(enemy, |(_, &spot)| field.table[spot].at);
        // Square on to the enemy's side of the table, so that sections join up.
        placed.push(work.built(at, Facing::toward(enemy - field.centre_of(work.deployment))));
        sides.push(work.side);
    }
    placed
}

fn merit(field: &Field, work: &Work, spot: SpotId, enemy: Point, own: &[&Feature]) -> f32 {
    let (table, home) = (&field.table, field.centre_of(work.deployment));
    let (at, forward) = (table[spot].at, Facing::toward(enemy - home).direction());
    let zone = &field.zones[work.deployment];
    let objectives = field.objectives.iter().filter(|&&feature| table.spots_of(feature).meets(zone.row()));
    let forts = own.iter().filter(|each| work.is_wire() && each.area().is_some()).map(|each| each.centre());
    let ahead = forward * if work.is_wire() { WIRE_AHEAD } else { WORKS_AHEAD };
    let wards = objectives.map(|&feature| table[feature].centre()).chain(forts);
    let astray =
        wards.map(|ward| at.distance(ward + ahead)).reduce(f32::min).unwrap_or(0.3 * at.distance(home + ahead));
    let alike = own.iter().filter(|each| each.area().is_none() == work.is_wire());
    let crowding: f32 = alike.map(|each| (1.0 - each.centre().distance(at) / work.size.x.max(6.0)).max(0.0)).sum();
    let in_front = |&lane: &SpotId| (table[lane].at - at).dot(forward) > 0.0;
    let square_feet =
        table.sight(spot).and(table.open_ground()).filter(in_front).count() as f32 * table.spacing() * table.spacing()
            / 144.0;
    let field_of_fire = if work.is_wire() { 0.0 } else { 0.6 * square_feet.min(2.5) };
    field_of_fire - astray / 4.0 - 4.0 * crowding - 0.7 * f32::from(u8::from(table[spot].shelter.cover))
}
