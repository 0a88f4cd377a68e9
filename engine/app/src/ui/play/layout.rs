//! Where the parts of the play screen go, and the mouse on the board.

use egui::{Rect, Sense, Ui};

use super::{Intent, Play};
use crate::ui::board::Geometry;
use crate::ui::shell::Shell;

const MARGIN: f32 = 14.0;
pub(super) const PADDING: f32 = 12.0;

/// With less width than this above the board, the tally spreads over the portrait too.
const ROOMY_TALLY: f32 = 660.0;

/// Breathing needs few frames, and each costs the same as any other.
const RESTLESS_FRAMES_A_SECOND: f64 = 12.0;

impl Play {
    pub(crate) fn draw_backdrop(&self, ctx: &egui::Context, shell: &mut Shell) {
        let (pack, content) = (shell.pack.clone(), self.session.content());
        let art = content.look.backdrop.as_ref().unwrap_or(&pack.theme.backdrop);
        shell.draw_backdrop(&ctx.layer_painter(egui::LayerId::background()), art, ctx.content_rect(), self.tint());
    }

    /// `covered` means that a menu is open, and the click that closes it is not a move.
    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, covered: bool) {
        let (whole, painter) = (ui.max_rect().shrink(MARGIN), ui.painter().clone());
        let has_speaker = self.session.speaker().is_some();
        let side = whole
            .with_min_x(whole.right() - if has_speaker { (whole.width() * 0.26).clamp(190.0, 360.0) } else { 190.0 });
        let main = whole.with_max_x(side.left() - MARGIN);
        // The editor and the settings can change how much room these take, so each reports what it used.
        let crowded = main.width() < ROOMY_TALLY * shell.look.zoom;
        let top = self.show_tally(ui, shell, if crowded { whole } else { main });
        let side = side.with_min_y(if crowded { top + 8.0 } else { side.top() });
        let bottom = self.show_prompt(ui, shell, main);
        let buttons = self.show_buttons(ui, shell, side);
        let room = Rect::from_x_y_ranges(main.x_range(), top + 4.0..=bottom.max(top + 40.0) - 4.0);

        let geometry = Geometry::fit(self.animator.shown.grid, room, ui.pixels_per_point());
        self.geometry = Some(geometry);
        let response = ui.interact(room, ui.scope_id().with("board"), Sense::CLICK);
        let under_mouse = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .filter(|_| !covered)
            .and_then(|place| geometry.cell_at(place));
        // The keys' cursor stays until the mouse moves to another cell.
        let moved = ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::PointerMoved(_))));
        if moved && std::mem::replace(&mut self.under_mouse, under_mouse) != under_mouse {
            (self.cursor, self.button_cursor) = (under_mouse.filter(|&cell| self.view.grid.contains(cell)), None);
        }
        // A move is made as the button goes down, so that a slip of the mouse cannot lose it.
        if let Some(cell) = under_mouse.filter(|_| ui.input(|input| input.pointer.primary_pressed())) {
            self.intend(Intent::Click(cell));
        } else if response.secondary_clicked() {
            self.intend(Intent::Cancel);
        }
        if under_mouse.is_some_and(|cell| self.targets().any(|target| target.cell == cell)) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        self.draw_board(&painter.with_clip_rect(ui.clip_rect()), shell, geometry);
        let restless = self.is_restless(shell);
        self.speaker.show(&painter, shell, &self.session, side.with_max_y(buttons - 10.0), restless);
        if restless {
            shell.redraw_in(1.0 / RESTLESS_FRAMES_A_SECOND);
        }
        if !self.intents.is_empty() && self.thought.is_none() {
            shell.keep_moving();
        }
    }
}
