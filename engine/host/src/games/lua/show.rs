//! Turns what a script says of its board into the view that the window draws.

use cavein_rules::view::{Action, Needs, Piece, Tally, Target, Tile, View};
use cavein_rules::{Game, Message, Value};
use indexmap::IndexMap;

use super::LuaGame;
use super::answers::{cell, list, repeated};
use super::history::Detail;
use super::rulebook::Appearance;
use super::rules::{Ending, Work};
use crate::kind::Mode;
use crate::problem::{quote, unknown};
use crate::script::Data;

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
pub(super) fn view(game: &LuaGame, detail: &Detail) -> View {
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
        stage: 1,
    };
    let described = engine.rules.ask("view", &detail.state, &mut Work::default()).and_then(|answer| {
        describe(&mut view, &answer.item().to_data(), game).map_err(|cause| engine.rules.script.blame("view", cause))
    });
    described.unwrap_or_else(|problem| engine.note(problem));
    for known in &detail.offers {
        // A bare direction moves the first piece listed.
        let ahead = || engine.grid.step(known.from.or(view.pieces.first().map(|piece| piece.cell))?, known.direction?);
        let label = Some(&known.label).filter(|label| **label != Data::Nil).and_then(|label| {
            words(game, label).map_err(|cause| engine.note(engine.rules.script.blame("moves", cause))).ok()
        });
        match known.at.or_else(ahead) {
            Some(at) => {
                let needs = known.from.map_or(Needs::Nothing, Needs::Piece);
                view.targets.push(Target {
                    needs,
                    label,
                    direction: known.direction,
                    deadly: known.deadly,
                    ..Target::new(at, known.text.clone())
                });
            }
            None => view.actions.push(Action {
                id: known.text.to_string().into(),
                label: label.unwrap_or_else(|| string(game, &known.text)),
                cursor: None,
                refusal: None,
                terms: None,
                hidden: false,
            }),
        }
    }
    view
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
    if *answer.get("prompt") != Data::Nil {
        view.prompt = words(game, answer.get("prompt"))?;
    }
    Ok(())
}

fn prompt(game: &LuaGame) -> Message {
    let two_people = game.engine.setup.mode == Mode::TwoPeople;
    match game.ending {
        Some(Ending::Drawn) => Message::new("game.prompt.drawn"),
        Some(Ending::Winner(seat)) if two_people => Message::new("game.prompt.winner").with("number", seat + 1),
        Some(Ending::Winner(0)) => Message::new("game.prompt.won"),
        Some(Ending::Winner(_)) => Message::new("game.prompt.lost"),
        None if two_people => Message::new("game.prompt.turn").with("number", game.seat() + 1),
        None if game.seat() == 1 => Message::new("game.prompt.thinking"),
        None => Message::new("game.prompt.move"),
    }
}
