//! What each tool does to the canvas, between a press and its release. The mouse and the keys both come through here.

use std::collections::BTreeSet;

use cavein_host::editing::{Canvas, Clip, Turn};
use cavein_rules::Cell;

use super::state::Editor;
use crate::ui::action::Action;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Brush,
    Fill,
    Line,
    Frame,
    Block,
    Select,
    Pick,
    Pan,
    Paste,
    Lock,
}

impl Tool {
    /// With the keys, one press begins it and another ends it.
    pub(super) fn has_two_ends(self) -> bool {
        matches!(self, Self::Line | Self::Frame | Self::Block | Self::Select | Self::Lock)
    }

    pub(super) fn uses_the_brush(self) -> bool {
        matches!(self, Self::Brush | Self::Fill | Self::Line | Self::Frame | Self::Block)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edit {
    Copy,
    Cut,
    Paste,
    Turn(Turn),
}

pub(super) struct Gesture {
    tool: Tool,
    /// It was begun with the right button, which rubs out or unlocks.
    is_erasing: bool,
    pub(super) is_by_keys: bool,
    from: Cell,
    to: Cell,
    before: Canvas,
    locked_before: BTreeSet<Cell>,
    /// The selection being dragged, and the canvas without it.
    lifted: Option<(Clip, Canvas)>,
}

impl Editor {
    pub(super) fn press(&mut self, tool: Tool, cell: Cell, is_erasing: bool, is_by_keys: bool) {
        let before = self.document.current.canvas.clone();
        let mut lifted = None;
        if tool == Tool::Select && self.selection.contains(&cell) && !is_erasing {
            let mut rest = before.clone();
            lifted = Some((Clip::cut(&self.document.palette, &mut rest, &self.selection), rest));
        } else if tool.uses_the_brush() {
            self.selection.clear();
        }
        let locked_before = self.locked.clone();
        self.gesture =
            Some(Gesture { tool, is_erasing, is_by_keys, from: cell, to: cell, before, locked_before, lifted });
        self.drag(cell);
    }

    pub(super) fn drag(&mut self, to: Cell) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let Gesture { tool, from, is_erasing, ref before, .. } = gesture;
        if tool != Tool::Brush {
            self.document.current.canvas.clone_from(before);
        }
        let canvas = &mut self.document.current.canvas;
        match tool {
            // The files may have changed its size since the press.
            _ if canvas.grid != before.grid || !before.grid.contains(to) => {}
            // A quick stroke covers many cells between two frames.
            Tool::Brush => self.paint(before.line_between(gesture.to, to), to, is_erasing),
            Tool::Fill => self.paint(before.patch_around(to), to, is_erasing),
            Tool::Line => self.paint(before.line_between(from, to), to, is_erasing),
            Tool::Frame | Tool::Block => self.paint(before.box_between(from, to, tool == Tool::Frame), to, is_erasing),
            Tool::Select if let Some((clip, rest)) = &gesture.lifted => {
                canvas.clone_from(rest);
                self.selection = clip.clone().moved(from, to).paste(canvas);
            }
            Tool::Select if is_erasing => self.selection.clear(),
            Tool::Select => self.selection = before.box_between(from, to, false),
            Tool::Paste if let Some(clip) = &self.copied => self.selection = clip.clone().placed(to).paste(canvas),
            Tool::Pick => self.brush = before.cells[before.grid.index(to)],
            Tool::Lock => {
                let cells = before.box_between(from, to, false);
                let unlocks = is_erasing || gesture.locked_before.contains(&from);
                self.locked = if unlocks { &gesture.locked_before - &cells } else { &gesture.locked_before | &cells };
            }
            Tool::Paste | Tool::Pan => {}
        }
        gesture.to = to;
        self.gesture = Some(gesture);
    }

    pub(super) fn release(&mut self, actions: &mut Vec<Action>) {
        let Some(gesture) = self.gesture.take() else { return };
        self.document.commit(gesture.before, actions);
        match self.tool {
            Tool::Pick => self.tool = Tool::Brush,
            Tool::Paste => self.tool = Tool::Select,
            _ => {}
        }
    }

    /// The columns and rows of the box being dragged out.
    pub(super) fn dragged_size(&self) -> Option<[u8; 2]> {
        let Gesture { from, to, .. } = self.gesture.as_ref().filter(|gesture| gesture.tool.has_two_ends())?;
        Some([from.column.abs_diff(to.column) + 1, from.row.abs_diff(to.row) + 1])
    }

    /// A piece has one start, which goes to the `last` cell.
    fn paint(&mut self, cells: BTreeSet<Cell>, last: Cell, is_erasing: bool) {
        let (palette, canvas) = (&self.document.palette, &mut self.document.current.canvas);
        let brush = if is_erasing { palette.blank(1, 1).cells[0] } else { self.brush };
        if let Some(start) = brush.checked_sub(palette.brushes.len()).and_then(|at| palette.starts.get(at)) {
            canvas.starts.insert(start.key.to_string(), last);
            return;
        }
        for cell in cells {
            canvas.cells[canvas.grid.index(cell)] = brush.min(palette.brushes.len() - 1);
        }
    }

    /// To the selection or, with none, to the whole canvas.
    pub(super) fn edit(&mut self, edit: Edit, actions: &mut Vec<Action>) {
        let (palette, canvas) = (&self.document.palette, &mut self.document.current.canvas);
        let before = canvas.clone();
        self.selection.retain(|&cell| before.grid.contains(cell));
        let cells = if self.selection.is_empty() { before.grid.cells().collect() } else { self.selection.clone() };
        match edit {
            Edit::Copy => self.copied = Some(Clip::copy(canvas, &cells).without_starts()),
            Edit::Cut => self.copied = Some(Clip::cut(palette, canvas, &cells)),
            Edit::Paste if self.copied.is_some() => self.tool = Tool::Paste,
            Edit::Paste => {}
            Edit::Turn(turn) => self.selection = palette.turn(canvas, &self.selection, turn),
        }
        self.document.commit(before, actions);
    }
}
