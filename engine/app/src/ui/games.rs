//! What several screens ask about a game.

use cavein_host::content::{Command, Listing, Staging};
use cavein_host::session::{Mode, Options, Session};
use cavein_host::store::Settings;
use cavein_host::{GameContent, Pack};

/// Whether a game has any use for a command.
pub(super) fn applies(command: Command, session: &Session) -> bool {
    let (content, modes) = (session.content(), session.content().modes());
    match command {
        _ if !content.about.interface.allows(command) => false,
        Command::Workbench | Command::Panel => session.pack().has_workbench(),
        Command::Solitaire => modes.len() > 1 && modes.contains(&Mode::Solitaire),
        Command::TwoPlayers => modes.contains(&Mode::TwoPeople),
        Command::Rival => modes.len() > 1 && modes.contains(&Mode::AgainstComputer),
        Command::Look => content.features.has_fog,
        Command::Expert => content.features.clock.is_some(),
        Command::Action(id) => content.features.actions.contains(&id),
        Command::Levels => !ladder(content).is_empty(),
        Command::Tutorial => content.tutorial.is_some(),
        _ => true,
    }
}

/// The game's own actions that have a key and a menu item.
pub(super) fn own_commands(game: &GameContent) -> Vec<Command> {
    game.features.actions.iter().copied().map(Command::Action).collect()
}

/// The usual options for a game, at the strength that the player last chose for it.
pub(super) fn usual_options(pack: &Pack, settings: &Settings, game: &str) -> Options {
    let mut options = Options::new(game);
    if let Some(strength) = settings.strengths.get(game)
        && pack.games.get(game).is_some_and(|content| content.about.strengths.contains_key(strength))
    {
        options.strength = Some(strength.clone());
    }
    options
}

/// The levels that a game offers in order.
pub(super) fn ladder(game: &GameContent) -> Vec<&Listing> {
    game.listings().into_iter().filter(|listing| listing.rank.is_some() && !listing.hidden).collect()
}

/// The campaigns that stem from a game, however remotely, and have no card of their own.
pub(super) fn campaigns<'a>(pack: &'a Pack, game: &str) -> Vec<&'a GameContent> {
    let all = pack.games.values().map(|campaign| &**campaign).filter(|campaign| !campaign.about.recommended);
    all.filter(|campaign| campaign.ancestors.last().is_some_and(|root| root == game)).collect()
}

/// The picture that stands for a game.
pub(super) fn card_picture(pack: &Pack, game: &GameContent) -> String {
    let picture = game.about.card.as_ref().or(game.look.backdrop.as_ref()).unwrap_or(&pack.theme.backdrop);
    pack.stand_ins(game, &Staging::default()).get(picture).into()
}
