//! Beam search over steps alone. A beam that never has to drop a position is a complete search, and so a proof.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cell_set::{CellSet, bits};
use crate::digest::Digest;
use crate::dungeon::{Dungeon, Layout};
use crate::{Budget, Direction, memory};

/// How many rooms are searched for a way round a new ruin, before the whole level is.
const NEARBY: usize = 200;

/// How many of Tarumod's positions are remembered as cut off or not. Each comes up again with Elgaé somewhere else.
const RECENT: usize = 3_000;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// With whether no route on foot is shorter.
    Route(Vec<Direction>, bool),
    None,
    Unknown,
    /// Unknown, and a wider beam would run out of memory too.
    TooLarge,
}

#[derive(Clone, Hash)]
struct Node {
    elgae: u16,
    tarumod: u16,
    /// Bit n is set while the layout's nth cookie is still there.
    cookies: u64,
    standing: CellSet,
}

/// A step not yet taken, and how promising it is: fewest cookies left, then nearest to one.
struct Candidate {
    promise: u32,
    parent: u32,
    way: Direction,
}

pub(super) struct Search<'a> {
    layout: &'a Layout,
    root: Node,
}

impl<'a> From<&'a Dungeon> for Search<'a> {
    fn from(game: &'a Dungeon) -> Self {
        let layout = game.layout();
        let cookies =
            layout.cookies.iter().enumerate().map(|(bit, &room)| u64::from(game.has_cookie(room)) << bit).sum();
        Self {
            layout,
            root: Node {
                elgae: game.elgae as u16,
                tarumod: game.tarumod as u16,
                cookies,
                standing: game.standing.clone(),
            },
        }
    }
}

impl<'a> Search<'a> {
    pub(super) fn from_start(layout: &'a Layout) -> Self {
        let cookies = u64::MAX >> (64 - layout.cookies.len());
        Self {
            layout,
            root: Node {
                elgae: layout.elgae as u16,
                tarumod: layout.tarumod as u16,
                cookies,
                standing: layout.standing(),
            },
        }
    }

    pub(super) fn area(&self) -> usize {
        self.layout.rooms.len()
    }

    /// Visits the rooms of `open` that connect to `start`, nearest first, until `visit` returns false.
    fn flood(&self, start: usize, mut open: CellSet, mut visit: impl FnMut(usize, u16) -> bool) {
        let mut queue = Vec::with_capacity(self.area());
        queue.push((start as u16, 0));
        open.remove(start);
        let mut at = 0;
        while let Some(&(room, distance)) = queue.get(at).filter(|&&(room, distance)| visit(room.into(), distance)) {
            at += 1;
            for next in self.layout.exits(room.into()) {
                if open.contains(next) {
                    open.remove(next);
                    queue.push((next as u16, distance + 1));
                }
            }
        }
    }

    /// How many cookies Tarumod could walk to, counting no further than `enough`.
    fn reachable(&self, node: &Node, enough: usize) -> usize {
        let mut found = 0;
        self.flood(node.tarumod.into(), node.standing.clone(), |room, distance| {
            // Any cookie room that still stands, bar his own, still has its cookie.
            found += usize::from(distance > 0 && self.layout.key(room).is_none());
            found < enough
        });
        found
    }

    pub(super) fn cookies_in_reach(&self) -> usize {
        self.reachable(&self.root, self.root.cookies.count_ones() as usize)
    }

    /// The rooms that Elgaé could ever step into. Tarumod's room, and each cookie's, is a ruin by the time it is free.
    fn elgaes_rooms(&self) -> CellSet {
        let mut open = self.root.standing.clone();
        for &room in &self.layout.cookies {
            open.remove(room);
        }
        open.remove(self.root.tarumod.into());
        open
    }

    pub(super) fn is_cramped(&self, rooms: usize) -> bool {
        [(self.root.elgae, self.elgaes_rooms()), (self.root.tarumod, self.root.standing.clone())].into_iter().any(
            |(start, open)| {
                let mut count = 0;
                self.flood(start.into(), open, |_, _| {
                    count += 1;
                    count <= rooms
                });
                count <= rooms
            },
        )
    }

