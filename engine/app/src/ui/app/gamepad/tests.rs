//! The whole interface, driven by nothing but a gamepad's events.

use cavein_host::content::PadButton::*;
use cavein_host::session::{Options, Session, Standing};
use cavein_host::store::{Home, Settings};
use cavein_host::{Base, Installed, Library, Progress, Sources};
use egui::Shape as Drawn;
use serde_json::Value;

use super::*;
use crate::platform::{Application, Headless};
use crate::ui::action::Destination;
use crate::ui::dialogs::{NameEntry, SettingsDialog, SettingsTab};
use crate::ui::play::Purpose;

struct Player(Headless<App>);

impl Player {
    /// At the title screen if there is no game.
    fn of(game: Option<&str>) -> Self {
        let base = Base::embedded(&[]).or_checkout();
        let sources =
            Sources { base, mods_folder: None, installed: Installed::AsNeeded, named: vec![], language: None };
        let mut app = App::new(Library::open(sources, || {}), Home::at("no-home".as_ref()), true);
        app.gfx.draws_pictures = false;
        app.profile.settings.speed = Settings::INSTANT;
        if let Some(game) = game {
            let options = Options::new(game).with_seed(cavein_rules::Seed(1));
            app.begin(Session::deal(app.gfx.pack.clone(), options, &Progress::default()).unwrap(), Purpose::Game);
        }
        let mut player = Self(Headless::new(app, [1280, 800]));
        player.settle();
        player
    }

    fn settle(&mut self) {
        for _ in 0..5 {
            self.0.advance(0.3);
        }
        while self.0.app.is_busy() {
            self.0.advance(0.3);
        }
    }

    fn send(&mut self, event: PadEvent) {
        self.0.advance_with(0.1, |input| input.pad = Some(event));
        self.settle();
    }

    fn press(&mut self, buttons: &[PadButton]) {
        for &button in buttons {
            self.send(PadEvent::Button(button));
        }
    }

    fn open(&mut self, dialog: Dialog) {
        self.0.app.dialogs.push(dialog);
        self.settle();
    }

    fn state(&self) -> Value {
        self.0.app.status().game.unwrap()
    }

    fn sees(&self, words: &str) -> bool {
        self.0
            .shapes()
            .iter()
            .any(|drawn| matches!(&drawn.shape, Drawn::Text(text) if text.galley.text().contains(words)))
    }
}

#[test]
fn each_way_of_a_hexagon_has_a_sixth_of_the_stick() {
    use Direction::*;
    let ways = [N, NE, SE, S, SW, NW];
    for (sixth, way) in ways.into_iter().enumerate() {
        for error in [-28.0, 0.0, 28.0] {
            let push = Vec2::angled((sixth as f32 * 60.0 - 90.0 + error).to_radians());
            assert_eq!(steered(push, &ways, true).and_then(crate::ui::kit::keymap::direction), Some(way));
        }
    }
    assert_eq!(steered(vec2(0.8, -0.6), &[N, S, E, W], false), Some(Command::East));
    assert_eq!(steered(vec2(0.0, 1.0), &[N], false), None);
}

#[test]
fn a_game_is_begun_played_and_left_from_the_title() {
    let mut player = Player::of(None);
    player.press(&[A, A]);
    while player.0.app.is_covered() {
        player.send(PadEvent::Back);
    }
    let start = player.state();
    player.press(&[Rb, A]);
    assert_ne!(player.state(), start);

    player.send(PadEvent::Menu);
    assert!(player.sees("Title Screen"));
    player.press(&[Up, Up, A]);
    assert!(player.0.app.play.is_none());
}

#[test]
fn the_stick_points_and_the_prompt_names_the_device_last_used() {
    let mut player = Player::of(Some("dungeon"));
    let start = player.state();
    let way = ["nw", "n", "ne", "sw", "s", "se"].iter().position(|&way| start["legal"][0] == way).unwrap();
    let push = vec2((way % 3) as f32 - 1.0, if way < 3 { -0.6 } else { 0.6 });
    player.send(PadEvent::Stick(push));
    assert!(player.sees("Press A to make that move.") && player.sees("Start"));
    player.press(&[A]);
    assert_ne!(player.state()["elgae"], start["elgae"]);

    player.0.advance_with(0.1, |input| press(input, "Tab"));
    assert!(!player.sees("Start"));
}

#[test]
fn a_name_is_picked_from_letters() {
    let mut player = Player::of(Some("dungeon"));
    player.open(Dialog::Name(NameEntry {
        standing: Standing::default(),
        name: String::new(),
        then: Destination::Stay,
    }));
    player.press(&[A, Left, A, Lb, Down, Right, Right, Right, Right, Right, A, A, X]);
    assert!(player.sees("Jo"));
    player.send(PadEvent::Menu);
    assert_eq!(player.0.app.profile.settings.name, "Jo");
}

#[test]
fn a_button_is_rebound_with_the_pad_itself() {
    let mut player = Player::of(Some("dungeon"));
    player.open(Dialog::Settings(SettingsDialog::new(SettingsTab::Pad)));
    // From Close, round past the four tabs to the first command's +.
    player.press(&[Rb, Rb, Rb, Rb, Rb, A]);
    assert!(player.sees("Press a button…"));
    player.press(&[Y]);
    let pad = &player.0.app.profile.settings.pad;
    assert_eq!((&pad[&Command::NorthWest], &pad[&Command::Hint]), (&vec![Y], &vec![]));
}

#[test]
fn losing_the_pad_stops_the_game() {
    let mut player = Player::of(Some("dungeon"));
    player.press(&[Rb]);
    player.send(PadEvent::Disconnected("Pad".into()));
    assert!(player.sees("Disconnected: Pad") && player.0.app.is_covered());
}
