//! Pictures as textures, each drawn at the very size that it is shown. Drawing is done on other threads; meanwhile the
//! picture is shown at whatever size or pose is already there.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use cavein_host::assets::Art;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureId, TextureOptions, pos2, vec2};

/// Wider pictures have a thread of their own, so that small ones never queue behind them.
const LARGE: u32 = 700;

const BRIEF: Duration = Duration::from_millis(45);

/// Textures are kept up to this many windowfuls of pixels. Beyond that, those unseen for longest are dropped.
const WINDOWFULS_KEPT: f32 = 6.0;

/// How long a frame waits for pictures that it has nothing to show in place of.
pub(crate) enum Patience {
    None,
    Brief,
    Endless,
}

#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub(super) texture: TextureId,
    /// From 0 to 1 each way. All outside it is transparent, and need not be drawn.
    pub(super) inked: Rect,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) id: String,
    pub(super) poses: String,
}

struct Request {
    key: Key,
    art: Art,
    width: u32,
}

struct Texture {
    art: Art,
    width: u32,
    texture: TextureHandle,
    inked: Rect,
    last_shown: u64,
}

impl Texture {
    fn picture(&self) -> Picture {
        Picture { texture: self.texture.id(), inked: self.inked }
    }
}

#[derive(Default)]
struct Entry {
    sizes: Vec<Texture>,
    pending: bool,
}

pub(super) struct TextureCache {
    entries: HashMap<Key, Entry>,
    workers: [Sender<Request>; 2],
    results: Receiver<(Request, ColorImage, Rect)>,
    frame: u64,
    /// None while every picture is waited for.
    deadline: Option<Instant>,
}

impl TextureCache {
    pub(super) fn new() -> Self {
        let (done, results) = mpsc::channel();
        let workers = [done.clone(), done].map(|done| {
            let (workers, inbox) = mpsc::channel::<Request>();
            std::thread::spawn(move || {
                for request in inbox {
                    let bitmap = request.art.draw(&request.key.poses, request.width);
                    let image = bitmap.map_or_else(
                        || ColorImage::filled([1, 1], Color32::TRANSPARENT),
                        |bitmap| ColorImage::from_rgba_premultiplied([bitmap.width, bitmap.height], &bitmap.pixels),
                    );
                    let inked = inked(&image);
                    if done.send((request, image, inked)).is_ok() {
                        crate::platform::wake();
                    }
                }
            });
            workers
        });
        Self { entries: HashMap::new(), workers, results, frame: 0, deadline: None }
    }

    pub(super) fn begin_frame(&mut self, ctx: &egui::Context, patience: Patience) {
        self.frame += 1;
        self.deadline = match patience {
            Patience::None => Some(Instant::now()),
            Patience::Brief => Some(Instant::now() + BRIEF),
            Patience::Endless => None,
        };
        while let Ok(result) = self.results.try_recv() {
            self.receive(ctx, result);
        }
    }

    pub(super) fn is_loading(&self) -> bool {
        self.entries.values().any(|entry| entry.pending)
    }

    fn receive(&mut self, ctx: &egui::Context, (request, image, inked): (Request, ColorImage, Rect)) {
        let frame = self.frame;
        self.keep_within((ctx.content_rect() * ctx.pixels_per_point()).area() * WINDOWFULS_KEPT);
        let texture = ctx.load_texture("art", image, TextureOptions::LINEAR);
        let entry = self.entries.entry(request.key).or_default();
        entry.sizes.retain(|drawn| drawn.art.is(&request.art) && drawn.last_shown + 2 > frame);
        entry.sizes.push(Texture { art: request.art, width: request.width, texture, inked, last_shown: frame });
        entry.pending = false;
    }

    /// What is on screen stays, however large.
    fn keep_within(&mut self, mut pixels: f32) {
        let mut kept: Vec<&Texture> = self.entries.values().flat_map(|entry| &entry.sizes).collect();
        kept.sort_by_key(|drawn| std::cmp::Reverse(drawn.last_shown));
        let too_many = kept.into_iter().find(|drawn| {
            pixels -= drawn.texture.resolution_vec2().x * drawn.texture.resolution_vec2().y;
            pixels < 0.0
        });
        if let Some(stale) = too_many.map(|drawn| drawn.last_shown.min(self.frame.saturating_sub(2))) {
            for entry in self.entries.values_mut() {
                entry.sizes.retain(|drawn| drawn.last_shown > stale);
            }
        }
    }

    /// Has a picture drawn if it is not there already, and returns it if it is.
    pub(super) fn request(&mut self, key: &Key, art: &Art, width: u32) -> Option<Picture> {
        let entry = self.entries.entry(key.clone()).or_default();
        if let Some(drawn) = entry.sizes.iter_mut().find(|drawn| drawn.width == width && drawn.art.is(art)) {
            drawn.last_shown = self.frame;
            return Some(drawn.picture());
        }
        if !entry.pending {
            entry.pending = true;
            let _ =
                self.workers[usize::from(width > LARGE)].send(Request { key: key.clone(), art: art.clone(), width });
        }
        None
    }

    pub(super) fn texture(&mut self, ctx: &egui::Context, key: &Key, art: &Art, width: u32) -> Option<Picture> {
        loop {
            if let Some(texture) = self.request(key, art, width) {
                return Some(texture);
            }
            let at_rest = Key { id: key.id.clone(), poses: String::new() };
            let fallback = [key, &at_rest]
                .into_iter()
                .find_map(|key| self.entries.get(key)?.sizes.iter().min_by_key(|drawn| drawn.width.abs_diff(width)));
            let current = fallback.is_some_and(|drawn| drawn.art.is(art));
            let fallback = fallback.map(Texture::picture);
            let result = match self.deadline {
                None => self.results.recv().ok(),
                Some(_) if current => None,
                Some(deadline) => self.results.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            };
            let Some(result) = result else { return fallback };
            self.receive(ctx, result);
        }
    }
}

/// With a pixel to spare, into which filtering spreads the edge.
fn inked(image: &ColorImage) -> Rect {
    let [width, height] = image.resolution();
    let mut inked = Rect::NOTHING;
    for (y, row) in image.pixels().chunks(width).enumerate() {
        let is_inked = |pixel: &Color32| *pixel != Color32::TRANSPARENT;
        if let (Some(left), Some(right)) = (row.iter().position(is_inked), row.iter().rposition(is_inked)) {
            inked |= Rect::from_min_max(pos2(left as f32, y as f32), pos2(right as f32 + 1.0, y as f32 + 1.0));
        }
    }
    if inked == Rect::NOTHING {
        return Rect::ZERO;
    }
    let size = vec2(width as f32, height as f32);
    let inked = inked.expand(1.0).intersect(Rect::from_min_size(pos2(0.0, 0.0), size));
    Rect::from_min_max((inked.min.to_vec2() / size).to_pos2(), (inked.max.to_vec2() / size).to_pos2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_well_clear_of_any_ink_is_left_undrawn() {
        let with_ink = |at: &[usize]| {
            let pixels: Vec<u8> = (0..64).flat_map(|pixel| [u8::from(at.contains(&pixel)); 4]).collect();
            inked(&ColorImage::from_rgba_premultiplied([8, 8], &pixels)) * 8.0
        };
        assert_eq!(with_ink(&[]), Rect::ZERO);
        assert_eq!(with_ink(&[3 * 8 + 4]), Rect::from_min_max(pos2(3.0, 2.0), pos2(6.0, 5.0)));
        assert_eq!(with_ink(&[7, 5 * 8 + 2]), Rect::from_min_max(pos2(1.0, 0.0), pos2(8.0, 7.0)));
    }
}
