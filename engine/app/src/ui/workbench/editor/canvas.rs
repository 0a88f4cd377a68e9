//! The level editor's canvas: what the mouse and the keys do on it.

use cavein_host::content::Command;
use cavein_rules::{Cell, Direction};
use egui::{Event, PointerButton, Response, Sense, Ui, Vec2, vec2};

use super::state::{Editor, Page};
use super::tools::Tool;
use crate::ui::board::Geometry;
use crate::ui::kit::keymap::direction;
use crate::ui::workbench::context::Context;

/// Room for the letters and numbers beside the board, and for the line below it.
const RULERS: Vec2 = vec2(34.0, 30.0);
const STATUS_HEIGHT: f32 = 34.0;

impl Editor {
    /// True if the command was the editor's to obey.
    pub(crate) fn obey(&mut self, command: Command, cx: &mut Context) -> bool {
        if matches!(command, Command::Undo | Command::Redo | Command::Save) {
            self.release(&mut cx.actions);
        }
        match command {
            Command::Undo => self.document.undo(&mut cx.actions),
            Command::Redo => self.document.redo(&mut cx.actions),
            Command::Save => self.save(cx),
            Command::ZoomIn | Command::ZoomOut => self.camera.zoom(command == Command::ZoomIn, None),
            Command::East | Command::West if self.page == Page::Solution => {
                self.analysis.step_by(if command == Command::East { 1 } else { -1 });
            }
            Command::Choose if self.gesture.is_some() => self.release(&mut cx.actions),
            Command::Choose if let Some(cell) = self.pointed_cell() => {
                let tool = self.tool_in_hand();
                self.press(tool, cell, false, true);
                if !tool.has_two_ends() {
                    self.release(&mut cx.actions);
                }
            }
            Command::Choose => self.cursor = Some(self.document.current.canvas.grid.cell(0)),
            _ if let Some(way) = direction(command) => self.move_cursor(way),
            _ => return false,
        }
        true
    }

    /// Only the page of brushes paints, so that looking at a solution or a playtest cannot change the level.
    pub(super) fn tool_in_hand(&self) -> Tool {
        match self.page {
            _ if !self.is_in_hand => Tool::Pan,
            Page::Paint => self.tool,
            Page::Suggestions => Tool::Lock,
            _ => Tool::Pan,
        }
    }

    /// A change of size can leave the cursor off the canvas.
    pub(super) fn pointed_cell(&self) -> Option<Cell> {
        self.cursor.filter(|&cell| self.document.current.canvas.grid.contains(cell))
    }

    fn move_cursor(&mut self, way: Direction) {
        let grid = self.document.current.canvas.grid;
        let (right, down) = way.offset();
        let cell = match self.pointed_cell() {
            Some(cell) => grid.step(cell, way).or(grid.offset(cell, right, down)).unwrap_or(cell),
            None => grid.cell(0),
        };
        self.cursor = Some(cell);
        self.follows_cursor = true;
        self.drag(cell);
    }

    pub(crate) fn show_canvas(&mut self, ui: &mut Ui, cx: &mut Context, in_menu: bool) {
        let whole = ui.max_rect();
        let mut room = whole.shrink(12.0);
        room.min += RULERS - Vec2::splat(12.0);
        room.max.y = whole.bottom() - STATUS_HEIGHT;
        let focus = self.pointed_cell().filter(|_| self.follows_cursor);
        let geometry = self.camera.aim(self.document.current.canvas.grid, room, ui.pixels_per_point(), focus, None);
        self.geometry = Some(geometry);
        let response = ui.interact(room, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        if !in_menu {
            self.read_mouse(ui, &response, geometry, cx);
        }
        if self.gesture.is_none() {
            self.analysis.update(self.options(cx), cx.gfx, &mut cx.actions);
        }
        self.draw(ui, cx, geometry, room);
    }

    fn read_mouse(&mut self, ui: &Ui, response: &Response, geometry: Geometry, cx: &mut Context) {
        if ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
            self.cursor = response.hover_pos().and_then(|place| geometry.cell_at(place));
            self.follows_cursor = false;
        }
        if let Some(pointer) = response.hover_pos() {
            for event in ui.input(|input| input.events.clone()) {
                if let Event::MouseWheel { delta, .. } = event {
                    self.camera.turn_wheel(delta.y, pointer);
                    cx.gfx.redraw();
                }
            }
        }
        let is_down = |button| ui.input(|input| input.pointer.button_down(button));
        let Some(place) = response.interact_pointer_pos().filter(|_| response.is_pointer_button_down_on()) else {
            if self.gesture.as_ref().is_some_and(|gesture| !gesture.is_by_keys) {
                self.release(&mut cx.actions);
                cx.gfx.redraw();
            }
            return;
        };
        ui.memory_mut(|memory| memory.stop_text_input());
        let is_picking = self.is_in_hand && self.page == Page::Paint && ui.input(|input| input.modifiers.shift);
        let tool = if is_picking { Tool::Pick } else { self.tool_in_hand() };
        if tool == Tool::Pan || is_down(PointerButton::Middle) {
            self.camera.pan(response.drag_delta());
            cx.gfx.redraw();
        } else if let Some(cell) = geometry.cell_at(place) {
            if self.gesture.is_some() {
                self.drag(cell);
            } else {
                self.press(tool, cell, is_down(PointerButton::Secondary), false);
            }
        }
    }
}
