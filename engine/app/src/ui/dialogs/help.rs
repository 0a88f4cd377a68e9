//! How to play: the game's own pages, then the keys as they are now bound.

use cavein_host::content::Command;
use cavein_host::session::Session;
use egui::RichText;

use super::page::Page;
use crate::ui::games::{applies, own_commands};
use crate::ui::kit::keymap::{Keymap, direction};
use crate::ui::kit::widgets::paragraph;

pub(super) fn show(page: &mut Page, session: &Session, keymap: Keymap) {
    use Command::*;
    let gfx = page.gfx;
    let about = &session.content().about;
    page.title(about.name.to_string(), 880.0);
    page.body(0.0, |ui, _| {
        if about.help.is_empty() {
            paragraph(ui, &*about.blurb);
        }
        for topic in about.help.values() {
            ui.horizontal_top(|ui| {
                gfx.icon(ui, topic.art.as_deref().unwrap_or_default(), 60.0);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    gfx.subheading(ui, &*topic.title);
                    paragraph(ui, &*topic.text);
                });
            });
        }
        ui.separator();
        gfx.subheading(ui, gfx.text(if gfx.uses_pad { "settings.pad" } else { "help.keys" }));
        let commands = [
            NorthWest, North, NorthEast, SouthWest, South, SouthEast, West, East, Choose, NextTarget, Menu, Undo, Redo,
            Hint, Trace,
        ];
        let commands = commands.into_iter().chain(own_commands(session.content())).chain([Pass, Workbench]);
        let ways = session.content().directions();
        let is_useful =
            |&command: &Command| applies(command, session) && direction(command).is_none_or(|way| ways.contains(&way));
        egui::Grid::new("keys").min_row_height(10.0).spacing([18.0, 0.0]).show(ui, |ui| {
            for (at, command) in commands.filter(is_useful).enumerate() {
                ui.label(RichText::new(gfx.command_name(command)).small().color(gfx.style.faint));
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 4.0;
                    for name in keymap.names(gfx, command) {
                        ui.label(RichText::new(format!(" {name} ")).small().background_color(gfx.style.raised));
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
