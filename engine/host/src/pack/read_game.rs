//! Reading one game's files and scripts, and checking what they say of each other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::assets::missing_asset;
use super::{Bot, GameContent, Games};
use crate::assets::Art;
use crate::content::reader::{Document, Reader};
use crate::content::scene::Scene;
use crate::content::{About, Dialogue, Look, Strings, Tutorial, template};
use crate::files::Stack;
use crate::kind::{KindEntry, Loading};
use crate::problem::unknown;
use crate::script::{Console, Scripts, roles};

pub(super) struct Context<'a> {
    pub(super) kinds: &'static [KindEntry],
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
    fn loading<'a>(&'a mut self, game: &'a str) -> Loading<'a> {
        Loading { game, reader: self.reader, scripts: self.scripts, console: self.console, used: &mut self.used }
    }
}

fn read_bots(folder: &str, loading: &mut Loading) -> BTreeMap<String, Arc<Bot>> {
    let scripts = loading.scripts;
    let mut bots = BTreeMap::new();
    for (path, _) in scripts.0.range(folder.to_owned()..) {
        let Some(name) = path.strip_prefix(folder) else { break };
        if let Some(id) = name.strip_suffix(".lua").filter(|id| !id.contains('/'))
            && loading.script(path, &roles::PLAYER).is_some()
        {
            bots.insert(id.to_owned(), Arc::new(Bot { scripts: scripts.clone(), path: path.clone() }));
        }
    }
    bots
}

pub(super) fn read_all(context: &mut Context) -> Games {
    let game_of = |path: &str| {
        let (id, rest) = path.strip_prefix("content/").or(path.strip_prefix("scripts/"))?.split_once('/')?;
        (rest == "rules.lua" && id != "lib" || rest == "game.toml").then(|| id.to_owned())
    };
    let mut ids: BTreeSet<String> = context.stack.files().filter_map(|(path, _)| game_of(path)).collect();
    ids.extend(context.kinds.iter().filter_map(|kind| kind.game).map(String::from));
    let common_bots = read_bots("scripts/bots/", &mut context.loading(""));
    let mut games: Vec<GameContent> = ids.iter().filter_map(|id| read(id, &common_bots, context)).collect();
    games.sort_by_key(|game| game.about.order.unwrap_or(i16::MAX));
    games.into_iter().map(|game| (game.id.clone(), Arc::new(game))).collect()
}

fn read(id: &str, common_bots: &BTreeMap<String, Arc<Bot>>, context: &mut Context) -> Option<GameContent> {
    let kind = KindEntry::for_game(context.kinds, id)?;
    let path = |name: &str| format!("content/{id}/{name}");
    let about = context.reader.required::<About>(&path("game.toml"));
    let look = context.reader.optional::<Look>(&path("look.toml"));
    let tutorial = context.reader.optional::<Tutorial>(&path("tutorial.toml"));
    context.strings.read(context.reader, context.stack, &path("strings.toml"), id);
    let scenes = read_scenes(&path("scenes"), look.as_ref(), context.reader);
    let look = look.map(|look| look.value).unwrap_or_default();
    let rulebook = (kind.read)(&mut context.loading(id));
    let dialogue = Dialogue::read(context.reader, &path("dialogue.toml"), (kind.vocabulary)(&look));
    check_portraits(&dialogue, &path("dialogue.toml"), context);

    let loading = &mut context.loading(id);
    let opponent = loading.script(&loading.script_path("opponent.lua"), &roles::PLAYER).map(Arc::new);
    let taunts = loading.script(&loading.script_path("taunts.lua"), &roles::TAUNTS);
    let mut bots = common_bots.clone();
    bots.extend(read_bots(&loading.script_path("bots/"), loading));

    let about = about?;
    let strengths = &about.value.strengths;
    if let Some(strength) = about.value.strength.as_ref().filter(|strength| !strengths.contains_key(*strength)) {
        context.reader.report(about.at(&["strength"]), unknown("strength", strength, strengths.keys()));
    }
    let rulebook = rulebook?;
    if let Some(tutorial) = &tutorial {
        let layouts = context.reader.ids(&path(kind.layouts));
        if !layouts.contains(&tutorial.value.layout) {
            context.reader.report(tutorial.at(&["layout"]), unknown("layout", &tutorial.value.layout, layouts));
        }
    }
    Some(GameContent {
        id: id.into(),
        about: about.value,
        look,
        dialogue,
        tutorial: tutorial.map(|tutorial| tutorial.value),
        scenes,
        features: rulebook.features(),
        rulebook: Some(rulebook),
        opponent,
        taunts,
        bots,
    })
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
            if !ids.contains(scene) {
                reader.report(place, unknown("scene", scene, &ids));
            }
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
