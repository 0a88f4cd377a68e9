//! A dungeon position as a view, a preview and JSON. All three see rooms only through `Dungeon::shown`.

use std::cmp::Ordering;

use serde_json::{Value, json};

use super::position::{ELGAE, Obstacle, TARUMOD};
use super::powers::{Power, Reach};
use super::{Dungeon, SYMBOLS};
use crate::mechanics;
use crate::view::{Action, Needs, Piece, Preview, Tally, Target, Terms, Tile, View};
use crate::{Direction, Event, Game, Message, Move, Name, Status};

const KEY_ART: [&str; 6] =
    ["dungeon/key-n", "dungeon/key-ne", "dungeon/key-se", "dungeon/key-s", "dungeon/key-sw", "dungeon/key-nw"];
const KEY_NAMES: [&str; 6] =
    ["dungeon.key.n", "dungeon.key.ne", "dungeon.key.se", "dungeon.key.s", "dungeon.key.sw", "dungeon.key.nw"];
const ROOM_ART: [&str; 3] = ["dungeon/room", "dungeon/room-2", "dungeon/room-3"];

/// A room as the player knows it.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Key(Direction),
    Cookie,
    Empty,
    Beam,
    Ruin,
    Unseen,
}

impl Dungeon {
    /// `None` where there is no room.
    fn shown(&self, room: usize, look: bool) -> Option<Shown> {
        Some(match (self.obstacle_at(room), self.key(room)) {
            (Obstacle::Wall, _) => return None,
            (Obstacle::Beam, _) => Shown::Beam,
            (Obstacle::Ruin, _) => Shown::Ruin,
            _ if !look && !self.seen.contains(room) => Shown::Unseen,
            (_, Some(way)) => Shown::Key(way),
            // A cookie that Elgaé lands on goes unnoticed until he leaves.
            _ if self.has_cookie(room) && (look || room != self.elgae) => Shown::Cookie,
            _ => Shown::Empty,
        })
    }

    /// The added kind that a room can be seen to be.
    fn shown_kind(&self, room: usize, look: bool) -> Option<usize> {
        let kind = self.kind_at(room)?;
        (look || self.seen.contains(room) || self.setup.mechanics.cells[kind].is_landmark).then_some(kind)
    }

    fn cursor(&self, power: Power) -> Option<Name> {
        let art = match power {
            Power::Added(kind) => {
                self.setup.mechanics.powers[kind].art.clone().unwrap_or("dungeon/cursor-teleport".into())
            }
            _ => format!("dungeon/cursor-{}", self.name(power)),
        };
        self.is_aimed(power).then(|| art.into())
    }

    /// Whether a room shows a key that would not move Tarumod, were Elgaé to step on it now.
    fn is_key_blocked(&self, room: usize, look: bool) -> bool {
        let Some(Shown::Key(way)) = self.shown(room, look).filter(|_| !self.is_cleared()) else { return false };
        let ahead = self.layout().beside(self.tarumod, way);
        ahead == room || self.obstacle_at(ahead) != Obstacle::None
    }

    fn terms(&self, power: Power) -> Option<Terms> {
        let (name, reach) = (self.name(power), self.reach(power));
        let reach_id = match reach {
            Reach::None => return None,
            Reach::Seen => "seen",
            Reach::Anywhere => "anywhere",
            Reach::Chosen => "chosen",
        };
        let (reach, spell) = match power {
            Power::Added(_) => (
                Message::new(mechanics::reach_id(&name)),
                Message::new("dungeon.spell.added").with_message("power", self.label(power)),
            ),
            _ => (
                Message::new(format!("dungeon.reach.{name}_{reach_id}")),
                Message::new(format!("dungeon.spell.{name}_{reach_id}")),
            ),
        };
        let cost = Message::new(if self.cost(power) == 0 { "dungeon.cost.cookies" } else { "dungeon.cost.both" })
            .with("cookies", self.price(power))
            .with("points", format!("{:+}", self.cost(power)).replace('-', "−"));
        // A mod's hook is asked for its targets only when the power can be used.
        let can_tell = !matches!(power, Power::Added(_)) || self.is_aimed(power) && self.ready(power).is_ok();
        let landings =
            if can_tell { self.landings(power).into_iter().map(|room| self.cell(room)).collect() } else { Vec::new() };
        Some(Terms { cost, reach, spell, landings })
    }

