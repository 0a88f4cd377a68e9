//! JSON Schemas and Lua stubs, and the settings that point an editor at them.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::manifest::ManifestFile;
use crate::content::overlay::REMOVE;
use crate::content::reader::schema_of;
use crate::content::{self, dungeon, entrapment};
use crate::files::write_with_folders;
use crate::lua_game;
use crate::problem::Problem;

const STUBS: &str = include_str!("../../../../editor/cavein.lua");

/// Hidden, so that it is neither loaded nor packed.
const FOLDER: &str = ".cavein";

/// Each schema's name, the files that it describes, and the schema. The first that matches a file applies.
fn schemas() -> Vec<(&'static str, &'static str, Arc<Value>)> {
    let strings = json!({"description": "Strings by id, in tables as deep as you like.", "type": "object", "additionalProperties": {"anyOf": [{"type": "string"}, {"$ref": "#"}]}});
    vec![
        ("mod", "mod.toml", schema_of::<ManifestFile>()),
        ("theme", "content/theme.toml", schema_of::<content::Theme>()),
        ("keys", "content/keys.toml", schema_of::<content::Keys>()),
        ("sounds", "content/sounds.toml", schema_of::<content::sounds::SoundsFile>()),
        ("strings", "content/strings.toml", Arc::new(strings.clone())),
        ("language", "content/languages/*.toml", schema_of::<content::language::LanguageFile>()),
        ("entrapment-rules", "content/entrapment/rules.toml", schema_of::<entrapment::RulesFile>()),
        ("entrapment-board", "content/entrapment/boards/*.toml", schema_of::<entrapment::BoardFile>()),
        ("dungeon-rules", "content/dungeon/rules.toml", schema_of::<dungeon::RulesFile>()),
        ("dungeon-levels", "content/dungeon/levels.toml", schema_of::<dungeon::LevelsFile>()),
        ("dungeon-powers", "content/dungeon/powers.toml", schema_of::<dungeon::PowersFile>()),
        ("dungeon-fortunes", "content/dungeon/fortunes.toml", schema_of::<dungeon::FortunesFile>()),
        ("dungeon-map", "content/dungeon/maps/*.toml", schema_of::<dungeon::MapFile>()),
        ("game", "content/*/game.toml", schema_of::<content::About>()),
        ("game-strings", "content/*/strings.toml", Arc::new(strings)),
        ("look", "content/*/look.toml", schema_of::<content::Look>()),
        ("dialogue", "content/*/dialogue.toml", schema_of::<content::Dialogue>()),
        ("tutorial", "content/*/tutorial.toml", schema_of::<content::Tutorial>()),
        ("scene", "content/*/scenes/*.toml", schema_of::<content::scene::Scene>()),
        ("lua-rules", "content/*/rules.toml", schema_of::<lua_game::RulesFile>()),
        ("lua-level", "content/*/levels/*.toml", schema_of::<lua_game::LevelFile>()),
    ]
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
        object.values_mut().for_each(for_overlays);
    }
    schema.as_array_mut().into_iter().flatten().for_each(for_overlays);
}

/// The files of editor/, by their paths within it.
fn files() -> Vec<(String, String)> {
    let schemas = schemas().into_iter().map(|(name, pattern, schema)| {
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
    let found = schemas().into_iter().find(|(_, pattern, _)| matches(pattern, path));
    found
        .map(|(name, ..)| format!("#:schema {}{FOLDER}/schemas/{name}.json\n", "../".repeat(path.matches('/').count())))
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
    let rule = |(name, pattern, _): &(&str, &str, _)| {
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
        for (class, role) in [
            ("PlayerHooks", &roles::PLAYER),
            ("TauntHooks", &roles::TAUNTS),
            ("LayoutHooks", &roles::LAYOUT),
            ("RuleHooks", &roles::RULES),
        ] {
            let lines = STUBS.lines().skip_while(|line| *line != format!("---@class cavein.{class}")).skip(1);
            let declared: Vec<&str> =
                lines.map_while(|line| line.strip_prefix("---@field ")?.split(['?', ' ']).next()).collect();
            assert_eq!(declared, role.hooks().collect::<Vec<_>>());
        }
    }
}
