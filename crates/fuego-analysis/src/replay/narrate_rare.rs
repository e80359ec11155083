//! The words for what lies outside the infantry game: vehicles, obstacles, morale, aircraft, calls and politics.

use fuego_core::battle::Task;
use fuego_core::dice::Thrown;
use fuego_core::event::{Flight, Going};
use fuego_core::politics::{Size, Windfall};
use fuego_core::reinforcements::Penalty;
use fuego_core::{Cause, Event, Obstacle, Side};
use fuego_scenario::spelling::amount;

use super::log::GameLog;

fn either(succeeded: bool, success: &'static str, failure: &'static str) -> &'static str {
    if succeeded { success } else { failure }
}

pub(super) fn faces(thrown: Thrown) -> String {
    thrown.faces().map(|face| face.to_string()).collect::<Vec<_>>().join(" ")
}

impl GameLog<'_> {
    pub(super) fn tell_rare(&self, event: Event) -> Option<String> {
        let rules = self.contest.rules();
        Some(match event {
            Event::AntiTankShot { cause, firer, target, at, shot, dice, destroyed } => {
                let result = match dice {
                    [aim, 0] => format!("[{aim}] needing {}: miss", shot.hits_on),
                    [aim, blow] => format!(
                        "[{aim}] hits, [{blow}] needing {}: {}",
                        shot.destroys_on.max(1),
                        either(destroyed, "destroyed", "no effect")
                    ),
                };
                let opening = either(cause == Cause::ReactiveFire, "    Reactive anti-tank", "  Anti-tank");
                let (aspect, target) = (either(shot.flank, "flank", "front"), self.full_name(target));
                format!(
                    "{opening} shot: {} at the {aspect} of {target} at {}, {result}",
                    self.stand(firer),
                    self.spot(at)
                )
            }
            Event::Parked { stand, at } => format!("  {}: {}, unmanned", self.full_name(stand), self.spot(at)),
            Event::Crewed { stand, squad, at } => {
                format!("  {} becomes the crew of {} at {}.", self.stand(squad), self.stand(stand), self.spot(at))
            }
            Event::Starts { condition, mounted, .. } => {
                format!("    It is {}.", either(mounted, "mounted", condition.name()))
            }
            Event::Exits { stand, edge } => format!("    {} leaves by the {} edge.", self.stand(stand), edge.name()),
            Event::GoalMet { side, goal, points } => {
                let deed = match self.contest.battle()?.victory.goals[goal].task {
                    Task::Exit(..) => "enough stands have left the table",
                    Task::Contact => "contact with the target",
                    Task::Reveal => "the target revealed",
                    Task::Destroy(_) => "the target destroyed",
                    Task::Capture(_) => "the target captured",
                };
                let reward = if points == 0 { String::new() } else { format!(", {points:+}") };
                format!("    Objective met by {}: {deed}{reward}.", self.side(side))
            }
            Event::Crossing { stand, feature, die, bonus, through } => {
                format!(
                    "    {} at the {} [{die}]{bonus:+}: {}",
                    self.stand(stand),
                    self.feature_name(feature),
                    either(through, "through", "hung up")
                )
            }
            Event::Clearing { stand, obstacle, die, cleared } => {
                let what = match obstacle {
                    Obstacle::Wire(feature) => self.feature(feature),
                    Obstacle::Mines(centre) => format!("the mines at {}", self.spot(centre)),
                };
                format!("  {} works on {what} [{die}]: {}", self.stand(stand), either(cleared, "cleared", "fails"))
            }
            Event::Dismounting { stand, roll, die, dismounted } => {
                format!(
                    "  Dismount: {} [{die}]{:+}, needing {}: {}",
                    self.stand(stand),
                    roll.bonus,
                    roll.needs,
                    either(dismounted, "on foot", "fails")
                )
            }
            Event::Bogging { stand, die, after } => {
                format!(
                    "    Off the road: {} [{die}] {}",
                    self.stand(stand),
                    either(after == Going::Stuck, "stuck for good", after.name())
                )
            }
            Event::Found { feature } => format!("    Hidden until now: {}.", self.feature(feature)),
            Event::Shifts { stand, at } => {
                format!("  {} shifts to {}, out of the column's way.", self.full_name(stand), self.spot(at))
            }
            Event::Boards { stand, vehicle, .. } if stand == vehicle => {
                format!("    {} is hitched to its tow.", self.stand(stand))
            }
            Event::Boards { stand, vehicle, hitched } => format!(
                "    {} is {} {}.",
                self.stand(stand),
                either(hitched, "hitched to", "aboard"),
                self.stand(vehicle)
            ),
            Event::Alights { stand, at, .. } => {
                format!("    {} is put on the ground at {}.", self.full_name(stand), self.spot(at))
            }
            Event::Stays { stand } => format!("    {} thinks better of moving.", self.stand(stand)),
            Event::SeparateFights { count } => format!("  The defender makes {count} separate fights of it."),
            Event::Breaks { side, stand: None } => format!("  The break point is reached by {}.", self.side(side)),
            Event::Breaks { stand: Some(stand), .. } => format!("  The company of {} breaks.", self.full_name(stand)),
            Event::Wavers { stand } => format!("    {} can only retreat off the table.", self.stand(stand)),
            Event::Removed { stand } => format!("    {} quits the field.", self.full_name(stand)),
            Event::ArmyMorale { side, score, die, passed } => format!(
                "  Army morale of {}: [{die}] needing under {score}: {}",
                self.side(side),
                either(passed, "holds", "breaks")
            ),
            Event::ArrivalLost { .. } => {
                "    A unit is lost on the way, as the side has no room for more stands.".to_owned()
            }
            Event::Burns { feature } => format!("    {} burns.", self.feature(feature)),
            Event::Replaced { .. } => "    Others take up the rifles.".to_owned(),
            Event::Light { night } => either(night, "  It is night.", "  Day breaks.").to_owned(),
            Event::AirRoll { die, modifier, .. } => format!("  Roll for aircraft [{die}]{modifier:+}."),
            Event::Aircraft { side, kind, flight } => {
                let is = either(flight == Flight::Arrives, "", "is ");
                format!(
                    "    The {} of {} {is}{}.",
                    self.aircraft(side, kind)?.name,
                    self.side(side),
                    flight.name().replace('-', " ")
                )
            }
            Event::AirAttack { side, kind, target, at, heading, store, count } => {
                let weapon = self.store(side, kind, store);
                let weapon = if store.is_some() { format!("{count} x {weapon}") } else { weapon.to_owned() };
                let (aircraft, target) = (&self.aircraft(side, kind)?.name, self.full_name(target));
                format!(
                    "  Air attack: {aircraft}, heading {}, with {weapon} on {target} at {}.",
                    heading.name(),
                    self.spot(at)
                )
            }
            Event::Flak { firer, thrown } => {
                format!("    Anti-aircraft fire: {} [{}]", self.full_name(firer), faces(thrown))
            }
            Event::Chart { die, .. } => format!("  Call for reinforcements [{die}]."),
            Event::ReinforcementDie { count } => format!("    The reinforcement die gives {count}."),
            Event::Called { side, line, kind, hq, delay } => {
                let when =
                    if delay == 0 { "at once".to_owned() } else { format!("in {}", amount(delay, "initiative")) };
                format!("    Coming {when}: {}.", if hq { "a company's HQ" } else { self.menu_line(side, line, kind) })
            }
            Event::Strafed { stand } => format!("    Enemy aircraft strafe {}.", self.full_name(stand)),
            Event::StrafedVehicle { die, destroyed, .. } => {
                format!("      [{die}] {}", either(destroyed, "knocked out", "miss"))
            }
            Event::AllGreen { side } => {
                format!("    A green company comes, and all of {} count as green.", self.side(side))
            }
            Event::Penalty { side, penalty } => format!("    Penalty: {}.", self.penalty(side, penalty)?),
            Event::Pays { side, points } => format!("  The price of reinforcements: -{points} to {}.", self.side(side)),
            Event::PoliticalTurn { turn } => format!("\nPolitical phase {turn}"),
            Event::SiteHeld { site, side } => format!("  {}: held by {}.", self.site(site), self.side(side?)),
            Event::Cards { side, seat, hand, lay } => {
                let cards = hand.into_iter().zip(lay).filter(|&(card, _)| card > 0);
                let cards = Vec::from_iter(cards.map(|(card, faction)| format!("{card} on {}", self.faction(faction))));
                format!("  {}, seat {}: {}.", self.side(side), seat + 1, cards.join(", "))
            }
            Event::Leaning { faction, leaning, sixes } => {
                format!("  {}: leaning {leaning:+}, sixes rolled {sixes}.", self.faction(faction))
            }
            Event::Windfall {
                windfall: Windfall::Recruits { side, size: Size { bases, lmgs, hmgs, trucks }, .. },
                ..
            } => {
                let parts = [(bases, "bases"), (lmgs, "LMG"), (hmgs, "HMG"), (trucks, "armoured truck")];
                let parts =
                    parts.into_iter().filter(|&(count, _)| count > 0).map(|(count, name)| format!("{count} {name}"));
                format!("    It joins {}, with a commander, {}.", self.side(side), crate::words::list(parts))
            }
            Event::Windfall { windfall: Windfall::Supplies { site, side, item }, .. } => {
                format!("  {} supplies {} with one {}.", self.site(site), self.side(side), item.key(&rules.politics))
            }
            Event::Quality { stand, morale } => {
                format!("    {} proves {}.", self.stand(stand), format!("{morale:?}").to_lowercase())
            }
            Event::MoreFate { side, rolls } => format!("    That gives {} {rolls:+} Hand of Fate.", self.side(side)),
            _ => return None,
        })
    }

    fn penalty(&self, side: Side, penalty: Penalty) -> Option<String> {
        Some(match penalty {
            Penalty::Points(points) => format!("-{points} to {}", self.side(side)),
            Penalty::Feature(feature) => format!("{} must be taken too", self.feature(feature?)),
            Penalty::ClockRolls(rolls) => format!("{} of the clock", amount(rolls, "roll")),
            Penalty::Artillery(fo) => format!("the weapon of {} is lost", self.stand(fo?)),
            Penalty::Run(run) => format!("{} gets {run} initiatives in a row", self.side(side.enemy())),
        })
    }
}
