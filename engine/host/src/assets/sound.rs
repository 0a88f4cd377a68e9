//! A sound, from a recipe or a file, made into samples when it is first played, or streamed as music.

use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use super::guard::{self, guarded};
use super::recording::{self, LONGEST_SECONDS};
use super::stream::{self, Stream};
use super::synth;
use crate::content::sounds::Recipe;
use crate::files::{File, Source};
use crate::problem::Problem;

pub const SAMPLE_RATE: u32 = 44_100;

/// Left and right.
pub type Frame = [i16; 2];

/// At `SAMPLE_RATE`.
pub type Samples = Arc<Vec<Frame>>;

/// Music may be of any length, but examining it has a time limit.
const MOST_SECONDS_EXAMINED: f64 = 3600.0;

static DECODED: Cache<Findings, Vec<Frame>> = Cache::new(256 << 20);

/// What has been learnt of a file. It lasts for as long as the file's bytes stay the same.
#[derive(Debug, Default)]
struct Findings {
    vetted: OnceLock<()>,
    fault: OnceLock<Problem>,
    /// Past `LONGEST_SECONDS`, only as much as was read.
    seconds: OnceLock<f64>,
}

#[derive(Clone, Debug)]
pub struct Sound {
    origin: Origin,
    findings: Arc<Findings>,
    pub(crate) named_as: Uses,
}

/// What content names a sound for, which decides how long it may be.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Uses {
    pub(crate) sound: bool,
    pub(crate) music: bool,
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
        Self { origin: Origin::Recipe(recipe), findings: Arc::default(), named_as: Uses::default() }
    }

    pub(crate) fn from_file(file: &File) -> Self {
        Self {
            origin: Origin::File(file.source.clone()),
            findings: file.parsed(|_| Arc::default()),
            named_as: Uses::default(),
        }
    }

    /// This takes a while, so it is not for the drawing thread. There are none if the sounds still playing leave no
    /// room, or if the file is faulty, which then joins `Pack::asset_faults`.
    pub fn samples(&self) -> Option<Samples> {
        if let Some(samples) = DECODED.get(&self.findings) {
            return Some(samples);
        }
        let frames = match &self.origin {
            Origin::Recipe(recipe) => synth::render(recipe).into_iter().map(|sample| frame([sample; 2])).collect(),
            Origin::File(_) => self.decode()?,
        };
        let samples = Arc::new(frames);
        DECODED.keep(&self.findings, &samples, size_of_val(&samples[..])).then_some(samples)
    }

    fn decode(&self) -> Option<Vec<Frame>> {
        let (frames, seconds) = self.attempt(recording::decode)?;
        self.findings.seconds.get_or_init(|| seconds);
        (!is_too_long(seconds)).then_some(frames)
    }

    /// Loops it for as long as the stream is kept. This returns at once. If it cannot be played the stream runs dry,
    /// the fault joins `Pack::asset_faults`, and `on_failure` is called.
    pub fn stream(&self, on_failure: fn()) -> Stream {
        let (feed, stream) = stream::channel();
        let sound = self.clone();
        let started = guard::spawn(move || {
            sound.supply(feed);
            if sound.fault().is_some() {
                on_failure();
            }
        });
        if let (Err(error), Origin::File(source)) = (started, &self.origin) {
            self.findings.fault.get_or_init(|| guard::not_started(source, &error));
            on_failure();
        }
        stream
    }

    fn supply(&self, mut feed: stream::Feed) {
        let Origin::File(source) = &self.origin else {
            feed.loop_frames(&self.samples().unwrap_or_default());
            return;
        };
        if self.findings.fault.get().is_none()
            && let Err(problem) = guard::caught(source, || feed.loop_file(source))
        {
            self.findings.fault.get_or_init(|| problem);
        }
    }

    /// What has been found wrong with it so far.
    pub(crate) fn fault(&self) -> Option<Problem> {
        if let Some(problem) = self.findings.fault.get() {
            return Some(problem.clone());
        }
        let Origin::File(source) = &self.origin else { return None };
        let seconds = *self.findings.seconds.get()?;
        if self.named_as.music && seconds == 0.0 {
            return Some(stream::empty(source));
        }
        let is_only_music = self.named_as.music && !self.named_as.sound;
        if is_too_long(seconds) && !is_only_music {
            let cause =
                format!("this sound is longer than the limit of {LONGEST_SECONDS} seconds; only `music` may be");
            return Some(source.problem(None, cause));
        }
        None
    }

    /// Finds the faults in its header.
    pub(crate) fn vet(&self) {
        self.findings.vetted.get_or_init(|| self.attempt(recording::vet).unwrap_or_default());
    }

    /// Finds any fault, and keeps nothing that it decodes.
    pub(crate) fn examine(&self) -> Option<Problem> {
        let most_seconds = if self.named_as.music { MOST_SECONDS_EXAMINED } else { LONGEST_SECONDS };
        if let Some(seconds) = self.attempt(move |source| recording::examine(source, most_seconds)) {
            self.findings.seconds.get_or_init(|| seconds);
        }
        self.fault()
    }

    /// The first failure is remembered, and the file is not tried again.
    fn attempt<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Source) -> Result<T, Problem> + Send + 'static,
    ) -> Option<T> {
        let Origin::File(source) = &self.origin else { return None };
        if self.fault().is_some() {
            return None;
        }
        guarded(source, work).map_err(|problem| self.findings.fault.get_or_init(|| problem)).ok()
    }
}

fn is_too_long(seconds: f64) -> bool {
    seconds.floor() > LONGEST_SECONDS
}

/// The cast clips what is too loud, and silences what is not a number.
pub(super) fn frame(levels: [f32; 2]) -> Frame {
    levels.map(|level| (level * f32::from(i16::MAX)) as i16)
}
