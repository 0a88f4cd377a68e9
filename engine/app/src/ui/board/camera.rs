//! Which part of a board is in sight. A board that fits is shown whole; a larger one zooms, pans and follows play.

use cavein_rules::{Cell, Grid};
use egui::{Pos2, Rect, Vec2};

use super::Geometry;

/// The widths that a zoomed cell can have, in points. There are few, since each needs its own pictures.
const WIDTHS: [f32; 9] = [16.0, 22.0, 30.0, 40.0, 52.0, 68.0, 88.0, 114.0, 150.0];

/// A board whose cells would be narrower than this begins zoomed in.
const NARROWEST_LEGIBLE: f32 = 22.0;
const FIRST_ZOOM: f32 = 40.0;

/// The part of the room within which what is followed can move without the board moving.
const SLACK: f32 = 0.5;
/// How much of the way to its goal the camera has still to go after a second.
const GLIDE: f32 = 0.000_1;

#[derive(Clone, Copy, Default, PartialEq)]
enum Zoom {
    /// The player has not chosen.
    #[default]
    Usual,
    Whole,
    Width(f32),
}

#[derive(Default)]
pub(crate) struct Camera {
    zoom: Zoom,
    /// The point of the board at the middle of the room, in cells' widths from its corner; and where that is going.
    centre: Vec2,
    goal: Vec2,
    /// What it last showed: the whole board's geometry, and the room.
    shown: Option<(Geometry, Rect)>,
    followed: Option<Cell>,
    last_frame: f64,
    /// The part of a notch that a trackpad has scrolled so far.
    wheel: f32,
}

impl Camera {
    pub(crate) fn show_whole(&mut self) {
        self.zoom = Zoom::Whole;
    }

    /// `None` while the whole board is in sight.
    fn width(&self, whole: &Geometry) -> Option<f32> {
        match self.zoom {
            Zoom::Usual if whole.width < NARROWEST_LEGIBLE => Some(FIRST_ZOOM),
            Zoom::Width(width) if width > whole.width => Some(width),
            _ => None,
        }
    }

    pub(crate) fn is_zoomed(&self) -> bool {
        self.shown.is_some_and(|(whole, _)| self.width(&whole).is_some())
    }

    pub(crate) fn is_gliding(&self) -> bool {
        self.is_zoomed() && self.centre != self.goal
    }

    /// One step in or out. The point of the board under `anchor` stays there; with none, what is followed does.
    pub(crate) fn zoom(&mut self, is_inwards: bool, anchor: Option<Pos2>) {
        let Some((whole, room)) = self.shown else { return };
        let before = self.width(&whole).unwrap_or(whole.width);
        let after = if is_inwards {
            WIDTHS.into_iter().find(|&width| width > before * 1.1).unwrap_or(before)
        } else {
            WIDTHS.into_iter().rfind(|&width| width < before).unwrap_or(0.0)
        };
        self.zoom = if after > whole.width { Zoom::Width(after) } else { Zoom::Whole };
        match anchor {
            Some(anchor) => self.centre += (anchor - room.center()) * (1.0 / before - 1.0 / after.max(whole.width)),
            None => self.followed = None,
        }
        self.goal = self.centre;
    }

    /// Zooms by one step for each whole notch.
    pub(crate) fn turn_wheel(&mut self, notches: f32, pointer: Pos2) {
        self.wheel += notches;
        if self.wheel.abs() >= 1.0 {
            self.zoom(self.wheel > 0.0, Some(pointer));
            self.wheel = 0.0;
        }
    }

    /// Drags the board by this many points.
    pub(crate) fn pan(&mut self, by: Vec2) {
        if let Some(width) = self.shown.and_then(|(whole, _)| self.width(&whole)) {
            self.centre -= by / width;
            self.goal = self.centre;
        }
    }

    /// The geometry for this frame. Whenever `focus` changes it is brought into sight, at once unless `now` is given.
    pub(crate) fn aim(
        &mut self,
        grid: Grid,
        room: Rect,
        scale: f32,
        focus: Option<Cell>,
        now: Option<f64>,
    ) -> Geometry {
        let whole = Geometry::fit(grid, room, scale);
        let is_new = self.shown.replace((whole, room)).is_none_or(|(before, _)| before.grid != grid);
        let unit = Geometry { grid, width: 1.0, corner: Pos2::ZERO };
        let Some(width) = self.width(&whole).map(|width| (width * scale).round() / scale) else {
            self.centre = (room.center() - whole.corner) / whole.width;
            self.goal = self.centre;
            return whole;
        };
        let sight = room.size() / width;
        if let Some(cell) = focus.filter(|_| is_new || focus != self.followed) {
            let (place, slack) = (unit.centre(cell).to_vec2(), if is_new { Vec2::ZERO } else { sight * SLACK / 2.0 });
            self.goal = self.goal.clamp(place - slack, place + slack);
        }
        self.followed = focus;
        // Half a cell's margin shows where the board ends.
        let reach = ((unit.bounds().size() + Vec2::splat(1.0) - sight) / 2.0).max(Vec2::ZERO);
        let middle = unit.bounds().center().to_vec2();
        self.goal = self.goal.clamp(middle - reach, middle + reach);
        let seconds = now.map(|now| (now - std::mem::replace(&mut self.last_frame, now)).min(0.05) as f32);
        let left = (self.centre.clamp(middle - reach, middle + reach) - self.goal)
            * seconds.map_or(0.0, |seconds| GLIDE.powf(seconds));
        self.centre = if is_new || left.length() * width < 1.0 { self.goal } else { self.goal + left };
        let corner = room.center() - self.centre * width;
        Geometry { grid, width, corner: (corner * scale).round() / scale }
    }
}

#[cfg(test)]
mod tests {
    use cavein_rules::Shape;
    use egui::{pos2, vec2};

    use super::*;

    const ROOM: Rect = Rect { min: pos2(10.0, 60.0), max: pos2(610.0, 460.0) };

    fn aim(camera: &mut Camera, side: u8, focus: Cell) -> Geometry {
        camera.aim(Grid { shape: Shape::Hex, columns: side, rows: side }, ROOM, 1.0, Some(focus), None)
    }

    #[test]
    fn a_small_board_is_whole_and_a_large_one_follows_until_it_is_panned() {
        let mut camera = Camera::default();
        assert!(ROOM.contains_rect(aim(&mut camera, 9, Cell { column: 0, row: 0 }).bounds()));
        for (column, row) in [(0, 0), (63, 63), (30, 2), (31, 2)] {
            let geometry = aim(&mut camera, 64, Cell { column, row });
            assert!(
                geometry.width >= NARROWEST_LEGIBLE
                    && ROOM.shrink(15.0).contains(geometry.centre(Cell { column, row }))
            );
        }
        camera.pan(vec2(0.0, -900.0));
        let focus = Cell { column: 31, row: 2 };
        assert!(!ROOM.contains(aim(&mut camera, 64, focus).centre(focus)));
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_ends_at_the_whole_board() {
        let (mut camera, focus, pointer) = (Camera::default(), Cell { column: 30, row: 30 }, pos2(131.0, 140.0));
        let before = aim(&mut camera, 64, focus);
        camera.zoom(true, Some(pointer));
        let after = aim(&mut camera, 64, focus);
        assert!(after.width > before.width && after.cell_at(pointer) == before.cell_at(pointer));
        for _ in WIDTHS {
            camera.zoom(false, None);
        }
        assert!(ROOM.contains_rect(aim(&mut camera, 64, focus).bounds()));
    }
}
