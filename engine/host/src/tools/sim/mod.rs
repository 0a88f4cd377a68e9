//! Plays many games with a bot. Each game depends on its seed alone, so the threads change nothing but the time taken.

mod listener;
mod player;
mod report;
mod tally;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cavein_rules::Seed;
use listener::Listener;
pub use listener::{Hearing, Need, Occasion};
use player::Player;
pub use report::{Estimate, Notable, Report, StageReport};
use tally::Tally;

pub use crate::Progress;
use crate::pack::Pack;
use crate::problem::{Problem, unknown};
use crate::session::{Options, Unplayable};

#[derive(Clone, Debug)]
pub struct Request {
    /// The games take consecutive seeds, starting from this one's.
    pub options: Options,
    pub games: u64,
    /// The game's `careful` bot if none is named and it has one, or else `random`.
    pub bot: Option<String>,
    pub threads: usize,
    /// Each game ends with its first round or level.
    pub first_level_only: bool,
    /// The report says which lines were heard.
    pub dialogue: bool,
}

pub fn simulate(pack: &Arc<Pack>, request: &Request, progress: &Progress) -> Result<Report, Unplayable> {
    simulate_watched(pack, request, progress, None)
}

/// `watch` is given the report so far after each game.
pub fn simulate_watched(
    pack: &Arc<Pack>,
    request: &Request,
    progress: &Progress,
    watch: Option<&(dyn Fn(Report) + Sync)>,
) -> Result<Report, Unplayable> {
    let options = &request.options;
    let content = pack
        .games
        .get(&options.game)
        .ok_or_else(|| Unplayable::Choice(unknown("game", &options.game, pack.games.keys())))?;
    let bot_id =
        request.bot.as_deref().unwrap_or(if content.bots.contains_key("careful") { "careful" } else { "random" });
    let bot =
        content.bots.get(bot_id).ok_or_else(|| Unplayable::Choice(unknown("bot", bot_id, content.bots.keys())))?;
    let plan = content.plan(options)?;
    progress.add_steps(request.games);
    let next = AtomicU64::new(0);
    let total = Mutex::new(Tally::default());
    let work = || -> Result<_, Unplayable> {
        let first = |mut problems: Vec<Problem>| problems.swap_remove(0);
        let player = Player::new(content, request, &*plan, bot).map_err(first)?;
        let mut listener =
            request.dialogue.then(|| Listener::new(pack, content, options)).transpose().map_err(first)?;
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for number in numbers.take_while(|&number| number < request.games && !progress.is_cancelled()) {
            let seed = Seed(options.seed.0.wrapping_add(number));
            let mut played = player.play(seed).inspect_err(|_| progress.cancel())?;
            if let Some(listener) = &mut listener {
                let heard = player.moves_in_a_session(seed, &played).and_then(|moves| listener.listen(seed, &moves));
                played.problems.extend(heard.inspect_err(|_| progress.cancel())?);
            }
            let mut total = crate::lock(&total);
            total.add(seed, played);
            if let Some(watch) = watch {
                watch(Report::new(content, bot_id, options.seed, total.clone()));
            }
            progress.finish_step();
        }
        Ok(listener.map(|listener| listener.lines))
    };
    let hearings: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..request.threads.clamp(1, 256)).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    let mut heard = Vec::new();
    for lines in hearings {
        heard.extend(lines?);
    }
    let total = std::mem::take(&mut *crate::lock(&total));
    let lines = request.dialogue.then(|| listener::report(&content.dialogue, heard));
    Ok(Report { lines, ..Report::new(content, bot_id, options.seed, total) })
}
