//! Reading one game's files and scripts, and checking what they say of each other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cavein_rules::{dungeon as dungeon_rules, entrapment as entrapment_rules};
use indexmap::IndexMap;

use super::assets::missing_asset;
use super::{Bot, GameContent, Rulebook};
use crate::assets::Art;
use crate::content::dialogue::Vocabulary;
use crate::content::reader::{Document, Reader};
use crate::content::scene::Scene;
use crate::content::{About, Dialogue, Look, Strings, Tutorial, dungeon, entrapment, template};
use crate::lua_game;
use crate::mods::Stack;
use crate::problem::unknown;
use crate::script::roles::{self, Role};
use crate::script::{Console, Script, Scripts};

const ENTRAPMENT: &str = "entrapment";
const DUNGEON: &str = "dungeon";

pub(super) struct Context<'a> {
    pub(super) reader: &'a mut Reader,
    pub(super) stack: &'a Stack,
    pub(super) scripts: &'a Scripts,
    pub(super) art: &'a BTreeMap<String, Art>,
    pub(super) console: &'a Console,
    pub(super) strings: &'a mut Strings,
    /// The scripts that have a job, or are required by one that has.
    pub(super) used: BTreeSet<String>,
}

impl Context<'_> {
    fn script(&mut self, path: &str, role: &'static Role) -> Option<Script> {
        self.reader.asked.insert(path.into());
        let loaded = Script::load(self.scripts, path, role, Some(self.console))?;
        self.used.insert(path.into());
        self.used.extend(loaded.iter().flat_map(|script| script.files().0.keys().cloned().collect::<Vec<_>>()));
        loaded.map_err(|problems| self.reader.problems.extend(problems)).ok()
    }

    fn bots(&mut self, folder: &str) -> BTreeMap<String, Arc<Bot>> {
        let scripts = self.scripts;
        let mut bots = BTreeMap::new();
        for (path, _) in scripts.0.range(folder.to_owned()..) {
            let Some(name) = path.strip_prefix(folder) else { break };
            if let Some(id) = name.strip_suffix(".lua").filter(|id| !id.contains('/'))
                && self.script(path, &roles::PLAYER).is_some()
            {
                bots.insert(id.to_owned(), Arc::new(Bot { scripts: scripts.clone(), path: path.clone() }));
            }
        }
        bots
    }
}

pub(super) fn read_all(context: &mut Context) -> IndexMap<String, Arc<GameContent>> {
    let game_of = |path: &str| {
        let (id, rest) = path.strip_prefix("content/").or(path.strip_prefix("scripts/"))?.split_once('/')?;
        (rest == "rules.lua" && id != "lib" || rest == "game.toml").then(|| id.to_owned())
    };
    let mut ids: BTreeSet<String> = context.stack.files().filter_map(|(path, _)| game_of(path)).collect();
    ids.extend([ENTRAPMENT, DUNGEON].map(String::from));
    let common_bots = context.bots("scripts/bots/");
    let mut games: Vec<GameContent> = ids.iter().filter_map(|id| read(id, &common_bots, context)).collect();
    games.sort_by_key(|game| game.about.order.unwrap_or(i16::MAX));
    games.into_iter().map(|game| (game.id.clone(), Arc::new(game))).collect()
}

