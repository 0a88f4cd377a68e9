//! The card that ends a level: its figures, the speaker's rating and any new power, with the route drawn on the board.

use std::sync::Arc;

use cavein_host::session::{Review, Summary};
use cavein_rules::Message;

use super::prompt::PromptLine;
use crate::ui::action::{Action, poll_job};
use crate::ui::board::Board;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;

pub(super) struct LevelCard {
    pub(super) summary: Summary,
    /// The fewest moves that the player had won it in before.
    pub(super) best_before: Option<u32>,
    reviewing: Option<Job<Review>>,
    review: Option<Review>,
}

impl LevelCard {
    pub(super) fn new(summary: Summary) -> Self {
        let to_review = summary.clone();
        let reviewing = Some(Job::start(move |progress| to_review.review(Arc::clone(&progress.cancelled))));
        Self { summary, best_before: None, reviewing, review: None }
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

    pub(super) fn icon(&self) -> &'static str {
        if self.summary.is_unaided { "ui/star" } else { "ui/tick" }
    }

    /// `last_words` are the game's own, and head a card that has no title.
    pub(super) fn lines(&self, gfx: &Gfx, last_words: &Message) -> Vec<PromptLine> {
        let (style, summary) = (gfx.style, &self.summary);
        let mut figures: Vec<String> = self.figures().iter().map(|figure| gfx.say(figure)).collect();
        if summary.is_last && summary.title().is_some() {
            figures.insert(0, gfx.say(last_words));
        }
        let mut lines = vec![
            (gfx.say(summary.title().as_ref().unwrap_or(last_words)), style.heading(26.0), style.accent),
            (figures.join(" · "), style.body(19.0), style.text),
        ];
        if let Some(rating) = self.review.as_ref().and_then(|review| review.rating.as_ref()) {
            let words = Message::new("card.rating").with("speaker", &summary.judge).with("rating", rating);
            lines.push((gfx.say(&words), style.body(18.0), style.good));
        }
        for (label, terms) in &summary.gains {
            let gain = Message::new("card.gain")
                .with_message("power", label.clone())
                .with_message("reach", terms.reach.clone());
            lines.push((gfx.say(&terms.spell), style.body(18.0), style.paper));
            lines.push((gfx.say(&gain), style.heading(19.0), style.accent));
        }
        lines
    }

    fn figures(&self) -> Vec<Message> {
        let Summary { moves, par, points, .. } = self.summary;
        let mut figures = vec![match par {
            Some(par) if moves <= u32::from(par) => Message::new("card.on_par").with("moves", moves),
            Some(par) => Message::new("card.over_par").with("moves", moves).with("par", par),
            None => Message::new("card.moves").with("moves", moves),
        }];
        match self.best_before {
            Some(best) if moves < best => figures.push(Message::new("card.new_best").with("best", best)),
            Some(best) if moves > best => figures.push(Message::new("card.best").with("best", best)),
            _ => {}
        }
        if let Some(points) = points {
            figures.push(Message::new("card.points").with("points", points));
        }
        figures
    }

    pub(super) fn draw_route(&self, board: &Board) {
        let style = board.gfx.style;
        for (number, track) in self.review.iter().flat_map(|review| &review.tracks).enumerate() {
            let colour = if number == 0 { style.accent } else { style.good };
            board.path(&track.iter().map(|&cell| board.geometry.centre(cell)).collect::<Vec<_>>(), colour);
            board.dot(track[0], colour);
        }
    }
}
