//! Finds the translations that do not fit their buttons and menus, by drawing every screen in the smallest window.

use std::collections::{BTreeMap, BTreeSet};

use cavein_host::session::{Options, Session};
use cavein_host::store::{Home, Settings, Unfinished};
use cavein_host::{GameContent, Library, Problem, Sources, quote};
use cavein_rules::{Seed, Status};

use super::capture::SCREENS;
use super::state::App;
use crate::platform::Headless;
use crate::ui::action::Destination;
use crate::ui::menus::Menu;
use crate::ui::play::Purpose;
use crate::ui::title::Title;

const SMALLEST_WINDOW: [u32; 2] = [800, 600];

/// A dialog or a menu finds its size in these frames.
const SETTLING_FRAMES: usize = 2;

/// The screens that hold a game's own words. The rest are the same in all, and are drawn once.
const OWN_SCREENS: [&str; 5] = ["game", "tutorial", "set-up", "levels", "campaigns"];

/// Most games have come to an end after this many careless moves.
const MOST_MOVES: usize = 100;

/// `sources` names the language.
pub(crate) fn labels_too_long(sources: Sources) -> Vec<Problem> {
    let language = sources.language.clone().unwrap_or_default();
    let home = Home::locate(sources.base.edition());
    let mut app = App::new(Library::open(sources, || {}), home, true);
    app.gfx.draws_pictures = false;
    app.profile.settings.speed = Settings::INSTANT;
    let pack = app.gfx.pack.clone();
    let mut survey = Survey { headless: Headless::new(app, SMALLEST_WINDOW), cut_short: BTreeMap::new() };
    survey.title();
    for (index, game) in pack.games.values().enumerate() {
        survey.game(game, index == 0);
    }

    let [width, height] = SMALLEST_WINDOW;
    let mut problems = Vec::new();
    for (label, screen) in &survey.cut_short {
        let cause =
            format!("`{}` does not fit its button or menu on the `{screen}` screen at {width}x{height}", quote(label));
        problems.extend(pack.warn_of_translation(&language, label, &cause));
    }
    // One with placeholders may have been seen in several forms.
    problems.sort_by_key(Problem::location);
    problems.dedup_by_key(|problem| problem.location());
    problems
}

struct Survey {
    headless: Headless<App>,
    /// Each label, with the first screen on which it did not fit.
    cut_short: BTreeMap<String, &'static str>,
}

impl Survey {
    fn look(&mut self, screen: &'static str) {
        for _ in 0..SETTLING_FRAMES {
            self.headless.advance(1.0);
        }
        self.headless.app.gfx.cut_short.replace(Some(BTreeSet::new()));
        self.headless.advance(1.0);
        for label in self.headless.app.gfx.cut_short.take().unwrap_or_default() {
            self.cut_short.entry(label).or_insert(screen);
        }
    }

    /// Every page, both as a newcomer sees it and with games to continue.
    fn title(&mut self) {
        let games = self.headless.app.gfx.pack.games.clone();
        let left = |game: &String| Unfinished {
            path: Default::default(),
            game: game.clone(),
            title: String::new(),
            seed: Seed(1),
            moves: 1,
        };
        // A second game of each kind adds a button to the footer.
        for unfinished in [Vec::new(), games.keys().chain(games.keys()).map(left).collect()] {
            for page in 0..games.len() {
                self.headless.app.title = Title::new(unfinished.clone());
                self.headless.app.title.page = page;
                self.look("title");
                if self.headless.app.title.page < page {
                    break;
                }
            }
        }
    }

    fn game(&mut self, game: &GameContent, every_screen: bool) {
        let pack = self.headless.app.gfx.pack.clone();
        // A game that cannot start has been reported already.
        let start = || Session::start(pack.clone(), Options::new(&game.id).with_seed(Seed(1))).ok();
        for (name, open) in SCREENS {
            if every_screen || OWN_SCREENS.contains(name) {
                let Some(session) = start() else { return };
                self.begin(session);
                open(&mut self.headless.app, game);
                self.look(name);
            }
        }
        let Some(session) = start() else { return };
        self.begin(session);
        for menu in Menu::ALL {
            self.headless.app.menus.open(menu);
            self.look("menu");
        }
        let Some(mut session) = start() else { return };
        play_carelessly(&mut session);
        self.begin(session);
        self.look("game");
    }

    fn begin(&mut self, session: Session) {
        let app = &mut self.headless.app;
        app.go(Destination::Title);
        app.begin(session, Purpose::Game);
    }
}

/// Makes every side's moves, so that no opponent has to think.
fn play_carelessly(session: &mut Session) {
    let mut dice = Seed(1).dice("fit", 0);
    for _ in 0..MOST_MOVES {
        let legal = session.position().legal();
        let Some(wish) = dice.pick(&legal).filter(|_| session.position().status() == Status::Playing) else { break };
        if session.play(wish).is_err() {
            session.settle();
        }
    }
    // Its cut-scenes would hide the buttons.
    session.take_news();
}
