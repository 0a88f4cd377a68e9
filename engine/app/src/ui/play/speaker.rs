//! The portrait of whoever is watching, and the bubble with their words.

use std::collections::VecDeque;

use cavein_host::content::Dialogue;
use cavein_host::session::{Session, Speech};
use cavein_rules::Message;
use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::ui::kit::motion::is_blinking;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::widgets::fitted_text;
use crate::ui::shell::Shell;

const LETTERS_A_SECOND: f32 = 55.0;
const LETTERS_READ_A_SECOND: f64 = 20.0;
const MOUTHS_A_SECOND: f64 = 9.0;

/// How long a line stays once it is all there, before another may take its place.
const READING_SECONDS: f64 = 1.6;

#[derive(Default)]
pub(super) struct Speaker {
    /// The line in the bubble, and when it began. It has not begun until it is first drawn.
    current: Option<(Speech, Option<f64>)>,
    waiting: VecDeque<Speech>,
    last: Option<Speech>,
    /// When the last line was heard. Lines heard together take turns; a later one cuts in.
    heard: f64,
}

fn spoken_by(speech: &Speech, began: f64) -> f64 {
    began + speech.text.chars().count() as f64 / f64::from(LETTERS_A_SECOND)
}

impl Speaker {
    pub(super) fn last(&self) -> Option<&Speech> {
        self.last.as_ref()
    }

    pub(super) fn hear(&mut self, speech: Speech, shell: &Shell) {
        if std::mem::replace(&mut self.heard, shell.now) != shell.now {
            self.interrupt();
        }
        self.last = Some(speech.clone());
        self.waiting.push_back(speech);
    }

    pub(super) fn interrupt(&mut self) {
        self.current = None;
        self.waiting.clear();
    }

    /// A move has been made, so a line that has had time to be read can go.
    pub(super) fn move_on(&mut self, now: f64) {
        self.waiting.clear();
        self.current.take_if(|(speech, began)| {
            began.is_some_and(|began| now > spoken_by(speech, began) + 2.0 * READING_SECONDS)
        });
    }

    /// Shows an edit to the line in the bubble at once.
    pub(super) fn reread(&mut self, dialogue: &Dialogue) {
        for speech in self.current.iter_mut().map(|(speech, _)| speech).chain(&mut self.waiting).chain(&mut self.last) {
            if let Some(edited) = speech.line.as_ref().and_then(|id| speech.with_line(id, dialogue)) {
                *speech = edited;
            }
        }
    }

    /// The portrait stands at the foot of `area`, with the bubble above it.
    pub(super) fn show(&mut self, painter: &Painter, shell: &mut Shell, session: &Session, area: Rect, restless: bool) {
        let (now, look, dialogue) = (shell.now, shell.look, &session.content().dialogue);
        let free_at = self
            .current
            .as_ref()
            .map_or(now, |(speech, began)| spoken_by(speech, began.unwrap_or(now)) + READING_SECONDS);
        if let Some(next) = self.waiting.pop_front_if(|_| free_at <= now) {
            self.current = Some((next, None));
        }
        if !self.waiting.is_empty() {
            shell.redraw_in(free_at - now);
        }
        let talker = self.current.as_ref().and_then(|(speech, _)| dialogue.speakers.get(&speech.speaker));
        let Some(speaker) = talker.or(session.speaker().map(|(_, speaker)| speaker)) else { return };
        let said = self.current.as_mut().map(|(speech, began)| {
            let began = *began.get_or_insert_with(|| {
                shell.jukebox.babble(&shell.pack, speaker.voice.as_deref(), &speech.text, LETTERS_A_SECOND);
                now
            });
            let at_once = shell.settings.reduced_motion || !shell.live;
            (&*speech, if at_once { usize::MAX } else { ((now - began) as f32 * LETTERS_A_SECOND) as usize })
        });
        let talking = said.is_some_and(|(speech, letters)| letters < speech.text.chars().count());
        if talking {
            shell.redraw_in(1.0 / 30.0);
        }

        let plate = area.with_min_y(area.bottom() - 34.0 * look.zoom);
        let mood = said.map_or_else(|| session.resting_mood(), |(speech, _)| speech.mood.clone());
        let art =
            speaker.portraits(&mood).into_iter().find(|art| shell.pack.art.contains_key(&**art)).unwrap_or_default();
        let width = (area.width() * 1.04)
            .min((area.height() - 190.0 * look.zoom).max(area.height() * 0.42) / shell.aspect(&art));
        let mouth = if talking && (now * MOUTHS_A_SECOND) % 2.0 < 1.0 { "talk" } else { "" };
        let poses =
            format!("{mood} {mouth} {}", if restless && !talking && is_blinking(now, 5) { "blink" } else { "" });
        let breath = if restless { (now * 1.9).sin() as f32 * 0.012 } else { 0.0 };
        let portrait = Sprite {
            poses: &poses,
            anchor: vec2(0.5, 1.0),
            stretch: vec2(1.0 + breath / 2.0, 1.0 + breath),
            ..Sprite::new(&art, width)
        };
        shell.draw(painter, portrait, plate.center_top() + vec2(0.0, 4.0));
        painter.rect(plate, 9.0, look.solid_frame().fill, Stroke::new(1.5_f32, look.accent), StrokeKind::Inside);
        let name = fitted_text(
            painter,
            &speaker.name,
            look.heading(19.0),
            look.accent,
            plate.size() - vec2(12.0, 2.0),
            egui::Align::Center,
        );
        painter.galley(plate.center() - vec2(0.0, name.size().y / 2.0), name, look.accent);
        if let Some((text, letters)) = said.map(|(speech, letters)| (speech.text.clone(), letters)) {
            let head = if art.is_empty() { plate.top() } else { plate.top() - width * shell.aspect(&art) * 0.96 };
            let began = self.current.as_ref().and_then(|(_, began)| *began).unwrap_or(now);
            bubble(painter, shell, &text, letters, now - began, area.with_max_y(head - 14.0));
        }
    }
}

