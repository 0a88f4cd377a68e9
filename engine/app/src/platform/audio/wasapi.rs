//! The sound device on Windows.

use cavein_host::assets::SAMPLE_RATE;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Stream, StreamConfig};

/// Plays for as long as it is kept.
pub(crate) struct AudioDevice {
    _open: Stream,
}

impl AudioDevice {
    /// `fill` supplies left and right samples in turn, at `SAMPLE_RATE`. `None` if there is no device.
    pub(crate) fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Self> {
        let config = StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size: BufferSize::Default };
        let device = cpal::default_host().default_output_device()?;
        // A stream that fails stops asking for samples, which is how its owner learns of it.
        let stream = device.build_output_stream(config, move |samples, _| fill(samples), |_| {}, None).ok()?;
        stream.play().ok()?;
        Some(Self { _open: stream })
    }
}
