//! Who gets a gamepad's buttons. In play they give commands; everywhere else they stand for keys.

#[cfg(test)]
mod tests;

use cavein_host::content::{Command, PadButton};
use cavein_rules::{Direction, Message, Shape};
use egui::{Event, Modifiers, Rect, Vec2, vec2};

use super::state::App;
use crate::platform::{Input, PadEvent, Press};
use crate::ui::dialogs::Dialog;
use crate::ui::games::{applies, own_commands};
use crate::ui::kit::keymap::{DIRECTIONS, Keymap};
use crate::ui::pad::hints::{self, Hint};
use crate::ui::pad::letters::Letters;

#[derive(Default)]
pub(super) struct PadState {
    /// The text field that had the focus as the last frame ended.
    pub(super) field: Option<Rect>,
    letters: Option<Letters>,
    /// From then on the game leaves room for the hints, so that nothing moves when the mouse is taken up.
    pub(super) has_been_used: bool,
}

impl App {
    /// Turns this frame's gamepad event into a key, or acts on it.
    pub(super) fn route_pad(&mut self, input: &mut Input) {
        let is_clicked = input.raw.events.iter().any(|event| matches!(event, Event::PointerButton { .. }));
        if input.press.is_some() || is_clicked {
            self.gfx.uses_pad = false;
        }
        if !self.gfx.uses_pad || self.pad.field.is_none() {
            self.pad.letters = None;
        }
        let event = match input.pad.take() {
            None => return,
            Some(PadEvent::Connected(name)) => return self.notify(&Message::new("pad.connected").with("name", name)),
            Some(PadEvent::Disconnected(name)) => {
                // The menus stop the clock.
                if std::mem::take(&mut self.gfx.uses_pad) && !self.is_covered() {
                    self.obey(Command::Menu);
                }
                return self.notify(&Message::new("pad.disconnected").with("name", name));
            }
            Some(event) => event,
        };
        self.gfx.uses_pad = true;
        self.pad.has_been_used = true;
        self.timing.last_touched = self.timing.now;
        self.gfx.redraw();
        if self.dialogs.last().is_some_and(Dialog::wants_raw_keys) {
            match event {
                PadEvent::Button(button) => input.press = Some(Press { button: Some(button), ..Press::default() }),
                PadEvent::Stick(_) => {}
                _ => press(input, "Escape"),
            }
        } else if self.is_at_the_board() {
            self.play_with_pad(event, input);
        } else if self.pad.letters.is_some() {
            self.pick_letters(as_button(event), input);
        } else {
            self.browse_with_pad(as_button(event), input);
        }
    }

    fn is_at_the_board(&self) -> bool {
        self.play.is_some() && !self.is_covered() && self.gfx.ctx.memory(|memory| memory.focused().is_none())
    }

    fn play_with_pad(&mut self, event: PadEvent, input: &mut Input) {
        let Some(play) = &self.play else { return };
        match event {
            PadEvent::Button(button) => input.press = Some(Press { button: Some(button), ..Press::default() }),
            PadEvent::Stick(push) => {
                let is_hex = play.session.position().view(false).grid.shape == Shape::Hex;
                if let Some(command) = steered(push, play.session.content().directions(), is_hex) {
                    self.obey(command);
                }
            }
            PadEvent::Menu => self.obey(Command::Menu),
            _ => drop(self.back_out()),
        }
    }

    fn browse_with_pad(&mut self, event: PadEvent, input: &mut Input) {
        let in_field = self.pad.field.is_some();
        let key = match event {
            PadEvent::Button(PadButton::A) if in_field => {
                self.pad.letters = Some(Letters::default());
                return;
            }
            // A text field keeps the arrows for itself.
            PadEvent::Button(PadButton::Up) if in_field => {
                return input.add_press(Press { key: Some("Tab".into()), ..Press::default() }, Modifiers::SHIFT);
            }
            PadEvent::Button(PadButton::Down) if in_field => "Tab",
            PadEvent::Button(PadButton::Up) => "Up",
            PadEvent::Button(PadButton::Down) => "Down",
            PadEvent::Button(PadButton::Left) => "Left",
            PadEvent::Button(PadButton::Right) => "Right",
            PadEvent::Button(PadButton::Lb | PadButton::Lt) => "PageUp",
            PadEvent::Button(PadButton::Rt) => "PageDown",
            PadEvent::Button(PadButton::Rb) => "Tab",
            PadEvent::Menu if self.menus.is_open() => "Escape",
            PadEvent::Button(PadButton::A) | PadEvent::Menu => "Enter",
            PadEvent::Back if !self.is_covered() && self.shows_warnings() => return self.dismiss_warnings(),
            PadEvent::Back => "Escape",
            _ => return,
        };
        press(input, key);
    }

