//! Effects, voices, ambience and music. Other threads open the device and decode, so the window waits for neither.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use cavein_host::Pack;
use cavein_host::assets::{SAMPLE_RATE, Sound};
use cavein_host::store::Settings;

use super::mixer::{Channel, Mixer, Voice};
use super::speaker::Speaker;

const MOST_VOICES: usize = 48;

/// A sound, and each time that it is to be played: after how many seconds, and at what pitch.
struct Cue {
    channel: Channel,
    sound: Option<Sound>,
    notes: Vec<(f32, f32)>,
}

pub(crate) struct Audio {
    cues: Sender<Cue>,
    mixer: Arc<Mutex<Mixer>>,
    no_device: Arc<AtomicBool>,
    /// Until the first frame is out, the device is left alone.
    inbox: Option<Receiver<Cue>>,
    ambience: Option<Sound>,
    music: Option<Sound>,
}

impl Audio {
    pub(crate) fn new() -> Self {
        let (cues, inbox) = mpsc::channel();
        Self { cues, mixer: Arc::default(), no_device: Arc::default(), inbox: Some(inbox), ambience: None, music: None }
    }

    pub(crate) fn open_device(&mut self) {
        let Some(inbox) = self.inbox.take() else { return };
        let (mixer, no_device) = (self.mixer.clone(), self.no_device.clone());
        std::thread::spawn(move || {
            let Some(mut speaker) = Speaker::open(&mixer) else { return no_device.store(true, Ordering::Relaxed) };
            let serving = std::thread::spawn(move || serve(&inbox, &mixer));
            while !serving.is_finished() {
                no_device.store(!speaker.keep_alive(), Ordering::Relaxed);
            }
        });
    }

    pub(crate) fn has_no_device(&self) -> bool {
        self.no_device.load(Ordering::Relaxed)
    }

    pub(crate) fn set_volumes(&self, settings: &Settings) {
        // Loudness is heard on a curve, so a slider at half should be well under half.
        let volume = |percent: u8| if settings.muted { 0.0 } else { (f32::from(percent.min(100)) / 100.0).powi(2) };
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner).volumes =
            [settings.effects, settings.voices, settings.ambience, settings.music].map(volume);
    }

    fn cue(&self, channel: Channel, pack: &Pack, id: Option<&str>, notes: Vec<(f32, f32)>) {
        let sound = id.and_then(|id| pack.sounds.get(id)).cloned();
        let _ = self.cues.send(Cue { channel, sound, notes });
    }

    pub(crate) fn play_effect(&self, pack: &Pack, id: &str) {
        self.cue(Channel::Effect, pack, Some(id), vec![(0.0, 1.0)]);
    }

    /// Babbles a syllable for every few letters, at pitches that follow the letters, so a line always sounds the same.
    pub(crate) fn babble(&self, pack: &Pack, voice: Option<&str>, text: &str, letters_a_second: f32) {
        let letters = text.chars().enumerate().step_by(5).filter(|(_, letter)| letter.is_alphanumeric());
        let notes = letters
            .map(|(at, letter)| (at as f32 / letters_a_second, 0.85 + (u32::from(letter) * 7 % 11) as f32 * 0.035));
        self.cue(Channel::Speech, pack, voice, notes.take(MOST_VOICES / 2).collect());
    }

    /// It cuts off whoever is speaking. `None` only does that.
    pub(crate) fn play_recording(&self, pack: &Pack, id: Option<&str>) {
        self.cue(Channel::Recording, pack, id, vec![(0.0, 1.0)]);
    }

    /// Nothing waits for one that cannot be heard.
    pub(crate) fn is_playing_recording(&self) -> bool {
        let mixer = self.mixer.lock().unwrap_or_else(PoisonError::into_inner);
        mixer.volumes[Channel::Speech as usize] > 0.0
            && mixer.voices.iter().any(|voice| voice.channel == Channel::Recording)
    }

    pub(crate) fn set_ambience(&mut self, pack: &Pack, id: Option<&str>) {
        let sound = id.and_then(|id| pack.sounds.get(id));
        if self.ambience.as_ref() != sound {
            self.ambience = sound.cloned();
            self.cue(Channel::Ambience, pack, id, vec![(0.0, 1.0)]);
        }
    }

    /// The same music carries on, and after a pause takes up where it left off.
    pub(crate) fn set_music(&mut self, pack: &Pack, id: Option<&str>, focused: bool) {
        let sound = id.and_then(|id| pack.sounds.get(id));
        let is_heard = {
            let mut mixer = self.mixer.lock().unwrap_or_else(PoisonError::into_inner);
            mixer.is_music_paused = !focused;
            focused && mixer.volumes[Channel::Music as usize] > 0.0
        };
        if self.music.as_ref() == sound {
            return;
        }
        // Nothing is decoded until it can be heard.
        let sound = sound.filter(|_| is_heard);
        if self.music.as_ref() != sound {
            self.music = sound.cloned();
            let _ = self.cues.send(Cue { channel: Channel::Music, sound: sound.cloned(), notes: Vec::new() });
        }
    }
}

