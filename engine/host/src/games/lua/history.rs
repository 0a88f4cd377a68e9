//! Keeping the positions of a long game small. Each shares most of its state with the one before, and only the few
//! that were last used keep their moves and their view.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use cavein_rules::Move;
use cavein_rules::view::{Preview, View};
use fastcdc::v2020::FastCDC;
use rustc_hash::FxHashSet;

use super::answers::Offer;
use crate::script::Packed;

const SHORTEST_CHUNK: u32 = 64;
const USUAL_CHUNK: u32 = 256;
const LONGEST_CHUNK: u32 = 1024;

const DETAILS_KEPT: usize = 16;

/// A state, cut at places that its bytes choose, so that a change in one part leaves the other chunks as they were.
#[derive(Clone)]
pub(super) struct Chunks(Box<[Arc<[u8]>]>);

impl Chunks {
    pub(super) fn new(state: &Packed, before: Option<&Self>) -> Self {
        let known: FxHashSet<&Arc<[u8]>> = before.iter().flat_map(|before| &before.0).collect();
        let mut chunks = Vec::new();
        for cut in FastCDC::new(state.bytes(), SHORTEST_CHUNK, USUAL_CHUNK, LONGEST_CHUNK) {
            let chunk: Arc<[u8]> = state.bytes()[cut.offset..cut.offset + cut.length].into();
            chunks.push(known.get(&chunk).map_or(chunk, |&same| same.clone()));
        }
        Self(chunks.into())
    }

    pub(super) fn joined(&self) -> Packed {
        Packed::from_bytes(&self.0.concat())
    }
}

/// What can be worked out again from a position's chunks.
pub(super) struct Detail {
    pub(super) state: Packed,
    pub(super) offers: Vec<Offer>,
    pub(super) view: OnceLock<Box<View>>,
    /// What the viewer sees of `state`.
    pub(super) seen: OnceLock<Packed>,
    /// The last move that was pointed at, which the window asks about in every frame.
    pub(super) preview: Mutex<Option<(Move, Option<Preview>)>>,
}

/// Keeps alive the details that were last made.
#[derive(Default)]
pub(super) struct Recent(Mutex<VecDeque<Arc<Detail>>>);

impl Recent {
    pub(super) fn keep(&self, state: Packed, offers: Vec<Offer>) -> Arc<Detail> {
        let detail =
            Arc::new(Detail { state, offers, view: OnceLock::new(), seen: OnceLock::new(), preview: Mutex::default() });
        let mut kept = crate::lock(&self.0);
        kept.truncate(DETAILS_KEPT - 1);
        kept.push_front(detail.clone());
        detail
    }
}
