//! What the platform needs of the program that it runs.

use cavein_rules::Cell;
use egui::{Context, FullOutput, Pos2};

use super::input::Input;

pub(crate) trait Application: Send + 'static {
    fn context(&self) -> &Context;

    fn frame(&mut self, input: Input) -> FullOutput;

    /// Runs a frame that nobody sees, so that its glyphs and pictures are made while the window is still opening.
    fn warm_up(&mut self, input: Input) -> FullOutput;

    /// While this is false, events stay in the queue.
    fn is_ready_for_input(&self) -> bool;

    fn wants_full_screen(&self) -> bool;

    fn has_quit(&self) -> bool;

    fn status(&self) -> Status;
}

/// What a program that drives the window cannot learn from the shapes drawn.
pub(crate) struct Status {
    /// Something is still moving, being thought about or being drawn.
    pub(crate) busy: bool,
    /// The centres of the board's cells.
    pub(crate) cells: Vec<(Cell, Pos2)>,
    pub(crate) game: Option<serde_json::Value>,
}
