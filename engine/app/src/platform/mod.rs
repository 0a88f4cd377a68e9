//! The machine's side of the window: events in, triangles and samples out. The interface itself is in `ui`.

mod application;
#[cfg_attr(all(windows, target_env = "gnu"), path = "silence.rs")]
mod audio;
mod events;
mod gpu;
mod headless;
mod heap;
mod input;
mod landmarks;
mod pacing;
mod raster;
mod textures;
mod window;
#[cfg(target_os = "linux")]
mod x11;

pub(crate) use application::{Application, Status};
pub(crate) use audio::AudioDevice;
pub(crate) use headless::Headless;
pub(crate) use input::{Input, Press};
pub(crate) use pacing::wake;
pub(crate) use window::{run, window_size};