    /// For each direction, whether Elgaé can get to its key.
    pub(super) fn keys_in_reach(&self) -> [bool; 6] {
        let mut found = [false; 6];
        self.flood(self.root.elgae.into(), self.elgaes_rooms(), |room, _| {
            if let Some(way) = self.layout.key(room) {
                found[way as usize] = true;
            }
            found.contains(&false)
        });
        found
    }

    /// The rooms of the cookies that Tarumod could get to, running in only these directions.
    pub(super) fn cookies_by_way_of(&self, ways: [bool; 6]) -> Vec<usize> {
        let mut open = self.root.standing.clone();
        let mut pending = vec![usize::from(self.root.tarumod)];
        let mut cookies = Vec::new();
        open.remove(pending[0]);
        while let Some(room) = pending.pop() {
            for (next, has_key) in self.layout.exits(room).into_iter().zip(ways) {
                if has_key && open.contains(next) {
                    open.remove(next);
                    pending.push(next);
                    if self.layout.key(next).is_none() {
                        cookies.push(next);
                    }
                }
            }
        }
        cookies
    }

    /// Whether the keys that Elgaé can get to lack a direction without which Tarumod cannot reach `wanted` cookies.
    pub(super) fn lacks_a_key(&self, wanted: usize) -> bool {
        let found = self.keys_in_reach();
        found.contains(&false) && self.cookies_by_way_of(found).len() < wanted
    }

    /// Where the two would stand after a step, and the cookies left.
    fn step(&self, node: &Node, way: Direction) -> Option<(usize, usize, u64)> {
        let (elgae, tarumod) = (self.layout.beside(node.elgae.into(), way), usize::from(node.tarumod));
        let key = self.layout.key(elgae).filter(|_| elgae != tarumod && node.standing.contains(elgae))?;
        let next = self.layout.beside(tarumod, key);
        if next == elgae || !node.standing.contains(next) {
            return Some((elgae, tarumod, node.cookies));
        }
        let cookie = if self.layout.key(next).is_some() { None } else { self.layout.cookies.binary_search(&next).ok() };
        Some((elgae, next, node.cookies & !cookie.map_or(0, |bit| 1 << bit)))
    }

    /// Looks for steps that pick up `wanted` more cookies, keeping the `width` best positions at each depth.
    pub(super) fn collect(&self, wanted: usize, width: usize, budget: &mut Budget) -> Answer {
        if wanted == 0 {
            return Answer::Route(Vec::new(), true);
        } else if self.reachable(&self.root, wanted) < wanted {
            return Answer::None;
        }
        let distances = if width == usize::MAX { Vec::new() } else { self.distances() };
        let spare = self.root.cookies.count_ones() - wanted as u32;
        let mut visited = FxHashSet::default();
        // How each kept position was reached: its parent's place in this list, and the step.
        let mut trail: Vec<(u32, Direction)> = Vec::new();
        let mut beam = vec![(self.root.clone(), u32::MAX)];
        let mut complete = true;
        let mut candidates = Vec::new();
        let mut widest = 0;
        let mut cut_off = FxHashMap::default();
        while !beam.is_empty() {
            if budget.spend(6 * beam.len() as u64).is_none() {
                return Answer::Unknown;
            }
            budget.findings.states += beam.len() as u64;
            widest = widest.max(beam.len());
            // Sorting the candidates takes as much again.
            let held = size_of_val(&distances[..]) + 2 * size_of::<Candidate>() * 6 * widest;
            if budget.hold(held + self.bytes(widest, trail.len())).is_none() {
                return Answer::TooLarge;
            }
            candidates.clear();
            for (parent, (node, link)) in beam.iter().enumerate() {
                for way in Direction::HEX {
                    let Some((_, tarumod, cookies)) = self.step(node, way) else { continue };
                    if cookies.count_ones() == spare {
                        let earlier =
                            std::iter::successors(trail.get(*link as usize), |(link, _)| trail.get(*link as usize));
                        let mut route: Vec<Direction> = [way].into_iter().chain(earlier.map(|&(_, way)| way)).collect();
                        route.reverse();
                        return Answer::Route(route, complete);
                    }
                    let nearest = bits(cookies.into())
                        .filter_map(|bit| distances.get(tarumod * self.layout.cookies.len() + bit))
                        .min();
                    let promise = cookies.count_ones() << 16 | nearest.map_or(0, |&distance| u32::from(distance));
                    candidates.push(Candidate { promise, parent: parent as u32, way });
                }
            }
            candidates.sort_by_key(|candidate| candidate.promise);
            let mut kept = Vec::new();
            for candidate in &candidates {
                if kept.len() == width {
                    complete = false;
                    break;
                }
                if budget.hold(held + self.bytes(widest + kept.len() + 1, trail.len() + 1)).is_none() {
                    return Answer::TooLarge;
                }
                let (parent, link) = &beam[candidate.parent as usize];
                if let Some(node) = self
                    .advance(parent, candidate.way, spare, &mut cut_off)
                    .filter(|node| visited.insert(Digest::of(node)))
                {
                    kept.push((node, trail.len() as u32));
                    trail.push((*link, candidate.way));
                }
            }
            beam = kept;
        }
        if complete { Answer::None } else { Answer::Unknown }
    }

