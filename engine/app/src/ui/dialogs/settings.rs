//! Settings: display and play, sound, keys and the gamepad. Each takes effect, and is stored, as it is changed.

use cavein_host::content::{Chord, PadButton};
use cavein_host::store::{Previews, Settings};
use cavein_rules::Message;
use egui::Ui;

use super::keys::Bindings;
use super::page::Page;
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::checkbox;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SettingsTab {
    General,
    Sound,
    Keys,
    Pad,
}

const TABS: [(SettingsTab, &str); 4] = [
    (SettingsTab::General, "settings.general"),
    (SettingsTab::Sound, "settings.sound"),
    (SettingsTab::Keys, "settings.keys"),
    (SettingsTab::Pad, "settings.pad"),
];

pub(crate) struct SettingsDialog {
    tab: SettingsTab,
    keys: Bindings<Chord>,
    buttons: Bindings<PadButton>,
}

impl SettingsDialog {
    pub(crate) fn new(tab: SettingsTab) -> Self {
        Self { tab, keys: Bindings::new(), buttons: Bindings::new() }
    }

    pub(super) fn is_rebinding(&self) -> bool {
        self.keys.rebinding.is_some() || self.buttons.rebinding.is_some()
    }

    pub(super) fn show(&mut self, page: &mut Page, settings: &Settings, language: Option<&str>, has_audio: bool) {
        let gfx = page.gfx;
        page.title(gfx.text("settings.title"), 720.0);
        if let Some(tab) = gfx.options(page.ui, &TABS, Some(self.tab)) {
            self.tab = tab;
            self.keys.rebinding = None;
            self.buttons.rebinding = None;
        }
        self.keys.take_key(page.key, &gfx.pack, settings, &mut page.actions);
        self.buttons.take_key(page.key, &gfx.pack, settings, &mut page.actions);
        page.body(40.0, |ui, actions| match self.tab {
            SettingsTab::General => Form { ui, gfx, actions }.general(settings, language),
            SettingsTab::Sound => Form { ui, gfx, actions }.sound(settings, has_audio),
            SettingsTab::Keys => self.keys.show(ui, gfx, settings, actions),
            SettingsTab::Pad => self.buttons.show(ui, gfx, settings, actions),
        });
        page.buttons(&["button.close"]);
    }
}

struct Form<'a> {
    ui: &'a mut Ui,
    gfx: &'a Gfx,
    actions: &'a mut Vec<Action>,
}

impl Form<'_> {
    fn general(&mut self, settings: &Settings, language: Option<&str>) {
        let gfx = self.gfx;
        self.language(language);

        let speed = settings.speed.min(Settings::INSTANT);
        let label = if speed == Settings::INSTANT {
            gfx.text("settings.instant")
        } else {
            format!("{} / {}", speed + 1, Settings::INSTANT + 1)
        };
        if let Some(step) = self.stepper("settings.speed", &label) {
            let speed = speed.saturating_add_signed(step).min(Settings::INSTANT);
            self.actions.push(Action::change_settings(move |settings| settings.speed = speed));
        }
        if let Some(step) = self.stepper("settings.text_size", &percent(gfx, settings.text_size)) {
            let size = settings.text_size.saturating_add_signed(i16::from(step) * 10).clamp(80, 150);
            self.actions.push(Action::change_settings(move |settings| settings.text_size = size));
        }
        let kinds = [(Previews::Hover, "settings.preview_hover"), (Previews::Shift, "settings.preview_shift")];
        if let Some(kind) = gfx.row(self.ui, "settings.previews", |ui| gfx.options(ui, &kinds, Some(settings.previews)))
        {
            self.actions.push(Action::change_settings(move |settings| settings.previews = kind));
        }
        self.switch("settings.step_at_once", settings.step_at_once, |settings, on| settings.step_at_once = on);
        self.switch("settings.reduced_motion", settings.reduced_motion, |settings, on| settings.reduced_motion = on);
        self.switch("settings.full_screen", settings.full_screen, |settings, on| settings.full_screen = on);
    }

    fn language(&mut self, current: Option<&str>) {
        let gfx = self.gfx;
        let (mut ids, mut names) = (vec![None], vec![gfx.text("settings.english")]);
        for (id, name) in gfx.pack.languages() {
            ids.push(Some(id));
            names.push(name.into());
        }
        let chosen = ids.iter().position(|&id| id == current).unwrap_or(0);
        if let Some(at) = gfx.row(self.ui, "settings.language", |ui| gfx.choice(ui, &names, Some(chosen))) {
            self.actions.push(Action::SetLanguage(ids[at].map(String::from)));
        }
    }

    fn sound(&mut self, settings: &Settings, has_audio: bool) {
        self.volume("settings.effects", settings.effects, |settings, volume| settings.effects = volume);
        self.volume("settings.voices", settings.voices, |settings, volume| settings.voices = volume);
        self.volume("settings.ambience", settings.ambience, |settings, volume| settings.ambience = volume);
        self.volume("settings.music", settings.music, |settings, volume| settings.music = volume);
        self.switch("settings.muted", settings.muted, |settings, on| settings.muted = on);
        if !has_audio {
            self.gfx.note(self.ui, self.gfx.text("settings.no_device"));
        }
    }

    fn volume(&mut self, id: &str, volume: u8, set: fn(&mut Settings, u8)) {
        if let Some(step) = self.stepper(id, &percent(self.gfx, volume)) {
            let volume = volume.saturating_add_signed(step * 10).min(100);
            self.actions.push(Action::change_settings(move |settings| set(settings, volume)));
        }
    }

    fn switch(&mut self, id: &str, mut on: bool, set: fn(&mut Settings, bool)) {
        if checkbox(self.ui, &mut on, self.gfx.text(id)).changed() {
            self.actions.push(Action::change_settings(move |settings| set(settings, on)));
        }
    }

    fn stepper(&mut self, id: &str, value: &str) -> Option<i8> {
        self.gfx.row(self.ui, id, |ui| self.gfx.stepper(ui, value, 110.0)).map(|step| step as i8)
    }
}

fn percent(gfx: &Gfx, value: impl ToString) -> String {
    gfx.say(&Message::new("settings.percent").with("value", value))
}
