//! Adds the sounds that are playing into the samples that the device asks for.

use cavein_host::assets::{SAMPLE_RATE, Samples};

const AMBIENCE_FADE_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channel {
    Effect,
    Speech,
    Ambience,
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

#[derive(Default)]
pub(super) struct Mixer {
    pub(super) voices: Vec<Voice>,
    pub(super) volumes: [f32; 3],
}

impl Mixer {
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
        for sample in out {
            *sample = sample.tanh();
        }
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
            volumes: [1.0, 0.0, 0.5],
        };
        let mut out = [9.0; 8];
        mixer.fill(&mut out);
        assert_eq!(out.map(|sample| (sample.atanh() * 10.0).round()), [1.0, 0.0, 4.0, -2.0, 5.0, -4.0, 2.0, -2.0]);
        assert_eq!(mixer.voices.len(), 1);
    }
}