/// The whole text is laid out from the start, so that words do not jump from line to line as it appears.
fn bubble(painter: &Painter, shell: &Shell, text: &str, letters: usize, seconds_shown: f64, room: Rect) {
    let (look, split) = (shell.look, text.char_indices().nth(letters).map_or(text.len(), |(at, _)| at));
    let lay_out = |size: f32| {
        let mut job = LayoutJob {
            wrap: egui::text::TextWrapping { max_width: room.width() - 28.0, ..Default::default() },
            ..Default::default()
        };
        job.append(&text[..split], 0.0, TextFormat::simple(look.body(size), look.ink));
        job.append(&text[split..], 0.0, TextFormat::simple(look.body(size), Color32::TRANSPARENT));
        painter.layout_job(job)
    };
    let fitting =
        [21.0, 18.0, 16.0, 14.0].into_iter().map(lay_out).find(|words| words.size().y + 24.0 <= room.height());
    let words = fitting.unwrap_or_else(|| lay_out(16.0));
    // A line too long for the bubble is shown a page at a time, round and round.
    let row_height = words.size().y / words.rows.len() as f32;
    let mut rows = words.rows.len();
    if words.size().y + 24.0 > room.height() {
        rows = (((room.height() - 40.0) / row_height) as usize).max(1);
    }
    let pages = words.rows.len().div_ceil(rows);
    let page_seconds = READING_SECONDS + text.chars().count() as f64 / pages as f64 / LETTERS_READ_A_SECOND;
    let page = (seconds_shown / page_seconds) as usize % pages;
    let height = rows as f32 * row_height + if pages > 1 { 40.0 } else { 24.0 };
    let area =
        Rect::from_min_size(pos2(room.left(), (room.bottom() - height).max(room.top())), vec2(room.width(), height));
    let edge = Stroke::new(2.5_f32, look.ink);
    painter.rect(area, 16.0, look.paper, edge, StrokeKind::Middle);
    let tail =
        [vec2(-46.0, -2.0), vec2(-22.0, 20.0), vec2(-20.0, -2.0)].map(|corner| area.center_bottom() + corner).to_vec();
    painter.add(egui::Shape::convex_polygon(tail.clone(), look.paper, Stroke::NONE));
    painter.add(egui::Shape::line(tail.into_iter().map(|corner| corner.max(pos2(0.0, area.bottom()))).collect(), edge));
    let window = Rect::from_min_size(area.min + vec2(0.0, 12.0), vec2(area.width(), rows as f32 * row_height));
    let scrolled = words.rows[page * rows].rect().top();
    painter.with_clip_rect(window).galley(window.min + vec2(14.0, -scrolled), words, look.ink);
    if pages > 1 {
        let label = shell.say(&Message::new("title.page").with("page", page + 1).with("pages", pages));
        painter.text(area.right_bottom() - vec2(14.0, 6.0), Align2::RIGHT_BOTTOM, label, look.heading(14.0), look.ink);
        shell.redraw_in(page_seconds - seconds_shown % page_seconds);
    }
}
