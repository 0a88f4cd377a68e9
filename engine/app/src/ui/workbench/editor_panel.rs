//! The level editor's panel: which layout, its size, the brushes, playtesting and saving.

use cavein_host::session::{Session, Sketch, Unplayable};
use cavein_rules::{Grid, Message};
use egui::{Sense, Stroke, StrokeKind, Ui, Vec2};

use super::editor::{Editor, Moment, unused_id};
use crate::ui::kit::sprite::Sprite;
use crate::ui::shell::{Next, Request, Shell};

const SWATCH: f32 = 50.0;

impl Editor {
    /// What the files hold under the id now.
    fn on_file(&self, shell: &Shell) -> Option<Sketch> {
        shell.pack.games.get(&self.game)?.sketch(&self.id)
    }

    fn load(&mut self, id: String, sketch: &Sketch, copy_of: Option<String>, shell: &mut Shell) {
        let began_from = shell.pack.games.get(&self.game).and_then(|content| content.sketch(&id));
        let canvas = self.easel.canvas(sketch).unwrap_or_else(|| self.canvas.clone());
        self.switch_to(Moment { canvas, id, began_from, copy_of }, shell);
    }

    /// Takes up another version of the same layout.
    fn reload(&mut self, sketch: &Sketch, shell: &mut Shell) {
        self.load(self.id.clone(), sketch, self.copy_of.clone(), shell);
    }

    fn check(&self, shell: &Shell) -> Result<(), Unplayable> {
        shell.pack.games.get(&self.game).map_or(Ok(()), |content| content.check_options(&self.options(shell)))
    }

    /// Follows the files while there is nothing here to lose. True if there is, and they have changed.
    fn clashes(&mut self, shell: &mut Shell) -> bool {
        let on_file = self.on_file(shell);
        if self.in_flight.take_if(|saved| on_file.as_ref() == Some(saved)).is_some() {
            self.began_from.clone_from(&on_file);
            self.copy_of = None;
            self.keep_draft(shell);
        }
        match on_file {
            same if same == self.began_from => {}
            Some(sketch) if !self.unsaved || sketch == self.sketch() => self.reload(&sketch, shell),
            Some(_) => return true,
            None => self.began_from = None,
        }
        false
    }

    pub(super) fn save(&mut self, shell: &mut Shell) {
        let Some(file) = self.easel.file(&self.id) else { return shell.tell(&Message::new("bench.bad_id")) };
        if self.clashes(shell) {
            return shell.tell(&Message::new("bench.conflict").with("id", &self.id));
        } else if let Err(why) = self.check(shell) {
            return shell.warn(&Message::new("bench.not_saved").with("cause", why));
        }
        let model = self.copy_of.as_ref().filter(|_| self.began_from.is_none()).and_then(|id| self.easel.file(id));
        if super::write(shell, &file, &self.sketch().changes(), model.as_deref()) {
            self.in_flight = Some(self.sketch());
            self.keep_draft(shell);
            shell.tell(&Message::new("chooser.saved").with("file", file));
        }
    }

    pub(super) fn show_panel(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        if let Some(easel) = session.content().features.palette.clone() {
            self.follow_palette(easel);
        }
        match self.clashes(shell).then(|| super::conflict(ui, shell, &self.id)).flatten() {
            Some(true) => self.reload(&self.sketch(), shell),
            Some(false) => self.on_file(shell).iter().for_each(|sketch| self.reload(sketch, shell)),
            None => {}
        }
        let labels = [
            if self.playtesting { "bench.back_to_editor" } else { "bench.playtest" },
            "bench.save",
            "command.undo",
            "command.redo",
        ]
        .map(|id| shell.text(id));
        match shell.choice(ui, &labels[..if self.playtesting { 2 } else { 4 }], Some(0)) {
            Some(0) if self.playtesting => self.playtesting = false,
            Some(0) => {
                self.playtesting = self.check(shell).is_ok();
                shell.ask(Request::Leave(Next::Start(self.options(shell))));
            }
            Some(1) => self.save(shell),
            Some(at) => self.travel(at == 2, shell),
            None => {}
        }
        if self.playtesting {
            return shell.note(ui, shell.text("bench.playtesting"));
        }
        self.name_and_size(ui, shell, session);
        self.brushes(ui, shell);
        ui.separator();
        self.appraisal.show(ui, shell);
        ui.checkbox(&mut self.shows_route, shell.text("bench.show_route"));
        ui.separator();
        self.starting_points(ui, shell, session);
    }

