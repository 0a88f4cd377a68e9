//! Counting a script's steps, stopping it when they run out, and dealing its random numbers.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use cavein_rules::Dice;
use mlua::ffi::{self, lua_State};
use mlua::{Lua, VmState};

use super::{Packed, RandomStream};
use crate::lock;

/// How long a call may run.
#[derive(Clone)]
pub(crate) struct Allowance {
    /// Loop turns, calls and returns. Counting these makes a slow machine play the same game as a fast one.
    steps: u64,
    /// Catches only what the count cannot, such as a loop over very long strings.
    backstop: Duration,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Allowance {
    /// Lets another thread end the call early.
    pub(crate) fn until(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }
}

/// For hooks that the window waits for.
pub(crate) const QUICK: Allowance = Allowance { steps: 2_000_000, backstop: Duration::from_secs(1), cancelled: None };

/// For choosing a move, which has a thread of its own.
pub(crate) const THINKING: Allowance =
    Allowance { steps: 20_000_000, backstop: Duration::from_secs(8), cancelled: None };

const STEPS_BETWEEN_CLOCKS: u64 = 64;
const STEPS_BETWEEN_CALLS: u64 = 100_000;

#[derive(Default)]
pub(super) struct Meter {
    spent: AtomicU64,
    limit: AtomicU64,
    /// Up to this count, a step needs only to be counted.
    unchecked: AtomicU64,
    drew_dice: AtomicBool,
    call: Mutex<Call>,
}

#[derive(Default)]
struct Call {
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
    /// Why and where the budget ran out. Once set, every step fails, so `pcall` cannot carry on.
    overrun: Option<String>,
    stream: Option<(RandomStream, &'static str)>,
    /// Its fingerprint is mixed into the stream's place.
    state: Option<Packed>,
    dice: Option<Box<Dice>>,
}

type Interrupt = unsafe extern "C-unwind" fn(*mut lua_State, c_int);

/// mlua's interrupt, which can raise an error. It is the same function for every state, and costs several steps' time.
static FULL_INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

thread_local! {
    /// The meter of the innermost call that this thread is making.
    static CURRENT: Cell<*const Meter> = const { Cell::new(std::ptr::null()) };
}

/// Makes a meter the current one, until it is dropped.
struct Current(*const Meter);

impl Drop for Current {
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}

/// Luau calls this at every step, and with a `phase` of 0 or more while it collects garbage.
unsafe extern "C-unwind" fn interrupt(lua: *mut lua_State, phase: c_int) {
    if phase >= 0 {
        return;
    }
    // SAFETY: a meter is current only within `Meter::measure`, which borrows it.
    if let Some(meter) = unsafe { CURRENT.get().as_ref() } {
        let spent = meter.spent.load(Relaxed);
        if spent < meter.unchecked.load(Relaxed) {
            meter.spent.store(spent + 1, Relaxed);
            return;
        }
    }
    if let Some(full) = FULL_INTERRUPT.get() {
        // SAFETY: it is called just as Luau would have called it.
        unsafe { full(lua, phase) }
    }
}

impl Meter {
    /// Has every step in this Lua state counted from now on.
    pub(super) fn attach(self: &Arc<Self>, lua: &Lua) -> mlua::Result<()> {
        let meter = self.clone();
        lua.set_interrupt(move |lua| meter.charge(lua, 1).map(|()| VmState::Continue));
        // SAFETY: the callbacks belong to a state that is not running.
        unsafe {
            lua.exec_raw((), |lua| {
                let callbacks = &mut *ffi::lua_callbacks(lua);
                if let Some(full) = callbacks.interrupt {
                    FULL_INTERRUPT.get_or_init(|| full);
                    callbacks.interrupt = Some(interrupt);
                }
            })
        }
    }

    /// Runs one call. With its result comes why and where the allowance ran out, if it did.
    pub(super) fn measure<T>(
        &self,
        allowance: Allowance,
        stream: (RandomStream, &'static str),
        work: impl FnOnce() -> T,
    ) -> (T, Option<String>) {
        self.spent.store(0, Relaxed);
        self.limit.store(allowance.steps, Relaxed);
        self.unchecked.store(STEPS_BETWEEN_CLOCKS.min(allowance.steps), Relaxed);
        self.drew_dice.store(false, Relaxed);
        *lock(&self.call) = Call {
            deadline: Some(Instant::now() + allowance.backstop),
            cancelled: allowance.cancelled,
            stream: Some(stream),
            ..Call::default()
        };
        let current = Current(CURRENT.replace(self));
        let result = work();
        drop(current);
        // Making the next call's arguments can run a little Lua, which this call's deadline must not cut off.
        let overrun = std::mem::take(&mut *lock(&self.call)).overrun;
        self.limit.store(self.spent().saturating_add(STEPS_BETWEEN_CALLS), Relaxed);
        (result, overrun)
    }

    /// By the last call.
    pub(super) fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// In the last call.
    pub(super) fn drew_dice(&self) -> bool {
        self.drew_dice.load(Relaxed)
    }

    pub(super) fn charge(&self, lua: &Lua, steps: u64) -> mlua::Result<()> {
        let spent = self.spent().saturating_add(steps);
        self.spent.store(spent, Relaxed);
        let limit = self.limit.load(Relaxed);
        if spent <= limit.min(self.unchecked.load(Relaxed)) {
            return Ok(());
        }
        let mut call = lock(&self.call);
        let cancelled = call.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed));
        if spent <= limit && !cancelled && call.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            self.unchecked.store(limit.min(spent + STEPS_BETWEEN_CLOCKS), Relaxed);
            return Ok(());
        }
        self.limit.store(0, Relaxed);
        self.unchecked.store(0, Relaxed);
        let why = if spent > limit { format!("its budget of {limit} steps") } else { "time".into() };
        let place = running_line(lua).map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
        Err(mlua::Error::runtime(
            call.overrun.get_or_insert(format!("{place}the script ran out of {why}; is there an endless loop?")),
        ))
    }

    /// Makes the running call's random numbers depend on a state. Most calls draw none, and never pay for it.
    pub(super) fn mix_into_dice(&self, state: &Packed) {
        lock(&self.call).state = Some(state.clone());
    }

    pub(super) fn random(&self, low: Option<f64>, high: Option<f64>) -> mlua::Result<f64> {
        let call = &mut *lock(&self.call);
        let (stream, purpose) = call.stream.ok_or_else(|| mlua::Error::runtime("no hook is running"))?;
        self.drew_dice.store(true, Relaxed);
        let dice = call.dice.get_or_insert_with(|| {
            let state = call.state.as_ref().map_or(0, |state| state.item().to_data().fingerprint());
            Box::new(stream.seed.dice(purpose, stream.place ^ state))
        });
        let (low, high) = match (low, high) {
            (None, _) => return Ok(dice.fraction()),
            (Some(high), None) => (1.0, high.floor()),
            (Some(low), Some(high)) => (low.floor(), high.floor()),
        };
        if low <= high {
            Ok(low + dice.below((high - low + 1.0) as usize) as f64)
        } else {
            Err(mlua::Error::runtime("math.random's interval is empty"))
        }
    }
}

/// The innermost line of a script that is running.
pub(super) fn running_line(lua: &Lua) -> Option<(String, usize)> {
    let frames = (0..16).map_while(|level| {
        lua.inspect_stack(level, |frame| Some((frame.source().short_src?.into_owned(), frame.current_line()?)))
    });
    frames.flatten().find(|(file, _)| file.starts_with("scripts/"))
}
