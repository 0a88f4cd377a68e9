use cavein_rules::view::Action;

use super::*;
use crate::ui::play::fixtures::{board, cell};

const NO_PREVIEW: Previewer = &|_| None;
const A_PREVIEW: Previewer =
    &|target| Some(Preview { lands: Some(("hero".into(), target.cell)), ..Preview::default() });

fn view(targets: Vec<Target>) -> View {
    View { targets, ..board(&[("hero", "b2")]) }
}

fn target(at: &str, wish: &str) -> Target {
    Target::new(cell(at), Move::typed(wish))
}

fn step(at: &str, way: Direction) -> Target {
    Target { direction: Some(way), ..target(at, way.name()) }
}

fn action(id: &'static str, cursor: Option<&'static str>) -> Action {
    Action {
        id: id.into(),
        label: Message::new(id),
        cursor: cursor.map(Into::into),
        refusal: None,
        terms: None,
        hidden: false,
    }
}

fn plays(wish: &str) -> Result<Choice, Message> {
    Ok(Choice::Play(Move::typed(wish)))
}

fn refused(id: &'static str) -> Result<Choice, Message> {
    Err(Message::new(id))
}

#[test]
fn a_click_plays_its_target_and_any_other_cell_is_left_to_the_rules() {
    let view = view(vec![target("a1", "leap")]);
    let mut selection = Selection::default();
    assert_eq!(selection.click(&view, cell("a1")), plays("leap"));
    assert_eq!(selection.click(&view, cell("d4")), plays("d4"));
    assert!(!selection.is_under_way());
}

#[test]
fn a_piece_is_picked_up_before_it_is_moved_and_can_be_swapped_or_put_down() {
    let from =
        |piece: &str, to: &str| Target { needs: Needs::Piece(cell(piece)), ..target(to, &format!("{piece} {to}")) };
    let view = view(vec![from("a1", "b3"), from("d4", "c2")]);
    let mut selection = Selection::default();
    assert_eq!(selection.click(&view, cell("b3")), refused("play.pick_piece"));
    assert_eq!(selection.click(&view, cell("a1")), Ok(Choice::HandChanged));
    assert_eq!(selection.click(&view, cell("c2")), refused("play.no_way"));
    assert_eq!(selection.click(&view, cell("d4")), Ok(Choice::HandChanged));
    assert_eq!(selection.click(&view, cell("c2")), plays("d4 c2"));
    assert_eq!(selection.click(&view, cell("d4")), Ok(Choice::HandChanged));
    assert!(!selection.is_under_way());
}

#[test]
fn a_deadly_move_must_be_chosen_twice_running() {
    let deadly = |at| Target { deadly: true, ..target(at, at) };
    let view = view(vec![deadly("a1"), deadly("a2")]);
    let mut selection = Selection::default();
    assert_eq!(selection.click(&view, cell("a1")), refused("play.confirm_deadly"));
    assert_eq!(selection.click(&view, cell("a2")), refused("play.confirm_deadly"));
    selection.cancel();
    assert_eq!(selection.click(&view, cell("a2")), refused("play.confirm_deadly"));
    assert_eq!(selection.click(&view, cell("a2")), plays("a2"));
}

#[test]
fn moves_that_share_a_cell_become_buttons() {
    let view = view(vec![target("a1", "push"), target("a1", "pull")]);
    let mut selection = Selection::default();
    assert_eq!(selection.click(&view, cell("a1")), Ok(Choice::Ask(Message::new("play.which"))));
    assert_eq!((selection.alternatives().len(), selection.button()), (2, Some(0)));
    assert_eq!(selection.choose_alternative(1), plays("pull"));
    selection.reset(&view);
    assert_eq!(selection.choose_alternative(1), Ok(Choice::Pointed));
    assert_eq!((selection.cursor(), selection.button()), (Some(cell("a1")), None));
}

