//! Keeps the games of each cell of a study, in a hidden folder beside its report.

use std::path::PathBuf;

use fuego_analysis::{Error, Store};
use fuego_batch::Tally;

use super::draft::{WriteError, save_file};
use super::folder::Folder;

pub struct CellStore {
    folder: PathBuf,
    resume: bool,
}

impl CellStore {
    /// Without `resume` it recalls nothing.
    pub fn open(report: &Folder, resume: bool) -> Result<Self, WriteError> {
        Ok(Self { folder: Folder::open(report.path.join(".played"))?.path, resume })
    }
}

impl Store for CellStore {
    fn recall_cell(&mut self, key: &str) -> Option<Tally> {
        let file = self.resume.then(|| std::fs::read(self.folder.join(key)))?.ok()?;
        let (check, bytes): (u32, Vec<u8>) = postcard::from_bytes(&file).ok()?;
        postcard::from_bytes(&bytes).ok().filter(|_| crc32fast::hash(&bytes) == check)
    }

    fn keep_cell(&mut self, key: &str, tally: &Tally) -> Result<(), Error> {
        let file = postcard::to_stdvec(tally).and_then(|bytes| postcard::to_stdvec(&(crc32fast::hash(&bytes), bytes)));
        Ok(save_file(&self.folder.join(key), &file.expect("a tally is plain counts"))?)
    }
}
