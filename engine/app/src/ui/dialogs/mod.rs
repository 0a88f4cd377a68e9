//! Dialogs. Each lies over the screen, takes the keyboard, stops the clocks, and closes with Escape.

mod campaigns;
mod chooser;
mod credits;
mod help;
mod keys;
mod levels;
mod mods;
mod page;
mod progress;
mod questions;
mod scores;
mod set_up;
mod settings;
mod unfinished;

use cavein_host::session::Session;
use cavein_host::store::{Home, Scores, Settings, Unfinished};
pub(super) use chooser::FileChooser;
pub(super) use credits::Credits;
pub(crate) use credits::credits_and_licences;
use egui::{Id, Modal};
use page::Page;
pub(super) use scores::NameEntry;
pub(super) use set_up::SetUp;
pub(super) use settings::{SettingsDialog, SettingsTab};
pub(super) use unfinished::UnfinishedList;

use crate::ui::action::{Action, Aid, TaskResult};
use crate::ui::entries::Record;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;
use crate::ui::kit::keymap::{Keymap, PendingKey};

pub(super) enum Dialog {
    Welcome,
    Help,
    SetUp(SetUp),
    /// The ladder of the game with this id.
    Levels(String),
    Campaigns {
        game: String,
        unfinished: Vec<Unfinished>,
    },
    Unfinished(UnfinishedList),
    Scores,
    Name(NameEntry),
    Settings(SettingsDialog),
    Mods,
    Credits(Credits),
    Chooser(FileChooser),
    /// Asks before an aid bars the high scores.
    Aid(Aid),
    /// Long work, under the id of its title. Closing the dialog cancels it.
    Progress(&'static str, Job<TaskResult>),
}

impl Dialog {
    /// It is waiting for a key to bind, which no widget must act on.
    pub(super) fn wants_raw_keys(&self) -> bool {
        matches!(self, Self::Settings(dialog) if dialog.is_rebinding())
    }
}

/// What dialogs may read. Each is handed only its own part.
pub(super) struct Model<'a> {
    pub(super) session: Option<&'a Session>,
    pub(super) settings: &'a Settings,
    pub(super) scores: &'a Scores,
    pub(super) home: &'a Home,
    /// The one in use, which the command line may have chosen.
    pub(super) language: Option<&'a str>,
    pub(super) has_audio: bool,
}

/// Shows the last of a stack of dialogs, and takes it off when it closes.
pub(super) fn show(stack: &mut Vec<Dialog>, gfx: &Gfx, key: &mut PendingKey, model: &Model) -> Vec<Action> {
    let Some(dialog) = stack.last_mut() else { return Vec::new() };
    let (ctx, id) = (&gfx.ctx, Id::unique(std::mem::discriminant(&*dialog)));
    let escaped = !dialog.wants_raw_keys() && key.take_named("Escape");
    let modal = Modal::new(id)
        .area(Modal::default_area(id).fade_in(false))
        .backdrop_color(gfx.style.night.gamma_multiply(0.7))
        .frame(gfx.style.solid_frame().inner_margin(20));
    let shown = modal.show(ctx, |ui| {
        // Whatever had the focus beneath must not hear the keys meant for this.
        if let Some(focused) = ctx.memory(|memory| memory.focused())
            && ctx.read_response(focused).is_none_or(|response| response.layer_id != ui.layer_id())
        {
            ctx.memory_mut(|memory| memory.surrender_focus(focused));
        }
        let mut page = Page { ui, gfx, key, closed: escaped, actions: Vec::new() };
        fill(&mut page, dialog, model);
        (page.closed, page.actions)
    });
    let (closed, actions) = shown.inner;
    if closed {
        stack.pop();
        ctx.memory_mut(|memory| memory.stop_text_input());
        gfx.redraw();
    }
    actions
}

fn fill(page: &mut Page, dialog: &mut Dialog, model: &Model) {
    let gfx = page.gfx;
    match (dialog, model.session) {
        (Dialog::Welcome, Some(session)) => questions::offer_tutorial(page, session.content()),
        (Dialog::Help, Some(session)) => {
            help::show(page, session, Keymap::new(&gfx.pack, model.settings).in_game(session.content()));
        }
        (Dialog::Aid(aid), Some(session)) => questions::confirm_aid(page, aid, session.options().daily.is_some()),
        (Dialog::Welcome | Dialog::Help | Dialog::Aid(_), None) => page.closed = true,
        (Dialog::SetUp(set_up), _) => set_up.show(page),
        (Dialog::Levels(game), _) => levels::show(page, game, model.scores, model.settings),
        (Dialog::Campaigns { game, unfinished }, _) => {
            campaigns::show(page, game, &Record { settings: model.settings, scores: model.scores }, unfinished);
        }
        (Dialog::Unfinished(list), session) => list.show(page, session.is_none()),
        (Dialog::Progress(title, job), _) => progress::show(page, title, job),
        (Dialog::Scores, _) => scores::show(page, model.scores),
        (Dialog::Name(entry), _) => entry.show(page),
        (Dialog::Settings(dialog), _) => dialog.show(page, model.settings, model.language, model.has_audio),
        (Dialog::Mods, _) => mods::show(page, model.settings, &model.home.mods()),
        (Dialog::Credits(credits), _) => credits.show(page),
        (Dialog::Chooser(chooser), _) => chooser.show(page),
    }
}
