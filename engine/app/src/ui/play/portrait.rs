//! The portrait of whoever is watching, and the lines that they have to say.

use std::collections::VecDeque;

use cavein_host::content::Dialogue;
use cavein_host::session::{Session, Speech};
use cavein_rules::Cell;
use egui::{Align, Painter, Rect, Stroke, StrokeKind, vec2};

use super::board_view::BoardOptions;
use super::speech_bubble::{self, LETTERS_READ_A_SECOND, READING_SECONDS};
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::motion::is_blinking;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::text::fitted_text;

const LETTERS_A_SECOND: f32 = 55.0;
const MOUTHS_A_SECOND: f64 = 9.0;
const RECORDING_POLL_SECONDS: f64 = 0.1;

/// The line in the bubble.
struct Line {
    speech: Speech,
    began: f64,
}

impl Line {
    /// When its last letter appears.
    fn ends(&self) -> f64 {
        self.began + self.speech.text.chars().count() as f64 / f64::from(LETTERS_A_SECOND)
    }

    /// When a player whose eyes were on the board has had time to read it.
    fn read_by(&self) -> f64 {
        self.began + READING_SECONDS + self.speech.text.chars().count() as f64 / LETTERS_READ_A_SECOND
    }
}

#[derive(Default)]
pub(super) struct Portrait {
    current: Option<Line>,
    waiting: VecDeque<Speech>,
    /// The lines that were last queued together.
    latest: Vec<Speech>,
    /// When the last line was queued. Lines queued together take turns; a later one cuts in, but
    /// lets an exchange finish.
    queued: f64,
}

impl Portrait {
    pub(super) fn last_speech(&self) -> Option<&Speech> {
        self.latest.last()
    }

