//! `cavein suggest`.

use std::io::{self, Write};

use cavein_host::design::{self, Aim, Brief, Suggestions, Variant};
use cavein_host::session::Options;
use cavein_host::{Sources, unknown};
use cavein_rules::Seed;
use serde_json::{Value, json};

use super::progress::with_bar;
use super::{Failure, load_without_errors};
use crate::cli::SuggestArgs;

pub(super) fn run(sources: &Sources, args: &SuggestArgs) -> Result<(), Failure> {
    if args.game.open.is_some() {
        return Err(Failure::Usage("suggest varies a level, and takes no --open".into()));
    }
    let pack = load_without_errors(sources)?;
    let mut options = args.game.options()?;
    let content = pack
        .games
        .get(&options.game)
        .ok_or_else(|| Failure::Usage(unknown("game", &options.game, pack.games.keys())))?;
    if args.game.seed.is_none() && options.daily.is_none() {
        options = Options { seed: Seed(1), ..options };
    }
    let brief = Brief {
        variety: options.seed,
        options,
        aim: if args.simpler { Aim::Simpler } else { Aim::Harder },
        locked: args.lock.iter().copied().collect(),
        count: args.count.into(),
        threads: args.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from),
    };
    let found = with_bar("rounds", |progress| design::suggest(content, &brief, progress, |_| {}))?;
    if found.variants.len() < brief.count {
        let (given, assessed) = (found.variants.len(), found.assessed);
        writeln!(
            io::stderr(),
            "cavein: only {given} of {assessed} candidates were winnable, unlike the rest and as asked"
        )?;
    }
    let text =
        if args.json { found.variants.iter().map(as_json).collect::<Value>().to_string() } else { as_text(&found) };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn as_json(variant: &Variant) -> Value {
    let mut entry = json!({"map": variant.sketch.map});
    for (key, cell) in &variant.sketch.starts {
        entry[key] = json!(cell);
    }
    entry["moves"] = json!(variant.moves);
    entry["shortest"] = json!(variant.is_shortest);
    entry["difficulty"] = json!(variant.difficulty.total());
    entry["traps"] = json!(variant.difficulty.traps);
    entry
}

fn figures(variant: &Variant) -> String {
    let Variant { difficulty, moves, .. } = variant;
    format!("difficulty {:.1}, traps {}, moves {}", difficulty.total(), difficulty.traps, moves.len())
}

/// Each variant can be pasted into a level's file.
fn as_text(found: &Suggestions) -> String {
    let original = found.original.as_ref().map_or("no way to win it was found".into(), figures);
    let mut text = format!("# As it is: {original}\n# Candidates assessed: {}", found.assessed);
    for (number, variant) in (1..).zip(&found.variants) {
        text += &format!("\n\n# {number}: {}\n# {}\n", figures(variant), variant.moves.join(", "));
        for (key, cell) in &variant.sketch.starts {
            text += &format!("{key} = \"{cell}\"\n");
        }
        text += &format!("map = \"\"\"\n{}\"\"\"", variant.sketch.map);
    }
    text
}