    fn name_and_size(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        shell.row(ui, "bench.id", |ui, shell| {
            let id_before = self.id.clone();
            // Named, so that it keeps the focus when a banner comes or goes above it.
            if ui
                .add(egui::TextEdit::singleline(&mut self.id).id(egui::Id::unique("layout id")).char_limit(64))
                .changed()
            {
                if self.began_from.is_some() || self.in_flight.is_some() {
                    self.copy_of.get_or_insert(id_before);
                }
                // Under the id of another layout this is now a clash, and saving will ask first.
                (self.began_from, self.in_flight) = (None, None);
                self.keep_draft(shell);
            }
            shell.note(
                ui,
                shell.text(if self.unsaved || self.began_from.is_none() { "bench.unsaved" } else { "bench.saved" }),
            );
        });
        let Grid { mut columns, mut rows, .. } = self.canvas.grid;
        shell.row(ui, "bench.size", |ui, _| {
            ui.horizontal(|ui| {
                ui.add(
                    egui::DragValue::new(&mut columns)
                        .range(1..=Grid::LONGEST_SIDE)
                        .speed(0.1)
                        .update_while_editing(false),
                );
                ui.label("×");
                ui.add(
                    egui::DragValue::new(&mut rows)
                        .range(1..=Grid::LONGEST_SIDE)
                        .speed(0.1)
                        .update_while_editing(false),
                );
            })
        });
        if (columns, rows) != (self.canvas.grid.columns, self.canvas.grid.rows) {
            self.replace(self.easel.resized(&self.canvas, columns, rows), shell);
        }
        let depth = session.content().depth();
        let step = (depth > 1)
            .then(|| shell.row(ui, "bench.as_level", |ui, shell| shell.stepper(ui, &self.level.to_string(), 40.0)))
            .flatten();
        self.level = self.level.saturating_add_signed(step.unwrap_or(0) as i32).clamp(1, depth);
    }

    fn brushes(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let tiles = self
            .easel
            .brushes
            .iter()
            .map(|brush| (shell.text(&brush.name), [brush.tile.ground.as_deref(), brush.tile.item.as_deref()]));
        let swatches: Vec<_> = tiles
            .chain(self.easel.starts.iter().map(|start| (shell.text(start.name), [Some(start.art), None])))
            .collect();
        ui.horizontal_wrapped(|ui| {
            for (at, (name, pictures)) in swatches.into_iter().enumerate() {
                let (area, response) = ui.allocate_exact_size(Vec2::new(SWATCH + 6.0, SWATCH + 18.0), Sense::click());
                let edge = if response.has_focus() {
                    Stroke::new(3.0_f32, shell.look.text)
                } else if at == self.brush {
                    Stroke::new(3.0_f32, shell.look.accent)
                } else {
                    Stroke::new(1.0_f32, shell.look.raised)
                };
                let painter = ui.painter_at(area);
                painter.rect(area, 6.0, shell.look.night, edge, StrokeKind::Inside);
                for art in pictures.into_iter().flatten() {
                    shell.draw(
                        &painter,
                        Sprite::new(art, (SWATCH - 6.0) / shell.aspect(art).max(1.0)),
                        area.center_top() + Vec2::new(0.0, SWATCH / 2.0 + 2.0),
                    );
                }
                painter.text(
                    area.center_bottom() - Vec2::new(0.0, 4.0),
                    egui::Align2::CENTER_BOTTOM,
                    &name,
                    egui::FontId::proportional(13.0),
                    shell.look.text,
                );
                if response.on_hover_text(name).clicked() {
                    self.brush = at;
                }
            }
        });
    }

    fn starting_points(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        shell.note(ui, shell.text("bench.start_from"));
        let content = session.content();
        let listings = content.listings();
        let labels: Vec<String> = ["bench.blank", "bench.this_level"]
            .map(|id| shell.text(id))
            .into_iter()
            .chain(listings.iter().map(|listing| listing.id.clone()))
            .collect();
        let chosen = shell.choice(ui, &labels, None);
        self.other_drafts(ui, shell);
        let Some(at) = chosen else { return };
        if self.unsaved && self.abandoning.replace(at) != Some(at) {
            return shell.tell(&Message::new("bench.abandon"));
        }
        match at {
            0 => {
                let blank = self.easel.blank(self.canvas.grid.columns, self.canvas.grid.rows);
                self.load(unused_id(shell, &self.game), &self.easel.sketch(&blank), None, shell);
            }
            1 => {
                let played = session.options().layout.as_deref().or(content.usual_layout());
                let copy_of = played.filter(|_| session.options().daily.is_none()).map(String::from);
                self.load(unused_id(shell, &self.game), &session.sketch(), copy_of, shell);
            }
            _ => self.load(labels[at].clone(), &content.sketch(&labels[at]).unwrap_or_default(), None, shell),
        }
    }

    fn other_drafts(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.other_drafts.is_empty() {
            return;
        }
        shell.note(ui, shell.text("bench.other_drafts"));
        let labels: Vec<String> = self.other_drafts.iter().map(|(_, id)| id.clone()).collect();
        if let Some(at) = shell.choice(ui, &labels, None) {
            self.recover_draft(Some(&self.other_drafts[at].0.clone()), shell);
        }
    }
}
