//! Turns what a script says of its board into the view that the window draws.

use cavein_rules::mechanics::name_id;
use cavein_rules::view::{Action, Needs, Piece, Tally, Target, Tile, View};
use cavein_rules::{Game, Message, Status, Turn, Value};
use indexmap::IndexMap;
use serde_json::json;

use super::LuaGame;
use super::answers::{Offer, cell, list, repeated};
use super::rules::{Ending, Work};
use super::setup::Appearance;
use crate::problem::{quote, unknown};
use crate::script::{Data, Packed};

const LONGEST_LABEL: usize = 6;

fn tile(kind: &Appearance) -> Tile {
    Tile {
        ground: kind.art.clone().map(Into::into),
        item: kind.item.clone().map(Into::into),
        symbol: kind.symbol.clone().into(),
        marking: None,
    }
}

fn kind<'a>(what: &str, id: &Data, kinds: &'a IndexMap<String, Appearance>) -> Result<&'a Appearance, String> {
    kinds.get(&id.plain()).ok_or_else(|| format!("gave an {}", unknown(what, &id.plain(), kinds.keys())))
}

/// If the script's `view` fails, the map and whatever was sound are shown, so that the game can still be seen and undone.
/// In a game with secrets the map may be one of them, and is left blank.
pub(super) fn view(game: &LuaGame, state: &Packed, offers: &[Offer], look: bool) -> View {
    let (engine, setup) = (&game.engine, &game.engine.setup);
    let tiles = engine.cells.iter().map(|&kind| tile(&setup.palette[kind])).collect();
    let mut view = View {
        grid: engine.grid,
        tiles,
        pieces: Vec::new(),
        labels: Vec::new(),
        dimmed: Vec::new(),
        targets: Vec::new(),
        actions: Vec::new(),
        tally: Vec::new(),
        prompt: prompt(game),
        stage: game.stage(),
    };
    let moment = json!({"moves": game.ply, "seat": game.viewer.map_or(0, |seat| seat + 1), "look": look});
    let described = engine.rules.ask_with("view", state, &(&moment).into(), &mut Work::default()).and_then(|answer| {
        describe(&mut view, &answer.item().to_data(), game).map_err(|cause| engine.rules.script.blame("view", cause))
    });
    if let Err(problem) = described {
        engine.note(problem);
        if engine.rules.hides && !look {
            view.tiles.fill(Tile { symbol: "?".into(), ..Tile::default() });
        }
    }
    let offers = if game.shows_moves() { offers } else { &[] };
    for (id, kind) in &setup.extras.actions {
        let is_offered = offers.iter().any(|offer| offer.text.split(' ').next() == Some(id));
        let label = Message::new(name_id(id));
        view.actions.push(Action {
            id: id.clone().into(),
            cursor: kind.cursor.clone().map(Into::into),
            refusal: (!is_offered).then(|| Message::new("game.refused.not_now").with_message("action", label.clone())),
            label,
            terms: None,
            hidden: false,
        });
    }
    for offer in offers {
        add_offer(&mut view, offer, game);
    }
    view
}

/// As targets if it has any cells, and otherwise as a button.
fn add_offer(view: &mut View, offer: &Offer, game: &LuaGame) {
    let engine = &game.engine;
    let (first_word, rest) = offer.text.split_once(' ').unwrap_or((&offer.text, ""));
    let action = engine.setup.extras.actions.get(first_word);
    let is_aimed = action.is_some_and(|action| action.cursor.is_some());
    if action.is_some() && !is_aimed && rest.is_empty() {
        return;
    }
    let mut cells = offer.at.clone();
    if cells.is_empty() && is_aimed {
        cells.extend(rest.parse().ok().filter(|&cell| engine.grid.contains(cell)));
    }
    // A bare direction moves the first piece listed.
    if cells.is_empty()
        && let Some((from, way)) = offer.from.or(view.pieces.first().map(|piece| piece.cell)).zip(offer.direction)
    {
        cells.extend(engine.grid.step(from, way));
    }
    let label = Some(&offer.label).filter(|label| **label != Data::Nil).and_then(|label| {
        words(game, label).map_err(|cause| engine.note(engine.rules.script.blame("moves", cause))).ok()
    });
    if cells.is_empty() {
        let label = label.unwrap_or_else(|| string(game, &offer.text));
        let id = offer.text.to_string().into();
        return view.actions.push(Action { id, label, cursor: None, refusal: None, terms: None, hidden: false });
    }
    let needs = if is_aimed {
        Needs::Action(first_word.to_owned().into())
    } else {
        offer.from.map_or(Needs::Nothing, Needs::Piece)
    };
    for cell in cells {
        view.targets.push(Target {
            needs: needs.clone(),
            label: label.clone(),
            direction: offer.direction,
            deadly: offer.deadly,
            ..Target::new(cell, offer.text.clone())
        });
    }
}

