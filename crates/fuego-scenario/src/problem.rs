//! Where a piece of input came from, and what is wrong with it.

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

const MAX_FILE_BYTES: u64 = 1 << 20;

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
        if let Some(text) = crate::shelf::lent(path) {
            return Ok(Self::new(&name, text));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Problem::new(format!("{name} is over the limit of 1 MiB for a file")));
        }
        match std::str::from_utf8(&bytes) {
            Ok(text) => {
                crate::shelf::note(path, text);
                Ok(Self::new(&name, text))
            }
            Err(error) => {
                let line = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count() + 1;
                Err(Problem::new(format!("{name}:{line}: the file is not UTF-8 text")).help("save it again as UTF-8"))
            }
        }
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
    span: Range<usize>,
}

impl Origin {
    pub fn is_argument(&self) -> bool {
        self.source.0.name() == Source::ARGUMENT
    }

    /// One line, from 0, of the multi-line string that this is the origin of.
    pub fn line_of_string(&self, line: usize) -> Self {
        let raw = &self.source.text()[self.span.clone()];
        let Some(body) = raw.strip_prefix("\"\"\"").or_else(|| raw.strip_prefix("'''")) else { return self.clone() };
        let body = body.strip_prefix("\r\n").or_else(|| body.strip_prefix('\n')).unwrap_or(body);
        let start = self.span.end - body.len() + body.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        match body.split('\n').nth(line) {
            Some(text) => self.source.at(start + text.len() - text.trim_start().len()
                ..start + text.trim_end().len().max(text.len() - text.trim_start().len())),
            None => self.clone(),
        }
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem { message: message.into(), help: None, origin: Some(self.clone()) }
    }
}

impl Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.is_argument() {
            return write!(formatter, "`{}`", self.source.text());
        }
        let line = self.source.text().bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1;
        write!(formatter, "{}:{line}", self.source.0.name())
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

/// Something wrong with the input: its place, its cause and, where one is known, the fix.
#[derive(Clone, Debug)]
pub struct Problem {
    message: String,
    help: Option<String>,
    origin: Option<Origin>,
}

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, origin: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Points to the valid word that is nearest to a wrong one.
    pub fn suggest<S: AsRef<str>>(self, wrong: &str, valid: impl IntoIterator<Item = S>) -> Self {
        let mut valid: Vec<String> = valid.into_iter().map(|word| word.as_ref().to_owned()).collect();
        let listed = valid.join(", ");
        valid.sort_by(|a, b| likeness(wrong, b).total_cmp(&likeness(wrong, a)));
        match valid.first() {
            None => self,
            Some(nearest) if valid.len() > 16 => self.help(format!("did you mean `{nearest}`?")),
            Some(nearest) => self.help(format!("did you mean `{nearest}`? The choices are: {listed}")),
        }
    }

    /// The same problem, met while following what is written at another place.
    pub(crate) fn within(self, origin: &Origin) -> Self {
        Self { message: self.to_string(), origin: Some(origin.clone()), ..self }
    }

    /// The message and its help on one line.
    pub fn summary(&self) -> String {
        self.help.as_ref().map_or_else(|| self.to_string(), |help| format!("{self}; {help}"))
    }
}

/// From 0 for nothing in common to 1 for the same word.
pub(crate) fn likeness(a: &str, b: &str) -> f64 {
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    (strsim::jaro_winkler(&a, &b) + strsim::normalized_damerau_levenshtein(&a, &b)) / 2.0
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

impl Problem {
    fn in_file(&self) -> Option<&Origin> {
        self.origin.as_ref().filter(|origin| !origin.is_argument())
    }
}

impl Diagnostic for Problem {
    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.help.as_ref()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&*self.in_file()?.source.0)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::underline(self.in_file()?.span.clone()))))
    }
}
