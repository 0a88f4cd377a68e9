//! The pictures, sounds and fonts under assets/.

mod art;
mod cache;
mod font;
pub(crate) mod formats;
mod guard;
mod raster;
mod recording;
mod sound;
mod stream;
mod svg;
mod synth;

pub use art::{Art, Bitmap};
pub use font::{Font, Fonts};
pub use sound::{Frame, SAMPLE_RATE, Samples, Sound};
pub use stream::Stream;
