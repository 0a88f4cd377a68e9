//! Games that extend others.

use std::sync::Arc;

use cavein_host::session::{News, Options, Session};
use cavein_host::{Base, Installed, Pack, Sources};
use cavein_rules::Seed;
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions, items};

/// A desk whose mod is the campaign `m`.
fn campaign(parent: &str) -> Desk {
    let desk = Desk::new();
    desk.succeed(&format!("mod new m --extends {parent}"));
    desk
}

fn listed(desk: &Desk, game: &str, mods: &str) -> Value {
    items(&desk.json(&format!("list {mods}"))).iter().find(|entry| entry["id"] == game).unwrap().clone()
}

/// Every reply, with all that is said, to the moves that win.
fn transcript(desk: &Desk, options: &str) -> Vec<Value> {
    solved(desk, &format!("{options} --seed 1")).replies
}

fn load(desk: &Desk) -> Arc<Pack> {
    let (base, named) = (Base::embedded(&[]).or_checkout(), vec![desk.path("m")]);
    let (pack, problems) =
        Pack::load(&Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None });
    assert_eq!(problems, []);
    pack
}

#[test]
fn a_new_campaign_of_each_kind_passes_check_and_can_be_won() {
    for (parent, mods) in [("entrapment", ""), ("dungeon", ""), ("pond", "--mod pond")] {
        let desk = Desk::new();
        desk.succeed("mod new pond --game");
        desk.succeed(&format!("mod new m --extends {parent} {mods}"));
        desk.succeed(&format!("check --strict {} m", mods.replace("--mod", "")));
        assert_eq!(listed(&desk, "m", &format!("{mods} --mod m"))["extends"], parent);
        let run = solved(&desk, &format!("m {mods} --mod m --seed 1"));
        assert_eq!((&run.state()["game"], &run.state()["status"]), (&json!("m"), &json!("won")), "{parent}");
    }
}

#[test]
fn one_file_and_a_board_are_a_campaign_that_opens_on_its_lowest_rank() {
    let desk = Desk::with_mod(&[
        ("content/c/game.toml", "extends = \"entrapment\"\nname = \"C\""),
        ("content/c/boards/a.toml", &format!("name = \"A\"\nrank = 2\n{}", board(5, 4))),
        ("content/c/boards/b.toml", &format!("name = \"B\"\nrank = 1\n{}", board(4, 3))),
    ]);
    assert_eq!(desk.run("c --mod m").state()["columns"], 4);
    let levels =
        json!([{"id": "b", "name": "B", "rank": 1, "par": null}, {"id": "a", "name": "A", "rank": 2, "par": null}]);
    assert_eq!(
        listed(&desk, "c", "--mod m"),
        json!({"id": "c", "name": "C", "extends": "entrapment", "levels": levels})
    );
    assert_eq!(listed(&desk, "entrapment", "--mod m"), listed(&desk, "entrapment", ""));
    assert_eq!(listed(&desk, "entrapment", "")["extends"], Value::Null);
}

#[test]
fn a_campaign_changes_nothing_in_its_parent() {
    let desk = mechanics();
    desk.edit("content/rink/rules.toml", "may_pass = true");
    desk.edit("content/rink/dialogue.toml", only_lines("hello = { trigger = \"challenge\", text = \"Mine.\" }"));
    desk.edit("scripts/rink/opponent.lua", player("return legal[1]"));
    desk.edit("content/vault/rules.toml", "[scoring]\ncookie = 50");
    desk.edit("content/vault/dialogue.toml", "[speakers.newcomer]\nname = \"Newcomer\"");
    for game in ["entrapment", "dungeon --level 7"] {
        assert_eq!(transcript(&desk, &format!("{game} --mod m")), transcript(&desk, game), "{game}");
    }
    assert_eq!(desk.run("rink --mod m").said(), ["Mine."]);
    let scoring = desk.run("vault --mod m").state()["scoring"].clone();
    assert_eq!((&scoring["cookie"], &scoring["run"]), (&json!(50), &json!(1)));
}

