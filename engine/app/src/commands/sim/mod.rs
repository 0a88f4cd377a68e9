//! `cavein sim`.

mod chart;
mod dialogue;
mod table;

use std::io::{self, Write};

use cavein_host::sim::{self, Request};
use cavein_host::{Sources, write_file};
use cavein_rules::Seed;
use serde_json::json;

use super::progress::with_bar;
use super::{Failure, load_without_errors};
use crate::cli::SimArgs;

pub(super) fn run(mut sources: Sources, args: &SimArgs) -> Result<(), Failure> {
    if args.game.open.is_some() {
        return Err(Failure::Usage("sim deals its own games, so it cannot take --open".into()));
    }
    let options = args.game.options()?;
    let request = Request {
        options: if options.chosen_seed || options.daily.is_some() { options } else { options.with_seed(Seed(1)) },
        games: args.games,
        bot: args.bot.clone(),
        first_level_only: false,
        dialogue: args.dialogue,
        threads: args.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from),
    };
    let mut packs = vec![load_without_errors(&sources)?];
    if let Some(folder) = &args.compare {
        sources.named.push(folder.clone());
        packs.push(load_without_errors(&sources)?);
    }
    let mut reports = Vec::new();
    for pack in &packs {
        reports.push(with_bar("games", |progress| sim::simulate(pack, &request, progress))?);
    }
    if let Some(path) = &args.csv {
        write_file(path, table::csv(&reports))?;
    }
    if let Some(path) = &args.chart {
        write_file(path, chart::svg(&reports))?;
    }
    let text = if args.json {
        let mut whole = json!(reports[0]);
        if let Some(with_mod) = reports.get(1) {
            whole["with_mod"] = json!(with_mod);
        }
        whole.to_string()
    } else if let Some(last) = reports.last().filter(|_| args.dialogue) {
        format!("{}\n\n{}", table::text(&reports), dialogue::text(last))
    } else {
        table::text(&reports)
    };
    writeln!(io::stdout(), "{text}")?;
    let problems: Vec<&str> = reports.iter().flat_map(|report| &report.problems).map(String::as_str).collect();
    if problems.is_empty() {
        Ok(())
    } else {
        Err(Failure::Trouble(format!("a script failed, and random moves stood in for it:\n{}", problems.join("\n"))))
    }
}
