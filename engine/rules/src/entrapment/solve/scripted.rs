//! Boards with added kinds of square. Nothing is known of what those do, so this searches by the rules of play.
//!
//! An opponent who must keep out of the way changes nothing for most of a round. While that is so he is left off the
//! board, which saves trying each of his squares in turn. If the verdict then hangs on where he was, they are tried.

use rustc_hash::FxHashMap;

use super::super::Entrapment;
use crate::digest::Digest;
use crate::{Budget, Cell, Move, Verdict, memory};

/// What trying one leap costs beside a node of the plain searches, before any hook.
const LEAP: u64 = 10;
/// The fixed costs cover this many added squares. Each so many more add a node to every position copied or looked up.
const USUAL_MARKS: usize = 64;
const MARKS_TO_A_NODE: usize = 48;
/// They also cover looking for stranded squares among this many. Each two more cost a node.
const USUAL_SQUARES: usize = 144;
/// The search recurses, and must fit any thread's stack.
const DEEPEST: usize = 600;
/// What the stack and the lists of squares take up, at a generous guess.
const WORKING_BYTES: usize = 512 << 10;

/// A win counts only if it takes no more than `most_moves`, whatever the opponent does.
pub(super) fn search(
    game: &Entrapment,
    start: Option<Cell>,
    most_moves: Option<usize>,
    budget: &mut Budget,
) -> Verdict {
    game.board().mechanics.take_cost();
    let pass = |leaves_opponent_off, hopeful, budget: &mut Budget| {
        Search { most_moves, ..Search::new(leaves_opponent_off, hopeful, budget) }.verdict(game, start)
    };
    if !game.board().rules.may_block {
        // Giving up on stranded squares finds most wins far sooner, but proves nothing: a hook may yet reach them.
        for (share, hopeful) in [(3, true), (2, false)] {
            let nodes = budget.left() / share;
            match budget.lend(nodes, |budget| pass(true, hopeful, budget)) {
                Verdict::Unknown => {}
                verdict => return verdict,
            }
        }
    }
    pass(false, false, budget)
}

