//! Finds every way to start each game of a pack, and plays a little of each.

use std::path::Path;
use std::sync::Arc;

use cavein_host::session::{Options, Session};
use cavein_host::{Base, GameContent, Installed, Pack, Sources};
use cavein_rules::{Budget, Move, Seed, Turn, Verdict};

const ROUTE_NODES: u64 = 300_000;
const LONGEST_ROUTE: usize = 40;
const RANDOM_MOVES: usize = 8;

pub(crate) struct Playthrough {
    name: String,
    pub(crate) pack: Arc<Pack>,
    /// The start, and the game after each move, the computer's included.
    pub(crate) moments: Vec<Session>,
    /// What the people played, each with the number of moves before it.
    pub(crate) wishes: Vec<(usize, String)>,
}

pub(crate) fn load(folder: Option<&Path>) -> Arc<Pack> {
    let (pack, problems) = Pack::load(&Sources {
        base: Base::embedded(&[]).or_checkout(),
        mods_folder: None,
        installed: Installed::AsNeeded,
        named: folder.into_iter().map(Into::into).collect(),
        language: None,
    });
    assert_eq!(problems, []);
    pack
}

/// Of the base game, or else of each game that the mod in `folder` adds or changes.
pub(crate) fn all(folder: Option<&Path>) -> Vec<Playthrough> {
    let pack = load(folder);
    let mut playthroughs = Vec::new();
    for (id, content) in &pack.games {
        if folder.is_some_and(|folder| !["content", "scripts"].iter().any(|top| folder.join(top).join(id).exists())) {
            continue;
        }
        for options in starts(content) {
            let name = format!("{} with {options:?}", folder.unwrap_or(Path::new("the base game")).display());
            playthroughs.push(Playthrough::play(name, &pack, options));
        }
    }
    playthroughs
}

/// Each first level, each board or map, and a daily, in each mode.
fn starts(content: &GameContent) -> Vec<Options> {
    let weakest = content.about.strengths.iter().min_by_key(|(_, strength)| strength.depth).map(|(id, _)| id.clone());
    let mut starts = Vec::new();
    for &mode in content.modes().iter() {
        let usual = Options { mode: Some(mode), strength: weakest.clone(), ..Options::new(&content.id) };
        for level in 1..=content.depth() {
            starts.push(Options { level, ..usual.clone() }.with_seed(Seed(starts.len() as u64)));
        }
        for listing in content.listings() {
            let layout = Some(listing.id.clone());
            starts.push(Options { layout, ..usual.clone() }.with_seed(Seed(starts.len() as u64)));
        }
        if content.features.seats > 2 {
            let seats = (1..=content.features.seats).skip(starts.len() % 2).collect();
            starts.push(usual.clone().with_seats(seats).with_seed(Seed(starts.len() as u64)));
        }
        if content.features.has_daily {
            starts.push(usual.on_day("2020-01-31").unwrap());
        }
    }
    starts
}

impl Playthrough {
    /// Random moves alone seldom earn a power or finish a level, so it first follows some or all of a solution.
    fn play(name: String, pack: &Arc<Pack>, options: Options) -> Self {
        let seed = options.seed;
        let mut dice = seed.dice("contract", 0);
        let mut session = Session::start(pack.clone(), options).unwrap_or_else(|why| panic!("{name}: {why}"));
        let mut this = Self { name, pack: pack.clone(), moments: Vec::new(), wishes: Vec::new() };
        this.record(&mut session);

        if let Verdict::Winnable(route) = session.position().solve(seed, &mut Budget::nodes(ROUTE_NODES)) {
            let length = route.len() / 2 + dice.below(route.len() + 1);
            for wish in route.iter().take(length.min(LONGEST_ROUTE)) {
                if !this.try_move(&mut session, wish) {
                    break;
                }
            }
        }
        for _ in 0..RANDOM_MOVES {
            if let Some(wish) = dice.pick(&session.position().legal()) {
                this.try_move(&mut session, wish);
            }
        }
        this
    }

    fn try_move(&mut self, session: &mut Session, wish: &str) -> bool {
        let cursor = session.timeline().cursor();
        if session.play(wish).is_err() {
            return false;
        }
        self.wishes.push((cursor, wish.into()));
        self.record(session);
        true
    }

    /// Keeps this moment, and those after each of the computer's replies.
    fn record(&mut self, session: &mut Session) {
        loop {
            session.take_news();
            self.moments.push(session.clone());
            let Some(thought) = session.thought() else { return };
            assert!(session.conclude(thought.think()), "{}: the computer has no move", self.place(session));
        }
    }

    pub(crate) fn last(&self) -> &Session {
        self.moments.last().unwrap()
    }

    /// The moments at which the computer is not about to move.
    pub(crate) fn pauses(&self) -> impl Iterator<Item = &Session> {
        self.moments.iter().filter(|moment| moment.position().turn() != Turn::Computer)
    }

    /// All that is needed to get to a moment again.
    pub(crate) fn place(&self, moment: &Session) -> String {
        let timeline = moment.timeline();
        let moves: Vec<&str> =
            (0..timeline.cursor()).filter_map(|cursor| timeline.move_from(cursor)).map(Move::as_str).collect();
        format!("{}, after {moves:?}", self.name)
    }
}
