//! A sound, from a recipe or from a WAV or OGG file, as mono samples.

use std::io::Cursor;
use std::sync::Arc;

use super::synth;
use crate::content::sounds::Recipe;
use crate::files::{File, Source};
use crate::problem::Problem;

pub const SAMPLE_RATE: u32 = 44_100;
const LONGEST_SECONDS: usize = 600;

#[derive(Clone, Debug)]
pub struct Sound(Origin);

#[derive(Clone, Debug)]
enum Origin {
    Recipe(Recipe),
    File(Arc<File>),
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Origin::Recipe(a), Origin::Recipe(b)) => a == b,
            (Origin::File(a), Origin::File(b)) => Arc::ptr_eq(&a.source, &b.source),
            _ => false,
        }
    }
}

impl Sound {
    pub(crate) fn from_recipe(recipe: Recipe) -> Self {
        Self(Origin::Recipe(recipe))
    }

    pub(crate) fn from_file(file: Arc<File>) -> Result<Self, Problem> {
        file.parsed(decode).map(|_| Self(Origin::File(file)))
    }

    /// Synthesis takes a while, so this is not for the drawing thread.
    pub fn samples(&self) -> Arc<[f32]> {
        match &self.0 {
            Origin::Recipe(recipe) => synth::render(recipe).into(),
            Origin::File(file) => file.parsed(decode).unwrap_or_default(),
        }
    }
}

type Samples<'a> = Box<dyn Iterator<Item = Result<f32, String>> + 'a>;

fn decode(source: &Arc<Source>) -> Result<Arc<[f32]>, Problem> {
    let read = || {
        let (rate, channels, samples) =
            if source.path.ends_with(".wav") { open_wav(&source.bytes) } else { open_ogg(&source.bytes) }?;
        if !(4_000..=384_000).contains(&rate) || channels == 0 {
            return Err(format!("{rate} samples a second on {channels} channels cannot be played"));
        }
        let mut mono: Vec<f32> = Vec::new();
        for (at, sample) in samples.enumerate() {
            if at / channels == LONGEST_SECONDS * rate as usize {
                return Err(format!("it is longer than the limit of {LONGEST_SECONDS} seconds"));
            }
            mono.resize(at / channels + 1, 0.0);
            mono[at / channels] +=
                Some(sample?).filter(|sample| sample.is_finite()).unwrap_or(0.0).clamp(-1.0, 1.0) / channels as f32;
        }
        Ok(resample(&mono, rate))
    };
    read().map_err(|cause| source.problem(None, format!("this sound cannot be used: {cause}")))
}

fn open_wav(bytes: &[u8]) -> Result<(u32, usize, Samples<'_>), String> {
    let wav = hound::WavReader::new(bytes).map_err(|error| error.to_string())?;
    let spec = wav.spec();
    let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
        hound::SampleFormat::Float => Box::new(wav.into_samples::<f32>()),
        hound::SampleFormat::Int => {
            Box::new(wav.into_samples::<i32>().map(move |sample| Ok(sample? as f32 / full_scale)))
        }
    };
    Ok((
        spec.sample_rate,
        spec.channels.into(),
        Box::new(samples.map(|sample| sample.map_err(|error| error.to_string()))),
    ))
}

fn open_ogg(bytes: &[u8]) -> Result<(u32, usize, Samples<'_>), String> {
    let mut ogg = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))
        .map_err(|error| format!("it is not Ogg Vorbis ({error})"))?;
    let (rate, channels) = (ogg.ident_hdr.audio_sample_rate, ogg.ident_hdr.audio_channels);
    let samples = std::iter::from_fn(move || ogg.read_dec_packet_itl().transpose()).flat_map(|packet| match packet {
        Ok(samples) => samples.into_iter().map(|sample| Ok(f32::from(sample) / 32_768.0)).collect(),
        Err(error) => vec![Err(error.to_string())],
    });
    Ok((rate, channels.into(), Box::new(samples)))
}

fn resample(samples: &[f32], rate: u32) -> Arc<[f32]> {
    let step = f64::from(rate) / f64::from(SAMPLE_RATE);
    let sample = |at: usize| samples.get(at).copied().unwrap_or(0.0);
    let between = |place: f64| {
        sample(place as usize) + (sample(place as usize + 1) - sample(place as usize)) * place.fract() as f32
    };
    (0..(samples.len() as f64 / step) as usize).map(|at| between(at as f64 * step)).collect()
}
