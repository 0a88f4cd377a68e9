//! Plays many games with a bot. Each game depends on its seed alone, so the threads change nothing but the time taken.

mod player;
mod report;
mod tally;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use cavein_rules::Seed;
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
}

pub fn simulate(pack: &Pack, request: &Request, progress: &Progress) -> Result<Report, Unplayable> {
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
    let work = || -> Result<Tally, Unplayable> {
        let first = |mut problems: Vec<Problem>| problems.swap_remove(0);
        let (player, mut tally) = (Player::new(content, request, &*plan, bot).map_err(first)?, Tally::default());
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for number in numbers.take_while(|&number| number < request.games && !progress.is_cancelled()) {
            let seed = Seed(options.seed.0.wrapping_add(number));
            tally.add(seed, player.play(seed).inspect_err(|_| progress.cancel())?);
            progress.finish_step();
        }
        Ok(tally)
    };
    let tallies: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..request.threads.clamp(1, 256)).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    let total =
        tallies.into_iter().try_fold(Tally::default(), |total, tally| tally.map(|tally| total.merged(tally)))?;
    Ok(Report::new(content, bot_id, options.seed, total))
}
