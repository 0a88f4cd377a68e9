//! The sound device, everywhere but on Windows.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// Plays for as long as it is kept.
pub(crate) struct AudioDevice {
    _open: Box<dyn std::any::Any>,
}

impl AudioDevice {
    /// `fill` supplies left and right samples in turn, at `SAMPLE_RATE`. `None` if there is no device.
    pub(crate) fn open(mut fill: impl FnMut(&mut [f32]) + Send + 'static) -> Option<Self> {
        const { assert!(cavein_host::assets::SAMPLE_RATE == 44_100) };
        #[cfg(target_os = "linux")]
        hush_alsa();
        // The null device is left out: it would keep a thread busy playing to nobody.
        let backends = [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa, Backend::Sndio];
        let context = backends
            .into_iter()
            .find_map(|backend| ContextBuilder::new().preferred_backends([backend]).build().ok())?;
        let mut builder = DeviceBuilder::playback().f32();
        let builder =
            builder.playback_channels(2).sample_rate(SampleRate::Sr44100).period_size_millis(20).context(&context);
        let mut device = builder.with_callback(move |_, samples| fill(samples)).ok()?;
        device.device_start().ok()?;
        Some(Self { _open: Box::new((device, context)) })
    }
}

/// With no sound card, ALSA would write dozens of lines to the terminal.
#[cfg(target_os = "linux")]
fn hush_alsa() {
    extern "C" fn ignore() {}
    // SAFETY: a C function may ignore its arguments, and the library stays loaded so that the handler stays set.
    unsafe {
        let Ok(alsa) = libloading::Library::new("libasound.so.2") else { return };
        if let Ok(set_handler) = alsa.get::<unsafe extern "C" fn(extern "C" fn()) -> i32>(b"snd_lib_error_set_handler")
        {
            set_handler(ignore);
        }
        std::mem::forget(alsa);
    }
}
