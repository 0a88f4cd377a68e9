//! Adds the sounds that are playing into the samples that the device asks for.

use cavein_host::assets::{Frame, SAMPLE_RATE, Samples};

const AMBIENCE_FADE_SECONDS: f32 = 0.6;
const MUSIC_FADE_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channel {
    Effect,
    Speech,
    Ambience,
    Music,
    /// Of a line. It has the volume of speech.
    Recording,
}

pub(super) struct Voice {
    pub(super) samples: Samples,
    pub(super) channel: Channel,
    /// Below zero while it waits to begin.
    pub(super) place: f64,
    pub(super) pitch: f32,
    pub(super) level: f32,
    /// What `level` is moving towards. At zero the voice ends.
    pub(super) target_level: f32,
}

/// A piece of music.
struct Track {
    /// It never waits: `None` means that the decoder is behind, or has failed.
    frames: Box<dyn Iterator<Item = Frame> + Send>,
    level: f32,
    is_ending: bool,
}

#[derive(Default)]
pub(super) struct Mixer {
    pub(super) voices: Vec<Voice>,
    pub(super) volumes: [f32; 4],
    pub(super) is_music_paused: bool,
    tracks: Vec<Track>,
}

impl Mixer {
    pub(super) fn begin_music(&mut self, frames: impl Iterator<Item = Frame> + Send + 'static) {
        self.tracks.push(Track { frames: Box::new(frames), level: 0.0, is_ending: false });
    }

    pub(super) fn end_music(&mut self) {
        for track in &mut self.tracks {
            track.is_ending = true;
        }
    }

    /// Left and right take turns in `out`.
    pub(super) fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        let fade = 1.0 / (AMBIENCE_FADE_SECONDS * SAMPLE_RATE as f32);
        for voice in &mut self.voices {
            let channel = if voice.channel == Channel::Recording { Channel::Speech } else { voice.channel };
            let volume = self.volumes[channel as usize] / f32::from(i16::MAX);
            for [left, right] in out.as_chunks_mut().0 {
                if voice.channel == Channel::Ambience && voice.place >= voice.samples.len() as f64 {
                    voice.place = 0.0;
                }
                voice.level += (voice.target_level - voice.level).clamp(-fade, fade);
                if voice.place >= 0.0
                    && let Some(frame) = voice.samples.get(voice.place as usize)
                {
                    *left += f32::from(frame[0]) * voice.level * volume;
                    *right += f32::from(frame[1]) * voice.level * volume;
                }
                voice.place += f64::from(voice.pitch);
            }
        }
        self.voices.retain(|voice| {
            voice.level + voice.target_level > 0.0
                && (voice.channel == Channel::Ambience || voice.place < voice.samples.len() as f64)
        });
        self.add_music(out);
        for sample in out {
            *sample = sample.tanh();
        }
    }

    /// Music that cannot be heard is not read, so it keeps its place and its decoder sleeps.
    fn add_music(&mut self, out: &mut [f32]) {
        let fade = 1.0 / (MUSIC_FADE_SECONDS * SAMPLE_RATE as f32);
        let volume = self.volumes[Channel::Music as usize] / f32::from(i16::MAX);
        for track in &mut self.tracks {
            let is_fading = track.is_ending || self.is_music_paused;
            for [left, right] in out.as_chunks_mut().0 {
                let is_silent = volume == 0.0 || (is_fading && track.level == 0.0);
                let frame = if is_silent { None } else { track.frames.next() };
                let Some(frame) = frame else {
                    track.level = 0.0;
                    break;
                };
                track.level = (track.level + if is_fading { -fade } else { fade }).clamp(0.0, 1.0);
                *left += f32::from(frame[0]) * track.level * volume;
                *right += f32::from(frame[1]) * track.level * volume;
            }
        }
        self.tracks.retain(|track| !track.is_ending || track.level > 0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn voices_wait_mix_in_stereo_at_their_channels_volume_and_end() {
        let fifth = i16::MAX / 5;
        let samples = Samples::new(vec![[fifth, 0], [2 * fifth, -2 * fifth]]);
        let voice = |channel, place| Voice {
            samples: samples.clone(),
            channel,
            place,
            pitch: 1.0,
            level: 1.0,
            target_level: 1.0,
        };
        let mut mixer = Mixer {
            voices: vec![voice(Channel::Effect, -1.0), voice(Channel::Speech, 0.0), voice(Channel::Ambience, 0.0)],
            volumes: [1.0, 0.0, 0.5, 1.0],
            ..Mixer::default()
        };
        let mut out = [9.0; 8];
        mixer.fill(&mut out);
        assert_eq!(out.map(|sample| (sample.atanh() * 10.0).round()), [1.0, 0.0, 4.0, -2.0, 5.0, -4.0, 2.0, -2.0]);
        assert_eq!(mixer.voices.len(), 1);
    }

    /// The last frame of so many seconds, in hundredths.
    fn after(mixer: &mut Mixer, seconds: f32) -> [f32; 2] {
        let mut out = vec![0.0; 2 * (seconds * SAMPLE_RATE as f32) as usize];
        mixer.fill(&mut out);
        out.last_chunk().unwrap().map(|sample: f32| (sample.atanh() * 100.0).round())
    }

    #[test]
    fn music_has_its_own_volume_and_fades_across_a_change() {
        let mut mixer = Mixer { volumes: [0.0, 0.0, 0.0, 0.4], ..Mixer::default() };
        mixer.begin_music(std::iter::repeat([i16::MAX, 0]));
        assert_eq!(after(&mut mixer, 2.0), [40.0, 0.0]);
        mixer.end_music();
        mixer.begin_music(std::iter::repeat([0, i16::MAX]));
        assert_eq!(after(&mut mixer, MUSIC_FADE_SECONDS / 2.0), [20.0, 20.0]);
        assert_eq!(after(&mut mixer, 1.0), [0.0, 40.0]);
        assert_eq!(mixer.tracks.len(), 1);
    }

    #[test]
    fn music_that_cannot_be_heard_keeps_its_place() {
        let mut mixer = Mixer::default();
        mixer.begin_music(std::iter::repeat_n([i16::MAX, 0], 6 * SAMPLE_RATE as usize));
        assert_eq!(after(&mut mixer, 7.0), [0.0, 0.0]);
        mixer.volumes[Channel::Music as usize] = 0.4;
        assert_eq!(after(&mut mixer, 2.0), [40.0, 0.0]);
        mixer.is_music_paused = true;
        assert_eq!(after(&mut mixer, 7.0), [0.0, 0.0]);
        mixer.is_music_paused = false;
        assert_eq!(after(&mut mixer, 2.0), [40.0, 0.0]);
        // It has run dry by now, and must still end.
        mixer.end_music();
        assert_eq!(after(&mut mixer, 1.0), [0.0, 0.0]);
        assert!(mixer.tracks.is_empty());
    }
}
