//! Pictures and films of the interface, made with no window.

mod reel;

use cavein_host::content::Command;
use cavein_host::session::Session;
use cavein_host::store::{Home, Settings};
use cavein_host::{GameContent, Library, Progress};
use cavein_rules::Cell;
use reel::Reel;

use super::cutscene::Cutscene;
use super::dialogs::{Dialog, Purpose};
use super::shell::{Next, Request};
use super::workbench::Tab;
use super::{App, Opening};
use crate::platform::Headless;

/// Each screen's name, and how to get to it from a game.
type Screen = (&'static str, fn(&mut App, &GameContent));

const SCREENS: &[Screen] = &[
    ("game", |_, _| {}),
    ("title", |app, _| app.obey(Command::Title)),
    ("menu", |app, _| app.menus.open(3)),
    ("help", |app, _| app.obey(Command::Help)),
    ("welcome", |app, _| app.dialogs.push(Dialog::Welcome)),
    ("tutorial", |app, game| app.shell.ask(Request::Proceed(Next::Tutorial(game.id.clone())))),
    ("set-up", |app, _| app.obey(Command::SetUp)),
    ("levels", |app, game| app.dialogs.push(Dialog::ladder(&game.id))),
    ("scores", |app, _| app.obey(Command::Scores)),
    ("high-score", |app, _| {
        if let Some(play) = &app.play {
            let standing = play.session.standing_if_unaided().unwrap_or_default();
            app.dialogs.push(Dialog::name(standing, Next::Stay, &app.shell));
        }
    }),
    ("unfinished", |app, _| app.dialogs.push(Dialog::unfinished(Vec::new()))),
    ("settings", |app, _| app.obey(Command::Settings)),
    ("sound", |app, _| app.dialogs.push(Dialog::settings_at(1))),
    ("keys", |app, _| app.dialogs.push(Dialog::settings_at(2))),
    ("mods", |app, _| app.obey(Command::Mods)),
    ("open", |app, _| app.obey(Command::Open)),
    ("save", |app, game| app.dialogs.push(Dialog::chooser(Purpose::Save, &game.id, &app.shell))),
    ("editor", |app, _| open_workbench(app, Tab::Level)),
    ("tuning", |app, _| open_workbench(app, Tab::Tuning)),
    ("timeline", |app, _| open_workbench(app, Tab::Timeline)),
    ("dialogue", |app, _| open_workbench(app, Tab::Dialogue)),
    ("console", |app, _| open_workbench(app, Tab::Console)),
];

/// Frames for layouts to settle and searches to come back.
const SETTLING_FRAMES: usize = 5;

const FILM_STEP: f32 = 0.08;
const LAST_FRAME_SECONDS: f32 = 3.0;

/// A longer game is filmed at one frame a move.
const MOST_MOVES_ANIMATED: usize = 70;

fn open_workbench(app: &mut App, tab: Tab) {
    app.set_workbench(true);
    if let Some(workbench) = &mut app.workbench {
        workbench.tab = tab;
    }
}

/// The screens, then the game's cut-scenes.
pub(crate) fn scene_names(game: &GameContent) -> Vec<String> {
    SCREENS.iter().map(|(name, _)| name.to_string()).chain(game.scenes.keys().cloned()).collect()
}

fn stage(library: Library, session: Session, size: [u32; 2]) -> Headless {
    Headless::new(App::new(library, Home::locate(), false, Opening::Game(Box::new(session), false)), size)
}

fn settle(stage: &mut Headless, seconds_a_frame: f32) {
    for _ in 0..SETTLING_FRAMES {
        stage.advance(seconds_a_frame);
    }
}

pub(crate) struct Still<'a> {
    pub(crate) size: [u32; 2],
    pub(crate) scene: &'a str,
    pub(crate) at: Option<f32>,
    pub(crate) point: Option<Cell>,
}

/// As RGB.
pub(crate) fn still(library: Library, session: Session, wanted: &Still) -> Vec<u8> {
    let content = session.content().clone();
    let mut stage = stage(library, session, wanted.size);
    stage.app.shell.settings.speed = Settings::INSTANT;
    stage.advance(0.0);
    if let Some(play) = &mut stage.app.play {
        play.cursor = wanted.point;
    }
    if let Some(scene) = content.scenes.get(wanted.scene) {
        let mut cutscene = Cutscene::new(&content.id, vec![wanted.scene.into()]);
        cutscene.held_at = Some(wanted.at.unwrap_or(scene.seconds * 0.4));
        stage.app.cutscene = Some(cutscene);
    } else if let Some((_, open)) = SCREENS.iter().find(|(name, _)| *name == wanted.scene) {
        open(&mut stage.app, &content);
    }
    settle(&mut stage, 0.3);
    stage.picture()
}

/// The game from its start to its present position, as a GIF. `progress` is told how many moves have been filmed,
/// and of how many.
pub(crate) fn film(
    library: Library,
    rewound: Session,
    size: [u32; 2],
    progress: &Progress,
) -> Result<Vec<u8>, gif::EncodingError> {
    let moves = rewound.timeline().end();
    let animated = moves <= MOST_MOVES_ANIMATED;
    let mut stage = stage(library, rewound, size);
    stage.app.shell.settings.speed = if animated { 3 } else { Settings::INSTANT };
    if let Some(play) = &mut stage.app.play {
        play.replaying = true;
    }
    let mut reel = Reel::new(size)?;
    settle(&mut stage, 0.0);
    reel.add(stage.picture(), 1.0)?;
    progress.add_steps(moves as u64);
    while !progress.is_cancelled() && stage.app.play.as_mut().is_some_and(|play| play.session.step_forward()) {
        stage.advance(if animated { 0.0 } else { 1.0 });
        while stage.app.is_busy() {
            stage.advance(FILM_STEP);
            reel.add(stage.picture(), FILM_STEP)?;
        }
        stage.advance(FILM_STEP);
        reel.add(stage.picture(), if animated { 2.0 } else { 3.0 } * FILM_STEP)?;
        progress.finish_step();
    }
    settle(&mut stage, 1.0);
    reel.add(stage.picture(), LAST_FRAME_SECONDS)?;
    reel.finish()
}
