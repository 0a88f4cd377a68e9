//! Dealing and simulation.

use std::time::Instant;

use cavein_host::session::{Options, Session};
use cavein_host::sim::{self, Progress, Request};
use cavein_host::{Base, Installed, Pack, Sources};
use cavein_rules::Seed;

fn base_game() -> std::sync::Arc<Pack> {
    let base = Base::embedded(&[]).or_checkout();
    Pack::load(&Sources { base, mods_folder: None, installed: Installed::AsNeeded, named: Vec::new(), language: None })
        .0
}

pub(crate) fn dealing() {
    let pack = base_game();
    let deal = |seed| {
        let began = Instant::now();
        Session::start(pack.clone(), Options::new("dungeon").with_seed(Seed(seed))).expect("every seed deals");
        began.elapsed().as_secs_f64() * 1000.0
    };
    println!("dealing seven levels: {}", crate::spread((1..=1000).map(deal).collect()));
}

pub(crate) fn simulation() {
    let pack = base_game();
    for (bot, games) in [("random", 10_000), ("careful", 30)] {
        let options = Options::new("dungeon").with_seed(Seed(1));
        let request = Request { options, games, bot: Some(bot.into()), threads: 1, first_level_only: false };
        let began = Instant::now();
        sim::simulate(&pack, &request, &Progress::default()).expect("the bot plays");
        println!("{bot} bot, one thread: {:.0} dungeon games a second", games as f64 / began.elapsed().as_secs_f64());
    }
}
