//! Dialogs. Each lies over the screen, takes the keyboard, stops the clocks, and closes with Escape.

mod chooser;
mod help;
mod ladder;
mod mods;
mod scores;
mod set_up;
mod settings;
mod unfinished;
mod working;

use cavein_host::session::{Options, Session, Standing};
use cavein_host::store::Unfinished;
use cavein_rules::Message;
pub(super) use chooser::Purpose;
use egui::{Align, Id, Layout, Modal, RichText, Ui};
pub(super) use mods::finish_installing;

use super::kit::job::Job;
use super::kit::widgets::scrolling;
use super::play::Intent;
use super::shell::{Next, Request, Shell};

pub(super) enum Dialog {
    Welcome,
    Help,
    SetUp(set_up::SetUp),
    /// A game's ladder of boards.
    Ladder(String),
    Unfinished(unfinished::List),
    Scores,
    Name(scores::NameEntry),
    Settings(settings::Panel),
    Mods,
    Chooser(chooser::Chooser),
    /// Asks before an aid bars the high scores.
    Aid(Intent),
    /// Long work, under the id of its title. Closing the dialog cancels it.
    Working(&'static str, Job<Request>),
}

impl Dialog {
    pub(super) fn set_up(options: Options) -> Self {
        Self::SetUp(set_up::SetUp { options, seed: String::new() })
    }

    pub(super) fn unfinished(games: Vec<Unfinished>) -> Self {
        Self::Unfinished(unfinished::List::new(games))
    }

    pub(super) fn ladder(game: &str) -> Self {
        Self::Ladder(game.into())
    }

    /// Another copy of the game may have set a score since they were last read.
    pub(super) fn scores(shell: &mut Shell) -> Self {
        shell.reread_scores();
        Self::Scores
    }

    pub(super) fn name(standing: Standing, then: Next, shell: &Shell) -> Self {
        Self::Name(scores::NameEntry { standing, name: shell.settings.name.clone(), then })
    }

    pub(super) fn settings() -> Self {
        Self::settings_at(0)
    }

    pub(super) fn settings_at(page: usize) -> Self {
        Self::Settings(settings::Panel { page, rebinding: None, replaced_keys: None })
    }

    pub(super) fn chooser(purpose: Purpose, suggested_name: &str, shell: &Shell) -> Self {
        Self::Chooser(chooser::Chooser::new(purpose, suggested_name, shell))
    }

    /// It is waiting for a key to bind, which no widget must act on.
    pub(super) fn wants_raw_keys(&self) -> bool {
        matches!(self, Self::Settings(panel) if panel.rebinding.is_some())
    }
}

/// The frame that every dialog is drawn in.
pub(super) struct Page<'a> {
    ui: &'a mut Ui,
    shell: &'a mut Shell,
    closed: bool,
}

impl Page<'_> {
    fn title(&mut self, text: String, width: f32) {
        self.ui.set_width((width * self.shell.look.zoom).min(self.shell.ctx.content_rect().width() - 80.0));
        self.ui.label(RichText::new(text).heading().color(self.shell.look.accent));
        self.ui.separator();
    }

    /// The part that scrolls if the window is too small for it. `reserved` is the height of anything else on the page.
    fn body<R>(&mut self, reserved: f32, contents: impl FnOnce(&mut Ui, &mut Shell) -> R) -> R {
        let height = self.shell.ctx.content_rect().height() - 90.0 - (100.0 + reserved) * self.shell.look.zoom;
        scrolling(self.ui, height.min(640.0 * self.shell.look.zoom), |ui| contents(ui, self.shell))
    }

    /// The row of buttons at the foot, from the right. Returns the place of the one pressed, which closes the dialog.
    fn buttons(&mut self, ids: &[&str]) -> Option<usize> {
        self.ui.separator();
        let row = self.ui.horizontal(|ui| {
            let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                let pressed = ids
                    .iter()
                    .enumerate()
                    .map(|(at, id)| if at == 0 { self.shell.main_button(ui, id) } else { self.shell.button(ui, id) });
                pressed.collect::<Vec<_>>().into_iter().position(|pressed| pressed)
            });
            row.inner
        });
        self.closed |= row.inner.is_some();
        row.inner
    }
}

pub(super) fn show(dialogs: &mut Vec<Dialog>, shell: &mut Shell, session: Option<&Session>) {
    let Some(dialog) = dialogs.last_mut() else { return };
    let (ctx, look, id) = (shell.ctx.clone(), shell.look, Id::unique(std::mem::discriminant(&*dialog)));
    let escaped = !dialog.wants_raw_keys() && shell.take_key("Escape");
    let modal = Modal::new(id)
        .area(Modal::default_area(id).fade_in(false))
        .backdrop_color(look.night.gamma_multiply(0.7))
        .frame(look.solid_frame().inner_margin(20));
    let shown = modal.show(&ctx, |ui| {
        // Whatever had the focus beneath must not hear the keys meant for this.
        if let Some(beneath) = ctx
            .memory(|memory| memory.focused())
            .filter(|&id| ctx.read_response(id).is_none_or(|response| response.layer_id != ui.layer_id()))
        {
            ctx.memory_mut(|memory| memory.surrender_focus(beneath));
        }
        let mut page = Page { ui, shell, closed: escaped };
        match (&mut *dialog, session) {
            (Dialog::Welcome, Some(session)) => welcome(&mut page, session),
            (Dialog::Help, Some(session)) => help::show(&mut page, session),
            (Dialog::Welcome | Dialog::Help, None) => page.closed = true,
            (Dialog::SetUp(set_up), _) => set_up.show(&mut page),
            (Dialog::Ladder(game), _) => ladder::show(&mut page, game),
            (Dialog::Unfinished(list), _) => list.show(&mut page, session.is_none()),
            (Dialog::Aid(intent), _) => aid(&mut page, intent, session),
            (Dialog::Working(title, job), _) => working::show(&mut page, title, job),
            (Dialog::Scores, _) => scores::show(&mut page),
            (Dialog::Name(entry), _) => entry.show(&mut page),
            (Dialog::Settings(panel), _) => panel.show(&mut page),
            (Dialog::Mods, _) => mods::show(&mut page),
            (Dialog::Chooser(chooser), _) => chooser.show(&mut page),
        }
        page.closed
    });
    if shown.inner {
        dialogs.pop();
        ctx.memory_mut(|memory| memory.stop_text_input());
        shell.keep_moving();
    }
}

fn welcome(page: &mut Page, session: &Session) {
    page.title(page.shell.text("tutorial.offer"), 480.0);
    page.ui.label(page.shell.say(&Message::new("tutorial.question").with("game", &*session.content().about.name)));
    if page.buttons(&["tutorial.accept", "tutorial.decline"]) == Some(0) {
        page.shell.ask(Request::Proceed(Next::Tutorial(session.options().game.clone())));
    }
}

fn aid(page: &mut Page, intent: &Intent, session: Option<&Session>) {
    page.title(page.shell.text("aid.title"), 560.0);
    let name = match intent {
        Intent::Command(command) => page.shell.command_name(*command),
        _ => page.shell.text("play.go_back"),
    };
    let is_daily = session.is_some_and(|session| session.options().daily.is_some());
    let question = Message::new(if is_daily { "aid.daily" } else { "aid.question" });
    page.ui.label(page.shell.say(&question.with("aid", name.trim_end_matches('…'))));
    // The move key presses the first, and must never take an aid.
    if page.buttons(&["aid.decline", "aid.accept"]) == Some(1) {
        page.shell.ask(Request::AcceptAid(intent.clone()));
    }
}
