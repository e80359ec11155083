//! The small edits that a designer might make to a scenario, each as a setting that he could type.

mod ground;
mod locks;
mod terms;

use fuego_core::{Contest, Side, StandList};

use crate::Scenario;
pub(crate) use ground::forward;
pub use locks::Locks;

const TRAITS: [&str; 4] = ["reckless", "timid", "untrained", "foreign"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lever {
    /// With the position of their type in the ruleset.
    Stands(Side, usize),
    /// With its position among the traits.
    Trait(Side, usize),
    Morale(Side),
    Command(Side),
    HandOfFate(Side),
    CasualtyLimit(Side),
    Clock,
    /// An option of the force lists, fixed to one of its alternatives.
    Option(usize, usize),
    /// A site of the political game, given to a side for good or taken from everybody.
    Site(Side, usize),
    /// The calls that a side has, or its human wave's pool.
    Calls(Side),
    WavePool(Side),
    /// A faction's leaning at the start.
    Leaning(usize),
    /// How far forward a side sets up: by its depth, its zone or a lettered line.
    Front(Side),
    Hidden(Side),
    /// When a side's unit arrives, by its place among the side's `unit` tables.
    Arrival(Side, usize),
    /// These three are of an objective, by its number from 1.
    Count(usize),
    Points(usize),
    HoldingTime(usize),
    /// These three are of a drawn feature, by its number from 1. It is taken away, made a hard point, or given wire.
    Feature(usize),
    Fortified(usize),
    Wired(usize),
}

/// The part of a scenario that a lever is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeverKind {
    Forces,
    Time,
    SetUp,
    Victory,
    Ground,
}

impl Lever {
    pub fn kind(self) -> LeverKind {
        match self {
            Self::Clock | Self::Arrival(..) => LeverKind::Time,
            Self::Front(_) | Self::Hidden(_) => LeverKind::SetUp,
            Self::CasualtyLimit(_) | Self::Count(_) | Self::Points(_) | Self::HoldingTime(_) => LeverKind::Victory,
            Self::Feature(_) | Self::Fortified(_) | Self::Wired(_) => LeverKind::Ground,
            _ => LeverKind::Forces,
        }
    }
}

/// A lever, moved some steps up or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub lever: Lever,
    pub steps: i64,
}

impl Scenario {
    pub(crate) fn sure_stands(&self, side: Side) -> StandList {
        self.contest.roster().sides[side] & self.contest.roster().certain
    }

    pub fn type_key(&self, kind: usize) -> &str {
        self.ruleset.rules.stand.get_index(kind).map_or("", |(key, _)| key)
    }

    /// The type that a side's worth is measured in: rifle squads if it has any, or else its commonest squad or weapon.
    pub fn usual_squad(&self, side: Side) -> Option<usize> {
        let (roster, stands) = (self.contest.roster(), self.sure_stands(side));

        let fitness = |&stand: &_| {
            (
                self.type_key(roster[stand].kind) == "rifle",
                roster.squads.has(stand),
                self.count_of(side, roster[stand].kind),
            )
        };
        (stands & roster.fighting).iter().max_by_key(fitness).map(|stand| roster[stand].kind)
    }

    /// The stands of a type that a side has whatever its player picks.
    pub fn count_of(&self, side: Side, kind: usize) -> usize {
        self.sure_stands(side).filter(|stand| self.contest.roster()[stand].kind == kind).len()
    }

