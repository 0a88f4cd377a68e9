//! The Mods screen: every mod and its state, switching them on and off, installing and uninstalling.

use std::path::Path;

use cavein_host::mods::{ModInfo, ModState};
use cavein_host::store::Settings;
use cavein_rules::Message;
use egui::{Align, Layout, RichText, Ui};

use super::page::Page;
use crate::ui::action::{Action, FilePurpose};
use crate::ui::kit::gfx::Gfx;

pub(super) fn show(page: &mut Page, settings: &Settings, folder: &Path) {
    let gfx = page.gfx;
    page.title(gfx.text("mods.title"), 760.0);
    page.body(40.0, |ui, actions| {
        // By id rather than in load order, so that a row stays put when it is switched.
        let mut mods: Vec<_> = gfx.pack.mods().iter().collect();
        mods.sort_by_key(|info| &info.id);
        if mods.is_empty() {
            ui.label(gfx.text("mods.none"));
        }
        for info in mods {
            heading(ui, gfx, info, settings, actions);
            ui.indent(&info.folder, |ui| details(ui, gfx, info));
        }
    });
    gfx.note(page.ui, gfx.say(&Message::new("mods.folder").with("folder", folder.display())));
    if page.buttons(&["button.close", "mods.install"]) == Some("mods.install") {
        page.closed = false;
        page.actions.push(Action::ChooseFile(FilePurpose::Install));
    }
}

fn heading(ui: &mut Ui, gfx: &Gfx, info: &ModInfo, settings: &Settings, actions: &mut Vec<Action>) {
    let (state, colour) = match info.state {
        ModState::On => ("mods.on", gfx.style.good),
        ModState::Off => ("mods.off", gfx.style.faint),
        ModState::PartlyLoaded => ("mods.partly_loaded", gfx.style.bad),
        ModState::NotLoaded => ("mods.not_loaded", gfx.style.bad),
    };
    ui.horizontal(|ui| {
        // From the right, so that a long name wraps rather than pushing the rest out.
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if info.installed && gfx.small_button(ui, "mods.uninstall") {
                actions.push(Action::UninstallMod(info.id.clone()));
            }
            ui.label(RichText::new(gfx.text(state)).color(colour));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let mut on = !info.installed || !settings.disabled_mods.contains(&info.id);
                let name = RichText::new(format!("{}  {}", info.name, info.version)).font(gfx.style.heading(20.0));
                if ui.add_enabled(info.installed, egui::Checkbox::new(&mut on, name)).changed() {
                    actions.push(Action::SwitchMod { id: info.id.clone(), on });
                }
            });
        });
    });
}

fn details(ui: &mut Ui, gfx: &Gfx, info: &ModInfo) {
    let mut about = vec![info.description.clone(), info.author.clone()];
    if !info.dependencies.is_empty() {
        about.push(gfx.say(&Message::new("mods.needs").with("mods", info.dependencies.join(", "))));
    }
    if !info.installed {
        about.push(gfx.text("mods.named"));
    }
    about.retain(|text| !text.is_empty());
    if !about.is_empty() {
        gfx.note(ui, about.join(" · "));
    }
    if let Some(problem) = info.problems.first()
        && info.enabled
    {
        ui.label(RichText::new(problem.within_its_mod()).small().color(gfx.style.bad));
        if info.problems.len() > 1 {
            gfx.note(ui, gfx.say(&Message::new("problems.more").with("count", info.problems.len() - 1)));
        }
    }
}
