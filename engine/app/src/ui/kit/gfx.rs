//! The drawing context. Screens only ever borrow it, and can change nothing through it but the picture.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use cavein_host::content::{Command, Strings};
use cavein_host::{Pack, StandIns};
use cavein_rules::Message;

use super::style::{self, Style};
use super::textures::{Patience, TextureCache};

pub(crate) struct Gfx {
    pub(crate) ctx: egui::Context,
    pub(crate) pack: Arc<Pack>,
    /// The current game's, or else the pack's.
    pub(crate) strings: Arc<Strings>,
    /// The pictures of the campaign and the level being played.
    pub(crate) stand_ins: StandIns,
    pub(crate) style: Style,
    pub(super) textures: RefCell<TextureCache>,
    /// There is no window, so nothing may be left for a later frame.
    pub(crate) headless: bool,
    /// Of a line, as the last frame ended.
    pub(crate) is_recording_playing: bool,
    /// A gamepad was used more lately than the keyboard or the mouse.
    pub(crate) uses_pad: bool,
    /// False when only the layout is wanted.
    pub(crate) draws_pictures: bool,
    /// The labels that have not fitted, while `check` is asking.
    pub(crate) cut_short: RefCell<Option<BTreeSet<String>>>,
}

impl Gfx {
    pub(crate) fn new(pack: Arc<Pack>, headless: bool) -> Self {
        let ctx = egui::Context::default();
        style::set_fonts(&ctx, &pack.fonts);
        let textures = RefCell::new(TextureCache::new());
        let strings = pack.strings.clone();
        Self {
            ctx,
            strings,
            stand_ins: StandIns::default(),
            pack,
            style: Style::default(),
            textures,
            headless,
            is_recording_playing: false,
            uses_pad: false,
            draws_pictures: true,
            cut_short: RefCell::default(),
        }
    }

    pub(crate) fn set_pack(&mut self, pack: Arc<Pack>) {
        if self.pack.fonts != pack.fonts {
            style::set_fonts(&self.ctx, &pack.fonts);
        }
        self.pack = pack;
    }

    /// Brings the style up to date with the theme and the player's text size.
    pub(crate) fn restyle(&mut self, text_size: u16) {
        let style = Style::new(&self.pack, text_size);
        if self.style != style {
            self.style = style;
            style.apply(&self.ctx);
        }
    }

    pub(crate) fn begin_frame(&mut self, patience: Patience) {
        self.textures.get_mut().begin_frame(&self.ctx, patience);
    }

    pub(crate) fn is_loading_pictures(&self) -> bool {
        self.textures.borrow().is_loading()
    }

    /// Seconds since the window opened, as of the frame being drawn.
    pub(crate) fn now(&self) -> f64 {
        self.ctx.input(|input| input.time)
    }

    /// Asks for the next frame as soon as may be.
    pub(crate) fn redraw(&self) {
        self.ctx.request_repaint();
    }

    pub(crate) fn redraw_in(&self, seconds: f64) {
        self.ctx.request_repaint_after(Duration::from_secs_f64(seconds.clamp(0.001, 3600.0)));
    }

    pub(crate) fn text(&self, id: &str) -> String {
        self.strings.say(&Message::new(id.to_owned()))
    }

    /// A string that names a key may have a twin for the gamepad.
    pub(crate) fn say(&self, message: &Message) -> String {
        if self.uses_pad {
            let twin = format!("{}_on_pad", message.id);
            if self.strings.get(&twin) != twin {
                return self.strings.say(&Message { id: twin.into(), ..message.clone() });
            }
        }
        self.strings.say(message)
    }

    pub(crate) fn note_cut_short(&self, label: &str) {
        if let Some(labels) = &mut *self.cut_short.borrow_mut() {
            labels.insert(label.into());
        }
    }

    pub(crate) fn command_name(&self, command: Command) -> String {
        self.text(&format!("command.{}", command.id()))
    }

    /// `page` counts from 0.
    pub(crate) fn page_label(&self, page: usize, pages: usize) -> String {
        self.say(&Message::new("title.page").with("page", page + 1).with("pages", pages))
    }
}
