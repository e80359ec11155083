//! What a person is offered, in words, and what the program would do in his place.

use fuego_core::game::{Forecast, Offer};
use fuego_core::stands::WIDEST;
use fuego_core::{Choice, Condition, Decision, Obstacle, Side, Situation, StandId, Stands, View};
use fuego_scenario::Problem;
use fuego_table::{Facing, Point};
use serde::Serialize;

use super::LiveGame;
use super::view::numbers;
use crate::map::{Place, place};
use crate::replay::GameLog;
use crate::words::{list, percent};

#[derive(Debug, Default, Serialize)]
pub struct Offered {
    /// What it is listed under.
    pub kind: &'static str,
    pub text: String,
    /// Its odds and its risks, or else the rule that forbids it.
    pub notes: Vec<String>,
    pub is_legal: bool,
    pub at: Option<Place>,
    /// It is one of many that differ only in their place, and is picked on the map.
    pub is_dot: bool,
    pub actors: Vec<usize>,
    pub target: Option<usize>,
    pub watchers: Vec<usize>,
    /// The usual facing, if one must be picked.
    pub facing: Option<Facing>,
}

#[derive(Debug, Serialize)]
pub struct Hint {
    pub offer: Offered,
    pub reason: String,
}

struct Wording<'a> {
    game: &'a LiveGame,
    log: GameLog<'a>,
    decision: Decision,
    side: Side,
    view: Option<&'a View<'a, 'a, WIDEST>>,
}