    pub(super) fn found(&self) -> usize {
        self.layout().cookies.len() - self.cookies.len()
    }
}

pub(super) fn view(game: &Dungeon, look: bool) -> View {
    let piece = |id: &'static str, art: &'static str, symbol: &'static str, room: usize| Piece {
        id: id.into(),
        cell: game.cell(room),
        art: art.into(),
        symbol: symbol.into(),
        underfoot: game.key(room).filter(|_| room == game.elgae).map(|way| KEY_ART[way as usize].into()),
    };
    let action = |power: Power| Action {
        id: game.name(power),
        label: game.label(power),
        cursor: game.cursor(power),
        terms: game.terms(power),
        hidden: game.reach(power) == Reach::None,
        refusal: if game.is_cleared() {
            Some(Message::new("dungeon.refused.game_over"))
        } else {
            game.ready(power).err()
        },
    };
    let mut tiles: Vec<Tile> = (0..game.layout().rooms.len()).map(|room| tile(game, room, look)).collect();
    let is_any_unseen = game.cookies.iter().any(|room| game.shown(room, look) == Some(Shown::Unseen));
    for (room, tile) in tiles.iter_mut().enumerate() {
        if is_any_unseen && game.is_on_the_scent(room) && game.shown(room, look) == Some(Shown::Unseen) {
            tile.item = Some("dungeon/scent".into());
        }
    }
    // The latest reading is in the tally.
    let latest = game.latest_scent().map(|(room, _)| game.cell(room));
    let left_behind = game.readings().into_iter().filter(|(cell, _)| Some(*cell) != latest);
    View {
        grid: game.layout().grid,
        tiles,
        pieces: vec![
            piece(ELGAE, "dungeon/elgae", "E", game.elgae),
            piece(TARUMOD, "dungeon/tarumod", "T", game.tarumod),
        ],
        labels: left_behind.map(|(cell, reading)| (cell, reading.to_string())).collect(),
        dimmed: (0..game.layout().rooms.len())
            .filter(|&room| game.is_key_blocked(room, look))
            .map(|room| game.cell(room))
            .collect(),
        targets: if game.is_cleared() { Vec::new() } else { targets(game) },
        actions: game.powers().filter(|&power| game.is_ever_gained(power)).map(action).collect(),
        tally: tally(game),
        prompt: prompt(game),
        stage: game.level().number,
    }
}

fn tile(game: &Dungeon, room: usize, look: bool) -> Tile {
    let floor = ROOM_ART[(room * room / 5 + room) % ROOM_ART.len()];
    let (ground, item, symbol) = match game.shown(room, look) {
        None => return Tile::default(),
        Some(Shown::Key(way)) => (floor, Some(KEY_ART[way as usize]), SYMBOLS[way as usize]),
        Some(Shown::Cookie) => (floor, Some("dungeon/cookie"), "*"),
        Some(Shown::Empty) => (floor, None, "-"),
        Some(Shown::Beam) => ("dungeon/beam", None, "#"),
        Some(Shown::Ruin) => ("dungeon/ruin", None, "x"),
        Some(Shown::Unseen) => ("dungeon/fog", None, "?"),
    };
    let mut tile =
        Tile { ground: Some(ground.into()), item: item.map(Into::into), symbol: symbol.into(), marking: None };
    if let Some(kind) = game.shown_kind(room, look) {
        let state = game.marks.get(room).state;
        let marking = game.setup.mechanics.marking(kind, state);
        let state = if state == 0 { String::new() } else { state.to_string() };
        let key = if game.setup.mechanics.cells[kind].has_key { format!(":{symbol}") } else { String::new() };
        tile.symbol = format!("{}{state}{key}", marking.symbol).into();
        tile.marking = Some(marking);
    }
    tile
}

