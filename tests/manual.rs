//! Keeps the manual true: its examples run, its links lead somewhere, and it leaves out no key or field.
//!
//! A fenced block marked `LANGUAGE file=PATH` is written to that path, one marked `LANGUAGE append=PATH` is added to
//! it, and one marked `sh run` is run. Each page has an empty folder to itself. Other blocks are only shown.
#![cfg(unix)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn files_in(folder: &Path) -> BTreeSet<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "md")
}

struct Block {
    line: usize,
    info: String,
    body: String,
}

struct Page {
    path: PathBuf,
    /// Everything outside the fenced blocks.
    prose: String,
    blocks: Vec<Block>,
}

impl Page {
    fn read(path: PathBuf) -> Self {
        let (text, mut prose, mut blocks) = (read(&path), String::new(), Vec::new());
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let Some((indent, info)) = line.split_once("```").filter(|(before, _)| before.trim().is_empty()) else {
                prose.extend([line, "\n"]);
                continue;
            };
            let inside = lines.by_ref().map(|(_, line)| line).take_while(|line| line.trim() != "```");
            let body = inside.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect();
            blocks.push(Block { line: number, info: info.into(), body });
        }
        Self { path, prose, blocks }
    }

    fn all() -> impl Iterator<Item = Self> {
        let docs = files_in(&root().join("docs")).into_iter().filter(|path| is_markdown(path));
        docs.chain([root().join("README.md")]).map(Self::read)
    }

    fn run_examples(&self) -> Result<(), String> {
        let desk = Desk::new();
        for Block { line, info, body } in &self.blocks {
            let place = format!("{}:{line}", self.path.display());
            match info.split_whitespace().collect::<Vec<_>>()[..] {
                [] | [_] => {}
                ["sh", "run"] => {
                    desk.run(body).map_err(|output| format!("{place}: this failed:\n{output}"))?;
                }
                [_, mark] if let Some(path) = mark.strip_prefix("file=") => desk.write(path, body),
                [_, mark] if let Some(path) = mark.strip_prefix("append=") => {
                    desk.write(path, &(read(&desk.work().join(path)) + body));
                }
                _ => return Err(format!("{place}: `{info}` is not a mark that this test knows")),
            }
        }
        Ok(())
    }

    /// The targets of Markdown's links and images, and of HTML's.
    fn links(&self) -> Vec<String> {
        let outside_code: String = self.prose.split('`').step_by(2).collect();
        let targets = ["](", "src=\"", "href=\""].into_iter().flat_map(|opening| outside_code.split(opening).skip(1));
        targets.filter_map(|rest| rest.split([')', '"', ' ']).next()).map(String::from).collect()
    }

    /// Headings are turned into anchors as GitHub does it.
    fn has_anchor(&self, anchor: &str) -> bool {
        let headings = self.prose.lines().filter(|line| line.starts_with('#'));
        headings.map(|line| line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-")).any(|heading| {
            heading.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).eq(anchor.chars())
        })
    }
}

/// An empty folder, with `cavein` on the path, a fresh home and no display.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::create_dir(desk.work()).unwrap();
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_cavein"), desk.0.path().join("cavein")).unwrap();
        desk
    }

    fn work(&self) -> PathBuf {
        self.0.path().join("work")
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.work().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Gives all that the script printed, whether it passed or failed.
    fn run(&self, script: &str) -> Result<String, String> {
        let output = Command::new("sh")
            .args(["-exc", script])
            .current_dir(self.work())
            .env("PATH", format!("{}:{}", self.0.path().display(), std::env::var("PATH").unwrap()))
            .env("CAVEIN_HOME", self.0.path().join("home"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(text) } else { Err(text) }
    }
}

fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn every_example_runs() {
    assert_none(Page::all().filter_map(|page| page.run_examples().err()));
}

#[test]
fn every_relative_link_leads_somewhere() {
    let mut faults = Vec::new();
    for page in Page::all() {
        for link in page.links().iter().filter(|link| !link.contains(':')) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && is_markdown(&target) && !Page::read(target).has_anchor(anchor)
            {
                faults.push(format!("{}: {link} leads nowhere", page.path.display()));
            }
        }
    }
    assert_none(faults);
}

fn properties(schema: &Value) -> BTreeSet<&String> {
    let own = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
    let in_tables = schema.as_object().into_iter().flat_map(|table| table.values());
    own.chain(in_tables.chain(schema.as_array().into_iter().flatten()).flat_map(properties)).collect()
}

