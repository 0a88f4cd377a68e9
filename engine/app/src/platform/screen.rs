//! Where on the desktop the window opens.

use cavein_host::store::Placement;
use egui::{Rect, Vec2, pos2, vec2};

const USUAL_SIZE: Vec2 = vec2(1280.0, 800.0);
const SMALLEST_SIZE: Vec2 = vec2(320.0, 200.0);

/// So much of a window's top must be on the desktop for the player to take hold of it.
const HANDLE: Vec2 = vec2(100.0, 30.0);

/// In pixels.
#[derive(Clone, Copy)]
pub(crate) struct Screen {
    /// The largest window that the main monitor has room for.
    pub(super) room: Vec2,
    /// What all the monitors cover.
    pub(super) desktop: Rect,
    /// 2 at 200%.
    pub(super) scale: f32,
}

impl Screen {
    /// As it was left, so far as today's monitors allow.
    pub(super) fn place(self, last: Placement) -> ([i32; 2], Option<[i32; 2]>) {
        let last_size = last.size.map(|[width, height]| vec2(width as f32, height as f32));
        let size = match last_size.filter(|size| size.x >= SMALLEST_SIZE.x && size.y >= SMALLEST_SIZE.y) {
            Some(size) => size.min(self.desktop.size()),
            None => (USUAL_SIZE * self.scale.max(1.0)).min(self.room),
        };
        let is_in_reach = |&[x, y]: &[i32; 2]| {
            let top = Rect::from_min_size(pos2(x as f32, y as f32), vec2(size.x, 2.0 * HANDLE.y));
            let seen = top.intersect(self.desktop).size();
            seen.x >= HANDLE.x && seen.y >= HANDLE.y
        };
        ([size.x as i32, size.y as i32], last.corner.filter(is_in_reach))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With a title bar and a task bar.
    fn monitor(width: f32, height: f32, scale: f32) -> Screen {
        let desktop = Rect::from_min_size(pos2(0.0, 0.0), vec2(width, height));
        Screen { room: vec2(width - 16.0, height - 80.0 * scale), desktop, scale }
    }

    #[test]
    fn a_first_window_follows_the_scale_and_fits_the_monitor() {
        let first = |screen: Screen| screen.place(Placement::default());
        assert_eq!(first(monitor(1920.0, 1080.0, 1.0)), ([1280, 800], None));
        assert_eq!(first(monitor(3840.0, 2160.0, 2.0)), ([2560, 1600], None));
        assert_eq!(first(monitor(1366.0, 768.0, 1.0)), ([1280, 688], None));
    }

    #[test]
    fn a_window_comes_back_unless_it_would_be_out_of_reach() {
        let again =
            |size, corner| monitor(1920.0, 1080.0, 1.0).place(Placement { size: Some(size), corner: Some(corner) });
        assert_eq!(again([900, 700], [-8, -8]), ([900, 700], Some([-8, -8])));
        assert_eq!(again([900, 700], [2100, 40]), ([900, 700], None));
        assert_eq!(again([3000, 2000], [0, -400]), ([1920, 1080], None));
        assert_eq!(again([0, 0], [-32000, -32000]), ([1280, 800], None));
    }
}
