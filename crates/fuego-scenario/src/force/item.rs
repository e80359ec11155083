//! A force list as a tree.

use std::ops::RangeInclusive;

use fuego_core::Rules;
use fuego_core::rules::{Class, Rank, StandType, Weapon};

use super::line::{Line, Objection, Span};
use super::notes::Notes;
use super::tags::Tags;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Thing {
    Stand {
        kind: usize,
        weapon: Option<Weapon>,
        spots_for_mortars: bool,
    },
    Minefield,
    /// Wire or a fortification, with the name of its terrain type.
    Work(&'static str),
}

impl Thing {
    pub fn stand(kind: usize) -> Self {
        Self::Stand { kind, weapon: None, spots_for_mortars: false }
    }
}

/// What a heading can hold: those that come before it here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// Such as `HQ` or `Support`.
    Group,
    Section,
    Platoon,
    Company,
    Battalion,
    /// Any other, such as `Left flank` or `Reinforcements`.
    Force,
}

#[derive(Clone, Debug)]
pub(crate) enum What {
    Thing(Thing),
    Heading(Level),
    /// Its owner takes one of the items inside it.
    Choice,
    /// A line such as `Morale: Green`, whose qualities are in its notes.
    Defaults,
    /// Words that are no stand. With lines under them they are a heading. If not, they are refused or a remark.
    Words(Option<Box<Objection>>),
}

/// How an item is written, which decides what the lines around it mean.
#[derive(Clone, Debug, Default)]
pub(crate) struct Written {
    pub has_count: bool,
    /// The count has no `x`, and could be part of a name.
    pub has_bare_count: bool,
    pub(super) count_at: Span,
    /// The bytes where all that is said of it starts and ends.
    pub start: usize,
    pub end: usize,
    pub is_plural: bool,
    /// The level of the formation that its name speaks of, though it may be a stand: `Rifle Section`.
    pub formation: Option<Level>,
    /// Its name has a word such as `Squad` or `Team`.
    pub is_team: bool,
    /// It is a line such as `Each with:`, which goes on from the heading before it.
    pub is_sequel: bool,
    /// It is a line such as `Morale: Green`, and not just `Green`.
    pub is_labelled: bool,
    /// It is a sentence.
    pub is_prose: bool,
    /// It is a weapon that the squads around it carry, with its count for each platoon if this is true.
    pub carried: Option<bool>,
    /// Some of its count that differ from the rest, with only what differs in their notes.
    pub portions: Vec<Item>,
    /// The stands in a heading's brackets, which may be its contents or only a summary of them; or the PC in a squad's.
    pub(super) bracketed: Option<(Vec<Item>, Span)>,
    /// It ends in a colon or in `with`.
    pub is_open: bool,
    /// It ends in `each`.
    pub says_each: bool,
    /// The lines after it may be its own, but are not indented.
    pub has_loose_lines: bool,
    /// It is only `Squad` or `Section`, of the kind that its heading names.
    pub is_any_squad: bool,
    /// It names the FO of its weapon.
    pub has_observer: bool,
    pub follows_or: bool,
    pub follows_plus: bool,
    pub follows_blank_line: bool,
    pub bullet: String,
    /// Its name without spelling, to find it by.
    pub key: String,
    /// The type of squad that a heading names.
    pub squads: Option<usize>,
    /// The formation that a heading is a copy of.
    pub copy_of: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub what: What,
    pub name: String,
    pub count: RangeInclusive<u32>,
    pub notes: Notes,
    /// V4: its name, if it has only the ratings of another type.
    pub make: Option<String>,
    pub written: Written,
    pub line: Line,
    pub at: Span,
    /// What is doubtful in its name, if it is a stand.
    pub doubts: Vec<Objection>,
    pub inside: Outline,
    /// The default lines of its own list, where two lists are joined.
    pub defaults: Tags,
}

/// A formation's contents, or those of the whole list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub items: Vec<Item>,
    /// From lines such as `Morale: Regular`.
    pub defaults: Tags,
    pub has_bad_line: bool,
}

impl Item {
    pub(super) fn new(what: What, name: &str, line: &Line, at: &Span) -> Self {
        Self {
            what,
            name: name.to_owned(),
            count: 1..=1,
            notes: Notes::default(),
            make: None,
            written: Written::default(),
            line: line.clone(),
            at: at.clone(),
            doubts: Vec::new(),
            inside: Outline::default(),
            defaults: Tags::default(),
        }
    }

    /// A heading or a choice that the list only implies, which starts with this item.
    pub(super) fn wrapped(self, what: What, name: &str) -> Self {
        let mut outer = Self::new(what, name, &self.line, &self.at);
        outer.written.follows_blank_line = self.written.follows_blank_line;
        outer.written.bullet.clone_from(&self.written.bullet);
        outer.inside.items.push(self);
        outer
    }

    /// Its name, or what it holds if it is only one side of a choice.
    pub fn title(&self) -> String {
        let inner = |item: &Self| format!("{} x {}", item.most(), item.title());
        match self.level() == Some(Level::Force) && (self.notes.is_either || self.written.follows_or) {
            true => format!("({})", Vec::from_iter(self.inside.items.iter().map(inner)).join(", ")),
            false => self.name.clone(),
        }
    }

    /// The items in it, and itself.
    pub fn size(&self) -> usize {
        1 + self.inside.items.iter().map(Self::size).sum::<usize>()
    }

    pub fn most(&self) -> u32 {
        *self.count.end()
    }

    pub fn level(&self) -> Option<Level> {
        if let What::Heading(level) = self.what { Some(level) } else { None }
    }

    /// The type of a stand, or of the first alternative of a choice.
    pub fn kind(&self) -> Option<usize> {
        match self.what {
            What::Thing(Thing::Stand { kind, .. }) => Some(kind),
            What::Choice => self.inside.items.first()?.kind(),
            _ => None,
        }
    }

    pub fn profile<'r>(&self, rules: &'r Rules) -> Option<&'r StandType> {
        self.kind().map(|kind| &*rules.stand[kind])
    }

    pub fn is(&self, class: Class, rules: &Rules) -> bool {
        self.profile(rules).is_some_and(|profile| profile.class == class)
    }

    pub fn rank(&self, rules: &Rules) -> Rank {
        self.profile(rules).filter(|profile| !profile.commissar).map_or(Rank::None, |profile| profile.rank)
    }

    pub fn is_bare_heading(&self) -> bool {
        self.level().is_some()
            && self.inside.items.is_empty()
            && !self.inside.has_bad_line
            && self.written.copy_of.is_none()
    }

    /// Whether this or anything inside it passes a test.
    pub fn holds(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.inside.items.iter().any(|inner| inner.holds(test))
    }

    pub(super) fn objection(&self, message: impl Into<String>) -> Objection {
        Objection::new(&self.at, message)
    }
}

impl Outline {
    /// A library force with a side's own list added. That takes the library's morale, command and
    /// allegiance unless it has lines of its own for them, but not its traits.
    pub fn with(self, own: Self) -> Self {
        let defaults = Tags { traits: Vec::new(), ..self.defaults.clone() };
        let apart =
            |list: Self| list.items.into_iter().map(move |item| Item { defaults: list.defaults.clone(), ..item });
        Self { items: apart(self).chain(apart(own)).collect(), defaults, has_bad_line: false }
    }

    /// The same list, with the default lines of another wherever it has none of its own.
    pub fn under(self, other: &Self) -> Self {
        Self { defaults: self.defaults.over(&Tags { state: None, ..other.defaults.clone() }), ..self }
    }
}
