//! The game's levels, each with its picture and verdict, and adding, copying, renaming, ordering and removing them.

use std::collections::HashMap;
use std::sync::Arc;

use cavein_host::content::Listing;
use cavein_host::design::{Grade, LevelReport, Survey};
use cavein_host::editing::{Canvas, LevelEdit, Revision};
use cavein_host::session::Session;
use cavein_host::{GameContent, Pack};
use cavein_rules::Message;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, Id, Rect, RichText, Sense, Stroke, StrokeKind, TextEdit, Ui, vec2};

use super::context::Context;
use super::editor::{Editor, Source};
use super::{Tab, thumbnail};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::{paragraph, scrolling};

const ROW_HEIGHT: f32 = 68.0;
const PICTURE_WIDTH: f32 = 96.0;

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Paint,
    Add,
    Copy,
    Earlier,
    Later,
    Include,
    Remove,
    Undo,
}

const BUTTONS: [(Button, &str); 8] = [
    (Button::Paint, "bench.levels.paint"),
    (Button::Add, "bench.levels.add"),
    (Button::Copy, "bench.paint.copy"),
    (Button::Remove, "bench.levels.remove"),
    (Button::Undo, "command.undo"),
    (Button::Earlier, "bench.levels.earlier"),
    (Button::Later, "bench.levels.later"),
    (Button::Include, "bench.levels.include"),
];

#[derive(Default)]
pub(super) struct LevelList {
    /// What the id of the one on the canvas is being changed to.
    new_id: Option<String>,
    undo: Vec<Revision>,
    /// The level and place that the list last scrolled to.
    followed: Option<(String, Option<usize>)>,
    canvases: HashMap<String, Option<Canvas>>,
    /// What `canvases` were read from.
    pack: Option<Arc<Pack>>,
    /// What the last edit was made to. The next must wait for its reload, or it would be made to stale files.
    edited: Option<(Arc<Pack>, f64)>,
}

/// Its layouts in the order of play, each with its place if it has one.
fn in_order(game: &GameContent) -> Vec<(Option<usize>, &Listing)> {
    let numbered = game.numbered_layouts();
    let mut rows = Vec::new();
    for listing in game.listings() {
        let number = numbered.iter().position(|id| *id == Some(&listing.id)).map(|at| at + 1);
        rows.push((if numbered.is_empty() { listing.rank.map(usize::from) } else { number }, listing));
    }
    rows.sort_by_key(|(place, _)| place.unwrap_or(usize::MAX));
    rows
}

