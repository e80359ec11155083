//! What can go wrong, how it is told, and the exit code for it.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use fuego_batch::Fault;
use fuego_report::WriteError;
use fuego_scenario::{MOST_PROBLEMS, Problem};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] Problem),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("cannot write to standard output: {0}")]
    Output(std::io::Error),
    #[error("{0}. This is a fault in Fuego; please report it with the command that you ran")]
    Fault(#[from] Fault),
    #[error("interrupted before there was anything to show. The same command with --resume goes on from here")]
    Interrupted,
}

/// Writes to standard error. If that is closed there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Gives the first few of what may be thousands of warnings.
pub fn warn_of_some(mut warnings: impl Iterator<Item = String>) {
    warnings.by_ref().take(10).for_each(warn);
    if let more @ 1.. = warnings.count() {
        warn(format_args!("and {more} more like these"));
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let code = match self {
            Self::Input(_) => 2,
            Self::Write(_) | Self::Output(_) => 4,
            Self::Fault(_) => 70,
            Self::Interrupted => crate::interrupt::EXIT_CODE,
        };
        match self {
            Self::Input(problem) => {
                // Unwrapped, so that an editor or a script can find the file and line.
                let _ = miette::set_hook(Box::new(|_| {
                    Box::new(miette::MietteHandlerOpts::new().wrap_lines(false).build())
                }));
                let problems = problem.each();
                let count = problems.len();
                problems.into_iter().for_each(|problem| note(format_args!("{:?}", miette::Report::new(problem))));
                match count {
                    1 => {}
                    MOST_PROBLEMS.. => note(format_args!("Those are the first {count} errors.")),
                    _ => note(format_args!("{count} errors.")),
                }
            }
            other => note(format_args!("error: {other}")),
        }
        ExitCode::from(code)
    }
}
