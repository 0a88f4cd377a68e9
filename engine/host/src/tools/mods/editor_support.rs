//! JSON Schemas and Lua stubs, and the settings that point an editor at them.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::content;
use crate::content::manifest::ManifestFile;
use crate::content::overlay::REMOVE;
use crate::content::reader::schema_of;
use crate::files::write_with_folders;
use crate::games::KINDS;
use crate::kind::FileSchema;
use crate::problem::Problem;

const STUBS: &str = include_str!("../../../../../editor/cavein.lua");

/// Hidden, so that it is neither loaded nor packed.
const FOLDER: &str = ".cavein";

/// The first that matches a file applies.
fn schemas() -> Vec<FileSchema> {
    let strings = json!({"description": "Strings by id, in tables as deep as you like.", "type": "object", "additionalProperties": {"anyOf": [{"type": "string"}, {"$ref": "#"}]}});
    let strings = Arc::new(strings);
    let mut schemas = vec![
        FileSchema::of::<ManifestFile>("mod", "mod.toml"),
        FileSchema::of::<content::Theme>("theme", "content/theme.toml"),
        FileSchema { name: "keys", pattern: "content/keys.toml", schema: Arc::new(keys_schema()) },
        FileSchema::of::<content::sounds::SoundsFile>("sounds", "content/sounds.toml"),
        FileSchema::of::<content::music::MusicFile>("music", "content/music.toml"),
        FileSchema { name: "strings", pattern: "content/strings.toml", schema: strings.clone() },
        FileSchema::of::<content::language::LanguageFile>("language", "content/languages/*.toml"),
        FileSchema::of::<content::About>("game", "content/*/game.toml"),
        FileSchema { name: "game-strings", pattern: "content/*/strings.toml", schema: strings },
        FileSchema::of::<content::Look>("look", "content/*/look.toml"),
        FileSchema::of::<content::Dialogue>("dialogue", "content/*/dialogue.toml"),
        FileSchema::of::<content::Tutorial>("tutorial", "content/*/tutorial.toml"),
        FileSchema::of::<content::scene::Scene>("scene", "content/*/scenes/*.toml"),
    ];
    for kind in KINDS {
        schemas.extend((kind.schemas)());
    }
    schemas
}

/// With the games' actions beside the engine's commands, for completion.
fn keys_schema() -> Value {
    let mut schema = (*schema_of::<content::Keys>()).clone();
    let keys = &mut schema["properties"]["keys"];
    for action in KINDS.iter().flat_map(|kind| kind.actions) {
        keys["properties"][action.0] = keys["additionalProperties"].clone();
    }
    schema
}

fn matches(pattern: &str, path: &str) -> bool {
    let part_matches = |(pattern, part): (&str, &str)| {
        pattern.strip_prefix('*').map_or(pattern == part, |ending| part.ends_with(ending))
    };
    pattern.split('/').count() == path.split('/').count() && pattern.split('/').zip(path.split('/')).all(part_matches)
}

/// A mod's file holds only what it changes, so no key is required in it.
fn for_overlays(schema: &mut Value) {
    if let Some(object) = schema.as_object_mut() {
        object.retain(|key, value| key != "required" || !value.is_array());
        for value in object.values_mut() {
            for_overlays(value);
        }
    } else if let Some(items) = schema.as_array_mut() {
        for item in items {
            for_overlays(item);
        }
    }
}

/// The files of editor/, by their paths within it.
fn files() -> Vec<(String, String)> {
    let schemas = schemas().into_iter().map(|FileSchema { name, pattern, schema }| {
        let mut schema = (*schema).clone();
        for_overlays(&mut schema);
        schema["title"] = pattern.into();
        if name != "mod" {
            let description = "Keys to take out of the earlier versions of this file, or true to take all of it.";
            schema["properties"][REMOVE] =
                json!({"description": description, "type": ["boolean", "array"], "items": {"type": "string"}});
        }
        (format!("schemas/{name}.json"), format!("{schema:#}\n"))
    });
    schemas.chain([("cavein.lua".to_owned(), STUBS.to_owned())]).collect()
}

