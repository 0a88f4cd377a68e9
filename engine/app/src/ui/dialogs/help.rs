//! How to play: the game's own pages, then the keys as they are now bound.

use cavein_host::content::Command;
use cavein_host::session::Session;
use cavein_rules::Shape;
use egui::RichText;

use super::Page;
use crate::ui::menus::applies;

pub(super) fn show(page: &mut Page, session: &Session) {
    use Command::*;
    let about = &session.content().about;
    page.title(about.name.to_string(), 880.0);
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
            NorthWest, North, NorthEast, SouthWest, South, SouthEast, West, East, Choose, NextTarget, Menu, Undo, Redo,
            Hint,
        ];
        let actions = session.content().features.actions.iter().copied().map(Action);
        let commands = commands.into_iter().chain(actions).chain([Pass, Workbench]);
        let is_hex = session.position().view(false).grid.shape == Shape::Hex;
        let is_useful = |&command: &Command| applies(command, session) && !(is_hex && matches!(command, West | East));
        egui::Grid::new("keys").min_row_height(10.0).spacing([18.0, 0.0]).show(ui, |ui| {
            for (at, command) in commands.filter(is_useful).enumerate() {
                ui.label(RichText::new(shell.command_name(command)).small().color(shell.look.faint));
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for chord in shell.chords(command) {
                        ui.label(
                            RichText::new(format!(" {} ", shell.chord_name(chord)))
                                .small()
                                .background_color(shell.look.raised),
                        );
                    }
                });
                if at % 3 == 2 {
                    ui.end_row();
                }
            }
        });
    });
    page.buttons(&["button.close"]);
}
