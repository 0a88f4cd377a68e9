//! Keys on any layout: their names, their places, and the accents that wait for a letter.

use cavein_host::content::Chord;
use macroquad::miniquad::KeyCode;

use super::input::Press;

/// What X11 says of a key, and the window library does not pass on.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) keycode: u32,
    pub(super) keysym: u32,
}

/// The first keycode of each row, and what the row has on a US keyboard.
const ROWS: [(u32, &str); 4] = [(10, "1234567890-="), (24, "QWERTYUIOP[]"), (38, "ASDFGHJKL;'`"), (51, "\\ZXCVBNM,./")];

const FIRST_DEAD_KEYSYM: u32 = 0xfe50;

/// In the order of their keysyms: the combining mark, and what it types before a space.
const ACCENTS: [Accent; 13] = [
    Accent('\u{300}', '`'),
    Accent('\u{301}', '\''),
    Accent('\u{302}', '^'),
    Accent('\u{303}', '~'),
    Accent('\u{304}', '¯'),
    Accent('\u{306}', '˘'),
    Accent('\u{307}', '˙'),
    Accent('\u{308}', '"'),
    Accent('\u{30a}', '°'),
    Accent('\u{30b}', '˝'),
    Accent('\u{30c}', 'ˇ'),
    Accent('\u{327}', '¸'),
    Accent('\u{328}', '˛'),
];

#[derive(Clone, Copy)]
pub(super) struct Accent(char, char);

impl Accent {
    pub(super) fn over(self, letter: char) -> char {
        if letter == ' ' { self.1 } else { unicode_normalization::char::compose(letter, self.0).unwrap_or(letter) }
    }
}

impl Stroke {
    /// What a US keyboard has in this place.
    pub(super) fn place(self) -> Option<char> {
        ROWS.iter().find_map(|(first, row)| row.chars().nth(self.keycode.checked_sub(*first)? as usize))
    }

    pub(super) fn accent(self) -> Option<Accent> {
        ACCENTS.get(self.keysym.checked_sub(FIRST_DEAD_KEYSYM)? as usize).copied()
    }
}

pub(super) fn key_name(code: KeyCode) -> Option<String> {
    let name = format!("{code:?}");
    let symbol = match code {
        KeyCode::KpEnter => "Enter",
        KeyCode::Comma => ",",
        KeyCode::Period => ".",
        KeyCode::Slash => "/",
        KeyCode::Semicolon => ";",
        KeyCode::Equal => "=",
        KeyCode::Minus | KeyCode::KpSubtract => "-",
        KeyCode::KpAdd => "+",
        _ => name.trim_start_matches("Key").trim_start_matches("Kp"),
    };
    Chord::try_from(symbol.to_owned()).ok().map(|chord| chord.key)
}

/// With Ctrl held, Windows types a letter as the control character of the same number. Enter, Tab and Backspace
/// type such characters too, and are not letters.
pub(super) fn control_letter(press: &Press, character: char) -> Option<char> {
    let is_named = press.key.as_ref().is_some_and(|key| key.chars().count() > 1);
    let is_letter = press.control && !is_named && ('\u{1}'..='\u{1a}').contains(&character);
    is_letter.then(|| char::from(character as u8 - 1 + b'a'))
}

/// A shortcut goes by what is written on the key. Its place counts only where that is not Latin.
pub(super) fn follow_layout(press: &mut Press) {
    let is_on_a_letter = press.key.as_ref().is_some_and(|key| key.len() == 1 && key.starts_with(char::is_alphabetic));
    if press.control
        && let Some(typed) = press.typed
        && (typed.is_ascii_alphabetic() || typed.is_ascii_graphic() && is_on_a_letter)
    {
        press.key = Some(typed.to_ascii_uppercase().into());
    }
}
