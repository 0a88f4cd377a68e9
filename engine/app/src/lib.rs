//! Cave-In's commands and its window.

mod cli;
mod commands;
mod platform;
mod ui;

use std::process::ExitCode;

use cavein_host::Base;
use clap::Parser;

/// Runs the command line. `embedded` holds the base game's files, by path.
pub fn main(embedded: &[(String, &'static [u8])]) -> ExitCode {
    commands::dispatch(cli::Cli::parse(), Base::embedded(embedded).or_checkout())
        .map_or_else(commands::Failure::report, |()| ExitCode::SUCCESS)
}
