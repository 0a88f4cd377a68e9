//! Pictures as textures, each drawn at the very size that it is shown. Drawing is done on other threads; meanwhile the
//! picture is shown at whatever size or pose is already there.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use cavein_host::assets::Art;
use egui::emath::{GuiRounding, Rot2};
use egui::{
    Color32, ColorImage, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2, pos2, vec2,
};

use super::shell::Shell;

/// Wider pictures have a thread of their own, so that small ones never queue behind them.
const LARGE: u32 = 700;

/// How long a frame waits for pictures that it has nothing to show in place of.
const PATIENCE: Duration = Duration::from_millis(45);

/// Beyond this many bytes, textures that are not on screen are dropped.
const BUDGET: usize = 96 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    id: String,
    poses: String,
}

struct Order {
    key: Key,
    art: Art,
    width: u32,
}

struct Drawn {
    art: Art,
    width: u32,
    texture: TextureHandle,
    last_shown: u64,
}

#[derive(Default)]
struct Entry {
    sizes: Vec<Drawn>,
    ordered: bool,
}

pub(super) struct Gallery {
    entries: HashMap<Key, Entry>,
    orders: [Sender<Order>; 2],
    deliveries: Receiver<(Order, ColorImage)>,
    frame: u64,
    /// None when there is no window, and every picture is waited for.
    deadline: Option<Instant>,
}

impl Gallery {
    pub(super) fn new() -> Self {
        let (deliver, deliveries) = mpsc::channel();
        let orders = [deliver.clone(), deliver].map(|deliver| {
            let (orders, inbox) = mpsc::channel::<Order>();
            std::thread::spawn(move || {
                for order in inbox {
                    let bitmap = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                        order.art.draw(&order.key.poses, order.width)
                    }))
                    .ok()
                    .flatten();
                    let image = bitmap.map_or_else(
                        || ColorImage::new([1, 1], Color32::TRANSPARENT),
                        |bitmap| ColorImage::from_rgba_premultiplied([bitmap.width, bitmap.height], &bitmap.pixels),
                    );
                    let _ = deliver.send((order, image)).map(|()| crate::platform::wake());
                }
            });
            orders
        });
        Self { entries: HashMap::new(), orders, deliveries, frame: 0, deadline: None }
    }

    pub(super) fn begin_frame(&mut self, ctx: &egui::Context, wait_for_all: bool) {
        self.frame += 1;
        self.deadline = (!wait_for_all).then(|| Instant::now() + PATIENCE);
        while let Ok(delivery) = self.deliveries.try_recv() {
            self.receive(ctx, delivery);
        }
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.entries.values().any(|entry| entry.ordered)
    }

    fn receive(&mut self, ctx: &egui::Context, (order, image): (Order, ColorImage)) {
        let frame = self.frame;
        if self.entries.values().flat_map(|entry| &entry.sizes).map(|drawn| drawn.texture.byte_size()).sum::<usize>()
            > BUDGET
        {
            self.entries.values_mut().for_each(|entry| entry.sizes.retain(|drawn| drawn.last_shown + 2 > frame));
        }
        let texture = ctx.load_texture("art", image, TextureOptions::LINEAR);
        let entry = self.entries.entry(order.key).or_default();
        entry.sizes.retain(|drawn| drawn.art.is(&order.art) && drawn.last_shown + 2 > frame);
        entry.sizes.push(Drawn { art: order.art, width: order.width, texture, last_shown: frame });
        entry.ordered = false;
    }

    /// Has a picture drawn if it is not there already, and returns it if it is.
    fn order(&mut self, key: &Key, art: &Art, width: u32) -> Option<TextureId> {
        let entry = self.entries.entry(key.clone()).or_default();
        if let Some(drawn) = entry.sizes.iter_mut().find(|drawn| drawn.width == width && drawn.art.is(art)) {
            drawn.last_shown = self.frame;
            return Some(drawn.texture.id());
        }
        if !std::mem::replace(&mut entry.ordered, true) {
            let _ = self.orders[usize::from(width > LARGE)].send(Order { key: key.clone(), art: art.clone(), width });
        }
        None
    }

    fn texture(&mut self, ctx: &egui::Context, key: &Key, art: &Art, width: u32) -> Option<TextureId> {
        loop {
            if let Some(texture) = self.order(key, art, width) {
                return Some(texture);
            }
            let at_rest = Key { id: key.id.clone(), poses: String::new() };
            let stand_in = [key, &at_rest]
                .into_iter()
                .find_map(|key| self.entries.get(key)?.sizes.iter().min_by_key(|drawn| drawn.width.abs_diff(width)));
            let current = stand_in.is_some_and(|drawn| drawn.art.is(art));
            let stand_in = stand_in.map(|drawn| drawn.texture.id());
            let delivery = match self.deadline {
                None => self.deliveries.recv().ok(),
                Some(_) if current => None,
                Some(deadline) => self.deliveries.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            };
            let Some(delivery) = delivery else { return stand_in };
            self.receive(ctx, delivery);
        }
    }
}