    fn pick_letters(&mut self, event: PadEvent, input: &mut Input) {
        let (gfx, Some(letters)) = (&self.gfx, &mut self.pad.letters) else { return };
        let mut write = |typed| input.add_press(Press { typed, ..Press::default() }, Modifiers::NONE);
        match event {
            PadEvent::Button(PadButton::Up) => letters.step(gfx, 0, -1),
            PadEvent::Button(PadButton::Down) => letters.step(gfx, 0, 1),
            PadEvent::Button(PadButton::Left) => letters.step(gfx, -1, 0),
            PadEvent::Button(PadButton::Right) => letters.step(gfx, 1, 0),
            PadEvent::Button(PadButton::A) => write(letters.pointed(gfx)),
            PadEvent::Button(PadButton::Y) => write(Some(' ')),
            PadEvent::Button(PadButton::X) => press(input, "Backspace"),
            PadEvent::Button(PadButton::Lb) => letters.small = !letters.small,
            PadEvent::Menu => press(input, "Enter"),
            PadEvent::Back => self.pad.letters = None,
            _ => {}
        }
    }

    pub(super) fn show_pad(&self) {
        if !self.gfx.uses_pad || self.cutscene.is_some() {
            return;
        }
        let ids: &[[&str; 2]] = if let (Some(letters), Some(field)) = (&self.pad.letters, self.pad.field) {
            letters.show(&self.gfx, field);
            &[
                ["pad.a", "pad.type"],
                ["pad.x", "pad.erase"],
                ["pad.y", "key.space"],
                ["pad.lb", "pad.case"],
                ["pad.start", "pad.done"],
                ["pad.b", "pad.back"],
            ]
        } else if self.is_at_the_board() {
            return hints::show(&self.gfx, &self.hints_for_play());
        } else if self.pad.field.is_some() {
            &[["pad.a", "pad.type"], ["pad.start", "pad.done"], ["pad.b", "pad.back"]]
        } else if self.dialogs.is_empty() {
            &[["pad.a", "pad.choose"], ["pad.b", "pad.back"]]
        } else {
            &[["pad.a", "pad.choose"], ["pad.rb", "pad.next"], ["pad.triggers", "pad.scroll"], ["pad.b", "pad.back"]]
        };
        hints::show(&self.gfx, &hints::from_ids(&self.gfx, ids));
    }

    fn hints_for_play(&self) -> Vec<Hint> {
        let (gfx, Some(play)) = (&self.gfx, &self.play) else { return Vec::new() };
        let keymap = Keymap::new(&gfx.pack, &self.profile.settings).in_game(play.session.content());
        let mut commands = vec![Command::Choose, Command::NextTarget];
        commands.extend(own_commands(play.session.content()));
        commands.extend([Command::Undo, Command::Hint, Command::Help, Command::Menu]);
        let mut hints = Vec::new();
        for command in commands {
            if let Some(button) = keymap.names(gfx, command).into_iter().next()
                && applies(command, &play.session)
            {
                let does = if command == Command::Choose { gfx.text("pad.choose") } else { gfx.command_name(command) };
                hints.push(Hint { button, does });
            }
        }
        hints
    }
}

fn press(input: &mut Input, key: &str) {
    input.add_press(Press { key: Some(key.into()), ..Press::default() }, Modifiers::NONE);
}

/// Away from the board, the stick is a second d-pad.
fn as_button(event: PadEvent) -> PadEvent {
    let PadEvent::Stick(push) = event else { return event };
    PadEvent::Button(match (push.x.abs() > push.y.abs(), push.x > 0.0, push.y > 0.0) {
        (true, true, _) => PadButton::Right,
        (true, false, _) => PadButton::Left,
        (false, _, true) => PadButton::Down,
        (false, _, false) => PadButton::Up,
    })
}

/// The one of `ways` that looks most like the push on the screen.
fn steered(push: Vec2, ways: &[Direction], is_hex: bool) -> Option<Command> {
    let likeness = |way: Direction| {
        let (right, down) = way.offset();
        // A hexagon's diagonals lie 30° from the level.
        let width = if is_hex { 3f32.sqrt() } else { 1.0 };
        vec2(right as f32 * width, down as f32).normalized().dot(push)
    };
    let used = DIRECTIONS.into_iter().filter(|(_, way)| ways.contains(way) && likeness(*way) > 0.0);
    used.max_by(|a, b| likeness(a.1).total_cmp(&likeness(b.1))).map(|(command, _)| command)
}
