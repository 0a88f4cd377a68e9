//! Keeps the mixer playing through a sound device, which may be unplugged or have its server restarted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::mixer::{Channel, Mixer};
use crate::platform::AudioDevice;

/// A device that asks for no samples for this long is dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

pub(super) struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    has_asked: Arc<AtomicBool>,
    device: Option<AudioDevice>,
}

impl Speaker {
    pub(super) fn open(mixer: &Arc<Mutex<Mixer>>) -> Option<Self> {
        let mut speaker = Self { mixer: mixer.clone(), has_asked: Arc::default(), device: None };
        speaker.connect().then_some(speaker)
    }

    fn connect(&mut self) -> bool {
        self.device = None;
        let (mixer, has_asked) = (self.mixer.clone(), self.has_asked.clone());
        self.device = AudioDevice::open(move |out| {
            has_asked.store(true, Ordering::Relaxed);
            mixer.lock().unwrap_or_else(PoisonError::into_inner).fill(out);
        });
        self.device.is_some()
    }

    /// Watches for a while, and replaces a dead device. False if there is now none.
    pub(super) fn keep_alive(&mut self) -> bool {
        std::thread::sleep(LONGEST_SILENCE);
        if self.has_asked.swap(false, Ordering::Relaxed) {
            return true;
        }
        // Otherwise all that went unheard would sound at once.
        let mut mixer = self.mixer.lock().unwrap_or_else(PoisonError::into_inner);
        mixer.voices.retain(|voice| voice.channel == Channel::Ambience && voice.target_level > 0.0);
        drop(mixer);
        self.connect()
    }
}
