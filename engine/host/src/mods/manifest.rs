//! mod.toml.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};

use crate::content::reader::Reader;
use crate::files::{Layer, MANIFEST, Place};
use crate::problem::{Problem, quote};

/// The version of the TOML keys and Lua API that this release offers. It runs mods written for any up to this.
pub(crate) const API: u32 = 1;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ManifestFile {
    /// Lower-case letters, digits, `-` and `_`. The folder's name if left out.
    id: Option<String>,
    /// Its name on the Mods screen.
    name: Option<String>,
    /// A sentence about it.
    description: Option<String>,
    /// Who made it.
    author: Option<String>,
    /// Three numbers, such as "1.0.0".
    version: Option<String>,
    /// The version of Cave-In's modding interface that it was written for.
    #[schemars(range(min = 1, max = 1000))]
    api: Option<u32>,
    /// Enlarges this mod's PNG, JPEG and WebP pictures with crisp, square pixels. Other mods' are not affected.
    pixel_art: bool,
    /// The mods that must load first, by id, with the versions that will do: "*" for any, or "1.2" for 1.2 up to 2.
    dependencies: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ModInfo {
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: String,
    pub author: String,
    pub folder: PathBuf,
    /// It is in the player's mods folder, rather than named with `--mod`.
    pub installed: bool,
    pub enabled: bool,
    pub dependencies: Vec<String>,
    #[serde(skip)]
    pub(crate) pixel_art: bool,
    #[serde(skip)]
    pub(super) wants: Vec<(VersionReq, Place)>,
}

/// A name made fit to be an id, and so a folder's name on any system.
pub(crate) fn as_id(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let id: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(64).collect();
    if id.is_empty() {
        "mod".into()
    } else if id.parse::<u64>().is_ok() {
        format!("mod-{id}")
    } else {
        id
    }
}

/// "1" and "1.2" are taken as 1.0.0 and 1.2.0.
pub(super) fn parse_version(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|zeros| Version::parse(&format!("{text}{zeros}")).ok())
}

impl ModInfo {
    pub(crate) fn read(layer: &Layer, problems: &mut Vec<Problem>) -> Self {
        let folder: PathBuf = layer.origin.mod_folder().map(Into::into).unwrap_or_default();
        let mut reader = Reader::default();
        let node = layer.files.get(MANIFEST).and_then(|file| reader.parse(file));
        let file = node
            .clone()
            .and_then(|node| reader.typed::<ManifestFile>(node, ""))
            .map(|document| document.value)
            .unwrap_or_default();
        let place = |keys: &[&str]| node.as_ref().map(|node| node.nearest(keys).place.clone());
        let mut report =
            |keys: &[&str], cause: String| reader.problems.extend(place(keys).map(|place| place.problem(cause)));

        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.clone());
        let name = if folder.is_file() { absolute.file_stem() } else { absolute.file_name() }
            .unwrap_or_default()
            .to_string_lossy();
        let id = file.id.unwrap_or_else(|| as_id(&name));
        if !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
            || !(1..=64).contains(&id.len())
        {
            report(
                &["id"],
                format!("an id has only lower-case letters, digits, - and _; did you mean `{}`?", as_id(&id)),
            );
        }
        let version = file.version.unwrap_or("0.0.0".into());
        if parse_version(&version).is_none() {
            report(
                &["version"],
                format!("`{}` is not a version; write three numbers, such as \"1.0.0\"", quote(&version)),
            );
        }
        if let Some(api) = file.api.filter(|&api| api > API) {
            report(
                &["api"],
                format!("this mod needs API {api}, and this Cave-In has {API}; a newer Cave-In will run it"),
            );
        }
        let (mut dependencies, mut wants) = (Vec::new(), Vec::new());
        for (other, wanted) in file.dependencies {
            match (VersionReq::parse(&wanted), place(&["dependencies", &other])) {
                (Ok(wanted), Some(place)) => {
                    dependencies.push(other);
                    wants.push((wanted, place));
                }
                _ => report(
                    &["dependencies", &other],
                    format!("`{}` is not a range of versions; write \"*\" or \"1.2\"", quote(&wanted)),
                ),
            }
        }
        problems.append(&mut reader.problems);
        let tidy = |text: Option<String>| quote(&text.unwrap_or_default());
        let (name, description, author) =
            (tidy(file.name.or(Some(id.clone()))), tidy(file.description), tidy(file.author));
        Self {
            id: quote(&id),
            name,
            version: quote(&version),
            description,
            author,
            folder,
            installed: false,
            enabled: true,
            dependencies,
            pixel_art: file.pixel_art,
            wants,
        }
    }
}
