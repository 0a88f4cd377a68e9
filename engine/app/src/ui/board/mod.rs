//! Drawing any game's board: its cells, its pieces and the marks on them. The level editor uses it too.

mod camera;
mod geometry;
mod marks;
mod painter;

pub(super) use camera::Camera;
pub(super) use geometry::Geometry;
pub(super) use painter::{Board, Layer, Transform, pictures};
