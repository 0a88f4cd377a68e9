//! `cavein solve`.

use std::io::{self, Write};

use cavein_host::Sources;
use cavein_rules::{Budget, Cell, Count, Counted, Move, Verdict};
use serde::{Serialize, Serializer};

use super::{Failure, load_without_errors};
use crate::cli::SolveArgs;

/// Trying every start of a larger board would take too long.
const MOST_STARTS: usize = 144;

#[derive(Serialize)]
struct Answer {
    result: &'static str,
    moves: Vec<Move>,
    seed: u64,
    /// It is proved that no solution is shorter.
    shortest: bool,
    states: u64,
    /// The verdict for each cell that a round could start on.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    from: Vec<(Cell, &'static str)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routes: Option<Total>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    starts: Vec<(Cell, u128)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tours: Option<Total>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Total {
    Exact(u128),
    Unknown(&'static str),
}

fn as_map<S: Serializer, T: Serialize>(pairs: &[(Cell, T)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(cell, value)| (cell, value)))
}

pub(super) fn verdict_name(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Winnable(_) => "winnable",
        Verdict::Impossible => "impossible",
        Verdict::Unknown => "unknown",
    }
}

pub(super) fn run(sources: &Sources, args: &SolveArgs) -> Result<(), Failure> {
    let mut session = args.game.session(&load_without_errors(sources)?)?;
    let start = session.position().clone();
    if !start.can_count() && (args.count || args.tours) {
        return Err(Failure::Usage(format!(
            "{} has no routes or tours for --count and --tours to count",
            args.game.game
        )));
    }
    let budget = Budget::nodes(args.budget).with_memory((args.memory as usize).saturating_mul(1_000_000));
    let count = |wanted: bool, what: Counted| wanted.then(|| start.count(what, &mut budget.clone()));
    let total =
        |count: &Option<Count>| count.as_ref().map_or(Total::Unknown("unknown"), |count| Total::Exact(count.total));
    let (routes, tours) = (count(args.count, Counted::Routes), count(args.tours, Counted::Tours));
    let mut from = Vec::new();
    if start.legal().len() <= MOST_STARTS {
        from = start.starts(&mut budget.part(args.budget / 10));
    }
    let (verdict, findings) = session.solve(&if args.shortest { budget.for_shortest() } else { budget });
    let answer = Answer {
        result: verdict_name(&verdict),
        moves: if let Verdict::Winnable(moves) = verdict { moves } else { Vec::new() },
        seed: session.options().seed.0,
        shortest: findings.is_shortest,
        states: findings.states,
        from: from.into_iter().map(|(cell, verdict)| (cell, verdict_name(&verdict))).collect(),
        routes: routes.as_ref().map(total),
        starts: routes.flatten().map(|count| count.starts).unwrap_or_default(),
        tours: tours.as_ref().map(total),
    };
    let text = if args.json { serde_json::to_string(&answer).map_err(io::Error::from)? } else { answer.to_text() };
    writeln!(io::stdout(), "{text}")?;
    let problems = session.problems();
    if problems.is_empty() { Ok(()) } else { Err(Failure::Problems(problems)) }
}

impl Answer {
    fn to_text(&self) -> String {
        let mut lines = vec![self.result.to_owned(), format!("seed: {}", self.seed)];
        if !self.moves.is_empty() {
            lines.push(format!("moves ({}): {}", self.moves.len(), self.moves.join(", ")));
            lines.push(format!("shortest: {}", if self.shortest { "yes" } else { "not proved" }));
        }
        lines.push(format!("states visited: {}", self.states));
        for kind in ["winnable", "impossible", "unknown"] {
            let squares: Vec<String> =
                self.from.iter().filter(|(_, verdict)| *verdict == kind).map(|(cell, _)| cell.to_string()).collect();
            if !squares.is_empty() {
                lines.push(format!("{kind} from: {}", squares.join(" ")));
            }
        }
        let total = |name: &str, total: &Total| match total {
            Total::Exact(count) => format!("{name}: {count}"),
            Total::Unknown(_) => format!("{name}: unknown (too many to count within --budget)"),
        };
        if let Some(routes) = &self.routes {
            lines.push(total("routes", routes));
        }
        for row in self.starts.chunk_by(|a, b| a.0.row == b.0.row) {
            lines.push(row.iter().map(|(cell, routes)| format!("  {cell} {routes}")).collect());
        }
        if let Some(tours) = &self.tours {
            lines.push(total("tours", tours));
        }
        lines.join("\n")
    }
}
