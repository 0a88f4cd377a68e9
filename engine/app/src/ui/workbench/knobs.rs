//! The rules' figures and switches, as fields that write to the mod.

use std::sync::Arc;

use cavein_host::editing::{Knob, KnobValue, knobs};
use cavein_host::{GameContent, Pack, Problem};
use egui::{RichText, Ui};

use super::context::Context;

#[derive(Default)]
pub(super) struct Knobs {
    /// As shown, which runs ahead of the files while one is dragged.
    knobs: Vec<Knob>,
    /// The pack that they were read from, and what was wrong with the files then. A save that fails to load changes
    /// only the second.
    read_from: Option<(Arc<Pack>, Vec<Problem>)>,
}

impl Knobs {
    /// Gives the id of a level's layout, if it is clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        game: &GameContent,
        errors: Vec<Problem>,
    ) -> Option<String> {
        let pack = &cx.gfx.pack;
        if !self
            .read_from
            .as_ref()
            .is_some_and(|(known, known_errors)| Arc::ptr_eq(known, pack) && *known_errors == errors)
        {
            self.knobs = knobs(pack, game, cx.writer.as_deref_mut());
            self.read_from = Some((pack.clone(), errors));
        }
        let faint = cx.gfx.style.faint;
        if self.knobs.iter().any(|knob| knob.is_inherited) {
            cx.gfx.note(ui, cx.gfx.text("bench.inherited"));
        }
        let mut clicked = None;
        let mut show_knob = |ui: &mut Ui, knob: &mut Knob| {
            if !ui.scope(|ui| edit(ui, knob)).inner {
                return;
            }
            if let KnobValue::Layout(id) = &knob.value {
                clicked = Some(id.clone());
            } else if !cx.write(&knob.file, &[knob.change()], None) {
                self.read_from = None;
            }
        };
        // Tables of one kind, such as the levels, share a grid; everything else is a list.
        for group in self.knobs.chunk_by_mut(belong_together) {
            egui::Grid::new((&group[0].file, &group[0].keys)).spacing([8.0, 4.0]).show(ui, |ui| {
                if group[0].keys.len() == 3 {
                    show_table(ui, group, faint, &mut show_knob);
                    return;
                }
                for knob in group {
                    ui.label(knob.keys.join(".")).on_hover_text(&knob.help);
                    show_knob(ui, knob);
                    ui.end_row();
                }
            });
        }
        clicked
    }
}

fn belong_together(a: &Knob, b: &Knob) -> bool {
    a.file == b.file && a.keys.len() == b.keys.len() && (a.keys.len() == 1 || a.keys[0] == b.keys[0])
}

/// Each knob's keys are the table, its row and its column.
fn show_table(ui: &mut Ui, knobs: &mut [Knob], heading: egui::Color32, mut show_knob: impl FnMut(&mut Ui, &mut Knob)) {
    let mut columns: Vec<String> = Vec::new();
    for knob in &*knobs {
        if !columns.contains(&knob.keys[2]) {
            columns.push(knob.keys[2].clone());
        }
    }
    for name in [&knobs[0].keys[0]].into_iter().chain(&columns) {
        ui.label(RichText::new(name).color(heading));
    }
    ui.end_row();
    for row in knobs.chunk_by_mut(|a, b| a.keys[1] == b.keys[1]) {
        ui.label(&row[0].keys[1]).on_hover_text(&row[0].help);
        for column in &columns {
            if let Some(knob) = row.iter_mut().find(|knob| knob.keys[2] == *column) {
                show_knob(ui, knob);
            } else {
                ui.label("");
            }
        }
        ui.end_row();
    }
}

/// True once the designer has changed it, and it should be written; or has clicked a layout.
fn edit(ui: &mut Ui, knob: &mut Knob) -> bool {
    if knob.is_inherited {
        ui.multiply_opacity(0.55);
    }
    let before = knob.value.clone();
    let response = match &mut knob.value {
        KnobValue::Layout(id) => {
            ui.set_max_width(96.0);
            return ui.add(egui::Button::new(&*id).truncate()).on_hover_text(&*id).clicked();
        }
        KnobValue::Switch(on) => ui.checkbox(on, ""),
        KnobValue::Number { value, range, whole } => {
            let speed = if *whole && ui.input(|input| !input.pointer.any_down()) {
                1.0
            } else if !*whole && *range.end() <= 1.0 {
                0.01
            } else {
                0.1
            };
            // Showing a figure must neither round it nor bring it into range, or that would be written.
            let field = egui::DragValue::new(value)
                .range(range.clone())
                .clamp_existing_to_range(false)
                .speed(speed)
                .max_decimals(if *whole { 0 } else { 15 })
                .custom_formatter(|value, _| value.to_string())
                .update_while_editing(false);
            ui.add(field)
        }
    };
    let is_done = response.drag_stopped() || knob.value != before && !response.dragged();
    response.on_hover_text(&knob.help);
    is_done
}
