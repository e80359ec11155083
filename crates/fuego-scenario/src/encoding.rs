//! A file's bytes as text, and an edited text as bytes again.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use similar::{DiffOp, TextDiff};

use crate::Problem;

/// The most mebibytes in a file that a person writes, and in one that Fuego wrote.
pub const MOST_WRITTEN: u64 = 1;
pub const MOST_SAVED: u64 = 64;

pub fn read_bytes(name: &str, file: io::Result<impl Read>, mebibytes: u64) -> Result<Vec<u8>, Problem> {
    let (most, mut bytes) = (mebibytes << 20, Vec::new());
    file.and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::new(format!("cannot read {name}: {error}")))?;
    if bytes.len() as u64 > most {
        return Err(Problem::new(format!("{name} is over the limit of {mebibytes} MiB for a file")));
    }
    Ok(bytes)
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Takes UTF-8, or UTF-16 with its byte-order mark, and any line endings.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, is_garbled) = UTF_8.decode(bytes);
    let text = with_line_feeds(&text);
    match text.find(|each| each == '\0' || is_garbled && each == char::REPLACEMENT_CHARACTER) {
        None => Ok(text),
        Some(place) => {
            let line = text[..place].matches('\n').count() + 1;
            Err(Problem::new(format!("{name}:{line}: the file is not UTF-8 text"))
                .help("save it again as plain text, in UTF-8"))
        }
    }
}

/// An edit of what [`decode`] gave, with the encoding and the byte-order mark of the original. A line that was not
/// changed keeps its own ending, and the others end as the first line of the original does.
pub fn encode_like(original: &[u8], edited: &str) -> Vec<u8> {
    let (old, marked_as) = (UTF_8.decode(original).0, Encoding::for_bom(original).map(|(encoding, _)| encoding));
    let (old_lines, plain) = (similar::DiffableStr::tokenize_lines(&*old), with_line_feeds(&old));
    let ends_first = |ending: &&str| old_lines.first().is_some_and(|line| line.ends_with(ending));
    let ending = ["\r\n", "\r"].into_iter().find(ends_first).unwrap_or("\n");
    let (changes, mut text) =
        (TextDiff::from_lines(&plain[..], edited), String::from_iter(marked_as.map(|_| '\u{feff}')));
    for change in changes.ops() {
        match change {
            DiffOp::Equal { .. } => text.extend(old_lines[change.old_range()].iter().copied()),
            _ => text += &changes.new_slices()[change.new_range()].concat().replace('\n', ending),
        }
    }
    match marked_as {
        Some(encoding) if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(encoding) if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_changes_no_byte_of_the_other_lines() {
        let forms: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for text in ["é\nx = 1\nz", "é\r\nx = 1\r\nz\r\n", "é\rx = 1\rz\r", "é\r\nx = 1\r\ny\nz\r", ""] {
            for saved in forms {
                let read = decode("a", &saved(text)).unwrap();
                assert_eq!(encode_like(&saved(text), &read), saved(text));
                assert_eq!(encode_like(&saved(text), &read.replace('1', "2")), saved(&text.replace('1', "2")));
            }
        }
    }
}
