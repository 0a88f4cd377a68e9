//! From a key to a command, on any keyboard.

use cavein_host::content::{Chord, Command};

use crate::platform::Press;
use crate::ui::shell::Shell;

impl Press {
    /// The chord that it would be bound as.
    pub(crate) fn chord(&self) -> Option<Chord> {
        self.chord_for(self.typed.filter(|typed| !typed.is_whitespace()).map(String::from).or(self.key.clone())?)
    }

    fn chord_for(&self, key: String) -> Option<Chord> {
        Chord::try_from(key).ok().map(|chord| Chord { control: self.control, ..chord })
    }
}

impl Shell {
    pub(crate) fn chords(&self, command: Command) -> &[Chord] {
        self.settings.keys.get(&command).or(self.pack.keys.keys.get(&command)).map_or(&[], Vec::as_slice)
    }

    /// What the key typed counts first, then the key itself, then what it would type on a US keyboard. With Shift held
    /// for a preview, the key comes first, so that Shift and `.` still points south.
    pub(crate) fn command_for(&self, press: &Press) -> Option<Command> {
        let mut chords = vec![press.chord(), press.key.clone().and_then(|key| press.chord_for(key))];
        let rebound = |chord: &Chord| self.settings.keys.values().flatten().any(|own| own == chord);
        if press.shift && !press.control && !press.chord().as_ref().is_some_and(rebound) {
            chords.reverse();
        }
        chords.extend(
            press
                .typed
                .into_iter()
                .flat_map(|typed| self.pack.keys.aliases(typed))
                .map(|alias| press.chord_for(alias.into())),
        );
        let commands = || {
            let rebound = self
                .settings
                .keys
                .keys()
                .filter(|command| !matches!(command, Command::Action(_)) || self.pack.commands.contains(command));
            rebound.chain(&self.pack.commands).copied()
        };
        chords.into_iter().flatten().find_map(|chord| commands().find(|&command| self.chords(command).contains(&chord)))
    }

    pub(crate) fn chord_name(&self, chord: &Chord) -> String {
        let modifier = if cfg!(target_os = "macos") { "menu.command" } else { "menu.control" };
        let key = Some(format!("key.{}", chord.key.to_lowercase()))
            .filter(|id| self.strings.get(id) != id)
            .map_or(chord.key.clone(), |id| self.text(&id));
        if chord.control { format!("{}+{key}", self.text(modifier)) } else { key }
    }

    /// The first of a command's keys, as shown in menus.
    pub(crate) fn shortcut(&self, command: Command) -> String {
        self.chords(command).first().map(|chord| self.chord_name(chord)).unwrap_or_default()
    }
}
