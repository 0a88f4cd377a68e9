//! Reading one game's files and scripts, and checking what they say of each other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::assets::missing_asset;
use super::campaigns::{Campaigns, game_made_by};
use super::{Bot, GameContent, Games};
use crate::assets::Art;
use crate::content::reader::{Document, Reader};
use crate::content::scene::Scene;
use crate::content::{About, Command, Dialogue, Look, Strings, Tutorial, template};
use crate::files::Stack;
use crate::kind::{KindEntry, Loading, Staged};
use crate::problem::unknown;
use crate::script::{Console, Scripts, roles};

pub(super) struct Context<'a> {
    pub(super) kinds: &'static [KindEntry],
    pub(super) campaigns: &'a Campaigns,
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
    fn loading<'a>(&'a mut self, game: &'a str, scripts: &'a Scripts) -> Loading<'a> {
        let ancestors = self.campaigns.ancestors(game);
        Loading {
            game,
            ancestors,
            reader: self.reader,
            scripts,
            console: self.console,
            used: &mut self.used,
            is_abandoned: false,
        }
    }

    /// One fault is enough, so the game's other files are not taken for strays.
    fn abandon(&mut self, game: &str) {
        let own = self.stack.files().map(|(path, _)| path).filter(|path| path.split('/').nth(1) == Some(game));
        self.reader.asked.extend(own.map(String::from));
    }
}

/// The ids of the scripts directly in a folder.
fn script_ids<'a>(folder: &str, scripts: &'a Scripts) -> Vec<&'a str> {
    let names = scripts.0.range(folder.to_owned()..).map_while(|(path, _)| path.strip_prefix(folder));
    names.filter_map(|name| name.strip_suffix(".lua")).filter(|id| !id.contains('/')).collect()
}

/// The paths of the scripts in one of a game's folders, its own or inherited, by id.
fn scripts_in(folder: &str, loading: &Loading) -> BTreeMap<String, String> {
    let mut paths = BTreeMap::new();
    for game in loading.ancestors.iter().map(String::as_str).chain([loading.game]) {
        for id in script_ids(&format!("scripts/{game}/{folder}/"), loading.scripts) {
            paths.insert(id.to_owned(), loading.script_path(&format!("{folder}/{id}.lua")));
        }
    }
    paths
}

fn read_bots(paths: BTreeMap<String, String>, loading: &mut Loading) -> BTreeMap<String, Arc<Bot>> {
    let mut bots = BTreeMap::new();
    for (id, path) in paths {
        // An inherited one has been loaded for its own game already.
        let is_known = !loading.ancestors.is_empty() && !path.starts_with(&format!("scripts/{}/", loading.game));
        if is_known || loading.script(&path, &roles::PLAYER).is_some() {
            bots.insert(id, Arc::new(Bot { scripts: loading.scripts.clone(), path }));
        }
    }
    bots
}

pub(super) fn read_all(context: &mut Context) -> Games {
    let (stack, scripts) = (context.stack, context.scripts);
    let mut ids: BTreeSet<&str> = stack.files().filter_map(|(path, _)| game_made_by(path)).collect();
    ids.extend(context.kinds.iter().filter_map(|kind| kind.game));
    let paths =
        script_ids("scripts/bots/", scripts).into_iter().map(|id| (id.into(), format!("scripts/bots/{id}.lua")));
    let common_bots = read_bots(paths.collect(), &mut context.loading("", scripts));
    let mut games = Vec::new();
    let mut ids = Vec::from_iter(ids);
    // Parents come first, so that their own faults are known by the time that campaigns repeat them.
    ids.sort_by_key(|id| context.campaigns.ancestors(id).len());
    let mut known = BTreeSet::new();
    for id in ids {
        let earlier = context.reader.problems.len();
        if context.campaigns.faulty.contains(id) {
            context.abandon(id);
        } else if let Some(game) = read(id, &common_bots, context) {
            games.push(game);
        }
        let problems = context.reader.problems.split_off(earlier);
        context.reader.problems.extend(context.campaigns.attribute(id, problems, &mut known));
    }
    games.sort_by_key(|game| (game.about.order.unwrap_or(i16::MAX), game.ancestors.len()));
    games.into_iter().map(|game| (game.id.clone(), Arc::new(game))).collect()
}

