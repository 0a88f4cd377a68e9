//! Undoing, redoing, saving and opening all give back the same game.

use std::sync::{Arc, LazyLock};

use cavein_host::Pack;
use cavein_host::session::Session;
use tempfile::TempDir;

use super::observation::Observation;
use super::playthrough::{self, Playthrough};

static BASE_GAME: LazyLock<Arc<Pack>> = LazyLock::new(|| playthrough::load(None));

/// That `session` stands where the playthrough did after as many moves.
#[track_caller]
fn assert_on_course(playthrough: &Playthrough, session: &Session, when: &str) {
    let moment = &playthrough.moments[session.timeline().cursor()];
    let expected = Observation::of_position(moment.position());
    expected.assert_same(&Observation::of_position(session.position()), when, &playthrough.place(moment));
}

pub(crate) fn undo_and_redo(playthrough: &Playthrough) -> usize {
    let place = playthrough.place(playthrough.last());
    let mut session = playthrough.last().clone();
    let end = session.timeline().cursor();
    let first = playthrough.pauses().next().unwrap().timeline().cursor();

    let mut undos = 0;
    while session.can_undo() {
        let from = session.timeline().cursor();
        session.undo().unwrap();
        assert!(session.timeline().cursor() < from && session.thought().is_none(), "undo stops badly: {place}");
        assert_on_course(playthrough, &session, "after undoing");
        undos += 1;
    }
    assert_eq!(session.timeline().cursor(), first, "undo does not reach the start: {place}");

    for _ in 0..undos {
        session.redo().unwrap_or_else(|_| panic!("there are fewer redos than undos: {place}"));
        assert_on_course(playthrough, &session, "after redoing");
    }
    assert_eq!(session.timeline().cursor(), end, "redo does not reach the end: {place}");

    // Undo must not let a player throw the dice again, or draw another reply.
    for (cursor, wish) in playthrough.wishes.iter().rev().take(3) {
        session.seek(*cursor);
        session.play(wish).unwrap_or_else(|_| panic!("`{wish}` is refused after undoing and playing again: {place}"));
        session.settle();
        assert_on_course(playthrough, &session, "after undoing and playing again");
    }
    undos
}

pub(crate) fn save_and_open(playthrough: &Playthrough) -> usize {
    let place = playthrough.place(playthrough.last());
    let scratch = TempDir::new().unwrap();
    let path = scratch.path().join("save.toml");
    let mut saved = playthrough.last().clone();
    // So that there is a move to redo, wherever one was made.
    let _ = saved.undo();
    saved.save(&path).unwrap();

    let open = |pack: &Arc<Pack>| Session::open(pack.clone(), &path).unwrap_or_else(|why| panic!("{why:?}: {place}"));
    Observation::of(&saved).assert_same(&Observation::of(&open(&playthrough.pack)), "after saving and opening", &place);

    // A save carries its own rules, and so needs no mod.
    let mut opened = open(&BASE_GAME);
    assert_eq!(opened.timeline().end(), saved.timeline().end(), "moves are lost after saving and opening: {place}");
    for cursor in 0..playthrough.moments.len() {
        opened.seek(cursor);
        assert_on_course(playthrough, &opened, "after saving and opening");
    }
    playthrough.moments.len()
}
