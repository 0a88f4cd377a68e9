//! How a piece looks at one instant, at rest or in motion.

use std::f32::consts::PI;

use cavein_host::content::Motion;
use cavein_rules::Cell;
use egui::{Pos2, Vec2, vec2};

use super::animator::Tween;
use crate::ui::board::{Geometry, Transform};
use crate::ui::kit::motion::{ease, is_blinking};

/// Breathing and blinking. Pieces with different numbers are out of step.
pub(super) fn idle(feet: Pos2, number: usize, now: f64) -> Transform<'static> {
    let breath = (now * 2.2 + number as f64).sin() as f32 * 0.015;
    let poses = if is_blinking(now, number) { "blink" } else { "" };
    Transform { stretch: vec2(1.0 - breath, 1.0 + breath), poses, ..Transform::at(feet) }
}

/// On its way to `cell`.
pub(super) fn moving(
    tween: &Tween,
    cell: Cell,
    geometry: &Geometry,
    now: f64,
    reduced_motion: bool,
) -> Transform<'static> {
    let still = Transform::at(geometry.feet(cell));
    let (part, from) = (tween.progress(now), tween.from.map(|cell| geometry.feet(cell)));
    let facing = vec2(if from.is_some_and(|from| from.x > still.feet.x) { -1.0 } else { 1.0 }, 1.0);
    let moving = Transform { poses: "move", stretch: facing, ..still };
    match (tween.motion, from) {
        (Motion::Slide, Some(from)) => {
            Transform { feet: from.lerp(still.feet, ease(part)), lift: (part * PI).sin() * 0.08, ..moving }
        }
        (Motion::Arc, Some(from)) => {
            let height = (part * PI).sin();
            Transform {
                feet: from.lerp(still.feet, part),
                lift: height * 0.75,
                stretch: facing * (1.0 + 0.12 * height),
                turn: (part - 0.5) * 0.4 * facing.x * height,
                ..moving
            }
        }
        (Motion::Warp, _) => {
            let (feet, there) = match from {
                Some(from) if part < 0.5 => (from, 1.0 - 2.0 * part),
                Some(_) => (still.feet, 2.0 * part - 1.0),
                None => (still.feet, part),
            };
            Transform {
                feet,
                opacity: there,
                stretch: if reduced_motion { still.stretch } else { vec2(0.2 + 0.8 * there, 1.6 - 0.6 * there) },
                poses: "move",
                ..still
            }
        }
        (Motion::Slide | Motion::Arc, None) => {
            Transform { lift: (1.0 - part).powi(2) * 1.2, opacity: (part * 3.0).min(1.0), ..still }
        }
        (Motion::Bump, _) => Transform {
            feet: still.feet + vec2((part * 22.0).sin() * (1.0 - part) * 0.12 * geometry.width, 0.0),
            poses: "blink",
            ..still
        },
        (Motion::Fall, _) if reduced_motion => Transform { opacity: 1.0 - part, ..still },
        (Motion::Fall, _) => Transform {
            stretch: Vec2::splat(1.0 - ease(part)),
            turn: part * part * 5.0,
            opacity: 1.0 - part * part,
            ..moving
        },
        _ => still,
    }
}
