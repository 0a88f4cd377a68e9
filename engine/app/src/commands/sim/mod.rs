//! `cavein sim`.

mod chart;
mod table;

use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use cavein_host::sim::{self, Progress, Report, Request};
use cavein_host::{Pack, Sources, write_file};
use cavein_rules::Seed;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Failure, sound_pack};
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
        threads: args.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from),
    };
    let mut packs = vec![sound_pack(&sources)?];
    if let Some(folder) = &args.compare {
        sources.named.push(folder.clone());
        packs.push(sound_pack(&sources)?);
    }
    let reports = packs.iter().map(|pack| simulate(pack, &request)).collect::<Result<Vec<_>, _>>()?;
    args.csv.iter().try_for_each(|path| write_file(path, table::csv(&reports)))?;
    args.chart.iter().try_for_each(|path| write_file(path, chart::svg(&reports)))?;
    let text = if args.json {
        let mut whole = json!(reports[0]);
        reports.get(1).into_iter().for_each(|with_mod| whole["with_mod"] = json!(with_mod));
        whole.to_string()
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

/// The bar is drawn only on a terminal.
fn simulate(pack: &Pack, request: &Request) -> Result<Report, Failure> {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} to go")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let (bar, progress) = (&ProgressBar::new(request.games).with_style(style), &Progress::default());
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100)) == Err(mpsc::RecvTimeoutError::Timeout) {
                bar.set_position(progress.games.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        Ok(sim::simulate(pack, request, progress)?)
    })
}
