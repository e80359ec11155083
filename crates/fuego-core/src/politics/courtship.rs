//! The political phase (P3-P7, P11). Each seat is dealt its hand only when its turn comes to lay it, and a
//! view has the cards already laid wiped, so nobody can confer.

use arrayvec::ArrayVec;
use fuego_table::FeatureId;
use itertools::Itertools;

use super::{Hand, Item, Lay, MAX_CARDS, MAX_FACTIONS, MAX_SITES, Politics, SiteKind, Size, Tenure, Windfall};
use crate::odds::fewer_than;
use crate::rules::PoliticsRules;
use crate::{Dice, Event, Side, Sink};

/// The red picture cards, the black ones, and the rest.
const PACK: [u8; 3] = [6, 6, 40];

#[derive(Clone, Copy, Debug, Default)]
pub struct Courtship {
    turn: u16,
    leanings: [i16; MAX_FACTIONS],
    /// One bit for each faction that has joined nobody.
    unaligned: u16,
    holders: [Option<Side>; MAX_SITES],
    laid: [i16; MAX_FACTIONS],
    pack: [u8; 3],
    /// The seat that must lay `hand`, counting both sides'.
    seat: u8,
    hand: Hand,
}

/// P7: the chance of enough sixes on so many dice.
pub fn joining_chance(dice: u32, sixes: u8) -> f64 {
    1.0 - fewer_than(sixes.into(), dice, 1.0 / 6.0)
}

impl Courtship {
    pub fn new(politics: &Politics) -> Self {
        let mut courtship = Self { unaligned: (1 << politics.factions.len()) - 1, seat: u8::MAX, ..Self::default() };
        courtship.restore_leanings(politics);
        courtship
    }

    fn restore_leanings(&mut self, politics: &Politics) {
        self.leanings.iter_mut().zip(&politics.factions).for_each(|(leaning, faction)| *leaning = faction.leaning);
    }

    /// The turns begun so far.
    pub fn turn(&self) -> u16 {
        self.turn
    }

    pub fn leaning(&self, faction: u8) -> i32 {
        self.leanings[usize::from(faction)].into()
    }

    pub fn unaligned(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        let unaligned = self.unaligned;
        (0..MAX_FACTIONS as u8).filter(move |faction| unaligned >> faction & 1 != 0)
    }

    pub fn hand(&self) -> &[u8] {
        &self.hand[..self.hand.iter().take_while(|&&card| card > 0).count()]
    }

    /// The side and the seat that must lay cards now.
    pub fn dealt_to(&self, politics: &Politics) -> Option<(Side, u8)> {
        match self.seat.checked_sub(politics.seats[0]) {
            _ if self.unaligned == 0 => None,
            None => Some((Side::First, self.seat)),
            Some(seat) => (seat < politics.seats[1]).then_some((Side::Second, seat)),
        }
    }

    /// P3: what the seat that holds the hand knows.
    pub fn face_down(self) -> Self {
        Self { laid: [0; MAX_FACTIONS], pack: PACK, ..self }
    }

    /// P3: what a side knows. It sees the hand only if that is its own.
    pub fn seen_by(self, side: Side, politics: &Politics) -> Self {
        let is_own = self.dealt_to(politics).is_some_and(|(holder, _)| holder == side);
        Self { hand: if is_own { self.hand } else { Hand::default() }, ..self.face_down() }
    }

    /// P5: how far the radio and the church move every leaning in this turn.
    pub fn drift(&self, politics: &Politics, rules: &PoliticsRules) -> i32 {
        let pull = |kind, side| match kind {
            SiteKind::Radio => rules.radio,
            SiteKind::Church if side == politics.republic => rules.church_for_republic,
            SiteKind::Church => rules.church,
            SiteKind::Supply => 0,
        };
        let held = politics.sites.iter().zip(self.holders).filter_map(|(site, holder)| Some((site.kind, holder?)));
        held.map(|(kind, side)| politics.sign(side) * i32::from(pull(kind, side))).sum()
    }