    /// What `worth` prices for a side.
    pub fn assets(&self, side: Side) -> Vec<Lever> {
        let mut levers = Vec::new();
        for lever in self.sure_stands(side).iter().map(|stand| Lever::Stands(side, self.contest.roster()[stand].kind)) {
            levers.extend((!levers.contains(&lever)).then_some(lever));
        }
        for (number, option) in self
            .contest
            .roster()
            .options
            .iter()
            .enumerate()
            .filter(|(_, option)| option.side == side && option.alternatives.len() > 1)
        {
            levers.extend((0..option.alternatives.len()).map(|alternative| Lever::Option(number, alternative)));
        }
        levers.extend(
            (0..self.contest.politics().map_or(0, |politics| politics.sites.len())).map(|site| Lever::Site(side, site)),
        );
        levers.extend([Lever::Morale(side), Lever::Calls(side), Lever::WavePool(side)]);
        if self.contest.battle().is_some() {
            levers.extend([Lever::Command(side), Lever::HandOfFate(side)]);
            levers.extend((0..TRAITS.len()).map(|quality| Lever::Trait(side, quality)));
        }
        levers
    }

    /// What `balance` tries by itself.
    pub fn balancing_levers(&self) -> Vec<Lever> {
        let has_fate = self
            .contest
            .battle()
            .is_some_and(|battle| battle.rules.hand_of_fate.rolls > 0 || battle.hand_of_fate != [0, 0]);
        let of_side = |side| {
            let squads = self.usual_squad(side).map(|kind| Lever::Stands(side, kind));
            squads
                .into_iter()
                .chain([Lever::Morale(side), Lever::CasualtyLimit(side), Lever::Calls(side), Lever::WavePool(side)])
                .chain(has_fate.then_some(Lever::HandOfFate(side)))
        };
        let factions =
            if let Contest::Politics(campaign) = &self.contest { campaign.politics.factions.len() } else { 0 };
        Side::BOTH
            .into_iter()
            .flat_map(of_side)
            .chain([Lever::Clock])
            .chain((0..factions).map(Lever::Leaning))
            .chain(self.levers_of_terms())
            .chain(self.levers_of_ground())
            .collect()
    }

