//! What screens and dialogs ask the app to do.

use std::path::PathBuf;

use cavein_host::content::Command;
use cavein_host::mods::{Installation, NotInstalled};
use cavein_host::session::{MemoryChange, Options, Session, Speech, Standing};
use cavein_host::sim::Occasion;
use cavein_host::store::{Clearing, Deed, Settings};
use cavein_rules::Message;

use super::kit::gfx::Gfx;
use super::kit::job::Job;

pub(super) enum Action {
    Command(Command),
    /// Leaves the current game, first offering it a high score if it has earned one.
    Leave(Destination),
    /// The same, with the high score already dealt with.
    Go(Destination),

    ShowSetUp(Options),
    /// Lists the levels of the game with this id.
    ShowLevels(String),
    /// Lists the campaigns of the game with this id.
    ShowCampaigns(String),
    ShowUnfinished,
    ShowCredits,
    ChooseFile(FilePurpose),
    FileChosen(FilePurpose, PathBuf),

    Notify(Message),
    /// Stays until it is dismissed.
    Warn(Message),
    /// Hides the warnings and the panel of problems.
    DismissWarnings,
    Sound(String),
    /// The sound of a line being spoken.
    Babble {
        voice: Option<String>,
        text: String,
        letters_a_second: f32,
    },

    /// Plays the recording of a line, by the id that the line gives it.
    Speak(String),
    /// Stops any recording.
    Hush,

    /// Plays scenes of the current game.
    PlayScenes(Vec<String>),
    /// Plays the current game's opening.
    PlayStory,
    EndScenes,

    /// Asks whether an aid is worth the high score.
    ConfirmAid(Aid),
    AcceptAid(Aid),
    /// Goes to a place in the game's timeline.
    Seek(usize),
    /// Changes the computer's strength in the current game.
    SetStrength(String),
    /// Brings back the game as it was before a reload dealt it again.
    Restore,
    /// Says something that the game did not choose.
    Rehearse(Vec<Speech>),
    /// Says whatever this dialogue trigger would.
    Audition(String),

    /// It may be applied twice: here, and to the file as another copy of the game has left it.
    ChangeSettings(Box<dyn Fn(&mut Settings) + Send>),
    SetLanguage(Option<String>),
    /// `name` is as typed, and may be empty.
    RecordScore {
        standing: Standing,
        name: String,
    },
    RecordClearing {
        game: String,
        level: String,
        how: Clearing,
    },

    /// Adds to the player's statistics for the current game.
    RecordDeed(Deed),
    /// Keeps what the current game's speakers have learnt of the player.
    Remember(Vec<MemoryChange>),

    SwitchMod {
        id: String,
        on: bool,
    },
    UninstallMod(String),
    /// Makes an empty mod for the workbench to save to.
    CreateMod,
    /// Makes a mod that is a campaign of a game, and opens it in the workbench.
    CreateCampaign {
        id: String,
        parent: String,
    },
    /// Has the workbench save to the mod in this folder.
    EditMod(PathBuf),

    /// Long work has ended.
    Finished(Box<TaskResult>),
}

impl Action {
    pub(super) fn change_settings(change: impl Fn(&mut Settings) + Send + 'static) -> Self {
        Self::ChangeSettings(Box::new(change))
    }

    /// Remembers the computer's strength for the next game of this kind.
    pub(super) fn remember_strength(game: &str, strength: &str) -> Self {
        let (game, strength) = (game.to_owned(), strength.to_owned());
        Self::change_settings(move |settings| {
            settings.strengths.insert(game.clone(), strength.clone());
        })
    }

    /// Leaves the current game for a new one.
    pub(super) fn start(options: Options) -> Self {
        Self::Leave(Destination::Start(options))
    }
}

#[derive(Clone)]
pub(super) enum Destination {
    Stay,
    Title,
    Quit,
    Start(Options),
    /// As `Start`, but with the opening and the offer of a tutorial if the game is new to the player.
    Introduce(Options),
    Tutorial(String),
    /// An unfinished game.
    Resume(PathBuf),
    /// A save that the player has named.
    Open(PathBuf),
    /// A simulated game, at the moment when a line is said.
    Line(Occasion),
}

/// Help that bars the high scores.
#[derive(Clone)]
pub(super) enum Aid {
    Command(Command),
    Seek(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FilePurpose {
    Open,
    Save,
    Install,
    Export,
    /// The zip of the workbench's mod.
    Pack,
    /// A save to copy into that mod.
    Playtest,
}

pub(super) enum TaskResult {
    /// A game has been dealt or opened, on the way to this destination.
    Ready(Session, Destination),
    /// The game in play, carried over a reload, and what became of it.
    Reloaded(Session, Option<Message>),
    /// A game could not be dealt. It starts if a reload mends that, as when the file at fault is left out.
    NotDealt(Options, Message),
    Installed(Result<Installation, NotInstalled>),
    /// The game in play has been saved by name.
    Saved(Message),
    Done(Message),
    Failed(Message),
}

/// Empties a slot once its job has ended, and asks for a warning if it failed.
pub(super) fn poll_job<T: Send + 'static>(
    slot: &mut Option<Job<T>>,
    gfx: &Gfx,
    actions: &mut Vec<Action>,
) -> Option<T> {
    match Job::finish(slot, gfx.headless)? {
        Ok(result) => Some(result),
        Err(failure) => {
            actions.push(Action::Warn(failure));
            None
        }
    }
}