impl LevelList {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        editor: &mut Editor,
        session: &Session,
        survey: &Survey,
    ) {
        let gfx = cx.gfx;
        let game = gfx.pack.games.get(&session.options().game).unwrap_or(session.content());
        if !self.pack.as_ref().is_some_and(|known| Arc::ptr_eq(known, &gfx.pack)) {
            self.canvases.clear();
            self.pack = Some(gfx.pack.clone());
        }
        if let Some(button) = gfx.options(ui, &BUTTONS, Some(Button::Paint)) {
            self.press(button, cx, editor, session, game);
        }
        self.show_id(ui, cx, editor, game);
        scrolling(ui, ui.available_height(), |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (place, listing) in in_order(game) {
                let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
                let is_open = editor.id() == listing.id;
                let row = Some((listing.id.clone(), place));
                if is_open && self.followed != row {
                    self.followed = row;
                    ui.scroll_to_rect(area, None);
                }
                if ui.is_rect_visible(area) {
                    let edge =
                        if response.has_focus() || response.hovered() { gfx.style.text } else { gfx.style.night };
                    let edge = Stroke::new(2.0_f32, if is_open { gfx.style.accent } else { edge });
                    ui.painter().rect(area, 6.0, gfx.style.night, edge, StrokeKind::Inside);
                    self.draw_row(ui, gfx, game, (place, listing), &survey.level(&listing.id), area);
                }
                if response.clicked() && !is_open {
                    editor.begin_from(Source::Layout(listing.id.clone()), cx, session);
                } else if response.double_clicked() {
                    cx.tab = Some(Tab::Level);
                }
            }
            for trouble in survey.troubles() {
                paragraph(ui, RichText::new(gfx.say(&trouble)).small().color(gfx.style.accent));
            }
        });
    }

    fn press(&mut self, button: Button, cx: &mut Context, editor: &mut Editor, session: &Session, game: &GameContent) {
        let rows = in_order(game);
        let id = editor.id().to_owned();
        let at = rows.iter().position(|(_, listing)| listing.id == id);
        let neighbour = |step: isize| {
            let (place, other) = rows.get(at?.checked_add_signed(step)?)?;
            (place.is_some() && rows[at?].0.is_some()).then(|| LevelEdit::Swap { with: other.id.clone() })
        };
        let edit = match button {
            Button::Paint => return cx.tab = Some(Tab::Level),
            Button::Add => {
                if editor.begin_from(Source::NextLevel, cx, session) {
                    cx.tab = Some(Tab::Level);
                }
                return;
            }
            Button::Undo => {
                match self.undo.pop().map(Revision::revert) {
                    Some(Ok(())) => {}
                    Some(Err(trouble)) => cx.warn(trouble),
                    None => cx.notify(Message::new("refused.nothing_to_undo")),
                }
                return;
            }
            _ if at.is_none() => return cx.notify(Message::new("bench.levels.choose")),
            Button::Copy => {
                let mut ids = (2..).map(|number| format!("{id}-{number}"));
                ids.find(|id| game.sketch(id).is_none()).map(|to| LevelEdit::Copy { to })
            }
            Button::Earlier => neighbour(-1),
            Button::Later => neighbour(1),
            Button::Include => at.filter(|&at| rows[at].0.is_none()).map(|_| LevelEdit::Include),
            Button::Remove => Some(LevelEdit::Remove),
        };
        if let Some(edit) = edit
            && self.revise(cx, game, &id, &edit)
            && edit == LevelEdit::Remove
        {
            cx.notify(Message::new("bench.levels.removed").with("id", id));
        }
    }

    fn revise(&mut self, cx: &mut Context, game: &GameContent, id: &str, edit: &LevelEdit) -> bool {
        /// An edit that changes nothing, or does not load, brings no new pack.
        const LONGEST_RELOAD: f64 = 1.0;
        let (pack, now) = (&cx.gfx.pack, cx.gfx.now());
        if self.edited.as_ref().is_some_and(|(known, when)| Arc::ptr_eq(known, pack) && now - when < LONGEST_RELOAD) {
            return false;
        }
        let Some(undo) = cx.revise(&game.id, id, edit) else { return false };
        self.undo.push(undo);
        self.edited = Some((pack.clone(), now));
        true
    }

    fn show_id(&mut self, ui: &mut Ui, cx: &mut Context, editor: &mut Editor, game: &GameContent) {
        let (gfx, id) = (cx.gfx, editor.id().to_owned());
        let mut text = self.new_id.clone().unwrap_or(id.clone());
        let field = TextEdit::singleline(&mut text).id(Id::unique("renamed id")).char_limit(64);
        let response = gfx.row(ui, "bench.levels.rename", |ui| ui.add_enabled(game.sketch(&id).is_some(), field));
        if response.changed() {
            self.new_id = Some(text);
        }
        if let Some(to) = self.new_id.take_if(|_| !response.has_focus()).filter(|to| *to != id)
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
            && self.revise(cx, game, &id, &LevelEdit::Rename { to: to.clone() })
        {
            editor.document.follow_rename(to, &mut cx.actions);
        }
    }

    fn draw_row(
        &mut self,
        ui: &Ui,
        gfx: &Gfx,
        game: &GameContent,
        (place, listing): (Option<usize>, &Listing),
        report: &LevelReport,
        area: Rect,
    ) {
        let style = gfx.style;
        if let Some(palette) = &game.features.palette {
            let read = || palette.canvas(&game.sketch(&listing.id)?);
            if let Some(canvas) = self.canvases.entry(listing.id.clone()).or_insert_with(read) {
                thumbnail::draw(ui, gfx, palette, canvas, area.shrink(5.0).with_max_x(area.left() + PICTURE_WIDTH));
            }
        }
        let title = place.map_or(listing.name.clone(), |place| format!("{place}.  {}", listing.name));
        let lines = [(title, style.text), verdict(gfx, report), news(gfx, report)];
        for (at, (text, colour)) in lines.into_iter().enumerate() {
            let font = egui::FontId::proportional(if at == 0 { 17.0 } else { 14.0 });
            let mut job = LayoutJob::simple_singleline(text, font, colour);
            job.wrap = TextWrapping::truncate_at_width(area.width() - PICTURE_WIDTH - 14.0);
            let corner = area.left_top() + vec2(PICTURE_WIDTH + 8.0, [4.0, 27.0, 45.0][at]);
            ui.painter().galley(corner, ui.painter().layout_job(job), colour);
        }
    }
}

fn verdict(gfx: &Gfx, report: &LevelReport) -> (String, Color32) {
    let style = gfx.style;
    match &report.grade {
        None => (gfx.text("play.thinking"), style.faint),
        Some(Grade::Winnable { moves, .. }) => {
            let difficulty = format!("{:.1}", report.difficulty.unwrap_or_default().total());
            let message = Message::new("bench.levels.winnable").with("moves", moves).with("difficulty", difficulty);
            (gfx.say(&message), style.good)
        }
        Some(Grade::Impossible) => (gfx.text("bench.impossible"), style.bad),
        Some(Grade::Unknown) => (gfx.text("bench.unknown"), style.accent),
        Some(Grade::Unplayable(cause)) => (gfx.say(&Message::new("bench.unplayable").with("cause", cause)), style.bad),
    }
}

/// The gravest thing that edits have done to it, or else how its playtests stand.
fn news(gfx: &Gfx, report: &LevelReport) -> (String, Color32) {
    if let Some(trend) = report.trend {
        return (gfx.say(&trend.message()), gfx.style.bad);
    }
    let divergences = report.attempts.iter().filter_map(|attempt| Some((attempt.divergence.as_ref()?, attempt)));
    match divergences.min_by_key(|(divergence, _)| divergence.number) {
        Some((divergence, attempt)) => {
            let message = Message::new("bench.levels.differs").with("tester", &attempt.tester);
            (gfx.say(&message.with("number", divergence.number)), gfx.style.accent)
        }
        None if report.attempts.is_empty() => (String::new(), gfx.style.faint),
        None => {
            (gfx.say(&Message::new("bench.levels.playtests").with("count", report.attempts.len())), gfx.style.faint)
        }
    }
}
