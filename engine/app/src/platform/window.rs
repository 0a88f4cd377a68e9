//! Opening the window, and its loop of frames.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use cavein_host::Base;
use cavein_host::store::{Placement, Shared};
use egui::Vec2;
use macroquad::miniquad::{self, conf, window};

use super::application::Application;
use super::clipboard;
use super::desktop::Desktop;
use super::events::Events;
use super::gpu::{Frame, Painter};
use super::heap::Trimmer;
use super::input::{self, Input, PadEvent};
use super::landmarks::{self, Landmarks};
use super::pacing::Pacer;
use super::screen::Screen;
use super::system::System;
use super::textures::TextureChanges;

/// How often to ask whether a button that is held has been let go outside the window.
const BETWEEN_LOOKS_AT_THE_MOUSE: Duration = Duration::from_millis(50);

fn icon(base: &Base) -> Option<conf::Icon> {
    let art = base.picture("ui/icon")?;
    let pixels = |size: u32| art.draw("", size).map(|bitmap| bitmap.pixels).unwrap_or_default();
    Some(conf::Icon {
        small: pixels(16).try_into().ok()?,
        medium: pixels(32).try_into().ok()?,
        big: pixels(64).try_into().ok()?,
    })
}

/// Runs until the player quits. `make_app` runs on another thread while the window opens, and `None` closes it again.
/// False if the window could not be opened.
pub(crate) fn run<A: Application>(
    screen: Screen,
    mut stored: Shared<Placement>,
    base: &Base,
    make_app: impl FnOnce() -> Option<A> + Send + 'static,
) -> bool {
    let (size, corner) = screen.place(stored.peek().unwrap_or_default());
    let loading = std::thread::spawn(move || {
        let mut app = make_app()?;
        let output = app.warm_up(Input::new(size.map(|side| side as f32).into(), 0.0));
        Some((app, TextureChanges::from(output.textures_delta)))
    });
    let class = base.edition().map_or("cavein", |edition| edition.id.clone().leak());
    let config = conf::Conf {
        window_title: base.edition().map_or("Cave-In".into(), |edition| edition.name.clone()),
        window_width: size[0],
        window_height: size[1],
        high_dpi: true,
        sample_count: 0,
        icon: icon(base),
        platform: conf::Platform { linux_wm_class: class, ..Default::default() },
        ..Default::default()
    };
    // The window library can report a missing GL driver only by panicking.
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let opened = std::rc::Rc::new(std::cell::Cell::new(false));
    let is_open = opened.clone();
    let frames = async move {
        is_open.set(true);
        std::panic::set_hook(usual_hook);
        let desktop = Desktop::current();
        if let Some(corner) = corner {
            desktop.move_to(corner);
        }
        let mut painter = Painter::new();
        painter.rehearse();
        if let Some((app, textures)) = loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            painter.update_textures(textures);
            let placement = show(app, painter, desktop).await;
            // The window has gone, and a place forgotten is not worth a word in the terminal.
            stored.change(&mut Vec::new(), move |stored| *stored = placement);
            clipboard::close();
        }
    };
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| macroquad::Window::from_config(config, frames))) {
        Err(panic) if opened.get() => std::panic::resume_unwind(panic),
        result => result.is_ok(),
    }
}

