//! mod.toml.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use schemars::JsonSchema;
use semver::VersionReq;
use serde::Deserialize;

use crate::content::reader::Reader;
use crate::files::{Layer, MANIFEST, ModInfo, ModState, as_id, parse_version};
use crate::problem::quote;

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
    /// For the program that `cavein export` makes of it.
    export: ExportTable,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct ExportTable {
    /// The words of its Credits screen.
    credits: String,
    /// Leaves the workbench on.
    workbench: bool,
}

pub(crate) fn read(layer: &Layer) -> ModInfo {
    let folder: PathBuf = layer.origin.mod_folder().map(Into::into).unwrap_or_default();
    let mut reader = Reader::default();
    let node = layer.files.get(MANIFEST).and_then(|file| reader.parse(file));
    let file = node
        .clone()
        .and_then(|node| reader.typed::<ManifestFile>(node, ""))
        .map(|document| document.value)
        .unwrap_or_default();
    let place = |keys: &[&str]| node.as_ref().map(|node| node.nearest(keys).place.clone());
    let mut report = |keys: &[&str], cause: String| {
        if let Some(place) = place(keys) {
            reader.report(&place, cause);
        }
    };

    let absolute = folder.canonicalize().unwrap_or_else(|_| folder.clone());
    let name = if folder.is_file() { absolute.file_stem() } else { absolute.file_name() }
        .unwrap_or_default()
        .to_string_lossy();
    let has_own_id = file.id.is_some();
    let id = file.id.unwrap_or_else(|| as_id(&name));
    if !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')) || !(1..=64).contains(&id.len())
    {
        report(&["id"], format!("an id has only lower-case letters, digits, - and _; did you mean `{}`?", as_id(&id)));
    }
    let version = file.version.unwrap_or("0.0.0".into());
    if parse_version(&version).is_none() {
        report(&["version"], format!("`{}` is not a version; write three numbers, such as \"1.0.0\"", quote(&version)));
    }
    let newer_api = file.api.filter(|&api| api > API);
    if let Some(api) = newer_api {
        report(&["api"], format!("this mod needs API {api}, and this Cave-In has {API}; a newer Cave-In will run it"));
    }
    let mut dependencies = Vec::new();
    let mut wants = Vec::new();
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
    let mut problems = layer.problems.clone();
    problems.append(&mut reader.problems);
    let state = if problems.is_empty() {
        ModState::On
    } else if newer_api.is_some() || layer.files.is_empty() {
        ModState::NotLoaded
    } else {
        ModState::PartlyLoaded
    };
    ModInfo {
        id: quote(&id),
        name: quote(file.name.as_ref().filter(|name| !name.trim().is_empty()).unwrap_or(&id)),
        version: quote(&version),
        description: quote(&file.description.unwrap_or_default()),
        author: quote(&file.author.unwrap_or_default()),
        folder,
        installed: false,
        enabled: true,
        dependencies,
        state,
        problems,
        pixel_art: file.pixel_art,
        credits: file.export.credits,
        exports_workbench: file.export.workbench,
        wants,
        needs: BTreeSet::new(),
        has_own_id,
    }
}