/// The sure moves of a win that the best defence draws out least: one within some number of moves, when there is none
/// within one fewer.
pub(super) fn shortest(game: &Entrapment, budget: &mut Budget) -> Verdict {
    let first = search(game, None, None, budget);
    let Verdict::Winnable(moves) = &first else { return first };
    let (mut most_moves, mut too_few, mut best) = (moves.len(), 0, None);
    loop {
        match search(game, None, Some(most_moves), budget) {
            Verdict::Unknown => return Verdict::Unknown,
            Verdict::Impossible => {
                if let Some(win) = best {
                    return win;
                }
                too_few = most_moves;
                most_moves += 1;
            }
            win if most_moves <= too_few + 1 => return win,
            win => {
                best = Some(win);
                most_moves -= 1;
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Known {
    /// By a leap to this square or, with none, by passing.
    Won(Option<Cell>),
    Lost,
    BeingSearched,
}

struct Search<'a> {
    leaves_opponent_off: bool,
    /// It gives up wherever squares seem stranded.
    hopeful: bool,
    most_moves: Option<usize>,
    budget: &'a mut Budget,
    known: FxHashMap<Digest, Known>,
    /// The bytes in the positions that wait their turn, all the way down to the one being searched.
    waiting: usize,
    /// Some position was counted as lost without proof.
    doubtful: bool,
    /// Some position was met again while it was being searched, and may since have proved to be won.
    looped: bool,
}

/// What an unusual number of added squares adds to the cost of a position.
fn toll(game: &Entrapment) -> u64 {
    (game.marks.len().saturating_sub(USUAL_MARKS) / MARKS_TO_A_NODE) as u64
}

/// What `after` holds beyond what it shares with `before`, in a list that may be half empty.
fn bytes(before: &Entrapment, after: &Entrapment) -> usize {
    let lists = size_of_val(&after.ended_rounds[..]) + 4 * memory::BLOCK;
    2 * size_of_val(after) + lists + after.unvisited.heap_bytes() + after.marks.heap_bytes_beyond(&before.marks)
}

/// The opponent's replies, in which he may stay put.
fn replies(game: &Entrapment) -> Vec<Option<Cell>> {
    let squares: Vec<Option<Cell>> = game.opponent_squares().into_iter().map(Some).collect();
    if squares.is_empty() { vec![game.opponent] } else { squares }
}

/// The solid squares that are out of the Wizard's way.
fn aside(game: &Entrapment) -> Vec<Cell> {
    let in_the_way = game.in_the_way();
    let solid = game.unvisited.iter().map(|index| game.board().grid.cell(index));
    solid.filter(|cell| !in_the_way.contains(cell)).collect()
}

/// Whether the opponent, wherever he is, must reply on a square that is out of the way.
fn keeps_aside(game: &Entrapment) -> bool {
    aside(game).len() > usize::from(game.board().rules.must_move)
}

fn ways_on(game: &Entrapment, from: Cell) -> usize {
    game.board().leaps_from(from).filter(|&cell| game.is_unvisited(cell)).count()
}

/// One square is the opponent's, and one with a single way in can be the last.
fn seems_stranded(game: &Entrapment) -> bool {
    let grid = game.board().grid;
    let near: Vec<Cell> = game.open_squares();
    let mut ends = 0;
    for cell in game.unvisited.iter().map(|index| grid.cell(index)) {
        let neighbours = game.board().leaps_from(cell).filter(|&next| game.is_unvisited(next));
        let ways: usize = neighbours.map(|next| if game.kind_at(next).is_some() { 2 } else { 1 }).sum();
        ends += usize::from(ways + usize::from(near.contains(&cell)) < 2);
    }
    let spare = game.marks.kinds().filter(|&(index, _)| game.kind_at(grid.cell(index)).is_some()).count();
    ends > 2 + spare
}

impl<'a> Search<'a> {
    fn new(leaves_opponent_off: bool, hopeful: bool, budget: &'a mut Budget) -> Self {
        Self {
            leaves_opponent_off,
            hopeful,
            most_moves: None,
            budget,
            known: FxHashMap::default(),
            waiting: 0,
            doubtful: false,
            looped: false,
        }
    }

    /// All that decides what can happen next, `depth` moves into the search.
    fn key(&self, game: &Entrapment, depth: usize) -> Digest {
        let moves_left = self.most_moves.map(|most| most.saturating_sub(depth));
        Digest::of((&game.unvisited, &game.marks, game.wizard(), game.opponent, moves_left))
    }

    /// `None` unless there is memory for one more position.
    fn has_room(&self) -> Option<()> {
        self.budget.hold(WORKING_BYTES + self.waiting + memory::table::<(Digest, Known)>(self.known.len() + 1))
    }

    fn verdict(mut self, game: &Entrapment, start: Option<Cell>) -> Verdict {
        let mut wins_known = 0;
        loop {
            match self.wins(game, start, 0) {
                Some(true) => return Verdict::Winnable(self.sure_moves(game)),
                None => return Verdict::Unknown,
                Some(false) => {}
            }
            // A loss that leant on a position since won is no loss, so it is searched again until nothing is new.
            self.known.retain(|_, known| matches!(known, Known::Won(_)));
            if !self.looped || self.known.len() == wins_known {
                return if self.doubtful { Verdict::Unknown } else { Verdict::Impossible };
            }
            wins_known = self.known.len();
        }
    }

    /// The winning moves for as long as the opponent's replies make no difference.
    fn sure_moves(&self, game: &Entrapment) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut game = game.clone();
        while let Some(&Known::Won(leap)) = self.known.get(&self.key(&game, moves.len())) {
            moves.push(leap.map_or(Move::new("pass"), Move::from));
            let Some(after) = leap.and_then(|to| game.try_leap(to).0.ok()) else { break };
            if !self.leaves_opponent_off || after.is_down_to_the_last() || !keeps_aside(&after) {
                break;
            }
            game = Entrapment { opponent: None, ..after };
        }
        moves
    }

    /// Whether the Wizard, who is to move, wins. `None` once the nodes or the memory are spent.
    fn wins(&mut self, game: &Entrapment, only: Option<Cell>, depth: usize) -> Option<bool> {
        if game.is_down_to_the_last() && game.wizard().is_some() {
            return Some(true);
        }
        if self.most_moves == Some(depth) {
            return Some(false);
        }
        self.budget.spend(toll(game))?;
        let key = self.key(game, depth);
        if let Some(&known) = self.known.get(&key) {
            self.looped |= known == Known::BeingSearched;
            return Some(matches!(known, Known::Won(_)));
        }
        self.budget.findings.states += 1;
        if self.hopeful {
            self.budget.spend(game.unvisited.len().saturating_sub(USUAL_SQUARES) as u64 / 2)?;
        }
        if depth == DEEPEST || self.hopeful && game.wizard().is_some() && seems_stranded(game) {
            self.doubtful = true;
            return Some(false);
        }
        self.has_room()?;
        self.known.insert(key, Known::BeingSearched);
        let (mut known, waiting) = (Known::Lost, self.waiting);
        for (to, after) in self.leaps(game, only)? {
            if after.is_down_to_the_last() || self.wins_against_replies(game, &after, depth)? {
                known = Known::Won(Some(to));
                break;
            }
        }
        if known == Known::Lost
            && game.can_pass()
            && game.opponent.is_some()
            && self.wins_against_replies(game, game, depth)?
        {
            known = Known::Won(None);
        }
        self.waiting = waiting;
        // `insert` would make room first, though the key is there.
        *self.known.entry(key).or_insert(known) = known;
        Some(known != Known::Lost)
    }

    /// The safe leaps and where each leaves the game, with the tightest corner first.
    fn leaps(&mut self, game: &Entrapment, only: Option<Cell>) -> Option<Vec<(Cell, Entrapment)>> {
        let is_left_off = game.opponent.is_none() && game.wizard().is_some();
        // Passing with him off the board is not tried.
        self.doubtful |= is_left_off && game.can_pass();
        let mut leaps = Vec::new();
        for to in game.open_squares().into_iter().filter(|&to| only.is_none_or(|only| only == to)) {
            self.budget.spend(LEAP + toll(game) + game.board().mechanics.take_cost())?;
            let (after, report) = game.try_leap(to);
            match after {
                _ if is_left_off && report.involved_opponent => self.doubtful = true,
                Ok(after) if !report.fell => {
                    self.waiting += bytes(game, &after);
                    self.has_room()?;
                    leaps.push((to, after));
                }
                Ok(_) => {}
                Err(_) => self.doubtful |= !game.is_shut(to),
            }
        }
        leaps.sort_by_cached_key(|(_, after)| after.wizard().map(|cell| ways_on(after, cell).wrapping_sub(1)));
        Some(leaps)
    }

    /// Whether the Wizard wins whatever the opponent replies to the move from `before` to `after`.
    fn wins_against_replies(&mut self, before: &Entrapment, after: &Entrapment, depth: usize) -> Option<bool> {
        self.budget.spend(LEAP + after.unvisited.len() as u64 / 4)?;
        if self.leaves_opponent_off && keeps_aside(after) {
            return self.wins(&Entrapment { opponent: None, ..after.clone() }, None, depth + 1);
        }
        let is_left_off = before.opponent.is_none() && before.wizard().is_some();
        let places = if is_left_off { aside(before).into_iter().map(Some).collect() } else { vec![after.opponent] };
        let mut wins = 0;
        for &opponent in &places {
            let mut is_won = true;
            for opponent in replies(&Entrapment { opponent, ..after.clone() }) {
                is_won = is_won && self.wins(&Entrapment { opponent, ..after.clone() }, None, depth + 1)?;
            }
            wins += usize::from(is_won);
        }
        self.doubtful |= wins > 0 && wins < places.len();
        Some(wins == places.len())
    }
}