/// The comment by which a TOML language server finds a file's schema.
pub(crate) fn schema_line(path: &str) -> String {
    let found = schemas().into_iter().find(|file| matches(file.pattern, path));
    found
        .map(|FileSchema { name, .. }| {
            format!("#:schema {}{FOLDER}/schemas/{name}.json\n", "../".repeat(path.matches('/').count()))
        })
        .unwrap_or_default()
}

/// Refreshes the schemas and stubs in a mod. Editor settings that the modder has changed are left alone.
pub fn write_editor_support(folder: &Path, base: &crate::Base) -> Result<(), Problem> {
    super::require_folder(folder)?;
    for (path, text) in files() {
        write_with_folders(&folder.join(FOLDER).join(path), text)?;
    }
    for (path, file) in base.files().filter(|(path, _)| path.starts_with("scripts/lib/")) {
        write_with_folders(&folder.join(FOLDER).join(&path["scripts/".len()..]), &file.source.bytes)?;
    }
    let rule = |FileSchema { name, pattern, .. }: &FileSchema| {
        format!("[[rule]]\ninclude = [\"{pattern}\"]\nschema.path = \"{FOLDER}/schemas/{name}.json\"\n")
    };
    // The last rule that matches wins there, so the order is reversed.
    let taplo = schemas().iter().rev().map(rule).collect::<Vec<_>>().join("\n");
    if !folder.join(".taplo.toml").exists() {
        write_with_folders(&folder.join(".taplo.toml"), taplo)?;
    }
    let luarc = folder.join(".luarc.json");
    if !luarc.exists() || is_first_luarc(&luarc) {
        write_with_folders(&luarc, format!("{:#}\n", lua_settings()))?;
    }
    Ok(())
}

/// The language server does not know Luau. Lua 5.4 is the nearest that has `//`, and the stubs add the libraries.
fn lua_settings() -> Value {
    json!({
        "runtime.version": "Lua 5.4",
        "runtime.nonstandardSymbol": ["+=", "-=", "*=", "/=", "//=", "%=", "^=", "continue", "`"],
        "runtime.path": ["?.lua", "scripts/?.lua"],
        "runtime.builtin": {"io": "disable", "os": "disable", "debug": "disable"},
        "workspace.library": [FOLDER],
        // A table of hooks is begun empty. Loading reports any that is still missing.
        "diagnostics.disable": ["missing-fields"],
    })
}

/// Whether these are the settings that version 0.1 wrote, with nothing of the modder's own to lose.
fn is_first_luarc(path: &Path) -> bool {
    let first = json!({
        "runtime.version": "Lua 5.1",
        "runtime.path": ["?.lua", "scripts/?.lua"],
        "runtime.builtin": {"io": "disable", "os": "disable", "debug": "disable"},
        "workspace.library": [FOLDER],
    });
    std::fs::read(path).is_ok_and(|bytes| serde_json::from_slice::<Value>(&bytes).is_ok_and(|found| found == first))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::roles;

    #[test]
    fn the_committed_schemas_match_the_types() {
        let editor = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../editor");
        for (path, text) in files() {
            if std::env::var_os("CAVEIN_BLESS").is_some() {
                write_with_folders(&editor.join(&path), &text).unwrap();
            }
            let committed = std::fs::read_to_string(editor.join(&path)).unwrap_or_default().replace("\r\n", "\n");
            assert!(
                committed == text.replace("\r\n", "\n"),
                "editor/{path} is out of date; run this test with CAVEIN_BLESS=1"
            );
        }
    }

    #[test]
    fn the_stubs_declare_every_hook_and_no_other() {
        for (class, role) in
            [("PlayerHooks", &roles::PLAYER), ("TauntHooks", &roles::TAUNTS)].into_iter().chain(crate::games::roles())
        {
            let lines = STUBS.lines().skip_while(|line| *line != format!("---@class cavein.{class}")).skip(1);
            let declared: Vec<&str> =
                lines.map_while(|line| line.strip_prefix("---@field ")?.split(['?', ' ']).next()).collect();
            assert_eq!(declared, role.hooks().collect::<Vec<_>>());
        }
    }
}