impl Wording<'_> {
    fn names(&self, stands: Stands<WIDEST>) -> String {
        list(stands.iter().map(|stand| self.log.stand(stand).to_owned()))
    }

    fn pass(&self) -> &'static str {
        match self.decision {
            Decision::Act => "Pass the initiative",
            Decision::React | Decision::Flak => "Hold fire",
            Decision::HandOfFate => "Keep the roll",
            Decision::Join => "Fight now",
            Decision::GoOn => "Stay there",
            _ => "Nobody",
        }
    }

    fn call(&self, seat: u8, line: Option<u8>) -> String {
        let (battle, side) = (self.game.battle(), self.side);
        let whose = if battle.seats[side] > 1 { format!(" for seat {}", seat + 1) } else { String::new() };
        match line.zip(battle.reinforcements[side].as_ref()) {
            Some((line, offer)) => format!("Buy {}{whose}", offer.menu[usize::from(line)].names.join(" or ")),
            None => format!("Call for reinforcements{whose}"),
        }
    }

    /// By the scenario's own terms, which both sides know.
    fn may_hide_something(&self, feature: fuego_table::FeatureId) -> bool {
        let Some((view, table)) = self.view.zip(self.log.table) else { return true };
        let (battle, enemy) = (self.game.battle(), self.side.enemy());
        let mut alternatives = battle.roster.options.iter().flat_map(|option| &option.alternatives);
        let has_works = !battle.works.is_empty()
            || !battle.ground.minefields.is_empty()
            || battle.ground.drawn.features.iter().any(|each| each.hidden_by == Some(enemy as u8))
            || alternatives.any(|each| each.minefields > 0);
        let mut zones = battle.deployments.iter().zip(&view.field.zones).filter(|(each, _)| each.side == enemy);
        let is_in_zone = battle.is_ambush() || zones.any(|(_, zone)| zone.row().meets(table.spots_of(feature)));
        has_works || is_in_zone && !view.unseen().is_empty()
    }

    /// Its kind, and what it does.
    fn words(&self, choice: Choice<WIDEST>) -> (&'static str, String) {
        let (log, who) = (&self.log, self.names(choice.actors()));
        let aim = self.view.and_then(|view| view.aimed_at(choice));
        let target = aim.map_or(String::new(), |(stand, at)| format!("{} at {}", log.stand(stand), log.spot(at)));
        let other = |text: String| ("Other", text);
        match choice {
            Choice::Work { at, .. } | Choice::Spot(at) => ("Place", format!("Put it at {}", log.spot(at))),
            Choice::Place { at, .. } => ("Place", format!("Put {who} at {}", log.spot(at))),
            Choice::Move { to, .. } | Choice::Enter { to, .. } => ("Move", format!("Move {who} to {}", log.spot(to))),
            Choice::Alight { to, .. } => ("Get off", format!("{who}: get off to {}", log.spot(to))),
            Choice::Smoke { weapon, at, .. } => {
                ("Smoke", format!("Smoke from {} at {}", log.stand(weapon), log.spot(at)))
            }
            Choice::Fire { .. } | Choice::React { .. } | Choice::ReactAtRider { .. } => {
                ("Fire", format!("{who}: fire on {target}"))
            }
            Choice::Barrage { weapon, .. } => ("Fire", format!("{}: indirect fire on {target}", log.stand(weapon))),
            Choice::HandOfFate { .. } => ("Fire", format!("Strike {target}")),
            Choice::Assault { .. } => ("Assault", format!("{who}: assault {target}")),
            Choice::Recon { feature, .. } => (
                if self.may_hide_something(feature) { "Recon" } else { "Recon where nothing can be hidden" },
                format!("{who}: recon into {}", log.feature(feature)),
            ),
            Choice::AirAttack(strike) => {
                let kind = self.view.and_then(|view| view.sortie(self.side)).map_or(0, |(sortie, _)| sortie.kind);
                (
                    "Aircraft",
                    format!("Attack {target} with {} x {}", strike.count, log.store(self.side, kind, strike.store)),
                )
            }
            Choice::Rally { commissar, .. } => {
                other(format!("Rally {who}{}", if commissar { ", with the commissar's help" } else { "" }))
            }
            Choice::Pass => ("Pass", self.pass().to_owned()),
            Choice::Pick(number) => other(match self.decision {
                Decision::Option(option) => self.game.battle().roster.options[option].alternatives[number].name.clone(),
                Decision::Fights => fuego_scenario::spelling::several(number, "fight"),
                _ => format!("Fight {}", number + 1),
            }),
            Choice::Sector(sector) => other(format!("Sector {}", sector.number())),
            Choice::Stand(_) if self.decision == Decision::GoOn => other("Go on".to_owned()),
            Choice::Stand(stand) => other(log.stand(stand).to_owned()),
            Choice::Face(_) => other("Pick the way".to_owned()),
            Choice::Pivot { .. } => other(format!("Pivot {who}")),
            Choice::HugGround(_) => other(format!("{who}: hug the ground")),
            Choice::StandUp(_) => other(format!("{who}: stand up")),
            Choice::ReplacePc { pc, .. } => other(format!("{who}: take over from {}", log.stand(pc))),
            Choice::Clear { obstacle: Obstacle::Wire(wire), .. } => {
                other(format!("{who}: clear {}", log.feature(wire)))
            }
            Choice::Clear { obstacle: Obstacle::Mines(at), .. } => {
                other(format!("{who}: clear the mines at {}", log.spot(at)))
            }
            Choice::Dismount(_) => other(format!("{who}: dismount")),
            Choice::Unbog(_) => other(format!("{who}: try to get free")),
            Choice::Crew { prize, .. } => other(format!("{who}: crew {}", log.stand(prize))),
            Choice::Exit(_, edge) => other(format!("{who}: leave by the {} edge", edge.name())),
            Choice::Call { seat, line } => other(self.call(seat, line)),
            Choice::Superiority { added } => {
                other(if added { "Add it to the roll" } else { "Take it from the roll" }.to_owned())
            }
            Choice::Feature(feature) => other(log.feature(feature)),
            Choice::Cards(lay) => {
                let cards = self.view.map_or(0, |view| view.courtship().hand().len());
                other(format!(
                    "Lay the cards on {}",
                    list(lay[..cards].iter().map(|&faction| log.faction(faction).to_owned()))
                ))
            }
            Choice::Board { vehicle, .. } => other(format!("{who}: mount {}", log.stand(vehicle))),
            Choice::Hitch { tow, .. } => other(format!("Hitch {who} to {}", log.stand(tow))),
            Choice::Unhitch { .. } => other(format!("Unhitch {who}")),
        }
    }

    fn notes(
        &self,
        choice: Choice<WIDEST>,
        Forecast { odds, success, watchers, modifiers }: Forecast<WIDEST>,
    ) -> Vec<String> {
        let chance = |fraction: f64| {
            percent(fraction, usize::from(fraction > 0.0 && !(0.01..=0.99).contains(&fraction) && fraction < 1.0))
        };
        let odds = odds.map(|odds| {
            let [dead, suppressed, pinned] =
                [Condition::Dead, Condition::Suppressed, Condition::Pinned].map(|after| chance(odds[after]));
            format!("It ends dead {dead}, suppressed {suppressed}, pinned {pinned}.")
        });
        let dice = modifiers
            .map(|[own, other]| format!("If all get there, you add {own:+} to your die and the enemy {other:+}."));
        let risk = success.map(|success| match (choice, self.decision) {
            (Choice::Fire { .. }, _) => format!("You lose the initiative {}.", chance(1.0 - success)),
            (Choice::Assault { .. }, _) => format!("You then win the fight {}.", chance(success)),
            _ => format!("It succeeds {}. Otherwise you lose the initiative.", chance(success)),
        });
        let sight = match choice {
            _ if !watchers.is_empty() => Some(format!("{} would see it, and may fire.", self.names(watchers))),
            Choice::Move { .. } | Choice::Enter { .. } | Choice::Assault { .. } => {
                let has_hidden = self.view.is_some_and(|view| !view.unseen().is_empty());
                let but = if has_hidden { ", but a hidden one might" } else { "" };
                Some(format!("No enemy that you know of could fire on it{but}."))
            }
            Choice::Place { stand, at, .. }
                if self.view.is_some_and(|view| self.decision != Decision::Column && view.hides_at(stand, at)) =>
            {
                Some("It is hidden there.".to_owned())
            }
            Choice::Barrage { .. } | Choice::Smoke { .. } => {
                Some("You keep the initiative whatever it does.".to_owned())
            }
            _ => None,
        };
        [odds, dice, risk, sight].into_iter().flatten().collect()
    }

    fn place_of(&self, choice: Choice<WIDEST>) -> Option<Point> {
        let (table, view) = (self.log.table?, self.view);
        let on_table = |stand: StandId| {
            view.filter(|view| (view.alive(self.side) | view.revealed(self.side.enemy())).has(stand))
                .map(|view| view.spot(stand))
        };
        let spot = match choice {
            Choice::Work { at, .. } | Choice::Spot(at) | Choice::Place { at, .. } | Choice::Smoke { at, .. } => at,
            Choice::Move { to, .. } | Choice::Enter { to, .. } | Choice::Alight { to, .. } => to,
            Choice::Recon { feature, .. } | Choice::Feature(feature) => return Some(table[feature].centre()),
            Choice::Sector(sector) => return Some(sector.rect(table.layout.size).centre),
            Choice::Face(_) => view?.spot(view?.ambush()?.head),
            Choice::Stand(stand) => on_table(stand)?,
            _ => view?.aimed_at(choice).map(|(_, at)| at).or_else(|| on_table(choice.actors().first()?))?,
        };
        Some(table[spot].at)
    }

    fn offered(&self, Offer { mut choice, turns, forecast }: Offer<WIDEST>) -> Offered {
        let (kind, text) = self.words(choice);
        Offered {
            kind,
            text,
            notes: forecast.map_or_else(|rule| vec![format!("{rule}.")], |forecast| self.notes(choice, forecast)),
            is_legal: forecast.is_ok(),
            at: self.place_of(choice).map(place),
            is_dot: ["Place", "Move", "Get off", "Smoke"].contains(&kind),
            actors: numbers(choice.actors()),
            target: self.view.and_then(|view| view.aimed_at(choice)).map(|(target, _)| target.index()),
            watchers: forecast.map_or(Vec::new(), |forecast| numbers(forecast.watchers)),
            facing: choice.facing_mut().filter(|_| turns).copied(),
        }
    }

    fn reason(&self, choice: Choice<WIDEST>) -> String {
        let ground = |at: fuego_table::SpotId| {
            self.log
                .table
                .map(|table| table[at].shelter.cover)
                .map_or("", |has_cover| if has_cover { " They end in cover." } else { " They end in the open." })
        };
        match (choice, self.decision) {
            (Choice::Pass, Decision::Act) => "Nothing else gains more than it risks.".to_owned(),
            (Choice::Pass, Decision::React) => {
                "The shot is not worth the risk of NO FIRE, or of being revealed.".to_owned()
            }
            (Choice::Pass, Decision::HandOfFate) => "The roll is likely to do more later.".to_owned(),
            (Choice::Move { to, .. } | Choice::Enter { to, .. }, _) => {
                format!("It gains the most ground for its risk.{}", ground(to))
            }
            (Choice::Place { .. } | Choice::Work { .. }, _) => {
                "It is the best mix of cover, fields of fire and nearness to the objectives.".to_owned()
            }
            (Choice::Fire { .. }, _) => "Its likely harm is worth the risk to the initiative.".to_owned(),
            (Choice::React { .. } | Choice::ReactAtRider { .. } | Choice::HandOfFate { .. }, _) => {
                "A suppression or a kill would give you the initiative.".to_owned()
            }
            (Choice::Barrage { .. } | Choice::AirAttack(_), _) => {
                "It does not risk the initiative, so it comes first.".to_owned()
            }
            (Choice::Smoke { .. }, _) => "It blinds enemies that cover the next move.".to_owned(),
            (Choice::Recon { .. }, _) => "The enemy may well be hidden there.".to_owned(),
            (Choice::Rally { .. }, _) => "The stand is needed, and the risk is fair.".to_owned(),
            (Choice::HugGround(_), _) => "It is in the open, and the initiative may soon pass.".to_owned(),
            _ => "The program rates it above the other choices.".to_owned(),
        }
    }
}