#[test]
fn aiming_starts_from_the_piece_and_offers_only_the_actions_targets() {
    let aimed = Target { needs: Needs::Action("throw".into()), ..target("d4", "throw d4") };
    let view = View { actions: vec![action("throw", Some("sight"))], ..view(vec![target("a1", "a1"), aimed]) };
    let mut selection = Selection::default();
    assert!(matches!(selection.use_action(&view, "throw", A_PREVIEW), Ok(Choice::Ask(_))));
    assert_eq!(selection.cursor(), Some(cell("b2")));
    assert_eq!(selection.targets(&view).map(|target| target.cell).collect::<Vec<_>>(), [cell("d4")]);
    assert_eq!(selection.click(&view, cell("a1")), plays("throw a1"));
    assert_eq!(selection.use_action(&view, "throw", A_PREVIEW), Ok(Choice::HandChanged));
    assert_eq!(selection.click(&view, cell("a1")), plays("a1"));
}

#[test]
fn an_action_with_no_aim_is_played_unless_the_view_refuses_it() {
    let spent = Action { refusal: Some(Message::new("spent")), ..action("throw", Some("sight")) };
    let view = View { actions: vec![action("wait", None), spent], ..view(Vec::new()) };
    let mut selection = Selection::default();
    assert_eq!(selection.use_action(&view, "wait", NO_PREVIEW), plays("wait"));
    assert_eq!(selection.use_action(&view, "throw", NO_PREVIEW), refused("spent"));
    assert!(!selection.is_under_way());
}

#[test]
fn a_direction_stops_for_a_preview_unless_told_to_step_at_once() {
    let view = view(vec![step("b1", Direction::N)]);
    let mut selection = Selection::default();
    assert_eq!(selection.steer(&view, Direction::N, false, A_PREVIEW), Ok(Choice::Pointed));
    assert_eq!(selection.cursor(), Some(cell("b1")));
    assert_eq!(selection.steer(&view, Direction::N, true, A_PREVIEW), plays("n"));
    assert_eq!(selection.steer(&view, Direction::N, false, NO_PREVIEW), plays("n"));
    assert_eq!(selection.steer(&view, Direction::S, true, NO_PREVIEW), Ok(Choice::Blocked(Direction::S)));
    assert_eq!(selection.cursor(), None);
}

#[test]
fn on_hexagons_left_only_points_and_swaps_between_its_two_meanings() {
    let mut view = view(vec![step("a2", Direction::NW), step("a3", Direction::SW)]);
    view.grid.shape = Shape::Hex;
    let mut selection = Selection::default();
    for pointed in ["a2", "a3", "a2"] {
        assert_eq!(selection.steer(&view, Direction::W, true, NO_PREVIEW), Ok(Choice::Pointed));
        assert_eq!(selection.cursor(), Some(cell(pointed)));
    }
}

#[test]
fn where_moves_have_no_direction_the_cursor_walks_from_the_piece_to_the_edge() {
    let view = view(vec![target("d4", "d4")]);
    let mut selection = Selection::default();
    for _ in 0..2 {
        assert_eq!(selection.steer(&view, Direction::W, true, NO_PREVIEW), Ok(Choice::Pointed));
        assert_eq!(selection.cursor(), Some(cell("a2")));
    }
}

#[test]
fn the_cursor_goes_round_the_cells_and_then_the_buttons_whose_page_follows_it() {
    let view = view(vec![target("a1", "a1")]);
    let mut selection = Selection::default();
    let a1 = Some(cell("a1"));
    for (cursor, button, page) in [(a1, None, 0), (None, Some(0), 0), (None, Some(1), 1), (a1, None, 1)] {
        selection.cycle(&view, 2);
        assert_eq!((selection.cursor(), selection.button(), selection.button_page(0, 1, 2)), (cursor, button, page));
    }
}

#[test]
fn the_mouse_takes_the_cursor_from_the_keys_only_on_reaching_another_cell() {
    let view = view(vec![target("a1", "a1")]);
    let mut selection = Selection::default();
    selection.mouse_moved(&view, Some(cell("c3")));
    selection.cycle(&view, 0);
    selection.mouse_moved(&view, Some(cell("c3")));
    assert_eq!(selection.cursor(), Some(cell("a1")));
    selection.mouse_moved(&view, Some(cell("c4")));
    assert_eq!(selection.cursor(), Some(cell("c4")));
}
