//! Where wire, bunkers and entrenchments go.

use fuego_core::works::Work;
use fuego_core::{Field, Fortifying};
use fuego_table::{Facing, Feature, Point, SpotId, Stream};

/// Inches in front of what they protect.
const WIRE_AHEAD: f32 = 4.5;
const WORKS_AHEAD: f32 = 3.0;

/// The site and facing of the next work.
pub(crate) fn place_work(bare: &Field, works: &Fortifying, at_random: bool, dice: &mut Stream) -> (SpotId, Facing) {
    let Some((_, work)) = works.next(bare.battle) else { return Default::default() };
    let (enemy, own) = (bare.centre_of(work.side.enemy() as usize), Vec::from_iter(works.placed_by(work.side)));
    let rate = |spot: SpotId| match at_random {
        true => (dice.fraction(), spot),
        false => (merit(bare, work, spot, enemy, &own) + 0.5 * dice.fraction(), spot),
    };
    let (_, best) = works.sites(bare).into_iter().map(rate).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    // Square on to the enemy's side of the table, so that sections join up.
    (best, Facing::toward(enemy - bare.centre_of(work.deployment)))
}

fn merit(field: &Field, work: &Work, spot: SpotId, enemy: Point, own: &[&Feature]) -> f32 {
    let (table, home) = (&field.table, field.centre_of(work.deployment));
    let (at, forward) = (table[spot].at, Facing::toward(enemy - home).direction());
    let zone = &field.zones[work.deployment];
    let objectives = field.objectives.iter().filter(|&&feature| table.spots_of(feature).meets(zone.row()));
    let forts = own.iter().filter(|each| work.is_line() && each.area().is_some()).map(|each| each.centre());
    let ahead = forward * if work.is_line() { WIRE_AHEAD } else { WORKS_AHEAD };
    let wards = objectives.map(|&feature| table[feature].centre()).chain(forts);
    let astray =
        wards.map(|ward| at.distance(ward + ahead)).reduce(f32::min).unwrap_or(0.3 * at.distance(home + ahead));
    let alike = own.iter().filter(|each| each.area().is_none() == work.is_line());
    let crowding: f32 = alike.map(|each| (1.0 - each.centre().distance(at) / work.size.x.max(6.0)).max(0.0)).sum();
    let in_front = |&lane: &SpotId| (table[lane].at - at).dot(forward) > 0.0;
    let square_feet =
        table.sight(spot).and(table.open_ground()).filter(in_front).count() as f32 * table.spacing() * table.spacing()
            / 144.0;
    let field_of_fire = if work.is_line() { 0.0 } else { 0.6 * square_feet.min(2.5) };
    field_of_fire - astray / 4.0 - 4.0 * crowding - 0.7 * f32::from(u8::from(table[spot].shelter.cover))
}
