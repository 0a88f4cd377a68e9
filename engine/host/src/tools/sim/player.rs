//! One thread's bot, opponent and dealer.

use std::sync::Arc;

use cavein_rules::{GameResult, Move, Position, Seed, Status, Trail, Turn};

use super::Request;
use super::tally::{Ending, Played, Stage};
use crate::Progress;
use crate::content::ActionId;
use crate::kind::Plan;
use crate::pack::{Bot, GameContent};
use crate::problem::Problem;
use crate::script::{Script, Snapshot};
use crate::session::{Mode, Thought, Unplayable};

/// A bot that has made this many moves on one level for each of its cells is going round in circles.
const MOVES_PER_CELL: usize = 10;
const FEWEST_MOVES_ALLOWED: usize = 500;

const GAMES_WORTH_COMPILING: u64 = 10;

pub(super) struct Player {
    plan: Arc<dyn Plan>,
    actions: Vec<ActionId>,
    bot: Arc<Script>,
    opponent: Option<Arc<Script>>,
    strength: Option<(String, u8)>,
    solitaire: bool,
    first_level_only: bool,
}

/// One game so far.
struct Run {
    seed: Seed,
    history: Trail<Move>,
    ply: usize,
    played: Played,
    /// The move that begins a round counts, as it does in a session. It shifts the scripts' dice.
    counts_every_move: bool,
}

impl Player {
    pub(super) fn new(
        content: &GameContent,
        request: &Request,
        plan: &dyn Plan,
        bot: &Bot,
    ) -> Result<Self, Vec<Problem>> {
        let options = &request.options;
        let solitaire = options.mode.unwrap_or(content.modes()[0]) == Mode::Solitaire;
        let player = Self {
            plan: plan.for_another_thread()?,
            actions: content.features.actions.clone(),
            bot: Arc::new(bot.load(None)?),
            opponent: content
                .opponent
                .as_ref()
                .filter(|_| !solitaire)
                .map(|script| script.for_another_thread().map(Arc::new))
                .transpose()?,
            strength: content.strength(options),
            solitaire,
            first_level_only: request.first_level_only,
        };
        if request.games >= GAMES_WORTH_COMPILING {
            for script in player.scripts() {
                script.compile_natively();
            }
        }
        Ok(player)
    }

    fn scripts(&self) -> impl Iterator<Item = &Arc<Script>> {
        [&self.bot].into_iter().chain(&self.opponent)
    }

    pub(super) fn play(&self, seed: Seed) -> Result<Played, Unplayable> {
        self.play_counting(seed, false)
    }

    /// The moves of that seed's game as a session has them, with the same replies by the computer.
    pub(super) fn moves_in_a_session(&self, seed: Seed, played: &Played) -> Result<Vec<Move>, Unplayable> {
        if played.has_rounds { Ok(self.play_counting(seed, true)?.moves) } else { Ok(played.moves.clone()) }
    }

    fn play_counting(&self, seed: Seed, counts_every_move: bool) -> Result<Played, Unplayable> {
        for script in self.scripts() {
            script.forget()?;
        }
        let mut run = Run { seed, history: Trail::default(), ply: 0, played: Played::default(), counts_every_move };
        // Most games end early, so where it can be, a level is dealt only when it is reached.
        let mut levels = 0;
        while self.solitaire
            && let Some(level) = self.plan.start_level(levels, seed, run.played.score)?
        {
            levels += 1;
            self.play_out(level, &mut run);
            if !run.played.won || self.first_level_only {
                break;
            }
        }
        if levels == 0 {
            self.play_out(self.plan.deal(seed, &Progress::default())?.start(seed, None)?, &mut run);
        }
        Ok(run.played)
    }

    fn play_out(&self, mut position: Position, run: &mut Run) {
        loop {
            let (stage, after) = self.play_stage(position, run);
            position = after;
            run.played.stages.push(stage);
            let between_rounds =
                position.turn() == Turn::Person && matches!(position.status(), Status::Won | Status::Lost);
            let next = position.legal().into_iter().next().filter(|_| between_rounds);
            match next.and_then(|next| Some((position.apply(&next).ok()?, next))) {
                _ if self.first_level_only => break,
                Some((outcome, next)) => {
                    position = outcome.position;
                    run.played.has_rounds = true;
                    if run.counts_every_move {
                        run.history = run.history.then(next.clone());
                        run.ply += 1;
                    }
                    run.played.moves.push(next);
                }
                None if position.stage() != stage.number => {}
                None => break,
            }
        }
        run.played.won = position.result() == Some(GameResult::Won);
        run.played.score = position.scores().first().copied().unwrap_or(0);
        run.played.problems.extend(self.plan.faults(&position));
    }

    fn play_stage(&self, mut position: Position, run: &mut Run) -> (Stage, Position) {
        let score = |position: &Position| position.scores().first().copied().unwrap_or(0);
        let mut stage =
            Stage { number: position.stage(), ending: Ending::GaveUp, moves: 0, points: -score(&position), powers: 0 };
        let side = |name: &str| position.field(name, false).as_u64().unwrap_or(0) as usize;
        for _ in 0..(MOVES_PER_CELL * side("columns") * side("rows")).max(FEWEST_MOVES_ALLOWED) {
            if position.status() != Status::Playing || position.stage() != stage.number {
                break;
            }
            let by_bot = position.turn() == Turn::Person;
            let script = if by_bot { Some(self.bot.clone()) } else { self.opponent.clone() };
            let game =
                Snapshot { position: position.clone(), history: run.history.clone(), strength: self.strength.clone() };
            let decision = Thought { script, game, seed: run.seed, ply: run.ply }.think();
            if let Some(problem) = decision.problem
                && run.played.problems.is_empty()
            {
                run.played.problems.push(problem);
            }
            let Some((recorded, outcome)) = decision.played else { break };
            stage.moves += i64::from(by_bot);
            stage.powers += i64::from(
                by_bot && outcome.events.iter().any(|event| self.actions.iter().any(|action| action.0 == event.kind)),
            );
            position = outcome.position;
            run.played.moves.push(recorded.clone());
            run.history = run.history.then(recorded);
            run.ply += 1;
        }
        stage.points += score(&position);
        stage.ending = match position.status() {
            _ if position.stage() != stage.number => Ending::Completed,
            Status::Won => Ending::Completed,
            Status::Playing => Ending::GaveUp,
            _ => Ending::Stuck,
        };
        (stage, position)
    }
}
