//! Whatever a player or a designer does, the last unfinished game can be had back.

use std::path::PathBuf;
use std::sync::Arc;

use cavein_host::session::{Options, Session};
use cavein_host::store::{Autosave, Home};
use cavein_host::{Base, Installed, Pack, Progress, Sources};
use cavein_rules::{Seed, Turn};

#[allow(dead_code)]
#[path = "commands/fixtures.rs"]
mod fixtures;
mod support;

use fixtures::{LEVELS, board, levels};
use support::{Desk, Dice};

const SEEDS: u64 = 4;
const STEPS: usize = 80;

/// A Lua game that only counts its moves.
fn counting_game(moves: &str, result: &str) -> String {
    format!(
        "return {{ setup = function() return {{ moves = 0 }} end,
        moves = function(state) return {moves} end,
        result = function(state) return {result} end,
        play = function(state) state.moves += 1 return state end,
        view = function() return {{}} end }}"
    )
}

/// Versions of the files, between which the designer edits to and fro.
fn versions() -> Vec<Arc<Pack>> {
    let rules = [
        ("{ 'e', 'w' }", "nil"),
        ("state.moves < 2 and { 'e', 'w' } or { 'n' }", "nil"),
        ("{ 'e', 'w' }", "state.moves >= 3 and 'won'"),
        ("{ 'e', 'w' }", "'lost'"),
    ];
    let mut packs = Vec::new();
    for (number, (moves, result)) in rules.into_iter().enumerate() {
        let desk = fixtures::lua_game();
        desk.edit("scripts/m/rules.lua", counting_game(moves, result));
        desk.edit("content/entrapment/boards/classic.toml", board(5 - number % 3, 5 - number / 2));
        desk.edit(LEVELS, levels(7).replace("rows = 6", &format!("rows = {}", 4 + number)));
        let base = Base::embedded(&[]).or_checkout();
        let named = vec![desk.path("m")];
        let sources = Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None };
        let (pack, problems) = Pack::load(&sources);
        assert!(!problems.iter().any(|problem| problem.is_error()), "{problems:?}");
        packs.push(pack);
    }
    packs
}

/// A game's seed and all of its moves, those that were undone included.
#[derive(Clone, Debug)]
struct Record {
    seed: Seed,
    moves: Vec<String>,
}

impl Record {
    /// `None` unless it is begun and unfinished.
    fn of(session: &Session) -> Option<Self> {
        let timeline = session.timeline();
        let moves = (0..timeline.end()).map(|at| timeline.move_from(at).unwrap().to_string()).collect();
        let is_unfinished = timeline.end() > 0 && session.position().turn() != Turn::Over;
        is_unfinished.then_some(Self { seed: session.options().seed, moves })
    }

    fn holds(&self, other: &Self) -> bool {
        self.seed == other.seed && self.moves.starts_with(&other.moves)
    }
}

/// Does with a session and its files what the window does.
struct Player {
    home: Home,
    pack: Arc<Pack>,
    session: Session,
    autosave: Autosave,
}

impl Player {
    fn switch_to(&mut self, session: Session, killed: bool) {
        let autosave = std::mem::replace(&mut self.autosave, Autosave::new(&self.home, || {}));
        if !killed {
            autosave.close(self.session.unfinished_saves()).unwrap();
        }
        self.session = session;
    }

    /// Each unfinished game as a restart would find it.
    fn on_disk(&self) -> Vec<(PathBuf, Session)> {
        let mut notices = Vec::new();
        let games = self.home.unfinished(&mut notices);
        assert_eq!(notices, []);
        let resume = |path: &PathBuf| Session::resume(self.pack.clone(), path, &Progress::default()).unwrap();
        games.into_iter().map(|game| (game.path.clone(), resume(&game.path))).collect()
    }

    fn can_recover(&self, game: &Record) -> bool {
        self.on_disk().iter().filter_map(|(_, session)| Record::of(session)).any(|kept| kept.holds(game))
    }
}

fn play_at_random(packs: &[Arc<Pack>], game: &str, seed: u64) -> usize {
    let (desk, mut dice) = (Desk::new(), Dice(seed));
    let mut dealt = 0;
    let mut deal = |pack: &Arc<Pack>| {
        dealt += 1;
        // Not a chosen seed, so that some games keep their right to a high score.
        Session::start(pack.clone(), Options { seed: Seed(seed * 1000 + dealt), ..Options::new(game) }).unwrap()
    };
    let home = Home::at(&desk.path("home"));
    let autosave = Autosave::new(&home, || {});
    let mut player = Player { session: deal(&packs[0]), pack: packs[0].clone(), home, autosave };
    let mut last_unfinished: Option<Record> = None;
    let (mut deeds, mut rescues) = (Vec::new(), 0);
    for _ in 0..STEPS {
        let choices = ["move", "move", "move", "move", "move", "aid", "edit", "edit", "restore", "new", "quit", "kill"];
        let deed = *dice.pick(&choices).unwrap();
        deeds.push(deed);
        let session = &mut player.session;
        match deed {
            "move" => {
                if dice.pick(&session.position().legal()).is_some_and(|wish| session.play(wish).is_ok()) {
                    session.settle();
                    last_unfinished = Record::of(session);
                }
            }
            "aid" => match dice.pick(&["undo", "redo", "replay", "look"]) {
                Some(&"undo") => {
                    let _ = session.undo();
                }
                Some(&"redo") => {
                    let _ = session.redo();
                }
                Some(&"replay") => session.replay(),
                _ => session.toggle_look(),
            },
            "edit" => {
                player.pack = dice.pick(packs).unwrap().clone();
                session.adopt(player.pack.clone());
            }
            "restore" => {
                let _ = session.restore();
            }
            "new" => player.switch_to(deal(&player.pack), false),
            _ => {
                player.switch_to(deal(&player.pack), deed == "kill");
                if let Some((path, session)) = player.on_disk().into_iter().next() {
                    player.switch_to(session, false);
                    assert!(player.autosave.write_now(player.session.autosaves()));
                    std::fs::remove_file(path).unwrap();
                }
            }
        }
        // Redoing a game's last move finishes it.
        if deed == "aid" && player.session.position().turn() == Turn::Over {
            last_unfinished = None;
        }
        assert!(player.autosave.write_now(player.session.autosaves()));
        if let Some(lost) = &last_unfinished {
            assert!(player.can_recover(lost), "{game}, seed {seed}: {lost:?} is lost after {deeds:?}");
            rescues += usize::from(!Record::of(&player.session).is_some_and(|now| now.holds(lost)));
        }
    }
    rescues
}

#[test]
fn the_last_unfinished_game_is_always_recoverable() {
    let packs = versions();
    for game in ["entrapment", "dungeon", "m"] {
        let rescues: usize = (1..=SEEDS).map(|seed| play_at_random(&packs, game, seed)).sum();
        assert!(rescues > 20, "{game}: only {rescues} steps had a game to rescue");
    }
}
