//! The table of a generated battle.

use super::{Designer, PLOT};

/// Repeats make a type more common.
const AREAS: [&str; 10] =
    ["woods", "woods", "woods", "building", "building", "hill", "hill", "field", "rough", "bare-field"];

impl Designer {
    /// The table, with objectives named `goal-1` and on in one row of plots, counted from the south.
    pub fn table(&mut self, goals: usize, row: usize) -> String {
        let [columns, rows] = self.plots;
        let mut goal_columns = Vec::from_iter(0..columns);
        self.dice.shuffle(&mut goal_columns);
        let mut features = String::new();
        let generators = ["fuego-cruzado", "fuego-cruzado", "town"];
        let is_filled_in = self.ruleset == "fuego-cruzado" && self.dice.below(4) == 0;
        let generator =
            if is_filled_in { format!("generator = \"{}\"\n", self.one_of(generators)) } else { String::new() };
        for (x, y) in (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            match goal_columns[..goals].iter().position(|&column| [column, row] == [x, y]) {
                Some(goal) => {
                    let terrain = self.one_of(["building", "building", "building", "hill", "woods"]);
                    features += &self.area(&format!("name = \"goal-{}\", ", goal + 1), terrain, [x, y]);
                }
                None if is_filled_in => {}
                None => features += &self.filler([x, y]),
            }
        }
        format!("\n[table]\nsize = [{}, {}]\n{generator}feature = [\n{features}]\n", PLOT * columns, self.depth())
    }

    fn filler(&mut self, plot: [usize; 2]) -> String {
        match self.dice.below(12) {
            0 => String::new(),
            1 => {
                let ([x, y], terrain) = (self.centre(plot), self.one_of(["wall", "hedge"]));
                format!("  {{ type = \"{terrain}\", path = [[{:.1}, {y:.1}], [{:.1}, {y:.1}]] }},\n", x - 2.5, x + 2.5)
            }
            _ => {
                let terrain = self.one_of(AREAS);
                self.area("", terrain, plot)
            }
        }
    }

    fn centre(&mut self, plot: [usize; 2]) -> [f32; 2] {
        plot.map(|step| PLOT as f32 * (step as f32 + 0.5) + self.dice.between(-0.8, 0.8))
    }

    fn area(&mut self, name: &str, terrain: &str, plot: [usize; 2]) -> String {
        let [x, y] = self.centre(plot);
        let (size, shape) = match terrain {
            "building" => ([3, 3], ""),
            _ => ([4 + self.dice.below(2), 4 + self.dice.below(2)], self.one_of(["", ", shape = \"oval\""])),
        };
        format!("  {{ {name}type = \"{terrain}\", at = [{x:.1}, {y:.1}], size = {size:?}{shape} }},\n")
    }

    /// A table that one of the rulesets' generators makes anew for each block of games.
    pub fn random_table(&self, generator: &str) -> String {
        format!("\n[table]\nsize = [{}, {}]\ngenerator = \"{generator}\"\n", PLOT * self.plots[0], self.depth())
    }
}
