#[path = "../../../fuego-core/tests/rules/drill.rs"]
mod drill;
mod invariants;
mod positions;
mod seat;
mod shortcuts;