#[test]
fn only_a_declared_dependency_changes_a_campaign() {
    for (parent, other, field) in [("dungeon", "catacombs", "scoring"), ("entrapment", "survivor", "rules")] {
        let desk = campaign(parent);
        desk.copy_in(&format!("mods/{other}"), other);
        let alone = transcript(&desk, "m --mod m");
        assert_eq!(transcript(&desk, &format!("m --mod {other} --mod m")), alone, "{other}");
        assert_eq!(transcript(&desk, &format!("m --mod m --mod {other}")), alone, "{other}");

        desk.edit("mod.toml", desk.read("m/mod.toml") + &format!("{other} = \"*\"\n"));
        let changed = desk.run(&format!("{parent} --mod {other}")).state()[field].clone();
        assert_ne!(alone[0]["state"][field], changed);
        assert_eq!(desk.run(&format!("m --mod {other} --mod m")).state()[field], changed);
    }
}

#[test]
fn an_unrelated_mods_modules_do_not_reach_a_campaign() {
    let desk = campaign("entrapment");
    desk.write("other/scripts/lib/grid.lua", NO_HOOKS);
    desk.write("other/scripts/entrapment/lib/search.lua", NO_HOOKS);
    desk.write("other/scripts/entrapment/taunts/loud.lua", "return { speak = function() return 'Boo.' end }");
    assert_eq!(transcript(&desk, "m --mod m --mod other"), transcript(&desk, "m --mod m"));
}

#[test]
fn inherited_texts_keep_their_translations() {
    let desk = campaign("entrapment");
    desk.copy_in("mods/french", "french");
    desk.edit("content/m/boards/first.toml", board(4, 4));
    let heard = |game: &str, language: &str| {
        let mut run = desk.run(&format!("{game} --mod french --mod m --seed 1 --language {language}"));
        (run.said().concat(), run.refuse("z9"))
    };
    let (french, english) = (heard("m --board first", "fr"), heard("m --board first", "en"));
    assert_eq!(french, heard("entrapment", "fr"));
    assert!(french.0 != english.0 && french.1 != english.1, "{french:?}");
}

#[test]
fn a_campaign_has_its_own_scores_and_saves() {
    let desk = campaign("dungeon");
    desk.edit("content/m/levels.toml", std::fs::read(crate::support::repository().join(LEVELS)).unwrap());
    let pack = load(&desk);
    let table = |game: &str| {
        let mut session = Session::start(pack.clone(), Options::new(game)).unwrap();
        session.play(&session.position().legal()[0]).unwrap();
        (session.table(), session.unfinished_saves()[0].options.game.clone())
    };
    let (own, parents) = (table("m"), table("dungeon"));
    assert_ne!(own.0, parents.0);
    assert_eq!(own.1, "m");

    let saved = desk.run("m --mod m --seed 1").play("save s.toml");
    assert_eq!(desk.run("m --open s.toml").state()["rooms"], saved["rooms"]);
}

const STAGED_LEVELS: &str = "[levels.1]\nmap = \"example\"\nbefore = [\"opening\"]\nafter = [\"ending\"]\n\
    [levels.2]\nmap = \"second\"\nbefore = [\"mine\"]\n";

fn staged() -> Desk {
    let desk = campaign("dungeon");
    desk.edit("content/m/levels.toml", STAGED_LEVELS);
    desk.edit("content/m/maps/example.toml", EXAMPLE);
    desk.edit("content/m/maps/second.toml", format!("speaker = \"guest\"\nafter = [\"mine\"]\n{EXAMPLE}"));
    desk.edit("content/m/scenes/mine.toml", "seconds = 1");
    let line = "[lines.here]\ntrigger = \"level\"\nspeaker = \"guest\"\nwhen = { layout = \"second\" }\ntext = \"On {layout}.\"";
    desk.edit(
        "content/m/dialogue.toml",
        format!("remove = true\n[speakers.host]\nname = \"Host\"\n[speakers.guest]\nname = \"Guest\"\n{line}"),
    );
    desk
}

