//! `fuego merge`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use fuego_report::journal::Reader;
use fuego_report::{Folder, text};
use fuego_scenario::Problem;

use super::Answer;
use crate::failure::Failure;
use crate::ledger::{CHECKPOINT, Heading, SHARD, Shard};
use crate::order::Order;
use crate::output::{Destination, Errand, Format};

/// The missing shards that an error lists.
const MOST_NAMED: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The folders that hold the shards, or the shards' own files, in any order.
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the results. [default: that of the same run unsharded]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// With `csv`, each table is written as CSV too, as it is if the shards were asked for that.
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

struct Found {
    path: PathBuf,
    shard: Shard,
    order: Order,
    is_whole: bool,
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>, String> {
    let (folder, name) = (Folder { path: path.to_owned(), with_csv: false }, path.display());
    match folder.files(SHARD) {
        _ if path.is_file() => Ok(vec![path.to_owned()]),
        files if !files.is_empty() => Ok(files),
        _ if !path.exists() => Err(format!("{name} does not exist")),
        _ if folder.files(CHECKPOINT).is_empty() => Err(format!("{name} holds no shard")),
        _ => Err(format!("{name} holds a shard that was never finished; play it again with --resume")),
    }
}

fn examine(path: PathBuf) -> Result<Found, String> {
    let unreadable =
        |cause: std::io::Error| format!("{} is truncated, damaged or not a shard: {cause}", path.display());
    let (mut reader, Heading { shard, order }) = Reader::open(&path).map_err(unreadable)?;
    reader.verify().map_err(unreadable)?;
    let shard = shard.ok_or_else(|| format!("{} is a checkpoint, not a shard", path.display()))?;
    Ok(Found { path, shard, order, is_whole: reader.is_finished })
}

/// How a shard differs from one of the run that most are of.
fn foreignness(stranger: &Found, usual: &Found) -> Option<String> {
    let (ours, theirs) = (&usual.order, &stranger.order);
    Some(match () {
        _ if theirs.version != ours.version => {
            format!("it was played by Fuego {}, not {}", theirs.version, ours.version)
        }
        _ if theirs.inputs != ours.inputs => {
            "its scenario, rules, seed, games, players or other options differ".to_owned()
        }
        _ if theirs.keep_games != ours.keep_games => "only one of the two was played with --keep-games".to_owned(),
        _ if stranger.shard.of != usual.shard.of => {
            format!("it is one of {} shards, not of {}", stranger.shard.of, usual.shard.of)
        }
        _ => return None,
    })
}

/// The shards of the run that most are of, in order, with a complaint for each that is wrong or missing.
fn sort<'f>(found: &'f [Found], complaints: &mut Vec<String>) -> Vec<&'f Found> {
    let company = |one: &&Found| found.iter().filter(|other| foreignness(other, one).is_none()).count();
    let Some(usual) = found.iter().rev().max_by_key(company) else { return Vec::new() };
    let mut sorted: BTreeMap<u32, &Found> = BTreeMap::new();
    for each in found {
        let (name, shard) = (each.path.display(), each.shard);
        if let Some(why) = foreignness(each, usual) {
            complaints.push(format!("{name} is foreign to the run of {}: {why}", usual.path.display()));
            continue;
        }
        if !each.is_whole {
            complaints.push(format!("shard {shard} is truncated or damaged: {name}"));
        }
        if let Some(twin) = sorted.insert(shard.number, each) {
            complaints.push(format!("shard {shard} is repeated: {} and {name}", twin.path.display()));
        }
    }
    let of = usual.shard.of;
    let missing = (1..=of).filter(|number| !sorted.contains_key(number)).take(MOST_NAMED);
    let mut names = Vec::from_iter(missing.map(|number| Shard { number, of }.to_string()));
    let more = (of as usize).saturating_sub(sorted.len() + names.len());
    names.extend((more > 0).then(|| format!("{more} more")));
    match names.len() {
        0 => {}
        1 => complaints.push(format!("shard {} is missing", names[0])),
        _ => complaints.push(format!("shards {} are missing", text::list(names))),
    }
    sorted.into_values().collect()
}

pub fn run(args: &Args) -> Result<Answer, Failure> {
    let (mut found, mut complaints) = (Vec::new(), Vec::new());
    for path in &args.shards {
        for file in files_in(path).map_err(|complaint| complaints.push(complaint)).unwrap_or_default() {
            found.extend(examine(file).map_err(|complaint| complaints.push(complaint)));
        }
    }
    let sorted = sort(&found, &mut complaints);
    let Some(first) = sorted.first().filter(|_| complaints.is_empty()) else {
        return Err(Problem::new(format!("cannot merge:\n{}", complaints.join("\n"))).into());
    };
    let shards = sorted.iter().map(|each| each.path.clone()).collect();
    let destination = Destination { out: args.out.clone(), threads: None, resume: false, format: args.format };
    Errand { order: first.order.clone(), source: first.path.clone(), shards }.carry_out(&destination, None)
}
