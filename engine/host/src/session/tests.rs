use std::sync::Arc;

use cavein_rules::{Seed, Turn, Verdict};
use tempfile::TempDir;

use super::{Mode, News, Options, Session, Unplayable};
use crate::Progress;
use crate::pack::Pack;
use crate::pack::tests::with_mod;

const BOARD: &str = "content/entrapment/boards/classic.toml";

fn base() -> Arc<Pack> {
    with_mod(&[("mod.toml", "")])
}

/// Seeded, but as if the engine had picked the seed, so that it can still be scored.
fn unaided(game: &str) -> Options {
    Options { seed: Seed(1), ..Options::new(game) }
}

fn entrapment(pack: Arc<Pack>, moves: &[&str]) -> Session {
    let mut session = Session::start(pack, unaided("entrapment")).unwrap();
    for wish in moves {
        session.play(wish).unwrap();
        session.settle();
    }
    session
}

fn path(session: &Session) -> Vec<String> {
    serde_json::from_value(session.state()["path"].clone()).unwrap()
}

#[test]
fn options_that_the_game_lacks_are_refused() {
    let pack = base();
    for options in [
        unaided("chess"),
        Options { mode: Some(Mode::TwoPeople), ..unaided("entrapment") },
        Options { strength: Some("godlike".into()), ..unaided("entrapment") },
        Options { layout: Some("moon".into()), ..unaided("entrapment") },
        Options { level: 8, ..unaided("dungeon") },
    ] {
        assert!(matches!(Session::start(pack.clone(), options.clone()), Err(Unplayable::Choice(_))), "{options:?}");
    }
}

#[test]
fn a_move_is_news_and_a_refused_one_is_not() {
    let mut session = entrapment(base(), &["a1"]);
    session.take_news();
    assert!(session.play("b2").is_err());
    assert!(session.take_news().is_empty());
    session.play(" B3 ").unwrap();
    assert!(matches!(&session.take_news()[0], News::Moved { recorded, .. } if *recorded == "b3"));
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let mut session = entrapment(base(), &[]);
    session.play("a1").unwrap();
    assert_eq!(session.play("d4").unwrap_err().id, "refused.not_your_turn");
}

#[test]
fn a_decision_about_an_undone_move_is_dropped() {
    let mut session = entrapment(base(), &[]);
    session.play("a1").unwrap();
    let decision = session.thought().unwrap().think();
    session.undo().unwrap();
    session.play("b1").unwrap();
    assert!(!session.conclude(decision));
    assert_eq!(session.position().turn(), Turn::Computer);
}

#[test]
fn a_failing_opponent_is_reported_once_and_play_goes_on() {
    let script = "return { choose_move = function() error('stumped') end }";
    let session = entrapment(with_mod(&[("scripts/entrapment/opponent.lua", script)]), &["a1", "b3"]);
    assert_eq!(session.position().turn(), Turn::Person);
    assert_eq!(session.problems().iter().map(|problem| &problem.cause).collect::<Vec<_>>(), ["stumped"]);
}

#[test]
fn undo_takes_back_the_reply_too_and_a_new_move_ends_redo() {
    let mut session = entrapment(base(), &["a1", "b3"]);
    session.undo().unwrap();
    assert_eq!(session.timeline().cursor(), 2);
    assert!(session.can_redo());
    session.play("c2").unwrap();
    assert!(!session.can_redo());
}

#[test]
fn between_two_people_undo_takes_back_a_move_of_each() {
    let mut session = Session::start(base(), Options { mode: Some(Mode::TwoPeople), ..unaided("dungeon") }).unwrap();
    for _ in 0..3 {
        session.play(&session.position().legal()[0]).unwrap();
    }
    session.undo().unwrap();
    assert_eq!(session.timeline().cursor(), 1);
}

#[test]
fn every_aid_bars_the_high_scores() {
    let game = entrapment(base(), &["a1"]);
    assert!(!game.is_assisted());
    let aids: [fn(&mut Session); 4] = [
        |session| session.undo().unwrap(),
        Session::replay,
        Session::toggle_look,
        |session| assert!(session.take_hint(&session.hint_search().unwrap().run(Arc::default()))),
    ];
    for (index, aid) in aids.iter().enumerate() {
        let mut session = game.clone();
        aid(&mut session);
        assert!(session.is_assisted(), "aid {index}");
    }
}

#[test]
fn following_hints_wins_the_round() {
    let mut session = entrapment(base(), &[]);
    // A placing and fourteen leaps leave one square of sixteen for the opponent.
    for _ in 0..15 {
        let hint = session.hint_search().unwrap().run(Arc::default());
        assert!(matches!(hint.verdict, Verdict::Winnable(_)) && session.take_hint(&hint));
        session.play(&hint.wish.unwrap()).unwrap();
        session.settle();
    }
    assert_eq!(session.state()["wins"], 1);
}

#[test]
fn opening_a_save_bars_the_high_scores_and_continuing_does_not() {
    let scratch = TempDir::new().unwrap();
    let file = scratch.path().join("game.toml");
    let pack = base();
    let autosave = entrapment(pack.clone(), &["a1"]).autosaves().remove(0);
    crate::files::envelope::write(&file, &autosave).unwrap();
    assert!(!Session::resume(pack.clone(), &file, &Progress::default()).unwrap().is_assisted());
    assert!(Session::open(pack, &file).unwrap().is_assisted());
}

#[test]
fn a_reload_that_leaves_the_rules_alone_leaves_the_game_alone() {
    let mut session = entrapment(base(), &["a1", "b3"]);
    assert_eq!(session.adopt(with_mod(&[("content/entrapment/game.toml", "name = 'Thin Ice'")])), None);
    assert_eq!(session.content().about.name.to_string(), "Thin Ice");
    assert!(!session.is_assisted() && !session.can_restore());
}

#[test]
fn an_edit_keeps_the_moves_that_stay_legal_and_reverting_it_brings_back_the_rest() {
    let mut session = entrapment(base(), &["a1", "b3", "c1"]);
    let edited = with_mod(&[(BOARD, "map = '''\n..#.\n....\n....\n....'''")]);
    assert_eq!(session.adopt(edited).unwrap().id, "reload.cut_short");
    assert_eq!(path(&session), ["a1", "b3"]);
    assert!(session.is_assisted());

    let mut restored = session.clone();
    restored.restore().unwrap();
    assert_eq!(path(&restored), ["a1", "b3", "c1"]);

    assert_eq!(session.adopt(base()).unwrap().id, "reload.restored");
    assert_eq!(path(&session), ["a1", "b3", "c1"]);
    assert!(!session.is_assisted());
}
