//! The window's events, queued so that each frame gets at most one click or key, and none is lost or reordered.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use egui::{Event, Modifiers, PointerButton, Pos2, pos2, vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

use super::input::{Input, PadEvent, Press};
use super::keyboard::{Accent, Stroke, control_letter, follow_layout, key_name};
use super::system::System;

enum Queued {
    /// Positions are still in pixels.
    Event(Event),
    Press(Press, Modifiers),
    Modifiers(Modifiers),
    Pad(PadEvent),
}

pub(super) struct Events {
    system: System,
    queue: VecDeque<Queued>,
    modifiers: Modifiers,
    /// X11 sends a key's character just before the key, and other systems just after.
    early_character: Option<char>,
    /// One for each key still to come from X11.
    pub(super) strokes: VecDeque<Stroke>,
    /// Of a dead key, waiting for its letter.
    accent: Option<Accent>,
    /// The last key was not queued, so its character is not wanted either.
    is_key_skipped: bool,
    held_buttons: Vec<MouseButton>,
    /// Where the mouse was last seen.
    mouse: Pos2,
    caps_lock: bool,
    unfocused: bool,
}

impl Events {
    pub(super) fn new(system: System) -> Self {
        Self {
            system,
            queue: VecDeque::new(),
            modifiers: Modifiers::NONE,
            early_character: None,
            strokes: VecDeque::new(),
            accent: None,
            is_key_skipped: false,
            held_buttons: Vec::new(),
            mouse: Pos2::ZERO,
            caps_lock: false,
            unfocused: false,
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    pub(super) fn is_dragging(&self) -> bool {
        !self.held_buttons.is_empty()
    }

    /// For buttons that were let go where the window is not told of it.
    pub(super) fn release_buttons(&mut self, at: Pos2) {
        for button in self.held_buttons.clone() {
            self.button(button, at.x, at.y, false);
        }
    }

    /// A gamepad is heard by every program, so it counts only while this one has the focus.
    pub(super) fn pad_event(&mut self, event: PadEvent) {
        if !self.unfocused || self.system.input_proves_focus() {
            self.queue.push_back(Queued::Pad(event));
        }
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
                    input.add_press(press, modifiers);
                    break;
                }
                Queued::Pad(event) => {
                    input.pad = Some(event);
                    break;
                }
            }
        }
        input.raw.focused = !self.unfocused;
        input.shifted = self.modifiers.shift || self.caps_lock;
    }

    fn note_input(&mut self) {
        if self.unfocused && self.system.input_proves_focus() {
            self.window_restored_event();
        }
    }

    fn button(&mut self, which: MouseButton, x: f32, y: f32, pressed: bool) {
        let button = match which {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            MouseButton::Unknown => return,
        };
        self.held_buttons.retain(|&held| held != which);
        if pressed {
            self.held_buttons.push(which);
        }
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
        let now = KeyMods {
            ctrl: held([KeyCode::LeftControl, KeyCode::RightControl], mods.ctrl),
            logo: held([KeyCode::LeftSuper, KeyCode::RightSuper], mods.logo),
            shift: held([KeyCode::LeftShift, KeyCode::RightShift], mods.shift),
            alt: mods.alt,
        };
        let modifiers = Modifiers {
            alt: now.alt,
            ctrl: now.ctrl,
            shift: now.shift,
            mac_cmd: self.system == System::Mac && now.logo,
            command: self.system.is_command(now),
        };
        self.queue.push_back(Queued::Modifiers(modifiers));
        modifiers
    }

    fn apply_stroke(&mut self, press: &mut Press, stroke: Stroke) {
        // A key that a layout has made into Escape or the like keeps that name.
        if let Some(place) = stroke.place()
            && press.key.as_ref().is_none_or(|key| key.chars().count() == 1)
        {
            press.key = Some(place.into());
        }
        if let Some(accent) = stroke.accent() {
            self.accent = Some(accent);
        } else if (press.key.is_some() || press.typed.is_some())
            && let Some(accent) = self.accent.take()
            && !press.control
        {
            press.typed = press.typed.map(|letter| accent.over(letter));
        }
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.note_input();
        self.mouse = pos2(x, y);
        self.queue.push_back(Queued::Event(Event::PointerMoved(self.mouse)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let (unit, delta) = self.system.wheel(vec2(x, y));
        self.queue.push_back(Queued::Event(Event::MouseWheel {
            unit,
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
        // This is how macroquad tells of a mouse that comes back with no button down. After a slow frame, it comes
        // before the loop has had a chance to ask about the buttons.
        if button == MouseButton::Unknown && self.system == System::X11 {
            self.release_buttons(self.mouse);
        }
        self.button(button, x, y, false);
    }

    fn char_event(&mut self, typed: char, mods: KeyMods, _repeat: bool) {
        // Caps Lock's state is not reported, but a letter's case against Shift shows it.
        if typed.is_uppercase() != typed.is_lowercase() && !mods.ctrl && !mods.logo {
            self.caps_lock = typed.is_uppercase() != mods.shift;
        }
        let character = typed;
        let typed = self.system.typed(character);
        match self.queue.back_mut() {
            _ if self.system == System::X11 => self.early_character = typed,
            _ if std::mem::take(&mut self.is_key_skipped) => {}
            Some(Queued::Press(press, _)) if press.typed.is_none() => {
                press.typed = typed.or(control_letter(press, character));
                follow_layout(press);
            }
            _ if typed.is_none() => {}
            _ => self.queue.push_back(Queued::Press(Press { typed, ..Press::default() }, Modifiers::NONE)),
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        self.note_input();
        let backlog = self.queue.iter().any(|queued| matches!(queued, Queued::Press(..)));
        let modifiers = self.note_modifiers(code, mods, true);
        if code == KeyCode::CapsLock && !repeat {
            self.caps_lock = !self.caps_lock;
        }
        let mut press = Press {
            key: key_name(code),
            typed: self.early_character.take(),
            control: modifiers.command,
            shift: modifiers.shift,
            button: None,
        };
        if let Some(stroke) = self.strokes.pop_front() {
            self.apply_stroke(&mut press, stroke);
        }
        follow_layout(&mut press);
        self.is_key_skipped = self.system.is_for_the_desktop(mods) || repeat && backlog;
        if (press.key.is_some() || press.typed.is_some()) && !self.is_key_skipped {
            self.queue.push_back(Queued::Press(press, modifiers));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.is_key_skipped = false;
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
