//! Effects, voices and ambience. Its own thread opens the device and synthesises, so the window waits for neither.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use cavein_host::Pack;
use cavein_host::assets::{SAMPLE_RATE, Sound};
use cavein_host::store::Settings;

use crate::platform::Speakers;

const MOST_VOICES: usize = 48;
const AMBIENCE_FADE_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
enum Channel {
    Effect,
    Speech,
    Ambience,
}

struct Voice {
    samples: Arc<[f32]>,
    channel: Channel,
    /// Below zero while it waits to begin.
    place: f64,
    pitch: f32,
    level: f32,
    /// What `level` is moving towards. At zero the voice ends.
    aim: f32,
}

#[derive(Default)]
struct Mixer {
    voices: Vec<Voice>,
    volumes: [f32; 3],
}

impl Mixer {
    fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        let fade = 1.0 / (AMBIENCE_FADE_SECONDS * SAMPLE_RATE as f32);
        for voice in &mut self.voices {
            for sample in out.iter_mut() {
                if voice.channel == Channel::Ambience && voice.place >= voice.samples.len() as f64 {
                    voice.place = 0.0;
                }
                voice.level += (voice.aim - voice.level).clamp(-fade, fade);
                let source = if voice.place < 0.0 { None } else { voice.samples.get(voice.place as usize) };
                *sample += source.unwrap_or(&0.0) * voice.level * self.volumes[voice.channel as usize];
                voice.place += f64::from(voice.pitch);
            }
        }
        self.voices.retain(|voice| {
            voice.level + voice.aim > 0.0
                && (voice.channel == Channel::Ambience || voice.place < voice.samples.len() as f64)
        });
        out.iter_mut().for_each(|sample| *sample = sample.tanh());
    }
}

/// A sound, and each time that it is to be played: after how many seconds, and at what pitch.
struct Cue {
    channel: Channel,
    sound: Option<(String, Sound)>,
    notes: Vec<(f32, f32)>,
}

pub(super) struct Jukebox {
    cues: Sender<Cue>,
    mixer: Arc<Mutex<Mixer>>,
    no_device: Arc<AtomicBool>,
    /// Until the first frame is out, the device is left alone.
    inbox: Option<Receiver<Cue>>,
    ambience: Option<Sound>,
}

impl Jukebox {
    pub(super) fn new() -> Self {
        let (cues, inbox) = mpsc::channel();
        Self { cues, mixer: Arc::default(), no_device: Arc::default(), inbox: Some(inbox), ambience: None }
    }

    pub(super) fn switch_on(&mut self) {
        let Some(inbox) = self.inbox.take() else { return };
        let (mixer, no_device) = (self.mixer.clone(), self.no_device.clone());
        std::thread::spawn(move || {
            let playing = mixer.clone();
            match Speakers::open(move |out| playing.lock().unwrap_or_else(PoisonError::into_inner).fill(out)) {
                Some(_speakers) => serve(&inbox, &mixer),
                None => no_device.store(true, Ordering::Relaxed),
            }
        });
    }

    pub(super) fn has_no_device(&self) -> bool {
        self.no_device.load(Ordering::Relaxed)
    }

    pub(super) fn set_volumes(&self, settings: &Settings) {
        // Loudness is heard on a curve, so a slider at half should be well under half.
        let volume = |percent: u8| if settings.muted { 0.0 } else { (f32::from(percent.min(100)) / 100.0).powi(2) };
        self.mixer.lock().unwrap_or_else(PoisonError::into_inner).volumes =
            [settings.effects, settings.voices, settings.ambience].map(volume);
    }

    fn cue(&self, channel: Channel, pack: &Pack, id: Option<&str>, notes: Vec<(f32, f32)>) {
        let sound = id.and_then(|id| Some((id.to_owned(), pack.sounds.get(id)?.clone())));
        let _ = self.cues.send(Cue { channel, sound, notes });
    }

    pub(super) fn effect(&self, pack: &Pack, id: &str) {
        self.cue(Channel::Effect, pack, Some(id), vec![(0.0, 1.0)]);
    }

    /// Babbles a syllable for every few letters, at pitches that follow the letters, so a line always sounds the same.
    pub(super) fn babble(&self, pack: &Pack, voice: Option<&str>, text: &str, letters_a_second: f32) {
        let letters = text.chars().enumerate().step_by(5).filter(|(_, letter)| letter.is_alphanumeric());
        let notes = letters
            .map(|(at, letter)| (at as f32 / letters_a_second, 0.85 + (u32::from(letter) * 7 % 11) as f32 * 0.035));
        self.cue(Channel::Speech, pack, voice, notes.take(MOST_VOICES / 2).collect());
    }

    pub(super) fn set_ambience(&mut self, pack: &Pack, id: Option<&str>) {
        let sound = id.and_then(|id| pack.sounds.get(id));
        if self.ambience.as_ref() != sound {
            self.ambience = sound.cloned();
            self.cue(Channel::Ambience, pack, id, vec![(0.0, 1.0)]);
        }
    }
}

fn serve(inbox: &Receiver<Cue>, mixer: &Mutex<Mixer>) {
    let mut made: HashMap<String, (Sound, Arc<[f32]>)> = HashMap::new();
    for Cue { channel, sound, notes } in inbox {
        let samples = sound.map(|(id, sound)| {
            made.retain(|known, (earlier, _)| *known != id || *earlier == sound);
            made.entry(id).or_insert_with(|| (sound.clone(), sound.samples())).1.clone()
        });
        let voices = &mut mixer.lock().unwrap_or_else(PoisonError::into_inner).voices;
        // A new line cuts off the last, and a new ambience fades out the last.
        voices.retain(|voice| !(channel == Channel::Speech && voice.channel == channel && voice.place < 0.0));
        voices
            .iter_mut()
            .filter(|voice| channel == Channel::Ambience && voice.channel == channel)
            .for_each(|voice| voice.aim = 0.0);
        for (samples, (delay, pitch)) in
            samples.iter().cycle().zip(notes).take(MOST_VOICES.saturating_sub(voices.len()))
        {
            let level = if channel == Channel::Ambience { 0.0 } else { 1.0 };
            voices.push(Voice {
                samples: samples.clone(),
                channel,
                place: f64::from(-delay * pitch * SAMPLE_RATE as f32),
                pitch,
                level,
                aim: 1.0,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn voices_wait_mix_at_their_channels_volume_and_end() {
        let voice =
            |channel, place| Voice { samples: [0.2, 0.4].into(), channel, place, pitch: 1.0, level: 1.0, aim: 1.0 };
        let mut mixer = Mixer {
            voices: vec![voice(Channel::Effect, -1.0), voice(Channel::Speech, 0.0), voice(Channel::Ambience, 0.0)],
            volumes: [1.0, 0.0, 0.5],
        };
        let mut out = [9.0; 4];
        mixer.fill(&mut out);
        assert_eq!(out.map(|sample| (sample.atanh() * 10.0).round()), [1.0, 4.0, 5.0, 2.0]);
        assert_eq!(mixer.voices.len(), 1);
    }
}
