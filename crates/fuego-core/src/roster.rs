//! The two forces: every stand that could take part, and who commands whom.

use crate::rules::{Allegiance, Assaults, Class, Command, Morale, Rank, StandType, Weapon};
use crate::{Rules, Side, StandId, StandList};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlatoonId(pub u16);

/// C4
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    pub close_combat: i8,
    pub rally: i8,
}

#[derive(Clone, Debug)]
pub struct Stand {
    /// What a replay calls it, unique within its side.
    pub name: String,
    pub side: Side,
    /// The position of its type among the ruleset's.
    pub kind: usize,
    pub profile: StandType,
    pub rating: Rating,
    pub morale: Morale,
    pub command: Command,
    pub allegiance: Allegiance,
    pub foreign: bool,
    pub reckless: bool,
    pub timid: bool,
    pub untrained: bool,
    pub weapon: Option<Weapon>,
    /// FG10: it is the FO of its side's on-table mortars.
    pub spots_for_mortars: bool,
    /// A stand that belongs to no platoon is the only member of its own.
    pub platoon: PlatoonId,
    /// FG8: the other rifle teams of its section.
    pub section_mates: StandList,
    /// R2: the commanders in its chain of command.
    pub superiors: StandList,
    /// Its entry among the battle's deployments.
    pub deployment: usize,
}

impl Stand {
    pub fn is_fighting(&self) -> bool {
        matches!(self.profile.class, Class::Squad | Class::Weapon)
    }

    pub fn is_cc(&self) -> bool {
        self.profile.rank == Rank::Company && !self.profile.commissar
    }

    /// S2, FG7: whether a commissar can help it to rally.
    pub fn heeds_commissars(&self, rules: &Rules) -> bool {
        rules.commissar.all_communist || self.allegiance == Allegiance::Communist
    }
}

/// One way of taking a [`ForceOption`].
#[derive(Clone, Debug)]
pub struct Alternative {
    pub name: String,
    pub stands: StandList,
    pub minefields: u8,
}

/// A line of a force list that its owner's player settles: `A or B`, or `0-1 x A`.
#[derive(Clone, Debug)]
pub struct ForceOption {
    pub side: Side,
    pub name: String,
    /// The first is the one that a count of the list assumes.
    pub alternatives: Vec<Alternative>,
}

impl ForceOption {
    pub fn offers_mines(&self) -> bool {
        self.alternatives.iter().any(|alternative| alternative.minefields > 0)
    }
}

#[derive(Clone, Debug)]
pub struct Roster {
    pub names: [String; 2],
    pub stands: Vec<Stand>,
    pub options: Vec<ForceOption>,
    pub platoons: Vec<StandList>,
    pub sides: [StandList; 2],
    /// Those that take part whatever is chosen.
    pub certain: StandList,
    pub fighting: StandList,
    pub squads: StandList,
    /// Those with dice for direct fire.
    pub armed: StandList,
    /// Those with a rank.
    pub leaders: StandList,
    pub pcs: StandList,
    /// C2: fighting stands and CCs.
    pub combatants: StandList,
    /// FG3
    pub supporters: StandList,
    pub rifle_teams: StandList,
    pub untrained: StandList,
    /// M5: those that may need to see their PC in order to move.
    pub led: StandList,
    /// F6: HMGs that belong to no platoon.
    pub unattached_guns: StandList,
    /// Those with fire missions.
    pub batteries: StandList,
    /// The FOs among them, whose weapons are off the table.
    pub off_table: StandList,
    /// Those that can call the fire of another stand's weapon.
    pub spotters: StandList,
}

impl Roster {
    pub fn new(names: [String; 2], stands: Vec<Stand>, options: Vec<ForceOption>) -> Self {
        let having = |test: &dyn Fn(&Stand) -> bool| -> StandList {
            (0..stands.len()).filter(|&index| test(&stands[index])).map(StandId::new).collect()
        };
        let platoon_count = stands.iter().map(|stand| stand.platoon.0 + 1).max().unwrap_or(0);
        let platoons: Vec<StandList> = (0..platoon_count).map(|id| having(&|stand| stand.platoon.0 == id)).collect();
        let alone = |stand: &Stand| platoons[usize::from(stand.platoon.0)].len() == 1;
        let is_weapon = |stand: &Stand| stand.profile.class == Class::Weapon;
        let optional =
            options.iter().flat_map(|option| &option.alternatives).fold(StandList::NONE, |all, each| all | each.stands);
        Self {
            sides: Side::BOTH.map(|side| having(&|stand| stand.side == side)),
            certain: having(&|_| true) - optional,
            fighting: having(&Stand::is_fighting),
            squads: having(&|stand| stand.profile.class == Class::Squad),
            armed: having(&|stand| stand.profile.dice > 0),
            leaders: having(&|stand| stand.profile.rank != Rank::None),
            pcs: having(&|stand| stand.profile.rank == Rank::Platoon),
            combatants: having(&|stand| stand.is_fighting() || stand.profile.assaults != Assaults::Never),
            supporters: having(&|stand| stand.profile.support_dice > 0),
            rifle_teams: having(&|stand| stand.profile.rifle_team),
            untrained: having(&|stand| stand.untrained),
            led: having(&|stand| {
                let free = stand.profile.rank != Rank::None || is_weapon(stand) && alone(stand);
                stand.is_fighting() && stand.command != Command::Good && !free
            }),
            unattached_guns: having(&|stand| is_weapon(stand) && stand.profile.dice > 0 && alone(stand)),
            batteries: having(&|stand| stand.weapon.is_some()),
            off_table: having(&|stand| stand.weapon.is_some() && stand.profile.off_table),
            spotters: having(&|stand| stand.profile.observes || stand.spots_for_mortars),
            names,
            platoons,
            options,
            stands,
        }
    }

    /// A side's stands as its list is counted, with the first alternative of each option.
    pub fn listed(&self, side: Side) -> StandList {
        let taken = self.options.iter().fold(self.certain, |all, option| all | option.alternatives[0].stands);
        taken & self.sides[side]
    }
}

impl std::ops::Index<StandId> for Roster {
    type Output = Stand;
    #[inline]
    fn index(&self, stand: StandId) -> &Stand {
        &self.stands[stand.index()]
    }
}
