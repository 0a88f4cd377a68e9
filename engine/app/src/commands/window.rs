//! `cavein`, `cavein play` and `cavein edit`.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use cavein_host::store::Home;
use cavein_host::{Library, Pack, Problem, Progress, Sources};
use cavein_rules::Message;

use super::Failure;
use crate::cli::GameArgs;
use crate::platform;
use crate::ui::{App, Opening};

const LONGEST_BLANK: Duration = Duration::from_millis(700);

/// `game` comes with whether to open the workbench.
pub(super) fn run(sources: Sources, home: Home, game: Option<(GameArgs, bool)>) -> Result<(), Failure> {
    let wanted = game.as_ref().map(|(args, _)| args.game.clone());
    let no_window = |sources: &Sources, id: &'static str| {
        let pack = Pack::load(sources).0;
        let game = wanted.as_ref().or(pack.games.keys().next()).cloned().unwrap_or_default();
        Failure::Trouble(pack.strings.say(&Message::new(id).with("game", game)))
    };
    let Some(screen) = platform::screen() else {
        // A mistake in the command is still the first thing to be told of.
        if let Some((args, _)) = &game {
            let (pack, mut problems) = Pack::load(&sources);
            problems.retain(Problem::is_error);
            args.session(&pack).map_err(|failure| failure.or_faults(problems))?;
        }
        return Err(no_window(&sources, "app.no_display"));
    };
    let (report, failure) = mpsc::channel();
    let watched = sources.clone();
    let opened = platform::run(screen, home.placement(), &sources.base, move || {
        let library = Library::open_for(watched, game.as_ref().map(|(args, _)| args.game.as_str()), platform::wake);
        let opening = match &game {
            Some((args, workbench)) => opening(args, *workbench, &library, &home),
            None => Ok(Opening::Title),
        };
        opening.map(|opening| App::open(library, home, opening)).map_err(|failure| report.send(failure)).ok()
    });
    match failure.try_recv() {
        Ok(failure) => Err(failure),
        Err(_) if opened => Ok(()),
        Err(_) => Err(no_window(&sources, "app.no_window")),
    }
}

/// A game that is slow to begin is left to the window, which can show its progress.
fn opening(args: &GameArgs, workbench: bool, library: &Library, home: &Home) -> Result<Opening, Failure> {
    let progress = Arc::<Progress>::default();
    let impatient = progress.clone();
    std::thread::spawn(move || {
        std::thread::sleep(LONGEST_BLANK);
        impatient.cancel();
    });
    match (args.session_with(library.pack(), &progress), &args.open) {
        (Ok(mut session), _) => {
            let settings = home.settings().peek().unwrap_or_default();
            if let Some(id) = settings.strengths.get(&args.game).filter(|_| session.options().strength.is_none()) {
                session.set_strength(id);
            }
            Ok(Opening::Game(Box::new(session), workbench))
        }
        (Err(_), Some(path)) if progress.is_cancelled() => Ok(Opening::SlowSave(path.clone(), workbench)),
        (Err(_), None) if progress.is_cancelled() => Ok(Opening::Dealing(args.options()?, workbench)),
        // What was asked for may be in the very file that is at fault.
        (Err(_), None) if !library.errors().is_empty() => Ok(Opening::WhenMended(args.options()?, workbench)),
        (Err(failure), _) => Err(failure),
    }
}