#[test]
fn a_levels_speaker_watches_it_alone_and_can_test_its_id() {
    let desk = staged();
    for seed in 1..=8 {
        let mut run = desk.run(&format!("m --mod m --seed {seed}"));
        assert_eq!(run.state()["watcher"], "host");
        assert_eq!(run.play(THROUGH_EXAMPLE)["watcher"], "guest");
        assert_eq!(run.said(), ["On second."]);
    }
}

#[test]
fn scenes_come_before_and_after_their_levels() {
    let mut session = Session::start(load(&staged()), Options::new("m").with_seed(Seed(1))).unwrap();
    for wish in THROUGH_EXAMPLE.split(',').cycle().take(10) {
        session.play(wish).unwrap();
    }
    let scenes: Vec<Vec<String>> = session
        .take_news()
        .into_iter()
        .filter_map(|news| if let News::Scenes(ids) = news { Some(ids) } else { None })
        .collect();
    assert_eq!(scenes, [vec!["opening"], vec!["ending", "mine"], vec!["mine"]]);
}

#[test]
fn faulty_staging_is_reported() {
    for (key, cause) in [("speaker = \"gust\"", "did you mean `guest`"), ("before = [\"mien\"]", "did you mean `mine`")]
    {
        let desk = staged();
        desk.edit("content/m/maps/second.toml", format!("{key}\n{EXAMPLE}"));
        assert_mentions(&desk.fail("solve m --mod m"), &["content/m/maps/second.toml:1", cause]);
    }
}

#[test]
fn circles_and_unknown_parents_are_reported() {
    for (parents, cause) in
        [(["a", "dungeon"], "a → a"), (["b", "a"], "a → b → a"), (["dungon", "a"], "did you mean `dungeon`")]
    {
        let desk = Desk::new();
        for (id, parent) in ["a", "b"].into_iter().zip(parents) {
            desk.edit(&format!("content/{id}/game.toml"), format!("name = \"N\"\nextends = \"{parent}\""));
            desk.edit(&format!("content/{id}/levels.toml"), levels(7));
        }
        assert_mentions(&desk.fail("solve a --mod m"), &["content/a/game.toml:2", cause]);
    }
    let desk = Desk::with_mod(&[("content/dungeon/game.toml", "extends = \"entrapment\"")]);
    assert_mentions(&desk.fail("solve dungeon --mod m"), &["content/dungeon/game.toml:1", "cannot extend"]);
    assert_mentions(&Desk::new().cavein("mod new m --extends dungon").expect(2), &["did you mean `dungeon`"]);
}

#[test]
fn a_parent_from_another_mod_must_be_a_dependency() {
    let desk = Desk::with_mod(&[("content/c/game.toml", "extends = \"pond\"\nname = \"C\"")]);
    desk.succeed("mod new pond --game");
    assert_mentions(&desk.fail("solve c --mod pond --mod m"), &["content/c/game.toml:1", "[dependencies]"]);
}

#[test]
fn a_problem_in_an_inherited_file_names_the_campaign() {
    let desk = campaign("dungeon");
    desk.edit("content/m/scenes/ending.toml", "remove = true");
    let printed = desk.fail("solve m --mod m");
    assert_mentions(&printed, &["content/dungeon/look.toml:", "in the campaign `m`", "unknown scene `ending`"]);
}

#[test]
fn a_parents_own_fault_is_reported_once() {
    let desk = campaign("dungeon");
    desk.edit("content/dungeon/rules.toml", "expert_secnds = 5");
    let printed = desk.fail("solve m --mod m");
    assert_eq!((printed.matches("unknown key").count(), printed.contains("campaign")), (1, false), "{printed}");
}
