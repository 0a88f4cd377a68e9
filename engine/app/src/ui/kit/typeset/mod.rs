//! Lays out the text that egui cannot: right-to-left and Indic scripts, and soft hyphens.
//!
//! egui shapes each stretch of one font, and turns it round if its first letter is Arabic or Hebrew. It then sets those
//! stretches from left to right and wraps the result. So it is given only pieces that it gets right, and they are
//! wrapped and ordered here.

mod direction;
mod paragraph;
mod pieces;
mod rows;
#[cfg(test)]
mod tests;
mod wrap;

use std::sync::Arc;

use egui::cache::FramePublisher;
use egui::layers::ShapeIdx;
use egui::text::LayoutJob;
use egui::{Context, Galley, LayerId, Shape, vec2};

pub(crate) use direction::is_right_to_left;

const SOFT_HYPHEN: char = '\u{AD}';

/// Text that needs more rows than egui left for it is made smaller, by these steps.
const SCALES: [f32; 5] = [1.0, 0.94, 0.88, 0.8, 0.7];

/// Each of egui's galleys, by its address, with what is drawn in its place. Holding it keeps that address unique, and
/// egui makes a new one whenever its glyphs move.
type Replacements = FramePublisher<(usize, Fit), (Arc<Galley>, Arc<Galley>)>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fit {
    /// It takes the room that it needs.
    Exact,
    /// It takes the room that egui thought it needed.
    InPlace,
}

fn is_needed(text: &str) -> bool {
    let is_special = |c| {
        matches!(c,
            SOFT_HYPHEN
            | '\u{590}'..='\u{DFF}' // Hebrew to Sinhala
            | '\u{200F}' | '\u{202B}' | '\u{202E}' | '\u{2067}' // Marks that turn text round
            | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' // Presentation forms
            | '\u{10800}'..='\u{10FFF}' | '\u{1E800}'..='\u{1EFFF}' // Rarer right-to-left scripts
        )
    };
    !text.is_ascii() && text.contains(is_special)
}

/// As `Painter::layout_job`, for a caller that depends on the exact rows or size, or paints outside any `Area`.
pub(crate) fn lay_out(ctx: &Context, job: LayoutJob) -> Arc<Galley> {
    let rough = ctx.fonts_mut(|fonts| fonts.layout_job(job));
    if !is_needed(rough.text()) {
        return rough;
    }
    let exact = remembered(ctx, &rough, Fit::Exact, || ctx.fonts_mut(|fonts| rows::galley(fonts, &rough.job, &rough)));
    // It stands for itself, so that `mend_frame` leaves it alone.
    remember(ctx, &exact, Fit::InPlace, &exact);
    exact
}

/// Sets again whatever text needs it among all that has been painted, each in the room that egui gave it.
pub(crate) fn mend_frame(ctx: &Context) {
    let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
    if !layers.contains(&LayerId::background()) {
        layers.push(LayerId::background());
    }
    for layer in layers {
        for (index, rough) in texts_to_mend(ctx, layer) {
            let mended = remembered(ctx, &rough, Fit::InPlace, || in_place_of(ctx, &rough));
            ctx.graphics_mut(|graphics| {
                graphics.entry(layer).mutate_shape(index, |painted| {
                    if let Shape::Text(text) = &mut painted.shape {
                        text.galley = mended;
                    }
                });
            });
        }
    }
}

fn texts_to_mend(ctx: &Context, layer: LayerId) -> Vec<(ShapeIdx, Arc<Galley>)> {
    let mut found = Vec::new();
    ctx.graphics(|graphics| {
        let Some(shapes) = graphics.get(layer) else { return };
        for (index, painted) in shapes.all_entries().enumerate() {
            if let Shape::Text(text) = &painted.shape
                && is_needed(text.galley.text())
                && !is_sound_field(&text.galley)
            {
                found.push((ShapeIdx(index), text.galley.clone()));
            }
        }
    });
    found
}

/// A text field's caret and selection belong to egui's own rows, which will do unless they run the wrong way.
fn is_sound_field(galley: &Galley) -> bool {
    // Only text fields ask for this.
    galley.job.keep_trailing_whitespace && !galley.text().contains(direction::is_right_to_left_letter)
}

fn remembered(ctx: &Context, rough: &Arc<Galley>, fit: Fit, make: impl FnOnce() -> Galley) -> Arc<Galley> {
    let key = (Arc::as_ptr(rough).addr(), fit);
    let known = ctx.memory_mut(|memory| memory.caches.cache::<Replacements>().get(&key).cloned());
    let galley = known.map_or_else(|| Arc::new(make()), |(_, galley)| galley);
    remember(ctx, rough, fit, &galley);
    galley
}

fn remember(ctx: &Context, rough: &Arc<Galley>, fit: Fit, galley: &Arc<Galley>) {
    let key = (Arc::as_ptr(rough).addr(), fit);
    ctx.memory_mut(|memory| memory.caches.cache::<Replacements>().set(key, (rough.clone(), galley.clone())));
}

fn in_place_of(ctx: &Context, rough: &Galley) -> Galley {
    let mut job = LayoutJob::clone(&rough.job);
    if job.wrap.max_width.is_finite() && !rough.elided {
        // Rounding alone must not cost a row.
        job.wrap.max_width = rough.rect.width() + 2.0;
    }
    let mut galley = rough.clone();
    for scale in SCALES {
        for (section, original) in job.sections.iter_mut().zip(&rough.job.sections) {
            let size = original.format.font_id.size;
            section.format.font_id.size = if scale < 1.0 { (size * scale).round().max(1.0) } else { size };
        }
        galley = ctx.fonts_mut(|fonts| rows::galley(fonts, &job, rough));
        if galley.rect.height() <= rough.rect.height() + 1.0 && (rough.elided || !galley.elided) {
            break;
        }
    }
    if is_right_to_left(rough.text()) && job.halign == egui::Align::Min {
        let shift = rough.rect.right() - galley.rect.right();
        move_right(&mut galley, shift);
    }
    galley
}

fn move_right(galley: &mut Galley, distance: f32) {
    let shift = vec2((distance * galley.pixels_per_point).round() / galley.pixels_per_point, 0.0);
    for row in &mut galley.rows {
        row.pos += shift;
    }
    galley.rect = galley.rect.translate(shift);
    galley.mesh_bounds = galley.mesh_bounds.translate(shift);
}