    /// What a search holds with so many positions in its beams, and so many kept since it began.
    fn bytes(&self, in_beams: usize, kept: usize) -> usize {
        in_beams * (2 * size_of::<(Node, u32)>() + self.root.standing.heap_bytes())
            + memory::table::<Digest>(kept + 1)
            + memory::table::<(Digest, bool)>(RECENT)
            + memory::list::<(u32, Direction)>(kept)
    }

    /// Whether a new ruin leaves Tarumod out of reach of more than `spare` cookies, as he was not before.
    fn cuts_off(&self, ruin: usize, node: &Node, spare: u32) -> bool {
        let ring = self.layout.exits(ruin).map(|room| Some(room).filter(|&room| node.standing.contains(room)));
        let arcs = (0..6).filter_map(|at| ring[at].filter(|_| ring[(at + 1) % 6].is_none()));
        // Only where its standing neighbours form several arcs can it cut the level in two.
        if arcs.clone().count() < 2 {
            return false;
        }
        // Mostly each arc soon leads round to him, or ends in a small pocket.
        let mut is_harmless = true;
        for start in arcs {
            let (mut rooms, mut cookies, mut meets_him) = (0, 0, false);
            self.flood(start, node.standing.clone(), |room, _| {
                rooms += 1;
                cookies += u32::from(self.layout.key(room).is_none());
                meets_him = room == usize::from(node.tarumod);
                !meets_him && rooms < NEARBY
            });
            let is_a_pocket = !meets_him && rooms < NEARBY;
            if is_a_pocket && cookies > spare {
                return true;
            }
            is_harmless &= meets_him || is_a_pocket && cookies == 0;
        }
        let wanted = (node.cookies.count_ones() - spare) as usize;
        !is_harmless && self.reachable(node, wanted) < wanted
    }

    /// The position after a step, unless it cuts Tarumod off from more than `spare` cookies.
    fn advance(
        &self,
        parent: &Node,
        way: Direction,
        spare: u32,
        cut_off: &mut FxHashMap<Digest, bool>,
    ) -> Option<Node> {
        let (elgae, tarumod, cookies) = self.step(parent, way)?;
        let mut node =
            Node { elgae: elgae as u16, tarumod: tarumod as u16, cookies, standing: parent.standing.clone() };
        if node.tarumod == parent.tarumod {
            return Some(node);
        }
        node.standing.remove(parent.tarumod.into());
        if cut_off.len() == RECENT {
            cut_off.clear();
        }
        let known = cut_off.entry(Digest::of((node.tarumod, &node.standing)));
        if *known.or_insert_with(|| self.cuts_off(parent.tarumod.into(), &node, spare)) { None } else { Some(node) }
    }

    /// For each room in turn, its distance from every cookie.
    fn distances(&self) -> Vec<u16> {
        let mut distances = vec![u16::MAX; self.layout.cookies.len() * self.area()];
        for bit in bits(self.root.cookies.into()) {
            self.flood(self.layout.cookies[bit], self.root.standing.clone(), |room, distance| {
                distances[room * self.layout.cookies.len() + bit] = distance;
                true
            });
        }
        distances
    }
}