impl LiveGame {
    fn word<T>(&self, side: Side, say: impl FnOnce(&Wording) -> T) -> Result<T, Problem> {
        self.check_is_deciding(side)?;
        let (unknown, decision) =
            (self.unknown(side), self.session().pending().map(|(_, decision)| decision).unwrap_or_default());
        Ok(self.session().show(side, |situation| {
            let view = if let Situation::Battle(view) = situation { Some(view) } else { None };
            say(&Wording { game: self, log: self.log(&unknown), decision, side, view })
        }))
    }

    /// What the stands with these numbers can do, and what the whole side can.
    pub fn offers(&self, side: Side, picked: &[usize]) -> Result<Vec<Offered>, Problem> {
        self.word(side, |wording| {
            self.session().offers(self.own(side, picked)).into_iter().map(|offer| wording.offered(offer)).collect()
        })
    }

    /// The rule that keeps them from a place.
    pub fn bar_to(&self, side: Side, picked: &[usize], [x, y]: [f32; 2]) -> Result<Option<String>, Problem> {
        self.word(side, |wording| Some(wording.view?.bar_to(self.own(side, picked), Point::new(x, y))?.to_string()))
    }

    pub fn hint(&mut self, side: Side) -> Result<Hint, Problem> {
        self.check_is_deciding(side)?;
        let (choice, plans) = self.advice().expect("a decision is pending");
        self.word(side, |wording| {
            let forecast =
                wording.view.map_or(Ok(Forecast::default()), |view| view.check(choice).map(|()| view.forecast(choice)));
            let plan = plans.iter().find(|plan| plan.intention.stands.iter().any(|&stand| choice.actors().has(stand)));
            let reason = wording.reason(choice)
                + &plan.map_or(String::new(), |plan| wording.log.tell_plan(plan).replacen("  ", " ", 1));
            Hint { offer: wording.offered(Offer { choice, turns: false, forecast }), reason }
        })
    }
}
