//! The pictures, sounds and fonts under assets/.

mod art;
mod font;
mod sound;
mod synth;

pub use art::{Art, Bitmap};
pub use font::{Font, Fonts};
pub use sound::{SAMPLE_RATE, Sound};
