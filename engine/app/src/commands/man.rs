//! `cavein man`.

use std::io::{self, Write};

use clap::CommandFactory;

use crate::cli::Cli;

/// One page, with every command's options on it.
pub(super) fn write(out: &mut impl Write) -> io::Result<()> {
    let mut whole = Cli::command().disable_help_subcommand(true);
    whole.build();
    let page = clap_mangen::Man::new(whole.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in whole.get_subcommands().flat_map(|command| [command].into_iter().chain(command.get_subcommands())) {
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let heading = format!(".SH \"{}\"\n{about}", command.get_bin_name().unwrap_or_default());
        out.write_all(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).as_bytes())?;
    }
    page.render_extra_section(out)
}