    /// The cells that the line in the bubble names, such as b3.
    pub(super) fn cells_named(&self) -> impl Iterator<Item = Cell> {
        let text = self.current.as_ref().map_or("", |line| &line.speech.text);
        text.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse().ok())
    }

    /// That of a speaker, as the portrait shows it or last did.
    pub(super) fn mood_of(&self, speaker: &str, session: &Session) -> String {
        let line = self.current.as_ref().filter(|line| line.speech.speaker == speaker);
        line.map_or_else(|| session.resting_mood(), |line| line.speech.mood.clone())
    }

    pub(super) fn say(&mut self, speech: Speech, now: f64) {
        if self.queued != now {
            self.queued = now;
            self.latest.clear();
            self.keep_only_the_exchange();
            if self.waiting.is_empty() {
                self.current = None;
            }
        }
        self.latest.push(speech.clone());
        self.waiting.push_back(speech);
    }

    pub(super) fn say_again(&mut self) {
        self.current = None;
        self.waiting = self.latest.iter().cloned().collect();
    }

    pub(super) fn interrupt(&mut self) {
        self.current = None;
        self.waiting.clear();
    }

    /// Of the lines waiting, keeps those that answer the one in the bubble.
    fn keep_only_the_exchange(&mut self) {
        self.waiting.truncate(self.waiting.iter().take_while(|speech| speech.follows).count());
    }

    /// A move has been made, so a line that has had time to be read can go.
    pub(super) fn move_on(&mut self, now: f64) {
        self.keep_only_the_exchange();
        if self.waiting.is_empty()
            && self.current.as_ref().is_some_and(|line| now > line.ends() + 2.0 * READING_SECONDS)
        {
            self.current = None;
        }
    }

    /// Shows an edit to the line in the bubble at once.
    pub(super) fn reread(&mut self, dialogue: &Dialogue) {
        for speech in
            self.current.iter_mut().map(|line| &mut line.speech).chain(&mut self.waiting).chain(&mut self.latest)
        {
            if let Some(edited) = speech.line.as_ref().and_then(|id| speech.with_line(id, dialogue)) {
                *speech = edited;
            }
        }
    }

    /// Begins the next line once the last has been read. It is called only while the portrait is on screen.
    pub(super) fn advance(&mut self, gfx: &Gfx, session: &Session, actions: &mut Vec<Action>) {
        let now = gfx.now();
        let mut free_at = self.current.as_ref().map_or(now, Line::read_by);
        if self.current.is_some() && gfx.is_recording_playing {
            free_at = free_at.max(now + RECORDING_POLL_SECONDS);
        }
        if free_at <= now
            && let Some(speech) = self.waiting.pop_front()
        {
            let speaker = session.content().dialogue.speakers.get(&speech.speaker);
            let voice =
                speaker.or(session.speaker().map(|(_, speaker)| speaker)).and_then(|speaker| speaker.voice.as_deref());
            actions.push(match &speech.sound {
                Some(sound) => Action::Speak(sound.clone()),
                None => Action::Babble {
                    voice: voice.map(String::from),
                    text: speech.text.clone(),
                    letters_a_second: LETTERS_A_SECOND,
                },
            });
            self.current = Some(Line { speech, began: now });
        }
        if !self.waiting.is_empty() {
            gfx.redraw_in(free_at - now);
        }
    }

    /// The portrait stands at the foot of `area`, with the bubble above it.
    pub(super) fn draw(
        &self,
        painter: &Painter,
        gfx: &Gfx,
        session: &Session,
        stage: u32,
        area: Rect,
        options: BoardOptions,
    ) {
        let BoardOptions { idle_motion, reduced_motion, .. } = options;
        let (now, style, line) = (gfx.now(), gfx.style, self.current.as_ref());
        let talker = line.and_then(|line| session.content().dialogue.speakers.get(&line.speech.speaker));
        let Some(speaker) = talker.or(session.speaker_of(stage).map(|(_, speaker)| speaker)) else { return };
        let letters = match line {
            Some(line) if !reduced_motion && !gfx.headless => ((now - line.began) as f32 * LETTERS_A_SECOND) as usize,
            _ => usize::MAX,
        };
        let talking = line.is_some_and(|line| {
            letters < line.speech.text.chars().count() || gfx.is_recording_playing && !reduced_motion
        });
        if talking {
            gfx.redraw_in(1.0 / 30.0);
        }

        let plate = area.with_min_y(area.bottom() - 34.0 * style.zoom);
        let mood = line.map_or_else(|| session.resting_mood(), |line| line.speech.mood.clone());
        let art =
            speaker.portraits(&mood).into_iter().find(|art| gfx.pack.art.contains_key(&**art)).unwrap_or_default();
        let tallest = (area.height() - 190.0 * style.zoom).max(area.height() * 0.42);
        let width = (area.width() * 1.04).min(tallest / gfx.aspect(&art));
        let mouth = if talking && (now * MOUTHS_A_SECOND) % 2.0 < 1.0 { "talk" } else { "" };
        let eyes = if idle_motion && !talking && is_blinking(now, 5) { "blink" } else { "" };
        let breath = if idle_motion { (now * 1.9).sin() as f32 * 0.012 } else { 0.0 };
        let portrait = Sprite {
            poses: &format!("{mood} {mouth} {eyes}"),
            anchor: vec2(0.5, 1.0),
            stretch: vec2(1.0 + breath / 2.0, 1.0 + breath),
            ..Sprite::new(&art, width)
        };
        gfx.draw(painter, portrait, plate.center_top() + vec2(0.0, 4.0));
        painter.rect(plate, 9.0, style.solid_frame().fill, Stroke::new(1.5_f32, style.accent), StrokeKind::Inside);
        let room = plate.size() - vec2(12.0, 2.0);
        let name = fitted_text(painter, &speaker.name, style.heading(19.0), style.accent, room, Align::Center);
        painter.galley(plate.center() - vec2(0.0, name.size().y / 2.0), name, style.accent);
        if let Some(line) = line {
            let head = if art.is_empty() { plate.top() } else { plate.top() - width * gfx.aspect(&art) * 0.96 };
            speech_bubble::draw(
                painter,
                gfx,
                &line.speech.text,
                letters,
                now - line.began,
                area.with_max_y(head - 14.0),
            );
        }
    }
}
