//! The sides of a generated battle.

use super::Designer;

pub const MORTAR: &str = "FO for off-table 81mm mortar (12 FM)";

impl Designer {
    /// A company, with about half of the things that might support it. `more` is any further keys of the side.
    pub fn company(&mut self, name: &str, platoons: usize, support: &[&str], more: &str) -> String {
        let mut lines = vec![format!("1 x CC (+{})", self.one_of([0, 1, 1, 2]))];
        let support = support.iter().filter(|item| !item.is_empty() && self.dice.below(2) == 0);
        lines.extend(support.map(|item| format!("1 x {item}")));
        let is_spanish = self.ruleset == "fuego-cruzado";
        for _ in 0..platoons {
            let (rating, count) = (self.one_of([0, 1, 1]), self.one_of([2, 3, 3, 3, 3, 4]));
            let shock = if is_spanish { "Dinamiteros" } else { "SMG Squads" };
            let squads = self.one_of(["Rifle Squads", "Rifle Squads", "Rifle Squads", "Rifle Squads", shock]);
            let tags =
                [" [reckless]", " [reckless]", " [veteran]", " [green]", if is_spanish { " [anarchist]" } else { "" }];
            let (tag, gun) = (self.one_of(tags), self.one_in(8, ", 1 x HMG"));
            let tag = self.one_in(3, tag);
            lines.push(format!("1 x Platoon{tag}: PC (+{rating}), {count} x {squads}{gun}"));
        }
        let fate = if is_spanish { self.one_of([0, 0, 1, 2, 4]) } else { 0 };
        let fate = if fate > 0 { format!("hand_of_fate = {fate}\n") } else { String::new() };
        self.side(name, &lines.join("\n"), &(fate + more))
    }

    /// RF1: the chart on which a side can call for help.
    pub fn reinforcements(&mut self, name: &str) -> String {
        let (calls, tank) = (1 + self.dice.below(3), self.one_of(["T-26", "Panzer I", "HMG"]));
        format!(
            "\n[reinforcements.{name}]\nscheme = \"chart\"\ndie = \"0,0,1,1,1,2\"\ncalls = {calls}\nmenu = [\n\
             {{ roll = [1], force = \"1 x {MORTAR}\" }},\n\
             {{ roll = [2, 3, 4], force = \"1 x Platoon: PC (+1), 3 x Rifle Squads\" }},\n\
             {{ roll = [5, 6], force = \"1 x {tank}\" }},\n]\n"
        )
    }

    /// An African force of small sections.
    pub fn combat_group(&mut self, name: &str) -> String {
        let leaders = self.one_of([
            "1 x Command Team (+1)\n1 x Commander (+1)",
            "1 x Commander (+1)\n1 x Commissar (+2/+3) or Commander (+1)",
            "1 x Commander (+1)",
        ]);
        let support = ["MMG Team", "On-table 60mm Mortar Team [12 FM]"].map(|item| match self.dice.below(4) {
            0 => String::new(),
            _ => format!("1 x {item}\n"),
        });
        let (sections, second) = (2 + self.dice.below(3), self.one_of(["Rifle", "Rifle + RPG"]));
        let mines = self.one_in(2, "\n0-1 x Minefield");
        let traits = self.one_in(3, "traits = [\"reckless\"]\n");
        let list =
            format!("{leaders}\n{}{sections} x Sections: 1 x Rifle + LMG, 1 x {second}{mines}", support.concat());
        self.side(name, &list, &traits)
    }

    pub fn side(&mut self, name: &str, list: &str, more: &str) -> String {
        let morale = self.one_of(["green", "regular", "regular", "regular", "veteran"]);
        let command = self.one_of(["poor", "ok", "ok", "good"]);
        format!(
            "\n[side.{name}]\nforce = \"\"\"\n{list}\n\"\"\"\nmorale = \"{morale}\"\ncommand = \"{command}\"\n{more}\n"
        )
    }
}