/// How to show a picture.
#[derive(Clone, Copy)]
pub(super) struct Sprite<'a> {
    pub(super) id: &'a str,
    pub(super) poses: &'a str,
    /// In points, before `stretch`.
    pub(super) width: f32,
    /// The point of the picture, from 0 to 1 each way, that is placed, turned about and stretched about.
    pub(super) anchor: Vec2,
    /// Changes its size without having it drawn again. Below zero mirrors it.
    pub(super) stretch: Vec2,
    pub(super) turn: f32,
    pub(super) tint: Color32,
}

impl<'a> Sprite<'a> {
    pub(super) fn new(id: &'a str, width: f32) -> Self {
        Self {
            id,
            poses: "",
            width,
            anchor: Vec2::splat(0.5),
            stretch: Vec2::splat(1.0),
            turn: 0.0,
            tint: Color32::WHITE,
        }
    }

    pub(super) fn faded(self, opacity: f32) -> Self {
        Self { tint: self.tint.gamma_multiply(opacity.clamp(0.0, 1.0)), ..self }
    }
}

impl Shell {
    fn texture_request(&self, sprite: &Sprite) -> Option<(Key, Art, u32)> {
        let art = self.pack.art.get(sprite.id)?;
        let poses: Vec<&str> = sprite.poses.split_whitespace().filter(|pose| art.has_pose(pose)).collect();
        Some((
            Key { id: sprite.id.into(), poses: poses.join(" ") },
            art.clone(),
            (sprite.width * self.ctx.pixels_per_point()).round().clamp(1.0, 4096.0) as u32,
        ))
    }

    /// Has a picture drawn before it is needed.
    pub(super) fn prepare(&mut self, sprite: Sprite) {
        if let Some((key, art, width)) = self.texture_request(&sprite) {
            self.gallery.order(&key, &art, width);
        }
    }

    /// Height over width.
    pub(super) fn aspect(&self, id: &str) -> f32 {
        self.pack.art.get(id).map_or(1.0, Art::aspect)
    }

    pub(super) fn draw(&mut self, painter: &Painter, sprite: Sprite, place: Pos2) {
        self.draw_copies(painter, sprite, [place]);
    }

    /// Draws one picture in many places, as one batch.
    pub(super) fn draw_copies(&mut self, painter: &Painter, sprite: Sprite, places: impl IntoIterator<Item = Pos2>) {
        let Some((key, art, width)) = self.texture_request(&sprite) else { return };
        let Some(texture) = self.gallery.texture(&self.ctx, &key, &art, width) else { return };
        let scale = self.ctx.pixels_per_point();
        let size = vec2(width as f32, (width as f32 * art.aspect()).round()) / (width as f32 / sprite.width).min(scale);
        let mut mesh = Mesh::with_texture(texture);
        for place in places {
            let corner = (place - size * sprite.anchor).round_to_pixels(scale);
            let (pivot, first) = (corner + size * sprite.anchor, mesh.vertices.len());
            mesh.add_rect_with_uv(
                Rect::from_min_size(corner, size),
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                sprite.tint,
            );
            mesh.vertices[first..].iter_mut().for_each(|vertex| {
                vertex.pos = pivot + Rot2::from_angle(sprite.turn) * ((vertex.pos - pivot) * sprite.stretch)
            });
        }
        painter.add(mesh);
    }

    /// The width at which a picture covers an area.
    pub(super) fn covering_width(&self, id: &str, area: Rect) -> f32 {
        area.width().max(area.height() / self.aspect(id))
    }

    /// Fills an area with a picture, cropping whatever overhangs, and more from its foot than its head.
    pub(super) fn draw_backdrop(&mut self, painter: &Painter, id: &str, area: Rect, tint: Color32) {
        let sprite = Sprite::new(id, self.covering_width(id, area));
        let texture = self
            .texture_request(&sprite)
            .and_then(|(key, art, width)| self.gallery.texture(&self.ctx, &key, &art, width));
        let shown = area.size() / vec2(sprite.width, sprite.width * self.aspect(id));
        match texture {
            Some(texture) => painter.image(
                texture,
                area,
                Rect::from_min_size(((Vec2::splat(1.0) - shown) * vec2(0.5, 0.25)).to_pos2(), shown),
                tint,
            ),
            None => painter.rect_filled(area, 0.0, self.look.night),
        };
    }
}
