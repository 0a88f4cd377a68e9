//! A sound, from a recipe or a file, made into samples when it is first played.

use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use super::guard::guarded;
use super::{recording, synth};
use crate::content::sounds::Recipe;
use crate::files::{File, Source};
use crate::problem::Problem;

pub const SAMPLE_RATE: u32 = 44_100;

/// Left and right.
pub type Frame = [i16; 2];

/// At `SAMPLE_RATE`.
pub type Samples = Arc<Vec<Frame>>;

static DECODED: Cache<Findings, Vec<Frame>> = Cache::new(256 << 20);

/// What has been learnt of a file. It lasts for as long as the file's bytes stay the same.
#[derive(Debug, Default)]
struct Findings {
    vetted: OnceLock<()>,
    fault: OnceLock<Problem>,
}

#[derive(Clone, Debug)]
pub struct Sound {
    origin: Origin,
    findings: Arc<Findings>,
}

#[derive(Clone, Debug)]
enum Origin {
    Recipe(Recipe),
    File(Arc<Source>),
}

impl PartialEq for Sound {
    fn eq(&self, other: &Self) -> bool {
        match (&self.origin, &other.origin) {
            (Origin::Recipe(a), Origin::Recipe(b)) => a == b,
            (Origin::File(a), Origin::File(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Sound {
    pub(crate) fn from_recipe(recipe: Recipe) -> Self {
        Self { origin: Origin::Recipe(recipe), findings: Arc::default() }
    }

    pub(crate) fn from_file(file: &File) -> Self {
        Self { origin: Origin::File(file.source.clone()), findings: file.parsed(|_| Arc::default()) }
    }

    /// This takes a while, so it is not for the drawing thread. There are none if the sounds still playing leave no
    /// room, or if the file is faulty, which then joins `Pack::asset_faults`.
    pub fn samples(&self) -> Option<Samples> {
        if let Some(samples) = DECODED.get(&self.findings) {
            return Some(samples);
        }
        let frames = match &self.origin {
            Origin::Recipe(recipe) => synth::render(recipe).into_iter().map(|sample| frame([sample; 2])).collect(),
            Origin::File(_) => self.attempt(recording::decode)?,
        };
        let samples = Arc::new(frames);
        DECODED.keep(&self.findings, &samples, size_of_val(&samples[..])).then_some(samples)
    }

    /// What has been found wrong with it so far.
    pub(crate) fn fault(&self) -> Option<&Problem> {
        self.findings.fault.get()
    }

    /// Finds the faults in its header.
    pub(crate) fn vet(&self) {
        self.findings.vetted.get_or_init(|| self.attempt(recording::vet).unwrap_or_default());
    }

    /// Finds any fault, and keeps nothing that it decodes.
    pub(crate) fn examine(&self) -> Option<Problem> {
        self.attempt(recording::examine);
        self.fault().cloned()
    }

    /// The first failure is remembered, and the file is not tried again.
    fn attempt<T: Send + 'static>(&self, work: fn(&Source) -> Result<T, Problem>) -> Option<T> {
        let Origin::File(source) = &self.origin else { return None };
        if self.fault().is_some() {
            return None;
        }
        guarded(source, work).map_err(|problem| self.findings.fault.get_or_init(|| problem)).ok()
    }
}

/// The cast clips what is too loud, and silences what is not a number.
pub(super) fn frame(levels: [f32; 2]) -> Frame {
    levels.map(|level| (level * f32::from(i16::MAX)) as i16)
}
