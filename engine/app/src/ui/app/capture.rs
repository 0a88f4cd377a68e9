//! Pictures and films of the interface, made with no window.

use cavein_host::content::Command;
use cavein_host::session::Session;
use cavein_host::store::{Home, Settings};
use cavein_host::{GameContent, Library, Progress};
use cavein_rules::Cell;

use super::gif::GifWriter;
use super::state::App;
use crate::platform::Headless;
use crate::ui::action::{Destination, FilePurpose};
use crate::ui::cutscene::Cutscene;
use crate::ui::dialogs::{Dialog, FileChooser, NameEntry, SettingsDialog, SettingsTab, UnfinishedList};
use crate::ui::menus::Menu;
use crate::ui::play::Purpose;
use crate::ui::workbench::Tab;

/// Each screen's name, and how to get to it from a game.
type Screen = (&'static str, fn(&mut App, &GameContent));

pub(super) const SCREENS: &[Screen] = &[
    ("game", |_, _| {}),
    ("title", |app, _| app.obey(Command::Title)),
    ("menu", |app, _| app.menus.open(Menu::Options)),
    ("help", |app, _| app.obey(Command::Help)),
    ("welcome", |app, _| app.dialogs.push(Dialog::Welcome)),
    ("tutorial", |app, game| app.go(Destination::Tutorial(game.id.clone()))),
    ("set-up", |app, _| app.obey(Command::SetUp)),
    ("levels", |app, game| app.dialogs.push(Dialog::Levels(game.id.clone()))),
    ("campaigns", |app, game| {
        let game = game.ancestors.last().unwrap_or(&game.id).clone();
        app.obey(Command::Title);
        app.dialogs.push(Dialog::Campaigns { game, unfinished: Vec::new() });
    }),
    ("scores", |app, _| app.obey(Command::Scores)),
    ("high-score", |app, _| {
        let standing = app.play.as_ref().and_then(|play| play.session.standing_if_unaided()).unwrap_or_default();
        app.dialogs.push(Dialog::Name(NameEntry { standing, name: String::new(), then: Destination::Stay }));
    }),
    ("unfinished", |app, _| app.dialogs.push(Dialog::Unfinished(UnfinishedList::new(Vec::new())))),
    ("settings", |app, _| app.obey(Command::Settings)),
    ("sound", |app, _| app.dialogs.push(Dialog::Settings(SettingsDialog::new(SettingsTab::Sound)))),
    ("keys", |app, _| app.dialogs.push(Dialog::Settings(SettingsDialog::new(SettingsTab::Keys)))),
    ("gamepad", |app, _| {
        app.gfx.uses_pad = true;
        app.dialogs.push(Dialog::Settings(SettingsDialog::new(SettingsTab::Pad)));
    }),
    ("mods", |app, _| app.obey(Command::Mods)),
    ("open", |app, _| app.obey(Command::Open)),
    ("save", |app, game| {
        app.dialogs.push(Dialog::Chooser(FileChooser::new(
            FilePurpose::Save,
            game.id.clone(),
            app.profile.home.saves(),
        )));
    }),
    ("editor", |app, _| open_workbench(app, Tab::Level)),
    ("level-list", |app, _| open_workbench(app, Tab::Levels)),
    ("tuning", |app, _| open_workbench(app, Tab::Tuning)),
    ("timeline", |app, _| open_workbench(app, Tab::Timeline)),
    ("dialogue", |app, _| open_workbench(app, Tab::Dialogue)),
    ("lines", |app, _| open_workbench(app, Tab::Lines)),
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

fn start(library: Library, session: Session, purpose: Purpose, size: [u32; 2]) -> Headless<App> {
    let home = Home::locate(library.pack().edition());
    let mut app = App::new(library, home, true);
    app.begin(session, purpose);
    Headless::new(app, size)
}

fn settle(headless: &mut Headless<App>, seconds_a_frame: f32) {
    for _ in 0..SETTLING_FRAMES {
        headless.advance(seconds_a_frame);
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
    let mut headless = start(library, session, Purpose::Game, wanted.size);
    headless.app.profile.settings.speed = Settings::INSTANT;
    headless.advance(0.0);
    if let Some(play) = &mut headless.app.play {
        play.point_at(wanted.point);
    }
    if let Some(scene) = content.scenes.get(wanted.scene) {
        let mut cutscene = Cutscene::new(&content.id, vec![wanted.scene.into()]);
        cutscene.held_at = Some(wanted.at.unwrap_or(scene.seconds * 0.4));
        headless.app.cutscene = Some(cutscene);
    } else if let Some((_, open)) = SCREENS.iter().find(|(name, _)| *name == wanted.scene) {
        open(&mut headless.app, &content);
    }
    settle(&mut headless, 0.3);
    headless.picture()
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
    let mut headless = start(library, rewound, Purpose::Film, size);
    headless.app.profile.settings.speed = if animated { 3 } else { Settings::INSTANT };
    let mut writer = GifWriter::new(size)?;
    settle(&mut headless, 0.0);
    writer.add(headless.picture(), 1.0)?;
    progress.add_steps(moves as u64);
    while !progress.is_cancelled() && headless.app.play.as_mut().is_some_and(|play| play.session.step_forward()) {
        headless.advance(if animated { 0.0 } else { 1.0 });
        while headless.app.is_busy() {
            headless.advance(FILM_STEP);
            writer.add(headless.picture(), FILM_STEP)?;
        }
        headless.advance(FILM_STEP);
        writer.add(headless.picture(), if animated { 2.0 } else { 3.0 } * FILM_STEP)?;
        progress.finish_step();
    }
    settle(&mut headless, 1.0);
    writer.add(headless.picture(), LAST_FRAME_SECONDS)?;
    writer.finish()
}
