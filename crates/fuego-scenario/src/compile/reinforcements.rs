//! What each side can call for (RF1-RF8), with a spare stand for all that the dice could bring.

use fuego_core::battle::TimeOut;
use fuego_core::reinforcements::{MenuLine, Pricing, Reinforcements, Scheme};
use fuego_core::rules::{Morale, Rank};
use fuego_core::{Battle, Side, StandId, StandList};
use fuego_table::Edge;

use super::Compiler;
use crate::Problem;
use crate::file::{AdjustFile, MenuFile, Pool, ReinforcementsFile, SchemeName, SideFile};

const MAX_LINES: usize = 16;
const MAX_CALLS: u8 = 20;

/// RF3: six faces, or a die less some number.
fn faces(die: &str) -> Option<[u8; 6]> {
    let die = die.replace(' ', "").to_lowercase();
    if let Some(less) = die.strip_prefix("1d6").or(die.strip_prefix("d6")) {
        let less = if less.is_empty() { 0 } else { less.strip_prefix('-')?.parse().ok()? };
        return Some([1u8, 2, 3, 4, 5, 6].map(|face| face.saturating_sub(less)));
    }
    die.split(',').map(|face| face.parse().ok().filter(|&face| face <= 6)).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

impl Compiler<'_> {
    /// The keys of a side that its reinforcements share.
    pub(super) fn qualities(&self, side: Side) -> SideFile {
        let SideFile { army, morale, command, allegiance, ref traits, ref adjust, .. } =
            self.file.side[self.names[side]];
        let adjust = AdjustFile { stands: Default::default(), traits: adjust.traits.clone(), ..*adjust };
        SideFile { army, morale, command, allegiance, traits: traits.clone(), adjust, ..SideFile::default() }
    }

    fn copies(
        &mut self,
        side: Side,
        text: &str,
        count: usize,
        tag: &str,
        at: &[&str],
    ) -> Result<Vec<StandList>, Problem> {
        let (origin, qualities) = (self.document.origin(at), self.qualities(side));
        let list = self.read_list(text, origin)?.under(&self.lists[side]);
        (1..=count).map(|copy| self.spare(side, &list, &qualities, &format!("{tag}{copy}"), origin)).collect()
    }

    pub(super) fn reinforcements(
        &mut self,
        side: Side,
        seats: [u8; 2],
        edges: [Edge; 2],
    ) -> Result<Option<Reinforcements>, Problem> {
        if let Some(name) = self.file.reinforcements.keys().find(|name| !self.names.contains(&name.as_str())) {
            let problem =
                self.document.key_origin(&["reinforcements", name]).problem(format!("there is no side `{name}`"));
            return Err(problem.suggest(name, self.names));
        }
        let name = self.names[side];
        let Some(file) = self.file.reinforcements.get(name) else { return Ok(None) };
        let at = |key| ["reinforcements", name, key];
        let calls = file.calls.unwrap_or(self.rules.reinforcements.calls);
        self.ensure(calls <= MAX_CALLS, &at("calls"), format!("this is over the limit of {MAX_CALLS} calls"))?;
        self.ensure(
            (1..=MAX_LINES).contains(&file.menu.len()),
            &at("menu"),
            format!("a menu has from 1 to {MAX_LINES} lines"),
        )?;
        let pools = if file.pool == Pool::Each { usize::from(seats[side]) } else { 1 };
        let (scheme, most) = match file.scheme {
            SchemeName::Chart => self.chart(side, file, usize::from(calls) * pools)?,
            SchemeName::Purchase => {
                self.forbid(&at("die"), "belongs to the `chart` scheme");
                (Scheme::Purchase(file.pricing.unwrap_or_default()), pools)
            }
        };
        let menu =
            file.menu.iter().enumerate().map(|(index, line)| self.menu_line(side, file.scheme, line, index, most));
        Ok(Some(Reinforcements {
            menu: menu.collect::<Result<_, _>>()?,
            common_pool: file.pool == Pool::Common,
            policy: file.call,
            edge: file.edge.unwrap_or(edges[side]),
            scheme,
            calls,
        }))
    }

    /// RF1, RF3: the chart, and the most reinforcements that so many calls can bring.
    fn chart(&mut self, side: Side, file: &ReinforcementsFile, calls: usize) -> Result<(Scheme, usize), Problem> {
        let at = |key| ["reinforcements", self.names[side], key];
        let (die_at, menu_at, scheme_at) = (at("die"), at("menu"), at("scheme"));
        self.forbid(&at("pricing"), "belongs to the `purchase` scheme");
        let unreadable =
            || self.document.problem(&die_at, "`die` is six faces of 0 to 6, such as \"0,0,1,1,1,2\", or \"1d6-2\"");
        let die = faces(file.die.as_deref().unwrap_or("0,0,1,1,1,2")).ok_or_else(unreadable)?;
        let mut rolls = Vec::from_iter(file.menu.iter().flat_map(|line| line.roll.iter().copied()));
        rolls.sort_unstable();
        self.ensure(rolls == [1, 2, 3, 4, 5, 6], &menu_at, "between them, the lines must `roll` each of 1 to 6 once")?;
        let origin = self.document.origin(&scheme_at);
        let company = self.read_list(&self.rules.reinforcements.green_company, origin)?.under(&self.lists[side]);
        let green = SideFile { morale: Some(Morale::Green), ..self.qualities(side) };
        let green_company = self.spare(side, &company, &green, "green company", origin)?;
        Ok((Scheme::Chart { die, green_company }, calls * usize::from(die.into_iter().max().unwrap_or(0))))
    }

    /// On the chart `most` is the copies that could be rolled, and in a purchase the number of pools.
    fn menu_line(
        &mut self,
        side: Side,
        scheme: SchemeName,
        file: &MenuFile,
        index: usize,
        most: usize,
    ) -> Result<MenuLine, Problem> {
        let (name, number) = (self.names[side], (index + 1).to_string());
        let at = |key| ["reinforcements", name, "menu", &number, key];
        let (count, others) = match scheme {
            SchemeName::Chart => (most.max(1), ["price", "count"].as_slice()),
            SchemeName::Purchase => (most * usize::from(file.count.unwrap_or(1)), ["roll", "list", "hq"].as_slice()),
        };
        others.iter().for_each(|key| self.forbid(&at(key), "belongs to the other scheme"));
        self.ensure(
            scheme == SchemeName::Chart || file.price.is_some(),
            &at("force"),
            "a line to purchase needs a `price`",
        )?;
        self.ensure(count > 0, &at("count"), "`count` must be at least 1")?;
        let (lists, key) = match (&file.force, &file.list) {
            (Some(force), None) => (std::slice::from_ref(force), "force"),
            (None, Some(list)) if !list.is_empty() => (&list[..], "list"),
            _ => {
                return Err(self
                    .document
                    .problem(&at("force"), "a line of the menu takes either a `force` or a `list` of them"));
            }
        };
        let types = lists.iter().map(|text| self.copies(side, text, count, "reinforcement ", &at(key)));
        let types = types.collect::<Result<Vec<_>, _>>()?;
        // RF4: platoons come from one company, and tanks from one troop.
        let rules = &self.rules.reinforcements;
        let is_pc = |stand: StandId| self.force.stands[stand.index()].profile.rank == Rank::Platoon;
        let mut hqs = Vec::new();
        if scheme == SchemeName::Chart
            && key == "force"
            && types[0][0].iter().filter(|&stand| is_pc(stand)).count() == 1
        {
            let (size, hq) = (usize::from(rules.platoons_in_company), file.hq.as_deref().unwrap_or(&rules.company_hq));
            hqs = self.copies(side, hq, count / (size + 1), "HQ ", &at("hq"))?;
            for (hq, platoons) in hqs.iter().zip(types[0].chunks(size)) {
                let stands = &mut self.force.stands;
                let leaders = hq.filter(|stand| stands[stand.index()].profile.rank == Rank::Company);
                platoons.iter().copied().flatten().for_each(|stand| stands[stand.index()].superiors |= leaders);
            }
        } else {
            self.forbid(&at("hq"), "goes with a `force` of one platoon");
        }
        let names = lists.iter().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        Ok(MenuLine { names, faces: file.roll.clone(), price: file.price.unwrap_or(0), types, hqs })
    }

    /// RF7: asking for more must cost something.
    pub(super) fn check_prices(&self, battle: &Battle) -> Result<(), Problem> {
        for (offer, name) in battle.reinforcements.iter().zip(self.names) {
            let buys = offer.as_ref().is_some_and(|offer| matches!(offer.scheme, Scheme::Purchase(_)));
            let counts = battle.clock.is_some() && battle.victory.time_out == TimeOut::MostPoints;
            let message = "prices are in victory points, so this needs a `[clock]` and a game that most points win";
            self.ensure(!buys || counts, &["reinforcements", name, "scheme"], message)?;
            let defers = offer
                .as_ref()
                .is_some_and(|offer| matches!(offer.scheme, Scheme::Purchase(Pricing::Secret | Pricing::Diced)));
            let message = "such a price is paid when time is up, so `sudden_death` could win without paying it";
            self.ensure(
                !defers || battle.victory.sudden_death.is_none(),
                &["reinforcements", name, "pricing"],
                message,
            )?;
        }
        Ok(())
    }
}
