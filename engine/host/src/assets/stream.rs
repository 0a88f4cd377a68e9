//! Music on its way from the thread that decodes it to the mixer, a little at a time.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{mem, vec};

use super::recording;
use super::sound::{Frame, SAMPLE_RATE};
use crate::files::Source;
use crate::problem::Problem;

/// Together these make a second and a half, in 256 KiB.
const BLOCK_FRAMES: usize = 8192;
const BLOCKS_AHEAD: usize = 8;

/// A file shorter than this is repeated from memory, since opening it again and again would keep a core busy.
const SHORT_FRAMES: usize = SAMPLE_RATE as usize;

/// Frames without end. It never waits: `next` is `None` while the decoder is behind, and for good if that has failed.
/// Dropping it ends the decoder's thread.
pub struct Stream {
    blocks: Receiver<Vec<Frame>>,
    block: vec::IntoIter<Frame>,
}

impl Iterator for Stream {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        if self.block.len() == 0 {
            self.block = self.blocks.try_recv().ok()?.into_iter();
        }
        self.block.next()
    }
}

/// The decoder's end of a stream.
pub(super) struct Feed {
    blocks: SyncSender<Vec<Frame>>,
    block: Vec<Frame>,
}

pub(super) fn channel() -> (Feed, Stream) {
    let (sender, receiver) = mpsc::sync_channel(BLOCKS_AHEAD);
    (Feed { blocks: sender, block: Vec::new() }, Stream { blocks: receiver, block: Vec::new().into_iter() })
}

impl Feed {
    /// Sleeps while the stream is full, and breaks once it has been dropped.
    fn push(&mut self, frame: Frame) -> ControlFlow<()> {
        self.block.push(frame);
        if self.block.len() == BLOCK_FRAMES {
            let block = mem::replace(&mut self.block, Vec::with_capacity(BLOCK_FRAMES));
            if self.blocks.send(block).is_err() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Returns when the stream is dropped, or at once if there are no frames.
    pub(super) fn loop_frames(&mut self, frames: &[Frame]) {
        for &frame in frames.iter().cycle() {
            if self.push(frame).is_break() {
                return;
            }
        }
    }

    /// Returns when the stream is dropped, or at the file's first fault.
    pub(super) fn loop_file(&mut self, source: &Source) -> Result<(), Problem> {
        loop {
            let mut opening = Vec::new();
            let mut flow = ControlFlow::Continue(());
            recording::resample(source, f64::INFINITY, |frame| {
                if opening.len() < SHORT_FRAMES {
                    opening.push(frame);
                }
                flow = self.push(frame);
                flow
            })?;
            if flow.is_break() {
                return Ok(());
            }
            if opening.is_empty() {
                return Err(empty(source));
            }
            if opening.len() < SHORT_FRAMES {
                self.loop_frames(&opening);
                return Ok(());
            }
        }
    }
}

pub(super) fn empty(source: &Source) -> Problem {
    source.problem(None, "this music has no length, so it cannot loop; export it again")
}
