//! Which way text runs.

use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

const LEFT_TO_RIGHT_MARK: char = '\u{200E}';

/// Unicode goes by the first letter alone, but a translation often begins with a Latin name or a square such as `b3`.
/// So most of the words will also do, unless a mark at the start says otherwise.
pub(crate) fn is_right_to_left(text: &str) -> bool {
    if text.is_ascii() || text.starts_with(LEFT_TO_RIGHT_MARK) {
        return false;
    }
    let words = |direction| text.split_whitespace().filter(|&word| get_base_direction(word) == direction).count();
    get_base_direction(text) == Direction::Rtl || words(Direction::Rtl) >= words(Direction::Ltr).max(1)
}

pub(super) fn is_right_to_left_letter(c: char) -> bool {
    matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}
