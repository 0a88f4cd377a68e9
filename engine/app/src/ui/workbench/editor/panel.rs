//! The level editor's panel: which layout, its size, the brushes, playtesting and saving.

use cavein_host::session::Session;
use cavein_rules::{Grid, Message};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, DragValue, FontId, Id, Sense, Stroke, StrokeKind, TextEdit, Ui, vec2};

use super::state::{Editor, layout_played, unused_id};
use crate::ui::action::Action;
use crate::ui::board::pictures;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;
use crate::ui::workbench::conflict::{self, Resolution};
use crate::ui::workbench::context::Context;

const SWATCH: f32 = 50.0;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Playtest,
    BackToEditor,
    Save,
    Undo,
    Redo,
}

impl Editor {
    pub(crate) fn show_panel(&mut self, ui: &mut Ui, cx: &mut Context, session: &Session) {
        let gfx = cx.gfx;
        if let Some(palette) = session.content().features.palette.clone() {
            self.document.follow_palette(palette);
        }
        if self.document.follow_files(&gfx.pack, &mut cx.actions) {
            let kept = match conflict::show(ui, gfx, &self.document.current.id) {
                Some(Resolution::KeepMine) => Some(self.document.sketch()),
                Some(Resolution::TakeTheirs) => self.document.on_file(&gfx.pack),
                None => None,
            };
            if let Some(sketch) = kept {
                self.document.reload(&sketch, &gfx.pack, &mut cx.actions);
            }
        }
        self.toolbar(ui, cx);
        if self.playtesting {
            return gfx.note(ui, gfx.text("bench.playtesting"));
        }
        self.name(ui, gfx, &mut cx.actions);
        self.size(ui, gfx, &mut cx.actions);
        let depth = session.content().depth();
        if depth > 1
            && let Some(step) = gfx.row(ui, "bench.as_level", |ui| gfx.stepper(ui, &self.level.to_string(), 40.0))
        {
            self.level = self.level.saturating_add_signed(step as i32);
        }
        self.level = self.level.clamp(1, depth);
        self.brushes(ui, gfx);
        ui.separator();
        self.analysis.show(ui, gfx);
        ui.checkbox(&mut self.shows_route, gfx.text("bench.show_route"));
        ui.separator();
        self.starting_points(ui, cx, session);
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        let tools: &[(Tool, &str)] = if self.playtesting {
            &[(Tool::BackToEditor, "bench.back_to_editor"), (Tool::Save, "bench.save")]
        } else {
            &[
                (Tool::Playtest, "bench.playtest"),
                (Tool::Save, "bench.save"),
                (Tool::Undo, "command.undo"),
                (Tool::Redo, "command.redo"),
            ]
        };
        match cx.gfx.options(ui, tools, Some(tools[0].0)) {
            Some(Tool::Playtest) => {
                self.playtesting = self.check(cx).is_ok();
                cx.actions.push(Action::start(self.options(cx)));
            }
            Some(Tool::BackToEditor) => self.playtesting = false,
            Some(Tool::Save) => self.save(cx),
            Some(Tool::Undo) => self.document.undo(&mut cx.actions),
            Some(Tool::Redo) => self.document.redo(&mut cx.actions),
            None => {}
        }
    }

    fn name(&mut self, ui: &mut Ui, gfx: &Gfx, actions: &mut Vec<Action>) {
        let document = &mut self.document;
        gfx.row(ui, "bench.id", |ui| {
            let mut id = document.current.id.clone();
            // Named, so that it keeps the focus when a banner comes or goes above it.
            if ui.add(TextEdit::singleline(&mut id).id(Id::unique("layout id")).char_limit(64)).changed() {
                document.rename(id, actions);
            }
            let is_saved = !document.unsaved && document.current.began_from.is_some();
            gfx.note(ui, gfx.text(if is_saved { "bench.saved" } else { "bench.unsaved" }));
        });
    }

    fn size(&mut self, ui: &mut Ui, gfx: &Gfx, actions: &mut Vec<Action>) {
        let document = &mut self.document;
        let mut grid = document.current.canvas.grid;
        let field = |side| DragValue::new(side).range(1..=Grid::LONGEST_SIDE).speed(0.1).update_while_editing(false);
        let (columns, rows) = (field(&mut grid.columns), field(&mut grid.rows));
        gfx.row(ui, "bench.size", |ui| {
            ui.horizontal(|ui| {
                ui.add(columns);
                ui.label("×");
                ui.add(rows);
            })
        });
        if grid != document.current.canvas.grid {
            let before = document.current.canvas.clone();
            document.current.canvas = document.palette.resized(&before, grid.columns, grid.rows);
            document.commit(before, actions);
        }
    }

