use super::*;
use crate::ui::play::fixtures::{board, cell};

const USUAL: Playback = Playback { pace: 1.0, reduced_motion: false, with_scenes: true };

/// A `slide` takes a second, and is heard.
fn look(overlap: bool) -> Look {
    let effect = serde_json::json!({"motion": "slide", "seconds": 1.0, "overlap": overlap, "sound": "scrape"});
    serde_json::from_value(serde_json::json!({"events": {"slide": effect}})).unwrap()
}

fn slide(piece: &'static str, to: &str) -> Event {
    Event { kind: "slide".into(), piece: Some(piece.into()), from: None, at: Some(cell(to)), points: None }
}

/// The pieces in motion, and how far each has gone.
fn moving(animator: &Animator, now: f64) -> Vec<(&str, f32)> {
    animator.tweens.iter().map(|tween| (tween.piece.as_deref().unwrap(), tween.progress(now))).collect()
}

fn push_crate(look: &Look) -> Animator {
    let mut animator = Animator::new(board(&[("hero", "a1"), ("crate", "b1")]));
    animator.play(vec![slide("hero", "b1"), slide("crate", "c1")], None, board(&[("hero", "b1"), ("crate", "c1")]));
    animator.advance(0.0, look, USUAL);
    animator
}

#[test]
fn pieces_slide_together_when_their_events_overlap() {
    let look = look(true);
    let mut animator = push_crate(&look);
    animator.advance(0.5, &look, USUAL);
    assert_eq!(moving(&animator, 0.5), [("hero", 0.5), ("crate", 0.5)]);
    animator.advance(1.0, &look, USUAL);
    assert!(animator.is_done());
    assert_eq!(animator.shown, board(&[("hero", "b1"), ("crate", "c1")]));
}

#[test]
fn otherwise_they_take_turns() {
    let look = look(false);
    let mut animator = push_crate(&look);
    assert_eq!(moving(&animator, 0.5), [("hero", 0.5)]);
    animator.advance(1.0, &look, USUAL);
    assert_eq!(moving(&animator, 1.5), [("crate", 0.5)]);
}

#[test]
fn an_event_for_a_hidden_piece_takes_no_time_and_makes_no_sound() {
    let mut animator = Animator::new(board(&[("hero", "a1")]));
    animator.play(vec![slide("ghost", "d4"), slide("hero", "b1")], None, board(&[("hero", "b1")]));
    assert_eq!(animator.advance(0.0, &look(false), USUAL), [Output::Sound("scrape".into())]);
    assert_eq!(moving(&animator, 0.5), [("hero", 0.5)]);
    assert_eq!(animator.advance(1.0, &look(false), USUAL), []);
    assert!(animator.is_done());
}
