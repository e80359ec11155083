//! What can go wrong, how it is told, and the exit code for it.

use fuego_analysis::Error;
use fuego_report::files::WriteError;
use fuego_scenario::{MOST_PROBLEMS, Problem};

use crate::stderr::{note, note_as_it_is};

/// The exit code after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// Ends by the signal itself, for that is how a shell knows to stop its loop too.
pub fn end_as_interrupted() -> ! {
    if cfg!(unix) {
        _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
    }
    std::process::exit(INTERRUPTED.into())
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Analysis(#[from] Error),
    #[error("cannot write to standard output: {0}")]
    Output(std::io::Error),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Analysis(problem.into())
    }
}

impl From<fuego_workbench::Refusal> for Failure {
    fn from(refusal: fuego_workbench::Refusal) -> Self {
        Problem::new(refusal.to_string()).into()
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::Analysis(error.into())
    }
}

fn tell(problem: Problem) {
    let (problems, in_colour) = (problem.each(), console::colors_enabled_stderr());
    problems.iter().for_each(|problem| note_as_it_is(&(problem.quoted(in_colour) + "\n")));
    match problems.len() {
        1 => {}
        count @ MOST_PROBLEMS.. => note(format_args!("Those are the first {count} errors.")),
        count => note(format_args!("{count} errors.")),
    }
}

impl Failure {
    pub fn report(self) -> u8 {
        let code = match self {
            Self::Analysis(Error::Input(_)) => 2,
            Self::Analysis(Error::Store(_)) | Self::Output(_) => 4,
            Self::Analysis(Error::Fault(_)) => 70,
            Self::Analysis(Error::Cancelled) => INTERRUPTED,
        };
        match self {
            Self::Analysis(Error::Input(problem)) => tell(problem),
            Self::Analysis(Error::Cancelled) => note(
                "error: interrupted before there was anything to show. The same command with --resume goes on from here",
            ),
            other => note(format_args!("error: {other}")),
        }
        code
    }
}
