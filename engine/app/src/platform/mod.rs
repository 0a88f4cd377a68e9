//! The machine's side of the window: events in, triangles and samples out. The interface itself is in `ui`.

#[cfg_attr(all(windows, target_env = "gnu"), path = "silence.rs")]
mod audio;
mod gpu;
mod headless;
mod heap;
mod input;
mod landmarks;
mod pacing;
mod textures;
#[cfg(target_os = "linux")]
mod x11;

use std::time::{Duration, Instant};

pub(crate) use audio::Speakers;
use cavein_host::Base;
pub(crate) use headless::Headless;
pub(crate) use input::{Input, Press};
use macroquad::miniquad::{self, conf, window};
pub(crate) use pacing::wake;

use crate::ui::App;

const USUAL_SIZE: [i32; 2] = [1280, 800];

/// The size at which to open the window, or `None` if there is no display for one.
pub(crate) fn window_size() -> Option<[i32; 2]> {
    #[cfg(target_os = "linux")]
    return x11::fit_to_screen(USUAL_SIZE);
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
pub(crate) fn run(size: [i32; 2], base: &Base, make_app: impl FnOnce() -> Option<App> + Send + 'static) -> bool {
    let loading = std::thread::spawn(move || make_app().map(|app| app.warmed_up(size.map(|side| side as f32).into())));
    let config = conf::Conf {
        window_title: "Cave-In".into(),
        window_width: size[0],
        window_height: size[1],
        high_dpi: true,
        sample_count: 0,
        icon: icon(base),
        platform: conf::Platform { linux_wm_class: "cavein", ..Default::default() },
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

async fn show(mut app: App, first_textures: egui::TexturesDelta) {
    macroquad::input::prevent_quit();
    let subscriber = macroquad::input::utils::register_input_subscriber();
    let (mut events, mut painter, pacer) = (input::Events::default(), gpu::Painter::new(), pacing::Pacer::new());
    painter.update_textures(first_textures.into());
    let landmarks = landmarks::Landmarks::from_environment();
    let (opened, mut due, mut full_screen, mut last_size) = (Instant::now(), Some(Instant::now()), false, (0.0, 0.0));
    let (mut cursor, mut frame) = (egui::CursorIcon::Default, gpu::Frame::default());
    let mut trimmer = heap::Trimmer::new();
    while !app.has_quit() {
        macroquad::input::utils::repeat_all_miniquad_input(&mut events, subscriber);
        let (size, closing) = (window::screen_size(), macroquad::input::is_quit_requested());
        let must_run = |events: &input::Events| events.is_waiting() || closing || size != last_size;
        // What the wait saw arrive is delivered only with the next frame, so this one may just repeat the last.
        let woken = pacer.wait(if must_run(&events) { Some(Instant::now()) } else { due });
        let began = Instant::now();
        let mut shown = None;
        if woken || must_run(&events) {
            let scale = crate::ui::scale(size.into());
            let mut input = Input { closing, ..Input::new(size.into(), scale, opened.elapsed().as_secs_f64()) };
            events.deliver(&mut input, scale, app.is_ready_for_input());
            let mut output = app.frame(input);
            let delay =
                output.viewport_output.values().map(|viewport| viewport.repaint_delay).min().unwrap_or(Duration::MAX);
            (due, last_size) = (began.checked_add(delay), size);
            obey(&mut output.platform_output, &mut cursor);
            shown = landmarks.as_ref().map(|_| landmarks::describe(&app, &output));
            painter.update_textures(output.textures_delta.into());
            frame = gpu::Frame { scale, triangles: app.context().tessellate(output.shapes, output.pixels_per_point) };
        }
        painter.paint(&frame);
        if std::mem::replace(&mut full_screen, app.wants_full_screen()) != full_screen {
            window::set_fullscreen(full_screen);
        }
        macroquad::window::next_frame().await;
        landmarks.iter().zip(shown).for_each(|(landmarks, shown)| landmarks.write(shown, began.elapsed()));
        trimmer.trim_if_due();
    }
}

fn obey(output: &mut egui::PlatformOutput, cursor: &mut egui::CursorIcon) {
    for command in output.commands.drain(..) {
        if let egui::OutputCommand::CopyText(text) = command {
            window::clipboard_set(&text);
        }
    }
    if std::mem::replace(cursor, output.cursor_icon) != output.cursor_icon {
        window::show_mouse(*cursor != egui::CursorIcon::None);
        window::set_mouse_cursor(match cursor {
            egui::CursorIcon::PointingHand => miniquad::CursorIcon::Pointer,
            egui::CursorIcon::Text => miniquad::CursorIcon::Text,
            egui::CursorIcon::ResizeHorizontal => miniquad::CursorIcon::EWResize,
            _ => miniquad::CursorIcon::Default,
        });
    }
}
