//! Why a question has no answer.

use fuego_batch::Fault;
use fuego_scenario::Problem;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Input(#[from] Problem),
    #[error("{0}. This is a fault in Fuego; please report it with the command that you ran")]
    Fault(#[from] Fault),
    /// The [`Store`](crate::Store) could not keep the games.
    #[error(transparent)]
    Store(Box<dyn std::error::Error + Send + Sync>),
    /// A run, a compare or a sweep that has some games to show gives a partial answer instead.
    #[error("it was cancelled before there was anything to show")]
    Cancelled,
}
