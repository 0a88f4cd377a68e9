//! Where the parts of the play screen go, and the mouse on the board.

use cavein_host::store::{Previews, Settings};
use egui::{PointerButton, Rect, Sense, StrokeKind, Ui};

use super::board_view::BoardOptions;
use super::state::{Intent, Play};
use super::tally;
use crate::ui::action::Action;
use crate::ui::board::Geometry;
use crate::ui::kit::gfx::Gfx;

const MARGIN: f32 = 14.0;

/// With less width than this above the board, the tally spreads over the portrait too.
const ROOMY_TALLY: f32 = 660.0;

/// Breathing needs few frames, and each costs the same as any other.
const IDLE_FRAMES_A_SECOND: f64 = 12.0;

/// What the player is doing, besides making moves.
#[derive(Clone, Copy)]
pub(crate) struct Attention {
    /// The window has the focus, and has been touched lately.
    pub(crate) present: bool,
    /// Shift is held or Caps Lock is on.
    pub(crate) shifted: bool,
    /// A menu is open, and the click that closes it is not a move.
    pub(crate) in_menu: bool,
    /// A dialog is open, so no new line would be read.
    pub(crate) is_covered: bool,
}

impl Play {
    pub(crate) fn draw_backdrop(&self, gfx: &Gfx) {
        let own = self.staging().look.backdrop;
        let art = own.as_ref().or(self.session.content().look.backdrop.as_ref()).unwrap_or(&gfx.pack.theme.backdrop);
        gfx.draw_backdrop(
            &gfx.ctx.layer_painter(egui::LayerId::background()),
            art,
            gfx.ctx.content_rect(),
            self.tint(),
        );
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, gfx: &Gfx, settings: &Settings, attention: Attention) -> Vec<Action> {
        let mut actions = Vec::new();
        let whole = ui.max_rect().shrink(MARGIN);
        let side_width =
            if self.session.speaker().is_some() { (whole.width() * 0.26).clamp(190.0, 360.0) } else { 190.0 };
        let mut side = whole.with_min_x(whole.right() - side_width);
        let is_centred = self.is_centred();
        let main = if is_centred {
            whole.with_max_y(self.show_button_row(ui, gfx, whole, &mut actions))
        } else {
            whole.with_max_x(side.left() - MARGIN)
        };
        // The editor and the settings can change how much room these take, so each reports what it used.
        let crowded = main.width() < ROOMY_TALLY * gfx.style.zoom;
        let figures = tally::figures(gfx, &self.session, &self.animator.shown, self.time_left(settings));
        let top = tally::draw(ui.painter(), gfx, &self.session, &figures, if crowded { whole } else { main });
        if crowded {
            side.min.y = top + 8.0;
        }
        let bottom = self.show_prompt(ui, gfx, main, settings.reduced_motion, &mut actions);
        let buttons_top = if is_centred { side.top() } else { self.show_side_buttons(ui, gfx, side, &mut actions) };
        let room = Rect::from_x_y_ranges(main.x_range(), top + 4.0..=bottom.max(top + 40.0) - 4.0);

        let geometry = self.aim_camera(gfx, room, settings.reduced_motion);
        self.geometry = Some(geometry);
        self.read_mouse(ui, room, geometry, attention.in_menu);
        let options = BoardOptions {
            reduced_motion: settings.reduced_motion,
            idle_motion: self.session.content().look.restless && attention.present && !settings.reduced_motion,
            previews: settings.previews == Previews::Hover || attention.shifted,
        };
        if self.camera.is_zoomed() {
            let painter = ui.painter().with_clip_rect(room);
            painter.rect_filled(room, 0.0, gfx.style.night.gamma_multiply(0.6));
            self.draw_board(&painter, gfx, geometry, options);
            self.draw_pieces_out_of_sight(&painter, gfx, geometry, room);
            ui.painter().rect_stroke(room, 4.0, gfx.style.frame().stroke, StrokeKind::Outside);
        } else {
            self.draw_board(ui.painter(), gfx, geometry, options);
        }
        let portrait = side.with_max_y(buttons_top - 10.0);
        if !is_centred && ui.interact(portrait, ui.scope_id().with("portrait"), Sense::CLICK).clicked() {
            self.portrait.say_again();
        }
        if !attention.is_covered {
            self.portrait.advance(gfx, &self.session, &mut actions);
        }
        self.portrait.draw(ui.painter(), gfx, &self.session, self.shown_stage(), portrait, options);
        if options.idle_motion {
            gfx.redraw_in(1.0 / IDLE_FRAMES_A_SECOND);
        }
        if !self.intents.is_empty() && !self.opponent.is_thinking() {
            gfx.redraw();
        }
        actions
    }

    /// It follows the cursor while the keys move that, and otherwise the first piece.
    fn aim_camera(&mut self, gfx: &Gfx, room: Rect, reduced_motion: bool) -> Geometry {
        if gfx.headless {
            self.camera.show_whole();
        }
        let view = if self.trace.is_some() { &self.view } else { &self.animator.shown };
        let focus = self.selection.cursor_of_keys().or(view.pieces.first().map(|piece| piece.cell));
        let now = Some(gfx.now()).filter(|_| !reduced_motion);
        let geometry = self.camera.aim(view.grid, room, gfx.ctx.pixels_per_point(), focus, now);
        if self.camera.is_gliding() {
            gfx.redraw();
        }
        geometry
    }

    fn read_mouse(&mut self, ui: &Ui, room: Rect, geometry: Geometry, in_menu: bool) {
        let response = ui.interact(room, ui.scope_id().with("board"), Sense::CLICK | Sense::DRAG);
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            self.camera.pan(response.drag_delta());
        }
        if let Some(pointer) = response.hover_pos() {
            for event in ui.input(|input| input.events.clone()) {
                if let egui::Event::MouseWheel { delta, .. } = event {
                    self.camera.turn_wheel(delta.y, pointer);
                    ui.ctx().request_repaint();
                }
            }
        }
        let place = response.hover_pos().or(response.interact_pointer_pos());
        let under_mouse = if in_menu { None } else { place.and_then(|place| geometry.cell_at(place)) };
        if ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::PointerMoved(_)))) {
            self.selection.mouse_moved(&self.view, under_mouse);
        }
        // A move is made as the button goes down, so that a slip of the mouse cannot lose it.
        if let Some(cell) = under_mouse
            && ui.input(|input| input.pointer.primary_pressed())
        {
            self.intend(Intent::Click(cell));
        } else if response.secondary_clicked() {
            self.intend(Intent::Cancel);
        }
        if self.selection.targets(&self.view).any(|target| Some(target.cell) == under_mouse) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
    }
}
