//! From a key to a command, on any keyboard.

use std::collections::BTreeMap;

use cavein_host::content::{Chord, Command, PadButton};
use cavein_host::store::Settings;
use cavein_host::{GameContent, Pack};
use cavein_rules::Direction;

use super::gfx::Gfx;
use crate::platform::Press;

/// This frame's key, until some screen takes it.
#[derive(Default)]
pub(crate) struct PendingKey(pub(crate) Option<Press>);

impl PendingKey {
    pub(crate) fn take(&mut self) -> Option<Press> {
        self.0.take()
    }

    /// Takes it only if it is the one named.
    pub(crate) fn take_named(&mut self, key: &str) -> bool {
        self.0.take_if(|press| press.is(key) && !press.control).is_some()
    }
}

/// The usual keys, with a game's over them and the player's own over those.
#[derive(Clone, Copy)]
pub(crate) struct Keymap<'a> {
    pack: &'a Pack,
    game: Option<&'a GameContent>,
    own: &'a BTreeMap<Command, Vec<Chord>>,
    own_buttons: &'a BTreeMap<Command, Vec<PadButton>>,
}

impl<'a> Keymap<'a> {
    pub(crate) fn new(pack: &'a Pack, settings: &'a Settings) -> Self {
        Self { pack, game: None, own: &settings.keys, own_buttons: &settings.pad }
    }

    pub(crate) fn in_game(self, game: &'a GameContent) -> Self {
        Self { game: Some(game), ..self }
    }

    pub(crate) fn chords(self, command: Command) -> &'a [Chord] {
        let of_game = self.game.and_then(|game| game.about.interface.keys.get(&command));
        self.own.get(&command).or(of_game).or(self.pack.keys.keys.get(&command)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn buttons(self, command: Command) -> &'a [PadButton] {
        self.own_buttons.get(&command).or(self.pack.keys.pad.get(&command)).map_or(&[], Vec::as_slice)
    }

    /// The names of what gives this command, on the device that was last used.
    pub(crate) fn names(self, gfx: &Gfx, command: Command) -> Vec<String> {
        if !gfx.uses_pad {
            return self.chords(command).iter().map(|chord| chord_name(gfx, chord)).collect();
        }
        let mut names: Vec<String> = self.buttons(command).iter().map(|&button| button_name(gfx, button)).collect();
        if command == Command::Menu {
            names.push(gfx.text("pad.start"));
        } else if direction(command).is_some() {
            names.push(gfx.text("pad.stick"));
        }
        names
    }

    /// What the key typed counts first, then the key itself, then what it would type on a US keyboard. With Shift held
    /// for a preview, the key comes first, so that Shift and `.` still points south. It does too where both are
    /// directions, since those are laid out by place.
    pub(crate) fn command_for(self, press: &Press) -> Option<Command> {
        if let Some(button) = press.button {
            let mut commands = self.own_buttons.keys().chain(&self.pack.commands).copied();
            return commands.find(|&command| self.buttons(command).contains(&button) && self.has_use_for(command));
        }
        let typed = chord_of(press);
        let is_rebound = self.own.values().flatten().any(|own| Some(own) == typed.as_ref());
        let mut chords = vec![typed, press.key.clone().and_then(|key| chord_for(press, key))];
        let is_a_way =
            |chord: &Option<Chord>| chord.as_ref().and_then(|chord| direction(self.bound_to(chord)?)).is_some();
        if (press.shift || chords.iter().all(is_a_way)) && !press.control && !is_rebound {
            chords.reverse();
        }
        if let Some(typed) = press.typed {
            for alias in self.pack.keys.aliases(typed) {
                chords.push(chord_for(press, alias.into()));
            }
        }
        chords.iter().flatten().find_map(|chord| self.bound_to(chord))
    }

    fn bound_to(self, chord: &Chord) -> Option<Command> {
        let of_game = self.game.into_iter().flat_map(|game| game.about.interface.keys.keys());
        let mut commands = self.own.keys().chain(of_game).chain(&self.pack.commands).copied();
        commands.find(|&command| self.chords(command).contains(chord) && self.has_use_for(command))
    }

    /// Two games may give one key to different actions, and a direction that is not used leaves its keys free.
    fn has_use_for(self, command: Command) -> bool {
        if let Command::Action(id) = command {
            return self.game.is_some_and(|game| game.features.actions.contains(&id));
        }
        let used = self.game.and_then(|game| game.about.interface.directions.as_ref());
        match (direction(command), used) {
            // On hexagons, Left and Right stand for the diagonals.
            (Some(Direction::W), Some(used)) => used.iter().any(|way| way.offset().0 < 0),
            (Some(Direction::E), Some(used)) => used.iter().any(|way| way.offset().0 > 0),
            (Some(way), Some(used)) => used.contains(&way),
            _ => true,
        }
    }
}

/// The chord that a key would be bound as.
pub(crate) fn chord_of(press: &Press) -> Option<Chord> {
    let key = match press.typed {
        Some(typed) if !typed.is_whitespace() => typed.into(),
        _ => press.key.clone()?,
    };
    chord_for(press, key)
}

fn chord_for(press: &Press, key: String) -> Option<Chord> {
    Chord::try_from(key).ok().map(|chord| Chord { control: press.control, ..chord })
}

pub(crate) fn chord_name(gfx: &Gfx, chord: &Chord) -> String {
    let modifier = if cfg!(target_os = "macos") { "menu.command" } else { "menu.control" };
    let id = format!("key.{}", chord.key.to_lowercase());
    let has_a_name = gfx.strings.get(&id) != id;
    let key = if has_a_name { gfx.text(&id) } else { chord.key.clone() };
    if chord.control { format!("{}+{key}", gfx.text(modifier)) } else { key }
}

pub(crate) fn button_name(gfx: &Gfx, button: PadButton) -> String {
    gfx.text(&format!("pad.{button:?}").to_lowercase())
}

pub(crate) const DIRECTIONS: [(Command, Direction); 8] = [
    (Command::North, Direction::N),
    (Command::South, Direction::S),
    (Command::West, Direction::W),
    (Command::East, Direction::E),
    (Command::NorthWest, Direction::NW),
    (Command::NorthEast, Direction::NE),
    (Command::SouthWest, Direction::SW),
    (Command::SouthEast, Direction::SE),
];

pub(crate) fn direction(command: Command) -> Option<Direction> {
    DIRECTIONS.into_iter().find(|&(steers, _)| steers == command).map(|(_, way)| way)
}
