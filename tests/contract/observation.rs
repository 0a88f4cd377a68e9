//! All that can be learnt of a game without an aid, in a form that can be compared.

use cavein_host::session::Session;
use cavein_rules::{Cell, Position};

/// The prompt cuts long answers short, so this gives a hash of all of `game`.
const HASH_OF_GAME: &str = "
    local function hash(value)
      local sum = 0
      if type(value) == 'table' or type(value) == 'userdata' then
        for key, inner in pairs(value) do
          sum += (hash(key) % 1000003 + 1) * (hash(inner) % 999983 + 1)
        end
      else
        for _, byte in { string.byte(tostring(value), 1, -1) } do
          sum = (sum * 257 + byte) % 2147483647
        end
      end
      return sum
    end
    return hash(game)";

/// Each part has a name, so that a failure says which differs.
pub(crate) struct Observation(Vec<(&'static str, String)>);

impl Observation {
    /// The position alone, which needs nothing from the game's mod.
    pub(crate) fn of_position(position: &Position) -> Self {
        let legal = position.legal();
        let previews: Vec<_> = legal.iter().map(|wish| position.preview(wish)).collect();
        let fields: Vec<_> = position.fields().iter().map(|name| position.field(name, false).to_string()).collect();
        Self(vec![
            ("the turn", format!("{:?} {} {:?}", position.turn(), position.seat(), position.status())),
            ("the score", format!("{:?}", position.scores())),
            ("the list of legal moves", format!("{legal:?}")),
            ("the view", format!("{:?}", position.view(false))),
            ("a preview", format!("{previews:?}")),
            ("a field", fields.join(" ")),
            ("a fact", format!("{:?}", position.facts())),
        ])
    }

    pub(crate) fn of(session: &Session) -> Self {
        let mut observation = Self::of_position(session.position());
        observation.0.push(("the JSON", session.state().to_string()));
        // Look is for the player, and must show scripts nothing more.
        let mut looking = session.clone();
        looking.toggle_look();
        observation.0.push(("what scripts see", looking.evaluate(HASH_OF_GAME).unwrap()));
        observation
    }

    #[track_caller]
    pub(crate) fn assert_same(&self, other: &Self, when: &str, place: &str) {
        for ((part, expected), (_, found)) in self.0.iter().zip(&other.0) {
            assert_eq!(expected, found, "{part} differs {when}: {place}");
        }
    }
}

/// The cells that Look would reveal.
pub(crate) fn unseen_cells(position: &Position) -> Vec<Cell> {
    let shown = position.view(false);
    let whole = position.view(true);
    shown.grid.cells().filter(|&cell| shown.tile(cell) != whole.tile(cell)).collect()
}
