//! The kinds of generated battle: who must do what, and by when.

use super::forces::MORTAR;
use super::{Designer, PLOT};

const KILLS: &str = "fire_kill = 1\nclose_combat_kill = 1";

fn by_edge(edge: &str, depth: usize) -> String {
    format!("deploy = {{ edge = \"{edge}\", depth = {depth} }}")
}

fn goal_names(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("goal-{number}")).collect()
}

fn objective(kind: &str, terms: &str) -> String {
    format!("\n[[victory.objective]]\ntype = \"{kind}\"\n{terms}\n")
}

/// The sides, with a line put at the head of one's force list.
fn with_line(sides: &str, name: &str, line: &str) -> String {
    let start = format!("[side.{name}]\nforce = \"\"\"\n");
    sides.replace(&start, &format!("{start}{line}"))
}

impl Designer {
    fn dug_in(&mut self) -> String {
        let (depth, is_hidden) = (self.depth() / 2, self.dice.below(2) == 0);
        format!("deploy = {{ edge = \"north\", depth = {depth}, hidden = {is_hidden} }}")
    }

    /// The sides of a battle in which the south must come on, and the clock that it is up against.
    fn attack_and_defence(&mut self, extra_platoons: usize, prize: &str) -> String {
        let (defenders, tank) = (self.one_of([1, 2, 2]), self.one_of(["", "", "", "", "T-26", "CV-33"]));
        let (works, trap) = (self.one_of(["Wire", "Entrenchment", "Bunker"]), self.one_of(["Minefield", "Sniper", ""]));
        let third = self.one_of([tank, ""]);
        let attack_support =
            ["HMG", MORTAR, tank, tank, third, self.one_of(["HMG", "HMG", "Platoon: PC (0), 2 x Engineers"])];
        let gun = if tank.is_empty() { trap } else { "AT Gun" };
        let defence_support =
            ["HMG", "HMG", self.one_of([MORTAR, ""]), works, self.one_of(["Wire", "", ""]), gun, prize];
        let attackers = defenders + extra_platoons;
        let limit = self.one_in(2, &format!("\ncasualty_limit = {{ stands = {} }}", 2 * attackers + 1));
        let attack = self.company("attack", attackers, &attack_support, &(by_edge("south", PLOT) + &limit));
        let dug_in = self.dug_in();
        let defence = self.company("defence", defenders, &defence_support, &dug_in);
        let defence = match self.dice.below(6) {
            0 => {
                let relief = self.one_of(["Platoon [#relief]: PC (+1), 3 x Rifle Squads", "T-26 [#relief]"]);
                let arrival =
                    format!("\n[side.defence.unit.relief]\narrive = {{ initiative = {} }}\n", 4 + self.dice.below(8));
                with_line(&defence, "defence", &format!("1 x {relief}\n")) + &arrival
            }
            _ => defence,
        };
        let length = self.one_of([60, 90, 120, 120, 150, 180]);
        let start = self.one_of(["", "", "", "", "", "", "start = \"04:30\"\n", "start = \"02:00\"\n"]);
        format!("{attack}{defence}\n[clock]\n{start}after = \"defence\"\non = 5\nstep = 15\nlength = {length}\n")
    }

    pub fn attack(&mut self) -> String {
        let (count, goals) = self.one_of([(1, 1), (1, 2), (2, 3), (2, 3)]);
        let extra = self.one_of([0, 1, 1, count]);
        let (table, sides) = (self.table(goals, self.plots[1] - 2), self.attack_and_defence(extra, ""));
        let sides = match self.dice.below(6) {
            0 if self.ruleset == "fuego-cruzado" => {
                let crowd = with_line(&sides, "attack", "1 x Platoon [green, human wave]: PC (+1), 3 x Rifle Squads\n");
                crowd.replace("[side.attack]\n", &format!("[side.attack]\nwave_pool = {}\n", 2 + self.dice.below(6)))
            }
            _ => sides,
        };
        let (features, initiatives) = (goal_names(goals), 1 + self.dice.below(3));
        let terms = format!("side = \"attack\"\nfeatures = {features:?}\ncount = {count}\ninitiatives = {initiatives}");
        let hold = objective("hold", &format!("{terms}\nresult = \"win\""));
        format!("first = \"attack\"\n{table}{sides}\n[victory]\ntime_out = \"defence\"\n{hold}")
    }

