//! Starts the workbench's server, for `fuego open` and `fuego play`.

use std::path::Path;

use fuego_scenario::{Changes, Files, Problem, Scenario, library};
use fuego_workbench::{Opening, SAVED_GAME, Server};
use serde_json::json;

use crate::failure::Failure;
use crate::printout::Printout;
use crate::stderr::{note, warn};

#[derive(clap::Args)]
pub struct Serving {
    /// The port to listen on. [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address.
    #[arg(long)]
    no_browser: bool,
}

/// The folder that something is in, and how the page opens it.
pub fn locate(typed: &str) -> Result<(&Path, Opening), Problem> {
    let (path, here) = (Path::new(typed), Path::new("."));
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(here);
    match library::meant(&Files::on_disk(), library::SCENARIOS, typed, Path::new("")) {
        Some((built_in, _)) => Ok((here, Opening::Scenario(built_in.to_owned()))),
        None if path.is_dir() => Ok((path, Opening::Folder)),
        None if name.ends_with(SAVED_GAME) => Ok((folder, Opening::Game(name))),
        None if path.exists() => Ok((folder, Opening::Scenario(name))),
        // The loader says what is wrong, and what may have been meant.
        None => Scenario::load(typed, &Changes::default()).map(|_| (folder, Opening::Scenario(name))),
    }
}

impl Serving {
    pub fn bind(&self, folder: &Path) -> Result<Server, Failure> {
        Ok(Server::bind(folder, self.port.unwrap_or(0))?)
    }

    /// It goes on until it is stopped.
    pub fn serve(&self, server: Server, opening: &Opening, as_json: bool) -> Result<Printout, Failure> {
        let address = server.address(opening)?;
        Printout::new(address.clone(), json!({ "address": address })).print(as_json)?;
        note("The workbench is at that address until you press Ctrl-C. Anyone on this machine who has it can use it.");
        if let Some(Err(error)) = (!self.no_browser).then(|| open::that_detached(&address)) {
            warn(format_args!("cannot start a browser ({error}), so open the address yourself"));
        }
        let stopped = server.serve().err().map_or(String::new(), |error| format!(": {error}"));
        Err(Problem::new(format!("the workbench has stopped{stopped}")).into())
    }
}