/// Returns where the window was left.
async fn show(mut app: impl Application, mut painter: Painter, mut desktop: Desktop) -> Placement {
    macroquad::input::prevent_quit();
    let subscriber = macroquad::input::utils::register_input_subscriber();
    let mut events = Events::new(System::HERE);
    let (pad_sender, pad_events) = mpsc::channel();
    let mut pad_sender = Some(pad_sender);
    let pacer = Pacer::new();
    let landmarks = Landmarks::from_environment();
    let mut trimmer = Trimmer::new();
    let opened = Instant::now();
    let mut due = Some(opened);
    let mut full_screen = false;
    let mut last_size = Vec2::ZERO;
    let mut windowed = None;
    let mut pointers = Pointers::default();
    let mut frame = Frame::default();
    while !app.has_quit() {
        clipboard::begin_frame();
        events.strokes.extend(desktop.strokes());
        macroquad::input::utils::repeat_all_miniquad_input(&mut events, subscriber);
        for event in pad_events.try_iter() {
            events.pad_event(event);
        }
        if events.is_dragging()
            && let Some(place) = desktop.unreported_release()
        {
            events.release_buttons(place);
        }
        let dropped = desktop.dropped_files();
        let size = Vec2::from(window::screen_size());
        let closing = macroquad::input::is_quit_requested();
        let must_run = events.is_waiting() || closing || size != last_size || !dropped.is_empty();
        // What the wait saw arrive is delivered only with the next frame, so this one may just repeat the last.
        let woken = pacer.wait(if must_run { Some(Instant::now()) } else { due }, &desktop);
        let began = Instant::now();
        let mut shown = None;
        if woken || must_run {
            let scale = input::scale(size);
            let mut input = Input { closing, dropped, ..Input::new(size, opened.elapsed().as_secs_f64()) };
            events.deliver(&mut input, scale, app.is_ready_for_input());
            let mut output = app.frame(input);
            let delay = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
            let longest = if events.is_dragging() { BETWEEN_LOOKS_AT_THE_MOUSE } else { Duration::MAX };
            due = began.checked_add(delay.unwrap_or(longest).min(longest));
            last_size = size;
            pointers.apply(&mut output.platform_output);
            if landmarks.is_some() {
                shown = Some(landmarks::describe(&app, &output));
            }
            painter.update_textures(output.textures_delta.into());
            frame = Frame { scale, triangles: app.context().tessellate(output.shapes, output.pixels_per_point) };
        }
        painter.paint(&frame);
        if full_screen != app.wants_full_screen() {
            full_screen = !full_screen;
            if full_screen {
                windowed = Some(placement(&desktop));
            }
            desktop.set_full_screen(full_screen);
        }
        macroquad::window::next_frame().await;
        if let Some(landmarks) = &landmarks
            && let Some(shown) = shown
        {
            landmarks.write(shown, began.elapsed());
        }
        if let Some(sender) = pad_sender.take() {
            listen_to_gamepads(sender);
        }
        trimmer.trim_if_due();
    }
    windowed.filter(|_| full_screen).unwrap_or_else(|| placement(&desktop))
}

fn placement(desktop: &Desktop) -> Placement {
    // A Mac reports a window's size in pixels, but opens one in points.
    let scale = if System::HERE == System::Mac { window::dpi_scale() } else { 1.0 };
    let size = Vec2::from(window::screen_size()) / scale;
    Placement { size: Some([size.x as i32, size.y as i32]), corner: desktop.corner() }
}

#[cfg(any(feature = "gamepads", not(target_os = "linux")))]
fn listen_to_gamepads(events: mpsc::Sender<PadEvent>) {
    std::thread::spawn(move || super::gamepad::listen(&events));
}

#[cfg(all(target_os = "linux", not(feature = "gamepads")))]
fn listen_to_gamepads(_events: mpsc::Sender<PadEvent>) {}

/// The mouse's cursor and the text's, as the desktop was last told of them.
#[derive(Default)]
struct Pointers {
    cursor: egui::CursorIcon,
    is_typing: Option<bool>,
}

impl Pointers {
    fn apply(&mut self, output: &mut egui::PlatformOutput) {
        for command in output.commands.drain(..) {
            if let egui::OutputCommand::CopyText(text) = command {
                clipboard::set_text(text);
            }
        }
        // Outside a text field, an input method would take the direction keys for the start of a word.
        let is_typing = output.ime.is_some();
        if self.is_typing.replace(is_typing) != Some(is_typing) && System::HERE == System::Windows {
            window::set_ime_enabled(is_typing);
        }
        if self.cursor != output.cursor_icon {
            self.cursor = output.cursor_icon;
            window::show_mouse(self.cursor != egui::CursorIcon::None);
            window::set_mouse_cursor(match self.cursor {
                egui::CursorIcon::PointingHand => miniquad::CursorIcon::Pointer,
                egui::CursorIcon::Text => miniquad::CursorIcon::Text,
                egui::CursorIcon::ResizeHorizontal => miniquad::CursorIcon::EWResize,
                _ => miniquad::CursorIcon::Default,
            });
        }
    }
}
