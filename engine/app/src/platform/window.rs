//! Opening the window, and its loop of frames.

use std::time::{Duration, Instant};

use cavein_host::Base;
use egui::Vec2;
use macroquad::miniquad::{self, conf, window};

use super::application::Application;
use super::events::Events;
use super::gpu::{Frame, Painter};
use super::heap::Trimmer;
use super::input::{self, Input};
use super::landmarks::{self, Landmarks};
use super::pacing::Pacer;
use super::textures::TextureChanges;

const USUAL_SIZE: [i32; 2] = [1280, 800];

/// The size at which to open the window, or `None` if there is no display for one.
pub(crate) fn window_size() -> Option<[i32; 2]> {
    #[cfg(target_os = "linux")]
    return super::x11::fit_to_screen(USUAL_SIZE);
    #[cfg(not(target_os = "linux"))]
    Some(USUAL_SIZE)
}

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
    size: [i32; 2],
    base: &Base,
    make_app: impl FnOnce() -> Option<A> + Send + 'static,
) -> bool {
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
        if let Some((app, textures)) = loading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            show(app, textures).await;
        }
    };
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| macroquad::Window::from_config(config, frames))) {
        Err(panic) if opened.get() => std::panic::resume_unwind(panic),
        result => result.is_ok(),
    }
}

async fn show(mut app: impl Application, first_textures: TextureChanges) {
    macroquad::input::prevent_quit();
    let subscriber = macroquad::input::utils::register_input_subscriber();
    let mut events = Events::default();
    let mut painter = Painter::new();
    painter.update_textures(first_textures);
    let pacer = Pacer::new();
    let landmarks = Landmarks::from_environment();
    let mut trimmer = Trimmer::new();
    let opened = Instant::now();
    let mut due = Some(opened);
    let mut full_screen = false;
    let mut last_size = Vec2::ZERO;
    let mut cursor = egui::CursorIcon::Default;
    let mut frame = Frame::default();
    while !app.has_quit() {
        macroquad::input::utils::repeat_all_miniquad_input(&mut events, subscriber);
        let size = Vec2::from(window::screen_size());
        let closing = macroquad::input::is_quit_requested();
        let must_run = events.is_waiting() || closing || size != last_size;
        // What the wait saw arrive is delivered only with the next frame, so this one may just repeat the last.
        let woken = pacer.wait(if must_run { Some(Instant::now()) } else { due });
        let began = Instant::now();
        let mut shown = None;
        if woken || must_run {
            let scale = input::scale(size);
            let mut input = Input { closing, ..Input::new(size, opened.elapsed().as_secs_f64()) };
            events.deliver(&mut input, scale, app.is_ready_for_input());
            let mut output = app.frame(input);
            let delay = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
            due = began.checked_add(delay.unwrap_or(Duration::MAX));
            last_size = size;
            apply_output(&mut output.platform_output, &mut cursor);
            if landmarks.is_some() {
                shown = Some(landmarks::describe(&app, &output));
            }
            painter.update_textures(output.textures_delta.into());
            frame = Frame { scale, triangles: app.context().tessellate(output.shapes, output.pixels_per_point) };
        }
        painter.paint(&frame);
        if full_screen != app.wants_full_screen() {
            full_screen = !full_screen;
            window::set_fullscreen(full_screen);
        }
        macroquad::window::next_frame().await;
        if let Some(landmarks) = &landmarks
            && let Some(shown) = shown
        {
            landmarks.write(shown, began.elapsed());
        }
        trimmer.trim_if_due();
    }
}

/// Sets the clipboard and the mouse's cursor.
fn apply_output(output: &mut egui::PlatformOutput, cursor: &mut egui::CursorIcon) {
    for command in output.commands.drain(..) {
        if let egui::OutputCommand::CopyText(text) = command {
            window::clipboard_set(&text);
        }
    }
    if *cursor != output.cursor_icon {
        *cursor = output.cursor_icon;
        window::show_mouse(*cursor != egui::CursorIcon::None);
        window::set_mouse_cursor(match cursor {
            egui::CursorIcon::PointingHand => miniquad::CursorIcon::Pointer,
            egui::CursorIcon::Text => miniquad::CursorIcon::Text,
            egui::CursorIcon::ResizeHorizontal => miniquad::CursorIcon::EWResize,
            _ => miniquad::CursorIcon::Default,
        });
    }
}
