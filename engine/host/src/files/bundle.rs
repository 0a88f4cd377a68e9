//! An exported program: a Cave-In program with mods inside it, or in a file beside it.
//!
//! The file is the program, if it is not beside; a zip; the zip's length; a checksum of all that; and `END`. The zip holds
//! `edition.toml`, and a zip for each mod in load order.

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Layer, Origin, archive};
use crate::problem::Problem;

/// Exporting changes the last byte. So a program that has lost its end still knows that it had one.
static MARK: [u8; 32] = *b"Cave-In runtime 1; exported: \x01\x02N";
const EXPORTED: u8 = b'Y';

const END: &[u8; 8] = b"CAVEIN\x001";
const EDITION: &str = "edition.toml";

/// What an exported program says of itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Edition {
    /// It names the folder for the player's files.
    pub id: String,
    pub name: String,
    pub version: String,
    pub author: String,
    pub credits: String,
    /// The licence files of its mods.
    pub licences: String,
    pub has_workbench: bool,
}

#[derive(Clone)]
pub(crate) struct Bundle {
    pub(crate) edition: Edition,
    /// The last is the one that was exported, and the others are those that it needs.
    pub(crate) layers: Vec<Layer>,
}

fn mark() -> &'static [u8; 32] {
    // Or the compiler would use the value that it knows, not the one in the file.
    std::hint::black_box(&MARK)
}

/// Where the mods of a program that is left unchanged lie.
pub(crate) fn path_beside(program: &Path) -> PathBuf {
    if program.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe")) {
        return program.with_extension("cavein");
    }
    program.with_added_extension("cavein")
}

/// The place of the byte that says whether a program is exported, unless it is no Cave-In that can be.
pub(crate) fn find_mark(program: &[u8]) -> Option<usize> {
    let wanted = &mark()[..MARK.len() - 1];
    Some(memchr::memmem::find(program, wanted)? + wanted.len()).filter(|&at| at < program.len())
}

pub(crate) fn is_exported(program: &[u8]) -> bool {
    find_mark(program).is_some_and(|at| program[at] == EXPORTED)
}

/// `program` is empty for the file that lies beside one.
pub(crate) fn write(mut program: Vec<u8>, edition: &Edition, mods: &[Vec<u8>]) -> zip::result::ZipResult<Vec<u8>> {
    if let Some(at) = find_mark(&program) {
        program[at] = EXPORTED;
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(EDITION, SimpleFileOptions::default())?;
    zip.write_all(toml::to_string(edition).map_err(std::io::Error::other)?.as_bytes())?;
    for (number, bytes) in mods.iter().enumerate() {
        zip.start_file(
            format!("{number}.zip"),
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        zip.write_all(bytes)?;
    }
    let payload = zip.finish()?.into_inner();
    program.extend_from_slice(&payload);
    program.extend((payload.len() as u64).to_le_bytes());
    program.extend(xxh3_64(&program).to_le_bytes());
    program.extend(END);
    Ok(program)
}

impl Bundle {
    /// That of the running program, if it has one.
    pub(crate) fn find() -> Result<Option<Self>, Problem> {
        let Ok(program) = std::env::current_exe() else { return Ok(None) };
        let path = if mark().last() == Some(&EXPORTED) { program } else { path_beside(&program) };
        if !path.exists() {
            return Ok(None);
        }
        let bytes = std::fs::read(&path).map_err(|error| Problem::in_file(&path, error))?;
        let damaged = |cause| Problem::in_file(&path, format!("this program is damaged: {cause}; get a fresh copy"));
        Self::read(&bytes, &path).map(Some).map_err(damaged)
    }

    fn read(bytes: &[u8], path: &Path) -> Result<Self, String> {
        let payload = payload(bytes)?;
        let mut zip = ZipArchive::new(Cursor::new(payload)).map_err(|error| error.to_string())?;
        let count = zip.len();
        let mut entry = |name: &str| {
            let mut bytes = Vec::new();
            let file = zip.by_name(name).map_err(|error| error.to_string())?;
            // The mods are stored, and so are no larger than the payload. The edition is only text.
            file.take(payload.len() as u64 + (64 << 20)).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
            Ok::<_, String>(bytes)
        };
        let edition = toml::from_slice(&entry(EDITION)?).map_err(|error| error.message().to_owned())?;
        let mut layers = Vec::new();
        for number in 0..count - 1 {
            let name = format!("{number}.zip");
            let mut layer = Layer::empty(Origin::Mod(path.join(&name)));
            archive::read_from(Cursor::new(entry(&name)?), None, &mut layer, None)?;
            layers.push(layer);
        }
        Ok(Self { edition, layers })
    }
}

fn payload(bytes: &[u8]) -> Result<&[u8], &'static str> {
    const CUT_SHORT: &str = "its end is missing";
    let (summed, sum) = bytes.strip_suffix(END).and_then(<[u8]>::split_last_chunk).ok_or(CUT_SHORT)?;
    if xxh3_64(summed) != u64::from_le_bytes(*sum) {
        return Err("it has changed since it was made");
    }
    let (rest, length) = summed.split_last_chunk().ok_or(CUT_SHORT)?;
    let start = (rest.len() as u64).checked_sub(u64::from_le_bytes(*length)).ok_or(CUT_SHORT)?;
    Ok(&rest[start as usize..])
}

/// Any payload is read or refused: as it is, sealed so that it passes the checksum, and as a mod's zip in a sound one.
#[cfg(fuzzing)]
pub fn fuzz(bytes: &[u8]) {
    let mut sealed = [bytes, &(bytes.len() as u64).to_le_bytes()].concat();
    sealed.extend(xxh3_64(&sealed).to_le_bytes());
    sealed.extend(END);
    let sound = write(Vec::new(), &Edition::default(), &[bytes.into()]).expect("a zip in memory");
    assert!(payload(&sealed) == Ok(bytes));
    for program in [bytes, &sealed, &sound] {
        let _ = Bundle::read(program, Path::new("program"));
    }
}
