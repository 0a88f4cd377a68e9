//! Keeps the mixer playing through a sound device, which may be unplugged or have its server restarted.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::mixer::{Channel, Mixer};
use crate::platform::AudioDevice;

/// A device that asks for no samples for this long is dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);

pub(super) struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    has_asked: Arc<AtomicBool>,
    /// Dropping it closes the device.
    device: Option<Sender<()>>,
}

impl Speaker {
    pub(super) fn open(mixer: &Arc<Mutex<Mixer>>) -> Option<Self> {
        let mut speaker = Self { mixer: mixer.clone(), has_asked: Arc::default(), device: None };
        speaker.connect().then_some(speaker)
    }

    /// Each device has a thread of its own, since closing one whose server has died never returns.
    fn connect(&mut self) -> bool {
        let (mixer, has_asked) = (self.mixer.clone(), self.has_asked.clone());
        let ((keeper, closed), (report, opened)) = (mpsc::channel(), mpsc::channel());
        self.device = Some(keeper);
        std::thread::spawn(move || {
            let fill = move |out: &mut [f32]| {
                has_asked.store(true, Ordering::Relaxed);
                mixer.lock().unwrap_or_else(PoisonError::into_inner).fill(out);
            };
            if let Some(_device) = AudioDevice::open(fill) {
                let _ = report.send(());
                let _ = closed.recv();
            }
        });
        opened.recv().is_ok()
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
