//! What all the positions of one level share.

use std::path::Path;
use std::sync::{Arc, Mutex};

use cavein_rules::{Grid, Seed};

use super::answers::Offer;
use super::history::Recent;
use super::rules::{Rules, Work};
use super::setup::{Floor, Seats, Setup};
use crate::problem::{Problem, quote};
use crate::script::{Console, Data, Packed};

const FAULTS_KEPT: usize = 8;

pub(super) struct Engine {
    pub(super) setup: Arc<Setup>,
    pub(super) floor: Floor,
    /// Its place among the levels played.
    index: usize,
    pub(super) seats: Seats,
    pub(super) grid: Grid,
    /// Each cell's place in the palette, as the map has it.
    pub(super) cells: Vec<usize>,
    pub(super) rules: Rules,
    pub(super) recent: Recent,
    seed: Seed,
    console: Option<Console>,
    /// Those of the whole game.
    faults: Arc<Mutex<Vec<Problem>>>,
}

impl Engine {
    /// `carried` is the last state of the level before, or nil.
    pub(super) fn new(
        setup: Arc<Setup>,
        index: usize,
        carried: Data,
        seed: Seed,
        console: Option<&Console>,
    ) -> Result<Self, Problem> {
        let faulty = |cause: &str| Problem::in_file(Path::new(&quote(&setup.script_path())), cause);
        let (floor, seats) = (setup.floor(index).ok_or_else(|| faulty("the level is missing"))?, setup.seats());
        if !(1..=4).contains(&seats.count)
            || seats.people.is_empty()
            || seats.people.iter().any(|&at| at >= seats.count)
        {
            return Err(faulty("there are one to four players, and a person is among them"));
        }
        let (grid, cells) = setup.read_map(&floor.map).map_err(|error| faulty(&error.cause))?;
        let rules = Rules::load(&setup, (&floor, setup.number(index)), (grid, &cells), carried, seed, console)?;
        let (recent, console, faults) = (Recent::default(), console.cloned(), Arc::default());
        Ok(Self { setup, floor, index, seats, grid, cells, rules, recent, seed, console, faults })
    }

    pub(super) fn number(&self) -> u32 {
        self.setup.number(self.index)
    }

    /// `None` after the last.
    pub(super) fn next_level(&self, last_state: &Packed) -> Result<Option<Self>, Problem> {
        if self.setup.sequence.as_ref().is_none_or(|sequence| sequence.later.len() <= self.index) {
            return Ok(None);
        }
        let carried = last_state.item().to_data();
        let next = Self::new(self.setup.clone(), self.index + 1, carried, self.seed, self.console.as_ref())?;
        Ok(Some(Self { faults: self.faults.clone(), ..next }))
    }

    /// The moves as a seat sees them, so that the list gives nothing away. If none of those can be made, the real ones.
    pub(super) fn offers(&self, state: &Packed, seat: usize, is_partial: bool) -> Result<Vec<Offer>, Problem> {
        let work = &mut Work::default();
        let real = self.rules.offers(state, work)?;
        if is_partial || !self.rules.hides || real.is_empty() {
            return Ok(real);
        }
        let seen = self.rules.offers(&self.rules.hide(state, Some(seat), work)?, work)?;
        let possible: std::collections::HashSet<_> = real.iter().map(|offer| offer.text.clone()).collect();
        Ok(if seen.iter().any(|offer| possible.contains(&offer.text)) { seen } else { real })
    }

    pub(super) fn note(&self, problem: Problem) {
        let mut faults = crate::lock(&self.faults);
        if faults.len() < FAULTS_KEPT && !faults.contains(&problem) {
            faults.push(problem);
        }
    }

    pub(super) fn faults(&self) -> Vec<Problem> {
        crate::lock(&self.faults).clone()
    }
}
