//! Plays the real window, aiming by the landmarks that it writes after each frame.
//!
//! Input is taken in order but not at once. So a test waits for what should follow, and shows that something did not
//! happen by waiting for a later input's result.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::display::Display;
use crate::support::{Desk, Process, items, text};

const PATIENCE: Duration = Duration::from_secs(60);

/// No animation, no breathing, and no sound from a developer's speakers.
pub(crate) const STILL: &str = "speed = 6\nreduced_motion = true\nmuted = true\n";

/// A place with nothing to click, on any screen.
const NOWHERE: [i64; 2] = [2, 300];

pub(crate) fn write_settings(desk: &Desk, settings: &str) {
    desk.write("home/settings.toml", format!("format = \"cavein settings\"\nversion = 1\n{settings}\n[end]\n"));
}

/// What one frame showed.
pub(crate) struct Frame(Value);

impl Frame {
    pub(crate) fn number(&self) -> u64 {
        self.0["frame"].as_u64().unwrap()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.0["busy"] == true
    }

    pub(crate) fn state(&self) -> &Value {
        &self.0["state"]
    }

    /// From the lowest layer to the topmost.
    pub(crate) fn texts(&self) -> impl Iterator<Item = (&str, [i64; 2])> {
        items(&self.0["texts"]).iter().map(|label| (text(&label["text"]), point(&label["at"]).unwrap()))
    }

    pub(crate) fn shows(&self, words: &str) -> bool {
        self.texts().any(|(text, _)| text.contains(words))
    }

    /// The topmost text that is exactly `label`.
    pub(crate) fn label(&self, label: &str) -> Option<[i64; 2]> {
        self.texts().filter(|(text, _)| *text == label).map(|(_, place)| place).last()
    }

    /// The nearest text on the right of a label, in the same row, that is `wanted`.
    pub(crate) fn beside(&self, label: &str, wanted: impl Fn(&str) -> bool) -> Option<[i64; 2]> {
        let [left, row] = self.label(label)?;
        let found = self.texts().filter(|(text, [x, y])| wanted(text) && *x > left && (y - row).abs() < 8);
        found.map(|(_, place)| place).min()
    }

    pub(crate) fn cells(&self) -> Vec<[i64; 2]> {
        self.0["cells"].as_object().unwrap().values().filter_map(point).collect()
    }

    pub(crate) fn cell(&self, cell: &str) -> Option<[i64; 2]> {
        point(&self.0["cells"][cell])
    }
}

fn point(pair: &Value) -> Option<[i64; 2]> {
    Some([pair[0].as_f64()? as i64, pair[1].as_f64()? as i64])
}

pub(crate) struct Window<'a> {
    display: &'a Display,
    pub(crate) process: Process,
    landmarks: PathBuf,
    files: Desk,
}

impl<'a> Window<'a> {
    /// With the `STILL` settings, unless the desk has its own.
    #[track_caller]
    pub(crate) fn open(display: &'a Display, desk: &Desk, arguments: &str) -> Self {
        if !desk.path("home/settings.toml").exists() && !desk.path("home").is_file() {
            write_settings(desk, STILL);
        }
        let files = Desk::new();
        let (landmarks, log) = (files.path("landmarks.json"), fs::File::create(files.path("log")).unwrap());
        let mut command = desk.command(arguments);
        command.env("CAVEIN_LANDMARKS", &landmarks).stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
        // No test finds a sound device, whatever the machine has.
        command
            .env("PULSE_SERVER", format!("unix:{}", files.path("none").display()))
            .env("ALSA_CONFIG_PATH", "/dev/null");
        command.env("HOME", desk.path(""));
        let window = Self { display, process: Process::spawn(display.connect(&mut command)), landmarks, files };
        window.wait("the first frame", |_| true);
        window
    }

    fn latest(&self) -> Option<Frame> {
        Some(Frame(serde_json::from_slice(&fs::read(&self.landmarks).ok()?).unwrap()))
    }

    pub(crate) fn frame(&self) -> Frame {
        self.latest().unwrap()
    }

    /// What it has written to standard error.
    pub(crate) fn log(&self) -> String {
        self.files.read("log")
    }

