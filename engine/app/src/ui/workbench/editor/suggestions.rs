//! The editor's page of suggested variants.

use std::sync::{Arc, Mutex, PoisonError};

use cavein_host::design::{self, Aim, Brief, Suggestions, Variant};
use cavein_host::editing::Canvas;
use cavein_host::session::Unplayable;
use cavein_rules::{Grid, Message, Seed};
use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::state::Editor;
use crate::ui::action::poll_job;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;
use crate::ui::workbench::context::Context;
use crate::ui::workbench::{slot, thumbnail};

const COLUMNS: usize = 3;
const COUNT: usize = 6;
const CARD_HEIGHT: f32 = 132.0;

#[derive(Default)]
pub(super) struct Suggester {
    job: Option<Job<Result<Suggestions, Unplayable>>>,
    aim: Option<Aim>,
    /// The newest, which the job writes.
    latest: Arc<Mutex<Option<Suggestions>>>,
    shown: Suggestions,
    pointed: Option<usize>,
    /// How often it has been asked, so that asking again gives others.
    asked: u64,
}

impl Suggester {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The variant under the pointer, if it fits the canvas.
    pub(super) fn pointed(&self, grid: Grid) -> Option<&Canvas> {
        Some(&self.shown.variants.get(self.pointed?)?.canvas).filter(|canvas| canvas.grid == grid)
    }

    /// While the pointer is among the cards they keep their places, and only empty ones are filled.
    fn take_news(&mut self, is_pointed_at: bool) {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if !is_pointed_at && let Some(news) = latest.take() {
            self.shown = news;
        }
        let Some(news) = &*latest else { return };
        self.shown.assessed = news.assessed;
        self.shown.original.clone_from(&news.original);
        for variant in &news.variants {
            if let Some(shown) = self.shown.variants.iter_mut().find(|shown| shown.canvas == variant.canvas) {
                shown.clone_from(variant);
            } else if self.shown.variants.len() < COUNT {
                self.shown.variants.push(variant.clone());
            }
        }
    }
}

impl Editor {
    pub(super) fn show_suggestions(&mut self, ui: &mut Ui, cx: &mut Context) {
        let gfx = cx.gfx;
        let aims = [
            (Some(Aim::Harder), "bench.suggest.harder"),
            (Some(Aim::Simpler), "bench.suggest.simpler"),
            (None, "bench.suggest.stop"),
        ];
        match gfx.options(ui, &aims, self.suggester.job.as_ref().map(|_| self.suggester.aim)) {
            Some(Some(aim)) => self.ask_for(aim, cx),
            Some(None) => self.suggester.job = None,
            None => {}
        }
        let suggester = &mut self.suggester;
        if let Some(Err(why)) = poll_job(&mut suggester.job, gfx, &mut cx.actions) {
            cx.warn(Message::new("bench.unplayable").with("cause", why));
        }
        slot(ui, 26.0 * gfx.style.zoom, |ui| {
            let id = match (&suggester.job, suggester.aim) {
                (Some(_), _) => "bench.suggest.trying",
                (None, Some(_)) if suggester.shown.variants.is_empty() => "bench.suggest.none",
                (None, Some(_)) => "bench.suggest.tried",
                (None, None) => "bench.suggest.ask",
            };
            gfx.note(ui, gfx.say(&Message::new(id).with("count", suggester.shown.assessed)));
        });

        let size = vec2(ui.available_width(), CARD_HEIGHT * (COUNT / COLUMNS) as f32);
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        suggester.take_news(ui.rect_contains_pointer(area));
        suggester.pointed = None;
        for at in 0..COUNT {
            let card = vec2(area.width() / COLUMNS as f32, CARD_HEIGHT);
            let card = Rect::from_min_size(area.min + card * vec2((at % COLUMNS) as f32, (at / COLUMNS) as f32), card);
            self.show_card(ui, cx, at, card.shrink(2.0));
        }
        gfx.note(ui, gfx.text("bench.suggest.help"));
        if gfx.small_button(ui, "bench.suggest.unlock") {
            self.locked.clear();
        }
    }

    fn ask_for(&mut self, aim: Aim, cx: &Context) {
        let Some(content) = cx.gfx.pack.games.get(&self.document.game).cloned() else { return };
        let grid = self.document.current.canvas.grid;
        let asked = self.suggester.asked + 1;
        let brief = Brief {
            options: self.options(cx),
            variety: Seed(asked),
            aim,
            locked: self.locked.iter().copied().filter(|&cell| grid.contains(cell)).collect(),
            count: COUNT,
            // One core is left for the window.
            threads: std::thread::available_parallelism().map_or(1, |cores| usize::from(cores) - 1),
        };
        self.suggester = Suggester { aim: Some(aim), asked, ..Suggester::default() };
        let latest = self.suggester.latest.clone();
        self.suggester.job = Some(Job::start(move |progress| {
            design::suggest(&content, &brief, progress, |found| {
                *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(found.clone());
                crate::platform::wake();
            })
        }));
    }

    fn show_card(&mut self, ui: &mut Ui, cx: &mut Context, at: usize, card: Rect) {
        let (gfx, style) = (cx.gfx, cx.gfx.style);
        ui.painter().rect_filled(card, 6.0, style.night);
        let Suggester { shown, pointed, .. } = &mut self.suggester;
        let Some(variant) = shown.variants.get(at) else { return };
        let response = ui.interact(card, ui.scope_id().with(("variant", at)), Sense::click());
        let picture = card.shrink(4.0).with_max_y(card.bottom() - 38.0);
        thumbnail::draw(ui, gfx, &self.document.palette, &variant.canvas, picture);
        let words = caption(gfx, variant, shown.original.as_ref());
        let foot = card.center_bottom() - vec2(0.0, 3.0);
        ui.painter_at(card).text(foot, Align2::CENTER_BOTTOM, words, egui::FontId::proportional(14.0), style.text);
        if response.hovered() || response.has_focus() {
            *pointed = Some(at);
            ui.painter().rect_stroke(card, 6.0, Stroke::new(2.0_f32, style.text), StrokeKind::Inside);
        } else if variant.canvas == self.document.current.canvas {
            ui.painter().rect_stroke(card, 6.0, Stroke::new(2.0_f32, style.accent), StrokeKind::Inside);
        }
        // The palette may have changed since it was bred.
        if response.clicked()
            && let Some(canvas) = self.document.palette.canvas(&variant.sketch)
        {
            let before = std::mem::replace(&mut self.document.current.canvas, canvas);
            self.document.commit(before, &mut cx.actions);
        }
    }
}

fn caption(gfx: &Gfx, variant: &Variant, original: Option<&Variant>) -> String {
    if !variant.is_measured {
        return gfx.say(&Message::new("bench.suggest.unmeasured").with("moves", variant.moves.len()));
    }
    let difficulty = variant.difficulty.total();
    let change = difficulty - original.map_or(0.0, |original| original.difficulty.total());
    let message = Message::new("bench.suggest.card").with("difficulty", format!("{difficulty:.1}"));
    gfx.say(&message.with("change", format!("{change:+.1}")).with("moves", variant.moves.len()))
}
