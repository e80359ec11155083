//! Lists the legal choices. Each topic proposes all that might do, and [`Game::check`] has the last word,
//! so nothing illegal is listed. A new kind of choice must be proposed here too.

use fuego_table::{Edge, Facing, Sector, SpotId};
use itertools::{Itertools, chain, iproduct};

use super::Game;
use crate::{AirStrike, Choice, Decision, StandId, Stands};

type Choices<'g, const W: usize> = Box<dyn Iterator<Item = Choice<W>> + 'g>;

/// The subsets of some stands that have at most so many members, smallest first.
fn subsets<const W: usize>(stands: Stands<W>, most: usize) -> impl Iterator<Item = Stands<W>> {
    stands.iter().powerset().take_while(move |members| members.len() <= most).map(Stands::from_iter)
}

impl<const W: usize> Game<'_, W> {
    /// Every legal answer to the pending decision, each once. Where a facing or a commissar's help could make
    /// no difference, only one form is listed. They are made as they are asked for,
    /// since there are often tens of thousands, and every further stand in a crossfire doubles its forms.
    pub fn legal_choices(&self) -> impl Iterator<Item = Choice<W>> + '_ {
        chain([Choice::Pass], self.proposals()).filter(|&choice| self.check(choice).is_ok())
    }

    pub(super) fn proposals(&self) -> Choices<'_, W> {
        let one_of = |stands: Stands<W>| -> Choices<W> { Box::new(stands.iter().map(Choice::Stand)) };
        match self.pending() {
            Decision::Option(option) => {
                Box::new((0..self.roster().options[option].alternatives.len()).map(Choice::Pick))
            }
            Decision::Zone => Box::new(Sector::all().map(Choice::Sector)),
            Decision::GiveUp => one_of(self.mine_buyers()),
            Decision::LayMines | Decision::PlaceHead => Box::new(self.table.spot_ids().map(Choice::Spot)),
            Decision::Deploy(_) => Box::new(
                self.due_to_deploy(self.decider())
                    .iter()
                    .flat_map(|stand| self.placings(stand, self.deployment_spots(stand, |spots| spots.collect()))),
            ),
            Decision::NameHead => one_of(self.possible_heads()),
            Decision::FaceHead => Box::new(Facing::all().map(Choice::Face)),
            Decision::Column => {
                let next = self.waiting(self.decider()).iter();
                Box::new(next.flat_map(|stand| self.placings(stand, self.column_spots(stand).collect())))
            }
            Decision::Act => Box::new(chain!(
                self.moves(),
                self.shots(),
                self.missions_and_calls(),
                self.upkeep(),
                self.rides(),
                self.entrances()
            )),
            Decision::React => {
                let mover = self.movement.mover;
                Box::new(iproduct!(self.riders_of_mover().with(mover), self.movement.leg()).flat_map(
                    move |(target, point)| {
                        let able = self.reactors_at(target, point);
                        self.volleys(able, able, move |from| self.sees_mover(from, point)).map(move |firers| {
                            match target == mover {
                                true => Choice::React { point, firers },
                                false => Choice::ReactAtRider { point, firers, rider: target },
                            }
                        })
                    },
                ))
            }
            Decision::HandOfFate => Box::new(self.movement.leg().map(|point| Choice::HandOfFate { point })),
            Decision::Join => self.assaults(self.assaulted().into_iter().collect()),
            Decision::RallyMover => Box::new(
                [false, true].into_iter().map(|commissar| Choice::Rally { stand: self.movement.mover, commissar }),
            ),
            Decision::GoOn => one_of(Stands::one(self.movement.mover)),
            Decision::Flak => one_of(self.flak_at_strike()),
            Decision::Fights | Decision::Opponent(_) => Box::new((0..=self.most_fights()).map(Choice::Pick)),
            Decision::Support => one_of(self.possible_helpers()),
            Decision::AirRoll => Box::new([true, false].into_iter().map(|added| Choice::Superiority { added })),
            Decision::Strafe => one_of(self.strafing_targets()),
            Decision::Demand => Box::new(self.table.feature_ids().map(Choice::Feature)),
            Decision::Cards => Box::new(self.politics.courtship.lays().map(Choice::Cards)),
            Decision::Work(_) | Decision::Over => Box::new(std::iter::empty()),
        }
    }

    /// F8, V2: every facing if one of the stands has an arc or armour, and otherwise just the given one.
    fn facings(&self, stands: Stands<W>, usual: Facing) -> impl Iterator<Item = Facing> + use<W> {
        let matters = stands.iter().any(|stand| self.stand(stand).profile.has_facing());
        Facing::all().filter(move |&facing| matters || facing == usual)
    }

    fn placings(&self, stand: StandId, spots: Vec<SpotId>) -> Choices<'_, W> {
        let facings = Vec::from_iter(self.facings(Stands::one(stand), Facing::default()));
        Box::new(iproduct!(spots, facings).map(move |(at, facing)| Choice::Place { stand, at, facing }))
    }

    /// M2, F6: each stand alone, and each set of one platoon's stands that are all near one of their number.
    fn groups(&self, stands: Stands<W>) -> impl Iterator<Item = Stands<W>> + '_ {
        let led_by = move |leader| {
            let near = self.near(stands & self.platoon(leader), self.spot(leader));
            subsets(near.without(leader), usize::MAX).map(move |others| others.with(leader))
        };
        stands.iter().flat_map(led_by).unique()
    }

    /// F6: the same, and each set that one commander could direct in a crossfire. `in_view` says whether a commander on
    /// a spot sees the target. A crossfire is no use without one of the `needed`, so none is tried that must lack them.
    fn volleys<'g>(
        &'g self,
        able: Stands<W>,
        needed: Stands<W>,
        in_view: impl Fn(SpotId) -> bool + Copy + 'g,
    ) -> impl Iterator<Item = Stands<W>> + 'g {
        let directed = move |lead| {
            let (company, directors, most) = self.company_of(lead);
            let directors = directors.filter(|director| in_view(self.spot(director)));
            directors.iter().map(move |director| (self.directed_by(director, able & company), most))
        };
        let pools = able.iter().flat_map(directed).unique().filter(move |(pool, _)| pool.meets(needed));
        chain(self.groups(able), pools.flat_map(|(pool, most)| subsets(pool, most))).unique()
    }

    fn moves(&self) -> Choices<'_, W> {
        let (mobile, hugging) = (self.mobile(), self.hugging());
        let walks_of = move |movers: Stands<W>| {
            let from = self.spot(movers.first().unwrap_or_default());
            self.table.moves(from).iter().flat_map(move |to| {
                let ahead = Facing::toward(self.table[to].at - self.table[from].at);
                self.facings(movers, ahead).map(move |facing| Choice::Move { movers, to, facing })
            })
        };
        let retreaters = || self.retreaters().iter().map(Stands::one);
        let has_way_out = self.open_goals(self.decider()).next().is_some();
        let leavers = self.groups(if has_way_out { mobile - hugging } else { Stands::NONE });
        Box::new(chain!(
            chain(self.groups(mobile - hugging), retreaters()).flat_map(walks_of),
            self.assaults(self.revealed(self.decider().enemy())),
            iproduct!(self.pivoters(), Vec::from_iter(Facing::all()))
                .map(|(stand, facing)| Choice::Pivot { stand, facing }),
            self.groups(self.free_to_turn() & hugging).map(Choice::StandUp),
            self.bogged().iter().map(Choice::Unbog),
            iproduct!(chain(leavers, retreaters()), Edge::ALL).map(|(movers, edge)| Choice::Exit(movers, edge)),
        ))
    }

    pub(super) fn entrances(&self) -> Choices<'_, W> {
        let entering = self.entering();
        let platoons = self.roster().platoons.iter().map(move |platoon| platoon.fit() & entering);
        let groups = platoons.flat_map(|platoon| subsets(platoon, usize::MAX));
        Box::new(groups.filter_map(|movers| Some((movers, self.entrance(movers.first()?)?))).flat_map(
            move |(movers, edge)| {
                let facings = Vec::from_iter(self.facings(movers, Facing::default()));
                iproduct!(self.field.edge(edge).iter(), facings).map(move |(to, facing)| Choice::Enter {
                    movers,
                    to,
                    facing,
                })
            },
        ))
    }

    fn assaults(&self, targets: Stands<W>) -> Choices<'_, W> {
        let groups = self.groups(self.mobile() - self.hugging());
        Box::new(iproduct!(groups, targets).map(|(movers, target)| Choice::Assault { movers, target }))
    }

    fn shots(&self) -> Choices<'_, W> {
        let side = self.decider();
        let fire_at = move |target| {
            let at = self.whereabouts(target);
            let able = self.with_clear_shot(self.able_to_harm(self.gunners(side), target, at), at);
            // F9, F11: it must be the nearest target of one of the firers, or of their commander.
            let needed = able.filter(|firer| (self.targets(firer) | self.crossfire_targets(firer)).has(target));
            self.volleys(able, needed, move |from| self.sees(from, at))
                .map(move |firers| Choice::Fire { firers, target })
        };
        let recon_of = move |feature| {
            let able = self.covering_feature(self.searchers(), feature);
            self.volleys(able, able, move |from| self.sees_feature(from, feature))
                .map(move |firers| Choice::Recon { firers, feature })
        };
        Box::new(chain(
            (self.revealed(side.enemy()) | self.riders(side.enemy())).iter().flat_map(fire_at),
            self.table.feature_ids().flat_map(recon_of),
        ))
    }

    /// Indirect fire, smoke, air attacks and calls for reinforcements.
    pub(super) fn missions_and_calls(&self) -> Choices<'_, W> {
        let (side, facings) = (self.decider(), || Vec::from_iter(Facing::all()));
        let called_by = move |weapon, observer| {
            let targets = self.barrage_targets(observer, weapon).iter();
            let screens = iproduct!(self.table.sight(self.spot(observer)).iter(), facings());
            chain(
                targets.map(move |target| Choice::Barrage { observer, weapon, target }),
                screens.map(move |(at, facing)| Choice::Smoke { observer, weapon, at, facing }),
            )
        };
        let missions_of = move |weapon| self.observers(weapon).iter().flat_map(move |each| called_by(weapon, each));
        let stores = 0..self.sortie(side).map_or(0, |(_, aircraft)| aircraft.stores.len() as u8);
        let loads = stores.flat_map(|store| (1..=self.releasable(store)).map(move |count| (Some(store), count)));
        let strikes = iproduct!(chain([(None, 1)], loads), self.air_targets(), facings());
        let menu = 0..self.reinforcements(side).map_or(0, |offer| offer.menu.len() as u8);
        let calls = iproduct!(0..self.battle.seats[side], chain([None], menu.map(Some)));
        Box::new(chain!(
            self.loaded().iter().flat_map(missions_of),
            strikes.map(|((store, count), target, heading)| Choice::AirAttack(AirStrike {
                target,
                heading,
                store,
                count
            })),
            calls.map(|(seat, line)| Choice::Call { seat, line }),
        ))
    }

    /// Getting on and off vehicles, and hitching and unhitching guns.
    pub(super) fn rides(&self) -> Choices<'_, W> {
        let vehicles = self.ready_vehicles();
        let boardings = move |vehicle| {
            self.groups(self.near(self.boarders(), self.spot(vehicle)))
                .map(move |movers| Choice::Board { movers, vehicle })
        };
        let alightings = move |vehicle| {
            let spots = Vec::from_iter(self.table.near(self.spot(vehicle)).iter());
            iproduct!(subsets(self.passengers(vehicle) & self.alighters(), usize::MAX), spots).flat_map(
                move |(movers, to)| {
                    self.facings(movers, Facing::default()).map(move |facing| Choice::Alight { movers, to, facing })
                },
            )
        };
        let hitchings = move |gun| vehicles.with(gun).iter().map(move |tow| Choice::Hitch { gun, tow });
        Box::new(chain!(
            vehicles.iter().flat_map(boardings),
            (self.alive(self.decider()) & self.roster().vehicles.fit()).iter().flat_map(alightings),
            self.hitchable().iter().flat_map(hitchings),
            iproduct!(self.unhitchable(), Vec::from_iter(Facing::all()))
                .map(|(gun, facing)| Choice::Unhitch { gun, facing }),
        ))
    }

    /// What a stand does where it is, without firing.
    pub(super) fn upkeep(&self) -> Choices<'_, W> {
        let (side, own) = (self.decider(), self.alive(self.decider()));
        let rallies = move |stand| {
            let has_commissar = self.rally_roll(stand, true) != self.rally_roll(stand, false);
            chain([false], has_commissar.then_some(true)).map(move |commissar| Choice::Rally { stand, commissar })
        };
        let successions = move |pc| self.successors(pc).iter().map(move |by| Choice::ReplacePc { pc, by });
        let clearings = move |stand| {
            self.obstacles_at(self.spot(stand)).unique().map(move |obstacle| Choice::Clear { stand, obstacle })
        };
        let crewings = move |prize| {
            let facings = self.facings(Stands::one(self.crewed_by(prize, side)), Facing::default());
            iproduct!(facings, self.possible_crews(prize)).map(move |(facing, squad)| Choice::Crew {
                squad,
                prize,
                facing,
            })
        };
        Box::new(chain!(
            (own & (self.pinned() | self.suppressed())).iter().flat_map(rallies),
            own.iter().map(Choice::HugGround),
            (own & self.mounted()).iter().map(Choice::Dismount),
            self.dead().iter().flat_map(successions),
            self.sappers().iter().flat_map(clearings),
            self.parked().iter().flat_map(crewings),
        ))
    }
}
