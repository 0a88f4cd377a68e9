//! Any text is played, or refused in words, in any game.
#![no_main]

use cavein_fuzz::PACK;
use cavein_host::session::{Options, Session};
use cavein_rules::{Move, Seed};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let options = match lines.next().map_or(0, str::len) % 10 {
        0 => Options::new("entrapment"),
        1 => Options { layout: Some("blocking".into()), ..Options::new("entrapment") },
        2 => Options { mode: Some(cavein_host::session::Mode::TwoPeople), ..Options::new("isolation") },
        level => Options { layout: Some("lesson".into()), level: level as u32 - 2, ..Options::new("dungeon") },
    };
    thread_local!(static STARTS: std::cell::RefCell<Vec<(Options, cavein_rules::Position)>> = Default::default());
    let options = options.with_seed(Seed(1));
    let mut position = STARTS.with_borrow_mut(|starts| {
        if !starts.iter().any(|(known, _)| *known == options) {
            starts.push((
                options.clone(),
                Session::start(PACK.clone(), options.clone()).expect("a game").position().clone(),
            ));
        }
        starts.iter().find(|(known, _)| *known == options).expect("just added").1.clone()
    });
    for wish in lines.take(60) {
        position.preview(&Move::new(wish.to_owned()));
        match position.decide(wish, Seed(1)).and_then(|recorded| position.apply(&recorded)) {
            Ok(outcome) => position = outcome.position,
            Err(refusal) => assert_ne!(PACK.strings.say(&refusal), refusal.id),
        }
    }
    position.view(false);
    position.facts();
});