/// Ambience has a thread to itself, so that no effect waits while minutes of it are decoded.
fn serve(inbox: &Receiver<Cue>, mixer: &Mutex<Mixer>) {
    std::thread::scope(|scope| {
        let (ambiences, waiting) = mpsc::channel();
        scope.spawn(move || {
            while let Ok(cue) = waiting.recv() {
                start(waiting.try_iter().last().unwrap_or(cue), mixer);
            }
        });
        for cue in inbox {
            match cue.channel {
                Channel::Ambience => drop(ambiences.send(cue)),
                Channel::Music => start_music(cue.sound, mixer),
                Channel::Effect | Channel::Speech | Channel::Recording => start(cue, mixer),
            }
        }
    });
}

fn start_music(sound: Option<Sound>, mixer: &Mutex<Mixer>) {
    let stream = sound.map(|sound| sound.stream(crate::platform::wake));
    let mut mixer = mixer.lock().unwrap_or_else(PoisonError::into_inner);
    mixer.end_music();
    if let Some(stream) = stream {
        mixer.begin_music(stream);
    }
}

fn start(Cue { channel, sound, notes }: Cue, mixer: &Mutex<Mixer>) {
    let samples = sound.as_ref().and_then(Sound::samples);
    if sound.is_some() && samples.is_none() {
        // There may be a fault to show.
        crate::platform::wake();
    }
    let voices = &mut mixer.lock().unwrap_or_else(PoisonError::into_inner).voices;
    // A new line cuts off the last, and a new ambience fades out the last.
    match channel {
        Channel::Speech | Channel::Recording => voices.retain(|voice| match voice.channel {
            Channel::Speech => voice.place >= 0.0,
            Channel::Recording => false,
            Channel::Effect | Channel::Ambience | Channel::Music => true,
        }),
        Channel::Ambience => {
            for voice in voices.iter_mut().filter(|voice| voice.channel == channel) {
                voice.target_level = 0.0;
            }
        }
        Channel::Effect | Channel::Music => {}
    }
    let Some(samples) = samples else { return };
    for (delay, pitch) in notes.into_iter().take(MOST_VOICES.saturating_sub(voices.len())) {
        voices.push(Voice {
            samples: samples.clone(),
            channel,
            place: f64::from(-delay * pitch * SAMPLE_RATE as f32),
            pitch,
            level: if channel == Channel::Ambience { 0.0 } else { 1.0 },
            target_level: 1.0,
        });
    }
}

#[cfg(test)]
mod tests {
    use cavein_host::{Base, Installed, Sources};

    use super::*;

    #[test]
    fn music_is_started_only_when_it_changes_and_can_be_heard() {
        let load = || {
            let base = Base::embedded(&[]).or_checkout();
            Pack::load(&Sources {
                base,
                mods_folder: None,
                installed: Installed::AsNeeded,
                named: vec![],
                language: None,
            })
            .0
        };
        let (pack, reloaded) = (load(), load());
        let mut audio = Audio::new();
        let inbox = audio.inbox.take().unwrap();
        // For each cue that follows, whether it starts music rather than only ends it.
        let mut cues = |settings: &Settings, pack: &Pack, id, focused| -> Vec<bool> {
            audio.set_volumes(settings);
            audio.set_music(pack, Some(id), focused);
            inbox.try_iter().map(|cue| cue.sound.is_some()).collect()
        };
        let usual = Settings::default();
        let (off, muted) = (Settings { music: 0, ..usual.clone() }, Settings { muted: true, ..usual.clone() });
        assert!(cues(&off, &pack, "theme-title", true).is_empty());
        assert!(cues(&muted, &pack, "theme-title", true).is_empty());
        assert_eq!(cues(&usual, &pack, "theme-title", true), [true]);
        assert!(cues(&usual, &pack, "theme-title", false).is_empty());
        assert!(cues(&usual, &reloaded, "theme-title", true).is_empty());
        assert_eq!(cues(&off, &pack, "theme-dungeon", true), [false]);
        assert_eq!(cues(&usual, &pack, "theme-dungeon", true), [true]);
    }
}