fn targets(game: &Dungeon) -> Vec<Target> {
    let step = |way| Target {
        direction: Some(way),
        ..Target::new(game.cell(game.layout().beside(game.elgae, way)), Move::new(way.name()))
    };
    let mut targets: Vec<Target> = game.ways().map(step).collect();
    for power in game.powers().filter(|&power| game.is_aimed(power) && game.ready(power).is_ok()) {
        let name = game.name(power);
        for cell in game.landings(power).into_iter().map(|room| game.cell(room)) {
            targets.push(Target { needs: Needs::Action(name.clone()), ..Target::new(cell, Move::aimed(&name, cell)) });
        }
    }
    targets
}

fn seat_name(game: &Dungeon, seat: usize) -> Message {
    match (game.setup.rival, seat) {
        (true, 0) => Message::new("dungeon.seat.you"),
        (true, _) => Message::new("dungeon.seat.rival"),
        _ => Message::new("dungeon.seat.player").with("number", seat + 1),
    }
}

fn tally(game: &Dungeon) -> Vec<Tally> {
    let figure = |label: &'static str, value: String, icon: &'static str| Tally::new(Message::new(label), value, icon);
    let mut tally = Vec::new();
    if game.setup.depth > 1 {
        tally.push(figure(
            "dungeon.tally.level",
            format!("{} / {}", game.level().number, game.setup.depth),
            "dungeon/stairs",
        ));
    }
    if game.setup.two_players {
        let icon = |seat| if seat == game.seat && !game.is_cleared() { Some("dungeon/koi".into()) } else { None };
        tally.extend((0..2).map(|seat| Tally {
            label: seat_name(game, seat),
            value: game.scores[seat].to_string().into(),
            icon: icon(seat),
        }));
    } else {
        tally.push(figure("dungeon.tally.score", game.scores[0].to_string(), "dungeon/score"));
    }
    let edible: Vec<String> = game.edible[..game.players()].iter().map(u32::to_string).collect();
    let key = game.key(game.elgae).map(|way| way as usize);
    let found = format!("{} / {}", game.found(), game.layout().cookies.len());
    tally.push(figure("dungeon.tally.found", found, "dungeon/cookie"));
    // Cookies are eaten only for powers.
    if game.powers().any(|power| game.reach(power) != Reach::None) {
        tally.push(figure("dungeon.tally.edible", edible.join(" · "), "dungeon/cookie-bitten"));
    }
    tally.push(Tally {
        label: Message::new("dungeon.tally.key"),
        value: crate::Value::Message(Message::new(key.map_or("dungeon.key.none", |way| KEY_NAMES[way]))),
        icon: key.map(|way| KEY_ART[way].into()),
    });
    if let Some((_, reading)) = game.latest_scent() {
        tally.push(figure("dungeon.tally.scent", reading.to_string(), "dungeon/nose"));
    }
    tally
}

fn prompt(game: &Dungeon) -> Message {
    let about = |id: &'static str, seat: usize| Message::new(id).with_message("player", seat_name(game, seat));
    match (game.status(), game.setup.two_players, game.scores[0].cmp(&game.scores[1])) {
        (Status::Won, false, _) => Message::new("dungeon.prompt.won").with("score", game.scores[0]),
        (Status::Won, true, Ordering::Equal) => Message::new("dungeon.prompt.tie"),
        (Status::Won, true, order) => about("dungeon.prompt.winner", usize::from(order == Ordering::Less)),
        (Status::Stuck, true, Ordering::Equal) => Message::new("dungeon.prompt.stuck_tie"),
        (Status::Stuck, true, order) => about("dungeon.prompt.stuck_winner", usize::from(order == Ordering::Less)),
        (Status::Stuck, ..) if game.legal().is_empty() => Message::new("dungeon.prompt.no_move"),
        (Status::Stuck, ..) => Message::new("dungeon.prompt.stuck"),
        (_, true, _) => about("dungeon.prompt.turn", game.seat),
        _ => Message::new("dungeon.prompt.step"),
    }
}

