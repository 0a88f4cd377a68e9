//! The window's events, queued so that each frame gets at most one click or key, and none is lost or reordered.

use std::collections::VecDeque;

use egui::{Event, Key, Modifiers, PointerButton, Vec2, pos2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::input::{Input, Press};

enum Queued {
    /// Positions are still in pixels.
    Event(Event),
    Press(Press, Modifiers),
    Modifiers(Modifiers),
}

#[derive(Default)]
pub(super) struct Events {
    queue: VecDeque<Queued>,
    modifiers: Modifiers,
    /// X11 sends a key's character just before the key, and other systems just after.
    early_character: Option<char>,
    caps_lock: bool,
    unfocused: bool,
}

impl Events {
    pub(super) fn is_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Until the interface is `ready`, events stay in the queue.
    pub(super) fn deliver(&mut self, input: &mut Input, scale: f32, ready: bool) {
        while ready && let Some(queued) = self.queue.pop_front() {
            match queued {
                Queued::Modifiers(modifiers) => {
                    if modifiers != self.modifiers {
                        self.modifiers = modifiers;
                        input.raw.events.push(Event::ModifiersChanged(modifiers));
                    }
                }
                Queued::Event(Event::PointerMoved(place)) => input.raw.events.push(Event::PointerMoved(place / scale)),
                Queued::Event(Event::PointerButton { pos, button, pressed, .. }) => {
                    input.raw.events.push(Event::PointerButton {
                        pos: pos / scale,
                        button,
                        pressed,
                        modifiers: self.modifiers,
                    });
                    break;
                }
                Queued::Event(event) => input.raw.events.push(event),
                // A key that follows a move of the mouse must be seen to follow it.
                Queued::Press(..) if input.raw.events.iter().any(|event| matches!(event, Event::PointerMoved(_))) => {
                    self.queue.push_front(queued);
                    break;
                }
                Queued::Press(press, modifiers) => {
                    input.raw.events.extend(for_widgets(&press, modifiers));
                    input.press = Some(press);
                    break;
                }
            }
        }
        input.raw.focused = !self.unfocused;
        input.shifted = self.modifiers.shift || self.caps_lock;
    }

    fn button(&mut self, button: MouseButton, x: f32, y: f32, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            _ => return,
        };
        self.mouse_motion_event(x, y);
        self.queue.push_back(Queued::Event(Event::PointerButton {
            pos: pos2(x, y),
            button,
            pressed,
            modifiers: Modifiers::NONE,
        }));
    }

    /// The state sent with a modifier's own event is the state before it.
    fn note_modifiers(&mut self, code: KeyCode, mods: KeyMods, down: bool) -> Modifiers {
        let held = |keys: [KeyCode; 2], before: bool| if keys.contains(&code) { down } else { before };
        let ctrl = held([KeyCode::LeftControl, KeyCode::RightControl], mods.ctrl);
        let logo = held([KeyCode::LeftSuper, KeyCode::RightSuper], mods.logo);
        let mac_cmd = cfg!(target_os = "macos") && logo;
        // Windows reports AltGr as Ctrl and Alt together.
        let command = if cfg!(target_os = "macos") { logo } else { ctrl && !mods.alt };
        let modifiers = Modifiers {
            alt: mods.alt,
            ctrl,
            shift: held([KeyCode::LeftShift, KeyCode::RightShift], mods.shift),
            mac_cmd,
            command,
        };
        self.queue.push_back(Queued::Modifiers(modifiers));
        modifiers
    }
}

fn for_widgets(press: &Press, modifiers: Modifiers) -> Vec<Event> {
    match press.key.as_deref().filter(|_| press.control) {
        Some("C") => vec![Event::Copy],
        Some("X") => vec![Event::Cut],
        Some("V") => window::clipboard_get().map(Event::Paste).into_iter().collect(),
        _ => {
            let mut events = Vec::new();
            if let Some(key) = press.key.as_deref().and_then(Key::from_name) {
                for pressed in [true, false] {
                    events.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
                }
            }
            if let Some(typed) = press.typed
                && !press.control
            {
                events.push(Event::Text(typed.into()));
            }
            events
        }
    }
}

fn key_name(code: KeyCode) -> Option<String> {
    let name = format!("{code:?}");
    let symbol = match code {
        KeyCode::KpEnter => "Enter",
        KeyCode::Comma => ",",
        KeyCode::Period => ".",
        KeyCode::Slash => "/",
        KeyCode::Semicolon => ";",
        _ => name.trim_start_matches("Key").trim_start_matches("Kp"),
    };
    cavein_host::content::Chord::try_from(symbol.to_owned()).ok().map(|chord| chord.key)
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.queue.push_back(Queued::Event(Event::PointerMoved(pos2(x, y))));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        // Systems disagree on the size of a notch by a factor of a hundred.
        let delta = vec2(x, y).clamp(Vec2::splat(-1.0), Vec2::splat(1.0));
        self.queue.push_back(Queued::Event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta,
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        }));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.button(button, x, y, false);
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, _repeat: bool) {
        // Caps Lock's state is not reported, but a letter's case against Shift shows it.
        if typed.is_uppercase() != typed.is_lowercase() && !mods.ctrl && !mods.logo {
            self.caps_lock = typed.is_uppercase() != mods.shift;
        }
        // A Mac types its function keys as private characters.
        let typed = Some(typed).filter(|typed| !typed.is_control() && !('\u{f700}'..='\u{f8ff}').contains(typed));
        match self.queue.back_mut() {
            _ if cfg!(target_os = "linux") => self.early_character = typed,
            Some(Queued::Press(press, _)) if press.typed.is_none() => press.typed = typed,
            _ => self.queue.push_back(Queued::Press(Press { typed, ..Press::default() }, Modifiers::NONE)),
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let backlog = self.queue.iter().any(|queued| matches!(queued, Queued::Press(..)));
        let modifiers = self.note_modifiers(code, mods, true);
        if code == KeyCode::CapsLock && !repeat {
            self.caps_lock = !self.caps_lock;
        }
        let press = Press {
            key: key_name(code),
            typed: self.early_character.take(),
            control: modifiers.command,
            shift: modifiers.shift,
        };
        // Alt and the logo key belong to the desktop, except where a keyboard needs Alt to type a character.
        let types_with_alt = if cfg!(windows) { mods.ctrl } else { cfg!(target_os = "macos") };
        let for_the_desktop = mods.alt && !types_with_alt || mods.logo && !modifiers.command;
        if (press.key.is_some() || press.typed.is_some()) && !for_the_desktop && !(repeat && backlog) {
            self.queue.push_back(Queued::Press(press, modifiers));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.note_modifiers(code, mods, false);
    }

    fn window_minimized_event(&mut self) {
        self.unfocused = true;
        self.queue.push_back(Queued::Modifiers(Modifiers::NONE));
    }

    fn window_restored_event(&mut self) {
        self.unfocused = false;
        self.queue.push_back(Queued::Event(Event::WindowFocused(true)));
    }
}
