//! A command with every file that it reads, so that it can be carried out anywhere.

use std::path::Path;

use clap::Parser;
use fuego_scenario::Problem;
use fuego_scenario::shelf::{self, Files};
use serde::{Deserialize, Serialize};

use crate::cli::{Cli, Command};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn hash_of(text: &str) -> String {
    format!("{:016x}", text.bytes().fold(0, |hash, byte| fuego_table::mix(hash ^ u64::from(byte))))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    pub version: String,
    /// The hash of all that decides the results.
    pub inputs: String,
    pub keep_games: bool,
    arguments: Vec<String>,
    files: Files,
}

impl Order {
    /// The command that this process was given. Its files must have been read by now.
    pub fn of_this_process(inputs: &str, keep_games: bool) -> Self {
        let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
        Self {
            version: VERSION.to_owned(),
            inputs: inputs.to_owned(),
            keep_games,
            arguments,
            files: shelf::read_so_far(),
        }
    }

    /// As it would be typed, less all that decides only how and where it is run.
    pub fn command(&self) -> String {
        let (mut words, mut arguments) = (vec!["fuego".into()], self.arguments.iter());
        while let Some(argument) = arguments.next() {
            match argument.split('=').next().unwrap_or_default() {
                "--resume" | "--json" => {}
                "--out" | "--threads" | "--shard" | "--pack" => {
                    if !argument.contains('=') {
                        arguments.next();
                    }
                }
                _ if argument.chars().all(|each| each.is_ascii_alphanumeric() || "=,./-_:".contains(each))
                    && !argument.is_empty() =>
                {
                    words.push(argument.into())
                }
                _ => words.push(shlex::try_quote(argument).unwrap_or(argument.into())),
            }
        }
        words.join(" ")
    }

    /// What tells the files of this run from those of others.
    pub fn tag(&self) -> String {
        format!("{}{}", &self.inputs[..8], if self.keep_games { "-games" } else { "" })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        (&self.version, &self.inputs, self.keep_games) == (&other.version, &other.inputs, other.keep_games)
    }

    /// The command, which from now on finds its files here. `source` is the file that the order came in.
    pub fn unpack(&self, source: &Path) -> Result<Command, Problem> {
        if self.version != VERSION {
            return Err(Problem::new(format!(
                "{} was made by Fuego {}, and this is {VERSION}",
                source.display(),
                self.version
            ))
            .help("games repeat only within one version, so use that one"));
        }
        shelf::lend(self.files.clone());
        let arguments = std::iter::once("fuego").chain(self.arguments.iter().map(String::as_str));
        let damaged = |_| Problem::new(format!("{} is damaged: it holds no command", source.display()));
        Cli::try_parse_from(arguments).map(|cli| cli.command).map_err(damaged)
    }
}
