//! Stands in for `audio.rs` where the audio library does not build.

pub(crate) struct AudioDevice;

impl AudioDevice {
    pub(crate) fn open(_fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Self> {
        None
    }
}
