//! Cave-In's commands and its window.

mod cli;
mod commands;
mod platform;
mod ui;

use std::process::ExitCode;

use cavein_host::Base;
use clap::{CommandFactory, FromArgMatches};

/// Runs the command line. `embedded` holds the base game's files, by path.
pub fn main(embedded: &[(String, &'static [u8])]) -> ExitCode {
    platform::console::attach();
    let run = || {
        let base = Base::embedded(embedded).of_this_program()?;
        let mut command = cli::Cli::command();
        if let Some(edition) = base.edition() {
            // The strings last as long as the process.
            let [id, name, version] = [&edition.id, &edition.name, &edition.version].map(|text| &*text.clone().leak());
            command =
                command.name(id).version(version).about(format!("{name}. With no command, opens the title screen."));
            command = command.mut_subcommand("export", |export| export.hide(true));
            command = command.mut_subcommand("edit", |edit| edit.hide(!edition.has_workbench));
        }
        let cli = cli::Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
        commands::dispatch(cli, base)
    };
    run().map_or_else(commands::Failure::report, |()| ExitCode::SUCCESS)
}
