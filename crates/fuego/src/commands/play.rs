//! `fuego play`

use fuego_analysis::play::Terms;
use fuego_scenario::{Files, Problem};
use fuego_workbench::{Opening, fresh_seed};

use crate::failure::Failure;
use crate::options::Layers;
use crate::printout::Printout;
use crate::serve::{Serving, locate};
use crate::stderr::note;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file or a built-in, or a saved game to go on with.
    scenario: String,
    /// The side or role that you take, or `both` for two people at one screen.
    #[arg(long)]
    side: Option<String>,
    /// Your opponent. `fuego list` names the players. [default: standard]
    #[arg(long, value_name = "NAME")]
    players: Option<String>,
    /// Fixes the table and the dice. [default: a new one for each game]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    layers: Layers,
    #[command(flatten)]
    serving: Serving,
}

pub fn run(Args { scenario, side, players, seed, layers, serving }: &Args, as_json: bool) -> Result<Printout, Failure> {
    let (folder, opening) = locate(scenario)?;
    if let Opening::Game(_) = opening {
        if side.is_some() || players.is_some() || seed.is_some() || !layers.changes().0.is_empty() {
            return Err(Problem::new("a saved game keeps its own sides, players, seed and rules")
                .help("give only its name")
                .into());
        }
        return serving.serve(serving.bind(folder)?, &opening, as_json);
    }
    let [first, second] = layers.load(scenario)?.contest.roster().names.clone();
    let side = side.as_deref().ok_or_else(|| {
        Problem::new("say which side you take").help(format!("add --side {first}, --side {second} or --side both"))
    })?;
    let terms = Terms {
        files: Files::on_disk(),
        scenario: scenario.clone(),
        layers: layers.request(),
        seed: seed.map_or_else(fresh_seed, Ok)?,
        ..Terms::default()
    };
    let terms = terms.seating(side, players.as_deref().unwrap_or("standard"))?;
    if players.is_some() && terms.players == [None, None] {
        return Err(Problem::new("with --side both there is no side left for --players").into());
    }
    let server = serving.bind(folder)?;
    let name = server.start_game(terms)?;
    note(format_args!("The game is saved after every choice, in {}.", folder.join(&name).display()));
    serving.serve(server, &Opening::Game(name), as_json)
}