    /// An edit as `KEY=VALUE`, and in words. There is none if the scenario has no such thing to move.
    pub fn spell(&self, Edit { lever, steps }: Edit) -> Option<(String, String)> {
        let (names, battle) = (&self.contest.roster().names, self.contest.battle());
        let adjusted = |side: Side, path: &[&str]| {
            let table = self.resolved.get("side").and_then(|sides| sides.get(&names[side])?.get("adjust"));
            let now = path.iter().fold(table, |holder, step| holder?.get(step)).and_then(toml::Value::as_integer);
            format!("side.{}.adjust.{}={}", names[side], path.join("."), now.unwrap_or(0) + steps)
        };
        let (size, plural) = (steps.abs(), if steps.abs() == 1 { "" } else { "s" });
        let [more, better] = if steps > 0 { ["more", "better"] } else { ["fewer", "worse"] };
        let moved = |now: i64, step: i64, least: i64| Some(now + steps * step).filter(|&value| value >= least);
        Some(match lever {
            Lever::Stands(side, kind) => {
                let key = self.type_key(kind);
                (adjusted(side, &["stands", key]), format!("{size} {more} {key} stand{plural} for {}", names[side]))
            }
            Lever::Trait(side, quality) => {
                let (name, who) = (TRAITS[quality], if steps > 0 { "all" } else { "none" });
                (
                    format!("side.{}.adjust.traits.{name}={}", names[side], steps > 0),
                    format!("{who} of {} {name}", names[side]),
                )
            }
            Lever::Morale(_) if self.contest.roster().stands.is_empty() => return None,
            Lever::Morale(side) => {
                (adjusted(side, &["morale"]), format!("morale {size} step{plural} {better} for {}", names[side]))
            }
            Lever::Command(side) => {
                (adjusted(side, &["command"]), format!("command {size} step{plural} {better} for {}", names[side]))
            }
            Lever::HandOfFate(side) => {
                let rolls = moved(battle?.hand_of_fate[side].into(), 1, 0)?;
                (
                    format!("side.{}.hand_of_fate={rolls}", names[side]),
                    format!("{size} {more} Hand of Fate roll{plural} for {}", names[side]),
                )
            }
            Lever::CasualtyLimit(side) => {
                let limit = moved(battle?.victory.casualty_limits[side]?.stands.into(), 1, 1)?;
                (
                    format!("side.{}.casualty_limit.stands={limit}", names[side]),
                    format!("a casualty limit of {limit} for {}", names[side]),
                )
            }
            Lever::Option(number, alternative) => {
                let option = Some(&self.contest.roster().options[number]).filter(|_| steps > 0)?;
                let mut kinds =
                    Vec::from_iter(option.alternatives.iter().filter_map(|each| Some(each.name.split_once(" x ")?.1)));
                kinds.dedup();
                let (side, taken) = (&names[option.side], &option.alternatives[alternative].name);
                let (count, kind) = taken.split_once(" x ")?;
                let fixed = if kinds.len() > 1 {
                    format!("choose={}", kinds.iter().position(|&each| each == kind)? + 1)
                } else {
                    format!("count={count}")
                };
                (format!("side.{side}.unit.{}.{fixed}", option.name), format!("{side} always taking {taken}"))
            }
            Lever::Site(side, site) => {
                let (site, owner) =
                    (&self.contest.politics()?.sites[site].name, if steps > 0 { &names[side][..] } else { "none" });
                let whose = if steps > 0 { &names[side][..] } else { "nobody" };
                (format!("politics.site.{site}.owner={owner}"), format!("{site} always held by {whose}"))
            }
            Lever::Leaning(faction) => {
                let faction = &self.contest.politics()?.factions[faction];
                let leaning = moved(faction.leaning.into(), 1, -3).filter(|&leaning| leaning <= 3)?;
                (
                    format!("politics.unaligned.{}.leaning={leaning}", faction.name),
                    format!("a leaning of {leaning:+} for {}", faction.name),
                )
            }
            Lever::Calls(side) => {
                let calls = moved(battle?.reinforcements[side].as_ref()?.calls?.into(), 1, 0)?;
                (
                    format!("reinforcements.{}.calls={calls}", names[side]),
                    format!("{size} {more} call{plural} for {}", names[side]),
                )
            }
            Lever::WavePool(side) => {
                let pool = moved(Some(battle?.wave_pools[side]).filter(|&pool| pool > 0)?.into(), 1, 0)?;
                (format!("side.{}.wave_pool={pool}", names[side]), format!("a wave pool of {pool} for {}", names[side]))
            }
            Lever::Front(side) => self.spell_front(side, steps)?,
            Lever::Hidden(side) => self.spell_hidden(side, steps)?,
            Lever::Arrival(side, unit) => self.spell_arrival(side, unit, steps)?,
            Lever::Count(objective) => self.spell_objective(objective, "count", steps)?,
            Lever::Points(objective) => self.spell_objective(objective, "points", steps)?,
            Lever::HoldingTime(objective) => self.spell_objective(objective, "initiatives", steps)?,
            Lever::Feature(number) | Lever::Fortified(number) | Lever::Wired(number) => {
                self.spell_feature(lever, self.drawn().iter().find(|feature| feature.number == number)?, steps)?
            }
            Lever::Clock => {
                let clock = battle?.clock?;
                let length = moved(clock.length.into(), clock.step.into(), 1)?;
                let has_end = self.resolved.get("clock").is_some_and(|clock| clock.get("end").is_some());
                match clock.start.filter(|_| has_end) {
                    Some(start) => {
                        let end = i64::from(start) + Some(length).filter(|&length| length <= 24 * 60)?;
                        let end = format!("{:02}:{:02}", end / 60 % 24, end % 60);
                        (format!("clock.end={end}"), format!("a clock that ends at {end}"))
                    }
                    None if clock.shortest < clock.length => {
                        let shortest = moved(clock.shortest.into(), clock.step.into(), 1)?;
                        (
                            format!("clock.length.random=[{shortest},{length}]"),
                            format!("a clock of {shortest} to {length} minutes"),
                        )
                    }
                    None => (format!("clock.length={length}"), format!("a clock of {length} minutes")),
                }
            }
        })
    }
}