    fn brushes(&mut self, ui: &mut Ui, gfx: &Gfx) {
        let palette = &self.document.palette;
        let mut swatches = Vec::new();
        for brush in &palette.brushes {
            let unpictured = brush.tile.marking.as_ref().filter(|marking| marking.art.is_none());
            swatches.push(Swatch {
                name: gfx.text(&brush.name),
                pictures: pictures(&brush.tile).map(|(_, art)| art).collect(),
                symbol: unpictured.map(|marking| &*marking.symbol),
            });
        }
        for start in &palette.starts {
            swatches.push(Swatch { name: gfx.text(start.name), pictures: vec![start.art], symbol: None });
        }
        ui.horizontal_wrapped(|ui| {
            for (at, brush) in swatches.into_iter().enumerate() {
                if swatch(ui, gfx, brush, at == self.brush) {
                    self.brush = at;
                }
            }
        });
    }

    fn starting_points(&mut self, ui: &mut Ui, cx: &mut Context, session: &Session) {
        let (gfx, content) = (cx.gfx, session.content());
        gfx.note(ui, gfx.text("bench.start_from"));
        let mut labels = vec![gfx.text("bench.blank"), gfx.text("bench.this_level")];
        labels.extend(content.listings().iter().map(|listing| listing.id.clone()));
        let chosen = gfx.choice(ui, &labels, None);
        self.other_drafts(ui, gfx, &mut cx.actions);
        let Some(at) = chosen else { return };
        let document = &mut self.document;
        if document.unsaved && document.abandoning != Some(at) {
            document.abandoning = Some(at);
            return cx.notify(Message::new("bench.abandon"));
        }
        let new_id = unused_id(gfx.pack.games.get(&document.game).unwrap_or(content));
        let (id, sketch, copy_of) = match at {
            0 => {
                let Grid { columns, rows, .. } = document.current.canvas.grid;
                (new_id, document.palette.sketch(&document.palette.blank(columns, rows)), None)
            }
            1 => (new_id, session.sketch(), layout_played(session)),
            _ => (labels[at].clone(), content.sketch(&labels[at]).unwrap_or_default(), None),
        };
        document.load(id, &sketch, copy_of, &gfx.pack, &mut cx.actions);
    }

    fn other_drafts(&mut self, ui: &mut Ui, gfx: &Gfx, actions: &mut Vec<Action>) {
        let drafts = &self.document.other_drafts;
        if drafts.is_empty() {
            return;
        }
        gfx.note(ui, gfx.text("bench.other_drafts"));
        let labels: Vec<String> = drafts.iter().map(|(_, id)| id.clone()).collect();
        if let Some(at) = gfx.choice(ui, &labels, None) {
            let file = drafts[at].0.clone();
            self.document.recover_draft(Some(&file), actions);
        }
    }
}

struct Swatch<'a> {
    name: String,
    pictures: Vec<&'a str>,
    /// Of an added kind that has no picture.
    symbol: Option<&'a str>,
}

/// True when it is clicked.
fn swatch(ui: &mut Ui, gfx: &Gfx, Swatch { name, pictures, symbol }: Swatch, chosen: bool) -> bool {
    let style = gfx.style;
    let (area, response) = ui.allocate_exact_size(vec2(SWATCH + 6.0, SWATCH + 18.0), Sense::click());
    let edge = if response.has_focus() {
        Stroke::new(3.0_f32, style.text)
    } else if chosen {
        Stroke::new(3.0_f32, style.accent)
    } else {
        Stroke::new(1.0_f32, style.raised)
    };
    let painter = ui.painter_at(area);
    painter.rect(area, 6.0, style.night, edge, StrokeKind::Inside);
    for art in pictures {
        let sprite = Sprite::new(art, (SWATCH - 6.0) / gfx.aspect(art).max(1.0));
        gfx.draw(&painter, sprite, area.center_top() + vec2(0.0, SWATCH / 2.0 + 2.0));
    }
    if let Some(symbol) = symbol {
        let corner = area.left_top() + vec2(13.0, 13.0);
        painter.circle(corner, 10.0, style.night, Stroke::new(1.5_f32, style.accent));
        painter.text(corner, Align2::CENTER_CENTER, symbol, FontId::proportional(13.0), style.accent);
    }
    let mut label = LayoutJob::simple_singleline(name.clone(), FontId::proportional(13.0), style.text);
    label.wrap = TextWrapping::truncate_at_width(area.width() - 2.0);
    let label = painter.layout_job(label);
    let foot = area.center_bottom() - vec2(0.0, 4.0);
    painter.galley(Align2::CENTER_BOTTOM.anchor_size(foot, label.size()).min, label, style.text);
    response.on_hover_text(name).clicked()
}
