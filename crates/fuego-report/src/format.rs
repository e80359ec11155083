//! The version of the result files, and their names.

/// The version of the result files and of JSON output.
pub const FORMAT: u32 = 1;

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const REPORT_DATA: &str = "report.json";
pub const REPORT: &str = "report.html";
