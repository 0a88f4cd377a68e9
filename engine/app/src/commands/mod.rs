//! One file for each command, and what they share.

mod check;
mod diagnostic;
mod export;
mod failure;
mod game_args;
mod installed;
mod list;
mod man;
mod mods;
mod pictures;
mod progress;
mod run;
mod sim;
mod solve;
mod suggest;
mod text;
mod texts;
mod window;

use std::cell::LazyCell;
use std::io::{self, Write};
use std::sync::Arc;

use cavein_host::store::Home;
use cavein_host::{Base, Installed, Pack, Problem, Sources};
use clap::CommandFactory;
pub(crate) use failure::Failure;

use crate::cli::{Cli, Command, ModCommand};

pub(crate) fn dispatch(cli: Cli, base: Base) -> Result<(), Failure> {
    let home = Home::locate(base.edition());
    home.clear_leftovers();
    let stored = home.settings().peek();
    let settings = stored.clone().unwrap_or_default();
    if let Some(missing) = cli.mods.iter().find(|folder| !folder.exists()) {
        return Err(Problem::in_file(missing, "there is no such mod; `cavein mod new` makes one").into());
    }
    let sources = Sources {
        base,
        mods_folder: Some(home.mods()),
        installed: Installed::AllBut(settings.disabled_mods.clone()),
        named: cli.mods,
        language: cli.language.clone().or(settings.language.clone()),
    };
    // The window tells of it itself, and sets the file aside.
    if !matches!(cli.command, None | Some(Command::Play(_) | Command::Edit(_))) {
        let troubles = stored.err().into_iter().chain(home.settings().typos());
        let pack = LazyCell::new(|| Pack::load(&sources).0);
        let names_anything = settings.language.is_some() || !settings.keys.is_empty();
        let names = if names_anything { home.settings().unknown_names(&settings, &pack) } else { Vec::new() };
        for trouble in troubles.chain(names) {
            let _ = writeln!(io::stderr(), "cavein: {}", pack.strings.say(&trouble));
        }
    }
    // A sheet may be the beginning of its language.
    let is_sheet =
        matches!(cli.command, Some(Command::Mod(ModCommand::ExportText { .. } | ModCommand::ImportText { .. })));
    if let Some(language) = &cli.language
        && !is_sheet
    {
        let mut sources = sources.clone();
        if let Some(Command::Check { folders, .. }) = &cli.command {
            sources.named.extend_from_slice(folders);
        }
        require_language(&sources, language)?;
    }
    match cli.command {
        Some(Command::Run { game, json }) => run::run(sources, &game, json),
        Some(Command::Check { folders, json, strict }) => check::run(&sources, &folders, json, strict),
        Some(Command::List { json }) => list::run(&sources, json),
        Some(Command::Solve(args)) => solve::run(&sources, &args),
        Some(Command::Suggest(args)) => suggest::run(&sources, &args),
        Some(Command::Sim(args)) => sim::run(sources, &args),
        Some(Command::Mod(command)) => mods::run(sources, &home, command, cli.language.as_deref()),
        Some(Command::Export { folder, out, runtime, beside }) => export::run(&sources, &folder, runtime, &out, beside),
        Some(Command::Licences) => {
            Ok(write!(io::stdout(), "{}", crate::ui::credits_and_licences(sources.base.edition()))?)
        }
        Some(Command::Edit(_)) if sources.base.edition().is_some_and(|edition| !edition.has_workbench) => {
            Err(Failure::Usage("this program has no workbench".into()))
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cavein", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Man) => man::write(&mut io::stdout()).map_err(Into::into),
        Some(Command::Shot(args)) => pictures::shot(sources, &args),
        Some(Command::Gif(args)) => pictures::gif(sources, &args),
        Some(Command::Play(game)) => window::run(sources, home, Some((game, false))),
        Some(Command::Edit(game)) => window::run(sources, home, Some((game, true))),
        None => window::run(sources, home, None),
    }
}

fn require_language(sources: &Sources, language: &str) -> Result<(), Failure> {
    let (pack, mut problems) = Pack::load(sources);
    let known: Vec<&str> = pack.languages().map(|(id, _)| id).chain(["en"]).collect();
    if known.contains(&language) {
        return Ok(());
    }
    problems.retain(Problem::is_error);
    Err(Failure::Usage(cavein_host::unknown("language", language, known)).or_faults(problems))
}

/// For commands whose answer would be wrong if a faulty file were left out.
fn load_without_errors(sources: &Sources) -> Result<Arc<Pack>, Failure> {
    let (pack, mut problems) = Pack::load(sources);
    problems.retain(Problem::is_error);
    if problems.is_empty() { Ok(pack) } else { Err(Failure::Problems(problems)) }
}
