//! A view as numbers. None names a scenario or a type of stand, and all odds come from the rules in force.

use fuego_core::battle::Task;
use fuego_core::{Condition, RallyResult, Side, StandId, Stands, View};
use fuego_table::{FeatureId, Protection};

use super::firefight::Firefight;
use crate::judgement::facts::flag;
use crate::standard::race::{self, Race};
use crate::standard::{reserves, standing};

/// Each side has all of these, the viewer's first.
pub const FEATURES: [&str; 47] = [
    "firepower",
    "fighting-stands",
    "suppressed",
    "pinned",
    "in-cover",
    "hidden",
    "still-to-come",
    "armour",
    "anti-tank",
    "shellfire",
    "commanders",
    "rallies-to-come",
    "losses-to-spare",
    "fate-rolls",
    "best-volley",
    "has-initiative",
    "ambusher",
    "wins-on-time",
    "time-to-wait",
    "goal-share",
    "about-to-win",
    "distance-to-goal",
    "garrison",
    "lead",
    "late-lead",
    "near-sudden-death",
    "objectives-just-taken",
    "exposed",
    "enemies-in-reach",
    "suppressed-enemies-in-reach",
    "morale",
    "free-to-move",
    "must-leave",
    "night",
    "second-volley",
    "best-kill",
    "firers",
    "targets",
    "observers",
    "best-assault",
    "least-distance-to-goal",
    "objectives-manned",
    "alone",
    "out-of-command",
    "no-fire",
    "stands-suppressed",
    "shortness-of-time",
];

pub(crate) const BEST_VOLLEY: usize = 14;

pub type Features = [[f32; FEATURES.len()]; 2];

pub fn features<const W: usize>(view: &View<W>) -> Features {
    [view.side(), view.side().enemy()].map(|side| of_side(view, side))
}

