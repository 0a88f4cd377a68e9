//! The machine's side of the window: events in, triangles and samples out. The interface itself is in `ui`.

mod application;
#[cfg_attr(windows, path = "audio/wasapi.rs")]
#[cfg_attr(not(windows), path = "audio/miniaudio.rs")]
mod audio;
mod clipboard;
#[cfg_attr(not(windows), path = "console/plain.rs")]
#[cfg_attr(windows, path = "console/windows.rs")]
pub(crate) mod console;
#[cfg_attr(target_os = "linux", path = "desktop/x11/mod.rs")]
#[cfg_attr(windows, path = "desktop/windows.rs")]
#[cfg_attr(not(any(windows, target_os = "linux")), path = "desktop/macos.rs")]
mod desktop;
mod events;
#[cfg(any(feature = "gamepads", not(target_os = "linux")))]
mod gamepad;
mod gpu;
mod headless;
mod heap;
mod input;
mod keyboard;
mod landmarks;
mod pacing;
mod raster;
mod screen;
mod system;
mod textures;
mod window;

pub(crate) use application::{Application, Status};
pub(crate) use audio::AudioDevice;
pub(crate) use desktop::screen;
pub(crate) use headless::Headless;
pub(crate) use input::{Input, PadEvent, Press};
pub(crate) use pacing::wake;
pub(crate) use window::run;
