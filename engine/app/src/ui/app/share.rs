//! A game's result as a few lines to paste anywhere. It gives away no move.

use cavein_host::session::{Session, today};
use cavein_host::store::Scores;
use cavein_rules::{GameResult, Message};

use crate::ui::kit::gfx::Gfx;

pub(super) fn result_text(gfx: &Gfx, session: &Session, scores: &Scores) -> String {
    let (content, options, position) = (session.content(), session.options(), session.position());
    let level = match (&options.daily, content.name_of(options, position.stage())) {
        (Some(date), _) => Message::new("play.daily").with("date", date),
        (None, Some(name)) if content.features.levels.is_none() => Message::new("share.level").with("name", name),
        (None, _) => Message::new("play.seed").with("seed", options.seed.0),
    };
    let timeline = session.timeline();
    let moves = (0..timeline.cursor()).filter(|&at| timeline.awaits_person(at)).count();
    let outcome = match (position.result(), content.features.levels) {
        (Some(GameResult::Won), _) => "share.won",
        (Some(GameResult::Lost), _) => "share.lost",
        (Some(GameResult::Drawn), _) => "share.drawn",
        (None, Some(_)) => "share.reached",
        (None, None) => "share.playing",
    };
    let mut parts = vec![
        Message::new(outcome).with("moves", moves).with("level", position.stage()).with("levels", content.depth()),
    ];
    if let Some(standing) = session.standing_if_unaided() {
        parts.push(Message::new("card.points").with("points", standing.score));
    }
    parts.push(Message::new(if session.is_assisted() { "share.assisted" } else { "share.unaided" }));
    if let Some((date, record)) = options.daily.as_ref().zip(scores.record(&options.game)) {
        if record.is_first_attempt(date, session.id()) {
            parts.push(Message::new("scores.first_attempt"));
        }
        let days = record.streak(&today());
        if days > 1 {
            parts.push(Message::new("share.streak").with("days", days));
        }
    }
    let heading = Message::new("share.heading").with("game", &*content.about.name).with_message("level", level);
    format!("{}\n{}", gfx.say(&heading), parts.iter().map(|part| gfx.say(part)).collect::<Vec<_>>().join(" · "))
}