    /// The south scores for kills and for the north's ground, and the north may be able to call for help.
    pub fn push(&mut self) -> String {
        self.ruleset = "fuego-cruzado";
        let (goals, row, extra) =
            (2 + self.dice.below(2), self.plots[1] - 2 - self.dice.below(2), 1 + self.dice.below(2));
        let (table, sides) = (self.table(goals, row), self.attack_and_defence(extra, ""));
        let help = self.reinforcements("defence");
        let help = self.one_in(2, &help);
        let hold =
            objective("hold", &format!("features = {:?}\npoints = {}", goal_names(goals), 1 + self.dice.below(2)));
        format!("first = \"attack\"\n{table}{sides}{help}\n[victory]\n{KILLS}\n{hold}")
    }

    /// Trucks have to be got through the bush.
    pub fn convoy(&mut self) -> String {
        self.ruleset = "fogo-cruzado";
        let (middle, depth) = (PLOT * self.plots[0] / 2, self.depth());
        let road = format!("  {{ type = \"road\", path = [[{middle}, 0], [{middle}, {depth}]] }},\n]\n");
        let table = self.random_table("africa") + "feature = [\n" + &road;
        let trucks =
            format!("{} x Trucks [#quarry]\n{}", 1 + self.dice.below(3), self.one_in(2, "1 x Armoured Truck\n"));
        let attack = with_line(&self.combat_group("attack"), "attack", &trucks) + &by_edge("south", 10);
        let defence = self.combat_group("defence") + &self.dug_in();
        let exit = objective("exit", "side = \"attack\"\nedge = \"north\"\nunits = [\"quarry\"]\npoints = 2");
        let clock = format!("[clock]\nafter = \"defence\"\non = 5\nstep = 5\nlength = {}", self.one_of([30, 45, 60]));
        format!("first = \"attack\"\n{table}{attack}\n{defence}\n\n{clock}\n\n[victory]\n{KILLS}\n{exit}")
    }

    /// P1-P13: factions to be won over, with the first two objectives as the sites that sway them.
    fn politics(&mut self) -> String {
        let mut text = "\n[politics.site]\ngoal-1 = { type = \"radio\" }\ngoal-2 = { type = \"supply\" }\n\n[politics.unaligned]\n".to_owned();
        for faction in 1..=2 + self.dice.below(3) {
            let at = [PLOT * self.plots[0], self.depth()].map(|inches| 3 + self.dice.below(inches - 6));
            text += &format!(
                "faction-{faction} = {{ leaning = {}, at = {at:?} }}\n",
                self.one_of([-3, -2, -1, 0, 1, 2, 3])
            );
        }
        text
    }

    pub fn breakthrough(&mut self) -> String {
        let (extra, count) = (self.dice.below(2), 3 + self.dice.below(3));
        let (table, sides) = (self.table(0, 0), self.attack_and_defence(extra, ""));
        let count = if extra == 0 { 2 } else { count };
        let exit =
            objective("exit", &format!("side = \"attack\"\nedge = \"north\"\ncount = {count}\nresult = \"win\""));
        format!("first = \"attack\"\n{table}{sides}\n[victory]\ntime_out = \"defence\"\n{exit}")
    }

    /// The south scores for kills, and for something particular: a gun to be reached or destroyed, a prize to be
    /// driven away, or vehicles to be got through.
    pub fn raid(&mut self) -> String {
        let (table, kind) = (self.table(0, 0), self.dice.below(5));
        let theirs = ["1 x HMG [#quarry]\n", "1 x HMG [#quarry]\n", "1 x Unmanned CV-33 [#quarry]\n", "", ""][kind];
        let ours = ["", "", "", "2 x Trucks [#quarry]\n", "1 x BT-5 [#quarry]\n"][kind];
        let goal = match kind {
            0 => objective("contact", "side = \"attack\"\ntarget = \"quarry\"\npoints = 4"),
            1 => objective("destroy", "side = \"attack\"\ntarget = \"quarry\"\nresult = \"win\""),
            2 => objective("capture", "side = \"attack\"\ntarget = \"quarry\"\nedge = \"south\"\nresult = \"win\""),
            _ => objective("exit", "side = \"attack\"\nedge = \"north\"\nunits = [\"quarry\"]\npoints = 3"),
        };
        let sides = self.attack_and_defence(0, if kind == 4 { "AT Gun" } else { "" });
        let sides = with_line(&with_line(&sides, "attack", ours), "defence", theirs);
        format!("first = \"attack\"\n{table}{sides}\n[victory]\n{KILLS}\n{goal}")
    }