/// One of the game's strings.
fn string(game: &LuaGame, id: &str) -> Message {
    Message::new(format!("{}.{}", game.engine.setup.game, quote(id)))
}

/// A string's id, or a table of the id and then the values of its placeholders.
fn words(game: &LuaGame, wanted: &Data) -> Result<Message, String> {
    let id = wanted.text().or(wanted.list().next().and_then(Data::text));
    let id = id.ok_or_else(|| {
        format!("gave {}, where a string's id or {{ \"id\", name = value }} belongs", wanted.described())
    })?;
    let values = wanted.entries().filter_map(|(name, value)| Some((name.text()?, value)));
    Ok(values.fold(string(game, id), |message, (name, value)| message.with(name.to_owned(), value.plain())))
}

fn describe(view: &mut View, answer: &Data, game: &LuaGame) -> Result<(), String> {
    let (setup, grid) = (&game.engine.setup, view.grid);
    if !matches!(answer, Data::Table(_)) {
        return Err(format!("returned {}, not a table", answer.described()));
    }
    answer.stray_key(&["cells", "pieces", "labels", "tally", "prompt"])?;
    for (name, id) in answer.get("cells").entries() {
        let at = cell(name, grid)?.map_or(0, |cell| grid.index(cell));
        view.tiles[at] = tile(kind("palette entry", id, &setup.palette)?);
    }
    for piece in list(answer.get("pieces"), "pieces")?.take(grid.area() * 2) {
        piece.stray_key(&["id", "kind", "at"])?;
        let shown = kind("kind of piece", piece.get("kind"), &setup.pieces)?;
        let id = Some(piece.get("id")).filter(|id| **id != Data::Nil).unwrap_or(piece.get("kind"));
        let cell = cell(piece.get("at"), grid)?.ok_or("gave a piece with no `at`")?;
        view.pieces.push(Piece {
            id: quote(&id.plain()).into(),
            cell,
            art: shown.art.clone().unwrap_or_default().into(),
            symbol: shown.symbol.clone().into(),
            underfoot: None,
        });
    }
    let ids = answer.get("pieces").list().map(|piece| piece.get("id")).filter(|id| **id != Data::Nil);
    repeated(ids).map_or(Ok(()), |id| Err(format!("gave two pieces the id {}", id.described())))?;
    for (name, text) in answer.get("labels").entries() {
        if let Some(cell) = cell(name, grid)? {
            view.labels.push((cell, quote(&text.plain()).chars().take(LONGEST_LABEL).collect()));
        }
    }
    for figure in list(answer.get("tally"), "figures")?.take(8) {
        figure.stray_key(&["label", "value", "icon"])?;
        let label = words(game, figure.get("label"))?;
        view.tally.push(Tally {
            label,
            value: Value::Plain(figure.get("value").plain()),
            icon: figure.get("icon").text().map(|icon| icon.to_owned().into()),
        });
    }
    // An onlooker is only told whose turn it is.
    if *answer.get("prompt") != Data::Nil && game.viewer.is_some() {
        view.prompt = words(game, answer.get("prompt"))?;
    }
    Ok(())
}

fn prompt(game: &LuaGame) -> Message {
    let several_people = game.engine.seats.people.len() > 1;
    match game.ending {
        Some(Ending::Drawn) => Message::new("game.prompt.drawn"),
        Some(Ending::Winner(seat)) if several_people => Message::new("game.prompt.winner").with("number", seat + 1),
        Some(_) if game.status() == Status::Won => Message::new("game.prompt.won"),
        Some(Ending::Winner(seat)) if game.engine.seats.count > 2 => {
            Message::new("game.prompt.winner").with("number", seat + 1)
        }
        Some(_) => Message::new("game.prompt.lost"),
        None if game.viewer.is_none() && game.turn() == Turn::Person => {
            Message::new("game.prompt.hand_over").with("number", game.seat() + 1)
        }
        None if several_people => Message::new("game.prompt.turn").with("number", game.seat() + 1),
        None if game.turn() == Turn::Computer => Message::new("game.prompt.thinking"),
        None => Message::new("game.prompt.move"),
    }
}