    /// Settles who has each site, shuffles, and deals the first hand.
    pub fn open_turn(
        &mut self,
        politics: &Politics,
        rules: &PoliticsRules,
        holder_of: impl Fn(FeatureId) -> Option<Side>,
        umpire: &mut (impl Dice + Sink),
    ) {
        self.turn += 1;
        umpire.record(Event::PoliticalTurn { turn: self.turn });
        if !rules.leanings_carry_over {
            self.restore_leanings(politics);
        }
        for (number, site) in politics.sites.iter().enumerate() {
            self.holders[number] = match site.tenure {
                Tenure::Fixed(owner) => owner,
                Tenure::Held => site.feature.and_then(&holder_of),
                Tenure::Chance([first, second]) => {
                    let roll = umpire.below(100) as u8;
                    (roll < first + second).then_some(if roll < first { Side::First } else { Side::Second })
                }
            };
            umpire.record(Event::SiteHeld { site: number as u8, side: self.holders[number] });
        }
        (self.laid, self.pack, self.seat) = ([0; MAX_FACTIONS], PACK, 0);
        self.deal(politics, rules, umpire);
    }

    /// P3, P4: deals the next seat its hand. A picture card of its side's colour counts for more.
    fn deal(&mut self, politics: &Politics, rules: &PoliticsRules, dice: &mut impl Dice) {
        self.hand = [0; MAX_CARDS];
        let Some((side, _)) = self.dealt_to(politics) else { return };
        for card in &mut self.hand[..usize::from(rules.cards)] {
            let [red, black, plain] = self.pack;
            let place = dice.below(usize::from(red + black + plain)) as u8;
            let kind = usize::from(place >= red) + usize::from(place >= red + black);
            self.pack[kind] -= 1;
            *card = if kind == usize::from(side != politics.republic) { rules.picture_card } else { 1 };
        }
    }

    /// P3: cards go on the factions that are still unaligned.
    pub fn allows(&self, lay: Lay) -> bool {
        lay[..self.hand().len()].iter().all(|&faction| self.unaligned().any(|open| open == faction))
    }

    /// Every way of laying the hand.
    pub fn lays(&self) -> impl Iterator<Item = Lay> + use<> {
        let ways = std::iter::repeat_n(self.unaligned(), self.hand().len()).multi_cartesian_product();
        ways.map(|factions| std::array::from_fn(|card| factions.get(card).copied().unwrap_or(0)))
    }

    /// Lays the hand, and deals the next.
    pub fn lay(&mut self, lay: Lay, politics: &Politics, rules: &PoliticsRules, umpire: &mut (impl Dice + Sink)) {
        let Some((side, seat)) = self.dealt_to(politics) else { return };
        umpire.record(Event::Cards { side, seat, hand: self.hand, lay });
        for (card, faction) in self.hand.into_iter().zip(lay).take_while(|&(card, _)| card > 0) {
            self.laid[usize::from(faction)] += politics.sign(side) as i16 * i16::from(card);
        }
        self.seat += 1;
        self.deal(politics, rules, umpire);
    }

    /// P6-P8, P11: turns the cards up, and rolls for recruits and supplies.
    pub fn close_turn(
        &mut self,
        politics: &Politics,
        rules: &PoliticsRules,
        umpire: &mut (impl Dice + Sink),
    ) -> ArrayVec<Windfall, { MAX_FACTIONS + MAX_SITES }> {
        let (drift, mut windfalls) = (self.drift(politics, rules) as i16, ArrayVec::new());
        for faction in self.unaligned() {
            let index = usize::from(faction);
            let leaning = self.leanings[index].saturating_add(self.laid[index] + drift);
            self.leanings[index] = leaning;
            let sixes = (0..leaning.unsigned_abs()).filter(|_| umpire.d6() == 6).count() as u16;
            umpire.record(Event::Leaning { faction, leaning, sixes });
            if sixes >= rules.sixes.into() {
                self.unaligned &= !(1 << faction);
                let side = if leaning > 0 { politics.republic } else { politics.republic.enemy() };
                let windfall = Windfall::Recruits { faction, side, size: Size::roll(rules, umpire) };
                umpire.record(Event::Windfall { turn: self.turn, windfall });
                windfalls.push(windfall);
            }
        }
        for (site, each) in (0..).zip(&politics.sites) {
            let holder = self.holders[usize::from(site)].filter(|_| each.kind == SiteKind::Supply);
            if let Some((side, item)) = holder.and_then(|side| Some((side, Item::roll(rules, umpire)?))) {
                let windfall = Windfall::Supplies { site, side, item };
                umpire.record(Event::Windfall { turn: self.turn, windfall });
                windfalls.push(windfall);
            }
        }
        windfalls
    }
}