fn of_side<const W: usize>(view: &View<W>, side: Side) -> [f32; FEATURES.len()] {
    let (roster, race, rounds) = (view.roster(), Race::of(view, side), race::rounds_left(view));
    let (on_table, to_come) = (view.alive(side), view.coming(side) | view.waiting(side) | view.entering());
    let all = (on_table | to_come | view.carried(side)) & roster.sides[side].fit();
    let (fighting, seen) = (all & roster.fighting.fit(), on_table - view.unseen());
    let share = |stands: Stands<W>| (stands & fighting).len() as f32 / fighting.len().max(1) as f32;
    let sum = |stands: Stands<W>, of: &dyn Fn(StandId) -> f32| stands.iter().map(of).sum::<f32>();
    let stops = |stand| {
        let odds = view.battle.odds.of(view.roll(stand, 0, Protection::COVER));
        (odds[Condition::Suppressed] + odds[Condition::Dead]) as f32
    };
    let shells = |stand| {
        let weapon = view.stand(stand).weapon;
        weapon.map_or(0.0, |weapon| f32::from(weapon.he) * f32::from(view.missions(stand)).min(rounds) / 24.0)
    };
    let rallies = |stand| {
        view.rally_roll_at(stand, view.spot(stand), Condition::Suppressed, false).chance(RallyResult::Rallied) as f32
    };
    let lead = (standing(view, side) - standing(view, side.enemy())) as f32;
    let lead = if view.battle.victory.counts_points() { lead } else { 0.0 };
    let (shown, foes) = (seen & fighting, view.revealed(side.enemy()) & roster.fighting.fit());
    let is_taken = |&feature: &FeatureId| {
        !view.holds(side, feature) && !view.inside(shown, feature).is_empty() && view.inside(foes, feature).is_empty()
    };
    let [is_in_open, is_alone, is_adrift]: [&dyn Fn(StandId) -> bool; 3] = [
        &|stand| !view.table[view.spot(stand)].shelter.cover,
        &|stand| view.near(shown, view.spot(stand)).len() == 1,
        &|stand| view.seeing(view.guides(stand), view.spot(stand)).is_empty(),
    ];
    let is_watched = |stand| !view.seeing(foes, view.spot(stand)).is_empty();
    let garrisons = view.objectives().map(|feature| view.inside(shown, feature).len());
    let (garrison, manned) = garrisons.fold((0, 0), |(stands, manned), more| (stands + more, manned + more.min(1)));
    let (fight, [distance, least_distance]) = (Firefight::of(view, side), distances_to_goal(view, side, shown));
    let root = |count: usize| (count as f32).sqrt();
    [
        (8.0 * sum(fighting - view.suppressed(), &stops)).sqrt() / 2.0,
        (fighting.len() as f32).sqrt() / 2.0,
        2.0 * share(view.suppressed()),
        2.0 * share(view.pinned()),
        share(seen.filter(|stand| view.table[view.spot(stand)].shelter.cover) | view.unseen()),
        share(view.hidden()),
        share(to_come),
        ((fighting & roster.armour.fit()).len() as f32).sqrt(),
        (fighting.filter(|stand| view.stand(stand).profile.anti_tank).len() as f32).sqrt(),
        sum(all & roster.batteries.fit(), &shells).sqrt(),
        (all & roster.leaders.fit()).len() as f32 / (1 + fighting.len()) as f32,
        sum(shown & view.suppressed(), &rallies),
        1.0 / reserves(view, side).sqrt(),
        f32::from(view.fate_rolls(side)).sqrt() / 2.0,
        2.0 * fight.volleys[0],
        flag(view.phasing() == side),
        flag(view.ambush().is_some_and(|ambush| ambush.ambusher == side)),
        flag(race.wins_on_time),
        flag(race.wins_on_time) * 3.0 / (1.0 + rounds).sqrt(),
        race.share,
        race.initiatives_to_win.map_or(0.0, |left| 1.0 / f32::from(left.max(1))),
        distance,
        root(garrison) / 2.0,
        lead / (2.0 + lead.abs()),
        (lead / (1.0 + rounds).sqrt()).clamp(-3.0, 3.0),
        view.battle.victory.sudden_death.map_or(0.0, |rule| {
            let needed = (rule.points - view.points(side)).max(rule.lead - lead as i32);
            1.0 / needed.max(1) as f32
        }),
        (view.objectives().filter(is_taken).count() as f32).sqrt(),
        2.0 * share(shown.filter(is_in_open).filter(is_watched)),
        root(fight.in_reach[0]) / 2.0,
        root(fight.in_reach[1]),
        sum(fighting, &|stand| f32::from(view.morale(stand) as u8) - 1.0) / fighting.len().max(1) as f32,
        share(fighting - roster.led.fit()),
        flag(view.open_goals(side).any(|goal| matches!(goal.task, Task::Exit(..)))),
        flag(view.is_night()),
        2.0 * fight.volleys[1],
        3.0 * fight.kill,
        root(fight.firers) / 2.0,
        root(fight.targets) / 2.0,
        root(fight.observers),
        2.0 * fight.assault,
        least_distance,
        2.0 * manned as f32 / view.objectives().count().max(1) as f32,
        share(shown.filter(is_alone)),
        share((shown & roster.led.fit()).filter(is_adrift)),
        2.0 * share(view.no_fire()),
        root((shown & view.suppressed()).len()),
        1.5 / rounds.sqrt(),
    ]
}

/// In half-yards, the mean and the least of each stand's distance to the nearest objective that its side lacks, or exit.
fn distances_to_goal<const W: usize>(view: &View<W>, side: Side, stands: Stands<W>) -> [f32; 2] {
    let table = view.table;
    let lacking =
        view.objectives().filter(|&feature| !view.holds(side, feature)).map(|feature| table[feature].centre());
    let goals = Vec::from_iter(lacking.chain(view.parked().iter().map(|prize| table[view.spot(prize)].at)));
    let nearest = |stand: StandId| {
        let at = table[view.spot(stand)].at;
        let exits = view.open_goals(side).filter_map(|goal| match goal.task {
            Task::Exit(edge, _) if goal.stands.has(stand) => Some(edge.distance(at, table.layout.size)),
            _ => None,
        });
        goals.iter().map(|goal| goal.distance(at)).chain(exits).reduce(f32::min)
    };
    let (mut sum, mut count, mut least) = (0.0, 0.0f32, f32::MAX);
    for inches in stands.iter().filter_map(nearest) {
        (sum, count, least) = (sum + inches, count + 1.0, least.min(inches));
    }
    [sum / count.max(1.0), least.min(sum)].map(|inches| inches / 18.0)
}
