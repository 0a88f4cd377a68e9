//! Gamepads. This is the only file that knows their library. All of them act as one.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use cavein_host::content::PadButton;
use egui::Vec2;
use gilrs::{Axis, Button, EventType, Gilrs};

use super::input::PadEvent;

/// How far the stick must go to count as pushed, and how far back before it can be pushed again.
const PUSHED: f32 = 0.6;
const CENTRED: f32 = 0.35;

/// The two axes are reported apart, so a diagonal is known only a moment after it begins.
const SETTLING: Duration = Duration::from_millis(40);
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(150);

/// Runs until the window closes. Where the system has no gamepads to offer, it ends at once.
pub(super) fn listen(events: &Sender<PadEvent>) {
    let Ok(mut library) = Gilrs::new() else { return };
    let mut pads = Pads::default();
    loop {
        let wait = pads.due().map(|due| due.saturating_duration_since(Instant::now()));
        let heard = library.next_event_blocking(wait).and_then(|event| {
            let name = library.gamepad(event.id).name().to_owned();
            pads.hear(event.event, name, Instant::now())
        });
        for event in heard.into_iter().chain(pads.tick(Instant::now())) {
            if events.send(event).is_err() {
                return;
            }
            super::wake();
        }
    }
}

#[derive(Default)]
struct Pads {
    stick: Vec2,
    held: Option<Held>,
}

/// A direction that is being held, and so repeats.
struct Held {
    event: PadEvent,
    due: Instant,
    has_acted: bool,
}

impl Pads {
    fn due(&self) -> Option<Instant> {
        self.held.as_ref().map(|held| held.due)
    }

    fn hear(&mut self, event: EventType, name: String, now: Instant) -> Option<PadEvent> {
        match event {
            EventType::Connected => Some(PadEvent::Connected(name)),
            EventType::Disconnected => {
                *self = Self::default();
                Some(PadEvent::Disconnected(name))
            }
            EventType::ButtonPressed(button, _) => {
                let event = meaning(button)?;
                if button.is_dpad() {
                    self.held = Some(Held { event: event.clone(), due: now + FIRST_REPEAT, has_acted: true });
                }
                Some(event)
            }
            EventType::ButtonReleased(button, _) => {
                self.held.take_if(|held| Some(&held.event) == meaning(button).as_ref());
                None
            }
            EventType::AxisChanged(Axis::LeftStickX, x, _) => self.move_stick(Vec2 { x, ..self.stick }, now),
            EventType::AxisChanged(Axis::LeftStickY, up, _) => self.move_stick(Vec2 { y: -up, ..self.stick }, now),
            _ => None,
        }
    }

    fn move_stick(&mut self, stick: Vec2, now: Instant) -> Option<PadEvent> {
        self.stick = stick;
        let Some(Held { event: PadEvent::Stick(way), .. }) = &mut self.held else {
            if stick.length() > PUSHED {
                self.held = Some(Held { event: PadEvent::Stick(stick), due: now + SETTLING, has_acted: false });
            }
            return None;
        };
        if stick.length() > PUSHED && stick.length() > way.length() - 0.1 {
            *way = stick;
        } else if stick.length() < CENTRED {
            // A flick may be over before it has settled.
            return self.held.take().filter(|held| !held.has_acted).map(|held| held.event);
        }
        None
    }

    fn tick(&mut self, now: Instant) -> Option<PadEvent> {
        let held = self.held.as_mut().filter(|held| held.due <= now)?;
        held.due = now + if held.has_acted { NEXT_REPEAT } else { FIRST_REPEAT };
        held.has_acted = true;
        Some(held.event.clone())
    }
}

fn meaning(button: Button) -> Option<PadEvent> {
    Some(PadEvent::Button(match button {
        Button::East => return Some(PadEvent::Back),
        Button::Start => return Some(PadEvent::Menu),
        Button::South => PadButton::A,
        Button::West => PadButton::X,
        Button::North => PadButton::Y,
        Button::LeftTrigger => PadButton::Lb,
        Button::RightTrigger => PadButton::Rb,
        Button::LeftTrigger2 => PadButton::Lt,
        Button::RightTrigger2 => PadButton::Rt,
        Button::LeftThumb => PadButton::Ls,
        Button::RightThumb => PadButton::Rs,
        Button::Select => PadButton::Select,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use egui::vec2;

    use super::*;

    /// Each event comes with its time in milliseconds. Returns what is heard in the first second.
    fn heard(script: &[(u64, EventType)]) -> Vec<PadEvent> {
        let (mut pads, start, mut heard) = (Pads::default(), Instant::now(), Vec::new());
        for time in 0..1000 {
            let now = start + Duration::from_millis(time);
            for (_, event) in script.iter().filter(|(at, _)| *at == time) {
                heard.extend(pads.hear(*event, "Pad".into(), now));
            }
            heard.extend(pads.tick(now));
        }
        heard
    }

    fn down(button: Button) -> EventType {
        EventType::ButtonPressed(button, Button::South.to_nec().unwrap())
    }

    fn up(button: Button) -> EventType {
        EventType::ButtonReleased(button, Button::South.to_nec().unwrap())
    }

    fn axis(axis: Axis, value: f32) -> EventType {
        EventType::AxisChanged(axis, value, Button::South.to_nec().unwrap())
    }

    #[test]
    fn only_directions_repeat_while_they_are_held() {
        assert_eq!(heard(&[(0, down(Button::South))]), [PadEvent::Button(PadButton::A)]);
        let held = heard(&[(0, down(Button::DPadLeft)), (600, up(Button::DPadLeft))]);
        assert_eq!(held, vec![PadEvent::Button(PadButton::Left); 3]);
    }

    #[test]
    fn a_diagonal_is_one_push_though_its_axes_come_and_go_apart() {
        let (x, y) = (Axis::LeftStickX, Axis::LeftStickY);
        for end in [20, 200] {
            let script = [(0, axis(x, 0.8)), (8, axis(y, 0.5)), (end, axis(y, 0.0)), (end + 4, axis(x, 0.0))];
            assert_eq!(heard(&script), [PadEvent::Stick(vec2(0.8, -0.5))]);
        }
    }

    #[test]
    fn a_drifting_stick_does_nothing() {
        assert_eq!(heard(&[(0, axis(Axis::LeftStickX, 0.3)), (50, axis(Axis::LeftStickY, 0.4))]), []);
    }

    #[test]
    fn a_pad_that_is_pulled_out_lets_go() {
        let script = [(0, down(Button::DPadUp)), (100, EventType::Disconnected), (700, EventType::Connected)];
        let name = || "Pad".to_owned();
        let expected = [PadEvent::Button(PadButton::Up), PadEvent::Disconnected(name()), PadEvent::Connected(name())];
        assert_eq!(heard(&script), expected);
    }
}
