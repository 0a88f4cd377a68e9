//! What a game can do. Shared code asks this, and never which game it has.

use std::sync::Arc;

use cavein_rules::{Direction, Message, Move};
use indexmap::IndexMap;

use super::{Mode, Palette, Sketch};
use crate::content::node::Node;
use crate::content::{ActionId, Chord, HelpPage, Listing, Staging, Text};
use crate::files::Place;

/// The defaults are those of a game whose mod is gone, and which only a save remembers.
pub struct Features {
    /// The ways in which it can be played, the usual one first.
    pub modes: &'static [Mode],
    /// How many players there are, in a game that lets people choose their seats; and a lone person's usual one, from 1.
    pub seats: u8,
    pub usual_seat: u8,
    /// How many numbered levels a game goes down through, any of which it can start on.
    pub levels: Option<u32>,
    pub has_daily: bool,
    /// Its points, if it has any, can earn one.
    pub has_high_scores: bool,
    /// It deals again until it can be won, unless the options say not to.
    pub has_checked_deals: bool,
    pub shows_seed: bool,
    /// Those whose keys mean something in it.
    pub directions: Vec<Direction>,
    /// A direction key makes its move even where there is a preview to stop for.
    pub steps_at_once: bool,
    /// Some of the board is hidden, and Look shows it.
    pub has_fog: bool,
    /// Its speakers take turns to watch. Whose turn it is shows beside the tally and in the state.
    pub has_watch: bool,
    /// A new one is read at each change of watch.
    pub fortunes: Option<Vec<Text>>,
    pub clock: Option<Clock>,
    /// The actions of its views that have a key and a menu item, in order.
    pub actions: Vec<ActionId>,
    pub ladder: Ladder,
    /// What its layouts are painted with.
    pub palette: Option<Arc<Palette>>,
    /// The usual keys for actions that a mod has added.
    pub(crate) keys: Vec<UsualKeys>,
    /// The ids of added kinds, each of which is an event and a dialogue trigger.
    pub(crate) events: Vec<String>,
    /// Pages of help about them, by id.
    pub(crate) help: Vec<(String, HelpPage)>,
    /// The strings that its rules ask for and strings.toml does not have, by id.
    pub(crate) strings: Vec<(String, Message)>,
    /// One for each of `levels`.
    pub(crate) numbered: Vec<Level>,
    /// Where `numbered` is written.
    pub(crate) numbering: Option<Numbering>,
    /// Its boards, maps or levels, by id.
    pub(crate) layouts: IndexMap<String, Layout>,
    /// The one played unless another is chosen. A game that is dealt has none.
    pub(crate) usual_layout: Option<String>,
    /// Both sides can win, so a layout that the first cannot is no fault.
    pub(crate) is_even_contest: bool,
    pub(crate) tunables: Vec<Tunables>,
    /// The path of the script that holds its rules.
    pub(crate) rules_script: Option<String>,
}

impl Default for Features {
    fn default() -> Self {
        Self {
            modes: &[Mode::Solitaire],
            seats: 1,
            usual_seat: 1,
            levels: None,
            has_daily: false,
            has_high_scores: true,
            has_checked_deals: false,
            shows_seed: true,
            directions: vec![Direction::N, Direction::S, Direction::W, Direction::E],
            steps_at_once: false,
            has_fog: false,
            has_watch: false,
            fortunes: None,
            clock: None,
            actions: Vec::new(),
            ladder: Ladder { title: "title.levels", stands_apart: false, has_one_finale: false },
            palette: None,
            keys: Vec::new(),
            events: Vec::new(),
            help: Vec::new(),
            strings: Vec::new(),
            numbered: Vec::new(),
            numbering: None,
            layouts: IndexMap::new(),
            usual_layout: None,
            is_even_contest: false,
            tunables: Vec::new(),
            rules_script: None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct UsualKeys {
    pub(crate) action: ActionId,
    pub(crate) chords: Vec<Chord>,
    pub(crate) place: Place,
}

/// Expert mode's limit on each move.
#[derive(Clone)]
pub struct Clock {
    pub seconds: f32,
    /// What is played when it runs out.
    pub timeout: Move,
    pub icon: &'static str,
}

/// The layouts that have a rank, played in a row.
#[derive(Clone, Copy)]
pub struct Ladder {
    /// The id of the string that names it.
    pub title: &'static str,
    /// Its layouts are offered nowhere else.
    pub stands_apart: bool,
    /// Only the last of them ends with the scenes of a win.
    pub has_one_finale: bool,
}

/// A layout's or a level's presentation, and the table that it is written in.
#[derive(Clone)]
pub(crate) struct Staged {
    pub(crate) staging: Staging,
    pub(crate) node: Arc<Node>,
}

pub(crate) struct Level {
    /// The id of the layout that it is played on, unless it is dealt.
    pub(crate) layout: Option<String>,
    pub(crate) name: Option<Text>,
    pub(crate) staged: Staged,
}

/// How a file of the game's folder says which layout each numbered level is played on.
#[derive(Clone, Copy)]
pub(crate) enum Numbering {
    /// As a list of ids under a key.
    List { file: &'static str, key: &'static str },
    /// Under a key of each level's table. A figure that a level leaves out is that of the level before.
    Tables { file: &'static str, table: &'static str, key: &'static str },
}

/// A board, a map or a level.
pub(crate) struct Layout {
    pub(crate) staged: Staged,
    pub(crate) listing: Listing,
    pub(crate) sketch: Sketch,
    pub(crate) place: Place,
    /// The numbered level that it is played as.
    pub(crate) level: u32,
    /// Its author's moves that win it, and where they are written.
    pub(crate) solution: Option<(Vec<String>, Place)>,
}

/// Figures and switches that the workbench offers.
pub(crate) struct Tunables {
    /// The file's name in the game's folder.
    pub(crate) file: &'static str,
    /// The one table that holds them, if not the whole file.
    pub(crate) table: Option<&'static str>,
    pub(crate) schema: Arc<serde_json::Value>,
}
