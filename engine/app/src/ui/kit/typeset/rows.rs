//! Puts the pieces of each line in the order seen, and makes a galley of them.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::FontsView;
use egui::epaint::text::{Glyph, PlacedRow, Row};
use egui::text::LayoutJob;
use egui::{Align, Galley, Rect, TextFormat, pos2, vec2};
use unicode_bidi::BidiInfo;

use super::paragraph::Paragraph;
use super::pieces::Piece;
use super::wrap::{self, Line};

/// `rough` is egui's own attempt, which supplies the fields that only egui can fill.
pub(super) fn galley(fonts: &mut FontsView, job: &LayoutJob, rough: &Galley) -> Galley {
    let mut galley = rough.clone();
    let (Some(first), Some(model)) = (job.sections.first(), rough.rows.first()) else { return galley };
    let mut blank = Row::clone(model);
    blank.glyphs.clear();
    blank.visuals = Default::default();

    let paragraphs = Paragraph::all_in(job);
    let (lines, elided) = shown_lines(fonts, job, &paragraphs, first.leading_space);
    let mut rows = Vec::new();
    for (paragraph, line) in &lines {
        rows.push(row(fonts, paragraph, line, blank.clone(), rough.pixels_per_point));
    }
    let indent = |index| if index == 0 { first.leading_space } else { 0.0 };
    let widest = rows.iter().enumerate().map(|(index, row)| indent(index) + row.size.x).fold(0.0, f32::max);

    galley.rows.clear();
    galley.elided = elided;
    (galley.rect, galley.mesh_bounds) = (Rect::ZERO, Rect::NOTHING);
    (galley.num_vertices, galley.num_indices) = (0, 0);
    for (index, (row, (paragraph, line))) in rows.into_iter().zip(&lines).enumerate() {
        let left = match job.halign {
            Align::Min if paragraph.level.is_rtl() => widest - row.size.x,
            Align::Min => indent(index),
            Align::Center => -row.size.x / 2.0,
            Align::Max => -row.size.x,
        };
        // A label that follows other widgets in a wrapped row goes on below them.
        let top = if index == 0 { 0.0 } else { galley.rect.bottom().max(job.first_row_min_height) };
        let pos = pos2(left, top).round_to_pixels(rough.pixels_per_point);
        galley.rect |= Rect::from_min_size(pos, row.size);
        galley.mesh_bounds |= row.visuals.mesh_bounds.translate(pos.to_vec2());
        galley.num_vertices += row.visuals.mesh.vertices.len();
        galley.num_indices += row.visuals.mesh.indices.len();
        let ends_with_newline = index + 1 < lines.len() && line.range.end == paragraph.text.len();
        galley.rows.push(PlacedRow { pos, row: Arc::new(row), ends_with_newline });
    }
    galley.rect = galley.rect.round_ui();
    galley
}

/// And whether any text is left over.
fn shown_lines<'a>(
    fonts: &mut FontsView,
    job: &LayoutJob,
    paragraphs: &'a [Paragraph<'a>],
    indent: f32,
) -> (Vec<(&'a Paragraph<'a>, Line)>, bool) {
    let room = job.effective_wrap_width();
    let mut shown: Vec<(&Paragraph, Line)> = Vec::new();
    for paragraph in paragraphs {
        for line in wrap::lines(fonts, paragraph, room, if shown.is_empty() { indent } else { 0.0 }) {
            if shown.len() == job.wrap.max_rows {
                if let Some((paragraph, last)) = shown.last_mut() {
                    *last = wrap::cut_short(fonts, paragraph, last.range.start, room);
                }
                return (shown, true);
            }
            shown.push((paragraph, line));
        }
    }
    (shown, false)
}

fn row(fonts: &mut FontsView, paragraph: &Paragraph, line: &Line, mut row: Row, scale: f32) -> Row {
    let pieces = line.pieces(fonts, paragraph);
    // The family's first font sets the height and the baseline, whichever fonts the letters come from.
    let (mut height, mut baseline) = extent(fonts, paragraph.format(line.range.start));
    for piece in &pieces {
        let (piece_height, piece_baseline) = extent(fonts, paragraph.format(piece.clusters[0].at));
        height = height.max(piece_height);
        baseline = baseline.max(piece_baseline);
    }
    let levels: Vec<_> = pieces.iter().map(|piece| piece.level).collect();
    let mut left = 0.0;
    for index in BidiInfo::reorder_visual(&levels) {
        add_piece(&mut row, paragraph, &pieces[index], left.round_to_pixels(scale), baseline);
        left += pieces[index].width();
    }
    row.size = vec2(left, height);
    row.visuals.mesh_bounds = row.visuals.mesh.calc_bounds();
    row.visuals.glyph_vertex_range = 0..row.visuals.mesh.vertices.len();
    row
}

/// The height of a row, and of the part above its baseline.
fn extent(fonts: &mut FontsView, format: &TextFormat) -> (f32, f32) {
    let space = fonts.layout_job(LayoutJob::single_section(" ".into(), format.clone()));
    let glyph = space.rows.first().and_then(|row| row.glyphs.first());
    (space.rect.height(), glyph.map_or(0.0, |glyph| glyph.pos.y))
}

fn add_piece(row: &mut Row, paragraph: &Paragraph, piece: &Piece, left: f32, baseline: f32) {
    let Some(shaped) = piece.shaped.rows.first() else { return };
    let shift = vec2(left, baseline - shaped.glyphs.first().map_or(0.0, |glyph| glyph.pos.y));
    let mut mesh = shaped.visuals.mesh.clone();
    mesh.translate(shift);
    for (glyph, cluster) in shaped.glyphs.iter().zip(clusters_of(piece, &shaped.glyphs)) {
        // egui pads its rows with empty glyphs.
        if glyph.uv_rect.is_nothing() && glyph.advance_width == 0.0 {
            continue;
        }
        if !glyph.uv_rect.is_nothing() {
            for vertex in mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4) {
                vertex.color = paragraph.format(piece.clusters[cluster].at).color;
            }
        }
        let mut glyph = *glyph;
        glyph.pos += shift;
        glyph.first_vertex += row.visuals.mesh.vertices.len() as u32;
        row.glyphs.push(glyph);
    }
    row.visuals.mesh.append(mesh);
}

/// Which of the piece's clusters each glyph draws. egui tells only the first character of a glyph's cluster.
fn clusters_of(piece: &Piece, glyphs: &[Glyph]) -> Vec<usize> {
    /// A ligature may stand for this many clusters.
    const REACH: usize = 4;
    let is_rtl = piece.level.is_rtl();
    let mut clusters = vec![0; glyphs.len()];
    let (mut current, mut drawn) = (0, 0);
    for step in 0..glyphs.len() {
        let index = if is_rtl { glyphs.len() - 1 - step } else { step };
        let glyph = &glyphs[index];
        // Left to right there is a glyph for each character. The other way, only a letter moves the pen.
        if is_rtl && glyph.advance_width == 0.0 {
            clusters[index] = current;
            continue;
        }
        let expected = if is_rtl { 1 } else { piece.clusters[current].text.chars().count() };
        let mut later = piece.clusters[current + 1..].iter().take(REACH);
        if drawn >= expected
            && let Some(skipped) = later.position(|cluster| cluster.text.starts_with(glyph.chr))
        {
            current += 1 + skipped;
            drawn = 0;
        }
        drawn += 1;
        clusters[index] = current;
    }
    clusters
}
