//! The card that ends a level: the route taken, the figures, the speaker's rating and any new power.
//!
//! It never holds up play. The next move puts it away, as does a click on it.

use std::sync::Arc;

use cavein_host::session::{Review, Session, Summary};
use cavein_rules::Message;
use cavein_rules::view::View;
use egui::{Align, Area, Id, Label, Layout, Order, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2};

use crate::ui::action::{Action, poll_job};
use crate::ui::board::{Board, Geometry, Transform};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;
use crate::ui::kit::widgets::Button;

pub(super) struct LevelCard {
    summary: Summary,
    /// The level as it ended.
    view: View,
    /// The fewest moves that the player had won it in before.
    pub(super) best_before: Option<u32>,
    reviewing: Option<Job<Review>>,
    review: Option<Review>,
}

impl LevelCard {
    pub(super) fn new(summary: Summary) -> Self {
        let to_review = summary.clone();
        let reviewing = Some(Job::start(move |progress| to_review.review(Arc::clone(&progress.cancelled))));
        Self { view: summary.last_view(), summary, best_before: None, reviewing, review: None }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.reviewing.is_some()
    }

    pub(super) fn poll(&mut self, gfx: &Gfx, actions: &mut Vec<Action>) {
        if let Some(review) = poll_job(&mut self.reviewing, gfx, actions) {
            self.review = Some(review);
            gfx.redraw();
        }
    }

    /// False once the player has put it away.
    pub(super) fn show(&self, gfx: &Gfx, session: &Session, room: Rect, actions: &mut Vec<Action>) -> bool {
        let style = gfx.style;
        let width = (620.0 * style.zoom).min(room.width() - 40.0);
        let area = Area::new(Id::unique("level card")).order(Order::Middle).fade_in(false).sense(Sense::CLICK);
        let area = area.pivot(egui::Align2::CENTER_CENTER).fixed_pos(room.center());
        let shown = area.show(&gfx.ctx, |ui| {
            let frame = style.solid_frame().stroke(Stroke::new(2.5_f32, style.accent)).inner_margin(14);
            frame.show(ui, |ui| self.fill(ui, gfx, session, vec2(width, room.height()), actions)).inner
        });
        !(shown.inner || shown.response.clicked())
    }

    /// True if its own button has put it away.
    fn fill(&self, ui: &mut Ui, gfx: &Gfx, session: &Session, room: Vec2, actions: &mut Vec<Action>) -> bool {
        let (style, summary) = (gfx.style, &self.summary);
        ui.set_width(room.x);
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.horizontal(|ui| {
            gfx.icon(ui, if summary.is_unaided { "ui/star" } else { "ui/tick" }, 38.0 * style.zoom);
            let title = RichText::new(gfx.say(&summary.title())).font(style.heading(26.0)).color(style.accent);
            ui.add(Label::new(title).truncate());
        });
        ui.horizontal_top(|ui| {
            self.draw_route(ui, gfx, vec2(room.x * 0.46, (room.y * 0.42).min(230.0)));
            ui.vertical(|ui| {
                for line in self.figures() {
                    ui.add(Label::new(gfx.say(&line)).wrap());
                }
                if let Some(rating) = self.review.as_ref().and_then(|review| review.rating.as_ref()) {
                    gfx.note(ui, gfx.say(&Message::new("card.rated_by").with("speaker", &summary.judge)));
                    ui.add(Label::new(RichText::new(rating).font(style.heading(18.0)).color(style.good)).wrap());
                }
            });
        });
        for (label, terms) in &summary.gains {
            let slip =
                egui::Frame::new().fill(style.paper).corner_radius(3).inner_margin(egui::Margin::symmetric(10, 3));
            slip.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(RichText::new(gfx.say(&terms.spell)).font(style.body(17.0)).color(style.ink)).wrap());
            });
            let gain = Message::new("card.gain")
                .with_message("power", label.clone())
                .with_message("reach", terms.reach.clone());
            ui.add(Label::new(RichText::new(gfx.say(&gain)).font(style.heading(18.0)).color(style.accent)).wrap());
        }
        let is_last = session.position().stage() == summary.stage;
        let buttons = ui.horizontal(|ui| {
            let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                let label = gfx.text(if is_last { "button.close" } else { "card.go_on" });
                let closes = Button { small: true, main: !is_last, ..Button::new(&label) }.show(ui, gfx).clicked();
                if gfx.small_button(ui, "command.copy_result") {
                    actions.push(Action::Command(cavein_host::content::Command::CopyResult));
                }
                closes
            });
            row.inner
        });
        buttons.inner
    }

    fn figures(&self) -> Vec<Message> {
        let Summary { moves, par, points, .. } = self.summary;
        let mut lines = vec![match par {
            Some(par) if moves <= u32::from(par) => Message::new("card.on_par").with("moves", moves),
            Some(par) => Message::new("card.over_par").with("moves", moves).with("par", par),
            None => Message::new("card.moves").with("moves", moves),
        }];
        match self.best_before {
            Some(best) if moves < best => lines.push(Message::new("card.new_best").with("best", best)),
            Some(best) if moves > best => lines.push(Message::new("card.best").with("best", best)),
            _ => {}
        }
        lines.extend(points.map(|points| Message::new("card.points").with("points", points)));
        lines
    }

    fn draw_route(&self, ui: &mut Ui, gfx: &Gfx, size: Vec2) {
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(area, 8.0, gfx.style.night);
        let geometry = Geometry::fit(self.view.grid, area.shrink(6.0), ui.pixels_per_point());
        let board = Board::new(gfx, ui.painter(), geometry);
        board.draw_tiles(self.view.grid.cells().zip(&self.view.tiles));
        for (number, track) in self.review.iter().flat_map(|review| &review.tracks).enumerate() {
            let colour = if number == 0 { gfx.style.accent } else { gfx.style.good };
            board.path(&track.iter().map(|&cell| geometry.centre(cell)).collect::<Vec<_>>(), colour);
            board.dot(track[0], colour);
        }
        for piece in &self.view.pieces {
            board.draw_piece(piece, Transform::at(geometry.feet(piece.cell)));
        }
    }
}
