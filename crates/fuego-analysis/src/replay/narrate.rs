//! A game in words.

use fuego_core::event::Turnover;
use fuego_core::roster::{Entry, When};
use fuego_core::{Action, Cause, Condition, Contest, Effect, Ending, Event, Outcome, Side, StandId};

use fuego_scenario::spelling::amount;
use fuego_table::Facing;

use super::log::GameLog;
use super::narrate_rare::faces;
use crate::words::{effects_of, word};

/// What has been announced and is still being told.
#[derive(Default)]
struct Thread {
    action: Option<Action>,
    stands: Vec<StandId>,
    /// The action's opening line has been written.
    told: bool,
    /// AA9: it is the first initiative.
    is_opening: bool,
    fighters: Vec<StandId>,
    /// The modifiers of the next roll, each with the stand that it is for.
    modifiers: Vec<(u8, Option<StandId>)>,
}

impl GameLog<'_> {
    /// What is said of each event, if anything.
    pub(super) fn commentary(&self) -> Vec<Option<String>> {
        let (mut thread, mut underway) = (Thread::default(), false);
        let tell = |(index, &event): (usize, &Event)| {
            underway |= matches!(event, Event::Initiative { .. });
            if let Event::Initiative { number, .. } = event {
                thread.is_opening = number == 1;
            }
            let told = self.tell(event, self.events.get(index + 1), underway, &mut thread)?;
            Some(told + &self.name_modifiers(event, &mut thread))
        };
        self.events.iter().enumerate().map(tell).collect()
    }

    /// The house rules that changed a roll, to follow what is said of it.
    fn name_modifiers(&self, event: Event, thread: &mut Thread) -> String {
        let named = std::mem::take(&mut thread.modifiers).into_iter().filter_map(|(number, stand)| {
            let (name, modifier) = self.modifier(number)?;
            // Both sides roll in a close combat.
            let side = stand
                .filter(|_| matches!(event, Event::CloseCombat { .. }))
                .map(|stand| self.contest.roster()[stand].side);
            let whose = side.map_or(String::new(), |side| format!(" for {}", self.side(side)));
            Some(format!(" ({name}: {}{whose})", effects_of(modifier)))
        });
        named.collect()
    }

    pub fn to_text(&self) -> String {
        let heading = self.table.map(|_| "Set-up".to_owned());
        let events = self.commentary().into_iter().enumerate().flat_map(|(event, says)| {
            let plans = self.plans.iter().filter(move |plan| plan.event == event);
            plans.map(|plan| self.tell_plan(plan)).chain(says)
        });
        let lines = heading.into_iter().chain(self.works()).chain(events);
        Vec::from_iter(lines).join("\n").trim_start().to_owned()
    }

    /// The wire and fortifications of the force lists, which are the last features of the table.
    fn works(&self) -> Vec<String> {
        let Some((battle, table)) = self.contest.battle().zip(self.table) else { return Vec::new() };
        let placed = table.feature_ids().skip(table.layout.features.len().saturating_sub(battle.works.len()));
        let tell = |(work, feature): (&fuego_core::works::Work, _)| {
            format!(
                "  {}: {}{}",
                self.side(work.side),
                self.feature(feature),
                if work.hidden { ", hidden" } else { "" }
            )
        };
        battle.works.iter().zip(placed).map(tell).collect()
    }

    pub(super) fn full_name(&self, stand: StandId) -> String {
        format!("{} {}", self.side(self.contest.roster()[stand].side), self.stand(stand))
    }

    fn list(&self, stands: &[StandId]) -> String {
        stands.iter().map(|&stand| self.stand(stand)).collect::<Vec<_>>().join(", ")
    }

    fn tell(&self, event: Event, next: Option<&Event>, underway: bool, thread: &mut Thread) -> Option<String> {
        let roster = self.contest.roster();
        let facing_of = |stand: StandId, facing: Facing| {
            if roster[stand].profile.has_facing() { format!(", facing {}", facing.name()) } else { String::new() }
        };
        Some(match event {
            Event::Ambush { ambusher, sector } => {
                format!("  The ambusher is {}, in sector {}.", self.side(ambusher), sector.number())
            }
            Event::Picked { option, alternative } => {
                let option = &roster.options[option];
                format!("  {}: takes {}.", self.side(option.side), option.alternatives[alternative].name)
            }
            Event::ZoneChosen { sector } => format!("  The ambusher adds sector {} to his zone.", sector.number()),
            Event::GivenUp { stand } => format!("  {} is given up for a minefield.", self.full_name(stand)),
            Event::MinesLaid { side, at, hidden, .. } => {
                format!("  {}: mines at {}{}.", self.side(side), self.spot(at), if hidden { ", hidden" } else { "" })
            }
            Event::Deployed { stand, at, facing, .. }
                if underway && matches!(self.contest.roster()[stand].entry, Entry::Arrives(When::Moved, _)) =>
            {
                format!("  Enter: {} moves on to {}{}.", self.full_name(stand), self.spot(at), facing_of(stand, facing))
            }
            Event::Deployed { stand, at, facing, .. } if underway => {
                format!("  {} arrives at {}{}.", self.full_name(stand), self.spot(at), facing_of(stand, facing))
            }
            Event::AirRoll { .. } if !matches!(next, Some(Event::Aircraft { .. })) => return None,
            Event::Deployed { stand, at, facing, hidden } => {
                format!(
                    "  {}: {}{}{}",
                    self.full_name(stand),
                    self.spot(at),
                    facing_of(stand, facing),
                    if hidden { ", hidden" } else { "" }
                )
            }
            Event::Initiative { side, number } => format!("\nInitiative {number}: {}", self.side(side)),
            Event::Action { action, .. } => {
                *thread = Thread { action: Some(action), is_opening: thread.is_opening, ..Thread::default() };
                return (action == Action::HandOfFate).then(|| "    The Hand of Fate strikes.".to_owned());
            }
            Event::Modified { modifier, stand } => {
                thread.modifiers.push((modifier, stand));
                return None;
            }
            Event::Alights { forced: false, .. } => return None,
            Event::Acts { stand } => {
                thread.stands.push(stand);
                return (thread.action == Some(Action::HugGround))
                    .then(|| format!("  {} hugs the ground.", self.stand(stand)));
            }
            Event::SetsOff { from, to, assaults, .. } => {
                // A reaction replaces the thread, and the group has been announced by then.
                let moving = matches!(
                    thread.action,
                    Some(
                        Action::Move
                            | Action::GroupMove
                            | Action::Assault
                            | Action::Pivot
                            | Action::StandUp
                            | Action::Unbog
                            | Action::Exit
                            | Action::Board
                            | Action::Alight
                            | Action::Hitch
                            | Action::Unhitch
                    )
                );
                if !moving || std::mem::replace(&mut thread.told, true) {
                    return None;
                }
                let movers = self.list(&thread.stands);
                match (thread.action, assaults) {
                    (_, Some(target)) => format!(
                        "  Assault: {movers} from {} on {} at {}.",
                        self.spot(from),
                        self.full_name(target),
                        self.spot(to)
                    ),
                    (Some(Action::Pivot), _) => format!("  Pivot: {movers}."),
                    (Some(Action::StandUp), _) => format!("  Stand up: {movers}."),
                    (Some(Action::Unbog), _) => format!("  {movers} tries to get free."),
                    (Some(Action::Board), _) => format!("  Mount up: {movers} at {}.", self.spot(to)),
                    (Some(Action::Alight), _) => format!("  Get off: {movers} to {}.", self.spot(to)),
                    (Some(Action::Hitch), _) => format!("  Hitch: {movers}."),
                    (Some(Action::Unhitch), _) => format!("  Unhitch: {movers} at {}.", self.spot(from)),
                    (Some(Action::Exit), _) => format!("  Exit: {movers} from {}.", self.spot(from)),
                    _ => format!("  Move: {movers} from {} to {}.", self.spot(from), self.spot(to)),
                }
            }
            Event::Stops { stand, at, arrived: false, .. } => {
                format!("    {} stops at {}.", self.stand(stand), self.spot(at))
            }
            Event::Stops { stand, facing, .. } if matches!(thread.action, Some(Action::Pivot | Action::Unhitch)) => {
                format!("    {} now faces {}.", self.stand(stand), facing.name())
            }
            Event::Stops { .. } => return None,
            Event::Shot { cause, firer, target, at, protection, thrown, effect, after } => {
                let place = at.map_or(String::new(), |at| format!(" at {}", self.spot(at)));
                let target =
                    format!("{}{place}{}", self.full_name(target), if protection.cover { ", in cover" } else { "" });
                let heading = match (cause, thread.action) {
                    (Cause::Mines, _) => Some(format!("    Mines attack {target}.")),
                    (Cause::Wreck, _) => Some(format!("    The wreck falls on {target}.")),
                    (Cause::Aircraft, _) => None,
                    _ if std::mem::replace(&mut thread.told, true) => None,
                    (Cause::HandOfFate, _) => Some(format!("    It falls on {target}.")),
                    (Cause::ReactiveFire, _) => Some(format!("    Reactive fire on {target}.")),
                    (Cause::IndirectFire, _) => Some(format!("  Indirect fire on {target}.")),
                    (_, Some(Action::Crossfire)) => Some(format!("  Crossfire on {target}.")),
                    (_, Some(Action::FireGroup)) => Some(format!("  Fire group on {target}.")),
                    _ => Some(format!("  Fire on {target}.")),
                };
                let result = match (effect, after) {
                    (Effect::Miss, _) => "miss",
                    (Effect::Pin, Condition::Ready) => "pin, ignored",
                    (Effect::Pin, Condition::Pinned) => "pinned",
                    (_, Condition::Dead) => "killed",
                    (Effect::Pin, _) => "no further effect",
                    _ => "suppressed",
                };
                let roll = format!(
                    "      {}[{}] {result}",
                    firer.map_or(String::new(), |firer| format!("{} ", self.stand(firer))),
                    faces(thrown)
                );
                heading.map_or(roll.clone(), |heading| format!("{heading}\n{roll}"))
            }
            Event::Shaken { stand, cause, after } => {
                let by = match cause {
                    Cause::Commissar => "the commissar",
                    Cause::HandOfFate => "the Hand of Fate",
                    Cause::CloseCombat => "the fight",
                    Cause::Morale => "panic",
                    Cause::Wreck => "the wreck",
                    _ => "the blast",
                };
                format!(
                    "    {} is {} by {by}.",
                    self.full_name(stand),
                    if after == Condition::Dead { "killed" } else { after.name() }
                )
            }
            Event::Killed { stand, points: 0, .. } => format!("    {} is lost.", self.full_name(stand)),
            Event::Killed { stand, points, .. } => format!(
                "    {} is lost: {points:+} to {}.",
                self.full_name(stand),
                self.side(roster[stand].side.enemy())
            ),
            Event::NoFire { stand } => format!("      {} is marked NO FIRE.", self.stand(stand)),
            Event::Revealed { stand, at } => format!("    {} is revealed at {}.", self.full_name(stand), self.spot(at)),
            Event::MinesFound { at } => format!("    A minefield is found at {}.", self.spot(at)),
            Event::Recon { firer, feature, die, found } => {
                format!(
                    "  {}: {} into {} [{die}] {}",
                    if thread.is_opening && self.contest.is_ambush() && self.contest.rules().ambush.anyone_spots {
                        "Spotting"
                    } else {
                        "Recon by fire"
                    },
                    self.stand(firer),
                    self.feature(feature),
                    if found { "succeeds" } else { "fails" }
                )
            }
            Event::Rally { stand, roll, die, rallied } => {
                format!(
                    "  Rally: {} [{die}]{:+}, needing {}: {}",
                    self.stand(stand),
                    roll.bonus,
                    roll.needs,
                    if rallied { "rallied" } else { "fails" }
                )
            }
            Event::MoraleTest { stand, roll, die, passed } => {
                format!(
                    "  Morale test: the {} of {} [{die}]{:+}, needing {}: {}",
                    word(self.contest.rules().morale.test_unit),
                    self.full_name(stand),
                    roll.bonus,
                    roll.needs,
                    if passed { "holds" } else { "fails" }
                )
            }
            Event::Fights { stand } => {
                thread.fighters.push(stand);
                if matches!(next, Some(Event::Fights { .. })) {
                    return None;
                }
                let (attackers, defenders): (Vec<_>, Vec<_>) =
                    thread.fighters.drain(..).partition(|&each| roster[each].side != roster[stand].side);
                format!("  Close combat: {} against {}.", self.list(&attackers), self.list(&defenders))
            }
            Event::CloseCombat { dice, modifiers, .. } => {
                format!("      [{}]{:+} against [{}]{:+}", dice[0], modifiers[0], dice[1], modifiers[1])
            }
            Event::Smoke { weapon, at, die, landed, .. } => {
                format!(
                    "  Smoke: {} in front of {} [{die}] {}",
                    self.stand(weapon),
                    self.spot(at),
                    if landed { "lands" } else { "fails" }
                )
            }
            Event::SmokeLifts { .. } => "  The smoke lifts.".to_owned(),
            Event::PcReplaced { pc, by } => format!("  {} takes over from {}.", self.stand(by), self.stand(pc)),
            Event::Takes { side, feature } => format!("  {} now held by {}.", self.feature(feature), self.side(side)),
            Event::Turnover { why: Turnover::Passed, .. } => "  Passes.".to_owned(),
            Event::Turnover { why, .. } => format!("  The initiative passes: {}.", why.name().replace('-', " ")),
            Event::Clock { die, advanced: true, minutes } => format!("  Clock [{die}]: {}.", self.time(minutes)),
            Event::Clock { .. } => return None,
            Event::Over(outcome) => self.result(outcome),
            rare => return self.tell_rare(rare),
        })
    }

    fn time(&self, minutes: u32) -> String {
        match self.contest.battle().and_then(|battle| battle.clock?.start) {
            Some(start) => format!("{:02}:{:02}", (start + minutes) / 60 % 24, (start + minutes) % 60),
            None => format!("{minutes} minutes gone"),
        }
    }

    fn result(&self, Outcome { winner, ending, initiatives, actions, points, losses }: Outcome) -> String {
        let result = match (winner, ending) {
            (_, Ending::Unfinished) => "unfinished".to_owned(),
            (Some(side), _) => format!("a win for {} ({})", self.side(side), ending.name()),
            (None, _) => format!("a draw ({})", ending.name()),
        };
        if matches!(self.contest, Contest::Politics(_)) {
            let strengths = Side::BOTH.map(|side| format!("{} {}", self.side(side), points[side])).join(", ");
            return format!("\nResult: {result} after {}.\nStrength gained: {strengths}.", amount(initiatives, "turn"));
        }
        let each = |figure: &dyn Fn(Side) -> String| {
            Side::BOTH.map(|side| format!("{} {}", self.side(side), figure(side))).join(", ")
        };
        format!(
            "\nResult: {result} after {} and {}.\nPoints: {}. Stands lost: {}.",
            amount(initiatives, "initiative"),
            amount(actions, "action"),
            each(&|side| points[side].to_string()),
            each(&|side| losses[side].to_string()),
        )
    }
}
