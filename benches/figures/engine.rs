//! Dealing and simulation.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use cavein_host::session::{Options, Session};
use cavein_host::sim::{self, Progress, Request};
use cavein_host::{Base, Installed, Pack, Sources};
use cavein_rules::Seed;

use crate::support::{Desk, repository};

fn load(named: Vec<PathBuf>) -> Arc<Pack> {
    let base = Base::embedded(&[]).or_checkout();
    Pack::load(&Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None }).0
}

pub(crate) fn dealing() {
    // The dungeon's own seven levels, with four added rooms and two added powers.
    let desk = Desk::new();
    desk.copy_in("tests/mechanics", "m");
    let levels = std::fs::read(repository().join("content/dungeon/levels.toml")).expect("the dungeon's levels");
    desk.edit("content/vault/levels.toml", levels);
    let pack = load(vec![desk.path("m")]);
    let deal = |game, seed| {
        let began = Instant::now();
        Session::start(pack.clone(), Options::new(game).with_seed(Seed(seed))).expect("every seed deals");
        began.elapsed().as_secs_f64() * 1000.0
    };
    println!("dealing seven levels: {}", crate::spread((1..=1000).map(|seed| deal("dungeon", seed)).collect()));
    let scripted = (1..=200).map(|seed| deal("vault", seed)).collect();
    println!("dealing seven levels with scripted rooms and powers: {}", crate::spread(scripted));
}

pub(crate) fn simulation() {
    let pack = load(Vec::new());
    for (bot, games) in [("random", 10_000), ("careful", 30)] {
        let options = Options::new("dungeon").with_seed(Seed(1));
        let request =
            Request { options, games, bot: Some(bot.into()), threads: 1, first_level_only: false, dialogue: false };
        let began = Instant::now();
        sim::simulate(&pack, &request, &Progress::default()).expect("the bot plays");
        println!("{bot} bot, one thread: {:.0} dungeon games a second", games as f64 / began.elapsed().as_secs_f64());
    }
}
