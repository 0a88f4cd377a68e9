//! How to play: the game's own pages, then the keys as they are now bound.

use cavein_host::content::Command;
use cavein_host::session::Session;
use egui::RichText;

use super::Page;
use crate::ui::menus::applies;

pub(super) fn show(page: &mut Page, session: &Session) {
    use Command::*;
    let about = &session.content().about;
    page.title(about.name.to_string(), 780.0);
    page.body(0.0, |ui, shell| {
        if about.help.is_empty() {
            ui.label(&*about.blurb);
        }
        for topic in about.help.values() {
            ui.horizontal_top(|ui| {
                shell.icon(ui, topic.art.as_deref().unwrap_or_default(), 60.0);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    shell.subheading(ui, &*topic.title);
                    ui.add(egui::Label::new(&*topic.text).wrap());
                });
            });
        }
        ui.separator();
        shell.subheading(ui, shell.text("help.keys"));
        let commands = [
            NorthWest, North, NorthEast, SouthWest, South, SouthEast, Choose, NextTarget, Menu, Undo, Redo, Hint,
            Teleport, Jump, Pass, Workbench,
        ];
        egui::Grid::new("keys").spacing([18.0, 2.0]).show(ui, |ui| {
            for (at, command) in commands.into_iter().filter(|&command| applies(command, session)).enumerate() {
                let keys: Vec<String> = shell.chords(command).iter().map(|chord| shell.chord_name(chord)).collect();
                ui.label(RichText::new(shell.command_name(command)).small().color(shell.look.faint));
                ui.label(RichText::new(keys.join("   ")).small());
                if at % 3 == 2 {
                    ui.end_row();
                }
            }
        });
    });
    page.buttons(&["button.close"]);
}
