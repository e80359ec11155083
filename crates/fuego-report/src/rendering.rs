//! An answer in words and tables.

use fuego_analysis::{Answer, Asked, Summary};
use serde_json::{Map, Value};

use crate::frames::Table;

/// The findings of a question that can be rendered.
pub trait Render: Sized {
    fn render(answer: &Answer<Self>) -> Rendering;
}

#[derive(Default)]
pub struct Rendering {
    /// For the terminal, before the conclusion.
    pub paragraphs: Vec<String>,
    /// The answer in words. It is the last thing on the terminal, and the first on the page.
    pub conclusion: String,
    /// For standard error.
    pub warnings: Vec<String>,
    /// What the page warns of, besides the doubts of the first run.
    pub page_warnings: Vec<String>,
    /// Those that only this question has.
    pub tables: Vec<Table>,
    /// What `--json` has besides the tables.
    pub json: Map<String, Value>,
    /// What `run.json` has that was not known before the games.
    pub manifest: Map<String, Value>,
}

impl Rendering {
    pub(crate) fn say(&mut self, paragraph: impl Into<String>) {
        self.paragraphs.extend(Some(paragraph.into()).filter(|text| !text.is_empty()));
    }

    pub(crate) fn say_heading(&mut self, Asked { title, seed, .. }: &Asked, run: &Summary) {
        self.say(format!("{title}: {}, seed {seed}, players {}", crate::text::counted(run.games, "game"), run.players));
    }

    pub(crate) fn conclude(&mut self, lines: &str) {
        self.conclusion += if self.conclusion.is_empty() { "" } else { "\n" };
        self.conclusion += lines;
    }
}
