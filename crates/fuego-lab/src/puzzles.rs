//! Plays puzzles: small battles in which a known plan reaches a known score.

use std::path::{Path, PathBuf};

use fuego_batch::Lineup;
use fuego_players::Style;

use crate::experiment::{Outcome, count, load, read_text};
use crate::markdown::{cell, print_heading, print_row};

const GAMES: u64 = 2000;

/// The enemy's style and the least score of the side `solver`, which a puzzle gives on its first line.
fn terms(text: &str) -> Option<(Style, f64)> {
    let (enemy, floor) = text.lines().next()?.strip_prefix("# puzzle: enemy=")?.split_once(" floor=")?;
    Some((enemy.parse().ok()?, floor.trim().parse().ok()?))
}

/// Says whether the player reached every floor.
pub fn run(files: &[PathBuf], player: &Style) -> Outcome<bool> {
    let mut has_solved_all = true;
    print_heading(["Puzzle", "Floor, %", "Score, %", "Reached"]);
    for file in files {
        let name = file.to_string_lossy();
        let (enemy, floor) = terms(&read_text(file)?)
            .ok_or_else(|| format!("{name}:1: a puzzle starts like `# puzzle: enemy=turtle floor=0.8`"))?;
        let puzzle = load(&name, Path::new(""), &[])?;
        let solver = puzzle.contest.roster().names.iter().position(|side| side == "solver");
        let solver = solver.ok_or_else(|| format!("{name}: a puzzle needs a side named `solver`"))?;
        let [first, second] = [0, 1].map(|side| if side == solver { player } else { &enemy }.clone());
        let score = count(&puzzle, &Lineup::sides(first, second), 0, GAMES)?.1[solver].score;
        has_solved_all &= score.value >= floor;
        let reached = if score.value >= floor { "yes" } else { "no" };
        print_row([format!("`{}`", puzzle.id), format!("{:.0}", 100.0 * floor), cell(score), reached.to_owned()]);
    }
    Ok(has_solved_all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_line_gives_the_enemy_and_the_floor() {
        assert_eq!(terms("# puzzle: enemy=rush floor=0.79\r\nkind = 'battle'"), Some((Style::Rush, 0.79)));
        assert_eq!(terms("# puzzle: enemy=nobody floor=0.79"), None);
    }

    #[test]
    fn standard_reaches_every_floor_and_a_player_that_never_moves_does_not() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../experiments/puzzles");
        let puzzles = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        assert!(run(&puzzles, &Style::Standard).unwrap());
        assert!(!run(&puzzles, &Style::Turtle).unwrap());
    }
}