fn read(id: &str, common_bots: &BTreeMap<String, Arc<Bot>>, context: &mut Context) -> Option<GameContent> {
    let path = |name: &str| format!("content/{id}/{name}");
    let about = context.reader.required::<About>(&path("game.toml"));
    let look = context.reader.optional::<Look>(&path("look.toml"));
    let tutorial = context.reader.optional::<Tutorial>(&path("tutorial.toml"));
    context.strings.read(context.reader, context.stack, &path("strings.toml"), id);
    let scenes = read_scenes(&path("scenes"), look.as_ref(), context.reader);

    let layout =
        (id == DUNGEON).then(|| context.script("scripts/dungeon/layout.lua", &roles::LAYOUT)).flatten().map(Arc::new);
    let (rulebook, vocabulary) = match id {
        ENTRAPMENT => (
            entrapment::Rulebook::read(context.reader).map(Rulebook::Entrapment),
            Vocabulary::of::<entrapment_rules::Facts>(entrapment_rules::CUES),
        ),
        DUNGEON => (
            dungeon::Rulebook::read(context.reader).map(Rulebook::Dungeon),
            Vocabulary::of::<dungeon_rules::Facts>(dungeon_rules::CUES),
        ),
        _ => {
            let rules = format!("scripts/{id}/rules.lua");
            if let Some(about) = about.as_ref().filter(|_| context.scripts.source(&rules).is_none()) {
                context.reader.report(about.at(&[]), format!("a new game needs its rules in {rules}"));
            }
            let script = context.script(&rules, &roles::RULES);
            let events = look.iter().flat_map(|look| look.value.events.keys().map(String::as_str));
            let vocabulary = Vocabulary::of::<lua_game::Facts>(lua_game::CUES.into_iter().chain(events));
            (
                lua_game::Rulebook::read(id, script.as_ref(), context.reader).map(|book| Rulebook::Lua(book.into())),
                vocabulary,
            )
        }
    };
    let dialogue = Dialogue::read(context.reader, &path("dialogue.toml"), vocabulary);
    check_portraits(&dialogue, &path("dialogue.toml"), context);
    let opponent = context.script(&format!("scripts/{id}/opponent.lua"), &roles::PLAYER).map(Arc::new);
    let taunts = context.script(&format!("scripts/{id}/taunts.lua"), &roles::TAUNTS);
    let bots = common_bots.clone().into_iter().chain(context.bots(&format!("scripts/{id}/bots/"))).collect();

    let about = about?;
    if let Some(strength) =
        about.value.strength.as_ref().filter(|strength| !about.value.strengths.contains_key(*strength))
    {
        context.reader.report(about.at(&["strength"]), unknown("strength", strength, about.value.strengths.keys()));
    }
    let look = look.map(|look| look.value).unwrap_or_default();
    let mut game = GameContent {
        id: id.into(),
        about: about.value,
        look,
        dialogue,
        tutorial: None,
        scenes,
        rulebook: rulebook?,
        opponent,
        taunts,
        layout,
        bots,
    };
    if let Some(tutorial) = tutorial {
        let folders = ["boards", "maps", "levels"].map(|folder| context.reader.ids(&path(folder)));
        if !folders.iter().any(|ids| ids.contains(&tutorial.value.layout)) {
            context
                .reader
                .report(tutorial.at(&["layout"]), unknown("layout", &tutorial.value.layout, folders.iter().flatten()));
        }
        game.tutorial = Some(tutorial.value);
    }
    Some(game)
}

fn read_scenes(folder: &str, look: Option<&Document<Look>>, reader: &mut Reader) -> BTreeMap<String, Scene> {
    let (scenes, ids) = (reader.folder::<Scene>(folder), reader.ids(folder));
    for (_, scene) in &scenes {
        for (id, caption) in &scene.value.captions {
            for name in template::placeholders(&caption.text).filter(|name| !scene.value.names.contains_key(*name)) {
                reader.report(
                    scene.at(&["captions", id, "text"]),
                    unknown("placeholder", name, scene.value.names.keys()),
                );
            }
        }
        for (id, _) in scene.value.actors.iter().filter(|(_, actor)| !actor.path.is_sorted_by(|a, b| a.at <= b.at)) {
            reader.report(scene.at(&["actors", id, "path"]), "the moments of a path must be in order of `at`");
        }
    }
    if let Some(look) = look {
        let afterwards =
            look.value.events.iter().flat_map(|(kind, effect)| {
                effect.scenes.iter().map(|scene| (scene, look.at(&["events", kind, "scenes"])))
            });
        for (scene, place) in look.value.opening.iter().map(|scene| (scene, look.at(&["opening"]))).chain(afterwards) {
            reader.problems.extend((!ids.contains(scene)).then(|| place.problem(unknown("scene", scene, &ids))));
        }
    }
    scenes.into_iter().map(|(id, scene)| (id, scene.value)).collect()
}

fn check_portraits(dialogue: &Dialogue, path: &str, context: &mut Context) {
    let Some(node) = context.reader.merged.get(path).cloned() else { return };
    for (id, speaker) in &dialogue.speakers {
        let moods = speaker.moods.iter().map(String::as_str).chain(speaker.moods.is_empty().then_some(""));
        let lacking = moods
            .map(|mood| speaker.portraits(mood))
            .find(|choices| !choices.is_empty() && choices.iter().all(|art| !context.art.contains_key(&**art)));
        if let Some(choices) = lacking {
            let is_folder = context.art.keys().any(|known| known.starts_with(&format!("{}/", &*choices[1])));
            let cause = missing_asset("picture", &choices[usize::from(!is_folder)], context.art.keys());
            context.reader.report(node.nearest(&["speakers", id]).blame(), cause);
        }
    }
}
