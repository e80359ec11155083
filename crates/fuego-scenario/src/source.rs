//! Where a piece of input came from.

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use miette::NamedSource;

use crate::{Problem, shelf};

/// The most mebibytes in a file that a person writes, and in one that Fuego wrote.
const WRITTEN: u64 = 1;
const SAVED: u64 = 64;

/// The text of a file that Fuego saved, however an editor has saved it since.
pub fn read_saved(path: &Path) -> Result<String, Problem> {
    read_text(path, SAVED)
}

/// Takes UTF-8, or UTF-16 with its byte-order mark, and any line endings.
fn read_text(path: &Path, mebibytes: u64) -> Result<String, Problem> {
    let (name, most, mut bytes) = (path.display(), mebibytes << 20, Vec::new());
    std::fs::File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?;
    if bytes.len() as u64 > most {
        return Err(Problem::new(format!("{name} is over the limit of {mebibytes} MiB for a file")));
    }
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.find(|each| each == '\0' || is_garbled && each == char::REPLACEMENT_CHARACTER) {
        None => Ok(text),
        Some(place) => {
            let line = text[..place].matches('\n').count() + 1;
            Err(Problem::new(format!("{name}:{line}: the file is not UTF-8 text"))
                .help("save it again as plain text, in UTF-8"))
        }
    }
}

/// A file, a built-in, or one argument of the command line.
#[derive(Clone, Debug)]
pub(crate) struct Source(Arc<NamedSource<String>>);

impl Source {
    const ARGUMENT: &str = "the command line";

    pub fn new(name: &str, text: &str) -> Self {
        Self(Arc::new(NamedSource::new(name, text.trim_start_matches('\u{feff}').to_owned())))
    }

    pub fn argument(text: &str) -> Self {
        Self::new(Self::ARGUMENT, text)
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let name = path.display().to_string();
        if let Some(text) = shelf::lent(path) {
            return Ok(Self::new(&name, text));
        }
        let text = read_text(path, if name.ends_with(".json") { SAVED } else { WRITTEN })?;
        shelf::note(path, &text);
        Ok(Self::new(&name, &text))
    }

    pub fn text(&self) -> &str {
        self.0.inner()
    }

    pub fn at(&self, span: Range<usize>) -> Origin {
        Origin { source: self.clone(), span }
    }

    pub fn whole(&self) -> Origin {
        self.at(0..self.text().len())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    source: Source,
    pub span: Range<usize>,
}

impl Origin {
    pub fn is_argument(&self) -> bool {
        self.file().name() == Source::ARGUMENT
    }

    pub fn file(&self) -> &NamedSource<String> {
        &self.source.0
    }

    pub fn text(&self) -> &str {
        self.source.text().get(self.span.clone()).unwrap_or_default()
    }

    /// The number, from 1, and the text of the line where it starts.
    pub fn line(&self) -> (usize, &str) {
        let text = self.source.text();
        let index = text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count();
        (index + 1, text.lines().nth(index).unwrap_or_default())
    }

    pub fn shares_line_with(&self, other: &Self) -> bool {
        self.file().name() == other.file().name() && self.line() == other.line()
    }

    /// One line, from 0, of the multi-line string that this is the origin of.
    pub fn line_of_string(&self, line: usize) -> Self {
        let raw = self.text();
        let Some(body) = raw.strip_prefix("\"\"\"").or_else(|| raw.strip_prefix("'''")) else { return self.clone() };
        let body = body.strip_prefix('\n').unwrap_or(body);
        let start = self.span.end - body.len() + body.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        let Some(text) = body.split('\n').nth(line) else { return self.clone() };
        let start = start + text.len() - text.trim_start().len();
        self.source.at(start..start + text.trim().len())
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self)
    }
}

impl Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.is_argument() {
            true => write!(formatter, "`{}`", self.source.text()),
            false => write!(formatter, "{}:{}", self.file().name(), self.line().0),
        }
    }
}

/// A piece of a file, to say that a problem lies there.
#[derive(Clone)]
pub struct Place(pub(crate) Origin);

impl Place {
    pub fn blame(&self, problem: Problem) -> Problem {
        problem.within(&self.0)
    }
}