    pub fn meeting(&mut self) -> String {
        // An odd number of rows has a middle one.
        self.plots[1] = self.one_of([5, 5, 7]);
        let (middle, points) = (self.plots[1] / 2, 1 + self.dice.below(3));
        let is_political = self.ruleset == "fuego-cruzado" && self.dice.below(5) == 0;
        let (table, terms) = if !is_political && self.dice.below(2) == 0 {
            let (south, north, east) = (self.depth() / 2 - 5, self.depth() / 2 + 5, PLOT * self.plots[0]);
            let zone = format!("\n[zone.middle]\narea = [[0, {south}], [{east}, {north}]]\n");
            self.ruleset = "fuego-cruzado";
            (self.random_table("fuego-cruzado") + &zone, "zone = \"middle\"\noccupy = true\npoints = 1".to_owned())
        } else {
            let goals = 3 + self.dice.below(3);
            (self.table(goals, middle), format!("features = {:?}\npoints = {points}", goal_names(goals)))
        };
        let (platoons, depth) = (2 + self.dice.below(2), self.one_of([PLOT, 10]));
        let (length, tank) = (self.one_of([120, 180, 240]), self.one_of(["", "", "", "", "", "T-26"]));
        let has_aircraft = self.ruleset == "fuego-cruzado" && self.dice.below(6) == 0;
        let skies = [("red", "south", "republican", "I-16"), ("blue", "north", "nationalist", "Ju 87")];
        let [red, blue] = skies.map(|(name, edge, army, aircraft)| {
            let sky = match (has_aircraft, is_political) {
                (true, _) => format!("\narmy = \"{army}\"\naircraft = [\"{aircraft}\"]"),
                (_, true) => format!("\narmy = \"{army}\""),
                _ => String::new(),
            };
            let shells = self.one_of([MORTAR, ""]);
            self.company(name, platoons, &["HMG", "HMG", shells, tank], &(by_edge(edge, depth) + &sky))
        });
        let (year, hold) = (if has_aircraft { "year = 1938\n" } else { "" }, objective("hold", &terms));
        let (politics, step) = if is_political { (self.politics(), 30) } else { (String::new(), 15) };
        format!(
            "{year}{table}{red}{blue}{politics}\n[clock]\non = 5\nstep = {step}\nlength = {length}\n\n[victory]\n{KILLS}\n{hold}"
        )
    }

    pub fn ambush(&mut self) -> String {
        let is_african = self.dice.below(3) > 0;
        self.plots = if is_african { [7, 7] } else { [6, 6] };
        self.ruleset = if is_african { "fogo-cruzado" } else { self.ruleset };
        let table = if is_african { self.random_table("africa") } else { self.table(0, 0) };
        let [red, blue] = ["red", "blue"].map(|name| match is_african {
            true => self.combat_group(name),
            false => self.company(name, 2, &["HMG", "60mm mortar"], ""),
        });
        let (length, ends_early) =
            (self.one_of([20, 30, 40]), self.one_in(2, "sudden_death = { points = 6, lead = 3 }\n"));
        format!(
            "{table}\n[ambush]\nambusher = \"random\"\n{red}{blue}\n[clock]\nafter = \"ambusher\"\non = 5\nstep = 5\n\
             length = {length}\n\n[victory]\nfire_kill = 1\nclose_combat_kill = 2\n{ends_early}"
        )
    }

    /// A platoon or two have very few initiatives in which to take some ground or get away.
    pub fn last_chance(&mut self) -> String {
        self.plots = [4 + self.dice.below(2), 4];
        let (goals, row) = (self.one_of([1, 1, 2, 3]), 1 + self.dice.below(2));
        let (table, platoons) = (self.table(goals, row), self.one_of([1, 1, 2]));
        let shaken = self.one_in(5, "\nstate = \"suppressed\"");
        let attack = self.company("attack", platoons, &[MORTAR], &(by_edge("south", PLOT) + &shaken));
        let list = self.one_of([
            "1 x HMG",
            "2 x HMG",
            "1 x Platoon: PC (0), 2 x Rifle\n1 x HMG",
            "1 x Platoon: PC (0), 4 x Rifle",
        ]);
        let (depth, works) = (self.one_of([PLOT, PLOT, 2 * PLOT]), self.one_in(2, "\n1 x Bunker"));
        let more = by_edge("north", depth) + &self.one_in(5, "\nstate = \"suppressed\"");
        let defence = self.side("defence", &format!("{list}{works}"), &more);
        let goal = match self.dice.below(4) {
            0 => objective("exit", "side = \"attack\"\nedge = \"north\"\ncount = 2\nresult = \"win\""),
            _ => objective("hold", &format!("side = \"attack\"\nfeatures = {:?}\nresult = \"win\"", goal_names(goals))),
        };
        let length = 10 * self.one_of([1, 1, 2, 3, 4]);
        format!(
            "first = \"attack\"\n{table}{attack}{defence}\n[clock]\nafter = \"defence\"\non = 1\nstep = 10\nlength = {length}\n\n\
             [victory]\ntime_out = \"defence\"\n{goal}"
        )
    }
}
