//! What each menu holds.

use cavein_host::content::Command;
use cavein_host::session::{Mode, Session};
use cavein_host::store::Settings;
use cavein_rules::Message;
use cavein_rules::view::View;

use crate::ui::action::Action;
use crate::ui::games::{applies, own_commands};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::Keymap;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Menu {
    File,
    Edit,
    Play,
    Options,
    Help,
}

impl Menu {
    pub(crate) const ALL: [Self; 5] = [Self::File, Self::Edit, Self::Play, Self::Options, Self::Help];

    /// The id of its name.
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::File => "menu.file",
            Self::Edit => "menu.edit",
            Self::Play => "menu.play",
            Self::Options => "menu.options",
            Self::Help => "menu.help",
        }
    }

    /// `own` are the game's own actions.
    fn groups(self, own: &[Command]) -> Vec<&[Command]> {
        use Command::*;
        match self {
            Self::File => vec![&[Open, Save], &[Title, Quit]],
            Self::Edit => vec![&[Undo, Redo], &[Trace, Look, Hint], &[CopySeed, CopyResult, Workbench]],
            Self::Play => vec![&[NewGame, Replay, Levels, SetUp], &[Solitaire, TwoPlayers, Rival], &[Scores]],
            Self::Options => {
                vec![&[Faster, Slower], &[ZoomIn, ZoomOut], own, &[Expert], &[Mute, FullScreen, Settings, Mods]]
            }
            Self::Help => vec![&[Help, Tutorial]],
        }
    }
}

pub(super) struct Item {
    pub(super) label: String,
    pub(super) shortcut: String,
    pub(super) action: Action,
    pub(super) ticked: bool,
    pub(super) dim: bool,
    /// A rule is drawn above it.
    pub(super) begins_group: bool,
}

impl Item {
    fn new(label: String, action: Action) -> Self {
        Self { label, shortcut: String::new(), action, ticked: false, dim: false, begins_group: false }
    }
}

pub(super) fn items(menu: Menu, gfx: &Gfx, session: &Session, settings: &Settings) -> Vec<Item> {
    let keymap = Keymap::new(&gfx.pack, settings).in_game(session.content());
    let view = session.position().view(false);
    let mut items = Vec::new();
    let own = own_commands(session.content());
    for group in menu.groups(&own) {
        for (at, &command) in group.iter().filter(|&&command| applies(command, session)).enumerate() {
            items.push(Item {
                label: gfx.command_name(command),
                shortcut: keymap.names(gfx, command).into_iter().next().unwrap_or_default(),
                action: Action::Command(command),
                ticked: is_on(command, session, settings),
                dim: is_refused(command, session, &view),
                begins_group: at == 0,
            });
        }
    }
    match menu {
        Menu::File => items.insert(2, Item::new(gfx.text("menu.unfinished"), Action::ShowUnfinished)),
        Menu::Edit if session.can_restore() => items.push(Item::new(gfx.text("menu.restore"), Action::Restore)),
        Menu::Play if session.mode() == Mode::AgainstComputer => {
            for (at, (id, strength)) in session.content().about.strengths.iter().enumerate() {
                let label = gfx.say(&Message::new("menu.strength").with("name", &*strength.name));
                items.push(Item {
                    ticked: session.strength().as_ref() == Some(id),
                    begins_group: at == 0,
                    ..Item::new(label, Action::SetStrength(id.clone()))
                });
            }
        }
        Menu::Help if session.content().look.opening.is_some() => {
            items.push(Item::new(gfx.text("menu.story"), Action::PlayStory));
        }
        _ => {}
    }
    items
}

fn is_on(command: Command, session: &Session, settings: &Settings) -> bool {
    match command {
        Command::Solitaire => session.mode() == Mode::Solitaire,
        Command::TwoPlayers => session.mode() == Mode::TwoPeople,
        Command::Rival => session.mode() == Mode::AgainstComputer,
        Command::Look => session.is_looking(),
        Command::Expert => settings.expert,
        Command::Mute => settings.muted,
        Command::FullScreen => settings.full_screen,
        _ => false,
    }
}

fn is_refused(command: Command, session: &Session, view: &View) -> bool {
    match command {
        Command::Undo => !session.can_undo(),
        Command::Redo => !session.can_redo(),
        _ => view.actions.iter().any(|action| action.id == command.id() && action.refusal.is_some()),
    }
}
