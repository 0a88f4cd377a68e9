//! `cavein list`.

use std::io::{self, Write};

use cavein_host::{GameContent, Pack, Sources, quote};
use serde_json::{Value, json};

use super::{Failure, diagnostic};

pub(super) fn run(sources: &Sources, json: bool) -> Result<(), Failure> {
    let (pack, problems) = Pack::load(sources);
    diagnostic::print(&problems)?;
    let mut out = io::stdout().lock();
    if json {
        let games: Value = pack.games.values().map(|game| as_json(game)).collect();
        return Ok(writeln!(out, "{games}")?);
    }
    for game in pack.games.values() {
        writeln!(out, "{}", as_text(game))?;
    }
    Ok(())
}

fn as_json(game: &GameContent) -> Value {
    let mut levels = Vec::new();
    for level in game.listings() {
        levels.push(json!({"id": level.id, "name": level.name, "rank": level.rank, "par": level.par}));
    }
    json!({"id": game.id, "name": &*game.about.name, "extends": game.ancestors.first(), "levels": levels})
}

fn as_text(game: &GameContent) -> String {
    let mut text = format!("{}  {}", game.id, quote(&game.about.name));
    if let Some(parent) = game.ancestors.first() {
        text += &format!("  (extends {parent})");
    }
    if let Some(levels) = game.features.levels {
        text += &format!("\n    numbered levels: {levels}");
    }
    let listings = game.listings();
    let width = listings.iter().map(|level| level.id.chars().count()).max().unwrap_or(0);
    for level in listings {
        text += &format!("\n    {:width$}  {}", level.id, quote(&level.name));
        if let Some(rank) = level.rank {
            text += &format!(", rank {rank}");
        }
        if let Some(par) = level.par {
            text += &format!(", par {par}");
        }
    }
    text
}