fn read(id: &str, common_bots: &BTreeMap<String, Arc<Bot>>, context: &mut Context) -> Option<GameContent> {
    let ancestors = context.campaigns.ancestors(id);
    let root = ancestors.last().map_or(id, String::as_str);
    let kind = KindEntry::for_game(context.kinds, root)?;
    let path = |name: &str| format!("content/{id}/{name}");
    let about = context.reader.required::<About>(&path("game.toml"));
    let look = context.reader.optional::<Look>(&path("look.toml"));
    let tutorial = context.reader.optional::<Tutorial>(&path("tutorial.toml"));
    context.strings.read(
        context.reader,
        context.stack,
        &path("strings.toml"),
        &format!("content/{root}/strings.toml"),
        id,
    );
    let scenes = read_scenes(&path("scenes"), look.as_ref(), context.reader);
    let look = look.map(|look| look.value).unwrap_or_default();

    let scripts = context.campaigns.scripts(id, context.scripts, context.stack);
    let loading = &mut context.loading(id, &scripts);
    let rulebook = (kind.read)(loading);
    if loading.is_abandoned {
        context.abandon(id);
        return None;
    }
    let opponent = loading.script(&loading.script_path("opponent.lua"), &roles::PLAYER).map(Arc::new);
    let taunts = [loading.script_path("taunts.lua")].into_iter().chain(scripts_in("taunts", loading).into_values());
    let taunts = taunts.filter_map(|path| loading.script(&path, &roles::TAUNTS)).collect();
    let mut bots = common_bots.clone();
    bots.extend(read_bots(scripts_in("bots", loading), loading));

    let features = rulebook.as_ref().map(|rulebook| rulebook.features()).unwrap_or_default();
    let layouts = context.reader.ids(&path(kind.layouts));
    // An inherited line may be about one of the parent's layouts.
    let inherited = ancestors.iter().flat_map(|game| context.reader.ids(&format!("content/{game}/{}", kind.layouts)));
    let vocabulary =
        (kind.vocabulary)(&look).with(&features.events, layouts.iter().cloned().chain(inherited).collect());
    let dialogue = Dialogue::read(context.reader, &path("dialogue.toml"), vocabulary);
    check_portraits(&dialogue, &path("dialogue.toml"), context);

    let mut about = about?;
    let strengths = &about.value.strengths;
    if let Some(strength) = about.value.strength.as_ref().filter(|strength| !strengths.contains_key(*strength)) {
        context.reader.report(about.at(&["strength"]), unknown("strength", strength, strengths.keys()));
    }
    let mut owners = BTreeMap::new();
    for (command, chords) in &about.value.interface.keys {
        for chord in chords {
            let other = *owners.entry(chord.to_string()).or_insert(command);
            if other != command {
                let cause = format!("`{chord}` is also a key for `{}`, and can do only one of the two", other.id());
                context.reader.problems.push(about.at(&["interface", "keys", &command.id()]).problem(cause).warning());
            }
        }
        if matches!(command, Command::Action(id) if !features.actions.contains(id)) && rulebook.is_some() {
            let own = features.actions.iter().map(|action| action.0.to_owned());
            let shared = context.reader.merged.get("content/keys.toml").map(|file| file.nearest(&["keys"]).keys());
            let cause = unknown("key", &command.id(), own.chain(shared.unwrap_or_default()));
            context.reader.report(&about.at(&["interface", "keys", &command.id()]).key(), cause);
        }
    }
    // A campaign of a recommended campaign is not recommended by that.
    about.value.recommended &= about.at(&["recommended"]).source.path == path("game.toml");
    about.value.help.extend(features.help.iter().cloned());
    let rulebook = rulebook?;
    if let Some(tutorial) = tutorial.as_ref().filter(|tutorial| !layouts.contains(&tutorial.value.layout)) {
        context.reader.report(tutorial.at(&["layout"]), unknown("layout", &tutorial.value.layout, layouts));
    }
    let mut game = GameContent {
        id: id.into(),
        ancestors: ancestors.into(),
        about: about.value,
        look,
        dialogue,
        tutorial: tutorial.map(|tutorial| tutorial.value),
        scenes,
        features,
        watchers: Vec::new(),
        rulebook: Some(rulebook),
        opponent,
        taunts,
        bots,
    };
    game.watchers = watchers(&game);
    check_staging(&game, context);
    Some(game)
}

fn watchers(game: &GameContent) -> Vec<String> {
    let placed: BTreeSet<&String> = game.all_staged().filter_map(|staged| staged.staging.speaker.as_ref()).collect();
    let speakers = game.dialogue.speakers.keys();
    let free: Vec<String> = speakers.clone().filter(|id| !placed.contains(id)).cloned().collect();
    if free.is_empty() { speakers.cloned().collect() } else { free }
}

fn check_staging(game: &GameContent, context: &mut Context) {
    let scenes = context.reader.ids(&format!("content/{}/scenes", game.id));
    for Staged { staging, node } in game.all_staged() {
        let mut report = |keys: &[&str], cause: String| context.reader.report(&node.nearest(keys).place, cause);
        let speakers = &game.dialogue.speakers;
        if let Some(speaker) = staging.speaker.as_ref().filter(|speaker| !speakers.contains_key(*speaker)) {
            report(&["speaker"], unknown("speaker", speaker, speakers.keys()));
        }
        for (key, ids) in [("before", &staging.before), ("after", &staging.after)] {
            for id in ids.iter().filter(|id| !scenes.contains(*id)) {
                report(&[key], unknown("scene", id, &scenes));
            }
        }
        if let Some(folder) = &staging.look.pictures
            && !context.art.keys().any(|id| id.starts_with(&format!("{folder}/")))
        {
            let folders: BTreeSet<&str> = context.art.keys().filter_map(|id| Some(id.rsplit_once('/')?.0)).collect();
            report(&["look", "pictures"], unknown("folder of pictures", folder, folders));
        }
    }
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
