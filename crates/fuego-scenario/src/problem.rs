//! What is wrong with some input.

use std::cell::RefCell;
use std::fmt::{self, Display};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::source::Origin;
use crate::spelling::{likely, printable};

/// The most problems that are told at once.
pub const MOST_PROBLEMS: usize = 50;
/// The most characters in a message, or in a line that is quoted.
const LONGEST: usize = 2000;

/// Something wrong with the input: its place, its cause and, where one is known, the fix.
#[derive(Clone, Debug)]
pub struct Problem {
    message: String,
    help: Option<String>,
    origin: Option<Origin>,
    /// Others that were found with it.
    others: Vec<Problem>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, origin: None, others: Vec::new() }
    }

    pub(crate) fn at(mut self, origin: &Origin) -> Self {
        if let Some((end, _)) = self.message.char_indices().nth(LONGEST) {
            self.message.replace_range(end.., "...");
        }
        Self { origin: Some(origin.clone()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Points to the valid word that is nearest to a wrong one, if any is near, and lists them all if they are few.
    pub fn suggest<S: AsRef<str>>(self, wrong: &str, valid: impl IntoIterator<Item = S>) -> Self {
        let valid = Vec::from_iter(valid);
        let valid = Vec::from_iter(valid.iter().map(AsRef::as_ref));
        let choices = valid.join(", ");
        match (likely(wrong, valid.iter().copied()), valid.len()) {
            (Some(meant), ..=16) => self.help(format!("did you mean `{meant}`? The choices are: {choices}")),
            (Some(meant), _) => self.help(format!("did you mean `{meant}`?")),
            (None, 1..=48) => self.help(format!("the choices are: {choices}")),
            (None, _) => self,
        }
    }

    /// This one, and then each that was found with it.
    pub fn each(mut self) -> Vec<Self> {
        let others = std::mem::take(&mut self.others);
        [vec![self], others].concat()
    }

    /// The same problem, met while following what is written at another place.
    pub(crate) fn within(mut self, origin: &Origin) -> Self {
        let others = std::mem::take(&mut self.others).into_iter().map(|other| other.within(origin)).collect();
        Self { message: self.to_string(), origin: Some(origin.clone()), others, ..self }
    }

    /// Each message with its help, on one line.
    pub fn summary(&self) -> String {
        let own = self.help.as_ref().map_or_else(|| self.to_string(), |help| format!("{self}; {help}"));
        self.others.iter().fold(own, |text, other| format!("{text}\n{}", other.summary()))
    }

    /// The bytes of a file that it is about, if it is about that file.
    pub fn span_in(&self, file: &str) -> Option<std::ops::Range<usize>> {
        self.origin.as_ref().filter(|origin| origin.file().name() == file).map(|origin| origin.span.clone())
    }

    /// Its message and its help, without its place.
    pub fn cause(&self) -> String {
        self.help.as_ref().map_or(self.message.clone(), |help| format!("{}; {help}", self.message))
    }

    /// This one alone for a terminal, with the line that it is on.
    pub fn quoted(&self, in_colour: bool) -> String {
        let file = self.origin.as_ref().map(Origin::file);
        let name = file.map_or(String::new(), |file| printable(file.name()));
        // The renderer marks the other control characters itself. This mark has the same two bytes as these.
        let text =
            file.map_or(String::new(), |file| file.text().replace(|each| ('\u{80}'..='\u{9f}').contains(&each), "¿"));
        let mut group = Group::with_title(Level::ERROR.primary_title(printable(&self.to_string())));
        if let Some(origin) =
            self.origin.as_ref().filter(|origin| !origin.is_argument() && origin.line().1.len() <= LONGEST)
        {
            // A table or a list may run for pages.
            let first_line =
                origin.span.start..origin.span.start + origin.text().lines().next().unwrap_or_default().len();
            let snippet = Snippet::source(&text).path(&name);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(first_line)));
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(printable(help))));
        if in_colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.origin {
            Some(origin) => write!(formatter, "{origin}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Problem {}

impl Origin {
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self)
    }
}

/// The first few of what may be thousands of warnings, and how many more there are.
pub fn first_few(mut warnings: impl Iterator<Item = String>) -> Vec<String> {
    let mut few = Vec::from_iter(warnings.by_ref().take(10));
    if let more @ 1.. = warnings.count() {
        few.push(format!("and {more} more like these"));
    }
    few
}

/// A piece of a file, to say that a problem lies there.
#[derive(Clone)]
pub struct Place(pub(crate) Origin);

impl Place {
    pub fn blame(&self, problem: Problem) -> Problem {
        problem.within(&self.0)
    }
}

/// Gathers problems, so that a file's can all be told at once.
#[derive(Default)]
pub(crate) struct Problems {
    found: RefCell<Vec<Problem>>,
    /// Where a wrong value was replaced so that checking could go on. What follows from that is not the writer's fault.
    patched: RefCell<Vec<Origin>>,
}

impl Problems {
    pub fn add(&self, problem: Problem) {
        for problem in problem.each() {
            let is_patched = |origin: &Origin| self.patched.borrow().iter().any(|each| each.shares_line_with(origin));
            if !self.is_full() && !problem.origin.as_ref().is_some_and(is_patched) {
                self.push(problem);
            }
        }
    }

    /// Adds a problem whose cause has been replaced.
    pub fn add_patched(&self, problem: Problem) {
        if !self.is_full() {
            self.patched.borrow_mut().extend(problem.origin.clone());
            self.push(problem);
        }
    }

    fn push(&self, problem: Problem) {
        let mut found = self.found.borrow_mut();
        if !found.iter().any(|each| each.message == problem.message && each.to_string() == problem.to_string()) {
            found.push(problem);
        }
    }

    pub fn note<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub fn any(&self) -> bool {
        !self.found.borrow().is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.found.borrow().len() >= MOST_PROBLEMS
    }

    /// Does some work, which gives `None` only after it has added a problem, and fails with all that it added.
    pub fn gather<T>(work: impl FnOnce(&Self) -> Option<T>) -> Result<T, Problem> {
        let problems = Self::default();
        let value = work(&problems);
        let mut found = problems.found.into_inner();
        if found.is_empty() {
            return Ok(value.expect("work that fails says why"));
        }
        found.sort_by_cached_key(|each| {
            each.origin.as_ref().map(|at| (at.is_argument(), at.file().name().to_owned(), at.span.start))
        });
        let first = found.remove(0);
        Err(Problem { others: found, ..first })
    }
}
