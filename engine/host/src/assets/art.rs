//! A picture, decoded when it is first drawn, and drawn at any size.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::{IntSize, Pixmap};

use super::cache::Cache;
use super::guard::guarded;
use super::raster;
use super::svg::{self, Drawing};
use crate::files::{File, Source};
use crate::problem::Problem;

pub(super) const LONGEST_DRAWN: u32 = 4096;

/// A picture is examined by drawing it this wide.
const TRIAL_WIDTH: u32 = 32;

static DECODED: Cache<Findings, Picture> = Cache::new(256 << 20);

/// Premultiplied RGBA.
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

enum Picture {
    Vector(Box<Drawing>),
    Raster(Pixmap),
}

/// What has been learnt of a file. It lasts for as long as the file's bytes stay the same.
#[derive(Debug, Default)]
struct Findings {
    is_svg: OnceLock<bool>,
    /// From the header, which may not tell.
    stated_aspect: OnceLock<Option<f32>>,
    decoded_aspect: OnceLock<f32>,
    poses: OnceLock<BTreeSet<String>>,
    fault: OnceLock<Problem>,
}

#[derive(Clone, Debug)]
pub struct Art {
    source: Arc<Source>,
    findings: Arc<Findings>,
    crisp: bool,
}

impl Art {
    pub(crate) fn new(file: &File, crisp: bool) -> Self {
        Self { source: file.source.clone(), findings: file.parsed(|_| Arc::default()), crisp }
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// True until the file is changed or replaced.
    pub fn is(&self, other: &Art) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.crisp == other.crisp
    }

    /// Height over width. It decodes nothing, so the drawing thread may ask.
    pub fn aspect(&self) -> f32 {
        self.findings.decoded_aspect.get().copied().or_else(|| self.stated_aspect()).unwrap_or(1.0)
    }

    /// Whether any part of it could depend on this pose.
    pub fn has_pose(&self, pose: &str) -> bool {
        self.is_svg() && self.findings.poses.get_or_init(|| svg::poses(self.source.text())).contains(pose)
    }

    /// In a pose `p`, elements of class `p` are shown and those of class `no-p` are hidden. A picture that is costly to
    /// draw may come out smaller than asked. One that is faulty gives nothing, and joins `Pack::asset_faults`.
    pub fn draw(&self, poses: &str, width: u32) -> Option<Bitmap> {
        let poses: Vec<&str> = poses.split_whitespace().filter(|pose| self.has_pose(pose)).collect();
        let picture = if poses.is_empty() { self.at_rest() } else { self.decode(svg::pose_style(&poses)) }?;
        self.paint(picture, width)
    }

    /// What has been found wrong with it so far.
    pub(crate) fn fault(&self) -> Option<&Problem> {
        self.findings.fault.get()
    }

    /// Finds what faults it can without decoding pixels.
    pub(crate) fn vet(&self) {
        if !self.is_svg() {
            self.stated_aspect();
        } else if self.findings.decoded_aspect.get().is_none() {
            self.at_rest();
        }
    }

    /// Finds every fault and warning, and keeps nothing that it decodes.
    pub(crate) fn examine(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if let Some(picture) = self.decode(String::new()) {
            if let Picture::Vector(drawing) = &*picture {
                problems.clone_from(&drawing.warnings);
                if !drawing.revealing_style.is_empty()
                    && let Some(revealed) = self.decode(drawing.revealing_style.clone())
                {
                    self.paint(revealed, TRIAL_WIDTH);
                }
            }
            self.paint(picture, TRIAL_WIDTH);
        }
        if let Some(fault) = self.fault() {
            problems.push(fault.clone());
        }
        problems
    }

    fn is_svg(&self) -> bool {
        *self.findings.is_svg.get_or_init(|| svg::is_svg(&self.source))
    }

    fn stated_aspect(&self) -> Option<f32> {
        *self.findings.stated_aspect.get_or_init(|| {
            if self.is_svg() { self.attempt(|source| Ok(svg::aspect(source)))? } else { self.attempt(raster::aspect) }
        })
    }

    fn at_rest(&self) -> Option<Arc<Picture>> {
        if let Some(picture) = DECODED.get(&self.findings) {
            return Some(picture);
        }
        let picture = self.decode(String::new())?;
        let (bytes, aspect) = match &*picture {
            Picture::Vector(drawing) => (drawing.bytes, drawing.aspect()),
            Picture::Raster(image) => (image.data().len(), self.aspect()),
        };
        self.findings.decoded_aspect.get_or_init(|| aspect);
        DECODED.keep(&self.findings, &picture, bytes);
        Some(picture)
    }

    fn decode(&self, style: String) -> Option<Arc<Picture>> {
        let picture = if self.is_svg() {
            Picture::Vector(Box::new(self.attempt(move |source| Drawing::read(source, &style))?))
        } else {
            Picture::Raster(self.attempt(raster::decode)?)
        };
        Some(Arc::new(picture))
    }

    fn paint(&self, picture: Arc<Picture>, width: u32) -> Option<Bitmap> {
        let width = width.clamp(1, LONGEST_DRAWN);
        let height = ((width as f32 * self.aspect()).round() as u32).clamp(1, LONGEST_DRAWN);
        let size = IntSize::from_wh(width, height)?;
        let crisp = self.crisp;
        let canvas = self.attempt(move |source| match &*picture {
            Picture::Vector(drawing) => drawing.draw(source, size),
            Picture::Raster(image) => {
                let mut canvas = Pixmap::new(width, height).expect("neither side is zero");
                raster::draw(image, crisp, &mut canvas);
                Ok(canvas)
            }
        })?;
        Some(Bitmap { width: canvas.width() as usize, height: canvas.height() as usize, pixels: canvas.take() })
    }

    /// The first failure is remembered, and the file is not tried again.
    fn attempt<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Source) -> Result<T, Problem> + Send + 'static,
    ) -> Option<T> {
        if self.fault().is_some() {
            return None;
        }
        guarded(&self.source, work).map_err(|problem| self.findings.fault.get_or_init(|| problem)).ok()
    }
}
