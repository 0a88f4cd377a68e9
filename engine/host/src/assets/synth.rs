//! Turns a recipe into samples.

use std::f32::consts::{PI, TAU};

use cavein_rules::{Dice, Seed};

use super::SAMPLE_RATE;
use crate::content::sounds::{Note, Recipe, Wave};

const RATE: f32 = SAMPLE_RATE as f32;

/// Even a note with no attack rises over this long, or it would click.
const SHORTEST_ATTACK: f32 = 0.003;

/// Delays with no common measure, so that their echoes blur into a ring.
const ECHO_DELAYS: [f32; 4] = [0.0431, 0.0677, 0.0971, 0.1373];
const ECHO_SECONDS: f32 = 1.2;

pub(super) fn render(recipe: &Recipe) -> Vec<f32> {
    let last = recipe.notes.iter().map(|note| note.at + note.seconds).fold(0.0, f32::max);
    let tail = if recipe.echo > 0.0 { ECHO_SECONDS } else { 0.0 };
    let mut mix = vec![0.0; ((last + tail) * RATE) as usize + 1];
    let mut dice = Seed(0).dice("noise", 0);
    for note in &recipe.notes {
        let samples = at_peak(voice(note, &mut dice), note.level.unwrap_or(1.0));
        for (sum, sample) in mix.iter_mut().skip((note.at * RATE) as usize).zip(samples) {
            *sum += sample;
        }
    }
    if recipe.echo > 0.0 {
        ring(&mut mix, recipe.echo);
    }
    if let Some(seconds) = recipe.loops {
        let mut round = vec![0.0; (seconds * RATE) as usize];
        let length = round.len();
        for (at, sample) in mix.iter().enumerate() {
            round[at % length] += sample;
        }
        mix = round;
    }
    at_peak(mix, recipe.volume)
}

fn at_peak(mut samples: Vec<f32>, volume: f32) -> Vec<f32> {
    let peak = samples.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()));
    for sample in &mut samples {
        *sample *= volume / peak;
    }
    samples
}

fn voice(note: &Note, dice: &mut Dice) -> Vec<f32> {
    let count = (note.seconds * RATE) as usize;
    let attack = note.attack.max(SHORTEST_ATTACK).min(note.seconds * 0.95) / note.seconds;
    let glide = (f64::from(note.to.unwrap_or(note.pitch) / note.pitch)).powf(1.0 / count as f64);
    let mut pitch = f64::from(note.pitch);
    let mut cycles = 0f64;
    let mut band = BandPass::default();
    let mut formants = [BandPass::default(); 2];
    let sample = |at: usize| {
        let time = at as f32 / count as f32;
        let partial = |ratio: f64| ((cycles * ratio).fract() as f32 * TAU).sin();
        let phase = cycles.fract() as f32;
        let raw = match note.wave {
            Wave::Sine => partial(1.0),
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Square => (4.0 * partial(1.0)).tanh(),
            Wave::Saw => 2.0 * phase - 1.0,
            Wave::Bell => partial(1.0) + 0.4 * (1.0 - time) * partial(2.76) + 0.2 * (1.0 - time).powi(4) * partial(5.4),
            Wave::Harp => {
                partial(1.0) + 0.4 * (1.0 - time).powi(2) * partial(2.0) + 0.15 * (1.0 - time).powi(6) * partial(3.0)
            }
            Wave::Noise => band.pass(dice.fraction() as f32 * 2.0 - 1.0, pitch as f32, 1.2),
        };
        cycles += pitch / f64::from(RATE);
        pitch *= glide;
        let shaped = note
            .vowel
            .map_or(raw, |[low, high]| formants[0].pass(raw, low, 5.0) + 0.6 * formants[1].pass(raw, high, 7.0));
        shaped * if time < attack { time / attack } else { ((1.0 - time) / (1.0 - attack)).powi(2) }
    };
    (0..count).map(sample).collect()
}

fn ring(mix: &mut [f32], amount: f32) {
    let dry = mix.to_vec();
    for delay in ECHO_DELAYS {
        let (gap, feedback) = ((delay * RATE) as usize, 0.001f32.powf(delay / ECHO_SECONDS));
        let mut wet = vec![0.0; dry.len()];
        for at in gap..dry.len() {
            wet[at] = (dry[at - gap] + wet[at - gap]) * feedback;
            mix[at] += wet[at] * amount / 2.0;
        }
    }
}

/// A state-variable filter, which stays stable while its centre glides.
#[derive(Clone, Copy, Default)]
struct BandPass(f32, f32);

impl BandPass {
    fn pass(&mut self, input: f32, centre: f32, sharpness: f32) -> f32 {
        let gain = (PI * centre.clamp(10.0, RATE * 0.45) / RATE).tan();
        let band = (self.0 + gain * (input - self.1)) / (1.0 + gain * (gain + 1.0 / sharpness));
        *self = Self(2.0 * band - self.0, self.1 + 2.0 * gain * band);
        band / sharpness
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_its_pitch_length_and_volume() {
        let note = Note {
            wave: Wave::Sine,
            pitch: 440.0,
            to: None,
            at: 0.0,
            seconds: 1.0,
            attack: 0.0,
            level: None,
            vowel: None,
        };
        let samples = render(&Recipe { volume: 0.5, echo: 0.0, loops: None, notes: vec![note] });
        let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((439..=441).contains(&rises) && samples.len() == 44_101, "{rises}");
        assert!((samples.iter().fold(0f32, |peak, sample| peak.max(sample.abs())) - 0.5).abs() < 1e-4);
    }
}
