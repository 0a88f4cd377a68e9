//! The Mods screen: switching installed mods on and off, and installing more.

use std::path::Path;

use cavein_host::Installed;
use cavein_rules::Message;
use egui::RichText;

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
            let mut on = !info.installed || !shell.settings.disabled_mods.contains(&info.id);
            let name = RichText::new(format!("{}  {}", info.name, info.version)).font(shell.look.heading(20.0));
            if ui.add_enabled(info.installed, egui::Checkbox::new(&mut on, name)).changed() {
                switch(shell, &info.id, on);
            }
            let needs = (!info.dependencies.is_empty())
                .then(|| shell.say(&Message::new("mods.needs").with("mods", info.dependencies.join(", "))));
            let about = [
                Some(info.description.clone()),
                Some(info.author.clone()),
                needs,
                (!info.installed).then(|| shell.text("mods.named")),
            ];
            ui.indent(&info.id, |ui| {
                shell.note(
                    ui,
                    about.into_iter().flatten().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" · "),
                )
            });
        }
    });
    page.shell
        .note(page.ui, page.shell.say(&Message::new("mods.folder").with("folder", page.shell.home.mods().display())));
    if page.buttons(&["button.close", "mods.install"]) == Some(1) {
        page.closed = false;
        page.shell.ask(Request::Show(Dialog::chooser(Purpose::Install, "", page.shell)));
    }
}

fn switch(shell: &mut Shell, id: &str, on: bool) {
    let id = id.to_owned();
    shell.change_settings(move |settings| settings.switch_mod(&id, on));
    let off = shell.settings.disabled_mods.clone();
    shell.library.configure(|sources| sources.installed = Installed::AllBut(off));
}

pub(super) fn install(shell: &mut Shell, path: &Path) {
    match cavein_host::mods::install(path, &shell.home) {
        Ok((info, _)) => {
            switch(shell, &info.id, true);
            shell.tell(&Message::new("mods.installed").with("name", info.name));
        }
        Err(problems) => {
            problems.iter().take(1).for_each(|problem| shell.warn(&Message::new("mods.refused").with("cause", problem)))
        }
    }
}