#[test]
fn every_key_of_every_schema_is_documented() {
    let desk = Desk::new();
    desk.run("cavein mod editor .").unwrap();
    let schemas = files_in(&desk.work().join(".cavein/schemas"));
    assert!(!schemas.is_empty());

    let mut faults = Vec::new();
    for path in schemas {
        let name = path.file_stem().unwrap().to_string_lossy();
        let page = match &*name {
            "mod" => "docs/mods.md",
            "lua-rules" | "lua-level" => "docs/lua-games.md",
            _ => "docs/content.md",
        };
        let (prose, schema) = (Page::read(root().join(page)).prose, serde_json::from_str(&read(&path)).unwrap());
        // Every file may have `remove`, so it is explained once, with merging.
        for key in properties(&schema).into_iter().filter(|key| *key != "remove") {
            if !prose.contains(&format!("`{key}`")) && !prose.contains(&format!("`[{key}]`")) {
                faults.push(format!("{page} does not mention `{key}`, of the schema {name}"));
            }
        }
    }
    assert_none(faults);
}

/// The fields of each class in the Lua stubs, with those that it inherits.
fn declared_fields() -> BTreeMap<String, BTreeSet<String>> {
    let mut classes = BTreeMap::<String, BTreeSet<String>>::new();
    for class in read(&root().join("editor/cavein.lua")).split("---@class cavein.").skip(1) {
        let heading = class.lines().next().unwrap();
        let (name, parent) = heading.split_once(": cavein.").unwrap_or((heading, ""));
        // `pairs` lists no methods.
        let fields = class.lines().filter(|line| !line.contains(" fun(self"));
        let own = fields.filter_map(|line| line.strip_prefix("---@field ")?.split([' ', '?']).next());
        let inherited = classes.get(parent).cloned().unwrap_or_default();
        classes.insert(name.into(), own.map(String::from).chain(inherited).collect());
    }
    classes
}

const REPORT: &str = r#"
return function(class, value)
  for name in pairs(value) do print("field", class, name) end
end"#;

const TAUNTS: &str = r#"
local report = require("lib/report")
return { speak = function(game, cue) report("CLASS", game) report("Cue", cue) end }"#;

const LAYOUT: &str = r#"
local report = require("lib/report")
return { lay_out = function(level) report("LevelFigures", level) end }"#;

/// The first move wins, so that `winner` is seen too.
const DUEL: &str = r#"
local report = require("lib/report")
return {
  setup = function(level) report("Level", level) return { turn = 1 } end,
  moves = function() return { "win" } end,
  play = function() return { turn = 2 } end,
  result = function(state) return state.turn == 2 and 1 end,
  view = function() return {} end,
}"#;

#[test]
fn the_stubs_declare_exactly_the_fields_that_hooks_find() {
    let desk = Desk::new();
    for (game, class) in [("entrapment", "Entrapment"), ("dungeon", "Dungeon"), ("duel", "LuaGame")] {
        desk.write(&format!("spy/scripts/{game}/taunts.lua"), &TAUNTS.replace("CLASS", class));
    }
    for (path, text) in [
        ("scripts/lib/report.lua", REPORT),
        ("scripts/dungeon/layout.lua", LAYOUT),
        ("content/dungeon/rules.toml", "nose = true"),
        ("scripts/duel/rules.lua", DUEL),
        ("content/duel/game.toml", "name = 'Duel'\nstrengths.only = { name = 'Only', depth = 1 }"),
        ("content/duel/rules.toml", "grid = 'square'\nplayers = 2\nsequence = ['only']\npalette.floor.symbol = '.'"),
        ("content/duel/levels/only.toml", "map = '..'"),
        ("content/duel/dialogue.toml", "speakers.judge.name = 'Judge'"),
    ] {
        desk.write(&format!("spy/{path}"), text);
    }
    let script = "echo a1 | cavein run entrapment --mod spy --seed 1
        cavein run dungeon --mod spy --seed 1
        echo win | cavein run duel --mod spy --seed 1";
    let output = desk.run(script).unwrap_or_else(|output| panic!("{output}"));

    // `pairs` skips a field while it is nil, so the fields of every call are gathered.
    let found = |class: &str| -> BTreeSet<String> {
        let prefix = format!("field\t{class}\t");
        output.lines().filter_map(|line| line.strip_prefix(&prefix)).map(String::from).collect()
    };
    let declared = declared_fields();
    for class in ["Entrapment", "Dungeon", "LuaGame", "Cue", "Level", "LevelFigures"] {
        assert_eq!(declared[class], found(class), "cavein.{class} as declared, and as found");
    }
}
