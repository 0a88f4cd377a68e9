//! The editor's page for painting: the size, the tools, the brushes, and what to begin again from.

use cavein_host::editing::Turn;
use cavein_host::session::Session;
use cavein_rules::Grid;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, DragValue, FontId, Sense, Stroke, StrokeKind, Ui, vec2};

use super::state::{Editor, Source};
use super::tools::{Edit, Tool};
use crate::ui::action::Action;
use crate::ui::board::pictures;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;
use crate::ui::workbench::context::Context;

const SWATCH: f32 = 50.0;

const TOOLS: [(Tool, &str); 8] = [
    (Tool::Brush, "bench.paint.brush"),
    (Tool::Fill, "bench.paint.fill"),
    (Tool::Line, "bench.paint.line"),
    (Tool::Frame, "bench.paint.frame"),
    (Tool::Block, "bench.paint.block"),
    (Tool::Pick, "bench.paint.pick"),
    (Tool::Select, "bench.paint.select"),
    (Tool::Pan, "bench.paint.pan"),
];

const EDITS: [(Edit, &str); 6] = [
    (Edit::Copy, "bench.paint.copy"),
    (Edit::Cut, "bench.paint.cut"),
    (Edit::Paste, "bench.paint.paste"),
    (Edit::Turn(Turn::Mirror), "bench.paint.mirror"),
    (Edit::Turn(Turn::Flip), "bench.paint.flip"),
    (Edit::Turn(Turn::Clockwise), "bench.paint.turn"),
];

impl Editor {
    pub(super) fn show_paint(&mut self, ui: &mut Ui, cx: &mut Context, session: &Session) {
        let gfx = cx.gfx;
        self.brushes(ui, gfx);
        if let Some(tool) = gfx.options(ui, &TOOLS, Some(self.tool)) {
            self.tool = tool;
            if tool != Tool::Pan {
                self.selection.clear();
            }
        }
        if let Some(edit) = gfx.options(ui, &EDITS, (self.tool == Tool::Paste).then_some(Edit::Paste)) {
            self.edit(edit, &mut cx.actions);
        }
        self.size(ui, gfx, &mut cx.actions);
        let depth = session.content().depth();
        if depth > 1
            && let Some(step) = gfx.row(ui, "bench.as_level", |ui| gfx.stepper(ui, &self.level.to_string(), 40.0))
        {
            self.level = self.level.saturating_add_signed(step as i32).clamp(1, depth);
        }
        gfx.note(ui, gfx.text("bench.paint.help"));
        ui.separator();
        gfx.note(ui, gfx.text("bench.start_from"));
        if let Some(is_blank) = gfx.options(ui, &[(true, "bench.blank"), (false, "bench.this_level")], None) {
            self.begin_from(if is_blank { Source::Blank } else { Source::InPlay }, cx, session);
        }
        self.other_drafts(ui, gfx, &mut cx.actions);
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
                    if !self.tool.uses_the_brush() {
                        self.tool = Tool::Brush;
                    }
                }
            }
        });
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
