//! The Mods screen: every mod and its state, switching them on and off, installing and uninstalling.

use std::path::Path;

use cavein_host::mods::{self, Installation, ModInfo, ModState, NotInstalled};
use cavein_host::{Installed, Sources};
use cavein_rules::Message;
use egui::{Align, Layout, RichText, Ui};

use super::{Dialog, Page, Purpose};
use crate::ui::shell::{Request, Shell};

pub(super) fn show(page: &mut Page) {
    page.title(page.shell.text("mods.title"), 760.0);
    page.body(40.0, |ui, shell| {
        let pack = shell.pack.clone();
        // By id rather than in load order, so that a row stays put when it is switched.
        let mut mods: Vec<_> = pack.mods().iter().collect();
        mods.sort_by_key(|info| &info.id);
        if mods.is_empty() {
            ui.label(shell.text("mods.none"));
        }
        for info in mods {
            heading(ui, shell, info);
            ui.indent(&info.folder, |ui| details(ui, shell, info));
        }
    });
    page.shell
        .note(page.ui, page.shell.say(&Message::new("mods.folder").with("folder", page.shell.home.mods().display())));
    if page.buttons(&["button.close", "mods.install"]) == Some(1) {
        page.closed = false;
        page.shell.ask(Request::Show(Dialog::chooser(Purpose::Install, "", page.shell)));
    }
}

fn heading(ui: &mut Ui, shell: &mut Shell, info: &ModInfo) {
    let (state, colour) = match info.state {
        ModState::On => ("mods.on", shell.look.good),
        ModState::Off => ("mods.off", shell.look.faint),
        ModState::PartlyLoaded => ("mods.partly_loaded", shell.look.bad),
        ModState::NotLoaded => ("mods.not_loaded", shell.look.bad),
    };
    ui.horizontal(|ui| {
        // From the right, so that a long name wraps rather than pushing the rest out.
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if info.installed && shell.small_button(ui, "mods.uninstall") {
                uninstall(shell, info);
            }
            ui.label(RichText::new(shell.text(state)).color(colour));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let mut on = !info.installed || !shell.settings.disabled_mods.contains(&info.id);
                let name = RichText::new(format!("{}  {}", info.name, info.version)).font(shell.look.heading(20.0));
                if ui.add_enabled(info.installed, egui::Checkbox::new(&mut on, name)).changed() {
                    switch(shell, &info.id, on);
                }
            });
        });
    });
}

fn details(ui: &mut Ui, shell: &Shell, info: &ModInfo) {
    let mut about = vec![info.description.clone(), info.author.clone()];
    if !info.dependencies.is_empty() {
        about.push(shell.say(&Message::new("mods.needs").with("mods", info.dependencies.join(", "))));
    }
    if !info.installed {
        about.push(shell.text("mods.named"));
    }
    about.retain(|text| !text.is_empty());
    if !about.is_empty() {
        shell.note(ui, about.join(" · "));
    }
    if let Some(problem) = info.problems.first().filter(|_| info.enabled) {
        ui.label(RichText::new(problem.within_its_mod()).small().color(shell.look.bad));
        if info.problems.len() > 1 {
            shell.note(ui, shell.say(&Message::new("problems.more").with("count", info.problems.len() - 1)));
        }
    }
}

fn switch(shell: &mut Shell, id: &str, on: bool) {
    let id = id.to_owned();
    shell.change_settings(move |settings| settings.switch_mod(&id, on));
    let off = shell.settings.disabled_mods.clone();
    shell.library.configure(|sources| sources.installed = Installed::AllBut(off));
}

fn uninstall(shell: &mut Shell, info: &ModInfo) {
    let removed = match mods::uninstall(&info.id, &shell.home) {
        Ok(removed) => removed,
        Err(problem) => return shell.warn(&Message::new("mods.not_uninstalled").with("cause", problem)),
    };
    // A warning stays up, so there is time to note the folder.
    for copy in removed {
        shell.warn(&Message::new("mods.uninstalled").with("name", &info.name).with("folder", copy.kept_in.display()));
    }
    let pack = shell.pack.clone();
    let needing: Vec<&str> =
        pack.mods().iter().filter(|other| other.depends_on(&info.id)).map(|other| other.name.as_str()).collect();
    if !needing.is_empty() {
        shell.warn(&Message::new("mods.needed_by").with("name", &info.name).with("mods", needing.join(", ")));
    }
    // Otherwise the library would wait to see whether the files come back.
    shell.library.configure(|_| {});
}

pub(super) fn install(shell: &mut Shell, path: &Path) {
    // A fault in the mod being worked on is no reason to refuse another.
    let sources = Sources { named: Vec::new(), ..shell.library.sources().clone() };
    let path = path.to_owned();
    let home = shell.home.clone();
    shell.run_task("task.installing", move |progress| {
        Request::Installed(Box::new(mods::check_and_install(&sources, &path, &home, progress)))
    });
}

pub(crate) fn finish_installing(shell: &mut Shell, outcome: Result<Installation, NotInstalled>) {
    let installation = match outcome {
        Ok(installation) => installation,
        Err(NotInstalled::Cancelled) => return,
        Err(NotInstalled::Faulty(problems)) => {
            if let Some(problem) = problems.first() {
                shell.warn(&Message::new("mods.refused").with("cause", problem));
            }
            return;
        }
    };
    let info = &installation.info;
    switch(shell, &info.id, true);
    shell.tell(&Message::new("mods.installed").with("name", &info.name));
    if let Some(newer) = installation.newer_copy() {
        let older = Message::new("mods.older").with("name", &info.name).with("version", &info.version);
        shell.warn(&older.with("replaced", &newer.info.version).with("folder", newer.kept_in.display()));
    }
    if let Some(clash) = installation.clashes.first() {
        shell.warn(&Message::new("mods.clashes").with("name", &info.name).with("cause", clash.within_its_mod()));
    }
}
