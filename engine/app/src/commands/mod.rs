//! One file for each command, and what they share.

mod check;
mod mods;
mod pictures;
mod run;
mod sim;
mod solve;
mod text;
mod window;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use cavein_host::session::{Mode, Options, Session, Unplayable};
use cavein_host::store::Home;
use cavein_host::{Base, Installed, Pack, Problem, Sources};
use cavein_rules::Seed;
use clap::CommandFactory;

use crate::cli::{Cli, Command, GameArgs};

#[derive(Debug)]
pub(crate) enum Failure {
    Usage(String),
    /// Something is wrong with a file or the machine.
    Trouble(String),
    Problems(Vec<Problem>),
    /// Whoever was reading the output has stopped.
    PipeClosed,
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        let (text, status) = match self {
            Self::Usage(cause) => (format!("cavein: {cause}\n"), 2),
            Self::Trouble(cause) => (format!("cavein: {cause}\n"), 1),
            Self::Problems(problems) => (problems.iter().map(check::render).collect(), 1),
            Self::PipeClosed => (String::new(), 0),
        };
        let _ = io::stderr().write_all(text.as_bytes());
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::PipeClosed } else { Self::Trouble(error.to_string()) }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(vec![problem])
    }
}

impl From<Unplayable> for Failure {
    fn from(why: Unplayable) -> Self {
        match why {
            Unplayable::Choice(cause) => Self::Usage(cause),
            Unplayable::Content(problem) => problem.into(),
        }
    }
}

pub(crate) fn dispatch(cli: Cli, base: Base) -> Result<(), Failure> {
    let home = Home::locate();
    let stored = home.peek_settings();
    let settings = stored.clone().unwrap_or_default();
    if let Some(missing) = cli.mods.iter().find(|folder| !folder.exists()) {
        return Err(Problem::in_file(missing, "there is no such mod; `cavein mod new` makes one").into());
    }
    let sources = Sources {
        base,
        mods_folder: Some(home.mods()),
        installed: Installed::AllBut(settings.disabled_mods),
        named: cli.mods,
        language: cli.language.clone().or(settings.language),
    };
    // The window tells of it itself, and sets the file aside.
    if let (Err(trouble), false) = (stored, matches!(cli.command, None | Some(Command::Play(_) | Command::Edit(_)))) {
        let _ = writeln!(io::stderr(), "cavein: {}", Pack::load(&sources).0.strings.say(&trouble));
    }
    if let Some(language) = cli.language {
        let pack = Pack::load(&sources).0;
        let known: Vec<&str> = pack.languages().map(|(id, _)| id).chain(["en"]).collect();
        if !known.contains(&language.as_str()) {
            return Err(Failure::Usage(cavein_host::unknown("language", &language, known)));
        }
    }
    match cli.command {
        Some(Command::Run { game, json }) => run::run(sources, &game, json),
        Some(Command::Check { folders, json, strict }) => check::run(sources, folders, json, strict),
        Some(Command::Solve(args)) => solve::run(&sources, &args),
        Some(Command::Sim(args)) => sim::run(sources, &args),
        Some(Command::Mod(command)) => mods::run(sources, &home, command),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cavein", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Command::Man) => man_page(&mut io::stdout()).map_err(Into::into),
        Some(Command::Shot(args)) => pictures::shot(sources, &args),
        Some(Command::Gif(args)) => pictures::gif(sources, &args),
        Some(Command::Play(game)) => window::run(sources, home, Some((game, false))),
        Some(Command::Edit(game)) => window::run(sources, home, Some((game, true))),
        None => window::run(sources, home, None),
    }
}

/// One page, with every command's options on it.
fn man_page(out: &mut impl Write) -> io::Result<()> {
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

/// For commands whose answer would be wrong if a faulty file were left out.
fn sound_pack(sources: &Sources) -> Result<Arc<Pack>, Failure> {
    let (pack, mut problems) = Pack::load(sources);
    problems.retain(Problem::is_error);
    if problems.is_empty() { Ok(pack) } else { Err(Failure::Problems(problems)) }
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    cavein_host::store::write_atomically(path, bytes)
        .map_err(|error| Problem::in_file(path, format!("cannot be written: {error}")).into())
}

impl GameArgs {
    pub(crate) fn options(&self) -> Result<Options, Failure> {
        let mode = [(self.players == 2, Mode::TwoPeople), (self.rival, Mode::AgainstComputer)]
            .into_iter()
            .find_map(|(chosen, mode)| chosen.then_some(mode));
        let layout = self.board.clone().or(self.map.clone());
        let options =
            Options { layout, level: self.level, mode, strength: self.strength.clone(), ..Options::new(&self.game) };
        match (&self.daily, self.seed) {
            (Some(date), _) => {
                options.on_day(&date.clone().unwrap_or_else(cavein_host::session::today)).map_err(Failure::Usage)
            }
            (None, Some(seed)) => Ok(options.with_seed(Seed(seed))),
            (None, None) => Ok(options),
        }
    }

    pub(crate) fn session(&self, pack: &Arc<Pack>) -> Result<Session, Failure> {
        let Some(path) = &self.open else { return Ok(Session::start(pack.clone(), self.options()?)?) };
        let session =
            Session::open(pack.clone(), path).map_err(|trouble| Failure::Trouble(pack.strings.say(&trouble)))?;
        if session.options().game != self.game {
            return Err(Problem::in_file(
                path,
                format!("this is a game of {}, not of {}", cavein_host::quote(&session.options().game), self.game),
            )
            .into());
        }
        Ok(session)
    }
}