    #[track_caller]
    pub(crate) fn find<T>(&self, what: &str, mut attempt: impl FnMut(Frame) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            if let Some(found) = self.latest().and_then(&mut attempt) {
                return found;
            }
            let has_ended = self.process.status("State") == "Z";
            if has_ended || began.elapsed() > PATIENCE {
                let shown = self.latest().map(|frame| format!("{}\n{}", frame.0["texts"], frame.state()));
                let why = if has_ended { "the window closed" } else { "gave up" };
                panic!("{why} waiting for {what}\n{}\n{}", shown.unwrap_or_default(), self.log());
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub(crate) fn wait(&self, what: &str, holds: impl Fn(&Frame) -> bool) -> Frame {
        self.find(what, |frame| holds(&frame).then_some(frame))
    }

    #[track_caller]
    pub(crate) fn see(&self, words: &str) -> Frame {
        self.wait(&format!("“{words}”"), |frame| frame.shows(words))
    }

    #[track_caller]
    pub(crate) fn see_no(&self, words: &str) -> Frame {
        self.wait(&format!("“{words}” to go"), |frame| !frame.shows(words))
    }

    /// Waits for the game to settle with these fields in its state, and returns the whole state.
    #[track_caller]
    pub(crate) fn reach(&self, fields: Value) -> Value {
        let matches = |state: &Value| fields.as_object().unwrap().iter().all(|(key, value)| state[key] == *value);
        self.wait(&fields.to_string(), |frame| !frame.is_busy() && matches(frame.state())).state().clone()
    }

    /// Moves the pointer, and waits for a later frame.
    #[track_caller]
    fn point_at(&self, [x, y]: [i64; 2]) -> Frame {
        let before = self.frame().number();
        // By way of a neighbour, in case the pointer is there already.
        self.display.xdotool(&format!("mousemove {} {y} mousemove {x} {y}", x + 1));
        self.wait("a frame after the pointer moved", |frame| frame.number() > before)
    }

    /// Moves the pointer a little and back, and waits for two more frames.
    #[track_caller]
    pub(crate) fn nudge(&self) {
        for way in ["1 1", "-1 -1"] {
            let before = self.frame().number();
            self.display.xdotool(&format!("mousemove_relative -- {way}"));
            self.wait("a frame after the pointer moved", |frame| frame.number() > before);
        }
    }

    #[track_caller]
    pub(crate) fn point_away(&self) {
        self.point_at(NOWHERE);
    }

    /// Points at something once it has kept its place for three frames, since a new layout takes a few to settle.
    #[track_caller]
    pub(crate) fn hover(&self, what: &str, locate: impl Fn(&Frame) -> Option<[i64; 2]>) {
        self.find(what, |frame| {
            let place = locate(&frame)?;
            (0..2).all(|_| locate(&self.point_at(place)) == Some(place)).then_some(())
        });
    }

    #[track_caller]
    pub(crate) fn click_on(&self, what: &str, locate: impl Fn(&Frame) -> Option<[i64; 2]>) {
        self.hover(what, locate);
        self.display.xdotool("click --delay 0 1");
    }

    #[track_caller]
    pub(crate) fn click(&self, label: &str) {
        self.click_on(&format!("“{label}”"), |frame| frame.label(label));
    }

    /// Clicks the lowest of the texts that are this label.
    #[track_caller]
    pub(crate) fn click_first(&self, label: &str) {
        self.click_on(label, |frame| frame.texts().find(|(text, _)| *text == label).map(|(_, place)| place));
    }

    /// Clicks a button on the title screen's card for a game.
    #[track_caller]
    pub(crate) fn click_under(&self, game: &str, label: &str) {
        self.click_on(label, |frame| {
            let mut after_the_name = frame.texts().skip_while(|(text, _)| *text != game);
            after_the_name.find(|(text, _)| *text == label).map(|(_, place)| place)
        });
    }

    #[track_caller]
    pub(crate) fn click_cell(&self, cell: &str) {
        self.click_on(cell, |frame| frame.cell(cell));
    }

    /// Clicks cells, separated by commas, and waits for each to change the game.
    #[track_caller]
    pub(crate) fn play(&self, cells: &str) -> Value {
        for cell in cells.split(',') {
            let before = self.wait("the game to settle", |frame| !frame.is_busy());
            self.click_cell(cell);
            self.wait(&format!("the move to {cell}"), |frame| frame.state() != before.state() && !frame.is_busy());
        }
        self.frame().state().clone()
    }

    /// Keys as xdotool names them, separated by spaces. A number above 9 is a key's place on the keyboard.
    #[track_caller]
    pub(crate) fn press(&self, keys: &str) {
        self.display.xdotool(&format!("key --delay 0 {keys}"));
    }

    /// Replaces what is in the field that has the focus, and presses Enter.
    #[track_caller]
    pub(crate) fn enter(&self, words: &str) {
        self.press("ctrl+a");
        self.display.tool("xdotool type --delay 0 --file -", words);
        self.wait(&format!("“{words}” to be typed"), |frame| frame.label(words).is_some());
        self.press("Return");
    }

    /// Waits for a dialog to be ready for keys.
    #[track_caller]
    pub(crate) fn dialog(&self, title: &str) {
        self.hover(title, |frame| frame.label(title));
    }

    /// Agrees to lose the high score for the aid that has just been asked for.
    #[track_caller]
    pub(crate) fn accept_aid(&self) {
        self.click("Use It");
        self.see_no("Use It");
    }

    /// Clicks through cut-scenes until `next` is shown.
    #[track_caller]
    pub(crate) fn skip_scenes(&self, next: &str) {
        const SKIP: &str = "Skip ▸";
        self.see(SKIP);
        self.point_away();
        // A scene ignores clicks at first.
        let mut clicked_in = 0;
        self.find(next, |frame| {
            if frame.shows(SKIP) && frame.number() > clicked_in + 4 {
                clicked_in = frame.number();
                self.display.xdotool("click --delay 0 1");
            }
            frame.shows(next).then_some(())
        });
    }

    /// Waits for a spell in which no frame is drawn.
    #[track_caller]
    pub(crate) fn rest(&self, spell: Duration) {
        let mut last = (0, Instant::now());
        self.find("the window to rest", |frame| {
            if frame.number() != last.0 || frame.is_busy() {
                last = (frame.number(), Instant::now());
            }
            (last.1.elapsed() > spell).then_some(())
        });
    }

    #[track_caller]
    pub(crate) fn quit(mut self) {
        self.press("ctrl+q");
        assert_eq!(self.process.exit_code(), Some(0), "{}", self.log());
    }
}

/// Waits for a file on the desk to hold some words, and returns all of it.
#[track_caller]
pub(crate) fn written(desk: &Desk, file: &str, words: &str) -> String {
    crate::support::wait_for(&format!("`{words}` in {file}"), || {
        fs::read_to_string(desk.path(file)).ok().filter(|text| text.contains(words))
    })
}