pub(super) fn preview(game: &Dungeon, wish: &str) -> Option<Preview> {
    let before = game.as_seen();
    let (after, report) = before.play(wish).ok().filter(|(_, report)| report.cue != "timeout")?;
    let points = Some(after.scores[game.seat] - before.scores[game.seat]);
    let falls = Some(before.tarumod).filter(|&room| !after.standing.contains(room));
    let mut preview = Preview { points, falls: falls.map(|room| game.cell(room)), ..Preview::default() };
    let elgae = (ELGAE.into(), game.cell(after.elgae));
    // No key sends Tarumod, or none that the player has seen.
    if after.tarumod == before.tarumod && report.blocked.is_none() {
        preview.lands = Some(elgae).filter(|_| after.elgae != before.elgae);
    } else {
        preview.lands = Some((TARUMOD.into(), game.cell(after.tarumod)));
        preview.blocked = report.blocked;
        let is_carried = |event: &Event| event.piece.as_deref() == Some(ELGAE) && event.kind != "step";
        if report.events.iter().any(is_carried) {
            preview.carried.push(elgae);
        }
    }
    if game.is_scripted() {
        let rooms = (0..game.layout().rooms.len()).filter(|&room| Some(room) != falls && room != after.tarumod);
        let changed = rooms.filter(|&room| tile(&before, room, false) != tile(&after, room, false));
        preview.changes = changed.map(|room| game.cell(room)).collect();
    }
    Some(preview)
}

/// The last is only for a game with a nose.
pub(super) const FIELDS: &[&str] = &[
    "level", "levels", "columns", "rows", "elgae", "tarumod", "key", "scores", "turn", "steps", "cookies", "powers",
    "scoring", "rooms", "special", "scent",
];

pub(super) fn field(game: &Dungeon, name: &str, look: bool) -> Value {
    let layout = game.layout();
    let room = |room: usize| {
        let shown = match game.shown(room, look)? {
            Shown::Key(way) => way.name(),
            Shown::Cookie => "cookie",
            Shown::Empty => "empty",
            Shown::Beam => "beam",
            Shown::Ruin => "ruin",
            Shown::Unseen => "unseen",
        };
        Some((game.cell(room).to_string(), json!(shown)))
    };
    match name {
        "level" => json!(game.level().number),
        "levels" => json!(game.setup.depth),
        "columns" => json!(layout.grid.columns),
        "rows" => json!(layout.grid.rows),
        "elgae" => json!(game.cell(game.elgae)),
        "tarumod" => json!(game.cell(game.tarumod)),
        "key" => json!(game.key(game.elgae)),
        "scores" => json!(game.scores()),
        "turn" => json!(game.seat),
        "steps" => json!(game.steps),
        "cookies" => {
            json!({"total": layout.cookies.len(), "found": game.found(), "edible": game.edible[..game.players()]})
        }
        "powers" => {
            let mut powers = json!(game.level().powers);
            for power in game.powers().skip(Power::BOTH.len()) {
                powers[&*game.name(power)] = json!(game.reach(power));
            }
            powers
        }
        "special" => {
            let special = |(room, _)| {
                let id = &game.setup.mechanics.cells[game.shown_kind(room, look)?].id;
                Some((game.cell(room).to_string(), json!({"kind": id, "state": game.marks.get(room).state})))
            };
            Value::Object(game.marks.kinds().filter_map(special).collect())
        }
        "scent" => game.readings().into_iter().map(|(cell, reading)| (cell.to_string(), json!(reading))).collect(),
        "scoring" => json!(game.setup.scoring),
        "rooms" => Value::Object((0..layout.rooms.len()).filter_map(room).collect()),
        _ => Value::Null,
    }
}
